"""Results as SymPy objects and pandas frames, with no loss of exactness."""

from collections.abc import Sequence
from typing import Any

from exactgeom.core.result import Result
from exactgeom.display.extras import require
from exactgeom.display.tables import table_of


def to_sympy(result: Result) -> Any:
    """The mathematical object that a result holds."""
    from exactgeom.display.expressions import expression_of  # a frame need not wait for SymPy

    return expression_of(result)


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
