"""A matrix by columns. The literal 2x + b says that point x has label b, and a set of rows is a bit mask."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from verifier.model import bits
from verifier.model.matrix import Matrix
from verifier.model.row_finder import RowFinder
from verifier.model.sample import Sample


def all_rows(matrix: Matrix) -> int:
    """The mask of every row of the matrix."""
    return (1 << len(matrix)) - 1


def literal_masks(matrix: Matrix) -> list[int]:
    """For each literal, the rows that have it."""
    rows = all_rows(matrix)
    masks: list[int] = []
    for words in bits.chunks(matrix.rows.shape[1], 64 * len(matrix)):
        points = min(64 * words.stop, matrix.width) - 64 * words.start
        for column in bits.pack(np.ascontiguousarray(bits.unpack(matrix.rows[:, words], points).T)):
            true = bits.to_table(column)
            masks += rows ^ true, true
    return masks


def splitting_columns(matrix: Matrix) -> dict[int, int]:
    """One point for each way in which points split the rows, with the rows that are true there."""
    masks = literal_masks(matrix)
    first: dict[int, int] = {}
    for point in range(matrix.width):
        first.setdefault(min(masks[2 * point], masks[2 * point + 1]), point)
    return {point: masks[2 * point + 1] for side, point in first.items() if side}


def rows_outside(matrix: Matrix, other: Matrix) -> int:
    """The rows of `matrix` that `other` lacks."""
    return bits.table_of(RowFinder(other).find(matrix) < 0)


def as_sample(literals: Iterable[int]) -> Sample:
    """The sample that has these literals."""
    return Sample((literal >> 1, bool(literal & 1)) for literal in literals)


def numbered(literal: int) -> int:
    """The literal as a certificate writes it: the number of its point from 1, negative for the label 0."""
    return (literal >> 1) + 1 if literal & 1 else -(literal >> 1) - 1


def numbered_literals(labels: Iterable[tuple[int, int]]) -> list[int]:
    """The same for points with their labels."""
    return [numbered(2 * point + bool(label)) for point, label in labels]


def lacked_by(table: int, points: int) -> list[int]:
    """The literals that would be counterexamples to this function."""
    literals: list[int] = (2 * np.arange(points) + ~bits.labels_of(table, points)).tolist()
    return literals
