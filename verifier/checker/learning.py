"""The kinds `fingerprint` and `run`."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from verifier.checker.audit import THE_VALUE, AboutClass, Audit, Bounds
from verifier.checker.classes import Concepts
from verifier.checker.domain import Sample
from verifier.checker.errors import needed, require
from verifier.checker.evidence.learning import BestHypothesis, Dialogue
from verifier.checker.limits import CHECKED_POINTS, ticking
from verifier.checker.rows import literals_of


@dataclass(frozen=True)
class AboutShares(AboutClass):
    """With what share of the concepts that fit the sample can a hypothesis agree at every point?"""

    hypotheses: Concepts
    sample: Sample


@dataclass(frozen=True)
class AboutRun(AboutClass):
    """How many queries did one run of a learner take?"""

    hypotheses: Concepts
    target: Concepts


def check_fingerprint(question: AboutShares, evidence: BestHypothesis, audit: Audit) -> Bounds:
    """One hypothesis reaches the lower bound, and none has the labels that it takes to beat the claimed upper one."""
    CHECKED_POINTS.check(width := question.domain.width, "checking a fingerprint")
    hypotheses, concepts = question.hypotheses, question.concepts.fitting(question.sample)
    require(total := len(concepts), "no concept fits the sample")
    ones, lower = concepts.ones, Fraction(0)
    if evidence.hypothesis is not None:
        literals = literals_of(hypotheses.member(evidence.hypothesis).table, width)
        agreeing = (count if literal > 0 else total - count for count, literal in zip(ones, literals, strict=True))
        lower = Fraction(min(agreeing, default=total), total)
    upper = max(0, min(1, needed(audit.claims.get(THE_VALUE), "value").upper))
    most = int(upper * total)
    if upper < 1 and all(max(count, total - count) > most for count in ones):
        forced = [x if count > most else -x for x, count in enumerate(ones, 1) if min(count, total - count) <= most]
        is_beaten = hypotheses.is_everything or len(hypotheses.fitting(tuple(forced)))
        require(not is_beaten, "some hypothesis has a larger share")
    return Bounds(lower, upper)


def check_run(question: AboutRun, evidence: Dialogue, audit: Audit) -> Bounds:
    """This many legal queries, with true counterexamples, ended at the target, which is in the class."""
    audit.does_not_show("how the queries were chosen")
    target = needed(question.target.only_member(), "a target of one function")
    asked = list(map(question.hypotheses.member, ticking(evidence.queries)))
    require(len(evidence.counterexamples) == len(asked) - 1, "each query but the last needs one counterexample")
    for number, (hypothesis, name) in enumerate(ticking(zip(asked, evidence.counterexamples, strict=False)), 1):
        point = question.domain.point(name)
        require(hypothesis.label(point) != target.label(point), f"{name:.40} is no counterexample to query {number}")
    require(asked[-1].equals(target), "the last query is not the target")
    require(question.concepts.member(evidence.member).equals(target), "nothing shows that the target is in the class")
    return Bounds(len(asked), len(asked))
