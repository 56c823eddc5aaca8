"""The rows of the linear program of one concept f: that f(x) · Σ w_j φ_j(x) ≥ 1 at each point x."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from verifier.margins.sums import Voters
from verifier.model.bits import Labels
from verifier.model.limits import fits_in_memory
from verifier.solvers.lp_rows import Row, Scaled

FEWEST_DENSE_COLUMNS, _MOST_POINTS_PER_COLUMN, _MOST_DENSE_CELLS = 64, 128, 2**25

Group = dict[int, int]
"""Voters whose weights may be taken as equal, each times its sign, ±1."""


class Constraints(ABC):
    """They are too many to write down, so a search asks for those that its weights violate."""

    @property
    @abstractmethod
    def columns(self) -> int:
        """The number of weights."""

    @abstractmethod
    def rows(self, points: Sequence[int]) -> list[Row]:
        """The row of each of the points, which are the keys."""

    @abstractmethod
    def violated(self, weights: Scaled) -> tuple[int, list[Row]]:
        """The least sum that the numerators give, and some rows that the weights violate, if any do."""

    @abstractmethod
    def least_sum(self, weights: Sequence[int]) -> int:
        """The least of f(x) · Σ w_j φ_j(x) over all points."""

    def every_row(self) -> list[Row]:
        """All the rows, where it pays to write them down, and otherwise none."""
        return []

    def groups(self) -> list[Group]:
        """On the default basis, the constant and then the variables that seem interchangeable. None need be found."""
        return []


@dataclass(frozen=True)
class Tabled(Constraints):
    """From the labels of the concept and of the basis at every point."""

    target: Labels
    voters: Voters

    @property
    def columns(self) -> int:
        return len(self.voters)

    def rows(self, points: Sequence[int]) -> list[Row]:
        return self.voters.rows(self.target, points)

    def every_row(self) -> list[Row]:
        points, cells = len(self.target), len(self.target) * self.columns
        pays = FEWEST_DENSE_COLUMNS <= self.columns <= points <= _MOST_POINTS_PER_COLUMN * self.columns
        return self.rows(range(points)) if pays and cells <= _MOST_DENSE_CELLS and fits_in_memory(64 * cells) else []

    def violated(self, weights: Scaled) -> tuple[int, list[Row]]:
        return self.voters.violated(self.target, weights)

    def least_sum(self, weights: Sequence[int]) -> int:
        return min(self.voters.weakest(self.target, weights, 1).values())
