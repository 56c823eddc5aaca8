"""Families that users write: from nothing, and by changing one that exists."""

from dataclasses import dataclass
from fractions import Fraction

import pytest

import verifier
from tests.brute.families import by_definition
from verifier.extend import NO_SAMPLE, ConceptClass, Cube, Invariance, Table, list_members, register_family
from verifier.families.conjunction import Conjunctions
from verifier.families.everything import Everything
from verifier.families.normal_form import Dnfs, NormalForm
from verifier.families.threshold.definition import Thresholds
from verifier.model import limits
from verifier.model.errors import Rejected, TooLarge
from verifier.oracles.automatic import ENGINES
from verifier.statistical.learners import default_name


@dataclass(frozen=True)
class Points(ConceptClass):
    """Sets of points, each written as a DNF with a term for each point, the longest first and every one twice."""

    domain: Cube
    terms: int | None = None

    name = "points"
    measure = "terms"

    def listing(self, sample=NO_SAMPLE):
        cube = self.domain
        terms = [tuple(v if bit else -v for v, bit in enumerate(cube.bits(x), 1)) for x in range(cube.size)]
        chosen = [tuple(t for x, t in enumerate(terms) if table >> x & 1) for table in range(2**cube.size)]
        return list_members(self, (NormalForm(cube, part * k, True) for k in (2, 1) for part in chosen[::-1]), sample)


@dataclass(frozen=True)
class Dictators(ConceptClass):
    domain: Cube

    name = "dictator"
    symmetries = Invariance.NPN

    def listing(self, sample=NO_SAMPLE):
        choices = ((shift, bit) for shift in range(self.domain.n) for bit in (0, 1))
        return list_members(self, (self.dictator(*choice) for choice in choices), sample)

    def dictator(self, shift, bit):
        return Table.of(self.domain, lambda point: point >> shift & 1 == bit)

    def one_per_orbit(self):
        return list_members(self, [self.dictator(0, 0)], NO_SAMPLE)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_listing_is_all_that_a_family_needs(engine, tmp_path):
    register_family(Points)
    assert verifier.count("points:n=2,terms=2", engine=engine).value == 1 + 4 + 6
    for text, least in ("points:n=2", 3), ("points:n=2,terms=2", float("inf")):
        path = tmp_path / f"{least}.json"
        answer = verifier.consistent(text, sample="table:0111", smallest=True, engine=engine, certificate=path)
        assert answer.value == verifier.recheck(path).value == least


def test_a_member_past_the_bound_is_rejected():
    largest = Points(Cube(2)).listing().representation(15)
    assert Points(Cube(2)).from_data(largest.to_data()) == largest
    with pytest.raises(Rejected):
        Points(Cube(2), 3).from_data(largest.to_data())


def test_endless_members_are_refused():
    family = Dictators(Cube(10))
    member = family.dictator(0, 0)
    with pytest.raises(TooLarge), limits.LISTING_WORK.lowered(10**4):
        list_members(family, iter(lambda: member, None), NO_SAMPLE)


def test_declared_orbits_give_counts_and_certified_margins(tmp_path):
    register_family(Dictators)
    assert verifier.count("dictator:n=4", engine="sat").value == 8
    verifier.margin("dictator:n=4", certificate=tmp_path / "margin.json")
    assert verifier.recheck(tmp_path / "margin.json").value == Fraction(1)
    assert len(verifier.margin("dictator:n=6").proof().question["class"]) == 12  # a reader need not have the family


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("parent", "text"),
    [(Dnfs, "dnf:n=2"), (Conjunctions, "conjunction:n=2"), (Thresholds, "threshold:n=2"), (Everything, "all:n=2")],
)
def test_a_subclass_with_other_concepts_inherits_no_short_cut(parent, text, engine):
    class FalseAtOrigin(parent):
        def listing(self, sample=NO_SAMPLE):
            listing = super().listing(sample)
            return listing.take(~listing.matrix.column(0))

    family = FalseAtOrigin(Cube(2))
    assert verifier.count(family, engine=engine).value == sum(not concept[0] for concept in by_definition(text))
    assert not verifier.consistent(family, sample={"00": 1}, engine=engine).found
    assert not family.symmetries
    assert not family.holds_every_function


def test_a_subclass_with_other_defaults_keeps_its_short_cuts():
    @dataclass(frozen=True)
    class Monomials(Conjunctions):
        name = "monomial"
        monotone: bool = True

    assert Monomials(Cube(3)).symmetries == Invariance.PERMUTING_VARIABLES
    assert verifier.count(Monomials(Cube(3)), engine="sat").value == 8
    assert default_name(Monomials(Cube(3))) == "conjunction"
