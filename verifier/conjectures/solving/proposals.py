"""The loop in which the solver proposes a class, and a lemma or the parameters' own searches judge it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

from verifier.checker.compression import COMPRESSION_RULES
from verifier.checker.unknowns.formula import ClaimFormula
from verifier.conjectures.claims import Outcome
from verifier.conjectures.judges import Judge
from verifier.conjectures.rows import Rows, rows_of
from verifier.conjectures.solving.lemmas import LEARNERS
from verifier.conjectures.solving.problem import Problem
from verifier.encodings.formula import Formula
from verifier.solvers.sat import Cadical

_WORK_PER_LEMMA, _WORK_PER_JUDGEMENT, _WORK_PER_SCHEME = 20, 250, 500
"""Work is counted in the solver's conflicts, so that runs repeat."""
_USUAL_CLAUSES = 200_000
"""A conflict in a larger formula counts for more."""
_SLICE = 4000


def as_formula(formula: ClaimFormula) -> Formula:
    """The same list of clauses, as a solver takes it."""
    shared = Formula()
    shared.clauses = formula.circuit.clauses
    return shared


@dataclass
class Proposer:
    """A solver on one formula, with all that it has learnt."""

    formula: ClaimFormula
    judge: Judge | None
    """None ends a search at the first class that no lemma rules out."""
    most_concepts: float = math.inf
    """Larger classes are passed over, so that `search` proves nothing."""
    found: Rows = ()
    undecided: list[Rows] = field(default_factory=list)
    """Classes that were ruled out although the claim is open on them."""
    lemmas: list[tuple[str, int, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._solver = Cadical(as_formula(self.formula))
        self._conflicts = 0

    def search(self, work: float, assumptions: tuple[int, ...] = ()) -> bool | None:
        """True once `found` refutes the claim, False if no class is left, and None if the work did not tell."""
        while work > 0:
            self._solver.load()
            weight = max(1, len(self.formula.circuit.clauses) / _USUAL_CLAUSES)
            satisfiable = self._solver.run_slice(math.ceil(min(work, _SLICE) / weight), assumptions)
            before, self._conflicts = self._conflicts, self._solver.statistics()["conflicts"]
            work -= weight * max(1, self._conflicts - before)
            if satisfiable is False:
                return False
            if satisfiable:
                work -= self._consider(self._solver.true_literals())
                if self.found:
                    return True
        return None

    def _consider(self, model: list[int]) -> int:
        """Take the class of the model or rule it out, and return the work that took."""

        def is_true(literal: int) -> bool:
            return model[abs(literal) - 1] == literal if abs(literal) <= len(model) else literal < 0

        unknown = self.formula.unknown
        tables = [f for f in range(1 << unknown.points) if is_true(unknown.holds(f))]
        if len(tables) <= self.most_concepts:
            for name, k, truth in sorted(self.formula.sides):
                restrains, learn = LEARNERS.get(name, (None, None))
                is_relied_on = learn and restrains == truth == is_true(self.formula.thresholds[name, k])
                if is_relied_on and learn and (hint := learn(tables, unknown.points, k)) is not None:
                    self.formula.add_lemma(name, k, hint)
                    self.lemmas.append((name, k, hint))
                    return _WORK_PER_SCHEME if name in COMPRESSION_RULES else _WORK_PER_LEMMA
            rows = rows_of(unknown.points, tables)
            outcome = self.judge.examine(rows).outcome if self.judge else Outcome.REFUTED
            if outcome == Outcome.REFUTED:
                self.found = rows
                return 0
            if outcome == Outcome.UNDECIDED:
                self.undecided.append(rows)
        self.formula.rule_out(set(tables))
        return _WORK_PER_JUDGEMENT


def is_contradictory(formula: ClaimFormula) -> bool:
    """Whether a formula with no class in it has no solution."""
    return Cadical(as_formula(formula)).solve(()) is None


def follows_from_numbers(problem: Problem, most_points: int) -> bool:
    """Whether the ranges and the inequalities alone prove the claim, on each number of points up to this."""
    return all(is_contradictory(problem.on_numbers(points)) for points in range(most_points, 0, -1))
