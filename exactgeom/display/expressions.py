"""The SymPy form of each result. It is built from numbers and symbols; no text is parsed."""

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
from exactgeom.display.tables import all_labellings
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


@singledispatch
def expression_of(result: Result) -> Any:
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


@expression_of.register
def _(result: Obstruction) -> Any:
    multipliers = dict(zip(result.rows, result.multipliers, strict=True))
    return _matrix(([multipliers.get(row, 0)] for row in range(len(result.points))), 1)


@expression_of.register
def _(result: Separation) -> Any:
    if result.obstruction is not None:
        return expression_of(result.obstruction)
    assert result.perceptron is not None
    return _relation(result.points, result.perceptron)


@expression_of.register
def _(result: Shattering) -> Any:
    if result.obstruction is not None:
        return expression_of(result.obstruction)
    evidence = json.loads(result.certificate.to_json())["evidence"]
    if "interior" in evidence:
        *weights, threshold = (int(fmpz(text)) for text in evidence["interior"])
        return _relation(result.points, Equation(tuple(weights), threshold))
    silencers = ([int(fmpz(text)) for text in row[:-1]] for row in evidence["silencers"])
    return _matrix(silencers, result.points.n)


@expression_of.register
def _(result: Dichotomies) -> Any:
    return _matrix(all_labellings(result), len(result.points))


@expression_of.register
def _(result: Margin) -> Any:
    if result.radius is None:
        return sympy.nan
    return sympy.oo if isinstance(result.radius, float) else _number(result.radius)


@expression_of.register
def _(result: LargestShattered) -> Any:
    return _matrix(result.points.take(result.rows), result.points.n)


@expression_of.register
def _(result: SampledFraction) -> Any:
    return _number(result.estimate)


@expression_of.register
def _(result: CrossValidation | NetworkCheck | Report) -> Any:
    return sympy.true if result else sympy.false


@expression_of.register
def _(result: Hull) -> Any:
    return _all_of(result.points, [*result.equations, *result.facets])


@expression_of.register
def _(result: FacetOrbits) -> Any:
    return sympy.Dict({_relation(result.points, o.representative): o.size for o in result.orbits})


@expression_of.register
def _(result: Network) -> Any:
    fires = sympy.Or(*(_all_of(result.points, group) for group in result.groups))
    return sympy.Not(fires) if result.negated else fires


@expression_of.register
def _(result: Membership) -> Any:
    if result.violated is not None:
        return _relation(result.points, result.violated)
    return _matrix(([weight] for weight in result.combination or ()), 1)


@expression_of.register
def _(result: Validity | FacetTest) -> Any:
    return _relation(result.points, result.halfspace)


@expression_of.register
def _(result: Counterexample) -> Any:
    if result.points is None:
        raise InputError("a symbolic counterexample has no points to convert; read its .notes")
    return _matrix(result.points, result.points.n)


@expression_of.register
def _(result: Experiment) -> Any:
    return _matrix(((estimate.x, estimate.value) for estimate in result.estimates), 2)
