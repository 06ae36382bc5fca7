"""A resumable, divisible walk over one subtree of labellings, in one of three arithmetics."""

import math
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactgeom.solvers import tree_kernel as kernel
from exactgeom.solvers.compilation import compiled, is_loaded

Prefix = tuple[int, ...]

# Cells for the pieces of one slice.
_BUFFER = 400_000
_INTERPRETED_BUFFER = 2_000


class Arithmetic(Enum):
    """Python integers (interpreted), watched int64 (compiled), or floats (compiled)."""

    BIG = "object"
    WORD = "int64"
    FLOAT = "float64"

    @property
    def _signature(self) -> str:
        number = self.value
        table = f"Tuple(({number}[:,::1], int8[::1]))"
        state = (
            f"Tuple((int64[::1], int8[::1], int64[::1], {number}[:,:,::1], int64[:,::1], "
            f"{number}[::1]))"
        )
        out = f"Tuple((int8[::1], int8[:,::1], {number}[:,::1], int64[:,::1], {number}[:,:,::1]))"
        return f"void({table}, {state}, {out}, int64, int64, {number}, {number})"

    @property
    def is_ready(self) -> bool:
        """Whether its compiled kernel is in memory."""
        return is_loaded(kernel.walk, self._signature)

    def kernel(self) -> Any:
        """The function that walks in this arithmetic."""
        if self is Arithmetic.BIG:
            return kernel.walk
        return compiled(kernel.walk, self._signature, *kernel.HELPERS)


_LIMIT_AND_NOISE = {
    Arithmetic.BIG: (math.inf, 0),
    Arithmetic.WORD: (kernel.WORD_LIMIT, 0),
    Arithmetic.FLOAT: (1e140, 1e-11),
}


class Pieces(NamedTuple):
    """Consecutive pieces of the tree, one a row. A prefix is padded with zeros.

    A realised piece has its unknowns in `vectors`. A pruned one has multipliers there, for the
    constraints in `members`, and in floats also the `rays` of all but the last of these.
    """

    kinds: NDArray[np.int8]
    prefixes: NDArray[np.int8]
    vectors: NDArray[Any]
    members: NDArray[np.int64]
    rays: NDArray[Any]


class Walk:
    """The labellings that start with a prefix, in lexicographic order.

    `rows`, `demands` and the first labels, `signs`, are as the kernel describes them.
    """

    def __init__(
        self,
        arithmetic: Arithmetic,
        rows: NDArray[Any],
        demands: NDArray[np.int8],
        signs: Sequence[int],
        prefix: Prefix,
    ) -> None:
        self.arithmetic, self._kernel = arithmetic, arithmetic.kernel()
        k = self._k = len(signs)
        m = self._m = len(rows) - k
        start = np.eye(k + 1, dtype=np.int64)
        start[k, :k] = demands[:k] * signs
        cursor = [len(prefix), len(prefix), kernel.REPAIR, 0, 0, 0]
        labels = [*signs, *prefix] + [0] * (m - len(prefix))
        self._state: tuple[Any, ...]
        if arithmetic is Arithmetic.BIG:
            self._table: tuple[Any, Any] = rows.tolist(), demands.tolist()
            tableaus = defaultdict(
                lambda: [[0] * (k + 1) for _ in range(k + 1)], {0: start.tolist()}
            )
            bases: dict[int, list[int]] = defaultdict(lambda: list(range(k)))
            self._state = cursor, labels, [0] * (m + 1), tableaus, bases, [0] * (k + 1)
        else:
            self._table = rows, demands
            depth = m - len(prefix) + 2
            self._state = (
                np.array(cursor, np.int64),
                np.array(labels, np.int8),
                np.zeros(m + 1, np.int64),
                np.empty((depth, k + 1, k + 1), arithmetic.value),
                np.empty((depth, k), np.int64),
                np.zeros(k + 1, arithmetic.value),
            )
            self._state[3][0], self._state[4][0] = start, range(k)
        self._cursor: Any = self._state[0]
        self._labels: Any = self._state[1]

    @property
    def finished(self) -> bool:
        """Whether the whole subtree has been accounted for."""
        return bool(self._cursor[kernel.PHASE] == kernel.FINISHED)

    @property
    def overflowed(self) -> bool:
        """Whether it stopped because its integers grew too long. `abandon` returns the rest."""
        return bool(self._cursor[kernel.PHASE] == kernel.OVERFLOW)

    def advance(self, wanted: int, work: int) -> tuple[int, Pieces]:
        """Do some work. Returns the number of leaves reached and the pieces of the wanted kinds."""
        k, m, number = self._k, self._m, self.arithmetic.value
        interpreted, floats = self.arithmetic is Arithmetic.BIG, self.arithmetic is Arithmetic.FLOAT
        cells = _INTERPRETED_BUFFER if interpreted else _BUFFER
        room = 1 + bool(wanted) * cells // (m // 8 + 2 * k + floats * k * k)
        out: tuple[Any, ...] = (
            np.empty(room, np.int8),
            np.empty((room, m), np.int8),
            np.zeros((room, k + 1), number),
            np.zeros((room, k + 1), np.int64),
            np.empty((room * floats, k, k), number),
        )
        limit, noise = _LIMIT_AND_NOISE[self.arithmetic]
        self._kernel(self._table, self._state, out, wanted, work, limit, noise)
        found, written = int(self._cursor[kernel.FOUND]), self._cursor[kernel.WRITTEN]
        return found, Pieces(*(array[:written] for array in out))

    def donate(self) -> Prefix | None:
        """Give away the last and largest subtree not yet entered, if there is one."""
        root, depth = self._cursor[kernel.ROOT], self._cursor[kernel.DEPTH]
        labels = self._prefix(depth)
        if -1 not in labels[root:]:
            return None
        level = labels.index(-1, root)
        self._cursor[kernel.ROOT] = level + 1
        return (*labels[:level], 1)

    def abandon(self) -> list[Prefix]:
        """Finish, and return the subtrees that are left, the last one first."""
        rest = list(iter(self.donate, None))
        if self._cursor[kernel.PHASE] not in (kernel.LEAVE, kernel.FINISHED):
            rest.append(self._prefix(self._cursor[kernel.DEPTH]))
        self._cursor[kernel.PHASE] = kernel.FINISHED
        return rest

    def _prefix(self, depth: int) -> Prefix:
        return tuple(map(int, self._labels[self._k : self._k + depth]))
