"""Notice that a user's code was edited, so that a checkpoint of the old code is not resumed."""

import dis
import functools
from fractions import Fraction
from types import CodeType, FunctionType
from typing import Any

from exactgeom.claims.checkpoint import digest


def fingerprint(*values: object) -> str:
    """Changes with the code of functions, with their helpers, and with the plain data they name.

    It does not look inside other objects, or into functions imported from another module.
    """
    return digest(_outline(values, set()))


def _outline(value: Any, seen: set[int]) -> object:
    if isinstance(value, list | tuple):
        return [_outline(item, seen) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(repr(_outline(item, seen)) for item in value)
    if isinstance(value, dict):
        return _outline(list(value.items()), seen)
    if isinstance(value, functools.partial):
        return _outline([value.func, value.args, value.keywords], seen)
    if isinstance(value, CodeType):
        return [value.co_code.hex(), value.co_names, _outline(value.co_consts, seen)]
    if isinstance(value, FunctionType) and id(value) not in seen:
        seen.add(id(value))
        enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
        named = [value.__globals__.get(name) for name in _globals_read(value.__code__)]
        own = [x for x in named if not callable(x) or _home(x) == _home(value)]
        defaults = [value.__defaults__, value.__kwdefaults__]
        return _outline([value.__code__, defaults, enclosed, own], seen)
    if isinstance(value, int | Fraction):
        return [hex(part) for part in value.as_integer_ratio()]
    return repr(value) if isinstance(value, str | float) else type(value).__name__


def _globals_read(code: CodeType) -> list[str]:
    inner = [name for c in code.co_consts if isinstance(c, CodeType) for name in _globals_read(c)]
    loads = (step for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    return [*(step.argval for step in loads), *inner]


def _home(function: object) -> object:
    return getattr(function, "__module__", None)
