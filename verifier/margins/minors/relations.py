"""The checker's relations between minors, as tables that say what each partial choice of signs implies."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from verifier.checker.minors import Relation, minor_numbers, minor_relations
from verifier.checker.rows import Rows
from verifier.model.bits import Indices
from verifier.model.run import ticking

Signs = NDArray[np.int8]
"""For each minor, by its number from 1: +1, -1, or 0 if it is not known. Number 0 is padding."""


class Relations:
    """A *side* is a set of at most two terms of a relation. It *holds* if d times its sum is at least that of the rest.

    Side 0 is empty, so where it holds the signs are impossible. A relation's *code* has a ternary digit for each of its
    minors, which is the sign modulo 3.
    """

    def __init__(self, part: Rows, rank: int, d: int | None) -> None:
        self.listed = minor_relations(part, rank, d)
        self.numbers = minor_numbers(part.width, rank)
        width = rank + 1
        self.sides = [sum(1 << i for i in side) for size in range(3) for side in combinations(range(width), size)]
        self.members = [[minor for term in relation.terms for minor in term] for relation in self.listed]
        self.minors = _padded(self.members, max(6, width))
        self.terms = np.array([_padded([*each.terms, *[()] * (width - len(each.terms))], 2) for each in self.listed])
        examples = {(len(each.terms[0]), each.patterns): each for each in self.listed}
        kinds = {key: kind for kind, key in enumerate(examples)}
        self.kinds = np.array([kinds[len(each.terms[0]), each.patterns] for each in self.listed])
        self.tables = np.array([self._table(each) for each in ticking(examples.values())])
        """By kind and code, a bit for each side that holds whatever the unknown signs are."""
        owners, places = np.nonzero(self.minors)
        order = np.argsort(self.minors[owners, places], kind="stable")
        self.uses = np.column_stack([owners, 3**places])[order].reshape(len(self.numbers), -1, 2)
        """For each minor, from the first: the relations that it is in, with the value of its digit."""

    def _table(self, relation: Relation) -> NDArray[np.int64]:
        count, digits = len(relation.terms), len(relation.terms) * len(relation.terms[0])
        bits = np.arange(1 << digits)[:, None] >> np.arange(digits) & 1
        negatives = bits.reshape(len(bits), count, -1).sum(axis=2) % 2 @ (1 << np.arange(count))
        differences = negatives[:, None] ^ np.array(list(relation.patterns))
        holding = np.zeros(len(bits), np.int64)
        for place, side in enumerate(self.sides):
            if side < 1 << count:
                holding |= (differences & ~side == 0).any(axis=1).astype(np.int64) << place
        table = holding.reshape((2,) * digits)
        for axis in range(digits):
            table = np.concatenate([np.bitwise_and.reduce(table, axis, keepdims=True), table], axis)
        return np.resize(table.ravel(), 3 ** self.minors.shape[1])

    def codes(self, signs: Signs) -> Indices:
        """The code of each relation."""
        found: Indices = signs[self.minors] % 3 @ 3 ** np.arange(self.minors.shape[1])
        return found

    def holding(self, signs: Signs) -> tuple[Indices, Indices]:
        """The relation and the bits of each side that holds, and has no part that does."""
        sides = np.array(self.sides)
        holds = self.tables[self.kinds, self.codes(signs)][:, None] >> np.arange(len(sides)) & 1
        alone = holds[:, 1 : 1 + self.terms.shape[1]] @ (1 << np.arange(self.terms.shape[1]))
        relations, places = np.nonzero(holds * ((alone[:, None] & sides == 0) | (sides & sides - 1 == 0)))
        return relations, sides[places]

    def reason(self, relation: int, side: int, literals: Sequence[int]) -> list[int]:
        """As few of these signs of the relation's minors as make the side hold. The first are dropped first."""
        table, bit, members = self.tables[self.kinds[relation]], 1 << self.sides.index(side), self.members[relation]
        digits = [3 ** members.index(abs(literal)) * (1 if literal > 0 else 2) for literal in literals]
        code, kept = sum(digits), []
        for literal, digit in zip(literals, digits, strict=True):
            if table[code - digit] & bit:
                code -= digit
            else:
                kept.append(literal)
        return kept

    def moved(self, symmetries: Indices) -> Indices:
        """For each signed permutation of the points, the literal that each minor becomes. Column 0 is padding."""
        subsets = np.array(list(self.numbers))
        number_of = np.zeros(1 << symmetries.shape[1], np.int16)
        number_of[(1 << subsets).sum(axis=1)] = np.arange(1, len(subsets) + 1)
        columns = symmetries.astype(np.int8)[:, subsets]
        points = np.abs(columns) - 1
        odd = np.logical_xor.reduce(columns < 0, axis=2)
        for i, j in combinations(range(subsets.shape[1]), 2):
            odd ^= points[..., i] > points[..., j]
        images = number_of[(1 << points.astype(np.int32)).sum(axis=2)]
        return np.pad(np.where(odd, -images, images), ((0, 0), (1, 0)))


def _padded(rows: Sequence[Sequence[int]], width: int) -> Indices:
    return np.array([[*row, *[0] * (width - len(row))] for row in rows])
