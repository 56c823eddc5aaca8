"""Boxes, as the two ends of each interval in binary."""

from __future__ import annotations

from verifier.encodings.formula import FALSE, TRUE, Assignment, Formula
from verifier.families.base import CanonicalEncoding, Representation
from verifier.families.canonical.gates import binary, is_less
from verifier.families.geometric import Box, Grid
from verifier.families.tables import Table
from verifier.model.domain import Domain


class Corners(CanonicalEncoding):
    """The empty set, if it is allowed, has every end at 0."""

    def __init__(
        self, formula: Formula, domain: Domain, grid: Grid, *, empty: bool, anchored: bool, thin: bool
    ) -> None:
        super().__init__(formula, domain)
        self._grid, self._width = grid, grid.side.bit_length()
        self._occupied = self.new_choices(1)[0] if empty else TRUE
        self._ends: list[tuple[list[int], list[int]]] = []
        for _ in range(grid.dimensions):
            if anchored or thin:
                high = self.new_choices(self._width)
                low = high if thin else [FALSE] * self._width
            else:
                both = self.new_choices(2 * self._width)
                low, high = both[::2], both[1::2]
            formula.add(-is_less(formula, high, low))
            formula.add(-self._occupied, is_less(formula, high, binary(grid.side, self._width)))
            formula.add(self._occupied, -formula.any_of(high))
            self._ends.append((low, high))

    def label(self, point: int) -> int:
        self.domain.check(point)
        formula, inside = self.formula, [self._occupied]
        for coordinate, (low, high) in zip(self._grid.coordinates(point), self._ends, strict=True):
            at = binary(coordinate, self._width)
            inside += [-is_less(formula, at, low), -is_less(formula, high, at)]
        return formula.all_of(inside)

    def decode(self, assignment: Assignment) -> Representation:
        def read(number: list[int]) -> int:
            return sum(assignment(bit) << place for place, bit in enumerate(reversed(number)))

        if not assignment(self._occupied):
            return Table(self.domain, 0)
        return Box(self.domain, self._grid, tuple((read(low), read(high)) for low, high in self._ends))
