"""How the concepts of a class vote at each point, and what that says of a hypothesis."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from verifier.families.base import Listing, Representation
from verifier.families.urns import CONCEPTS
from verifier.model import bits
from verifier.model.bits import Labels, Rows
from verifier.model.domain import Domain
from verifier.model.matrix import Matrix
from verifier.oracles.guarantees import least_true_share

EXACT = "exact"
URN = "urn"
_FIRST_VOTERS = 128
_SCATTER = 2**31 - 1
PANEL_VOTES = 2**12
"""The median share of several panels is rounded to a number of votes out of so many."""


@dataclass(frozen=True, eq=False)
class Tally:
    """Of `total` concepts, `ones[x]` are true at x."""

    domain: Domain
    total: int
    ones: NDArray[np.int64]
    members: Listing | None = None
    """The concepts that voted: all of Cons, or draws from it."""
    guarantee: str = EXACT
    """How close the shares are to those in Cons."""
    population: int | None = None
    """The size of Cons in the `measure`: exact if `counted`, else an estimate."""
    counted: bool = True
    error: Fraction = Fraction(0)
    """The most by which the guarantee lets a share be wrong."""
    measure: str = CONCEPTS
    """What has one vote each: `concepts` or `representations`."""
    source: str = ""
    """`URN` for uniform draws. A family's urn and its encoding need not have the same set of representations."""
    ceiling: int | None = None
    """A proved bound on the population, where that is not counted."""
    leeway: int = 0
    """A point that `judge` gives may have so many votes more than the weakest. The error allows for that."""
    q: Fraction | None = None
    """If the shares are ratios of Stockmeyer's estimates, the q for which they decide line 15."""

    @classmethod
    def of(cls, matrix: Matrix) -> Tally:
        return cls(matrix.domain, len(matrix), matrix.ones(), population=len(matrix))

    @classmethod
    def of_listing(cls, cons: Listing) -> Tally:
        return replace(cls.of(cons.matrix), members=cons)

    def labels(self, hypothesis: Representation) -> Labels:
        return bits.labels_of(hypothesis.table(self.domain), len(self.ones))

    def agreeing(self, labels: Labels) -> NDArray[np.int64]:
        """How many concepts have these labels, point by point."""
        return np.where(labels, self.ones, self.total - self.ones)

    @property
    def majority(self) -> Labels:
        """Ties go to false."""
        return 2 * self.ones > self.total

    @property
    def majority_share(self) -> Fraction:
        """The share of the majority vote, which no hypothesis beats."""
        return Fraction(int(self.agreeing(self.majority).min(initial=self.total)), self.total)

    @property
    def is_divided(self) -> bool:
        """True only if two voters differ."""
        return bool((self.ones % self.total).any())

    @property
    def distinct_voters(self) -> int:
        """How many of the first voters are known to differ, if only in how they are written."""
        if self.members is None:
            return self.total
        return len(self.members.take(np.arange(min(len(self.members), _FIRST_VOTERS))).distinct())

    def assured(self, share: Fraction) -> Fraction:
        """The least that a hypothesis's true share can be under the guarantee, given what `judge` found."""
        leeway = Fraction(self.leeway, self.total)
        if self.source != URN or share <= leeway:
            return share - self.error
        return max(share - self.error, least_true_share(share - leeway, self.error - leeway))

    def stating(self, **facts: Any) -> Self:
        """The same votes, with these fields changed."""
        vars(changed := copy(self)).update(facts)
        return changed

    def weak_points(self, hypothesis: Representation, votes: int, most: int) -> list[tuple[int, int]]:
        """Pairs (votes for the hypothesis, point): the weakest point, and up to `most` others with under `votes`.

        Without a table they are only suggestions.
        """
        agreeing = self.agreeing(self.labels(hypothesis))
        weak = np.flatnonzero(agreeing < votes)
        # The very weakest are much alike, so a spread rules out more hypotheses.
        spread = weak[np.arange(most) * _SCATTER % len(weak)] if len(weak) > most else weak
        points = [int(agreeing.argmin()), *spread.tolist()] if len(agreeing) else []
        return [*zip(agreeing[points].tolist(), points, strict=True)]

    def judge(self, hypothesis: Representation) -> Choice:
        agreeing = self.agreeing(self.labels(hypothesis))
        if not len(agreeing):
            return Choice(hypothesis, Fraction(1), None)
        point = int(agreeing.argmin())
        return Choice(hypothesis, Fraction(int(agreeing[point]), self.total), point)


@dataclass(frozen=True)
class Choice:
    """A hypothesis, the least share of the concepts that agree with it at a point, and the first such point."""

    hypothesis: Representation
    share: Fraction
    point: int | None


class Jury:
    """Voters in panels. One panel has a vote for each seat. Of an odd number of them, the median share counts."""

    def __init__(self, panels: list[list[Representation]]) -> None:
        self.voters: list[Representation] = []
        """Each once."""
        numbers: dict[object, int] = {}
        self.panels = [[self._number(voter, numbers) for voter in panel] for panel in panels]
        """For each seat, the number of its voter."""
        self.total = len(panels[0]) if len(panels) == 1 else PANEL_VOTES

    def _number(self, voter: Representation, numbers: dict[object, int]) -> int:
        key = id(voter) if voter.__hash__ is None else voter
        if (number := numbers.setdefault(key, len(numbers))) == len(self.voters):
            self.voters.append(voter)
        return number

    def count(self, rows: Rows, points: int, *, half_up: bool = True) -> NDArray[np.int64]:
        """The votes at some points, from a packed row for each voter. Half a vote rounds up only for true."""
        ones = np.array([bits.column_sums(rows[panel], points) for panel in self.panels])
        if len(ones) > 1:
            seats = np.array([[len(panel)] for panel in self.panels])
            ones = np.sort((2 * self.total * ones + seats - (not half_up)) // (2 * seats), axis=0)
        votes: NDArray[np.int64] = ones[len(ones) // 2].copy()
        return votes
