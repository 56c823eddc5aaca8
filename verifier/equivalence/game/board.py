"""The pieces of the query game. Literals and sets of rows are as in `model.literals`."""

from __future__ import annotations

from functools import cached_property
from itertools import accumulate

import numpy as np

from verifier.model import bits
from verifier.model.literals import all_rows, literal_masks, rows_outside
from verifier.model.matrix import Matrix
from verifier.model.run import tick
from verifier.symmetry.automorphisms import Group, Permutation

LEAST_LABELS_FOR_ARRAYS = 2**17
"""From here on, NumPy counts a set of concepts faster than integers do."""


class Listed:
    """Hypotheses, of which a set is a mask of rows."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix
        self._masks = literal_masks(matrix)
        self.everything = all_rows(matrix)

    def having(self, hypotheses: int, literal: int) -> int:
        """Those of the set that have the literal."""
        return hypotheses & self._masks[literal]

    def table(self, hypotheses: int) -> int:
        """The labels of the first hypothesis in the set, a bit for each point."""
        return self._matrix.table(bits.lowest(hypotheses))


class Unrestricted:
    """All functions, of which a set is the mask of the literals they may have. One more bit keeps it above 0."""

    def __init__(self, points: int) -> None:
        self._points = points
        self.everything = (2 << 2 * points) - 1

    def having(self, hypotheses: int, literal: int) -> int:
        """Those of the set that have the literal."""
        return hypotheses & ~(1 << (literal ^ 1)) if hypotheses >> literal & 1 else 0

    def table(self, hypotheses: int) -> int:
        """The labels of the function in the set that is false wherever it may be, a bit for each point."""
        return bits.table_of(~bits.labels_of(hypotheses, 2 * self._points + 1)[:-1:2])


class Board:
    """Distinct concepts, and the hypotheses: a matrix on the same domain, or None for all functions."""

    def __init__(self, concepts: Matrix, hypotheses: Matrix | None) -> None:
        if len(concepts.distinct()) < len(concepts):
            raise ValueError("the concepts of a game must be distinct")
        self.concepts = concepts
        self.listed = hypotheses
        self.hypotheses = Unrestricted(concepts.width) if hypotheses is None else Listed(hypotheses)
        self.everything = all_rows(concepts)
        self.having = literal_masks(concepts)
        self.unaskable = 0 if hypotheses is None else rows_outside(concepts, hypotheses)
        self._true = self.having[1::2]

    @cached_property
    def group(self) -> Group:
        """The symmetries that keep both the concepts and the hypotheses."""
        others = [] if self.listed is None or self.listed is self.concepts else [self.listed]
        return Group([self.concepts, *others], large=True)

    @cached_property
    def _by_word(self) -> bits.Rows:
        """A row for each 64 concepts, with a word for each point."""
        return np.ascontiguousarray(bits.from_tables(self._true, len(self.concepts)).T)

    def ones(self, alive: int) -> list[int]:
        """For each point, how many of these concepts are true there."""
        if len(self.concepts) * self.concepts.width < LEAST_LABELS_FOR_ARRAYS:
            return [(alive & true).bit_count() for true in self._true]
        words = bits.from_tables([alive], len(self.concepts))[0]
        used = np.flatnonzero(words)
        ones: list[int] = np.bitwise_count(self._by_word[used] & words[used, None]).sum(axis=0, dtype=np.int32).tolist()
        return ones

    def plain_bound(self, alive: int) -> int:
        """Queries enough to ask any concept left each time: a counterexample removes it, and settles a point."""
        size = alive.bit_count()
        return min(size, 1 + sum(0 < ones < size for ones in self.ones(alive)))

    def size_bound(self, size: int) -> int:
        """Queries enough for any `size` concepts: one each, or fewer by halving if any function may be asked."""
        return size.bit_length() if self.listed is None else size

    def is_closed(self, alive: int) -> bool:
        """Whether these are all the concepts that fit some sample."""
        closure = self.everything
        for having in self.having:
            if alive & having == alive:
                closure &= having
        return closure == alive

    def options(self, alive: int) -> tuple[int, list[tuple[int, int]]]:
        """The hypotheses that agree with `alive` where it is unanimous, and the replies at the other points.

        A reply is how many concepts it leaves, and its literal. Most first, so each half has each point once.
        """
        size, having = alive.bit_count(), self.hypotheses.having
        useful, majorities, literal = self.hypotheses.everything, [], 0
        for ones in self.ones(alive):
            if ones == 0:
                useful = having(useful, literal)
            elif ones == size:
                useful = having(useful, literal + 1)
            else:
                majorities.append((ones, literal + 1) if 2 * ones > size else (size - ones, literal))
            literal += 2
        majorities.sort(reverse=True)
        return useful, majorities + [(size - left, literal ^ 1) for left, literal in reversed(majorities)]

    def against_best_share(self, alive: int) -> list[tuple[int, int]]:
        """The replies, as in `options`, to the hypothesis that the learner of `learn` asks about these concepts."""
        siding, replies = self.options(alive)
        for _, literal in sorted(replies[: len(replies) // 2], key=lambda reply: (-reply[0], reply[1])):
            if not (kept := self.hypotheses.having(siding, literal)):
                break
            siding = kept
        table = self.hypotheses.table(siding)
        return [(left, literal) for left, literal in replies if table >> (literal >> 1) & 1 != literal & 1]

    def essential(self, hypotheses: int, literals: list[int]) -> list[int]:
        """A minimal part of `literals` that none of the hypotheses has in full, given that none has them all."""
        kept: list[int] = []
        while hypotheses:
            tick()
            fitting = accumulate(literals, self.hypotheses.having, initial=hypotheses)
            last = next(place for place, left in enumerate(fitting) if not left) - 1
            kept.append(literals[last])
            hypotheses, literals = self.hypotheses.having(hypotheses, literals[last]), literals[:last]
        return kept[::-1]

    def standard_form(self, alive: int) -> tuple[bytes, Permutation]:
        """The sample of a closed set, after a symmetry. Sets with one form are images of each other."""
        size = alive.bit_count()
        counts = np.empty(len(self.having), np.uint64)
        counts[1::2] = self.ones(alive)
        counts[::2] = size - counts[1::2]
        symmetry = self.group.standardise(counts)
        return np.packbits(counts[symmetry] == size).tobytes(), symmetry
