from fractions import Fraction

import pytest

import verifier
from tests.helpers import run_json
from verifier.oracles import automatic, hashing


def misses(answers, truth):
    return sum(not truth / (1 + a.estimate.tolerance) <= a.value <= truth * (1 + a.estimate.tolerance) for a in answers)


@pytest.mark.parametrize(
    ("text", "truth"), [("dnf:n=4,terms=2", 1886), ("dfa:states=3", 1054), ("decision-list:n=4", 1050)]
)
def test_hashing_counts_functions_within_its_factor(text, truth):
    answers = [verifier.count(text, approximate=True, engine="sat", seed=seed) for seed in range(6)]
    assert all("hashing" in answer.method and answer.lower <= truth for answer in answers)
    assert len({answer.value for answer in answers}) > 1
    assert misses(answers, truth) == 0


def test_draws_count_functions_within_their_factor(monkeypatch):
    monkeypatch.setattr(automatic, "AS_CHEAP_AS_A_PROBE", 0)
    answers = [verifier.count("dnf:n=4,terms=3", approximate=True, tolerance="0.2", seed=seed) for seed in range(5)]
    assert all("draws" in answer.method for answer in answers)
    assert misses(answers, 15358) == 0


@pytest.mark.parametrize("engine", ["auto", "enumerate", "sat"])
def test_a_small_count_is_exact(engine):
    code, data = run_json("count", "parity:n=3", "--approximate", "--engine", engine)
    assert (code, data["status"], data["value"], data["tolerance"], data["confidence"]) == (
        0,
        "estimate",
        "8",
        "0",
        "1",
    )


def test_more_confidence_takes_the_median_of_several_runs():
    assert hashing.plan(Fraction(4, 5), Fraction(4, 5)) == (239, 1)
    assert hashing.plan(Fraction(4, 5), Fraction(999, 1000))[1] > 1
    assert (
        misses([verifier.count("all:n=4", approximate=True, engine="sat", tolerance=3, confidence="0.999")], 2**16) == 0
    )


def test_a_seed_repeats():
    assert len({verifier.count("dnf:n=8,terms=3", approximate=True, seed=3).value for _ in range(2)}) == 1


def test_a_wide_class_is_counted_in_concepts_where_they_can_be_drawn():
    answer = verifier.count("conjunction:n=40", sample={"1" * 40: 1}, approximate=True, engine="sat")
    assert answer.measure == "concepts"
    assert misses([answer], 2**40) == 0


def test_a_count_of_representations_says_so():
    code, data = run_json("count", "dnf:n=20,terms=2", "--approximate")
    assert (code, data["status"], data["measure"], data["lower"]) == (0, "estimate", "representations", "1")
    assert f"about {data['value']} representations" in data["summary"]
    assert 9**20 / 1.8 <= Fraction(data["value"]) <= 9**20 * 1.8
