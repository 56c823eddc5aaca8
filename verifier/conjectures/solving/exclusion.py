"""Excluding all classes on some number of points, by cube and conquer.

A cube is a string of 0 and 1: values for the first of the formula's branching literals. Each gets a solver of its own,
so what comes of it depends on neither the worker nor the order.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from verifier.checker.unknowns.formula import ClaimFormula
from verifier.conjectures.judges import Judge
from verifier.conjectures.rows import Rows
from verifier.conjectures.solving.problem import Problem
from verifier.conjectures.solving.proposals import Proposer, is_contradictory
from verifier.model.errors import TooLarge

GLANCE, WORK_PER_CUBE, WORK_PER_PROBE = 10_000, 100_000, 300
"""In conflicts: for a first look at a number of points, for a cube, and for each part of one that is being split."""
_MOST_PROBES, _PARTS = 64, 4


@dataclass(frozen=True)
class Conquest:
    """What came of a cube. With all fields empty, it holds no counterexample."""

    found: Rows = ()
    open_cubes: tuple[str, ...] = ()
    """The parts of it that are left."""
    undecided: tuple[Rows, ...] = ()
    too_large: bool = False

    @property
    def is_excluded(self) -> bool:
        return self == Conquest()


def conquer(judge: Judge, problem: Problem, points: int, work: int, cube: str = "", *, split: bool = False) -> Conquest:
    """Look for a counterexample in the cube. If the work does not settle that, leave it open or `split` it."""
    try:
        if not cube and is_contradictory(problem.on_numbers(points)):
            return Conquest()
        proposer = Proposer(problem.on_any_class(points), judge)
        branching = _branching(proposer.formula)

        def is_open(part: str, allowed: int) -> bool:
            assumptions = tuple(
                literal if bit == "1" else -literal for bit, literal in zip(part, branching, strict=False)
            )
            return not proposer.found and proposer.search(allowed, assumptions) is None

        parts = [cube] if is_open(cube, work) else []
        for _ in range(_MOST_PROBES // 2 if split else 0):
            if 0 < len(parts) < _PARTS and len(parts[0]) < len(branching):
                parts = parts[1:] + [part for bit in "10" if is_open(part := parts[0] + bit, WORK_PER_PROBE)]
    except TooLarge:
        return Conquest(too_large=True)
    return Conquest(proposer.found, tuple(parts), tuple(proposer.undecided))


def _branching(formula: ClaimFormula) -> list[int]:
    """The cases of the claim, and then the members in the order of the symmetry breaking."""
    cases = dict.fromkeys((name, k) for name, k, _ in sorted(formula.sides) if name != "size")
    return [*map(formula.thresholds.__getitem__, cases), *formula.subclass, *formula.unknown.members]


def formula_digest(problem: Problem, points: int) -> str:
    """Cubes mean the same only while this does."""
    formula = problem.on_any_class(points)
    return hashlib.sha256(repr((formula.circuit.clauses, _branching(formula))).encode()).hexdigest()


def with_fewer_concepts(judge: Judge, problem: Problem, rows: Rows) -> Iterator[Conquest]:
    """Counterexamples on as many points with ever fewer concepts. The last conquest has none, and may be a proof."""
    while rows:
        yield (conquest := conquer(judge, problem.with_fewer_concepts(len(rows)), len(rows[0]), 3 * GLANCE))
        rows = conquest.found
