"""The lower bounds by minors and by cells, on a part of the sign matrix that is small enough for them and seems hard.

A large class is cut down to the points, or concepts, that tell most of it apart: at most 210 minors, or 500 for the
sign-rank. Minors use only the rank and the sizes of the weighted sums, so they can fall short. Cells use the whole
definition, and fall short only by the width of the grid.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from verifier.margins.adam import Adam, soft_maximum
from verifier.margins.csq.cells import refute_by_cells
from verifier.margins.csq.obstacles import Obstacle, obstacle, telling_points
from verifier.margins.csq.problem import Problem, rows_of, signed_points, with_negations
from verifier.model.bits import Indices
from verifier.model.integers import Integers, distinct_up_to_sign
from verifier.model.run import Budget, Spent
from verifier.symmetry.automorphisms import Group

_MOST_RANK, _MOST_POINTS, _MOST_SYMMETRIES = 7, 16, 2**15
_MOST_MINORS_WITH_SIZES, _MOST_MINORS = 210, 500
_GRID_POINTS, _GRID_SIDE = 8, 16
_STARTS, _STEPS, _MOST_CELLS = 8, 400, 2**13
_WIDE_MISS, _NEAR_MISS = 0.8, 0.97
"""Shares of the margin that floats reach. Past the second, a proof is impossible or too long."""


def by_minors(problem: Problem, rank: int, d: int | None, budget: Budget) -> Obstacle | None:
    """The bound that `rank` functions cannot give margin 1/d, or with no d any margin. None if it was not proved."""
    is_transposed = len(problem.rows) < len(problem.points)
    signs = problem.signs.T if is_transposed else problem.signs
    with suppress(Spent):
        for rows, columns in _hard_parts(signs, rank, d, budget):
            from verifier.margins.minors.search import refute  # Numba is slow to import

            part = signs[np.ix_(rows, columns)]
            if found := refute(rows_of(part), rank, d, symmetries_of(part), budget):
                if is_transposed:
                    return obstacle(problem, replace(found, transposed=True), columns, rows)
                return obstacle(problem, found, None, columns)
    return None


def by_cells(problem: Problem, d: int, budget: Budget, side: int = _GRID_SIDE) -> Obstacle | None:
    """The bound that d functions cannot give margin 1/d. None if it was not proved."""
    with suppress(Spent):
        telling = telling_points(problem.signs, _MOST_POINTS)
        rows, columns = _richest_part(problem.signs, telling, min(len(telling), _GRID_POINTS), budget)
        part = problem.signs[np.ix_(rows, columns)]
        symmetries = map(tuple, symmetries_of(part).tolist())
        if found := refute_by_cells(rows_of(part), d, d, side, symmetries, budget):
            return obstacle(problem, found, rows, columns)
    return None


def _hard_parts(signs: Integers, rank: int, d: int | None, budget: Budget) -> Iterator[tuple[Indices, Indices]]:
    """Rows and columns to try, in the order of how short a proof they promise: small parts, and wide misses."""
    if not 2 <= rank <= _MOST_RANK:
        return
    telling, near_misses = telling_points(signs, _MOST_POINTS), []
    for size in range(rank + 1, len(telling) + 1):
        if math.comb(size, rank) > (_MOST_MINORS if d is None else _MOST_MINORS_WITH_SIZES):
            break
        rows, columns = _richest_part(signs, telling, size, budget)
        reached = 0 if d is None else d * _margin_reached(signs[np.ix_(rows, columns)], rank, budget)
        if reached < _WIDE_MISS:
            yield rows, columns
        elif reached < _NEAR_MISS:
            near_misses.append((reached, rows, columns))
    yield from ((rows, columns) for _, rows, columns in sorted(near_misses, key=lambda miss: miss[0]))


def symmetries_of(signs: Integers) -> Indices:
    """Signed permutations of the columns that keep the rows up to sign, one of each opposite pair. All, if few."""
    group = Group([with_negations(signs)])
    moves = group.identity[None, :]
    for _, level in group.levels:
        if len(moves) * len(level) <= _MOST_SYMMETRIES:
            moves = moves[:, level].reshape(-1, moves.shape[1])
    images = signed_points(moves)
    return images[images[:, 0] > 0]


def _richest_part(signs: Integers, telling: Indices, size: int, budget: Budget) -> tuple[Indices, Indices]:
    """Rows and columns: so many of the `telling` columns, and one row for each pattern on them, up to sign."""
    columns = telling[_richest_points(signs[:, telling], size, budget)]
    return distinct_up_to_sign(signs[:, columns])[0], columns


def _richest_points(signs: Integers, size: int, budget: Budget) -> list[int]:
    """So many columns that no swap of one for another gives more distinct rows, up to sign."""
    signs = signs[distinct_up_to_sign(signs)[0]]

    def patterns(columns: list[int]) -> int:
        budget.spend(50_000 + 200 * len(signs))
        return len(distinct_up_to_sign(signs[:, columns])[0])

    best = telling_points(signs, size).tolist()
    while True:
        outside = [column for column in range(signs.shape[1]) if column not in best]
        swaps = ([new if column == old else column for column in best] for old, new in product(best, outside))
        if (better := max([best, *swaps], key=patterns)) is best:
            return sorted(best)
        best = better


def _margin_reached(signs: Integers, rank: int, budget: Budget) -> float:
    """About the greatest γ for which a matrix of this rank has these signs and sizes in [γ, 1]. It proves nothing."""
    starts, rng = max(1, min(_STARTS, _MOST_CELLS // signs.size)), np.random.default_rng(0)
    budget.spend(_STEPS * (100_000 + 30 * starts * signs.size))
    labels = signs.astype(np.float32)
    left, right = Adam(rng, starts, len(signs), rank), Adam(rng, starts, rank, signs.shape[1])
    best = -1.0
    for step in range(_STEPS):
        done = step / _STEPS
        sharpness, rate = 6 * 40**done, 0.15 * (1 - done) ** 2 + 0.002
        left.point /= np.abs(left.point @ right.point).max(axis=2, keepdims=True)
        margins = left.point @ right.point * labels
        best = max(best, float(margins.min(axis=(1, 2)).max()))
        pull = soft_maximum(-sharpness * margins, (1, 2))
        pull -= (pull * margins).sum(axis=2, keepdims=True) * soft_maximum(0.3 * sharpness * margins, 2)
        pull *= labels
        gradient = left.point.transpose(0, 2, 1) @ pull
        left.move(pull @ right.point.transpose(0, 2, 1), 0.4 * rate)
        right.move(gradient, rate)
    return best
