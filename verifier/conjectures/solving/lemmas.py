"""Hints for the lemmas of parameters that need a loop. None of this is trusted: any hint gives a true lemma."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import combinations, count
from typing import Any

import numpy as np

from verifier.dimensions.no_clash import no_clash_teacher
from verifier.model.domain import Points
from verifier.model.matrix import Matrix
from verifier.model.run import tick

Learner = Callable[[list[int], int, int], Any]
"""From the tables of a class, its points and k: a hint whose lemma is false on the class, or None if there is none."""

_MOST_POINTS_FOR_TEACHERS = 10
_PASSES = 3


def _sets(points: int, size: int) -> list[int]:
    return [sum(1 << x for x in chosen) for chosen in combinations(range(points), size)]


def _rounds_until_stuck(tables: list[int], points: int, k: int) -> int | None:
    left, sets = np.array(tables), np.array(_sets(points, k - 1))[:, None]
    for rounds in count():
        tick()
        _, places, counts = np.unique((sets << points | left & sets).ravel(), return_inverse=True, return_counts=True)
        if (hard := (counts[places] > 1).reshape(len(sets), -1).all(axis=0)).all():
            return rounds if len(left) else None
        left = left[hard]
    return None


def _teacher_of_all_functions(tables: list[int], points: int, k: int) -> list[int] | None:
    """A no-clash teacher of the class, extended with few clashes so that its lemma rules out many more classes."""
    if points > _MOST_POINTS_FOR_TEACHERS:
        return None
    if 2 * (k - 1) >= points:
        return _teacher_of_the_cube(points)
    teacher = no_clash_teacher(Matrix.from_tables(Points.numbered(points), tables), k - 1)
    if teacher is None:
        return None
    functions, options = np.arange(1 << points), np.array(_sets(points, k - 1))[:, None]
    sets = np.full(len(functions), (1 << points) - 1)
    inside = np.isin(functions, tables)
    for row, chosen in teacher:
        sets[tables[row]] = sum(1 << x for x in chosen)
    for function in np.tile(np.argsort(inside, kind="stable"), _PASSES).tolist():
        weights = np.where(inside, len(functions) ** 2 if inside[function] else 3, 1)
        weights[function] = 0
        sets[function] = options[(((functions ^ function) & (sets | options) == 0) @ weights).argmin(), 0]
    hint: list[int] = sets.tolist()
    return hint


@cache
def _teacher_of_the_cube(points: int) -> list[int]:
    """It takes one point of each pair: the first where their labels are equal, and else the second."""
    return [
        sum(1 << min(x + ((f >> x ^ f >> x + 1) & 1), points - 1) for x in range(0, points, 2))
        for f in range(1 << points)
    ]


LEARNERS: dict[str, tuple[bool, Learner]] = {
    "rtd": (False, _rounds_until_stuck),
    "nctd": (True, _teacher_of_all_functions),
}
"""For each parameter, the truth value of "at least k" that its lemmas restrain, and how to find one."""
