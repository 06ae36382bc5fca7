"""Signed permutations of the coordinates, and counting subsets up to a group."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import permutations, product

import numpy as np

from exactgeom.core.budget import tick
from exactgeom.core.integers import IntArray

Motion = tuple[tuple[int, bool], ...]
"""For each coordinate of the image: the coordinate it comes from, and whether it is mirrored."""

_MIRRORED_SIGN = {"+": "-", "-": "+", "*": "*"}


@cache
def motions(n: int, mirrors: bool) -> tuple[Motion, ...]:
    """All n! permutations, each with all 2^n choices of mirrors if these are allowed."""
    flips = list(product((False, True) if mirrors else (False,), repeat=n))
    return tuple(
        tuple(zip(order, flip, strict=True)) for order in permutations(range(n)) for flip in flips
    )


def move_signs(motion: Motion, signs: str) -> str:
    """A sign follows its coordinate, and a mirror reverses it."""
    return "".join(_MIRRORED_SIGN[signs[j]] if mirrored else signs[j] for j, mirrored in motion)


def point_permutations(group: Sequence[Motion], mirror: Sequence[int], n: int) -> IntArray:
    """Where each motion sends each grid point.

    A point's number has its coordinates as digits, the first least significant, and `mirror`
    maps a digit to its mirror image.
    """
    places = len(mirror) ** np.arange(n)
    digits = np.arange(len(mirror) ** n) // places[:, None] % len(mirror)
    both = np.stack([digits, np.array(mirror)[digits]], axis=1)
    choices = np.array(group, dtype=np.int64).reshape(len(group), n, 2)
    return np.array([places @ both[choice[:, 0], choice[:, 1]] for choice in choices])


def class_count(group: IntArray, m: int, repeats: bool) -> int:
    """The orbits of a permutation group on m-subsets, or m-multisets, by Burnside's lemma."""
    fixed = 0
    for lengths, times in Counter(map(_cycle_lengths, group.tolist())).items():
        # A fixed subset is a union of cycles.
        unions = [1] + [0] * m
        for length in lengths:
            sizes = range(length, m + 1)
            for size in sizes if repeats else reversed(sizes):
                unions[size] += unions[size - length]
        fixed += times * unions[m]
    return fixed // len(group)


def _cycle_lengths(permutation: list[int]) -> tuple[int, ...]:
    tick()
    unseen, lengths = set(permutation), []
    while unseen:
        point, length = permutation[unseen.pop()], 1
        while point in unseen:
            unseen.remove(point)
            point, length = permutation[point], length + 1
        lengths.append(length)
    return tuple(sorted(lengths))
