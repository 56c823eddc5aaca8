"""The linear program with one weight for each group of interchangeable variables.

The average of optimal weights over the swaps that keep a concept is optimal too, so the margin is the same. That is
false of integer weights. Nothing here is believed: the weights and the distribution are measured on the whole program.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Mapping
from itertools import pairwise

import numpy as np

from verifier.margins.constraints import Group
from verifier.solvers.lp_rows import Row, Scaled


class Merging:
    """Takes weights from the groups to the voters, and rows the other way."""

    def __init__(self, groups: list[Group]) -> None:
        self.sizes = [len(group) for group in groups]
        self._signs = np.zeros((sum(self.sizes), len(groups)), np.int64)
        for column, group in enumerate(groups):
            self._signs[list(group), column] = list(group.values())
        self._groups = groups
        self._points: dict[Hashable, int] = {}

    def spread(self, weights: Scaled) -> Scaled:
        """The weight of each voter."""
        by_voter = [0] * len(self._signs)
        for group, weight in zip(self._groups, weights.numerators, strict=True):
            for voter, sign in group.items():
                by_voter[voter] = sign * weight
        return Scaled(by_voter, weights.denominator)

    def merged(self, row: Row) -> Row:
        """The row over the groups. Points that give the same one go by the name of the first."""
        coefficients = row.coefficients @ self._signs
        assert isinstance(row.key, int), "the row is that of a point"
        return Row(self._points.setdefault(coefficients.tobytes(), row.key), coefficients, row.bound)

    def evened_out(self, masses: Mapping[int, int]) -> Counter[int]:
        """Each mass shared among rotations of its point, so that the variables of a group all have the same load.

        As time runs from 0 to 1, each group makes one turn in equal steps. That gives at most n points for each one.
        """
        n, period = len(self._signs) - 1, math.lcm(*self.sizes)
        shared: Counter[int] = Counter()
        for point, mass in masses.items():
            turns = [turn for group in self._groups[1:] if len(turn := _turn(point, group, n)) > 1]
            times = sorted({0, period}.union(*(range(0, period, period // len(turn)) for turn in turns)))
            for start, end in pairwise(times):
                shared[point ^ sum(turn[start * len(turn) // period] for turn in turns)] += mass * (end - start)
        return shared


def _turn(point: int, group: Group, n: int) -> list[int]:
    """The bits that change at each rotation of the group's signed values, until the rotations repeat."""
    values = "".join("01"[(point >> n - variable & 1) == (sign > 0)] for variable, sign in group.items())
    places = [1 << n - variable for variable in group]
    return [
        sum(place for place, old, new in zip(places, values, values[step:] + values[:step], strict=True) if old != new)
        for step in range((values * 2).index(values, 1))
    ]
