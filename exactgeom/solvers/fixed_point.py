"""Confirm, in integers and in bulk, what the floating-point walk proposes.

Each constraint is scaled by powers of two and cut to an integer, which is then less than 1 away
from the truth. The tests below hold for every matrix that close, so they hold for the true one.
A test that fails proves nothing; the exact solver then decides.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgeom.core.integers import IntArray
from exactgeom.solvers.hints import Balanced, FloatArray

Flags = NDArray[np.bool_]


class FixedPoint:
    """The k sign constraints and then the rows of a matrix, to a number of bits.

    `wide=False` keeps every sum below 2^62 and uses int64; `wide=True` uses Python integers.
    """

    def __init__(self, matrix: IntArray, balanced: Balanced, *, wide: bool) -> None:
        k = matrix.shape[1]
        self._bits = 52 if wide else 30 - (k + 1).bit_length()
        self._dtype: Any = object if wide else np.int64
        raised = matrix.astype(object) << (balanced.column_shifts + self._bits).astype(object)
        cut = raised >> balanced.row_shifts[:, None].astype(object)
        assert np.abs(cut).max(initial=0) <= 1 << self._bits
        self._rows = np.vstack([np.eye(k, dtype=np.int64) << self._bits, cut]).astype(self._dtype)

    def round(self, proposals: FloatArray) -> IntArray:
        """Each proposal, scaled to the number of bits. Nonsense becomes zero, which fails."""
        axes = tuple(range(1, proposals.ndim))
        with np.errstate(all="ignore"):
            unit = proposals / np.abs(proposals).max(axis=axes, keepdims=True, initial=0)
            unit = np.where(np.abs(unit) <= 1, unit, 0)
            return np.rint(unit * 2.0**self._bits).astype(np.int64).astype(self._dtype, copy=False)

    def satisfies(self, labels: NDArray[np.int8], unknowns: IntArray) -> Flags:
        """Whether each vector of unknowns strictly meets every constraint with a nonzero label."""
        excesses = (unknowns @ self._rows.T) * labels
        doubt = np.abs(unknowns).sum(axis=1, keepdims=True)
        return np.asarray(((excesses > doubt) | (labels == 0)).all(axis=1), bool)

    def spans(self, members: NDArray[np.int64], labels: NDArray[np.int8], rays: IntArray) -> Flags:
        """Whether each set of k + 1 labelled constraints is met by u = 0 alone.

        That is so when the first k form an invertible B, and the last is -λB with λ > 0. With Z
        the proposed inverse, λ·BZ = h is nearly diagonal. If its diagonal is at least `room` + 1
        times the rest of any column, then no |λ_i| times that rest exceeds max h / `room`, so each
        λ_c has the sign of h_c when h_c is larger than this.
        """
        k = rays.shape[1]
        products = (self._rows[members] * labels[:, :, None]) @ rays.transpose(0, 2, 1)
        doubt = np.abs(rays).sum(axis=2)
        diagonal, h = np.diagonal(products, axis1=1, axis2=2), -products[:, k]
        rest = (np.abs(products[:, :k]).sum(axis=1) - np.abs(diagonal) + k * doubt).max(axis=1) + 1
        room = diagonal.min(axis=1) // rest - 1
        reach = (h + doubt).max(axis=1) // np.maximum(room, 1) + 1
        proved = (room > 0) & ((h - doubt).min(axis=1) > np.maximum(reach, 0))
        return np.asarray(proved & (labels != 0).all(axis=1), bool)
