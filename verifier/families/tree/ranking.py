"""The trees that fit a sample, counted and numbered without listing them.

The representations are the trees within the bounds on leaves and depth in which no path tests a variable twice. How
many fit below a node depends only on the node's depth and on the points of the sample that reach it: a variable that
was tested above is one of those on which these points agree, and all such are alike. So the counts follow by recursion,
as polynomials in the number of leaves.
"""

from __future__ import annotations

from bisect import bisect_right
from functools import cache
from itertools import accumulate

from verifier.families.base import Ranking
from verifier.families.closure import afford
from verifier.families.tree.trees import DecisionTree, Shape, leaf
from verifier.families.urns import REPRESENTATIONS
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.model.run import tick
from verifier.model.sample import Sample

MOST_LEAVES = 32
_WORK_PER_TEST = 64
"""In words of listing work."""

Part = int
"""Some points of the sample, as a bit mask."""


def rank_trees(name: object, cube: Cube, bounds: Shape, sample: Sample) -> Ranking:
    """The trees that fit, with a gap for each whose rank is too high. `name` is the class, for refusals."""
    trees = _Trees(name, cube, bounds.depth, sample)
    everything = (1 << len(sample)) - 1
    starts = [0, *accumulate(trees.counts(everything, 0, bounds.leaves))]
    gaps = bounds.rank < min(bounds.depth, bounds.leaves.bit_length() - 1)

    def numbered(number: int) -> DecisionTree | None:
        leaves = bisect_right(starts, number) - 1
        tree = DecisionTree(cube, tuple(trees.nodes(everything, 0, leaves, bounds.leaves, number - starts[leaves])))
        return None if gaps and not tree.shape.within(bounds) else tree

    return Ranking(starts[-1], numbered, gaps, REPRESENTATIONS)


class _Trees:
    """The subtrees that fit each part of one sample. `room` is the most leaves that a subtree can have in its place."""

    def __init__(self, name: object, cube: Cube, depth: int, sample: Sample) -> None:
        self._name, self._depth, self._tests = name, depth, 0
        self._true = sum(label << place for place, label in enumerate(sample.values()))
        self._ones = bits.input_columns(sample, cube.n)
        """For each variable, the points at which it is 1."""
        self.counts, self._roots = cache(self._counts), cache(self._find_roots)

    def _labels(self, part: Part) -> list[bool]:
        """Those that a leaf can have."""
        return [False] * (not part & self._true) + [True] * (not part & ~self._true)

    def _branches(self, one: Part, zero: Part, depth: int, room: int) -> tuple[list[int], int, list[int], int]:
        """The counts and the room below a test, for 1 and for 0. Each branch gets what the other is sure to leave."""
        first_room = room - (1 if self._labels(zero) else 2)
        first = self.counts(one, depth + 1, first_room)
        second_room = room - next((leaves for leaves, trees in enumerate(first) if trees), room)
        return first, first_room, self.counts(zero, depth + 1, second_room), second_room

    def _counts(self, part: Part, depth: int, room: int) -> list[int]:
        """By number of leaves, from 0 to `room`."""
        counts = [0] * (room + 1)
        if room:
            counts[1] = len(self._labels(part))
        if room < 2 or depth == self._depth:
            return counts
        tick()
        self._tests += len(self._ones)
        afford(self._name, work=_WORK_PER_TEST * self._tests)
        tested = depth
        for ones in self._ones:
            one, zero = part & ones, part & ~ones
            if tested and not (one and zero):
                tested -= 1
                continue
            first, _, second, _ = self._branches(one, zero, depth, room)
            for leaves, trees in enumerate(first):
                if trees:
                    for more in range(1, min(len(second), room - leaves + 1)):
                        counts[leaves + more] += trees * second[more]
        return counts

    def _find_roots(
        self, part: Part, tested: int, leaves: int, room: int
    ) -> tuple[list[int], list[tuple[int, int, int, int, int]]]:
        """The ways to begin a subtree of so many leaves below the `tested` variables, and the first number of each."""
        starts, roots = [0], []
        for variable, ones in enumerate(self._ones):
            if not tested >> variable & 1:
                first, first_room, second, second_room = self._branches(
                    part & ones, part & ~ones, tested.bit_count(), room
                )
                for share in range(max(1, leaves - second_room), min(leaves, first_room + 1)):
                    if trees := first[share] * second[leaves - share]:
                        starts.append(starts[-1] + trees)
                        roots.append((variable, share, first[share], first_room, second_room))
        return starts, roots

    def nodes(self, part: Part, tested: int, leaves: int, room: int, number: int) -> list[int]:
        """In preorder, those of the subtree with this number among the ones with exactly so many leaves."""
        if leaves == 1:
            return [leaf(self._labels(part)[number])]
        starts, roots = self._roots(part, tested, leaves, room)
        place = bisect_right(starts, number) - 1
        variable, share, firsts, first_room, second_room = roots[place]
        second, first = divmod(number - starts[place], firsts)
        ones, tested = self._ones[variable], tested | 1 << variable
        return [
            variable + 1,
            *self.nodes(part & ones, tested, share, first_room, first),
            *self.nodes(part & ~ones, tested, leaves - share, second_room, second),
        ]
