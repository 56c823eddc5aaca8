"""The threshold dimension: the largest staircase in the matrix."""

from __future__ import annotations

from collections.abc import Iterator

from verifier.dimensions.trees import maximal
from verifier.model import bits
from verifier.model.bounds import Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, literal_masks
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend
from verifier.quantities.quantity import Quantity, maximum

Staircase = tuple[tuple[int, int], ...]
"""Pairs of a row and a point. Each row is true at its own point and the earlier ones, and false at the later ones."""


class ThresholdDimension(Quantity[Staircase]):
    """The largest k with concepts c₁..c_k and points x₁..x_k such that cᵢ(xⱼ) = 1 exactly when j ≤ i."""

    title = "the threshold dimension"

    def narrow(self, run: Run) -> Iterator[Result[Staircase]]:
        matrix = self.matrix
        # Of the k concepts of a staircase, the last i + 1 have k - i ones or more.
        ones = sorted((table.bit_count() for table in matrix.tables()), reverse=True)
        most = min(place + count for place, count in enumerate([*ones, 0]))
        yield from maximum(((len(steps), steps) for steps in longer_staircases(matrix)), most)

    def evidence(self, result: Result[Staircase]) -> Json:
        return {"lower": [point + 1 for _, point in result.found or ()]}

    def witness(self, result: Result[Staircase]) -> Json:
        name = self.matrix.domain.name
        return {"staircase": [{"concept": self.row_text(row), "point": name(x)} for row, x in result.found or ()]}


def longer_staircases(matrix: Matrix) -> Iterator[Staircase]:
    """Staircases of growing length, up to the dimension.

    Later steps take rows that are true at all points so far, and points that are false in all rows so far. To have
    more of either never hurts, so only the steps that leave maximal sets are tried.
    """
    tables, columns = matrix.tables(), literal_masks(matrix)[1::2]
    distinct = sum(1 << point for point in {column: x for x, column in enumerate(columns)}.values())
    longest = 0
    reached: dict[tuple[int, int], int] = {}

    def extensions(steps: Staircase, rows: int, points: int) -> Iterator[tuple[Staircase, int, int]]:
        spend(200 + 4 * points.bit_count(), len(matrix))
        sides = {side: point for point in bits.members(points) if (side := rows & columns[point])}
        if len(steps) + len(sides) <= longest:
            return
        for side in maximal(sides):
            if len(steps) + min(len(sides), side.bit_count()) <= longest:
                return
            spend(200 + 4 * side.bit_count(), matrix.width)
            rests = {points & ~tables[row]: row for row in bits.members(side)}
            for rest in maximal(each for each in rests if len(steps) + 1 + each.bit_count() > longest):
                if reached.get((side, rest), -1) < len(steps):
                    reached[side, rest] = len(steps)
                    yield (*steps, (rests[rest], sides[side])), side, rest

    stack = [extensions((), all_rows(matrix), distinct)]
    while stack:
        if (state := next(stack[-1], None)) is None:
            stack.pop()
            continue
        if len(state[0]) > longest:
            longest = len(state[0])
            yield state[0]
        stack.append(extensions(*state))
