"""The rows of two communication matrices: Alice's input x names a concept, and Bob's input y is the point.

They have no size. Equal rows are one concept.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from verifier.checker.clauses import sum_at_least
from verifier.encodings.formula import FALSE, Assignment, Formula, constant
from verifier.families import data
from verifier.families.base import (
    CanonicalEncoder,
    CanonicalEncoding,
    ConceptClass,
    CubeEncoding,
    Listing,
    Representation,
)
from verifier.families.closure import afford
from verifier.families.decision_list import DecisionList, DecisionLists
from verifier.families.settings import Settings
from verifier.families.threshold import orbits as threshold_orbits
from verifier.families.threshold.definition import Threshold, Thresholds
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.model.matrix import Matrix
from verifier.model.run import ticking
from verifier.model.sample import NO_SAMPLE, Sample


@dataclass(frozen=True)
class OddMaxBit(ConceptClass):
    """True where the smallest index i with x_i = y_i = 1 is odd, as Feldman defines it. With no such index, false."""

    domain: Cube

    name = "oddmaxbit"

    def row(self, x: Sequence[bool]) -> DecisionList:
        """The decision list in the proof of Lemma 5.9."""
        rules = tuple(((index,), index % 2 == 1) for index, bit in enumerate(x, 1) if bit)
        return DecisionList(self.domain, rules, False)

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        cube = self.domain
        afford(self, work=(words := cube.width * bits.words_for(cube.width)), words=words)
        rows = bits.from_tables([0], cube.width)
        for index in ticking(range(cube.n, 0, -1)):
            ones = bits.from_tables([cube.variable_tables[index - 1]], cube.width)
            rows = np.concatenate([rows, rows | ones if index % 2 else rows & ~ones])
        return Listing(Matrix(cube, rows), lambda x: self.row(cube.bits(x))).distinct().agreeing(sample)

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        return _OddMaxBitEncoding(formula, self)

    @property
    def canonical_encoder(self) -> CanonicalEncoder:
        """An even index matters just if an odd one follows it, so a row is an x whose last index is odd."""
        from verifier.families.canonical.switches import Switches

        def build(places: list[int]) -> DecisionList:
            return self.row([place in places for place in range(self.domain.n)])

        def encode(formula: Formula) -> CanonicalEncoding:
            def label(x: list[int], point: int) -> int:
                return _first_is_odd(formula, x, [*map(constant, self.domain.bits(point))])

            member = Switches(formula, self.domain, self.domain.n, label, build)
            for place in range(1, self.domain.n, 2):
                formula.add(-member.choices[place], *member.choices[place + 1 :: 2])
            return member

        return encode

    def from_data(self, raw: Any) -> Representation:
        found = DecisionLists(self.domain).from_data(raw).to_data()
        terms = [term for term, _ in found["rules"]]
        row = self.row([[index] in terms for index in range(1, self.domain.n + 1)])
        data.require(row.to_data() == found, "the decision list is not a row of ODDMAXBIT")
        return row


def _first_is_odd(formula: Formula, x: list[int], y: list[int]) -> int:
    output = FALSE
    for index, both in reversed(list(enumerate(zip(x, y, strict=True), 1))):
        output = formula.choose(formula.all_of(both), constant(index % 2 == 1), output)
    return output


class _OddMaxBitEncoding(CubeEncoding):
    def __init__(self, formula: Formula, family: OddMaxBit) -> None:
        super().__init__(formula, family.domain)
        self._family = family
        self._x = formula.group(family.domain.n)

    def output(self, inputs: list[int]) -> int:
        return _first_is_odd(self.formula, self._x, inputs)

    def decode(self, assignment: Assignment) -> Representation:
        return self._family.row([assignment(bit) for bit in self._x])


@dataclass(frozen=True)
class Ghr(ConceptClass):
    """sign(1 + Σ_{j<2m} y_j Σ_{i<m} 2^i (x_{i,2j} + x_{i,2j+1})), for 4m² bits x and 2m bits y in ±1.

    Feldman gives only the dimensions of the function of Goldmann, Håstad and Razborov. This form has not been compared
    with their paper. The weight of y_j can be any even number from -2(2^m - 1) to 2(2^m - 1).
    """

    domain: Cube

    name = "ghr"

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        context = settings.context
        return cls(Cube(2 * settings.required("m", context.n // 2 if isinstance(context, Cube) else None)))

    @property
    def m(self) -> int:
        return self.domain.n // 2

    @property
    def _heaviest(self) -> int:
        return (2 << self.m) - 2

    def row(self, x: Sequence[Sequence[bool]]) -> Threshold:
        """The halfspace of an x with m rows and 4m columns."""
        weights = (
            sum(2 * (line[2 * j] + line[2 * j + 1] - 1) << i for i, line in enumerate(x)) for j in range(self.domain.n)
        )
        return Threshold(self.domain, (1, *weights))

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        cube, choices = self.domain, self._heaviest + 1
        words = bits.words_for(cube.width) * choices**cube.n
        afford(self, work=8 * words, words=words)
        weights = np.ones((choices**cube.n, cube.n + 1), np.int16)
        weights[:, 1:] = 2 * np.indices((choices,) * cube.n, np.int16).reshape(cube.n, len(weights)).T - self._heaviest
        matrix = Matrix(cube, threshold_orbits.tables(weights, cube))
        return Listing(matrix, lambda row: Threshold(cube, tuple(weights[row].tolist()))).distinct().agreeing(sample)

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        return _GhrEncoding(formula, self)

    def from_data(self, raw: Any) -> Representation:
        found = Thresholds(self.domain).from_data(raw)
        first, *others = found.to_data()
        fits = first == 1 and all(weight % 2 == 0 and abs(weight) <= self._heaviest for weight in others)
        data.require(fits, "the halfspace is not a row of GHR")
        return found

    def __str__(self) -> str:
        return f"ghr:m={self.m}"


class _GhrEncoding(CubeEncoding):
    def __init__(self, formula: Formula, family: Ghr) -> None:
        super().__init__(formula, family.domain)
        self._family = family
        formula.reserve(4 * family.m**2 << family.m)
        self._x = formula.grid(family.m, 4 * family.m)

    def output(self, inputs: list[int]) -> int:
        products = [
            (1 << i, self.formula.xor(bit, -inputs[column // 2]))
            for i, line in enumerate(self._x)
            for column, bit in enumerate(line)
        ]
        return sum_at_least(self.formula, products, 0)

    def decode(self, assignment: Assignment) -> Representation:
        return self._family.row([[assignment(bit) for bit in line] for line in self._x])
