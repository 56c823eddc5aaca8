"""Every function on a finite domain. It has no size."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from verifier.encodings.formula import Assignment, Formula
from verifier.families.base import CanonicalEncoder, ConceptClass, Encoding, Listing, Representation
from verifier.families.closure import afford
from verifier.families.settings import Settings
from verifier.families.tables import Table, read_table
from verifier.model import bits
from verifier.model.domain import Cube, Domain
from verifier.model.matrix import Matrix
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance


@dataclass(frozen=True)
class Everything(ConceptClass):
    """Every function on the domain."""

    name = "all"

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        if settings.has("points"):
            return cls(settings.points())
        if settings.has("length") or settings.has("letters"):
            return cls(settings.words())
        return cls(settings.cube() if settings.has("n") or settings.context is None else settings.context)

    @property
    def holds_every_function(self) -> bool:
        return True

    @property
    def symmetries(self) -> Invariance:
        return Invariance.NPN if isinstance(self.domain, Cube) else Invariance.NEGATING_THE_LABEL

    def count(self, sample: Sample) -> int:
        sample.check(self.domain)
        return 1 << self.domain.width - len(sample)

    def construct(self, sample: Sample) -> Table:
        sample.check(self.domain)
        labels = np.zeros(self.domain.width, np.bool_)
        labels[sample.labelled(True)] = True
        return Table(self.domain, bits.table_of(labels))

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        width = self.domain.width
        afford(self, work=(words := Everything.count(self, sample) * bits.words_for(width)), words=words)
        rows = bits.from_tables([Everything.construct(self, sample).labels], width)
        for point in reversed(range(width)):
            if point not in sample:
                rows = np.concatenate([rows, rows | bits.from_tables([1 << point], width)])
        matrix = Matrix(self.domain, rows)
        return Listing(matrix, lambda row: Table(self.domain, matrix.table(row)))

    def encode(self, formula: Formula, sample: Sample | None = None) -> Encoding:
        return _Encoding(formula, self.domain)

    @property
    def canonical_encoder(self) -> CanonicalEncoder | None:
        if (points := self.domain.size) is None:
            return None
        from verifier.families.canonical.switches import Switches

        def build(true: list[int]) -> Table:
            return Table(self.domain, sum(1 << point for point in true))

        return lambda formula: Switches(formula, self.domain, points, list.__getitem__, build)

    def from_data(self, raw: Any) -> Representation:
        return read_table(raw, self.domain)


class _Encoding(Encoding):
    def __init__(self, formula: Formula, domain: Domain) -> None:
        super().__init__(formula, domain)
        self._labels: dict[int, int] = defaultdict(formula.variable)

    def label(self, point: int) -> int:
        self.domain.check(point)
        return self._labels[point]

    def decode(self, assignment: Assignment) -> Representation:
        return Everything(self.domain).construct(Sample((x, assignment(label)) for x, label in self._labels.items()))
