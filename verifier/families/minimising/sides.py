"""A sample as terms see it: the points that they must cover, and those that they must spare.

A set of points is an int with a bit for each, so a term's points are the AND of those of its literals. What is here
takes polynomial time, and gives a first cover and a first lower bound. On most formulas that people write, they meet.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from math import log
from operator import and_, or_

from verifier.families.terms import Signs, Term
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.model.run import tick, ticking
from verifier.model.sample import Sample

_MOST_COMPARED_PAIRS = 2**19
_MOST_COMPARED_WORDS = 2**26


class Sides:
    """The `needed` points, which have the label `forced`, and the `spared` ones. Terms have these signs and width."""

    def __init__(self, cube: Cube, sample: Sample, forced: bool, signs: Signs, width: int | None) -> None:
        sample.check(cube)
        self.n, self.signs, self.width = cube.n, signs, cube.n if width is None else min(width, cube.n)
        self.spared = sample.labelled(not forced)
        spared, flips = set(self.spared), [1 << shift for shift in range(cube.n)]
        self._walls = {
            point: sum([flip for flip in flips if point ^ flip in spared]) for point in ticking(sample.labelled(forced))
        }
        """For each needed point, the variables whose flip leads to a spared one. Any term for it has them all."""
        self.needed = sorted(self._walls, key=lambda point: -self._walls[point].bit_count())
        """The points with the least freedom come first."""
        self.needed_at, self.spared_at = (_by_literal(points, cube.n) for points in (self.needed, self.spared))
        """Where x3 holds is at index 3, and where ~x3 does at index -3. Index 0 has every point."""

    def covered(self, term: Term) -> int:
        """The needed points at which the term holds."""
        return reduce(and_, map(self.needed_at.__getitem__, term), self.needed_at[0])

    def is_implicant(self, term: Iterable[int]) -> bool:
        """Whether the term holds at no spared point."""
        return not reduce(and_, map(self.spared_at.__getitem__, term), self.spared_at[0])

    def allows(self, term: Term) -> bool:
        """Whether the term has the right signs and width."""
        return len(term) <= self.width and all(literal // abs(literal) in self.signs for literal in term)

    def spanned(self, point: int, other: int) -> Term:
        """The longest term of the allowed signs that holds at both points."""
        n, differing = self.n, point ^ other
        return tuple(
            sign * variable
            for variable in range(1, n + 1)
            if not differing >> n - variable & 1 and (sign := 1 if point >> n - variable & 1 else -1) in self.signs
        )

    def prime(self, implicant: Sequence[int]) -> Term:
        """The implicant without each literal that it can lose, tried from the last to the first."""
        before = list(accumulate(map(self.spared_at.__getitem__, implicant), and_, initial=self.spared_at[0]))
        kept, wrong = [], self.spared_at[0]
        for place in reversed(range(len(implicant))):
            if before[place] & wrong:
                kept.append(implicant[place])
                wrong &= self.spared_at[implicant[place]]
        return tuple(sorted(kept, key=abs))

    def irredundant(self, cover: Iterable[Term]) -> tuple[Term, ...]:
        """From implicants that cover the needed points, no more primes that do, none of which can be left out."""
        primes, left = [], self.needed_at[0]
        counts = [0]  # how many of the primes hold at each point, with an int for each binary digit
        for term in ticking(sorted(cover, key=len)):
            if left and reduce(and_, map(self.needed_at.__getitem__, term), left):
                primes.append(self.prime(term))
                left &= ~(carry := self.covered(primes[-1]))
                for place, digit in enumerate(counts):
                    counts[place], carry = digit ^ carry, digit & carry
                counts += [carry] if carry else []
        kept = []
        for term in ticking(reversed(primes)):
            if (borrow := self.covered(term)) & ~reduce(or_, counts[1:], 0):
                kept.append(term)
                continue
            for place, digit in enumerate(counts):
                counts[place], borrow = digit ^ borrow, ~digit & borrow
        return tuple(sorted(kept, key=lambda term: [(abs(literal), literal < 0) for literal in term]))

    def greedy_cover(self) -> tuple[Term, ...] | None:
        """A cover by primes, each grown for the first point that is left. None if one comes out too wide."""
        cover, left = [], self.needed_at[0]
        while left:
            point = self.needed[bits.lowest(left)]
            if not self.is_implicant(literals := self.spanned(point, point)):
                return None
            if len(term := self.prime(self._grown(literals, left))) > self.width:
                return None
            cover.append(term)
            left &= ~self.covered(term)
        return self.irredundant(cover)

    def _grown(self, literals: Term, wanted: int) -> list[int]:
        """An implicant from among the literals, chosen one by one by Quinlan's information gain."""
        term, wrong = [], self.spared_at[0]
        while wrong:
            tick()
            good, bad, gains = wanted.bit_count(), wrong.bit_count(), {}
            for literal in literals:
                if (still_bad := (wrong & self.spared_at[literal]).bit_count()) < bad:
                    still_good = (wanted & self.needed_at[literal]).bit_count()
                    gains[literal] = still_good * log(still_good * (good + bad) / (good * (still_good + still_bad)))
            term.append(best := max(gains, key=gains.__getitem__))
            wanted, wrong = wanted & self.needed_at[best], wrong & self.spared_at[best]
        return term

    def are_apart(self, point: int, other: int) -> bool:
        """Whether each term of the allowed signs that holds at both needed points also holds at a spared one."""
        is_walled = (self._walls[point] | self._walls[other]) & (point ^ other)
        return bool(is_walled) or not self.is_implicant(self.spanned(point, other))

    @cached_property
    def apart(self) -> list[int]:
        """Needed points of which each two are apart, so that each takes a term of its own. They are chosen greedily."""
        chosen: list[int] = []
        left, pairs, words = self.needed_at[0], 0, 0
        while left and pairs < _MOST_COMPARED_PAIRS and words < _MOST_COMPARED_WORDS:
            tick()
            point = self.needed[bits.lowest(left)]
            walls = self._walls[point]
            close = [other for other in chosen if not walls & (point ^ other)]
            partner = next((other for other in close if not self.are_apart(point, other)), point)
            pairs += len(chosen) + self.n * len(close)
            words += self.n * (4 + len(close)) * bits.words_for(len(self.needed) + len(self.spared))
            if partner == point:
                chosen.append(point)
            # No point that shares an implicant with a chosen one can be chosen.
            term = self.spanned(point, partner)
            left &= ~self.covered(self.prime(term) if self.is_implicant(term) else ()) & left - 1
        return chosen


def _by_literal(points: list[int], n: int) -> list[int]:
    everywhere = (1 << len(points)) - 1
    true = bits.input_columns(points, n)
    return [everywhere, *true, *(everywhere ^ table for table in reversed(true))]
