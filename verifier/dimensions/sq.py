"""The statistical query dimension: the largest d with d concepts whose pairwise |correlation| is at most 1/d."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from verifier.dimensions import cheap
from verifier.dimensions.symmetries import row_orbits
from verifier.model import bits
from verifier.model.bounds import Bound, Ground, Result, Undefined
from verifier.model.data import Json
from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.model.integers import Integers, distinct_up_to_sign, integers, product, signs_of
from verifier.model.matrix import Matrix
from verifier.model.run import Budget, Run, Spent, tick
from verifier.quantities.quantity import Quantity

_WORK = 10**10
_ROW_COST = 500
_MOST_PAIRS, _MOST_PRODUCTS = 2**22, 2**30
"""Past either, correlating every pair of concepts is no cheap bound."""


class SqDimension(Quantity[tuple[int, ...]]):
    """The largest d with d concepts whose pairwise |correlation|, under the uniform distribution, is at most 1/d.

    Blum, Furst, Jackson, Kearns, Mansour and Rudich 1994 introduced it, says Feldman 2008.
    """

    title = "the SQ dimension"
    budgets = 2

    def narrow(self, run: Run) -> Iterator[Result[tuple[int, ...]]]:
        if not self.matrix.width:
            raise Undefined("there are no points, and so no distribution")
        for known in sq_dim_bounds(self.matrix, effort=run.effort, budget=run.budget):
            upper = Bound(known.upper, Ground.EXHAUSTION if known.exhausted else Ground.ARGUMENT)
            yield Result(Bound(known.lower, Ground.WITNESS), upper, known.rows)

    def evidence(self, result: Result[tuple[int, ...]]) -> Json:
        return {} if result.found is None else {"lower": list(map(self.row_text, result.found))}

    def witness(self, result: Result[tuple[int, ...]]) -> Json:
        return {} if result.found is None else {"uncorrelated": list(map(self.row_text, result.found))}


@dataclass(frozen=True)
class Uncorrelated:
    """Nearly uncorrelated concepts, and the most that there can be."""

    rows: tuple[int, ...]
    """They witness the lower bound."""
    upper: int
    exhausted: bool = False
    """Whether the upper bound is from a search that found no larger set."""

    @property
    def lower(self) -> int:
        return len(self.rows)


def sq_dim_bounds(
    concepts: Matrix, distribution: Distribution | None = None, *, effort: int = 1, budget: Budget | None = None
) -> Iterator[Uncorrelated]:
    """Ever closer bounds, under the uniform distribution by default. They meet unless the budget runs out.

    If none is given, `effort` sets it.
    """
    if not concepts.width:
        raise BadInput("the class has no points, so there is no distribution to take correlations under")
    weights = dict.fromkeys(range(concepts.width), 1) if distribution is None else distribution.masses
    signs, masses = signs_of(concepts)[:, list(weights)], integers(list(weights.values()))
    rows = distinct_up_to_sign(signs)[0]
    # The correlation matrix of such concepts is diagonally dominant, so they are linearly independent.
    known = Uncorrelated(tuple(rows[:1].tolist()), min(len(rows), len(masses)))
    yield known
    budget, signs, chosen = budget or Budget(effort * _WORK), signs[rows], [0]
    to_colour = effort > 0 and not cheap.is_tiny(concepts)
    is_symmetric = distribution is None and not cheap.is_tiny(concepts)
    orbits = cache(lambda: row_orbits(concepts)[rows] if is_symmetric else rows)
    with suppress(Spent):
        while known.lower < known.upper:
            graph = _Graph(signs, masses, known.lower + 1, budget)
            found = graph.extended(chosen)
            if found is None and to_colour:  # the greedy run has ended, and the exponential search is next
                to_colour = False
                yield (known := replace(known, upper=_colouring_bound(signs, masses, known.lower, known.upper)))
                if known.lower == known.upper:
                    return
            if found := found or graph.clique(orbits()):
                chosen, known = found, Uncorrelated(tuple(rows[found].tolist()), known.upper)
            else:
                known = Uncorrelated(known.rows, known.lower, exhausted=True)
            yield known


def _colouring_bound(signs: Integers, masses: Integers, lower: int, upper: int) -> int:
    """An upper bound between the two: if d colours cover the graph for d + 1 concepts, it has no clique that large."""
    if len(signs) ** 2 > _MOST_PAIRS or len(signs) * signs.size > _MOST_PRODUCTS or masses.dtype == object:
        return upper
    correlations, total = np.abs(product(signs, (signs * masses).T)), int(masses.sum())
    while lower < upper:
        tick()
        colours = (lower + upper) // 2
        neighbours = list(map(bits.to_table, bits.pack(correlations <= total // (colours + 1))))
        if _uncoloured((1 << len(signs)) - 1, colours, neighbours.__getitem__):
            lower = colours + 1
        else:
            upper = colours
    return upper


def _uncoloured(left: int, colours: int, neighbours: Callable[[int], int]) -> int:
    """The rows of `left` that greedy colouring leaves over."""
    for _ in range(colours):
        free = left
        while free:
            row = bits.lowest(free)
            left ^= 1 << row
            free &= ~neighbours(row) & left
    return left


class _Graph:
    """Concepts are joined where their correlation is within 1/size of 0. A set of concepts is a bit mask."""

    def __init__(self, signs: Integers, masses: Integers, size: int, budget: Budget) -> None:
        self._signs, self._masses, self._size, self._budget = signs, masses, size, budget
        self._most = sum(masses.tolist()) // size
        self._neighbours = cache(self._find_neighbours)

    def _find_neighbours(self, row: int) -> int:
        self._budget.spend(30_000 + 3 * self._signs.size)
        return bits.table_of(np.abs(product(self._signs, self._signs[row] * self._masses)) <= self._most)

    def extended(self, smaller: list[int]) -> list[int] | None:
        """A clique of the graph's size, if adding one concept to `smaller` gives one."""
        members = self._signs[smaller]
        self._budget.spend(len(members) * self._signs.size // 8)
        joined = np.abs(product(self._signs, (members * self._masses).T)) <= self._most
        if joined[smaller].sum() == len(members) * (len(members) - 1) and joined.all(axis=1).any():
            return [*smaller, int(joined.all(axis=1).argmax())]
        return None

    def clique(self, orbits: bits.Indices) -> list[int] | None:
        """A clique of the graph's size, or None if there is none. `orbits` numbers the orbit of each concept."""
        left = (1 << len(self._signs)) - 1
        while beyond := self._beyond_colours(left, self._size - 1):
            rows = bits.members(beyond)
            row = rows[int(np.bincount(orbits)[orbits[rows]].argmax())]  # a large orbit leaves less for the others
            if found := self._clique_with(row, left):
                return found
            left &= ~bits.table_of(orbits == orbits[row])
        return None

    def _clique_with(self, first: int, left: int) -> list[int] | None:
        stack = [(list[int](), left, 1 << first)]
        while stack:
            chosen, left, untried = stack.pop()
            bit = 1 << (row := untried.bit_length() - 1)
            if untried != bit:
                stack.append((chosen, left ^ bit, untried ^ bit))
            chosen, left = [*chosen, row], left & self._neighbours(row)
            if len(chosen) == self._size:
                return chosen
            if untried := self._beyond_colours(left, self._size - len(chosen) - 1):
                stack.append((chosen, left, untried))
        return None

    def _beyond_colours(self, left: int, colours: int) -> int:
        """The concepts that greedy colouring leaves over. A clique has one of each colour at most, so it needs such."""
        beyond = _uncoloured(left, colours, self._neighbours)
        self._budget.spend((2 + (left ^ beyond).bit_count()) * (_ROW_COST + len(self._signs) // 16))
        return beyond
