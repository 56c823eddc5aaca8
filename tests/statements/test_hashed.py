from fractions import Fraction
from itertools import product
from random import Random

import pytest

import verifier
from tests.statements.trying import failure, named, outcome, written
from verifier.evolution import boolean
from verifier.evolution.hashing import HashFamily
from verifier.model.distribution import Distribution
from verifier.model.errors import TooLarge
from verifier.statements.feldman.support.boolean_runs import BooleanRuns
from verifier.statements.feldman.support.evolving import settings
from verifier.statements.feldman.support.hashing import HashingParts
from verifier.statements.feldman.theorem_a_3 import collision


def modulo_a_power_of_two(family, seed):
    size = 2**family.degree
    return lambda point: sum(seed // size**i % size * point**i for i in range(family.k)) % 2**family.bits


def without_a_coefficient(family, seed):
    return HashFamily.member(family, seed >> family.degree)


@pytest.mark.parametrize("name", ["feldman/fact-a.2", "feldman/theorem-a.3"])
def test_the_real_construction_holds(name):
    assert outcome(name).verdict == "holds"


@pytest.mark.parametrize(
    ("name", "broken", "expected"),
    [
        ("fact-a.2", {"member": modulo_a_power_of_two}, "not independent"),
        ("fact-a.2", {"member": without_a_coefficient}, "not independent"),
        ("theorem-a.3", {"compare": lambda value, coins, bits: boolean.compare(value, coins - 1, bits)}, "Compare"),
        ("theorem-a.3", {"hashed": lambda landscape, member, bits: landscape}, "hashed hypothesis"),
        ("theorem-a.3", {"member": lambda family, seed: lambda point: 0}, "hashed hypothesis"),
        ("theorem-a.3", {"independence": lambda g, s, neighbours: s}, "fresh coins"),
        ("theorem-a.3", {"lightness": lambda draws, epsilon: draws}, "collision"),
    ],
)
def test_a_broken_construction_is_refuted(name, broken, expected):
    assert expected in failure(f"feldman/{name}", construction=HashingParts(**broken))


def test_as_printed_only_the_bias_fails(tmp_path):
    instances = written(tmp_path, 'class = "conjunction:n=2"\nhashes = [[1, 3]]')
    (bias,) = outcome("feldman/theorem-a.3", instances, as_printed=True).witness["failures"]
    assert bias["witness"] == {"bits": 3, "value": 0, "mean": Fraction(1, 4)}


@pytest.mark.parametrize("w", [None, 3])
def test_at_the_default_size_every_run_of_the_boolean_algorithm_succeeds(w):
    (instance,) = (each for each in named("conjunction:n=2") if "feldman/lemma-a.4" in each.statements)
    (setting,) = settings(instance)
    assert list(BooleanRuns(instance, setting, w).cases(Random(0))) == [None] * 3


@pytest.mark.parametrize("w", [None, 3])
def test_on_too_few_points_a_bad_seed_is_no_case_and_no_refutation(tmp_path, w):
    text = 'class = "conjunction:n=2"\ndistributions = ["product:2/3"]\nepsilons = ["1/2"]\nlight_points = 16'
    (instance,) = written(tmp_path, text)
    (setting,) = settings(instance)
    cases = [case for seed in range(6) for case in BooleanRuns(instance, setting, w).cases(Random(seed))]
    assert not any(cases)
    assert len(cases) < 18


def test_too_many_light_points_are_refused(tmp_path):
    instances = written(tmp_path, 'class = "all:n=1"\nepsilons = ["1/2"]\nlight_points = 1000000000000')
    with pytest.raises(TooLarge, match="fewer light_points"):
        outcome("feldman/lemma-a.4", instances)


def test_the_unmet_premise_is_stated(tmp_path):
    (tmp_path / "small.toml").write_text('class = "all:n=1"\nepsilons = ["1/2"]\nlight_points = 256')
    answer = verifier.check("feldman/lemma-a.4", instance=tmp_path / "small.toml")
    assert "The instances are too small to meet the premise." in str(answer)
    assert "millions of light points" in answer.checks[0]["unmet_premise"]


@pytest.mark.parametrize("draws", range(6))
def test_collisions_by_listing_the_samples(draws):
    balls = [0, 1, 1, 2, 2, 2, 3]
    repeated = sum(len(set(sample)) < draws for sample in product(balls, repeat=draws))
    assert collision(Distribution(enumerate([1, 2, 3, 1])), draws) == Fraction(repeated, 7**draws)


@pytest.mark.parametrize("name", ["feldman/fact-a.2", "feldman/theorem-a.3"])
def test_a_large_family_is_refused(tmp_path, name):
    with pytest.raises(TooLarge, match="VERIFIER_MAX_CHECK_HASHES"):
        outcome(name, written(tmp_path, 'class = "conjunction:n=2"\nhashes = [[1000000, 8]]'))
