"""Points as the generators of a cone, and the affine space that they span.

The point x = p/q becomes the generator [p…, −q]. Its product with a row [w…, θ] is q·(w·x − θ), so
a halfspace holds the point exactly when that product is not negative.
"""

from typing import NamedTuple

import numpy as np

from exactgeom.core.budget import tick
from exactgeom.core.errors import LimitExceeded
from exactgeom.core.halfspace import Equation
from exactgeom.core.integers import IntArray, primitive
from exactgeom.core.limits import MAX_ENTRIES
from exactgeom.solvers.linear import echelon, rank

MAX_FACET_ENTRIES = 75_000_000


def first_occurrences(generators: IntArray) -> list[int]:
    """The ascending rows that repeat no earlier row."""
    first: dict[tuple[int, ...], int] = {}
    for row, generator in enumerate(generators):
        tick()
        first.setdefault(tuple(generator.tolist()), row)
    return list(first.values())


class Span(NamedTuple):
    """The affine hull of at least one point."""

    equations: list[tuple[int, ...]]
    """Primitive rows [w…, θ] in reduced row echelon form."""
    columns: list[int]
    """The columns without a pivot. They determine the rest, and in them the hull is solid."""

    def relations(self) -> tuple[Equation, ...]:
        """The equations as results give them."""
        relations = []
        for row in self.equations:
            tick()
            relations.append(Equation(row[:-1], row[-1]))
        return tuple(relations)

    def embed(self, rows: IntArray) -> IntArray:
        """Rows on `columns` as rows on all the columns, zero at the pivots."""
        if not self.equations:
            return rows
        width = len(self.equations[0])
        _check_entries(len(rows), "facets", width, MAX_FACET_ENTRIES)
        embedded = np.zeros((len(rows), width), dtype=rows.dtype)
        embedded[:, self.columns] = rows
        return embedded


def span_of(generators: IntArray) -> Span:
    """The equations that all the points satisfy."""
    # Eliminating from the right expresses each dependent column by the independent ones to its
    # right, and those relations are already the echelon form with leftmost pivots.
    width = generators.shape[1]
    reduced = echelon(generators[:, ::-1])
    columns = [width - 1 - pivot for pivot in reduced.pivots]
    dependent = sorted(set(range(width)) - set(columns))
    _check_entries(len(dependent), "equations", width, MAX_ENTRIES)
    equations = []
    for column in dependent:
        tick()
        equation = [0] * width
        equation[column] = reduced.denominator
        for independent, row in zip(columns, reduced.rows, strict=True):
            equation[independent] = -row[width - 1 - column]
        equations.append(primitive(equation))
    return Span(equations, columns[::-1])


def dimension_of(generators: IntArray) -> int:
    """The dimension of the affine hull; −1 for no points."""
    return rank(generators) - 1


def _check_entries(count: int, rows: str, width: int, most: int) -> None:
    if count * width > most:
        raise LimitExceeded(
            f"the hull has {count:,} {rows} in {width - 1:,} coordinates, "
            f"which is past the limit of {most:,} entries"
        )
