"""No-clash teachers: a set of points for each concept, so that no two concepts each fit the other's labels there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from verifier.dimensions.recursive_teaching import halving_bound, no_clash_floor, teaching_plans
from verifier.dimensions.refuting import refutation_of
from verifier.dimensions.teaching import TeachingSet, lessons, named_teaching_set, trivial_bounds
from verifier.encodings.formula import Formula
from verifier.model import bits
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.iterators import last
from verifier.model.literals import all_rows, literal_masks, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import Run, current_budget, spend
from verifier.quantities.quantity import Quantity
from verifier.solvers.metered import MeteredSolver

if TYPE_CHECKING:
    from verifier.checker.dimensions import Profiled

_STEPS_PER_CLAUSE = 40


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
        sets: list[TeachingSet] | None = sorted(last(teaching_plans(matrix)).sets)  # a plan has no clashes
        while sets is not None:
            most = max((len(points) for _, points in sets), default=0)
            yield (latest := Result(lower, Bound(most, Ground.WITNESS), sets))
            if latest.value is not None:
                return
            sets = no_clash_teacher(matrix, most - 1)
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


def no_clash_teacher(matrix: Matrix, most: int) -> list[TeachingSet] | None:
    """A set of at most `most` points for each row, with no clash, or None if there are none.

    A pair of concepts gets its clause only once it has clashed.
    """
    points, tables, masks = list(splitting_columns(matrix)), matrix.tables(), literal_masks(matrix)
    spend(_STEPS_PER_CLAUSE * len(tables) * len(points) * (2 * most + 1))
    formula = Formula()
    taken = formula.grid(len(tables), len(points))
    for variables in taken:
        formula.at_most(variables, most)
    solver = MeteredSolver(formula, current_budget())
    while (true := solver.solve()) is not None:
        sets = [[point for point, variable in zip(points, row, strict=True) if variable in true] for row in taken]
        fitting = [all_rows(matrix)] * len(tables)
        for row, chosen in enumerate(sets):
            spend(len(points) + 4 * len(chosen), len(tables))
            for point in chosen:
                fitting[row] &= masks[2 * point + (tables[row] >> point & 1)]
        clauses = len(formula.clauses)
        for row, other in _clashes(fitting):
            spend(_STEPS_PER_CLAUSE + 4 * len(points))
            differ = tables[row] ^ tables[other]
            places = [place for place, point in enumerate(points) if differ >> point & 1]
            formula.add(*(taken[either][place] for either in (row, other) for place in places))
        if len(formula.clauses) == clauses:
            return [TeachingSet(row, chosen) for row, chosen in enumerate(sets)]
    return None


def _clashes(fitting: list[int]) -> Iterator[tuple[int, int]]:
    """The pairs of rows that clash, given the rows that fit the sample of each."""
    for row, fit in enumerate(fitting):
        earlier = bits.members(fit & (1 << row) - 1)
        spend(100 + len(earlier), len(fitting))
        yield from ((row, other) for other in earlier if fitting[other] >> row & 1)
