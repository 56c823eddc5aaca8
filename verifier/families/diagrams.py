"""The decision diagram of a function, where that serves better than its table."""

from __future__ import annotations

from contextlib import suppress

from verifier.encodings.diagram import DIAGRAM_NODES, Diagram, DiagramGates
from verifier.encodings.formula import FALSE
from verifier.encodings.points import OpenPoint
from verifier.families.base import Representation
from verifier.model.domain import Cube
from verifier.model.errors import TooLarge
from verifier.model.limits import TABLE_POINTS

_FEWEST_POINTS = 2**13
_POINTS_PER_NODE = 256
"""Measured: with fewer points, in all or for each node, a pass over the table is the quicker."""


def diagram_of(function: Representation, cube: Cube) -> Diagram:
    """The diagram of a function that has `label_at`. May be `TooLarge`."""
    gates = DiagramGates(cube.n)
    return gates.diagram(function.label_at(OpenPoint.on_cube(gates, gates.inputs)))


def diagram_in_place_of_table(function: Representation) -> Diagram | None:
    """None where the table is quicker, or is the only way. Raises `TooLarge` if both are past their limits."""
    if not isinstance(cube := function.domain, Cube) or function.needs_table:
        return None
    if cube.size > TABLE_POINTS.value:
        return diagram_of(function, cube)
    if cube.size >= _FEWEST_POINTS:
        with suppress(TooLarge), DIAGRAM_NODES.lowered(cube.size // _POINTS_PER_NODE):
            return diagram_of(function, cube)
    return None


def least_difference_by_diagram(one: Representation, other: Representation, cube: Cube) -> int | None:
    """The least point at which two functions with `label_at` differ, or None if there is none. May be `TooLarge`."""
    gates = DiagramGates(cube.n)
    point = OpenPoint.on_cube(gates, gates.inputs)
    if (differ := gates.xor(one.label_at(point), other.label_at(point))) == FALSE:
        return None
    values = []
    for variable in gates.inputs:
        at_zero = gates.all_of([differ, -variable])
        values.append(at_zero == FALSE)
        differ = differ if values[-1] else at_zero
    return cube.from_bits(values)
