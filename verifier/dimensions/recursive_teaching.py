"""The recursive teaching dimension."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from verifier.dimensions import cheap
from verifier.dimensions.hitting import hitting_set
from verifier.dimensions.teaching import TeachingSet, differences_from, lessons, named_teaching_set, trivial_bounds
from verifier.model.bounds import ZERO, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.matrix import Matrix
from verifier.model.run import Run
from verifier.quantities.quantity import Quantity


@dataclass(frozen=True)
class RecursiveTeaching:
    """What lies behind the bounds on the recursive teaching dimension."""

    hard_subclass: list[int]
    """Rows of which none has a teaching set, among them, smaller than the lower bound."""
    plan: list[TeachingSet] | None = None
    """Each tells its row from the later ones. None until the search has ended."""


class RecursiveTeachingDimension(Quantity[RecursiveTeaching]):
    """The most, over non-empty subclasses, of the size of the smallest teaching set that any of its concepts has.

    Zilles et al. 2011 introduced it (second-hand).
    """

    title = "the recursive teaching dimension"

    def narrow(self, run: Run) -> Iterator[Result[RecursiveTeaching]]:
        matrix = self.matrix
        lower, upper = trivial_bounds(matrix)[0], halving_bound(matrix)
        yield Result(Bound(lower, Ground.ARGUMENT), upper)
        if not cheap.is_tiny(matrix):
            yield Result(Bound(lower := no_clash_floor(matrix), Ground.ARGUMENT), upper)
        yield from cheap.starting_from(Bound(lower, Ground.ARGUMENT), self._search(upper))

    def _search(self, upper: Bound) -> Iterator[Result[RecursiveTeaching]]:
        lower, hard = ZERO, list(range(len(self.matrix)))
        for plan in teaching_plans(self.matrix):
            if plan.left:
                lower, hard = Bound(plan.size + 1, Ground.EXHAUSTION), plan.left
                yield Result(lower, upper, RecursiveTeaching(hard))
            else:
                yield Result(lower, Bound(plan.size, Ground.WITNESS), RecursiveTeaching(hard, plan.sets))

    def evidence(self, result: Result[RecursiveTeaching]) -> Json:
        if (found := result.found) is None:
            return {}
        upper = {} if found.plan is None else {"upper": lessons(self.matrix, found.plan)}
        return {"lower": list(map(self.row_text, found.hard_subclass))} | upper

    def witness(self, result: Result[RecursiveTeaching]) -> Json:
        if (found := result.found) is None:
            return {}
        plan = {} if found.plan is None else {"plan": [named_teaching_set(self.matrix, each) for each in found.plan]}
        return plan | {"hard_subclass": list(map(self.row_text, found.hard_subclass))}


def halving_bound(matrix: Matrix) -> Bound:
    """⌊log₂ size⌋, an upper bound: showing the rarer label of a point at least halves the concepts that fit."""
    return Bound(max(0, len(matrix).bit_length() - 1), Ground.ARGUMENT)


def no_clash_floor(matrix: Matrix) -> int:
    """A lower bound for every teacher with no clashes, which a recursive one is.

    No two concepts share a sample, and of two that differ at just one point, one has that point in its set.
    """
    pairs = int(cheap.degrees(matrix).sum()) // 2
    return max(cheap.points_for_distinct_samples(matrix), -(-pairs // max(1, len(matrix))))


@dataclass(frozen=True)
class PartialPlan:
    """The start of a teaching plan, as far as sets of one size can take it."""

    size: int
    sets: list[TeachingSet]
    """Each set has at most `size` points, and tells its row from those later in the plan and those `left`."""
    left: list[int]
    """None of these rows can be told from the rest of them by `size` points."""


def teaching_plans(matrix: Matrix) -> Iterator[PartialPlan]:
    """The longest plan for each size 0, 1, 2, ... until no row is left. The last size is the dimension.

    Taking a row away never makes another harder to teach, so the order does not matter.
    """
    left, size = np.arange(len(matrix)), 0
    plan: list[TeachingSet] = []
    while True:
        rows, place, step, failures = matrix.rows[left], 0, 1, 0
        # To and fro, so that a chain of rows that free each other takes one sweep in either direction.
        while len(left):
            if not 0 <= place < len(left):
                if failures >= len(left):
                    break
                step, failures = -step, 0
                place = 0 if step > 0 else len(left) - 1
            if (points := hitting_set(differences_from(rows, place), size)) is None:
                place, failures = place + step, failures + 1
                continue
            plan.append(TeachingSet(int(left[place]), points))
            left, rows = np.delete(left, place), np.delete(rows, place, axis=0)
            place, failures = place - (step < 0), 0
        yield PartialPlan(size, list(plan), left.tolist())
        if not len(left):
            return
        size += 1
