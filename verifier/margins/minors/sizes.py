"""Inequalities between the sizes of minors. In their logarithms they are convex, so Newton's method finds a clash.

Floats only suggest the clash. It is then rebuilt from whole weights, whose exponents cancel exactly.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.margins.minors.relations import Relations, Signs
from verifier.model.bits import Indices
from verifier.model.run import Budget
from verifier.solvers.dependencies import best_dependency

Floats = NDArray[np.float64]
Side = tuple[int, int]
"""A relation, and the bits of some of its terms."""

_GRID = 128
"""The sum of the whole weights on each side."""
_SLACK = 0.02
"""Asked of every inequality, so that the strain shows progress before there is a clash."""
_LEAST_DEPTH, _NEARLY_TIGHT, _PULL = 0.003, 0.02, 1e-6
_NEWTON_STEPS, _STEP_COST, _EXACT_COST = 40, 500_000, 10_000_000


class Range(NamedTuple):
    """What is assumed of the ratio of a side's two terms, and the literals that assume it, or 0."""

    low: Fraction = Fraction(0)
    inverse_high: Fraction = Fraction(0)
    low_literal: int = 0
    high_literal: int = 0

    @property
    def ends(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The least and the greatest ratio, each as a pair."""
        return self.low.as_integer_ratio(), self.inverse_high.as_integer_ratio()[::-1]

    @property
    def weight(self) -> int:
        """The first term's weight in the geometric mean that is nearest to the sum throughout the range."""
        if not (self.low and self.inverse_high):
            return _GRID if self.low else 0
        high = 1 / self.inverse_high
        return round(_GRID * math.log((1 + high) / (1 + self.low)) / math.log(high / self.low))


class Fit(NamedTuple):
    """The logarithms of sizes that come nearest to meeting the inequalities."""

    logs: Floats
    strain: float
    """Half the sum of the squared shortfalls."""
    clashes: bool


class Inequalities:
    """Each row says: Σ weight·log(term on the left) ≥ constant + log Σ (terms on the right).

    There is one for each side with one term. A side with two has one only once its ratio has a `Range`.
    """

    def __init__(self, relations: Relations, signs: Signs, ranges: Mapping[Side, Range], budget: Budget) -> None:
        self._relations, self._ranges, self._budget = relations, ranges, budget
        owners, sides = relations.holding(signs)
        single = sides & sides - 1 == 0
        self._pairs = owners[~single], sides[~single]
        self._rows = [(*side, 0) for side in zip(owners[single].tolist(), sides[single].tolist(), strict=True)]
        """A relation, the bits on the left, and the literal if the row only states an end of a range."""
        left, right, constants = self._plain(owners[single], sides[single])
        extra = [row for side, known in ranges.items() for row in self._ranged(side, known)]
        self._rows += [row for row, *_ in extra]
        self._left = np.vstack([left, *(row[1] for row in extra)])
        self._right = np.vstack([right, *(row[2] for row in extra)])
        self._constants = np.append(constants, [row[3] for row in extra])
        self._terms = relations.terms[[row[0] for row in self._rows]]

    def _plain(self, owners: Indices, sides: Indices) -> tuple[Floats, Floats, Floats]:
        terms = self._relations.terms[owners]
        left = (sides[:, None] >> np.arange(terms.shape[1]) & 1).astype(np.float64)
        is_product = terms[:, 0, 1] > 0
        return left, (terms[..., 0] > 0) - left, np.where(is_product, 0, -math.log(self._relations.listed[0].d or 1))

    def _ranged(self, side: Side, known: Range) -> Iterator[tuple[tuple[int, int, int], Floats, Floats, float]]:
        (left,), (right,), (constant,) = self._plain(*np.array([side]).T)
        first, second = np.eye(len(left))[left > 0]
        share = known.weight / _GRID
        excess = max(math.log((a + b) / (a**share * b ** (1 - share))) for a, b in known.ends)
        yield (*side, 0), share * first + (1 - share) * second, right, constant - excess
        if known.low:
            yield (*side, known.low_literal), first, second, math.log(known.low)
        if known.inverse_high:
            yield (*side, known.high_literal), second, first, math.log(known.inverse_high)

    def _shortfalls(self, logs: Floats) -> tuple[Floats, Floats]:
        """By how much each row misses its slack, and the share of each term in the sum on its right."""
        terms = logs[self._terms[..., 0]] + logs[self._terms[..., 1]]
        sizes = np.exp(terms) * self._right
        sums = sizes @ np.ones(sizes.shape[1])
        return self._constants + _SLACK + np.log(sums) - np.einsum("ij,ij->i", self._left, terms), sizes / sums[:, None]

    def _vectors(self, rows: Indices, weights: Floats) -> Floats:
        """For each of the rows, the exponent of each minor in the product of its terms to these powers."""
        vectors = np.zeros((len(rows), len(self._relations.numbers) + 1))
        vectors[np.arange(len(rows))[:, None, None], self._terms[rows]] = weights[..., None]
        vectors[:, 0] = 0
        return vectors

    def fit(self, logs: Floats) -> Fit:
        """The least strain, by damped Newton steps from `logs`. It stops early once no clash is in sight."""
        damping, (shortfalls, shares) = 1e-2, self._shortfalls(logs)
        for step in range(_NEWTON_STEPS):
            self._budget.spend(_STEP_COST + len(logs) ** 3 // 4)
            rows = np.flatnonzero(shortfalls > 0)
            missed, strain = shortfalls[rows], _strain(shortfalls, logs)
            depth = missed @ (missed - _SLACK) / (missed.sum() + 1e-9)
            if depth <= 0 and step > 2:
                break
            slopes, means = self._vectors(rows, shares[rows] - self._left[rows]), self._vectors(rows, shares[rows])
            gradient = missed @ slopes + _PULL * logs
            curvature = slopes.T @ slopes - means.T * missed @ means
            terms = self._terms[rows]
            cells = terms[..., None] * len(logs) + terms[..., None, :]
            amounts = np.repeat(missed[:, None] * shares[rows], 4)
            curvature[1:, 1:] += np.bincount(cells.ravel(), amounts, curvature.size).reshape(curvature.shape)[1:, 1:]
            move = np.linalg.solve(curvature + (damping + _PULL) * np.eye(len(logs)), -gradient)
            promise, length = -gradient @ move, 1.0
            if promise < 5e-4 * strain and damping < 1e-3:
                break
            while True:
                shortfalls, shares = self._shortfalls(moved := np.clip(logs + length * move, -50, 50))
                if _strain(shortfalls, moved) < strain - 0.1 * length * promise or length < 1e-3:
                    break
                length /= 2
            logs, damping = moved, damping * (0.2 if length == 1 else 1 if length > 0.3 else 3)
        return Fit(logs, strain, depth > _LEAST_DEPTH)

    def worst_pairs(self, logs: Floats, most: int) -> list[tuple[Side, float]]:
        """Sides with two terms that fail at these sizes, the worst first, each with the logarithm of its ratio."""
        left, right, constants = self._plain(*self._pairs)
        terms = logs[self._relations.terms[self._pairs[0]]].sum(axis=2)
        sizes = np.exp(terms)
        shortfalls = constants + np.log((sizes * right).sum(axis=1) / (sizes * left).sum(axis=1))
        worst = [row for row in np.argsort(-shortfalls, kind="stable")[:most] if shortfalls[row] > _LEAST_DEPTH]
        return [
            ((int(self._pairs[0][row]), int(self._pairs[1][row])), -np.diff(terms[row, left[row] > 0])[0])
            for row in worst
        ]

    def product(self, logs: Floats) -> list[list[int]] | None:
        """The factors of an absurd product, as the checker reads them, from the rows that are tight at a clash."""
        self._budget.spend(_EXACT_COST)
        shortfalls, shares = self._shortfalls(logs)
        tight = np.flatnonzero(shortfalls > -_NEARLY_TIGHT)
        # Roundings of each row's shares, between which the shares themselves lie.
        sums = np.minimum(np.cumsum(shares[tight], axis=1) * _GRID, _GRID).round(6)[:, None, :]
        rounded = np.diff(np.floor(sums + (1 - sums.transpose(0, 2, 1)) % 1 + 1e-7), prepend=0)
        candidates = np.column_stack([np.repeat(tight, shares.shape[1]), np.concatenate(rounded)]).astype(np.int64)
        candidates = np.array(list(dict.fromkeys(map(tuple, candidates.tolist()))))
        rows, below = candidates[:, 0], candidates[:, 1:]
        above = np.rint(self._left[rows] * _GRID).astype(np.int64)
        gains = self._constants[rows] - (below / _GRID * np.log(np.maximum(below, 1) / _GRID)).sum(axis=1)
        powers = best_dependency(self._vectors(rows, (above - below).astype(np.float64)).astype(np.int64), gains)
        factors = []
        for candidate, power in powers.items():
            relation, side, literal = self._rows[rows[candidate]]
            weights = (above + below)[candidate, : len(self._relations.listed[relation].terms)].tolist()
            factors.append([power * _GRID, literal] if literal else [power, relation, side, *weights])
        return factors or None


def cycle(relations: Relations, signs: Signs, budget: Budget) -> list[list[int]] | None:
    """The factors of an absurd product that needs no margin: each says P > Q, where P = Q + R among products."""
    factors = [
        [relation, side, *((side | smaller) >> i & 1 for i in range(3))]
        for relation, side in np.column_stack(relations.holding(signs)).tolist()
        if side in (1, 2, 4) and relations.terms[relation, 0, 1]
        for smaller in {1, 2, 4} - {side}
    ]
    budget.spend(len(factors) * len(signs) ** 2 * 5)
    vectors = np.zeros((len(factors), len(signs)), np.int64)
    for vector, (relation, side, *weights) in zip(vectors, factors, strict=True):
        for i, weight in enumerate(weights):
            vector[relations.terms[relation, i]] = weight if side >> i & 1 else -weight
    powers = best_dependency(vectors, np.ones(len(factors))) if factors else {}
    return [[power, *factors[row]] for row, power in powers.items()] or None


def _strain(shortfalls: Floats, logs: Floats) -> float:
    missed = np.maximum(shortfalls, 0)
    return float(missed @ missed + _PULL * logs @ logs) / 2
