"""Targets that a symmetry of the landscape maps to each other, and so have the same worst case."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verifier.evolution.landscape import ScaledFunction
from verifier.evolution.table import Table
from verifier.model.matrix import Matrix
from verifier.model.run import ticking
from verifier.symmetry.automorphisms import Group

_MOST_STATES = 2000
_MOST_LABELS = 2**16


class Image(NamedTuple):
    """A target's problem is that of the target at `origin`, with the points and the states renamed."""

    origin: int
    points: Sequence[int]
    """For each point, the one that plays its part for the origin."""
    states: Sequence[int]
    """For each state of the origin's problem, the one that plays its part here."""


def images(table: Table, targets: Matrix, labels: Sequence[tuple[int, ...]]) -> dict[int, Image]:
    """All but one target of each orbit that is found, by position. `labels` has the targets as ±1."""
    if len(targets) == 1 or (mutable := table.mutable(min(_MOST_STATES, _MOST_LABELS // table.points))) is None:
        return {}
    symmetries = [
        (points, signs, states)
        for points, signs in ticking(_candidates(table, targets))
        if (states := _renamed_states(table, mutable, points, signs))
    ]
    position_of = {target: position for position, target in enumerate(labels)}
    found: dict[int, Image] = {}
    for origin in ticking(range(len(labels)) if symmetries else ()):
        if origin in found:
            continue
        orbit = [(origin, Image(origin, range(table.points), range(len(table.functions))))]
        for position, image in ticking(orbit):  # the list grows on the way
            for points, signs, states in symmetries:
                other = position_of[_moved(labels[position], points, signs)]
                if other != origin and other not in found:
                    found[other] = Image(origin, [image.points[x] for x in points], [states[s] for s in image.states])
                    orbit.append((other, found[other]))
    return found


def _candidates(table: Table, targets: Matrix) -> list[tuple[list[int], list[int]]]:
    """Ways to permute the points and flip signs that keep the targets, and the signs of the states with no value 0."""
    rows = {tuple(value > 0 for value in numerators) for numerators, _ in table.functions if all(numerators)}
    matrices = [targets, Matrix.from_labels(targets.domain, np.array(sorted(rows)))] if rows else [targets]
    moves = (move[::2].astype(int) for _, level in Group(matrices).levels for move in level[1:])
    return [((move >> 1).tolist(), (1 - 2 * (move & 1)).tolist()) for move in moves]


def _moved(values: Sequence[int], points: Sequence[int], signs: Sequence[int]) -> tuple[int, ...]:
    return tuple(values[point] * sign for point, sign in zip(points, signs, strict=True))


def _renamed_states(table: Table, mutable: set[int], points: Sequence[int], signs: Sequence[int]) -> list[int] | None:
    """The state with the moved function of each, if that keeps the starts, the tolerances and the mutations."""
    state_of = {function: state for state, function in enumerate(table.functions)}
    if len(state_of) < len(table.functions):
        return None
    states = []
    for numerators, denominator in table.functions:
        if (state := state_of.get(ScaledFunction(_moved(numerators, points, signs), denominator))) is None:
            return None
        states.append(state)
    if any({states[state] for state in kept} != set(kept) for kept in (table.starts, mutable)):
        return None
    for state in mutable:
        here, there = table.neighbourhood(state), table.neighbourhood(states[state])
        moved = zip(map(states.__getitem__, table.around(state)), here.chances, strict=True)
        if (here.tolerance, here.chances[0]) != (there.tolerance, there.chances[0]):
            return None
        if sorted(moved) != sorted(zip(table.around(states[state]), there.chances, strict=True)):
            return None
    return states
