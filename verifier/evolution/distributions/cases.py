"""Trees of cases, one for each target, that cover every distribution and are split where the bound is least."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from verifier.evolution.arithmetic import NEVER, SURELY, Number
from verifier.evolution.distributions.bounds import TargetBounds
from verifier.evolution.distributions.regions import (
    Border,
    Farkas,
    HalfSpace,
    Masses,
    Region,
    Spot,
    common_distribution,
)


@dataclass
class Case:
    """A node of a tree. A leaf has no `split`."""

    split: Split | None = None


class Split(NamedTuple):
    """The case for the distributions on this side, and the case for the others or the proof that there are none."""

    side: HalfSpace
    inside: Case
    outside: Case | Farkas


class Leaf(NamedTuple):
    """A case with its region, a distribution in it, and a lower bound on success throughout it."""

    bound: Number
    promise: Number
    """The value at a spot nearby. Among equal bounds, the least comes first."""
    age: int
    position: int
    case: Case
    region: Region
    spot: Spot


class Cases:
    """The trees for the targets at these positions, on so many points. They are whole at every moment."""

    def __init__(self, targets: Mapping[int, TargetBounds], points: int) -> None:
        self.targets = targets
        self.roots = {position: Case() for position in targets}
        self.count = len(targets)
        """The cases that hold a distribution and are not split."""
        self._ages = count()
        uniform = Spot((1,) * points)
        self._leaves = [
            Leaf(NEVER, NEVER, next(self._ages), position, root, Region(), uniform)
            for position, root in self.roots.items()
        ]
        self._stuck = SURELY
        self._proofs: dict[HalfSpace, list[Farkas]] = defaultdict(list)

    @property
    def weakest(self) -> Leaf | None:
        """The leaf with the least bound, unless there is one with no greater bound that cannot be split."""
        return self._leaves[0] if self._leaves and self._leaves[0].bound < self._stuck else None

    @property
    def lower(self) -> Number:
        """A lower bound on success, for every target and distribution."""
        return leaf.bound if (leaf := self.weakest) else self._stuck

    def refine(self, enough: Number) -> None:
        """Work out the bound of the weakest leaf, and split it unless that is `enough`."""
        leaf = self._leaves[0]
        target = self.targets[leaf.position]
        bound, borders = target.on(leaf.region, leaf.spot)
        leaf = leaf._replace(bound=max(bound, leaf.bound), promise=target.at(leaf.spot)[0])
        parts = [leaf] if leaf.bound >= enough else self._parts(leaf, borders)
        if not parts:
            self._stuck = min(self._stuck, leaf.bound)
        heapq.heappop(self._leaves)
        for part in parts:
            heapq.heappush(self._leaves, part._replace(age=next(self._ages)))

    def _parts(self, leaf: Leaf, borders: Iterable[Border]) -> list[Leaf]:
        """Both sides of the first comparison. Or the leaf alone, knowing the first few if its region implies them."""
        first = leaf
        for border in borders:
            if leaf.region.decides(border) is not None:
                continue
            side, other = border.sides(leaf.spot.masses)
            found, inside = self._beyond(leaf.region, other), Case()
            if isinstance(found, dict):
                leaf.case.split = Split(side, inside, found)
                leaf = leaf._replace(case=inside, region=leaf.region.knowing(side))
            elif leaf is first:
                leaf.case.split = Split(side, inside, outside := Case())
                self.count += 1
                return [
                    leaf._replace(case=outside, region=leaf.region.cut(other), spot=Spot(found)),
                    leaf._replace(case=inside, region=leaf.region.cut(side)),
                ]
            else:
                break  # what was implied may be enough
        return [] if leaf is first else [leaf]

    def _beyond(self, region: Region, side: HalfSpace) -> Masses | Farkas:
        """A distribution of the region on this side, or the proof that it has none. Proofs are used again."""
        for proof in self._proofs[side]:
            if all(fact == side or fact in region.facts for fact in proof):
                return proof
        found = common_distribution([*region.walls, side])
        if isinstance(found, dict):
            self._proofs[side].append(found)
        return found
