"""The certificate checker: all the code that has to be right for an answer to be right.

    python -I -S checker.py [--unlimited] FILE...

It uses the standard library alone, computes in integers alone, and searches for nothing.
docs/certificates.md specifies the format and proves each check sound.

A point x is held as a positive integer multiple of (x, -1), and a halfspace w·x ≥ θ as one of
(w, θ). Their dot product therefore has the sign of w·x - θ. Sets of points are bit masks.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from math import gcd, lcm
from operator import mul
from typing import Any

FORMAT = "exactgeom-certificate"
VERSION = 1

MAX_BYTES = 200_000_000
MAX_VALUES = 12_000_000
MAX_DIGITS = 250_000
FREE_WORK = 15_000_000
WORK_PER_NUMBER = 1_000

Vector = tuple[int, ...]


class Rejected(Exception):
    """The certificate does not prove its claim."""


class OverLimit(Rejected):
    """The certificate is too large, or asks for work out of all proportion to its size."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


class Meter:
    """Counts work, in multiplications of small integers, before it is done. It can only reject."""

    def __init__(self, unlimited: bool = False, tick: Callable[[], Any] = lambda: None) -> None:
        self.unlimited, self.tick, self.left = unlimited, tick, FREE_WORK

    def limit(self, within: bool, what: str) -> None:
        if not (within or self.unlimited):
            raise OverLimit(f"{what}; check it with 'unlimited' if you trust its source")

    def spend(self, work: int) -> None:
        self.tick()
        self.left -= work
        self.limit(self.left >= 0, "the certificate asks for too much work for its size")

    def paced(self, rows: list[Vector], work: int) -> Iterable[Vector]:
        """The rows, for this much work on them; if it is long, with a tick before each."""
        self.spend(work)
        return rows if work < 1_000_000 else (self.tick() or row for row in rows)


def heft(*vectors: Sequence[int]) -> int:
    """How many small integers the longest entry is worth."""
    return 1 + max((max(map(int.bit_length, v), default=0) for v in vectors), default=0) // 256


# Reading. Every value passes through one of these, which accept exactly one JSON type.


def load(path: str | os.PathLike[str], meter: Meter) -> object:
    with open(path, "rb") as stream:  # noqa: PTH123
        return parse(stream.read(-1 if meter.unlimited else MAX_BYTES + 1), meter)


def parse(text: str | bytes, meter: Meter) -> object:
    def unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        require(len(members) == len(pairs), "an object repeats a key")
        return members

    meter.limit(len(text) <= MAX_BYTES, f"the certificate is longer than {MAX_BYTES:,} bytes")
    marks: Any = ",[{:" if isinstance(text, str) else b",[{:"
    meter.limit(sum(map(text.count, marks)) <= MAX_VALUES, f"more than {MAX_VALUES:,} values")
    try:
        return json.loads(text, object_pairs_hook=unambiguous)
    except RecursionError:
        raise OverLimit("the JSON is nested too deeply") from None
    except ValueError as error:
        raise Rejected(f"not JSON: {error}") from None


def fields(value: Any, where: str, *names: str) -> list[Any]:
    require(
        type(value) is dict and set(value) == set(names),
        f"{where} must be an object with exactly the keys [{', '.join(names)}]",
    )
    return [value[name] for name in names]


def has(value: Any, name: str) -> bool:
    return type(value) is dict and name in value


def array(value: Any, where: str, length: int | None = None) -> list[Any]:
    require(type(value) is list, f"{where} must be a list")
    require(length is None or len(value) == length, f"{where} must have length {length}")
    return value  # type: ignore[no-any-return]


def boolean(value: Any, where: str) -> bool:
    require(type(value) is bool, f"{where} must be true or false")
    return value  # type: ignore[no-any-return]


def indices(value: Any, where: str, stop: int, length: int | None = None) -> list[int]:
    chosen = array(value, where, length)
    require(all(type(i) is int and 0 <= i < stop for i in chosen), f"{where} has a bad index")
    require(len(set(chosen)) == len(chosen), f"{where} repeats an index")
    return chosen


NUMBER = re.compile(r"(-?)([0-9]+)(?:/(0*[1-9][0-9]*))?")


def natural(digits: str) -> int:
    if len(digits) < 600:  # Python may refuse to convert more at once
        return int(digits)
    half = len(digits) // 2
    return natural(digits[:-half]) * int(10**half) + natural(digits[-half:])


def vector(value: Any, where: str, length: int, meter: Meter) -> Vector:
    """A list of rationals, multiplied by the least common multiple of their denominators."""
    ratios, common = [], 1
    for text in array(value, where, length):
        match = NUMBER.fullmatch(text) if type(text) is str else None
        if match is None:
            raise Rejected(f'{where} must hold numbers as strings, like "3" or "-1/2"')
        if len(text) > 600:
            meter.limit(len(text) <= MAX_DIGITS, f"a number has more than {MAX_DIGITS:,} digits")
            meter.left += len(text) * WORK_PER_NUMBER // 100
            meter.spend((len(text) // 100) ** 2)
        above = -natural(match[2]) if match[1] else natural(match[2])
        below = natural(match[3]) if match[3] else 1
        if common % below:
            common = lcm(common, below)
            meter.spend(heft([common]) * (length + heft([below])))
        ratios.append((above, below))
    meter.left += length * WORK_PER_NUMBER
    meter.spend(length * heft([common]) ** 2)
    return tuple(above * (common // below) for above, below in ratios)


def dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(map(mul, left, right))


def sign(value: int) -> int:
    return (value > 0) - (value < 0)


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


class Cloud:
    """The points of a problem."""

    def __init__(self, n: Any, points: Any, meter: Meter) -> None:
        require(type(n) is int and 0 <= n < 2**31, "n must be a natural number")
        self.n: int = n
        self.points = [
            vector([*array(point, f"point {i}", n), "-1"], f"point {i}", n + 1, meter)
            for i, point in enumerate(array(points, "points"))
        ]
        self.m, self.meter, self.heft = len(self.points), meter, heft(*self.points)
        self.cost = self.m * (n + 1) * self.heft
        self.name = f"{counted(self.m, 'point', 'points')} in dimension {n}"

    def halfspace(self, value: Any, where: str) -> Vector:
        return vector(value, where, self.n + 1, self.meter)

    def excesses(self, halfspace: Vector) -> list[int]:
        """For each point, a number with the sign of w·x - θ."""
        points = self.meter.paced(self.points, self.cost * heft(halfspace))
        return [sum(map(mul, point, halfspace)) for point in points]


def mask(members: Sequence[bool]) -> int:
    return int("0" + "".join(["01"[member] for member in reversed(members)]), 2)


# Perceptrons.

WEIGHT_SIGNS = {"+": 1, "-": -1, "*": None}
THRESHOLD_SIGNS = {"free": None, "positive": 1, "negative": -1, "zero": 0}


class Neuron(Cloud):
    """Points, with the signs allowed to the weights and to the threshold (None is free)."""

    def __init__(self, problem: Any, meter: Meter, *more: str) -> None:
        names = ("n", "points", "signs", "threshold", *more)
        n, points, signs, threshold = fields(problem, "problem", *names)[:4]
        super().__init__(n, points, meter)
        require(
            type(signs) is str and len(signs) == n and set(signs) <= set(WEIGHT_SIGNS),
            "signs must have one of + - * for each coordinate",
        )
        require(type(threshold) is str and threshold in THRESHOLD_SIGNS, "unknown threshold mode")
        self.signs = [WEIGHT_SIGNS[character] for character in signs]
        self.theta = THRESHOLD_SIGNS[threshold]
        if n > 12:
            signs = f"all {signs[0]}" if len(set(signs)) == 1 else f"{signs[:12]}..."
        self.setting = f"(signs {signs or 'none'}, {threshold} threshold)"

    def perceptron(self, value: Any, where: str) -> Vector:
        """Weights and a threshold that obey the constraints."""
        row = self.halfspace(value, where)
        require(
            all(s is None or s * w >= 0 for s, w in zip(self.signs, row, strict=False)),
            f"{where} has a weight of the wrong sign",
        )
        require(self.theta in (None, sign(row[-1])), f"{where} has a threshold of the wrong sign")
        return row

    def fires(self, value: Any, where: str) -> int:
        """The points on which an allowed perceptron fires."""
        return mask([excess >= 0 for excess in self.excesses(self.perceptron(value, where))])

    def obstruction(self, value: Any, where: str) -> tuple[int, int]:
        """Two sets of points: no allowed perceptron fires on all the first and none of the second.

        For one that did, Σ y_i (w·x_i - θ) would be ≥ 0 term by term, and > 0 if any y_i < 0.
        The same sum is w·(Σ y_i x_i) - θ·Σ y_i, and the checks make both of these terms ≤ 0.
        Each multiplier applies to the integer form of its point, which changes no sign.
        """
        rows, multipliers = fields(value, where, "rows", "multipliers")
        rows = indices(rows, f"{where}: rows", self.m)
        y = vector(multipliers, f"{where}: multipliers", len(rows), self.meter)
        require(y and all(y), f"{where} needs multipliers, none of them zero")
        points = [self.points[row] for row in rows]
        self.meter.spend(len(y) * ((self.n + 1) * heft(y) * self.heft + self.m // 16))
        *sums, minus_total = [dot(y, column) for column in zip(*points, strict=True)]
        require(
            all(t == 0 if s is None else s * t <= 0 for s, t in zip(self.signs, sums, strict=True)),
            f"{where} leaves a weight free to separate the points",
        )
        require(
            minus_total == 0 if self.theta is None else self.theta * minus_total <= 0,
            f"{where} leaves the threshold free to separate the points",
        )
        require(min(y) < 0 or self.theta == 1, f"{where} shows no strict inequality")
        firing = sum(1 << row for row, factor in zip(rows, y, strict=True) if factor > 0)
        return firing, sum(1 << row for row in rows) - firing

    def shattering(self, evidence: Any) -> None:
        """Every labelling is realisable."""
        if has(evidence, "silencers") and self.theta == 0:
            # A labelling is realised by the sum of the silencers of its silent points.
            (silencers,) = fields(evidence, "evidence", "silencers")
            for i, value in enumerate(array(silencers, "silencers", self.m)):
                excesses = self.excesses(self.perceptron(value, f"silencer {i}"))
                require(
                    all(sign(excess) == -(j == i) for j, excess in enumerate(excesses)),
                    f"silencer {i} must be negative on point {i} and zero on the others",
                )
            return
        # A hyperplane through all the points, strictly inside the constraints, may be tilted in
        # any direction; m independent columns let the tilt put each point on either side.
        interior, basis, modulus = fields(evidence, "evidence", "interior", "basis", "modulus")
        row = self.perceptron(interior, "interior")
        require(
            all(s is None or w != 0 for s, w in zip(self.signs, row, strict=False)),
            "interior has a constrained weight that is zero",
        )
        require(not any(self.excesses(row)), "interior does not pass through every point")
        basis = indices(basis, "basis", self.n if self.theta == 0 else self.n + 1, self.m)
        require(type(modulus) is int and 1 < modulus < 2**31, "modulus must be in 2..2^31-1")
        self.meter.spend(self.cost + self.m**3 // 3)
        square = [[point[j] % modulus for j in basis] for point in self.points]
        while square:
            # With invertible pivots the determinant is a unit, even for a composite modulus.
            self.meter.tick()
            at = next((i for i, line in enumerate(square) if gcd(line[0], modulus) == 1), None)
            if at is None:
                raise Rejected("the basis columns are not invertible modulo the modulus")
            head, *tail = square.pop(at)
            inverse = pow(head, -1, modulus)
            tail = [entry * inverse % modulus for entry in tail]
            square = [
                [(a - first * b) % modulus for a, b in zip(rest, tail, strict=True)]
                for first, *rest in square
            ]

    def tree(self, evidence: Any) -> int:
        """The number of realisable labellings, from a tree that accounts for each labelling once.

        Nodes come in preorder, silent child first. A node is the index of an obstruction that
        its partial labelling contains, or -1: it then branches, or at depth m takes a perceptron.
        """
        names = ("tree", "perceptrons", "obstructions")
        tree, perceptrons, obstructions = map(array, fields(evidence, "evidence", *names), names)
        forbidden = [self.obstruction(o, f"obstruction {i}") for i, o in enumerate(obstructions)]
        self.meter.spend(len(tree) * (self.m // 256))
        pending, count = [(0, 0)], 0
        for position, node in enumerate(tree):
            self.meter.tick()
            require(pending, "the tree has nodes left over")
            require(type(node) is int and -1 <= node < len(forbidden), "the tree has a bad node")
            depth, firing = pending.pop()
            if node >= 0:
                must_fire, must_not = forbidden[node]
                silent = (1 << depth) - 1 - firing
                require(
                    must_fire & ~firing == 0 and must_not & ~silent == 0,
                    f"obstruction {node} does not apply at node {position}",
                )
            elif depth < self.m:
                pending += [(depth + 1, firing | 1 << depth), (depth + 1, firing)]
            else:
                require(count < len(perceptrons), "a leaf has no perceptron")
                fired = self.fires(perceptrons[count], f"perceptron {count}")
                require(fired == firing, f"perceptron {count} does not realise its leaf")
                count += 1
        require(not pending, "the tree leaves some labellings undecided")
        require(count == len(perceptrons), "there are perceptrons left over")
        return count


def check_separate(problem: Any, claim: Any, evidence: Any, meter: Meter) -> str:
    neuron = Neuron(problem, meter, "labels")
    labels = array(problem["labels"], "labels", neuron.m)
    require(all(type(label) is int and abs(label) == 1 for label in labels), "labels must be ±1")
    firing = mask([label == 1 for label in labels])
    separable = boolean(fields(claim, "claim", "separable")[0], "separable")
    if separable:
        fired = neuron.fires(fields(evidence, "evidence", "perceptron")[0], "the perceptron")
        require(fired == firing, "the perceptron does not realise the labels")
    else:
        (value,) = fields(evidence, "evidence", "obstruction")
        must_fire, must_not = neuron.obstruction(value, "the obstruction")
        require(
            must_fire & ~firing == 0 and must_not & firing == 0,
            "the obstruction does not agree with the labels",
        )
    verdict = "separable" if separable else "not separable"
    return f"The labelling of the {neuron.name} is {verdict} {neuron.setting}."


def check_shatter(problem: Any, claim: Any, evidence: Any, meter: Meter) -> str:
    neuron = Neuron(problem, meter)
    shattered = boolean(fields(claim, "claim", "shattered")[0], "shattered")
    if shattered:
        neuron.shattering(evidence)
    else:
        neuron.obstruction(fields(evidence, "evidence", "obstruction")[0], "the obstruction")
    verdict = ("is" if neuron.m == 1 else "are") + (" shattered" if shattered else " not shattered")
    return f"The {neuron.name} {verdict} {neuron.setting}."


def check_dichotomies(problem: Any, claim: Any, evidence: Any, meter: Meter) -> str:
    neuron = Neuron(problem, meter)
    (claimed,) = fields(claim, "claim", "count")
    if has(evidence, "tree"):
        count = neuron.tree(evidence)
    else:
        neuron.shattering(evidence)
        count = 2**neuron.m
    require(type(claimed) is int and claimed == count, "the evidence shows another count")
    amount = f"2^{neuron.m}" if count.bit_length() > 64 else count
    verb = "is" if count == 1 else "are"
    return (
        f"Exactly {amount} of the 2^{neuron.m} labellings of the {neuron.name} {verb} realisable "
        f"{neuron.setting}."
    )


# Hulls.


def primitive(row: Sequence[int]) -> Vector:
    divisor = gcd(*row)
    return tuple(entry // divisor for entry in row)


def through(point: Vector, row: Vector, helper: Vector) -> Vector:
    """`row`, turned towards or away from `helper` until zero at a point where helper > 0."""
    keep, add = dot(helper, point), -dot(row, point)
    return primitive([keep * a + add * b for a, b in zip(row, helper, strict=True)])


def all_equations(n: int, meter: Meter) -> list[Vector]:
    """A basis of the equations that the empty set satisfies."""
    meter.spend(8 * (n + 1) ** 2)
    return [tuple(int(i == j) for j in range(n + 1)) for i in range(n + 1)]


def enlarge(equations: list[Vector], point: Vector, meter: Meter) -> Vector | None:
    """Keep the equations that also hold at the point; return the one lost, positive there.

    Losing the last one that fails keeps the rest in reduced row echelon form.
    """
    meter.spend(8 * len(equations) * len(point) * heft(point, *equations) ** 2)
    failing = [i for i, equation in enumerate(equations) if dot(equation, point)]
    if not failing:
        return None
    lost = equations.pop(failing.pop())
    if dot(lost, point) < 0:
        lost = tuple(-entry for entry in lost)
    for i in failing:
        equations[i] = through(point, equations[i], lost)
    return lost


def dimension(points: Sequence[Vector], n: int, meter: Meter) -> int:
    equations = all_equations(n, meter)
    for point in points:
        enlarge(equations, point, meter)
    return n - len(equations)


def describe_hull(points: list[Vector], n: int, meter: Meter) -> tuple[list[Vector], list[Vector]]:
    """The equations and facets of a hull that is not empty, by the double description method.

    `facets` holds one row for each facet of the hull so far, with the set of points on it, out of
    the k + 1 that have enlarged the hull. (A single point has the row of the empty face.)
    """
    equations = all_equations(n, meter)
    facets: list[tuple[Vector, int]] = []
    k = -1
    for point in points:
        size = (n + 1) * heft(point, *(row for row, _ in facets)) ** 2
        meter.spend(len(facets) * 4 * size)
        base = enlarge(equations, point, meter)
        sides = [dot(row, point) for row, _ in facets]
        if base is None and min(sides) >= 0:
            continue
        k += 1
        meter.spend(k * (4 + len(facets) // 8))
        meter.limit(len(facets) * (k + 20 * size) < MAX_BYTES, "the hull needs too much memory")
        if base is not None:  # a pyramid: the old hull is its base, and the point its apex
            facets = [(through(point, row, base), on | 1 << k) for row, on in facets]
            facets.append((base, (1 << k) - 1))
            continue
        kept = [(i, on) for i, (_, on) in enumerate(facets) if sides[i] > 0]
        table = "".join(f"{on:0{k}b}" for _, on in facets)[::-1]
        facets_at = [int(table[j::k], 2) for j in range(k)]
        fewest = n - len(equations) - 1  # points on a ridge
        new = []
        for i, (row, on) in enumerate(facets):
            if sides[i] >= 0:
                continue
            meter.spend(len(kept) * (1 + k // 256))
            near = [(j, on & other) for j, other in kept if (on & other).bit_count() >= fewest]
            for j, ridge in near:
                # Two facets meet in a ridge exactly when no third holds all that they share.
                meter.spend(size + ridge.bit_count() * (3 + (k + len(facets)) // 2048))
                holders, rest = (1 << len(facets)) - 1, ridge
                while rest and holders.bit_count() > 2:
                    holders &= facets_at[rest.bit_length() - 1]
                    rest ^= 1 << rest.bit_length() - 1
                if holders.bit_count() == 2:
                    new.append((through(point, row, facets[j][0]), ridge | 1 << k))
        facets = new + [
            (row, on | (side == 0) << k)
            for (row, on), side in zip(facets, sides, strict=True)
            if side >= 0
        ]
    return equations, sorted(row for row, _ in facets) if len(equations) < n else []


def faces(cloud: Cloud, value: Any) -> tuple[list[Vector], list[int]]:
    """Valid inequalities that touch different sets of points, and those sets."""
    rows = [cloud.halfspace(row, f"facet {i}") for i, row in enumerate(array(value, "facets"))]
    touched = []
    for i, row in enumerate(rows):
        excesses = cloud.excesses(row)
        require(min(excesses, default=0) >= 0, f"facet {i} cuts off a point")
        touched.append(mask([excess == 0 for excess in excesses]))
    require(len(set(touched)) == len(rows), "a facet is repeated")
    return rows, touched


def check_hull(problem: Any, claim: Any, evidence: Any, meter: Meter) -> str:
    n, points = fields(problem, "problem", "n", "points")
    cloud = Cloud(n, points, meter)
    fields(evidence, "evidence")
    claimed, vertices, facets, equations = fields(
        claim, "claim", "dimension", "vertices", "facets", "equations"
    )
    equations = [cloud.halfspace(row, "an equation") for row in array(equations, "equations")]
    require(len(equations) > 0 or cloud.m > 0, "the empty hull has the equation 0 = 1")
    facets, touched = faces(cloud, facets)
    vertices = indices(vertices, "vertices", cloud.m)
    meter.left += len(facets) * (4 * len(facets) + 500 * cloud.cost)
    first_rows: dict[Vector, int] = {}
    for i, point in enumerate(cloud.points):
        first_rows.setdefault(primitive(point), i)
    if first_rows:
        # Any order gives the same hull, and this one is quick if the claim is true.
        listed = set(vertices)
        order = sorted(first_rows, key=lambda point: (first_rows[point] not in listed, point))
        true_equations, true_facets = describe_hull(order, n, meter)
        true_dimension = n - len(true_equations)
    else:
        true_equations, true_facets, true_dimension = [(0,) * n + (1,)], [], -1
    require(type(claimed) is int and claimed == true_dimension, "the hull has another dimension")
    require(equations == true_equations, "the equations are not the hull's, in canonical form")
    require(len(facets) >= len(true_facets), "a facet is missing")
    require(facets == true_facets, "the facets are not the hull's, in canonical form and order")
    # A point is a vertex exactly when no other point lies on all of its facets.
    distinct, true_vertices = sum(1 << i for i in first_rows.values()), []
    for i in first_rows.values():
        meter.spend((1 + len(touched)) * (1 + cloud.m // 4096))
        face = distinct
        for on in touched:
            if on >> i & 1:
                face &= on
        if face == 1 << i:
            true_vertices.append(i)
    require(vertices == true_vertices, "the hull has other vertices")
    return (
        f"The hull of the {cloud.name} has dimension {true_dimension}, and exactly the listed "
        f"{counted(len(vertices), 'vertex', 'vertices')}, "
        f"{counted(len(facets), 'facet', 'facets')} and "
        f"{counted(len(equations), 'equation', 'equations')}."
    )


def check_facets(problem: Any, claim: Any, evidence: Any, meter: Meter) -> str:
    n, points = fields(problem, "problem", "n", "points")
    cloud = Cloud(n, points, meter)
    fields(evidence, "evidence")
    rows, touched = faces(cloud, fields(claim, "claim", "facets")[0])
    whole = dimension(cloud.points, n, meter)
    for i, on in enumerate(touched):
        meter.left += 100 * WORK_PER_NUMBER
        face = [point for j, point in enumerate(cloud.points) if on >> j & 1]
        require(face and dimension(face, n, meter) == whole - 1, f"row {i} is not a facet")
    return (
        f"The hull of the {cloud.name} has the listed {counted(len(rows), 'facet', 'facets')}; "
        "it may have others."
    )


def check_counterexample(problem: Any, claim: Any, evidence: Any, meter: Meter) -> str:
    texts = fields(problem, "problem", "id", "statement", "case")
    require(all(type(text) is str for text in texts), "id, statement and case must be strings")
    parts = array(fields(evidence, "evidence", "certificates")[0], "certificates")
    require(parts, "a counterexample needs at least one certificate")
    sentences = [check(part, meter, bundled=True) for part in parts]
    (facts,) = fields(claim, "claim", "facts")
    proved = [part["claim"] for part in parts]
    spell = json.JSONEncoder(sort_keys=True, default=repr).encode  # == alone takes 1 for true
    require(
        facts == proved and spell(facts) == spell(proved),
        "the facts are not the claims of the bundled certificates",
    )
    return (
        f"{' '.join(sentences)} That these facts refute {json.dumps(texts[0])} rests on "
        "that claim's predicate, which the checker does not run."
    )


CHECKS = {
    "separate": check_separate,
    "shatter": check_shatter,
    "dichotomies": check_dichotomies,
    "hull": check_hull,
    "facets": check_facets,
    "counterexample": check_counterexample,
}


def check(certificate: object, meter: Meter, bundled: bool = False) -> str:
    """The sentence that a parsed certificate proves. Raises `Rejected` if it proves none."""
    names = ("format", "version", "kind", "problem", "claim", "evidence")
    form, version, kind, problem, claim, evidence = fields(certificate, "a certificate", *names)
    require(type(form) is str and form == FORMAT, f"the format is not {FORMAT}")
    require(type(version) is int and version == VERSION, f"this checker reads version {VERSION}")
    require(type(kind) is str and kind in CHECKS, "unknown kind of certificate")
    require(not (bundled and kind == "counterexample"), "counterexamples do not nest")
    return CHECKS[kind](problem, claim, evidence, meter)


def main(arguments: list[str]) -> int:
    """Exit status: 0 all valid, 1 one is invalid, 2 one cannot be read, 3 one is over a limit."""
    paths = [argument for argument in arguments if argument != "--unlimited"]
    if not paths:
        print("usage: python -I -S checker.py [--unlimited] FILE...", file=sys.stderr)
        return 2
    failures = []
    for path in paths:
        meter = Meter("--unlimited" in arguments)
        try:
            print(f"{path}: valid. {check(load(path, meter), meter)}")
        except OverLimit as error:
            print(f"{path}: NOT CHECKED: {error}")
            failures.append(3)
        except Rejected as error:
            print(f"{path}: INVALID: {error}")
            failures.append(1)
        except OSError as error:
            print(f"{path}: cannot read: {error.strerror}", file=sys.stderr)
            failures.append(2)
    return min(failures, default=0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
