"""What all results share."""

from importlib import import_module
from typing import Any


class Result:
    """A result states its question, answer and reason in `__repr__`; display/ does the rest.

    display/ sits above the results that it shows, so it is reached by name, inside these hooks.
    """

    def _repr_html_(self) -> str:
        return import_module("exactgeom.display.html").render(self)  # type: ignore[no-any-return]

    def to_sympy(self) -> Any:
        """The result as exact SymPy objects."""
        return import_module("exactgeom.display.conversions").to_sympy(self)

    def to_pandas(self) -> Any:
        """The result as a pandas frame with exact entries."""
        return import_module("exactgeom.display.conversions").to_pandas(self)
