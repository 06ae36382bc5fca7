"""Signed permutations of the coordinates, and counting subsets up to a group."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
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


@dataclass(frozen=True)
class Group:
    """A group of permutations of the grid points."""

    permutations: list[list[int]]

    @cached_property
    def _cycle_types(self) -> Counter[tuple[int, ...]]:
        return Counter(map(_cycle_lengths, self.permutations))

    def class_count(self, m: int, repeats: bool) -> int:
        """The number of orbits on m-subsets, or on m-multisets, by Burnside's lemma."""
        fixed = 0
        for lengths, times in self._cycle_types.items():
            # A fixed subset is a union of cycles.
            unions = [1] + [0] * m
            for length in lengths:
                sizes = range(length, m + 1)
                for size in sizes if repeats else reversed(sizes):
                    unions[size] += unions[size - length]
            fixed += times * unions[m]
        return fixed // len(self.permutations)

    def orbit_size_if_least(self, chosen: list[int]) -> int:
        """The size of the orbit of an ascending list, or 0 if another member precedes it."""
        fixing = 0
        for permutation in self.permutations:
            image = sorted(permutation[point] for point in chosen)
            if image < chosen:
                return 0
            fixing += image == chosen
        return len(self.permutations) // fixing


@lru_cache(maxsize=32)
def stabiliser(base: int, mirror: tuple[int, ...] | None, n: int, signs: str | None) -> Group:
    """The symmetries of a grid with `base` values that keep the signs."""
    group = [g for g in motions(n, bool(mirror)) if signs is None or move_signs(g, signs) == signs]
    return Group(point_permutations(group, mirror or range(base), n).tolist())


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
