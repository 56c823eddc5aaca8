"""Theorem A.3: Boolean representations, with a hash of the point in place of each biased coin."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cache

from verifier.evolution.hashing import Hash, HashFamily
from verifier.evolution.landscape import Landscape, ScaledFunction
from verifier.evolution.stages import Altered, InitialStage, Lowered, constant_one
from verifier.model.errors import BadInput
from verifier.model.numbers import Rational, counted
from verifier.model.run import ticking


def compare(value: Fraction, coins: int, bits: int) -> int:
    """The Boolean value, ±1, that stands for a real `value` (Feldman 2008, Theorem A.3).

    For uniform `coins` below 2^bits, its mean is at least `value`, and at most 2^(1 - bits) above it.
    """
    return 1 if coins <= _cutoff(value, bits) else -1


def _cutoff(value: Fraction, bits: int) -> int:
    """The largest coins that stand for 1."""
    return ((value.denominator + value.numerator) << bits - 1) // value.denominator


def independence(generations: int, samples: int, neighbours: int = 3) -> int:
    """The k for which a k-wise independent hash covers every point drawn in a run.

    Each of the `generations` draws `samples` points for each of its `neighbours`. The paper's s covers one sample, but
    later states depend on it.
    """
    return neighbours * generations * samples


def lightness(draws: int, epsilon: Fraction) -> int:
    """A w such that, if no point weighs over 1/w, so many `draws` are distinct with probability at least 1 - ε/4."""
    return max(1, math.ceil(2 * draws * (draws - 1) / epsilon))


def hashed(landscape: Landscape, member: Hash, bits: int) -> Landscape:
    """The landscape with a Boolean Ψ_r in place of each φ_r, for the hash `member` with values below 2^bits."""

    @cache
    def hashes(points: int) -> list[int]:
        return [member(point) for point in ticking(range(points))]

    def boolean(function: ScaledFunction) -> ScaledFunction:
        numerators, denominator = function
        cutoffs = {numerator: _cutoff(Fraction(numerator, denominator), bits) for numerator in set(numerators)}
        pairs = zip(hashes(len(numerators)), numerators, strict=True)
        return ScaledFunction(tuple([1 if coins <= cutoffs[numerator] else -1 for coins, numerator in pairs]), 1)

    return Altered(landscape, boolean)


class Seeded(InitialStage):
    """N′, with initialization. States that compute 1 flip the seed, and hashed states then lead down to the start.

    The landscape's own start is reached after `delay` generations.
    """

    def __init__(self, landscape: Landscape, family: HashFamily, tolerance: Rational, drift: Rational) -> None:
        self.family, self._lowered = family, Lowered(landscape, tolerance, drift)
        self._points = len(landscape.scaled(landscape.start).numerators)
        if self._points > 1 << family.n:
            raise BadInput(f"a hash of {counted(family.n, 'bits')} cannot tell {self._points} points apart")
        super().__init__(family.seed_bits, tolerance, drift)
        self.delay = self.steps + self._lowered.steps

    def early_function(self, record: str) -> ScaledFunction:
        return constant_one(self._points)

    def marks(self) -> dict[str, Fraction]:
        return dict.fromkeys("01", (1 - self.drift) / 2)

    def following(self, record: str) -> Landscape:
        return hashed(self._lowered, self.family.member(int(record, 2)), self.family.bits)
