"""The threshold degree of a class: that of its worst concept.

The margin tells whether the degree is 0, 1 or more, with no table if it needs none. Beyond that, each orbit's table
gets a linear program for each degree, unless its Fourier coefficients settle it. Interchangeable variables are merged,
since the average of a polynomial over their swaps has the same signs.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from verifier.families.base import Representation
from verifier.families.basis import Basis
from verifier.margins.class_margin import Margins, class_margin_bounds
from verifier.margins.degree.polynomials import Polynomial, Signs
from verifier.margins.orbits import NO_COVER, Cover, listed_cover, orbit_cover
from verifier.margins.question import about_one
from verifier.model import bits
from verifier.model.bounds import ZERO, Bound, Ground, Result, Undefined
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.distribution import Distribution
from verifier.model.domain import Cube
from verifier.model.iterators import last
from verifier.model.run import Run, ticking
from verifier.present.parts import Algebra
from verifier.quantities.quantity import Quantity


class Hard(NamedTuple):
    """Under the distribution, the concept is uncorrelated with every monomial below the degree."""

    degree: int
    concept: Representation
    distribution: Distribution


@dataclass(frozen=True)
class Degrees:
    """What is known so far."""

    hard: Hard | None = None
    polynomials: tuple[Polynomial, ...] | None = None
    """One for each member of the cover, once all have one."""
    cover: Cover = NO_COVER

    @property
    def lower(self) -> int:
        return self.hard.degree if self.hard else 0

    @property
    def shown(self) -> Polynomial | None:
        """The polynomial of the hard concept, once that is known."""
        if self.hard is None:
            return None
        degree, concept, _ = self.hard
        if self.polynomials is not None:
            return self.polynomials[self.cover.members.index(concept)]
        if concept.domain.size == 1 << degree:  # only a parity needs every variable
            return {tuple(range(1, degree + 1)): 1 if concept.label((1 << degree) - 1) else -1}
        return None


class ThresholdDegree(Quantity[Degrees]):
    """The least d such that every concept is the sign of a polynomial of degree d. It is 0 for the empty class.

    Equally, every concept has a margin above 0 over the parities of at most d variables.
    """

    title = "the threshold degree"

    @property
    def cube(self) -> Cube:
        if not isinstance(domain := self.concepts.domain, Cube):
            raise Undefined(f"there are polynomials only on the cube, and the class is on {domain}")
        return domain

    def narrow(self, run: Run) -> Iterator[Result[Degrees]]:
        basis = Basis(self.cube)
        yield self._result(Degrees())
        # Degrees up to 1 are a matter of margins, which may need no table and no listing.
        yield self._result(
            found := _from_margins(last(class_margin_bounds(self.concepts, basis, lambda: self.listing)))
        )
        if found.polynomials is None and found.lower < self.cube.n:
            member = self.concepts.only_member
            cover = Cover((member,)) if member else orbit_cover(self.concepts, self.cube, basis)
            yield from map(self._result, self._by_tables(found, cover or listed_cover(self.listing, basis)))

    def _by_tables(self, found: Degrees, cover: Cover) -> Iterator[Degrees]:
        """First what the uniform distribution shows of each member. Then each raises the degree until it is enough."""
        cube = self.cube

        def signs_of(concept: Representation) -> Signs:
            return Signs(bits.labels_of(concept.table(cube), cube.width), cube.n)

        for concept in ticking(cover.members):
            if (degree := signs_of(concept).lowest_degree) > found.lower:
                yield (found := Degrees(Hard(degree, concept, Distribution.uniform(cube.width))))
            if found.lower == cube.n:
                return
        if found.hard and found.hard.concept not in cover.members:  # the answer shows its polynomial
            cover = replace(cover, members=(found.hard.concept, *cover.members))
        polynomials = []
        for concept in ticking(cover.members):
            signs = signs_of(concept)
            while isinstance(outcome := signs.of_degree(found.lower), Distribution):
                yield (found := Degrees(Hard(found.lower + 1, concept, outcome)))
            polynomials.append(outcome)
        yield replace(found, polynomials=tuple(polynomials), cover=cover)

    def _result(self, found: Degrees) -> Result[Degrees]:
        lower = Bound(found.lower, Ground.WITNESS) if found.hard else ZERO
        return Result(
            lower,
            Bound(self.cube.n, Ground.DEFINITION) if found.polynomials is None else Bound(found.lower, Ground.WITNESS),
            found,
        )

    def prove(self, result: Result[Degrees], run: Run) -> Iterator[Certificate[object]]:
        from verifier.margins.degree.proving import degree_evidence

        if found := result.found:
            question, bounds = self.stated(by_name=found.cover.is_for_halfspaces), self._result(found)
            evidence = degree_evidence(found, self.cube, question)
            yield Certificate("threshold-degree", question, bounds.lower.value, bounds.upper.value, evidence)

    def witnesses(self, result: Result[Degrees], run: Run) -> Iterator[Certificate[object]]:
        if (found := result.found) and found.hard:
            alone = Degrees(
                found.hard, (polynomial,) if (polynomial := found.shown) else None, Cover((found.hard.concept,))
            )
            yield from about_one(self, found.hard.concept, replace(result, found=alone), run)

    def details(self, result: Result[Degrees]) -> Json:
        if (found := result.found) is None or found.hard is None:
            return {}
        return {
            "concept": found.hard.concept,
            "polynomial": (polynomial := found.shown) and _text(polynomial, self.cube),
            "distribution": found.hard.distribution.named(self.cube),
        }


def _from_margins(found: Margins) -> Degrees:
    """The degree, if every concept is a halfspace and the cover tells 0 from 1. Otherwise a lower bound."""
    if found.margins is None:
        assert found.worst, "some concept has no margin"
        return Degrees(Hard(2, found.worst[0], found.worst[1].distribution))
    polynomials: tuple[Polynomial, ...] = tuple(
        {(v,) if v else (): w for v, w in margin.weights.items()} for _, margin in found.margins
    )
    for concept, margin in found.margins:
        if any(margin.weights) and isinstance(cube := concept.domain, Cube):
            highest = cube.from_bits([margin.weights.get(variable, 0) > 0 for variable in range(1, cube.n + 1)])
            extremes = Distribution([(highest, 1), (cube.size - 1 - highest, 1)])
            return Degrees(Hard(1, concept, extremes), polynomials, found.cover)
    return Degrees() if found.cover.is_for_halfspaces else Degrees(None, polynomials, found.cover)


def _text(polynomial: Polynomial, cube: Cube) -> Algebra:
    """Such as `2*x1*x2 - x3 + 1`, with the highest degree first."""
    parts = []
    for monomial, coefficient in sorted(polynomial.items(), key=lambda term: (-len(term[0]), term[0])):
        factors = [str(abs(coefficient))] if abs(coefficient) > 1 or not monomial else []
        parts.append(f"{'+-'[coefficient < 0]} {'*'.join([*factors, *map(cube.variable_name, monomial)])}")
    text = " ".join(parts)
    return Algebra(text[2:] if text[0] == "+" else f"-{text[2:]}")
