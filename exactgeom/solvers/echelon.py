"""The reduced row echelon form of an integer matrix, by FLINT."""

from typing import NamedTuple

from flint import fmpz_mat

from exactgeom.core.errors import LimitExceeded
from exactgeom.core.integers import IntArray, bits
from exactgeom.solvers.isolation import isolated

MAX_BYTES = 300_000_000

_BRIEF_WORK = 3_000_000


class Echelon(NamedTuple):
    """The non-zero rows of the form, times a positive denominator, and their pivot columns."""

    rows: list[list[int]]
    denominator: int
    pivots: list[int]


def echelon(matrix: IntArray) -> Echelon:
    """Eliminate exactly, under the surrounding budget.

    >>> import numpy as np
    >>> echelon(np.array([[1, 2, 3], [2, 4, 7]]))
    Echelon(rows=[[1, 2, 0], [0, 0, 1]], denominator=1, pivots=[0, 2])
    """
    rank = min(matrix.shape)
    words = 1 + rank * bits(matrix) // 64
    if matrix.size * (rank + 8) * words <= _BRIEF_WORK:
        return _eliminate(matrix)
    return isolated(_eliminate, matrix)


def _eliminate(matrix: IntArray) -> Echelon:
    height, width = matrix.shape
    reduced, denominator, rank = fmpz_mat(height, width, matrix.ravel().tolist()).rref()
    if rank * (width - rank) * (denominator.bit_length() // 8) > MAX_BYTES:
        raise LimitExceeded(
            f"eliminating in a {height:,} × {width:,} matrix gives numbers that fill more than "
            f"the limit of {MAX_BYTES // 10**6} MB"
        )
    if denominator < 0:
        reduced, denominator = -reduced, -denominator
    rows = [[int(reduced[i, j]) for j in range(width)] for i in range(rank)]
    scale = int(denominator)
    return Echelon(rows, scale, [row.index(scale) for row in rows])
