"""A class as a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verifier.model.matrix import Matrix
from verifier.model.numbers import counted
from verifier.present.escaping import printable
from verifier.present.parts import Paragraph, Part, Table, phrase

_MOST_CONCEPTS, _MOST_POINTS = 128, 64


def class_parts(matrix: Matrix, names: Sequence[str]) -> Iterator[Part]:
    """A table with a concept per row, as far as a page can show them. Without `names`, the rows are numbered."""
    corner, points = matrix.take(slice(_MOST_CONCEPTS)), range(min(matrix.width, _MOST_POINTS))
    columns = [corner.column(point) for point in points]
    rows = [
        [phrase(names[row] if names else row + 1), *(phrase(int(column[row])) for column in columns)]
        for row in range(len(corner))
    ]
    yield Table("", ["concept", *(printable(matrix.domain.name(point)) for point in points)], rows, keys=1)
    if (len(rows), len(points)) != (len(matrix), matrix.width):
        yield Paragraph(
            f"Only the first {counted(len(rows), 'concepts')} and {counted(len(points), 'points')} are shown."
        )
