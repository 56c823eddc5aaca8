"""The margin of one function: min over D of max over φ of |E_D[fφ]|.

By duality it is 1 / min Σ|w_j| over the weights with f(x) · Σ w_j φ_j(x) ≥ 1 at every point, and the multipliers of
those rows are the hardest distribution.

- A point becomes a row only once some weights get it wrong. Each pass over all points is in exact integers.
- If that halves the program, variables with the same correlation with the concept share one weight: see `merging`. The
  distribution is then spread over their rotations.
- HiGHS proposes a simplex basis, or for a large basis on few points `solvers.lp_interior` does. Then python-flint
  solves it exactly. If it is not optimal, or HiGHS fails, exact pivoting goes on from the last feasible proposal.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, cast

import numpy as np

from verifier.margins.constraints import Constraints, Tabled
from verifier.margins.merging import Merging
from verifier.margins.sums import Voters
from verifier.model.bits import Labels
from verifier.model.distribution import Distribution
from verifier.model.errors import Fault
from verifier.solvers.lp import minimise
from verifier.solvers.lp_rows import Row, Scaled

_MERGED_SHARE = 2
"""Variables are merged if that leaves at most one weight in so many."""


@dataclass(frozen=True)
class Margin:
    """Two bounds and the witness for each."""

    lower: Fraction
    weights: dict[int, int]
    """By position in the basis, without zeros. Empty while the lower bound is 0."""
    upper: Fraction
    distribution: Distribution


def first_bounds(voters: int) -> Margin:
    """What holds of every function: on one point each voter has correlation 1, and with no voter the margin is 0."""
    return Margin(Fraction(0), {}, Fraction(min(1, voters)), Distribution([(0, 1)]))


def margin_bounds(target: Labels, voters: Voters, *, floats: bool = True) -> Iterator[Margin]:
    """As `solve_margin`, for a function that is given by its labels."""
    return solve_margin(Tabled(target, voters), floats=floats)


def solve_margin(constraints: Constraints, *, floats: bool = True) -> Iterator[Margin]:
    """Ever closer bounds on the margin, which meet in the last. With `floats`, HiGHS suggests the rows."""
    best = first_bounds(constraints.columns)

    def separate(weights: Scaled) -> list[Row]:
        nonlocal best
        least, rows = constraints.violated(weights)
        if least > 0 and (lower := Fraction(least, sum(map(abs, weights.numerators)))) >= best.lower:
            divisor = math.gcd(*weights.numerators)
            best = replace(best, lower=lower, weights={j: w // divisor for j, w in enumerate(weights.numerators) if w})
        return rows

    def measure(masses: Mapping[Any, int]) -> Margin:
        nonlocal best
        if masses:
            found = Distribution(masses.items())
            if (upper := Fraction(_strongest(found, constraints), found.total)) <= best.upper:
                best = replace(best, upper=upper, distribution=found)
        return best

    yield best
    if 0 < len(groups := constraints.groups()) <= constraints.columns // _MERGED_SHARE:
        merging = Merging(groups)
        for solution in minimise(
            len(groups), lambda w: map(merging.merged, separate(merging.spread(w))), costs=merging.sizes, floats=floats
        ):
            yield measure(solution.multipliers)
        yield measure(merging.evened_out(cast(Mapping[int, int], solution.multipliers)))
        if best.lower == best.upper:  # they need not if the concept is no halfspace, as its groups may then be false
            return
    for solution in minimise(constraints.columns, separate, floats=floats, every=constraints.every_row()):
        yield measure(solution.multipliers)
    if best.lower != best.upper:
        raise Fault("the linear program ended, but its weights and its distribution prove different margins")
    yield best


def _strongest(distribution: Distribution, constraints: Constraints) -> int:
    """The most of |E[fφ]|, times the total mass."""
    masses = np.array(list(distribution.masses.values()), np.int64 if distribution.total < 2**62 else object)
    signs = np.array([row.coefficients for row in constraints.rows(list(distribution.masses))])
    return int(np.abs(masses @ signs).max(initial=0))
