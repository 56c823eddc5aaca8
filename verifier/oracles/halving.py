"""One run of Stockmeyer's count. It ends at the first small cell, for which `hashing` has the argument.

The cells of a run are nested, so no member need be found twice.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from verifier.model import bits
from verifier.oracles.hashing import Constraint, SolvedCells
from verifier.solvers.calls import add_parity
from verifier.solvers.sat import Solver

_TINY_CELL = 4
_STRIDE = 3


def first_small_cell(cells: SolvedCells[Any], most: int, rng: Random, halvings: float) -> Iterator[tuple[int, int]]:
    """Pairs (level, members found at it). The last has the least level that leaves at most `most`, and all of those.

    One solver gets a further constraint whenever it has found too many, and keeps what it has learnt. After so many
    `halvings`, solvers that have Gaussian elimination take over, with the same constraints.
    """
    solver = Solver(cells.formula.copy(), enumerating=True)
    found: list[int] = []
    constraints: list[Constraint] = []
    for values, _ in solver.solutions(cells.literals):
        found.append(bits.table_of(np.frombuffer(values, np.bool_)))
        while len(found) > most:
            yield len(constraints), len(found)
            if len(constraints) >= halvings:
                yield _by_doubling(cells, constraints, most, rng)
                return
            ((mask, odd),) = cells.constraints(1, rng)
            for earlier, earlier_odd in constraints:  # the same cell, in an echelon form that propagates better
                if mask & earlier & -earlier:
                    mask, odd = mask ^ earlier, odd ^ earlier_odd
            constraints.append((mask, odd))
            add_parity(solver.formula, ([cells.literals[place] for place in bits.members(mask)], odd))
            found = [member for member in found if (member & mask).bit_count() % 2 == odd]
    yield len(constraints), len(found)


def _by_doubling(cells: SolvedCells[Any], constraints: list[Constraint], most: int, rng: Random) -> tuple[int, int]:
    """Goes on to a tiny cell, and then takes constraints back for as long as the cell stays small.

    Without its last constraint a cell gains just the members that meet the others and break that one.
    """
    tiny = min(most, _TINY_CELL)
    while (size := len(cells.cell(constraints, tiny))) > tiny:
        constraints = constraints + cells.constraints(_STRIDE, rng)
    while constraints:
        *others, (mask, odd) = constraints
        gained = len(cells.cell([*others, (mask, not odd)], most - size))
        if size + gained > most:
            break
        size, constraints = size + gained, others
    return len(constraints), size
