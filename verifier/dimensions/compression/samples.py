"""Samples and schemes. A sample is a bit mask of literals, where the literal 2x + b gives point x the label b."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from operator import and_
from typing import Literal, NamedTuple

import numpy as np

from verifier.model import bits
from verifier.model.domain import Points
from verifier.model.literals import all_rows, literal_masks, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import spend

Form = Literal["labelled", "unlabelled", "proper", "stable"]
Permutation = tuple[int, ...]
"""The image of each literal."""

_POINTS_NOT_REMEMBERED = 4


class Rule(NamedTuple):
    """A sample that lies within `labels`, and has all the points of `key`, may be compressed to `key`."""

    key: int
    """What the decoder sees. An unlabelled point stands as both its literals."""
    labels: int


@dataclass(frozen=True)
class Scheme:
    """Rules that serve every realisable sample. Those of one key never disagree, and so define the decoder."""

    rules: list[Rule]
    symmetries: tuple[Permutation, ...] = ()
    """They generate a group that takes rules to rules."""


class Samples:
    """The realisable samples of a class, on one point for each way to split it.

    The other points change no value. A scheme on all points serves these. And a scheme on these serves all, if the
    compressor keeps the first copy that it has of a point, and the decoder reads a copy as the point.
    """

    def __init__(self, matrix: Matrix, form: Form) -> None:
        self.form = form
        columns = splitting_columns(matrix)
        self.points = list(columns)
        self.width = len(columns)
        labels = bits.unpack(bits.from_tables(columns.values(), len(matrix)), len(matrix)).T
        self.matrix = Matrix.from_labels(Points.numbered(self.width), labels)
        self.everything, self.masks = all_rows(matrix), literal_masks(self.matrix)
        both = np.stack((~labels, labels), axis=2).reshape(len(matrix), 2 * self.width)
        self.concepts = list(map(bits.to_table, bits.pack(both)))
        self._all_keys: dict[int, list[int]] = {}

    def key(self, literal: int) -> int:
        """What the decoder sees of a label that is kept."""
        return 3 << (literal & ~1) if self.form == "unlabelled" else 1 << literal

    def keys_within(self, sample: int, size: int) -> list[int]:
        """Each way to keep at most so many labels of a sample."""
        parts, keys = list(map(self.key, bits.members(sample))), [0]
        for count in range(1, size + 1):
            spend(3 * len(keys) * len(parts) // count)
            keys += map(sum, combinations(parts, count))
        return keys

    def keys(self, points: Sequence[int], size: int) -> Iterator[int]:
        """The keys of at most so many of the points, over all realisable samples."""
        labels = (0,) if self.form == "unlabelled" else (0, 1)
        stack = [(0, self.everything, 0, size)]
        while stack:
            key, alive, start, room = stack.pop()
            spend(10 + (12 * (len(points) - start) if room else 0), len(self.concepts))
            yield key
            for place in range(start, len(points) if room else 0):
                for literal in (2 * points[place] + label for label in labels):
                    if left := alive if self.form == "unlabelled" else alive & self.masks[literal]:
                        stack.append((key | self.key(literal), left, place + 1, room - 1))

    def all_keys(self, size: int) -> list[int]:
        """The keys of at most so many points."""
        if size not in self._all_keys:
            self._all_keys[size] = list(self.keys(range(self.width), size))
        return self._all_keys[size]

    def fitting(self, sample: int) -> int:
        """The rows that fit a sample, as a bit mask."""
        alive = self.everything
        for literal in bits.members(sample):
            alive &= self.masks[literal]
        return alive

    def unserved(self, rules: Sequence[Rule]) -> Iterator[int]:
        """Realisable samples that no rule serves. There is one at least, unless the rules are a scheme.

        Point by point, a sample has either label or none. Of two beginnings that leave the same concepts and the same
        rules, only one is followed. What is found is made minimal, since a short sample says more to a solver.
        """
        spend(len(rules) * (10 + self.width // 4))
        every_rule = (1 << len(rules)) - 1
        keeps, allows = (self._by_literal([rule[part] for rule in rules]) for part in (0, 1))
        branches = [
            [(0, self.everything, every_rule & ~keeps[2 * x] & ~keeps[2 * x + 1])]
            + [(1 << literal, self.masks[literal], allows[literal]) for literal in (2 * x, 2 * x + 1)]
            for x in range(self.width)
        ]
        seen, visits = set(), 0
        stack = [(0, 0, self.everything, every_rule)] if self.everything else []
        while stack:
            point, sample, alive, serving = stack.pop()
            if not (visits := visits + 1) & 63:
                spend(64 * 8, len(rules) // 4)
            if point == self.width:
                if not serving:
                    yield _shrunk(sample, branches)
                continue
            if point < self.width - _POINTS_NOT_REMEMBERED:
                if (point, alive, serving) in seen:
                    continue
                seen.add((point, alive, serving))
            for label, concepts, allowed in branches[point]:
                if left := alive & concepts:
                    stack.append((point + 1, sample | label, left, serving & allowed))

    def _by_literal(self, samples: list[int]) -> list[int]:
        """For each literal, which of the samples have it."""
        labels = bits.unpack(bits.from_tables(samples, 2 * self.width), 2 * self.width)
        return list(map(bits.to_table, bits.pack(np.ascontiguousarray(labels.T))))


def _shrunk(sample: int, branches: list[list[tuple[int, int, int]]]) -> int:
    """A part of an unserved sample that is unserved too, from dropping each label in turn if that keeps it so."""
    spend(8 * len(branches))
    taken = [options[sample >> 2 * point & 3] for point, options in enumerate(branches)]
    serving_later = list(accumulate((allowed for _, _, allowed in reversed(taken)), and_, initial=-1))
    serving_later.pop()
    serving = -1
    for (label, _, allowed), ((_, _, without), _, _) in zip(taken, branches, strict=True):
        if serving & without & serving_later.pop():
            serving &= allowed
        else:
            serving &= without
            sample &= ~label
    return sample
