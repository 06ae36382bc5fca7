"""PPL, lrs and Normaliz on one thread each. A peer returns its time and its count of facets."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import timed

import exactgeom as eg
from exactgeom.core.budget import Budget
from exactgeom.formats import write_ext
from exactgeom.solvers.ppl_adapter import hull_rows

Outcome = tuple[float, int] | None
"""None when the peer was stopped at the limit."""


def ppl(points: eg.Points, limit: float) -> Outcome:
    hull_rows([[0], [1]], [1, 1], 1)  # starting PPL is not timed
    problem = points.numerators.tolist(), points.denominators.tolist(), points.n
    try:
        with Budget("PPL", limit, progress=False):
            time, (facets, _) = timed(lambda: hull_rows(*problem))
    except eg.LimitExceeded:
        return None
    return time, len(facets)


def lrs(points: eg.Points, limit: float) -> Outcome:
    with TemporaryDirectory() as folder:
        source, answer = Path(folder, "points.ext"), Path(folder, "points.ine")
        write_ext(source, points)
        return _run(["lrs", source, answer], limit, answer, r"facets=(\d+)")


def normaliz(points: eg.Points, limit: float) -> Outcome:
    with TemporaryDirectory() as folder:
        source, answer = Path(folder, "points.in"), Path(folder, "points.out")
        rows = "".join(" ".join(map(str, (*point, 1))) + "\n" for point in points)
        source.write_text(
            f"amb_space {points.n + 1}\ncone {len(points)}\n{rows}SupportHyperplanes\n"
        )
        return _run(["normaliz", "-x=1", source], limit, answer, r"(\d+) support hyperplanes")


def _run(command: list[str | Path], limit: float, answer: Path, count: str) -> Outcome:
    try:
        time, _ = timed(
            lambda: subprocess.run(command, capture_output=True, timeout=limit, check=True)
        )
    except subprocess.TimeoutExpired:
        return None
    return time, int(re.findall(count, answer.read_text())[0])
