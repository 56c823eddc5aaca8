"""Unions of terms that are all essential prime implicants. A function has at most one such formula, up to order.

A monotone function has one: its terms of which none absorbs another. So has a function of two terms. Its only other
prime implicant can be their consensus, which covers neither. Two terms are both prime if they clash on two variables,
or else if each has a variable that the other lacks. Making a term prime only shortens it, so bounds on width are kept.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations, pairwise

from verifier.encodings.formula import FALSE, Assignment, Formula, signed
from verifier.families.base import CanonicalEncoding, Representation
from verifier.families.canonical.gates import at_least, is_less, require_at_most
from verifier.families.terms import BOTH_SIGNS, Signs, Term
from verifier.model.domain import Cube

Choices = list[tuple[int, int]]
"""A term: for each variable, whether it is there plain, and whether negated."""


class PrimeTerms(CanonicalEncoding):
    """At most `slots` terms, on which the label is `covered`. With both signs there may be two at most."""

    domain: Cube

    def __init__(
        self,
        formula: Formula,
        cube: Cube,
        slots: int,
        width: int | None,
        signs: Signs,
        covered: bool,
        build: Callable[[list[Term]], Representation],
    ) -> None:
        super().__init__(formula, cube)
        formula.reserve(16 * cube.n * slots**2)
        self._covered, self._build = covered, build
        self.used = self.new_choices(slots)
        """Whether each slot holds a term."""
        self._terms: list[Choices] = [[] for _ in range(slots)]
        for _ in range(cube.n):
            for term in self._terms:
                plain, negated = (self.new_choices(1)[0] if sign in signs else FALSE for sign in BOTH_SIGNS)
                formula.add(-plain, -negated)
                term.append((plain, negated))
        present = [[*map(formula.any_of, term)] for term in self._terms]
        for used, variables in zip(self.used, present, strict=True):
            formula.add(used, -formula.any_of(variables))
            require_at_most(formula, variables, width)
        spelling = [[choice for pair in term for choice in pair] for term in self._terms]
        for earlier, later in pairwise(range(slots)):
            formula.add(-self.used[later], self.used[earlier])
            formula.add(-self.used[later], is_less(formula, spelling[later], spelling[earlier]))
        for earlier, later in combinations(range(slots), 2):
            far_apart = self._clash_twice(self._terms[earlier], self._terms[later])
            for one, other in (present[earlier], present[later]), (present[later], present[earlier]):
                has_more = formula.any_of(formula.all_of([a, -b]) for a, b in zip(one, other, strict=True))
                formula.add(-self.used[later], far_apart, has_more)

    def _clash_twice(self, one: Choices, other: Choices) -> int:
        formula = self.formula
        clashes = [
            formula.any_of(map(formula.all_of, zip(pair, reversed(other_pair), strict=True)))
            for pair, other_pair in zip(one, other, strict=True)
        ]
        return at_least(formula, clashes, 2)[2]

    def label(self, point: int) -> int:
        values, formula = self.domain.bits(point), self.formula
        holding = (
            formula.all_of([used, *(-pair[value] for pair, value in zip(term, values, strict=True))])
            for used, term in zip(self.used, self._terms, strict=True)
        )
        return signed(formula.any_of(holding), self._covered)

    def decode(self, assignment: Assignment) -> Representation:
        def read(term: Choices) -> Term:
            literals = (zip((variable, -variable), pair, strict=True) for variable, pair in enumerate(term, 1))
            return tuple(literal for pair in literals for literal, choice in pair if assignment(choice))

        return self._build([read(term) for used, term in zip(self.used, self._terms, strict=True) if assignment(used)])
