"""Symmetric functions: the label depends only on how many variables are 1. They have no size."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from verifier.encodings.formula import Assignment, Formula, constant
from verifier.encodings.points import Gates, OpenPoint
from verifier.families import data, terms
from verifier.families.base import CanonicalEncoder, ConceptClass, CubeEncoding, Listing, Ranking, Representation
from verifier.families.closure import afford
from verifier.model import bits
from verifier.model.bits import Indices
from verifier.model.domain import Cube, Domain
from verifier.model.matrix import Matrix
from verifier.model.run import ticking
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance


@dataclass(frozen=True, repr=False)
class SymmetricFunction(Representation):
    """True where the number of variables that are 1 is one of `counts`."""

    domain: Cube
    counts: frozenset[int]

    def label(self, point: int) -> bool:
        self.domain.check(point)
        return point.bit_count() in self.counts

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        return bits.table_of(np.isin(_ones(self.domain), list(self.counts)))

    def label_at(self, point: OpenPoint) -> int:
        n = self.domain.n
        return _by_ones(point.gates, [constant(k in self.counts) for k in range(n + 1)], point.literals[1 : n + 1])

    def to_data(self) -> Any:
        return sorted(self.counts)

    def __str__(self) -> str:
        """The XOR of "at least k variables are 1", over each k at which the label changes."""
        n = self.domain.n
        total = " + ".join(f"x{variable}" for variable in range(1, n + 1))
        changes = (k for k in range(n + 1) if (k in self.counts) != (k - 1 in self.counts))
        parts = (f"sign({total} {'+' if n >= 2 * k - 1 else '-'} {abs(n - 2 * k + 1)})" if k else "1" for k in changes)
        return terms.formula_literal(self.domain, " ^ ".join(parts) or "0")


@dataclass(frozen=True)
class SymmetricFunctions(ConceptClass):
    """The functions of the number of ones."""

    domain: Cube

    name = "symmetric"

    @property
    def symmetries(self) -> Invariance:
        return Invariance.PERMUTING_VARIABLES | Invariance.NEGATING_THE_LABEL

    def _free_counts(self, sample: Sample) -> list[int]:
        """The numbers of ones that no point of the sample has."""
        return sorted(set(range(self.domain.n + 1)) - {point.bit_count() for point in sample})

    def construct(self, sample: Sample) -> SymmetricFunction | None:
        least = SymmetricFunction(self.domain, frozenset(point.bit_count() for point in sample.labelled(True)))
        return least if least.fits(sample) else None

    def count(self, sample: Sample) -> int:
        return 0 if self.construct(sample) is None else 1 << len(self._free_counts(sample))

    @property
    def construct_decides(self) -> bool:
        return True

    def urn(self, sample: Sample) -> Ranking:
        free, true = self._free_counts(sample), frozenset(point.bit_count() for point in sample.labelled(True))

        def concept(rank: int) -> SymmetricFunction:
            return SymmetricFunction(self.domain, true.union(free[place] for place in bits.members(rank)))

        return Ranking(self.count(sample), concept, gaps=False, affine=True)

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        cube, free = self.domain, self._free_counts(sample)
        if (least := self.construct(sample)) is None:
            return Listing.of([], cube)
        afford(self, work=(words := bits.words_for(cube.width) << len(free)), words=words)
        rows, ones = bits.from_tables([least.table(cube)], cube.width), _ones(cube)
        for count in ticking(free):
            rows = np.concatenate([rows, rows | bits.pack((ones == count)[None])])
        return Listing(
            Matrix(cube, rows),
            lambda row: SymmetricFunction(cube, least.counts.union(free[place] for place in bits.members(row))),
        )

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        return _Encoding(formula, self.domain)

    @property
    def canonical_encoder(self) -> CanonicalEncoder:
        from verifier.families.canonical.switches import Switches

        return lambda formula: Switches(
            formula,
            self.domain,
            self.domain.n + 1,
            lambda labels, point: labels[point.bit_count()],
            lambda counts: SymmetricFunction(self.domain, frozenset(counts)),
        )

    def from_data(self, raw: Any) -> Representation:
        counts = frozenset(data.integer(count, 0, self.domain.n) for count in data.items(raw))
        return SymmetricFunction(self.domain, counts)


def _ones(cube: Cube) -> Indices:
    """For each point, how many variables are 1."""
    counts: Indices = np.bitwise_count(np.arange(cube.width))
    return counts


def _by_ones(gates: Gates, labels: list[int], inputs: Iterable[int]) -> int:
    """The literal of `labels` whose index is the number of inputs that are true."""
    for literal in inputs:
        labels = [gates.choose(literal, more, same) for same, more in pairwise(labels)]
    return labels[0]


class _Encoding(CubeEncoding):
    """A variable for the label at each number of ones."""

    def __init__(self, formula: Formula, cube: Cube) -> None:
        super().__init__(formula, cube)
        self._labels = formula.group(cube.n + 1)

    def label(self, point: int) -> int:
        self.domain.check(point)
        return self._labels[point.bit_count()]

    def output(self, inputs: list[int]) -> int:
        return _by_ones(self.formula, self._labels, inputs)

    def decode(self, assignment: Assignment) -> Representation:
        return SymmetricFunction(self.domain, frozenset(k for k, label in enumerate(self._labels) if assignment(label)))
