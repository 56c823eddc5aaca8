"""Concepts that are no halfspaces, found by a solver where there is no listing or no diagram to look at.

Two points of one label cross two of the other if both pairs have the same sum, variable by variable. Under the uniform
distribution on the four, the concept is uncorrelated with the constant and with every variable.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from verifier.encodings.formula import Formula, signed
from verifier.encodings.points import unknown_point
from verifier.families.base import ConceptClass, Representation
from verifier.margins.margin import Margin
from verifier.model.distribution import Distribution
from verifier.model.domain import Cube
from verifier.model.errors import TooLarge
from verifier.model.sample import Sample
from verifier.solvers.sat import Cadical, Solver

_CROSSINGS = (("00", "11", "01", "10"), ("1100", "0011", "1010", "0101"))
"""As in x1 ^ x2, and in the monotone x1 & x2 | x3 & x4. Further variables are 0."""
_SLICES, _CONFLICTS_PER_SLICE = 20, 1000


def crossed_member(concepts: ConceptClass, cube: Cube) -> tuple[Representation, Margin] | None:
    """A member with one of the simplest crossings, on four variables or more. None does not mean that all have none."""
    for crossing in _CROSSINGS:
        points = [int(start.ljust(cube.n, "0"), 2) for start in crossing]
        for label in False, True:
            with suppress(TooLarge):
                if member := _fitting(concepts, Sample(zip(points, (label, label, not label, not label), strict=True))):
                    return member, _no_margin(points)
    return None


def crossing_of(function: Representation) -> Margin | None:
    """The margin 0, if a short search finds a crossing of a function that has `label_at`."""
    formula = Formula()
    unknowns = [unknown_point(formula, function.domain) for _ in range(4)]
    for (point, _), label in zip(unknowns, (True, True, False, False), strict=True):
        formula.add(signed(function.label_at(point), label))
    for a, b, c, d in zip(*(point.literals for point, _ in unknowns), strict=True):
        # These say that a + b ≤ c + d, and the negated variables, which are literals too, say the reverse.
        for clause in (-a, c, d), (-b, c, d), (-a, -b, c), (-a, -b, d):
            formula.add(*clause)
    (solver := Cadical(formula)).load()
    if any(solver.run_slice(_CONFLICTS_PER_SLICE) for _ in range(_SLICES)) and (assignment := solver.solve(())):
        return _no_margin(read(assignment) for _, read in unknowns)
    return None


def _fitting(concepts: ConceptClass, sample: Sample) -> Representation | None:
    if member := concepts.construct(sample):
        return member
    if type(concepts).encode is ConceptClass.encode:  # it would list the class
        return None
    unknown = concepts.encode(formula := Formula(), sample)
    for point, label in sample.items():
        unknown.require(point, label)
    assignment = Solver(formula).solve()
    return None if assignment is None else unknown.decode(assignment)


def _no_margin(points: Iterable[int]) -> Margin:
    return Margin(Fraction(0), {}, Fraction(0), Distribution(Counter(points).items()))
