"""Threshold functions: the sign of w0 + w1 x1 + ... + wn xn, with the variables read as ±1.

The weights are integers and the sum is never 0. Size is the sum of their absolute values. A least size is odd: with
an even one every sum is at least 2 away from 0, so any weight can move a step towards 0. Representations therefore
have odd size, which also rules out ties.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, cast

import numpy as np

from verifier.checker.clauses import Clauses, sum_at_least
from verifier.encodings.arithmetic import Vote
from verifier.encodings.formula import TRUE, Assignment, Formula
from verifier.encodings.points import OpenPoint
from verifier.families import data
from verifier.families.base import ConceptClass, CubeEncoding, Listing, Representation
from verifier.families.closure import afford
from verifier.families.explicit import Explicit
from verifier.families.terms import formula_literal
from verifier.families.threshold import orbits as threshold_orbits
from verifier.families.urns import Polytope
from verifier.model import bits
from verifier.model.domain import Cube, Domain, Points
from verifier.model.matrix import Matrix
from verifier.model.numbers import show
from verifier.model.run import ticking
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance

_MOST_UPDATES, _MOST_UPDATED_CELLS = 2**14, 2**29
_MOST_DRAWN_VARIABLES = 12


@dataclass(frozen=True, repr=False)
class Threshold(Representation):
    """True where the sum is positive."""

    domain: Cube
    weights: tuple[int, ...]
    """The constant's, then those of x1, ..., xn."""

    @property
    def threshold_weights(self) -> tuple[int, ...]:
        return self.weights

    @property
    def size(self) -> int:
        return sum(map(abs, self.weights))

    def label(self, point: int) -> bool:
        voters = zip(self.weights, [True, *self.domain.bits(point)], strict=True)
        return sum(weight if bit else -weight for weight, bit in voters) > 0

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        weights = np.array([self.weights], np.int64 if self.size < 2**62 else object)
        return bits.table_of(threshold_orbits.sums(weights, self.domain)[0] > 0)

    def label_at(self, point: OpenPoint) -> int:
        gates = cast(Clauses, point.gates)  # a sum needs only what all gates have
        return sum_at_least(gates, zip(self.weights, point.literals, strict=False), 1)

    def to_data(self) -> Any:
        return list(self.weights)

    def __str__(self) -> str:
        constant, *others = self.weights
        parts = [(w, f"x{v}" if abs(w) == 1 else f"{abs(w)}*x{v}") for v, w in enumerate(others, 1)]
        text = " ".join(f"{'+-'[w < 0]} {part}" for w, part in [*parts, (constant, str(abs(constant)))] if w)
        return formula_literal(self.domain, f"sign({text[2:] if text[0] == '+' else '-' + text[2:]})")


class VotingRule(Threshold):
    """Weights that are not negative, written with the quota that those voting 1 must reach."""

    def __str__(self) -> str:
        constant, *votes = self.weights
        quota = (sum(votes) - constant) // 2 + 1
        return f"voting:[{show(quota)}; {', '.join(map(show, votes))}]"


@dataclass(frozen=True)
class Thresholds(ConceptClass):
    """The halfspaces of the cube: signs of integer-weighted sums, within the bound on total weight."""

    domain: Cube
    weight: int | None = None

    name = "threshold"
    measure = "weight"
    least_size = 1
    bisect_sizes = True
    size_proof = "weight"

    def enough_size(self, sample: Sample | None = None) -> int:
        return self.within_bound((self.domain.n + 1) * threshold_orbits.largest_weight_needed(self.domain.n))

    def orbits(self) -> list[threshold_orbits.Orbit]:
        """The class up to permuting and negating the n + 1 weights, lightest first."""
        return threshold_orbits.orbits(self, self.domain, self.weight)

    @property
    def symmetries(self) -> Invariance:
        return Invariance.NPN | Invariance.EXCHANGING_THE_CONSTANT

    def one_per_orbit(self) -> list[Representation]:
        return [Threshold(self.domain, orbit.weights) for orbit in self.orbits()]

    @property
    def contained_in(self) -> dict[str, int | None]:
        return {"threshold": self.weight}

    def count(self, sample: Sample) -> int | None:
        return None if sample else sum(orbit.size for orbit in self.orbits())

    def construct(self, sample: Sample) -> Representation | None:
        """A short run of the perceptron, which on many variables is far quicker than the solver."""
        if self.domain.n <= _MOST_DRAWN_VARIABLES or not sample:
            return None
        rows, weights = np.array(self._agreements(sample)), np.zeros(self.domain.n + 1, np.int64)
        for _ in ticking(range(min(_MOST_UPDATES, _MOST_UPDATED_CELLS // rows.size))):
            sums = rows @ weights
            if sums.min() > 0:
                found = Threshold(self.domain, _odd_integers(list(map(Fraction, weights.tolist()))))
                return found if found.size == self.within_bound(found.size) else None
            weights += rows[sums.argmin()]
        return None

    def _agreements(self, sample: Sample) -> list[list[int]]:
        """For each point, ±1 as the constant and each variable agree with its label or not."""
        return [[1 if bit == label else -1 for bit in (True, *self.domain.bits(x))] for x, label in sample.items()]

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        cube, orbits = self.domain, self.orbits()
        words = sum(orbit.size for orbit in orbits) * bits.words_for(cube.width)
        afford(self, work=8 * words, words=words)
        weights = np.concatenate([np.empty((0, cube.n + 1), np.int16), *(orbit.members() for orbit in orbits)])
        matrix = Matrix(cube, threshold_orbits.tables(weights, cube))
        return Listing(matrix, lambda row: Threshold(cube, tuple(weights[row].tolist()))).agreeing(sample)

    def urn(self, sample: Sample) -> Polytope | None:
        n = self.domain.n
        if n > _MOST_DRAWN_VARIABLES:
            return None
        rows = self._agreements(sample)
        bounds, largest = [1] * len(rows), threshold_orbits.largest_weight_needed(n) + 1  # 1 more makes a sum odd
        if self.weight is not None and self.weight < (n + 1) * largest:
            rows += map(list, product((1, -1), repeat=n + 1))
            bounds += [-(self.weight - 1 | 1)] * (2 << n)
            largest = self.weight
        return Polytope(
            rows, bounds, 2, n + 1, largest, lambda w: Threshold(self.domain, tuple(w)) if sum(w) % 2 else None
        )

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        return _Encoding(formula, self)

    def on_sample(self, sample: Sample) -> tuple[Explicit, Explicit]:
        """The sample as one concept on its own points, and the constant and the variables as a basis there."""
        points = Points.numbered(len(sample))
        voters = np.array([[True, *self.domain.bits(point)] for point in sample], np.bool_)
        parts = np.array([list(sample.values())], np.bool_), voters.reshape(len(sample), self.domain.n + 1).T
        labels, basis = (Explicit.of(Matrix.from_labels(points, part)) for part in parts)
        return labels, basis

    def from_data(self, raw: Any) -> Representation:
        found = Threshold(self.domain, tuple(map(data.integer, data.items(raw, self.domain.n + 1))))
        data.require(found.size % 2, "the weights must have an odd sum, which rules out ties")
        data.at_most(found.size, self.weight, self.measure)
        return found


class _Encoding(CubeEncoding):
    def __init__(self, formula: Formula, family: Thresholds) -> None:
        super().__init__(formula, family.domain)
        self._weights = formula.arithmetic.weights(family.domain.n + 1, family.weight)
        self._outcomes: dict[tuple[int, ...], int] = {}

    def output(self, inputs: list[int]) -> int:
        voters = (TRUE, *inputs)
        if voters not in self._outcomes:
            self._outcomes[voters] = self.formula.variable()
            self.formula.arithmetic.votes.append(Vote(self._outcomes[voters], self._weights, voters))
        return self._outcomes[voters]

    def decode(self, assignment: Assignment) -> Representation:
        return Threshold(self.domain, _odd_integers(assignment.weights(self._weights)))


def _odd_integers(weights: list[Fraction]) -> tuple[int, ...]:
    """Integer weights with an odd sum, and the same sign wherever the sum was not 0."""
    scale = Fraction(math.lcm(*(w.denominator for w in weights)), math.gcd(*(w.numerator for w in weights)) or 1)
    constant, *others = (int(weight * scale) for weight in weights)
    if (constant + sum(others)) % 2 == 0:
        constant += -1 if constant > 0 else 1
    return (constant, *others)
