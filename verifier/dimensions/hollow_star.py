"""The hollow star number."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from operator import and_

import numpy as np

from verifier.dimensions import cheap
from verifier.dimensions.consistency import harder_refutations
from verifier.dimensions.star import with_neighbours
from verifier.model import bits
from verifier.model.bounds import Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, as_sample, literal_masks, numbered_literals
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend
from verifier.model.sample import Sample
from verifier.quantities.quantity import Quantity, maximum


class HollowStarNumber(Quantity[Sample]):
    """The size of the largest sample that fits no concept, though it fits one once any single label is flipped.

    With the class as its own hypotheses, that is also the strong consistency dimension. Bousquet et al. 2020
    study it (second-hand).
    """

    title = "the hollow star number"

    def narrow(self, run: Run) -> Iterator[Result[Sample]]:
        matrix = self.matrix
        # Each neighbour of a hollow star agrees with the others on all but two of its points.
        most = min(matrix.width, len(matrix), cheap.most_agreeing(matrix) + 1)
        yield from maximum(((len(sample), sample) for sample in larger_hollow_stars(matrix)), most)

    def evidence(self, result: Result[Sample]) -> Json:
        return {} if result.found is None else {"lower": numbered_literals(result.found.items())}

    def witness(self, result: Result[Sample]) -> Json:
        return {} if result.found is None else with_neighbours(self.matrix, result.found)


def larger_hollow_stars(matrix: Matrix) -> Iterator[Sample]:
    """Hollow stars of growing size, up to the hollow star number."""
    floor = -1
    if not cheap.is_tiny(matrix):
        if (table := cheap.near_majority_outside(matrix)) is None:
            return
        yield (greedy := greedy_hollow_star(matrix, table))
        floor = len(greedy)
    for found in harder_refutations(matrix, matrix, above=floor):
        yield found.sample


def greedy_hollow_star(matrix: Matrix, table: int) -> Sample:
    """A minimal part, which fits no concept, of the labels of a function outside the class.

    The labels that the fewest concepts have are dropped first, since it takes more of the others.
    """
    spend(10 * matrix.width, len(matrix))
    masks = literal_masks(matrix)
    literals = (2 * np.arange(matrix.width) + bits.labels_of(table, matrix.width)).tolist()
    literals.sort(key=lambda literal: masks[literal].bit_count())
    fit_later = list(accumulate((masks[literal] for literal in reversed(literals)), and_, initial=all_rows(matrix)))
    fit_later.pop()
    kept, fit_kept = [], all_rows(matrix)
    for literal in literals:
        if fit_kept & fit_later.pop():
            kept.append(literal)
            fit_kept &= masks[literal]
    return as_sample(kept)
