"""Decision trees. Size is the number of leaves, and one tree must meet the bounds on leaves, depth and rank at once.

A leaf has depth and rank 0. A test has the larger rank of its subtrees, or one more if they are equal. Replacing a
test by one of its subtrees raises none of the three measures.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np

from verifier.encodings.formula import Formula
from verifier.families import data
from verifier.families.base import ConceptClass, Encoding, Listing, Progress, Ranking, Representation
from verifier.families.everything import Everything
from verifier.families.tree.encoding import TreeEncoding
from verifier.families.tree.listing import list_trees
from verifier.families.tree.ranking import MOST_LEAVES, rank_trees
from verifier.families.tree.trees import DecisionTree, Shape, leaf
from verifier.model import bits
from verifier.model.bits import Indices
from verifier.model.domain import Cube
from verifier.model.run import tick
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance

MOST_LEAVES_FOR_THE_SOLVER = 4
"""It rules out so many sooner than the compiled search is loaded."""


@dataclass(frozen=True)
class DecisionTrees(ConceptClass):
    """The functions of decision trees within the bounds on leaves, depth and rank."""

    domain: Cube
    leaves: int | None = None
    depth: int | None = None
    rank: int | None = None

    name = "decision-tree"
    measure = "leaves"
    least_size = 1

    def _largest(self, sample: Sample | None = None) -> Shape:
        """Bounds that lose no concept: no path tests a variable twice, and some point reaches each leaf."""
        depth = min(bound for bound in (self.domain.n, self.depth) if bound is not None)
        rank = min(bound for bound in (depth, self.rank) if bound is not None)
        # One subtree has a lower rank, so the most leaves follow Pascal's rule.
        leaves = 1 << depth if rank == depth else sum(comb(depth, turns) for turns in range(rank + 1))
        return Shape(self.within_bound(leaves, leaves if sample is None else max(len(sample), 1)), depth, rank)

    @property
    def symmetries(self) -> Invariance:
        return Invariance.NPN

    @property
    def contained_in(self) -> dict[str, int | None]:
        return {"dnf": self.depth, "cnf": self.depth, "decision-list": self.rank}

    def enough_size(self, sample: Sample | None = None) -> int:
        return self._largest(sample).leaves

    def count(self, sample: Sample) -> int | None:
        return Everything(self.domain).count(sample) if self.enough_size() == self.domain.size else None

    def urn(self, sample: Sample) -> Ranking | None:
        largest = self._largest()
        return rank_trees(self, self.domain, largest, sample) if 1 <= largest.leaves <= MOST_LEAVES else None

    def construct(self, sample: Sample) -> Representation | None:
        """Split greedily, by Gini impurity."""
        inputs = bits.inputs_of(sample, self.domain.n)
        labels = np.array(list(sample.values()), np.bool_)

        def expand(rows: Indices) -> tuple[int, list[Indices]]:
            tick()
            positive = rows[labels[rows]]
            if len(positive) in (0, len(rows)):
                return leaf(len(positive) > 0), []
            ones, hits = inputs[rows].sum(axis=0), inputs[positive].sum(axis=0)
            sides = (ones, hits), (len(rows) - ones, len(positive) - hits)
            impurity = sum(true * (points - true) / np.maximum(points, 1) for points, true in sides)
            best = int(np.where(ones % len(rows), impurity, np.inf).argmin())
            return best + 1, [rows[inputs[rows, best]], rows[~inputs[rows, best]]]

        tree = DecisionTree.grown(self.domain, np.arange(len(sample)), expand)
        return tree if tree.shape.within(self._largest()) else None

    def narrow_size(self, sample: Sample, lower: int, best: Representation | None) -> Iterator[Progress]:
        largest = self._largest(sample)
        upper = best.size if best else largest.leaves + 1
        if upper <= MOST_LEAVES_FOR_THE_SOLVER + 1 or len(set(sample.values())) < 2:
            return
        if best is None and largest.rank < min(largest.depth, largest.leaves.bit_length() - 1):
            return  # the solver may soon show that the rank rules out every tree
        from verifier.families.tree.search import fewest_leaves

        depth = largest.depth if largest.depth < self.domain.n else None
        for least, tree in fewest_leaves(self.domain, sample, depth, lower, upper):
            if tree and tree.shape.within(largest):  # the search knows no rank, but its lower bounds hold for any
                best = tree
            yield least, best

    def plainly_rules_out(self, sample: Sample, size: int) -> bool:
        from verifier.families.tree import plain

        return size <= plain.MOST_LEAVES and not plain.has_tree(self.domain, sample, size, self._largest().depth)

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        return list_trees(self, self.domain, self._largest()).agreeing(sample)

    def encode(self, formula: Formula, sample: Sample | None = None) -> Encoding:
        return TreeEncoding(formula, self.domain, self._largest(sample))

    def from_data(self, raw: Any) -> Representation:
        nodes, missing = [], 1
        for node in data.items(data.field(raw, "preorder")):
            data.require(missing, "the tree goes on past its last leaf")
            is_test = isinstance(node, dict)
            nodes.append(data.integer(data.field(node, "test"), 1, self.domain.n) if is_test else leaf(data.flag(node)))
            missing += 1 if is_test else -1
        data.require(not missing, "a branch of the tree has no leaf")
        tree = DecisionTree(self.domain, tuple(nodes))
        data.at_most(tree.size, self.leaves, self.measure)
        data.at_most(tree.shape.depth, self.depth, "as its depth")
        data.at_most(tree.shape.rank, self.rank, "as its rank")
        return tree
