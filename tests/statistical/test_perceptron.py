from fractions import Fraction as F
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.brute import statistical as brute
from verifier.evolution.pipeline import cost_of
from verifier.families.threshold.definition import Thresholds
from verifier.formats.distributions import read_distribution
from verifier.formats.inputs import read_class
from verifier.model.distribution import Distribution
from verifier.model.domain import Cube
from verifier.model.errors import TooLarge
from verifier.statistical.explorer import explore
from verifier.statistical.learners import default_name, learner_for
from verifier.statistical.oracles import Adversarial, run
from verifier.statistical.perceptron import Perceptron
from verifier.statistical.reductions import comparing


def halfspace(constant, *weights):
    points = product((-1, 1), repeat=len(weights))
    return tuple(
        1 if constant + sum(w * x for w, x in zip(weights, point, strict=True)) > 0 else -1 for point in points
    )


def assert_learns(targets, n, masses, epsilon):
    distribution = Distribution(enumerate(masses))
    learner = learner_for(read_class(f"threshold:n={n}"), distribution, epsilon, "perceptron")
    for target in targets:
        found = explore(learner, target, distribution, 1 - epsilon)
        assert found.proved
        assert brute.performance(found.worst.hypothesis.function, target, masses) >= 1 - epsilon


@pytest.mark.parametrize("n", [0, 1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_every_legal_run_on_every_halfspace(n):
    targets = {halfspace(*weights) for weights in product(range(-2, 3), repeat=n + 1)}
    assert len(targets) == [2, 4, 14, 104][n]
    for masses in [1] * 2**n, [3**point for point in range(2**n)]:
        assert_learns(targets, n, masses, F(1, 8))


@settings(max_examples=15)
@given(
    st.lists(st.integers(-5, 5), min_size=4, max_size=4),
    st.lists(st.sampled_from([0, 1, 2, 5, 30, 200, 10**30]), min_size=8, max_size=8).filter(any),
    st.sampled_from([F(1), F(1, 3), F(1, 20)]),
)
def test_under_distributions_with_light_points(weights, masses, epsilon):
    assert_learns([halfspace(*weights)], 3, masses, epsilon)


def test_it_is_the_default_where_halfspaces_are_too_many_and_lists_none(monkeypatch):
    for method in "listing", "orbits":
        monkeypatch.delattr(Thresholds, method)
    concepts, rng = read_class("threshold:n=8"), Random(0)
    distribution = read_distribution("product:2/3", concepts.domain)
    learner = learner_for(concepts, distribution, F(1, 8))
    target = halfspace(1, *(2 * rng.randint(-20, 20) for _ in range(8)))
    found = run(learner, Adversarial(target, distribution, rng.choice))
    assert found.performance >= F(7, 8)
    assert len(found.moves) <= learner.cost.queries == 9 * 17
    assert [default_name(read_class(f"threshold:n={n}")) for n in (5, 6)] == ["halfspace", "perceptron"]


def test_whatever_it_is_told_it_ends_within_its_cost():
    learner = Perceptron(Cube(1), 1, Distribution([(0, 1), (1, 2)]), F(1, 2))
    assert cost_of(comparing(learner)) == learner.cost


def test_too_many_points_are_refused():
    with pytest.raises(TooLarge, match="LEARNER_LABELS"):
        Perceptron(Cube(20), 1, Distribution([(0, 1)]), F(1, 2))
