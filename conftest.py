"""Settings for every test, the examples in docstrings and docs included."""

import os

from hypothesis import HealthCheck, settings

collect_ignore = ["tests/checker/mutate.py"]

os.environ.setdefault("MPLBACKEND", "Agg")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
