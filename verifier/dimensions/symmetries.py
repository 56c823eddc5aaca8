"""The orbits of a class's symmetries. Once a search has tried one member of an orbit first, it can drop them all."""

from __future__ import annotations

import numpy as np

from verifier.model.bits import Indices
from verifier.model.domain import Points
from verifier.model.literals import splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.row_finder import RowFinder
from verifier.symmetry.automorphisms import Group
from verifier.symmetry.orbits import least_in_orbit


def on_splitting_points(matrix: Matrix) -> tuple[list[int], Matrix]:
    """One point for each way in which points split the rows, and the matrix on just those."""
    points = list(splitting_columns(matrix))
    if len(points) == matrix.width:
        return points, matrix
    return points, Matrix.from_labels(Points.numbered(len(points)), matrix.labels()[:, points])


def literal_orbits(matrix: Matrix) -> Indices:
    """For each literal, the least of its orbit."""
    return least_in_orbit(2 * matrix.width, Group([matrix]).generators)


def small_subgroup(matrix: Matrix, most: int) -> Indices:
    """A group of at most `most` symmetries, or just the identity: a row for each, with the image of each literal."""
    group = Group([matrix])
    elements = group.identity[None, :]
    for _, moves in reversed(group.levels):
        if len(elements) * len(moves) > most:
            break
        elements = moves[:, elements].reshape(-1, 2 * matrix.width).astype(np.intp)
    return elements


def row_orbits(matrix: Matrix) -> Indices:
    """For each row, the least of its orbit. The rows are distinct."""
    labels, finder = matrix.labels(), RowFinder(matrix)
    moves = [
        finder.find(Matrix.from_labels(matrix.domain, labels[:, images[::2] >> 1] ^ (images[::2] & 1 == 1)))
        for images in Group([matrix]).generators
    ]
    return least_in_orbit(len(matrix), moves)
