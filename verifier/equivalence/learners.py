"""Other ways to choose the hypothesis of line 15. The rest of Figure 1 stays as it is."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

import numpy as np

from verifier.dimensions.littlestone import Littlestone
from verifier.equivalence.game.search import Game
from verifier.equivalence.oracles import EngineOracles
from verifier.families.base import Listing, Representation
from verifier.families.tables import Table
from verifier.model import bits
from verifier.model.matrix import Matrix
from verifier.model.run import ticking
from verifier.model.sample import Sample
from verifier.oracles.poll import Poll
from verifier.oracles.tally import Tally

MAJORITY_SHARE = Fraction(1, 4)
_TRIES_PER_SIZE = 20


class AnyConsistent(EngineOracles):
    """The first hypothesis that fits the sample, whatever its share."""

    def hypothesis(self, sample: Sample, tally: Tally, threshold: Fraction | None) -> Representation | None:
        return self.hypotheses.consistent(sample)

    @property
    def keeps_unanimous_labels(self) -> bool:
        return self.hypotheses is self.concepts

    def most_queries(self, concepts: int, points: int, threshold: Fraction | None) -> int | float:
        return super().most_queries(concepts, points, threshold) if self.keeps_unanimous_labels else points + 1


class Halving(EngineOracles):
    """The majority vote, which is the best share among all functions."""

    improper = True
    least_share = Fraction(1, 2)


@dataclass(frozen=True, repr=False)
class Vote(Table):
    """The table of a majority vote, with the concepts that cast it."""

    voters: tuple[Representation, ...] = ()


class Majority(EngineOracles):
    """The majority of a few random consistent concepts, as behind Theorem 4.

    Where under a quarter of Cons has a label, a majority of k draws has it with probability at most (3/4)^(k/2). So
    once k is a few times the logarithm of the number of points, most draws agree with a quarter of Cons everywhere.
    """

    improper = random = True
    least_share = MAJORITY_SHARE

    def state(self, sample: Sample, cons: int) -> Hashable:
        return cons, len(sample)  # each round has its own draws

    def hypothesis(self, sample: Sample, tally: Tally, threshold: Fraction | None) -> Representation | None:
        rng, members = self.rng(sample), tally.members
        for attempt in ticking(count()):
            voters = 2 * (attempt // _TRIES_PER_SIZE) + 1
            if isinstance(tally, Poll):
                members, rows = Listing.of([tally.draw(rng) for _ in range(voters)], tally.domain), [*range(voters)]
            else:
                assert members is not None
                rows = [rng.randrange(len(members)) for _ in range(voters)]
            labels = Tally.of(members.matrix.take(np.array(rows))).majority
            if (tally.agreeing(labels) >= math.ceil(MAJORITY_SHARE * tally.total)).all():
                break
        assert members is not None
        return Vote(tally.domain, bits.table_of(labels), voters=tuple(map(members.representation, rows)))


class StandardOptimal(EngineOracles):
    """Littlestone's: each point gets the label that leaves the larger Littlestone dimension."""

    improper = exhaustive = True
    _memory: tuple[Matrix, Littlestone] | None = None

    def hypothesis(self, sample: Sample, tally: Tally, threshold: Fraction | None) -> Representation | None:
        if self._memory is None:  # samples only grow, so the first round's concepts serve all later ones
            first = self.concepts.listing(sample).matrix
            self._memory = first, Littlestone(first)
        matrix, littlestone = self._memory
        alive, labels = _alive(matrix, sample), 0
        for point in range(matrix.width):
            true = alive & bits.table_of(matrix.column(point))
            labels |= (littlestone.dimension(true) > littlestone.dimension(alive ^ true)) << point
        return Table(tally.domain, labels)

    def most_queries_after(self, sample: Sample) -> int | float:
        if self._memory is None:
            return math.inf
        matrix, littlestone = self._memory
        return littlestone.dimension(_alive(matrix, sample)) + 1


class Optimal(EngineOracles):
    """A strategy with the fewest queries in the worst case."""

    exhaustive = True
    _memory: tuple[Matrix, Listing, Game] | None = None

    def hypothesis(self, sample: Sample, tally: Tally, threshold: Fraction | None) -> Representation | None:
        if self._memory is None:
            first, allowed = self.concepts.listing(sample).matrix, self.hypotheses.listing(sample)
            self._memory = first, allowed, Game(first, allowed.matrix)
        matrix, allowed, game = self._memory
        row = game.best_hypothesis(_alive(matrix, sample))
        # No strategy is finite if the hypotheses miss a concept, but the target may still be among them.
        return super().hypothesis(sample, tally, None) if row is None else allowed.representation(row)

    def most_queries_after(self, sample: Sample) -> int | float:
        if self._memory is None:
            return math.inf
        matrix, _, game = self._memory
        return game.value(_alive(matrix, sample))


def _alive(matrix: Matrix, sample: Sample) -> int:
    """Longer words are from earlier runs, and the matrix already fits them."""
    return bits.table_of(matrix.agreeing(Sample(pair for pair in sample.items() if pair[0] in matrix.domain)))


LEARNERS: dict[str, type[EngineOracles]] = {
    "best-share": EngineOracles,
    "majority": Majority,
    "halving": Halving,
    "soa": StandardOptimal,
    "any": AnyConsistent,
    "optimal": Optimal,
}
