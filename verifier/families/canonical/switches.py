"""Families in which a concept is just a set of switches."""

from __future__ import annotations

from collections.abc import Callable

from verifier.encodings.formula import Assignment, Formula
from verifier.families.base import CanonicalEncoding, Representation
from verifier.model.domain import Domain


class Switches(CanonicalEncoding):
    """`label` makes the literal for a point out of the switches, and `build` a member from the places of the true."""

    def __init__(
        self,
        formula: Formula,
        domain: Domain,
        switches: int,
        label: Callable[[list[int], int], int],
        build: Callable[[list[int]], Representation],
    ) -> None:
        super().__init__(formula, domain)
        self._label, self._build = label, build
        self.new_choices(switches)

    def label(self, point: int) -> int:
        self.domain.check(point)
        return self._label(self.choices, point)

    def decode(self, assignment: Assignment) -> Representation:
        return self._build([place for place, switch in enumerate(self.choices) if assignment(switch)])
