"""The kinds `margin` and `weight`. Votes for every concept prove one bound, and a dual for one concept the other."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from verifier.checker.audit import AboutClass, Audit, Bounds
from verifier.checker.basis import Basis, check_cover
from verifier.checker.classes import Concepts, Function
from verifier.checker.errors import item_at, require, step
from verifier.checker.evidence.thresholds import BranchTree, ClassVotes, Leaf, MarginEvidence, Split, WeightEvidence
from verifier.checker.limits import ticking
from verifier.checker.typed_json import Value


@dataclass(frozen=True)
class AboutBasis(AboutClass):
    """How well can weighted votes of the basis compute the concepts?"""

    basis: Concepts | None = None


class _Branch(NamedTuple):
    """form · w ≥ bound, with the form by place in the basis."""

    form: list[tuple[int, int]]
    bound: int
    is_second: bool = False


def check_margin(question: AboutBasis, evidence: MarginEvidence, audit: Audit) -> Bounds:
    """A side without evidence has the bound that the definition gives: 0 below, infinity above."""
    basis = Basis(question.domain, question.basis)
    lower: Value = 0
    upper: Value = math.inf
    if hard := evidence.upper:
        masses = question.domain.distribution(hard.distribution)
        loads = basis.loads(question.concepts.member(hard.concept), list(masses.items()))
        upper = Fraction(max(map(abs, loads), default=0), sum(masses.values()))
    if evidence.lower:
        sums = _check_votes(evidence.lower, question.concepts, basis)
        lower = min((Fraction(least, total) for least, total in sums), default=math.inf)
    return Bounds(lower, upper)


def check_weight(question: AboutBasis, evidence: WeightEvidence, audit: Audit) -> Bounds:
    """A side without evidence has the bound that the definition gives: 0 below, infinity above."""
    basis = Basis(question.domain, question.basis)
    upper: Value = math.inf
    if evidence.upper:
        upper = max((total for _, total in _check_votes(evidence.upper, question.concepts, basis)), default=0)
    return Bounds(least_weight(evidence.lower, question.concepts, basis) if evidence.lower else 0, upper)


def _check_votes(evidence: ClassVotes, concepts: Concepts, basis: Basis) -> list[tuple[int, int]]:
    """The least f(x) · Σ w_j φ_j(x) and the Σ|w_j| of each vote, once they are all right and cover the class."""
    voters, voted, sums = list(map(basis.locate, ticking(evidence.voters))), [], []
    for number, vote in enumerate(evidence.votes, 1):
        with step(f"vote {number}"):
            concept, weights = concepts.member(vote.concept), _by_place(vote.weights, voters)
            least = basis.least_sum(concept, weights)
            require(least > 0, "the weights do not give its concept's label at every point")
        voted.append(concept)
        sums.append((least, sum(abs(weight) for _, weight in weights)))
    check_cover(evidence.cover, concepts, basis, voted)
    return sums


def _by_place(combination: tuple[tuple[int, int], ...], voters: list[tuple[int, int]]) -> list[tuple[int, int]]:
    located = ((item_at(voters, position), factor) for position, factor in combination)
    return [(place, sign * factor) for (place, sign), factor in located]


def least_weight(evidence: BranchTree, concepts: Concepts, basis: Basis) -> Value:
    """A lower bound on one concept's weight. Any integer weights reach exactly one leaf, and obey its bound."""
    concept, voters = concepts.member(evidence.concept), list(map(basis.locate, ticking(evidence.voters)))
    path: list[_Branch] = []
    least: Value = math.inf
    is_complete = False
    for number, node in enumerate(ticking(evidence.tree)):
        with step(f"node {number} of the tree"):
            require(not is_complete, "the tree goes on after its last leaf")
            if isinstance(node, Split):
                path.append(_Branch(_by_place(node.split, voters), node.at))
                continue
            least = min(least, _leaf_bound(node, path, concept, basis))
        while path and path[-1].is_second:
            path.pop()
        if path:
            path[-1] = _Branch([(place, -factor) for place, factor in path[-1].form], 1 - path[-1].bound, True)
        is_complete = not path
    require(is_complete, "a branch of the tree has no leaf")
    # With an even weight every sum is at least 2 from 0, so one weight can move a step towards 0.
    return least if least == math.inf else math.ceil(least) | 1


def _leaf_bound(leaf: Leaf, path: list[_Branch], concept: Function, basis: Basis) -> Value:
    """The multipliers add the rows up to loads · w ≥ demanded, and loads · w is at most max|load| · Σ|w_j|."""
    masses = [(basis.domain.point(name), mass) for name, mass in leaf.points.items()]
    require(all(amount >= 0 for _, amount in [*masses, *leaf.branches]), "a multiplier is negative")
    loads, demanded = basis.loads(concept, masses), sum(mass for _, mass in masses)
    for depth, amount in leaf.branches:
        demanded += amount * item_at(path, depth).bound
        for place, factor in path[depth].form:
            loads[place] += amount * factor
    if demanded <= 0:
        return 0
    return Fraction(demanded, heaviest) if (heaviest := max(map(abs, loads), default=0)) else math.inf
