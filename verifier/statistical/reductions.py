"""From learner to learner. Each turns legal answers to the new queries into a legal answer to the old one."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial

from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.model.logarithms import ceil_log2
from verifier.statistical.functions import Values, mean, negated, pointwise
from verifier.statistical.graph import LEARNER_MOVES
from verifier.statistical.protocol import (
    Comparison,
    Correlation,
    Cut,
    Learner,
    NumericQuery,
    Reply,
    Statistical,
    Step,
    step_of,
)

_REMEMBERED_STEPS = 4096


def split(query: Statistical) -> tuple[Values, Values]:
    """The φ and χ with ψ(x, ℓ) = φ(x)·ℓ + χ(x), for the query's ψ (Feldman 2008, Lemma 3.1)."""
    sides = query.if_true, query.if_false
    return pointwise(lambda a, b: (a - b) / 2, *sides), pointwise(lambda a, b: (a + b) / 2, *sides)


def correlational(learner: Learner, points: Distribution) -> Correlational:
    """A CSQ learner with the same states as this SQ learner (Feldman 2008, Lemma 3.1).

    `points` answers the target-independent halves, and must be within τ/2 on each. It is the distribution itself, or a
    sample of it from `verifier.statistical.advice`.
    """
    return Correlational(learner, points)


def comparing(learner: Learner) -> Learner:
    """A CSQ> learner that answers this CSQ learner's queries by binary search (Feldman 2008, Lemma 4.2).

    A query with k cuts takes at most ⌈log(k + 1)⌉ comparisons. A state is the learner's, with the comparisons made so
    far for its query. No threshold is below its tolerance.
    """
    return _Comparing(learner)


def rounded(learner: Learner) -> Learner:
    """The same learner with cuts on every query: it asks with τ/2, and rounds to a grid no coarser than τ."""
    return _Rounded(learner)


class _Reduction(Learner):
    def __init__(self, learner: Learner) -> None:
        self.learner, self.start = learner, learner.start
        self.original = lru_cache(_REMEMBERED_STEPS)(partial(step_of, learner))


class Correlational(_Reduction):
    """What `correlational` gives. It keeps its `points`."""

    def __init__(self, learner: Learner, points: Distribution) -> None:
        super().__init__(learner)
        self.points = points

    def _halves(self, query: Statistical) -> tuple[Values, Fraction]:
        function, independent = split(query)
        if max(self.points.masses) >= len(function):
            raise BadInput(f"a function has {len(function)} values, but the distribution has more points")
        return function, mean(independent, self.points)

    def step(self, state: Hashable) -> Step:
        query = self.original(state)
        if not isinstance(query, Statistical):
            return query
        function, offset = self._halves(query)
        return Correlation(function, query.tolerance / 2, (Cut(cut.value - offset, cut.strict) for cut in query.cuts))

    def update(self, state: Hashable, answer: Reply) -> Hashable:
        query = self.original(state)
        if isinstance(query, Statistical) and not query.cuts:
            answer += self._halves(query)[1]
        return self.learner.update(state, answer)


@dataclass(frozen=True)
class _Grid:
    """[-1, 1] in the fewest equal cells, a power of two, that are no wider than a tolerance."""

    cells: int

    @classmethod
    def within(cls, tolerance: Fraction) -> _Grid:
        return cls(2 << ceil_log2(1 / tolerance))

    def cut(self, position: int) -> Fraction:
        return Fraction(2 * position + 2, self.cells) - 1

    def middle(self, cell: int) -> Fraction:
        return Fraction(2 * cell + 1, self.cells) - 1


class _Rounded(_Reduction):
    def step(self, state: Hashable) -> Step:
        query = self.original(state)
        if not isinstance(query, NumericQuery) or query.cuts:
            return query
        grid = _Grid.within(query.tolerance)
        LEARNER_MOVES.check(grid.cells, "rounding this query", "give it cuts of its own")
        cuts = map(grid.cut, range(grid.cells - 1))
        if isinstance(query, Statistical):
            return Statistical(query.if_false, query.if_true, query.tolerance / 2, cuts)
        return Correlation(query.function, query.tolerance / 2, cuts)

    def update(self, state: Hashable, answer: int) -> Hashable:
        query = self.original(state)
        if isinstance(query, NumericQuery) and not query.cuts:
            return self.learner.update(state, _Grid.within(query.tolerance).middle(answer))
        return self.learner.update(state, answer)


_Searching = tuple[Hashable, tuple[bool, ...]]


class _Comparing(_Reduction):
    def __init__(self, learner: Learner) -> None:
        super().__init__(learner)
        self.start = learner.start, ()

    def step(self, state: _Searching) -> Step:
        query = self.original(state[0])
        if isinstance(query, Statistical):
            raise BadInput("the learner asks a statistical query; pass it through correlational() first")
        if not isinstance(query, Correlation):
            return query
        cut = _next_cut(query, state[1])
        # Either answer places the correlation on its side of the cut, give or take twice this.
        tolerance = query.tolerance / (2 if query.cuts else 4)
        return Comparison(negated(query.function) if cut < 0 else query.function, max(abs(cut), tolerance), tolerance)

    def update(self, state: _Searching, answer: int) -> _Searching:
        inner_state, passed = state
        query = self.original(inner_state)
        if not isinstance(query, Correlation):
            return self.learner.update(inner_state, answer), ()
        passed = *passed, bool(answer) != (_next_cut(query, passed) < 0)
        low, high = _cells_left(query, passed)
        if low < high:
            return inner_state, passed
        return self.learner.update(inner_state, low if query.cuts else _Grid.within(query.tolerance).middle(low)), ()


def _cells_left(query: Correlation, passed: tuple[bool, ...]) -> tuple[int, int]:
    low, high = 0, len(query.cuts) or _Grid.within(query.tolerance).cells - 1
    for passes in passed:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if passes else (low, middle)
    return low, high


def _next_cut(query: Correlation, passed: tuple[bool, ...]) -> Fraction:
    position = sum(_cells_left(query, passed)) // 2
    return query.cuts[position].value if query.cuts else _Grid.within(query.tolerance).cut(position)
