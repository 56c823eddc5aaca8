"""What a share from random draws is worth, and what follows for a run of the learner.

Let R be what fits the sample: the concepts, or the representations in a fixed finite set that has one of each concept.
Let p(x) be the part of R that is true at x, for x among the X points of the domain, or the X words within the length.

**One round.** Each method below gives an estimate of p that is within ε of it at all X points at once, except with
probability δ. That event names no hypothesis. So within it the share of every hypothesis is right to ε, that of one
chosen after seeing the draws included, and no fresh draws are needed.

*Uniform draws.* N independent ones miss p(x) by more than ε with probability at most 2 exp(-2Nε²), by Hoeffding's
inequality. By a union bound, N ≥ ln(2X/δ)/(2ε²) is enough. Rejection keeps draws independent and uniform, even where
blanks are removed between them. In its stronger form the inequality bounds, with the same probability, the relative
entropy of the estimate e to p by 2ε². For p < e that is at least (e - p)²/(2e), so a small share is at least e - 2ε√e.

*Hash cells.* A cell is what m random parity constraints leave of R. Each member is in it with probability 2^-m, and any
two independently, but no more is true of them. Let μ = |R|/2^m. Fix x, and add up f(x) - p(x) - ε over the members f of
a cell. The sum has mean -εμ and, since pairs are independent, variance at most vμ, where v = 1/4 + ε². The cell's share
is ε too high only if the sum is 0 or more. By Cantelli's inequality that has probability at most v/(v + ε²μ), which is
at most β = 1/12 once μ ≥ M = 11v/ε². The same holds for too low. The estimate is the median share of k cells with
independent constraints, so it is wrong on one side only if most cells are: a binomial tail, T(k, β).

The variance is in fact at most (p(1 - p) + ε²)μ, so with the same probability the estimate e is under p + 2ε√p. Hence p
is at least (√(e + ε²) - ε)², which is positive even where e is within the error of 0.

Nobody knows μ, so the cells are accepted only if most have S = M + √(11M) members. If μ < M, Cantelli's inequality lets
a cell have so many with probability at most β, and the cells are accepted with probability at most T(k, β). Either
way, cells that are accepted and wrong have probability at most 2X · T(k, β). The j-th try gets δ/2^j.

*Line 15 from cells.* Times 2^m, a cell's size and its members that agree with h at x are Stockmeyer's two estimates,
and their ratio is the cell's share. It is tested against t = 1/(4q). If the true share is p ≤ 1/(16q), the sum of
[f agrees] - t has mean at most -3μ/(16q) and variance at most (p + t²)μ, so 16(q + 1)/9 takes the place of v/ε². That
also covers a share p ≥ 1/q that is refused. Shares are rounded by at most t/2048, for which 9(q + 1)/5 is enough.
This adds 4X events: two for each point and label.

**A run.** The round after t - 1 counterexamples has δ = Δ/(t(t + 1)), and new random numbers. So that bound holds
whatever came before, the teacher's choices included. These δ add up to less than Δ, however many rounds there are.
Where the worst of many runs is sought, the run is chosen after its draws. Then δ is shared among all the (2X)^(t - 1)
samples that the round can follow.

**Queries.** If a query has a share of at least α, any counterexample to it removes that part of R, and one member of R
always stays. So at most ln|R| / -ln(1 - α) such queries get a counterexample, where |R| is taken at the first of them.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import count
from typing import NamedTuple

RUN_RISK = Fraction(1, 100)
"""Δ: the chance that any share of a run is further off than it says."""
_CERTAIN = "with confidence 1"
_CELL_FAILURE = Fraction(1, 12)
_ODDS = 1 / _CELL_FAILURE - 1


def round_risk(counterexamples: int) -> Fraction:
    """δ for the round after so many counterexamples."""
    return RUN_RISK / ((counterexamples + 1) * (counterexamples + 2))


def halves(risk: Fraction) -> Iterator[Fraction]:
    """The risks of any number of tries, which add up to less than `risk`."""
    return (risk / 2**attempt for attempt in count(1))


def worded(error: Fraction, risk: Fraction) -> str:
    """A guarantee as answers give it."""
    return f"±{error} with confidence {1 - risk}"


def with_error(guarantee: str, error: Fraction) -> str:
    """A guarantee, worded or exact, with this error in place of its own."""
    return f"±{error} {guarantee.partition(' ')[2] or _CERTAIN}"


def is_certain(guarantee: str) -> bool:
    """Whether it owes nothing to chance."""
    return guarantee.partition(" ")[2] in ("", _CERTAIN)


def log_at_least(number: Fraction | int) -> Fraction:
    """An upper bound on the natural logarithm."""
    return Fraction(7, 10) * math.ceil(number).bit_length()


def draws_needed(points: int, error: Fraction, risk: Fraction) -> int:
    """N: how many uniform draws give every share to within `error`, except with probability `risk`."""
    return math.ceil(log_at_least(2 * points / risk) / (2 * error**2))


def least_true_share(estimate: Fraction, error: Fraction) -> Fraction:
    """e - 2ε√e for a share of uniform draws, rounded down."""
    root = Fraction(math.isqrt(math.ceil(estimate * 10**6)) + 1, 1000)
    return estimate - 2 * error * root


def least_share_in_cells(estimate: Fraction, error: Fraction) -> Fraction:
    """(√(e + ε²) - ε)² for a share of hash cells, rounded down."""
    root = Fraction(math.isqrt(math.floor((max(estimate, Fraction(0)) + error**2) * 10**12)), 10**6)
    return max(root - error, Fraction(0)) ** 2


@cache
def majority_fails(runs: int, failure: Fraction) -> Fraction:
    """T(k, β): the chance that most of so many independent runs fail."""
    outcomes = (math.comb(runs, k) * failure**k * (1 - failure) ** (runs - k) for k in range(runs // 2 + 1, runs + 1))
    return sum(outcomes, Fraction(0))


class CellPlan(NamedTuple):
    """How many hash cells to list."""

    cells: int
    """k, which is odd."""
    members: int
    """S: how many most of them must have."""


def cells_needed(points: int, error: Fraction, risk: Fraction, q: Fraction | None = None) -> CellPlan:
    """The cells that give every share to within `error`, and with `q` also decide line 15, except with `risk`."""
    mean = math.ceil(_ODDS * max(1 / (4 * error**2) + 1, 0 if q is None else 9 * (q + 1) / 5))
    allowed = risk / (points * (2 if q is None else 6))
    cells = next(cells for cells in count(1, 2) if majority_fails(cells, _CELL_FAILURE) <= allowed)
    return CellPlan(cells, mean + math.isqrt(math.ceil(_ODDS * mean)) + 1)


def most_counterexamples(members: int, share: Fraction) -> int:
    """How often a positive `share` of so many members can be removed, with one left."""
    if share >= 1 or members < 2:
        return 0
    # -ln(1 - α) = 2 artanh(α/(2 - α)), and a series of positive terms is bounded below by its start.
    ratio = share / (2 - share)
    return min(members - 1, math.floor(log_at_least(members) / (2 * ratio + 2 * ratio**3 / 3 + 2 * ratio**5 / 5)))
