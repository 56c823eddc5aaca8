"""Properties that a class has or lacks. The value of each is 1 or 0."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from itertools import islice
from math import comb

import numpy as np

from verifier.dimensions.vc import halved
from verifier.families.tables import table_text
from verifier.model import bits
from verifier.model.bounds import ONE, ZERO, Found, Ground, Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, literal_masks
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend
from verifier.quantities.quantity import Quantity


class _Condition(Quantity[Found]):
    @property
    def unknown(self) -> Result[Found]:
        return Result(ZERO, ONE)

    @abstractmethod
    def _decide(self) -> tuple[bool, Found]:
        """Whether the class has the property, and what shows it."""

    def narrow(self, run: Run) -> Iterator[Result[Found]]:
        holds, found = self._decide()
        yield Result.exactly(int(holds), Ground.EXHAUSTION, found)

    def _names(self, points: int) -> list[str]:
        return list(map(self.matrix.domain.name, bits.members(points)))


class IsExtremal(_Condition[list[int]]):
    """Whether the class shatters just as many sets as it has concepts. It never shatters fewer."""

    title = "whether the class is extremal"

    def _decide(self) -> tuple[bool, list[int]]:
        shattered = many_shattered_sets(self.matrix)
        return len(shattered) == len(self.matrix), shattered

    def witness(self, result: Result[list[int]]) -> Json:
        return {} if result.found is None else {"shattered_sets": list(map(self._names, result.found))}


class IsMaximum(_Condition[int]):
    """Whether the size is Σ C(points, i) over i ≤ vc, the most that Sauer's lemma allows.

    What is found is a shattered set, or 0 if the size is no such sum at all.
    """

    title = "whether the class is maximum"

    def _sauer(self) -> tuple[int, int]:
        """The least VC dimension that allows so many concepts, and how many it allows."""
        dimension, allowed = -1, 0
        while allowed < len(self.matrix):
            dimension += 1
            allowed += comb(self.matrix.width, dimension)
        return dimension, allowed

    def _decide(self) -> tuple[bool, int]:
        dimension, allowed = self._sauer()
        if allowed != len(self.matrix) or not allowed:
            return not allowed, 0
        # Only `allowed` sets are this small, so of more shattered sets than that, one is larger.
        largest = max(many_shattered_sets(self.matrix), key=int.bit_count)
        return largest.bit_count() == dimension, largest

    def witness(self, result: Result[int]) -> Json:
        if result.found is None:
            return {}
        dimension, allowed = self._sauer()
        shattered = {"shattered": self._names(result.found)} if result.found else {}
        return {"least_vc": dimension, "sauer_bound": allowed} | shattered


class IsIntersectionClosed(_Condition[list[int]]):
    """Whether the AND of any two concepts is a concept.

    What is found is two tables whose AND is not, or else the tables of which all others are ANDs.
    """

    title = "whether the class is intersection-closed"

    def _decide(self) -> tuple[bool, list[int]]:
        tables = set(self.matrix.tables())
        generators: list[int] = []
        closure: set[int] = set()
        for table in sorted(tables, key=int.bit_count, reverse=True):
            if table not in closure:
                spend(20 + 4 * len(closure), self.matrix.width)
                meets = {table & other: other for other in closure}
                if missing := meets.keys() - tables:
                    return False, [meets[min(missing)], table]
                closure.update(meets, [table])
                generators.append(table)
        return True, generators

    def witness(self, result: Result[list[int]]) -> Json:
        if result.found is None:
            return {}
        return {"generators" if result.value else "pair": [table_text(t, self.matrix.width) for t in result.found]}


def many_shattered_sets(matrix: Matrix) -> list[int]:
    """Shattered sets as bit masks: all of them if there are as many as concepts, and otherwise one more than that."""
    size, ones = len(matrix), matrix.ones()
    if not size:
        return []
    disputed = np.flatnonzero((ones > 0) & (ones < size)).tolist()
    if len(disputed) >= size:
        return [0, *(1 << point for point in disputed[:size])]
    shifted, columns = _shifted_down(matrix), literal_masks(matrix)[1::2]
    # Subsets of shattered sets are shattered. So if any set is missing, then so is one whose subsets are all there.
    others = (
        sum(1 << x for x in points)
        for points in _just_outside(shifted, disputed)
        if _is_shattered(all_rows(matrix), [columns[x] for x in points])
    )
    return sorted([*shifted, *islice(others, 1)], key=lambda points: (points.bit_count(), points))


def _shifted_down(matrix: Matrix) -> set[int]:
    """As many shattered sets as there are concepts, closed under subsets.

    Point by point, each table loses its 1 there unless that would repeat a table. No step shatters a new set, and in
    the end each table, read as a set, is shattered.
    """
    tables = set(matrix.tables())
    for bit in (1 << point for point in range(matrix.width)):
        spend(10 + 2 * len(tables), matrix.width)
        tables = {table ^ bit if table & bit and table ^ bit not in tables else table for table in tables}
    return tables


def _just_outside(family: set[int], points: list[int]) -> Iterator[list[int]]:
    """The sets of these points that are not in the family, though all their subsets are."""
    for member in family:
        spend(50 + 6 * len(points))
        inside = [point for point in points if member >> point & 1]
        for point in (point for point in points if point >= member.bit_length()):
            if (larger := member | 1 << point) not in family and all(larger ^ 1 << x in family for x in inside):
                yield [*inside, point]


def _is_shattered(rows: int, columns: list[int]) -> bool:
    cells = [rows]
    for column in columns:
        spend(5 + 4 * len(cells), rows.bit_length())
        if not all(cells := halved(cells, column)):
            return False
    return True
