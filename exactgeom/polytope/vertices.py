"""Which points are vertices, read from the facets alone."""

import numpy as np

from exactgeom.core.budget import tick
from exactgeom.core.integers import IntArray
from exactgeom.solvers.integer_rows import incidences

_SAMPLE = 1000


def extreme_rows(generators: IntArray, facets: IntArray) -> list[int]:
    """The ascending rows of the vertices, among distinct generators of full column rank.

    A point is a vertex exactly when no other point lies on all the facets through it.
    """
    # Some of the facets may already single every point out; only a "no" needs them all.
    vertices = _singled_out(generators, facets[:: 1 + len(facets) // _SAMPLE])
    if len(facets) >= _SAMPLE and len(vertices) < len(generators):
        return _singled_out(generators, facets)
    return vertices


def _singled_out(generators: IntArray, facets: IntArray) -> list[int]:
    # In dimension d a vertex is on at least d facets, and so is any point that shares them all.
    corners: list[int] = []
    packed: list[IntArray] = []
    for rows, tight in incidences(generators, facets):
        enough = np.flatnonzero(tight.sum(axis=1) >= generators.shape[1] - 1)
        corners += (rows.start + enough).tolist()
        packed.append(np.packbits(tight[enough], axis=1))
    through = np.concatenate(packed)
    on_facet = _transposed(through, len(facets))
    vertices = []
    for row, bitset in zip(corners, through, strict=True):
        tick()
        face = np.bitwise_and.reduce(on_facet[np.unpackbits(bitset).nonzero()])
        if len(generators) == 1 or int.from_bytes(face).bit_count() == 1:
            vertices.append(row)
    return vertices


def _transposed(bitsets: IntArray, width: int) -> IntArray:
    """The transpose of a matrix of `width` columns whose rows are packed into bytes."""
    result = np.empty((width, -(-len(bitsets) // 8)), np.uint8)
    for start in range(0, len(bitsets), 64):
        tick()
        block = np.unpackbits(bitsets[start : start + 64], axis=1, count=width)
        result[:, start // 8 : start // 8 + 8] = np.packbits(block, axis=0).T
    return result
