"""A listed class: a concept per row, a point per column."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verifier.model import bits
from verifier.model.bits import Indices, Labels, Rows
from verifier.model.domain import Domain
from verifier.model.errors import BadInput
from verifier.model.sample import Sample


@dataclass(frozen=True, eq=False)
class Matrix:
    """Rows are kept as given; `distinct` merges copies. The bits past the last point are 0, and are no labels."""

    domain: Domain
    rows: Rows

    @classmethod
    def from_tables(cls, domain: Domain, tables: Iterable[int]) -> Matrix:
        rows = bits.from_tables(tables, domain.width)
        if bits.to_table(np.bitwise_or.reduce(rows)) >> domain.width:
            raise BadInput(f"a table has a label past the last of its {domain.width} points")
        return cls(domain, rows)

    @classmethod
    def from_labels(cls, domain: Domain, labels: Labels) -> Matrix:
        return cls(domain, bits.pack(labels))

    @property
    def width(self) -> int:
        return self.domain.width

    def __len__(self) -> int:
        return len(self.rows)

    def table(self, row: int) -> int:
        return bits.to_table(self.rows[row])

    def tables(self) -> list[int]:
        return [bits.to_table(row) for row in self.rows]

    def labels(self) -> Labels:
        """Unpacked, a byte per label."""
        return bits.unpack(self.rows, self.width)

    def column(self, point: int) -> Labels:
        self._require_point(point)
        labels: Labels = self.rows[:, point >> 6] & np.uint64(1 << (point & 63)) != 0
        return labels

    def take(self, rows: Indices | Labels | slice) -> Matrix:
        return Matrix(self.domain, self.rows[rows])

    def distinct(self) -> Matrix:
        return self.take(bits.first_occurrences(self.rows))

    def agreeing(self, sample: Sample) -> Labels:
        """Which rows are consistent with the sample."""
        by_word: dict[int, tuple[int, int]] = {}
        for point, label in sample.items():
            self._require_point(point)
            asked, wanted = by_word.get(point >> 6, (0, 0))
            by_word[point >> 6] = asked | 1 << (point & 63), wanted | label << (point & 63)
        agree = np.ones(len(self), np.bool_)
        for word, (asked, wanted) in by_word.items():
            agree &= self.rows[:, word] & np.uint64(asked) == np.uint64(wanted)
        return agree

    def ones(self) -> NDArray[np.int64]:
        """How many rows are true at each point."""
        return bits.column_sums(self.rows, self.width)

    def _require_point(self, point: int) -> None:
        if not 0 <= point < self.width:
            raise BadInput(f"point number {point} is outside the table, which has {self.width} points")
