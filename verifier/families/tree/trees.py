"""Decision trees as representations: flat, so that no depth needs recursion."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from verifier.encodings.formula import constant
from verifier.encodings.points import OpenPoint
from verifier.families.base import Representation
from verifier.families.terms import formula_literal
from verifier.model.domain import Cube, Domain

Value = TypeVar("Value")
Seed = TypeVar("Seed")


class Shape(NamedTuple):
    """The three measures of a tree."""

    leaves: int
    depth: int
    rank: int

    def joined(self, other: Shape) -> Shape:
        """The shape of a node with these two subtrees."""
        rank = max(self.rank, other.rank) + (self.rank == other.rank)
        return Shape(self.leaves + other.leaves, max(self.depth, other.depth) + 1, rank)

    def within(self, bounds: Shape) -> bool:
        return self.leaves <= bounds.leaves and self.depth <= bounds.depth and self.rank <= bounds.rank


LEAF = Shape(1, 0, 0)


def leaf(label: bool) -> int:
    """The node that stands for a leaf with this label."""
    return -int(label)


@dataclass(frozen=True, repr=False)
class DecisionTree(Representation):
    """A binary tree that tests a variable at each inner node, and has a label at each leaf."""

    domain: Cube
    nodes: tuple[int, ...]
    """In preorder, the branch for 1 first. A test is its variable's number, and anything else is a `leaf`."""

    @classmethod
    def grown(cls, cube: Cube, root: Seed, expand: Callable[[Seed], tuple[int, list[Seed]]]) -> DecisionTree:
        """`expand` gives a node and the seeds of its subtrees, the one for 1 first."""
        nodes, waiting = [], [root]
        while waiting:
            node, below = expand(waiting.pop())
            nodes.append(node)
            waiting += reversed(below)
        return cls(cube, tuple(nodes))

    def _fold(self, at_leaf: Callable[[bool], Value], at_test: Callable[[int, Value, Value], Value]) -> Value:
        values: list[Value] = []
        for node in reversed(self.nodes):
            values.append(at_test(node, values.pop(), values.pop()) if node > 0 else at_leaf(bool(node)))
        return values.pop()

    @cached_property
    def shape(self) -> Shape:
        return self._fold(lambda _: LEAF, lambda _, then, otherwise: then.joined(otherwise))

    @property
    def size(self) -> int:
        return self.shape.leaves

    @cached_property
    def _zero_branches(self) -> dict[int, int]:
        """For the position of each test, that of its branch for 0."""
        branches, waiting = {}, []
        for position, node in enumerate(self.nodes):
            if node > 0:
                waiting.append(position)
            elif waiting:
                branches[waiting.pop()] = position + 1
        return branches

    def label(self, point: int) -> bool:
        self.domain.check(point)
        position = 0
        while (node := self.nodes[position]) > 0:
            position = position + 1 if point >> (self.domain.n - node) & 1 else self._zero_branches[position]
        return bool(node)

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        true, tables = (1 << domain.width) - 1, self.domain.variable_tables
        return self._fold(lambda label: true * label, lambda x, one, zero: tables[x - 1] & one | ~tables[x - 1] & zero)

    def label_at(self, point: OpenPoint) -> int:
        return self._fold(constant, lambda x, one, zero: point.gates.choose(point.literals[x], one, zero))

    def to_data(self) -> Any:
        return {"preorder": [{"test": node} if node > 0 else -node for node in self.nodes]}

    def __str__(self) -> str:
        def branch(variable: int, then: str, otherwise: str) -> str:
            return f"if x{variable} then {then if then.isdigit() else f'({then})'} else {otherwise}"

        return formula_literal(self.domain, self._fold(lambda label: f"{label:d}", branch))
