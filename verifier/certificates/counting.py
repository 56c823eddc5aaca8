"""How many concepts of a family fit a sample, where they are not listed."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence

from verifier.certificates.trust import relying_on, trusted
from verifier.checker.audit import Audit
from verifier.checker.evidence.samples import Census, Refutation
from verifier.checker.refutation import check_refutation
from verifier.encodings.formula import Formula, signed
from verifier.families.base import ConceptClass
from verifier.model.numbers import Value
from verifier.model.sample import Sample

Pattern = tuple[bool, ...]
"""The labels of a member at the points of a census."""


def most_fitting(
    family: ConceptClass,
    sample: Sample,
    points: Sequence[int],
    patterns: Collection[Pattern],
    evidence: Census,
    audit: Audit,
) -> Value:
    """The number of patterns, if every concept that fits has one of them and no two share one. Otherwise `inf`."""

    def refute(name: str, formula: Formula, refutation: Refutation) -> None:
        relying_on(check_refutation)(name, formula.clauses, refutation.clauses, refutation.proof, audit)
        audit.does_not_show(f"that the encoding of {family.name} has a solution for every concept")

    if evidence.stranger is None or not (evidence.twins or are_all_points(family, sample, points)):
        return math.inf
    refute("stranger", stranger_formula(family, sample, points, patterns), evidence.stranger)
    if evidence.twins:
        refute("twins", twins_formula(family, sample, points), evidence.twins)
    return len(patterns)


def are_all_points(family: ConceptClass, sample: Sample, points: Sequence[int]) -> bool:
    """Whether the domain has no point beside these and those of the sample."""
    return len({*sample, *points}) == family.domain.size


@trusted
def stranger_formula(
    family: ConceptClass, sample: Sample, points: Sequence[int], patterns: Collection[Pattern]
) -> Formula:
    """A member fits the sample, and has none of the patterns."""
    member = family.encode_fitting(formula := Formula(), sample)
    labels = list(map(member.label, points))
    for pattern in patterns:
        formula.add(*(signed(literal, not label) for literal, label in zip(labels, pattern, strict=True)))
    return formula


@trusted
def twins_formula(family: ConceptClass, sample: Sample, points: Sequence[int]) -> Formula:
    """Two members fit the sample and agree at the points, but differ somewhere."""
    formula = Formula()
    one, other = (family.encode_fitting(formula, sample) for _ in range(2))
    one.differ(other)
    for point in points:
        formula.add(-formula.xor(one.label(point), other.label(point)))
    return formula
