"""The extended teaching and consistency dimensions: the function that takes the most labels to tell from a class."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from verifier.dimensions import cheap
from verifier.dimensions.hitting import rising_floors, smallest_hitting_set
from verifier.dimensions.refuting import refutation_of
from verifier.dimensions.teaching import named_sample, teaching_floor
from verifier.encodings.formula import Formula, signed
from verifier.families.tables import table_text
from verifier.model import bits
from verifier.model.bounds import ZERO, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.literals import numbered_literals
from verifier.model.matrix import Matrix
from verifier.model.run import Run, current_budget
from verifier.quantities.quantity import Quantity, maximum
from verifier.solvers.metered import MeteredSolver

if TYPE_CHECKING:
    from verifier.checker.dimensions import Profiled


class SpecifyingSet(NamedTuple):
    """A function, and a smallest set of points on which its labels fit few enough concepts."""

    table: int
    points: list[int]


class _HardestFunction(Quantity[SpecifyingSet]):
    spare: ClassVar[int]
    """How many concepts the labels may still fit."""

    @abstractmethod
    def _cheap_bounds(self) -> tuple[int, int]:
        """A lower and an upper bound, for a class that is not empty."""

    def narrow(self, run: Run) -> Iterator[Result[SpecifyingSet]]:
        matrix = self.matrix
        lower, most = ZERO, min(matrix.width, max(0, len(matrix) - self.spare))
        if not cheap.is_tiny(matrix):
            yield Result(ZERO, Bound(most, Ground.ARGUMENT))
            least, most = self._cheap_bounds()
            upper = Bound(most, Ground.ARGUMENT)
            yield Result(lower := Bound(least, Ground.ARGUMENT), upper)
            table = cheap.majority(matrix) if self.spare else cheap.near_majority_outside(matrix)
            differences = matrix.rows ^ bits.from_tables([table or 0], matrix.width)
            for floor in rising_floors(differences, least, most, self.spare):
                yield Result(lower := Bound(floor, Ground.EXHAUSTION), upper)
        yield from cheap.starting_from(lower, self._search(most))

    def _search(self, most: int) -> Iterator[Result[SpecifyingSet]]:
        sets = ((len(found.points), found) for found in harder_functions(self.matrix, self.spare))
        for result in maximum(sets, most):
            # A search shows that no smaller set will do, and a solver that no function is left.
            lower = replace(result.lower, ground=Ground.EXHAUSTION) if result.lower.value else ZERO
            solved = result.upper.ground == Ground.EXHAUSTION
            yield Result(lower, replace(result.upper, ground=Ground.SOLVER) if solved else result.upper, result.found)

    def evidence(self, result: Result[SpecifyingSet]) -> Json:
        return {} if result.found is None else {"lower": table_text(result.found.table, self.matrix.width)}

    def refutation(self, result: Result[SpecifyingSet], side: str, profiled: Profiled) -> Json | None:
        from verifier.checker.dimensions import uncovered_formula

        if side != "upper" or result.value is None:
            return None
        sets = covering_sets(self.matrix, self.spare)
        samples = [numbered_literals((point, table >> point & 1) for point in points) for table, points in sets]
        uncovered_formula(profiled, formula := Formula(), list(map(tuple, samples)))
        return {"samples": samples} | refutation_of(formula)

    def witness(self, result: Result[SpecifyingSet]) -> Json:
        if result.found is None:
            return {}
        table, points = result.found
        return {"function": table_text(table, self.matrix.width), "sample": named_sample(self.matrix, table, points)}


class ExtendedTeachingDimension(_HardestFunction):
    """The most, over all functions, of the fewest of its labels that fit at most one concept.

    Hegedüs 1995 introduced it (second-hand).
    """

    title = "the extended teaching dimension"
    spare = 1

    def _cheap_bounds(self) -> tuple[int, int]:
        """A concept is a function too. Any function follows a path of a decision tree, which leaves one concept."""
        matrix = self.matrix
        least = max(teaching_floor(matrix), points_needed(matrix, cheap.majority(matrix), self.spare))
        return least, cheap.greedy_depth(matrix)


class ConsistencyDimension(_HardestFunction):
    """The most, over functions outside the class, of the fewest of its labels that fit no concept.

    See "The consistency dimension and distribution-dependent learning from queries". It is also called the exclusion
    dimension.
    """

    title = "the consistency dimension"
    spare = 0

    def _cheap_bounds(self) -> tuple[int, int]:
        """A path of a decision tree leaves one concept, and one more point rules that out."""
        matrix = self.matrix
        if (table := cheap.near_majority_outside(matrix)) is None:
            return 0, 0
        return points_needed(matrix, table, self.spare), min(matrix.width, cheap.greedy_depth(matrix) + 1)


def points_needed(matrix: Matrix, table: int, spare: int) -> int:
    """A lower bound on how many labels of the function it takes to leave at most `spare` concepts.

    A label rules out only the concepts that lack it, and one that differs at a single point needs that point.
    """
    differences = Matrix(matrix.domain, matrix.rows ^ bits.from_tables([table], matrix.width))
    ruled_out = np.append(0, np.sort(differences.ones())[::-1]).cumsum()
    neighbours = int((np.bitwise_count(differences.rows).sum(axis=1) == 1).sum())
    return max(int(ruled_out.searchsorted(len(matrix) - spare)), neighbours - spare)


def harder_functions(matrix: Matrix, spare: int) -> Iterator[SpecifyingSet]:
    """Functions, each with a smallest set of points that leaves at most `spare` rows. The sets grow."""
    largest = -1
    for found in covering_sets(matrix, spare):
        if len(found.points) > largest:
            largest = len(found.points)
            yield found


def covering_sets(matrix: Matrix, spare: int) -> Iterator[SpecifyingSet]:
    """Sets that leave at most `spare` rows, until every function that can have one does.

    One that is larger than all before it is a smallest for its function.
    A set serves every function with the same labels on it, and a solver proposes one that no set serves yet.
    """
    formula = Formula()
    labels = formula.group(matrix.width)
    solver = MeteredSolver(formula, current_budget())
    table, largest = cheap.majority(matrix), -1
    while True:
        differences = matrix.rows ^ bits.from_tables([table], matrix.width)
        points = smallest_hitting_set(differences, spare, max(0, largest))
        if points is not None:
            largest = max(largest, len(points))
            yield SpecifyingSet(table, points)
        served = range(matrix.width) if points is None else points
        formula.add(*(signed(labels[point], not table >> point & 1) for point in served))
        if (true := solver.solve()) is None:
            return
        table = sum(1 << point for point, label in enumerate(labels) if label in true)
