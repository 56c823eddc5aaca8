"""DNF and CNF formulas. Size is the number of terms or clauses; `width` bounds the literals in each.

No terms is false and the empty term is true; CNF is the dual. Both are kept as terms that force a label:
a term forces true, and the negation of a clause forces false.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import Any, ClassVar

from verifier.encodings.formula import Assignment, Formula, constant, signed
from verifier.encodings.points import OpenPoint
from verifier.families import data, terms
from verifier.families.base import (
    CanonicalEncoder,
    ConceptClass,
    CubeEncoding,
    Listing,
    Progress,
    Ranking,
    Representation,
)
from verifier.families.closure import afford, closure
from verifier.families.covers import Covers, Subcube, TermPool, subcube
from verifier.families.minimising.sides import Sides
from verifier.families.term_urn import TermUrn
from verifier.families.terms import Signs, Term, UnknownTerm
from verifier.families.urns import REPRESENTATIONS, Urn
from verifier.model import bits
from verifier.model.domain import Cube, Domain
from verifier.model.errors import TooLarge
from verifier.model.run import ticking
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance

_PYTHON_STEP = 100
"""What handling one object in Python costs, in words of listing work."""
SMALL_POOL = 250
"""With more terms than this to choose from, what a sample leaves is listed by rank and not by closure."""
_MOST_CANONICAL_MONOTONE_TERMS = 6
_MOST_DRAWN_TERMS = 64
_MOST_RANKED_TERMS = 6
"""Only one order of a formula's terms keeps its rank, so with more terms nearly all ranks are gaps."""


@dataclass(frozen=True, repr=False)
class NormalForm(Representation):
    """`forced` where some term holds, and the other label elsewhere."""

    domain: Cube
    terms: tuple[Term, ...]
    forced: bool

    @property
    def size(self) -> int:
        return len(self.terms)

    def label(self, point: int) -> bool:
        self.domain.check(point)
        for fixed, ones in self._subcubes:
            if point & fixed == ones:
                return self.forced
        return not self.forced

    @cached_property
    def _subcubes(self) -> list[Subcube]:
        satisfiable = (set(term) for term in self.terms if len(set(term)) == len(set(map(abs, term))))
        return [subcube(term, self.domain) for term in satisfiable]

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        covered = 0
        for term in self.terms:
            covered |= terms.term_table(term, self.domain)
        return covered if self.forced else covered ^ (1 << domain.width) - 1

    @cached_property
    def _by_width(self) -> tuple[Term, list[Term]]:
        """The negations of the terms that are one literal, and the other terms."""
        return tuple([-term[0] for term in self.terms if len(term) == 1]), [
            term for term in self.terms if len(term) != 1
        ]

    def label_at(self, point: OpenPoint) -> int:
        negated, others = self._by_width
        failing = [-point.satisfies(term) for term in others]
        if negated:
            failing.append(point.satisfies(negated))
        return signed(failing[0] if len(failing) == 1 else point.gates.all_of(failing), not self.forced)

    def to_data(self) -> Any:
        """The terms of a DNF, or the clauses of a CNF."""
        return [[signed(literal, self.forced) for literal in term] for term in self.terms]

    def __str__(self) -> str:
        parts = [tuple(sorted(part, key=_place)) for part in self.to_data()]
        parts.sort(key=lambda part: list(map(_place, part)))
        if self.forced:
            return terms.formula_literal(self.domain, " | ".join(map(terms.term_text, parts)) or "0")
        clauses = (" | ".join(map(terms.literal_text, part)) or "0" for part in parts)
        return terms.formula_literal(
            self.domain, " & ".join(f"({text})" if "|" in text else text for text in clauses) or "1"
        )


def _place(literal: int) -> tuple[int, bool]:
    """In print: x1, ~x1, x2, ..."""
    return abs(literal), literal < 0


def allowed_signs(forced: bool, monotone: bool) -> Signs:
    """The signs that literals may have in a term that forces this label."""
    return (signed(1, forced),) if monotone else terms.BOTH_SIGNS


def read_normal_form(raw: Any, cube: Cube, forced: bool, width: int | None, monotone: bool) -> NormalForm:
    """The DNF, or without `forced` the CNF, that `to_data` wrote. Raises `Rejected` if it breaks a bound."""
    read = (terms.read_term(part, cube.n, width, allowed_signs(True, monotone)) for part in data.items(raw))
    return NormalForm(cube, tuple(tuple(signed(literal, forced) for literal in term) for term in read), forced)


def list_unions(family: ConceptClass, cube: Cube, pool: list[Term], forced: bool, sample: Sample) -> Listing:
    """Every normal form on terms from the pool, within the family's size."""
    spared = sum(1 << point for point in sample.labelled(not forced))
    usable = {term: table for term in pool if not (table := terms.term_table(term, cube)) & spared}
    pool, tables = list(usable), bits.from_tables(usable.values(), cube.width)
    return closure(
        family,
        cube,
        bits.from_tables([NormalForm(cube, (), forced).table(cube)], cube.width),
        len(pool),
        (lambda rows, moves: rows | tables[moves]) if forced else (lambda rows, moves: rows & ~tables[moves]),
        family.enough_size(),
        lambda _, moves: NormalForm(cube, tuple(pool[move] for move in moves), forced),
        commutative=True,
        sample=sample,
    )


class _NormalForms(ConceptClass):
    domain: Cube
    width: int | None
    monotone: bool
    forced: ClassVar[bool]

    ignores_idle_inputs = True

    @property
    def signs(self) -> Signs:
        return allowed_signs(self.forced, self.monotone)

    @property
    def symmetries(self) -> Invariance:
        return Invariance.SIGNED_PERMUTATIONS if self.signs == terms.BOTH_SIGNS else Invariance.PERMUTING_VARIABLES

    def one_per_orbit(self) -> list[Representation] | None:
        """With one term, or with terms of one literal: the two constants, and a formula for each number of literals."""
        n, most = self.domain.n, self.enough_size()
        width = n if self.width is None else min(n, self.width)
        literals = tuple(signed(variable, self.forced) for variable in range(1, n + 1))
        forms: list[tuple[Term, ...]]
        if most <= 1:
            forms = [(literals[:size],) for size in range(width + 1)] if most else []
        elif width <= 1:
            forms = [((),), *(tuple(zip(literals[:size])) for size in range(1, min(n, most) + 1))]
        else:
            return None
        return [NormalForm(self.domain, form, self.forced) for form in [(), *forms]]

    def enough_size(self, sample: Sample | None = None) -> int:
        # In an irredundant formula the terms are distinct, and each is alone in covering some point.
        points = self.domain.size if sample is None else len(sample)
        return self.within_bound(points, terms.count_terms(self.domain.n, self.width, self.signs))

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        if self._pool_size() > SMALL_POOL and sample.labelled(self.forced) and (ranking := self.ranking(sample)):
            with suppress(TooLarge):
                return self._list_ranks(ranking)
        return list_unions(self, self.domain, self._pool.terms, self.forced, sample)

    def _pool_size(self) -> int:
        return terms.count_terms(self.domain.n, self.width if self.enough_size() else 0, self.signs)

    @cached_property
    def _pool(self) -> TermPool:
        size, words = self._pool_size(), bits.words_for(self.domain.width)
        afford(self, work=size * (words + _PYTHON_STEP), words=size * words)
        return TermPool(self.domain, self.width if self.enough_size() else 0, self.signs)

    def ranking(self, sample: Sample) -> Ranking | None:
        if self.enough_size() > _MOST_RANKED_TERMS:
            return None
        needed, spared = sample.labelled(self.forced), sample.labelled(not self.forced)
        covers = Covers(self, self._pool, needed, spared, self.enough_size())

        def concept(rank: int) -> Representation | None:
            chosen = covers.terms(rank)
            return None if chosen is None else NormalForm(self.domain, tuple(chosen), self.forced)

        return Ranking(covers.size, concept, gaps=True)

    def urn(self, sample: Sample) -> Urn | None:
        if not 0 < self.enough_size() <= _MOST_DRAWN_TERMS:
            return None

        def build(drawn: list[Term]) -> Representation:
            return NormalForm(self.domain, tuple(dict.fromkeys(drawn)), self.forced)

        n, slots = self.domain.n, self.enough_size()
        return TermUrn(n, slots, self.width, self.signs, sample, self.forced, build, build([]), REPRESENTATIONS)

    def _list_ranks(self, ranking: Ranking) -> Listing:
        words = bits.words_for(self.domain.width)
        afford(self, work=ranking.size * (words + 4 * _PYTHON_STEP), words=ranking.size * words)
        found = sorted(filter(None, map(ranking.concept, ticking(range(ranking.size)))), key=self.size_of)
        return Listing.of(found, self.domain, smallest_first=True)

    def count(self, sample: Sample) -> int | None:
        # Two points that differ only in the last variable never need more than one term.
        long_enough = self.size_bound is None or 2 * self.size_bound >= self.domain.size
        unrestricted = not self.monotone and long_enough and (self.width is None or self.width >= self.domain.n)
        return 1 << self.domain.width - len(sample) if unrestricted else None

    def construct(self, sample: Sample) -> Representation | None:
        if self.size_bound is not None or self.width is not None:
            return None
        found = self._longest_terms(sample)
        return None if self.monotone and not found.fits(sample) else found

    @cached_property
    def sides(self) -> Callable[[Sample], Sides]:
        """A sample as the terms of this class see it. The latest is kept, since every step of a search asks."""
        return lru_cache(1)(partial(Sides, self.domain, forced=self.forced, signs=self.signs, width=self.width))

    def rewritten(self, function: Representation, sample: Sample) -> Representation | None:
        from verifier.families.written import forcing_terms

        if (written := forcing_terms(function, self.forced)) is None:
            return None
        sides = self.sides(sample)
        # A term keeps its first literals if it can, so those of a forbidden sign go last.
        cover = sides.irredundant(tuple(sorted(term, key=lambda x: not sides.allows((x,)))) for term in written)
        return NormalForm(self.domain, cover, self.forced) if all(map(sides.allows, cover)) else None

    def simplified(self, member: Representation, sample: Sample) -> Representation:
        assert isinstance(member, NormalForm)
        return NormalForm(self.domain, self.sides(sample).irredundant(member.terms), self.forced)

    def narrow_size(self, sample: Sample, lower: int, best: Representation | None) -> Iterator[Progress]:
        from verifier.families.minimising.search import fewest_terms

        upper = best.size if best else self.enough_size(sample) + 1
        for least, cover in fewest_terms(self.sides(sample), upper):
            if cover is not None and len(cover) < upper:
                best, upper = NormalForm(self.domain, cover, self.forced), len(cover)
            yield (lower := max(lower, least)), best
            if lower >= upper:
                return

    def plainly_rules_out(self, sample: Sample, size: int) -> bool:
        from verifier.families.minimising.plain import has_cover

        return not has_cover(self.sides(sample), size)

    def size_floor(self, sample: Sample) -> int:
        return len(self.sides(sample).apart)

    def floor_reason(self, sample: Sample) -> tuple[str, ...]:
        return tuple(map(self.domain.name, self.sides(sample).apart))

    def checked_floor(self, sample: Sample, reason: tuple[str, ...]) -> int:
        points = list(map(self.domain.point, reason))
        data.require(len(set(points)) == len(points), "a point is named twice")
        data.require(all(sample.get(x) == self.forced for x in points), f"a point lacks the label {self.forced:d}")
        for place, point in ticking(enumerate(points)):
            apart = map(partial(self.sides(sample).are_apart, point), points[:place])
            data.require(all(apart), f"one term can serve {reason[place]:.40} and an earlier point")
        return len(points)

    def _longest_terms(self, sample: Sample) -> NormalForm:
        """Covers as little as the allowed signs can, so if this does not fit the sample then nothing does."""
        cover: list[Term] = []
        for point in ticking(sample.labelled(self.forced)):
            if not self.monotone or not any(terms.holds(term, self.domain, point) for term in cover):
                literals = (signed(variable, bit) for variable, bit in enumerate(self.domain.bits(point), 1))
                cover.append(tuple(literal for literal in literals if literal // abs(literal) in self.signs))
        return NormalForm(self.domain, tuple(cover), self.forced)

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        nothing_fits = sample is not None and self.monotone and not self._longest_terms(sample).fits(sample)
        return _Encoding(formula, self, 0 if nothing_fits else self.enough_size(sample))

    @property
    def canonical_encoder(self) -> CanonicalEncoder | None:
        slots = self.size_bound
        if slots is None or slots > (_MOST_CANONICAL_MONOTONE_TERMS if self.monotone else 2):
            return None
        from verifier.families.canonical.terms import PrimeTerms

        def build(found: list[Term]) -> Representation:
            return NormalForm(self.domain, tuple(found), self.forced)

        return lambda formula: PrimeTerms(formula, self.domain, slots, self.width, self.signs, self.forced, build)

    def from_data(self, raw: Any) -> Representation:
        found = read_normal_form(raw, self.domain, self.forced, self.width, self.monotone)
        data.at_most(found.size, self.size_bound, self.measure)
        return found


@dataclass(frozen=True)
class Dnfs(_NormalForms):
    """The ORs of terms, within the bounds on their number and width."""

    domain: Cube
    terms: int | None = None
    width: int | None = None
    monotone: bool = False

    name = "dnf"
    measure = "terms"
    forced = True

    @property
    def contained_in(self) -> dict[str, int | None]:
        return {"dnf": self.width, "cnf": self.terms}


@dataclass(frozen=True)
class Cnfs(_NormalForms):
    """The ANDs of clauses, within the bounds on their number and width."""

    domain: Cube
    clauses: int | None = None
    width: int | None = None
    monotone: bool = False

    name = "cnf"
    measure = "clauses"
    forced = False

    @property
    def contained_in(self) -> dict[str, int | None]:
        return {"cnf": self.width, "dnf": self.clauses}


class _Encoding(CubeEncoding):
    def __init__(self, formula: Formula, family: _NormalForms, size: int) -> None:
        super().__init__(formula, family.domain)
        formula.reserve(size * 8 * family.domain.n)
        self._forced = family.forced
        self._slots = [
            (formula.variable(), UnknownTerm(formula, family.domain.n, family.width, family.signs)) for _ in range(size)
        ]
        if formula.break_symmetry:
            for used, term in self._slots:
                for choice in term.choices:
                    formula.add(used, -choice)
            for (used, term), (next_used, next_term) in pairwise(self._slots):
                formula.lexicographic([next_used, *next_term.choices], [used, *term.choices])

    def output(self, inputs: list[int]) -> int:
        firing = (self.formula.all_of([used, term.holds(inputs)]) for used, term in self._slots)
        return signed(self.formula.any_of(firing), self._forced)

    def require(self, point: int, label: bool) -> None:
        if label == self._forced:
            super().require(point, label)
            return
        inputs = [constant(bit) for bit in self.domain.bits(point)]
        for used, term in self._slots:
            self.formula.add(-used, *term.violations(inputs))

    def decode(self, assignment: Assignment) -> Representation:
        found = {term.decode(assignment) for used, term in self._slots if assignment(used)}
        unabsorbed = (term for term in found if not any(set(other) < set(term) for other in found))
        ordered = sorted(unabsorbed, key=lambda term: [(abs(literal), literal < 0) for literal in term])
        return NormalForm(self.domain, tuple(ordered), self._forced)
