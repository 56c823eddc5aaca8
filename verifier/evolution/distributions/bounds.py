"""A lower bound on success throughout a region, and the comparisons that keep it low.

The bound is set against the chain at one distribution of the region. The difference between the two values is a sum
over that chain's states and generations: the chance of being there, times what is lost in that one step. So while they
differ, some state that this chain really meets has an open comparison that loses something.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from verifier.evolution.arithmetic import NEVER, SURELY, Number, most_bits, rounded_down
from verifier.evolution.chain import Transition, distances, has_room
from verifier.evolution.distributions.regions import Border, Place, Region, Spot
from verifier.evolution.distributions.steps import Steps
from verifier.evolution.success import induction
from verifier.model.iterators import last
from verifier.model.run import ticking

_TRACKED_GENERATIONS = 256
_REMEMBERED_SPOTS = 8


@dataclass(frozen=True)
class PlaceChain:
    """The steps in a place from the states that are followed, and the first generation at which each state is met."""

    place: Place
    steps: dict[int, Transition]
    following: dict[int, dict[int, float]]
    depths: dict[int, int]


class Whereabouts:
    """Roughly, the chance of each state of a chain at each generation. It decides only which comparison comes first."""

    def __init__(self, chain: PlaceChain, start: int, generations: int) -> None:
        self._depths = distances([start], chain.following)
        self._chances = [{start: 1.0}]
        for _ in ticking(range(min(generations, _TRACKED_GENERATIONS))):
            later: dict[int, float] = defaultdict(float)
            for state, chance in self._chances[-1].items():
                for neighbour, move in chain.following.get(state, {}).items():
                    later[neighbour] = min(1.0, later[neighbour] + chance * move)
            self._chances.append(later)

    def at(self, generation: int) -> Mapping[int, float]:
        """The chances at this generation, for every state that can be met then."""
        return self._chances[generation] if generation < len(self._chances) else self.up_to(generation)

    def up_to(self, generation: int) -> Mapping[int, float]:
        """A stand-in for those at any generation up to this one: the sooner a state is met, the likelier."""
        return {state: 1 / (1 + depth) for state, depth in self._depths.items() if depth <= generation}


class TargetBounds:
    """Bounds for one target. A state is followed once the chain at some spot meets it, and until then counts as 0."""

    def __init__(self, steps: Steps, *, exact: bool) -> None:
        self.steps, self.exact = steps, exact
        self.starts, self.generations = steps.table.starts, steps.table.experiment.generations
        self.followed: set[int] = set()
        self.obstacle: str | None = None
        """The limit that has lowered a bound: "states" or "digits"."""
        self.work = 0
        self._bits = most_bits()
        self.at = lru_cache(_REMEMBERED_SPOTS)(self._at)

    def _at(self, spot: Spot) -> tuple[Number, PlaceChain]:
        """The bound at one distribution, and its chain."""
        chain = self._chain(spot, self._follow)
        return self._worst_start(chain)[0], chain

    def _follow(self, state: int) -> bool:
        if state not in self.followed:
            if not has_room(self.steps.table, len(self.followed)):
                self.obstacle = "states"
                return False
            self.followed.add(state)
        return True

    def _chain(self, place: Place, follows: Callable[[int], bool]) -> PlaceChain:
        chain = PlaceChain(place, {}, {}, dict.fromkeys(self.starts, 0))
        queue = list(self.starts)
        for state in ticking(queue):
            if chain.depths[state] < self.generations and follows(state):
                step = chain.steps[state] = self.steps.step(state, place)
                chain.following[state] = step.following()
                for later in chain.following[state]:
                    if later not in chain.depths:
                        chain.depths[later] = chain.depths[state] + 1
                        queue.append(later)
        return chain

    def _values(self, chain: PlaceChain) -> Iterator[dict[int, Number]]:
        """The bound from each state with 0, 1, ... generations left, in one dictionary, until none can change."""
        decides = chain.place.decides
        values = {state: SURELY if decides(self.steps.success(state)) else NEVER for state in chain.depths}
        yield values
        for _ in induction(chain, values, self.generations, self._kept, highest=False):
            self.work += len(values)
            yield values

    def _worst_start(self, chain: PlaceChain) -> tuple[Number, int]:
        values = last(self._values(chain))
        return min((values[start], start) for start in self.starts)

    def _kept(self, value: Number) -> Number:
        if self.exact and value.q.bit_length() > self._bits:
            self.exact, self.obstacle = False, "digits"
        return value if self.exact else rounded_down(value)

    def on(self, region: Region, spot: Spot) -> tuple[Number, Iterator[Border]]:
        """The bound on the region, and open comparisons that keep it below that at the spot, the costliest first."""
        _, real = self.at(spot)
        chain = self._chain(region, self.followed.__contains__)
        bound, start = self._worst_start(chain)
        return bound, self._open_comparisons(region, spot, chain, Whereabouts(real, start, self.generations))

    def _open_comparisons(
        self, region: Region, spot: Spot, chain: PlaceChain, whereabouts: Whereabouts
    ) -> Iterator[Border]:
        real = self.at(spot)[1].steps
        losses: dict[tuple[int, bool], float] = defaultdict(float)
        """By state, and whether it is the test of success that loses."""
        for state, chance in whereabouts.at(self.generations).items():
            if spot.decides(success := self.steps.success(state)) and not region.decides(success):
                losses[state, True] = chance
        differing = {state for state, step in real.items() if step.pools is not chain.steps[state].pools}
        costliest: dict[int, tuple[float, list[Number]]] = {}

        def weigh(chances: Mapping[int, float], values: Mapping[int, Number]) -> None:
            for state in differing.intersection(chances):
                step = chain.steps[state]
                if (lost := _least(real[state], values) - _least(step, values)) > 0:
                    losses[state, False] += (loss := chances[state] * float(lost))
                    if state not in costliest or loss > costliest[state][0]:
                        costliest[state] = loss, [values.get(neighbour, NEVER) for neighbour in step.neighbours]

        generation, values = self.generations, {}
        for values in islice(self._values(chain), min(self.generations, sys.maxsize) if differing else 0):
            generation -= 1
            weigh(whereabouts.at(generation), values)
        if generation and values:  # they stopped changing
            weigh(whereabouts.up_to(generation - 1), values)
        for state, is_success in sorted(losses, key=losses.__getitem__, reverse=True):
            if is_success or real[state].neighbours != chain.steps[state].neighbours:  # success may end the run
                yield self.steps.success(state)
            else:
                yield from self.steps.explanation(state, region, spot, costliest[state][1])


def _least(step: Transition, values: Mapping[int, Number]) -> Number:
    around = [values.get(neighbour, NEVER) for neighbour in step.neighbours]
    return min(pool.mean(around, highest=False) for pool in step.pools)
