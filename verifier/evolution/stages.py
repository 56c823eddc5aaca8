"""Two ways to build on a landscape: change what its states compute, or put a stage before its start."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from verifier.evolution.landscape import Landscape, ScaledFunction
from verifier.model.errors import BadInput
from verifier.model.numbers import Rational, exact, show


def constant_one(points: int) -> ScaledFunction:
    """The function that is 1 on so many points."""
    return ScaledFunction((1,) * points, 1)


def _listed(function: ScaledFunction) -> list[Rational]:
    """The values, as plain integers if the function is Boolean."""
    return list(function.numerators if function.denominator == 1 else function.values)


class Altered(Landscape):
    """The same states and mutations. `alter` gives a new function for each, and tolerances are scaled by `factor`."""

    def __init__(
        self, landscape: Landscape, alter: Callable[[ScaledFunction], ScaledFunction], factor: Fraction = Fraction(1)
    ) -> None:
        self.landscape, self.alter, self.factor, self.start = landscape, alter, factor, landscape.start

    def scaled(self, state: Hashable) -> ScaledFunction:
        return self.alter(self.landscape.scaled(state))

    def function(self, state: Hashable) -> list[Rational]:
        return _listed(self.scaled(state))

    def neighbours(self, state: Hashable) -> Mapping[Any, Rational]:
        return self.landscape.neighbours(state)

    def roots(self) -> Iterable[Hashable]:
        return self.landscape.roots()

    def tolerance(self, state: Hashable) -> Fraction:
        return self.landscape.neighbourhood(state).tolerance * self.factor

    def name(self, state: Hashable) -> str:
        return self.landscape.name(state)


@dataclass(frozen=True, slots=True)
class Later:
    """A state of the landscape that follows a stage, with what the stage has recorded."""

    record: str
    state: Hashable


class InitialStage(Landscape):
    """Records a mark in each of `steps` generations, and then runs the landscape that `following` gives.

    Until then a state is the string of marks. A mutation that is not wanted has probability `drift`.
    """

    def __init__(self, steps: int, tolerance: Rational, drift: Rational) -> None:
        self.steps, self._tolerance, self.drift = steps, exact(tolerance, "the tolerance"), exact(drift, "the drift")
        if not 0 < 2 * self.drift < 1:
            raise BadInput(f"the drift must be above 0 and below 1/2, not {show(self.drift):.40}")
        self._following = cache(self.following)
        self.start = self._after("")

    @abstractmethod
    def early_function(self, record: str) -> ScaledFunction: ...

    @abstractmethod
    def marks(self) -> Mapping[str, Fraction]:
        """The mutation probability of each next mark. They sum to 1 - drift."""

    @abstractmethod
    def following(self, record: str) -> Landscape: ...

    def _after(self, record: str) -> str | Later:
        return record if len(record) < self.steps else Later(record, self._following(record).start)

    def roots(self) -> Iterator[Hashable]:
        yield self.start
        for record in map("".join, product(self.marks(), repeat=self.steps)):
            yield from (Later(record, root) for root in self._following(record).roots())

    def scaled(self, state: str | Later) -> ScaledFunction:
        if isinstance(state, str):
            return self.early_function(state)
        return self._following(state.record).scaled(state.state)

    def function(self, state: str | Later) -> list[Rational]:
        return _listed(self.scaled(state))

    def neighbours(self, state: str | Later) -> Mapping[Any, Rational]:
        if isinstance(state, str):
            return {state: self.drift} | {self._after(state + mark): chance for mark, chance in self.marks().items()}
        neighbourhood = self._following(state.record).neighbourhood(state.state)
        return {
            Later(state.record, neighbour): chance
            for neighbour, chance in zip(neighbourhood.neighbours, neighbourhood.chances, strict=True)
        }

    def tolerance(self, state: str | Later) -> Rational:
        return self._tolerance if isinstance(state, str) else self._following(state.record).tolerance(state.state)

    def name(self, state: str | Later) -> str:
        if isinstance(state, str):
            return f"[{state}]"
        return f"[{state.record}] {self._following(state.record).name(state.state)}"


class Lowered(InitialStage):
    """From the constant 1 to the landscape's start, in steps that stay neutral while errors are below tolerance/4."""

    def __init__(self, landscape: Landscape, tolerance: Rational, drift: Rational) -> None:
        self.landscape, self._goal = landscape, landscape.scaled(landscape.start)
        if (width := exact(tolerance, "the tolerance")) <= 0:
            raise BadInput(f"the tolerance must be above 0, not {show(width):.40}")
        self._ones = constant_one(len(self._goal.numerators))
        lowest = Fraction(min(self._goal.numerators, default=1), self._goal.denominator)
        super().__init__(math.ceil(2 * (1 - lowest) / width), width, drift)

    def early_function(self, record: str) -> ScaledFunction:
        done = Fraction(len(record), self.steps)
        return self._ones.times(1 - done).plus(self._goal.times(done))

    def marks(self) -> dict[str, Fraction]:
        return {"-": 1 - self.drift}

    def following(self, record: str) -> Landscape:
        return self.landscape
