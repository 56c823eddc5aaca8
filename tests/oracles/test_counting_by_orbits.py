from random import Random

import pytest

from tests.brute.families import by_definition
from tests.brute.learning import fitting
from tests.helpers import memory_limit
from verifier.formats.inputs import read_class
from verifier.model.errors import Fault
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles import solving
from verifier.oracles.solving import Solving

CLOSED = [
    "dnf:n=1,terms=1",
    "dnf:n=2,terms=0",
    "dnf:n=3,terms=2",
    "cnf:n=3,clauses=3,width=2",
    "conjunction:n=3",
    "decision-list:n=3,length=2",
    "threshold:n=3",
    "circuit:n=2,gates=1",
    "circuit:n=3,gates=2",
    "circuit:n=3,gates=2,basis=aig",
]


def random_sample(points, size, rng):
    return Sample((point, rng.random() < 0.5) for point in rng.sample(range(points), min(size, points)))


@pytest.mark.parametrize("text", CLOSED)
@pytest.mark.parametrize("size", range(4))
def test_orbits_single_solutions_and_their_race_agree_with_the_definition(monkeypatch, text, size):
    monkeypatch.setattr(solving, "FEW", 2)
    family = read_class(text)
    sample, engine = random_sample(family.domain.width, size, Random(size)), Solving(family)
    truth = len(fitting(by_definition(text), sample))
    assert [*engine.count_by_orbits(family.domain, sample)][-1][0] == truth
    assert max(engine.count_singly(sample), default=0) == truth
    counts = list(engine.counts(sample))
    assert counts == sorted(counts)
    assert counts[-1] == truth


@pytest.mark.parametrize("text", ["dnf:n=5,terms=3,width=3", "cnf:n=6,clauses=3,width=2", "circuit:n=5,gates=3"])
@pytest.mark.parametrize("size", [0, 2])
def test_orbits_agree_with_the_listing_and_spare_the_solver(text, size):
    family = read_class(text)
    sample, engine = random_sample(family.domain.width, size, Random(1)), Solving(family)
    assert engine.count(sample) == len(family.listing(sample)) > 2 * engine.calls


def test_orbits_that_outgrow_memory_leave_the_count_to_single_solutions():
    engine = Solving(read_class("dnf:n=4,terms=3,width=2"))
    with memory_limit(6000):
        count = engine.count(NO_SAMPLE)
    assert count == len(by_definition("dnf:n=4,terms=3,width=2")) < engine.calls


@pytest.mark.parametrize("by_orbits", [0, 10**6])
def test_ways_that_disagree_are_a_fault(by_orbits):
    steps = [(by_orbits, 10**6)] if by_orbits else []
    with pytest.raises(Fault):
        list(solving.race(iter(range(1, 1000)), iter(steps)))
