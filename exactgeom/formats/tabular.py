"""From a grid of cells to points: headings, then labels, then coordinates."""

from collections import Counter
from dataclasses import replace

from exactgeom.core.errors import InputError
from exactgeom.formats.cells import counts_from, to_name
from exactgeom.formats.coordinates import to_points
from exactgeom.formats.grid import Grid
from exactgeom.formats.headings import LABEL_HEADINGS, find_row_names, take_header
from exactgeom.formats.labelling import Labelling, claim_columns, label_rows
from exactgeom.formats.options import Options
from exactgeom.formats.outline import cut_to_table
from exactgeom.formats.patterns import split_patterns
from exactgeom.formats.table import Table


def read_sheet(grid: Grid, source: str, options: Options) -> Table:
    """The points of a text file or sheet, whose layout has to be found."""
    cut_to_table(grid, options)
    orient(grid, options)
    take_header(grid, options)
    return read_grid(grid, source, options)


def orient(grid: Grid, options: Options) -> None:
    """Turn the grid so that each point is a row."""
    if options.transpose:
        grid.transpose()
        grid.notes.append("transposed, so each column of the file is a point")


def read_grid(grid: Grid, source: str, options: Options) -> Table:
    """The points of a rectangle of cells with one point a row and no header among them."""
    width, count = len(grid.column_ids), len(grid.rows)
    label_column, ignored = claim_columns(grid.column_names, width, options)
    grid.notes.extend(f"left out {grid.column_place(j)}" for j in ignored)
    columns = [j for j in range(width) if j != label_column and j not in ignored]
    if count and (names := find_row_names(grid, columns, options)) is not None:
        grid.row_names = list(map(to_name, grid.column(names)))
        columns.remove(names)

    labelling = Labelling(range(count), None, "")
    if label_column is not None:
        place = grid.column_place(label_column)
        labelling = label_rows(grid.column(label_column), place, grid.row_place, options)
        grid.notes.append(labelling.note)
    elif grid.column_names:
        grid.notes.extend(
            f"column {name!r} is a coordinate (if it is not, use {options.spell('labels', name)})"
            for name in dict.fromkeys(grid.column_names[j] for j in columns)
            if name.lower() in LABEL_HEADINGS
        )
    if width and not columns:
        raise InputError("no column is left for the coordinates")
    _name_rows(grid, len(labelling.rows) < count)
    grid.keep_rows(labelling.rows)
    if len(columns) < width:
        grid.keep_columns(columns)
    if grid.column_names and counts_from(0, grid.column_names):
        grid.column_names = None

    _split_patterns(grid, options, labelled=label_column is not None)
    return Table(to_points(grid, options), labelling.labels, source, tuple(grid.notes))


def _name_rows(grid: Grid, some_left_out: bool) -> None:
    """See that the name of each point leads to one place in the file."""
    if grid.row_names is None:
        if some_left_out:
            grid.row_names = [grid.row_place(i) for i in range(len(grid.rows))]
    elif counts_from(0, grid.row_names) and not some_left_out:
        grid.row_names = None
    else:
        uses = Counter(grid.row_names)
        grid.row_names = [
            name if name and uses[name] == 1 else f"{name} ({grid.row_place(i)})".lstrip()
            for i, name in enumerate(grid.row_names)
        ]


def _split_patterns(grid: Grid, options: Options, labelled: bool) -> None:
    """A pattern runs along a line of the file, even where the points run down it."""
    if not options.transpose:
        split_patterns(grid, options)
        return
    saved = replace(grid)
    saved.transpose()
    if split_patterns(saved, options):
        if labelled:
            raise InputError(
                "transposed patterns cannot have labels: put blanks between the digits"
            )
        saved.transpose()
        vars(grid).update(vars(saved))
