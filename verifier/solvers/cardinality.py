"""Satisfiability with bounds on how many literals are true, which MiniCard propagates without clauses."""

from __future__ import annotations

from collections.abc import Sequence

from verifier.encodings.formula import Assignment, Formula
from verifier.model.run import tick
from verifier.solvers.calls import AtMost, Problem
from verifier.solvers.sat import Backend, Model, Solver, in_slices

_SLICE = 2000


class CardinalitySolver(Solver):
    """A solver for a formula without arithmetic and some bounds, in each of which no variable is twice."""

    def __init__(self, formula: Formula, bounds: Sequence[AtMost]) -> None:
        super().__init__(formula)
        self._bounds = bounds

    def _new_backend(self) -> Backend:
        return _MiniCard(self.formula, self._bounds) if self._bounds else super()._new_backend()

    def _problem(self, assumptions: Sequence[int]) -> Problem:
        return Problem(self.formula, assumptions, at_most=self._bounds)


class _MiniCard:
    name = "MiniCard"

    def __init__(self, formula: Formula, bounds: Sequence[AtMost]) -> None:
        from pysat.solvers import Minicard

        self._formula, self._solver, self._loaded = formula, Minicard(), 0
        for literals, bound in bounds:
            self._solver.add_atmost(literals, bound)

    def solve(self, assumptions: Sequence[int]) -> Assignment | None:
        self._solver.append_formula(self._formula.clauses[self._loaded :])
        self._loaded = len(self._formula.clauses)
        satisfiable = in_slices(lambda most: self._run_slice(most, assumptions), _SLICE)
        return Model(self._solver.get_model()) if satisfiable else None

    def _run_slice(self, conflicts: int, assumptions: Sequence[int]) -> bool | None:
        tick()
        self._solver.conf_budget(conflicts)
        # Expecting an interrupt keeps PySAT's signal handler out.
        satisfiable: bool | None = self._solver.solve_limited(list(assumptions), expect_interrupt=True)
        return satisfiable
