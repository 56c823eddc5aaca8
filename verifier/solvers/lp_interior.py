"""An interior-point method for dense programs, which only proposes: nothing that it returns is believed.

The simplex method takes thousands of pivots on a few hundred columns of ±1, and HiGHS treats them as sparse. Mehrotra's
predictor and corrector take about twenty steps, and each is one product of matrices and two solves in BLAS.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.model.run import tick
from verifier.solvers.lp_rows import Corner, Floats, Proposal, Rows

_MOST_STEPS = 100
_SHARE_OF_A_STEP = 0.99
"""Of the way to the boundary."""
_ROUGH_GAP, _CLOSE_GAP, _LEAST_GAP = 0.1, 1e-4, 1e-11
"""Between the primal and the dual value, as a share of them."""
_TOLERANCE = 1e-9
_UNBOUNDED = 1e10
_WORK_BETWEEN_PROPOSALS = 2**31


class _Point(NamedTuple):
    """A step on the way to the optimum."""

    weights: Floats
    multipliers: Floats
    gap: float
    tight: NDArray[np.bool_]
    """The rows that seem to hold with equality in the end."""
    signs: NDArray[np.int8]
    """Those that the weights seem to have in the end."""


def approach(rows: Rows) -> Iterator[Proposal]:
    """Some proposals on the way to the optimum. The last has the optimal corner, unless that is in doubt.

    It is in doubt if the optimum is not unique, or if there is none. Any other corner is empty.
    """
    matrix, bounds, costs = (np.array(part, np.float64) for part in (rows.coefficients, rows.bounds, rows.costs))
    work, was_rough = 0, True
    for point in _path(matrix, bounds, costs):
        if point.gap < _CLOSE_GAP and (proposal := _optimal_corner(matrix, bounds, costs, point)):
            yield proposal
            return
        work += matrix.size * min(matrix.shape)
        if work > _WORK_BETWEEN_PROPOSALS or (was_rough and point.gap < _ROUGH_GAP):
            work, was_rough = 0, was_rough and point.gap >= _ROUGH_GAP
            yield Proposal(Corner(), point.weights, point.multipliers)
    yield Proposal(Corner(), point.weights, point.multipliers)


def _optimal_corner(matrix: Floats, bounds: Floats, costs: Floats, point: _Point) -> Proposal | None:
    """The corner that the point seems to head for, if it is optimal as far as floats can tell."""
    tight, free = np.flatnonzero(point.tight), np.flatnonzero(point.signs)
    if len(tight) != len(free):
        return None
    square, signs = matrix[np.ix_(tight, free)], point.signs[free]
    weights, multipliers = np.zeros(len(costs)), np.zeros(len(bounds))
    try:
        weights[free] = np.linalg.solve(square, bounds[tight])
        multipliers[tight] = np.linalg.solve(square.T, signs * costs[free])
    except np.linalg.LinAlgError:
        return None
    slacks = matrix @ weights - bounds, signs * weights[free], multipliers, costs - np.abs(multipliers @ matrix)
    if not all((slack > -_TOLERANCE).all() for slack in slacks):
        return None
    corner = Corner(frozenset(tight.tolist()), frozenset(zip(free.tolist(), signs.tolist(), strict=True)))
    return Proposal(corner, weights, multipliers)


def _path(matrix: Floats, bounds: Floats, costs: Floats) -> Iterator[_Point]:
    """Points that approach max y·b with y ≥ 0 and |yA| ≤ costs. They end early if that seems to be unbounded.

    The weights are u - v, and s is the slack of the rows. Each entry of x = (u, v, s) pairs with one of
    z = (costs - yA, costs + yA, y), and at the optimum one of each pair is 0.
    """
    height, width = matrix.shape
    x = np.concatenate([np.ones(2 * width), np.full(height, np.sqrt(width))])
    z = np.concatenate([np.ones(2 * width), np.full(height, 1 / np.sqrt(width))])
    stays = np.ones(len(x), np.bool_)
    for _ in range(_MOST_STEPS):
        tick()
        system = _Newton(matrix, bounds, costs, x, z)
        value = abs(float(system.y @ bounds))
        gap = max(float(x @ z) / (1 + value), system.infeasibility)
        signs = stays[:width].view(np.int8) - stays[width : 2 * width].view(np.int8)
        yield _Point(system.weights, system.y, gap, ~stays[2 * width :], signs)
        if not (gap > _LEAST_GAP and value < _UNBOUNDED):
            return
        try:
            with np.errstate(all="raise", under="ignore"):
                x, z, stays = system.step()
        except (np.linalg.LinAlgError, FloatingPointError):
            return


class _Newton:
    """The linear equations of a step from x and z, reduced to one for each column."""

    def __init__(self, matrix: Floats, bounds: Floats, costs: Floats, x: Floats, z: Floats) -> None:
        self._matrix, self._x, self._z = matrix, x, z
        u, v, s = self._parts(x)
        p, q, self.y = self._parts(z)
        self.weights, loads = u - v, self.y @ matrix
        self._primal_error = bounds - matrix @ self.weights + s
        self._dual_error = np.concatenate([costs - loads - p, costs + loads - q, np.zeros(len(s))])
        self.infeasibility = float(np.abs(self._primal_error).max() / (1 + np.abs(self.weights).max()))

    def step(self) -> tuple[Floats, Floats, NDArray[np.bool_]]:
        """The next x and z, and the entries of x that fall more slowly than their partners."""
        x, z, matrix = self._x, self._z, self._matrix
        of_u, of_v, of_rows = self._parts(x / z)
        of_columns = of_u + of_v
        scaled = matrix / np.sqrt(of_rows)[:, None]
        normal = scaled.T @ scaled
        normal[np.diag_indices_from(normal)] += 1 / of_columns

        def direction(products: Floats) -> tuple[Floats, Floats]:
            """That which removes both errors, and changes x·z by `products`, entry by entry."""
            fixed = (products - x * self._dual_error) / z
            du, dv, ds = self._parts(fixed)
            missing = self._primal_error + ds - matrix @ (du - dv)
            dw = np.linalg.solve(normal, (missing / of_rows) @ matrix)
            dy, loads = (missing - matrix @ dw) / of_rows, dw / of_columns
            change = np.concatenate([-loads, loads, dy])
            return fixed - x * change / z, self._dual_error + change

        dx, dz = direction(-x * z)
        stays = dx / x > dz / z
        primal, dual = _reach(x, dx), _reach(z, dz)
        centring = ((x + primal * dx) @ (z + dual * dz) / (x @ z)) ** 3
        # After a short prediction the second-order term is a poor guess, and can make the steps diverge.
        dx, dz = direction(centring * (x @ z) / len(x) - x * z - min(1, 2 * min(primal, dual)) * dx * dz)
        return x + _SHARE_OF_A_STEP * _reach(x, dx) * dx, z + _SHARE_OF_A_STEP * _reach(z, dz) * dz, stays

    def _parts(self, vector: Floats) -> tuple[Floats, Floats, Floats]:
        width = self._matrix.shape[1]
        return vector[:width], vector[width : 2 * width], vector[2 * width :]


def _reach(vector: Floats, change: Floats) -> float:
    """The share of the change, at most 1, that leaves no entry negative."""
    return 1 / max(1, -float((change / vector).min()))
