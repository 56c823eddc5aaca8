import random
from fractions import Fraction as F

import numpy as np
import pytest
import sympy

import verifier
from tests.brute import csq as brute
from tests.helpers import run, run_json
from verifier.formats.inputs import read_class
from verifier.model.distribution import Distribution

THREE, FOUR = "rows:111,110,101", "rows:11111,10101,10011,01111"


@pytest.mark.parametrize(
    ("concepts", "distribution", "real", "boolean"),
    [
        ("conjunction:n=2", None, 3, 3),
        ("parity:n=2", None, 3, 3),
        ("all:n=2", None, 4, 4),
        ("conjunction:n=2", "uniform", 2, 2),
        pytest.param("threshold:n=3", "uniform", 4, 4, marks=pytest.mark.slow),
        (THREE, "uniform", 2, 3),
        (FOUR, None, 3, 4),
        ("parity:n=0", None, 1, 1),
        ("formula:x1 ^ x10", "product:1/3", 1, 1),
        pytest.param("formula:x1 ^ x14", "product:1/3", 1, 1, marks=pytest.mark.slow),
        (THREE, Distribution([(0, 2), (1, 2), (2, 2)]), 2, 3),
        ("all:n=2", [0, 0, 1, 0], 1, 1),
        (np.zeros((0, 3)), None, 0, 0),
    ],
)
def test_known_values_with_certificates(concepts, distribution, real, boolean, tmp_path):
    for restricted, value in (False, real), (True, boolean):
        file = tmp_path / f"{restricted}.json"
        answer = verifier.csq_dim(concepts, distribution=distribution, boolean=restricted, certificate=file)
        assert answer.value == value
        assert verifier.recheck(file).value == value
        unproved = verifier.csq_dim(concepts, distribution=distribution, boolean=restricted)
        assert (unproved.details.get("lower_bound_by") == "set cover") == ("solver" in unproved.bounds[0].ground)


def test_the_functions_shown_have_the_margin_shown():
    answer = verifier.csq_dim(THREE, distribution={1: 1, 2: 1, 3: 1}, frontier=True)
    concepts = [(1, 1, 1), (1, 1, -1), (1, -1, 1)]
    for shown in (answer.details, *answer.frontier):
        functions = [[F(value) for value in row] for row in shown["functions"]]
        assert brute.boolean_margin(concepts, functions, [1, 1, 1]) == shown["margin"]
    assert [row["margin"] for row in answer.frontier] == [F(1, 3), F(2, 3)]


@pytest.mark.slow
def test_a_wide_class_gets_a_small_w(tmp_path):
    answer = verifier.csq_dim("singletons:points=48", certificate=tmp_path / "c.json")
    assert verifier.recheck(tmp_path / "c.json").upper == answer.upper < 12


def test_an_open_search_gives_bounds_and_repeats():
    (code, first), (_, second) = (run_json("csq-dim", "conjunction:n=3", "--effort", 0) for _ in range(2))
    assert (code, first["status"], first["lower"]) == (3, "bounds", "4")
    assert first == second
    assert verifier.csq_dim("parity:n=3", boolean=True, time_limit=0).status == "bounds"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["csq-dim", "dfa:states=2"], "give the class a length"),
        (["tradeoff", "dfa:states=2"], "give the class a length"),
        (["csq-dim", "all:points=0"], "no points"),
        (["csq-dim", "parity:n=13"], "VERIFIER_MAX_SIGN_CELLS"),
        (["csq-dim", THREE, "--distribution", "product:1/3"], "needs the cube"),
        (["tradeoff", THREE, "--effort", -1], "effort must be 0 or more"),
    ],
)
def test_bad_input(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.output


@pytest.mark.parametrize(
    ("concepts", "lower", "upper"),
    [("decision-list:n=3", 18, 20), ("oddmaxbit:n=3", 6, 6), ("parity:n=0", 1, 1), (np.zeros((0, 2)), 0, 0)],
)
def test_tradeoffs_are_certified_in_full(concepts, lower, upper, tmp_path):
    answer = verifier.tradeoff(concepts, certificate=tmp_path / "c.json")
    proved = verifier.recheck(tmp_path / "c.json")
    assert (answer.lower, answer.upper) == (proved.lower, proved.upper) == (lower, upper)


def test_each_method_is_reported_and_the_best_named():
    code, answer = run_json("tradeoff", "decision-list:n=3", "--effort", 0)
    assert (code, answer["best_method"]) == (3, "counting")
    assert answer["lower_bounds"] == {"counting": 18, "discrepancy": 4, "spectral": 8}


def test_the_protocol_runs():
    protocol = verifier.tradeoff("threshold:n=3", effort=0).protocol
    assert (protocol.bits, protocol.advantage, protocol.cost) == (3, F(1, 10), 3 + sympy.log(10, 2))
    labels, rng = read_class("threshold:n=3").listing().matrix.labels(), random.Random(0)
    for concept, point in (0, 3), (50, 1), (103, 6):
        messages, label = protocol.messages(concept), labels[concept, point]
        chance = sum(n for message, n in messages.items() if protocol.bob(message, point) == label)
        chance /= sum(messages.values())
        right = sum(protocol.run(concept, f"{point:03b}", rng) == label for _ in range(1000))
        assert chance >= 0.6
        assert abs(right / 1000 - chance) < 0.06
    for concept, point in (104, 0), (0, 8):
        with pytest.raises(verifier.BadInput):
            protocol.run(concept, point, rng)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "d"), [("conjunction", 5), ("parity", 6), ("decision-list", 5), ("threshold", 5)])
def test_boolean_dimension_is_exact_on_three_variables(name, d):
    assert verifier.csq_dim(f"{name}:n=3", boolean=True).value == d


def test_a_profile_says_how_to_get_further():
    hint = "a higher --effort may narrow: csq_dim"
    assert hint in str(verifier.profile("decision-list:n=4", only="csq_dim"))
    assert hint not in str(verifier.profile("decision-list:n=2", only="csq_dim"))
