"""Finding obstacles to a small W. Floats choose the numbers, and the checker's own code says what they prove."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from verifier.checker.evidence.csq import ByCorrelations, ByCounting, ByDiscrepancy, ByNorm, BySpectrum, LowerBound
from verifier.checker.obstacles import Fewest, by_gram_matrix, fewest_functions
from verifier.dimensions.vc import shattered_sets
from verifier.margins.csq.problem import Problem, rows_of, with_negations
from verifier.model.bits import Indices
from verifier.model.integers import Integers, product
from verifier.model.iterators import last
from verifier.model.run import tick, ticking

Floats = NDArray[np.float64]

_TELLING_POINTS = 16
_DISCREPANCY_SHAPE, _SPECTRAL_SHAPE = (256, 10), (1024, 32)
_ELIMINATION_SIDE, _DISC_SIDE = 48, 1024
"""The largest matrices whose eigenvalues are bounded closely, and by Gershgorin's discs."""
_STEPS, _PRECISION = 300, 2**12


@dataclass(frozen=True, eq=False)
class Obstacle:
    """A lower bound whose numbers have been checked, on a part of the problem."""

    bound: LowerBound
    """Its concepts and points are named only in `evidence`."""
    fewest: Fewest
    rows: Indices | None
    """Of the problem, as are the `columns`. None is all of them."""
    columns: Indices | None

    def evidence(self, problem: Problem) -> LowerBound:
        """The bound as a certificate holds it."""
        concepts = None if self.rows is None else tuple(map(problem.concept_text, self.rows.tolist()))
        points = None if self.columns is None else problem.point_names(self.columns)
        return replace(self.bound, concepts=concepts, points=points)


def obstacle(
    problem: Problem, bound: LowerBound, rows: Indices | None = None, columns: Indices | None = None
) -> Obstacle:
    """What the bound proves on these rows and columns of the problem."""
    signs = problem.signs[slice(None) if rows is None else rows][:, slice(None) if columns is None else columns]
    return Obstacle(bound, fewest_functions(bound, rows_of(signs), problem.mass_list), rows, columns)


def by_columns(problem: Problem) -> Obstacle:
    """The bound for Boolean functions from the number of distinct columns."""
    return obstacle(problem, ByCounting(by="columns"))


def by_neighbours(problem: Problem) -> Obstacle:
    """The bound for Boolean functions from two concepts that differ at one point, where the columns leave no room."""
    return obstacle(problem, ByCounting(by="neighbours"))


def by_votes(problem: Problem) -> Obstacle:
    """The bound for whole weights from the number of concepts."""
    return obstacle(problem, ByCounting(by="votes"))


def by_rank(problem: Problem) -> Obstacle:
    """The best bound on the sign rank: on all points, or on some where ±concepts take many labellings."""
    telling = telling_points(problem.signs, _TELLING_POINTS)
    shattered = last(shattered_sets(with_negations(problem.signs[:, telling])))
    choices = [None, telling[list(shattered)], *(telling[:count] for count in range(len(shattered) + 2, len(telling)))]
    found = (obstacle(problem, ByCounting(by="rank"), columns=columns) for columns in ticking(choices))
    return max(found, key=lambda candidate: candidate.fewest(1))


def telling_points(signs: Integers, most: int) -> Indices:
    """At most so many columns. Each in turn tells apart as many concepts, up to sign, as it can."""
    if signs.shape[1] <= most:
        return np.arange(signs.shape[1])
    labels, chosen = signs == signs[:, :1], [0]
    cells = np.zeros(len(signs), np.int64)
    while len(chosen) < most:
        tick()
        order = np.argsort(cells)
        starts = np.flatnonzero(np.diff(cells[order], prepend=-1))
        ordered = labels[order]
        splits = (np.logical_or.reduceat(ordered, starts) != np.logical_and.reduceat(ordered, starts)).sum(axis=0)
        splits[chosen] = -1
        chosen.append(int(splits.argmax()))
        cells = 2 * cells + labels[:, chosen[-1]]
    return np.array(chosen)


def _part(problem: Problem, most_rows: int, most_columns: int) -> tuple[Indices, Indices, Floats]:
    columns = telling_points(problem.signs, most_columns)
    signs = problem.signs[:, columns]
    rows = _far_apart(signs, np.ones(len(columns)), most_rows)
    return rows, columns, signs[rows].astype(np.float64)


def _far_apart(signs: Integers, shares: Floats, most: int) -> Indices:
    """Concepts that are each as little correlated with the earlier ones as can be."""
    rows = signs.astype(np.float32)
    chosen, nearness = [0], np.zeros(len(rows))
    while len(chosen) < min(most, len(rows)):
        tick()
        nearness += (rows @ (rows[chosen[-1]] * shares).astype(np.float32)) ** 4
        nearness[chosen[-1]] = np.inf
        chosen.append(int(nearness.argmin()))
    return np.array(chosen)


def by_discrepancy(problem: Problem) -> Obstacle:
    """The discrepancy bound, by multiplicative weights against a soft maximum over the sign vectors of the points."""
    rows, columns, signs = _part(problem, *_DISCREPANCY_SHAPE)
    sides = 1.0 - 2 * (np.arange(1 << len(columns) - 1) >> np.arange(len(columns))[:, None] & 1)
    weights = np.full(signs.shape, 1 / signs.size)
    best, least = weights, math.inf
    for step in ticking(range(_STEPS)):
        sums = weights * signs @ sides
        totals = np.abs(sums).sum(axis=0)
        if totals.max() < least:
            best, least = weights, totals.max()
        shares = np.exp((10 + step) * (totals / totals.max() - 1))
        weights = weights * np.exp(-2 / math.sqrt(1 + step) * signs * (np.sign(sums) * shares / shares.sum() @ sides.T))
        weights /= weights.sum()
    return obstacle(problem, ByDiscrepancy(weights=_flat(_whole(best))), rows, columns)


def by_spectrum(problem: Problem) -> Obstacle:
    """The spectral bound, with weights B found on a part of the matrix."""
    rows, columns, signs = _part(problem, *_SPECTRAL_SHAPE)
    weights = _whole(_spectral_weights(signs))
    right = np.abs(np.linalg.eigh(weights.T @ weights.astype(np.float64))[1][:, -1])
    eigenvalue = _squared_norm(weights * problem.signs[np.ix_(rows, columns)])
    bound = BySpectrum(
        weights=_flat(weights), left=_flat(_whole(weights @ right)), right=_flat(_whole(right)), eigenvalue=eigenvalue
    )
    return obstacle(problem, bound, rows, columns)


def by_norm(problem: Problem, by: Literal["angle", "forster"]) -> list[Obstacle]:
    """Bounds from the spectral norm: of a square part whose rows are far apart, and of as much as can be checked."""
    side = min(_ELIMINATION_SIDE, *problem.signs.shape)
    parts = [_part(problem, side, side)[:2]]
    if problem.signs.shape != (side, side):
        parts.append((np.arange(min(_DISC_SIDE, len(problem.rows))), np.arange(min(_DISC_SIDE, len(problem.points)))))
    return [
        obstacle(problem, ByNorm(by=by, eigenvalue=_squared_norm(problem.signs[np.ix_(rows, columns)])), rows, columns)
        for rows, columns in parts
    ]


def _squared_norm(matrix: Integers) -> Fraction:
    """At least the square of the spectral norm."""
    matrix = matrix if len(matrix) < matrix.shape[1] else matrix.T
    return _eigenvalue(product(matrix, matrix.T))


def _spectral_weights(signs: Floats) -> Floats:
    """Raises ‖B‖ / ‖B∘M‖, with the second norm softened over the leading singular values."""
    weights = np.ones(signs.shape)
    best, most = weights, 0.0
    for step in ticking(range(_STEPS)):
        plain, axes = np.linalg.eigh(weights.T @ weights)
        signed = weights * signs
        squares, directions = np.linalg.eigh(signed.T @ signed)
        if plain[-1] / squares[-1] > most:
            best, most = weights, plain[-1] / squares[-1]
        shares = np.exp((10 + step / 2) * (squares / squares[-1] - 1))
        gradient = np.outer(weights @ axes[:, -1], axes[:, -1]) / plain[-1]
        gradient -= signs * (signed @ (directions * shares / shares.sum()) @ directions.T) / squares[-1]
        weights = weights * np.exp(gradient / (np.abs(gradient).max() + 1e-9) / math.sqrt(1 + step))
        weights /= weights.max()
    return best


def by_correlations(problem: Problem, masses: Integers) -> list[Obstacle]:
    """Bounds for one distribution: from the best few concepts that are far apart, and from many if there are more."""
    total = sum(masses.tolist())
    apart = _far_apart(problem.signs, np.array([mass / total for mass in masses.tolist()]), _ELIMINATION_SIDE)
    shares = (product(problem.signs[apart] * masses, problem.signs[apart].T) / total).astype(np.float64)
    count = max(range(1, len(apart) + 1), key=lambda count: count / np.linalg.eigvalsh(shares[:count, :count])[-1])
    choices = [apart[:count]]
    if len(problem.rows) > len(apart) and total < 2**53:
        choices.append(np.arange(min(_DISC_SIDE, len(problem.rows))))
    found = []
    for rows in choices:
        signs = problem.signs[rows]
        gram = product(signs * masses, signs.T)
        bound = ByCorrelations(eigenvalue=_eigenvalue(gram))
        found.append(Obstacle(bound, by_gram_matrix(bound, gram.tolist(), total), rows, None))
    return found


def _eigenvalue(gram: Integers) -> Fraction:
    """At least the largest eigenvalue."""
    discs = int(np.abs(gram).sum(axis=1, dtype=object).max())
    if len(gram) > _ELIMINATION_SIDE:
        return Fraction(discs)
    share = np.linalg.eigvalsh((gram.astype(object) / discs).astype(np.float64))[-1]
    return discs * min(Fraction(1), Fraction(math.ceil(share * 2**20 + 0.5), 2**20))


def _flat(numbers: Integers) -> tuple[int, ...]:
    return tuple(numbers.ravel().tolist())


def _whole(numbers: Floats) -> Integers:
    rounded: Integers = np.rint(numbers * (_PRECISION / numbers.max())).astype(np.int64)
    return rounded
