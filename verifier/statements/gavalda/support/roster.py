"""Functions in plain integers, to judge the learner by. Nothing here uses an engine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from verifier.families.base import ConceptClass, Representation
from verifier.families.sizes import known_count
from verifier.model.limits import Limit
from verifier.model.run import tick
from verifier.model.sample import Sample

CHECK_LABELS = Limit("CHECK_LABELS", 2**19, "labels")
CHECK_STEPS = Limit("CHECK_STEPS", 200_000, "steps")
SMALLER = "use a smaller instance"


def each(group: int) -> Iterator[int]:
    """The positions in a group, which is an int with a bit for each member of a roster."""
    while group:
        lowest = group & -group
        yield lowest.bit_length() - 1
        group ^= lowest


def listed(concepts: ConceptClass, points: Sequence[int]) -> Roster:
    """Every concept of the class, with its labels at these points."""
    CHECK_LABELS.check(known_count(concepts) * len(points), f"checking {concepts}", SMALLER)
    listing = concepts.listing()
    CHECK_LABELS.check(len(listing) * len(points), f"checking {concepts}", SMALLER)
    return Roster(map(listing.representation, range(len(listing))), points)


class Roster:
    """The functions that differ on `points`, each under the first representation given for it."""

    def __init__(self, functions: Iterable[Representation], points: Sequence[int]) -> None:
        self.points = points
        self._known: dict[int, tuple[Representation, frozenset[int]]] = {}
        first: dict[frozenset[int], Representation] = {}
        for function in functions:
            tick()
            first.setdefault(self.support(function), function)
        self.members, self.supports = list(first.values()), list(first)
        self.everyone = (1 << len(first)) - 1
        self._positions = {support: position for position, support in enumerate(first)}
        self._true_at = dict.fromkeys(points, 0)
        for support, position in self._positions.items():
            for point in support:
                self._true_at[point] |= 1 << position

    def support(self, function: Representation) -> frozenset[int]:
        # By identity, since a learner asks the same objects again and again. Each is kept, so no id is reused.
        if id(function) not in self._known:
            self._known[id(function)] = function, frozenset(filter(function.label, self.points))
        return self._known[id(function)][1]

    def equal_to(self, function: Representation) -> int:
        """The group of one that is this function, or the empty group."""
        position = self._positions.get(self.support(function))
        return 0 if position is None else 1 << position

    def labelling(self, point: int, label: bool) -> int:
        return self._true_at[point] if label else self.everyone ^ self._true_at[point]

    def fitting(self, sample: Sample) -> int:
        group = self.everyone
        for point, label in sample.items():
            group &= self.labelling(point, label)
        return group

    def replies(self, hypothesis: Representation, targets: int) -> Iterator[tuple[int | None, int]]:
        """Each true answer to the query, None for YES, with the targets for which it is true."""
        right, support = targets, self.support(hypothesis)
        for point in self.points:
            if wrong := targets & self.labelling(point, point not in support):
                right &= ~wrong
                yield point, wrong
        if right:
            yield None, right

    def first(self, group: int) -> Representation:
        return self.members[next(each(group))]

    def least_sizes(self, concepts: ConceptClass) -> list[int]:
        """For each member, the least size bound at which the class lists it."""
        sizes: dict[int, int] = {}
        for size in range(concepts.least_size, concepts.enough_size() + 1):
            for member in listed(concepts.resized(size), self.points).members:
                for position in each(self.equal_to(member)):
                    sizes.setdefault(position, size)
            if len(sizes) == len(self.members):
                break
        return [sizes[position] for position in range(len(self.members))]
