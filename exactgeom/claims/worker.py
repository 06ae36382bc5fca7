"""How a task travels to a worker, and what the worker does with it."""

import importlib
import json
import os
import secrets
import sys
import sysconfig
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle

from exactgeom.core.budget import Budget
from exactgeom.core.errors import InputError

Task = Callable[[int], Any]


class Setting(NamedTuple):
    """Where the caller of one run finds its code."""

    run: str
    directory: Path
    import_path: tuple[str, ...]


def current_setting() -> Setting:
    """The setting of a run that starts now."""
    return Setting(secrets.token_hex(8), Path.cwd(), tuple(sys.path))


def pack(task: Task) -> bytes:
    """The task as bytes, even if it is a lambda or was defined in a notebook."""
    try:
        return cloudpickle.dumps(task)  # type: ignore[no-any-return]
    except Exception as error:
        raise InputError(f"the work cannot be sent to workers ({error}); use jobs=1") from error


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> Task:
    try:
        return cloudpickle.loads(packed)  # type: ignore[no-any-return]
    except Exception as error:
        raise InputError(
            f"a worker cannot load the work ({error}); install that code there, or use jobs=1"
        ) from error


def perform(packed: bytes, number: int) -> str:
    """The result of one task, as JSON text."""
    with Budget("task", progress=False):  # only the process that gathers results shows progress
        return json.dumps(_unpack(packed)(number))


def perform_in_helper(setting: Setting, packed: bytes, number: int) -> str:
    """`perform`, in a helper process that may have served earlier runs."""
    _adopt(setting)
    return perform(packed, number)


@lru_cache(maxsize=1)
def _adopt(setting: Setting) -> None:
    """Forget the user's own modules, which may have been edited since the last run."""
    os.chdir(setting.directory)
    sys.path[:] = setting.import_path
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] != "exactgeom" and _is_users(getattr(module, "__file__", None)):
            del sys.modules[name]
    importlib.invalidate_caches()
    _unpack.cache_clear()


def _is_users(file: str | None) -> bool:
    if file is None or file.startswith(sysconfig.get_path("stdlib")):
        return False
    return not {"site-packages", "dist-packages"} & set(Path(file).parts)
