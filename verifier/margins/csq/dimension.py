"""The CSQ dimension from both sides: the least d such that d functions give every concept a correlation of 1/d.

Upper bounds start from the concepts themselves, the steps that are +1 from some point on, and on the cube the constant
and the variables. Sets for the factors of a product are multiplied. Gradient ascent and a local search over whole
weights then propose smaller sets. Each is judged in exact arithmetic, over all distributions with weights for each
concept.

Discrepancy is not searched for, since on the 20 points that can be checked it proves at most 3.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, takewhile

import numpy as np

from verifier.checker.obstacles import count_votes, least_dimension
from verifier.margins.csq import obstacles
from verifier.margins.csq.constructions import constructions
from verifier.margins.csq.covering import NoCover, decide
from verifier.margins.csq.descent import descend
from verifier.margins.csq.hard_parts import by_cells, by_minors
from verifier.margins.csq.obstacles import Obstacle
from verifier.margins.csq.problem import Correlators, Problem
from verifier.margins.csq.products import by_factors
from verifier.margins.csq.voting import find_voters
from verifier.model.bounds import ONE, Bound, Ground, exactly
from verifier.model.distribution import Distribution
from verifier.model.iterators import last
from verifier.model.matrix import Matrix
from verifier.model.run import Budget, Spent

WORK = 10**9
"""For each unit of effort. Every stage of a search gets a fixed multiple of it."""
_LONG_PROOF, _GRID_PROOF = 80, 40
_GRID_FUNCTIONS = 3
"""Fewer are ruled out faster in other ways, and for more a grid that is fine enough does not fit."""
_MOST_VOTES = 20_000
_FRONTIER_STEP = Fraction(1, 240)


@dataclass(frozen=True)
class Dimension:
    """What is known so far."""

    correlators: Correlators
    lower: int = 1
    obstacle: Obstacle | None = None
    """The best that was found. Where `lower` is more than it proves, the solver found that no W exists."""
    no_cover: NoCover | None = None
    """The solver's last such finding."""
    frontier: tuple[Correlators, ...] = ()
    """For each size from 1, the W of at most that size with the best margin found."""

    @property
    def upper(self) -> int:
        return self.correlators.dimension

    @property
    def certified_lower(self) -> int:
        return least_dimension([self.obstacle.fewest] if self.obstacle else [])

    @property
    def bounds(self) -> tuple[Bound, Bound]:
        ground = Ground.SOLVER if self.lower > self.certified_lower else Ground.CERTIFICATE
        return ONE if self.lower == 1 else Bound(self.lower, ground), Bound(self.upper, Ground.WITNESS)


def csq_dim_bounds(
    concepts: Matrix, distribution: Distribution | None = None, *, boolean: bool = False, effort: int = 1, seed: int = 0
) -> Iterator[tuple[Bound, Bound]]:
    """Ever closer bounds on the CSQ dimension, under one distribution or all. The empty class has dimension 0."""
    problem = Problem(concepts, distribution, boolean=boolean)
    if not len(concepts):
        yield exactly(0, Ground.DEFINITION)
        return
    yield from (known.bounds for known in Search(problem, effort, seed).dimension())


class Search:
    """For a class that is not empty. Unless it is `patient`, it looks for no long proof by minors or cells."""

    def __init__(self, problem: Problem, effort: int, seed: int, *, patient: bool = True) -> None:
        self._patient = patient
        self._problem, self._work, self._rng = problem, effort * WORK, np.random.default_rng(seed)
        self._seen: list[Correlators] = []

    def dimension(self) -> Iterator[Dimension]:
        """Ever closer bounds, until they meet or the work is done."""
        written = constructions(self._problem, Budget(10 * self._work))
        self._known = Dimension(next(written))
        self._seen.append(self._known.correlators)
        yield self._known
        # The solver settles tiny classes before a heuristic has begun. Its long turn comes last.
        # The others have a short turn first too, since one of them often succeeds at once where another cannot.
        bilinear = self._problem.masses is None and not self._problem.boolean
        stages = (
            map(self._keep, written),
            map(self._raise, self._obstacles()),
            self._solve(Budget(self._work), most=2 if bilinear else math.inf),
            self._multiply(),
            self._guess(self._work // 20),
            self._refute(Budget(3 * self._work if bilinear else 0)),
            self._guess(self._work),
            self._refute_on_grid(Budget(_GRID_PROOF * self._work if bilinear and self._patient else 0)),
            self._refute(Budget(_LONG_PROOF * self._work if bilinear and self._patient else 0)),
            self._relax(Budget(30 * self._work)),
            self._solve(Budget((3 if bilinear else 12 if self._problem.boolean else 30) * self._work)),
            self._refute(Budget(5 * self._work if self._problem.masses is None and not bilinear else 0)),
        )
        for stage in stages:
            while self._known.lower < self._known.upper and (known := next(stage, None)):
                yield known

    def frontier(self, most: int) -> Iterator[Correlators]:
        """For each size from 1 to `most`, the W of at most that size with the best margin found."""
        for size in range(1, most + 1):
            best = max((seen for seen in self._seen if len(seen) <= size), key=lambda seen: seen.margin, default=None)
            best = best or Correlators(np.ones((1, len(self._problem.points)), np.int64), 1, Fraction(0))
            solving, guessing = Budget(self._work), Budget(3 * self._work)
            with suppress(Spent):
                while best.margin < 1:
                    wanted = (best.margin // _FRONTIER_STEP + 1) * _FRONTIER_STEP
                    try:
                        if isinstance(found := decide(self._problem, size, wanted, solving), NoCover):
                            break
                    except Spent:
                        solving.left, found = 0, descend(self._problem, size, wanted, guessing, self._rng)
                    best = found
            self._seen.append(best)
            yield best

    def _keep(self, found: Correlators) -> Dimension:
        self._seen.append(found)
        if found.dimension < self._known.upper:
            self._known = replace(self._known, correlators=found)
        return self._known

    def _raise(self, found: Obstacle) -> Dimension:
        if (lower := least_dimension([found.fewest])) > self._known.lower:
            self._known = replace(self._known, lower=lower, obstacle=found)
        return self._known

    def _obstacles(self) -> Iterator[Obstacle]:
        problem = self._problem
        if problem.masses is not None:
            yield from obstacles.by_correlations(problem, problem.masses)
            return
        if problem.boolean:
            yield obstacles.by_columns(problem)
        yield obstacles.by_rank(problem)
        if problem.boolean:
            yield obstacles.by_neighbours(problem)
        # The shorter side is the most that these bounds give for (d + 1)² / 4 and for d³. Discrepancy gives less.
        if 4 * min(problem.signs.shape) > (self._known.lower + 1) ** 2:
            yield from obstacles.by_norm(problem, "angle")
        if min(problem.signs.shape) > self._known.lower**3:
            yield obstacles.by_spectrum(problem)

    def _multiply(self) -> Iterator[Dimension]:
        if self._work and self._problem.masses is None and (found := by_factors(self._problem, self._quickly)):
            yield self._keep(found)

    def _quickly(self, factor: Problem) -> Correlators:
        """The best W for another problem that the short turns of the search find."""
        search = copy(self)
        search._problem, search._seen = factor, []
        search._known = Dimension(min(constructions(factor, Budget(self._work)), key=lambda found: found.dimension))
        search._raise(obstacles.by_rank(factor))
        return last(chain([search._known], search._multiply(), search._guess(self._work // 20))).correlators

    def _refute(self, budget: Budget) -> Iterator[Dimension]:
        while budget.left and (found := by_minors(self._problem, d := self._known.lower, d, budget)):
            yield self._raise(found)

    def _refute_on_grid(self, budget: Budget) -> Iterator[Dimension]:
        if (
            budget.left
            and (d := self._known.lower) == _GRID_FUNCTIONS
            and (found := by_cells(self._problem, d, budget))
        ):
            yield self._raise(found)

    def _solve(self, budget: Budget, most: float = math.inf) -> Iterator[Dimension]:
        with suppress(Spent):
            while (d := self._known.lower) <= most:
                found = decide(self._problem, d, Fraction(1, d), budget)
                yield self._rule_out(found) if isinstance(found, NoCover) else self._keep(found)

    def _rule_out(self, found: NoCover) -> Dimension:
        self._known = replace(self._known, lower=found.size + 1, no_cover=found)
        return self._known

    def _relax(self, budget: Budget) -> Iterator[Dimension]:
        """Under one distribution, real W is often the easier to rule out, and that rules out Boolean W too."""
        if self._problem.boolean and self._problem.masses is not None:
            real = copy(self._problem)
            real.boolean = False
            with suppress(Spent):
                while isinstance(found := decide(real, d := self._known.lower, Fraction(1, d), budget), NoCover):
                    yield self._rule_out(found)

    def _guess(self, work: int) -> Iterator[Dimension]:
        """Bisection, from the small end, where attempts are cheap. A failure proves nothing."""
        untried = self._known.lower
        while untried < self._known.upper:
            d = min(math.ceil(1.5 * untried), (untried + self._known.upper) // 2)
            if found := self._attempt(d, work):
                yield self._keep(found)
            else:
                untried = d + 1

    def _attempt(self, d: int, work: int) -> Correlators | None:
        weight = max(takewhile(lambda total: count_votes(d, total) <= _MOST_VOTES, range(1, d + 1, 2)), default=1)
        if self._problem.masses is None:
            with suppress(Spent):
                return find_voters(self._problem, d, weight, Budget(2 * work), self._rng)
        with suppress(Spent):
            return descend(self._problem, d, Fraction(1, d), Budget(6 * work), self._rng)
        return None
