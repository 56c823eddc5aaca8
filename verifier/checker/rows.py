"""Matrices of bits, and the one check of a symmetry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from verifier.checker.errors import require
from verifier.checker.limits import ticking


def transposed(rows: Sequence[int], width: int) -> list[int]:
    """Bit i of the x-th number is bit x of the i-th row."""
    blocks = (rows[start : start + 4096] for start in reversed(range(0, len(rows), 4096)))  # so that few texts are held
    text = "".join("".join([format(row, f"0{width}b") for row in reversed(block)]) for block in ticking(blocks))
    starts = reversed(range(width))
    return [int(text[start::width] or "0", 2) for start in (ticking(starts) if len(rows) > 1024 else starts)]


def literals_of(table: int, width: int) -> list[int]:
    """The literal that the table has at each point."""
    return [x if label == "1" else -x for x, label in enumerate(format(table, f"0{width}b")[::-1][:width], 1)]


def table_with(labels: Iterable[bool]) -> int:
    """The table with these labels, the first point first."""
    return int("".join("01"[label] for label in labels)[::-1] or "0", 2)


def unsigned(table: int, width: int) -> int:
    """The table or its negation, whichever is 0 at the first point."""
    return table ^ (1 << width) - 1 if table & 1 else table


class Rows:
    """Tables on `width` points. A set of them is an int with a bit for each row."""

    def __init__(self, tables: Iterable[int], width: int) -> None:
        self.tables, self.width = list(tables), width

    def __len__(self) -> int:
        return len(self.tables)

    def __contains__(self, table: int) -> bool:
        return table in self._distinct

    @cached_property
    def _distinct(self) -> set[int]:
        return set(self.tables)

    @cached_property
    def _blocks(self) -> list[Rows]:
        """Few enough rows at a time to hold as text."""
        return [Rows(self.tables[start : start + 1024], self.width) for start in range(0, len(self), 1024)]

    @cached_property
    def columns(self) -> list[int]:
        """For each point, the set of rows that are 1 there."""
        return transposed(self.tables, self.width)

    @property
    def ones(self) -> list[int]:
        """For each point, the number of rows that are 1 there."""
        return [column.bit_count() for column in self.columns]

    @cached_property
    def everything(self) -> int:
        """The set of all rows."""
        return (1 << len(self)) - 1

    def having(self, literal: int) -> int:
        """The set of rows with this label."""
        return self.columns[literal - 1] if literal > 0 else self.columns[-literal - 1] ^ self.everything

    def fitting(self, literals: Iterable[int]) -> int:
        """The set of rows with all these labels."""
        rows = self.everything
        for literal in literals:
            rows &= self.having(literal)
        return rows

    def splits(self, alive: int) -> set[int]:
        """One side of each way in which a point splits this set of rows."""
        return {min(alive & column, alive & ~column) for column in self.columns} - {0}

    def at(self, literals: Sequence[int]) -> Rows:
        """The rows on new points. A row is 1 at the i-th if it has the i-th of these labels."""
        return Rows(transposed(list(map(self.having, literals)), len(self)), len(literals))

    def up_to_sign(self) -> Rows:
        """One row for each table and its negation."""
        return Rows(dict.fromkeys(unsigned(table, self.width) for table in self.tables), self.width)

    def images(self, symmetry: Sequence[int]) -> Iterator[int]:
        """The image of each row under a signed permutation of the points, which is read as `at` reads it."""
        require_permutation(symmetry, self.width, "point")
        for block in ticking(self._blocks):
            yield from block.at(symmetry).tables

    def are_kept_by(self, symmetry: Sequence[int], *, up_to_sign: bool = False) -> bool:
        """Whether the image of each row is a row, or with `up_to_sign`, the image or its negation."""
        negation = (1 << self.width) - 1 if up_to_sign else 0
        return all(image ^ negation in self for image in set(self.images(symmetry)) - self._distinct)


def require_permutation(images: Sequence[int], size: int, of: str) -> None:
    """Raises `Rejected` unless the images are 1 to `size`, each once, up to sign. `of` says what they number."""
    require(sorted(map(abs, images)) == list(range(1, size + 1)), f"a symmetry must name each {of} once")
