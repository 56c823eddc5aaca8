"""The circuits that come before any proof: those that are written down, and those of the walk."""

from itertools import islice
from random import Random

import pytest

from tests.brute import smallest as brute
from verifier.families.circuit.gates import BASES, decision_diagram
from verifier.families.circuit.rewiring import smaller_circuits
from verifier.families.circuit.writing import as_written, short_circuits
from verifier.formats.inputs import read_class, read_function, read_sample
from verifier.model.domain import Cube


def assert_computes(circuit, basis, sample):
    assert read_class(f"circuit:n={circuit.domain.n},basis={basis}").from_data(circuit.to_data()) == circuit
    assert all(circuit.label(point) == label for point, label in sample.items())


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("n", [2, 4, 7, 70])
def test_every_circuit_on_the_way_fits(basis, n):
    for seed in range(4):
        sample = read_sample(brute.named(brute.random_sample(Random(seed), n, 10 + 20 * seed)), Cube(n))
        start = decision_diagram(Cube(n), basis, sample)
        walked = filter(None, islice(smaller_circuits(start, basis, sample), 150))
        for circuit in (*islice(short_circuits(Cube(n), basis, sample, None, 0), 3), *walked):
            assert_computes(circuit, basis, sample)


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize(
    "text", ["x1 & ~x2 | x3", "~(x1 ^ x2) & x3", "if x1 then x2 else ~x3", "x1 & 0 | x2 ^ 1", "x1 & ~x1 | x3 & x3"]
)
def test_a_formula_as_a_circuit(text, basis):
    function = read_function(f"formula:{text}", Cube(3), "target")
    assert_computes(as_written(function, Cube(3), basis), basis, read_sample(function, Cube(3)))


def test_the_walk_finds_knuths_nine_gates_for_the_majority_of_five():
    sample = read_sample("hex:fee8e880", Cube(5))
    assert min(circuit.size for circuit in short_circuits(Cube(5), "full", sample, None, 9)) == 9
