"""The compiled search for a point both of whose sides have a tree one level shorter.

That one recursion gives a complete mistake tree (`complete`), and a decision tree that leaves one row at each leaf. The
rows are distinct. At each level, `sets` holds the rows, `ones` how many are true at each point, and `untried` the size
of the smaller side of each point that may still serve.

A set is remembered under two names, each a sample that just its rows fit. The path to it is at hand before anything is
counted. All the labels that its rows share are the same for every path. Each name is first moved by a symmetry of the
class, so that the sets of an orbit meet. The entries form a ring, in which the oldest gives way to the newest. An entry
holds its whole name, so a hash decides nothing.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.dimensions.kernels import hitting
from verifier.model.bits import Indices, Rows
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.kernel_words import EMPTY, FOUND, NONE, ONE, PAUSED, Numbers, bit_of, index, lowest_in, ones_in

MOST_SYMMETRIES = 2**12
_UNKNOWN = 2**30
_NODE_UNITS = 100
_UNITS_FOR_THE_MAJORITY = 2**20
_BY_PATH, _BY_SHARED_LABELS = 0, 1


class Memory(NamedTuple):
    """What is known of sets."""

    images: Numbers
    """For each literal, its image under each symmetry."""
    scores: NDArray[np.uint32]
    """A random multiple of `MOST_SYMMETRIES` for each of those images. A sample is moved to where its sum is least."""
    slots: Numbers
    """By hash, an entry. There is a power of two of them, and then one for the newest entry."""
    names: Rows
    known: Numbers
    """The greatest allowance that fails and the least that succeeds: the depth, or minus it if `complete`."""


class Stack(NamedTuple):
    """The state of each level. The tree has one level fewer than the stack."""

    sets: Rows
    sizes: Indices
    ones: Indices
    untried: Indices
    literals: Indices
    """The side that is being searched."""
    sides_done: Indices
    names: Rows


@inlined_kernel
def _name(literals: Indices, count: int, memory: Memory, sums: NDArray[np.uint32], names: Rows, place: int) -> None:
    """Writes the first `count` literals to a place in `names`, moved by a symmetry."""
    best = 0
    if len(sums) > 1:
        for symmetry in range(len(sums)):
            sums[symmetry] = symmetry  # a score leaves the low bits free for it
        for each in range(count):
            literal = np.uint32(literals[each])
            for symmetry in range(len(sums)):
                sums[symmetry] += memory.scores[literal, symmetry]
        least = sums[0]
        for symmetry in range(len(sums)):
            least = min(least, sums[symmetry])
        best = least & MOST_SYMMETRIES - 1
    for word in range(names.shape[1]):
        names[place, word] = EMPTY
    for each in range(count):
        image = index(memory.images[literals[each], best]) if len(sums) > 1 else literals[each]
        names[place, image >> 6] |= bit_of(image)


@inlined_kernel
def _entry(names: Rows, place: int, slots: Numbers, ring: Rows, known: Numbers) -> int:
    """The entry for a name, which is made if there is none."""
    digest = EMPTY
    for word in range(names.shape[1]):
        digest = (digest ^ names[place, word]) * np.uint64(0x9E3779B97F4A7C15)
        digest ^= digest >> np.uint64(29)
    slot = index((digest * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(32)) & np.uint64(len(slots) - 2))
    entry, differences = index(slots[slot]), EMPTY
    for word in range(names.shape[1]):
        differences |= ring[entry, word] ^ names[place, word]
    if differences:
        entry = slots[-1] + 1 if slots[-1] + 1 < len(ring) else 0
        slots[slot] = slots[-1] = entry
        for word in range(names.shape[1]):
            ring[entry, word] = names[place, word]
        known[entry, 0], known[entry, 1] = -_UNKNOWN, _UNKNOWN
    return entry


@inlined_kernel
def _count(columns: Rows, sets: Rows, ones: Indices, sizes: Indices, level: int, literal: int) -> None:
    """Makes the set of a level from the one above, and fills its `ones`."""
    flip, asked = EMPTY if literal & 1 else ~EMPTY, np.uint32(literal >> 1)
    for word in range(columns.shape[1]):
        sets[level, word] = sets[level - 1, word] & (columns[asked, word] ^ flip)
    for point in range(len(columns)):
        true = sizes[level] if ones[level - 1, point] else 0
        if 0 < ones[level - 1, point] < sizes[level - 1]:
            true = 0
            for word in range(columns.shape[1]):
                true += ones_in(sets[level, word] & columns[point, word])
        ones[level, point] = true


@inlined_kernel
def _open(ones: Indices, untried: Indices, level: int, size: int, depth: int, complete: bool) -> int:
    """Fills `untried`. Returns the outcome if the sizes of the sides decide it, and otherwise `PAUSED`."""
    least = max(1, 1 << depth - 1 if complete else size - (1 << depth - 1))
    splitting = evenest = 0
    for point in range(ones.shape[1]):
        smaller = min(ones[level, point], size - ones[level, point])
        untried[level, point] = smaller if smaller >= least else 0
        splitting += smaller > 0
        evenest = max(evenest, smaller)
    if complete:
        return PAUSED if splitting >= depth and evenest >= least else NONE
    for _ in range(depth):  # a teacher that gives the commoner label keeps so many
        size -= min(evenest, size >> 1)
    return NONE if size > 1 else FOUND if level and splitting <= depth else PAUSED


@kernel
def _majority_outlasts(rows: Rows, sets: Rows, ones: Indices, level: int, size: int, depth: int) -> tuple[bool, int]:
    """Whether a short search shows that answering as most of the rows do always leaves two, and its work."""
    words, placed = rows.shape[1], 0
    majority, differences = np.zeros(words, np.uint64), np.empty((size, words), np.uint64)
    for point in range(ones.shape[1]):
        majority[point >> 6] |= bit_of(point) if 2 * ones[level, point] > size else EMPTY
    for place in range(sets.shape[1]):
        rest = sets[level, place]
        while rest:
            for word in range(words):
                differences[placed, word] = rows[64 * place + lowest_in(rest), word] ^ majority[word]
            rest, placed = rest & rest - ONE, placed + 1
    chosen, counts = np.zeros(depth + 1, np.int64), np.zeros(depth + 1, np.int64)
    allowed, untried = np.zeros((depth + 1, words), np.uint64), np.zeros((depth + 1, words), np.uint64)
    counts[0] = size
    for word in range(words):
        allowed[0, word] = ~EMPTY
    zero = index(0)  # a plain number would have the search compiled again, for that value
    outcome, _, units = hitting.advance(
        differences, zero + 1, chosen, counts, allowed, untried, zero, zero + _UNITS_FOR_THE_MAJORITY
    )
    return outcome == NONE, 5 * _NODE_UNITS + 4 * differences.size + units


@inlined_kernel
def _drop_no_better(ones: Indices, untried: Indices, sizes: Indices, level: int, complete: bool) -> None:
    """A side has failed, and was counted. So does each side within it (`complete`), or else each that holds it."""
    size, failed = sizes[level], sizes[level + 1]
    for point in range(ones.shape[1]):
        true, failed_true = ones[level, point], ones[level + 1, point]
        if complete:
            fails = (failed_true == true) | (failed - failed_true == size - true)
        else:
            fails = (failed_true == 0) | (failed_true == failed)
        untried[level, point] = 0 if fails else untried[level, point]


@inlined_kernel
def _next_side(ones: Indices, untried: Indices, level: int, size: int, complete: bool) -> int:
    """Of the evenest untried point, the side that is likelier to fail, as a literal. It is -1 if none is left."""
    points, best = ones.shape[1], 0
    for point in range(points):
        best = max(best, untried[level, point] << 32 | points - 1 - point)
    point = points - 1 - (best & 0xFFFFFFFF)
    untried[level, point] = 0
    return 2 * point + ((2 * ones[level, point] <= size) == complete) if best >> 32 else -1


@kernel
def advance(
    rows: Rows, columns: Rows, complete: bool, stack: Stack, memory: Memory, level: int, most_units: int
) -> tuple[int, int, int]:
    """Go on from a new set at this level. Returns the outcome, the level and the units of work. Level 0 is counted."""
    sets, sizes, ones, untried, literals, sides_done, names = stack
    _, scores, slots, ring, known = memory
    points, units = len(columns), 0
    sample, sums = np.empty(points + len(sets), np.intp), np.empty(scores.shape[1], np.uint32)
    while units < most_units:
        size, depth = sizes[level], len(sets) - 1 - level
        allowance, outcome, looked_up = -depth if complete else depth, PAUSED, 0
        is_counted = False
        if level and (depth <= 1 if complete else size <= depth + 1):
            outcome = FOUND
        while outcome == PAUSED and level and looked_up < 2:
            if looked_up == _BY_SHARED_LABELS:
                _count(columns, sets, ones, sizes, level, literals[level - 1])
                units += _NODE_UNITS + points * (8 + columns.shape[1] // 2)
                outcome = _open(ones, untried, level, size, depth, complete)
                is_counted = True
                if outcome != PAUSED:
                    break
            counted, fixed = level if looked_up == _BY_SHARED_LABELS else 0, 0
            for point in range(points):
                sample[fixed] = 2 * point + (ones[counted, point] > 0)
                fixed += (ones[counted, point] == 0) | (ones[counted, point] == sizes[counted])
            for above in range(counted, level):
                sample[fixed], fixed = literals[above], fixed + 1
            _name(sample, fixed, memory, sums, names, 2 * level + looked_up)
            entry = _entry(names, 2 * level + looked_up, slots, ring, known)
            outcome = NONE if allowance <= known[entry, 0] else FOUND if allowance >= known[entry, 1] else PAUSED
            units, looked_up = units + _NODE_UNITS + 3 * points + (2 + fixed) * len(sums) // 6, looked_up + 1
        if level == 0:
            outcome = _open(ones, untried, level, size, depth, complete)
        if outcome == PAUSED and level and not complete and 8 * size <= 1 << depth:
            outlasts, work = _majority_outlasts(rows, sets, ones, level, size, depth)
            outcome, units = NONE if outlasts else PAUSED, units + work
        while True:
            if outcome == PAUSED:
                literals[level], sides_done[level] = _next_side(ones, untried, level, sizes[level], complete), 0
                if literals[level] >= 0:
                    break
                outcome = NONE
            if level == 0:
                return outcome, level, units
            depth = len(sets) - 1 - level
            allowance = -depth if complete else depth
            for place in range(2 * level, 2 * level + looked_up * is_counted):
                entry = _entry(names, place, slots, ring, known)
                if outcome == FOUND:
                    known[entry, 1] = min(known[entry, 1], allowance)
                else:
                    known[entry, 0] = max(known[entry, 0], allowance)
            level -= 1
            if outcome == NONE:
                if is_counted:
                    _drop_no_better(ones, untried, sizes, level, complete)
                outcome = PAUSED
            elif not sides_done[level]:
                literals[level], sides_done[level] = literals[level] ^ 1, 1
                break
            is_counted, looked_up = True, 2
        true = ones[level, literals[level] >> 1]
        sizes[level + 1] = true if literals[level] & 1 else sizes[level] - true
        level += 1
    return PAUSED, level, units
