"""The search of `worst_teacher`, compiled, for the best-share learner with listed hypotheses on at most 64 points.

Sets of concepts are as in `game.word_lists`. Neither symmetry nor inclusion applies, since the learner breaks its ties
by the order of the listing, and may do worse on part of a set than on the whole.
"""

from __future__ import annotations

from collections.abc import Generator

import numpy as np

from verifier.equivalence.game.records import Records, recall, remember
from verifier.equivalence.game.word_lists import Words, count_ones, name_after, rank, select
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.matrix import Matrix

STEPS_PER_TURN = 2**12
"""The positions that are finished between two pauses."""

# The columns of a frame of the stack. `_PLACE` is that of the next reply to look at, and `_MOST` a bound so far.
_SIZE, _HYPOTHESES, _AND, _OR, _OPEN, _QUERY, _PLACE, _MOST, _COLUMNS = range(9)
_FRESH = -1
_PAUSED, _BOUNDED, _EXCEEDED = range(3)


class BestShareRuns:
    """The runs of the learner, with the bounds that earlier searches proved. Each concept must be a hypothesis."""

    def __init__(self, concepts: Matrix, hypotheses: Matrix) -> None:
        self._concepts, self._hypotheses = (matrix.rows[:, 0].astype(np.int64) for matrix in (concepts, hypotheses))
        self._points, self._proper = concepts.width, hypotheses is concepts
        self._records = Records()

    def longer_than(self, allowed: int) -> Generator[int, None, list[int] | int]:
        """The counterexamples of a run of more than `allowed` queries, as literals, or else a bound within that.

        It pauses by yielding how many concepts and hypotheses it has gone through.
        """
        rows, longest = self._concepts, self._points + 1
        concepts = np.empty((longest, len(rows)), np.int64)
        hypotheses = concepts if self._proper else np.empty((longest + 1, len(self._hypotheses)), np.int64)
        concepts[0], hypotheses[0] = rows, self._hypotheses
        frames = np.zeros((longest, _COLUMNS), np.int64)
        frames[0, [_SIZE, _AND, _OR, _PLACE]] = (
            len(rows),
            np.bitwise_and.reduce(rows),
            np.bitwise_or.reduce(rows),
            _FRESH,
        )
        replies = np.empty((longest, 2 * self._points), np.int64)
        stack, depth = (frames, concepts, hypotheses, replies), 0
        while True:
            table = self._records.with_room()
            outcome, depth, added, work = _advance(table, *stack, self._proper, allowed, depth, STEPS_PER_TURN)
            self._records.filled += added
            if outcome == _BOUNDED:
                return int(frames[0, _MOST])
            if outcome == _EXCEEDED:
                return [int(replies[level, frames[level, _PLACE] - 1]) & 127 for level in range(depth)]
            yield work


@inlined_kernel
def _best_share(hypotheses: Words, row: int, size: int, replies: Words, count: int, majority: int) -> int:
    """As `oracles.engine.best_of`: the first hypothesis that has the longest prefix of the majority's replies."""
    best: int = hypotheses[row, 0]
    reached, prefix = 0, 1 << (replies[0] >> 1 & 63)
    for place in range(size):
        while reached < count and not (hypotheses[row, place] ^ majority) & prefix:
            best, reached = hypotheses[row, place], reached + 1
            prefix |= 1 << (replies[reached] >> 1 & 63)
    return best


@kernel
def _advance(
    table: Words,
    frames: Words,
    concepts: Words,
    hypotheses: Words,
    replies: Words,
    proper: bool,
    allowed: int,
    depth: int,
    steps: int,
) -> tuple[int, int, int, int]:
    """Finish some frames. Returns the outcome, the depth, the slots filled, and the work.

    If `proper`, the hypotheses are the very array of the concepts. Otherwise a frame's are one row further down.
    """
    ones = np.empty(64, np.int64)
    added = work = 0
    while steps:
        queries, size = allowed - depth, frames[depth, _SIZE]
        both, either = frames[depth, _AND], frames[depth, _OR]
        if frames[depth, _PLACE] == _FRESH:
            if size == 1 and queries < 1:
                return _EXCEEDED, depth, added, work
            count_ones(concepts, depth, size, ones)
            count, majority = rank(replies, depth, size, ones)
            frames[depth, _OPEN], frames[depth, _PLACE], frames[depth, _MOST] = count, 2 * count, min(size, 1 + count)
            work += size
            if frames[depth, _MOST] > queries:
                row, useful = depth, size
                if not proper:
                    inherited = frames[depth - 1, _HYPOTHESES] if depth else hypotheses.shape[1]
                    row, useful = depth + 1, select(hypotheses, depth, inherited, both, ~either)
                    work += inherited
                frames[depth, _QUERY] = _best_share(hypotheses, row, useful, replies[depth], count, majority)
                frames[depth, _HYPOTHESES], frames[depth, _PLACE], frames[depth, _MOST] = useful, 0, 1
        while frames[depth, _PLACE] < 2 * frames[depth, _OPEN]:
            reply = replies[depth, frames[depth, _PLACE]]
            frames[depth, _PLACE] += 1
            if frames[depth, _QUERY] >> (reply >> 1 & 63) & 1 == reply & 1:
                continue
            most = min(reply >> 7, frames[depth, _OPEN])
            if most >= queries:
                left_and, left_or = name_after(concepts, depth, size, reply & 127)
                most = recall(table, left_and, left_or)[1]
                if most >= queries:
                    frames[depth + 1, _SIZE] = select(concepts, depth, size, left_and, ~left_or)
                    depth += 1
                    frames[depth, _AND], frames[depth, _OR], frames[depth, _PLACE] = left_and, left_or, _FRESH
                    break
            frames[depth, _MOST] = max(frames[depth, _MOST], 1 + most)
        else:
            if not depth:
                return _BOUNDED, depth, added, work
            added += remember(table, both, either, queries, 1, frames[depth, _MOST])
            depth, steps = depth - 1, steps - 1
            frames[depth, _MOST] = max(frames[depth, _MOST], 1 + frames[depth + 1, _MOST])
    return _PAUSED, depth, added, work
