"""Which points are vertices, read from the facets alone."""

import numpy as np

from exactgeom.core.integers import IntArray
from exactgeom.solvers.integer_rows import products

_SAMPLE = 1000


def extreme_rows(generators: IntArray, facets: IntArray) -> IntArray:
    """A mask of the vertices among distinct generators of full column rank.

    A point is a vertex exactly when no other point lies on all the facets through it.
    """
    extreme = np.zeros(len(generators), dtype=bool)
    # Some of the facets may already single a vertex out; only a "no" needs them all.
    for stride in sorted({1, 1 + len(facets) // _SAMPLE}, reverse=True):
        undecided = np.flatnonzero(~extreme)
        extreme[undecided[_singled_out(generators, undecided, facets[::stride])]] = True
    return extreme


def _singled_out(generators: IntArray, chosen: IntArray, facets: IntArray) -> IntArray:
    alone = np.zeros(len(chosen), dtype=bool)
    for rows, slacks in products(generators[chosen], facets):
        tight = slacks == 0
        corners = np.flatnonzero(tight.sum(axis=1) >= generators.shape[1] - 1)
        # The sum of valid rows is tight just where each of them is.
        for block, sums in products(tight[corners], facets.T):
            for part, values in products(sums, generators):
                alone[rows.start + corners[block][part]] = (values == 0).sum(axis=1) == 1
    return alone
