"""Decision trees and the geometric classes by their definitions."""

from functools import cache
from itertools import combinations_with_replacement, product

from tests.brute.families import cube, least_sizes

EXAMPLES = [
    *(f"decision-tree:n={n}" for n in range(3)),
    *(f"decision-tree:n=3,leaves={leaves}" for leaves in range(5)),
    *(f"decision-tree:n=3,depth={depth}" for depth in range(3)),
    *(f"decision-tree:n=3,rank={rank}" for rank in range(2)),
    "decision-tree:n=3,depth=2,rank=1",
    "decision-tree:n=3,leaves=3,depth=2,rank=2",
    *(f"{name}:points={points}" for name in ("singletons", "half-intervals") for points in (0, 1, 2, 5, 70)),
    *(f"boxes:side={side},dimensions={dimensions}" for side in range(4) for dimensions in range(3)),
    "boxes:side=2,dimensions=3",
    *(f"{name}:points={points},empty=true" for name in ("singletons", "half-intervals") for points in (0, 1, 4)),
    *(f"boxes:side={side},dimensions={dimensions},empty=true" for side in (0, 1, 3) for dimensions in (0, 2)),
]


@cache
def trees(n, depth, leaves):
    """(labels, leaves, rank) of every tree within the bounds, repeated tests and all."""
    found = {((label,) * 2**n, 1, 0) for label in (0, 1) if leaves}
    below, points = trees(n, depth - 1, leaves - 1) if depth and leaves else (), cube(n)
    for (one, size, rank), (zero, other_size, other_rank) in product(below, repeat=2):
        if size + other_size <= leaves:
            for v in range(n):
                labels = tuple(a if x[v] else b for x, a, b in zip(points, one, zero, strict=True))
                found.add((labels, size + other_size, rank + 1 if rank == other_rank else max(rank, other_rank)))
    return found


def decision_tree(n, leaves=None, depth=None, rank=None):
    every = trees(n, n if depth is None else depth, 2**n if leaves is None else leaves)
    return least_sizes((labels, size) for labels, size, its_rank in every if rank is None or its_rank <= rank)


def sizeless(concepts, points, empty):
    return least_sizes((labels, 0) for labels in [*concepts, *([[0] * points] if empty else [])])


def singletons(points, empty=False):
    return sizeless(([x == k for x in range(points)] for k in range(points)), points, empty)


def half_intervals(points, empty=False):
    return sizeless(([x <= k for x in range(points)] for k in range(points)), points, empty)


def boxes(side, dimensions, empty=False):
    grid = list(product(range(side), repeat=dimensions))
    every = product(combinations_with_replacement(range(side), 2), repeat=dimensions)
    concepts = ([all(low <= at <= high for at, (low, high) in zip(x, box, strict=True)) for x in grid] for box in every)
    return sizeless(concepts, len(grid), empty)
