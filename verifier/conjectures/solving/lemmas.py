"""Hints for the lemmas of parameters that need a loop. None of this is trusted: any hint gives a true lemma."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations, count
from typing import Any

import numpy as np

from verifier.checker.compression import COMPRESSION_RULES
from verifier.checker.unknowns.circuits import Circuit
from verifier.checker.unknowns.formula import any_class
from verifier.checker.unknowns.recursions import scheme_conditions
from verifier.dimensions.no_clash import no_clash_teacher
from verifier.dimensions.recursive_teaching import no_clash_floor
from verifier.encodings.formula import Formula
from verifier.model.domain import Points
from verifier.model.matrix import Matrix
from verifier.model.pacing import Patience
from verifier.model.run import tick
from verifier.solvers.sat import Cadical

Learner = Callable[[list[int], int, int], Any]
"""From the tables of a class, its points and k: a hint whose lemma is false on the class, or None if none is found."""

_MOST_POINTS_FOR_TEACHERS = 10
_PASSES, _STEPS_FOR_A_TEACHER = 3, 10**6
_MOST_POINTS_FOR_SCHEMES = 6
_WORK_PER_SCHEME, _WORK_PER_FUNCTION = 5000, 50
"""In conflicts."""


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
    concepts, teacher = Matrix.from_tables(Points.numbered(points), tables), None
    if no_clash_floor(concepts) < k:  # a solver is very slow to find out what counting shows
        with Patience(_STEPS_FOR_A_TEACHER).lasting():
            teacher = no_clash_teacher(concepts, k - 1)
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


def _scheme_for_more(form: str, tables: list[int], points: int, k: int) -> list[int] | None:
    """The true variables of a scheme for the class, which is made to serve as many more functions as it easily can."""
    if points > _MOST_POINTS_FOR_SCHEMES:
        return None
    members, offset, formula = _schemes(form, points, k)
    solver, functions = Cadical(formula), range(1 << points)
    solver.load()
    inside = [members[f] for f in tables]
    others = sorted(functions, key=lambda f: min((f ^ table).bit_count() for table in tables))[len(tables) :]
    if form == "proper_compression":  # a scheme for a larger class may decode to a function that this one lacks
        inside, others = inside + [-members[f] for f in others], []
    if not solver.run_slice(_WORK_PER_SCHEME, inside):
        return None
    model = solver.true_literals()
    for f in others:
        if solver.run_slice(_WORK_PER_FUNCTION, [*inside, members[f]]):
            inside.append(members[f])
            model = solver.true_literals()
    return [literal - offset for literal in model[offset:] if literal > 0]


@lru_cache(maxsize=8)
def _schemes(form: str, points: int, k: int) -> tuple[Sequence[int], int, Formula]:
    """The members of a class, its last variable, and the formula that says that it has a scheme of size below k."""
    unknown, formula = any_class(circuit := Circuit(), points), Formula()
    conditions, offset = scheme_conditions(form, unknown, k), circuit.variables
    for applies, clause in conditions:
        circuit.require(-applies, *(each + offset if each > 0 else each - offset for each in clause))
    formula.clauses = circuit.clauses
    return unknown.members, offset, formula


LEARNERS: dict[str, tuple[bool, Learner]] = {
    "rtd": (False, _rounds_until_stuck),
    "nctd": (True, _teacher_of_all_functions),
    **{form: (True, partial(_scheme_for_more, form)) for form in COMPRESSION_RULES},
}
"""For each parameter, the truth value of "at least k" that its lemmas restrain, and how to find one."""
