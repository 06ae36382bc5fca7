"""Compile a kernel with Numba on first use, without blocking time limits or Ctrl-C."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any

from exactgeom.core.budget import tick

_POLL_SECONDS = 0.05
_lock = threading.Lock()
_builds: dict[tuple[Callable[..., Any], str], Future[Callable[..., Any]]] = {}
_registered: set[Callable[..., Any]] = set()


def compiled(
    kernel: Callable[..., Any], signature: str, *helpers: Callable[..., Any]
) -> Callable[..., Any]:
    """The kernel as machine code that releases the GIL.

    `helpers` are the plain functions that it calls. They must live in the kernel's own file,
    because Numba's cache notices changes to that file alone.
    """
    key = kernel, signature
    with _lock:
        if key not in _builds:
            _builds[key] = Future()
            threading.Thread(target=_build, args=(key, helpers), daemon=True).start()
    while not wait([_builds[key]], _POLL_SECONDS).done:
        tick()
    return _builds[key].result()


def is_loaded(kernel: Callable[..., Any], signature: str) -> bool:
    """Whether `compiled` would return at once."""
    build = _builds.get((kernel, signature))
    return build is not None and build.done()


def _build(key: tuple[Callable[..., Any], str], helpers: tuple[Callable[..., Any], ...]) -> None:
    kernel, signature = key
    try:
        import numba
        from numba.extending import register_jitable

        with _lock:
            for helper in set(helpers) - _registered:
                register_jitable(error_model="numpy", _nrt=False)(helper)
                _registered.add(helper)
        dispatcher = numba.njit(nogil=True, error_model="numpy")(kernel)
        # Numba refuses to cache when neither the install nor the user's home is writable.
        with suppress(RuntimeError):
            dispatcher.enable_caching()
        dispatcher.compile(signature)
        dispatcher.disable_compile()
        _builds[key].set_result(dispatcher)
    except BaseException as error:
        _builds[key].set_exception(error)
