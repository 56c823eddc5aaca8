"""The compiled depth-first search of `hitting_set`.

At each depth, the first `counts[depth]` rows are not yet hit, `allowed` holds the points that may still be taken, and
one of the points in `untried` must be.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from verifier.model.bits import Rows
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.kernel_words import EMPTY, FOUND, NONE, ONE, PAUSED, bit_of, lowest_in, ones_in

_NODE_CELLS, _UNITS_PER_CELL = 16, 2


@kernel
def _open(rows: Rows, count: int, left: int, spare: int, allowed: Rows, untried: Rows, depth: int) -> int:
    """Fill `untried`, which stays empty if `left` more points cannot do. Returns the rows visited."""
    words = rows.shape[1]
    if left == 0:
        return 0
    if left == 1 and spare == 0:
        row = 0
        for word in range(words):
            common, row = allowed[depth, word], 0
            while common and row < count:
                common &= rows[row, word]
                row += 1
            untried[depth, word] = common
        return row
    # Rows with no allowed point in common need a point each. `untried` gathers their points for the moment.
    apart, least, second, least_size, second_size = 0, 0, 0, 64 * words + 1, 64 * words + 1
    for row in range(count):
        size, meets = 0, False
        for word in range(words):
            points = rows[row, word] & allowed[depth, word]
            size += ones_in(points)
            meets |= points & untried[depth, word] != EMPTY
        if not meets:
            apart += 1 if size else 1 + left * (1 - spare)
            for word in range(words):
                untried[depth, word] |= rows[row, word] & allowed[depth, word]
        if size < least_size:
            least, least_size, second, second_size = row, size, least, least_size
        elif size < second_size:
            second, second_size = row, size
    for word in range(words):
        needed = rows[least, word] | rows[second if spare else least, word]
        untried[depth, word] = needed & allowed[depth, word] if apart <= left + spare else EMPTY
    return count


@kernel
def _pick(rows: Rows, count: int, untried: Rows, depth: int) -> tuple[int, int]:
    """The untried point that hits the most of the first `count` rows, or -1, and how many were looked at."""
    best, most, looked = -1, -1, 0
    for word in range(rows.shape[1]):
        rest = untried[depth, word]
        while rest:
            bit = rest & (~rest + ONE)
            rest ^= bit
            hits, looked = 0, looked + 1
            for row in range(count):
                hits += rows[row, word] & bit != EMPTY
            if hits > most:
                best, most = 64 * word + lowest_in(bit), hits
    return best, looked


@inlined_kernel
def _sift_pairs(rows: Rows, count: int, allowed: Rows, untried: Rows, depth: int) -> int:
    """Drops untried points until one comes whose rows left over share a point. Returns the cells visited.

    Most of a search is spent here, and a few rows usually show that nothing is shared.
    """
    cells = 0
    for place in range(rows.shape[1]):
        while untried[depth, place]:
            shift = np.uint64(lowest_in(untried[depth, place]))
            for word in range(rows.shape[1]):
                common, row = allowed[depth, word], 0
                while common and row < count:
                    hit = EMPTY - (rows[np.uint64(row), place] >> shift & ONE)  # all ones, or none
                    common &= rows[np.uint64(row), word] | hit
                    row += 1
                cells += row + _NODE_CELLS // 2
                if common:
                    return cells
            untried[depth, place] ^= ONE << shift
            allowed[depth, place] ^= ONE << shift
    return cells


@kernel
def advance(
    rows: Rows,
    spare: int,
    chosen: NDArray[np.int64],
    counts: NDArray[np.int64],
    allowed: Rows,
    untried: Rows,
    depth: int,
    most_units: int,
) -> tuple[int, int, int]:
    """Go on from a new node at this depth. Returns the outcome, the depth and the units of work."""
    most, words, cells = len(counts) - 1, rows.shape[1], 0
    while _UNITS_PER_CELL * cells < most_units:
        if counts[depth] <= spare:
            return FOUND, depth, _UNITS_PER_CELL * cells
        cells += words * (_NODE_CELLS + _open(rows, counts[depth], most - depth, spare, allowed, untried, depth))
        is_first = True
        while True:
            if most - depth == 2 and spare == 0:
                cells += _sift_pairs(rows, counts[depth], allowed, untried, depth)
            # Near the leaves, the order saves less than it costs.
            weighed = counts[depth] if most - depth > (2 if is_first else 3) else 0
            point, looked = _pick(rows, weighed, untried, depth)
            cells += looked * weighed // 2
            if point >= 0:
                break
            if depth == 0:
                return NONE, depth, _UNITS_PER_CELL * cells
            depth, is_first = depth - 1, False
        place, bit = point >> 6, bit_of(point)
        untried[depth, place] ^= bit
        allowed[depth, place] ^= bit
        missed = 0
        for row in range(counts[depth]):
            stays = rows[row, place] & bit == EMPTY
            for word in range(words):
                rows[row, word], rows[missed, word] = rows[missed, word], rows[row, word]
            missed += stays
        cells += words * counts[depth]
        chosen[depth], counts[depth + 1] = point, missed
        for word in range(words):
            allowed[depth + 1, word], untried[depth + 1, word] = allowed[depth, word], EMPTY
        depth += 1
    return PAUSED, depth, _UNITS_PER_CELL * cells
