"""Singletons, half-intervals and boxes. Each concept is a box in a grid, or the empty set. They have no size."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, product
from math import prod
from typing import Any, ClassVar, Self

import numpy as np

from verifier.encodings.formula import FALSE, TRUE, Assignment, Formula, signed
from verifier.families import data
from verifier.families.base import CanonicalEncoder, ConceptClass, Encoding, Listing, Representation
from verifier.families.closure import afford, ranges
from verifier.families.settings import Settings
from verifier.families.tables import Table, read_table
from verifier.model import bits, limits
from verifier.model.bits import Indices, Rows
from verifier.model.domain import Domain, Points
from verifier.model.matrix import Matrix
from verifier.model.sample import NO_SAMPLE, Sample


@dataclass(frozen=True)
class Grid:
    """Its points are in lexicographic order, and coordinates start at 0."""

    side: int
    dimensions: int

    @property
    def strides(self) -> list[int]:
        return [self.side**axis for axis in reversed(range(self.dimensions))]

    def coordinates(self, point: int) -> list[int]:
        return [point // stride % self.side for stride in self.strides]

    def point(self, coordinates: list[int]) -> int:
        return sum(at * stride for at, stride in zip(coordinates, self.strides, strict=True))

    def slabs(self, axis: int, lows: Indices, highs: Indices) -> Rows:
        """For each interval, the points whose coordinate on the axis is in it."""
        along = np.arange(self.side**self.dimensions) // self.strides[axis] % self.side
        cuts, positions = np.unique(np.concatenate([lows, highs + 1]), return_inverse=True)
        below = np.empty((len(cuts), bits.words_for(len(along))), np.uint64)
        for part in bits.chunks(len(cuts), len(along)):
            below[part] = bits.pack(along < cuts[part, None])
        slabs: Rows = below[positions[len(lows) :]]
        slabs ^= below[positions[: len(lows)]]
        return slabs


@dataclass(frozen=True, repr=False)
class Box(Representation):
    """The points of a grid that lie in an interval on each axis."""

    domain: Domain
    grid: Grid
    intervals: tuple[tuple[int, int], ...]
    """The first and last coordinate on each axis."""

    def label(self, point: int) -> bool:
        self.domain.check(point)
        pairs = zip(self.grid.coordinates(point), self.intervals, strict=True)
        return all(low <= at <= high for at, (low, high) in pairs)

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        labels = np.ones(1, np.bool_)
        for low, high in self.intervals:
            inside = np.zeros(self.grid.side, np.bool_)
            inside[low : high + 1] = True
            labels = np.outer(labels, inside).ravel()
        return bits.table_of(labels)

    def to_data(self) -> Any:
        """Coordinates start at 1, as in the names of the points."""
        return {"intervals": [[low + 1, high + 1] for low, high in self.intervals]}

    def __str__(self) -> str:
        return str(Table(self.domain, self.table(self.domain)))


class _BoxClass(ConceptClass):
    domain: Points
    empty: bool
    """Whether the empty set is a concept too."""
    anchored: ClassVar[bool] = False
    """Whether every interval starts at the first coordinate."""
    thin: ClassVar[bool] = False
    """Whether every interval holds one coordinate."""

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return cls(settings.points(), settings.get("empty", False))  # type: ignore[call-arg]

    @property
    def grid(self) -> Grid:
        return Grid(self.domain.size, 1)

    def _hull(self, sample: Sample) -> list[tuple[int, int]]:
        """On each axis, the latest start and the earliest end that leave no positive point out."""
        grid = self.grid
        positive = [grid.coordinates(point) for point in sample.labelled(True)]
        axes = [[point[axis] for point in positive] for axis in range(grid.dimensions)]
        return [(min(along, default=grid.side - 1), max(along, default=0)) for along in axes]

    def _ends(self, latest: int, earliest: int) -> tuple[Indices, Indices]:
        """For each start from 0 on, the range in which an interval around the hull may end."""
        lows = np.arange(min(latest + 1, 1) if self.anchored else latest + 1)
        starts = np.maximum(lows, earliest)
        return starts, np.maximum(starts, lows + 1 if self.thin else self.grid.side)

    def _count_around(self, sample: Sample) -> int:
        return prod(
            int((stops - starts).sum()) for starts, stops in (self._ends(*extent) for extent in self._hull(sample))
        )

    def count(self, sample: Sample) -> int | None:
        return None if sample.labelled(False) else self._count_around(sample) + int(self.empty and not sample)

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        grid, words = self.grid, bits.words_for(self.domain.width)
        cost = self._count_around(sample) * (words + 2)
        afford(self, work=cost, words=cost)
        axes = [ranges(*self._ends(*extent)) for extent in self._hull(sample)]
        rows = bits.from_tables([(1 << self.domain.width) - 1], self.domain.width)
        for axis, (lows, highs) in enumerate(axes):
            rows = (rows[:, None] & grid.slabs(axis, lows, highs) if cost else rows[:0]).reshape(-1, words)

        boxes = len(rows)
        if self.empty:
            rows = np.concatenate([rows, np.zeros((1, words), np.uint64)])

        def build(row: int) -> Representation:
            if row == boxes:
                return Table(self.domain, 0)
            intervals = []
            for lows, highs in reversed(axes):
                row, place = divmod(row, len(lows))
                intervals.append((int(lows[place]), int(highs[place])))
            return Box(self.domain, grid, tuple(reversed(intervals)))

        return Listing(Matrix(self.domain, rows), build).agreeing(sample)

    def encode(self, formula: Formula, sample: Sample | None = None) -> Encoding:
        return _Encoding(formula, self)

    @property
    def canonical_encoder(self) -> CanonicalEncoder:
        from verifier.families.canonical.boxes import Corners

        return lambda formula: Corners(
            formula, self.domain, self.grid, empty=self.empty, anchored=self.anchored, thin=self.thin
        )

    def from_data(self, raw: Any) -> Representation:
        if self.empty and isinstance(raw, str):
            data.require(not read_table(raw, self.domain).labels, "only the empty set is written as a table")
            return Table(self.domain, 0)
        grid, intervals = self.grid, []
        for interval in data.items(data.field(raw, "intervals"), grid.dimensions):
            first, last = data.items(interval, 2)
            low = data.integer(first, 1, 1 if self.anchored else grid.side)
            high = data.integer(last, low, low if self.thin else grid.side)
            intervals.append((low - 1, high - 1))
        return Box(self.domain, grid, tuple(intervals))


@dataclass(frozen=True)
class Singletons(_BoxClass):
    """The sets of exactly one point."""

    domain: Points
    empty: bool = False

    name = "singletons"
    thin = True


@dataclass(frozen=True)
class HalfIntervals(_BoxClass):
    """The sets {1, ..., k}."""

    domain: Points
    empty: bool = False

    name = "half-intervals"
    anchored = True


@dataclass(frozen=True)
class Boxes(_BoxClass):
    """The axis-parallel boxes in a grid with this side and so many dimensions."""

    domain: Points
    side: int
    dimensions: int
    empty: bool = False

    name = "boxes"

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        side, dimensions = settings.required("side"), settings.get("dimensions", 2)
        empty = settings.get("empty", False)
        limits.VARIABLES.check(dimensions, "this grid")
        limits.TABLE_POINTS.check(side**dimensions, "this grid")
        if dimensions < 2:
            return cls(Points.numbered(side**dimensions), side, dimensions, empty)
        points = product(Points.numbered(side).labels, repeat=dimensions)
        return cls(Points(tuple(f"({' '.join(point)})" for point in points)), side, dimensions, empty)

    @property
    def grid(self) -> Grid:
        return Grid(self.side, self.dimensions)

    def __str__(self) -> str:
        return f"{self.name}:side={self.side},dimensions={self.dimensions}" + (",empty=true" if self.empty else "")


class _Encoding(Encoding):
    """Both ends of each interval in unary. A concept has one solution, so there is no symmetry to break."""

    def __init__(self, formula: Formula, family: _BoxClass) -> None:
        super().__init__(formula, family.domain)
        self._grid = family.grid
        self._occupied = formula.variable() if family.empty else TRUE
        self._inside = [self._interval(family) for _ in range(self._grid.dimensions)]
        if family.empty:  # the intervals of the empty set are the first coordinate alone
            for inside in self._inside:
                for at, literal in enumerate(inside[:2]):
                    formula.add(self._occupied, signed(literal, at == 0))

    def _interval(self, family: _BoxClass) -> list[int]:
        """For each coordinate, whether it is in the interval."""
        formula, gaps = self.formula, self._grid.side - 1
        if gaps < 0:
            formula.add(-self._occupied)
            return []
        formula.reserve(6 * gaps)
        started = [*([TRUE] * gaps if family.anchored else formula.group(gaps)), TRUE]
        ended = [FALSE, *(started[:-1] if family.thin else formula.group(gaps))]
        for now, following in (*pairwise(started), *pairwise(ended), *zip(ended[1:], started, strict=False)):
            formula.add(-now, following)
        return [formula.all_of([start, -end]) for start, end in zip(started, ended, strict=True)]

    def label(self, point: int) -> int:
        self.domain.check(point)
        pairs = zip(self._inside, self._grid.coordinates(point), strict=True)
        return self.formula.all_of([self._occupied, *(inside[at] for inside, at in pairs)])

    def differ(self, other: Self) -> Callable[[Assignment], int]:
        axes = zip([*self._inside, [self._occupied]], [*other._inside, [other._occupied]], strict=True)
        self.formula.add(*(self.formula.xor(*pair) for axis in axes for pair in zip(*axis, strict=True)))

        def read(assignment: Assignment) -> int:
            # Unless the concepts are equal, one has an extreme corner outside the other.
            one, another = self.decode(assignment), other.decode(assignment)
            boxes = (box for box in (one, another) if isinstance(box, Box))
            corners = (self._grid.point([ends[end] for ends in box.intervals]) for box in boxes for end in (0, 1))
            return next(corner for corner in corners if one.label(corner) != another.label(corner))

        return read

    def decode(self, assignment: Assignment) -> Representation:
        if not assignment(self._occupied):
            return Table(self.domain, 0)
        axes = ([at for at, literal in enumerate(inside) if assignment(literal)] for inside in self._inside)
        return Box(self.domain, self._grid, tuple((along[0], along[-1]) for along in axes))
