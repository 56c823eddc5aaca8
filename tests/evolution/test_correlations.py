from fractions import Fraction

import pytest

from verifier.evolution.correlations import simulating
from verifier.evolution.pipeline import compile_learner
from verifier.evolution.recipe import Recipe
from verifier.evolution.written import Written
from verifier.formats.inputs import read_class
from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.statistical.explorer import explore
from verifier.statistical.functions import sign_rows
from verifier.statistical.learners import learner_for
from verifier.statistical.oracles import Truthful, run
from verifier.statistical.reductions import comparing

POINT = Distribution([(0, 1)])


def fork(value):
    states = {
        "zero": {"values": [0], "tolerance": "1/2", "neighbours": {"zero": "2/3", "up": "1/3"}},
        "up": {"values": [value], "tolerance": 1, "neighbours": {"up": 1}},
    }
    return Written({"start": "zero", "representations": states}, 1)


@pytest.mark.parametrize(("value", "moving"), [(1, 1), (Fraction(1, 4), Fraction(1, 3))])
@pytest.mark.parametrize("bits", [1, 4, 10])
def test_selection_is_by_weight_up_to_the_coins(value, moving, bits):
    found = explore(comparing(simulating(fork(value), 1, "1/16", bits=bits)), [1], POINT, value)
    assert found.complete
    assert abs(found.success - moving) <= Fraction(1, 2**bits)


def test_an_estimate_at_the_tolerance_is_beneficial_or_deleterious():
    for target, expected in [(1, Fraction(1, 2)), (-1, 0)]:
        runs = [run(simulating(fork("1/2"), 1, "1/16"), Truthful([target], POINT), seed) for seed in range(20)]
        assert {outcome.hypothesis.function for outcome in runs} == {(expected,)}


def test_no_generations_give_the_start():
    assert run(simulating(fork(1), 0, 1, samples=5), Truthful([1], POINT)).moves == ()


@pytest.mark.slow
def test_a_learner_survives_the_way_to_evolution_and_back():
    concepts, distribution = read_class("conjunction:n=1"), Distribution([(0, 1), (1, 2)])
    recipe = Recipe(1, Fraction(1, 4))
    landscape = compile_learner(learner_for(concepts, distribution, recipe.accuracy), distribution, 2, recipe)
    learner = simulating(landscape, landscape.needs.generations, landscape.needs.error / 2, bits=8)
    for target in sign_rows(concepts.listing().matrix):
        assert explore(learner, target, distribution, 1).success >= Fraction(3, 4)


@pytest.mark.parametrize("options", [{"generations": -1}, {"samples": 0}, {"bits": 0}])
def test_bad_counts(options):
    with pytest.raises(BadInput, match="at least"):
        simulating(fork(1), **{"generations": 1, "tolerance": 1, **options})
