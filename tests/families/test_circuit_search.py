import random
from collections import Counter
from itertools import count, permutations

import numpy as np
import pytest

from verifier.families.circuit import chains as circuit_chains
from verifier.families.circuit import search as circuit_search
from verifier.families.circuit.definition import Circuits
from verifier.families.circuit.search import searchable
from verifier.model.domain import Cube
from verifier.model.sample import Sample
from verifier.oracles.fitting import fit, shrink
from verifier.solvers.sat import Solver


def whole(n, table):
    return Sample((point, bool(table >> point & 1)) for point in range(2**n))


def smallest(n, basis, sample):
    *_, (size, found) = shrink(Circuits(Cube(n), basis=basis), sample, Solver.solve, by_family=True)
    assert all(found.label(point) == label for point, label in sample.items())
    assert Circuits(Cube(n), size, basis).from_data(found.to_data()).size == size
    return size


def by_solver(n, basis, sample):
    return next(gates for gates in count() if fit(Circuits(Cube(n), gates, basis), sample, Solver.solve))


@pytest.mark.parametrize("basis", ["full", "aig"])
@pytest.mark.parametrize("n", [0, 1, 2, 3])
def test_small_functions_take_as_many_gates_as_the_solver_says(n, basis, monkeypatch):
    monkeypatch.setattr(circuit_chains, "CHAINS_PER_BATCH", 64)
    monkeypatch.setattr(circuit_search, "ENDINGS_PER_BLOCK", 100)
    for table in range(0, 2**2**n, 3 if n == 3 else 1):
        assert smallest(n, basis, whole(n, table)) == by_solver(n, basis, whole(n, table))


@pytest.mark.parametrize("basis", ["full", "aig"])
@pytest.mark.parametrize(("n", "read"), [(5, 4), (5, 5), (6, 6), (8, 5)])
def test_random_circuits_shrink_as_far_as_the_solver_says(n, read, basis):
    rng = random.Random(n + read)
    for _ in range(4):
        unread = rng.sample(Cube(n).variable_tables, read)
        unread += rng.sample(unread, 6 - read)
        while len(unread) > 1:
            rng.shuffle(unread)
            a, b = unread.pop(), unread.pop()
            unread.append(rng.choice([a & b, a & ~b, a | b, a ^ b][: 3 + (basis == "full")]))
        sample = whole(n, unread[0])
        assert smallest(n, basis, sample) == by_solver(n, basis, sample)


@pytest.mark.slow
def test_the_classes_of_four_inputs_have_knuths_sizes():
    labels = np.arange(2**16)[:, None] >> np.arange(16) & 1
    unseen, sizes = np.ones(2**16, bool), Counter()
    orders = [
        [sum((x >> i & 1) << j for i, j in enumerate(order)) for x in range(16)] for order in permutations(range(4))
    ]
    moves = np.array(orders)[:, None, :] ^ np.arange(16)[:, None]
    while unseen.any():
        table = int(unseen.argmax())
        images = labels[table][moves] @ (1 << np.arange(16))
        unseen[images] = unseen[images ^ 0xFFFF] = False
        sizes[smallest(4, "full", whole(4, table))] += 1
    assert [sizes[gates] for gates in range(8)] == [2, 2, 5, 20, 34, 75, 72, 12]


def test_partial_functions_and_those_of_seven_inputs_are_left_to_the_solver():
    assert searchable(Cube(3), whole(3, 0xE8))
    assert not searchable(Cube(4), whole(3, 0xE8))
    assert not searchable(Cube(7), whole(7, 1))
