"""Points from tables and cdd/lrs files, and polytopes to cdd/lrs files."""

from exactgeom.formats.polyhedra import write_ext, write_ine
from exactgeom.formats.reading import read_points
from exactgeom.formats.table import Table

__all__ = ["Table", "read_points", "write_ext", "write_ine"]
