"""The facets of a solid hull, from either engine."""

from exactgeom.core.errors import InputError
from exactgeom.core.integers import IntArray, integer_array
from exactgeom.core.rationals import quote
from exactgeom.solvers.integer_rows import primitive_rows
from exactgeom.solvers.ppl_adapter import hull_rows

ENGINES = ("auto", "ppl", "native")


def check_engine(engine: str) -> None:
    """Refuse an unknown engine."""
    if not isinstance(engine, str) or engine not in ENGINES:
        raise InputError(f"engine must be 'auto', 'ppl' or 'native', not {quote(engine)}")


def facet_rows(generators: IntArray, engine: str) -> IntArray:
    """The primitive facet rows, in any order, for distinct generators of full column rank."""
    numerators, denominators = generators[:, :-1].tolist(), (-generators[:, -1]).tolist()
    facets, _ = hull_rows(numerators, denominators, generators.shape[1] - 1)
    return primitive_rows(integer_array(facets))
