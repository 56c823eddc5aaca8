"""Decision lists of single literals, as runs of rules with alternating labels.

A function has one such list up to the order within each run, if no variable is used twice and the last run holds two
rules or more: the first run is all the literals that force a label. A list of one rule is written with the label 1.
"""

from __future__ import annotations

from itertools import pairwise

from verifier.encodings.formula import FALSE, Assignment, Formula, signed
from verifier.families.base import CanonicalEncoding, Representation
from verifier.families.canonical.gates import at_least, require_at_most
from verifier.families.decision_list import DecisionList, Rule
from verifier.model.domain import Cube


class Runs(CanonicalEncoding):
    """The default is the label that the first empty run would have."""

    domain: Cube

    def __init__(self, formula: Formula, cube: Cube, length: int) -> None:
        super().__init__(formula, cube)
        formula.reserve(32 * length * cube.n)
        (self._first_label,) = self.new_choices(1)
        self._runs = [[self.new_choices(2) for _ in range(cube.n)] for _ in range(max(length - 1, min(length, 1)))]
        """For each run and variable, whether there is a rule that fires where it is 0, and one where it is 1."""
        rules = [[rule for pair in run for rule in pair] for run in self._runs]
        for variable in range(cube.n):
            require_at_most(formula, [rule for run in self._runs for rule in run[variable]], 1)
        if length < cube.n:
            require_at_most(formula, [rule for run in rules for rule in run], length)
        sizes = [at_least(formula, run, 2) for run in rules]
        self._used = [size[1] for size in sizes]
        for place, (used, next_used) in enumerate(pairwise([*self._used, FALSE])):
            formula.add(used, -next_used)
            formula.add(-used, next_used, sizes[place][2], FALSE if place else self._first_label)

    def label(self, point: int) -> int:
        formula, values = self.formula, self.domain.bits(point)
        label = signed(self._first_label, len(self._runs) % 2 == 0)
        for place, run in reversed([*enumerate(self._runs)]):
            decides = formula.any_of([-self._used[place], *(pair[v] for pair, v in zip(run, values, strict=True))])
            label = formula.choose(decides, signed(self._first_label, place % 2 == 0), label)
        return label

    def decode(self, assignment: Assignment) -> Representation:
        rules: list[Rule] = []
        label = assignment(self._first_label)
        for run in self._runs[: sum(map(assignment, self._used))]:
            for variable, pair in enumerate(run, 1):
                rules += [((signed(variable, value),), label) for value in (False, True) if assignment(pair[value])]
            label = not label
        return DecisionList(self.domain, tuple(rules), label)
