"""Compiled loops over functions on at most 64 points. Most have no branches, so that they run on vectors.

A function is one word. A set of them is the first `size` words of a row of an array, with a row for each `depth` of
a search. The concepts that fit some sample are named by their AND and their OR.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from verifier.model.compiling import inlined_kernel

Words = NDArray[np.int64]

_SIGN = -(2**63)


@inlined_kernel
def select(lists: Words, depth: int, size: int, true: int, false: int) -> int:
    """Copy the functions with these labels to the next depth, and count them."""
    kept = 0
    for row in range(size):
        function = lists[depth, row]
        lists[depth + 1, kept] = function
        kept += (~function & true | function & false) == 0
    return kept


@inlined_kernel
def name_after(concepts: Words, depth: int, size: int, literal: int) -> tuple[int, int]:
    """The AND and the OR of the concepts that have the literal."""
    both, either = -1, 0
    for row in range(size):
        lacks = -((concepts[depth, row] >> (literal >> 1) ^ literal) & 1)
        both &= concepts[depth, row] | lacks
        either |= concepts[depth, row] & ~lacks
    return both, either


@inlined_kernel
def count_ones(concepts: Words, depth: int, size: int, ones: Words) -> None:
    """How many of the concepts are true at each of 64 points. Eight points share a word, a byte to each."""
    for point in range(64):
        ones[point] = 0
    for start in range(0, size, 112):
        block = concepts[depth, start : min(size, start + 112)]
        for shift in range(8):
            sums = 0
            for row in range(len(block)):
                sums += block[row] >> shift & 0x0101010101010101
            for byte in range(8):
                ones[8 * byte + shift] += sums >> 8 * byte & 255


@inlined_kernel
def lacked_alone(lists: Words, depth: int, size: int, labels: int, points: int) -> int:
    """Those of the points at which some function departs from the labels, while it keeps to them at the others."""
    alone = 0
    for row in range(size):
        lacked = (lists[depth, row] ^ labels) & points
        alone |= lacked if lacked == _SIGN or lacked & lacked - 1 == 0 else 0
    return alone


@inlined_kernel
def rank(replies: Words, depth: int, size: int, ones: Words) -> tuple[int, int]:
    """Write the replies as `Board.options` does, each as 128 · concepts left + literal. Tied points keep their order.

    Returns how many points are open, and the majority's labels there.
    """
    count = majority = 0
    for point in range(replies.shape[1] // 2):
        if 0 < ones[point] < size:
            label, left = 1 if 2 * ones[point] > size else 0, max(ones[point], size - ones[point])
            majority |= label << point
            place = count
            while place and replies[depth, place - 1] >> 7 < left:
                replies[depth, place] = replies[depth, place - 1]
                place -= 1
            replies[depth, place] = 128 * left + 2 * point + label
            count += 1
    for place in range(count):
        reply = replies[depth, place]
        replies[depth, 2 * count - 1 - place] = 128 * (size - (reply >> 7)) + (reply & 127 ^ 1)
    return count, majority
