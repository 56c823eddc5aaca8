"""Listing circuits, against brute force and Knuth's counts (TAOCP 7.1.2, second-hand)."""

import random
from itertools import accumulate

import pytest

import verifier
from tests.brute.families_circuits import circuit
from tests.helpers import labels, rows_of
from verifier.families.circuit.definition import Circuits
from verifier.families.circuit.gates import decision_diagram
from verifier.formats.inputs import read_class, read_function
from verifier.model.domain import Cube
from verifier.model.errors import BadInput, Rejected, TooLarge
from verifier.model.sample import Sample

BY_GATES = {4: [10, 60, 456, 2474, 10624, 24184, 25008, 2720], 5: [12, 100, 1140, 11570, 109826, 995240]}


@pytest.mark.parametrize("n", [4, pytest.param(5, marks=pytest.mark.slow)])
def test_known_counts(n):
    counts = [verifier.count(f"circuit:n={n},gates={gates}").value for gates in range(len(BY_GATES[n]))]
    assert counts == list(accumulate(BY_GATES[n]))


@pytest.mark.slow
def test_five_inputs_and_six_gates():
    assert len(Circuits(Cube(5), 6).listing()) == sum(BY_GATES[5]) + 8430800


@pytest.mark.parametrize(
    ("n", "gates", "basis"),
    [
        pytest.param(3, None, "aig", marks=pytest.mark.slow),
        (3, 4, "aig"),
        (4, 3, "full"),
        (4, 4, "aig"),
        (5, 2, "full"),
        (7, 2, "aig"),
    ],
)
def test_listing_is_the_definition(n, gates, basis):
    listing = Circuits(Cube(n), gates, basis).listing()
    sizes = [listing.representation(row).size for row in range(len(listing))]
    assert sorted(zip(rows_of(listing.matrix), sizes, strict=True)) == sorted(circuit(n, gates, basis).items())


@pytest.mark.parametrize(
    "text", ["n=8,gates=3", "n=4", "n=4,basis=aig", "n=4,gates=9", pytest.param("n=6,gates=5", marks=pytest.mark.slow)]
)
def test_rows_are_distinct_and_have_their_circuits(text):
    family, rng = read_class(f"circuit:{text}"), random.Random(text)
    sample = Sample((point, rng.random() < 0.5) for point in rng.sample(range(family.domain.size), 5))
    listing = family.listing(sample)
    assert len(listing.distinct()) == listing.matrix.agreeing(sample).sum() == len(listing)
    for row in rng.sample(range(len(listing)), 50):
        member = family.from_data(listing.representation(row).to_data())
        printed = read_function(str(member), family.domain, "target")
        assert member.table(family.domain) == printed.table(family.domain) == listing.matrix.table(row)


@pytest.mark.parametrize("basis", ["full", "aig"])
@pytest.mark.parametrize("n", [0, 1, 2, 3, 4, 6, 70])
def test_the_decision_diagram_fits_within_the_proved_size(n, basis):
    family, rng = Circuits(Cube(n), None, basis), random.Random(n)
    for draws in (0, 1, 2, 3, 5, 9, 30, 200):
        sample = Sample((rng.getrandbits(n), rng.random() < 0.5) for _ in range(draws))
        found = family.from_data(decision_diagram(family.domain, basis, sample).to_data())
        assert all(found.label(point) == label for point, label in sample.items())
        assert found.size <= family.enough_size(sample)
        assert found.fits(sample)
        assert not any(found.fits(Sample({**sample, point: not sample[point]})) for point in list(sample)[-3:])


def test_stored_circuits():
    family, stored = Circuits(Cube(2)), {"gates": [["^", 2, 4], ["&", 3, 6]], "output": 9}
    assert str(family.from_data(stored)) == "formula:g1 = x1 ^ x2; g2 = ~x1 & g1; ~g2"
    assert labels(family.from_data(stored), family.domain) == (1, 0, 1, 1)
    with pytest.raises(Rejected, match="no gate"):
        Circuits(Cube(2), None, "aig").from_data(stored)
    for gates, output in ([["&", 2, 6]], 6), ([["&", 2, 4]], 8), ([["&", -1, 4]], 6), ([[["&"], 2, 4]], 6):
        with pytest.raises(Rejected):
            family.from_data({"gates": gates, "output": output})


def test_refusals():
    with pytest.raises(BadInput, match="did you mean 'aig'"):
        read_class("circuit:n=3,basis=aigs")
    for text in "circuit:n=5,gates=9", "circuit:n=7,gates=6", "circuit:n=20,gates=4", "circuit:n=5":
        with pytest.raises(TooLarge):
            read_class(text).listing()


@pytest.mark.parametrize(
    ("concepts", "hypotheses"), [("circuit:n=3", None), ("circuit:n=4", None), ("dnf:n=4,terms=2", "circuit")]
)
def test_learning_with_no_bound_on_the_gates(concepts, hypotheses):
    answer = verifier.learn(concepts, target="formula:x1 & x2 | ~x3", hypotheses=hypotheses)
    cube = answer.representation.domain
    assert answer.representation.table(cube) == read_function("formula:x1 & x2 | ~x3", cube, "target").table(cube)
