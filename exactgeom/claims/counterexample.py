"""A counterexample, with its certified facts and the code that reproduces it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from exactgeom.claims.case import Case, case_from_json, points_code
from exactgeom.claims.claim import Claim, decide
from exactgeom.core.certificate import Certificate, certify, verify
from exactgeom.core.errors import InputError
from exactgeom.core.files import PathLike
from exactgeom.core.points import Points
from exactgeom.core.result import Result
from exactgeom.perceptron import dichotomies, separate, shatter
from exactgeom.polytope import hull

_MOST_COUNTED = 12
_CALLS = {
    "separate": "separate",
    "shatter": "shatter",
    "dichotomies": "count_dichotomies",
    "hull": "hull",
}


@dataclass(frozen=True, repr=False)
class Counterexample(Result):
    """Why a claim is false. A symbolic one has only `notes`: no case and no certificate."""

    case: Case | None
    facts: tuple[str, ...]
    """What the checker proved, in its own sentences."""
    notes: tuple[str, ...]
    """What the predicate adds. The checker does not vouch for it."""
    code: str
    """Python that reproduces the facts."""
    certificate: Certificate | None

    @property
    def points(self) -> Points | None:
        """The points of the case."""
        return None if self.case is None else self.case.points

    @property
    def explanation(self) -> str:
        """The case, what the checker proved, and what rests on the predicate."""
        if self.case is None:
            return "\n".join(["A symbolic counterexample:", *(f"  {n}" for n in self.notes)])
        return "\n".join(
            [
                f"Counterexample: {self.case}.",
                *(f"Proved by the checker: {fact}" for fact in self.facts),
                f"By the claim's own predicate, not by the checker: {' '.join(self.notes)}",
            ]
        )

    def save(self, path: PathLike) -> None:
        """Write the certificate."""
        if self.certificate is None:
            raise InputError("a symbolic counterexample has no certificate to save")
        self.certificate.save(path)

    def __repr__(self) -> str:
        return self.explanation


def certified_counterexample(claim: Claim, case: Case, by_id: bool) -> Counterexample:
    """Replay a failing case, and have the checker prove each fact that the predicate used."""
    verdict, record = decide(claim, case)
    if verdict is not False:
        raise InputError(f"the predicate of {claim.id} is not deterministic (on {case})")
    certificates = dict.fromkeys(build() for build in record.facts or [lambda: basic_fact(case)])
    parts = [json.loads(certificate.to_json()) for certificate in certificates]
    bundle = certify(
        "counterexample",
        {"id": claim.id, "statement": claim.statement, "case": repr(case)},
        {"facts": [part["claim"] for part in parts]},
        {"certificates": parts},
    )
    return Counterexample(
        case,
        tuple(verify(part, unlimited=True) for part in parts),
        tuple(dict.fromkeys(record.notes)) or ("The statement is false in this case.",),
        _code(case, parts, json.dumps(claim.id) if by_id else None),
        bundle,
    )


def basic_fact(case: Case) -> Certificate:
    """The certificate of the question that the case itself poses."""
    points, signs, threshold = case.points, case.signs, case.threshold
    if signs is None:
        return hull(points).certificate
    if case.labels is not None:
        return separate(points, case.labels, signs, threshold=threshold).certificate
    if case.m <= _MOST_COUNTED:
        return dichotomies(points, signs, threshold=threshold).certificate
    return shatter(points, signs, threshold=threshold).certificate


def _code(case: Case, parts: list[dict[str, Any]], claim: str | None) -> str:
    labels = [] if case.labels is None else [f"labels={list(case.labels)}"]
    arguments = ", ".join([points_code(case.points), *_question_code(case), *labels])
    lines = ["import exactgeom as eg", "from exactgeom.claims import Case", ""]
    lines.append(f"case = Case({arguments})")
    for part in parts:
        if part["kind"] in _CALLS:
            asked = case_from_json(part["problem"])
            points = "case.points" if asked.points == case.points else points_code(asked.points)
            labels = [] if asked.labels is None else [str(list(asked.labels))]
            arguments = ", ".join([points, *labels, *_question_code(asked)])
            lines.append(f"print(eg.{_CALLS[part['kind']]}({arguments}))")
    if claim is None:
        lines.append("# and with your claim: eg.check(claim, case)")
    else:
        lines.append(f"print(eg.check({claim}, case))")
    return "\n".join(lines) + "\n"


def _question_code(case: Case) -> list[str]:
    signs = [] if case.signs is None else [f'"{case.signs}"']
    return signs + ([] if case.threshold == "free" else [f'threshold="{case.threshold}"'])
