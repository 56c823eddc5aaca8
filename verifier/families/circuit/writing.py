"""Short circuits with no proof: those that can be written down, and what the walk of `rewiring` makes of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial, reduce

from verifier.families.base import Representation
from verifier.families.circuit.gates import BASES, Builder, Circuit, decision_diagram
from verifier.families.circuit.rewiring import smaller_circuits
from verifier.families.expression import Expression
from verifier.families.minimising.sides import Sides
from verifier.families.normal_form import NormalForm
from verifier.families.terms import BOTH_SIGNS, Term
from verifier.model.domain import Cube
from verifier.model.run import tick
from verifier.model.sample import Sample

_MOST_FACTORED_VARIABLES = 256
"""Factoring recurses once for each."""
_MOST_IDLE_STEPS = 60_000


def short_circuits(cube: Cube, basis: str, sample: Sample, known: Circuit | None, lower: int) -> Iterator[Circuit]:
    """Circuits that fit, from a walk that starts at the smallest one at hand. It ends when it stops gaining.

    It waits longer for each gate, as ruling out one gate fewer would take longer.
    """
    starts = [known] if known else []
    for start in _first_circuits(cube, basis, sample):
        starts.append(start)
        yield start
    best, idle = min(starts, key=lambda start: start.size), 0
    for found in smaller_circuits(best, basis, sample):
        best, idle = found or best, 0 if found else idle + 1
        if found:
            yield found
        if best.size <= lower or idle > min(4 ** min(best.size - 2, 20), _MOST_IDLE_STEPS):
            return


def _first_circuits(cube: Cube, basis: str, sample: Sample) -> Iterator[Circuit]:
    """A decision diagram, and a factored cover of the points of either label."""
    yield decision_diagram(cube, basis, sample)
    for label in (True, False) if cube.n <= _MOST_FACTORED_VARIABLES else ():
        cover = Sides(cube, sample, label, BOTH_SIGNS, None).greedy_cover()
        builder = Builder(cube, basis)
        yield builder.finish(_factored(builder, cover or ()) ^ (not label))


def as_written(function: Representation, cube: Cube, basis: str) -> Circuit | None:
    """The circuit that a formula spells out. None for one with a vote, or for what is no formula."""
    builder = Builder(cube, basis)
    if isinstance(function, NormalForm) and cube.n <= _MOST_FACTORED_VARIABLES:
        return builder.finish(_factored(builder, function.terms) ^ (not function.forced))
    if not isinstance(function, Expression):
        return None
    wires: list[int] = []
    for step in function.steps:
        match step.operator, [wires[source] for source in step.inputs]:
            case "constant", _:
                wires.append(step.arguments[0])
            case "variable", _:
                wires.append(2 * step.arguments[0])
            case "~", [operand]:
                wires.append(operand ^ 1)
            case "if", [condition, then, otherwise]:
                wires.append(builder.choose(condition, then, otherwise))
            case "^", [left, right] if "^" not in BASES[basis]:
                wires.append(builder.choose(left, right ^ 1, right))
            case name, [left, right]:
                wires.append(builder.gate(name, left, right))
            case _:
                return None
    return builder.finish(wires[-1])


def _factored(builder: Builder, terms: Sequence[Term]) -> int:
    """The wire for the OR of the terms. The commonest literal is taken out of those that have it, again and again."""
    if not all(terms):
        return 1
    parts = []
    while terms:
        tick()
        ((literal, _),) = Counter(literal for term in terms for literal in term).most_common(1)
        rest = _factored(builder, [tuple(x for x in term if x != literal) for term in terms if literal in term])
        parts.append(builder.choose(2 * abs(literal) + (literal < 0), rest, 0))
        terms = [term for term in terms if literal not in term]
    return reduce(partial(builder.gate, "|"), parts) if parts else 0
