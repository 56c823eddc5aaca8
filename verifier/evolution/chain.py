"""The mutator's chain for one target. States are made as they are reached, and merged by kind and performance.

Two states of N(A) merge if they agree in performance, in the learner's state and in the number of queries asked. For
quick bounds, unlikely states are left out and fractions are rounded outwards.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from verifier.evolution.landscape import Landscape, Target
from verifier.evolution.selection import EXACT, Fitness, Pool
from verifier.model.limits import Limit, check_memory, fits_in_memory
from verifier.model.run import ticking

CHAIN_STATES = Limit("CHAIN_STATES", 200_000, "states")

_BYTES_PER_LABEL = 32
"""A state holds its function, and so do its neighbours and its query."""


def check_room(landscape: Landscape, states: int, job: str, instead: str) -> None:
    """Refuse a `job` that needs more `states` of this landscape than the limits allow, advising `instead`."""
    CHAIN_STATES.check(states, job, instead)
    check_memory(_BYTES_PER_LABEL * states * landscape.labels_held, job, instead)


def has_room(landscape: Landscape, steps: int) -> bool:
    """Whether the limits allow a chain with so many steps one more."""
    # The worst chain so far is kept too.
    return steps < CHAIN_STATES.value and fits_in_memory(2 * _BYTES_PER_LABEL * landscape.labels_held * steps)


@dataclass(frozen=True)
class Experiment:
    """A landscape, a kind of fitness and what counts as success: all that a run needs but its target.

    Success is a performance above `goal` after exactly `generations`, or if `ever` at any generation up to it.
    """

    landscape: Landscape
    goal: Fraction
    generations: int
    fitness: Fitness = EXACT
    starts: tuple[Hashable, ...] | None = None
    """By default the landscape's own."""
    anywhere: bool = False
    """Start from every state of R instead."""
    ever: bool = False


class Transition(NamedTuple):
    """One generation from a state: its neighbours by number, and the pools from which selection may draw."""

    neighbours: tuple[int, ...]
    pools: tuple[Pool, ...]

    def following(self) -> dict[int, float]:
        """The states that can follow, each with a rough upper bound on its probability."""
        following: dict[int, float] = {}
        for later, chance in self._moves():
            following[later] = max(chance, following.get(later, 0.0))
        return following

    def _moves(self) -> Iterator[tuple[int, float]]:
        for pool in self.pools:
            certain = sum(weight for _, weight in pool.certain)
            for position, weight in pool.certain:
                yield self.neighbours[position], float(weight / certain)
            for position, weight in pool.optional:
                yield self.neighbours[position], float(weight / (certain + weight))


class StateIndex:
    """Numbers the states of a landscape as they are met. The first of those that merge stands for them all."""

    def __init__(self, landscape: Landscape, target: Target) -> None:
        self.landscape, self.target = landscape, target
        self.states: list[Hashable] = []
        self.performances: list[Fraction] = []
        self._numbers: dict[Hashable, int] = {}
        self._merged: dict[Hashable, int] = {}

    def number(self, state: Hashable) -> int:
        if (number := self._numbers.get(state)) is None:
            performance = self.target.performance(self.landscape, state)
            key = self.landscape.kind(state), performance.numerator, performance.denominator
            number = self._numbers[state] = self._merged.setdefault(key, len(self.states))
            if number == len(self.states):
                self.states.append(state)
                self.performances.append(performance)
        return number

    def name(self, number: int) -> str:
        """What the landscape calls the state with this number."""
        return self.landscape.name(self.states[number])

    def starts(self, experiment: Experiment) -> list[int]:
        if not experiment.anywhere:
            return list(dict.fromkeys(map(self.number, experiment.starts or [self.landscape.start])))
        for state in ticking(self.landscape.roots()):
            self.number(state)
        for state in ticking(self.states):  # the list grows on the way
            for neighbour in self.landscape.neighbourhood(state).neighbours:
                self.number(neighbour)
            check_room(self.landscape, len(self.states), "starting from every state", "use one start")
        return list(range(len(self.states)))


class Chain(StateIndex):
    """The mutator's Markov chain for one target, explored as far as the experiment's generations reach.

    States less likely than `negligible` are not expanded. If `exact`, no transition is rounded. A state without a
    transition was too unlikely, too far or past the limit, and counts against both bounds.
    """

    def __init__(self, experiment: Experiment, target: Target, negligible: float = 0, *, exact: bool = False) -> None:
        super().__init__(experiment.landscape, target)
        self.experiment, self.negligible, self.exact = experiment, negligible, exact
        self.origins = self.starts(experiment)
        self.steps: dict[int, Transition] = {}
        self.following: dict[int, dict[int, float]] = {}
        self.reach = dict.fromkeys(self.origins, 1.0)
        """Roughly, the probability of the likeliest path. It decides only what is worth a step."""
        self.full = False
        self._explore()
        self.depths = distances(self.origins, self.following)
        self.complete = all(state in self.steps for state, d in self.depths.items() if d < experiment.generations)

    def succeeds(self, state: int) -> bool:
        return self.performances[state] > self.experiment.goal

    def _explore(self) -> None:
        improved = dict.fromkeys(self.origins)
        for _ in range(self.experiment.generations):
            frontier, improved = improved, {}
            for state in ticking(frontier):
                if state not in self.steps:
                    if self.reach[state] < self.negligible:
                        continue
                    if not has_room(self.landscape, len(self.steps)):
                        self.full = True
                        return
                    self._add_step(state)
                for later, chance in self.following[state].items():
                    if (reach := self.reach[state] * chance) > self.reach.get(later, -1):
                        self.reach[later], improved[later] = reach, None
            if not improved:
                return

    def _add_step(self, state: int) -> None:
        neighbourhood = self.landscape.neighbourhood(self.states[state])
        if self.experiment.ever and self.succeeds(state):
            neighbourhood = neighbourhood._replace(neighbours=neighbourhood.neighbours[:1], chances=(Fraction(1),))
        neighbours = tuple(map(self.number, neighbourhood.neighbours))
        performances = tuple(self.performances[neighbour] for neighbour in neighbours)
        self.steps[state] = step = Transition(
            neighbours, self.experiment.fitness.pools(neighbourhood, performances, self.exact)
        )
        self.following[state] = step.following()


def distances(sources: Iterable[int], moves: Mapping[int, Iterable[int]]) -> dict[int, int]:
    """The fewest `moves` from any of the `sources` to each state that they reach."""
    found = dict.fromkeys(sources, 0)
    queue = list(found)
    for state in ticking(queue):
        for later in moves.get(state, ()):
            if later not in found:
                found[later] = found[state] + 1
                queue.append(later)
    return found


def reversed_moves(moves: Mapping[int, Iterable[int]]) -> dict[int, list[int]]:
    """For each state, those that have a move to it."""
    earlier = defaultdict(list)
    for state, following in moves.items():
        for later in following:
            earlier[later].append(state)
    return earlier
