"""A claim's place in the catalogue."""

from dataclasses import KW_ONLY, dataclass, replace

from exactgeom.claims import Case, Claim, Domain, Report
from exactgeom.claims.examination import Question
from exactgeom.claims.report import Status


@dataclass(frozen=True)
class Entry:
    """A claim, where it is printed, and the status that checking it should give."""

    claim: Claim
    source: str
    expected: Status
    remark: str = ""
    _: KW_ONLY
    deep: Domain | None = None
    """The domain of `prove --deep`."""
    example: Case | None = None
    """A case that illustrates a true claim; proofs/ holds its certificate."""

    def question(self, deep: bool = False) -> Question:
        """The claim on its usual domain or on the deep one."""
        claim = replace(self.claim, domain=self.deep) if deep and self.deep else self.claim
        return Question(claim, by_id=True)

    def is_met_by(self, report: Report) -> bool:
        """Whether the status is the expected one, and the argument ran with no failed step."""
        is_sound = not report.is_cut_short and "failed" not in dict(report.steps)
        return is_sound and report.status == self.expected


@dataclass(frozen=True)
class Group:
    """The claims on one page of proofs/."""

    page: str
    title: str
    introduction: str
    entries: list[Entry]
