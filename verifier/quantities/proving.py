"""Certificates for bounds on named parameters: of a profile, a row of a table, or a class that a search has found."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, get_type_hints

from verifier.certificates.checking import read_family
from verifier.certificates.writing import to_json
from verifier.checker.audit import AboutClass, Audit
from verifier.checker.classes import Concepts
from verifier.checker.domain import Domain
from verifier.checker.evidence.profile import ProfileEvidence, ProfilesEvidence, Step
from verifier.checker.limits import RECHECK_STEPS
from verifier.checker.profile import PARAMETER_KINDS, PARAMETER_RULES, ProvedBounds
from verifier.families.base import ConceptClass, Listing
from verifier.formats.question import question_to_data
from verifier.model.bounds import ZERO, Ground, Result, Undefined
from verifier.model.certificate import Certificate
from verifier.model.errors import BadInput, Fault, OutOfTime, Rejected, TooLarge
from verifier.model.numbers import Value
from verifier.model.run import Run, Spent
from verifier.oracles.automatic import listing_of
from verifier.quantities.deducing import Ends, can_tighten, deduce, derivation
from verifier.quantities.evaluating import metered_results, numeric_results, with_budget
from verifier.quantities.quantity import Quantity
from verifier.quantities.registry import PARAMETERS
from verifier.quantities.sharing import HELPERS
from verifier.questions.certifying import confirm

SIDES = ("lower", "upper")
_CHECKER_STEPS_PER_BOUND, _CHECKER_STEPS_PER_WITNESS = 3 * 10**7, 10**6
_SHARE_OF_TIME_PER_BOUND = 0.4
_MARGIN_FOR_CHECKING = 1.3


@dataclass
class CheckingTime:
    """How long the checker took on what it has accepted. It takes as long again before the certificate is saved."""

    seconds: float = 0.0

    @contextmanager
    def counting(self) -> Iterator[None]:
        """The time of the block counts, unless it raises."""
        start = time.monotonic()
        yield
        self.seconds += time.monotonic() - start

    def left_of(self, run: Run) -> float:
        """The seconds of the run that the last check will not need."""
        return run.seconds_left - _MARGIN_FOR_CHECKING * self.seconds


def certify_values(
    concepts: ConceptClass,
    known: Iterable[str] | Mapping[str, Result[Any]],
    run: Run,
    listing: Listing | None = None,
    checking: CheckingTime | None = None,
) -> Iterator[Certificate[ProfileEvidence]]:
    """Ever stronger certificates of the kind `profile`, for the parameters that are named.

    Names alone are searched for. Results must be from searches on the same `listing`. A parameter that is undefined,
    or for which the checker has no rule, is left out of `values`.
    """
    prover = _Prover(concepts, listing or listing_of(concepts), run, checking or CheckingTime())
    results = dict(known) if isinstance(known, Mapping) else prover.searched(known)
    wanted = {name: results[name] for name in PARAMETERS if name in results and results[name].has_value}
    wanted = dict(sorted(wanted.items(), key=lambda item: item[1].value is None))  # the settled ones first
    for _ in prover.prove(wanted):
        yield prover.certificate(wanted)


def joined(certificates: Mapping[str, Certificate[ProfileEvidence]]) -> Certificate[ProfilesEvidence]:
    """One certificate of the kind `profiles`, for classes under labels. Its values are named "PARAMETER of LABEL"."""
    labelled = certificates.items()
    values = {f"{name} of {label}": ends for label, each in labelled for name, ends in (each.values or {}).items()}
    evidence = ProfilesEvidence({label: each.evidence for label, each in labelled})
    question = {"classes": {label: each.question for label, each in labelled}}
    return Certificate("profiles", question, None, None, evidence, values)


def confirm_witness(name: str, question: Quantity[Any], result: Result[Any], run: Run) -> None:
    """Raises `Fault` if the checker rejects what a search has found. What it cannot check cheaply is let pass."""
    with suppress(BadInput, Spent):
        if name in PARAMETER_KINDS:
            if certificate := next(question.prove(result, run), None):
                confirm(certificate)
        elif name in PARAMETER_RULES and (evidence := question.evidence(result)):
            domain = Domain(points=("",) * question.matrix.width)
            about = AboutClass(domain, Concepts(domain, question.matrix.tables()))
            trial = _Trial(ProvedBounds(about, Audit({}, read_family)), _CHECKER_STEPS_PER_WITNESS, CheckingTime())
            for side in evidence:
                trial.offer(name, side, getattr(result, side).value, evidence[side])


class _Trial:
    """Steps that the checker has accepted, within its limit on work. So the whole certificate will be accepted too."""

    def __init__(self, proved: ProvedBounds, steps_per_bound: int, checking: CheckingTime) -> None:
        self.proved, self._steps_per_bound, self.checking = proved, steps_per_bound, checking
        self.steps: list[Step] = []

    def offer(self, name: str, side: str, bound: Value, evidence: object) -> None:
        """Take a step, unless it says nothing new."""
        if _is_closer(side, bound, getattr(self.proved[name], side)):
            self.take(Step(name, **{side: bound}, evidence=evidence))  # type: ignore[arg-type]

    def take(self, step: Step) -> None:
        """Raises `TooLarge` if the step is too much work to check, and `Fault` if it is wrong."""
        with self.limited(counts=True), self.checking.counting():
            try:
                self.proved.take(step)
            except Rejected as error:
                raise Fault(f"our own evidence for {step.parameter} was rejected: {error}") from error
        self.steps.append(step)

    @contextmanager
    def limited(self, *, counts: bool) -> Iterator[None]:
        """In the block the checker has only the work for one bound left. If that `counts`, it is kept on success."""
        audit = self.proved.audit
        done = audit.steps
        audit.steps = start = max(done, RECHECK_STEPS.value - self._steps_per_bound)
        try:
            yield
            done += audit.steps - start if counts else 0
        finally:
            audit.steps = done


def _is_closer(side: str, bound: Value, other: Value) -> bool:
    return bound > other if side == "lower" else bound < other


def _left_to_search(result: Result[Any]) -> Result[Any]:
    """The result as searched, without a lower bound that an inequality has passed. That could be costly to prove."""
    searched = result.as_searched
    return replace(searched, lower=ZERO) if result.lower.ground is Ground.INEQUALITY else searched


class _Prover:
    """First the evidence that is at hand. Then, for what no theorem gives, refutations and working out again."""

    def __init__(self, concepts: ConceptClass, listing: Listing, run: Run, checking: CheckingTime) -> None:
        self._concepts, self._listing, self._run = concepts, listing, run
        audit = Audit({}, read_family)
        with checking.counting():
            self._stated = question_to_data(concepts, listing=listing)
            proved = ProvedBounds(audit.read_question(AboutClass, self._stated), audit)
        self._trial = _Trial(proved, run.effort * _CHECKER_STEPS_PER_BOUND, checking)

    def _question(self, name: str) -> Quantity[Any]:
        return PARAMETERS[name].ask(self._concepts).sharing(self._listing)

    def searched(self, names: Iterable[str]) -> dict[str, Result[Any]]:
        """The result of a search for each of the parameters that is defined."""
        results = {}
        for name in names:
            with suppress(Undefined, Spent, TooLarge):  # the search goes on past the value, to its witness
                for result in metered_results(self._question(name), self._run):
                    results[name] = result
        return results

    def prove(self, wanted: Mapping[str, Result[Any]]) -> Iterator[None]:
        """Pauses whenever more may have been proved."""
        for name, result in wanted.items():
            self._give_evidence(name, result.as_searched)
            yield
        for name, result in wanted.items():
            self._work_out(name, _left_to_search(result))
            yield
        for helper in (name for name in ("graph_degree", *HELPERS) if name not in wanted):
            if self._could_help(helper, wanted) and (found := self._helper_result(helper, wanted)):
                self._give_evidence(helper, found)
                if self._could_help(helper, wanted):
                    self._work_out(helper, found)
                yield
        yield

    def _helper_result(self, helper: str, wanted: Mapping[str, Result[Any]]) -> Result[Any] | None:
        """Its last result in the time for one bound, or the first that leaves nothing lacking."""
        found = None
        with self._attempt(question := self._question(helper)) as run:
            for found in numeric_results(question, run):
                with_witness = self._known() | {helper: (found.lower.value, math.inf)}
                if not any(self._lacking(name, result, with_witness) for name, result in wanted.items()):
                    break
        return found

    def _could_help(self, helper: str, wanted: Mapping[str, Result[Any]]) -> bool:
        lacking = (name for name, result in wanted.items() if self._lacking(name, result))
        return any(can_tighten(helper, name, self._known()) for name in lacking)

    @contextmanager
    def _attempt(self, question: Quantity[Any]) -> Iterator[Run]:
        """A bound that is too costly to prove is left out, so that the others can be proved."""
        seconds = _SHARE_OF_TIME_PER_BOUND * self._trial.checking.left_of(self._run)
        run = with_budget(question, self._run.within(seconds))
        with suppress(Spent, TooLarge, OutOfTime), run.active():
            yield run
        self._run.tick()

    def _give_evidence(self, name: str, result: Result[Any]) -> None:
        question, evidence = self._question(name), {}
        with self._attempt(question):
            evidence = question.evidence(result) if name in PARAMETER_RULES else {}
        for side in evidence:
            with self._attempt(question):
                self._trial.offer(name, side, getattr(result, side).value, evidence[side])

    def _work_out(self, name: str, result: Result[Any]) -> None:
        question = self._question(name)
        if name in PARAMETER_KINDS and self._lacking(name, result):
            self._embed(name, question, result)
        for side, rule in zip(SIDES, PARAMETER_RULES.get(name, ()), strict=False):
            if side in self._lacking(name, result):
                with self._attempt(question):
                    evidence, profiled = None, self._trial.proved.profiled
                    if takes_evidence := "evidence" in get_type_hints(rule):
                        profiled.parameter = name
                        with self._trial.limited(counts=False):
                            evidence = question.refutation(result, side, profiled)
                    if evidence is not None or not takes_evidence:
                        self._trial.offer(name, side, getattr(result, side).value, evidence)

    def _embed(self, name: str, question: Quantity[Any], result: Result[Any]) -> None:
        """As a step, the first certificate of the parameter's own question that leaves nothing lacking.

        If there is none, or it is too much work to check, the strongest before it.
        """
        offered, lacking = [], self._lacking(name, result)
        with self._attempt(question) as run:
            for each in question.prove(result, run):
                if (each.kind, each.question["class"]) == (PARAMETER_KINDS[name][0], self._stated["class"]):
                    offered.append(each)
                    if all(getattr(each, side) == getattr(result, side).value for side in lacking):
                        break
        for each in reversed(offered):
            with self._attempt(question):
                self._trial.take(Step(name, each.lower, each.upper, evidence=to_json(each.evidence)))
                return

    def _known(self) -> dict[str, Ends]:
        return {name: (lower, upper) for name, (lower, upper) in self._trial.proved.items()}

    def _lacking(self, name: str, result: Result[Any], known: Mapping[str, Ends] | None = None) -> list[str]:
        """The sides on which the result is closer than the theorems give, by default from the steps so far."""
        reached = deduce(known or self._known()).get(name) or self._trial.proved[name]
        return [side for side in SIDES if _is_closer(side, getattr(result, side).value, getattr(reached, side))]

    def certificate(self, wanted: Mapping[str, Result[Any]]) -> Certificate[ProfileEvidence]:
        """The steps so far, and then those that apply theorems."""
        known, steps, values = self._known(), dict[Step, None](), {}
        for name, result in wanted.items():
            lower, upper = self._trial.proved[name]
            if implied := deduce(known).get(name):
                lower, upper = implied.lower, implied.upper
                for why in filter(None, (implied.why_lower, implied.why_upper)):
                    for theorem, bounded, side, bound in derivation(known, why):
                        steps[Step(bounded, **{side: bound}, theorem=str(theorem))] = None
            if name in known or (implied and (implied.why_lower or implied.why_upper)):
                values[name] = min(lower, result.lower.value), max(upper, result.upper.value)
        values = {name: known[name] for name in ("size", "points")} | values
        return Certificate("profile", self._stated, None, None, ProfileEvidence((*self._trial.steps, *steps)), values)
