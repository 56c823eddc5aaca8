"""Juntas, as the variables on which they really depend and a table on those."""

from __future__ import annotations

from verifier.encodings.formula import FALSE, TRUE, Assignment, Formula
from verifier.families.base import CanonicalEncoding, Representation
from verifier.families.junta import Junta
from verifier.model import bits
from verifier.model.domain import Cube


class RelevantVariables(CanonicalEncoding):
    """The chosen variables fill the table's `size` inputs from the last one on. It ignores just the other inputs."""

    domain: Cube

    def __init__(self, formula: Formula, cube: Cube, size: int) -> None:
        super().__init__(formula, cube)
        formula.reserve(8 * size * (cube.n + (1 << size)))
        self._relevant, self._table = self.new_choices(cube.n), self.new_choices(1 << size)
        self._picks: list[list[int]] = [[] for _ in range(size)]
        """For each input, and each variable from the last one on, whether that is the input."""
        exactly = [TRUE] + [FALSE] * size
        for relevant in reversed(self._relevant):
            for pick, is_next in zip(self._picks, exactly, strict=False):
                pick.append(formula.all_of([relevant, is_next]))
            exactly = [formula.choose(relevant, *pair) for pair in zip([FALSE, *exactly], exactly, strict=False)]
        formula.add(*exactly)
        for place, pick in enumerate(self._picks):
            lower = (row for row in range(1 << size) if not row >> place & 1)
            matters = formula.any_of(formula.xor(self._table[row], self._table[row | 1 << place]) for row in lower)
            formula.add(-formula.xor(matters, formula.any_of(pick)))

    def label(self, point: int) -> int:
        self.domain.check(point)
        formula, labels = self.formula, self._table
        for pick in self._picks:
            value = formula.any_of(pick[shift] for shift in bits.members(point))
            labels = [formula.choose(value, one, zero) for zero, one in zip(labels[::2], labels[1::2], strict=True)]
        return labels[0]

    def decode(self, assignment: Assignment) -> Representation:
        places = [1 << shift for shift, relevant in enumerate(reversed(self._relevant)) if assignment(relevant)]
        true = (row for row in range(1 << len(places)) if assignment(self._table[row]))
        return Junta.of(self.domain, sum(places), (sum(places[at] for at in bits.members(row)) for row in true))
