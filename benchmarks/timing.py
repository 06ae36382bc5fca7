"""Timing, memory and Markdown tables for the benchmarks."""

import resource
import sys
from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")


def timed(call: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The shortest wall time of several calls, and the last result."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        result = call()
        times.append(perf_counter() - start)
    return min(times), result


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def seconds(value: float) -> str:
    """A time to three figures."""
    return f"{value:.3g} s" if value < 1000 else f"{value:,.0f} s"


def header(*names: str) -> None:
    """Start a table."""
    print()
    row(*names)
    print("|" + "---|" * len(names))


def row(*cells: object) -> None:
    """One line of a table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
