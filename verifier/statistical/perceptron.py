"""A learner for halfspaces under a known distribution: a perceptron on expected updates, which lists nothing.

Write χ_i(g) = E[g·x_i], with x_0 = 1. The perceptron's output g is w·x clipped to [-1, 1], and its expected update
E[(f - g)·x_i] is χ_i(f) - χ_i(g). The second term does not depend on the target f. So the learner asks for each χ_i(f)
once, to within τ, and then makes every update from these answers a_i. It moves the weight with the largest gap
a_i - χ_i(g) by a multiple δ of τ that is at least τ short of the gap, until every gap is below 2τ.
The sign of g usually gets there long before g does, and then takes its place.

It ends. Let H be the convex function with H(0) = 0 whose slope is the clipped value. Each update lowers
E[H(w·x)] - a·w + τ·|w|₁ by at least δ²/2, from 0. While a·w - τ·|w|₁ ≤ E|w·x|, that is at least -1/2, since
H(z) ≥ |z| - 1/2. Legal answers keep the inequality true, and the learner stops if it fails. So there are at most 1/τ²
updates, whatever the answers.

It is right. If f has whole weights u of total W, then E|f - g| ≤ E[(f - g)·(u·x)] ≤ 3τW. Where the sign of g is wrong,
|f - g| ≥ 1, so that sign has performance at least 1 - 6τW. With τ ≤ ε/(7W), there is τ/4 to spare for a sample.
"""

from __future__ import annotations

import math
from fractions import Fraction
from operator import mul
from typing import NamedTuple

import numpy as np

from verifier.families.basis import Basis
from verifier.model.distribution import Distribution
from verifier.model.domain import Cube
from verifier.model.integers import Integers, signs_of
from verifier.model.logarithms import ceil_log2
from verifier.model.run import ticking
from verifier.statistical.functions import sign_rows
from verifier.statistical.protocol import Correlation, Cost, Hypothesis, Learner, Step
from verifier.statistical.rules import LEARNER_LABELS


class Bisection(NamedTuple):
    """The cells of the parameters that are known, and the range of the next. Cell c reaches from c·τ to (c + 1)·τ."""

    cells: tuple[int, ...]
    low: int
    high: int

    @property
    def middle(self) -> int:
        return (self.low + self.high) // 2


class Perceptron(Learner):
    """Learns the halfspaces of total weight at most `weight` to performance 1 - ε, and outputs a halfspace.

    `points` is the distribution, or a sample whose shares differ from it by at most `tolerance` in all.
    """

    start: Bisection

    def __init__(self, cube: Cube, weight: int, points: Distribution, epsilon: Fraction) -> None:
        LEARNER_LABELS.check((cube.n + 1) * cube.width, "this learner", "use fewer variables")
        basis = Basis(cube).listing.matrix
        self.functions, self._inputs, self.points = sign_rows(basis), signs_of(basis), points
        self.resolution = math.ceil(7 * max(1, weight) / epsilon)
        """1/τ."""
        self.tolerance = Fraction(1, 4 * self.resolution)
        self.start = Bisection((), -self.resolution, self.resolution)
        self.cost = Cost(len(basis) * ceil_log2(2 * self.resolution), self.tolerance / 2)

    def step(self, state: Bisection) -> Step:
        if len(state.cells) < len(self.functions):
            cut = Fraction(state.middle, self.resolution)
            return Correlation(self.functions[len(state.cells)], self.tolerance, [cut])
        sums = np.array(self.weights(state.cells), object) @ self._inputs
        return Hypothesis(1 if value > 0 else -1 for value in sums)

    def update(self, state: Bisection, answer: int) -> Bisection:
        low, high = (state.middle, state.high) if answer else (state.low, state.middle)
        return Bisection(state.cells, low, high) if high - low > 1 else self.start._replace(cells=(*state.cells, low))

    def weights(self, cells: tuple[int, ...]) -> list[int]:
        """The perceptron's last weights, in units of τ, if each χ_i(f) is taken to be the middle of its cell."""
        total, one = self.points.total, self.resolution
        kind = np.int64 if total * one**2 < 2**62 else object  # no sum of weights passes 1/τ²
        inputs = self._inputs[:, list(self.points.masses)].astype(kind)
        masses = np.array(list(self.points.masses.values()), kind)
        weights, sums = [0] * len(cells), np.zeros(len(masses), kind)
        # These and the gaps are in units of τ/(2·total), so that they are whole.
        answers = [(2 * cell + 1) * total for cell in cells]

        def gaps_of(outputs: Integers) -> list[int]:
            found = (inputs @ (masses * outputs)).tolist()
            return [answer - 2 * output for answer, output in zip(answers, found, strict=True)]

        for _ in ticking(range(one**2)):
            gaps = gaps_of(np.clip(sums, -one, one))
            gap = max(gaps, key=abs)
            length = abs(gap) // (2 * total) - 1
            promised = sum(map(mul, answers, weights)) - 2 * total * sum(map(abs, weights))
            if length < 1 or promised > 2 * one * int(masses @ np.abs(sums)):
                break
            if max(map(abs, gaps_of(np.where(sums > 0, one, -one)))) < 4 * total:
                break
            position, change = gaps.index(gap), length if gap > 0 else -length
            weights[position] += change
            sums += change * inputs[position]
        return weights
