"""Deciding whether `size` functions can reach a margin, as a set cover whose elements arrive when they are missed.

A solver proposes a W that meets the challenges so far, and those that it fails are added. There are finitely many in
three of the four forms, so the search ends there. Real W over all distributions may stop undecided.

For Boolean W the solver chooses the values, up to the order and signs of W and the symmetries of the class. For real W
it chooses which function meets which challenge, and exact linear programs find the functions or a conflict. Any finite
set of challenges gives a true lower bound.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from verifier.checker.csq_cover import LEADING_BITS, BooleanCover, RealCover, encode_cover
from verifier.checker.evidence.csq import NoBooleanCover, NoRealCover
from verifier.encodings.formula import Formula
from verifier.formats.proofs import with_cited_clauses
from verifier.margins.csq.problem import Correlators, Problem, lowest_terms, rows_of, signed_points
from verifier.model.distribution import Distribution
from verifier.model.errors import Fault
from verifier.model.integers import Integers, integers
from verifier.model.run import Budget, Spent
from verifier.solvers.metered import MeteredSolver
from verifier.solvers.sat import Solver
from verifier.solvers.simplex import maximise

Masses = tuple[int, ...]
_Signed = tuple[int, int]
"""A challenge by its number, and the sign of the correlation."""
_Conflict = dict[_Signed, int]
"""Challenges that no one function meets, each with the multiplier that shows it."""

_GRID = 60
"""Real W over all distributions is rounded to this grid, and its challenges to a coarser one, or digits pile up."""
_PAIR_COST = 30_000
_TINY = 20
"""With so few values in W, finding the symmetries costs more than they save."""


@dataclass(frozen=True)
class NoCover:
    """No `size` functions meet some challenges, on the solver's word."""

    unproved: NoBooleanCover | NoRealCover
    """The evidence, but for its points and its proof."""

    @property
    def size(self) -> int:
        return self.unproved.size

    def refutation(self, problem: Problem, distribution: Distribution | None) -> NoBooleanCover | NoRealCover:
        """The evidence for the margin 1/`size`. The checker's formula is solved again, this time with a proof."""
        evidence = replace(self.unproved, points=problem.point_names() if distribution is None else None)
        encode_cover(formula := Formula(), evidence, rows_of(problem.signs), problem.mass_list)
        solver = Solver(formula, proving=True)
        if solver.solve() is not None:
            raise Fault(f"a second search met the challenges that ruled out {self.size} functions")
        clauses, proof = with_cited_clauses(formula.clauses, solver.proof())
        return replace(evidence, clauses=clauses, proof=proof)


def decide(
    problem: Problem, size: int, margin: Fraction, budget: Budget, *, break_symmetry: bool = True
) -> Correlators | NoCover:
    """A W of `size` functions with at least this margin, or why there is none. Raises `Spent` if it cannot tell."""
    formula = Formula(break_symmetry=break_symmetry)
    cover = (_Boolean if problem.boolean else _Real)(formula, problem, size, margin, budget)
    bilinear = problem.masses is None and not problem.boolean
    known: dict[Masses, None] = {}
    while (proposal := cover.propose()) is not None:
        values, scale = proposal
        if bilinear and scale > _GRID:
            values, scale = _rounded(values, scale, _GRID), _GRID
        found = problem.judge(values, scale, margin, budget)
        if isinstance(found, Correlators):
            return found
        failed = (
            _coarse(challenge.masses, challenge.margin, margin) if bilinear else challenge.masses for challenge in found
        )
        new = [masses for masses in dict.fromkeys(failed) if masses not in known]
        if not new:
            raise Spent
        # A challenge over all distributions has few points and few clauses, so many can be taken at once.
        for masses in new[: 8 if problem.masses is None and problem.boolean else 1]:
            known[masses] = None
            cover.add(masses)
    return NoCover(cover.evidence(tuple(known)))


def _rounded(values: Integers, scale: int, grid: int) -> Integers:
    return integers((2 * grid * values.astype(object) + scale) // (2 * scale))


def _coarse(masses: Masses, achieved: Fraction, wanted: Fraction) -> Masses:
    """Any distribution is a challenge, so one with smaller numbers will do, the more so when W missed by far."""
    total = sum(map(abs, masses))
    grid = max(len(masses) - masses.count(0), min(_GRID, int(2 / (wanted - achieved)) + 1))
    return masses if total <= grid else tuple(lowest_terms(_rounded(integers(masses), total, grid)).tolist())


class _Boolean:
    def __init__(self, formula: Formula, problem: Problem, size: int, margin: Fraction, budget: Budget) -> None:
        points = len(problem.points)
        budget.spend(10_000 * size * points)
        moves = problem.symmetries if points - 1 <= LEADING_BITS and size * points > _TINY else []
        symmetries = tuple(tuple(signed_points(move).tolist()) for move in moves)
        self._cover = BooleanCover(formula, size, points, margin, symmetries)
        self._solver = MeteredSolver(formula, budget)
        self._size, self._budget, self._symmetries = size, budget, symmetries

    def evidence(self, challenges: tuple[Masses, ...]) -> NoBooleanCover:
        return NoBooleanCover(size=self._size, challenges=challenges, symmetries=self._symmetries, proof=())

    def add(self, masses: Masses) -> None:
        used = len(masses) - masses.count(0)
        self._budget.spend(1000 * self._size * used * min(1 << used, sum(map(abs, masses))))  # its diagrams, at most
        self._cover.add(masses)

    def propose(self) -> tuple[Integers, int] | None:
        if (true := self._solver.solve()) is None:
            return None
        return np.array([[1 if value in true else -1 for value in function] for function in self._cover.values]), 1


class _Real:
    """The solver shares the challenges out. A linear program finds each share a function, or a conflict within it."""

    def __init__(self, formula: Formula, problem: Problem, size: int, margin: Fraction, budget: Budget) -> None:
        self._cover, self._solver = RealCover(formula, size), MeteredSolver(formula, budget)
        self._size, self._margin, self._budget = size, margin, budget
        points = len(problem.points)
        self._challenges = np.zeros((0, points), object)
        self._functions: dict[tuple[_Signed, ...], list[Fraction]] = {(): [Fraction(0)] * points}
        self._conflicts: list[_Conflict] = []

    def evidence(self, challenges: tuple[Masses, ...]) -> NoRealCover:
        conflicts = tuple(
            tuple((number, int(sign * amount)) for (number, sign), amount in conflict.items())
            for conflict in self._conflicts
        )
        return NoRealCover(size=self._size, challenges=challenges, conflicts=conflicts, proof=())

    def _forbid(self, conflict: _Conflict) -> None:
        self._conflicts.append(conflict)
        self._cover.forbid(list(conflict))

    def add(self, masses: Masses) -> None:
        earlier, new = self._challenges, np.array(masses, object)
        self._budget.spend(len(earlier) * (_PAIR_COST + 500 * len(new)))
        self._challenges = np.vstack([earlier, new])
        self._cover.add()
        totals, total = np.abs(earlier).sum(axis=1), np.abs(new).sum()
        for sign in (1, -1):
            sums = np.abs(total * earlier + sign * totals[:, None] * new).sum(axis=1)
            for other in np.flatnonzero(sums < 2 * self._margin * total * totals).tolist():
                self._forbid({(other, 1): total, (len(earlier), sign): totals[other]})

    def propose(self) -> tuple[Integers, int] | None:
        while (true := self._solver.solve()) is not None:
            shares: list[list[_Signed]] = [[] for _ in range(self._size)]
            for number, options in enumerate(self._cover.meets):
                function, sign = next((i, s) for i, meets in enumerate(options) for s in meets if meets[s] in true)
                shares[function].append((number, sign))
            functions = [self._function(tuple(share)) for share in shares]
            if None not in functions:
                values = np.array(functions, object)
                scale = np.lcm.reduce(np.array([value.denominator for value in values.flat], object))
                return integers(values * scale // 1), scale
        return None

    def _function(self, share: tuple[_Signed, ...]) -> list[Fraction] | None:
        """The function with the best margin on the share. If that is too little, a least conflict is forbidden."""
        if share not in self._functions:
            values, conflict = self._solve([list(share)])[0]
            if conflict:
                while len(conflict) > 2:
                    parts = self._solve([[kept for kept in conflict if kept != dropped] for dropped in conflict])
                    if not (smaller := min((part for _, part in parts if part), key=len, default=None)):
                        break
                    conflict = smaller
                self._forbid(conflict)
                return None
            self._functions[share] = values
        return self._functions[share]

    def _solve(self, shares: list[list[_Signed]]) -> list[tuple[list[Fraction], _Conflict]]:
        """Maximise t with μ·φ ≥ t·Σ|μ| for each challenge, in the variables t + 1 and φ + 1."""
        chosen = np.array(shares)
        masses = integers(self._challenges[chosen[..., 0]] * chosen[..., 1:])
        programs, height, points = masses.shape
        self._budget.spend(programs * (height + points) * (points + 1) * 100)
        rows = np.zeros((programs, height + points, points + 1), masses.dtype)
        rows[:, :height, 0], rows[:, :height, 1:] = np.abs(masses).sum(axis=2), -masses
        rows[:, height:, 1:] = np.eye(points, dtype=np.int64)
        bounds = np.where(np.arange(height + points) < height, rows.sum(axis=2), 2)
        optima = maximise(rows, bounds, np.eye(1, points + 1, dtype=np.int64)[0], self._budget)
        results = []
        for share, primal, dual, scale in zip(shares, *(part.tolist() for part in optima), strict=True):
            margin, *values = (Fraction(value - scale, scale) for value in primal)
            multipliers = {signed: amount for signed, amount in zip(share, dual, strict=False) if amount}
            results.append((values, multipliers if margin < self._margin else {}))
        return results
