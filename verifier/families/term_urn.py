"""Exactly uniform tuples of terms that fit a sample, with no table and no list of terms.

The tuples are split into disjoint regions that are easy to count and to draw from, and that hold every tuple that fits.
A draw that does not fit is a blank, and names the point at which to split its region.

A term is a mask over the 2n literals. It fails at a point if it meets the mask of the literals that are false there.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from math import comb, prod
from random import Random
from typing import NamedTuple

from verifier.families.base import Representation
from verifier.families.terms import Signs, Term
from verifier.families.urns import Urn
from verifier.model.run import ticking
from verifier.model.sample import Sample

_MOST_REGIONS = 100_000


class _Terms(NamedTuple):
    """The terms that hold all of `must`, and otherwise only literals of `may`."""

    must: int
    may: int
    to_meet: tuple[int, ...]
    """A term that misses one of these masks makes a blank."""
    size: int


_Region = tuple[_Terms, ...]


def _each_bit(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


@cache
def _by_length(singles: int, doubles: int, room: int) -> tuple[list[tuple[int, int]], list[int]]:
    """The ways to take at most `room` of the variables that may have one sign or either, with running totals."""
    ways = [(i, j) for i in range(min(singles, room) + 1) for j in range(min(doubles, room - i) + 1)]
    return ways, [*accumulate(comb(singles, i) * comb(doubles, j) << j for i, j in ways)]


class TermUrn(Urn):
    """Tuples of `slots` terms, repeats allowed, that together hold at just the points of the sample that have `label`.

    `build` makes a member of the terms. `empty`, if given, is one more member, which holds nowhere.
    """

    gaps = True
    blanks_per_member = 1

    def __init__(
        self,
        n: int,
        slots: int,
        width: int | None,
        signs: Signs,
        sample: Sample,
        label: bool,
        build: Callable[[list[Term]], Representation],
        empty: Representation | None,
        measure: str,
    ) -> None:
        self._n, self._width, self._build, self.measure = n, n if width is None else width, build, measure
        self._low = (1 << n) - 1
        # Bit b is the negation of the variable at bit b of a point, and bit n + b is the variable itself.
        self._literals = {1 << b + n * (sign > 0): sign * (n - b) for b in range(n) for sign in signs}
        self._spelled = cache(lambda term: tuple(map(self._literals.__getitem__, _each_bit(term))))
        self._label, self._empty = label, empty
        self._needed: list[int] = []
        """The masks of the points at which some term must hold."""
        self._barred: list[int] = []
        """Those of the points at which none may, if they came after the regions were made."""
        self._blanks: dict[int, list[int]] = {}
        self._add(sample)
        first = self._terms(0, sum(self._literals), tuple(self._barred))
        self._regions: list[_Region] = []
        self._sizes: list[int] = []
        self._barred = []
        self._keep([(first,) * slots])

    def _add(self, sample: Sample) -> None:
        for point, label in sample.items():
            (self._needed if label == self._label else self._barred).append((point ^ self._low) << self._n | point)
        if self._needed:
            self._empty = None

    def narrow(self, more: Sample) -> bool:
        self._add(more)
        self._keep([])
        return len(self._regions) < _MOST_REGIONS // 2

    def _keep(self, more: list[_Region]) -> None:
        for region in more:
            if size := prod(terms.size for terms in region):
                self._regions.append(region)
                self._sizes.append(size)
        self._ends = [0, *accumulate(self._sizes)]
        self.size = self._ends[-1] + (self._empty is not None)

    def _options(self, may: int) -> tuple[int, int]:
        """The literals whose negation is not allowed too, and the variables that may have either sign."""
        doubles = may >> self._n & may
        return may & ~(doubles << self._n | doubles), doubles

    def _terms(self, must: int, may: int, to_meet: tuple[int, ...]) -> _Terms:
        """The set, after each literal that is the only way to meet a mask has been made a must."""
        while True:
            negated = must >> self._n | (must & self._low) << self._n
            may &= ~(must | negated)
            to_meet = tuple({mask & may for mask in to_meet if not mask & must})
            if 0 in to_meet or must & negated or (room := self._width - must.bit_count()) < 0:
                return _Terms(0, 0, (), 0)
            if not (forced := sum(mask for mask in to_meet if mask.bit_count() == 1)):
                break
            must |= forced
        singles, doubles = (mask.bit_count() for mask in self._options(may))
        size = 3**doubles << singles if singles + doubles <= room else _by_length(singles, doubles, room)[1][-1]
        return _Terms(must, may, to_meet, size)

    def _draw(self, terms: _Terms, rng: Random) -> int:
        n, (singles, doubles) = self._n, self._options(terms.may)
        if (singles | doubles).bit_count() > (room := self._width - terms.must.bit_count()):
            ways, ends = _by_length(singles.bit_count(), doubles.bit_count(), room)
            i, j = ways[bisect_right(ends, rng.randrange(terms.size))]
            signed = (bit << n * rng.getrandbits(1) for bit in rng.sample([*_each_bit(doubles)], j))
            return terms.must | sum(rng.sample([*_each_bit(singles)], i)) | sum(signed)
        term = terms.must | rng.getrandbits(2 * n) & singles
        while doubles:  # a variable that gets both signs is drawn again
            drawn = rng.getrandbits(2 * n) & (doubles << n | doubles)
            kept, doubles = self._options(drawn)
            term |= kept
        return term

    def _fault(self, region: _Region, drawn: list[int]) -> tuple[int | None, int] | None:
        """A mask that shows the tuple to be blank, with the slot that misses it, or None if every slot meets it."""
        for mask in reversed(self._needed):  # the regions know least of the latest points
            for term in drawn:
                if not term & mask:
                    break
            else:
                return None, mask
        for slot, (terms, term) in enumerate(zip(region, drawn, strict=True)):
            if missed := [mask & terms.may for mask in (*terms.to_meet, *self._barred) if not mask & term]:
                return slot, min(missed, key=int.bit_count)
        return None

    def _ticket(self, rng: Random) -> Representation | None:
        number = bisect_right(self._ends, rng.randrange(self.size)) - 1
        if number == len(self._regions):
            return self._empty
        drawn = [self._draw(terms, rng) for terms in self._regions[number]]
        if self._fault(self._regions[number], drawn):
            self._blanks[number] = drawn
            return None
        return self._build([*map(self._spelled, drawn)])

    def tickets(self, count: int, rng: Random) -> dict[int, Representation]:
        return {place: member for place in range(count) if (member := self._ticket(rng))}

    def _split(self, region: _Region, drawn: list[int]) -> Iterator[_Region]:
        """Parts of the region that hold each tuple that fits just once, and not the blank that was drawn."""
        fault = self._fault(region, drawn)
        assert fault is not None
        slot, mask = fault
        if slot is None:  # by the first slot that covers the point
            for slot, (must, may, to_meet, _) in enumerate(region):
                if not must & mask:
                    yield (*region[:slot], self._terms(must, may & ~mask, to_meet), *region[slot + 1 :])
                    region = (*region[:slot], self._terms(must, may, (*to_meet, mask)), *region[slot + 1 :])
            return
        must, may, to_meet, _ = region[slot]
        for literal in _each_bit(mask):  # by the first literal of the mask that the term holds
            yield (*region[:slot], self._terms(must | literal, may, to_meet), *region[slot + 1 :])
            may ^= literal

    def tighten(self) -> bool:
        blanks, self._blanks = self._blanks, {}
        if len(self._regions) > _MOST_REGIONS:
            return False
        parts = [part for number in ticking(blanks) for part in self._split(self._regions[number], blanks[number])]
        for number in sorted(blanks, reverse=True):
            del self._regions[number], self._sizes[number]
        self._keep(parts)
        return True
