"""The compiled search for a tree of at most so many leaves that fits some points.

A frame has a set of points and an allowance of leaves. It tries each test in turn, and closes in on what the two sides
need, until their lower bounds exceed the allowance or the trees found for them keep to it. A side is a literal, 2x + b.
A frame that fails returns the least sum of bounds over its tests, which is remembered under its whole set. And a side
needs as many leaves as any side that it contains.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.model.bits import Indices, Rows
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.kernel_words import EMPTY, FOUND, NONE, ONE, PAUSED, index, lowest_in, ones_in

NEVER = 1 << 28
"""The leaves of a set that no tree within the depth fits."""
ALLOWANCE, LEAST, TEST, SIDE, TRIED, FOUND_FOR_0, FOUND_FOR_1, COLUMNS = range(8)
FRESH, _UNCHOSEN = -2, -1
_FEW_LEAVES = 4
"""Up to this allowance, ordering and comparing the tests costs more than it saves."""
_UNLIMITED_DEPTH = 27


class Points(NamedTuple):
    """A sample, by point and by literal."""

    rows: Rows
    having: Rows
    true: Rows


class Stack(NamedTuple):
    """The state of each level."""

    frames: Indices
    sets: Rows
    lower: Indices
    """The leaves that each side needs at least."""
    impurity: Indices
    """For each test, Gini's measure and then the larger side. It is -1 once tried, or if the test splits nothing."""
    trees: NDArray[np.int32]
    """For each side of the test above, the best tree so far, as `DecisionTree.nodes`."""


@inlined_kernel
def _one_test(points: Points, sets: Rows, level: int) -> int:
    """A literal that just the true points of a mixed set have, or -1. A few points usually show that there is none."""
    rows, true, false = points.rows, 0, 0
    for word in range(sets.shape[1]):
        trues, falses = sets[level, word] & points.true[word], sets[level, word] & ~points.true[word]
        true = 64 * word + lowest_in(trues) if trues else true
        false = 64 * word + lowest_in(falses) if falses else false
    for place in range(rows.shape[1]):
        pattern = rows[true, place]
        telling = pattern ^ rows[false, place]
        for word in range(sets.shape[1]):
            rest = sets[level, word]
            while rest and telling:
                shift = np.uint64(lowest_in(rest))
                rest &= rest - ONE
                same_label = EMPTY - (points.true[word] >> shift & ONE)  # all ones, or none
                telling &= rows[np.uint64(64 * word) + shift, place] ^ pattern ^ same_label
        if telling:
            shift = np.uint64(lowest_in(telling))
            return 2 * (64 * place + lowest_in(telling)) + index(pattern >> shift & ONE)
    return -1


@inlined_kernel
def _open(points: Points, stack: Stack, level: int, is_weighed: bool) -> None:
    """Fills `lower` and `impurity`."""
    sets, having, size, true = stack.sets, points.having, 0, 0
    for word in range(sets.shape[1]):
        size, true = size + ones_in(sets[level, word]), true + ones_in(sets[level, word] & points.true[word])
    for test in range(len(having) // 2):
        ones = hits = 0
        for word in range(sets.shape[1]):
            part = sets[level, word] & having[2 * test + 1, word]
            ones, hits = ones + ones_in(part), hits + ones_in(part & points.true[word])
        with_1, with_0 = hits * (ones - hits), (true - hits) * (size - ones - true + hits)
        stack.lower[level, 2 * test], stack.lower[level, 2 * test + 1] = 1 + (with_0 > 0), 1 + (with_1 > 0)
        gini = (with_1 << 10) // ones + (with_0 << 10) // (size - ones) if is_weighed and 0 < ones < size else 0
        stack.impurity[level, test] = 2 * gini + (2 * ones > size) if 0 < ones < size else -1


@inlined_kernel
def _next_test(stack: Stack, level: int, first: int, is_weighed: bool) -> int:
    """The purest test from `first` on that may still serve, or the first such, or -1. Others count towards `LEAST`."""
    best, least, allowance = -1, stack.frames[level, LEAST], stack.frames[level, ALLOWANCE]
    for test in range(first, stack.impurity.shape[1]):
        if stack.impurity[level, test] >= 0:
            needed = stack.lower[level, 2 * test] + stack.lower[level, 2 * test + 1]
            if needed > allowance:
                least, stack.impurity[level, test] = min(least, needed), -1
            elif best < 0 or stack.impurity[level, test] < stack.impurity[level, best]:
                best = test
                if not is_weighed:
                    break
    stack.frames[level, LEAST] = least
    return best


@inlined_kernel
def _slot(memo: Rows, sets: Rows, level: int, depth: int) -> tuple[int, bool]:
    """The place of a set, and whether it is there. A record is the set, its depth and its bound."""
    digest, words = np.uint64(depth), sets.shape[1]
    for word in range(words):
        digest = (digest ^ sets[level, word]) * np.uint64(0x9E3779B97F4A7C15)
        digest ^= digest >> np.uint64(29)
    slot = np.intp((digest * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(32)) & np.uint64(len(memo) - 1))
    differences = memo[slot, words] ^ np.uint64(depth)
    for word in range(words):
        differences |= memo[slot, word] ^ sets[level, word]
    return int(slot), bool(differences == EMPTY)


@inlined_kernel
def _spread(points: Points, stack: Stack, level: int, bound: int) -> None:
    """Each side that contains the set of the next level needs as many leaves."""
    for literal in range(len(points.having)):
        outside = EMPTY
        for word in range(stack.sets.shape[1]):
            outside |= stack.sets[level + 1, word] & ~points.having[literal, word]
        if not outside:
            stack.lower[level, literal] = max(stack.lower[level, literal], bound)


@inlined_kernel
def _next_side(stack: Stack, level: int, most: int) -> tuple[int, int]:
    """The side of the frame's test to look into, and its allowance. A side can have `most` leaves."""
    frames, lower, test = stack.frames, stack.lower, stack.frames[level, TEST]
    larger = stack.impurity[level, test] & 1
    for side in (larger, 1 - larger):
        room = frames[level, ALLOWANCE] - lower[level, 2 * test + 1 - side]
        is_last = frames[level, FOUND_FOR_1 - side] <= lower[level, 2 * test + 1 - side]
        is_tight = most <= 2 * room and frames[level, FOUND_FOR_0 + side] == NEVER  # then it likely has no tree at all
        if lower[level, 2 * test + side] == 1 and frames[level, FOUND_FOR_0 + side] > 1:
            return side, 1
        if (is_last or is_tight) and frames[level, FOUND_FOR_0 + side] > lower[level, 2 * test + side]:
            return side, min(room, most)
    side = larger if lower[level, 2 * test + larger] <= lower[level, 2 * test + 1 - larger] else 1 - larger
    return side, lower[level, 2 * test + side]


@kernel
def advance(
    points: Points, stack: Stack, memo: Rows, depth: int, breadth: int, level: int, most_units: int
) -> tuple[int, int, int]:
    """Go on at this level. Returns the outcome, the level and the work.

    The tree is then `trees[0, 0]`, or the bound is the `LEAST` of the first frame. The first set is mixed. A `depth` of
    -1 is no limit. Only `breadth` tests are tried in each frame, so unless that is all, a failure proves nothing.
    """
    frames, sets, lower, impurity, trees = stack
    words, tests, units = sets.shape[1], impurity.shape[1], 0
    while units < most_units:
        left = depth - level if depth >= 0 else _UNLIMITED_DEPTH
        allowance, most = frames[level, ALLOWANCE], 1 << min(left, _UNLIMITED_DEPTH) - 1
        is_weighed, test = allowance > _FEW_LEAVES, frames[level, TEST]
        if test == FRESH:
            _open(points, stack, level, is_weighed)
            frames[level, LEAST], frames[level, TRIED], test = NEVER, 0, _UNCHOSEN
            units += 200 + tests * (4 + 2 * words)
        leaves = frames[level, FOUND_FOR_0] + frames[level, FOUND_FOR_1] if test >= 0 else NEVER
        if leaves > allowance and (test < 0 or lower[level, 2 * test] + lower[level, 2 * test + 1] > allowance):
            test = frames[level, TEST] = _next_test(stack, level, 0 if is_weighed else max(0, test), is_weighed)
            frames[level, FOUND_FOR_0] = frames[level, FOUND_FOR_1] = NEVER
            frames[level, TRIED] += is_weighed
            units += tests if is_weighed else 10
            if test >= 0 and frames[level, TRIED] > breadth:
                frames[level, LEAST], test = allowance + 1, -1
        if leaves <= allowance:
            side, placed = frames[level - 1, SIDE] if level else 0, 1
            trees[level, side, 0] = test + 1
            for below in (1, 0):
                for node in range(2 * frames[level, FOUND_FOR_0 + below] - 1):
                    trees[level, side, placed], placed = trees[level + 1, below, node], placed + 1
            if level == 0:
                return FOUND, level, units
            level -= 1
            frames[level, FOUND_FOR_0 + side] = leaves
            continue
        if test < 0:
            bound = frames[level, LEAST] = frames[level, LEAST] if frames[level, LEAST] <= 2 * most else NEVER
            if level == 0:
                return NONE, level, units
            if allowance >= _FEW_LEAVES:
                slot, _ = _slot(memo, sets, level, left)
                for word in range(words):
                    memo[slot, word] = sets[level, word]
                memo[slot, words], memo[slot, words + 1] = np.uint64(left), np.uint64(bound)
            level -= 1
        else:
            side, allowed = _next_side(stack, level, most)
            frames[level, SIDE], literal, is_true = side, 2 * test + side, False
            for word in range(words):
                sets[level + 1, word] = sets[level, word] & points.having[literal, word]
                is_true |= sets[level + 1, word] & points.true[word] != EMPTY
            bound, units = lower[level, literal], units + 30 + 4 * words
            if bound == 1:
                frames[level, FOUND_FOR_0 + side], trees[level + 1, side, 0] = 1, -1 if is_true else 0
                continue
            if bound == 2 <= most:
                telling = _one_test(points, sets, level + 1)
                if telling >= 0:
                    frames[level, FOUND_FOR_0 + side], trees[level + 1, side, 0] = 2, (telling >> 1) + 1
                    trees[level + 1, side, 1], trees[level + 1, side, 2] = -(telling & 1), (telling & 1) - 1
                    continue
                bound = lower[level, literal] = 3
            if bound <= allowed and allowed >= _FEW_LEAVES:
                slot, is_known = _slot(memo, sets, level + 1, left - 1 if depth >= 0 else left)
                bound, units = max(bound, np.intp(memo[slot, words + 1]) if is_known else 0), units + 100
            if bound <= min(allowed, most):
                level += 1
                frames[level, ALLOWANCE], frames[level, TEST] = allowed, FRESH
                continue
            bound = bound if bound <= most else NEVER
        lower[level, 2 * frames[level, TEST] + frames[level, SIDE]] = bound
        if frames[level, ALLOWANCE] > _FEW_LEAVES and bound > 3:
            _spread(points, stack, level, bound)
            units += tests * (2 + words)
    return PAUSED, level, units
