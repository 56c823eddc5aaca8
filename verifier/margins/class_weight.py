"""The weight of a class: that of its heaviest concept."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from verifier.families.base import ConceptClass, Listing, Representation
from verifier.families.basis import Basis
from verifier.families.threshold.definition import Thresholds, VotingRule
from verifier.formats.question import question_to_data
from verifier.margins.orbits import NO_COVER, Cover
from verifier.margins.question import UNCORRELATED, BasisQuestion, about_one
from verifier.margins.votes import VoteSearch
from verifier.margins.weight import BRANCHES, Weight, total
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.distribution import Distribution
from verifier.model.iterators import last
from verifier.model.numbers import Value
from verifier.model.run import Run
from verifier.model.sample import Sample
from verifier.solvers.workers import ordered_map

if TYPE_CHECKING:
    from verifier.checker.evidence.samples import LeastWeight


@dataclass(frozen=True)
class Weights:
    """What is known so far."""

    worst: tuple[Representation, Weight] | None
    """The concept with the greatest lower bound so far. The empty class has none."""
    votes: tuple[tuple[Representation, dict[int, int]], ...] | None
    """Each representative with its weights, once they all have some."""
    cover: Cover = NO_COVER
    """Where the representatives come from."""

    @property
    def lower(self) -> Value:
        return self.worst[1].lower if self.worst else 0

    @property
    def upper(self) -> Value:
        return math.inf if self.votes is None else max((total(weights) for _, weights in self.votes), default=0)


class ClassWeight(BasisQuestion[Weights]):
    """The most, over concepts, of the least sum of absolute integer weights with which the basis computes it.

    It is infinite if some concept has no such weights. Feldman 2008, Section 5, calls the class TH(d, S) for weight d.
    """

    title = "the weight"

    def narrow(self, run: Run) -> Iterator[Result[Weights]]:
        for found in class_weight_bounds(self.concepts, self.voters, lambda: self.listing):
            if found.worst is None:
                result = Result.exactly(0, Ground.DEFINITION, found)
            else:
                lower = Bound(found.lower, Ground.EXHAUSTION if found.worst[1].tree.size else Ground.WITNESS)
                unbounded = found.lower < found.upper == math.inf
                result = Result(lower, UNBOUNDED if unbounded else Bound(found.upper, Ground.WITNESS), found)
            yield result
        if result.value is None:
            stopped = f"the limit of {BRANCHES.value:,} branches was reached; raise {BRANCHES.variable}"
            yield replace(result, stopped=stopped)

    def prove(self, result: Result[Weights], run: Run) -> Iterator[Certificate[object]]:
        from verifier.margins.proving import weight_evidence

        if found := result.found:
            question = self.stated(basis=self.basis, by_name=found.cover.is_for_halfspaces)
            yield Certificate(
                "weight", question, found.lower, found.upper, weight_evidence(found, self.voters, question)
            )

    def witnesses(self, result: Result[Weights], run: Run) -> Iterator[Certificate[object]]:
        if result.found and (worst := result.found.worst):
            alone = Weights(worst, ((worst[0], worst[1].weights),) if worst[1].weights else None)
            yield from about_one(self, worst[0], replace(result, found=alone), run)

    def headline(self, result: Result[Weights]) -> str:
        if result.value == math.inf:
            return f"No weights are enough: {UNCORRELATED}."
        return "The class is empty, so its weight is 0." if result.value == 0 else super().headline(result)

    def details(self, result: Result[Weights]) -> Json:
        if result.found is None or result.found.worst is None:
            return {}
        concept, weight = result.found.worst
        details = self._concept_details(concept, weight.weights)
        threshold = details["representation"]
        if self.concepts.only_member and threshold and min(threshold.weights[1:], default=0) >= 0:
            details["voting_rule"] = VotingRule(threshold.domain, threshold.weights)
        details |= {"distribution": None, "weights": self._weight_rows(weight.weights)}
        if result.value == math.inf:
            masses = ((key, mass) for key, mass in weight.tree.root.multipliers.items() if isinstance(key, int))
            details["distribution"] = Distribution(masses).named(self.concepts.domain)
        return details


def weight_on_sample(concepts: Thresholds, sample: Sample) -> LeastWeight:
    """The least weight of a halfspace that fits the sample, with the evidence that none is lighter."""
    from verifier.checker.evidence.samples import LeastWeight
    from verifier.margins.proving import branch_tree

    labels, voters = concepts.on_sample(sample)
    basis = Basis(labels.domain, voters)
    found = last(class_weight_bounds(labels, basis, labels.listing))
    assert found.worst, "the sample is one concept"
    question = question_to_data(labels, basis=voters)
    return LeastWeight(found.lower, branch_tree(found.worst[0], found.worst[1].tree, basis, question))


def class_weight_bounds(concepts: ConceptClass, basis: Basis, list_class: Callable[[], Listing]) -> Iterator[Weights]:
    """Ever closer bounds on the weight, which meet in the last unless branching reaches its limit.

    First every concept gets weights, with no branching. Then only those that may still be the heaviest are searched.
    `list_class` gives the whole class, and is called only if the family cannot do without.
    """
    solver = VoteSearch(basis)
    covering = solver.cover(concepts, list_class)
    members = covering.members
    votes = [_given_weights(member, basis) for member in members]
    missing = votes.count({})
    worst: tuple[int, Weight] | None = None

    def found() -> Weights:
        named = worst and (members[worst[0]], Weight(worst[1].lower, worst[1].tree, votes[worst[0]]))
        return Weights(named, None if missing else tuple(zip(members, votes, strict=True)), covering)

    def is_outweighed(row: int) -> bool:
        return worst is not None and total(votes[row]) <= worst[1].lower

    def search(row: int, steps: Iterator[Weight]) -> Iterator[Weights]:
        nonlocal worst, missing
        for weight in steps:
            if lighter := weight.upper < total(votes[row]):
                missing -= not votes[row]
                votes[row] = weight.weights
            if higher := worst is None or weight.lower > worst[1].lower:
                worst = row, weight
            if higher or (lighter and not missing):
                yield found()
            if is_outweighed(row):
                return

    if not votes:
        yield found()
    weighted = [row for row, weights in enumerate(votes) if weights]
    unweighted = [row for row, weights in enumerate(votes) if not weights]
    # Each of these needs a search whatever the others find, so workers can share them.
    for row, steps in zip(unweighted, ordered_map(solver.weights, [members[row] for row in unweighted]), strict=True):
        yield from search(row, steps)
        if worst and worst[1].lower == math.inf:
            return
    for rows, branch in (weighted, False), (range(len(votes)), True):
        for row in sorted(rows, key=lambda row: -total(votes[row])):
            if not is_outweighed(row):
                yield from search(row, solver.weights(members[row], branch=branch))


def _given_weights(concept: Representation, basis: Basis) -> dict[int, int]:
    """The weights that a halfspace is written with, if the basis is the default. Their odd sum rules out ties."""
    weights = concept.threshold_weights if basis.given is None else ()
    return {voter: weight for voter, weight in enumerate(weights) if weight} if sum(weights) % 2 else {}
