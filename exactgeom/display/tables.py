"""The table of each result: a notebook shows its first rows, and `to_pandas` gives them all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from typing import NamedTuple

from exactgeom.claims import Counterexample, Report
from exactgeom.core.budget import tick
from exactgeom.core.constraints import Labels
from exactgeom.core.errors import LimitExceeded
from exactgeom.core.halfspace import Halfspace
from exactgeom.core.limits import MAX_ENTRIES
from exactgeom.core.points import Points
from exactgeom.core.rationals import to_rational
from exactgeom.core.result import Result
from exactgeom.display.regions import excess
from exactgeom.experiments import Estimate, Experiment
from exactgeom.perceptron import (
    CrossValidation,
    Dichotomies,
    LargestShattered,
    Margin,
    Obstruction,
    SampledFraction,
    Separation,
    Shattering,
)
from exactgeom.polytope import (
    FacetOrbits,
    FacetTest,
    Hull,
    Membership,
    Network,
    NetworkCheck,
    Validity,
)

Row = tuple[int | str, Sequence[object]]
"""The name of a row, and its cells."""


class Table(NamedTuple):
    """`size` rows, made only as they are read."""

    columns: Sequence[str]
    size: int
    rows: Iterable[Row]
    note: str = ""


@singledispatch
def table_of(result: Result) -> Table:
    """The evidence of a result, with exact entries."""
    raise TypeError(f"{type(result).__name__} has no table")


def numbered(columns: Sequence[str], size: int, rows: Iterable[Sequence[object]]) -> Table:
    """A table whose rows are named 0, 1, …."""
    return Table(columns, size, enumerate(rows))


def all_labellings(result: Dichotomies) -> list[Labels]:
    """Every realisable labelling, unless there are too many for a table."""
    most, labellings = MAX_ENTRIES // max(len(result.points), 1), []
    for labels in result:
        labellings.append(labels)
        if len(labellings) > most:
            raise LimitExceeded(
                f"more than {most:,} dichotomies do not fit in one table; iterate over them instead"
            )
    return labellings


def _record(**cells: object) -> Table:
    return numbered(list(cells), 1, [list(cells.values())])


def _beside_coordinates(points: Points, own: Iterable[str]) -> list[str]:
    """The table's own columns, then the coordinates. A clash never changes a user's name."""
    coordinates = points.column_names or [f"x{j}" for j in range(points.n)]
    columns = []
    for name in own:
        while name in coordinates:
            name += "_"
        columns.append(name)
    return [*columns, *coordinates]


def _points(
    points: Points,
    rows: Sequence[int] | None = None,
    halfspace: Halfspace | None = None,
    **own: Sequence[object] | None,
) -> Table:
    """Some rows of the points, each with its `own` cells and its excess w·x − θ."""
    chosen = range(len(points)) if rows is None else rows
    given = {name: cells for name, cells in own.items() if cells is not None}

    def each() -> Iterator[Row]:
        for place, row in enumerate(chosen):
            tick()
            point = points[row]
            value = [] if halfspace is None else [to_rational(excess(halfspace, point))]
            name = row if points.row_names is None else points.row_names[row]
            yield name, [*(cells[place] for cells in given.values()), *value, *point]

    columns = [*given, *["excess"] * (halfspace is not None)]
    note = "" if halfspace is None else "The excess is w·x − θ."
    return Table(_beside_coordinates(points, columns), len(chosen), each(), note)


def _relations(points: Points, own: str, size: int, rows: Iterable[Sequence[object]]) -> Table:
    """Rows of one cell called `own`, the weights, and the threshold."""
    first, last, *coordinates = _beside_coordinates(points, [own, "threshold"])
    return numbered([first, *coordinates, last], size, rows)


@table_of.register
def _(result: Obstruction) -> Table:
    labels = [result.labels[row] for row in result.rows]
    return _points(result.points, result.rows, label=labels, multiplier=result.multipliers)


@table_of.register
def _(result: Separation) -> Table:
    if result.obstruction is not None:
        return table_of(result.obstruction)
    return _points(result.points, None, result.perceptron, label=result.labels)


@table_of.register
def _(result: Shattering) -> Table:
    return _points(result.points) if result.obstruction is None else table_of(result.obstruction)


@table_of.register
def _(result: Dichotomies) -> Table:
    names = result.points.row_names or [f"row {row}" for row in range(len(result.points))]
    labellings = all_labellings(result)
    return numbered(names, len(labellings), labellings)


@table_of.register
def _(result: Margin) -> Table:
    return _points(result.points, None, result.perceptron, label=result.labels)


@table_of.register
def _(result: LargestShattered) -> Table:
    return _points(result.points, result.rows)


@table_of.register
def _(result: CrossValidation) -> Table:
    return _points(result.points, label=result.labels)


@table_of.register
def _(result: SampledFraction) -> Table:
    low, high = result.interval
    return _record(
        realisable=result.realisable,
        samples=result.samples,
        estimate=result.estimate,
        low=low,
        high=high,
        cover_bound=result.cover_bound,
    )


@table_of.register
def _(result: Hull) -> Table:
    def each() -> Iterator[Sequence[object]]:
        yield from (["=", *row.weights, row.threshold] for row in result.equations)
        yield from (["≥", *row.tolist()] for row in result.facets.rows)

    return _relations(result.points, "relation", len(result.equations) + len(result.facets), each())


@table_of.register
def _(result: FacetOrbits) -> Table:
    rows = ([o.size, *o.representative.weights, o.representative.threshold] for o in result.orbits)
    return _relations(result.points, "size", len(result.orbits), rows)


@table_of.register
def _(result: Network) -> Table:
    rows = ([k, *row.tolist()] for k, group in enumerate(result.groups) for row in group.rows)
    return _relations(result.points, "group", sum(map(len, result.groups)), rows)


@table_of.register
def _(result: NetworkCheck) -> Table:
    mistakes = [] if result.mistake is None else [result.mistake]
    inputs = Points(mistakes, n=result.points.n, column_names=result.points.column_names)
    return _points(inputs, fires=[result.network(point) for point in mistakes])


@table_of.register
def _(result: Membership) -> Table:
    if result.combination is None:
        return _points(result.points, None, result.violated)
    used = {row: weight for row, weight in enumerate(result.combination) if weight}
    return _points(result.points, list(used), weight=list(used.values()))


@table_of.register
def _(result: Validity | FacetTest) -> Table:
    rows = result.tight_rows if result.violator is None else [result.violator]
    return _points(result.points, rows, result.halfspace)


@table_of.register
def _(result: Counterexample) -> Table:
    if result.case is None:
        return numbered(["note"], len(result.notes), [[note] for note in result.notes])
    return _points(result.case.points, label=result.case.labels)


@table_of.register
def _(result: Report) -> Table:
    names = "id", "status", "cases", "relevant", "covered", "size", "domain", "statement", "reason"
    return _record(**{name: getattr(result, name) for name in names})


@table_of.register
def _(result: Experiment) -> Table:
    return numbered(Estimate._fields, len(result.estimates), result.estimates)
