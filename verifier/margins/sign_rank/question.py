"""The question of a class's sign-rank."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from verifier.checker.evidence.csq import TradeoffEvidence
from verifier.margins.csq import obstacles
from verifier.margins.csq.constructions import constructions
from verifier.margins.csq.dimension import WORK
from verifier.margins.csq.hard_parts import by_minors
from verifier.margins.csq.obstacles import Obstacle
from verifier.margins.csq.problem import Correlators, Problem, check_size
from verifier.margins.sign_rank.factors import factorise, polynomials
from verifier.model.bounds import ONE, Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.run import Budget, Run, Spent
from verifier.quantities.quantity import Quantity


@dataclass(frozen=True)
class Factorisation:
    """What is known so far."""

    factors: Correlators
    obstacle: Obstacle | None = None

    @property
    def lower(self) -> int:
        return self.obstacle.fewest(1) if self.obstacle else 1

    @property
    def upper(self) -> int:
        return len(self.factors)

    def improved(self, found: Correlators | Obstacle) -> Factorisation:
        """With what was found, if that is better."""
        if isinstance(found, Obstacle):
            return replace(self, obstacle=found) if found.fewest(1) > self.lower else self
        return replace(self, factors=found) if len(found) < self.upper else self


class SignRank(Quantity[Factorisation]):
    """The least rank of a real matrix that is positive where a concept is true, and negative where it is false.

    It is 0 with no concept or no point. The definition is that of Razborov and Sherstov, "The sign-rank of AC0".
    """

    title = "the sign-rank"

    @cached_property
    def problem(self) -> Problem:
        check_size(self.concepts)
        return Problem(self.matrix, boolean=False)

    def narrow(self, run: Run) -> Iterator[Result[Factorisation]]:
        if not self.concepts.domain.width or not len(self.problem.rows):
            yield Result.exactly(0, Ground.DEFINITION)
            return
        for known in _Search(self.problem, run).results():
            lower = Bound(known.lower, Ground.CERTIFICATE) if known.obstacle else ONE
            yield Result(lower, Bound(known.upper, Ground.WITNESS), known)

    def prove(self, result: Result[Factorisation], run: Run) -> Iterator[Certificate[TradeoffEvidence]]:
        if known := result.found:
            lower = (known.obstacle.evidence(self.problem),) if known.obstacle else ()
            evidence = TradeoffEvidence(self.problem.evidence(known.factors), lower)
            yield Certificate("sign-rank", self.stated(), known.lower, known.upper, evidence)
        elif result.value == 0:
            yield Certificate("sign-rank", self.stated(), 0, 0, TradeoffEvidence())

    def witnesses(self, result: Result[Factorisation], run: Run) -> Iterator[Certificate[object]]:
        if known := result.found:
            evidence = TradeoffEvidence(self.problem.evidence(known.factors), ())
            yield Certificate("sign-rank", self.stated(), 1, known.upper, evidence)

    def details(self, result: Result[Factorisation]) -> Json:
        if (known := result.found) is None:
            return {}
        return {
            "functions": self.problem.function_texts(known.factors),
            "weights": self.problem.weights_by_concept(known.factors).tolist(),
            "lower_bound_by": known.obstacle and known.obstacle.bound.by,
        }


class _Search:
    """For a class with a concept and a point."""

    def __init__(self, problem: Problem, run: Run) -> None:
        self._problem, self._work, self._rng = problem, run.effort * WORK, np.random.default_rng(run.seed)

    def results(self) -> Iterator[Factorisation]:
        """Ever closer bounds, until they meet or the work is done."""
        written = constructions(self._problem, Budget(10 * self._work))
        self._known = Factorisation(next(written))
        yield self._known
        findings = self._findings(written)
        while self._known.lower < self._known.upper and (found := next(findings, None)):
            if (better := self._known.improved(found)) is not self._known:
                self._known = better
                yield better

    def _findings(self, written: Iterator[Correlators]) -> Iterator[Correlators | Obstacle]:
        problem = self._problem
        yield obstacles.by_rank(problem)
        yield from written
        yield from polynomials(problem)
        if min(problem.signs.shape) > self._known.lower**2:  # the most that Forster's bound can give
            yield from obstacles.by_norm(problem, "forster")
        for work in (self._work // 4, 5 * self._work):
            yield from self._factors(work)
            budget = Budget(2 * work)
            while found := by_minors(problem, self._known.lower, None, budget):
                yield found

    def _factors(self, work: int) -> Iterator[Correlators]:
        """Bisection, from the small end. A failure proves nothing."""
        untried = self._known.lower
        while untried < self._known.upper:
            rank, found = min(2 * untried, (untried + self._known.upper) // 2), None
            with suppress(Spent):
                found = factorise(self._problem, rank, Budget(work), self._rng)
            if found:
                yield found
            else:
                untried = rank + 1
