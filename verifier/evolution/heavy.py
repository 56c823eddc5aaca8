"""Lemma A.4: Boolean states that record the target on the heavy points, one in each generation."""

from __future__ import annotations

from fractions import Fraction

from verifier.evolution.landscape import Landscape, ScaledFunction
from verifier.evolution.stages import Altered, InitialStage, constant_one
from verifier.evolution.written import Written
from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.model.numbers import Rational


def heavy_points(distribution: Distribution, w: int) -> list[int]:
    """The points that weigh at least 1/w, which are W_D in Feldman 2008, Lemma A.4."""
    return [point for point, mass in distribution.masses.items() if mass * w >= distribution.total]


def light_part(distribution: Distribution, w: int) -> Distribution | None:
    """The distribution on the points that weigh less than 1/w, or None if there are none."""
    light = [(point, mass) for point, mass in distribution.masses.items() if mass * w < distribution.total]
    return Distribution(light) if light else None


def _still(points: int, tolerance: Fraction) -> Landscape:
    """One state, which computes 1."""
    end = {"values": (Fraction(1),) * points, "tolerance": tolerance, "neighbours": {"end": 1}}
    return Written({"start": "end", "representations": {"end": end}}, points)


class Recording(InitialStage):
    """The landscape of Feldman 2008, Lemma A.4, which records the target on the points of weight at least 1/w.

    Mark i is the target's label on heavy point i, as long as errors are below 1/(2w). `rest` then evolves the other
    points, with the heavy ones fixed. It is made for `light_part` and starts at the constant 1, as `Seeded` and
    `Lowered` do. Its tolerances, and so its errors, shrink with the weight of those points.
    """

    def __init__(
        self, distribution: Distribution, points: int, w: int, drift: Rational, rest: Landscape | None = None
    ) -> None:
        if w < 1 or max(distribution.masses) >= points:
            raise BadInput("w must be at least 1, and the distribution must lie on the points")
        if rest and rest.scaled(rest.start) != constant_one(points):
            raise BadInput(f"the landscape for the light points must start at the constant 1, on {points} points")
        self.heavy, self._ones = heavy_points(distribution, w), constant_one(points)
        light = light_part(distribution, w)
        self._share = Fraction(light.total, distribution.total) if light and rest else Fraction(1)
        self._rest = rest if light and rest else _still(points, Fraction(1, w))
        super().__init__(len(self.heavy), Fraction(1, w), drift)

    def _fixed(self, record: str, function: ScaledFunction) -> ScaledFunction:
        numerators = list(function.numerators)
        for point, mark in zip(self.heavy, record, strict=False):
            numerators[point] = function.denominator if mark == "1" else -function.denominator
        fixed = ScaledFunction(tuple(numerators), function.denominator)
        return fixed if fixed.denominator == 1 else fixed.times(Fraction(1))  # in lowest terms

    def early_function(self, record: str) -> ScaledFunction:
        return self._fixed(record, self._ones)

    def marks(self) -> dict[str, Fraction]:
        return {"0": self.drift, "1": 1 - 2 * self.drift}

    def following(self, record: str) -> Landscape:
        return Altered(self._rest, lambda function: self._fixed(record, function), self._share)
