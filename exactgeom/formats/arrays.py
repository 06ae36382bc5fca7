"""NumPy's .npy files."""

import io
import warnings
from typing import Any

import numpy as np

from exactgeom.core.errors import InputError
from exactgeom.core.limits import MAX_ENTRIES
from exactgeom.core.points import Points
from exactgeom.formats.labelling import claim_columns, label_rows
from exactgeom.formats.limits import MAX_LINES, check_limit
from exactgeom.formats.options import Options
from exactgeom.formats.table import Table


def read_array(data: bytes, source: str, options: Options) -> Table:
    """The points of a two-dimensional array of numbers."""
    text_options = ("skip", "delimiter", "decimal", "encoding", "patterns")
    options.refuse("a .npy file", "header", "row_names", "sheet", *text_options)
    array = _load(data)
    notes = [f"a NumPy array of {array.dtype.name}"]
    if options.transpose:
        array = array.T
        notes.append("transposed, so each column of the file is a point")
    place = ("column {}" if options.transpose else "row {}").format
    other = ("row {}" if options.transpose else "column {}").format
    label_column, ignored = claim_columns(None, array.shape[1], options)
    notes.extend(f"left out {other(j)}" for j in ignored)
    rows, labels = np.arange(len(array)), None
    columns = np.setdiff1d(np.arange(array.shape[1]), ignored)
    if label_column is not None:
        cells = list(map(str, array[:, label_column]))
        kept, labels, note = label_rows(cells, other(label_column), place, options)
        rows, columns = rows[list(kept)], columns[columns != label_column]
        notes.append(note)
    chosen = array[np.ix_(rows, columns)]
    if not (finite := np.isfinite(chosen)).all():
        i, j = np.unravel_index(finite.argmin(), finite.shape)
        raise InputError(
            f"{place(rows[i])}, {other(columns[j])}: {chosen[i, j]} is not a finite number"
        )
    names = map(place, rows) if len(rows) < len(array) else None
    return Table(Points(chosen, row_names=names), labels, source, tuple(notes))


def _load(data: bytes) -> Any:
    """The header is checked against the bytes at hand before anything is allocated."""
    stream, npy = io.BytesIO(data), np.lib.format
    try:
        major, _ = npy.read_magic(stream)
        read_header = npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0
        with warnings.catch_warnings(action="ignore"):
            shape, by_column, dtype = read_header(stream)
    except Exception:  # NumPy lets the errors of Python's tokeniser and parser through
        raise InputError("the header of this .npy file is damaged") from None
    if dtype.hasobject:
        raise InputError(
            "it holds pickled objects, which could run code and are never loaded; "
            "save fractions as text, such as 1/3 in a CSV file"
        )
    if dtype.kind not in "biuf":
        raise InputError(f"it holds {dtype.name} entries, not integers, booleans or floats")
    if len(shape) != 2 or min(shape) < 0:
        how = ": reshape it to (-1, 1) or (1, -1)" if len(shape) == 1 else ""
        raise InputError(
            f"the array is not a table with one point a row, but has {len(shape)} axes{how}"
        )
    rows, columns = map(int, shape)
    check_limit(max(rows, columns), MAX_LINES, "rows or columns")
    check_limit(rows * columns, MAX_ENTRIES, "entries")
    body, needed = memoryview(data)[stream.tell() :], rows * columns * dtype.itemsize
    if len(body) != needed:
        raise InputError(
            f"its header promises {needed:,} bytes, but {len(body):,} follow: "
            + ("the file is cut short" if len(body) < needed else "save one array to a file")
        )
    array = np.frombuffer(body, dtype).reshape((rows, columns), order="F" if by_column else "C")
    return array.astype(dtype.newbyteorder("="), copy=False)
