"""scikit-learn's digits: every pair of classes beside HiGHS, and the largest shattered subset."""

import subprocess
import sys
from functools import partial
from itertools import combinations
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from scipy.optimize import linprog
from sklearn.datasets import load_digits
from timing import header, row, seconds, timed

import exactgeom as eg


def certified(points: np.ndarray, labels: np.ndarray, signs: str) -> bool:
    result = eg.separate(points, labels, signs)
    eg.verify(result.certificate)
    return bool(result)


def highs(points: np.ndarray, labels: np.ndarray, signs: str) -> bool:
    m, n = points.shape
    rows = np.where(labels, -1, 1)[:, None] * np.column_stack([points, -np.ones(m)])
    bounds = [(0 if signs == "+" else None, None)] * n + [(None, None)]
    return linprog(np.zeros(n + 1), A_ub=rows, b_ub=-np.ones(m), bounds=bounds).status == 0


def command_line(folder: str, a: int, b: int, signs: str) -> float:
    """The time to start, read all of the CSV file, answer and save; the result is then verified."""
    question = f"separate digits.csv --labels target --positive {a} --negative {b} --signs {signs}"
    command = [
        sys.executable,
        "-m",
        "exactgeom",
        *question.split(),
        "--certificate",
        f"{a}{b}.json",
    ]
    time, done = timed(
        lambda: subprocess.run(command, cwd=folder, capture_output=True, check=False)
    )
    assert done.returncode == ("not separable" in eg.verify(f"{folder}/{a}{b}.json")), done.stderr
    return time


def main(folder: str) -> None:
    load_digits(as_frame=True).frame.to_csv(f"{folder}/digits.csv", index=False)
    images, classes = load_digits(return_X_y=True)
    header(
        "Weights",
        "Separable pairs",
        "Slowest, verified",
        "All 45",
        "HiGHS, all 45",
        "Command: median",
        "slowest",
    )
    for signs in ("free", "+"):
        ours, theirs, commands = [], [], []
        for a, b in combinations(range(10), 2):
            chosen = (classes == a) | (classes == b)
            question = images[chosen], classes[chosen] == a, signs
            ours.append(timed(partial(certified, *question)))
            theirs.append(timed(partial(highs, *question))[0])
            commands.append(command_line(folder, a, b, signs))
        times, verdicts = zip(*ours, strict=True)
        row(
            signs,
            sum(verdicts),
            *map(seconds, (max(times), sum(times), sum(theirs), median(commands), max(commands))),
        )

    greedy: list[int] = []
    for image in range(60):
        greedy += [image] * bool(eg.shatter(images[[*greedy, image]], "+"))
    best = eg.largest_shattered(images[:60], "+", time_limit=10)
    print(f"\nThe first 60 images, w ≥ 0: one greedy pass shatters {len(greedy)}.")
    print(f"In 10 s: {len(best.rows)}, at most {best.upper_bound}. {eg.verify(best.certificate)}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch)
