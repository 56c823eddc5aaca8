"""Proofs that no `rank` functions into [-1, 1] give every concept margin 1/d, by cases on a grid.

The unknowns are the values v of the functions at each point, and the weights u of each concept. They must have
d·f(x)·(u·v) ≥ Σ|u_j|. Lengthening v keeps that, and the length of u does not matter, so each may be taken to lie on the
surface of the cube, and so in a cell. Two cells suit each other if some u and v in them pass. A proof shows that no
choice of a cell for each unknown suits throughout.

Permuting and negating the functions keeps a choice suitable, and so does a symmetry of the class. Take the choice whose
points have the lexicographically least kinds of cell, and then turn it so that the first point's cell is standard.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_

from verifier.checker.errors import item_at, require, step
from verifier.checker.evidence.csq import ByCells
from verifier.checker.evidence.shared import SignedPermutation
from verifier.checker.grid import Grid, Vector
from verifier.checker.limits import Limit, tick
from verifier.checker.rows import Rows

GRID_CELLS = Limit("GRID_CELLS", 2**14, "cells")
_MOST_GRID_RANK = 4

Choices = list[int]
"""The cells that are left for each point, and then for each concept."""


def check_cells(bound: ByCells, part: Rows) -> None:
    """Raises `Rejected`, naming a line, unless the proof is a tree of cuts whose every leaf has no choice left."""
    require(0 < bound.rank <= _MOST_GRID_RANK and min(bound.d, bound.side) > 0, "the rank, d or side is out of range")
    GRID_CELLS.check(bound.rank * 2**bound.rank * bound.side ** (bound.rank - 1), "this proof")
    require(all(part.are_kept_by(each, up_to_sign=True) for each in bound.symmetries), "a symmetry changes the class")
    rules = Rules(part, Grid(bound.rank, bound.side), bound.d, bound.symmetries)
    cases = [rules.start()]
    for number, line in enumerate(bound.proof):
        with step(f"line {number}"):
            require(cases, "the proof goes on after its last case")
            choices = cases.pop()
            if line:
                require(len(line) == 1 + bound.rank, "a cut is an unknown and a number for each function")
                item_at(choices, line[0])
                cases += reversed(rules.cut(choices, line[0], line[1:]))
            else:
                require(not all(choices), "every unknown still has a cell")
    require(not cases, "a case is left open")


def first_moved(symmetry: SignedPermutation) -> tuple[int, int] | None:
    """The first point that it moves, if any, with its image. The least choice gives the image no earlier kind."""
    return next(((point, abs(image) - 1) for point, image in enumerate(symmetry) if abs(image) - 1 != point), None)


class Rules:
    """What narrows the choices. A case is closed once some unknown has no cell."""

    def __init__(self, part: Rows, grid: Grid, d: int, symmetries: Iterable[SignedPermutation]) -> None:
        self.grid, self._part, self._d = grid, part, d
        self._in_order = sorted(set(filter(None, map(first_moved, symmetries))))
        self._suiting_cell, self._suiting_corner = cache(self._suiting_a_cell), cache(self._suiting_a_corner)
        self.steps = 0
        """How often one unknown has narrowed the others, for a search that counts its work."""

    def start(self) -> Choices:
        choices = [self.grid.standard] + [self.grid.everything] * (self._part.width + len(self._part) - 1)
        return self._narrow(choices, range(len(choices)))

    def cut(self, choices: Choices, unknown: int, normal: Sequence[int]) -> list[Choices]:
        """Two cases: the centre x of the unknown's cell has normal·x ≥ 0, and it has not."""
        above = choices[unknown] & self.grid.where(normal, at_centre=True)
        halves = above, choices[unknown] ^ above
        return [self._narrow([*choices[:unknown], half, *choices[unknown + 1 :]], [unknown]) for half in halves]

    def _narrow(self, choices: Choices, changed: Iterable[int]) -> Choices:
        waiting = dict.fromkeys(changed, 0)  # with their numbers of cells, since few cells tell most
        while waiting and all(choices):
            tick()
            self.steps += 1
            del waiting[unknown := min(waiting, key=waiting.__getitem__)]
            for other, allowed in self._allowed_by(unknown, choices[unknown]):
                if (cells := choices[other] & allowed) != choices[other]:
                    choices[other], waiting[other] = cells, cells.bit_count()
        return choices

    def _allowed_by(self, unknown: int, cells: int) -> list[tuple[int, int]]:
        """Other unknowns, each with the cells that it may have if this one has one of these."""
        grid, tables, points = self.grid, self._part.tables, self._part.width
        is_point = unknown < points
        suiting = reduce(or_, [self._suiting_cell(cell, is_point) for cell in grid.outermost(cells)])
        by_label = grid.negated(suiting), suiting
        if not is_point:
            return [(point, by_label[tables[unknown - points] >> point & 1]) for point in range(points)]
        allowed = [(other, by_label[table >> unknown & 1]) for other, table in enumerate(tables, points)]
        if later := [image for point, image in self._in_order if point == unknown]:
            passed = bisect_left(grid.first_kinds, True, key=lambda early: early & cells != 0) - 1
            allowed += [(image, grid.everything ^ grid.first_kinds[passed]) for image in later]
        return allowed

    def _suiting_a_cell(self, cell: int, is_point: bool) -> int:
        """At the label +1. On a patch the margin is linear in u and in v, so it peaks at a corner."""
        return reduce(or_, [self._suiting_corner(corner, is_point) for corner in self.grid.corners(cell)])

    def _suiting_a_corner(self, corner: Vector, is_point: bool) -> int:
        tick()
        normal, side = [self._d * entry for entry in corner], self.grid.side
        if is_point:
            return self.grid.where(normal, toll=side)
        return self.grid.where(normal, least=side * sum(map(abs, corner)))
