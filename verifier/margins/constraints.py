"""The rows of the linear program of one concept f: that f(x) · Σ w_j φ_j(x) ≥ 1 at each point x."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from verifier.margins.sums import Voters
from verifier.model.bits import Labels
from verifier.solvers.lp_rows import Row, Scaled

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

    def violated(self, weights: Scaled) -> tuple[int, list[Row]]:
        return self.voters.violated(self.target, weights)

    def least_sum(self, weights: Sequence[int]) -> int:
        return min(self.voters.weakest(self.target, weights, 1).values())
