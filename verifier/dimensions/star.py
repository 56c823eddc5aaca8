"""Stars: a sample that fits a concept, the centre, and still fits one when any single label is flipped."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from verifier.dimensions import cheap
from verifier.families.tables import table_text
from verifier.model.bounds import Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, as_sample, literal_masks, numbered_literals, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend
from verifier.model.sample import Sample
from verifier.quantities.quantity import Quantity, maximum


class StarNumber(Quantity[Sample]):
    """The size of the largest sample that fits a concept, and still fits one when any single label is flipped.

    See Hanneke and Yang 2015 (second-hand).
    """

    title = "the star number"

    def narrow(self, run: Run) -> Iterator[Result[Sample]]:
        stars = ((len(star.literals), as_sample(star.literals)) for star in larger_stars(self.matrix))
        yield from maximum(stars, min(len(splitting_columns(self.matrix)), cheap.most_agreeing(self.matrix)))

    def evidence(self, result: Result[Sample]) -> Json:
        return {} if result.found is None else {"lower": numbered_literals(result.found.items())}

    def witness(self, result: Result[Sample]) -> Json:
        if result.found is None:
            return {}
        return {"centre": _fitting(self.matrix, result.found), **with_neighbours(self.matrix, result.found)}


def with_neighbours(matrix: Matrix, sample: Sample) -> Json:
    """A sample as a witness writes it: for each point, with a concept that fits once that label is flipped."""
    sample = Sample(sorted(sample.items()))
    neighbours = {matrix.domain.name(x): _fitting(matrix, Sample({**sample, x: not sample[x]})) for x in sample}
    return {"sample": sample.named(matrix.domain), "neighbours": neighbours}


def _fitting(matrix: Matrix, sample: Sample) -> str:
    return table_text(matrix.table(int(matrix.agreeing(sample).argmax())), matrix.width)


@dataclass(frozen=True)
class Star:
    """A sample as literals, with sets of rows as bit masks."""

    literals: tuple[int, ...]
    centres: int
    """The rows that fit it."""
    rays: list[int]
    """For each literal, the rows that lack it and no other."""


def larger_stars(matrix: Matrix) -> Iterator[Star]:
    """Stars of growing size, up to the star number. The first branch is a greedy run. The empty class has none."""
    if not len(matrix):
        return
    masks = literal_masks(matrix)
    yield (best := Star((), all_rows(matrix), []))
    stack = [(best, _widest_last(best, [2 * x + b for x in splitting_columns(matrix) for b in (0, 1)], masks))]
    while stack:
        star, candidates = stack[-1]
        room = min(star.centres.bit_count() - 1, len({literal >> 1 for literal in candidates}))
        if len(star.literals) + room <= len(best.literals):
            stack.pop()
            continue
        spend(60 + len(candidates) * (8 + len(star.rays) // 2), len(matrix))
        mask = masks[literal := candidates.pop()]
        rays = [*(ray & mask for ray in star.rays), star.centres & ~mask]
        star = Star((*star.literals, literal), star.centres & mask, rays)
        if len(star.literals) > len(best.literals):
            yield (best := star)
        stack.append((star, _widest_last(star, candidates, masks)))


def _widest_last(star: Star, literals: list[int], masks: list[int]) -> list[int]:
    """The literals that extend the star, by the centres that they keep."""
    centres, rays = star.centres, star.rays
    kept = [
        (left.bit_count(), literal)
        for literal in literals
        if 0 != (left := centres & (mask := masks[literal])) != centres and all(map(mask.__and__, rays))
    ]
    return [literal for _, literal in sorted(kept)]
