"""A circuit as a representation, and a way to build one.

Wires are numbered as in AIGER. Node 0 is false, nodes 1 to n are the inputs, and the gates follow.
Wire 2v carries node v, and wire 2v + 1 its negation.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from verifier.encodings.formula import FALSE, signed
from verifier.encodings.points import OpenPoint
from verifier.families.base import Representation
from verifier.families.terms import formula_literal
from verifier.model import bits
from verifier.model.bits import Rows
from verifier.model.domain import Cube, Domain
from verifier.model.run import tick
from verifier.model.sample import Sample

Values = TypeVar("Values", int, Rows)

OPERATORS = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
BASES = {"full": ("&", "|", "^"), "aig": ("&",)}

NORMAL_GATES = (("&", 0, 0), ("|", 0, 0), ("&", 1, 0), ("&", 0, 1), ("^", 0, 0))
"""An operator, and whether each operand is negated. Up to negation, these are all the gates that need both operands."""


def normal_table(gate: tuple[str, int, int]) -> tuple[bool, ...]:
    """A gate's values where only the right operand is true, where only the left one is, and where both are."""
    name, negate_left, negate_right = gate
    return tuple(bool(OPERATORS[name](a ^ negate_left, b ^ negate_right)) for a, b in ((0, 1), (1, 0), (1, 1)))


def normal_gates(basis: str) -> int:
    """How many of `NORMAL_GATES` cost one gate in the basis."""
    return len(NORMAL_GATES) - ("^" not in BASES[basis])


class Gate(NamedTuple):
    """An operator on two earlier signals."""

    operator: str
    left: int
    right: int


@dataclass(frozen=True, repr=False)
class Circuit(Representation):
    """Gates in order, and the signal that is the output."""

    domain: Cube
    gates: tuple[Gate, ...]
    output: int

    @property
    def size(self) -> int:
        return len(self.gates)

    def evaluate(self, inputs: Sequence[Values], true: Values) -> Values:
        """Bit by bit, on many inputs at once."""
        last_use = {wire >> 1: position for position, gate in enumerate(self.gates) for wire in gate[1:]}
        last_use[self.output >> 1] = self.size
        values: dict[int, Values] = {0: true ^ true, **dict(enumerate(inputs, 1))}

        def read(wire: int) -> Values:
            return values[wire >> 1] ^ true if wire & 1 else values[wire >> 1]

        for position, (name, left, right) in enumerate(self.gates):
            tick()
            values[self.domain.n + 1 + position] = OPERATORS[name](read(left), read(right))
            for node in {left >> 1, right >> 1}:
                if last_use[node] == position:  # tables can take megabytes each
                    del values[node]
        return read(self.output)

    def label(self, point: int) -> bool:
        return bool(self.evaluate([int(bit) for bit in self.domain.bits(point)], 1))

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        return self.evaluate(self.domain.variable_tables, (1 << domain.width) - 1)

    def label_at(self, point: OpenPoint) -> int:
        gates, n, values = point.gates, self.domain.n, list[int]()

        def read(wire: int) -> int:
            node = wire >> 1
            return signed(values[node - n - 1] if node > n else point.literals[node] if node else FALSE, not wire & 1)

        for name, left, right in self.gates:
            pair = read(left), read(right)
            values.append(gates.xor(*pair) if name == "^" else (gates.all_of if name == "&" else gates.any_of)(pair))
        return read(self.output)

    def fits(self, sample: Sample) -> bool:
        sample.check(self.domain)
        labels = bits.table_of(np.fromiter(sample.values(), np.bool_))
        return self.evaluate(bits.input_columns(sample, self.domain.n), (1 << len(sample)) - 1) == labels

    def to_data(self) -> Any:
        return {"gates": list(map(list, self.gates)), "output": self.output}

    def _wire_text(self, wire: int) -> str:
        node, n = wire >> 1, self.domain.n
        if not node:
            return str(wire)
        name = f"x{node}" if node <= n else f"g{node - n}"
        return f"~{name}" if wire & 1 else name

    def __str__(self) -> str:
        lines = (
            f"g{number} = {self._wire_text(left)} {name} {self._wire_text(right)}; "
            for number, (name, left, right) in enumerate(self.gates, 1)
        )
        return formula_literal(self.domain, "".join(lines) + self._wire_text(self.output))


class Builder:
    """Makes each gate once, and within the basis."""

    def __init__(self, cube: Cube, basis: str) -> None:
        self._cube, self._operators = cube, BASES[basis]
        self._wires: dict[Gate, int] = {}

    def gate(self, name: str, left: int, right: int) -> int:
        if name == "|" and name not in self._operators:
            return self.gate("&", left ^ 1, right ^ 1) ^ 1
        if name == "^" and (left | right) & 1:
            return self.gate(name, left & ~1, right & ~1) ^ (left ^ right) & 1
        if name != "^" and left & right & 1 and "|" in self._operators:
            return self.gate("|" if name == "&" else "&", left ^ 1, right ^ 1) ^ 1
        gate = Gate(name, min(left, right), max(left, right))
        return self._wires.setdefault(gate, 2 * (self._cube.n + 1 + len(self._wires)))

    def choose(self, condition: int, then: int, otherwise: int) -> int:
        """At most three gates, and one if a branch is constant or an exclusive or will do."""
        if then == otherwise:
            return then
        if max(then, otherwise) == 1:
            return condition ^ otherwise
        if otherwise < 2:
            return self.gate("|" if otherwise else "&", condition ^ otherwise, then)
        if then < 2:
            return self.choose(condition ^ 1, otherwise, then)
        if then == otherwise ^ 1 and "^" in self._operators:
            return self.gate("^", condition, otherwise)
        return self.gate("|", self.gate("&", condition, then), self.gate("&", condition ^ 1, otherwise))

    def finish(self, output: int) -> Circuit:
        return Circuit(self._cube, tuple(self._wires), output)

    def chain(self, inputs: Sequence[int], steps: Sequence[Sequence[int]], output: int, negated: bool) -> Circuit:
        """From steps (left, right, one of `NORMAL_GATES`), where positions count the input wires and then the steps.

        Steps that the output does not need are left out.
        """
        needed = {output}
        for position, (left, right, _) in reversed(list(enumerate(steps, len(inputs)))):
            if position in needed:
                needed |= {left, right}
        wires = dict(enumerate(inputs))
        for position, (left, right, kind) in enumerate(steps, len(inputs)):
            if position in needed:
                name, negate_left, negate_right = NORMAL_GATES[kind]
                wires[position] = self.gate(name, wires[left] ^ negate_left, wires[right] ^ negate_right)
        return self.finish(wires[output] ^ negated)


def decision_diagram(cube: Cube, basis: str, sample: Sample) -> Circuit:
    """A circuit that fits the sample: a choice on x1, then on x2, and so on, wherever the sample's points part."""
    builder = Builder(cube, basis)
    wires = {point: int(label) for point, label in sample.items()}
    for variable in range(cube.n, 0, -1):
        below, wires = wires, {}
        for point in sorted(below):
            tick()
            if point >> 1 not in wires:
                wires[point >> 1] = builder.choose(2 * variable, below.get(point | 1, below[point]), below[point])
    return builder.finish(wires.get(0, 0))
