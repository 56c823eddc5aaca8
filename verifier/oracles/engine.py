"""The questions that Figure 1 asks about one class, and the engine that answers them from a listing."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from verifier.families.base import ConceptClass, Listing, Progress, Representation
from verifier.model import bits
from verifier.model.bounds import Ground
from verifier.model.iterators import last
from verifier.model.run import tick
from verifier.model.sample import Sample
from verifier.oracles.tally import Choice, Tally

Split = tuple[int, Representation, Representation]
"""A point, and two consistent concepts that differ there."""


class Engine(ABC):
    """Answers the questions of Figure 1 about Cons, the concepts of one class that fit a sample."""

    ground: Ground
    """What the latest answer rests on."""

    def __init__(self, concepts: ConceptClass) -> None:
        self.concepts = concepts
        self.calls = 0
        """Solver calls, and passes over a listing."""
        self._nested: list[tuple[Sample, Listing]] = []
        """The listings for a chain of growing samples."""

    @abstractmethod
    def consistent(self, sample: Sample) -> Representation | None:
        """Line 4: some member that fits the sample."""

    @abstractmethod
    def split(self, sample: Sample) -> Split | None:
        """Line 6: None if at most one concept fits the sample."""

    @abstractmethod
    def shrink(self, sample: Sample) -> Iterator[Progress]:
        """Line 7, step by step. The last step holds a smallest consistent member, or None if there is none."""

    @abstractmethod
    def counts(self, sample: Sample) -> Iterator[int | float]:
        """Lower bounds on the number of consistent concepts. The last is exact."""

    @abstractmethod
    def improve(self, tally: Tally, sample: Sample, enough: Fraction | None = None) -> Iterator[Choice]:
        """Line 15, with this class as the hypotheses: members that fit the sample, by growing share of the tally.

        The last has the best share, or one of at least `enough`.
        """

    @abstractmethod
    def _list(self, sample: Sample) -> Listing: ...

    def is_empty(self, sample: Sample) -> bool:
        """Whether nothing fits the sample."""
        return self.consistent(sample) is None

    def some_member(self, sample: Sample) -> Representation | None:
        """As `consistent`, for a sample that is asked about once, and so is worth a longer preparation."""
        return self.consistent(sample)

    def smallest(self, sample: Sample) -> Representation | None:
        return last(self.shrink(sample))[1]

    def count(self, sample: Sample) -> int | float:
        return max(self.counts(sample))

    def tally(self, sample: Sample) -> Tally:
        return Tally.of_listing(self.listing(sample))

    def has_listed(self, sample: Sample) -> bool:
        """Whether the listing for this sample is part of one that is already made."""
        return bool(self._nested) and self._nested[0][0].items() <= sample.items()

    def keep_listing(self, sample: Sample, listing: Listing) -> None:
        """Take `listing` as all the concepts that fit the sample, in place of the listings made so far."""
        self._nested = [(sample, listing)]

    def listing(self, sample: Sample) -> Listing:
        """The consistent concepts. A learner's samples grow, so each listing is cut from the one before."""
        if not self.has_listed(sample):
            self.keep_listing(sample, self._list(sample))
        while not self._nested[-1][0].items() <= sample.items():
            self._nested.pop()
        known, listing = self._nested[-1]
        if len(known) == len(sample):
            return listing
        added = Sample(pair for pair in sample.items() if pair[0] not in known)
        in_table = all(point in listing.matrix.domain for point in added)
        listing = listing.agreeing(added) if in_table else self._list(sample)
        # An earlier listing stays only if it is at most half the one before, so that a long run needs little memory.
        if len(self._nested) > 1 and 2 * len(self._nested[-1][1]) > len(self._nested[-2][1]):
            self._nested.pop()
        self._nested.append((sample, listing))
        return listing


EngineMaker = Callable[[ConceptClass], Engine]


class Enumerating(Engine):
    """The engine that answers from a listing of the class."""

    ground = Ground.EXHAUSTION

    def _list(self, sample: Sample) -> Listing:
        return self.concepts.listing(sample)

    def _scan(self, sample: Sample) -> Listing:
        tick()
        self.calls += 1
        return self.listing(sample)

    def consistent(self, sample: Sample) -> Representation | None:
        if self.concepts.size_bound is None and not self.has_listed(sample):
            return self.smallest(sample)
        listing = self._scan(sample)
        return listing.representation(0) if len(listing) else None

    def split(self, sample: Sample) -> Split | None:
        listing = self._scan(sample)
        if len(listing) < 2:
            return None
        point = bits.lowest(listing.matrix.table(0) ^ listing.matrix.table(1))
        return point, listing.representation(0), listing.representation(1)

    def shrink(self, sample: Sample) -> Iterator[Progress]:
        concepts = self.concepts
        if not concepts.measure or (self.has_listed(sample) and self.listing(sample).smallest_first):
            found = self.consistent(sample)
            yield (concepts.size_of(found) if found else 0), found
            return
        for size in range(concepts.least_size, concepts.enough_size(sample) + 1):
            yield size, None
            self.calls += 1
            if len(listing := concepts.resized(size).listing(sample)):
                yield size, listing.representation(0)
                return
        yield 0, None

    def counts(self, sample: Sample) -> Iterator[int | float]:
        yield len(self._scan(sample))

    def improve(self, tally: Tally, sample: Sample, enough: Fraction | None = None) -> Iterator[Choice]:
        listing = self._scan(sample)
        if len(listing):
            yield best_of(listing, tally, enough)


def best_of(listing: Listing, tally: Tally, enough: Fraction | None = None) -> Choice:
    """The first of some hypotheses that has the best share, or one of at least `enough`."""
    # A hypothesis's share is set by the most lopsided point at which it sides with the minority.
    majority = tally.majority
    minority = tally.agreeing(~majority)
    order = np.argsort(minority, kind="stable")
    if enough is not None:
        order = order[minority[order] < math.ceil(enough * tally.total)]
    # The first row that sides with the majority on the longest prefix of that order, found by bisection.
    wrong = listing.matrix.rows ^ bits.pack(majority[None])
    rows, reached, beyond = np.arange(len(listing)), 0, len(order) + 1
    while beyond - reached > 1 and len(rows) > 1:
        middle = (reached + beyond) // 2
        points = np.zeros((1, len(majority)), np.bool_)
        points[0, order[reached:middle]] = True
        if (siding := ~(wrong & bits.pack(points)).any(axis=1)).any():
            rows, wrong, reached = rows[siding], wrong[siding], middle
        else:
            beyond = middle
    return tally.judge(listing.representation(int(rows[0])))
