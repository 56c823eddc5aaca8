"""Convex sets of distributions, cut out by comparisons of performances.

A performance is linear in the distribution D, and so is a constant, since ΣD = 1. So each comparison is form·D ≥ 0 or
form·D > 0, and its negation is the other kind. Keeping the two kinds apart is what makes ties and zero weights count.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import NamedTuple

import numpy as np

from verifier.evolution.landscape import ScaledFunction
from verifier.model.run import current_budget
from verifier.solvers.simplex import maximise

Masses = tuple[int, ...]
"""A distribution, as a whole mass for each point."""


class HalfSpace(NamedTuple):
    """The distributions D with form·D ≥ 0, or if `strict` with form·D > 0. The form is in lowest terms."""

    form: tuple[int, ...]
    strict: bool

    @property
    def opposite(self) -> HalfSpace:
        return HalfSpace(tuple(-entry for entry in self.form), not self.strict)

    def holds(self, masses: Masses) -> bool:
        return bool(sum(map(mul, self.form, masses)) >= self.strict)

    @property
    def is_everything(self) -> bool:
        return min(self.form) >= self.strict


class Border(NamedTuple):
    """A comparison: the distributions for which it holds, and those for which it fails."""

    yes: HalfSpace
    no: HalfSpace
    always: bool | None
    """Its outcome, if that is the same for every distribution."""

    @classmethod
    def at(cls, function: ScaledFunction, level: Fraction, *, strict: bool = False) -> Border:
        """Whether the mean of the function is at least `level`, or if `strict` above it."""
        form = [value * level.denominator - level.numerator * function.denominator for value in function.numerators]
        yes = HalfSpace(_lowest(form), strict)
        return cls(yes, no := yes.opposite, True if yes.is_everything else False if no.is_everything else None)

    def sides(self, masses: Masses) -> tuple[HalfSpace, HalfSpace]:
        """The side that holds this distribution, and the other."""
        return (self.yes, self.no) if self.yes.holds(masses) else (self.no, self.yes)


class Span(NamedTuple):
    """Bounds on a mean, and the comparison that would halve them."""

    low: Fraction
    high: Fraction
    halving: Border | None = None


@dataclass(frozen=True)
class Spot:
    """One distribution, at which every comparison is decided."""

    masses: Masses

    def decides(self, border: Border) -> bool | None:
        return border.yes.holds(self.masses)

    def span(self, function: ScaledFunction) -> Span:
        mean = Fraction(sum(map(mul, function.numerators, self.masses)), function.denominator * sum(self.masses))
        return Span(mean, mean)


@dataclass(frozen=True)
class Region:
    """The distributions in all of the `facts`. The `walls` are those among them that may not follow from the rest."""

    facts: frozenset[HalfSpace] = frozenset()
    walls: tuple[HalfSpace, ...] = ()

    def decides(self, border: Border) -> bool | None:
        """The outcome of the comparison, or None if it is not among the facts."""
        return True if border.yes in self.facts else False if border.no in self.facts else border.always

    def span(self, function: ScaledFunction) -> Span:
        """The function's range, halved for as long as the facts say in which half its mean is."""
        low, high = (Fraction(pick(function.numerators), function.denominator) for pick in (min, max))
        while low < high:
            halving = Border.at(function, middle := (low + high) / 2)
            if (above := self.decides(halving)) is None:
                return Span(low, high, halving)
            low, high = (middle, high) if above else (low, middle)
        return Span(low, high)

    def cut(self, side: HalfSpace) -> Region:
        return Region(self.facts | {side}, (*self.walls, side))

    def knowing(self, *implied: HalfSpace) -> Region:
        return Region(self.facts.union(implied), self.walls)


Place = Spot | Region
Farkas = dict[HalfSpace, int]
"""Positive multipliers that show half-spaces to have no distribution in common.

The weighted sum of the forms is negative at every point, or it is nowhere positive and some half-space is strict.
"""


def common_distribution(sides: Sequence[HalfSpace]) -> Masses | Farkas:
    """A distribution in all of these half-spaces, of which there is at least one, or the proof that there is none.

    It maximises δ ≤ 1 over x ≥ 0, with Σx ≥ δ, and form·x ≥ δ for a strict side and ≥ 0 for another. Scaling x
    shows that the optimum is 1 or 0, and in the second case the dual solution is the proof.
    """
    points = len(sides[0].form)
    point_of = {tuple(side.form[point] for side in sides): point for point in reversed(range(points))}
    rows = [[*(-side.form[point] for point in point_of.values()), int(side.strict)] for side in sides]
    rows += [[-1] * len(point_of) + [1], [0] * len(point_of) + [1]]
    bounds = [0] * (len(rows) - 1) + [1]
    program = (np.array(part, object) for part in ([rows], bounds, rows[-1]))
    optimum = maximise(next(program), next(program), next(program), current_budget())
    *weights, slack = map(int, optimum.primal[0])
    if not slack:
        multipliers = _lowest(list(map(int, optimum.dual[0][: len(sides)])))
        return {side: multiplier for side, multiplier in zip(sides, multipliers, strict=True) if multiplier}
    masses = dict(zip(point_of.values(), weights, strict=True))
    return _lowest([masses.get(point, 0) for point in range(points)])


def _lowest(numbers: Sequence[int]) -> tuple[int, ...]:
    common = math.gcd(*numbers) or 1
    return tuple(number // common for number in numbers)
