"""Bounds that cost about one pass or one greedy run, which several searches start from. The rows are distinct.

A class of at most 512 labels, whose search is as quick, skips the runs. The degree of a concept is the number of others
that differ from it at one point. Each parameter starts with these, below and then above:

- vc, littlestone: a greedy shattered set or tree; log₂ of the size.
- teaching, extended_teaching: the greatest degree, enough points for each concept to have a sample of its own, and for
  the second a count of the labels that the majority vote needs; the depth of a greedy decision tree.
- consistency: the same count, for a function outside the class; one more than that depth.
- mq: log₂ of the size, and the greatest degree; that depth.
- min_teaching: the least degree; a greedy teaching set.
- rtd, nctd: half the mean degree, and enough points for distinct samples; log₂ of the size.
- star, hollow_star: a greedy one; what the agreement between pairs of concepts allows, up to 2,048 concepts.
- sq_dim: a greedy set; a greedy colouring of the pairs, up to 2,048 concepts.
"""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from verifier.model import bits
from verifier.model.bounds import Bound, Found, Result
from verifier.model.matrix import Matrix
from verifier.model.run import current_budget, spend

TINY_LABELS = 512
"""A class of at most this many labels goes straight to its search, which takes no longer than these bounds would."""
_MOST_PAIRED_ROWS, _MOST_PAIRED_WORDS = 2**11, 2**24
"""Past either, comparing every pair of concepts is not cheap."""


def is_tiny(matrix: Matrix) -> bool:
    """Whether the class is too small for a greedy run to be worth its cost, as those of a sweep are."""
    return len(matrix) * matrix.width <= TINY_LABELS


def starting_from(lower: Bound, results: Iterable[Result[Found]]) -> Iterator[Result[Found]]:
    """The results, with no lower bound below `lower`, which is proved already.

    One that had to be raised loses what it found, since that shows only the smaller bound.
    """
    for result in results:
        yield result if result.lower.value >= lower.value else Result(lower, result.upper)


def greedy_depth(matrix: Matrix) -> int:
    """The depth of the decision tree that always asks the first point that splits the concepts most evenly."""
    deepest, pending = 0, [(0, np.arange(len(matrix)), matrix.ones())]
    while pending:
        depth, rows, ones = pending.pop()
        if depth + len(rows) - 1 <= deepest:  # no tree for these rows goes deeper
            continue
        if len(rows) <= 3:
            deepest = depth + len(rows) - 1
            continue
        point = int(np.minimum(ones, len(rows) - ones).argmax())
        true = matrix.rows[rows, point >> 6] & np.uint64(1 << (point & 63)) != 0
        smaller, larger = sorted((rows[true], rows[~true]), key=len)
        spend(100 + (len(rows) + len(smaller) * matrix.width) // 100)
        # Counting only the smaller side visits each label a logarithmic number of times, however deep the tree.
        counted = matrix.take(smaller).ones()
        pending += (depth + 1, larger, ones - counted), (depth + 1, smaller, counted)
    return deepest


def degrees(matrix: Matrix) -> NDArray[np.int64]:
    """For each concept, how many others differ from it at just one point. Its teaching sets hold all those points."""
    if is_tiny(matrix):
        return np.asarray((_distances(matrix.rows[:, None], matrix.rows) == 1).sum(axis=1))
    found = np.zeros(len(matrix), np.int64)
    for ends in edges(matrix):
        np.add.at(found, np.concatenate(ends), 1)
    return found


def edges(matrix: Matrix) -> Iterator[tuple[bits.Indices, bits.Indices]]:
    """In batches, the pairs of rows that differ at just one point. The first of each is true there.

    A row is looked up by the sum of a key for each of its points. No two rows share a sum, and every match is checked.
    """
    width = matrix.width
    for salt in count():
        spend(100 + len(matrix) * width // 10)
        keys = np.frombuffer(hashlib.shake_128(bytes(salt)).digest(8 * width), np.uint64)
        sums = np.zeros(len(matrix), np.uint64)
        for part in bits.chunks(len(matrix), width):
            sums[part] = bits.unpack(matrix.rows[part], width) @ keys
        order = sums.argsort()
        in_order = sums[order]
        if (in_order[1:] != in_order[:-1]).all():
            break
    for part in bits.chunks(len(matrix), 8 * width):
        rows, points = bits.unpack(matrix.rows[part], width).nonzero()
        wanted = sums[part][rows] - keys[points]
        places = in_order.searchsorted(wanted) % len(matrix)
        match = in_order[places] == wanted
        rows, points, those = rows[match] + part.start, points[match], order[places[match]]
        changes = matrix.rows[rows] ^ matrix.rows[those]
        changes[np.arange(len(rows)), points >> 6] ^= np.uint64(1) << (points & 63).astype(np.uint64)
        joined = ~changes.any(axis=1)
        yield rows[joined], those[joined]


def _distances(these: bits.Rows, those: bits.Rows) -> NDArray[np.int64]:
    return np.asarray(np.bitwise_count(these ^ those).sum(axis=-1, dtype=np.int64))


def points_for_distinct_samples(matrix: Matrix) -> int:
    """The least k for which there are as many samples of k points as there are concepts."""
    return next(size for size in count() if math.comb(matrix.width, size) << size >= len(matrix))


def most_agreeing(matrix: Matrix) -> int:
    """At least the largest m for which some concept agrees with each of m others on m - 1 points.

    A star of m points has such a centre. This compares every pair, so for a tiny or a large class it only counts.
    """
    most = max(0, min(len(matrix) - 1, matrix.width))
    if is_tiny(matrix) or len(matrix) > _MOST_PAIRED_ROWS or len(matrix) * matrix.rows.size > _MOST_PAIRED_WORDS:
        return most
    largest = 0
    for part in bits.chunks(len(matrix), matrix.rows.size):
        current_budget().spend((part.stop - part.start) * matrix.rows.size)
        distances = _distances(matrix.rows[part, None], matrix.rows)
        nearest = np.sort(distances, axis=1)[:, 1 : most + 1].min(axis=0)
        largest = max(largest, int((matrix.width - nearest >= np.arange(most)).sum()))
    return largest


def majority(matrix: Matrix) -> int:
    """The table of the function that is true where most of the concepts are."""
    return bits.table_of(2 * matrix.ones() > len(matrix))


def near_majority_outside(matrix: Matrix) -> int | None:
    """The table of a function outside the class, as a rule the majority or close to it. None if there is none."""
    tables, centre = set(matrix.tables()), majority(matrix)
    changes = range(min(len(tables) + 1, 1 << matrix.width))
    return next((centre ^ change for change in changes if centre ^ change not in tables), None)
