"""Making a circuit smaller by a random walk. Nothing here proves a bound, and each circuit is checked on the sample.

A step takes one gate, finds the points of the sample at which its value matters, and computes it anew there from other
gates, with at most two new ones. Gates that nothing reads any more are dropped. A step that leaves the size alone is
taken, and now and then one that adds a gate, since either can open the way to a gain.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from verifier.families.circuit.gates import BASES, OPERATORS, Builder, Circuit, Gate
from verifier.model import bits
from verifier.model.errors import Fault
from verifier.model.run import tick
from verifier.model.sample import Sample

Wiring = int | tuple[str, "Wiring", "Wiring", int]
"""A wire, or an operator on two wirings and whether to negate the result."""

_MOST_COMPARED = 40
_GROWING_STEPS_IN, _MOST_GROWTH = 4, 4


def smaller_circuits(start: Circuit, basis: str, sample: Sample) -> Iterator[Circuit | None]:
    """For ever, an item for each step: a circuit that is smaller than all before it, or None."""
    walk, least = _Walk(start, basis, sample), start.size
    while True:
        tick()
        walk.step(most=least + _MOST_GROWTH)
        if len(walk.gates) < least:
            if not (found := walk.circuit()).fits(sample):
                raise Fault("a rewired circuit does not fit the sample")
            least = found.size
            yield found
        else:
            yield None


class _Walk:
    def __init__(self, start: Circuit, basis: str, sample: Sample) -> None:
        self._cube, self._basis, self._rng = start.domain, basis, Random(0)
        self._first = start.domain.n + 1
        true = (1 << len(sample)) - 1
        self._inputs = [
            value for column in (0, *bits.input_columns(sample, start.domain.n)) for value in (column, column ^ true)
        ]
        self._waiting: list[int] = []
        self._adopt([*start.gates], start.output)

    def circuit(self) -> Circuit:
        builder, wires = Builder(self._cube, self._basis), [*range(2 * self._first)]
        for name, left, right in self.gates:
            wire = builder.gate(name, wires[left], wires[right])
            wires += wire, wire ^ 1
        return builder.finish(wires[self._output])

    def _adopt(self, gates: list[Gate], output: int) -> None:
        """Keep the gates, and the values of every wire."""
        self.gates, self._output, self._values = gates, output, [*self._inputs]
        values, true = self._values, self._inputs[1]
        for name, left, right in gates:
            value = OPERATORS[name](values[left], values[right])
            values += value, value ^ true

    def step(self, most: int) -> None:
        if not self._waiting:
            self._waiting = self._rng.sample(range(len(self.gates)), len(self.gates))
        if not self._waiting or (place := self._waiting.pop()) >= len(self.gates):
            return
        node = self._first + place
        care, others = self._context(node)
        true, false = (self._values[wire] & care for wire in (2 * node, 2 * node + 1))
        freed = self._freed_with(node)
        lasting = [wire for wire in others if wire >> 1 not in freed]
        self._rng.shuffle(lasting)
        wiring = self._wire(true, false, lasting)
        if wiring is None and len(self.gates) < most and not self._rng.randrange(_GROWING_STEPS_IN):
            wiring = self._two_gates(true, false, self._rng.sample(others, len(others)))
        if wiring is None:
            wiring = self._gate(true, false, lasting, node)
        if wiring is None and len(freed) > 1:
            wiring = self._two_gates(true, false, lasting)
        if wiring is None and len(freed) > 1:
            wiring = self._gate(true, false, self._rng.sample(others, len(others)), node)
        if wiring is not None:
            self._replace(node, wiring)

    def _context(self, node: int) -> tuple[int, list[int]]:
        """The points at which the output depends on a node, and the wires that do not depend on it."""
        values, true = self._values, self._inputs[1]
        changed = {2 * node: values[2 * node + 1], 2 * node + 1: values[2 * node]}
        for later, (name, left, right) in enumerate(self.gates[node - self._first + 1 :], node + 1):
            if left in changed or right in changed:
                value = OPERATORS[name](changed.get(left, values[left]), changed.get(right, values[right]))
                changed[2 * later], changed[2 * later + 1] = value, value ^ true
        care = changed.get(self._output, values[self._output]) ^ values[self._output]
        return care, [wire for wire in range(len(values)) if wire not in changed]

    def _freed_with(self, node: int) -> set[int]:
        """The node, and the gates that are needed for it alone."""
        needed = {self._output >> 1}
        for later in range(self._first + len(self.gates) - 1, self._first - 1, -1):
            if later in needed and later != node:
                _, left, right = self.gates[later - self._first]
                needed.add(left >> 1)
                needed.add(right >> 1)
        return {node, *range(self._first, node)} - (needed - {node})

    # Each of these gives a wiring that holds at the points `true` and at none of `false`, if it finds one.

    def _wire(self, true: int, false: int, wires: list[int]) -> Wiring | None:
        care, values = true | false, self._values
        return min((wire for wire in wires if values[wire] & care == true), default=None)

    def _gate(self, true: int, false: int, wires: list[int], replaced: int | None = None) -> Wiring | None:
        old = set() if replaced is None else {wire >> 1 for wire in self.gates[replaced - self._first][1:]}
        kinds = [("&", 0, true, false), ("&", 1, false, true), ("^", 0, true, false)][: 2 + ("^" in BASES[self._basis])]
        self._rng.shuffle(kinds)
        for name, negated, kept, barred in kinds:
            for left, right in (self._both if name == "&" else self._either)(kept, barred, wires):
                if {left >> 1, right >> 1} != old:
                    return name, left, right, negated
        return None

    def _both(self, true: int, false: int, wires: list[int]) -> Iterator[tuple[int, int]]:
        values = self._values
        wide = [(wire, values[wire] & false) for wire in wires if values[wire] & true == true][:_MOST_COMPARED]
        for place, (left, wrong) in enumerate(wide):
            yield from ((left, right) for right, other in wide[:place] if not wrong & other)

    def _either(self, true: int, false: int, wires: list[int]) -> Iterator[tuple[int, int]]:
        care = true | false
        by_value = {self._values[wire] & care: wire for wire in wires}
        return ((left, by_value[value ^ true]) for value, left in by_value.items() if value ^ true in by_value)

    def _two_gates(self, true: int, false: int, wires: list[int]) -> Wiring | None:
        values, firsts = self._values, []
        for negated, kept, barred in (0, true, false), (1, false, true):
            wide = (wire for wire in wires if values[wire] & kept == kept and values[wire] & barred != barred)
            firsts += [("&", wire, negated, kept, barred & values[wire]) for wire in wide]
        for wire in wires[:4] if "^" in BASES[self._basis] else ():
            flipped = values[wire] & (true | false)
            firsts.append(("^", wire, 0, true ^ flipped, false ^ flipped))
        for name, wire, negated, kept, barred in self._rng.sample(firsts, min(len(firsts), 6)):
            if (rest := self._gate(kept, barred, wires)) is not None:
                return name, wire, rest, negated
        return None

    def _replace(self, node: int, wiring: Wiring) -> None:
        """Number the gates anew, from the output down, with the wiring in the node's place."""
        every, first = [*self.gates], self._first

        def added(part: Wiring) -> int:
            if isinstance(part, int):
                return part
            every.append(Gate(part[0], added(part[1]), added(part[2])))
            return 2 * (first + len(every) - 1) + part[3]

        substitute = added(wiring)
        wires, gates = {old: 2 * old for old in range(first)}, list[Gate]()
        pending = [self._output >> 1]
        while pending:
            old = pending[-1]
            name, left, right = ("", substitute, substitute) if old == node else every[max(0, old - first)]
            if old in wires:
                pending.pop()
            elif left >> 1 not in wires or right >> 1 not in wires:
                pending += left >> 1, right >> 1
            elif old == node:
                wires[old] = wires[left >> 1] ^ left & 1
            else:
                gates.append(Gate(name, wires[left >> 1] ^ left & 1, wires[right >> 1] ^ right & 1))
                wires[old] = 2 * (first + len(gates) - 1)
        self._adopt(gates, wires[self._output >> 1] ^ self._output & 1)
