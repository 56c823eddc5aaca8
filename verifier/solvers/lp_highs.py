"""HiGHS, which only proposes: nothing that it returns is believed."""

from __future__ import annotations

from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray

from verifier.model.run import tick
from verifier.solvers.lp_rows import Corner, Floats, Proposal, Rows

_CELLS_PER_SLICE = 10**8
_PIVOTS_PER_LINE = 100
"""HiGHS is given up after this many pivots for each row and column."""


class Highs:
    """Follows the rows as they grow. Each weight is the difference of two non-negative columns."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._weights = rows.coefficients.shape[1]
        self._solver = _program(np.array(2 * rows.costs, np.float64))

    def propose(self) -> Proposal | None:
        """None if HiGHS finds no optimum."""
        loaded = self._solver.getNumRow()
        new, bounds = self._rows.coefficients[loaded:], np.array(self._rows.bounds[loaded:], np.float64)
        _add_rows(self._solver, np.hstack([new, -new]), bounds, np.full(len(new), np.inf))
        if not _solved(self._solver):
            return None
        solution, basis = self._solver.getSolution(), self._solver.getBasis()
        positive, negative = np.reshape(solution.col_value, (2, self._weights))
        corner = Corner(
            frozenset(range(len(self._rows.keys))) - frozenset(_basic(basis.row_status)),
            frozenset((j % self._weights, 1 if j < self._weights else -1) for j in _basic(basis.col_status)),
        )
        return Proposal(corner, positive - negative, np.array(solution.row_dual))

    def drop_slack_rows(self, corner: Corner) -> None:
        """Forget the loaded rows that do not hold the corner in place. This renumbers the rest."""
        slack = set(range(self._rows.permanent, self._solver.getNumRow())) - corner.rows
        self._solver.deleteRows(len(slack), np.array(sorted(slack), np.int32))
        self._rows.keep([row for row in range(len(self._rows.keys)) if row not in slack])


def suspects(rows: Rows) -> list[int]:
    """Rows that seem to contradict each other: a vertex of y ≥ 0, yA = 0, y·b = 1.

    HiGHS's own proof of infeasibility is often missing on dense ±1 rows, so this is a program of its own.
    """
    solver = _program(np.ones(len(rows.keys)))
    equations = np.vstack([rows.coefficients.T, np.array(rows.bounds, np.float64)])
    sides = np.append(np.zeros(len(equations) - 1), 1)
    _add_rows(solver, equations, sides, sides)
    return _basic(solver.getBasis().col_status) if _solved(solver) else []


def cheapest_solution(costs: Floats, equations: Floats, sides: Floats) -> Floats | None:
    """A vertex of x ≥ 0 and `equations`·x = `sides` with the least cost, or None if HiGHS finds none."""
    solver = _program(costs)
    _add_rows(solver, equations, sides, sides)
    return np.array(solver.getSolution().col_value) if _solved(solver) else None


def _program(costs: Floats) -> Any:
    """Minimise over non-negative columns."""
    solver = highspy.Highs()
    for option, value in {"output_flag": False, "presolve": "off", "simplex_scale_strategy": 0}.items():
        solver.setOptionValue(option, value)
    solver.addVars(len(costs), np.zeros(len(costs)), np.full(len(costs), np.inf))
    solver.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs)
    return solver


def _add_rows(solver: Any, block: NDArray[Any], lower: Floats, upper: Floats) -> None:
    owners, columns = np.nonzero(block)
    starts = np.searchsorted(owners, np.arange(len(block))).astype(np.int32)
    values = block[owners, columns].astype(np.float64)
    solver.addRows(len(block), lower, upper, len(values), starts, columns.astype(np.int32), values)


def _solved(solver: Any) -> bool:
    """Runs in slices counted in pivots, so that runs repeat and Ctrl-C and the clock get their turn."""
    pivots = max(200, _CELLS_PER_SLICE // max(1, solver.getNumNz()))
    solver.setOptionValue("simplex_iteration_limit", pivots)
    for _ in range(1 + _PIVOTS_PER_LINE * (solver.getNumRow() + solver.getNumCol()) // pivots):
        tick()
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
            break
    return bool(solver.getModelStatus() == highspy.HighsModelStatus.kOptimal)


def _basic(statuses: list[Any]) -> list[int]:
    return [position for position, status in enumerate(statuses) if status == highspy.HighsBasisStatus.kBasic]
