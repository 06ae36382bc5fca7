"""Is one labelling realisable? The question as a cone, and its answer as integers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from exactgeom.core.integers import IntArray, integer_array, multiply, primitive, times
from exactgeom.core.rationals import to_text
from exactgeom.perceptron.problem import Problem
from exactgeom.solvers.cones import Separator, cone_membership

Unknowns = tuple[int, ...]

_CHEAP_ENTRIES = 2000
_FEW_UNKNOWNS = 80  # up to here, working in their space is quick and gives the shortest weights


@dataclass(frozen=True)
class Conflict:
    """Multipliers on rows of the homogeneous matrix whose sum no allowed perceptron can raise.

    Rows with positive multipliers cannot all fire while those with negative ones stay silent.
    """

    rows: tuple[int, ...]
    multipliers: tuple[int, ...]

    @classmethod
    def of(cls, rows: Sequence[int], multipliers: Sequence[int]) -> "Conflict":
        """Drop the zeros and the common factor, and sort by row."""
        terms = sorted((row, y) for row, y in zip(rows, multipliers, strict=True) if y)
        return cls(tuple(row for row, _ in terms), primitive(y for _, y in terms))

    @property
    def labels(self) -> dict[int, int]:
        """The impossible labels, by row."""
        return {row: 1 if y > 0 else -1 for row, y in zip(self.rows, self.multipliers, strict=True)}

    def to_json(self) -> dict[str, Any]:
        """An obstruction as a certificate writes it."""
        return {"rows": self.rows, "multipliers": list(map(to_text, self.multipliers))}


def nonnegativity(constrained: Sequence[int], width: int) -> IntArray:
    """The unit rows that say u_j ≥ 0."""
    units = np.zeros((len(constrained), width), np.int64)
    units[np.arange(len(constrained)), list(constrained)] = 1
    return units


def solve_inequalities(
    rows: IntArray, margins: IntArray, constrained: Sequence[int]
) -> Unknowns | dict[int, int]:
    """A u with rows·u ≥ 0, strictly where the margin is positive, and u_j ≥ 0 at `constrained`.

    If there is none, the positive multipliers on the rows that show it (Motzkin's theorem).
    """
    count, width = rows.shape
    if width > max(count, _FEW_UNKNOWNS):
        return _solve_wide(rows, margins, constrained)
    generators = np.vstack(
        [np.column_stack([-rows, margins]), -nonnegativity(constrained, width + 1)]
    )
    outcome = cone_membership(generators, [0] * width + [1])
    if isinstance(outcome, Separator):
        found = primitive(outcome.normal[:-1])
        return _shortened(rows, margins, found) if rows.size <= _CHEAP_ENTRIES else found
    return {i: value for i, value in outcome.coefficients.items() if i < count}


def _solve_wide(
    rows: IntArray, margins: IntArray, constrained: Sequence[int]
) -> Unknowns | dict[int, int]:
    """The same question in the space of the rows: rows·u − slack = margins."""
    count, width = rows.shape
    generators = np.vstack([rows.T, -np.eye(count, dtype=np.int64)])
    free = sorted(set(range(width)) - set(constrained))
    outcome = cone_membership(generators, margins.tolist(), free)
    if isinstance(outcome, Separator):
        return {i: value for i, value in enumerate(outcome.normal) if value}
    return _shortened(
        rows, margins, primitive(outcome.coefficients.get(j, 0) for j in range(width))
    )


def _shortened(rows: IntArray, margins: IntArray, exact: Unknowns) -> Unknowns:
    """An exact solution can be long, and its leading bits are usually a solution too."""
    longest, kept = max(map(int.bit_length, exact), default=0), 4
    while kept + 8 < longest:
        short = [((value >> longest - kept - 1) + 1) >> 1 for value in exact]
        if (times(rows, short) >= (margins > 0)).all():
            return primitive(short)
        kept += kept // 2
    return exact


def oriented(
    problem: Problem, labels: Sequence[int], rows: Sequence[int] | None = None
) -> tuple[IntArray, IntArray]:
    """The rows turned so that right means positive, and a margin for each that must be strict.

    A threshold that may move can be lowered a little, so then firing is strict too.
    """
    chosen = slice(None) if rows is None else list(rows)
    silent = np.array(labels, np.int64) < 0
    matrix, margins = problem.matrix[chosen].copy(), problem.points.denominators[chosen]
    matrix[silent] *= -1
    return matrix, np.where(silent, margins, 0) if problem.threshold == "zero" else margins


def realise(
    problem: Problem, labels: Sequence[int], rows: Sequence[int] | None = None
) -> Unknowns | Conflict:
    """A perceptron that gives these rows (by default all) these labels, or why there is none."""
    matrix, margins = oriented(problem, labels, rows)
    origin = problem.distant_origin
    if origin is not None:
        matrix = integer_array(matrix.astype(object) + multiply(matrix[:, -1:], origin))
    outcome = solve_inequalities(matrix, margins, problem.constrained)
    if isinstance(outcome, dict):
        return Conflict.of(
            [i if rows is None else rows[i] for i in outcome],
            [value * labels[i] for i, value in outcome.items()],
        )
    if origin is not None:
        return (*outcome[:-1], outcome[-1] + int(times(origin[None], outcome)[0]))
    if problem.has_strict_threshold and outcome[-1] == 0:
        # Every row is strict, so a threshold of 1 is harmless beside large enough weights.
        excesses = zip(margins.tolist(), times(matrix, outcome).tolist(), strict=True)
        scale = 1 + max((margin // excess for margin, excess in excesses), default=0)
        return (*(scale * value for value in outcome[:-1]), 1)
    return outcome
