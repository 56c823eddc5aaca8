"""The rules for `refute` and `find`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from verifier.checker.audit import THE_VALUE, Audit, Bounds
from verifier.checker.errors import Rejected, needed, require, step
from verifier.checker.evidence.searches import ExampleClass, Exclusions, SearchEvidence
from verifier.checker.profile import THEOREMS
from verifier.checker.refutation import check_refutation
from verifier.checker.unknowns.arithmetic import NoValue, TooClose, interval_of, names_in, read_claim
from verifier.checker.unknowns.circuits import ALWAYS, NEVER, Circuit, UnknownClass
from verifier.checker.unknowns.formula import any_class, negation
from verifier.checker.unknowns.recursions import hard_to_teach, recursion_of


@dataclass(frozen=True)
class AboutClaim:
    """Is the claim false on some non-empty class with 1 to so many points?"""

    claim: str
    points: int


@dataclass(frozen=True)
class AboutCondition:
    """Does some such class meet the condition? Or what is the extreme of an expression over those that do?"""

    condition: str
    points: int
    maximize: str | None = None
    minimize: str | None = None


def check_refute(question: AboutClaim, evidence: SearchEvidence, audit: Audit) -> dict[str, Bounds]:
    """The value `refuted`, which is 1 or 0."""
    with reading_claims(question.claim):
        return {"refuted": _is_refuted(question.claim, question.points, evidence, audit)}


def check_find(question: AboutCondition, evidence: SearchEvidence, audit: Audit) -> dict[str, Bounds]:
    """The value `found`, which is 1 or 0, or bounds on the extreme."""
    require(question.maximize is None or question.minimize is None, "the question has two aims")
    objective = question.maximize if question.minimize is None else question.minimize
    with reading_claims(question.condition, "0" if objective is None else objective):
        if objective is None:
            return {"found": _is_refuted(f"not ({question.condition})", question.points, evidence, audit)}
        example = needed(evidence.example, "example")
        meets = _value_on(example, f"not not ({question.condition})", question.points, audit)
        require(meets, "the example does not meet the condition")
        reached = _value_on(example, objective, question.points, audit)
        if evidence.limit is None and question.maximize:
            return {THE_VALUE: Bounds(reached, math.inf)}
        limit = needed(evidence.limit, "limit")
        _exclude(none_passes(question, limit), question.points, needed(evidence.exclusions, "exclusions"), audit)
        return {THE_VALUE: Bounds(reached, limit) if question.maximize else Bounds(limit, reached)}


def none_passes(question: AboutCondition, limit: Fraction) -> str:
    """The claim that no class which meets the condition takes the expression beyond the limit."""
    passes = f"({question.maximize}) > {limit}" if question.maximize else f"({question.minimize}) < {limit}"
    return f"not (({question.condition}) and {passes})"


@contextmanager
def reading_claims(*texts: str) -> Iterator[None]:
    """Each text must read by itself, so that it keeps its meaning between brackets."""
    try:
        for text in texts:
            read_claim(text)
        yield
    except (SyntaxError, TypeError, KeyError, AttributeError, ArithmeticError, MemoryError) as error:
        raise Rejected(f"the claim or a lemma is malformed ({type(error).__name__})") from None


def _is_refuted(claim: str, points: int, evidence: SearchEvidence, audit: Audit) -> Bounds:
    require(points >= 1, "a class has a point")
    claim = f"not not ({claim})"  # which only a condition survives
    if evidence.example:
        require(not _value_on(evidence.example, claim, points, audit), "the class is not what was asked for")
    else:
        _exclude(claim, points, needed(evidence.exclusions, "exclusions"), audit)
    return Bounds(*[Fraction(bool(evidence.example))] * 2)


class _AuditedCircuit(Circuit):
    def __init__(self, audit: Audit, what: str) -> None:
        super().__init__()
        self._audit, self._what, self._calls = audit, what, 0

    def all(self, literals: Iterable[int]) -> int:
        self._calls += 1
        if not self._calls % 1024:
            self._audit.work_out(self._what, 10 * 1024)
        return super().all(literals)


def keeps_flips(claim: str) -> bool:
    """Whether flipping a point's labels keeps all that the formula knows of the claim. Permuting points always does."""
    return all(each.kept_by_flips for each in map(recursion_of, names_in(read_claim(claim))) if each)


def _exclude(claim: str, most_points: int, exclusions: Exclusions, audit: Audit) -> None:
    require(len(exclusions.by_points) == most_points, "each number of points needs one exclusion")
    for theorem in exclusions.theorems:
        require(theorem in THEOREMS, f"{theorem!r:.60} is not among the trusted theorems")
        audit.does_not_show(f"the theorem {theorem}, which it trusts")
    for points, exclusion in enumerate(exclusions.by_points, 1):
        with step(f"the exclusion on {points} points"):
            circuit = _AuditedCircuit(audit, "the formula of the claim")
            audit.work_out("the formula of the claim", 4**points * (1 + len(exclusion.lemmas)) * exclusion.on_class)
            unknown = any_class(circuit, points) if exclusion.on_class else None
            formula = negation(circuit, points, unknown, claim, exclusions.theorems, exclusions.helpers)
            formula.break_symmetry(True, keeps_flips(claim))
            for lemma in exclusion.lemmas:
                formula.add_lemma(lemma.name, lemma.k, lemma.hint)
            check_refutation(f"points-{points}", circuit.clauses, exclusion.clauses, exclusion.proof, audit)


def can_work_out(name: str) -> bool:
    """Whether the checker can find this parameter of an example."""
    return name == "rtd" or getattr(recursion_of(name), "at_least", None) is not None


def _value_on(example: ExampleClass, text: str, most_points: int, audit: Audit) -> Fraction:
    rows, tree = example.rows, read_claim(text)
    require(rows and 1 <= (points := len(rows[0])) <= most_points, "the example is empty or has too many points")
    require(all(len(row) == points and set(row) <= {"0", "1"} for row in rows), "a row of the example is malformed")
    audit.work_out("the parameters of the example", 4**points)
    tables = {int(row[::-1], 2) for row in rows}
    members = [ALWAYS if function in tables else NEVER for function in range(1 << points)]
    known = UnknownClass(_AuditedCircuit(audit, "the parameters of the example"), points, members)
    try:
        low, high = interval_of(tree, {name: _parameter_of(known, name) for name in names_in(tree)})
    except (NoValue, TooClose):
        raise Rejected("the claim has no clear value on the example") from None
    require(low == high, "the value on the example is no fraction")
    return low


def _parameter_of(known: UnknownClass, name: str) -> int:
    """Every gate on a class of constants is a constant."""
    recursion = needed(recursion_of(name) if can_work_out(name) else None, f"a proof of {name:.40}")

    def is_at_least(k: int) -> bool:
        if recursion.at_least:
            return recursion.at_least(known, k) == ALWAYS
        left = known
        while (harder := hard_to_teach(left, k)).members != left.members:
            left = harder
        return ALWAYS in left.members

    values = recursion.values(known.points)
    return next((k - 1 for k in values[1:] if not is_at_least(k)), values[-1])
