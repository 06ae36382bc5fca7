from fractions import Fraction

import numpy as np
import pytest
from flint import fmpz_mat

from exactgeom import Points
from exactgeom.experiments.samples import cube_subset, jittered, sparse_rows, uniform_rows


@pytest.mark.parametrize("width", [Fraction(0), Fraction(1, 500), Fraction(1, 2)])
def test_jittered_points_keep_their_direction_and_fill_the_range_of_norms(width):
    source = np.random.default_rng(0)
    rows = uniform_rows(source, 300, 4)
    points = jittered(source, rows, width)
    norms = [sum(point) for point in points]
    assert points == Points(
        [
            [x * norm / Fraction(sum(row)) for x in row]
            for row, norm in zip(rows.tolist(), norms, strict=True)
        ]
    )
    assert 1 - width / 2 <= min(norms) <= 1 - width * 9 / 20
    assert 1 + width * 9 / 20 <= max(norms) <= 1 + width / 2


@pytest.mark.parametrize("k, equal", [(1, False), (2, False), (2, True), (12, False)])
def test_sparse_rows_are_independent_and_have_k_non_zeros(k, equal):
    rows = sparse_rows(np.random.default_rng(0), 12, k, equal=equal)
    assert rows.shape == (12, 12) and fmpz_mat(rows.tolist()).rank() == 12
    assert ((rows > 0).sum(axis=1) == k).all() and (rows.max() == 1) == equal


def test_cube_subsets_have_no_repeats():
    assert len(set(map(tuple, cube_subset(np.random.default_rng(0), 16, 4).tolist()))) == 16
