"""From the tables that users hold to integer rows over their common denominators."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set, Sized
from typing import Any, NamedTuple

import numpy as np

from exactgeom.core.budget import tick
from exactgeom.core.errors import InputError, InputTooLarge
from exactgeom.core.integers import IntArray, integer_array
from exactgeom.core.limits import MAX_DIGITS, MAX_ENTRIES, MAX_TABLE_BITS
from exactgeom.core.rationals import Rational, quote, shortest_decimals, to_ratio, to_rational
from exactgeom.core.wording import counted

_MAX_BITS = math.ceil(MAX_DIGITS * math.log2(10))
_Names = tuple[str, ...] | None


class Converted(NamedTuple):
    """The fields of `Points`."""

    numerators: IntArray
    denominators: IntArray
    float_precision: tuple[int | None, ...]
    row_names: _Names = None
    column_names: _Names = None


def convert(data: Any, n: int | None, floats: str) -> Converted:
    """Read any supported table exactly. `n` is the width to assume when it has no rows."""
    if hasattr(data, "columns") and hasattr(data, "iloc"):
        return _from_frame(data, floats)
    if isinstance(data, np.ndarray) and data.ndim == 2:
        return _from_array(data, floats)
    if hasattr(data, "nrows") and hasattr(data, "tolist"):  # a FLINT matrix
        _check_size(data.nrows(), data.ncols())
        return _from_rows(data.tolist(), data.ncols(), floats)
    if getattr(data, "is_Matrix", False) is True:  # a SymPy matrix
        _check_size(*data.shape)
        return _from_rows(data.tolist(), data.shape[1], floats)
    if isinstance(data, str | bytes | Mapping) or not np.iterable(data):
        raise InputError(
            f"points must be a table with one point a row, not {quote(data)}; "
            "read_points(path) reads a file"
        )
    rows: list[Sequence[Any]] = []
    for row in data:
        rows.append(entries(row, f"row {len(rows)}"))
        _check_size(len(rows), len(rows[-1]))
    return _from_rows(rows, len(rows[0]) if rows else n or 0, floats)


def entries(row: Any, place: str) -> Sequence[Any]:
    """The entries of one ordered row, each in its own type."""
    if type(row) in (list, tuple):
        return row  # type: ignore[no-any-return]
    if isinstance(row, str | bytes | Mapping | Set) or not (
        np.iterable(row) or getattr(row, "is_Matrix", False)
    ):
        raise InputError(f"{place} must be a sequence of numbers, such as [1, 2], not {quote(row)}")
    if isinstance(row, Sized):
        _check_size(1, len(row))
    # Iterating a pandas series would widen float32 entries to doubles.
    return list(row.array if hasattr(row, "iloc") and hasattr(row, "array") else row)


def to_point(point: Any, n: int) -> tuple[Rational, ...]:
    """One point of Q^n."""
    values = entries(point, "a point")
    if len(values) != n:
        raise InputError(f"the point has {counted(len(values), 'coordinate')}, not {n}")
    return to_vector(values, "coordinate")


def to_vector(values: Iterable[Any], entry: str) -> tuple[Rational, ...]:
    """Exact entries; an error names the position after the word `entry`."""
    vector: list[Rational] = []
    try:
        vector.extend(map(to_rational, values))
    except InputError as error:
        raise type(error)(f"{entry} {len(vector)}: {error}") from None
    return tuple(vector)


def _check_size(rows: int, columns: int) -> None:
    if max(rows, 1) * max(columns, 1) > MAX_ENTRIES:
        raise InputTooLarge(
            f"a table of {rows:,} × {columns:,} is past the limit of {MAX_ENTRIES:,} entries"
        )


def _from_frame(frame: Any, floats: str) -> Converted:
    count, width = frame.shape
    _check_size(count, width)
    default_index = frame.index.dtype.kind == "i" and list(frame.index) == list(range(count))
    names = None if default_index else tuple(map(str, frame.index))
    columns = None if list(frame.columns) == list(range(width)) else tuple(map(str, frame.columns))
    dtypes = set(frame.dtypes)
    if len(dtypes) == 1 and isinstance(dtypes.pop(), np.dtype):
        return _from_array(frame.to_numpy(), floats, names, columns)
    # One array for unlike columns would round large integers and widen float32.
    by_column = [list(frame.iloc[:, j].array) for j in range(width)]
    rows = list(zip(*by_column, strict=True)) if width else [()] * count
    return _from_rows(rows, width, floats, names, columns)


def _from_array(array: Any, floats: str, names: _Names = None, columns: _Names = None) -> Converted:
    count, width = array.shape
    _check_size(count, width)
    if np.ma.is_masked(array):
        return _from_rows([list(row) for row in array], width, floats)
    array = np.asarray(array)
    precision = np.finfo(array.dtype).nmant if array.dtype.kind == "f" else None
    if (
        precision
        and (abs(array) < 2 ** min(precision, 52)).all()
        and (array == array.round()).all()
    ):
        array = array.astype(np.int64)  # such a whole float is its own shortest decimal
    if array.dtype.kind in "biu":
        whole = integer_array(array.copy())
        return Converted(whole, np.ones(count, np.int64), (precision,) * width, names, columns)
    native = array.dtype == np.float64
    rows = (row.tolist() if native else list(row) for row in array)
    return _from_rows(rows, width, floats, names, columns)


def _from_rows(
    rows: Iterable[Sequence[Any]],
    width: int,
    floats: str,
    names: _Names = None,
    columns: _Names = None,
) -> Converted:
    numerators: list[Sequence[int]] = []
    denominators = []
    precision: list[int | None] = [None] * width
    total_bits = 0
    for i, row in enumerate(rows):
        tick()
        place = f"row {i}" if names is None else f"row {i} ({names[i]})"
        if len(row) != width:
            raise InputError(f"{place} has {counted(len(row), 'entry')}, but row 0 has {width}")
        kinds = set(map(type, row))
        if kinds <= {int}:
            scaled, denominator = row, 1
        else:
            scaled, denominator = _over_common_denominator(row, floats, place, columns)
            for kind in kinds:
                if issubclass(kind, float | np.floating):
                    held = np.finfo(kind).nmant
                    if set(precision) == {held}:
                        continue
                    precision = [
                        held if type(entry) is kind and (old is None or held < old) else old
                        for entry, old in zip(row, precision, strict=True)
                    ]
        longest = max(map(int.bit_length, scaled), default=0)
        total_bits += longest * width
        if total_bits > MAX_TABLE_BITS:
            raise InputTooLarge(
                f"{place}: the table needs more than the limit of {MAX_TABLE_BITS:,} bits"
            )
        if longest > _MAX_BITS + denominator.bit_length():
            raise InputTooLarge(f"{place}: an entry is past the limit of {MAX_DIGITS:,} digits")
        numerators.append(scaled)
        denominators.append(denominator)
    table = integer_array(numerators).reshape(len(numerators), width)
    return Converted(table, integer_array(denominators), tuple(precision), names, columns)


def _over_common_denominator(
    row: Sequence[Any], floats: str, place: str, columns: _Names
) -> tuple[Sequence[int], int]:
    ratios: list[tuple[int, int]] = []
    try:
        if floats == "decimal" and set(map(type, row)) == {float} and all(map(math.isfinite, row)):
            ratios = shortest_decimals(row)
        else:
            ratios.extend(to_ratio(entry, floats) for entry in row)
    except InputError as error:
        j = len(ratios)
        column = f"column {j}" if columns is None else f"column {j} ({columns[j]})"
        raise type(error)(f"{place}, {column}: {error}") from None
    distinct = {below for _, below in ratios}
    common = 1
    for below in distinct:
        common = math.lcm(common, below)
        if common.bit_length() > 2 * _MAX_BITS:
            raise InputTooLarge(
                f"{place}: the common denominator is past the limit of {2 * MAX_DIGITS:,} digits"
            )
    factor = {below: common // below for below in distinct}
    scaled = [above * factor[below] for above, below in ratios]
    divisor = math.gcd(common, *scaled)
    return scaled if divisor == 1 else [entry // divisor for entry in scaled], common // divisor
