"""The compiled search for a shattered set of a given size.

The d points chosen so far cut the rows into cells. `order[d]` lists the rows cell by cell, and `cells[2^d : 2^(d+1)]`
says where each starts and stops, the smallest first. A point stays among the `candidates` only if each cell has enough
rows with either label there. All points are counted at once, a bit of a word for each, and the small cells usually rule
them all out before the large ones have been cut.
"""

from __future__ import annotations

import numpy as np

from verifier.model.bits import Indices, Rows
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.kernel_words import EMPTY, FOUND, NONE, PAUSED, Numbers, bit_of, index, lowest_in, ones_in

_NODE_UNITS = 40
_SIZES_TOLD_APART = 32


@inlined_kernel
def _sift(rows: Rows, order: Numbers, candidates: Rows, counters: Rows, depth: int, start: int, stop: int) -> int:
    """Keeps the candidates that split a cell evenly enough for the points still wanted. Returns how many are left."""
    digits, left = len(order) - depth - 1, 0
    for word in range(rows.shape[1]):
        points = candidates[depth, word]
        if points:
            for digit in range(digits):
                counters[digit, 0] = counters[digit, 1] = EMPTY
            many_true = many_false = EMPTY  # the counters that have overflowed, at 2^digits
            for place in range(start, stop):
                true = rows[np.uint32(order[depth, np.uint32(place)]), word]
                false = ~true
                for digit in range(digits):
                    counters[digit, 1], true = counters[digit, 1] ^ true, counters[digit, 1] & true
                    counters[digit, 0], false = counters[digit, 0] ^ false, counters[digit, 0] & false
                many_true |= true
                many_false |= false
                if points & many_true & many_false == points:
                    break
            candidates[depth, word] = points & many_true & many_false
            left += ones_in(candidates[depth, word])
    return left


@inlined_kernel
def _cut(rows: Rows, order: Numbers, depth: int, start: int, stop: int, point: int) -> int:
    """Copies a cell to the next depth, with its rows that are false at the point first. Returns where those stop."""
    word, bit, low, high = np.uint32(point >> 6), bit_of(point), start, stop - 1
    for place in range(start, stop):
        row = order[depth, np.uint32(place)]
        order[depth + 1, np.uint32(low)] = order[depth + 1, np.uint32(high)] = row  # the other is overwritten later
        is_true = rows[np.uint32(row), word] & bit != EMPTY
        low, high = low + 1 - is_true, high - is_true
    return low


@inlined_kernel
def _smallest_first(halves: Numbers, cells: Numbers, count: int, least: int, places: Indices) -> None:
    """Sorts `count` of the halves into their depth of `cells`, by counting. None is smaller than `least`."""
    for size in range(len(places)):
        places[size] = 0
    for half in range(count):
        places[min(halves[half, 1] - halves[half, 0] - least, _SIZES_TOLD_APART - 1) + 1] += 1
    for size in range(1, len(places)):
        places[size] += places[size - 1]
    for half in range(count):
        size = min(halves[half, 1] - halves[half, 0] - least, _SIZES_TOLD_APART - 1)
        cells[count + places[size], 0], cells[count + places[size], 1] = halves[half, 0], halves[half, 1]
        places[size] += 1


@kernel
def advance(
    rows: Rows,
    orbits: Indices,
    chosen: Indices,
    order: Numbers,
    cells: Numbers,
    candidates: Rows,
    depth: int,
    most_units: int,
) -> tuple[int, int, int]:
    """Go on at this depth, until `chosen` is shattered. Returns the outcome, the depth and the units of work.

    Once a point has been tried as the first, no point with the same number in `orbits` is tried again.
    """
    halves, counters = np.empty_like(cells), np.empty((len(chosen), 2), np.uint64)
    places = np.empty(_SIZES_TOLD_APART + 1, np.intp)
    words, units = rows.shape[1], 0
    while units < most_units:
        wanted, left, point = len(chosen) - depth, 0, -1
        for word in range(words - 1, -1, -1):
            points = candidates[depth, word]
            if points:
                left, point = left + ones_in(points), 64 * word + lowest_in(points)
        if left < wanted:
            if depth == 0:
                return NONE, depth, units
            depth -= 1
            continue
        chosen[depth] = point
        if wanted == 1:
            return FOUND, depth, units
        candidates[depth, point >> 6] &= ~bit_of(point)
        for word in range(words):
            candidates[depth + 1, word] = candidates[depth, word]
        for other in range(len(orbits) if depth == 0 else 0):
            if orbits[other] == orbits[point]:
                candidates[0, other >> 6] &= ~bit_of(other)
        units += _NODE_UNITS
        for cell in range(1 << depth):
            start, stop = index(cells[(1 << depth) + cell, 0]), index(cells[(1 << depth) + cell, 1])
            middle = _cut(rows, order, depth, start, stop, point)
            halves[2 * cell, 0], halves[2 * cell, 1] = start, middle
            halves[2 * cell + 1, 0], halves[2 * cell + 1, 1] = middle, stop
            units += _NODE_UNITS + (stop - start) * (2 + 2 * words * wanted)
            for half in range(2 * cell, 2 * cell + 2):
                left = _sift(rows, order, candidates, counters, depth + 1, halves[half, 0], halves[half, 1])
            if left < wanted - 1:
                break
        if left >= wanted - 1:
            depth += 1
            _smallest_first(halves, cells, 1 << depth, 1 << wanted - 1, places)
    return PAUSED, depth, units
