"""A candidate class as rows of text, which hash, sort and pickle cheaply."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from verifier.families.base import Listing
from verifier.families.explicit import Explicit
from verifier.families.tables import table_text, text_table
from verifier.model.domain import Cube, Points
from verifier.model.matrix import Matrix

Rows = tuple[str, ...]
"""A class, as distinct rows such as "00011"."""


def rows_of(points: int, tables: Iterable[int]) -> Rows:
    """The sorted rows of the functions with these tables on so many points."""
    return tuple(sorted(table_text(table, points) for table in tables))


def size_of(rows: Rows) -> tuple[int, int]:
    """Its points and its concepts. Of two classes, the smaller is the one for which this is less."""
    return len(rows[0]), len(rows)


def rows_of_mask(points: int, mask: int) -> Rows:
    """The sorted rows of the class that holds each function whose table is a set bit of `mask`."""
    return tuple(row for row, table in _all_rows(points) if mask >> table & 1)


@cache
def _all_rows(points: int) -> list[tuple[str, int]]:
    return [(row, text_table(row)) for row in rows_of(points, range(1 << points))]


def listed(rows: Rows, *, on_cube: bool = False) -> tuple[Explicit, Listing]:
    """The class with these rows, and its listing. If so asked, 2^n points are those of the cube, in its order."""
    points = len(rows[0])
    domain = Cube(points.bit_length() - 1) if on_cube and points.bit_count() == 1 else Points.numbered(points)
    matrix = Matrix.from_tables(domain, map(text_table, rows))
    concepts = Explicit(matrix.domain, matrix.rows)
    return concepts, Listing(matrix, concepts.concept)
