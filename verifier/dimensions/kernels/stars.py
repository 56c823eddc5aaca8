"""The compiled search for a star of a given size.

With d labels chosen, `members[d]` lists d + 1 groups of rows, and `ends[d]` says where they start and stop. A ray is
the rows that lack one of the labels and no other. The last group is the centres, which lack none. `candidates[d, b]`
holds the points that may still get the label b, and `ones[d]` how many centres are true at each point.

A further label needs a row in every ray. And if k more are wanted, a row matters only if it has k candidates, or among
the centres k - 1. Each of the two rules sharpens the other.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from verifier.model.bits import Indices, Rows
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.kernel_words import EMPTY, FOUND, NONE, ONE, PAUSED, Numbers, bit_of, lowest_in, ones_in

_NODE_UNITS = 60


@inlined_kernel
def _points(candidates: Rows, depth: int) -> int:
    count = 0
    for word in range(candidates.shape[2]):
        count += ones_in(candidates[depth, 0, word] | candidates[depth, 1, word])
    return count


@inlined_kernel
def _pick(candidates: Rows, ones: Numbers, depth: int, centres: int, widest: bool) -> int:
    """The candidate that keeps the most centres, or else the fewest, as a literal."""
    best, literal = -centres - 1, -1
    for label in range(2):
        for word in range(candidates.shape[2]):
            rest = candidates[depth, label, word]
            while rest:
                point = 64 * word + lowest_in(rest)
                rest &= rest - ONE
                kept = ones[depth, point] if label else centres - ones[depth, point]
                score = kept if widest else -kept
                if score > best:
                    best, literal = score, 2 * point + label
    return literal


@inlined_kernel
def _grow(rows: Rows, members: Numbers, ends: Numbers, candidates: Rows, depth: int, literal: int, wanted: int) -> int:
    """Makes the groups of the next depth, after which `wanted` more labels must come. Returns how many it made."""
    child, placed, place_of_point, bit = depth + 1, 0, np.uint32(literal >> 7), bit_of(literal >> 1)
    for group in range(depth + 2):
        source, first = min(group, depth), placed  # the centres give both the new ray and the new centres
        is_true, least = (literal & 1 == 1) != (group == depth), wanted - (group > depth)
        for place in range(ends[depth, source], ends[depth, source + 1]):
            row, has = np.uint32(members[depth, np.uint32(place)]), 0
            for word in range(rows.shape[1]):
                true = rows[row, word]
                has += ones_in(true & candidates[child, 1, word] | ~true & candidates[child, 0, word])
            members[child, np.uint32(placed)] = row
            placed += ((rows[row, place_of_point] & bit != EMPTY) == is_true) & (has >= least)
        ends[child, group + 1] = placed
        if placed - first <= (wanted if group > depth else 0):
            return group
        for word in range(rows.shape[1]):
            some_true = some_false = EMPTY
            for place in range(first, placed):
                true = rows[np.uint32(members[child, np.uint32(place)]), word]
                some_true, some_false = some_true | true, some_false | ~true
            candidates[child, 0, word] &= some_false
            candidates[child, 1, word] &= some_true
        if _points(candidates, child) < wanted:
            return group
    return depth + 2


@inlined_kernel
def _weigh(
    labels: NDArray[np.uint8], members: Numbers, ends: Numbers, candidates: Rows, ones: Numbers, depth: int, wanted: int
) -> None:
    """Fills `ones`. A candidate must leave out some centre, and keep one with a neighbour for each later label."""
    for point in range(labels.shape[1]):
        ones[depth, point] = 0
    for place in range(ends[depth, depth], ends[depth, depth + 1]):
        row = members[depth, place]
        for point in range(labels.shape[1]):
            ones[depth, point] += labels[row, point]
    centres = ends[depth, depth + 1] - ends[depth, depth]
    for word in range(candidates.shape[2]):
        if_false = if_true = EMPTY
        rest = candidates[depth, 0, word] | candidates[depth, 1, word]
        while rest:
            true, bit = ones[depth, 64 * word + lowest_in(rest)], rest & ~(rest - ONE)
            rest ^= bit
            if_true |= bit if (true >= wanted) & (true < centres) else EMPTY
            if_false |= bit if (centres - true >= wanted) & (true > 0) else EMPTY
        candidates[depth, 0, word] &= if_false
        candidates[depth, 1, word] &= if_true


@kernel
def advance(
    rows: Rows,
    labels: NDArray[np.uint8],
    orbits: Indices,
    widest: bool,
    chosen: Indices,
    members: Numbers,
    ends: Numbers,
    candidates: Rows,
    ones: Numbers,
    size: int,
    depth: int,
    most_units: int,
) -> tuple[int, int, int]:
    """Go on at this depth, until `chosen` starts with a star of this size. Returns the outcome, the depth and the work.

    The size may grow from call to call. Once a literal has been tried as the first, none of its orbit is tried again.
    """
    words, units = rows.shape[1], 0
    while units < most_units:
        points = _points(candidates, depth)
        if points < size - depth:
            if depth == 0:
                return NONE, depth, units
            depth -= 1
            continue
        centres = ends[depth, depth + 1] - ends[depth, depth]
        chosen[depth] = literal = _pick(candidates, ones, depth, centres, widest)
        candidates[depth, literal & 1, literal >> 7] &= ~bit_of(literal >> 1)
        for label in range(2):
            for word in range(words):
                candidates[depth + 1, label, word] = candidates[depth, label, word]
            candidates[depth + 1, label, literal >> 7] &= ~bit_of(literal >> 1)
        for other in range(len(orbits) if depth == 0 else 0):
            if orbits[other] == orbits[literal]:
                candidates[0, other & 1, other >> 7] &= ~bit_of(other >> 1)
        groups = _grow(rows, members, ends, candidates, depth, literal, size - depth - 1)
        units += _NODE_UNITS * (1 + groups) + 6 * points + 8 * words * ends[depth, min(groups, depth) + 1]
        if groups == depth + 2:
            depth += 1
            _weigh(labels, members, ends, candidates, ones, depth, size - depth)
            units += centres * (8 + 4 * words) + 4 * points
            if depth == size:
                return FOUND, depth, units
    return PAUSED, depth, units
