"""The ways to permute points and flip their labels that keep each of some matrices, found from the matrices alone.

The search individualises literals and refines colours. Hashes only guide it: every symmetry is checked exactly, and
when the work runs out the group is merely smaller than it could be.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from verifier.model import bits
from verifier.model.bits import Indices
from verifier.model.literals import literal_masks
from verifier.model.matrix import Matrix
from verifier.model.row_finder import RowFinder
from verifier.model.run import tick

Colours = NDArray[np.uint64]
Permutation = Indices
"""The image of each literal."""

_MOST_CELLS = 2**23
_MOST_POINTS = 512
_MOST_LARGE_CELLS, _MOST_LARGE_POINTS = 2**29, 2048
_GUIDING_CELLS = 2**21
_MOST_CHAIN_CELLS = 2**27
"""The levels times the square of the points, which bounds the memory of the chain."""
_WORK = 2**30
"""In cells of the matrices visited."""
_ROUND_COST = 2**15
_MOST_TIES = 128


class Group:
    """A stabiliser chain: each level has a literal and, for each of its images, a symmetry that fixes those before.

    With `large`, it is also sought for matrices on which that takes seconds.
    """

    def __init__(self, matrices: Sequence[Matrix], *, large: bool = False) -> None:
        width = matrices[0].width
        cells = width * sum(map(len, matrices))
        self.generators: list[Permutation] = []
        self.levels = []
        if 0 < width <= _MOST_POINTS and cells <= _MOST_CELLS:
            self.levels = _Search(matrices).levels(self.generators)
        elif large and 0 < width <= _MOST_LARGE_POINTS and cells <= _MOST_LARGE_CELLS:
            self.levels = _Search(list(map(_rare_rows, matrices)), also_kept=matrices).levels(self.generators)
        self.order = math.prod(len(moves) for _, moves in self.levels)
        self.identity: Permutation = np.arange(2 * width)
        self._weights = _mix(self.identity.astype(np.uint64))

    def standardise(self, marks: Colours) -> Permutation:
        """A symmetry g such that `marks[g]` is nearly always the same for marks that are images of each other."""
        tied = self.identity[None, :]
        for literal, moves in self.levels:
            scores = marks[tied[:, moves[:, literal]]]
            rows, taken = np.nonzero(scores == scores.max())
            tied = tied[rows[:_MOST_TIES, None], moves[taken[:_MOST_TIES]]]
        best: Permutation = tied[(marks[tied] @ self._weights).argmin()].copy()
        return best


def _mix(values: Colours) -> Colours:
    values = (values + np.uint64(0x9E3779B97F4A7C15)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ values >> np.uint64(29)) * np.uint64(0x94D049BB133111EB)
    return values ^ values >> np.uint64(32)


def _rare_rows(matrix: Matrix) -> Matrix:
    """A few rows that each symmetry keeps among themselves: those at the rarest distances from the majority vote."""
    lead = 2 * matrix.ones() - len(matrix)
    majority, decided = bits.pack(np.array([lead > 0, lead != 0]))
    distances = np.bitwise_count((matrix.rows ^ majority) & decided).sum(axis=1, dtype=np.intp)
    sizes = np.bincount(distances)
    rarest = np.argsort(sizes, kind="stable")
    return matrix.take(np.isin(distances, rarest[np.cumsum(sizes[rarest]) * matrix.width <= _GUIDING_CELLS]))


class _Search:
    """The `matrices` guide it. A symmetry must keep them, and those that are `also_kept`."""

    def __init__(self, matrices: Sequence[Matrix], also_kept: Sequence[Matrix] = ()) -> None:
        self._matrices = [(matrix, RowFinder(matrix)) for matrix in (*matrices, *also_kept)]
        self._true = np.concatenate([matrix.labels() for matrix in matrices]).astype(np.uint64)
        self._kinds = _mix(np.repeat(np.arange(len(matrices), dtype=np.uint64), [len(m) for m in matrices]))
        self._work = 0
        # Equal columns are told apart from the start, since swapping them moves no row.
        seen: Counter[tuple[int, ...]] = Counter()
        ranks = []
        for column in zip(*map(literal_masks, also_kept or matrices), strict=True):
            ranks.append(seen[column])
            seen[column] += 1
        self._path = [self._refine(_mix(np.array(ranks, np.uint64)))]
        self._base: list[int] = []
        while self._work < _WORK and (literal := _in_largest_cell(self._path[-1])) is not None:
            if len(self._base) * matrices[0].width ** 2 > _MOST_CHAIN_CELLS:
                self._base = []
                break
            self._base.append(literal)
            self._path.append(self._single_out(self._path[-1], literal))

    def levels(self, generators: list[Permutation]) -> list[tuple[int, NDArray[np.int16]]]:
        """The chain. The symmetries that generate it are added to `generators`."""
        levels = []
        for depth, literal in reversed(list(enumerate(self._base))):
            colours = self._path[depth]
            orbit = {literal: np.arange(len(colours))}
            _close(orbit, generators)
            for image in np.flatnonzero(colours == colours[literal]).tolist():
                if image not in orbit and (found := self._match(colours, image, depth)) is not None:
                    generators.append(found)
                    _close(orbit, generators)
            if len(orbit) > 1:
                levels.append((literal, np.array(list(orbit.values()), np.int16)))
        return levels[::-1]

    def _match(self, colours: Colours, image: int, depth: int) -> Permutation | None:
        """A symmetry that takes the colours of the first path to these, and its literal at this depth to `image`."""
        if self._work >= _WORK:
            return None
        colours, model = self._single_out(colours, image), self._path[depth + 1]
        if (np.sort(colours) != np.sort(model)).any():
            return None
        guess = np.empty(len(colours), np.intp)
        guess[np.argsort(model, kind="stable")] = np.argsort(colours, kind="stable")
        if self._is_symmetry(guess):
            return guess
        if depth + 1 < len(self._base):
            for further in np.flatnonzero(colours == model[self._base[depth + 1]]).tolist():
                if (found := self._match(colours, further, depth + 1)) is not None:
                    return found
        return None

    def _is_symmetry(self, images: Permutation) -> bool:
        if (images[::2] ^ 1 != images[1::2]).any():
            return False
        points, flips = images[::2] >> 1, images[::2] & 1 == 1
        for matrix, finder in self._matrices:
            for part in bits.chunks(len(matrix), matrix.width):
                moved = matrix.take(part).labels().take(points, axis=1) ^ flips
                if (finder.find(Matrix.from_labels(matrix.domain, moved)) < 0).any():
                    self._work += max(0, part.stop * matrix.width - self._true.size)  # beyond the cost of a round
                    return False
        return True

    def _single_out(self, colours: Colours, literal: int) -> Colours:
        colours = colours.copy()
        colours[literal] ^= np.uint64(1)
        return self._refine(_mix(colours))

    def _refine(self, colours: Colours) -> Colours:
        while True:
            tick()
            self._work += self._true.size + _ROUND_COST
            false, true = colours[::2], colours[1::2]
            rows = _mix(self._true @ (true - false) + false.sum() + self._kinds)
            ones = rows @ self._true
            finer = np.empty_like(colours)
            finer[::2], finer[1::2] = rows.sum() - ones + _mix(true), ones + _mix(false)
            finer = _mix(_mix(finer) + colours)
            if len(set(finer.tolist())) <= len(set(colours.tolist())):
                return finer
            colours = finer


def _in_largest_cell(colours: Colours) -> int | None:
    _, first, sizes = np.unique(colours, return_index=True, return_counts=True)
    return int(first[sizes.argmax()]) if sizes.max() > 1 else None


def _close(orbit: dict[int, Permutation], generators: list[Permutation]) -> None:
    """Add every literal that the generators reach, with a symmetry that leads there."""
    pending = list(orbit)
    for literal in pending:
        for generator in generators:
            if (image := int(generator[literal])) not in orbit:
                orbit[image] = generator[orbit[literal]]
                pending.append(image)
