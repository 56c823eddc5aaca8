"""Points at which two functions differ, found by a solver where the domain is too large for a table."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from verifier.encodings.diagram import DIAGRAM_NODES
from verifier.encodings.formula import Formula
from verifier.encodings.points import batch_labels, batch_of, unknown_point
from verifier.families.base import Representation
from verifier.families.comparison import first_difference
from verifier.families.diagrams import least_difference_by_diagram
from verifier.model.domain import Cube, Domain, Words
from verifier.model.errors import TooLarge
from verifier.model.run import Spent, ticking
from verifier.solvers.calls import conflicts_within
from verifier.solvers.sat import Solver

MOST_TABULATED = 2**16
"""On up to so many points, a table is quicker than a solver."""
_RANDOM_POINTS = 4096
_CELL = 64
_CONFLICTS_BEFORE_A_DIAGRAM, _QUICK_DIAGRAM = 2000, 2**17


def is_wide(domain: Domain) -> bool:
    """Whether the domain's points are better left unknown in a formula than gone through."""
    return isinstance(domain, Cube | Words) and (domain.size or 0) > MOST_TABULATED


def least_difference(one: Representation, other: Representation, domain: Domain) -> int | None:
    """The least point at which the two functions differ, or None if they are one function."""
    if not is_wide(domain) or one.needs_table or other.needs_table:
        return first_difference(one, other, domain)
    if isinstance(domain, Words):
        word = first_difference(one, other, domain.cut(None))
        return word if word is not None and word in domain else None
    assert isinstance(domain, Cube)
    with suppress(Spent), conflicts_within(_CONFLICTS_BEFORE_A_DIAGRAM):
        return _least_by_solver(one, other, domain)
    with suppress(TooLarge), DIAGRAM_NODES.lowered(_QUICK_DIAGRAM):  # long parities are easy only this way
        return least_difference_by_diagram(one, other, domain)
    return _least_by_solver(one, other, domain)


def distinct_functions(functions: list[Representation], domain: Domain) -> list[Representation]:
    """The first representation of each function."""
    points: list[int] = []
    kept: dict[tuple[bool, ...], Representation] = {}
    for function in ticking(functions):
        alike = kept.setdefault(tuple(map(function.label, points)), function)
        if alike != function and (point := least_difference(alike, function, domain)) is not None:
            points.append(point)
            kept = {(*labels, each.label(point)): each for labels, each in kept.items()}
            kept[tuple(map(function.label, points))] = function
    return [*kept.values()]


def _least_by_solver(one: Representation, other: Representation, domain: Cube) -> int | None:
    point, read = unknown_point(formula := Formula(), domain)
    formula.add(formula.xor(one.label_at(point), other.label_at(point)))
    solver = Solver(formula)
    if (least := solver.solve()) is None:
        return None
    for variable in point.literals[1 : len(point.literals) // 2 + 1]:
        if least(variable):
            least = solver.solve([-variable]) or least
        formula.add(variable if least(variable) else -variable)
    return read(least)


def random_difference(one: Representation, other: Representation, domain: Domain, rng: Random) -> int | None:
    """A point of a wide domain where they differ: uniform if such are common or few, else from a random hash cell."""
    from verifier.oracles.hashing import SolvedCells

    points = [rng.randrange(domain.size or 0) for _ in range(_RANDOM_POINTS)]
    batch = batch_of(domain, points)
    differ = batch_labels(batch.gates.xor(one.label_at(batch), other.label_at(batch)), len(points))
    if differ.any():
        return points[differ.argmax()]
    if isinstance(domain, Cube) and least_difference(one, other, domain) is None:
        return None
    point, read = unknown_point(formula := Formula(), domain)
    formula.add(formula.xor(one.label_at(point), other.label_at(point)))
    spelling = [*point.literals[1 : len(point.literals) // 2 + 1]]
    for place, letters in enumerate(point.letters, 1):
        spelling += [formula.all_of([letter, formula.any_of(point.has_length[place:])]) for letter in letters]
    while True:
        level, cell = SolvedCells(formula, spelling, read).first_small_cell(_CELL, rng)
        if cell or not level:
            return rng.choice(cell)() if cell else None
