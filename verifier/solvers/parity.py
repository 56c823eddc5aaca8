"""Satisfiability with parity constraints, which CryptoMiniSat solves by Gaussian elimination."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from verifier.encodings.arithmetic import WeightVector
from verifier.encodings.formula import Assignment, Formula
from verifier.model.errors import Fault
from verifier.model.run import tick
from verifier.solvers.calls import Parity, Problem, add_parity
from verifier.solvers.sat import Backend, Solver, in_slices

_SLICE = 5000


class ParitySolver(Solver):
    """A solver for a formula and some parities. With arithmetic they become clauses, for z3."""

    def __init__(self, formula: Formula, parities: Sequence[Parity]) -> None:
        super().__init__(formula, enumerating=True)
        self._parities = () if formula.arithmetic.vectors else parities
        for parity in parities if formula.arithmetic.vectors else ():
            add_parity(formula, parity)

    def _new_backend(self) -> Backend:
        return _CryptoMiniSat(self.formula, self._parities) if self._parities else super()._new_backend()

    def _problem(self, assumptions: Sequence[int]) -> Problem:
        return Problem(self.formula, assumptions, parities=self._parities)


class _Model:
    def __init__(self, values: Sequence[bool | None]) -> None:
        self._values = values

    def __call__(self, literal: int) -> bool:
        return self._values[literal] is True if literal > 0 else not self._values[-literal]

    def weights(self, vector: WeightVector) -> list[Fraction]:
        raise Fault("arithmetic was added to a formula after its first solver call")


class _CryptoMiniSat:
    name = "CryptoMiniSat"

    def __init__(self, formula: Formula, parities: Sequence[Parity]) -> None:
        from pycryptosat import Solver as Native

        self._formula, self._solver, self._loaded = formula, Native(), 0
        self._solver.add_clause([formula.variables, -formula.variables])  # so that a solution has every variable
        for literals, odd in parities:
            variables: set[int] = set()
            for literal in literals:
                variables ^= {abs(literal)}
                odd ^= literal < 0
            self._solver.add_xor_clause(sorted(variables), odd)

    def solve(self, assumptions: Sequence[int]) -> Assignment | None:
        self._solver.add_clauses(self._formula.clauses[self._loaded :])
        self._loaded = len(self._formula.clauses)
        return _Model(self._values) if in_slices(lambda most: self._run_slice(most, assumptions), _SLICE) else None

    def _run_slice(self, conflicts: int, assumptions: Sequence[int]) -> bool | None:
        tick()
        satisfiable: bool | None
        satisfiable, self._values = self._solver.solve(list(assumptions), confl_limit=conflicts)
        return satisfiable
