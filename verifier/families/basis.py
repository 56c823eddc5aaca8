"""The basis of a threshold representation: the functions that vote, read as ±1."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verifier.families.base import ConceptClass, Listing, Representation
from verifier.families.expression import Expression, Step
from verifier.model import bits
from verifier.model.bits import Labels
from verifier.model.domain import Cube, Domain
from verifier.model.errors import BadInput
from verifier.model.matrix import Matrix
from verifier.model.numbers import Value
from verifier.symmetry.cube import unsigned


def least_odd(bound: Value) -> Value:
    """A lower bound on a least weight, rounded up.

    A least weight is odd. With an even one every sum is at least 2 from 0, so any weight can move a step towards 0.
    """
    return bound if bound == math.inf else math.ceil(bound) | 1


@dataclass(frozen=True)
class Basis:
    """The functions over which thresholds are taken, each read as ±1."""

    domain: Domain
    given: ConceptClass | None = None
    """None is the default: the constant 1, then x1, ..., xn."""

    def __post_init__(self) -> None:
        if self.given is None and not isinstance(self.domain, Cube):
            raise BadInput(
                f"there is a default basis only on the cube, and the class is on {self.domain}: give --basis"
            )

    @cached_property
    def _default(self) -> list[Representation]:
        cube = self.domain
        if not isinstance(cube, Cube):
            return []
        variables = (Expression(cube, (Step("variable", (v,)),), cube.variable_name(v)) for v in range(1, cube.n + 1))
        return [Expression(cube, (Step("constant", (1,)),), "1"), *variables]

    @cached_property
    def listing(self) -> Listing:
        """Weights may be negative, so of a function and its negation only the first is kept."""
        if self.given is None:
            tables = (function.table(self.domain) for function in self._default)
            return Listing(Matrix.from_tables(self.domain, tables), self._default.__getitem__)
        listing = self.given.listing()
        return listing.take(bits.first_occurrences(unsigned(listing.matrix).rows))

    @property
    def size(self) -> int:
        return len(self._default if self.given is None else self.listing)

    def function(self, row: int) -> Representation:
        """Like `column`, this needs no table on the default basis."""
        return self._default[row] if self.given is None else self.listing.representation(row)

    def column(self, point: int) -> Labels:
        """The label of each function at the point."""
        if self.given is None and isinstance(self.domain, Cube):
            return np.array([True, *self.domain.bits(point)])
        return self.listing.matrix.column(point)

    def __str__(self) -> str:
        return "the constant and the variables" if self.given is None else str(self.given)
