"""The search of `search.py`, compiled, for listed hypotheses on at most 64 points.

Sets of concepts are as in `word_lists`. The bounds on one are kept under its own name and under that of its standard
image, so that they serve its whole orbit.

It has two cuts that the Python search lacks. A set needs as many queries as any part of it. And Angluin's count is also
taken on a subclass: given a sample that fits no hypothesis, take concepts of which no two lack the same label of it.
The adversary answers from the sample, each reply removes one of them at most, and so each costs a query.
"""

from __future__ import annotations

from collections.abc import Generator

import numpy as np

from verifier.equivalence.game.records import Records, recall, remember
from verifier.equivalence.game.word_lists import Words, count_ones, lacked_alone, name_after, rank, select
from verifier.model import bits
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.matrix import Matrix
from verifier.model.run import tick
from verifier.symmetry.automorphisms import Group

STEPS_PER_TURN = 2**12
"""The subgames that are finished between two pauses."""
_MOST_TIES = 32
_LEAST_QUERIES_FOR_SYMMETRY = 3

# The columns of a frame of the stack. `_TRUE` and `_FALSE` are the bad replies, which the hypothesis must have.
_SIZE, _HYPOTHESES, _AND, _OR, _IMAGE_AND, _IMAGE_OR, _LOWER, _UPPER, _OPEN, _MAJORITY = range(10)
_STAGE, _PLACE, _FAVOURITE, _ASKED, _TRUE, _FALSE, _GOOD_TRUE, _GOOD_FALSE, _COLUMNS = range(10, 19)
_FRESH, _CHOOSING, _DEFENDING, _PROBING = range(4)
"""A frame's stages: it needs a favourite, goes through its counterexamples, or has only membership queries left."""
_WON, _LOST = -1, -2
_SIGN, _LARGEST = -(2**63), 2**63 - 1


class Kernel:
    """A `Solver` that keeps its bounds in a hash table, which grows as far as the memory limit allows."""

    def __init__(
        self, concepts: Matrix, hypotheses: Matrix, *, membership: bool = False, group: Group | None = None
    ) -> None:
        self._concepts, self._hypotheses = (matrix.rows[:, 0].astype(np.int64) for matrix in (concepts, hypotheses))
        self._points, self._membership = concepts.width, membership
        levels = group.levels if group else []
        self._moves = np.array([move[::2] for _, moves in levels for move in moves], np.int64).reshape(
            sum(len(moves) for _, moves in levels), self._points
        )
        """The symmetries of all levels, each as the images of the literals with the label 0."""
        self._levels = np.array([(literal, len(moves)) for literal, moves in levels], np.int64).reshape(-1, 2)
        self._records = Records()

    def enough(self, alive: int, queries: int) -> Generator[None, None, bool]:
        """Whether the queries suffice for these concepts, which are all that fit some sample. It pauses."""
        if queries > self._points or queries >= alive.bit_count():
            return True
        if queries < 2:
            return False
        rows = self._concepts[bits.labels_of(alive, len(self._concepts))]
        both, either = np.bitwise_and.reduce(rows), np.bitwise_or.reduce(rows)
        useful = self._hypotheses[~self._hypotheses & both | self._hypotheses & ~either == 0]
        concepts = np.empty((queries, len(rows)), np.int64)
        keys = np.empty((queries, len(useful)), np.int64)
        proper = len(useful) == len(rows)
        hypotheses = concepts if proper else np.empty_like(keys)
        hypotheses[0], concepts[0] = useful, rows
        frames = np.zeros((queries, _COLUMNS), np.int64)
        frames[0, [_SIZE, _HYPOTHESES, _AND, _OR]] = len(rows), len(useful), both, either
        replies = np.empty((queries, 2 * self._points), np.int64)
        stack, rules = (frames, concepts, hypotheses, keys, replies), (proper, self._membership)
        depth = 0
        while True:
            tick()
            table = self._records.with_room()
            depth, added = _advance(table, *stack, self._levels, self._moves, *rules, depth, STEPS_PER_TURN)
            self._records.filled += added
            if depth < 0:
                return bool(depth == _WON)
            yield


# Opening a subgame


@kernel
def _standard_image(levels: Words, moves: Words, ones: Words, size: int, marks: Words, tied: Words) -> tuple[int, int]:
    """The AND and the OR of an image of the set, nearly always the same for a whole orbit: see `Group.standardise`.

    Even splits have the highest marks, since they tie least. A shared label has the mark 1, and its opposite 0.
    """
    points = moves.shape[1]
    for point in range(points):
        fewer = min(ones[point], size - ones[point])
        marks[2 * point], marks[2 * point + 1] = 2 * fewer + (ones[point] == fewer), 2 * fewer + (ones[point] != fewer)
        if 2 * fewer == size:
            marks[2 * point + 1] = marks[2 * point]
        tied[0, 0, point] = 2 * point
    ties, first = 1, 0
    for level in range(len(levels)):
        old, new, base, best, kept = level & 1, ~level & 1, levels[level, 0], -1, 0
        for tie in range(ties):
            for move in range(first, first + levels[level, 1]):
                literal = moves[move, base >> 1] ^ base & 1
                mark = marks[tied[old, tie, literal >> 1] ^ literal & 1]
                if mark > best:
                    best, kept = mark, 0
                if mark == best and kept < _MOST_TIES:
                    tied[new, kept, 0], tied[new, kept, 1] = tie, move  # composed below, if it stays among the best
                    kept += 1
        for place in range(kept):
            tie, move = tied[new, place, 0], tied[new, place, 1]
            for point in range(points):
                tied[new, place, point] = tied[old, tie, moves[move, point] >> 1] ^ moves[move, point] & 1
        ties, first = kept, first + levels[level, 1]
    least = 0, 0
    for tie in range(ties):
        both = either = 0
        for point in range(points):
            mark = marks[tied[len(levels) & 1, tie, point]]
            both |= (1 if mark == 0 else 0) << point
            either |= (0 if mark == 1 else 1) << point
        if not tie or (both, either) < least:
            least = both, either
    return least


@inlined_kernel
def _grade(frames: Words, hypotheses: Words, keys: Words, replies: Words, depth: int) -> None:
    """Give each hypothesis a key: a bit for each majority label that it lacks, the most lopsided point's highest."""
    size, majority = frames[depth, _HYPOTHESES], frames[depth, _MAJORITY]
    for row in range(size):
        keys[depth, row] = _SIGN  # so that the keys compare as if they had no sign
    for place in range(frames[depth, _OPEN]):
        point, weight = replies[depth, place] >> 1 & 63, frames[depth, _OPEN] - 1 - place
        for row in range(size):
            keys[depth, row] ^= ((hypotheses[depth, row] ^ majority) >> point & 1) << weight


@inlined_kernel
def _choose(frames: Words, hypotheses: Words, keys: Words, replies: Words, depth: int) -> bool:
    """Set the frame's favourite to the hypothesis of least key that has every bad reply, if there is one."""
    true, false, least, fitting = frames[depth, _TRUE], frames[depth, _FALSE], _LARGEST, 0
    for row in range(frames[depth, _HYPOTHESES]):
        function, key = hypotheses[depth, row], keys[depth, row]
        fits = (~function & true | function & false) == 0
        least = min(least, key if fits else _LARGEST)
        fitting += fits
    favourite, count = frames[depth, _MAJORITY], frames[depth, _OPEN]
    for place in range(count):
        favourite ^= ((least ^ _SIGN) >> count - 1 - place & 1) << (replies[depth, place] >> 1 & 63)
    frames[depth, _FAVOURITE], frames[depth, _STAGE], frames[depth, _PLACE] = favourite, _DEFENDING, 0
    return fitting > 0


@kernel
def _counting_bound(
    frames: Words, concepts: Words, hypotheses: Words, replies: Words, depth: int, membership: bool
) -> int:
    """A lower bound from the frame's first favourite: Angluin's count, on all the concepts or else on a subclass."""
    size, count, majority = frames[depth, _SIZE], frames[depth, _OPEN], frames[depth, _MAJORITY]
    queries, last = len(frames) - depth, 0
    while frames[depth, _FAVOURITE] >> (replies[depth, last] >> 1 & 63) & 1 == replies[depth, last] & 1:
        last += 1
    if membership:
        last = max(last, count - 1)
    lower = removed = 0
    while removed < size and lower <= last:
        removed += size - (replies[depth, last - lower] >> 7)
        lower += 1
    if lower > queries or last >= count:
        return lower
    # The majority's labels up to `last` fit no hypothesis. Unless every point needs a reply, drop those not needed.
    sample, labels = 0, last + 1
    for place in range(labels):
        sample |= 1 << (replies[depth, place] >> 1 & 63)
    needed = sample if membership else 0
    for place in range(last, -1, -1):
        if labels <= queries:
            return lower
        bit = 1 << (replies[depth, place] >> 1 & 63)
        if not needed & bit:
            needed = lacked_alone(hypotheses, depth, frames[depth, _HYPOTHESES], majority, sample)
        if not needed & bit:
            sample, labels = sample ^ bit, labels - 1
    taken, members = lacked_alone(concepts, depth, size, majority, sample), 0
    for point in range(64):
        members += taken >> point & 1
    for row in range(size):
        lacked = (concepts[depth, row] ^ majority) & sample
        if not lacked & taken:
            taken, members = taken | lacked, members + 1
    return max(lower, members)


# Playing it


@inlined_kernel
def _is_good(frames: Words, depth: int, reply: int) -> bool:
    good = frames[depth, _GOOD_TRUE if reply & 1 else _GOOD_FALSE] >> (reply >> 1 & 63) & 1
    return bool(good == 1 or reply >> 7 < len(frames) - depth)


@inlined_kernel
def _next_reply(frames: Words, hypotheses: Words, keys: Words, replies: Words, depth: int, membership: bool) -> int:
    """The literal on which the frame needs a verdict, or its outcome."""
    count = frames[depth, _OPEN]
    if frames[depth, _STAGE] == _CHOOSING and not _choose(frames, hypotheses, keys, replies, depth):
        frames[depth, _STAGE], frames[depth, _PLACE] = _PROBING, count if membership else 2 * count
    for place in range(frames[depth, _PLACE], 2 * count):
        reply: int = replies[depth, place]
        frames[depth, _PLACE], point = place, reply >> 1 & 63
        if frames[depth, _STAGE] == _DEFENDING:
            if frames[depth, _FAVOURITE] >> point & 1 != reply & 1 and not _is_good(frames, depth, reply):
                return reply & 127
        elif not (frames[depth, _TRUE] | frames[depth, _FALSE]) >> point & 1:
            if not _is_good(frames, depth, replies[depth, 2 * count - 1 - place]):
                return reply & 127 ^ 1
            return _WON if _is_good(frames, depth, reply) else reply & 127
    return _WON if frames[depth, _STAGE] == _DEFENDING else _LOST


@inlined_kernel
def _learn(frames: Words, depth: int, lower: int, both: int, either: int) -> None:
    """Take the verdict on the frame's current reply, which is bad if this bound on what it leaves shows that.

    Each label that those concepts share is then bad as well.
    """
    frames[depth, _LOWER] = max(frames[depth, _LOWER], lower)
    if lower < len(frames) - depth:
        literal = frames[depth, _ASKED]
        frames[depth, _GOOD_TRUE if literal & 1 else _GOOD_FALSE] |= 1 << (literal >> 1)
    else:
        frames[depth, _TRUE] |= both
        frames[depth, _FALSE] |= ~either
        frames[depth, _STAGE] = _PROBING if frames[depth, _STAGE] == _PROBING else _CHOOSING


@kernel
def _advance(
    table: Words,
    frames: Words,
    concepts: Words,
    hypotheses: Words,
    keys: Words,
    replies: Words,
    levels: Words,
    moves: Words,
    proper: bool,
    membership: bool,
    depth: int,
    steps: int,
) -> tuple[int, int]:
    """Finish some frames. Returns the depth to go on from, or the outcome, and how many slots were filled.

    If `proper`, the hypotheses are the very array of the concepts.
    """
    ones, marks = np.empty(64, np.int64), np.empty(128, np.int64)
    tied = np.empty((2, _MOST_TIES, 64), np.int64)
    added = 0
    while steps:
        queries, size = len(frames) - depth, frames[depth, _SIZE]
        both, either = frames[depth, _AND], frames[depth, _OR]
        if frames[depth, _STAGE] == _FRESH:
            count_ones(concepts, depth, size, ones)
            image = both, either
            if len(levels) and queries >= _LEAST_QUERIES_FOR_SYMMETRY:
                image = _standard_image(levels, moves, ones, size, marks, tied)
            frames[depth, _IMAGE_AND], frames[depth, _IMAGE_OR] = image
            lower, upper = recall(table, image[0], image[1])
            if lower <= queries < upper:
                frames[depth, _OPEN], frames[depth, _MAJORITY] = rank(replies, depth, size, ones)
                upper = min(upper, size, 1 + frames[depth, _OPEN])
            if lower <= queries < upper:
                if proper:
                    frames[depth, _HYPOTHESES] = size
                elif depth:
                    inherited = frames[depth - 1, _HYPOTHESES]
                    frames[depth, _HYPOTHESES] = select(hypotheses, depth - 1, inherited, both, ~either)
                frames[depth, _TRUE], frames[depth, _FALSE] = both, ~either
                frames[depth, _GOOD_TRUE] = frames[depth, _GOOD_FALSE] = 0
                _grade(frames, hypotheses, keys, replies, depth)
                _choose(frames, hypotheses, keys, replies, depth)
                lower = max(lower, _counting_bound(frames, concepts, hypotheses, replies, depth, membership))
            frames[depth, _LOWER], frames[depth, _UPPER] = lower, upper
        while frames[depth, _LOWER] <= queries < frames[depth, _UPPER]:
            literal = _next_reply(frames, hypotheses, keys, replies, depth, membership)
            if literal == _WON:
                frames[depth, _UPPER] = queries
            elif literal == _LOST:
                frames[depth, _LOWER] = queries + 1
            else:
                frames[depth, _ASKED] = literal
                left_and, left_or = name_after(concepts, depth, size, literal)
                lower, upper = 2, queries - 1  # part of a good set is good
                if not (left_and & frames[depth, _GOOD_TRUE] | ~left_or & frames[depth, _GOOD_FALSE]):
                    lower, upper = recall(table, left_and, left_or)
                if lower < queries <= upper:
                    frames[depth + 1, _SIZE] = select(concepts, depth, size, left_and, ~left_or)
                    depth += 1
                    frames[depth, _AND], frames[depth, _OR], frames[depth, _STAGE] = left_and, left_or, _FRESH
                    break
                _learn(frames, depth, lower, left_and, left_or)
        else:
            lower, upper = frames[depth, _LOWER], frames[depth, _UPPER]
            added += remember(table, both, either, queries, lower, upper)
            added += remember(table, frames[depth, _IMAGE_AND], frames[depth, _IMAGE_OR], queries, lower, upper)
            if not depth:
                return (_WON if upper <= queries else _LOST), added
            depth, steps = depth - 1, steps - 1
            _learn(frames, depth, lower, both, either)
    return depth, added
