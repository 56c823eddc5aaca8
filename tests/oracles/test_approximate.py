from fractions import Fraction
from random import Random

import pytest

import verifier
from tests.helpers import memory_limit, run_json
from verifier.encodings.formula import Formula
from verifier.formats.inputs import read_class
from verifier.model.sample import Sample
from verifier.oracles import automatic, halving, hashing
from verifier.oracles.approximate import approximate
from verifier.oracles.solving import Solving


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
    with memory_limit(2**23):  # too little for a diagram
        *_, found = approximate(
            Solving(read_class("conjunction:n=40")),
            Sample({2**40 - 1: True}),
            Fraction(4, 5),
            Fraction(4, 5),
            Random(0),
        )
    assert found.method == "uniform draws of concepts"
    assert 2**40 / 1.8 <= found.estimate <= 2**40 * 1.8


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("halvings", [0, 2, 99])
def test_a_run_ends_at_the_first_small_cell_of_its_constraints(seed, halvings):
    formula = Formula()
    formula.add(*(literals := formula.group(8)))
    cells, members, rng, level = hashing.SolvedCells(formula, literals, id), range(1, 256), Random(seed), 0
    while len(members) > 10:
        ((mask, odd),) = cells.constraints(1, rng)
        members, level = [member for member in members if (member & mask).bit_count() % 2 == odd], level + 1
    assert [*halving.first_small_cell(cells, 10, Random(seed), halvings)][-1] == (level, len(members))


def test_a_wide_canonical_class_is_counted_exactly():
    answer = verifier.count("conjunction:n=40", sample={"1" * 40: 1}, approximate=True, engine="sat")
    assert (answer.measure, answer.value, answer.estimate.tolerance) == ("concepts", 2**40, 0)


def test_a_count_of_representations_says_so():
    code, data = run_json("count", "dnf:n=20,terms=3", "--approximate")
    assert (code, data["status"], data["measure"], data["lower"]) == (0, "estimate", "representations", "1")
    assert f"about {data['value']} representations" in data["summary"]
    assert 27**20 / 1.8 <= Fraction(data["value"]) <= 27**20 * 1.8
