"""The vocabulary of the linear programs: minimise Σ|w_j| subject to rows a·w ≥ b, all in integers."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Row(NamedTuple):
    """coefficients · w ≥ bound. A bound on one weight is a row too."""

    key: Hashable
    """The caller's name for the row. It must be the same whenever the row comes up, or the search may not end."""
    coefficients: NDArray[np.signedinteger[Any]]
    bound: int


class Scaled(NamedTuple):
    """Rational numbers over one positive denominator."""

    numerators: Sequence[int]
    denominator: int


Separator = Callable[[Scaled], Iterable[Row]]
"""Some of the rows that these weights violate: none only if they violate none."""


@dataclass(frozen=True)
class Solution:
    """Non-negative multipliers y of the rows, in any scale, prove Σ|w_j| ≥ y·b / max_j |(yA)_j|.

    In the last solution that bound is the sum of `weights`, or else infinite, and `weights` is None.
    """

    weights: Scaled | None
    multipliers: Mapping[Hashable, int]


class Corner(NamedTuple):
    """A simplex basis: as many rows that hold with equality as weights that may be other than 0."""

    rows: frozenset[int] = frozenset()
    weights: frozenset[tuple[int, int]] = frozenset()
    """Each is a column and its sign."""


class Proposal(NamedTuple):
    """What floating point suggests, which exact arithmetic must confirm."""

    corner: Corner
    weights: Floats
    multipliers: Floats


class Rows:
    """The rows met so far, numbered in order of arrival."""

    def __init__(self, columns: int, known: Iterable[Row] = (), costs: Sequence[int] = ()) -> None:
        self.costs = list(costs) or [1] * columns
        """What a unit of each weight adds to the sum that is minimised."""
        self.coefficients = np.empty((0, columns), np.int64)
        self.bounds: list[int] = []
        self.keys: list[Hashable] = []
        self.add(known)
        self.permanent = len(self.keys)
        """The first rows cannot be dropped, since no separator would bring them back."""

    def add(self, rows: Iterable[Row]) -> bool:
        """Whether any was new."""
        known = set(self.keys)
        new = {row.key: row for row in rows if row.key not in known}
        self.coefficients = np.vstack([self.coefficients, *(row.coefficients for row in new.values())])
        self.bounds += (row.bound for row in new.values())
        self.keys += new
        return bool(new)

    def keep(self, rows: list[int]) -> None:
        self.coefficients = self.coefficients[rows]
        self.bounds = [self.bounds[row] for row in rows]
        self.keys = [self.keys[row] for row in rows]

    def solution(self, weights: Scaled | None, multipliers: Iterable[tuple[int, int]]) -> Solution:
        return Solution(weights, {self.keys[row]: amount for row, amount in multipliers if amount > 0})
