"""The least cover of some rows by columns, where the rules of `reducing` no longer apply."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain

import numpy as np

from verifier.families.minimising import kernels
from verifier.families.minimising.cuts import Row, missed_rows
from verifier.families.minimising.kernels import TAKEN, WHOLE, Lists, Walk
from verifier.model import bits, pacing
from verifier.model.limits import check_memory
from verifier.model.run import tick

STEPS_PER_ROW, STEPS_PER_TURN = 50, 2000
_RELAXING_STEPS, _RELAXING_TURNS = 100, 6
_LEAST_USEFUL_LOAD, _WEIGHT_OF_A_WHOLE_PRICE, _SHUNNED = 0.97, 1000, 2**40
CUTTING_ROUNDS = 20


class Covering:
    """A `cover`, by the positions of its columns, and a `lower` bound on the size of any. `narrow` closes the gap."""

    def __init__(self, columns: Sequence[int]) -> None:
        by_row: dict[int, list[int]] = {}
        for place, column in enumerate(columns):
            for row in bits.members(column):
                by_row.setdefault(row, []).append(place)
        self._rows, self._width = [Row(tuple(places)) for places in by_row.values()], len(columns)
        self._lists = self._rows_of(), _lists([row.columns for row in self._rows])
        self._shares, self._prices = np.zeros(self._width, np.intp), np.zeros(len(self._rows), np.intp)
        self._loads, self._best, self._steps = 0 * self._shares, np.ones(self._width, np.bool_), 2
        self.lower = 1
        self._relax()
        self._start_walk(0)
        self.wander(STEPS_PER_ROW * len(self._rows))

    @property
    def cover(self) -> list[int]:
        places: list[int] = np.flatnonzero(self._best).tolist()
        return places

    def narrow(self) -> Iterator[None]:
        """Closes the gap, with a pause whenever a bound may have moved."""
        for _ in range(CUTTING_ROUNDS):
            if self.lower == len(self.cover) or not self._cut():
                break
            self._start_walk(_LEAST_USEFUL_LOAD)
            self.wander(STEPS_PER_ROW * len(self._lists[1].starts))
            yield
        while self.lower < len(self.cover):
            yield from self._branch()

    def _rows_of(self) -> Lists:
        rows_of: list[list[int]] = [[] for _ in range(self._width)]
        for number, row in enumerate(self._rows):
            for column in row.columns:
                rows_of[column].append(number)
        return _lists(rows_of)

    def _demands(self) -> bits.Indices:
        return np.array([row.demand for row in self._rows], np.intp)

    def _start_walk(self, least_load: float) -> None:
        """A new walk, which shuns the columns with less load than this, since the best covers have few of them."""
        rows, (starts, items) = len(self._lists[1].starts) - 1, self._lists[0]
        weights = 1 + self._prices[:rows] * _WEIGHT_OF_A_WHOLE_PRICE // WHOLE
        gains = np.add.reduceat(weights[items[:-1]], starts[:-1].astype(np.intp))
        gains[self._loads < least_load * WHOLE] -= _SHUNNED
        self._walk = Walk(np.zeros(self._width, np.bool_), self._best, weights, 0 * weights, gains, 0 * gains)

    def wander(self, steps: int) -> None:
        for _ in range(1 + steps // STEPS_PER_TURN):
            tick()
            if self.lower < len(self.cover):
                kernels.wander(*self._lists, self._walk, self._steps, self._steps + STEPS_PER_TURN)
                self._steps += STEPS_PER_TURN

    def _relax(self) -> None:
        problem = self._rows_of(), self._width, self._demands(), self._shares, self._prices, self._loads
        for _ in range(_RELAXING_TURNS):
            tick()
            bound = kernels.relax(*problem, _RELAXING_STEPS, WHOLE * self._width)
            self.lower = max(self.lower, -(-bound // WHOLE))

    def _cut(self) -> bool:
        """Adds rows that lift the relaxation, in place of those that no longer do. Returns whether there were any."""
        given = len(self._lists[1].starts) - 1
        found = missed_rows(self._rows, (self._shares / WHOLE).tolist())[: 1 + given // 4]
        kept = [number for number, price in enumerate(self._prices) if number < given or price > WHOLE >> 7]
        self._rows = [*map(self._rows.__getitem__, kept), *found]
        self._prices = np.append(self._prices[kept], np.zeros(len(found), np.intp))
        self._relax()
        return bool(found)

    def _branch(self) -> Iterator[None]:
        """Finds a cover as small as the lower bound, or raises that. The walk gets a share of the time."""
        levels = self.lower + 2
        check_memory(9 * levels * (self._width + len(self._rows)), "the search for a cover")
        states = np.zeros((levels, self._width), np.int8)
        shares, prices = (np.tile(start, (levels, 1)) for start in (self._shares, self._prices))
        for ending in pacing.turns(partial(kernels.branch, self._rows_of(), self._demands(), states, shares, prices)):
            if ending is None:
                self.wander(STEPS_PER_TURN)
            elif ending.found:
                self._best[:] = states[ending.depth] == TAKEN
            else:
                self.lower += 1
            yield
            if self.lower == len(self.cover):
                return


def _lists(lists: Sequence[Sequence[int]]) -> Lists:
    starts = np.fromiter(accumulate(map(len, lists), initial=0), np.uint32)
    return Lists(starts, np.fromiter(chain(*lists, [0]), np.uint32))  # one to spare, for a write that is not kept
