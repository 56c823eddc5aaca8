"""The compiled search behind mistake trees and decision trees, as the answer to one question: which point is first?"""

from __future__ import annotations

from functools import partial

import numpy as np

from verifier.dimensions.kernels.forks import MOST_SYMMETRIES, Memory, Stack, advance
from verifier.dimensions.symmetries import on_splitting_points, small_subgroup
from verifier.model import bits
from verifier.model.matrix import Matrix
from verifier.model.pacing import run_kernel
from verifier.model.run import current_run, spend

MOST_ENTRIES = 2**22 - 1
_MOST_BYTES, _SHARE_OF_MEMORY = 2**28, 8
_MOST_IMAGES = 2**18
_STEPS_PER_CALL = 500


class Forks:
    """For complete mistake trees, or else for decision trees. What one question finds out serves the next."""

    def __init__(self, matrix: Matrix, *, complete: bool) -> None:
        self._points, matrix = on_splitting_points(matrix)
        self._size, self._complete = len(matrix), complete
        self._rows, self._columns = np.ascontiguousarray(matrix.rows), bits.pack(matrix.labels().T)
        literals = 2 * matrix.width
        images = np.ascontiguousarray(small_subgroup(matrix, min(MOST_SYMMETRIES, _MOST_IMAGES // literals)).T)
        scores = np.random.default_rng(0).integers(2**32, size=literals, dtype=np.uint32) * np.uint32(MOST_SYMMETRIES)
        words, room = bits.words_for(literals), min(_MOST_BYTES, current_run().memory_limit // _SHARE_OF_MEMORY)
        entries = max(1, min(MOST_ENTRIES, room // (8 * words + 16)))
        slots = np.zeros((1 << entries.bit_length()) + 1, np.int32)
        names, known = np.zeros((entries, words), np.uint64), np.zeros((entries, 2), np.int32)
        self._memory = Memory(images.astype(np.int32), scores[images], slots, names, known)

    def root(self, alive: int, depth: int) -> int | None:
        """The first point of a tree of this depth, from 1 to 62, or None if there is no tree.

        The set has two rows or more, and is all those that fit some sample.
        """
        spend(_STEPS_PER_CALL + self._columns.size // 20)
        sets = bits.from_tables([alive] * (depth + 1), self._size)
        sizes, literals, sides_done = np.zeros((3, depth + 1), np.intp)
        ones, untried = np.empty((2, depth + 1, len(self._points)), np.intp)
        sizes[0], ones[0] = alive.bit_count(), np.bitwise_count(self._columns & sets[0]).sum(axis=1)
        names = np.empty((2 * depth + 2, self._memory.names.shape[1]), np.uint64)
        stack = Stack(sets, sizes, ones, untried, literals, sides_done, names)
        found, _ = run_kernel(partial(advance, self._rows, self._columns, self._complete, stack, self._memory))
        return self._points[literals[0] >> 1] if found else None
