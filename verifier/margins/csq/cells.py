"""The search for a proof by cells. Floats choose the cuts, and the checker's own rules say what they leave.

The constants come from trials on `half-intervals:points=8`.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache, lru_cache

from verifier.checker.cells import Choices, Rules, first_moved
from verifier.checker.evidence.csq import ByCells
from verifier.checker.evidence.shared import SignedPermutation
from verifier.checker.grid import Grid, Vector
from verifier.checker.rows import Rows
from verifier.model.run import Budget

_STEP_COST, _PRECISION = 30_000, 1024
_CONCEPT_SHARE, _AREA_POWER, _WORK_POWER = 0.7, 0.3, 0.4
_TRIED_CUTS, _WIDE_SHARE = 3, 1 / 12
"""Several cuts are tried while a typical unknown has this share of the cells. Further down that does not pay."""

Direction = tuple[float, ...]


def refute_by_cells(
    part: Rows, rank: int, d: int, side: int, symmetries: Iterable[SignedPermutation], budget: Budget
) -> ByCells | None:
    """A proof that no `rank` functions give margin 1/d. None if some choice of cells suits, which proves nothing."""
    useful = tuple({pair: symmetry for symmetry in symmetries if (pair := first_moved(symmetry))}.values())
    rules = Rules(part, Grid(rank, side), d, useful)
    cutter, proof, cases = _Cutter(rules, part.width), list[Vector](), [rules.start()]
    while cases:
        budget.spend(_STEP_COST * rules.steps)
        rules.steps = 0
        if not all(choices := cases.pop()):
            proof.append(())
        elif best := cutter.best(choices):
            cut, halves = best
            proof.append(cut)
            cases += reversed(halves)
        else:
            return None
    return ByCells(rank=rank, d=d, side=side, symmetries=useful, proof=tuple(proof))


class _Cutter:
    def __init__(self, rules: Rules, points: int) -> None:
        self._rules, self._grid, self._points = rules, rules.grid, points
        self._direction, self._across = cache(self._direction_of), lru_cache(2**10)(self._longest_way_across)

    def best(self, choices: Choices) -> tuple[Vector, list[Choices]] | None:
        """A cut with its two cases. None if each unknown is down to one cell."""
        is_wide = _typical_share(choices, self._grid) > _WIDE_SHARE
        cuts = self._ranked(choices)[: _TRIED_CUTS if is_wide else 1]
        tried = ((cut, self._rules.cut(choices, cut[0], cut[1:])) for cut in cuts)
        return min(tried, key=lambda each: sum(map(self._work_left, each[1])), default=None)

    def _work_left(self, choices: Choices) -> float:
        return math.pow(_typical_share(choices, self._grid), _WORK_POWER * len(choices))

    def _ranked(self, choices: Choices) -> list[Vector]:
        """First come cuts across the sets of cells that are long for their area, such as those that are in pieces."""
        scored = []
        for unknown, cells in enumerate(choices):
            if (area := cells.bit_count()) > 1:
                length, normal = self._across(cells)
                share = 1 if unknown < self._points else _CONCEPT_SHARE
                scored.append((share * length / area**_AREA_POWER, (unknown, *normal)))
        return [cut for _, cut in sorted(scored, reverse=True)]

    def _longest_way_across(self, cells: int) -> tuple[float, Vector]:
        """The distance of two cells that are about as far apart as any, and the normal of the plane midway."""
        outermost = list(map(self._direction, self._grid.outermost(cells)))
        one = max(outermost, key=lambda each: math.dist(each, outermost[0]))
        other = max(outermost, key=lambda each: math.dist(each, one))
        length = math.dist(one, other)
        return length, tuple(round(_PRECISION * (a - b) / length) for a, b in zip(one, other, strict=True))

    def _direction_of(self, cell: int) -> Direction:
        centre = list(map(sum, zip(*self._grid.corners(cell), strict=True)))
        return tuple(entry / math.hypot(*centre) for entry in centre)


def _typical_share(choices: Choices, grid: Grid) -> float:
    """The geometric mean, over the unknowns, of their shares of all cells."""
    return math.prod(math.pow(cells.bit_count() / grid.size, 1 / len(choices)) for cells in choices)
