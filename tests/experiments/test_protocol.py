from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from exactgeom.experiments.protocol import Place, estimate


def of(outcomes, out_of):
    total, squares = sum(outcomes), sum(x * x for x in outcomes)
    return estimate(Place("A", "s", 1), total, squares, len(outcomes), out_of)


@pytest.mark.parametrize("successes", [0, 1, 17, 40])
def test_one_verdict_a_set_gives_clopper_pearson(successes):
    found = of([1] * successes + [0] * (40 - successes), 1)
    assert found.value == Fraction(successes, 40)
    assert (found.low, found.high) == pytest.approx(stats.binomtest(successes, 40).proportion_ci())


def test_an_interval_is_never_rounded_to_certainty():
    assert of([1] * 10_000, 1).text() == "1 (0.9996 to 1)"


def test_labellings_that_agree_within_each_set_count_as_one():
    assert of([200] * 7 + [0] * 13, 200) == of([1] * 7 + [0] * 13, 1)


@pytest.mark.parametrize("sets, most", [(2, 1), (100, 0.99)])
def test_intervals_cover_when_sets_differ_widely(sets, most):
    source = np.random.default_rng(0)
    runs = source.binomial(200, source.beta(2, 1, (300, sets))).tolist()
    found = [of(outcomes, 200) for outcomes in runs]
    assert 0.92 < np.mean([each.low < 2 / 3 < each.high for each in found]) <= most


def test_a_count_gets_students_interval():
    counts = [31, 40, 38, 52, 44]
    found = of(counts, None)
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(counts, 0).confidence_interval()
    )
