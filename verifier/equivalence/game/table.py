"""The query game on few points, solved for every sample at once, one more query at a time.

A sample is lost with no queries if a concept fits it. It is won with k + 1 if some hypothesis fits it and each
counterexample to that hypothesis leads to a sample that is won with k, or, with membership queries, if both labels of
some point do.

The first six points are inner and the rest outer. A set of samples is an array of words. The row is a labelling of the
inner points, and the bit says which of them the sample holds. The column has a ternary digit for each outer point:
0 if the sample lacks it, and else 1 + its label. So a sample that lacks inner points is in several rows.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator

import numpy as np

from verifier.equivalence.game.board import Board
from verifier.model import bits
from verifier.model.bits import Indices, Rows
from verifier.model.matrix import Matrix
from verifier.model.run import tick

BATCH_WORDS = 2**15
"""How many words are worked on at once, so that they stay in the cache. No value depends on it."""

_INNER = 6
_LACKING = [np.uint64(sum(1 << held for held in range(64) if not held >> point & 1)) for point in range(_INNER)]
"""For each inner point, the bits of the samples without it."""


def words_per_query(board: Board) -> int:
    """About how many words the table works through for each further query."""
    outer = max(0, board.concepts.width - _INNER)
    return int(64 * 3**outer + 4 * (len(board.listed or ()) << outer))


def most_bytes(board: Board) -> int:
    """The memory of the table in the longest game: a set of samples for each bit of the queries, and two to work in."""
    points = board.concepts.width
    return int(8 * 64 * 3 ** max(0, points - _INNER) * ((points + 2).bit_length() + 2))


class SampleTable:
    """A `Solver` whose work grows as 3^points, however hard the game is."""

    def __init__(self, concepts: Matrix, hypotheses: Matrix, *, membership: bool = False) -> None:
        self._membership = membership
        self._concepts = concepts.rows[:, 0].astype(np.intp)
        tables = hypotheses.rows[:, 0].astype(np.intp)
        self._hypotheses = tables[np.argsort(tables & 63, kind="stable")]  # row by row, for the cache
        # Points that make up the number are false in every function, and so change nothing.
        self._outer = max(0, concepts.width - _INNER)
        self._columns = int(3**self._outer)
        lost = np.zeros(64 * self._columns, np.uint64)
        for _, cells, _ in self._fitted(self._concepts):
            lost[cells] = ~np.uint64(0)
        self._spread(lost)
        self._state = 0, lost, {0: lost}
        """A number of queries, the samples lost with it, and by bit the Gray code of how often each was lost so far.

        It is replaced whole, so that an interruption leaves it true.
        """

    def enough(self, alive: int, queries: int) -> Generator[None, None, bool]:
        """Whether the queries suffice for these concepts, which are all that fit some sample. It pauses."""
        rows = self._concepts[bits.labels_of(alive, len(self._concepts))]
        labels = int(rows[0])
        held = ~int(np.bitwise_or.reduce(rows ^ labels))
        digits = ((held >> point & 1) << (labels >> point & 1) for point in range(_INNER, _INNER + self._outer))
        cell = (labels & 63) * self._columns + sum(digit * 3**place for place, digit in enumerate(digits))
        while True:
            solved, _, code = self._state
            losses = 0
            for place, plane in code.items():
                losses ^= (int(plane[cell]) >> (held & 63) & 1) * ((2 << place) - 1)
            if losses <= solved or queries <= solved:
                return losses <= queries
            self._allow_another_query()
            yield

    def _fitted(self, tables: Indices) -> Iterator[tuple[Indices, Indices, Indices]]:
        """In batches: functions, the cell that each fits for each set of outer points, and the digits that deny it."""
        size = BATCH_WORDS >> self._outer
        places = np.arange(self._outer)[:, None]
        for start in range(0, len(tables), size):
            tick()
            batch = tables[start : start + size]
            labels = batch >> _INNER + places & 1
            cells = np.empty((1 << self._outer, len(batch)), np.intp)
            cells[0] = (batch & 63) * self._columns
            for place, digit in enumerate((1 + labels) * 3**places):
                np.add(cells[: 1 << place], digit, out=cells[1 << place : 2 << place])
            yield batch, cells, (2 - labels) * 3**places

    def _allow_another_query(self) -> None:
        solved, lost, code = self._state
        won = np.zeros(len(lost), np.uint64)
        for batch, cells, counterexamples in self._fitted(self._hypotheses):
            exposed = np.zeros(cells.shape, np.uint64)
            for place, digit in enumerate(counterexamples):
                shape = -1, 2, len(batch) << place
                exposed.reshape(shape)[:, 0] |= lost.take(cells.reshape(shape)[:, 0] + np.tile(digit, 1 << place))
            hopeful = lost.take(cells) & ~exposed
            kept = np.flatnonzero(hopeful)
            cells, hopeful = cells.take(kept), hopeful.take(kept)
            rows = cells // self._columns
            for point, lacking in enumerate(_LACKING):
                flipped = cells + ((rows ^ 1 << point) - rows) * self._columns
                hopeful &= ~(lost.take(flipped) >> np.uint64(1 << point) & lacking)
            np.bitwise_or.at(won, cells, hopeful)
        if self._membership:
            self._win_by_membership(lost, won)
        self._spread(won)
        lost = np.bitwise_and(lost, np.invert(won, out=won), out=won)
        place = bits.lowest(solved + 2)
        self._state = solved + 1, lost, {**code, place: code[place] ^ lost if place in code else lost}

    def _win_by_membership(self, lost: Rows, won: Rows) -> None:
        """Add to `won` the samples that lack a point of which neither label is `lost`."""
        by_row, won_by_row = lost.reshape(64, self._columns), won.reshape(64, self._columns)
        for row in range(64):
            tick()
            for point, lacking in enumerate(_LACKING):
                if not row >> point & 1:  # `_spread` copies it to the other row
                    won_by_row[row] |= ~(by_row[row] | by_row[row | 1 << point]) >> np.uint64(1 << point) & lacking
            for place in range(self._outer):
                digits = by_row[row].reshape(-1, 3, 3**place)
                won_by_row[row].reshape(digits.shape)[:, 0] |= ~(digits[:, 1] | digits[:, 2])

    def _spread(self, samples: Rows) -> None:
        """Put each sample in all of its rows."""
        by_row = samples.reshape(64, self._columns)
        for start in range(0, self._columns, BATCH_WORDS // 32):
            block = by_row[:, start : start + BATCH_WORDS // 32].copy()
            for point, lacking in enumerate(_LACKING):
                pairs = block.reshape(32 >> point, 2, -1)
                pairs |= ((pairs[:, 0] | pairs[:, 1]) & lacking)[:, None]
            by_row[:, start : start + BATCH_WORDS // 32] = block
