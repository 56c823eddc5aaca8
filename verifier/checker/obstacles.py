"""Reasons why few functions cannot give every concept a large margin.

An obstacle is a part M of the sign matrix, with some numbers. For each d it gives the fewest functions with which
every concept can have margin 1/d.

Let s be their number. Over all distributions, each concept has weights u with Σ|u_j| = 1 and f(x)·Σ u_j φ_j(x) ≥ 1/d.
The weighted sums form a matrix A of rank s.

- rank: M has sign-rank at most s, and m hyperplanes make only Σ_{i<s} C(m-1, i) cells up to sign.
- forster: Forster's bound on the sign-rank.
- discrepancy: average the margin under a distribution on the entries. Each function adds at most the discrepancy.
- spectral: sum the margin with the weights a_f·B_fx·b_x. Use ‖u‖ ≤ 1, ‖W(x)‖² ≤ s and Cauchy-Schwarz.
- angle: (Σ|A|)² ≤ L·s·ΣA², and with N entries of sizes in [1/d, 1] it is at least 4d / (d + 1)² · N·ΣA².
- columns: the values of Boolean functions at a point determine its column.
- votes: an even total can lose a term, and a weight above half decides alone.
- correlations: the squared correlations of one function with the concepts sum to at most the largest eigenvalue.

The proof of `neighbours`: with 2^(s-1) columns, W takes every value in {±1}^s up to sign. Let f and g, with weights u
and v and margin γ = 1/s, differ only at (1, ..., 1), where f is +1. Some mixture h of u and v is 0 there, and agrees
with both elsewhere. Let P and N be the places where h is positive and negative. The least |h_i| is in P, or else swap f
with -g.

Flipping a place i of P gives a point where f is -1, so u_i ≥ (t + γ) / 2, where t = Σu ≥ γ. Flipping the least and a
place j of N gives one where f is +1, so u_j ≤ -γ. So Σ|u| ≥ γ·max(2|P| - 1, 2|N| + 1). That is above 1 unless |P| = |N|
+ 1 and f is a plain majority. Then v may be taken to be a on P and -b on N, with k = |N| ≥ 2. At (1, ..., 1), kb - (k +
1)a ≥ γ, and with one place of each flipped, (k - 1)a - (k - 2)b ≥ γ. So a ≥ γ and b ≥ 2γ, and Σ|v| > 1.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import count, pairwise
from operator import mul

from verifier.checker.cells import check_cells
from verifier.checker.errors import require
from verifier.checker.evidence.csq import (
    ByCells,
    ByCorrelations,
    ByDiscrepancy,
    ByMinors,
    ByNorm,
    BySpectrum,
    LowerBound,
)
from verifier.checker.limits import Limit, ticking
from verifier.checker.minors import check_minors
from verifier.checker.rows import Rows, unsigned
from verifier.checker.sums import correlations

Fewest = Callable[[int], int]
"""From d to the fewest functions. Each is a `partial` of a named function, so that it pickles."""

ELIMINATION_ROWS = Limit("ELIMINATION_ROWS", 128, "rows")
DISCREPANCY_POINTS = Limit("DISCREPANCY_POINTS", 20, "points")


def least_dimension(obstacles: Sequence[Fewest]) -> int:
    """The least d for which they all allow d functions."""
    return next(d for d in ticking(count(1)) if all(fewest(d) <= d for fewest in obstacles))


def least_product(obstacles: Sequence[Fewest]) -> int:
    """The least d·|S| that they allow. An even sum that is never 0 can lose a term, so d is odd."""
    best = max([1, *(fewest(1) for fewest in obstacles)])
    odd = ticking(count(3, 2))
    while (d := next(odd)) < best:
        best = min(best, d * max(1, *(fewest(d) for fewest in obstacles)))
    return best


def fewest_functions(bound: LowerBound, part: Rows, masses: Sequence[int] = ()) -> Fewest:
    """What the bound's numbers prove of its part of the matrix. `masses` is the one distribution, if any."""
    if isinstance(bound, ByDiscrepancy):
        return _by_discrepancy(bound, part)
    if isinstance(bound, BySpectrum):
        return _by_spectrum(bound, part)
    if isinstance(bound, ByCorrelations):
        return by_gram_matrix(bound, correlations(part.tables, part.tables, masses), sum(masses))
    if isinstance(bound, ByNorm):
        return _by_norm(bound, part)
    if isinstance(bound, ByMinors):
        check_minors(bound, part)
        return partial(_one_more, bound.rank, bound.d or math.inf, 1)
    if isinstance(bound, ByCells):
        check_cells(bound, part)
        return partial(_one_more, bound.rank, bound.d, 1)
    if bound.by in ("columns", "neighbours"):
        return _by_columns(part, with_neighbours=bound.by == "neighbours")
    patterns = len(part.up_to_sign())
    if bound.by == "votes":
        return partial(_fewest_voters, patterns)
    rank = cells = 0
    while cells < patterns:  # m hyperplanes cut r dimensions into at most Σ_{i<r} C(m - 1, i) opposite pairs of cells
        cells, rank = cells + math.comb(part.width - 1, rank), rank + 1
    return _at_least(3 if rank == 2 and not _is_planar(part) else rank, power=0)


def _by_columns(part: Rows, *, with_neighbours: bool) -> Fewest:
    """Where Boolean functions are all equal, or all opposite, so are the columns.

    If that leaves no choice of their values unused, two concepts that differ at just one column need more weight.
    """
    columns = Rows(part.columns, len(part)).up_to_sign()
    size = 1 + (len(columns) - 1).bit_length()
    if with_neighbours and size >= 4 and len(columns) == 1 << size - 1:
        rows = Rows(columns.columns, len(columns)).up_to_sign()
        if any(unsigned(row ^ 1 << x, rows.width) in rows for row in ticking(rows.tables) for x in range(rows.width)):
            return partial(_one_more, size, size, size)
    return _at_least(size, power=0)


def _one_more(size: int, most_d: float, otherwise: int, d: int) -> int:
    return size + 1 if d <= most_d else otherwise


def _by_norm(bound: ByNorm, part: Rows) -> Fewest:
    _require_eigenvalue(bound.eigenvalue, _gram_matrix(part))
    spread = len(part) * part.width / bound.eigenvalue
    if bound.by == "forster":
        return _at_least(math.isqrt(math.ceil(spread) - 1) + 1, power=0)
    return partial(_by_angle, spread)


def _by_angle(spread: Fraction, d: int) -> int:
    return math.ceil(spread * 4 * d / (d + 1) ** 2)


def _gram_matrix(part: Rows) -> list[list[int]]:
    """The products of the rows, or of the columns if they are fewer."""
    lines = part.tables if len(part) < part.width else part.columns
    return correlations(lines, lines, [1] * max(len(part), part.width))


def _is_planar(part: Rows) -> bool:
    """In the plane, flip the points to the first concept's side: by angle, each concept then changes sign at most once.

    Distances between columns add up along that order, so the farthest from any column is at one end.
    """
    columns = [unsigned(column, len(part)) for column in part.columns]
    end = max(columns, key=lambda column: (column ^ columns[0]).bit_count())
    ordered = sorted(columns, key=lambda column: (column ^ end).bit_count())
    return sum((one ^ other).bit_count() for one, other in pairwise(ordered)) == (ordered[0] ^ ordered[-1]).bit_count()


def _fewest_voters(concepts: int, d: int) -> int:
    return bisect_left(range(concepts), concepts, key=lambda size: count_votes(size, d))


def count_votes(size: int, d: int) -> int:
    """Up to sign: the functions themselves, and whole weights with an odd total of at most d and no majority holder."""
    return size + sum(
        math.comb(size, used) * (math.comb(total - 1, used - 1) - used * math.comb(total // 2, used - 1)) << used - 1
        for total in range(3, d + 1, 2)
        for used in range(3, min(size, total) + 1)
    )


def _by_discrepancy(bound: ByDiscrepancy, part: Rows) -> Fewest:
    DISCREPANCY_POINTS.check(part.width, "the discrepancy")
    signed, totals = _weighted(bound.weights, part), [0] * (1 << part.width - 1)
    for first, *others in ticking(signed):
        sums = [first]  # for each choice of signs for the other points
        for entry in others:
            sums = [total + entry for total in sums] + [total - entry for total in sums]
        totals = [total + abs(more) for total, more in zip(totals, sums, strict=True)]
    return _at_least(Fraction(sum(sum(map(abs, row)) for row in signed), max(totals)), power=1)


def _by_spectrum(bound: BySpectrum, part: Rows) -> Fewest:
    left, right = _naturals(bound.left, len(part)), _naturals(bound.right, part.width)
    if bound.weights is None:
        mass, gram = sum(left) * sum(right), _gram_matrix(part)
    else:
        signed = _weighted(bound.weights, part)
        mass = _dot(left, [_dot(list(map(abs, row)), right) for row in signed])
        vectors = signed if len(part) < part.width else list(map(list, zip(*signed, strict=True)))
        gram = [[_dot(one, other) for other in vectors] for one in ticking(vectors)]
    _require_eigenvalue(bound.eigenvalue, gram)
    return _at_least(mass**2 / (bound.eigenvalue * _dot(left, left) * _dot(right, right)), power=2)


def by_gram_matrix(bound: ByCorrelations, gram: list[list[int]], total: int) -> Fewest:
    """From `total` times the concepts' correlations: a function has correlation 1/d with at most d² · λmax of them."""
    _require_eigenvalue(bound.eigenvalue, gram)
    return _at_least(len(gram) * total / bound.eigenvalue, power=2)


def _at_least(amount: Fraction | int, power: int) -> Fewest:
    return partial(_divided, Fraction(amount), power)


def _divided(amount: Fraction, power: int, d: int) -> int:
    return math.ceil(amount / Fraction(d) ** power)


def _dot(these: Sequence[int], those: Sequence[int]) -> int:
    return int(sum(map(mul, these, those)))


def _naturals(numbers: Sequence[int], length: int) -> Sequence[int]:
    require(len(numbers) == length, f"expected {length} weights, found {len(numbers)}")
    require(min(numbers) >= 0 and any(numbers), "weights are negative, or all 0")
    return numbers


def _weighted(weights: Sequence[int] | None, part: Rows) -> list[list[int]]:
    """Each entry, as ±1, times its weight."""
    cells = len(part) * part.width
    each = iter([1] * cells if weights is None else _naturals(weights, cells))
    return [[next(each) * (2 * (table >> x & 1) - 1) for x in range(part.width)] for table in ticking(part.tables)]


def _require_eigenvalue(bound: Fraction, gram: list[list[int]]) -> None:
    """bound · I - gram is positive semidefinite: by Gershgorin's discs, or by Bareiss's elimination."""
    if bound >= max(sum(map(abs, row)) for row in gram):
        return
    ELIMINATION_ROWS.check(len(gram), "an eigenvalue bound below Gershgorin's")
    above, below = bound.as_integer_ratio()
    rest = [[above * (i == j) - below * entry for j, entry in enumerate(row)] for i, row in enumerate(gram)]
    previous = 1
    while rest:
        (pivot, *column), rest = rest[0], [row[1:] for row in rest[1:]]
        require(pivot > 0 or (pivot == 0 and not any(column)), "the matrix has a larger eigenvalue")
        if pivot:
            for row, a in ticking(zip(rest, column, strict=True)):
                row[:] = [(pivot * entry - a * b) // previous for entry, b in zip(row, column, strict=True)]
            previous = pivot
