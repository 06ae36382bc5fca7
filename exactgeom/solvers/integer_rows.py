"""Exact operations on all the rows of an integer matrix at once."""

from collections.abc import Iterator

import numpy as np

from exactgeom.core.budget import tick
from exactgeom.core.integers import IntArray, bits, integer_array

_SAFE_BITS = 62
_MACHINE_PRODUCTS = 4_000_000
_BIG_WORD_PRODUCTS = 2_000_000


def products(left: IntArray, right: IntArray) -> Iterator[tuple[slice, IntArray]]:
    """`left @ right.T`, a few rows at a time, so that neither time nor memory runs away.

    >>> [(rows, block.tolist()) for rows, block in products(np.array([[1, 2]]), np.array([[3, 4]]))]
    [(slice(0, 1, None), [[11]])]
    """
    sizes = bits(left), bits(right)
    dtype: type
    if sum(sizes) + left.shape[1].bit_length() <= _SAFE_BITS:
        dtype, allowance = np.int64, _MACHINE_PRODUCTS
    else:
        dtype = object
        allowance = _BIG_WORD_PRODUCTS // (1 + (sizes[0] // 64 + 1) * (sizes[1] // 64 + 1) // 8)
    right = right.astype(dtype, copy=False)
    height = 1 + allowance // (1 + right.size)
    width = 1 + allowance // (1 + right.shape[1])
    for start in range(0, len(left), height):
        rows = slice(start, min(start + height, len(left)))
        block = left[rows].astype(dtype, copy=False)
        parts = []
        for first in range(0, max(len(right), 1), width):
            tick()
            parts.append(block @ right[first : first + width].T)
        yield rows, parts[0] if len(parts) == 1 else np.hstack(parts)


def primitive_rows(rows: IntArray) -> IntArray:
    """Each row, none of them zero, divided by the common factor of its entries."""
    return integer_array(rows // abs(np.gcd.reduce(rows, axis=1, keepdims=True)))


def lexicographic_order(rows: IntArray) -> IntArray:
    """The stable permutation that sorts the rows as tuples."""
    size = bits(rows) + 1
    if rows.dtype == object or len(rows) < 256:
        listed = rows.tolist()
        return np.array(sorted(range(len(rows)), key=listed.__getitem__), dtype=np.intp)
    # Several short columns fit one word as its digits, which saves most of the sorting passes.
    order = np.arange(len(rows))
    digits = max(1, _SAFE_BITS // size)
    for start in reversed(range(0, rows.shape[1], digits)):
        tick()
        columns = rows[:, start : start + digits]
        key = columns @ (1 << size * np.arange(columns.shape[1])[::-1])
        order = order[np.argsort(key[order], kind="stable")]
    return order
