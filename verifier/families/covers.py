"""Ranking the normal forms that fit a sample, without listing them.

A formula is written in one order: while some point of the sample must still be covered, a term that covers the first
such point; after that, any terms. Those sequences can be counted and unranked. A function keeps the one rank that
spells its least cover by prime terms, least term first at every choice.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import accumulate, combinations

import numpy as np

from verifier.families import terms
from verifier.families.closure import afford
from verifier.families.terms import Signs, Term
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.model.run import tick, ticking

Subcube = tuple[int, int]
"""A term as two bit masks over a point: the variables that it fixes, and those that it fixes to 1."""


def subcube(literals: Collection[int], cube: Cube) -> Subcube:
    """Where some literals, of distinct variables, all hold."""
    return sum(1 << cube.n - abs(x) for x in literals), sum(1 << cube.n - x for x in literals if x > 0)


class TermPool:
    """Every term within a bound on width, with the subcube on which each is true."""

    def __init__(self, cube: Cube, width: int | None, signs: Signs) -> None:
        self.cube = cube
        self.terms = list(ticking(terms.all_terms(cube.n, width, signs)))
        self.subcubes = [subcube(term, cube) for term in ticking(self.terms)]
        self.numbers = {subcube: number for number, subcube in enumerate(self.subcubes)}
        self._fixed, self._ones = np.array(self.subcubes, np.int64).T
        self.table = cache(lambda number: terms.term_table(self.terms[number], cube))

    def covering(self, point: int) -> bits.Labels:
        covering: bits.Labels = point & self._fixed == self._ones
        return covering

    def least_cover(self, chosen: list[int]) -> list[int]:
        """The fewest prime terms of the pool with the same union, and of those the first in order."""
        subcubes = {self.subcubes[number] for number in chosen}
        primes = sorted(self.numbers[prime] for prime in _primes(subcubes) if prime in self.numbers)
        if primes == sorted(chosen) and not any(_consensus(*pair) for pair in combinations(subcubes, 2)):
            return primes
        union = 0
        for number in chosen:
            union |= self.table(number)
        return min((sorted(cover) for cover in self._covers(union, primes, len(chosen))), key=lambda c: (len(c), c))

    def _covers(self, points: int, primes: list[int], most: int) -> Iterator[list[int]]:
        if not points:
            yield []
        elif most:
            for prime in primes:
                if self.table(prime) & points & -points:
                    yield from ([prime, *rest] for rest in self._covers(points & ~self.table(prime), primes, most - 1))


def _consensus(one: Subcube, other: Subcube) -> Subcube | None:
    clash = one[0] & other[0] & (one[1] ^ other[1])
    return ((one[0] | other[0]) ^ clash, (one[1] | other[1]) & ~clash) if clash.bit_count() == 1 else None


def _absorbs(wide: Subcube, narrow: Subcube) -> bool:
    return not wide[0] & ~narrow[0] and narrow[1] & wide[0] == wide[1]


def _primes(subcubes: set[Subcube]) -> list[Subcube]:
    """Blake's iterated consensus."""
    primes: list[Subcube] = []
    waiting = list(subcubes)
    while waiting:
        new = waiting.pop()
        if not any(_absorbs(old, new) for old in primes):
            primes = [old for old in primes if not _absorbs(new, old)]
            waiting += filter(None, (_consensus(old, new) for old in primes))
            primes.append(new)
    return primes


class Covers:
    """The sequences of at most `length` terms that cover every `needed` point and no `spared` one."""

    def __init__(self, name: object, pool: TermPool, needed: list[int], spared: list[int], length: int) -> None:
        self._name, self._pool, self._length = name, pool, length
        afford(name, work=len(pool.terms) * (len(needed) + len(spared)) // 4)
        usable = np.ones(len(pool.terms), np.bool_)
        for point in spared:
            usable &= ~pool.covering(point)
        self._usable: list[int] = np.flatnonzero(usable).tolist()
        covered = np.array([pool.covering(x)[usable] for x in needed], np.bool_).reshape(len(needed), len(self._usable))
        self._covered = dict(zip(self._usable, map(bits.to_table, bits.pack(covered.T)), strict=True))
        self._everything = (1 << len(needed)) - 1
        self._groups = cache(self._group)
        self._options = cache(self._weigh)
        self._work = 0
        self.size = self._count(self._everything, length)

    def _group(self, point: int) -> list[tuple[int, list[int]]]:
        """The terms that cover the point, by all that they cover."""
        groups = defaultdict(list)
        for number, covered in self._covered.items():
            if covered >> point & 1:
                groups[covered].append(number)
        return list(groups.items())

    def _count(self, left: int, slots: int) -> int:
        if not left:
            return int((len(self._usable) + 1) ** slots)
        return self._options(left, slots)[1][-1] if slots else 0

    def _weigh(self, left: int, slots: int) -> tuple[list[list[int]], list[int]]:
        """The groups that can come next, and the rank at which each starts."""
        tick()
        groups = self._groups(bits.lowest(left))
        self._work += 2 * len(groups) + 50
        afford(self._name, work=self._work)
        if slots == 1:
            weighed = [(group, len(group)) for covered, group in groups if not left & ~covered]
        else:
            weighed = [(g, len(g) * ways) for covered, g in groups if (ways := self._count(left & ~covered, slots - 1))]
        return [group for group, _ in weighed], [0, *accumulate(weight for _, weight in weighed)]

    def terms(self, rank: int) -> list[Term] | None:
        """None unless this is the rank that its function keeps."""
        chosen: list[int] = []
        pivots: list[int] = []
        left = self._everything
        while left:
            groups, starts = self._options(left, self._length - len(chosen))
            option = bisect_right(starts, rank) - 1
            rank, position = divmod(rank - starts[option], len(groups[option]))
            chosen.append(groups[option][position])
            pivots.append(left & -left)
            left &= ~self._covered[chosen[-1]]
        previous = 0
        for _ in range(self._length - len(chosen)):  # digit 0 is no term, and those come first
            rank, digit = divmod(rank, len(self._usable) + 1)
            if previous and digit <= previous:
                return None
            if previous := digit:
                chosen.append(self._usable[digit - 1])
        for place, pivot in enumerate(pivots):
            if any(later <= chosen[place] and self._covered[later] & pivot for later in chosen[place + 1 :]):
                return None
        if self._pool.least_cover(chosen) != sorted(chosen):
            return None
        return [self._pool.terms[number] for number in sorted(chosen)]
