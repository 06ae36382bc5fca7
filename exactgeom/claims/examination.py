"""Check claims: run the argument, visit the domain, and say exactly what was shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

from exactgeom.claims.case import Case
from exactgeom.claims.claim import Claim, Standing, decide
from exactgeom.claims.counterexample import Counterexample, certified_counterexample
from exactgeom.claims.domain import Part, as_domain, parts_of
from exactgeom.claims.findings import Findings, examine_chunk
from exactgeom.claims.fingerprint import fingerprint
from exactgeom.claims.report import Report, Status
from exactgeom.claims.runner import Runner
from exactgeom.core.budget import Budget
from exactgeom.core.errors import InputError, LimitExceeded
from exactgeom.core.files import PathLike
from exactgeom.core.wording import count_text, counted


class Question:
    """A claim with its argument and its own domain, or the claim on another domain alone.

    `by_id` says that `check` knows the claim by its id, so that pasted code can name it.
    """

    def __init__(self, claim: Claim, domain: object = None, *, by_id: bool = False) -> None:
        self.claim, self.by_id = claim, by_id
        self.steps = (*claim.proof, *claim.disproof) if domain is None else ()
        domain = claim.domain if domain is None else domain
        if claim.predicate is None and domain is not None:
            raise InputError(f"{claim.id} has no predicate, so it takes no domain")
        if claim.predicate is not None and domain is None:
            raise InputError(f"{claim.id} has no domain of its own, so give one")
        self.parts = () if domain is None else parts_of(as_domain(domain))
        if not claim.invariant and any(part.up_to_symmetry for part in self.parts):
            raise InputError(
                f"the domain is up to symmetry, but {claim.id} is not declared invariant=True"
            )
        self.size = sum(part.size for part in self.parts)

    def identity(self) -> dict[str, object]:
        """All that decides the results of the chunks."""
        claim = self.claim
        return {
            "statement": claim.statement,
            "domain": [[part.identity, part.chunk_count] for part in self.parts],
            "predicate": fingerprint(claim.predicate, claim.given),
        }


def examine(
    questions: Sequence[Question],
    *,
    on_report: Callable[[Report], None] = lambda report: None,
    time_limit: float | None = None,
    progress: bool | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
) -> list[Report]:
    """A report on each question. All share one time limit, progress bar and checkpoint."""
    run = None if checkpoint is None else {q.claim.id: q.identity() for q in questions}
    total = sum(question.size for question in questions)
    reports = []
    with (
        Budget("checking", time_limit, progress, total=total or None, unit="cases") as budget,
        Runner(run, jobs=jobs, executor=executor, checkpoint=checkpoint) as runner,
    ):
        for question in questions:
            end = budget.done + question.size
            reports.append(_Examination(question, runner, budget).run())
            budget.done = end
            on_report(reports[-1])
    return reports


class _Examination:
    def __init__(self, question: Question, runner: Runner, budget: Budget) -> None:
        self.question, self.claim = question, question.claim
        self.runner, self.budget = runner, budget
        self.found = Findings()
        self.steps: list[tuple[Standing, str]] = []
        self.counterexample: Counterexample | None = None

    def run(self) -> Report:
        status: Status
        is_cut_short = False
        try:
            for step in self.question.steps:
                self.steps.append((step.standing(), step.text))
            self.counterexample = self._search() or self._symbolic_counterexample()
            status, reason = self._conclusion()
        except LimitExceeded as error:
            status, reason = "unknown", f"Cut short after {self._tried()}: {error}."
            is_cut_short = True
        found, parts = self.found, self.question.parts
        return Report(
            id=self.claim.id,
            statement=self.claim.statement,
            status=status,
            reason=reason,
            is_cut_short=is_cut_short,
            domain="; ".join(part.description for part in parts) or None,
            size=self.question.size,
            cases=found.cases,
            relevant=found.relevant,
            covered=found.covered,
            counterexample=self.counterexample,
            steps=tuple(self.steps),
            tallies={name: dict(sorted(tally.items())) for name, tally in found.tallies.items()},
            largest=found.largest,
        )

    def _search(self) -> Counterexample | None:
        for index, part in enumerate(self.question.parts):
            self._visit(f"{self.claim.id}/{index}", part)
            if self.found.failure is not None:
                case = part.shrink(self.found.failure, self._refutes)
                return certified_counterexample(self.claim, case, self.question.by_id)
        return None

    def _visit(self, name: str, part: Part) -> None:
        found = self.found
        complete = found.cases + part.size, found.covered + part.total
        task = partial(examine_chunk, self.claim, part)
        with closing(self.runner.map(name, task, part.chunk_count)) as chunks:
            for chunk in chunks:
                found.add(chunk)
                if found.failure is not None:
                    return
                self.budget.done += chunk["cases"]
        # The sizes come from formulas, so this checks the enumeration.
        if part.is_exhaustive and (found.cases, found.covered) != complete:
            raise AssertionError(f"the cases visited do not add up to {part}")

    def _refutes(self, case: Case) -> bool:
        return decide(self.claim, case)[0] is False

    def _argument_is_complete(self) -> bool:
        return {standing for standing, _ in self.steps} - {"textbook"} == {"machine-checked"}

    def _symbolic_counterexample(self) -> Counterexample | None:
        if not (self.claim.disproof and self._argument_is_complete()):
            return None
        notes = tuple(text for _, text in self.steps)
        code = f'import exactgeom as eg\n\nprint(eg.check("{self.claim.id}"))\n'
        return Counterexample(None, (), notes, code if self.question.by_id else "", None)

    def _conclusion(self) -> tuple[Status, str]:
        status, sentences = self._verdict_on_domain()
        if self.steps:
            counts = Counter(standing for standing, _ in self.steps)
            steps = ", ".join(f"{count} {standing}" for standing, count in sorted(counts.items()))
            side = "for" if self.claim.proof else "against"
            is_vacuous = bool(self.question.parts) and not self.found.relevant
            if not self._argument_is_complete():
                sentences.append(f"An argument {side} it is not fully machine-checked ({steps}).")
            elif self.claim.disproof:
                status = "refuted"
                sentences.append(f"It fails by a symbolic argument (steps: {steps}).")
            elif status != "refuted" and not is_vacuous:
                status = "proved"
                sentences.insert(0, f"The proof covers every size (steps: {steps}).")
        return status, " ".join(sentences)

    def _verdict_on_domain(self) -> tuple[Status, list[str]]:
        found, parts = self.found, self.question.parts
        if not parts:
            return "unknown", []
        if found.failure is not None:
            return "refuted", [f"It fails at case {count_text(found.cases)} of the domain."]
        if not found.relevant:
            return "unknown", [f"No case met the hypothesis, of {counted(found.cases, 'case')}."]
        if all(part.is_exhaustive for part in parts):
            return "holds", [f"No exception in the whole domain: {self._tried()}."]
        return "unknown", [f"No counterexample in a sample of {self._tried()}."]

    def _tried(self) -> str:
        found = self.found
        text = counted(found.cases, "case")
        if found.covered != found.cases:
            text += f" (standing for {count_text(found.covered)})"
        if found.relevant != found.cases:
            text += f", of which {count_text(found.relevant)} met the hypothesis"
        return text
