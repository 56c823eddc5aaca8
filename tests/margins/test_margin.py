import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.brute import margins as brute
from verifier.margins import constraints
from verifier.margins.margin import margin_bounds
from verifier.margins.sums import Voters
from verifier.model.domain import Points
from verifier.model.matrix import Matrix


def voters_of(basis, points):
    return Voters(Matrix.from_labels(Points.numbered(points), np.array(basis).reshape(len(basis), points) > 0))


def checked_margin(function, basis, floats):
    """The margin, after checking the witnesses of every pair of bounds on the way."""
    for found in margin_bounds(np.array(function) > 0, voters_of(basis, len(function)), floats=floats):
        masses = found.distribution.masses
        correlations = [abs(sum(mass * function[x] * voter[x] for x, mass in masses.items())) for voter in basis]
        assert max(correlations, default=0) == found.upper * sum(masses.values())
        sums = [label * sum(w * basis[j][x] for j, w in found.weights.items()) for x, label in enumerate(function)]
        assert min(sums) == found.lower * sum(map(abs, found.weights.values()))
        assert bool(found.weights) == (found.lower > 0)
    assert found.lower == found.upper
    return found.lower


@pytest.mark.parametrize("floats", [True, False])
@pytest.mark.parametrize("n", range(4))
def test_every_tiny_function(n, floats):
    basis = brute.default_basis(n)
    for function in product((-1, 1), repeat=2**n):
        assert checked_margin(function, basis, floats) == brute.margin(function, basis)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(1, 5).flatmap(
        lambda size: st.lists(st.tuples(*[st.sampled_from((-1, 1))] * size), min_size=1, max_size=5)
    )
)
def test_random_bases(functions):
    function, *basis = functions
    assert (
        checked_margin(function, basis, True) == checked_margin(function, basis, False) == brute.margin(function, basis)
    )


@pytest.mark.parametrize(("points", "size"), [(20, 30), (30, 18), (150, 12), (70, 9)])
def test_floats_change_nothing_on_larger_bases(points, size):
    rng = random.Random(points)
    basis = [[rng.choice((-1, 1)) for _ in range(points)] for _ in range(size)]
    weights = [rng.gauss(0, 1) for _ in basis]
    inside = [1 if brute.dot(weights, column) > 0 else -1 for column in zip(*basis, strict=True)]
    assert checked_margin(inside, basis, True) == checked_margin(inside, basis, False) > 0
    arbitrary = [rng.choice((-1, 1)) for _ in range(points)]
    assert checked_margin(arbitrary, basis, True) == checked_margin(arbitrary, basis, False)


@pytest.mark.parametrize(("points", "size"), [(4, 2), (9, 9), (40, 12), (300, 70)])
def test_the_interior_point_method_changes_nothing(points, size, monkeypatch):
    """With one optimum, with many, and with none."""
    for seed in range(8 if size < 64 else 1):
        rng = random.Random(seed)
        basis = [[rng.choice((-1, 1)) for _ in range(points)] for _ in range(size)]
        weights = [rng.gauss(0, 1) for _ in basis]
        inside = [1 if brute.dot(weights, column) > 0 else -1 for column in zip(*basis, strict=True)]
        for function in inside, basis[0], [rng.choice((-1, 1)) for _ in range(points)]:
            margins = set()
            for fewest in 1, 10**6:
                monkeypatch.setattr(constraints, "FEWEST_DENSE_COLUMNS", fewest)
                margins.add(checked_margin(function, basis, True))
            assert len(margins) == 1


@pytest.mark.parametrize("scale", [0, 1, 2**58, 2**61, 2**70, 2**200])
def test_the_weakest_point_is_exact_at_any_size_of_weights(scale):
    rng = random.Random(scale)
    for _ in range(40):
        points, size = rng.randint(1, 200), rng.randrange(20)
        function, *basis = ([rng.choice((-1, 1)) for _ in range(points)] for _ in range(size + 1))
        weights = [scale * rng.randint(-1, 1) + rng.randint(-9, 9) for _ in basis]
        sums = [label * brute.dot(weights, [voter[x] for voter in basis]) for x, label in enumerate(function)]
        found = voters_of(basis, points).weakest(np.array(function) > 0, weights, rng.randint(1, 9))
        assert found == {point: sums[point] for point in found}
        assert min(found.values()) == min(sums)
