"""From what the searches for a margin or a weight found, to the evidence of a certificate."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from verifier.checker.evidence.shared import Combination, FamilyData, Vote
from verifier.checker.evidence.thresholds import (
    BranchTree,
    ByHardest,
    ByOrbits,
    BySortedWeights,
    BySymmetries,
    ClassCover,
    ClassVotes,
    HardDistribution,
    Leaf,
    MarginEvidence,
    Split,
    Substitution,
    WeightEvidence,
)
from verifier.families.base import Representation
from verifier.families.basis import Basis
from verifier.formats.question import member_writer
from verifier.margins.branching import Branch
from verifier.margins.orbits import MOST_VARIABLES_TO_LIST, Cover
from verifier.model.data import Json

if TYPE_CHECKING:
    from verifier.margins.class_margin import Margins
    from verifier.margins.class_weight import Weights
    from verifier.margins.weight import Tree


def margin_evidence(found: Margins, basis: Basis, question: Json) -> MarginEvidence:
    """The evidence for each bound that has any."""
    upper = lower = None
    if found.worst:
        concept, margin = found.worst
        upper = HardDistribution(
            member_writer(question["class"], basis.domain)(concept), margin.distribution.named(basis.domain)
        )
    if found.margins is not None:
        votes = ((concept, margin.weights) for concept, margin in found.margins)
        lower = _class_votes(votes, found.cover, basis, question)
    return MarginEvidence(upper, lower)


def weight_evidence(found: Weights, basis: Basis, question: Json) -> WeightEvidence:
    """The evidence for each bound that has any."""
    lower = branch_tree(found.worst[0], found.worst[1].tree, basis, question) if found.worst else None
    return WeightEvidence(
        lower, None if found.votes is None else _class_votes(found.votes, found.cover, basis, question)
    )


def branch_tree(concept: Representation, tree: Tree, basis: Basis, question: Json) -> BranchTree:
    """The evidence for a lower bound on one concept's weight."""
    used, write = _UsedVoters(basis, question), member_writer(question["class"], basis.domain)
    nodes: list[Split | Leaf] = []
    for node, children in tree.preorder():
        if children:
            form, bound = children[0].path[-1]
            nodes.append(Split(used.combination(dict(enumerate(form))), bound))
        else:
            amounts = node.multipliers.items()
            points = {basis.domain.name(key): amount for key, amount in amounts if isinstance(key, int)}
            branches = tuple((node.path.index(key), amount) for key, amount in amounts if isinstance(key, Branch))
            nodes.append(Leaf(points, branches))
    return BranchTree(write(concept), used.functions(), tuple(nodes))


def _class_votes(
    weighted: Iterable[tuple[Representation, dict[int, int]]],
    cover: Cover,
    basis: Basis,
    question: Json,
) -> ClassVotes:
    used, write = _UsedVoters(basis, question), member_writer(question["class"], basis.domain)
    votes = tuple(Vote(write(concept), used.combination(weights)) for concept, weights in weighted)
    return ClassVotes(used.functions(), votes, cover_evidence(cover, question))


def cover_evidence(cover: Cover, question: Json) -> ClassCover:
    """Why the cover's members stand for the class. Orbits are left to the family's word only if its rows are many."""
    if cover.is_for_halfspaces:
        return ByHardest() if cover.by == "hardest" else BySortedWeights()
    n = question["domain"].get("n", 0)
    if cover.by == "orbits" and n > MOST_VARIABLES_TO_LIST and not isinstance(question["class"], list):
        return ByOrbits()
    moves = (*cover.symmetries, *cover.operations.generators(n))
    return BySymmetries(symmetries=tuple(Substitution(move.variables, move.negate) for move in moves))


class _UsedVoters:
    """Numbers the basis functions that some evidence uses, so that each is written once."""

    def __init__(self, basis: Basis, question: Json) -> None:
        self._basis, self._write = basis, member_writer(question["basis"], basis.domain)
        self._places: dict[int, int] = {}

    def combination(self, by_row: dict[int, int]) -> Combination:
        places = self._places
        return tuple((places.setdefault(row, len(places)), weight) for row, weight in by_row.items() if weight)

    def functions(self) -> tuple[FamilyData, ...]:
        return tuple(self._write(self._basis.function(row)) for row in self._places)
