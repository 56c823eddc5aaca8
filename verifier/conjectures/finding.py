"""The question of whether some small class meets a condition, and of the extreme of an expression over those."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from verifier.conjectures import spans
from verifier.conjectures.candidates import Candidate
from verifier.conjectures.claims import Outcome, Values, parse
from verifier.conjectures.hunt import Counterexample, Hunt
from verifier.conjectures.judges import Judge, TextJudge, outcome_of
from verifier.conjectures.objectives import Objective
from verifier.conjectures.progress import Progress
from verifier.conjectures.rows import Rows
from verifier.conjectures.searching import Claim, ClassSearch, Survey, described
from verifier.conjectures.solving.proposals import follows_from_numbers
from verifier.conjectures.walks import shrink
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput
from verifier.model.numbers import Value, counted, show
from verifier.model.run import Run
from verifier.present.wording import amount
from verifier.solvers.workers import Workers

_SHARE_BEFORE_PROVING = 0.9
"""Of the time limit."""


@dataclass(frozen=True)
class _Fails:
    """The claim that a class fails a callable condition, or else a further one that is text."""

    condition: Callable[[Candidate], Any]
    further: str | None

    def __call__(self, concepts: Candidate) -> bool | None:
        outcome = outcome_of(self.condition(concepts))
        if outcome == Outcome.HOLDS and self.further:
            further = parse(self.further)
            outcome = further.decide({name: spans.point(getattr(concepts, name)) for name in sorted(further.names)})
        return None if outcome == Outcome.SKIPPED else outcome == Outcome.REFUTED


@dataclass(frozen=True)
class Find(ClassSearch):
    """An example is a counterexample to the negation of `claim`, which here is the condition."""

    maximize: str | None = None
    minimize: str | None = None

    essential = ("found", "example", "settled", "tried")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.maximize is not None and self.minimize is not None:
            raise BadInput("give an expression to maximize or one to minimize, not both")
        if isinstance(self.claim, str):
            parse(self.claim)  # so that a refusal quotes the user's own text
        if self.objective:
            TextJudge(self.objective.beating(None))

    @cached_property
    def objective(self) -> Objective | None:
        if self.maximize is not None:
            return Objective(self.maximize, 1)
        return None if self.minimize is None else Objective(self.minimize, -1)

    def none_beats(self, score: Value | None, *, or_ties: bool = False) -> Claim:
        """The claim that no class meets the condition with a higher score."""
        further = self.objective.beating(score, or_tying=or_ties) if self.objective else None
        if not isinstance(self.claim, str):
            return _Fails(self.claim, further)
        return f"not (({self.claim}) and {further})" if further else f"not ({self.claim})"

    def _to_refute(self, record: Rows) -> Claim:
        return self.none_beats(self._score(record) if record else None)

    def _identity(self, judge: Judge) -> str:
        aim = f" to {'maximize' if self.maximize else 'minimize'} {self.objective.text}" if self.objective else ""
        return super()._identity(judge) + aim

    def _named(self) -> dict[str, Rows]:
        return {name: rows for name, rows in super()._named().items() if len(rows[0]) <= self.points}

    @cached_property
    def _measured(self) -> dict[Rows, Values]:
        return {}

    def _values(self, rows: Rows) -> Values:
        """Those of the objective's parameters, by their own searches."""
        assert self.objective
        if rows not in self._measured:
            judge = TextJudge(self.objective.beating(None))
            self._measured[rows] = judge.values_of(rows)
        return self._measured[rows]

    def _score(self, rows: Rows) -> Fraction:
        assert self.objective
        return self.objective.score(self._values(rows))

    def _steps(self, hunt: Hunt, workers: Workers) -> Iterator[float | None]:
        if not self.objective:
            yield from hunt.steps(workers)
            return
        hunt.first = True
        self._find_ceiling(hunt)
        if hunt.progress.record:
            self._set_record(hunt, hunt.progress.record, hunt.progress.record_found_by)
            yield None
        while not hunt.record or self._score(hunt.record.rows) < self._ceiling:
            yield from hunt.steps(workers)
            if (best := hunt.best) is None:
                return
            self._set_record(hunt, best.rows, best.found_by)
            yield None
            if best.found_by != "sweep" and not self.first and not self.group:
                as_good, _ = self._judge_of(self.none_beats(self._score(best.rows), or_ties=True))
                for rows in shrink(as_good, best.rows):
                    self._set_record(hunt, rows, best.found_by)
                    yield None

    def _set_record(self, hunt: Hunt, rows: Rows, found_by: str) -> None:
        """From now on the hunt is for a class that beats this one."""
        values = {**self._judge()[0].by_searches_alone(rows, in_full=True).values, **self._values(rows)}
        judge, invariant = self._judge(rows)[0], hunt.judge.invariant
        hunt.record = Counterexample(rows, values, found_by)
        progress = _carried_over(hunt.progress) if hunt.best else hunt.progress
        hunt.progress = replace(progress, record=rows, record_found_by=found_by)  # at once, for the checkpoint's sake
        hunt.judge, hunt.best, hunt.tried_names, judge.invariant = judge, None, {}, invariant

    @property
    def _ceiling(self) -> Value:
        """A score that no class beats, by the ranges of the parameters and the inequalities."""
        ceiling: Value = vars(self).get("ceiling", math.inf)
        return ceiling

    def _find_ceiling(self, hunt: Hunt) -> None:
        def is_unbeatable(score: Fraction) -> bool:
            problem = self._judge_of(self.none_beats(score))[0].problem(hunt.symmetry)
            return follows_from_numbers(problem, self.points)

        assert self.objective
        vars(self)["ceiling"] = self.objective.ceiling(self.points, is_unbeatable)

    def _example(self, survey: Survey) -> Counterexample | None:
        return survey.record if self.objective else survey.counterexample

    def _judged(self, survey: Survey) -> Result[Survey]:
        example = self._example(survey)
        is_complete = survey.covers(self.points) and not survey.counterexample
        if example is None:
            is_complete = is_complete and not survey.progress.record  # a checkpoint's, not yet confirmed
            return Result.without_value(survey, verdict=None if is_complete else "unknown", no=is_complete)
        if not self.objective:
            return Result.without_value(survey)
        sign, score = self.objective.sign, self._score(example.rows)
        limit: Value
        if is_complete:
            limit, ground = sign * score, Ground.SOLVER if survey.progress.excluded else Ground.EXHAUSTION
        else:
            limit, ground = sign * self._ceiling, Ground.INEQUALITY if self.inequalities else Ground.ARGUMENT
        if limit == -math.inf:
            return Result.without_value(survey, verdict="unknown")
        lower, upper = (Bound(sign * score, Ground.WITNESS), Bound(limit, ground))[::sign]
        return Result(lower, upper, survey)

    def results(self, run: Run, *, for_evidence: bool) -> Iterator[Result[Survey]]:
        if for_evidence and self.objective:  # the record has a proof, even if the search takes all its time
            run = run.within(_SHARE_BEFORE_PROVING * run.seconds_left)
        yield from run.drive(self.narrow(run))

    def prove(self, result: Result[Survey], run: Run) -> Iterator[Certificate[object]]:
        if not result.found or result.verdict == "unknown":
            return
        example = self._example(result.found)
        condition = parse(self.claim).text if isinstance(self.claim, str) else None
        if condition and self.objective:
            if example:
                yield from self._prove_extreme(result, condition, example, run)
                return
            condition = f"({condition}) and {self.objective.beating(None)}"  # no class has a value
        question = {"condition": condition, "points": self.points}
        yield from self._yes_or_no("find", question, "found", condition and f"not ({condition})", example, run)

    def _prove_extreme(
        self, result: Result[Survey], condition: str, example: Counterexample, run: Run
    ) -> Iterator[Certificate[object]]:
        from verifier.checker.unknowns.searches import AboutCondition
        from verifier.conjectures.examples import profile_of
        from verifier.conjectures.solving.proving import extreme_evidence

        assert self.objective
        text, sign = self.objective.expression.text, self.objective.sign
        question: Json = {"condition": condition, "points": self.points, "maximize" if sign > 0 else "minimize": text}
        yield (profile := profile_of(example.rows, example.values, run))
        lower, upper, reached = result.lower.value, result.upper.value, sign * self._score(example.rows)
        about, limit = AboutCondition(**question), upper if sign > 0 else lower
        for evidence in extreme_evidence(about, profile, reached, limit, inequalities=self.inequalities):
            yield Certificate("find", question, lower, upper if evidence.exclusions else math.inf, evidence)

    def headline(self, result: Result[Survey]) -> str:
        survey = result.found
        assert survey
        claims_completeness = survey.smallest or bool(survey.progress.complete and not survey.counterexample)
        return " ".join(
            [self._sentence(result, survey), *self._caveats(survey, claims_completeness=claims_completeness)]
        )

    def _sentence(self, result: Result[Survey], survey: Survey) -> str:
        scope, settled = f"on at most {counted(self.points, 'points')}", survey.progress.settled
        if (example := self._example(survey)) is None:
            if result.no:
                return f"No class {scope} meets the condition."
            if self.group is not None:
                return f"Undecided: {self._group_sentence(survey, 'meets the condition')}"
            none = (
                f" There is none on at most {counted(settled, 'points')}."
                if settled and not survey.progress.record
                else ""
            )
            return f"Undecided: no class that meets the condition is found yet.{none}"
        if not self.objective:
            smaller = "and no smaller class does" if survey.smallest else "and may not be the smallest that does"
            return f"{described(example.rows).capitalize()} meets the condition, {smaller}."
        reached = show(self.objective.sign * self._score(example.rows))
        value = amount(result.lower.value, result.upper.value) if result.has_value else f"at most {reached}"
        extreme = f"The {'largest' if self.objective.sign > 0 else 'least'} value of {self.objective.expression.text}"
        attained = f"{described(example.rows).capitalize()} reaches {reached}."
        return f"{extreme} over the classes {scope} that meet the condition is {value}. {attained}"

    def details(self, result: Result[Survey]) -> Json:
        survey = result.found
        assert survey
        example = self._example(survey)
        details = {"found": True if example else False if result.no else None} | self._details(
            survey, "example", example
        )
        if self.objective:
            details["smallest"] = bool(example and example.found_by == "sweep" and not survey.undecided)
            details["settled"] = self.points if result.has_value and result.value is not None else details["settled"]
        return details

    def echo(self, run: Run) -> dict[str, object]:
        return self._echo(run, "condition") | {"maximize": self.maximize, "minimize": self.minimize}


def _carried_over(progress: Progress) -> Progress:
    """What still stands when the condition gets stronger: a class that failed it fails it again.

    Undecided classes may now be decided, and cubes belong to one formula.
    """
    if progress.settled < progress.complete or (progress.undecided and progress.found_by == "sweep"):
        return Progress(symmetry_dropped=progress.symmetry_dropped)
    units = progress.units - bool(progress.agenda)  # a round that was cut short is given back in part
    return replace(progress, counterexample=(), found_by="", cubes=(), agenda=(), exclusion_ended=False, units=units)
