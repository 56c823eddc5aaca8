"""Exact linear programming: the least Σ|w_j| subject to rows a·w ≥ b that are added only once they are violated.

Floats find the rows that matter and propose a corner. Exact pivoting starts there, and usually has nothing left to do.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from verifier.solvers.lp_exact import contradiction, pivoting
from verifier.solvers.lp_rows import Corner, Row, Rows, Scaled, Separator, Solution

_PRECISION = 50
"""Bits kept when floats become integers. Sums of them then fit a machine word."""
_SLACK = 2**-22
"""Rounded weights are enlarged by this share, so that rows which hold with equality do not look violated."""
ROWS_PER_WEIGHT = 5
SPARE_ROWS = 256
"""Past so many rows for each weight, and these, the slack ones are dropped."""


def minimise(
    columns: int,
    separate: Separator,
    known: Iterable[Row] = (),
    *,
    costs: Sequence[int] = (),
    floats: bool = True,
    every: Sequence[Row] = (),
) -> Iterator[Solution]:
    """Ever better solutions, of which the last is exact and optimal. The rows are `known` and those of `separate`.

    With positive `costs`, the sum that is minimised is Σ costs_j · |w_j|. A caller that can afford `every` row of
    `separate` may give them all, which pays from some dozens of columns on.
    """
    rows = Rows(columns, known, costs)
    corners: list[Corner] | None = []
    if every and floats:
        corners = yield from _approaching(rows, separate, every)
    if not corners:
        rows.add(separate(Scaled([0] * columns, 1)))
        corners = (yield from _proposing(rows, separate)) if floats and rows.coefficients.size else []
    if corners is not None:
        yield from pivoting(rows, separate, reversed(corners))


def _approaching(rows: Rows, separate: Separator, every: Sequence[Row]) -> Generator[Solution, None, list[Corner]]:
    """Returns the corner that the interior-point method ends at, if there is one. The rows that matter are kept."""
    from verifier.solvers.lp_interior import approach

    rows.add(every)
    for proposal in approach(rows):
        weights = _rounded(proposal.weights * (1 + _SLACK))
        separate(weights)  # its caller learns a bound from any weights
        yield rows.solution(weights, enumerate(_rounded(proposal.multipliers).numerators))
    corner, heaviest = proposal.corner, np.argsort(-proposal.multipliers)[: 2 * len(rows.costs)]
    kept = sorted({*range(rows.permanent), *(corner.rows or heaviest.tolist())})
    rows.keep(kept)
    return [Corner(frozenset(map(kept.index, corner.rows)), corner.weights)] if corner.rows else []


def _proposing(rows: Rows, separate: Separator) -> Generator[Solution, None, list[Corner] | None]:
    """Returns the corners that HiGHS stopped at, or None once the rows are proved contradictory."""
    from verifier.solvers.lp_highs import Highs, suspects

    solver = Highs(rows)
    corners = []
    dropped_at = 0.0
    while (proposal := solver.propose()) is not None:
        corners.append(proposal.corner)
        weights = _rounded(proposal.weights * (1 + _SLACK))
        if not rows.add(separate(weights)):
            return corners
        yield rows.solution(weights, enumerate(_rounded(proposal.multipliers).numerators))
        # Only after real progress, so that the same rows cannot come and go for ever.
        total = np.abs(proposal.weights).sum()
        if len(rows.keys) > ROWS_PER_WEIGHT * len(proposal.weights) + SPARE_ROWS and total > 1.01 * dropped_at:
            solver.drop_slack_rows(proposal.corner)
            corners, dropped_at = [], total
    if (proof := contradiction(rows, suspects(rows))) is None:
        return corners
    yield proof
    return None


def _rounded(values: NDArray[np.float64]) -> Scaled:
    shift = min(_PRECISION, max(0, _PRECISION - math.frexp(np.abs(values).sum())[1]))
    return Scaled([round(value) for value in np.ldexp(values, shift).tolist()], 1 << shift)
