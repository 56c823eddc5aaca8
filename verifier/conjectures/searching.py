"""What `refute` and `find` share: a search among all small classes for one on which a claim fails."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar

from verifier.conjectures.candidates import Candidate
from verifier.conjectures.claims import Outcome
from verifier.conjectures.hunt import Counterexample, Hunt
from verifier.conjectures.judges import CallableJudge, Judge, TextJudge, pickled
from verifier.conjectures.progress import Checkpoint, Progress
from verifier.conjectures.projecting import base_name
from verifier.conjectures.rows import Rows, listed
from verifier.conjectures.spans import Span
from verifier.conjectures.spot_checks import Changed, try_again
from verifier.formats.writing import PathLike
from verifier.formats.zoo import zoo as specimens
from verifier.model.bounds import Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput, TooLarge, unknown_name
from verifier.model.limits import Limit
from verifier.model.numbers import counted
from verifier.model.run import Run
from verifier.present.parts import Details, Notation, Part, parts_of, without
from verifier.quantities.registry import PARAMETERS, registered
from verifier.questions import conventions
from verifier.questions.question import Question
from verifier.solvers.workers import Workers
from verifier.symmetry import group_catalogue
from verifier.symmetry.class_orbits import GROUPS, MOST_POINTS, common_group
from verifier.symmetry.signed_groups import SignedGroup, read_group, symmetries_of

SEARCH_POINTS = Limit("SEARCH_POINTS", 64, "points")

Claim = str | Callable[[Candidate], Any]


def require_points(points: int) -> None:
    """Refuse a number of points that no search among classes takes."""
    if points < 1:
        raise BadInput(f"points must be a whole number, 1 or more, not {points!r}")
    SEARCH_POINTS.check(points, "this search")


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
    has_fewest_concepts: bool = False
    group_has_none: bool = False
    record: Counterexample | None = None
    """These three are as in `Hunt`."""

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
        if (best := self.counterexample) is None:
            return False
        if best.found_by == "sweep":
            return not self.progress.undecided
        return self.has_fewest_concepts and self.progress.settled + 1 >= len(best.rows[0])

    def covers(self, points: int) -> bool:
        """Whether the claim is decided or skipped on every class that was asked about."""
        open_in_zoo = any(outcome == Outcome.UNDECIDED for _, outcome in self.zoo)
        return self.progress.settled >= points and self.zoo_is_done and not open_in_zoo


@dataclass(frozen=True)
class ClassSearch(Question[Survey]):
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
    group: str | None = None
    """If there is one, only the classes on exactly `points` points that it keeps are tried."""
    start: Progress = field(default=Progress(), kw_only=True)
    """What another search has settled already."""

    brief: ClassVar[bool] = False
    """As in `Hunt`."""

    def __post_init__(self) -> None:
        require_points(self.points)
        if self.symmetry is not None and self.symmetry not in GROUPS:
            raise unknown_name("symmetry", str(self.symmetry), GROUPS)
        if self.group is not None and self.points > group_catalogue.MOST_POINTS:
            raise TooLarge(f"a group may act on at most {group_catalogue.MOST_POINTS} points")
        if self._signed_group and self.zoo:
            raise BadInput("give a group or the zoo, not both: a group leaves out all other classes")

    @property
    def _signed_group(self) -> SignedGroup | None:
        return None if self.group is None else read_group(self.group, self.points)

    def _to_refute(self, record: Rows) -> Claim:
        """The claim whose counterexample is wanted, given the best class so far if there is one."""
        return self.claim

    def _judge(self, record: Rows = ()) -> tuple[Judge, str]:
        """What tries the claim on a class, and the group to sweep under."""
        return self._judge_of(self._to_refute(record))

    def _judge_of(self, claim: Claim) -> tuple[Judge, str]:
        if isinstance(claim, str):
            judge = TextJudge(claim, inequalities=self.inequalities)
            group = self.symmetry or judge.symmetry
            judge.invariant = group != "none" and common_group([group, judge.symmetry]) == group
            return judge, group
        invariant = self.symmetry is None
        return CallableJudge(claim, invariant=invariant, inequalities=self.inequalities), self.symmetry or "full"

    def _identity(self, judge: Judge) -> str:
        """The claim as a checkpoint names it, with whatever else changes the meaning of the progress."""
        return judge.identity() + (f" under {self._signed_group}" if self.group else "")

    def _named(self) -> dict[str, Rows]:
        return {f"zoo:{name}": specimen.rows for name, specimen in specimens().items()} if self.zoo else {}

    def _steps(self, hunt: Hunt, workers: Workers) -> Iterator[float | None]:
        return hunt.steps(workers)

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
            asked = {"claim": self._identity(judge), "number of points": self.points, "symmetry": named_group}
            asked |= {"effort": run.effort, "seed": run.seed, "choice of inequalities": self.inequalities}
            checkpoint = Checkpoint(self.resume, asked, judge.users_code())
        progress = checkpoint.load() if checkpoint else self.start
        judge, named = self._judge(progress.record)[0], self._named()
        patient = self.symmetry is not None or checkpoint is not None or run.seconds_left < math.inf
        hunt = Hunt(judge, group, self.points, named, self.first, run.seed, progress, patient, self._signed_group)
        hunt.brief = self.brief
        on_trust = self._taken_on_trust(judge, progress)

        def so_far(share: float | None = None) -> Result[Survey]:
            zoo = tuple((named[name], outcome) for name, outcome in hunt.tried_names.items())
            survey = Survey(
                hunt.progress,
                hunt.symmetry,
                hunt.judge.invariant,
                hunt.best,
                zoo,
                zoo_is_done=len(zoo) == len(named),
                resumed=progress != Progress(),
                on_trust=on_trust,
                unsaved=checkpoint.trouble if checkpoint else None,
                has_fewest_concepts=hunt.has_fewest_concepts,
                group_has_none=hunt.group_has_none,
                record=hunt.record,
            )
            return replace(self._judged(survey), share_done=share)

        try:
            with Workers(run) as workers:
                if progress != Progress():
                    yield so_far()
                for share in self._steps(hunt, workers):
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

    @abstractmethod
    def _judged(self, survey: Survey) -> Result[Survey]:
        """The result that the survey bears out."""

    def _example(self, survey: Survey) -> Counterexample | None:
        """The class that the answer shows."""
        return survey.counterexample

    def _yes_or_no(
        self, kind: str, question: Json, name: str, claim: str | None, example: Counterexample | None, run: Run
    ) -> Iterator[Certificate[object]]:
        """The certificate that the example refutes the claim, or with none that nothing does. `name` is then 1 or 0.

        Of a callable, which has no `claim`, only the example's parameters can be certified.
        """
        from verifier.checker.evidence.searches import SearchEvidence
        from verifier.conjectures.examples import as_example, profile_of, values_given
        from verifier.conjectures.solving.proving import exclusions_for

        evidence = None
        if example:
            yield (profile := profile_of(example.rows, example.values, run))
            question = question | {"points": max(self.points, len(example.rows[0]))}  # the zoo may have more
            if claim and values_given(profile, claim) == {0}:
                evidence = SearchEvidence(as_example(profile))
        elif claim and (exclusions := exclusions_for(claim, self.points, inequalities=self.inequalities)):
            evidence = SearchEvidence(exclusions=exclusions)
        if evidence:
            value = Fraction(example is not None)
            yield Certificate(kind, question, None, None, evidence, {name: (value, value)})

    def left_unproved(self, result: Result[Survey], certificate: Certificate[object]) -> list[str]:
        if certificate.kind != "profile" or not (example := result.found and self._example(result.found)):
            return []
        proved = certificate.values or {}
        names = [name for name, span in example.values.items() if span and proved.get(name) != (span.low, span.high)]
        return [*names, f"what the {'claim' if isinstance(self.claim, str) else 'function'} makes of the parameters"]

    def _group_sentence(self, survey: Survey, predicate: str) -> str:
        if survey.group_has_none:
            return f"no class that the group keeps {predicate}, which says nothing about other classes."
        return f"no class was found that the group keeps and that {predicate}."

    def _caveats(self, survey: Survey, *, claims_completeness: bool) -> Iterator[str]:
        """The sentences that follow the verdict."""
        if survey.undecided and not survey.covers(self.points):
            yield f"It could not be decided on {classes(survey.undecided)}."
        if claims_completeness and not survey.invariant:
            if survey.symmetry == "none":
                yield "Each class was tried with its concepts in sorted order."
            else:
                yield "This assumes that the claim is the same on symmetric classes, which was not checked."
        if survey.on_trust and (claims_completeness or not survey.counterexample):
            yield (
                f"Resumed from a checkpoint, whose word is taken for {classes(survey.on_trust)}: "
                "this assumes that nothing the claim reads has changed."
            )
        elif survey.resumed:
            yield "Resumed from a checkpoint."
        if survey.unsaved:
            yield f"The checkpoint was not saved: {survey.unsaved}."

    def _details(self, survey: Survey, key: str, shown: Counterexample | None) -> Json:
        """With the class that is `shown` under this key."""
        progress = survey.progress
        undecided_in_zoo = next((rows for rows, outcome in survey.zoo if outcome == Outcome.UNDECIDED), None)
        order, generators = _symmetries(shown.rows) if shown else (None, None)
        return {
            key: shown and shown.rows,
            "values": shown and {name: _shown(span) for name, span in shown.values.items()},
            "found_by": shown and shown.found_by,
            "symmetries": order,
            "generators": generators,
            "smallest": survey.smallest,
            "examined": progress.examined,
            "swept": progress.swept,
            "settled": progress.settled,
            "symmetry": survey.symmetry,
            "sampled": progress.sampled,
            "tried": _tried(progress),
            "zoo_examined": len(survey.zoo),
            "skipped": survey.skipped,
            "undecided": survey.undecided,
            "first_undecided": progress.first_undecided or undecided_in_zoo,
            "resumed": survey.resumed,
        }

    def layout(self, details: Details) -> Iterator[Part]:
        """Classes are shown as class strings, which other commands read, and counts of nothing are left out."""
        shown = {key: detail for key, detail in details.items() if detail}
        for key in shown.keys() & {"counterexample", "example", "first_undecided"}:
            shown[key] = Notation("rows:" + ",".join(shown[key]))
        if "tried" in shown:
            shown["tried"] = {key.replace("_", " "): count for key, count in shown["tried"].items() if count}
        if examined := shown.get("examined"):
            points = f"on 1 to {len(examined)} points in turn" if len(examined) > 1 else "on 1 point"
            shown["examined"] = ", ".join([*map(str, examined[:-1]), counted(examined[-1], "classes"), points])
        if shown.get("settled", self.points) < self.points:
            shown["settled"] = f"every class on at most {counted(shown['settled'], 'points')}"
        else:
            shown.pop("settled", None)
        if shown.get("found_by") == "sweep":
            shown["found_by"] = "trying the classes in order of size"
        if "generators" in shown:
            shown["symmetries"] = f"{shown['symmetries']}, generated by {shown['generators']}"
        return parts_of(without(shown, "swept", "generators", "symmetry"))  # the conventions name the symmetry

    def _echo(self, run: Run, key: str) -> dict[str, object]:
        claim = self.claim
        return {
            key: claim if isinstance(claim, str) else getattr(claim, "__name__", type(claim).__name__),
            "points": self.points,
            "group": self._signed_group,
            "zoo": self.zoo or None,
            "inequalities": None if self.inequalities else "off",
            "seed": run.seed if self.points > MOST_POINTS and self.group is None else None,
        }

    def conventions(self, result: Result[Survey]) -> tuple[str, ...]:
        assert result.found
        judge, _ = self._judge()
        read = set(map(base_name, judge.names) if isinstance(judge, TextJudge) else PARAMETERS)
        trusted = sorted(name for name in read & set(registered()) if PARAMETERS[name].invariant)
        on_users_word = (f"{name} is invariant, as it was registered" for name in trusted)
        return GROUPS[result.found.symmetry].convention, *conventions.of_parameters(read), *on_users_word


def _tried(progress: Progress) -> Json | None:
    """What the methods past the sweep have done, if they have begun."""
    counts = {
        "groups": progress.groups_tried,
        "groups_excluded": progress.groups_excluded,
        "groups_too_large": progress.groups_too_large,
        "constructions": progress.constructions_tried,
        "walks": progress.walks,
        "open_cubes": len(progress.cubes),
    }
    return counts if any(counts.values()) else None


@lru_cache(maxsize=4)
def _symmetries(rows: Rows) -> tuple[int, str | None]:
    order, group = symmetries_of(listed(rows)[1].matrix)
    return order, str(group) if order > 1 else None


def _shown(span: Span | None) -> object:
    if span is None:
        return "undefined"
    return span.low if span.exact else {"lower": span.low, "upper": span.high}


def classes(number: int) -> str:
    """`1 class` or `1,200 classes`."""
    return f"{number:,} {'class' if number == 1 else 'classes'}"


def described(rows: Rows) -> str:
    """`a class of 10 concepts on 5 points`."""
    return f"a class of {counted(len(rows), 'concepts')} on {counted(len(rows[0]), 'points')}"
