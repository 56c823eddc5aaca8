"""Conjunctions and disjunctions of literals. Size is the number of literals.

The empty conjunction is true. False is x1 & ~x1, of size 2, so the monotone class lacks it. With no variables it is
the empty clause, of size 1. Disjunctions are the dual.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import comb
from typing import Any, ClassVar

from verifier.encodings.formula import FALSE, Assignment, Formula, signed
from verifier.families import data, terms
from verifier.families.base import (
    CanonicalEncoder,
    CanonicalEncoding,
    ConceptClass,
    CubeEncoding,
    Listing,
    Representation,
)
from verifier.families.closure import afford
from verifier.families.normal_form import NormalForm, allowed_signs, list_unions, read_normal_form
from verifier.families.term_urn import TermUrn
from verifier.families.terms import Term, UnknownTerm
from verifier.families.urns import CONCEPTS, Urn
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance


@dataclass(frozen=True)
class _Junctions(ConceptClass):
    domain: Cube
    literals: int | None = None
    monotone: bool = False

    measure = "literals"
    forced: ClassVar[bool]

    @property
    def uses_empty_term(self) -> bool:
        return self.domain.n == 0 and not self.monotone

    def _pool(self) -> list[Term]:
        pool = list(terms.all_terms(self.domain.n, 1, allowed_signs(self.forced, self.monotone)))
        return pool if self.uses_empty_term else pool[1:]

    @property
    def symmetries(self) -> Invariance:
        return Invariance.PERMUTING_VARIABLES if self.monotone else Invariance.SIGNED_PERMUTATIONS

    def one_per_orbit(self) -> list[Representation] | None:
        """One for each number of literals, and the constant that a variable and its negation make."""
        if not (n := self.domain.n):
            return None
        sign = 1 if self.forced else -1
        parts = [range(1, size + 1) for size in range(self.within_bound(n) + 1)]
        clash = [] if self.monotone or self.enough_size() < 2 else [(1, -1)]
        return [NormalForm(self.domain, tuple((sign * v,) for v in part), self.forced) for part in [*parts, *clash]]

    def enough_size(self, sample: Sample | None = None) -> int:
        return self.within_bound(max(self.domain.n, 2))

    def count(self, sample: Sample) -> int | None:
        if sample:
            return None
        n, size = self.domain.n, self.enough_size()
        if self.monotone:
            return sum(comb(n, literals) for literals in range(size + 1))
        return terms.count_terms(n, size) + (size >= (2 if n else 1))

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        words = (self.count(sample) or len(self._pool())) * bits.words_for(self.domain.width)
        afford(self, work=words, words=words)
        return list_unions(self, self.domain, self._pool(), self.forced, sample)

    def urn(self, sample: Sample) -> Urn | None:
        if not self.domain.n:
            return None

        def build(drawn: list[Term]) -> Representation:
            return self._of_term(drawn[0])

        clash = build([(-1, 1)]) if not self.monotone and self.enough_size() >= 2 else None
        signs = allowed_signs(not self.forced, self.monotone)
        return TermUrn(self.domain.n, 1, self.literals, signs, sample, not self.forced, build, clash, CONCEPTS)

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        return _Encoding(formula, self)

    @property
    def canonical_encoder(self) -> CanonicalEncoder:
        from verifier.families.canonical.terms import PrimeTerms

        def build(found: list[Term]) -> Representation:
            if not found and self.uses_empty_term:
                return NormalForm(self.domain, ((),), self.forced)
            return self._of_term(found[0] if found else (-1, 1))

        def encode(formula: Formula) -> CanonicalEncoding:
            signs = allowed_signs(not self.forced, self.monotone)
            member = PrimeTerms(formula, self.domain, 1, self.literals, signs, not self.forced, build)
            if self.monotone or self.enough_size() < (2 if self.domain.n else 1):
                formula.add(*member.used)
            return member

        return encode

    def _of_term(self, term: Term) -> Representation:
        """The member that has the label which is not forced just where the term holds."""
        return NormalForm(self.domain, tuple([(-literal,) for literal in term]), self.forced)

    def from_data(self, raw: Any) -> Representation:
        found = read_normal_form(raw, self.domain, self.forced, 1, self.monotone)
        data.require(set(found.terms) <= set(self._pool()), "each part must be one literal")
        data.at_most(found.size, self.literals, self.measure)
        return found


class Conjunctions(_Junctions):
    """The ANDs of literals."""

    name = "conjunction"
    forced = False

    @property
    def contained_in(self) -> dict[str, int | None]:
        return {"conjunction": self.literals, "cnf": 1, "dnf": self.literals, "decision-list": 1}


class Disjunctions(_Junctions):
    """The ORs of literals."""

    name = "disjunction"
    forced = True

    @property
    def contained_in(self) -> dict[str, int | None]:
        return {"disjunction": self.literals, "dnf": 1, "cnf": self.literals, "decision-list": 1}


class _Encoding(CubeEncoding):
    """One term, which holds where the label is not the forced one."""

    def __init__(self, formula: Formula, family: _Junctions) -> None:
        super().__init__(formula, family.domain)
        self._forced = family.forced
        signs = allowed_signs(not family.forced, family.monotone)
        self._term = UnknownTerm(formula, family.domain.n, family.literals, signs, contradictory=True)
        self._empty_term = formula.variable() if family.uses_empty_term and family.enough_size() else FALSE

    def output(self, inputs: list[int]) -> int:
        return signed(self.formula.any_of([self._empty_term, -self._term.holds(inputs)]), self._forced)

    def decode(self, assignment: Assignment) -> Representation:
        literals = self._term.decode(assignment)
        clash = [literal for literal in literals if -literal in literals][:2]
        parts: list[Term] = [()] if assignment(self._empty_term) else [(-literal,) for literal in clash or literals]
        return NormalForm(self.domain, tuple(parts), self._forced)
