"""The nodes of the branch-and-bound tree behind a least integer weight."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import NamedTuple

import numpy as np

from verifier.margins.constraints import Constraints
from verifier.model.numbers import Value
from verifier.solvers.lp import minimise
from verifier.solvers.lp_lattice import Form, thin_forms
from verifier.solvers.lp_rows import Row, Scaled


class Branch(NamedTuple):
    """form · w ≥ bound. It is the key of its own row, as a point is of the point's."""

    form: Form
    bound: int

    def opposite(self) -> Branch:
        """What holds of all other integer weights."""
        return Branch(tuple(-entry for entry in self.form), 1 - self.bound)

    def row(self) -> Row:
        return Row(self, np.array(self.form), self.bound)


@dataclass(frozen=True, eq=False)
class Node:
    """A subproblem of the branch and bound, with the dual solution that bounds its weight from below."""

    path: tuple[Branch, ...]
    multipliers: Mapping[Hashable, int]
    """By point or branch."""
    bound: Value
    """What the multipliers prove of Σ|w_j|, for real weights that obey the path."""
    weights: Scaled | None = None
    """The optimum, unless there is none or the search had no use for it."""


@dataclass(frozen=True)
class Program:
    """Least Σ|w_j| with f(x) · Σ w_j φ_j(x) ≥ 1 at every point."""

    constraints: Constraints

    def child(self, parent: Node, branch: Branch, enough: Value) -> Node:
        """Solved to its optimum, or until its bound exceeds `enough`. It starts from the parent's tight rows."""
        path = (*parent.path, branch)
        known = [*(taken.row() for taken in path), *self._point_rows(parent.multipliers)]
        for solution in minimise(self.constraints.columns, lambda w: self.constraints.violated(w)[1], known):
            if (bound := self._proved(solution.multipliers)) > enough:
                return Node(path, solution.multipliers, bound)
        return Node(path, solution.multipliers, bound, solution.weights)

    def split(self, node: Node, weights: Scaled) -> Branch:
        """A branch that the node's fractional optimum fails, as it does the opposite branch."""
        numerators, denominator = weights
        rows = self._rows(node.multipliers)
        forms = thin_forms(np.array([row.coefficients for row in rows]), [node.multipliers[row.key] for row in rows])
        distances = [min(part % denominator, -part % denominator) for part in numerators]
        furthest = distances.index(max(distances))
        forms.append(tuple(int(column == furthest) for column in range(len(numerators))))
        values = ((form, sum(map(mul, form, numerators))) for form in forms)
        return next(Branch(form, value // denominator + 1) for form, value in values if value % denominator)

    def _point_rows(self, multipliers: Mapping[Hashable, int]) -> list[Row]:
        return self.constraints.rows([key for key in multipliers if isinstance(key, int)])

    def _rows(self, multipliers: Mapping[Hashable, int]) -> list[Row]:
        return [*self._point_rows(multipliers), *(key.row() for key in multipliers if isinstance(key, Branch))]

    def _proved(self, multipliers: Mapping[Hashable, int]) -> Value:
        rows = self._rows(multipliers)
        demanded = sum(multipliers[row.key] * row.bound for row in rows)
        if demanded <= 0:
            return Fraction(0)
        amounts = np.array([multipliers[row.key] for row in rows], object)
        heaviest = max(map(abs, amounts @ np.array([row.coefficients for row in rows]).astype(object)))
        return Fraction(demanded, heaviest) if heaviest else math.inf
