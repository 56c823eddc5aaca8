"""The surface of the cube [-side, side]^rank, cut into closed cells of width 1. A set of cells is an int.

A patch is the part of one face in one orthant. A cell is a patch with a place: the least size in it of each coordinate
that is not fixed on that face. Cells are numbered by patch and then by place, and the second half negates the first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, product
from operator import mul, or_

Vector = tuple[int, ...]


class Grid:
    """It has rank · 2^rank · side^(rank - 1) cells."""

    def __init__(self, rank: int, side: int) -> None:
        self.side = side
        orthants = [(1, *rest) for rest in product((1, -1), repeat=rank - 1)]
        orthants += [tuple(-sign for sign in signs) for signs in orthants]
        self._patches = list(product(orthants, range(rank)))
        self._places = list(product(range(side), repeat=rank - 1))
        self.size = len(self._patches) * len(self._places)
        self.everything = (1 << self.size) - 1

        self.standard = self._in_first_patch(lambda place: list(place) == sorted(place))
        """One cell of each kind. Permuting and negating coordinates turns a cell into each other of its kind."""
        kinds: dict[Vector, int] = {}
        for number, place in enumerate(self._places):
            kind = tuple(sorted(place, reverse=True))
            kinds[kind] = kinds.get(kind, 0) | 1 << number
        self.first_kinds = list(
            accumulate((self._in_every_patch(kinds[kind]) for kind in sorted(kinds)), or_, initial=0)
        )
        """For each number, the cells of so many of the kinds."""

        steps = [step for step in product((-1, 0, 1), repeat=rank - 1) if step > (0,) * (rank - 1)]
        self._steps = [(stride, room) for stride, room in map(self._stride_and_room, steps) if room]

    def _in_first_patch(self, is_chosen: Callable[[Vector], bool]) -> int:
        return sum(1 << number for number, place in enumerate(self._places) if is_chosen(place))

    def _in_every_patch(self, places: int) -> int:
        return sum(places << start for start in range(0, self.size, len(self._places)))

    def _stride_and_room(self, step: Vector) -> tuple[int, int]:
        """What the step adds to a cell's number, and the cells that can take it both ways within their patch."""
        stride = sum(move * self.side**power for power, move in enumerate(reversed(step)))
        has_room = self._in_first_patch(
            lambda place: all(abs(move) <= at < self.side - abs(move) for move, at in zip(step, place, strict=True))
        )
        return stride, self._in_every_patch(has_room)

    def negated(self, cells: int) -> int:
        return (cells >> self.size // 2 | cells << self.size // 2) & self.everything

    def corners(self, cell: int) -> Iterator[Vector]:
        patch, place = divmod(cell, len(self._places))
        signs, axis = self._patches[patch]
        for sizes in product(*((at, at + 1) for at in self._places[place])):
            yield tuple(map(mul, signs, (*sizes[:axis], self.side, *sizes[axis:])))

    def outermost(self, cells: int) -> list[int]:
        """The cells that are not midway between two neighbours in the set. On a patch, linear forms peak in these."""
        inner = 0
        for stride, has_room in self._steps:
            inner |= cells << stride & cells >> stride & has_room
        cells ^= cells & inner
        found = []
        while cells:
            found.append(cell := cells.bit_length() - 1)
            cells ^= 1 << cell
        return found

    def where(self, normal: Sequence[int], toll: int = 0, least: int = 0, *, at_centre: bool = False) -> int:
        """The cells in which Σ normal_j·x_j - toll·Σ|x_j| ≥ least holds somewhere, or holds at the centre."""
        cells = 0
        for signs, axis in reversed(self._patches):
            slopes = [sign * entry - toll for sign, entry in zip(signs, normal, strict=True)]
            on_face = self.side * slopes.pop(axis) - least
            in_first_cell = on_face + (sum(slopes) // 2 if at_centre else sum(slope for slope in slopes if slope > 0))
            cells = cells << len(self._places) | self._not_negative(in_first_cell, slopes)
        return cells

    def _not_negative(self, constant: int, slopes: Sequence[int]) -> int:
        """The places y with constant + Σ slope_j·y_j ≥ 0."""
        if constant + (self.side - 1) * sum(slope for slope in slopes if slope > 0) < 0:
            return 0
        if constant + (self.side - 1) * sum(slope for slope in slopes if slope < 0) >= 0:
            return (1 << int(self.side ** len(slopes))) - 1
        first, *others = slopes
        if not others:
            return (1 << self.side) - (1 << -(constant // first)) if first > 0 else (2 << constant // -first) - 1
        stride: int = self.side ** len(others)
        return sum(self._not_negative(constant + first * at, others) << at * stride for at in range(self.side))
