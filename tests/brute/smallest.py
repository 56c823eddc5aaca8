"""Least covers, formulas and trees by their definitions. A sample maps tuples of bits to labels."""

import math
from functools import cache
from itertools import product


def least_cover(columns, rows):
    """The fewest of these sets whose union has all the rows."""

    @cache
    def fewest(left):
        row = min(left, default=None)
        return min((1 + fewest(left - part) for part in columns if row in part), default=math.inf) if left else 0

    return fewest(frozenset(rows))


def fewest_terms(sample, n, label=True, width=math.inf, values=(0, 1)):
    """The fewest subcubes that hold just the points with the label. Each fixes some variables to the `values`."""
    columns = set()
    for pattern in product((None, *values), repeat=n):
        inside = frozenset(x for x in sample if all(bit in (None, x[place]) for place, bit in enumerate(pattern)))
        if n - pattern.count(None) <= width and all(sample[x] == label for x in inside):
            columns.add(inside)
    maximal = [part for part in columns if not any(part < other for other in columns)]
    return least_cover(maximal, [x for x in sample if sample[x] == label])


def fewest_leaves(sample, n, depth=math.inf):
    @cache
    def fewest(points, levels):
        if len({sample[x] for x in points}) < 2:
            return 1
        splits = ([frozenset(x for x in points if x[v] == bit) for bit in (0, 1)] for v in range(n if levels else 0))
        return min(
            (sum(fewest(side, levels - 1) for side in sides) for sides in splits if all(sides)), default=math.inf
        )

    return fewest(frozenset(sample), depth)


def samples(n):
    """Every sample on n variables."""
    points = list(product((0, 1), repeat=n))
    for labels in product((None, False, True), repeat=len(points)):
        yield {x: label for x, label in zip(points, labels, strict=True) if label is not None}


def random_sample(rng, n, points, density=0.5):
    return {tuple(rng.randrange(2) for _ in range(n)): rng.random() < density for _ in range(points)}


def named(sample):
    return {"".join(map(str, x)): label for x, label in sample.items()}
