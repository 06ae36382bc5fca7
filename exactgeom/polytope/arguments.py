"""The arguments of the public functions: checking them, and putting two tables together."""

import numpy as np

from exactgeom.core.errors import InputError
from exactgeom.core.points import Points
from exactgeom.core.rationals import quote


def whole_number(value: object, name: str, least: int) -> int:
    """The argument as an `int`, if it is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {quote(value)}")
    return int(value)


def joined(first: Points, second: Points) -> Points:
    """The rows of both tables. If only one names its rows, the others get their row numbers."""
    names = None
    if first.row_names or second.row_names:
        numbers = range(len(first) + len(second))
        names = [
            *(first.row_names or numbers[: len(first)]),
            *(second.row_names or numbers[len(first) :]),
        ]
    return Points([*first, *second], n=first.n, row_names=names, column_names=first.column_names)
