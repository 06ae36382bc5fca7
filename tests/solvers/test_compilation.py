import threading

import numba
import pytest

import exactgeom as eg
from exactgeom.core.budget import Budget
from exactgeom.solvers.compilation import compiled, is_loaded


def test_a_kernel_compiles_where_nothing_can_be_cached(monkeypatch):
    def double(x):
        return 2 * x

    def read_only(locator):
        raise PermissionError

    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", read_only)
    assert not is_loaded(double, "int64(int64)")
    assert compiled(double, "int64(int64)")(21) == 42
    assert is_loaded(double, "int64(int64)")


def test_a_time_limit_does_not_wait_for_the_compiler(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(numba, "njit", lambda **options: release.wait())
    with pytest.raises(eg.LimitExceeded), Budget("waiting", 0.1):
        compiled(lambda x: x, "int64(int64)")
    release.set()
