"""The assertion helpers pass when they should, and explain when they do not."""

import pytest

from exactgeom import Points
from exactgeom.testing import (
    assert_not_separable,
    assert_not_shattered,
    assert_separable,
    assert_shattered,
)

CELLS = Points([[1, 1], [5, 0], [2, 3]], row_names=["dim", "odd", "bright"])


def test_true_assertions_return_the_result():
    assert assert_shattered(CELLS, "free").points == CELLS
    assert assert_not_shattered(CELLS, "free", threshold="zero").obstruction is not None
    assert (5, 0) in assert_separable(CELLS, [0, 1, 0], "+").perceptron
    assert assert_not_separable(CELLS, [1, 1, 0], "+").obstruction.labels == (1, 1, -1)


def test_a_failure_shows_only_the_points_that_cause_it():
    with pytest.raises(AssertionError) as failure:
        assert_separable(CELLS, [1, 1, 0], "+")
    assert "fires on dim and stays silent on bright" in str(failure.value)
    assert "dim = (1, 1), bright = (2, 3)" in str(failure.value)
    assert "odd" not in str(failure.value)


def test_the_threshold_reaches_the_question():
    assert assert_shattered([[1]], "+")
    with pytest.raises(AssertionError, match="Not shattered"):
        assert_shattered([[1]], "+", threshold="zero")
    with pytest.raises(AssertionError, match="Not separable"):
        assert_separable([[1]], [0], "+", threshold="zero")


def test_an_unexpected_yes_shows_its_reason():
    with pytest.raises(AssertionError, match="Fire when"):
        assert_not_separable(CELLS, [0, 1, 0], "+")
    with pytest.raises(AssertionError, match="Shattered: 3 points"):
        assert_not_shattered(CELLS, "free")
