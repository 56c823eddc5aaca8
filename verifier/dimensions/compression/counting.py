"""Lower bounds on compression, from the samples that label just some chosen points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice

from verifier.dimensions.compression.samples import Samples
from verifier.dimensions.vc import halved, shattered_sets
from verifier.model.run import spend


def crowded_sets(samples: Samples) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Ever greater lower bounds, each with the points on which counting proves it."""
    best = 0
    for points in chain(_most_varied(samples), shattered_sets(samples.matrix)):
        if (least := least_size(samples, points)) > best:
            yield (best := least), points


def least_size(samples: Samples, points: Sequence[int]) -> int:
    """A lower bound: each way in which the concepts label the points needs a key of its own among them.

    Also, of two such labellings that differ at one point, a stable compressor keeps that point in one. Otherwise both
    would have the key of their common part.
    """
    spend(2 * len(samples.concepts) * (1 + len(points)))
    chosen = sum(3 << 2 * point for point in points)
    labellings = {concept & chosen for concept in samples.concepts}
    needed = len(labellings)
    least = next(size for size in count() if len(list(islice(samples.keys(points, size), needed))) == needed)
    if samples.form != "stable" or not needed:
        return least
    pairs = sum(labelling ^ 3 << 2 * point in labellings for labelling in labellings for point in points) // 2
    return max(least, -(-pairs // needed))


def _most_varied(samples: Samples) -> Iterator[tuple[int, ...]]:
    """Growing sets of points. Each adds the one that gives the most labellings, until the concepts are told apart."""
    cells, points = [samples.everything], []
    columns = samples.masks[1::2]
    while cells := [cell for cell in cells if cell.bit_count() > 1]:
        spend(3 * len(cells) * len(columns), len(samples.concepts))
        gains = [sum(0 != cell & column != cell for cell in cells) for column in columns]
        points.append(point := gains.index(max(gains)))
        cells = halved(cells, columns[point])
        yield tuple(sorted(points))
