"""A parameter of the class in a file of rows, by recursion in plain Python. A set of concepts is a mask of rows.

Each search has the pruning by sizes that its definition suggests, and remembers the sets that it may meet again.
"""

import json
import sys
import time
from functools import cache
from itertools import count
from pathlib import Path


def vc(rows, columns):
    """The most points that cut the rows into cells of which none is empty."""

    def shatters(cells, candidates, wanted):
        half = 1 << wanted - 1
        for cell in sorted(cells, key=int.bit_count):
            most = cell.bit_count() - half
            candidates = [column for column in candidates if half <= (cell & column).bit_count() <= most]
            if len(candidates) < wanted:
                return False
        return wanted == 1 or any(
            shatters(
                [part for cell in cells for part in (cell & column, cell & ~column)], candidates[k + 1 :], wanted - 1
            )
            for k, column in enumerate(candidates[: len(candidates) - wanted + 1])
        )

    return next(size for size in count() if not shatters([(1 << len(rows)) - 1], columns, size + 1))


def _splits(alive, columns, least):
    """The smaller sides that have `least` rows or more, the largest first."""
    size, sides = alive.bit_count(), []
    for column in columns:
        if least <= (ones := (true := alive & column).bit_count()) <= size - least:
            sides.append(true if 2 * ones <= size else alive ^ true)
    return sorted(sides, key=int.bit_count, reverse=True)


def littlestone(rows, columns):
    """The depth of the deepest complete mistake tree."""

    @cache
    def reaches(alive, depth):
        return depth == 0 or any(
            reaches(side, depth - 1) and reaches(alive ^ side, depth - 1)
            for side in _splits(alive, columns, 1 << depth - 1)
        )

    return next(depth for depth in count() if not reaches((1 << len(rows)) - 1, depth + 1))


def mq(rows, columns):
    """The depth of the shallowest decision tree."""

    @cache
    def enough(alive, depth):
        size = alive.bit_count()
        if size <= depth + 1 or size > 1 << depth:
            return size <= depth + 1
        return any(
            enough(alive ^ side, depth - 1) and enough(side, depth - 1)
            for side in _splits(alive, columns, max(1, size - (1 << depth - 1)))
        )

    return next(depth for depth in count() if enough((1 << len(rows)) - 1, depth))


def star(rows, columns):
    """The most labels that keep a centre and, for each of them, a row that lacks just that one."""
    everything = (1 << len(rows)) - 1

    def largest(centres, rays, candidates, best):
        best = max(best, len(rays))
        candidates = [has for has in candidates if 0 != centres & has != centres and all(ray & has for ray in rays)]
        candidates.sort(key=lambda has: (centres & has).bit_count())
        for k, has in enumerate(candidates):
            if len(rays) + min(len(candidates) - k, (centres & has).bit_count()) > best:
                best = largest(centres & has, [*(ray & has for ray in rays), centres & ~has], candidates[k + 1 :], best)
        return best

    return largest(everything, [], columns + [everything ^ column for column in columns], 0)


def _can_teach(others, labels, most):
    """Whether `most` labels, each given as the rows that have it, rule out the others. One must rule out the first."""
    if not others or not most:
        return not others
    if most == 1:
        return not all(others & has for has in labels)
    labels = sorted(labels, key=lambda has: (others & has).bit_count())
    first = others & -others
    for has in [has for has in labels if not has & first]:
        labels.remove(has)
        if _can_teach(others & has, labels, most - 1):
            return True
    return False


def _labels(rows, columns):
    everything = (1 << len(rows)) - 1
    sides = [{"0": everything ^ column, "1": column} for column in columns]
    return [[side[label] for side, label in zip(sides, row, strict=True)] for row in rows]


def teaching(rows, columns):
    """The most labels that any row needs."""
    most = 0
    for row, labels in enumerate(_labels(rows, columns)):
        while not _can_teach((1 << len(rows)) - 1 - (1 << row), labels, most):
            most += 1
    return most


def rtd(rows, columns):
    """The least size with which the rows can be taught and taken away, one after another."""
    left, alive, most = dict(enumerate(_labels(rows, columns))), (1 << len(rows)) - 1, 0
    while left:
        before = alive
        for row, labels in list(left.items()):
            if _can_teach(alive ^ 1 << row, labels, most):
                alive ^= 1 << row
                del left[row]
        most += alive == before
    return most


if __name__ == "__main__":
    parameter = {each.__name__: each for each in (vc, littlestone, teaching, rtd, star, mq)}[sys.argv[1]]
    lines = Path(sys.argv[2]).read_text(encoding="utf-8").split()
    start = time.perf_counter()
    value = parameter(lines, [int("".join(reversed(column)), 2) for column in zip(*lines, strict=True)])
    print(json.dumps({"value": value, "seconds": time.perf_counter() - start}))
