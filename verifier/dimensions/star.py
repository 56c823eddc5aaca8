"""Stars: a sample that fits a concept, the centre, and still fits one when any single label is flipped."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from verifier.dimensions import cheap
from verifier.families.tables import table_text
from verifier.model import bits, pacing
from verifier.model.bounds import Result
from verifier.model.data import Json
from verifier.model.limits import check_memory
from verifier.model.literals import all_rows, as_sample, literal_masks, numbered_literals, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend
from verifier.model.sample import Sample
from verifier.quantities.quantity import Quantity, maximum

Literals = tuple[int, ...]

_STEPS_WIDEST_FIRST, _STEPS_FOR_EACH_LABEL = 10**5, 20
"""For the compiled search that takes the labels which keep the most centres first: at least, and as the class grows."""


class StarNumber(Quantity[Sample]):
    """The size of the largest sample that fits a concept, and still fits one when any single label is flipped.

    See Hanneke and Yang 2015 (second-hand).
    """

    title = "the star number"

    def narrow(self, run: Run) -> Iterator[Result[Sample]]:
        stars = ((len(star), as_sample(star)) for star in larger_stars(self.matrix))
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

    literals: Literals
    centres: int
    """The rows that fit it."""
    rays: list[int]
    """For each literal, the rows that lack it and no other."""


def larger_stars(matrix: Matrix) -> Iterator[Literals]:
    """Stars of growing size, up to the star number. The empty class has none."""
    if cheap.is_tiny(matrix):
        yield from _plain_stars(matrix)
        return
    patience, star = pacing.Patience(pacing.PLAIN_STEPS), Literals()
    for star in patience.drive(_plain_stars(matrix)):
        yield star
    if patience.ran_out:
        # Labels that keep many centres lead to large stars. Those that keep few show sooner that none is larger.
        search = _CompiledSearch(matrix)
        patience = pacing.Patience(max(_STEPS_WIDEST_FIRST, _STEPS_FOR_EACH_LABEL * len(matrix) * matrix.width))
        widest_first = search.stars(len(star) + 1, widest=True)
        for star in patience.drive(widest_first):
            yield star
        if patience.ran_out:
            yield from search.stars(len(star) + 1, widest=False)


class _CompiledSearch:
    def __init__(self, matrix: Matrix) -> None:
        from verifier.dimensions.symmetries import literal_orbits, on_splitting_points

        self._points, self._matrix = on_splitting_points(matrix)
        self._orbits = literal_orbits(self._matrix)

    def stars(self, least: int, *, widest: bool) -> Iterator[Literals]:
        """A star of each size, from `least` up to the star number."""
        from verifier.dimensions.kernels.stars import advance

        size, width = len(self._matrix), self._matrix.width
        levels = min(size, width + 1) + 1
        check_memory(size * width + 4 * levels * (size + levels + 2 * width), "the search for stars")
        rows, labels = np.ascontiguousarray(self._matrix.rows), self._matrix.labels().view(np.uint8)
        chosen, ones = np.zeros(levels, np.intp), np.zeros((levels, width), np.int32)
        members, ends = np.zeros((levels, size + 1), np.int32), np.zeros((levels, levels + 1), np.int32)
        candidates = np.zeros((levels, 2, rows.shape[1]), np.uint64)
        members[0, :size], ends[0, 1], ones[0] = np.arange(size), size, self._matrix.ones()
        candidates[0] = bits.from_tables([(1 << width) - 1], width)
        search = partial(advance, rows, labels, self._orbits, widest, chosen, members, ends, candidates, ones)
        found, depth = pacing.run_kernel(partial(search, least))
        while found:
            yield tuple(2 * self._points[literal >> 1] + (literal & 1) for literal in chosen[:depth].tolist())
            found, depth = pacing.run_kernel(partial(search, depth + 1), depth)


def _plain_stars(matrix: Matrix) -> Iterator[Literals]:
    """As `larger_stars`. The first branch is a greedy run."""
    if not len(matrix):
        return
    masks = literal_masks(matrix)
    yield (best := Star((), all_rows(matrix), [])).literals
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
            yield (best := star).literals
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
