"""A smallest tree for a sample. One search raises the lower bound, and a narrower one lowers the upper bound."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from verifier.families.tree import kernel
from verifier.families.tree.kernel import Points, Stack
from verifier.families.tree.trees import DecisionTree
from verifier.model import bits, pacing
from verifier.model.domain import Cube
from verifier.model.limits import check_memory
from verifier.model.run import current_run
from verifier.model.sample import Sample

FIRST_RECORDS, _RECORDS_PER_TURN = 2**14, 2**12
_MOST_BYTES, _SHARE_OF_MEMORY = 2**28, 8
_TURNS_PER_NARROW_TURN = 4


def fewest_leaves(
    cube: Cube, sample: Sample, depth: int | None, lower: int, upper: int
) -> Iterator[tuple[int, DecisionTree | None]]:
    """Lower bounds, each with a better tree or None, until they meet. Only fewer than `upper` leaves matter.

    The sample has both labels.
    """
    inputs = bits.inputs_of(sample, cube.n)
    having = np.stack([~inputs.T, inputs.T], axis=1).reshape(2 * cube.n, len(sample))
    points = Points(bits.pack(inputs), bits.pack(having), bits.pack(np.array([[*sample.values()]]))[0])
    full, narrow = _Search(cube, points, depth, cube.n), _Search(cube, points, depth, 2)
    lower, turn = max(lower, 2), 0
    while lower < upper:
        turn += 1
        is_narrow = turn % _TURNS_PER_NARROW_TURN == 1 and lower < upper - 1 and narrow.breadth < cube.n
        outcome = narrow.turn(upper - 1) if is_narrow else full.turn(lower)
        if isinstance(outcome, DecisionTree):
            upper, turn = outcome.size, 0
            yield lower, outcome
        elif outcome and is_narrow:
            narrow = _Search(cube, points, depth, narrow.breadth * 3 // 2)
        elif outcome:
            lower, turn = min(outcome, upper), turn - 1
            yield lower, None


class _Search:
    def __init__(self, cube: Cube, points: Points, depth: int | None, breadth: int) -> None:
        self._cube, self._points, self._depth, self.breadth = cube, points, -1 if depth is None else depth, breadth
        self._memo, self._turns_taken = np.zeros((FIRST_RECORDS, len(points.true) + 2), np.uint64), 0
        self._asked: tuple[int, Iterator[DecisionTree | int | None]] = 0, iter(())

    def turn(self, leaves: int) -> DecisionTree | int | None:
        """A tree of at most so many leaves, or a greater number that the search needs, or None if it has paused."""
        if self._asked[0] != leaves:
            self._asked = leaves, self._turns(leaves)
        return next(self._asked[1])

    def _turns(self, leaves: int) -> Iterator[DecisionTree | int | None]:
        n = self._cube.n
        levels = min(n, leaves) + 2
        check_memory(8 * levels * (leaves + 3 * n + len(self._points.true)), "the search for a tree")
        frames, sets = np.zeros((levels, kernel.COLUMNS), np.intp), np.tile(self._points.having[0], (levels, 1))
        frames[0, [kernel.ALLOWANCE, kernel.TEST]] = leaves, kernel.FRESH
        sets[0] |= self._points.having[1]
        lower, impurity = np.zeros((levels, 2 * n), np.intp), np.zeros((levels, n), np.intp)
        stack = Stack(frames, sets, lower, impurity, np.zeros((levels, 2, 2 * leaves), np.int32))

        def advance(level: int, units: int) -> tuple[int, int, int]:
            return kernel.advance(self._points, stack, self._grown_memo(), self._depth, self.breadth, level, units)

        for ending in pacing.turns(advance):
            if ending and ending.found:
                size = frames[0, kernel.FOUND_FOR_0] + frames[0, kernel.FOUND_FOR_1]
                yield DecisionTree(self._cube, tuple(stack.trees[0, 0, : 2 * size - 1].tolist()))
            else:
                yield ending and int(frames[0, kernel.LEAST])

    def _grown_memo(self) -> bits.Rows:
        """One that is outgrown makes way for an empty one, four times as large, while that fits."""
        self._turns_taken += 1
        room = min(_MOST_BYTES, current_run().memory_limit // _SHARE_OF_MEMORY)
        if self._turns_taken * _RECORDS_PER_TURN > len(self._memo) and 4 * self._memo.nbytes <= room:
            self._memo = np.zeros((4 * len(self._memo), self._memo.shape[1]), np.uint64)
        return self._memo
