"""Branch and bound over the cube, for a point at which few voters agree with a hypothesis.

On a subcube each gate is surely true, surely false or open. A subcube is dropped once enough voters surely agree with
each label that the hypothesis may have there. A clause-learning solver is a hundred times slower at this: it branches
on the voters, and learns clauses that name thousands of them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import reduce
from operator import and_, or_
from typing import Any

import numpy as np

from verifier.encodings.formula import FALSE, TRUE
from verifier.encodings.points import OpenPoint
from verifier.families.base import Representation
from verifier.model import bits
from verifier.model.bits import Labels
from verifier.model.domain import Cube
from verifier.model.run import tick
from verifier.oracles.tally import Jury

_AT_ONCE = 2**12
_WORK_PER_BATCH = 200


class TooHard(Exception):
    """The search has done the work that it was allowed."""


class _Bounds:
    """Gates on many subcubes at once. For each literal, a bit mask of those on which it is surely true, or false."""

    def __init__(self, subcubes: int) -> None:
        self.everywhere = (1 << subcubes) - 1
        self.true, self.false = {TRUE: self.everywhere, FALSE: 0}, {TRUE: 0, FALSE: self.everywhere}

    def literal(self, true: int, false: int) -> int:
        new = len(self.true)
        self.true[new] = self.false[-new] = true
        self.false[new] = self.true[-new] = false
        return new

    def all_of(self, literals: Iterable[int]) -> int:
        if len(inputs := [*literals]) < 2:
            return inputs[0] if inputs else TRUE
        return self.literal(
            reduce(and_, map(self.true.__getitem__, inputs)), reduce(or_, map(self.false.__getitem__, inputs))
        )

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of([-literal for literal in literals])

    def choose(self, condition: int, then: int, otherwise: int) -> int:
        skipped, taken = self.false[condition], self.true[condition]
        true, false = ((skipped | sure[then]) & (taken | sure[otherwise]) for sure in (self.true, self.false))
        return self.literal(true, false)

    def xor(self, left: int, right: int) -> int:
        return self.choose(left, -right, right)

    def reserve(self, clauses: int) -> None:
        """There are no clauses."""


class _Noted(list[int]):
    """Literals that note which of them are asked for."""

    def __init__(self, literals: Iterable[int]) -> None:
        super().__init__(literals)
        self.asked: list[int] = []

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and index:
            self.asked.append(abs(index) - 1)
        return super().__getitem__(index)


def _variables_read(function: Representation, cube: Cube) -> list[int]:
    """The positions of the variables that the function reads, in the order in which it does."""
    function.label_at(OpenPoint(_Bounds(0), literals := _Noted([TRUE] * (2 * cube.n + 1))))
    return literals.asked


def point_with_few_votes(
    cube: Cube,
    jury: Jury,
    hypothesis: Representation,
    target: Representation | None,
    votes: int,
    work: float = math.inf,
) -> int | None:
    """A point where the hypothesis has fewer than so many votes and differs from any target, or None if none is.

    Raises `TooHard` after so much `work`, whose unit is one voter on one batch of subcubes.
    """
    read = [place for function in (hypothesis, target) if function for place in _variables_read(function, cube)]
    order = [*dict.fromkeys([*read, *range(cube.n)])]

    def may_hold_one(values: Labels) -> Labels:
        """For subcubes that fix the first variables of `order` to a row of values each."""
        gates, inputs = _Bounds(count := len(values)), [FALSE] * cube.n
        columns = [*map(bits.table_of, values.T)]
        for rank, place in enumerate(order):
            sure = (columns[rank], gates.everywhere ^ columns[rank]) if rank < len(columns) else (0, 0)
            inputs[place] = gates.literal(*sure)
        point = OpenPoint.on_cube(gates, inputs)
        label, ballots = hypothesis.label_at(point), [voter.label_at(point) for voter in jury.voters]
        truth = None if target is None else target.label_at(point)
        undecided = np.zeros(count, np.bool_)
        for sure_of, sure_against in (gates.true, gates.false), (gates.false, gates.true):
            ruled_out = sure_against[label] | (0 if truth is None else sure_of[truth])
            if ruled_out != gates.everywhere:
                rows = bits.from_tables(map(sure_of.__getitem__, ballots), count)
                agreeing = jury.count(rows, count, half_up=sure_of is gates.true)
                undecided |= ~bits.labels_of(ruled_out, count) & (agreeing < votes)
        return undecided

    waiting = [np.zeros((1, 0), np.bool_)]
    while waiting:
        tick()
        if (work := work - len(jury.voters) - _WORK_PER_BATCH) < 0:
            raise TooHard
        values = waiting.pop()
        while values.shape[1] < cube.n and 2 * len(values) <= _AT_ONCE:
            values = np.column_stack([np.repeat(values, 2, axis=0), np.tile([False, True], len(values))])
        values = values[may_hold_one(values)]
        if len(values) and values.shape[1] == cube.n:
            return cube.from_bits(values[0, np.argsort(order)].tolist())
        waiting += [values[start : start + _AT_ONCE // 4] for start in range(0, len(values), _AT_ONCE // 4)]
    return None
