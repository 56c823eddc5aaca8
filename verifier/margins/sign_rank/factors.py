"""Whole matrices U and W whose product has the signs of the class. They are held as functions W with weights U."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from verifier.margins.adam import Adam, Floats, soft_maximum
from verifier.margins.csq.problem import Correlators, Problem
from verifier.model.bits import Indices
from verifier.model.integers import Integers, integers
from verifier.model.run import Budget, ticking

_MOST_DEGREE = 16
_STEPS, _STEP_COST, _CELLS, _MOST_STARTS = 600, 150_000, 2**14, 16
_GRIDS = (2, 8, 64, 2**12, 2**20)
"""Coarse ones come first, since they read better."""


def polynomials(problem: Problem) -> Iterator[Correlators]:
    """If each concept changes sign at most k times along some order of the points, the powers up to k serve.

    Two orders are tried. The second finds k = 1 whenever the sign-rank is 2, as the checker's test of that explains.
    """
    signs, points = problem.signs, np.arange(len(problem.points))
    flipped = signs * signs[0]
    end = (flipped != flipped[:, :1]).sum(axis=0).argmax()
    by_distance = np.argsort((flipped != flipped[:, [end]]).sum(axis=0))
    for order, flips in ((points, np.ones_like(signs[0])), (by_distance, signs[0])):
        changes = np.diff((signs * flips)[:, order]) != 0
        if (degree := int(changes.sum(axis=1).max())) <= min(_MOST_DEGREE, len(signs) - 2):
            yield _with_roots(problem, order, flips, changes, degree)


def _with_roots(problem: Problem, order: Indices, flips: Integers, changes: Integers, degree: int) -> Correlators:
    """The points stand at 0, 2, 4, ..., and each concept has a root at the odd number where it changes sign."""
    places = 2 * np.argsort(order).astype(object)
    powers = np.array([places**power * flips.astype(object) for power in range(degree + 1)])
    weights = np.zeros((len(changes), degree + 1), object)
    weights[:, 0] = (problem.signs * flips)[:, order[0]].tolist()
    for gap in ticking(range(changes.shape[1])):
        rows = weights[changes[:, gap]]
        weights[changes[:, gap]] = (2 * gap + 1) * rows - np.roll(rows, 1, axis=1)
    return problem.weigh(integers(powers), max(1, places.max()) ** degree, integers(weights))


def factorise(problem: Problem, rank: int, budget: Budget, rng: np.random.Generator) -> Correlators:
    """Factors of this rank. It starts afresh until it succeeds, or raises `Spent`."""
    while True:
        if (found := _separate(problem.signs, rank, budget, rng)) is not None:
            for grid in _GRIDS:
                weights, values = (np.rint(factor * grid).astype(np.int64) for factor in found)
                if (rounded := problem.weigh(values, grid, weights)).margin > 0:
                    return rounded


def _separate(signs: Integers, rank: int, budget: Budget, rng: np.random.Generator) -> tuple[Floats, Floats] | None:
    """Unit vectors for the concepts and the points that seem to have these signs, by ascent on the least margin."""
    starts, labels = max(1, min(_MOST_STARTS, _CELLS // signs.size)), signs.astype(np.float32)
    left, right = Adam(rng, starts, len(signs), rank), Adam(rng, starts, rank, signs.shape[1])
    for step in range(_STEPS):
        budget.spend(_STEP_COST + starts * signs.size * (15 + rank))
        left.point /= np.linalg.norm(left.point, axis=2, keepdims=True)
        right.point /= np.linalg.norm(right.point, axis=1, keepdims=True)
        margins = left.point @ right.point * labels
        if (least := margins.min(axis=(1, 2))).max() > 1e-4:
            return left.point[least.argmax()], right.point[least.argmax()]
        done = step / _STEPS
        pull, rate = soft_maximum(-3 * 300**done * margins, (1, 2)), 0.2 * 0.005**done
        along = pull * margins
        pull *= labels
        gradient = left.point.transpose(0, 2, 1) @ pull - along.sum(axis=1, keepdims=True) * right.point
        left.move(pull @ right.point.transpose(0, 2, 1) - along.sum(axis=2, keepdims=True) * left.point, rate)
        right.move(gradient, rate)
    return None
