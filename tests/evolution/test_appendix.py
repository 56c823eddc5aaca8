from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import verifier
from tests.evolution.chances import success
from verifier.evolution.boolean import Seeded, compare, hashed
from verifier.evolution.chain import Experiment, StateIndex
from verifier.evolution.hashing import HashFamily, field_product, modulus
from verifier.evolution.heavy import Recording, heavy_points, light_part
from verifier.evolution.landscape import Target
from verifier.evolution.pipeline import compile_learner
from verifier.evolution.recipe import Recipe
from verifier.evolution.selection import AdversarialFitness
from verifier.evolution.stages import Lowered
from verifier.evolution.worst import worst_target
from verifier.evolution.written import Written
from verifier.formats.inputs import read_class
from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.statistical.functions import sign_rows
from verifier.statistical.learners import learner_for

DRIFT = Fraction(1, 1000)


def climbing(target):
    states = {
        "zero": {"values": [0] * len(target), "tolerance": "1/2", "neighbours": {"zero": "99/100", "up": "1/100"}},
        "up": {"values": [Fraction(9 * label, 10) for label in target], "tolerance": 1, "neighbours": {"up": 1}},
    }
    return Written({"start": "zero", "representations": states}, len(target))


@pytest.mark.parametrize("degree", range(1, 7))
def test_multiplying_by_anything_but_zero_permutes_the_field(degree):
    elements = list(range(2**degree))
    for factor in elements[1:]:
        assert sorted(field_product(factor, other, modulus(degree)) for other in elements) == elements


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(1, 70), st.data())
def test_the_field_laws(degree, data):
    a, b, c = (data.draw(st.integers(0, 2**degree - 1)) for _ in range(3))

    def times(left, right):
        return field_product(left, right, modulus(degree))

    assert times(a, b ^ c) == times(b, a) ^ times(c, a)
    power = a
    for _ in range(degree):
        power = times(power, power)
    assert power == a


@pytest.mark.parametrize(("k", "n", "bits"), [*product([1, 2, 3], [0, 1, 2], [1, 2, 3])])
def test_values_at_k_points_are_uniform(k, n, bits):
    family, size = HashFamily(k, n, bits), min(k, 2**n)
    members = [family.member(seed) for seed in range(2 ** (k * max(n, bits)))]
    for points in combinations(range(2**n), size):
        counts = Counter(tuple(map(member, points)) for member in members)
        assert counts == dict.fromkeys(product(range(2**bits), repeat=size), len(members) >> size * bits)


@pytest.mark.parametrize("bits", [1, 2, 5])
def test_compare_is_the_papers(bits):
    for value, coins in product([Fraction(twelfths, 12) for twelfths in range(-12, 13)], range(2**bits)):
        assert compare(value, coins, bits) == (1 if coins <= 2**bits * (1 + value) / 2 else -1)


def test_a_boolean_run_flips_its_seed_comes_down_and_climbs():
    labels = tuple(Fraction(1 if point % 8 else -1) for point in range(512))
    landscape = Seeded(climbing(labels), HashFamily(4, 9, 6), "1/2", DRIFT)
    target = Target(labels, Distribution((point, 1) for point in range(512)))
    index, state, coins = StateIndex(landscape, target), landscape.start, np.random.default_rng(0)
    for generation in range(landscape.delay):
        neighbourhood = landscape.neighbourhood(state)
        later = neighbourhood.neighbours[coins.integers(1, len(neighbourhood.neighbours))]
        assert set(landscape.function(later)) <= {-1, 1}
        assert (
            abs(target.performance(landscape, later) - target.performance(landscape, state)) < neighbourhood.tolerance
        )
        assert (len(neighbourhood.neighbours), neighbourhood.chances[0]) == (3 if generation < 36 else 2, DRIFT)
        state = later
    assert landscape.name(state).endswith("zero")
    assert abs(index.performances[index.number(state)]) < Fraction(1, 5)
    assert success(Experiment(landscape, Fraction(4, 5), 1, starts=(state,)), target) == (1, 1)


def test_heavy_points_are_recorded_and_the_light_ones_then_evolve():
    concepts, distribution = read_class("conjunction:n=2"), Distribution(enumerate([1, 6, 1, 2]))
    assert heavy_points(distribution, 2) == [1]
    light, recipe = light_part(distribution, 2), Recipe(2, Fraction(1, 8))
    inner = compile_learner(learner_for(concepts, light, recipe.accuracy), light, 4, recipe)
    rest = Lowered(inner, "1/4", DRIFT)
    landscape = Recording(distribution, 4, 2, DRIFT, rest)
    errors = AdversarialFitness(inner.needs.error * Fraction(4, 10), strict=True)
    experiment = Experiment(landscape, Fraction(99, 100), 1 + rest.steps + inner.needs.generations, errors)
    for labels in sign_rows(concepts.listing().matrix):
        worst = next(
            bounds for bounds in worst_target(experiment, [Target(labels, distribution)]) if bounds.chance.lower
        )
        assert worst.chance.lower >= Fraction(7, 8)


def test_with_no_heavy_point_nothing_is_recorded():
    landscape = Recording(Distribution([(0, 1), (1, 1)]), 2, 1, DRIFT)
    assert (landscape.steps, landscape.neighbourhood(landscape.start).neighbours) == (0, (landscape.start,))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: HashFamily(0, 1, 1), "at least 1"),
        (lambda: HashFamily(1, 10**6, 1), "VERIFIER_MAX_FIELD_BITS"),
        (lambda: HashFamily(1, 2, 2).member(4), "a seed"),
        (lambda: HashFamily(1, 2, 2).member(3)(4), "a point"),
        (lambda: Seeded(climbing([1] * 5), HashFamily(1, 2, 2), 1, DRIFT), "5 points"),
        (lambda: Lowered(climbing([1]), 0, DRIFT), "tolerance"),
        (lambda: Lowered(climbing([1]), 1, "1/2"), "drift"),
        (lambda: Recording(Distribution([(0, 1)]), 1, 0, DRIFT), "w must"),
        (lambda: Recording(Distribution([(0, 1)]), 1, 1, DRIFT, climbing([1])), "constant 1"),
    ],
)
def test_bad_input(build, message):
    with pytest.raises(BadInput, match=message):
        build()


@pytest.mark.parametrize(
    ("wrap", "worst"),
    [(lambda inner: hashed(inner, lambda point: 1, 1), "wrong"), (lambda inner: Lowered(inner, 1, "1/4"), "[] wrong")],
)
def test_a_landscape_around_another_keeps_the_states_that_the_start_cannot_reach(wrap, worst):
    states = {
        name: {"values": [value, value], "tolerance": 1, "neighbours": {name: 1}}
        for name, value in (("right", 1), ("wrong", -1))
    }
    landscape = wrap(Written({"start": "right", "representations": states}, 2))
    answer = verifier.evolve("rows:11", "1/4", landscape=landscape, generations=1, start="any")
    assert (answer.value, answer.details["start"]) == (0, worst)
