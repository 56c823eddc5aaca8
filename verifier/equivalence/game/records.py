"""The hash table of the compiled searches: bounds on the queries, by the name of a set as in `word_lists`."""

from __future__ import annotations

import numpy as np

from verifier.equivalence.game import memory
from verifier.equivalence.game.word_lists import Words
from verifier.model import bits
from verifier.model.compiling import inlined_kernel, kernel

FIRST_SLOTS = 2**16
"""The first size of the table: a power of 2."""
_PROBES = 16


class Records:
    """A table that grows as far as the memory limit allows. After that, new records displace the cheapest."""

    def __init__(self) -> None:
        self._table = np.zeros((FIRST_SLOTS, 3), np.int64)
        """A set's AND and OR, and three bytes: the queries of its longest search, its lower bound and its upper."""
        self.filled = 0

    def with_room(self) -> Words:
        """The table, which moves to a larger one if it is half full and both fit in memory."""
        for growth in (4, 2) if 2 * self.filled > len(self._table) else ():
            if memory.fits(memory.NUMBA_BYTES + (1 + growth) * self._table.nbytes, memory.SOLVER_SHARE):
                larger = np.zeros((growth * len(self._table), 3), np.int64)
                for part in bits.chunks(len(self._table), 3):
                    _copy(self._table[part], larger)
                self._table = larger
                break
        return self._table


@kernel
def _slot(table: Words, both: int, either: int) -> int:
    """The set's own slot, or else a free one, or else the one whose record is the cheapest to lose."""
    mixed = (both * 0x2545F4914F6CDD1D ^ both >> 32) + either
    mixed = (mixed ^ mixed >> 31) * 0x5851F42D4C957F2D
    slot: int = mixed >> 30 & len(table) - 1
    cheapest = slot
    for _ in range(_PROBES):
        if not table[slot, 2] or (table[slot, 0] == both and table[slot, 1] == either):
            return slot
        if table[slot, 2] < table[cheapest, 2]:
            cheapest = slot
        slot = slot + 1 & len(table) - 1
    return cheapest


@inlined_kernel
def recall(table: Words, both: int, either: int) -> tuple[int, int]:
    """The bounds on a set of two concepts or more. No game on 64 points is longer than 65."""
    slot = _slot(table, both, either)
    if table[slot, 2] and table[slot, 0] == both and table[slot, 1] == either:
        return table[slot, 2] >> 8 & 255, table[slot, 2] & 255
    return 2, 65


@inlined_kernel
def remember(table: Words, both: int, either: int, queries: int, lower: int, upper: int) -> int:
    """Add these bounds to the set's record. Returns how many slots that fills."""
    slot = _slot(table, both, either)
    old = table[slot, 2]
    if old and table[slot, 0] == both and table[slot, 1] == either:
        queries, lower, upper = max(queries, old >> 16), max(lower, old >> 8 & 255), min(upper, old & 255)
    table[slot, 0], table[slot, 1], table[slot, 2] = both, either, queries << 16 | lower << 8 | upper
    return 0 if old else 1


@kernel
def _copy(table: Words, larger: Words) -> None:
    for old in range(len(table)):
        if table[old, 2]:
            new = _slot(larger, table[old, 0], table[old, 1])
            for column in range(3):
                larger[new, column] = table[old, column]
