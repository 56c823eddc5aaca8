"""The exact tally of an affine Cons, such as the parities that fit a sample.

The label at a point is an affine function of the bits of a concept's rank. So it is constant, or true for just half of
the concepts, and the ranks 0, 1, 2, 4, ... show which. Draws would not do: to find the point at which most of them are
wrong is to decode a random linear code.
"""

from __future__ import annotations

import math
from random import Random

import numpy as np
from numpy.typing import NDArray

from verifier.families.base import Ranking, Representation
from verifier.model import bits
from verifier.model.bits import Rows
from verifier.model.domain import Domain
from verifier.oracles.poll import Poll
from verifier.oracles.tally import Jury, Tally
from verifier.solvers.calls import AtMost


class _Basis(Jury):
    """Has two votes, and splits them wherever its voters differ."""

    def __init__(self, voters: list[Representation]) -> None:
        super().__init__([voters])
        self.total = 2

    def count(self, rows: Rows, points: int, *, half_up: bool = True) -> NDArray[np.int64]:
        ones = bits.column_sums(rows, points)
        return np.where(ones == len(rows), 2, np.minimum(ones, 1))


class AffinePoll(Poll):
    """The vote of an affine ranking of two or more concepts."""

    _most_voters_for_a_solver = math.inf

    def __init__(self, ranking: Ranking, domain: Domain, near: list[int]) -> None:
        self._ranking = ranking
        ranks = [0, *(1 << place for place in range(ranking.size.bit_length() - 1))]
        facts = Tally(domain, 2, np.zeros(0, np.int64), population=ranking.size)
        super().__init__(facts, _Basis([*map(self._concept, ranks)]), 0, near)

    def _concept(self, rank: int) -> Representation:
        concept = self._ranking.concept(rank)
        assert concept is not None
        return concept

    def draw(self, rng: Random) -> Representation:
        return self._concept(rng.randrange(self._ranking.size))

    def _fewer_than(self, votes: int, hypothesis: Representation) -> list[AtMost]:
        (agreeing,) = self._agreements(hypothesis)
        return [(agreeing, 0 if votes == 1 else len(agreeing) - 1)]

    def _solved(self, hypothesis: Representation, target: Representation | None, votes: int | None) -> int | None:
        if votes == 1 and hypothesis in self._jury.voters:
            return None
        return super()._solved(hypothesis, target, votes)
