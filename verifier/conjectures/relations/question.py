"""The question of which inequalities hold among some parameters on all small classes.

One sweep serves all pairs up to 4 points. On 5 it serves those that have circuits and that flips keep. Each pair that
is still open then gets `find --maximize`, with an equal share of any time limit.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from verifier.checker.evidence.searches import RelationsEvidence, SearchEvidence
from verifier.checker.unknowns.searches import EVERY_CLASS, AboutCondition
from verifier.conjectures.judges import TextJudge
from verifier.conjectures.projecting import base_name, parameter_named
from verifier.conjectures.relations.gaps import Gap, GapSearch
from verifier.conjectures.relations.order import Order, gap_label
from verifier.conjectures.searching import require_points
from verifier.model.bounds import Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput, OutOfTime
from verifier.model.numbers import counted
from verifier.model.run import Run
from verifier.present.parts import Details, Line, Notation, Part, Phrase, Table, parts_of, phrase, without
from verifier.present.wording import first_few
from verifier.quantities.profile import SHARE_BEFORE_PROVING
from verifier.questions import conventions
from verifier.questions.question import Question

Gaps = tuple[Gap, ...]
_SHARE_FOR_EXCLUSIONS = 0.8
"""Of the time that is left for a certificate. The rest is for checking it."""


@dataclass(frozen=True)
class Relations(Question[Gaps]):
    """For each ordered pair of parameters, the most of left - right over the classes on at most so many points."""

    among: tuple[str, ...]
    points: int
    inequalities: bool = True

    essential = ("relations", "order")

    def __post_init__(self) -> None:
        require_points(self.points)
        for name in self.among:
            parameter_named(name)
            if name not in (base_name(name), f"projected({base_name(name)})"):
                raise BadInput(f"{name!r} is neither a parameter nor projected(NAME)")
            TextJudge(f"{name} >= 0")  # it refuses what no claim may name
        if len(self.among) < 2:
            raise BadInput("name at least two different parameters, as in vc,rtd")

    @property
    def scope_text(self) -> str:
        """`on at most 4 points`."""
        return f"on at most {counted(self.points, 'points')}"

    @property
    def unknown(self) -> Result[Gaps]:
        return Result.without_value(tuple(Gap.among(self.among, self.points)), verdict="unknown")

    def narrow(self, run: Run) -> Iterator[Result[Gaps]]:
        search = GapSearch(self.among, self.points, inequalities=self.inequalities)
        for share in search.steps(run):
            is_open = any(gap.value is None for gap in search.gaps)
            result = Result.without_value(tuple(search.gaps), verdict="unknown" if is_open else None)
            yield replace(result, share_done=share)

    def results(self, run: Run, *, for_evidence: bool) -> Iterator[Result[Gaps]]:
        searching = run.within(SHARE_BEFORE_PROVING * run.seconds_left) if for_evidence else run
        yield from searching.drive(self.narrow(searching))

    def prove(self, result: Result[Gaps], run: Run) -> Iterator[Certificate[object]]:
        """First all the examples. Then the limits, which share the time."""
        from verifier.conjectures.examples import profile_of
        from verifier.conjectures.solving.proving import extreme_evidence

        evidence: dict[Gap, SearchEvidence] = {}
        stronger = {}
        for gap in result.found or ():
            if gap.lower is not None:
                profile = profile_of(gap.example, TextJudge(f"{gap.text} >= 0").values_of(gap.example), run)
                question = AboutCondition(EVERY_CLASS, self.points, gap.text)
                proofs = extreme_evidence(question, profile, gap.lower, gap.upper, inequalities=self.inequalities)
                if first := next(proofs, None):
                    evidence[gap], stronger[gap] = first, proofs
        if not evidence:
            return
        yield self._certificate(evidence)
        excluding = run.within(_SHARE_FOR_EXCLUSIONS * run.seconds_left)
        for done, (gap, proofs) in enumerate(stronger.items()):
            with suppress(OutOfTime), excluding.within(excluding.seconds_left / (len(stronger) - done)).active():
                evidence[gap] = next(proofs, evidence[gap])
        yield self._certificate(evidence)

    def _certificate(self, evidence: dict[Gap, SearchEvidence]) -> Certificate[object]:
        values = {
            gap.text: (gap.lower or 0, gap.upper if each.exclusions else math.inf) for gap, each in evidence.items()
        }
        question = {"among": list(self.among), "points": self.points}
        gaps = RelationsEvidence({gap.text: each for gap, each in evidence.items()})
        return Certificate("relations", question, None, None, gaps, values)

    def left_unproved(self, result: Result[Gaps], certificate: Certificate[object]) -> list[str]:
        proved = certificate.values or {}
        names = [
            gap.text for gap in result.found or () if gap.example and proved.get(gap.text) != (gap.lower, gap.upper)
        ]
        return first_few(names)

    def headline(self, result: Result[Gaps]) -> str:
        gaps = result.found or ()
        holding, failing = sum(gap.upper <= 0 for gap in gaps), sum((gap.lower or 0) > 0 for gap in gaps)
        unsettled = sum(gap.value is None for gap in gaps)
        if unsettled and not holding + failing:
            return f"Undecided: none of the {len(gaps)} inequalities between these parameters is decided yet."
        hold, fail = "holds" if holding == 1 else "hold", "fails" if failing == 1 else "fail"
        sentence = (
            f"Of the {len(gaps)} inequalities between these parameters, {holding} {hold} on every class "
            f"{self.scope_text} and {failing} {fail}."
        )
        return f"{sentence} There are only bounds on {counted(unsettled, 'gaps')}." if unsettled else sentence

    def details(self, result: Result[Gaps]) -> Json:
        gaps = result.found or ()
        order = Order.of(gaps)
        return {
            "relations": tuple(
                {"left": gap.left, "right": gap.right, "gap": gap.value, "lower": gap.lower, "upper": gap.upper}
                | {"example": gap.example or None, "smallest": gap.smallest}
                for gap in gaps
            ),
            "equal": tuple(node for node in order.nodes if len(node) > 1),
            "order": tuple((low[0], high[0]) for low, high in order.edges),
        }

    def layout(self, details: Details) -> Iterator[Part]:
        for node in details.get("equal", ()):
            yield Line("equal", phrase(" = ".join(node)))
        if details["order"]:
            yield Line("order", phrase([f"{low} ≤ {high}" for low, high in details["order"]]))
        rows = [
            [phrase(row["left"]), phrase(row["right"]), _gap_phrase(row), _example_phrase(row)]
            for row in details["relations"]
        ]
        yield Table(
            "the largest value of left - right", ["left", "right", "gap", "a smallest class"], rows, numeric=[2]
        )
        yield from parts_of(without(details, "relations", "equal", "order"))

    def echo(self, run: Run) -> dict[str, object]:
        return {
            "among": ",".join(self.among),
            "points": self.points,
            "inequalities": None if self.inequalities else "off",
        }

    def conventions(self, result: Result[Gaps]) -> tuple[str, ...]:
        rules = conventions.of_parameters(set(map(base_name, self.among)))
        return "a class on which either parameter is undefined is left out", *rules


def _gap_phrase(row: Details) -> Phrase:
    if row["gap"] is not None:
        return phrase(row["gap"])
    return phrase(gap_label(Gap(row["left"], row["right"], row["upper"], row["lower"])))


def _example_phrase(row: Details) -> Phrase:
    if row["example"] is None:
        return phrase(None)
    return *phrase(Notation("rows:" + ",".join(row["example"]))), "" if row["smallest"] else " (may not be smallest)"
