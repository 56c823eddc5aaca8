"""Boolean circuits with shared gates. Size is the number of gates; constants and negation are free.

The basis `full` has every gate of two inputs, and `aig` has AND alone.

The floor on the size is s - 1, where s inputs each tell two points of the sample apart by themselves. The first circuit
is a decision diagram of the sample, with at most three gates for each point. Then a point joins the formula only when a
proposed circuit gets it wrong, so no table of the cube is needed.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from verifier.encodings.formula import Formula
from verifier.families import data
from verifier.families.base import ConceptClass, Encoding, ExactSearch, Listing, Progress, Representation
from verifier.families.circuit.encoding import CircuitEncoding, LeastCircuitEncoding, essential_inputs
from verifier.families.circuit.gates import BASES, Circuit, Gate, decision_diagram
from verifier.families.circuit.listing import list_circuits
from verifier.families.circuit.search import GATES, least_circuit, searchable
from verifier.families.everything import Everything
from verifier.model.domain import Cube
from verifier.model.errors import unknown_name
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance

MOST_GATES_WITH_NO_WALK = 6
"""Fewer are ruled out in a moment."""


@dataclass(frozen=True)
class Circuits(ConceptClass):
    """The functions that circuits of at most so many two-input gates compute."""

    domain: Cube
    gates: int | None = None
    basis: str = "full"

    name = "circuit"
    measure = "gates"

    def __post_init__(self) -> None:
        if self.basis not in BASES:
            raise unknown_name("circuit basis", self.basis, BASES)

    @property
    def _gates_for_every_table(self) -> int:
        """Those of `decision_diagram`: 2^(n-1) - 1 choices of three gates. In the full basis the lowest take one."""
        if self.domain.n < 2:
            return 0
        return self.domain.size - 3 if self.basis == "full" else 3 * (self.domain.size // 2 - 1)

    def enough_size(self, sample: Sample | None = None) -> int:
        proved = [] if sample is None else [3 * max(0, len(sample) - 1)]  # a choice for each branching of the points
        return self.within_bound(self._gates_for_every_table, *proved)

    def _holds_every_table(self) -> bool:
        return self.enough_size() == self._gates_for_every_table

    @property
    def symmetries(self) -> Invariance:
        return Invariance.NPN

    def exact_search(self, sample: Sample, sizes: range) -> ExactSearch | None:
        if not searchable(self.domain, sample):
            return None
        return ExactSearch(GATES, partial(least_circuit, self.domain, self.basis, sample))

    def size_floor(self, sample: Sample) -> int:
        # Joining s inputs to one output takes s - 1 gates.
        return max(0, len(essential_inputs(self.domain, sample)) - 1)

    def floor_reason(self, sample: Sample) -> tuple[str, ...]:
        return tuple(f"x{position + 1}" for position in essential_inputs(self.domain, sample))

    def checked_floor(self, sample: Sample, reason: tuple[str, ...]) -> int:
        data.require(set(reason) <= set(self.floor_reason(sample)), "an input alone tells no two points apart")
        return max(0, len(set(reason)) - 1)

    def count(self, sample: Sample) -> int | None:
        return Everything(self.domain).count(sample) if self._holds_every_table() else None

    def construct(self, sample: Sample) -> Representation | None:
        found = decision_diagram(self.domain, self.basis, sample)
        return found if self.gates is None or found.size <= self.gates else None

    def rewritten(self, function: Representation, sample: Sample) -> Representation | None:
        from verifier.families.circuit.writing import as_written

        return as_written(function, self.domain, self.basis)

    def narrow_size(self, sample: Sample, lower: int, best: Representation | None) -> Iterator[Progress]:
        upper = best.size if best else self.enough_size(sample) + 1
        if upper <= MOST_GATES_WITH_NO_WALK:
            return
        from verifier.families.circuit.writing import short_circuits

        for circuit in short_circuits(self.domain, self.basis, sample, cast(Circuit | None, best), lower):
            if circuit.size < upper:
                upper = circuit.size
                yield lower, circuit

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        if not self._holds_every_table() or self.domain.n <= 3:
            return list_circuits(self, self.domain, self.basis, self.enough_size(), sample)
        tables = Everything(self.domain).listing(sample)

        def build(row: int) -> Representation:
            labels = map(tables.representation(row).label, range(self.domain.width))
            return decision_diagram(self.domain, self.basis, Sample(enumerate(labels)))

        return Listing(tables.matrix, build, smallest_first=False)

    def encode(self, formula: Formula, sample: Sample | None = None) -> Encoding:
        return CircuitEncoding(formula, self.domain, self.basis, self.enough_size(sample), sample or NO_SAMPLE)

    def encode_least(self, formula: Formula, sample: Sample) -> Encoding:
        gates = self.enough_size(sample)
        if not formula.break_symmetry or not gates or gates != self.gates:
            return self.encode(formula, sample)
        return LeastCircuitEncoding(formula, self.domain, self.basis, gates, sample)

    def from_data(self, raw: Any) -> Representation:
        listed = data.items(data.field(raw, "gates"))
        data.at_most(len(listed), self.gates, self.measure)
        gates: list[Gate] = []

        def wire(number: Any) -> int:
            return data.integer(number, 0, 2 * (self.domain.n + len(gates)) + 1)

        for gate in listed:
            name, left, right = data.items(gate, 3)
            data.require(name in BASES[self.basis], f"the basis {self.basis} has no gate {name!r:.40}")
            gates.append(Gate(name, wire(left), wire(right)))
        return Circuit(self.domain, tuple(gates), wire(data.field(raw, "output")))
