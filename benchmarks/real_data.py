"""scikit-learn's digits: every pair of classes beside HiGHS, and the largest shattered subset."""

from functools import partial
from itertools import combinations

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


def main() -> None:
    images, classes = load_digits(return_X_y=True)
    header("Weights", "Separable pairs", "Slowest, verified", "All 45", "HiGHS, all 45")
    for signs in ("free", "+"):
        ours, theirs = [], []
        for a, b in combinations(range(10), 2):
            chosen = (classes == a) | (classes == b)
            question = images[chosen], classes[chosen] == a, signs
            ours.append(timed(partial(certified, *question)))
            theirs.append(timed(partial(highs, *question))[0])
        times, verdicts = zip(*ours, strict=True)
        row(signs, sum(verdicts), *map(seconds, (max(times), sum(times), sum(theirs))))

    greedy: list[int] = []
    for image in range(60):
        greedy += [image] * bool(eg.shatter(images[[*greedy, image]], "+"))
    best = eg.largest_shattered(images[:60], "+", time_limit=10)
    print(f"\nThe first 60 images, w ≥ 0: one greedy pass shatters {len(greedy)}.")
    print(f"In 10 s: {len(best.rows)}, at most {best.upper_bound}. {eg.verify(best.certificate)}")


if __name__ == "__main__":
    main()
