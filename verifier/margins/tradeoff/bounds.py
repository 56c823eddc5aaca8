"""The least d·|S| from both sides."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from verifier.checker.obstacles import least_product
from verifier.margins.csq import obstacles
from verifier.margins.csq.constructions import constructions
from verifier.margins.csq.dimension import WORK
from verifier.margins.csq.hard_parts import by_minors
from verifier.margins.csq.obstacles import Obstacle
from verifier.margins.csq.problem import Correlators, Problem
from verifier.margins.csq.voting import find_voters
from verifier.model.run import Budget, Spent

_ATTEMPTS = 8
"""Failed searches, for each unit of effort, after which the construction is kept."""


def weight_of(voters: Correlators) -> int:
    """The d of a set S."""
    return 1 if voters.weights is None else int(np.abs(voters.weights).sum(axis=1).max())


def product_of(voters: Correlators) -> int:
    """The d·|S| of a set S."""
    return weight_of(voters) * len(voters)


@dataclass(frozen=True)
class Tradeoff:
    """What is known so far."""

    voters: Correlators
    methods: Mapping[str, list[Obstacle]] = field(default_factory=dict)

    @property
    def obstacles(self) -> list[Obstacle]:
        return [obstacle for found in self.methods.values() for obstacle in found]

    @cached_property
    def alone(self) -> dict[str, int]:
        """The lower bound of each method by itself."""
        return {name: least_product([obstacle.fewest for obstacle in found]) for name, found in self.methods.items()}

    @cached_property
    def lower(self) -> int:
        """One method may rule out small d and another large d, so together they can prove more than the best."""
        return least_product([obstacle.fewest for obstacle in self.obstacles])

    @property
    def upper(self) -> int:
        return product_of(self.voters)


def tradeoff_bounds(problem: Problem, effort: int = 1, seed: int = 0) -> Iterator[Tradeoff]:
    """Ever closer bounds, for a class that is not empty. With no effort, only what can be written down is tried."""
    written = constructions(problem, Budget(10 * max(1, effort) * WORK))
    yield (known := Tradeoff(next(written)))
    fewest = len(known.voters)
    for voters in written:
        fewest = min(fewest, len(voters))
        yield (known := replace(known, voters=min(known.voters, voters, key=product_of)))
    for name, found in _methods(problem):
        yield (known := replace(known, methods={**known.methods, name: found}))
    rng, failures, d = np.random.default_rng(seed), 0, 3
    while d < known.upper and failures < _ATTEMPTS * effort:
        size, better = (known.upper - 1) // d, None
        if all(obstacle.fewest(d) <= size for obstacle in known.obstacles):
            with suppress(Spent):
                better = find_voters(problem, size, d, Budget(2 * effort * WORK), rng)
            failures += better is None
        if better is None:
            d += 2
        else:
            yield (known := replace(known, voters=better))
    budget = Budget(2 * effort * WORK)
    while known.lower < known.upper and (found_by_minors := _against_the_least(problem, known, fewest, budget)):
        minors = [*known.methods.get("minors", []), found_by_minors]
        yield (known := replace(known, methods={**known.methods, "minors": minors}))


def _against_the_least(problem: Problem, known: Tradeoff, fewest: int, budget: Budget) -> Obstacle | None:
    """A bound by minors that rules out a pair of d and |S| whose product is the lower bound so far.

    Some `fewest` functions are known to give every concept a margin.
    """
    sizes = {d: max(obstacle.fewest(d) for obstacle in known.obstacles) for d in range(1, known.lower + 1, 2)}
    d = next(d for d, size in sizes.items() if d * size == known.lower)
    may_be_below_sign_rank = sizes[d] < min(fewest, len(known.voters))
    by_signs = by_minors(problem, sizes[d], None, budget) if may_be_below_sign_rank else None
    return by_signs or by_minors(problem, sizes[d], d, budget)


def _methods(problem: Problem) -> Iterator[tuple[str, list[Obstacle]]]:
    yield "counting", [obstacles.by_votes(problem), obstacles.by_columns(problem), obstacles.by_rank(problem)]
    yield "discrepancy", [obstacles.by_discrepancy(problem)]
    yield (
        "spectral",
        [obstacles.by_spectrum(problem), *obstacles.by_norm(problem, "angle"), *obstacles.by_norm(problem, "forster")],
    )
