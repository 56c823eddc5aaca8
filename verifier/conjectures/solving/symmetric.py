"""Looking among the classes that a group keeps. Finding none proves nothing about other classes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations
from typing import Self

import numpy as np

from verifier.checker.unknowns.circuits import NEVER, Circuit, Subcube, UnknownClass, on_subcubes
from verifier.conjectures.judges import Judge
from verifier.conjectures.rows import Rows
from verifier.conjectures.solving.exclusion import GLANCE
from verifier.conjectures.solving.problem import Problem
from verifier.conjectures.solving.proposals import Proposer
from verifier.model.bits import Indices
from verifier.model.errors import TooLarge
from verifier.model.run import tick
from verifier.symmetry.orbits import least_in_orbit
from verifier.symmetry.signed_groups import SignedGroup

_MOST_CONCEPTS_UNGUIDED = 128
"""Where the solver knows little of the claim, it proposes blindly, and large classes take long to judge."""


class _Orbits:
    """Of functions, and of the samples of each size once they are asked for."""

    def __init__(self, group: SignedGroup) -> None:
        self.group = group
        leaders, self.number_of = np.unique(group.orbits_of_functions(), return_inverse=True)
        self.leaders: list[int] = leaders.tolist()
        self._samples: dict[int, tuple[Indices, Indices]] = {}

    @cached_property
    def functions(self) -> Indices:
        return np.arange(1 << self.group.points, dtype=np.uint32).view(np.int32)

    def samples(self, size: int) -> tuple[Indices, Indices]:
        """All with so many labels, sorted, and the least in each one's orbit. A sample is its points, then its ones."""
        if size not in self._samples:
            points = self.group.points
            chosen = np.array(list(combinations(range(points), size)), np.intp).reshape(math.comb(points, size), size)
            ones = (1 << chosen) @ (np.arange(1 << size) >> np.arange(size)[:, None] & 1)
            samples = np.sort((ones[:, -1:] << points | ones).ravel())
            everything = np.arange(1 << points)
            moves = zip(self.group.images(everything, flipping=False), self.group.images(everything), strict=True)
            fixed, labels = np.divmod(samples, 1 << points)
            images = [sets[fixed] << points | functions[labels] & sets[fixed] for sets, functions in moves]
            least = least_in_orbit(len(samples), [samples.searchsorted(each) for each in images])
            self._samples[size] = samples, samples[least]
        return self._samples[size]


class SymmetricClass(UnknownClass):
    """A class that a group keeps, with a member for each orbit of functions."""

    def __init__(self, circuit: Circuit, orbits: _Orbits, members: Sequence[int]) -> None:
        super().__init__(circuit, orbits.group.points, members)
        self._orbits, self._literals = orbits, np.array(members)

    def like(self, members: Sequence[int], within: Self | None = None) -> Self:
        return type(self)(self.circuit, self._orbits, members)

    @property
    def functions(self) -> Sequence[int]:
        return self._orbits.leaders

    def holds(self, function: int) -> int:
        return self.members[int(self._orbits.number_of[function])]

    def representative(self, subcube: Subcube) -> Subcube:
        samples, least = self._orbits.samples(subcube[0].bit_count())
        return divmod(int(least[samples.searchsorted(subcube[0] << self.points | subcube[1])]), 1 << self.points)

    def subcubes(self, size: int) -> list[Subcube]:
        return [divmod(sample, 1 << self.points) for sample in np.unique(self._orbits.samples(size)[1]).tolist()]

    def distinct_point_sets(self, size: int) -> list[int]:
        return sorted({fixed for fixed, _ in self.subcubes(size)})

    def _functions_by_orbit(self, subcube: Subcube) -> Indices:
        """How many functions of each orbit lie in the subcube."""
        tick()
        inside = self._orbits.number_of[self._orbits.functions & subcube[0] == subcube[1]]
        return np.bincount(inside, minlength=len(self.members))

    @on_subcubes
    def some(self, subcube: Subcube) -> int:
        return self.any(self._literals[self._functions_by_orbit(subcube) > 0].tolist())

    @on_subcubes
    def many(self, subcube: Subcube) -> int:
        counts = self._functions_by_orbit(subcube)
        ways, earlier = self._literals[counts > 1].tolist(), NEVER
        for single in self._literals[counts == 1].tolist():
            ways.append(self.all([earlier, single]))
            earlier = self.any([earlier, single])
        return self.any(ways)


def _class_under(group: SignedGroup, circuit: Circuit, points: int) -> SymmetricClass:
    orbits = _Orbits(group)
    return SymmetricClass(circuit, orbits, [-circuit.variable() for _ in orbits.leaders])


def proposer_under(group: SignedGroup, judge: Judge, problem: Problem, most_clauses: float = math.inf) -> Proposer:
    """A search among the classes that the group keeps. Raises `TooLarge` if the formula would be."""
    problem = problem if problem.helpers else replace(problem, theorems=())  # they would only cost time here
    formula = problem.on_class(group.points, partial(_class_under, group), most_clauses)
    unguided = most_clauses < math.inf and not problem.is_guided
    return Proposer(formula, judge, _MOST_CONCEPTS_UNGUIDED if unguided else math.inf)


def ever_smaller_under(group: SignedGroup, judge: Judge, problem: Problem, work: float, rows: Rows) -> Iterator[Rows]:
    """Counterexamples that the group keeps, with ever fewer concepts than `rows`. If it keeps none at all, one `()`."""
    if not rows:
        proposer = proposer_under(group, judge, problem)
        if (outcome := proposer.search(work)) is None or (not outcome and proposer.undecided):
            return
        yield (rows := proposer.found)
    with suppress(TooLarge):
        while rows and (proposer := proposer_under(group, judge, problem.with_fewer_concepts(len(rows)))).search(
            GLANCE
        ):
            yield (rows := proposer.found)
