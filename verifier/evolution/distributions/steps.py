"""One step of the mutator for one target, as far as it is known on a region.

What the region leaves open is left to an adversary, so the chain of these steps bounds success from below at every
distribution in it.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from operator import mul

from verifier.evolution.arithmetic import NEVER, SURELY, Number, to_flint
from verifier.evolution.chain import Transition
from verifier.evolution.distributions.regions import Border, Place, Region, Spot
from verifier.evolution.landscape import ScaledFunction
from verifier.evolution.sampling import pools_between
from verifier.evolution.selection import NEUTRAL, Pool, Standing, pools_of
from verifier.evolution.table import Table

_STAYING = (Pool(((0, SURELY),)),)
_MOST_EXPONENT = 200


class Steps(ABC):
    """The steps of the table's experiment, for the target with these ±1 labels."""

    def __init__(self, table: Table, labels: Sequence[int]) -> None:
        self.table, self.labels = table, labels
        self.work = 0
        """Roughly, the operations spent on sums over samples."""
        self.agreement, self.success = cache(self._agreement), cache(self._success)

    def _agreement(self, state: int) -> ScaledFunction:
        """The function r·f, whose mean is the state's performance."""
        numerators, denominator = self.table.functions[state]
        return ScaledFunction(tuple(map(mul, numerators, self.labels)), denominator)

    def _success(self, state: int) -> Border:
        return Border.at(self.agreement(state), self.table.experiment.goal, strict=True)

    def step(self, state: int, place: Place) -> Transition:
        """The pools from which the next state may be drawn, anywhere in the place."""
        around = self.table.around(state)
        if len(around) == 1 or (self.table.experiment.ever and place.decides(self.success(state))):
            return Transition((state,), _STAYING)
        return Transition(around, self.pools(state, place))

    @abstractmethod
    def pools(self, state: int, place: Place) -> tuple[Pool, ...]:
        """Those of `step`, for a state that can mutate."""

    @abstractmethod
    def explanation(self, state: int, region: Region, spot: Spot, values: Sequence[Number]) -> list[Border]:
        """Open comparisons that keep the step worse on the region than at the spot, for these neighbours' values."""


@dataclass(frozen=True)
class Slack:
    """Each neighbour's estimated gain is within `width` of its gain, or if `strict` closer than that.

    An adversary with errors up to T meets this for the width 2T. It is granted more than it has, since it may use
    another baseline for each neighbour. With `samples`, the width holds only with the probability `share`.
    """

    width: Fraction
    strict: bool
    samples: int | None = None

    @classmethod
    def likely(cls, samples: int, exponent: int) -> Slack:
        """A width that one estimated gain passes on one side with probability at most e^-exponent."""
        scale = 100 * (math.isqrt(samples) + 1)
        return cls(Fraction(math.isqrt(4 * exponent * scale**2 // samples) + 1, scale), True, samples)

    def share(self, others: int) -> Number:
        """By Hoeffding, a difference of two estimates strays by d to one side with probability ≤ exp(-s·d²/4)."""
        if self.samples is None:
            return SURELY
        exponent = min(_MOST_EXPONENT, math.floor(self.samples * self.width**2 / 4))
        return max(NEVER, 1 - 2 * others * to_flint(Fraction(3, 8)) ** exponent)  # 1/e < 3/8


class SlackSteps(Steps):
    """Steps that rest on comparing each gain with ±t, give or take the slack. With no slack, fitness is exact."""

    def __init__(self, table: Table, labels: Sequence[int], slack: Slack) -> None:
        super().__init__(table, labels)
        self.slack = slack
        self._borders, self._pools = cache(self._borders_of), cache(self._pools_of)

    def _borders_of(self, state: int) -> list[tuple[Border, ...]]:
        """For each other neighbour: whether it may be beneficial, must be, may be deleterious, and must be."""
        tolerance, width = self.table.tolerance(state), self.slack.width
        lost, borders = self.agreement(state).times(Fraction(-1)), []
        for neighbour in self.table.around(state)[1:]:
            gain = self.agreement(neighbour).plus(lost)
            borders.append(
                tuple(
                    Border.at(change, level, strict=strict)
                    for change in (gain, gain.times(Fraction(-1)))
                    for level, strict in ((tolerance - width, self.slack.strict), (tolerance + width, False))
                )
            )
        return borders

    def pools(self, state: int, place: Place) -> tuple[Pool, ...]:
        standings = []
        for borders in self._borders(state):
            may_rise, rises, may_fall, falls = map(place.decides, borders)
            up, down = may_rise is not False and not falls, may_fall is not False and not rises
            standings.append(Standing(up, not rises and not falls, down))
        return self._pools(state, tuple(standings))

    def _pools_of(self, state: int, standings: tuple[Standing, ...]) -> tuple[Pool, ...]:
        chances = self.table.neighbourhood(state).chances
        return tuple(pools_of((NEUTRAL, *standings), chances, self.slack.share(len(standings))))

    def explanation(self, state: int, region: Region, spot: Spot, values: Sequence[Number]) -> list[Border]:
        """A set of them from which none can be dropped."""

        def mean(place: Place) -> Number:
            return min(pool.mean(values, highest=False) for pool in self.pools(state, place))

        # Those of the best neighbours are dropped first, since it is the worst that the adversary aims for.
        by_value = sorted(zip(values[1:], self._borders(state), strict=True), key=lambda pair: -pair[0])
        undecided = (border for _, borders in by_value for border in borders if region.decides(border) is None)
        needed, wanted = {border: border.sides(spot.masses)[0] for border in undecided}, mean(spot)
        for border in list(needed):
            if mean(region.knowing(*(side for other, side in needed.items() if other != border))) >= wanted:
                del needed[border]
        return list(reversed(needed))


class SummedSteps(Steps):
    """Steps on small samples, which rest on an interval for each performance. Halving the intervals closes the gap."""

    def __init__(self, table: Table, labels: Sequence[int], samples: int) -> None:
        super().__init__(table, labels)
        self.samples, self._pools = samples, cache(self._pools_of)

    def pools(self, state: int, place: Place) -> tuple[Pool, ...]:
        spans = tuple(place.span(self.agreement(neighbour))[:2] for neighbour in self.table.around(state))
        return self._pools(state, spans)

    def _pools_of(self, state: int, spans: tuple[tuple[Fraction, Fraction], ...]) -> tuple[Pool, ...]:
        self.work += self.samples * len(spans) ** 2
        return pools_between(self.samples, spans, self.table.neighbourhood(state))

    def explanation(self, state: int, region: Region, spot: Spot, values: Sequence[Number]) -> list[Border]:
        """The halving of the widest interval."""
        spans = (region.span(self.agreement(neighbour)) for neighbour in self.table.around(state))
        widest = max(spans, key=lambda span: span.high - span.low)
        return [widest.halving] if widest.halving else []
