"""The exact solver: the point of a cone nearest to a target, by Lawson and Hanson's method.

Each round adds a generator that points towards the target and ends at the least-squares point of
an independent set of generators, strictly nearer than before. No set can recur, so it terminates
on every input; ties need no special care.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from exactgeom.core.integers import IntArray, integer_array, multiply, primitive, times
from exactgeom.solvers import linear


class Combination(NamedTuple):
    """Σ coefficients[i]·generators[i] / denominator, over independent generators."""

    coefficients: dict[int, int]
    denominator: int


class Projection(NamedTuple):
    """The nearest point of the cone, and an outward normal there (None if it is the target)."""

    nearest: Combination
    normal: tuple[int, ...] | None


class Cone:
    """The nonnegative combinations of the rows of `generators`.

    Distance weighs coordinate j by 2^column_shifts[j], and a generator's length is taken to be
    2^row_shifts[i]. Neither changes which targets are inside, only how soon that is found.
    """

    def __init__(
        self,
        generators: IntArray,
        row_shifts: IntArray | None = None,
        column_shifts: IntArray | None = None,
    ) -> None:
        self.generators, self._row_shifts = generators, row_shifts
        self._scales = None
        if column_shifts is not None and column_shifts.any():
            self._scales = integer_array([1 << shift for shift in column_shifts.tolist()])

    def project(self, target: Sequence[int], start: Sequence[int] = ()) -> Projection:
        """Project the target. `start` guesses the generators that carry the nearest point."""
        point = self._warm_start(target, list(start))
        while True:
            normal = self._normal(target, point)
            if normal is None:
                return Projection(point, None)
            slopes = times(self.generators, normal)
            rising = np.flatnonzero(slopes > 0).tolist()
            if not rising:
                return Projection(point, primitive(normal))
            point = self._add(target, point, self._steepest(rising, slopes))

    def _weighted(self, rows: IntArray) -> IntArray:
        return rows if self._scales is None else multiply(rows, self._scales)

    def _steepest(self, rising: list[int], slopes: IntArray) -> int:
        shifts = self._row_shifts
        if shifts is None:
            return max(rising, key=lambda i: int(slopes[i]))
        most = int(shifts.max())
        return max(rising, key=lambda i: int(slopes[i]) << most - int(shifts[i]))

    def _fit(self, target: Sequence[int], support: list[int]) -> Combination | None:
        """The point of the span of these generators nearest to the target."""
        rows = self.generators[support]
        if len(support) == len(target):
            solution = linear.solve(rows.T, target)
        else:
            weighted_target = self._weighted(integer_array(target)).tolist()
            solution = linear.least_squares(self._weighted(rows), weighted_target)
        if solution is None:
            return None
        return Combination(dict(zip(support, solution[0], strict=True)), solution[1])

    def _warm_start(self, target: Sequence[int], support: list[int]) -> Combination:
        while support:
            fit = self._fit(target, support)
            if fit is None:
                independent = linear.independent_columns(self.generators[support].T)
                support = [support[i] for i in independent]
            elif min(fit.coefficients.values()) < 0:
                support = [i for i in support if fit.coefficients[i] > 0]
            else:
                return Combination({i: c for i, c in fit.coefficients.items() if c}, fit[1])
        return Combination({}, 1)

    def _normal(self, target: Sequence[int], point: Combination) -> list[int] | None:
        support = list(point.coefficients)
        if len(support) == len(target):
            return None  # an exact solution of a square system
        reached = times(self.generators[support].T, list(point.coefficients.values())).tolist()
        residual = [point.denominator * b - a for a, b in zip(reached, target, strict=True)]
        if not any(residual):
            return None
        if self._scales is None:
            return residual
        return [r * scale**2 for r, scale in zip(residual, self._scales.tolist(), strict=True)]

    def _add(self, target: Sequence[int], point: Combination, entering: int) -> Combination:
        """Walk towards the fit with one more generator, dropping those that reach zero."""
        here, below = {**point.coefficients, entering: 0}, point.denominator
        while True:
            fit = self._fit(target, list(here))
            assert fit is not None  # the residual is orthogonal to all but the entering generator
            if all(c > 0 for c in fit.coefficients.values()):
                return fit
            old = {i: c * fit.denominator for i, c in here.items()}
            new = {i: c * below for i, c in fit.coefficients.items()}
            step = min(Fraction(old[i], old[i] - new[i]) for i in here if new[i] <= 0)
            gone, whole = step.numerator, step.denominator
            moved = {i: old[i] * (whole - gone) + new[i] * gone for i in here}
            here = {i: c for i, c in moved.items() if c}
            below *= fit.denominator * whole
