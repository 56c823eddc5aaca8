"""Classes on at most five points, one from each orbit of a group of symmetries.

A class is a mask: bit c is set if it holds the concept whose table is c. An orbit is known by its least mask.

The high half of a mask is the concepts that are true at the last point, a class on one point fewer, and the low half is
the rest. Every symmetry is a turn, which moves some half of the cube into the high place, followed by a symmetry of
the other points. So tables about the halves, which have at most 16 bits, decide whether a mask is least.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from verifier.model.run import tick
from verifier.symmetry.cube import variable_orders

MOST_POINTS = 5

Masks = NDArray[np.uint32]
Orbits = NDArray[np.int64]
"""A row for each orbit: its least mask, and how many classes it holds."""


@dataclass(frozen=True)
class PointGroup:
    """Acts on classes by permuting the points, flipping their labels, both or neither."""

    permutes: bool
    flips: bool
    convention: str

    def elements(self, points: int) -> NDArray[np.intp]:
        """A row for each symmetry, with the image of each concept."""
        orders = variable_orders(points) if self.permutes else np.array([range(points)], np.intp)
        labels = np.arange(1 << points) >> np.arange(points)[:, None] & 1
        flipped = np.arange(1 << points if self.flips else 1)
        images: NDArray[np.intp] = ((1 << orders) @ labels)[:, None] ^ flipped[:, None]
        return images.reshape(-1, 1 << points)


GROUPS = {
    "full": PointGroup(True, True, "classes are taken up to permuting points and flipping the labels of any of them"),
    "permutations": PointGroup(True, False, "classes are taken up to permuting points"),
    "flips": PointGroup(False, True, "classes are taken up to flipping the labels of any points"),
    "none": PointGroup(False, False, "classes are taken with no symmetry"),
}


def common_group(names: Iterable[str]) -> str:
    """The name of the largest group that lies within each of these."""
    groups = [GROUPS[name] for name in names]
    common = all(group.permutes for group in groups), all(group.flips for group in groups)
    return next(name for name, group in GROUPS.items() if (group.permutes, group.flips) == common)


@cache
def count(group: PointGroup, points: int) -> int:
    """The orbits of non-empty classes, by Burnside's lemma."""
    step = group.elements(points)
    concepts = np.arange(1 << points)
    least = np.broadcast_to(concepts, step.shape)
    for _ in range(points):  # doubling, until each concept knows the least of its cycle
        least = np.minimum(least, np.take_along_axis(least, step, 1))
        step = np.take_along_axis(step, step, 1)
    return int((1 << (least == concepts).sum(axis=1)).sum()) // len(step) - 1


def orbits(group: PointGroup, points: int, after: int = 0) -> Iterator[Orbits]:
    """The orbits that follow the mask `after`, in order of the number of concepts and then of the mask."""
    halves = _halves(group, points)
    for size in range(max(1, after.bit_count()), (1 << points) + 1):
        floor = after if size == after.bit_count() else 0
        for high in halves.leaders[halves.leaders >= floor >> halves.width].tolist():
            if 0 <= size - high.bit_count() <= halves.width:
                tick()
                found = halves.orbits(high, size - high.bit_count())
                if len(found := found[found[:, 0] > floor]):
                    yield found


class _Action:
    """Symmetries, each as two tables: the images of the low and of the high bits of a mask."""

    def __init__(self, elements: NDArray[np.intp]) -> None:
        self._cut = -(-elements.shape[1] // 2)
        self._tables = np.zeros((2, len(elements), 1 << self._cut), np.uint32)
        for concept, images in enumerate((1 << elements).astype(np.uint32).T):
            part, place = divmod(concept, self._cut)
            table = self._tables[part]
            table[:, 1 << place : 2 << place] = table[:, : 1 << place] | images[:, None]

    def __call__(self, elements: int | NDArray[np.intp], masks: Masks) -> Masks:
        low, high = self._tables
        images: Masks = low[elements, masks & (1 << self._cut) - 1] | high[elements, masks >> self._cut]
        return images


class _Halves:
    def __init__(self, group: PointGroup, points: int) -> None:
        self.width = 1 << points - 1
        whole, inner = group.elements(points), group.elements(points - 1)
        turns = whole[np.unique(whole >= self.width, axis=0, return_index=True)[1]]
        self._order, self._turns, self._inner_order = len(whole), len(turns), len(inner)
        self._turn, self._move = _Action(turns), _Action(inner)
        every = np.arange(1 << self.width, dtype=np.uint32)
        self._least, self._to_least = every.copy(), np.zeros(len(every), np.intp)
        for element in range(len(inner)):
            better = (images := self._move(element, every)) < self._least
            self._least[better], self._to_least[better] = images[better], element
        self.leaders = every[self._least == every]
        self._of_size = [every[np.bitwise_count(every) == size] for size in range(self.width + 1)]

    def orbits(self, high: int, low_size: int) -> Orbits:
        """Those whose least mask has this high half, and `low_size` concepts in the low one."""
        lows = self._of_size[low_size]
        fixing = np.flatnonzero(self._move(np.arange(self._inner_order), np.array([high], np.uint32)) == high)
        for element in fixing.tolist():
            lows = lows[self._move(element, lows) >= lows]
        masks = lows | np.uint32(high << self.width)
        for turn in range(self._turns):
            masks = masks[self._least[self._turn(turn, masks) >> self.width] >= high]
        # What is left can be beaten only by a turn whose high half ties.
        turned = self._turn(np.arange(self._turns)[:, None], masks)
        turns, tied = np.nonzero(self._least[turned >> self.width] == high)
        highs, lows = np.divmod(turned[turns, tied], np.uint32(1 << self.width))
        rivals = self._move(fixing[:, None], self._move(self._to_least[highs], lows))
        unmoved = masks[tied] & (1 << self.width) - 1
        least = np.bincount(tied, (rivals < unmoved).any(axis=0), len(masks)) == 0
        stabilisers = np.bincount(tied, (rivals == unmoved).sum(axis=0), len(masks)).astype(np.int64)
        return np.column_stack([masks[least], self._order // stabilisers[least]])


_halves = cache(_Halves)
