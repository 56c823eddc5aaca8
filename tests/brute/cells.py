"""Cells on the surface of a cube, and which of them suit each other, by trying every pair of corners."""

from functools import cache
from itertools import product


def cells(rank, side):
    """Each as the set of its corners."""
    ends = [(at, at + 1) for at in range(-side, side)]
    return {
        frozenset(product(*free[:axis], [face], *free[axis:]))
        for axis, face, free in product(range(rank), (side, -side), product(ends, repeat=rank - 1))
    }


@cache
def suit(values, weights, label, d):
    side = max(map(abs, next(iter(values))))
    return any(
        d * label * sum(a * b for a, b in zip(u, v, strict=True)) >= side * sum(map(abs, u))
        for u, v in product(weights, values)
    )


def has_choice(concepts, rank, side, d):
    """Whether each point and each concept can be given a cell, so that all suit."""
    every = cells(rank, side)

    def extend(point, left):
        return all(left) and (
            point == len(concepts[0])
            or any(
                extend(
                    point + 1,
                    [[u for u in us if suit(v, u, f[point], d)] for f, us in zip(concepts, left, strict=True)],
                )
                for v in every
            )
        )

    return extend(0, [every] * len(concepts))
