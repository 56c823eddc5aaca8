"""Teaching sets: points on which a concept's labels fit no other. The rows are distinct."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from verifier.dimensions import cheap
from verifier.dimensions.hitting import hitting_set, rising_floors
from verifier.families.tables import table_text
from verifier.model.bits import Rows
from verifier.model.bounds import Bound, Ground, Result, Undefined
from verifier.model.data import Json
from verifier.model.matrix import Matrix
from verifier.model.numbers import Value
from verifier.model.pacing import Patience
from verifier.model.run import Run
from verifier.quantities.quantity import Quantity

QUICK_STEPS, _LABELS_PER_QUICK_STEP = 10**5, 2
"""For a quick try on one concept: at least, and as the class grows."""


class TeachingSet(NamedTuple):
    """The points that a teacher shows for the concept in a row."""

    row: int
    points: list[int]


@dataclass(frozen=True)
class Teaching:
    """What lies behind the bounds on the teaching dimension."""

    hardest: TeachingSet | None
    """A smallest teaching set of its row, as large as the lower bound, if one is known."""
    sets: list[TeachingSet] | None = None
    """One for every row, none larger than the upper bound, once each has one."""


class TeachingDimension(Quantity[Teaching]):
    """The most, over concepts, of the size of a smallest teaching set.

    Shinohara and Miyano 1991 and Goldman and Kearns 1995 introduced it (second-hand).
    """

    title = "the teaching dimension"

    def narrow(self, run: Run) -> Iterator[Result[Teaching]]:
        matrix = self.matrix
        lower, upper = trivial_bounds(matrix)
        yield Result(Bound(lower, Ground.ARGUMENT), Bound(upper, Ground.ARGUMENT))
        if not cheap.is_tiny(matrix):
            # The path to a concept in any decision tree is a teaching set for it.
            lower, upper = teaching_floor(matrix), cheap.greedy_depth(matrix)
            yield Result(Bound(lower, Ground.ARGUMENT), Bound(upper, Ground.ARGUMENT))
        yield from self._search(Result(Bound(lower, Ground.ARGUMENT), Bound(upper, Ground.ARGUMENT), Teaching(None)))

    def _search(self, known: Result[Teaching]) -> Iterator[Result[Teaching]]:
        """Greedy sets for all rows, and then the largest is shrunk again and again, until one cannot be."""
        matrix = self.matrix
        if not len(matrix):
            yield replace(known, found=Teaching(None, []))
            return

        def raised(floors: Iterator[int]) -> Iterator[Result[Teaching]]:
            nonlocal known
            for floor in floors:
                yield (known := replace(known, lower=Bound(floor, Ground.EXHAUSTION)))

        def floors_of(row: int, most: Value) -> Iterator[int]:
            return rising_floors(differences_from(matrix.rows, row), int(known.lower.value), int(most))

        if not cheap.is_tiny(matrix):  # the greedy sets of a large class take long
            yield from raised(_quickly(matrix).drive(floors_of(0, known.upper.value)))
        sets = [_shrunk(matrix, TeachingSet(row, []), matrix.width) for row in range(len(matrix))]
        for size in range(max(len(points) for _, points in sets), -1, -1):
            if size <= known.upper.value:
                yield (known := replace(known, upper=Bound(size, Ground.WITNESS), found=Teaching(None, list(sets))))
            for row in (row for row, points in sets if len(points) == size):
                with (patience := _quickly(matrix)).lasting():
                    sets[row] = _shrunk(matrix, sets[row], size - 1)
                if patience.ran_out:
                    yield from raised(floors_of(row, size - 1))
                    sets[row] = _shrunk(matrix, sets[row], size - 1)
                if len(sets[row].points) == size:
                    yield Result(Bound(size, Ground.EXHAUSTION), known.upper, Teaching(sets[row], sets))
                    return

    def evidence(self, result: Result[Teaching]) -> Json:
        found = result.found or Teaching(None)
        lower = {} if found.hardest is None else {"lower": self.row_text(found.hardest.row)}
        return lower | ({} if found.sets is None else {"upper": lessons(self.matrix, found.sets)})

    def witness(self, result: Result[Teaching]) -> Json:
        found = result.found or Teaching(None)
        witness = {} if found.hardest is None else named_teaching_set(self.matrix, found.hardest)
        if found.sets is not None:
            witness["teaching_sets"] = [named_teaching_set(self.matrix, each) for each in found.sets]
        return witness


class MinTeachingDimension(Quantity[TeachingSet]):
    """The least, over concepts, of the size of a smallest teaching set."""

    title = "the least teaching dimension"

    def narrow(self, run: Run) -> Iterator[Result[TeachingSet]]:
        matrix = self.matrix
        if not len(matrix):
            raise Undefined("the class is empty")
        least, most = trivial_bounds(matrix)
        latest: Result[TeachingSet] = Result(Bound(least, Ground.ARGUMENT), Bound(most, Ground.ARGUMENT))
        yield latest
        if not cheap.is_tiny(matrix):
            least, greedy = max(least, int(cheap.degrees(matrix).min())), greedy_teaching_set(matrix)
            yield (latest := Result(Bound(least, Ground.ARGUMENT), Bound(len(greedy.points), Ground.WITNESS), greedy))
            most = len(greedy.points) - 1
        # From above for a short while, and then from below, so that a search which is cut short has close bounds.
        patience = _quickly(matrix, tries=10)
        for smaller in patience.drive(smaller_teaching_sets(matrix, least, most)):
            yield (latest := Result(latest.lower, Bound(len(smaller.points), Ground.WITNESS), smaller))
            most = len(smaller.points) - 1
        for size in range(least, most + 1) if patience.ran_out else ():
            if found := next(smaller_teaching_sets(matrix, size, size), None):
                yield Result(latest.lower, Bound(size, Ground.WITNESS), found)
                return
            yield (latest := replace(latest, lower=Bound(size + 1, Ground.EXHAUSTION)))
        if latest.value is None:
            yield replace(latest, lower=Bound(latest.upper.value, Ground.EXHAUSTION))

    def evidence(self, result: Result[TeachingSet]) -> Json:
        return {} if result.found is None else {"upper": lessons(self.matrix, [result.found])}

    def witness(self, result: Result[TeachingSet]) -> Json:
        return {} if result.found is None else named_teaching_set(self.matrix, result.found)


def trivial_bounds(matrix: Matrix) -> tuple[int, int]:
    """The least and the most that a smallest teaching set can have: one point tells a concept from each other one."""
    others = max(0, len(matrix) - 1)
    return min(1, others), min(matrix.width, others)


def teaching_floor(matrix: Matrix) -> int:
    """A lower bound on the teaching dimension: no two concepts share a sample, and each neighbour needs a point."""
    return max(cheap.points_for_distinct_samples(matrix), int(cheap.degrees(matrix).max(initial=0)))


def greedy_teaching_set(matrix: Matrix) -> TeachingSet:
    """A teaching set of some concept, from always showing the rarest label, which at least halves those that fit."""
    rows, points = np.arange(len(matrix)), []
    while len(rows) > 1:
        fitting = matrix.take(rows)
        ones = fitting.ones()
        rarer = np.minimum(ones, len(rows) - ones)
        points.append(point := int(np.where(rarer > 0, rarer, len(rows)).argmin()))
        rows = rows[fitting.column(point) == (2 * ones[point] <= len(rows))]
    return TeachingSet(int(rows[0]), sorted(points))


def named_sample(matrix: Matrix, table: int, points: list[int]) -> dict[str, int]:
    """The labels of a function on some points, as a witness writes them."""
    return {matrix.domain.name(point): table >> point & 1 for point in points}


def named_teaching_set(matrix: Matrix, teaching_set: TeachingSet) -> Json:
    """A concept with its teaching set, as a witness writes them."""
    table = matrix.table(teaching_set.row)
    return {"concept": table_text(table, matrix.width), "sample": named_sample(matrix, table, teaching_set.points)}


def lessons(matrix: Matrix, sets: list[TeachingSet]) -> list[list[object]]:
    """Concepts with their teaching sets, as a certificate writes them."""
    return [[table_text(matrix.table(row), matrix.width), [point + 1 for point in points]] for row, points in sets]


def differences_from(rows: Rows, row: int) -> Rows:
    """Where each other row differs from this one."""
    differences: Rows = rows ^ rows[row]
    differences[row] = differences[-1]
    return differences[:-1]


def _quickly(matrix: Matrix, tries: int = 1) -> Patience:
    return Patience(tries * max(QUICK_STEPS, len(matrix) * matrix.width // _LABELS_PER_QUICK_STEP))


def _shrunk(matrix: Matrix, known: TeachingSet, most: int) -> TeachingSet:
    """A teaching set of at most `most` points for the same row, or else the one that is known."""
    points = hitting_set(differences_from(matrix.rows, known.row), most)
    return known if points is None else TeachingSet(known.row, points)


def smaller_teaching_sets(matrix: Matrix, least: int, most: int) -> Iterator[TeachingSet]:
    """Ever smaller teaching sets of at most `most` points, down to the smallest of any row. None is below `least`."""
    for row in range(len(matrix)):
        if most < least:
            return
        differences = differences_from(matrix.rows, row)
        while most >= least and (points := hitting_set(differences, most)) is not None:
            yield TeachingSet(row, points)
            most = len(points) - 1
