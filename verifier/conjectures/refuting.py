"""The question of whether a claim holds on all small classes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from verifier.conjectures.candidates import Candidate
from verifier.conjectures.claims import Outcome
from verifier.conjectures.hunt import Counterexample, Hunt
from verifier.conjectures.judges import CallableJudge, Judge, Rows, TextJudge, pickled
from verifier.conjectures.progress import Checkpoint, Progress
from verifier.conjectures.spans import Span
from verifier.conjectures.spot_checks import Changed, try_again
from verifier.formats.writing import PathLike
from verifier.formats.zoo import zoo as specimens
from verifier.model.bounds import Result, Verdict
from verifier.model.data import Json
from verifier.model.errors import BadInput, unknown_name
from verifier.model.limits import Limit
from verifier.model.numbers import counted
from verifier.model.run import Run
from verifier.present.parts import Details, Notation, Part, parts_of
from verifier.quantities.registry import PARAMETERS, registered
from verifier.questions import conventions
from verifier.questions.question import Question
from verifier.solvers.workers import Workers
from verifier.symmetry.class_orbits import GROUPS, MOST_POINTS, common_group

SEARCH_POINTS = Limit("SEARCH_POINTS", 64, "points")

Claim = str | Callable[[Candidate], Any]


@dataclass(frozen=True)
class Survey:
    """Which classes have been tried, and how the claim fared on them."""

    progress: Progress
    symmetry: str
    invariant: bool
    """Whether the claim is known to be the same on symmetric classes."""
    counterexample: Counterexample | None = None
    zoo: tuple[tuple[Rows, Outcome], ...] = ()
    """The named classes tried so far."""
    zoo_is_done: bool = False
    resumed: bool = False
    on_trust: int = 0
    """The classes on which an earlier run tried the user's code, and this one did not."""
    unsaved: str | None = None
    """Why the checkpoint could not be saved."""

    @property
    def skipped(self) -> int:
        return self.progress.skipped + sum(outcome == Outcome.SKIPPED for _, outcome in self.zoo)

    @property
    def undecided(self) -> int:
        return self.progress.undecided + sum(outcome == Outcome.UNDECIDED for _, outcome in self.zoo)

    @property
    def decided(self) -> int:
        return sum(self.progress.examined) + self.progress.sampled + len(self.zoo) - self.skipped - self.undecided

    @property
    def smallest(self) -> bool:
        """Whether there is a counterexample, and no smaller class is one."""
        best = self.counterexample
        return best is not None and best.found_by == "sweep" and not self.progress.undecided

    def covers(self, points: int) -> bool:
        """Whether the claim is decided or skipped on every class that was asked about."""
        return self.progress.swept >= points and self.zoo_is_done and not self.undecided


@dataclass(frozen=True)
class Refute(Question[Survey]):
    """A smallest class on at most so many points on which the claim fails: fewest points, then fewest concepts."""

    claim: Claim
    points: int
    zoo: bool = False
    first: bool = False
    symmetry: str | None = None
    """The group that the user vouches for, if any."""
    resume: PathLike | None = None
    inequalities: bool = True
    """Whether the proved inequalities may spare searches."""

    essential = ("examined", "counterexample")

    def __post_init__(self) -> None:
        if self.points < 1:
            raise BadInput(f"points must be a whole number, 1 or more, not {self.points!r}")
        SEARCH_POINTS.check(self.points, "this search")
        if self.symmetry is not None and self.symmetry not in GROUPS:
            raise unknown_name("symmetry", str(self.symmetry), GROUPS)

    def _judge(self) -> tuple[Judge, str]:
        """What tries the claim on a class, and the group to sweep under."""
        if isinstance(self.claim, str):
            judge = TextJudge(self.claim, inequalities=self.inequalities)
            group = self.symmetry or judge.symmetry
            judge.invariant = group != "none" and common_group([group, judge.symmetry]) == group
            return judge, group
        invariant = self.symmetry is None
        return CallableJudge(self.claim, invariant=invariant, inequalities=self.inequalities), self.symmetry or "full"

    @property
    def unknown(self) -> Result[Survey]:
        judge, group = self._judge()
        return self._judged(Survey(Progress(), group, judge.invariant))

    def narrow(self, run: Run) -> Iterator[Result[Survey]]:
        judge, group = self._judge()
        if run.jobs != 1:
            pickled(judge)  # refuse now, not once a pool is needed
        checkpoint = None
        if self.resume is not None:
            named_group = "unnamed" if self.symmetry is None and callable(self.claim) else group
            asked = {"claim": judge.identity(), "number of points": self.points, "symmetry": named_group}
            asked |= {"effort": run.effort, "seed": run.seed, "choice of inequalities": self.inequalities}
            checkpoint = Checkpoint(self.resume, asked, judge.users_code())
        progress = checkpoint.load() if checkpoint else Progress()
        named = {f"zoo:{name}": specimen.rows for name, specimen in specimens().items()} if self.zoo else {}
        patient = self.symmetry is not None or checkpoint is not None or run.seconds_left < math.inf
        hunt = Hunt(judge, group, self.points, named, self.first, run.seed, progress, patient)
        on_trust = self._taken_on_trust(judge, progress)

        def so_far(share: float | None = None) -> Result[Survey]:
            zoo = tuple((named[name], outcome) for name, outcome in hunt.tried_names.items())
            survey = Survey(hunt.progress, hunt.symmetry, judge.invariant, hunt.best, zoo, len(zoo) == len(named))
            unsaved = checkpoint.trouble if checkpoint else None
            survey = replace(survey, resumed=progress != Progress(), on_trust=on_trust, unsaved=unsaved)
            return replace(self._judged(survey), share_done=share)

        try:
            with Workers(run) as workers:
                if progress != Progress():
                    yield so_far()
                for share in hunt.steps(workers):
                    if checkpoint:
                        checkpoint.save_if_due(hunt.progress)
                    yield so_far(share)
        except BaseException as ending:
            if checkpoint:
                checkpoint.close(hunt.progress)
                if checkpoint.trouble and not isinstance(ending, GeneratorExit):
                    yield so_far()
            raise
        if checkpoint:
            checkpoint.close(hunt.progress)
        yield so_far()

    def _taken_on_trust(self, judge: Judge, earlier: Progress) -> int:
        """How many outcomes of the user's code stay unchecked, once the checkpoint's sample has been tried again."""
        if not judge.users_code():
            return 0
        try:
            tried = try_again(judge, earlier.sample, earlier.counterexample) + (earlier.found_by == "sweep")
        except Changed as change:
            raise BadInput(
                f"{self.resume}: the checkpoint was made for another claim: {change}, so something that it reads "
                "has changed; undo that, or name a new file"
            ) from None
        return sum(earlier.examined) + earlier.sampled - tried

    def _judged(self, survey: Survey) -> Result[Survey]:
        holds = survey.covers(self.points) and survey.decided
        verdict: Verdict = "refuted" if survey.counterexample else "holds" if holds else "unknown"
        return Result.without_value(survey, verdict=verdict)

    def headline(self, result: Result[Survey]) -> str:
        assert result.found
        return " ".join(self._sentences(result.found))

    def _sentences(self, survey: Survey) -> Iterator[str]:
        best, swept = survey.counterexample, survey.progress.swept
        yield self._verdict_sentence(survey)
        if survey.skipped and survey.decided and not best:
            yield f"It was skipped as undefined on {survey.skipped:,} more."
        if survey.undecided:
            yield f"It could not be decided on {_classes(survey.undecided)}."
        if (survey.smallest or (swept and not best)) and not survey.invariant:
            if survey.symmetry == "none":
                yield "Each class was tried with its concepts in sorted order."
            else:
                yield "This assumes that the claim is the same on symmetric classes, which was not checked."
        if survey.on_trust and (survey.smallest or not best):
            yield (
                f"Resumed from a checkpoint, whose word is taken for {_classes(survey.on_trust)}: "
                "this assumes that nothing the claim reads has changed."
            )
        elif survey.resumed:
            yield "Resumed from a checkpoint."
        if survey.unsaved:
            yield f"The checkpoint was not saved: {survey.unsaved}."

    def _verdict_sentence(self, survey: Survey) -> str:
        if best := survey.counterexample:
            size = f"{counted(len(best.rows), 'concepts')} on {counted(len(best.rows[0]), 'points')}"
            smaller = "and by no smaller class" if survey.smallest else "which may not be the smallest"
            return f"Refuted by a class of {size}, {smaller}."
        if not survey.covers(self.points):
            sentence = f"Undecided: no counterexample among {_classes(survey.decided)}"
            if (swept := survey.progress.swept) and not survey.undecided:
                sentence += f", which include all on at most {counted(swept, 'points')}"
                sentence += " where the claim is defined" if survey.skipped else ""
            return f"{sentence}."
        if not survey.decided:
            return "Undecided: the claim is defined on no class that was tried."
        scope = f"on at most {counted(self.points, 'points')}{', and on the zoo' if survey.zoo else ''}"
        if survey.skipped:
            return f"The claim holds wherever it is defined {scope}: on {_classes(survey.decided)}."
        return f"The claim holds on every class {scope}."

    def details(self, result: Result[Survey]) -> Json:
        survey = result.found
        assert survey
        progress, best = survey.progress, survey.counterexample
        undecided_in_zoo = next((rows for rows, outcome in survey.zoo if outcome == Outcome.UNDECIDED), None)
        return {
            "counterexample": best and best.rows,
            "values": best and {name: _shown(span) for name, span in best.values.items()},
            "found_by": best and best.found_by,
            "smallest": survey.smallest,
            "examined": progress.examined,
            "swept": progress.swept,
            "symmetry": survey.symmetry,
            "sampled": progress.sampled,
            "zoo_examined": len(survey.zoo),
            "skipped": survey.skipped,
            "undecided": survey.undecided,
            "first_undecided": progress.first_undecided or undecided_in_zoo,
            "resumed": survey.resumed,
        }

    def layout(self, details: Details) -> Iterator[Part]:
        """Classes are shown as class strings, which other commands read, and counts of nothing are left out."""
        shown = {key: detail for key, detail in details.items() if detail}
        for key in shown.keys() & {"counterexample", "first_undecided"}:
            shown[key] = Notation("rows:" + ",".join(shown[key]))
        return parts_of(shown)

    def echo(self, run: Run) -> dict[str, object]:
        claim = self.claim
        return {
            "claim": claim if isinstance(claim, str) else getattr(claim, "__name__", type(claim).__name__),
            "points": self.points,
            "zoo": self.zoo or None,
            "inequalities": None if self.inequalities else "off",
            "seed": run.seed if self.points > MOST_POINTS else None,
        }

    def conventions(self, result: Result[Survey]) -> tuple[str, ...]:
        assert result.found
        read = TextJudge(self.claim).names if isinstance(self.claim, str) else PARAMETERS
        trusted = [name for name in registered() if name in read and PARAMETERS[name].invariant]
        on_users_word = (f"{name} is invariant, as it was registered" for name in trusted)
        return GROUPS[result.found.symmetry].convention, conventions.QUERIES, *on_users_word


def _shown(span: Span | None) -> object:
    if span is None:
        return "undefined"
    return span.low if span.exact else {"lower": span.low, "upper": span.high}


def _classes(number: int) -> str:
    return f"{number:,} {'class' if number == 1 else 'classes'}"
