"""One step of the mutator on finite samples.

A sampled value is a biased coin, so a representation of performance p agrees with the target on Bin(s, (1 + p)/2)
points. Given the current state's count, the neighbours take their standings independently.

The step is an exact sum over those counts if its digits fit, and otherwise the same sum in interval arithmetic, at a
cost of about √s for each state. Where the outcome is all but certain, or s is past its limit, Hoeffding's bound takes
over.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from flint import arb, fmpq, fmpz

from verifier.evolution.arithmetic import (
    NEVER,
    SURELY,
    Number,
    TooLong,
    balls,
    chance_below,
    most_bits,
    rounded_down,
    to_flint,
)
from verifier.evolution.landscape import Neighbourhood, ScaledFunction
from verifier.evolution.selection import NEUTRAL, Fitness, Pool, Standing, Weighted, gains_of, pools_of
from verifier.model.limits import Limit
from verifier.model.logarithms import ceil_log2
from verifier.model.run import ticking

SUMMED_SAMPLES = Limit("SUMMED_SAMPLES", 10**6, "points in a sample")
HALVING_WORK = Limit("HALVING_WORK", 10**6, "operations")
WEIGHT_SUMS = Limit("WEIGHT_SUMS", 2**16, "distinct sums of mutation probabilities")

_CHEAP_BITS = 512
_FEW_SUMS = 16
_NUMBERS_AT_ONCE = 2**11
_NEGLIGIBLE = fmpq(1, 10**20)
_WINDOW = 6
"""Counts further than this many times √s from the mean have probability below 10^-30."""
_CLOSE_CALL = fmpq(1, 500)
"""An estimate that may cross a boundary this often is allowed to, instead of being written off."""

_Odds = Any
"""An array with a weight for each baseline of a block, or for them all the integer 0 or 1."""


@dataclass(frozen=True)
class SampledFitness(Fitness):
    """Each estimate is the empirical performance on `size` fresh points (Feldman 2008, Section 2.3)."""

    size: int

    def pools(self, neighbourhood: Neighbourhood, performances: tuple[Fraction, ...], exact: bool) -> tuple[Pool, ...]:
        if len(performances) == 1:
            return tuple(pools_of([NEUTRAL], neighbourhood.chances))
        agreements = tuple((1 + performance) / 2 for performance in performances)
        if summed_bits(self.size, performances) <= (most_bits() if exact else _CHEAP_BITS):
            return (_summed(self.size, agreements, neighbourhood.chances, neighbourhood.tolerance, True),)
        if exact:
            raise TooLong
        rough = concentrated(self.size, gains_of(performances), neighbourhood.chances, neighbourhood.tolerance)
        sharp = len(rough) == 1 and not rough[0].optional and 1 - rough[0].share < _NEGLIGIBLE
        if sharp or self.size > SUMMED_SAMPLES.value:
            return rough
        return (_summed(self.size, agreements, neighbourhood.chances, neighbourhood.tolerance, False),)


def summed_bits(size: int, performances: Sequence[Fraction]) -> int:
    """The length of the fractions in an exact step on samples of `size` points, among these neighbours."""
    return size * sum(ceil_log2(((1 + performance) / 2).denominator) for performance in performances)


@lru_cache(1 << 14)
def concentrated(
    size: int, gains: tuple[Fraction, ...], chances: tuple[Fraction, ...], tolerance: Fraction
) -> tuple[Pool, ...]:
    """The pools of a step on samples of `size` points, with a share that leaves out the unlikely estimates.

    `gains` are the other neighbours' leads in performance over the state, and `chances` is μ, the state first. By
    Hoeffding, a difference of two estimates strays by d in one direction with probability ≤ exp(-s·d²/4).
    """
    standings, share = [NEUTRAL], SURELY
    for gain in gains:
        sides = []
        for excess in (gain - tolerance, -gain - tolerance):
            with balls():
                keeps = chance_below(1 - arb(to_flint(-size * excess**2 / 4)).exp())
            close = 1 - keeps > _CLOSE_CALL
            share -= NEVER if close else 1 - keeps
            sides.append((close or excess > 0, close or excess < 0))
        (up, not_up), (down, not_down) = sides
        standings.append(Standing(up, not_up and not_down, down))
    return tuple(pools_of(standings, chances, max(share, NEVER)))


class _Counts:
    """Weights of the counts from `first` on. Those left out only lower the probabilities that are summed from them."""

    def __init__(self, size: int, agreement: Fraction, exact: bool) -> None:
        yes, no = agreement.numerator, agreement.denominator - agreement.numerator
        self.scale = fmpz(yes + no) ** size if exact else 1
        if not yes or not no:
            self.first, self.weights = size * yes, [fmpz(1) if exact else arb(1)]
        elif exact:
            self.first, self.weights = 0, [fmpz(no) ** size]
            for count in ticking(range(size)):
                self.weights.append(self.weights[-1] * ((size - count) * yes) // ((count + 1) * no))
        else:
            centre, reach = int(size * agreement), _WINDOW * (math.isqrt(size) + 1)
            self.first = first = max(0, centre - reach)
            chance = arb(to_flint(agreement))
            self.weights = [arb.bin_uiui(size, first) * chance**first * arb(to_flint(1 - agreement)) ** (size - first)]
            for count in range(first, min(size, centre + reach)):
                self.weights.append(self.weights[-1] * ((size - count) * yes) / ((count + 1) * no))
        self._sums = [0, *accumulate(self.weights)]

    def lower_to(self, other: _Counts) -> None:
        """Keep for each count the lesser of its probability here and in `other`. Both are exact."""
        theirs = dict(enumerate(other.weights, other.first))
        mine = enumerate(self.weights, self.first)
        self.weights = [min(weight * other.scale, theirs.get(count, 0) * self.scale) for count, weight in mine]
        self.scale *= other.scale
        self._sums = [0, *accumulate(self.weights)]

    def below(self, count: int) -> Number:
        return self._sums[min(max(count - self.first, 0), len(self.weights))]

    def standings(self, baselines: range, gap: int) -> tuple[_Odds, _Odds, _Odds]:
        """For each baseline, the weights of being beneficial, neutral and deleterious."""
        not_up, down = (np.array([self.below(at + step) for at in baselines], object) for step in (gap, 1 - gap))
        return np.array(self._sums[-1:], object) - not_up, not_up - down, down


@lru_cache(1 << 12)
def _summed(
    size: int, agreements: tuple[Fraction, ...], chances: tuple[Fraction, ...], tolerance: Fraction, exact: bool
) -> Pool:
    with balls():
        moves = _moves(size, [_Counts(size, agreement, exact) for agreement in ticking(agreements)], chances, tolerance)
        if not exact:
            moves = [chance_below(arb(move)) for move in moves]
    return Pool(_positive(moves), (), sum(moves))


def pools_between(
    size: int, spans: Sequence[tuple[Fraction, Fraction]], neighbourhood: Neighbourhood
) -> tuple[Pool, ...]:
    """The pools of a step on samples of `size` points, if each performance is known only to lie in its span.

    The probability of a count rises and then falls with the performance, so it is least at one end of the span. What
    those least probabilities leave over may go to any neighbour.
    """
    counts = [_Counts(size, (1 + low) / 2, True) for low, _ in spans]
    for count, (low, high) in zip(counts, spans, strict=True):
        if low < high:
            count.lower_to(_Counts(size, (1 + high) / 2, True))
    moves = list(map(rounded_down, _moves(size, counts, neighbourhood.chances, neighbourhood.tolerance)))
    if not (rest := 1 - sum(moves)):
        return (Pool(_positive(moves)),)
    return tuple(Pool((*_positive(moves), (position, rest))) for position in range(len(moves)))


def _positive(moves: Sequence[Number]) -> Weighted:
    return tuple((position, move) for position, move in enumerate(moves) if move)


def _moves(size: int, counts: Sequence[_Counts], chances: tuple[Fraction, ...], tolerance: Fraction) -> list[Number]:
    """The probability that each neighbour is the next state."""
    weights, gap = ScaledFunction.of(chances).numerators, math.ceil(tolerance * size / 2)
    current, *others = counts
    # For each neighbour: how likely it is to be in the pool that is drawn from, by that pool's total weight.
    found: list[dict[int, Number]] = [defaultdict(int) for _ in counts]
    # Baselines go in blocks, which saves time. Each has a number for every total weight that a pool can have.
    block = max(4, _NUMBERS_AT_ONCE // min(1 << len(counts), sum(weights)))
    for start in range(0, len(current.weights), block):
        likelihoods = np.array(current.weights[start : start + block], object)
        baselines = range(current.first + start, current.first + start + len(likelihoods))
        standings = [other.standings(baselines, gap) for other in others]
        beneficial = [(0, 1), *((_unless_zero(up), _unless_zero(level + down)) for up, level, down in standings)]
        neutral = [(1, 0), *((_unless_zero(level), _unless_zero(down)) for _, level, down in standings)]
        for odds in (beneficial, neutral):
            _add_pools(found, weights, odds, likelihoods)
    scale = math.prod(each.scale for each in counts)
    return [
        sum((odds * fmpq(weight, total) for total, odds in totals.items()), NEVER) / scale
        for weight, totals in zip(weights, found, strict=True)
    ]


def _unless_zero(odds: _Odds) -> _Odds:
    return 0 if np.all(odds == 0) else odds  # a ball that holds 0 is neither equal nor unequal to it


def _add_pools(
    found: list[dict[int, Number]], weights: Sequence[int], odds: Sequence[tuple[_Odds, _Odds]], likelihoods: _Odds
) -> None:
    """`odds` holds each neighbour's weights of being in the pool and out of it."""
    before = {0: likelihoods}
    for position, (inside, outside) in enumerate(odds):
        totals = _joined(before, weights[position], inside, 0)
        for later in ticking(range(position + 1, len(odds))):
            totals = _joined(totals, weights[later], *odds[later])
        for total, weight in totals.items():
            found[position][total] += weight.sum()
        before = _joined(before, weights[position], inside, outside)


def _joined(totals: dict[int, _Odds], weight: int, inside: _Odds, outside: _Odds) -> dict[int, _Odds]:
    joined = _times(totals, outside)
    for total, odds in _times(totals, inside).items():
        joined[total + weight] = joined[total + weight] + odds if total + weight in joined else odds
    if len(joined) > _FEW_SUMS:
        WEIGHT_SUMS.check(len(joined), "selection on samples", "use fewer distinct probabilities, or simulate")
    return joined


def _times(totals: dict[int, _Odds], factor: _Odds) -> dict[int, _Odds]:
    if isinstance(factor, int):
        return dict(totals) if factor else {}
    return {total: odds * factor for total, odds in totals.items()}
