"""An evolutionary algorithm (R, Neigh, μ, t) for one n and ε, and the performance of its representations."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple

from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.model.numbers import Rational, counted, exact, show
from verifier.statistical.functions import Values, values


class ScaledFunction(NamedTuple):
    """A function as whole numbers over one denominator, in lowest terms, which makes its performance one product."""

    numerators: tuple[int, ...]
    denominator: int

    @classmethod
    def of(cls, function: Values) -> ScaledFunction:
        common = math.lcm(*(value.denominator for value in function))
        return cls(tuple(value.numerator * (common // value.denominator) for value in function), common)

    @property
    def values(self) -> Values:
        return tuple(Fraction(numerator, self.denominator) for numerator in self.numerators)

    def plus(self, other: ScaledFunction) -> ScaledFunction:
        pairs = zip(self.numerators, other.numerators, strict=True)
        sums = [numerator * other.denominator + added * self.denominator for numerator, added in pairs]
        return _lowest(sums, self.denominator * other.denominator)

    def times(self, factor: Fraction) -> ScaledFunction:
        return _lowest(
            [numerator * factor.numerator for numerator in self.numerators], self.denominator * factor.denominator
        )


def _lowest(numerators: list[int], denominator: int) -> ScaledFunction:
    common = math.gcd(denominator, *numerators)
    return ScaledFunction(tuple(numerator // common for numerator in numerators), denominator // common)


@dataclass(frozen=True)
class Needs:
    """What an algorithm's analysis asks for. Adversarial errors stay strictly below `error`."""

    generations: int
    samples: int
    error: Fraction


class Neighbourhood(NamedTuple):
    """A state's neighbours, itself first, with their mutation probabilities and its tolerance."""

    neighbours: tuple[Hashable, ...]
    chances: tuple[Fraction, ...]
    tolerance: Fraction


class Landscape(ABC):
    """An evolutionary algorithm (R, Neigh, μ, t), as in Feldman 2008, Section 2.3.

    A state is any hashable value, and names a representation. The methods depend on their arguments alone.
    """

    start: Hashable
    needs: Needs | None = None
    labels_held = 1
    """How many values a state keeps in memory."""
    is_written_out = False
    """Whether all states are at hand and checked, so that a certificate may as well hold them whole."""

    @abstractmethod
    def function(self, state: Any) -> Iterable[Rational]:
        """A value in [-1, 1] for each point."""

    @abstractmethod
    def neighbours(self, state: Any) -> Mapping[Any, Rational]:
        """Neigh and μ: each neighbour, the state itself among them, with its mutation probability."""

    @abstractmethod
    def tolerance(self, state: Any) -> Rational:
        """t: the change in performance from which a mutation of the state is beneficial or deleterious."""

    def roots(self) -> Iterable[Hashable]:
        """R is these and all that they can mutate into."""
        return [self.start]

    def name(self, state: Any) -> str:
        """What answers and messages call the state."""
        return str(state)

    def kind(self, state: Any) -> Hashable:
        """States of one kind and one performance are merged.

        So they need equal tolerances, and neighbours that pair up in probability, kind and performance.
        """
        kind: Hashable = state
        return kind

    def scaled(self, state: Any) -> ScaledFunction:
        """The state's function, checked and over one denominator."""
        try:
            return ScaledFunction.of(values(self.function(state)))
        except BadInput as error:
            raise self.broken(state, error) from None

    def on_points(self, state: Any, points: int) -> ScaledFunction:
        """The state's function, which is refused unless it has a value for each of so many points."""
        function = self.scaled(state)
        if (found := len(function.numerators)) != points:
            raise self.broken(
                state, f"it has {counted(found, 'values')}, and the class has {counted(points, 'points')}"
            )
        return function

    def neighbourhood(self, state: Any) -> Neighbourhood:
        """The state's neighbours, their probabilities and its tolerance. Refuses any that break a rule of the model."""
        neighbours, tolerance = self.neighbours(state), self.tolerance(state)
        try:
            return _neighbourhood(state, neighbours, tolerance)
        except BadInput as error:
            raise self.broken(state, error) from None

    def broken(self, state: Hashable, rule: str | BadInput) -> BadInput:
        """The error to raise for a state that breaks this rule."""
        return BadInput(f"state {self.name(state)!r:.80}: {rule}")


def _neighbourhood(state: Hashable, neighbours: Mapping[Any, Rational], tolerance: Rational) -> Neighbourhood:
    if not isinstance(neighbours, Mapping):
        raise BadInput("its neighbours must map each state to a mutation probability")
    if state not in neighbours:
        raise BadInput("a state must be one of its own neighbours")
    ordered = {state: neighbours[state], **neighbours}
    chances = tuple(_positive(chance, "a mutation probability") for chance in ordered.values())
    if (total := sum(chances)) != 1:
        raise BadInput(f"its mutation probabilities must sum to 1, not {show(total):.40}")
    return Neighbourhood(tuple(ordered), chances, _positive(tolerance, "its tolerance"))


def _positive(given: Rational, what: str) -> Fraction:
    number = given if isinstance(given, Fraction) else exact(str(given) if isinstance(given, bool) else given, what)
    if number.numerator <= 0:
        raise BadInput(f"{what} must be above 0, not {show(number):.40}")
    return number


class Target:
    """The ideal function, as ±1, under a distribution."""

    def __init__(self, labels: Values, distribution: Distribution) -> None:
        self.labels, self.distribution = labels, distribution
        self._signed = [distribution.masses.get(point, 0) * int(label) for point, label in enumerate(labels)]

    def performance(self, landscape: Landscape, state: Hashable) -> Fraction:
        """E[r·f], for the function r of the landscape's state (Feldman 2008, Section 2.3)."""
        numerators, denominator = landscape.on_points(state, len(self._signed))
        return Fraction(sum(map(mul, numerators, self._signed)), denominator * self.distribution.total)

    @property
    def best_constant(self) -> Fraction:
        """The performance of the better of 1 and -1."""
        return Fraction(abs(sum(self._signed)), self.distribution.total)
