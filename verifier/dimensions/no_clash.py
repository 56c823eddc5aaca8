"""No-clash teachers: a set of points for each concept, so that no two concepts each fit the other's labels there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from verifier.dimensions.recursive_teaching import halving_bound, no_clash_floor, teaching_plans
from verifier.dimensions.refuting import refutation_of
from verifier.dimensions.teaching import TeachingSet, lessons, named_teaching_set, trivial_bounds
from verifier.encodings.formula import Formula
from verifier.model import bits, pacing
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.errors import Fault
from verifier.model.iterators import last
from verifier.model.literals import all_rows, literal_masks, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import Run, current_budget, spend
from verifier.quantities.quantity import Quantity
from verifier.solvers.metered import MeteredSolver

if TYPE_CHECKING:
    from verifier.checker.dimensions import Profiled

_STEPS_PER_CLAUSE = 40
FEWEST_LABELS_TO_REPAIR = 2**12
"""On fewer, the solver is quicker than loading the local search."""
_STEPS_FOR_A_PLAN, _REPAIR_STEPS_PER_LABEL, _MOST_REPAIR_STEPS = 10**7, 500, 4 * 10**7
_PAIR_WEIGHTS = 2**20


class NoClashTeachingDimension(Quantity[list[TeachingSet]]):
    """The least k for which each concept can get at most k of its labels, so that no two each fit the other's.

    See Fallat, Kirkpatrick, Simon, Soltani and Zilles, "On batch teaching without collusion".
    """

    title = "the no-clash teaching dimension"

    def narrow(self, run: Run) -> Iterator[Result[list[TeachingSet]]]:
        matrix = self.matrix
        lower, upper = Bound(trivial_bounds(matrix)[0], Ground.ARGUMENT), halving_bound(matrix)
        yield Result(lower, upper)
        yield Result(lower := Bound(no_clash_floor(matrix), Ground.ARGUMENT), upper)
        for sets in _smaller_teachers(matrix, int(lower.value), int(upper.value)):
            yield (latest := Result(lower, Bound(_most_points(sets), Ground.WITNESS), sets))
            if latest.value is not None:
                return
        yield replace(latest, lower=Bound(latest.upper.value, Ground.SOLVER))

    def evidence(self, result: Result[list[TeachingSet]]) -> Json:
        by_counting: Json = {"lower": {}} if result.lower.ground is Ground.ARGUMENT else {}
        return by_counting | ({} if result.found is None else {"upper": lessons(self.matrix, result.found)})

    def refutation(self, result: Result[list[TeachingSet]], side: str, profiled: Profiled) -> Json | None:
        from verifier.checker.dimensions import no_clash_formula

        if side != "lower" or result.lower.ground is not Ground.SOLVER:
            return None
        no_clash_formula(profiled, formula := Formula(), int(result.lower.value) - 1)
        return refutation_of(formula)

    def witness(self, result: Result[list[TeachingSet]]) -> Json:
        if result.found is None:
            return {}
        return {"teaching_sets": [named_teaching_set(self.matrix, each) for each in result.found]}


def _most_points(sets: list[TeachingSet]) -> int:
    return max((len(points) for _, points in sets), default=0)


def _smaller_teachers(matrix: Matrix, least: int, most: int) -> Iterator[list[TeachingSet]]:
    """Teachers with ever smaller sets, down to the least. It is known to lie from `least` to `most`."""
    sets: list[TeachingSet] | None = None
    labels = len(matrix) * matrix.width
    if labels >= FEWEST_LABELS_TO_REPAIR:
        with pacing.Patience(_STEPS_FOR_A_PLAN).lasting():
            sets = _planned_teacher(matrix)
        if sets is not None:
            yield sets
        while (size := most if sets is None else _most_points(sets) - 1) >= max(1, least):
            with (patience := pacing.Patience(min(_MOST_REPAIR_STEPS, _REPAIR_STEPS_PER_LABEL * labels))).lasting():
                sets = _repaired_teacher(matrix, size, sets or [])
            if patience.ran_out or sets is None:
                break
            yield sets
    if sets is None:
        yield (sets := _planned_teacher(matrix))
    while (sets := no_clash_teacher(matrix, _most_points(sets) - 1)) is not None:
        yield sets


def _planned_teacher(matrix: Matrix) -> list[TeachingSet]:
    """A recursive teaching plan has no clashes."""
    return sorted(last(teaching_plans(matrix)).sets)


def _repaired_teacher(matrix: Matrix, most: int, start: list[TeachingSet]) -> list[TeachingSet]:
    """A teacher with at most `most` points for each row, by local search. If there is none, it never returns."""
    from verifier.dimensions.kernels.clashes import repair

    chosen = np.random.default_rng(0).integers(matrix.width, size=(len(matrix), most), dtype=np.intp)
    for row, points in start:
        chosen[row, : len(points)] = points[:most]
    by_word, labels = np.ascontiguousarray(matrix.rows.T), matrix.labels().view(np.uint8)
    state = np.zeros(_PAIR_WEIGHTS, np.int32), np.arange(len(matrix)), np.ones(len(matrix), np.bool_)
    first, waiting = 0, len(matrix)
    while waiting:
        first, waiting, units = repair(by_word, labels, chosen, *state, first, waiting, pacing.UNITS_PER_TURN)
        current_budget().spend(units)
    sets = [sorted(set(points)) for points in chosen.tolist()]
    if any(_clashes(matrix, sets)):
        raise Fault("the local search left two concepts that clash")
    return [TeachingSet(row, points) for row, points in enumerate(sets)]


def no_clash_teacher(matrix: Matrix, most: int) -> list[TeachingSet] | None:
    """A set of at most `most` points for each row, with no clash, or None if there are none.

    A pair of concepts gets its clause only once it has clashed.
    """
    points, tables = list(splitting_columns(matrix)), matrix.tables()
    spend(_STEPS_PER_CLAUSE * len(tables) * len(points) * (2 * most + 1))
    formula = Formula()
    taken = formula.grid(len(tables), len(points))
    for variables in taken:
        formula.at_most(variables, most)
    solver = MeteredSolver(formula, current_budget())
    while (true := solver.solve()) is not None:
        sets = [[point for point, variable in zip(points, row, strict=True) if variable in true] for row in taken]
        clauses = len(formula.clauses)
        for row, other in _clashes(matrix, sets):
            spend(_STEPS_PER_CLAUSE + 4 * len(points))
            differ = tables[row] ^ tables[other]
            places = [place for place, point in enumerate(points) if differ >> point & 1]
            formula.add(*(taken[either][place] for either in (row, other) for place in places))
        if len(formula.clauses) == clauses:
            return [TeachingSet(row, chosen) for row, chosen in enumerate(sets)]
    return None


def _clashes(matrix: Matrix, sets: list[list[int]]) -> Iterator[tuple[int, int]]:
    """The pairs of rows that clash, given the points of each."""
    masks, fitting = literal_masks(matrix), [all_rows(matrix)] * len(matrix)
    for row, (table, chosen) in enumerate(zip(matrix.tables(), sets, strict=True)):
        spend(matrix.width + 4 * len(chosen), len(matrix))
        for point in chosen:
            fitting[row] &= masks[2 * point + (table >> point & 1)]
    for row, fit in enumerate(fitting):
        earlier = bits.members(fit & (1 << row) - 1)
        spend(100 + len(earlier), len(fitting))
        yield from ((row, other) for other in earlier if fitting[other] >> row & 1)
