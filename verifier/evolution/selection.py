"""One step of the mutator, when fitness is exact or an adversary sets each estimate."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from verifier.evolution.arithmetic import NEVER, SURELY, Number, to_flint
from verifier.evolution.landscape import Neighbourhood
from verifier.model.run import ticking

Weighted = tuple[tuple[int, Number], ...]
"""Positions among a state's neighbours, with their weights."""


class Pool(NamedTuple):
    """The next state is drawn by weight from all of `certain` and any of `optional`, but never from none.

    That accounts for `share` of the probability. Nothing is known about the rest.
    """

    certain: Weighted
    optional: Weighted = ()
    share: Number = SURELY

    def mean(self, values: Sequence[Number], highest: bool) -> Number:
        """The least expected value that a choice of optional neighbours gives, or the highest."""
        total = total_weight = NEVER
        for position, weight in self.certain:
            total, total_weight = total + weight * values[position], total_weight + weight
        # A neighbour moves the mean towards its value, so the best choice is a prefix in order of value.
        for position, weight in sorted(self.optional, key=lambda entry: values[entry[0]], reverse=highest):
            value = values[position]
            if total_weight and (value * total_weight <= total if highest else value * total_weight >= total):
                break
            total, total_weight = total + weight * value, total_weight + weight
        return total / total_weight * self.share if total else NEVER


class Fitness(ABC):
    """How the mutator sees performance."""

    is_adversarial = False
    """Whether an adversary chooses among the pools. If not, several pools mean that the step is not known exactly."""

    @abstractmethod
    def pools(self, neighbourhood: Neighbourhood, performances: tuple[Fraction, ...], exact: bool) -> tuple[Pool, ...]:
        """If `exact`, they describe the step in full, or `TooLong` is raised."""


def gains_of(performances: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """Each other neighbour's lead in performance over the current state, which comes first."""
    return tuple(performance - performances[0] for performance in performances[1:])


class Standing(NamedTuple):
    """What a neighbour can turn out to be."""

    beneficial: bool
    neutral: bool
    deleterious: bool


NEUTRAL = Standing(False, True, False)


def pools_of(standings: Sequence[Standing], chances: Sequence[Fraction], share: Number = SURELY) -> list[Pool]:
    """The pools from which the mutator may draw, if the neighbours take their `standings` independently.

    `chances` is μ, and `share` the probability that the standings hold. The rule is that of Feldman 2008, Section 2.3:
    a beneficial neighbour if there is one, and else a neutral one.
    """

    def weighted(members: Iterable[bool]) -> Weighted:
        return tuple((position, to_flint(chances[position])) for position, member in enumerate(members) if member)

    must = weighted(up and not level for up, level, _ in standings)
    may = weighted(up and level for up, level, _ in standings)
    pools = [Pool(must, may, share)] if must or may else []
    if not must:
        stays = weighted(level and not down for _, level, down in standings)
        pools.append(Pool(stays, weighted(level and down for _, level, down in standings), share))
    return pools


@dataclass(frozen=True)
class AdversarialFitness(Fitness):
    """Each estimate is within `error` of the performance, or if `strict` closer than that.

    The adversary knows the state and the generation, but not the mutator's next draw.
    """

    error: Fraction
    strict: bool = False
    is_adversarial = True

    def pools(self, neighbourhood: Neighbourhood, performances: tuple[Fraction, ...], exact: bool) -> tuple[Pool, ...]:
        return _adversarial_pools(self, gains_of(performances), neighbourhood.chances, neighbourhood.tolerance)

    def baselines(self, gains: Sequence[Fraction], tolerance: Fraction) -> list[Fraction]:
        """Errors in the current state's estimate: each at which a standing changes, and one between any two."""
        error = self.error
        turns = {gain + a + b for gain in gains for a in (error, -error) for b in (tolerance, -tolerance)}
        marks = sorted({-error, error, *(turn for turn in turns if -error < turn < error)})
        return (marks[1:-1] if self.strict else marks) + [(low + high) / 2 for low, high in pairwise(marks)]

    def standing(self, lead: Fraction, tolerance: Fraction) -> Standing:
        """Of a neighbour whose performance is `lead` above the current state's estimate."""
        low, high = lead - self.error, lead + self.error
        neutral = low < tolerance and high > -tolerance
        if self.strict:
            return Standing(high > tolerance, neutral, low < -tolerance)
        return Standing(high >= tolerance, neutral, low <= -tolerance)


EXACT = AdversarialFitness(Fraction(0))


@lru_cache(1 << 14)
def _adversarial_pools(
    adversary: AdversarialFitness, gains: tuple[Fraction, ...], chances: tuple[Fraction, ...], tolerance: Fraction
) -> tuple[Pool, ...]:
    cases = dict.fromkeys(
        (NEUTRAL, *(adversary.standing(gain - baseline, tolerance) for gain in gains))
        for baseline in ticking(adversary.baselines(gains, tolerance))
    )
    return tuple(dict.fromkeys(pool for standings in cases for pool in pools_of(standings, chances)))
