"""Where the points form a grid and every concept is g(row)·h(column), sets W for the two factors multiply."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from verifier.margins.csq.problem import Correlators, Problem
from verifier.model.domain import Points
from verifier.model.integers import Integers, integers
from verifier.model.matrix import Matrix


def by_factors(problem: Problem, solve: Callable[[Problem], Correlators]) -> Correlators | None:
    """A W for all distributions, from what `solve` finds for each factor. None if the class is no product.

    The sizes multiply, and so do the margins.
    """
    concepts, points = problem.signs.shape
    for height in range(math.isqrt(points), 2, -1):
        if points % height == 0:
            grid = problem.signs.reshape(concepts, height, -1)
            down, across = grid[:, :, 0], grid[:, 0] * grid[:, :1, 0]
            if (grid == down[:, :, None] * across[:, None, :]).all():
                return _multiplied(problem, [down, across], solve)
    return None


def _multiplied(problem: Problem, factors: list[Integers], solve: Callable[[Problem], Correlators]) -> Correlators:
    values, weights, scale = np.ones((1, 1), object), np.ones((len(problem.rows), 1), object), 1
    for signs in factors:
        factor = Problem(Matrix.from_labels(Points.numbered(signs.shape[1]), signs > 0), boolean=problem.boolean)
        found = solve(factor)
        values, scale = np.kron(values, factor.spread(found).astype(object)), scale * found.scale
        weights = (weights[:, :, None] * factor.weights_by_concept(found)[:, None, :]).reshape(len(weights), -1)
    return problem.weigh(integers(values), scale, integers(weights))
