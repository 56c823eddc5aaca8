"""The compiled local search for a teacher with no clashes.

A row's rivals are the rows whose samples it fits, and its own points must tell it from each of them. A row that clashes
swaps the one point that helps most. Where no swap helps, its clashes weigh more from then on. Of every pair that
clashes, at least one row is waiting for its turn.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from verifier.model.bits import Indices, Labels, Rows
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.kernel_words import EMPTY, Numbers, bit_of


@inlined_kernel
def _pair(row: int, other: int, weights: Numbers) -> int:
    """Where the weight of a pair is kept. Pairs may share a place."""
    return (min(row, other) * 1_000_003 + max(row, other)) & (len(weights) - 1)


@inlined_kernel
def _telling(labels: NDArray[np.uint8], chosen: Indices, row: int, other: int) -> int:
    """Which of a row's points alone tells it from the other: -1 if several do, and one past the last if none does."""
    count, only = 0, chosen.shape[1]
    for place in range(chosen.shape[1]):
        if labels[row, chosen[row, place]] != labels[other, chosen[row, place]]:
            count, only = count + 1, place
    return only if count <= 1 else -1


@inlined_kernel
def _wait(row: int, ring: Indices, is_waiting: Labels, first: int, waiting: int) -> int:
    if is_waiting[row]:
        return waiting
    ring[(first + waiting) % len(ring)], is_waiting[row] = row, True
    return waiting + 1


@kernel
def repair(
    by_word: Rows,
    labels: NDArray[np.uint8],
    chosen: Indices,
    weights: Numbers,
    ring: Indices,
    is_waiting: Labels,
    first: int,
    waiting: int,
    most_units: int,
) -> tuple[int, int, int]:
    """Gives turns to the rows that wait in the ring. Returns the `first` and the `waiting` after that, and the work.

    `by_word[w, r]` is word w of row r. Each row of `chosen` has as many points, some of which may be the same.
    """
    (words, size), points, most, units = by_word.shape, labels.shape[1], chosen.shape[1], 0
    shown, told, rivals = np.zeros((words, size), np.uint64), np.empty(size, np.uint64), np.empty(size, np.intp)
    scores, at_stake = np.empty((most + 1, points), np.intp), np.empty(most + 1, np.intp)
    for row in range(size):
        for place in range(most):
            shown[chosen[row, place] >> 6, row] |= bit_of(chosen[row, place])
    while waiting and units < most_units:
        row, first, waiting = ring[first], (first + 1) % size, waiting - 1
        is_waiting[row] = False
        told.fill(EMPTY)
        for word in range(words):
            labelled = by_word[word, row]
            for other in range(size):
                told[other] |= (labelled ^ by_word[word, other]) & shown[word, other]
        count = 0
        for other in range(size):
            rivals[count] = other
            count += (told[other] == EMPTY) & (other != row)
        scores.fill(0)
        at_stake.fill(0)
        for rival in range(count):
            other = rivals[rival]
            place = _telling(labels, chosen, row, other)
            if place >= 0:
                weight = 1 + weights[_pair(row, other, weights)]
                at_stake[place] += weight
                for point in range(points):
                    scores[place, point] += weight * (labels[row, point] != labels[other, point])
        units += size * (2 + words // 2) + count * (12 * most + points // 4)
        if not at_stake[most]:
            continue
        best, dropped, taken = 0, -1, -1
        for place in range(most):
            for point in range(points):
                gain = scores[most, point] + scores[place, point] - at_stake[place]
                if gain > best:
                    best, dropped, taken = gain, place, point
        if best:
            shown[chosen[row, dropped] >> 6, row] = EMPTY
            chosen[row, dropped] = taken
            for place in range(most):
                shown[chosen[row, place] >> 6, row] |= bit_of(chosen[row, place])
        for rival in range(count):
            other = rivals[rival]
            if _telling(labels, chosen, row, other) == most:
                weights[_pair(row, other, weights)] += best == 0
                waiting = _wait(other, ring, is_waiting, first, waiting)
                waiting = _wait(row, ring, is_waiting, first, waiting)
        units += most * (2 * points + 12 * count)
    return first, waiting, units
