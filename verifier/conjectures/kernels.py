"""Parameters of many classes at once, each class a mask as in `class_orbits`.

The circuits are those that the solver gets. Here each wire carries a bit for every class, 64 to a word.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from verifier.checker.unknowns.circuits import ALWAYS, Circuit, UnknownClass
from verifier.checker.unknowns.recursions import RECURSIONS, hard_to_teach, recursion_of
from verifier.conjectures.projecting import base_name
from verifier.model.run import tick
from verifier.symmetry.class_orbits import Masks

Counts = NDArray[np.int8]
Kernel = Callable[[Masks, int], Counts]
"""From the masks and the number of points."""
Wires = NDArray[np.uint64]
"""A row of bits for each wire."""

_WORDS_AT_ONCE = 64
"""So that the wires of a circuit stay in the cache."""


class _Program:
    """A circuit on a class, in steps that each work out many gates."""

    def __init__(self, points: int, outputs: Callable[[UnknownClass], Sequence[int]]) -> None:
        circuit = Circuit()
        members = [circuit.variable() for _ in range(1 << points)]
        wanted = outputs(UnknownClass(circuit, points, members))
        depths: dict[int, int] = defaultdict(int)
        alike = defaultdict(list)
        for inputs, gate in circuit.gates.items():
            depths[gate] = 1 + max(depths[abs(literal)] for literal in inputs)
            alike[depths[gate], len(inputs)].append((gate, inputs))
        steps = [alike[key] for key in sorted(alike)]
        order = [ALWAYS, *members, *(gate for step in steps for gate, _ in step)]
        rows = {sign * variable: 2 * place + (sign < 0) for place, variable in enumerate(order) for sign in (1, -1)}
        self._rows = len(rows)
        self._steps = [np.array([[rows[literal] for literal in inputs] for _, inputs in step]).T for step in steps]
        self._outputs = np.array([rows[literal] for literal in wanted], np.intp)

    def __call__(self, members: Wires) -> Wires:
        tick()
        blocks = range(0, members.shape[1], _WORDS_AT_ONCE)
        return np.hstack([self._run(members[:, start : start + _WORDS_AT_ONCE]) for start in blocks])

    def _run(self, members: Wires) -> Wires:
        wires = np.empty((self._rows, members.shape[1]), np.uint64)
        true, false, end = wires[::2], wires[1::2], 1 + len(members)
        true[0], true[1:end] = ~np.uint64(0), members
        false[:end] = ~true[:end]
        for inputs in self._steps:
            start, end = end, end + inputs.shape[1]
            np.bitwise_and.reduce(wires.take(inputs, axis=0), out=true[start:end])
            np.invert(true[start:end], out=false[start:end])
        return wires[self._outputs]


def _members(masks: Masks, points: int) -> Wires:
    padded = np.zeros(len(masks) // 64 * 64 + 64, "<u4")
    padded[: len(masks)] = masks
    octets = np.ascontiguousarray(padded.view(np.uint8).reshape(-1, 4).T)
    return np.array([np.packbits(octets[f // 8] & 1 << f % 8) for f in range(1 << points)]).view(np.uint64)


def _how_many(wires: Wires, classes: int) -> Counts:
    counts: Counts = np.unpackbits(np.ascontiguousarray(wires).view(np.uint8), axis=1).sum(axis=0, dtype=np.int8)
    return counts[:classes]


@cache
def _thresholds(name: str, points: int) -> tuple[int, _Program]:
    """The parameter's least value, and the circuit that says which of the others it reaches."""
    recursion = recursion_of(name)
    at_least = recursion and recursion.at_least
    assert recursion
    assert at_least
    least, *others = recursion.values(points)
    return least, _Program(points, lambda unknown: [at_least(unknown, k) for k in others])


def _by_circuit(name: str, masks: Masks, points: int) -> Counts:
    least, program = _thresholds(name, points)
    return _how_many(program(_members(masks, points)), len(masks)) + np.int8(least)


@cache
def _round_of_teaching(points: int, k: int) -> _Program:
    return _Program(points, lambda unknown: hard_to_teach(unknown, k).members)


def _rtd(masks: Masks, points: int) -> Counts:
    """Removing a concept makes no other harder to teach, so each k goes on from what the last one left."""
    left, reached = _members(masks, points), []
    for k in range(1, points + 1):
        changing = np.flatnonzero(left.any(axis=0))
        while len(changing):
            before = left[:, changing]
            left[:, changing] = after = _round_of_teaching(points, k)(before)
            changing = changing[(after != before).any(axis=0) & after.any(axis=0)]
        reached.append(np.bitwise_or.reduce(left))
    return _how_many(np.array(reached), len(masks))


def _projected(name: str, masks: Masks, points: int) -> Counts:
    most = KERNELS[name](masks, points)
    for kept in range(1, (1 << points) - 1):
        wires = _restriction(points, kept)(_members(masks, points))
        bits = np.unpackbits(np.ascontiguousarray(wires).view(np.uint8), axis=1)[:, : len(masks)]
        distinct, places = np.unique((1 << np.arange(len(bits), dtype=np.uint32)) @ bits, return_inverse=True)
        most = np.maximum(most, KERNELS[name](distinct, kept.bit_count())[places])
    return most


@cache
def _restriction(points: int, kept: int) -> _Program:
    return _Program(points, lambda unknown: unknown.restricted(kept).members)


KERNELS: dict[str, Kernel] = {
    name: partial(_by_circuit, name) for name, recursion in RECURSIONS.items() if recursion.at_least
} | {
    "size": lambda masks, _: np.bitwise_count(masks).astype(np.int8),
    "points": lambda masks, points: np.full(len(masks), points, np.int8),
    "rtd": _rtd,
}


def kernel_of(name: str) -> Kernel | None:
    """That of a parameter, or of `projected(parameter)`. None if there is none."""
    inner = base_name(name)
    return KERNELS.get(name) or (partial(_projected, inner) if inner in KERNELS else None)


def first_of_each_kind(columns: Sequence[Counts]) -> list[int]:
    """In order, the places of the classes whose values in these columns no earlier class has."""
    values = np.column_stack(columns)
    changes = np.flatnonzero(np.diff(values, axis=0, prepend=-1).any(axis=1))
    _, firsts = np.unique(values[changes].view(f"V{len(columns)}"), return_index=True)
    places: list[int] = np.sort(changes[firsts]).tolist()
    return places
