import json
import random
from fractions import Fraction

import pytest

import verifier
from tests.brute import evolution as brute
from tests.checker.altering import GONE, altered, check, read_stored, stored
from tests.evolution.test_distributions import hopeful_landscape, state, symmetric_landscape
from verifier.classes import sets
from verifier.evolution.distributions.search import HALVING_WORK
from verifier.model.errors import Rejected, TooLarge

HAIR = Fraction(1, 10**200)
FITNESSES = [{}, {"error": "1/8"}, {"samples": 3}]


def assert_proves_just(answer):
    """The certificate has the answer's bounds, and if it is exact no other value."""
    certificate = stored(answer)
    assert check(certificate) == (answer.lower, answer.upper)
    for other in (answer.value - HAIR, answer.value + HAIR) if answer.status == "exact" else ():
        with pytest.raises(Rejected):
            check(certificate | {"value": str(other)})
    return certificate


@pytest.mark.parametrize("distribution", [[1, 2, 1], "all"])
@pytest.mark.parametrize("fitness", FITNESSES)
@pytest.mark.parametrize("seed", range(5))
def test_the_checker_agrees_with_the_search(seed, fitness, distribution):
    generator = random.Random(seed)
    landscape = brute.random_landscape(generator, 3) if seed == 4 else hopeful_landscape(generator, [1, -1, 1], 3)
    options = {"generations": 1 + seed % 3, "ever": seed == 1, "start": "any" if seed == 2 else None, **fitness}
    targets = "rows:101" if distribution == "all" else "rows:101,100"
    with HALVING_WORK.lowered(1000):
        assert_proves_just(verifier.evolve(targets, "3/4", landscape=landscape, distribution=distribution, **options))


@pytest.mark.parametrize(
    ("concepts", "epsilon", "options"),
    [
        ("conjunction:n=2", "1/4", {"fitness": "adversarial"}),
        ("conjunction:n=2", "1/4", {"target": "formula:x1", "distribution": "product:1/3"}),
        ("conjunction:n=1", 1, {"learner": "weak", "distribution": "all", "fitness": "adversarial"}),
        ("conjunction:n=2,monotone=true", "1/4", {"landscape": "valiant", "samples": 5}),
        ("rows:0110", "1/4", {"landscape": "valiant", "samples": 10**9}),
    ],
)
def test_algorithms_that_are_built_are_listed_as_far_as_they_are_reached(concepts, epsilon, options, tmp_path):
    answer = verifier.evolve(concepts, epsilon, certificate=tmp_path / "c.json", **options)
    again = verifier.recheck(tmp_path / "c.json")
    assert again.value == answer.value is not None
    assert "the listed algorithm is the one" in str(again)
    assert "listed in the file" in str(again)


@pytest.mark.parametrize("distribution", ["uniform", "all"])
def test_large_samples_get_close_bounds(distribution):
    answer = verifier.evolve("conjunction:n=1", 1, learner="weak", fitness="sampled", distribution=distribution)
    lower, upper = check(stored(answer))
    assert answer.lower - Fraction(1, 1000) < lower <= answer.lower < answer.upper <= upper < lower + Fraction(1, 1000)


def test_the_tree_of_a_target_serves_its_images():
    landscape = symmetric_landscape()
    answer = verifier.evolve("singletons:points=3", "1/4", landscape=landscape, generations=2, distribution="all")
    assert len({json.dumps(each["cases"]) for each in assert_proves_just(answer)["evidence"]["lower"]}) == 3


COIN = {
    "start": "bad",
    "representations": {"bad": state([-1], 3, bad="6/7", good="1/7"), "good": state([1], 3, good=1)},
}


def test_long_fractions_and_long_runs():
    assert_proves_just(verifier.evolve("rows:1", "1/4", landscape=COIN, generations=200))
    assert_proves_just(verifier.evolve("rows:1", "1/4", landscape=COIN, generations=10**12))


def test_an_empty_class_cannot_fail():
    answer = verifier.evolve(sets([], points=["a"]), "1/4", landscape=COIN, generations=1)
    assert check(stored(answer)) == (1, 1)


def test_an_estimate_has_no_certificate(tmp_path):
    options = {"generations": 1, "samples": 2, "simulate": True, "certificate": tmp_path / "c.json"}
    assert "an estimate has no evidence" in verifier.evolve("rows:1", "1/4", landscape=COIN, **options).certificate
    assert not list(tmp_path.iterdir())


def test_huge_samples_are_past_the_limit():
    with pytest.raises(TooLarge, match="sums over samples"):
        check(altered(read_stored("format-2/evolve-sampled"), ("question", "samples"), "1000000000"))


def with_cases(*cases):
    """The one state succeeds unless the second point has all the weight."""
    question = {"domain": {"points": ["a", "b"]}, "class": ["11"], "epsilon": "1", "generations": "0", "ever": 0}
    question |= {"starts": [0], "states": [{"values": ["1", "0"]}]}
    evidence = {"lower": [{"target": "11", "states": [], "cases": list(cases)}]}
    return {"format": 2, "kind": "evolve", "question": question, "value": "1", "evidence": evidence}


CUT, CHAIN = {"form": ["1", "0"], "strict": 1}, {"by": "chain"}


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ([CHAIN], "at least 0"),
        ([CUT, CHAIN, CHAIN], "at least 0"),
        ([CUT, CHAIN], "has no leaf"),
        ([], "has no leaf"),
        ([CUT, CHAIN, CHAIN, CHAIN], "goes on"),
        ([CUT, CHAIN, {"farkas": [[0, "1"]]}], "no contradiction"),
        ([CUT, CHAIN, {"farkas": []}], "no contradiction"),
        ([CUT, CHAIN, {"form": ["1", "1"], "strict": 1}, {"farkas": [[1, "-1"]]}, {"farkas": [[1, "1"]]}], "no contra"),
        ([CUT | {"strict": 0}, CHAIN, {"farkas": [[0, "1"]]}], "at least 0"),
    ],
)
def test_a_face_cannot_be_left_out(cases, message):
    with pytest.raises(Rejected, match=message):
        check(with_cases(*cases))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("evidence", "lower", 0), GONE, "a target is missing"),
        (("evidence", "upper", "target"), "000", "not in the class"),
        (("evidence", "upper", "slack"), "1/100", "needs samples"),
        (("question", "samples"), "2", "one positive parameter"),
        (("question", "starts"), [], "no start"),
        (("question", "states", 0, "neighbours", 0, 0), 1, "not the state itself"),
        (("question", "states", 0, "neighbours", 1), GONE, "sum to 1"),
        (("question", "states", 1, "values", 0), "2", "outside"),
        (("question", "states", 0, "tolerance"), "0", "not positive"),
        (("question", "states", 0, "neighbours"), GONE, "missing"),
    ],
)
def test_a_rejection_names_its_cause(path, value, message):
    with pytest.raises(Rejected, match=message):
        check(altered(read_stored("format-2/evolve-adversarial"), path, value))
