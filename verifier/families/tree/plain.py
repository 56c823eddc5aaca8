"""The plain recursion by which a certificate's bound on the leaves is worked out again."""

from __future__ import annotations

from verifier.model.domain import Cube
from verifier.model.run import spend
from verifier.model.sample import Sample

MOST_LEAVES = 400
"""The recursion is no deeper than the tree has leaves."""


def has_tree(cube: Cube, sample: Sample, leaves: int, depth: int) -> bool:
    """Whether a tree within both bounds fits the sample. A set of its points is an int with a bit for each."""
    spend(cube.n * len(sample))
    true = sum(label << place for place, label in enumerate(sample.values()))
    tests = [sum((point >> shift & 1) << place for place, point in enumerate(sample)) for shift in range(cube.n)]
    bounds: dict[tuple[int, int], tuple[int, bool]] = {}

    def fewest(points: int, most: int, levels: int) -> int:
        """The fewest leaves for the points, or else some lower bound above `most`."""
        if points & true in (0, points):
            return 1
        if levels == 0:
            return leaves + 1
        lower, is_exact = bounds.get((points, levels), (2, False))
        if is_exact or lower > most:
            return lower
        spend(20 + 8 * len(tests), len(sample))
        best, below = most + 1, levels - (depth < cube.n)  # n levels are no limit, so their records can be shared
        for side in {min(points & test, points & ~test, key=int.bit_count) for test in tests} - {0}:
            if (first := fewest(side, best - 2, below)) <= best - 2:
                best = min(best, first + fewest(points ^ side, best - 1 - first, below))
        bounds[points, levels] = best, best <= most
        return best

    return fewest((1 << len(sample)) - 1, leaves, depth) <= leaves
