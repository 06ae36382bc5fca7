"""Results as SymPy objects and pandas frames, with no loss of exactness."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import Any

import sympy
from flint import fmpz

from exactgeom.claims import Counterexample, Report
from exactgeom.core.errors import InputError
from exactgeom.core.halfspace import Equation, Halfspace
from exactgeom.core.points import Points
from exactgeom.core.rationals import Rational
from exactgeom.core.result import Result
from exactgeom.display.extras import require
from exactgeom.display.tables import all_labellings, table_of
from exactgeom.experiments import Experiment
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


def to_pandas(result: Result) -> Any:
    """The whole table of a result. Fractions and large integers stay Python objects."""
    pandas = require("pandas")
    table = table_of(result)
    rows = list(table.rows)
    columns = ([cells[j] for _, cells in rows] for j in range(len(table.columns)))
    frame = pandas.DataFrame(
        {j: pandas.Series(column, dtype=_dtype(column)) for j, column in enumerate(columns)},
        index=range(len(rows)),
    )
    frame.index, frame.columns = [name for name, _ in rows], table.columns
    return frame


def _dtype(column: Sequence[Any]) -> str:
    """Left to itself, pandas would turn some mixed columns into floats."""
    kinds = set(map(type, column))
    if kinds == {int} and max(map(int.bit_length, column)) < 64:
        return "int64"
    return "float64" if kinds == {float} else "bool" if kinds == {bool} else "object"


@singledispatch
def to_sympy(result: Result) -> Any:
    """The mathematical object that a result holds."""
    raise TypeError(f"{type(result).__name__} has no SymPy form")


def _number(value: Rational) -> Any:
    return sympy.Rational(value.numerator, value.denominator)


def _matrix(rows: Iterable[Sequence[Rational]], width: int) -> Any:
    exact = [list(map(_number, row)) for row in rows]
    return sympy.ImmutableMatrix(exact) if exact else sympy.ImmutableMatrix(0, width, [])


def _symbols(points: Points) -> list[Any]:
    """SymPy prints a name as it stands into LaTeX and code, so only identifiers are used."""
    names: Sequence[str] = points.column_names or ()
    if len(set(names)) < points.n or not all(name.isidentifier() for name in names):
        names = [f"x{j}" for j in range(points.n)]
    return [sympy.Symbol(name) for name in names]


def _relation(points: Points, relation: Halfspace | Equation) -> Any:
    terms = zip(relation.weights, _symbols(points), strict=True)
    form = sympy.Add(*(_number(weight) * x for weight, x in terms if weight))
    kind = sympy.Ge if isinstance(relation, Halfspace) else sympy.Eq
    return kind(form, _number(relation.threshold), evaluate=form.is_number)


def _all_of(points: Points, relations: Iterable[Halfspace | Equation]) -> Any:
    return sympy.And(*(_relation(points, relation) for relation in relations))


@to_sympy.register
def _(result: Obstruction) -> Any:
    multipliers = dict(zip(result.rows, result.multipliers, strict=True))
    return _matrix(([multipliers.get(row, 0)] for row in range(len(result.points))), 1)


@to_sympy.register
def _(result: Separation) -> Any:
    if result.obstruction is not None:
        return to_sympy(result.obstruction)
    assert result.perceptron is not None
    return _relation(result.points, result.perceptron)


@to_sympy.register
def _(result: Shattering) -> Any:
    if result.obstruction is not None:
        return to_sympy(result.obstruction)
    evidence = json.loads(result.certificate.to_json())["evidence"]
    if "interior" in evidence:
        *weights, threshold = (int(fmpz(text)) for text in evidence["interior"])
        return _relation(result.points, Equation(tuple(weights), threshold))
    silencers = ([int(fmpz(text)) for text in row[:-1]] for row in evidence["silencers"])
    return _matrix(silencers, result.points.n)


@to_sympy.register
def _(result: Dichotomies) -> Any:
    return _matrix(all_labellings(result), len(result.points))


@to_sympy.register
def _(result: Margin) -> Any:
    if result.radius is None:
        return sympy.nan
    return sympy.oo if isinstance(result.radius, float) else _number(result.radius)


@to_sympy.register
def _(result: LargestShattered) -> Any:
    return _matrix(result.points.take(result.rows), result.points.n)


@to_sympy.register
def _(result: SampledFraction) -> Any:
    return _number(result.estimate)


@to_sympy.register
def _(result: CrossValidation | NetworkCheck | Report) -> Any:
    return sympy.true if result else sympy.false


@to_sympy.register
def _(result: Hull) -> Any:
    return _all_of(result.points, [*result.equations, *result.facets])


@to_sympy.register
def _(result: FacetOrbits) -> Any:
    return sympy.Dict({_relation(result.points, o.representative): o.size for o in result.orbits})


@to_sympy.register
def _(result: Network) -> Any:
    fires = sympy.Or(*(_all_of(result.points, group) for group in result.groups))
    return sympy.Not(fires) if result.negated else fires


@to_sympy.register
def _(result: Membership) -> Any:
    if result.violated is not None:
        return _relation(result.points, result.violated)
    return _matrix(([weight] for weight in result.combination or ()), 1)


@to_sympy.register
def _(result: Validity | FacetTest) -> Any:
    return _relation(result.points, result.halfspace)


@to_sympy.register
def _(result: Counterexample) -> Any:
    if result.points is None:
        raise InputError("a symbolic counterexample has no points to convert; read its .notes")
    return _matrix(result.points, result.points.n)


@to_sympy.register
def _(result: Experiment) -> Any:
    return _matrix(((estimate.x, estimate.value) for estimate in result.estimates), 2)
