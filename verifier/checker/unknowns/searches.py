"""The rules for `refute`, `find` and `relations`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product
from typing import Any

from verifier.checker.audit import THE_VALUE, AboutClass, Audit, Bounds
from verifier.checker.errors import Rejected, needed, require, step
from verifier.checker.evidence.searches import ExampleClass, Exclusions, RelationsEvidence, SearchEvidence
from verifier.checker.limits import ticking
from verifier.checker.profile import NOT_WHOLE, THEOREMS, check_profile
from verifier.checker.refutation import check_refutation
from verifier.checker.unknowns.arithmetic import NoValue, TooClose, interval_of, names_in, read_claim
from verifier.checker.unknowns.circuits import Circuit
from verifier.checker.unknowns.formula import any_class, negation
from verifier.checker.unknowns.recursions import recursion_of

EVERY_CLASS = "points >= 1"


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


@dataclass(frozen=True)
class AboutParameters:
    """For each ordered pair of these, what is the most of `left - right` over such classes?"""

    among: tuple[str, ...]
    points: int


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
        proved = _profile_of(needed(evidence.example, "example"), question.points, audit)
        meets = possible_on(proved, f"not not ({question.condition})", audit)
        require(meets == {1}, "the example does not meet the condition")
        values = possible_on(proved, objective, audit)
        require(values.isdisjoint([NoValue, TooClose]), "the expression has no clear value on the example")
        reached = min(values) if question.maximize else max(values)
        if evidence.limit is None and question.maximize:
            return {THE_VALUE: Bounds(reached, math.inf)}
        limit = needed(evidence.limit, "limit")
        _exclude(none_passes(question, limit), question.points, needed(evidence.exclusions, "exclusions"), audit)
        return {THE_VALUE: Bounds(reached, limit) if question.maximize else Bounds(limit, reached)}


def check_relations(question: AboutParameters, evidence: RelationsEvidence, audit: Audit) -> dict[str, Bounds]:
    """The bounds on each gap that has evidence, as `find` proves them."""
    proved = {}
    for gap in map(" - ".join, ticking(permutations(question.among, 2))):
        if gap in evidence.gaps:
            with step(f"the gap {gap:.60}"):
                extreme = AboutCondition(EVERY_CLASS, question.points, gap)
                proved[gap] = check_find(extreme, evidence.gaps[gap], audit)[THE_VALUE]
    return proved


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
        outcomes = possible_on(_profile_of(evidence.example, points, audit), claim, audit)
        require(outcomes == {0}, "the class is not what was asked for")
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


def can_be_judged(claim: str) -> bool:
    """Whether the formula's symmetries keep all the claim's parameters, and not only what it knows of them."""
    return all(recursion_of(name) or name in NOT_WHOLE for name in names_in(read_claim(claim)))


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
            for judged in exclusion.judged or ():
                require(unknown and can_be_judged(claim), "no class can stand for its orbit here")
                outcomes = possible_on(proved := _profile_of(judged, points, audit), claim, audit)
                require(outcomes <= {1, NoValue} and proved["points"].lower == points, "a judged class may refute it")
                formula.rule_out({int(row[::-1], 2) for row in judged.rows})
            check_refutation(f"points-{points}", circuit.clauses, exclusion.clauses, exclusion.proof, audit)


def _profile_of(example: ExampleClass, most_points: int, audit: Audit) -> dict[str, Bounds]:
    about = audit.read_question(AboutClass, {"domain": example.domain, "class": list(example.rows)})
    require(example.rows and 1 <= about.domain.width <= most_points, "the example is empty or has too many points")
    return check_profile(about, example.profile, audit)


def possible_on(proved: Mapping[str, Bounds], text: str, audit: Audit) -> set[Any]:
    """What a claim or an expression may come to, on a class whose parameters have these bounds."""
    return possible_values(text, {name: allowed_values(proved, name) for name in names_in(read_claim(text))}, audit)


def possible_values(text: str, choices: Mapping[str, Sequence[Any]], audit: Audit) -> set[Any]:
    """What a claim or an expression comes to, for any choice of values: a fraction, `NoValue` or `TooClose`."""
    audit.work_out("the claim on each class", 10 * len(text) * math.prod(map(len, choices.values())))
    tree, outcomes = read_claim(text), set[Any]()
    for values in ticking(product(*choices.values())):
        try:
            low, high = interval_of(tree, dict(zip(choices, values, strict=True)))
            outcomes.add(low if low == high else TooClose)
        except (NoValue, TooClose) as error:
            outcomes.add(type(error))
    return outcomes


def allowed_values(proved: Mapping[str, Bounds], name: str, suffix: str = "") -> Sequence[Any]:
    """The values that a parameter may have, or else the error that stands for them."""
    lower, upper = proved.get(name + suffix, (0, math.inf))
    if lower == math.inf or (name == "fingerprint" and proved["size" + suffix].upper < 2):
        return [NoValue()]
    if lower != upper and (any(each in name for each in (*NOT_WHOLE, "margin")) or upper - lower > 2**16):
        return [TooClose()]
    return [lower] if lower == upper else range(math.ceil(lower), math.floor(upper) + 1)
