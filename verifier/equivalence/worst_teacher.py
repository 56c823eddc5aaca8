"""The longest run of a learner over every target and every counterexample, by branch and bound."""

from __future__ import annotations

import math
from collections.abc import Generator, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING

from verifier.equivalence import figure_one
from verifier.equivalence.figure_one import Halt
from verifier.equivalence.game import memory
from verifier.equivalence.oracles import Oracles, Promises
from verifier.equivalence.worst_case import STEPS_PER_WORK, with_counterexample, work_to_ask
from verifier.model import bits
from verifier.model.literals import as_sample, rows_outside
from verifier.model.matrix import Matrix
from verifier.model.run import spend
from verifier.model.sample import NO_SAMPLE, Sample

if TYPE_CHECKING:
    from verifier.equivalence.worst_kernel import BestShareRuns

QueryCount = int | float
"""Infinite for a run that halts without a YES."""

# For each unit of effort. A unit of work is about a microsecond.
_WORK_TO_SETTLE = 4_000_000
_WORK_TO_NARROW = 1_000_000
_CONCEPTS_PER_WORK = 4000
"""In an operation on a bit mask."""
WORK_BEFORE_COMPILING = 300_000
"""About what it takes to load the compiled search."""
_WORK_PER_COMPILED_STEP, _CONCEPTS_PER_COMPILED_WORK = 3, 200


class _EffortSpent(Exception):
    """One lot of work has run out. Unlike the end of the run's budget, this does not end the question."""


@dataclass(frozen=True)
class FoundRun:
    """A run of the learner that the search has found, with enough to play it again."""

    queries: QueryCount
    counterexamples: Sample
    """In the order in which they are given."""
    target: int
    """A row of the concepts."""


@dataclass(frozen=True, slots=True)
class _Position:
    """Where a run stands before a query."""

    cons: int
    """A bit mask of the concepts left."""
    sample: Sample
    points: Sequence[int]
    """Every point that can still be a counterexample is among these."""


class WorstTeacher:
    """Tries every counterexample, but for those after which `promises` or an earlier visit bound the run.

    With a `target` table, only counterexamples that are true of it count. Each target must be among the hypotheses.
    `best_share_among` says that the learner asks the first best share among these, so a long search can be compiled.
    """

    def __init__(
        self,
        oracles: Oracles,
        promises: Promises,
        concepts: Matrix,
        threshold: Fraction | None,
        target: int | None,
        best_share_among: Matrix | None = None,
    ) -> None:
        self._oracles, self._promises, self._threshold, self._target = oracles, promises, threshold, target
        self._start = _Position((1 << len(concepts)) - 1, NO_SAMPLE, range(concepts.width))
        self._domain = concepts.domain
        self._true_at = cache(lambda point: bits.table_of(concepts.column(point)))
        self._work_per_point = 1 + len(concepts) // _CONCEPTS_PER_WORK
        self._asked: dict[Hashable, int | None] = {}
        self._most: dict[Hashable, QueryCount] = {}
        self._work_left = self._work_done = 0
        self._concepts, self._hypotheses = concepts, best_share_among
        self._may_compile = (
            best_share_among is not None
            and target is None
            and concepts.width <= 64
            and not rows_outside(concepts, best_share_among)
            and memory.fits(memory.NUMBA_BYTES + 8 * 66 * (len(concepts) + len(best_share_among)), memory.SOLVER_SHARE)
        )

    def bounds(self, lower: QueryCount, effort: int) -> Iterator[tuple[FoundRun | None, QueryCount]]:
        """Pairs of the longest run of more than `lower` queries, if any is found, and a proved upper bound.

        `effort` multiplies the work after which the search gives up.
        """
        longest, upper = None, self._promised(self._start)[0]
        yield longest, upper
        # The second lot of work goes to the upper bound, which the first leaves nearly untouched unless it settles all.
        for work, from_above in (_WORK_TO_SETTLE, False), (_WORK_TO_NARROW, True):
            self._work_left = effort * work
            with suppress(_EffortSpent):
                while lower < upper:
                    narrowing = from_above and upper != math.inf
                    found = self._search(upper - 1 - (upper - lower) // 8 if narrowing else lower)
                    if isinstance(found, FoundRun):
                        longest, lower = found, found.queries
                    else:
                        upper = found
                    yield longest, upper

    def _pay(self, work: int) -> None:
        """Charge both this search's effort and the run's budget, if it has one."""
        spend(STEPS_PER_WORK * work)
        if work > self._work_left:
            raise _EffortSpent
        self._work_left -= work
        self._work_done += work

    def _search(self, allowed: QueryCount) -> FoundRun | QueryCount:
        """A run of more than `allowed` queries, or else an upper bound that is no more than that."""
        stack = [self._visit(self._start, allowed)]  # runs can be longer than Python's stack is deep
        returned: QueryCount | None = None
        while True:
            if self._may_compile and self._work_done >= WORK_BEFORE_COMPILING:
                return self._search_compiled(int(allowed))
            try:
                position = next(stack[-1]) if returned is None else stack[-1].send(returned)
            except StopIteration as stop:
                stack.pop()
                result: FoundRun | QueryCount = stop.value
                if isinstance(result, FoundRun) or not stack:
                    return result
                returned = result
            else:
                stack.append(self._visit(position, allowed - len(stack)))
                returned = None

    @cached_property
    def _compiled(self) -> BestShareRuns:
        from verifier.equivalence.worst_kernel import BestShareRuns

        assert self._hypotheses is not None
        return BestShareRuns(self._concepts, self._hypotheses)

    def _search_compiled(self, allowed: int) -> FoundRun | int:
        from verifier.equivalence.worst_kernel import STEPS_PER_TURN

        search = self._compiled.longer_than(allowed)
        while True:
            try:
                self._pay(_WORK_PER_COMPILED_STEP * STEPS_PER_TURN + next(search) // _CONCEPTS_PER_COMPILED_WORK)
            except StopIteration as stop:
                if isinstance(stop.value, int):
                    return stop.value
                sample = as_sample(stop.value)
                return FoundRun(len(sample) + 1, sample, int(self._concepts.agreeing(sample).argmax()))

    def _visit(
        self, position: _Position, allowed: QueryCount
    ) -> Generator[_Position, QueryCount, FoundRun | QueryCount]:
        """As `_search`, for the queries from here on. It yields the positions that follow, and is sent their bounds."""
        cons, sample = position.cons, position.sample
        state = self._promises.state(sample, cons)
        self._pay(2 * self._work_per_point)
        if (most := self._most.get(state, math.inf)) <= allowed:
            return most
        self._pay(len(position.points) * self._work_per_point)
        most, points = self._promised(position)
        if most > allowed:
            if state not in self._asked:
                self._asked[state] = self._ask(position)
            if (hypothesis := self._asked[state]) is None:
                return FoundRun(math.inf, sample, bits.lowest(cons))
            replies = self._replies(cons, hypothesis, points)
            if not replies and allowed < 1:
                return FoundRun(len(sample) + 1, sample, bits.lowest(cons))
            most = 1
            for point, left in replies:
                after = self._promises.most_queries(left.bit_count(), len(points) - 1, self._threshold)
                if after < allowed:  # and so for the later replies, which leave no more concepts
                    most = max(most, 1 + after)
                    break
                longer = with_counterexample(sample, point, not hypothesis >> point & 1)
                most = max(most, 1 + (yield _Position(left, longer, points)))
        self._most[state] = most
        return most

    def _promised(self, position: _Position) -> tuple[QueryCount, Sequence[int]]:
        """A bound on the queries from here on that needs no search, and the points that can be counterexamples."""
        cons, points = position.cons, position.points
        splits = len(points)
        if self._promises.keeps_unanimous_labels:
            points = [point for point in points if 0 != cons & self._true_at(point) != cons]
            parts = (cons & self._true_at(point) for point in points)
            splits = len({min(part, cons ^ part) for part in parts})
        elif self._promises.keeps_sample:
            points = [point for point in points if point not in position.sample]
            splits = len(points)
        most = self._promises.most_queries(cons.bit_count(), splits, self._threshold)
        return min(most, self._promises.most_queries_after(position.sample)), points

    def _ask(self, position: _Position) -> int | None:
        """The table of the learner's hypothesis, or None if it halts."""
        calls = self._oracles.calls
        ask = figure_one.decide(self._oracles, position.sample, self._threshold)
        self._pay(work_to_ask(position.cons.bit_count(), self._domain.width, self._oracles.calls - calls))
        return None if isinstance(ask, Halt) else ask.hypothesis.table(self._domain)

    def _replies(self, cons: int, hypothesis: int, points: Sequence[int]) -> list[tuple[int, int]]:
        """Each true counterexample with the concepts that it leaves, the most first."""
        replies = []
        for point in points:
            if self._target is None or (self._target ^ hypothesis) >> point & 1:
                true = cons & self._true_at(point)
                if left := cons ^ true if hypothesis >> point & 1 else true:
                    replies.append((point, left))
        return sorted(replies, key=lambda reply: -reply[1].bit_count())
