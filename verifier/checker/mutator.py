"""One generation of Valiant's mutator. Neighbours go by position, and the first is the current state."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from verifier.checker.audit import Audit

Standings = Sequence[tuple[bool, bool, bool]]
"""For each other neighbour, whether it can be beneficial, neutral and deleterious."""
Draw = tuple[tuple[int, ...], tuple[int, ...]]
"""The next state is drawn from all of the first neighbours and any of the second, but never from none."""


def draws_for(standings: Standings) -> set[Draw]:
    """The beneficial neighbours if there are any, and otherwise the neutral ones."""
    numbered = list(enumerate(standings, 1))
    must = tuple(at for at, (up, level, _) in numbered if up and not level)
    may = tuple(at for at, (up, level, _) in numbered if up and level)
    stay = 0, *(at for at, (_, level, down) in numbered if level and not down)
    may_stay = tuple(at for at, (_, level, down) in numbered if level and down)
    return {(must, may)} if must else {(stay, may_stay), ((), may)} - {((), ())}


def means_of(draw: Draw, weights: Sequence[Fraction], values: Sequence[Fraction], highest: bool) -> Iterator[Fraction]:
    """Mean values that the draw can have, among them the least or the highest: it takes a prefix in order of value."""
    total = weight = Fraction(0)
    for taken, at in enumerate([*draw[0], *sorted(draw[1], key=values.__getitem__, reverse=highest)], 1):
        total, weight = total + weights[at] * values[at], weight + weights[at]
        if taken >= len(draw[0]):
            yield total / weight


def adversary_standings(gains: Sequence[Fraction], t: Fraction, error: Fraction, strict: bool) -> Iterable[Standings]:
    """For each error in the current state's estimate at which a standing changes, and one between any two."""
    turns = {gain + a + b for gain in gains for a in (error, -error) for b in (t, -t)}
    marks = sorted({-error, error} | {turn for turn in turns if abs(turn) < error})
    for baseline in (marks[1:-1] if strict else marks) + [(a + b) / 2 for a, b in pairwise(marks)]:
        seen = [(gain - baseline - error, gain - baseline + error) for gain in gains]
        yield [(b > t if strict else b >= t, a < t and b > -t, a < -t if strict else a <= -t) for a, b in seen]


def _agreements(size: int, performance: Fraction, audit: Audit) -> tuple[dict[int, int], int]:
    """The binomial probability of each number of agreements in a sample, over one denominator."""
    yes, total = ((1 + performance) / 2).as_integer_ratio()
    if total == 1:
        return {size * yes: 1}, 1
    audit.work_out("the sums over samples", size * (1 + size * total.bit_length() // 256))
    weights = {0: (no := total - yes) ** size}
    for k in range(size):
        weights[k + 1] = weights[k] * (size - k) * yes // ((k + 1) * no)
    return weights, total**size


def sampled_moves(
    size: int, spans: Sequence[tuple[Fraction, Fraction]], chances: Sequence[Fraction], t: Fraction, audit: Audit
) -> list[Fraction]:
    """Lower bounds on the probability of each neighbour, if each performance lies in its span. For points, exact."""
    counts, scale, gap = [], 1, t * size / 2
    for low, high in spans:  # the probability of a count is least at one end
        (first, a), (second, b) = _agreements(size, low, audit), _agreements(size, high, audit)
        counts.append(first if low == high else {k: min(w * b, second.get(k, 0) * a) for k, w in first.items()})
        scale *= a if low == high else a * b
    sums = [(list(count), [0, *accumulate(count.values())]) for count in counts[1:]]
    mu = [int(chance * math.lcm(*(other.denominator for other in chances))) for chance in chances]
    drawn: dict[tuple[int, int], int] = defaultdict(int)  # by neighbour, and by the weight of all that compete
    for baseline, likelihood in counts[0].items():
        parts = [(s[bisect_right(k, baseline - gap)], s[bisect_left(k, baseline + gap)], s[-1]) for k, s in sums]
        beneficial = [(0, 1), *((every - not_up, not_up) for _, not_up, every in parts)]
        neutral = [(1, 0), *((not_up - down, down) for down, not_up, _ in parts)]
        for odds, winner in ((odds, winner) for odds in (beneficial, neutral) for winner in range(len(mu))):
            totals = {0: likelihood}
            for at, (inside, outside) in enumerate(odds):
                before, totals = totals, defaultdict(int)
                for added, odd in (mu[at], inside), (0, 0 if at == winner else outside):
                    for total, weight in before.items() if odd else ():
                        totals[total + added] += weight * odd
                audit.work_out("the sums over samples", len(totals) * (1 + scale.bit_length() // 256))
            for total, weight in totals.items():
                drawn[winner, total] += weight
    moves = [Fraction(0)] * len(mu)
    for (winner, total), weight in drawn.items():
        moves[winner] += Fraction(weight * mu[winner], total)
    return [move / scale for move in moves]
