"""The question of whether a claim holds on all small classes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from verifier.conjectures.claims import parse
from verifier.conjectures.searching import ClassSearch, Survey, classes, described
from verifier.model.bounds import Result, Verdict
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.numbers import counted
from verifier.model.run import Run


@dataclass(frozen=True)
class Refute(ClassSearch):
    """Whether the claim holds on every class on at most so many points, and if not, a smallest counterexample."""

    essential = ("examined", "counterexample", "settled", "tried")
    brief = True

    def _judged(self, survey: Survey) -> Result[Survey]:
        holds = survey.covers(self.points) and survey.decided
        verdict: Verdict = "refuted" if survey.counterexample else "holds" if holds else "unknown"
        return Result.without_value(survey, verdict=verdict)

    def prove(self, result: Result[Survey], run: Run) -> Iterator[Certificate[object]]:
        if result.found and result.verdict != "unknown":
            claim = parse(self.claim).text if isinstance(self.claim, str) else None
            question = {"claim": claim, "points": self.points}
            yield from self._yes_or_no("refute", question, "refuted", claim, result.found.counterexample, run)

    def headline(self, result: Result[Survey]) -> str:
        assert result.found
        return " ".join(self._sentences(result.found))

    def _sentences(self, survey: Survey) -> Iterator[str]:
        best, progress = survey.counterexample, survey.progress
        yield self._verdict_sentence(survey)
        if survey.skipped and survey.decided and not best and not progress.excluded:
            yield f"It was skipped as undefined on {survey.skipped:,} more."
        yield from self._caveats(survey, claims_completeness=survey.smallest or bool(progress.complete and not best))

    def _verdict_sentence(self, survey: Survey) -> str:
        progress = survey.progress
        if best := survey.counterexample:
            smaller = "and by no smaller class" if survey.smallest else "which may not be the smallest"
            return f"Refuted by {described(best.rows)}, {smaller}."
        if self.group is not None:
            return f"Undecided: {self._group_sentence(survey, 'is a counterexample')}"
        partly_defined = survey.skipped or progress.maybe_skipped
        if not survey.covers(self.points):
            where = " where the claim is defined" if partly_defined else ""
            if progress.settled > progress.swept:
                return f"Undecided: there is no counterexample on at most {progress.settled} points, and more are open."
            if not survey.decided:
                return "Undecided: the claim is not decided on any class yet."
            sentence = f"Undecided: no counterexample among {classes(survey.decided)}"
            if progress.swept and not survey.undecided:
                sentence += f", which include all on at most {counted(progress.swept, 'points')}{where}"
            return f"{sentence}."
        if not survey.decided:
            return "Undecided: the claim is defined on no class that was tried."
        scope = f"on at most {counted(self.points, 'points')}{', and on the zoo' if survey.zoo else ''}"
        if partly_defined:
            how_many = "" if progress.excluded else f": on {classes(survey.decided)}"
            return f"The claim holds wherever it is defined {scope}{how_many}."
        return f"The claim holds on every class {scope}."

    def details(self, result: Result[Survey]) -> Json:
        assert result.found
        return self._details(result.found, "counterexample", result.found.counterexample)

    def echo(self, run: Run) -> dict[str, object]:
        return self._echo(run, "claim")
