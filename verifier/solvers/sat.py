"""Satisfiability. Out of time raises `OutOfTime`, so None always means "no solution"."""

from __future__ import annotations

import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from operator import ne
from typing import IO, Any, Protocol

from verifier.encodings.arithmetic import WeightVector
from verifier.encodings.formula import Assignment, Formula
from verifier.model.errors import Fault
from verifier.model.run import Spent, tick
from verifier.solvers.calls import Problem, conflicts_allowed, is_watched, report


class Backend(Protocol):
    """A solver behind `Solver`. `solve` returns None only if there is no solution under the assumptions."""

    name: str

    def solve(self, assumptions: Sequence[int]) -> Assignment | None: ...


class Solver:
    """An incremental solver that follows a formula as it grows: CaDiCaL, or z3 if the formula has arithmetic."""

    def __init__(self, formula: Formula, *, proving: bool = False, enumerating: bool = False) -> None:
        self.formula = formula
        self._proving, self._enumerating = proving, enumerating
        self._backend: Backend | None = None

    def proof(self) -> list[str]:
        """The lines of a refutation, from a `proving` solver that found no solution without assumptions."""
        if not isinstance(self._backend, Cadical):
            raise Fault("a formula with arithmetic has no clausal proof")
        return self._backend.proof()

    def _new_backend(self) -> Backend:
        if self.formula.arithmetic.vectors:
            from verifier.solvers.smt import Z3

            return Z3(self.formula)
        return Cadical(self.formula, self._proving, self._enumerating)

    def _problem(self, assumptions: Sequence[int]) -> Problem:
        return Problem(self.formula, assumptions)

    def solve(self, assumptions: Sequence[int] = ()) -> Assignment | None:
        if self._backend is None:
            self._backend = self._new_backend()
        if not is_watched():
            return self._backend.solve(assumptions)
        start, satisfiable = time.perf_counter(), None
        try:
            assignment = self._backend.solve(assumptions)
            satisfiable = assignment is not None
            return assignment
        finally:
            report(self._backend.name, time.perf_counter() - start, satisfiable, self._problem(assumptions))

    def exclude(self, literals: Sequence[int], values: bytes) -> None:
        """Rule out that the literals have these values, a byte each."""
        self.formula.add(*[-literal if value else literal for literal, value in zip(literals, values, strict=True)])

    def solutions(self, literals: Sequence[int]) -> Iterator[tuple[bytes, Assignment]]:
        """One solution for each way to set the literals, with their values. This solver then excludes it for good."""
        places = [abs(literal) - 1 for literal in literals]
        needed = max(places, default=0) + 1
        while (assignment := self.solve()) is not None:
            backend = self._backend
            is_plain = isinstance(assignment, Model) and len(assignment.literals) >= needed and not is_watched()
            if is_plain and isinstance(backend, Cadical) and isinstance(assignment, Model):
                # The same as below, but several times as fast, and the formula keeps no copy of the clause.
                model = assignment.literals
                backend.add_clause(clause := [-model[place] for place in places])
                values = bytes(map(ne, clause, literals))
            else:
                self.exclude(literals, values := bytes(map(assignment, literals)))
            yield values, assignment


class Model:
    """A solution, as the true literal of each variable in turn."""

    def __init__(self, literals: list[int]) -> None:
        self.literals = literals

    def __call__(self, literal: int) -> bool:
        if abs(literal) > len(self.literals):  # a variable in no clause
            return literal < 0
        return self.literals[abs(literal) - 1] == literal

    def weights(self, vector: WeightVector) -> list[Fraction]:
        raise Fault("arithmetic was added to a formula after its first solver call")


class Cadical:
    """CaDiCaL cannot be interrupted, so it runs in slices. They are counted in conflicts, so that runs repeat."""

    name = "CaDiCaL"

    def __init__(self, formula: Formula, proving: bool = False, enumerating: bool = False) -> None:
        import pysolvers
        from pysat.solvers import Cadical195

        self._formula = formula
        self._solver = Cadical195()
        self._solve_slice = pysolvers.cadical195_solve_lim
        self.add_clause = self._solver.add_clause
        self._loaded = 0
        if enumerating:  # with few restarts it finishes one region of solutions before it moves on
            self._solver.configure({"stabilizeonly": 1})
        if proving:
            # PySAT's own switch starts the trace before there is a chance to ask for hints.
            self._solver.configure({"lrat": 1})
            import tempfile

            self._trace = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `_release`)
            self._stream = pysolvers.cadical195_tracepr(self._solver.cadical, self._trace)
            weakref.finalize(self, _release, self._solver, self._stream, self._trace)

    def proof(self) -> list[str]:
        import pysolvers

        from verifier.solvers.lrat import trimmed_proof

        pysolvers.flushpr(self._stream)
        self._trace.seek(0)
        return trimmed_proof(self._trace.read(), self._loaded)

    def solve(self, assumptions: Sequence[int]) -> Assignment | None:
        self.load()
        conflicts = max(500, min(20_000, 400_000_000 // self._loaded))
        satisfiable = in_slices(lambda most: self.run_slice(most, assumptions), conflicts)
        return Model(self.true_literals()) if satisfiable else None

    def load(self) -> int:
        """Take in the clauses that the formula has gained, and say how many."""
        clauses, before = self._formula.clauses, self._loaded
        for start in range(before, len(clauses), 100_000):
            tick()
            self._solver.append_formula(clauses[start : start + 100_000])
        self._loaded = len(clauses)
        return self._loaded - before

    def run_slice(self, conflicts: int, assumptions: Sequence[int] = ()) -> bool | None:
        """Whether there is a solution, or None if so many conflicts did not tell."""
        tick()
        self._solver.conf_budget(conflicts)
        # The last argument keeps PySAT's signal handler out: it jumps out of the solver and leaves Ctrl-C blocked.
        outcome: int = self._solve_slice(self._solver.cadical, list(assumptions), 0)
        self._solver.status = outcome > 0
        return outcome > 0 if outcome else None

    def true_literals(self) -> list[int]:
        literals: list[int] = self._solver.get_model()
        return literals

    def statistics(self) -> dict[str, int]:
        counts: dict[str, int] = self._solver.accum_stats()
        return counts


def in_slices(run_slice: Callable[[int], bool | None], conflicts: int) -> bool:
    """Whether there is a solution, from slices of so many conflicts. Raises `Spent` past `conflicts_allowed`."""
    left = conflicts_allowed()
    while (satisfiable := run_slice(conflicts if left is None else min(conflicts, left))) is None:
        if left is not None and (left := left - conflicts) <= 0:
            raise Spent
    return satisfiable


def _release(solver: Any, stream: object, trace: IO[bytes]) -> None:
    """Empty the C stream before its file closes, or at exit it is written to whichever file has that descriptor."""
    import pysolvers

    solver.delete()
    pysolvers.flushpr(stream)
    trace.close()
