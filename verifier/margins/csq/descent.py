"""Looking for W by gradient ascent on a soft minimum of the margins. Floats propose, and integers decide."""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from verifier.margins.adam import Adam, Floats
from verifier.margins.csq.problem import Correlators, Problem
from verifier.model.run import Budget

_STEPS, _STEP_COST = 400, 300_000
_CELLS, _MOST_STARTS = 2**15, 32
_WEIGHT_GRID = 2**12
_EXACT_CELLS = 256
"""With more values in W, only the weights of the ascent are tried, and not the best ones."""
_GRIDS = (1, 2, 6, 120)
"""Coarse ones come first: they read better, and they can hit a margin that has no slack."""


def descend(problem: Problem, size: int, margin: Fraction, budget: Budget, rng: np.random.Generator) -> Correlators:
    """A W of `size` functions with at least this margin. It starts afresh until it succeeds, or raises `Spent`."""
    while True:
        for values, weights in _climb(problem, size, float(margin), budget, rng)[:2]:
            for grid in (1,) if problem.boolean else _GRIDS:
                rounded = np.where(values < 0, -1, 1) if problem.boolean else np.rint(values * grid).astype(np.int64)
                if problem.masses is None:
                    budget.spend(len(weights) * (5000 + rounded.size))
                    found = problem.weigh(rounded, grid, np.rint(weights * _WEIGHT_GRID).astype(np.int64))
                    if found.margin >= margin:
                        return found
                    if rounded.size > _EXACT_CELLS:
                        continue
                if isinstance(judged := problem.judge(rounded, grid, margin, budget), Correlators):
                    return judged


def _climb(
    problem: Problem, size: int, margin: float, budget: Budget, rng: np.random.Generator
) -> list[tuple[Floats, Floats]]:
    """Several sets W with weights for each concept, from random starts, the most promising first."""
    concepts, points = problem.signs.shape
    starts = max(1, min(_MOST_STARTS, _CELLS // problem.signs.size))
    per_concept = points * (12 + size // 2) + 40 * size if problem.masses is None else points * size // 4 + 30 * size
    budget.spend(_STEPS * (_STEP_COST + starts * (concepts * per_concept + 40 * size * points)))
    signs = problem.signs.astype(np.float32)
    if problem.masses is not None:
        total = sum(problem.masses.tolist())
        signs *= np.array([mass / total for mass in problem.masses.tolist()], np.float32)
    values, weights = Adam(rng, starts, size, points), Adam(rng, starts, concepts, size)
    scores = np.zeros(starts, np.float32)
    for step in range(_STEPS):
        budget.spend(0)
        done = step / _STEPS
        sharpness, rate = 2 * 50**done / margin, 0.25 * (1.02 - done)
        if problem.masses is None:
            weights.point /= np.abs(weights.point).sum(axis=2, keepdims=True)
            margins = weights.point @ values.point * signs
            pull = _shortfall(margins, margin, sharpness)
            along = (pull * margins).sum(axis=2, keepdims=True) * np.sign(weights.point)
            pull *= signs
            gradient = weights.point.transpose(0, 2, 1) @ pull
            weights.move(pull @ values.point.transpose(0, 2, 1) - along, rate * margin)
        else:
            correlations = values.point @ signs.T
            margins = np.abs(correlations).max(axis=1, keepdims=True)
            shares = np.exp(np.maximum(-30, sharpness * (np.abs(correlations) - margins))) * np.sign(correlations)
            gradient = shares * _shortfall(margins, margin, sharpness) @ signs
        scores = np.minimum(0, margins - margin).sum(axis=(1, 2))
        values.move(gradient, rate)
        # Boolean values are pushed outwards, ever harder.
        values.point = np.clip(values.point * (1 + 2 * rate * done**2 * problem.boolean), -1, 1)
    return [(values.point[start], weights.point[start]) for start in np.argsort(-scores, kind="stable")]


def _shortfall(margins: Floats, wanted: float, sharpness: float) -> Floats:
    """Near 1 well below the margin wanted, and near 0 well above it."""
    pull: Floats = 1 / (1 + np.exp(np.clip(sharpness * (margins - wanted), -30, 30)))
    return pull
