"""z3, for formulas with linear arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from fractions import Fraction
from typing import Any

import z3

from verifier.encodings.arithmetic import WeightVector
from verifier.encodings.formula import Assignment, Formula
from verifier.model.errors import Fault
from verifier.model.run import Spent, tick
from verifier.solvers.calls import conflicts_allowed
from verifier.solvers.smtlib import commands, weight_names

_NO_LIMIT = 2**32 - 1


class _Model:
    def __init__(self, model: Any) -> None:
        self._model = model

    def __call__(self, literal: int) -> bool:
        return bool(z3.is_true(self._model[z3.Bool(f"b{abs(literal)}", self._model.ctx)])) == (literal > 0)

    def weights(self, vector: WeightVector) -> list[Fraction]:
        unknown = z3.Real if vector.total is None else z3.Int
        values = (
            self._model.eval(unknown(name, self._model.ctx), model_completion=True) for name in weight_names(vector)
        )
        return [Fraction(value.as_string()) for value in values]


class Z3:
    """Takes the formula as SMT-LIB text, which is many times faster than building terms in Python."""

    name = "z3"

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._context = z3.Context()
        self._solver = z3.SimpleSolver(self._context)
        self._solver.set(ctrl_c=False)
        self._thread = ThreadPoolExecutor(1)
        self._loaded = (0, 0, 0, 0)

    def _load(self) -> None:
        formula, arithmetic = self._formula, self._formula.arithmetic
        self._solver.from_string(commands(formula, *self._loaded))
        self._loaded = formula.variables, len(arithmetic.vectors), len(arithmetic.votes), len(formula.clauses)

    def solve(self, assumptions: Sequence[int]) -> Assignment | None:
        tick()
        self._load()
        self._solver.set(max_conflicts=conflicts_allowed() or _NO_LIMIT)
        atoms = [(z3.Bool(f"b{abs(literal)}", self._context), literal > 0) for literal in assumptions]
        # z3 works in a thread, so that this one is free to see the clock and Ctrl-C.
        running = self._thread.submit(self._solver.check, *(atom if on else z3.Not(atom) for atom, on in atoms))
        try:
            while not wait([running], 0.05).done:
                tick()
        finally:
            while not running.done():
                self._context.interrupt()
                wait([running], 0.05)
        if running.result() == z3.unknown:
            if conflicts_allowed() is not None:
                raise Spent
            raise Fault(f"z3 gave up: {self._solver.reason_unknown()}")
        return _Model(self._solver.model()) if running.result() == z3.sat else None
