"""Stockmeyer's approximate count: random parity constraints cut what fits a sample down to a cell that can be listed.

Each constraint keeps half the members, pairwise independently. A run adds constraints until at most T members are
left, and scales that number up. With f = 1 + ε, let b be the first level whose mean μ is at most T/f. If the count is
within a factor f of its mean at every level up to b, the run stops by b with a good estimate. By Chebyshev's
inequality a level fails with probability at most (f² + 1)/(ε² μ), and the 1/μ add up to less than 4f/T.

`guarantees` has the argument for shares that are read from cells.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Generic, TypeVar

import numpy as np

from verifier.encodings.formula import Assignment, Formula
from verifier.families.base import ConceptClass, Listing, Representation
from verifier.families.urns import CONCEPTS, REPRESENTATIONS
from verifier.model import bits, limits
from verifier.model.run import tick
from verifier.model.sample import Sample
from verifier.oracles import models
from verifier.oracles.guarantees import CellPlan, majority_fails
from verifier.solvers.parity import ParitySolver

Member = TypeVar("Member")
Constraint = tuple[int, bool]
"""A mask of the bits that name a member, and whether an odd number of those are set."""

_PILOT_CELL = 8
_OVERFULL = 16
"""A cell with so many times the members that were wanted is not listed to its end."""


def plan(tolerance: Fraction, confidence: Fraction) -> tuple[int, int]:
    """The cell size T and the odd number of runs, with the least product, whose median is good often enough."""
    factor, risk = 1 + tolerance, 1 - confidence
    failure_times_cell = 4 * factor * (factor**2 + 1) / tolerance**2
    plans = [(math.ceil(failure_times_cell / risk), 1)]
    for failure in Fraction(1, 8), Fraction(1, 16), Fraction(1, 32):
        runs = 3
        while majority_fails(runs, failure) > risk:
            runs += 2
        plans.append((math.ceil(failure_times_cell / failure), runs))
    return min(plans, key=math.prod)


class Cells(ABC, Generic[Member]):
    """A finite set whose members are named by distinct strings of `width` bits."""

    width: int
    measure = CONCEPTS
    calls = 0
    """To a solver, or passes over a listing."""

    @abstractmethod
    def _members(self, constraints: Sequence[Constraint]) -> Iterator[Callable[[], Member]]: ...

    def cell(self, constraints: Sequence[Constraint], most: int) -> list[Callable[[], Member]]:
        """What builds each member that meets the constraints. It stops at one more than `most`."""
        return [*islice(self._members(constraints), most + 1)]

    def constraints(self, level: int, rng: Random) -> list[Constraint]:
        """So many random ones."""
        return [(rng.getrandbits(self.width), bool(rng.getrandbits(1))) for _ in range(level)]

    def first_small_cell(self, most: int, rng: Random, guess: int = 0) -> tuple[int, list[Callable[[], Member]]]:
        """The least number of one sequence of random constraints that leaves at most `most` members, and those."""
        constraints: list[Constraint] = []

        @cache
        def cell(level: int) -> list[Callable[[], Member]]:
            constraints.extend(self.constraints(level - len(constraints), rng))
            return self.cell(constraints[:level], most)

        full, small, step = guess - 1, guess, 1
        while len(cell(small)) > most:
            full, small, step = small, small + step, 2 * step
        while full >= 0 and len(cell(full)) <= most:
            full, small, step = max(-1, full - step), full, 2 * step
        while small - full > 1:
            middle = (full + small) // 2
            full, small = (middle, small) if len(cell(middle)) > most else (full, middle)
        return small, cell(small)

    def level_for(self, members: int, rng: Random, guess: int = 0) -> int:
        """A guess at the most constraints that leave well over so many members."""
        level, _ = self.first_small_cell(_PILOT_CELL, rng, guess + (members // _PILOT_CELL).bit_length())
        level = max(0, level - 3)
        size = len(self.cell(self.constraints(level, rng), _OVERFULL * members))
        return max(0, ((size << level) * 5 // (6 * members)).bit_length() - 1)

    def independent_cells(
        self, plans: Iterator[CellPlan], rng: Random, guess: int, *, prefer_whole: bool = False
    ) -> tuple[int, list[list[Member]]]:
        """A level and cells that one of the plans accepts. At level 0 the one cell is the whole set.

        With `prefer_whole`, so it is wherever the cells together would be about as large.
        """
        level = None
        for cells, members in plans:
            if level is None and not guess and len(whole := self.cell([], 2 * members)) <= 2 * members:
                return 0, [[build() for build in whole]]
            level = self.level_for(members, rng, guess) if level is None else level
            most = _OVERFULL * members
            if prefer_whole and 1 << level <= cells and len(whole := self.cell([], cells * most)) <= cells * most:
                return 0, [[build() for build in whole]]
            found = [self.cell(self.constraints(level, rng), most) for _ in range(cells if level else 1)]
            sizes = sorted(map(len, found))
            if sizes[-1] > most:
                level += 1
            elif level and (not sizes[0] or sizes[len(sizes) // 2] < members):
                level -= 1
            else:
                return level, [[build() for build in cell] for cell in found]
        raise AssertionError("the plans never end")


class ListedCells(Cells[Representation]):
    """The concepts of a listing, named by their row numbers."""

    def __init__(self, listing: Listing) -> None:
        self._listing, self.width = listing, len(listing).bit_length()
        self._concept = cache(listing.representation)  # cells overlap

    def _members(self, constraints: Sequence[Constraint]) -> Iterator[Callable[[], Representation]]:
        tick()
        self.calls += 1
        rows = np.arange(len(self._listing))
        for mask, odd in constraints:
            rows = rows[np.bitwise_count(rows & mask) % 2 == odd]
        return (partial(self._concept, row) for row in rows.tolist())


class SolvedCells(Cells[Member]):
    """The solutions of a formula, told apart by some of its literals."""

    def __init__(
        self, formula: Formula, literals: list[int], decode: Callable[[Assignment], Member], measure: str = CONCEPTS
    ) -> None:
        self.formula, self.literals, self._decode = formula, literals, decode
        self.width, self.measure = len(literals), measure

    def _members(self, constraints: Sequence[Constraint]) -> Iterator[Callable[[], Member]]:
        parities = [([self.literals[place] for place in bits.members(mask)], odd) for mask, odd in constraints]
        self.calls += 1
        for _, assignment in ParitySolver(self.formula.copy(), parities).solutions(self.literals):
            yield partial(self._decode, assignment)
            self.calls += 1


def solved_cells(concepts: ConceptClass, sample: Sample, most_labels: int) -> SolvedCells[Representation]:
    """What fits the sample: concepts by their labels, or on more points canonical forms, or else representations."""
    few_labels = (concepts.table_domain.size or 0) <= most_labels
    if not few_labels and models.is_canonical(concepts):
        form = models.encode_canonically(concepts, sample, formula := Formula())
        return SolvedCells(formula, form.choices, form.decode)
    member = concepts.encode(formula := Formula())
    by_labels = not member.is_whole or formula.arithmetic.vectors or few_labels
    for point, label in sample.items():
        member.require(point, label)
    if not by_labels:
        return SolvedCells(formula, _deciding_variables(concepts), member.decode, REPRESENTATIONS)
    width = concepts.table_domain.width
    limits.CLAUSES.check(len(formula.clauses) + 16 * width, "hashing every label", "ask about a smaller domain")
    return SolvedCells(formula, [member.label(x) for x in range(width) if x not in sample], member.decode)


def _deciding_variables(concepts: ConceptClass) -> list[int]:
    """Those of an encoding's first variables that its label at an unknown point reads. They fix the concept."""
    member = concepts.encode(formula := Formula())
    first = formula.variables
    other = concepts.encode(formula)
    before = len(formula.clauses)
    member.differ(other)
    return sorted(
        {abs(literal) for clause in formula.clauses[before:] for literal in clause if 1 < abs(literal) <= first}
    )
