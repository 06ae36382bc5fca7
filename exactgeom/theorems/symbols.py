"""The symbols of the arguments. An index i ≤ n is any i, with n = i + rest."""

from typing import Any

import sympy

i, j, d = sympy.symbols("i j d", integer=True, positive=True)
rest = sympy.Symbol("rest", integer=True, nonnegative=True)
n = i + rest
positive = sympy.Symbol("positive", positive=True)
slack = sympy.Symbol("slack", nonnegative=True)
s, w = sympy.IndexedBase("s"), sympy.IndexedBase("w")


def equal(left: Any, right: Any) -> bool:
    """Whether SymPy reduces the difference to zero."""
    return bool(sympy.simplify(left - right) == 0)


def stirling(x: Any) -> Any:
    """Stirling's formula for x!."""
    return sympy.sqrt(2 * sympy.pi * x) * x**x * sympy.exp(-x)


def over_coordinates(term: Any) -> Any:
    """The sum of a term over j = 1…n, for symbolic n."""
    return sympy.Sum(term, (j, 1, n)).doit()
