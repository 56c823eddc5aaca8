"""Larger classes built from small extreme ones. Products add `vc` and `rtd`, so they widen a gap between the two."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from verifier.conjectures.judges import Judge
from verifier.conjectures.kernels import KERNELS, first_of_each_kind, kernel_of
from verifier.conjectures.pruning import helpers_of
from verifier.conjectures.rows import Rows, rows_of_mask
from verifier.conjectures.sweep import batches_of, up_to
from verifier.symmetry.class_orbits import GROUPS, orbits

_MOST_FACTORS, _MOST_CONCEPTS = 40, 1024
_MOST_CONCEPTS_UNGUIDED, _MOST_CONCEPTS_OF_A_FACTOR = 128, 12
_USUAL_NAMES = "vc", "littlestone", "rtd", "teaching"


@lru_cache(maxsize=2)
def landmarks(names: tuple[str, ...], most_points: int, most_concepts: int) -> list[Rows]:
    """A smallest class for each tuple of values of these parameters, which have kernels. The smallest come first."""
    first: dict[bytes, Rows] = {}
    for points in range(1, most_points + 1):
        for batch in batches_of(up_to(most_concepts, orbits(GROUPS["full"], points))):
            masks = batch[:, 0].astype(np.uint32)
            columns = [kernel(masks, points) for kernel in map(kernel_of, names) if kernel]
            for place in first_of_each_kind(columns):
                first.setdefault(bytes(column[place] for column in columns), rows_of_mask(points, int(masks[place])))
    return list(first.values())


def product(one: Rows, other: Rows) -> Rows:
    """Each concept of one beside each of the other."""
    return tuple(left + right for left in one for right in other)


def disjoint_union(one: Rows, other: Rows) -> Rows:
    """The concepts of both, each 0 on the other's points."""
    return tuple(sorted({row + "0" * len(other[0]) for row in one} | {"0" * len(one[0]) + row for row in other}))


def _variations(rows: Rows) -> Iterator[Rows]:
    """The dual, the class with its complements, and the class with a point that tells parity."""
    yield tuple(sorted({"".join(column) for column in zip(*rows, strict=True)}))
    yield tuple(sorted({*rows, *(row.translate(str.maketrans("01", "10")) for row in rows)}))
    yield tuple(row + str(row.count("1") % 2) for row in rows)


def constructions(judge: Judge, names: list[str], swept: int, most_points: int, *, guided: bool) -> list[Rows]:
    """Classes on more than `swept` points, from those that come nearest to refuting the claim, the best first."""
    related = (each for name in names for each in (name, *helpers_of(name)) if each not in ("size", "points"))
    counted = tuple(name for name in dict.fromkeys(related) if name in KERNELS) or _USUAL_NAMES
    small = landmarks(counted, swept, _MOST_CONCEPTS_OF_A_FACTOR)[: 8 * _MOST_FACTORS]
    slack = {rows: judge.slack(judge.examine(rows, in_full=True)) if guided else 0 for rows in small}
    best = sorted(small, key=slack.__getitem__)[:_MOST_FACTORS]
    pairs = sorted(combinations_with_replacement(best, 2), key=lambda pair: slack[pair[0]] + slack[pair[1]])
    most = _MOST_CONCEPTS if guided else _MOST_CONCEPTS_UNGUIDED

    def fits(rows: Rows) -> bool:
        return len(rows[0]) <= most_points and len(rows) <= most

    built = []
    for one, other in pairs:
        both = product(one, other)
        while fits(both):
            built.append(both)
            if one != other or len(one) == 1:
                break
            both = product(both, one)
    built += [disjoint_union(*pair) for pair in pairs] + [each for rows in best for each in _variations(rows)]
    return [rows for rows in dict.fromkeys(built) if len(rows[0]) > swept and fits(rows)]
