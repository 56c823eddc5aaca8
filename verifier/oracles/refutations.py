"""Certificates about a sample, and the evidence that no smaller representation fits it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from verifier.certificates.checking import read_family
from verifier.certificates.sizes import search_again
from verifier.checker.audit import Audit
from verifier.checker.evidence.samples import LeastWeight, Refutation, RefutedSize, SmallestEvidence, Witness
from verifier.encodings.formula import Formula
from verifier.families.base import ConceptClass, Representation
from verifier.formats.proofs import with_cited_clauses
from verifier.formats.question import member_writer, question_to_data
from verifier.model.catalogue import Catalogue
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import Fault, TooLarge
from verifier.model.iterators import last
from verifier.model.numbers import Value
from verifier.model.run import Spent
from verifier.model.sample import Sample
from verifier.oracles.fitting import Attempt
from verifier.solvers.calls import conflicts_within
from verifier.solvers.sat import Solver

QUICK_REFUTATIONS, _LONG_REFUTATIONS = (8, 2000), (24, 500_000)
"""The greatest size and the most conflicts, in a family with a plain search: before it, and if it is too long."""
_SIZE_PROOFS: Catalogue[Callable[[ConceptClass, Sample], LeastWeight]] = Catalogue(
    "verifier", {"weight": "margins.class_weight:weight_on_sample"}
)
"""What proves a least size where clauses cannot, by the name in `ConceptClass.size_proof`."""


def consistent_certificate(family: ConceptClass, sample: Sample, member: Representation) -> Certificate[Witness]:
    """The certificate that this member, with its size, fits the sample."""
    size = family.size_of(member)
    question = _question(family, sample)
    return Certificate(
        "consistent", question, size, size, Witness(member_writer(question["class"], family.domain)(member))
    )


def smallest_certificate(
    family: ConceptClass, sample: Sample, member: Representation | None, lower: Value, evidence: SmallestEvidence
) -> Certificate[SmallestEvidence]:
    """The certificate that the least size to fit the sample is from `lower`, by the evidence, to that of `member`."""
    upper = math.inf if member is None else family.size_of(member)
    question = _question(family, sample)
    if member is not None:
        evidence = replace(evidence, representation=member_writer(question["class"], family.domain)(member))
    return Certificate("smallest", question, lower, upper, evidence)


def _question(family: ConceptClass, sample: Sample) -> Json:
    return question_to_data(family, by_name=bool(family.measure), sample=sample)  # a row has no size


def lower_evidence(concepts: ConceptClass, sample: Sample, least: Value) -> Iterator[tuple[Value, SmallestEvidence]]:
    """Growing lower bounds on the size, each with its evidence, up to `least`, which is already known to be one."""
    if not concepts.measure and isinstance(_question(concepts, sample)["class"], list):
        yield least, SmallestEvidence()  # the checker looks at each row
        return
    reason = concepts.floor_reason(sample)
    floor, enough = concepts.checked_floor(sample, reason), concepts.enough_size(sample)
    evidence = SmallestEvidence(floor=reason or None)

    def proved(lower: Value) -> Value:
        return math.inf if lower > enough else lower

    yield proved(floor), evidence
    if proved(floor) >= least:
        return
    if concepts.size_proof != "clauses":
        weight = _SIZE_PROOFS[concepts.size_proof](concepts, sample)
        yield proved(weight.value), replace(evidence, weight=weight)
        return
    # A refutation may assume those of all smaller sizes, which is worth the detour unless the sizes are many.
    first = enough if least == math.inf and concepts.size_bound != enough else floor
    sizes = range(first, int(min(least, enough + 1)))
    steps: list[RefutedSize] = []

    def by_clauses(up_to: float, conflicts: int | None) -> Iterator[tuple[Value, SmallestEvidence]]:
        for size in takewhile(lambda size: size <= up_to, sizes[len(steps) :]):
            steps.append(_refuted_size(concepts, sample, size, conflicts, least=first == floor))
            yield proved(size + 1), replace(evidence, refutations=tuple(steps))

    if type(concepts).plainly_rules_out is ConceptClass.plainly_rules_out:
        yield from by_clauses(math.inf, None)
        return
    with suppress(Spent, TooLarge):
        yield from by_clauses(*QUICK_REFUTATIONS)
    if len(steps) == len(sizes):
        return
    try:
        is_ruled_out = search_again(concepts, sample, sizes[-1], Audit({}, read_family))
    except TooLarge:
        with suppress(Spent, TooLarge):
            yield from by_clauses(*_LONG_REFUTATIONS)
        return
    if is_ruled_out:
        yield proved(sizes[-1] + 1), replace(evidence, ruled_out=sizes[-1])
    else:  # it ignores a bound of the class, such as a tree's rank, so only clauses can do
        yield from by_clauses(math.inf, None)


def _refuted_size(
    concepts: ConceptClass, sample: Sample, size: int, conflicts: int | None, *, least: bool
) -> RefutedSize:
    """Raises `Spent` if so many conflicts do not refute the size."""
    attempt = Attempt(concepts.resized(size), sample, least=least, proving=True)
    with conflicts_within(conflicts):
        if attempt.run() is not None:
            raise Fault(f"a second search found a representation of size {size}, which the first ruled out")
    points = tuple(map(concepts.domain.name, attempt.required))
    clauses, proof = with_cited_clauses(attempt.solver.formula.clauses, attempt.solver.proof())
    return RefutedSize(size, points, proof, clauses)


def refuted(formula: Formula) -> Refutation:
    """The proof that a formula has no solution, which an earlier search has found to be so."""
    if (solver := Solver(formula, proving=True)).solve() is not None:
        raise Fault("a second search found a solution that the first ruled out")
    clauses, proof = with_cited_clauses(formula.clauses, solver.proof())
    return Refutation(proof, clauses)


def nothing_fits(family: ConceptClass, sample: Sample) -> Iterator[Certificate[SmallestEvidence]]:
    """The certificate for a sample that is known to fit no concept."""
    lower, evidence = last(lower_evidence(family, sample, math.inf))
    yield smallest_certificate(family, sample, None, lower, evidence)
