"""Certificates of `refute` and `find`."""

import json

import pytest

import verifier
from tests.checker.altering import altered
from verifier.certificates.checking import check
from verifier.model.errors import Rejected


@pytest.fixture
def certified(tmp_path):
    def ask(function, *question, **options):
        answer = function(*question, certificate=(path := tmp_path / "c.json"), jobs=1, **options)
        return answer, json.loads(path.read_text()) if path.exists() else None

    return ask


@pytest.mark.parametrize(
    ("function", "text", "values"),
    [
        (verifier.refute, "1/vc <= 1 and log2(size) >= projected(vc)", {"refuted": "0"}),
        (verifier.refute, "rtd >= min_teaching and rtd <= vc", {"refuted": "0"}),
        (verifier.refute, "vc == littlestone", {"refuted": "1"}),
        (verifier.find, "eq <= littlestone", {"found": "0"}),
        (verifier.find, "rtd < teaching", {"found": "1"}),
    ],
)
def test_a_verdict_is_certified(function, text, values, certified):
    _, stored = certified(function, text, 3, inequalities=False)
    assert {name: bounds["lower"] for name, bounds in stored["values"].items()} == values
    assert not check(stored).not_shown


def test_theorems_are_reported(certified):
    _, stored = certified(verifier.refute, "mq <= points and teaching <= extended_teaching", 9)
    assert list(check(stored).not_shown) == ["the theorem teaching <= extended_teaching, which it trusts"]
    with pytest.raises(Rejected, match="trusted theorems"):
        check(altered(stored, ["evidence", "exclusions", "theorems"], ["littlestone <= vc"]))


def test_lemmas_are_verified(certified):
    _, stored = certified(verifier.refute, "nctd <= vc", 3, inequalities=False)
    lemma = ["evidence", "exclusions", "by_points", 2, "lemmas", 0, "hint"]
    with pytest.raises(Rejected, match="on 3 points, each function needs a set of fewer"):
        check(altered(stored, lemma, [7] * 8))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["question", "points"], 4, "each number of points"),
        (["question", "condition"], "vc >= 1", "not in its formula"),
        (["question", "condition"], "vc == 1) or (vc == 1", "malformed"),
        (["question", "condition"], "-(vc != 1)", "number for a condition"),
        (["evidence", "example", "profile", "steps"], [], "does not meet"),
        (["evidence", "example", "rows"], ["000", "010", "100", "110"], "step"),
        (["evidence", "limit"], "3", "not in its formula"),
        (["value"], "5", "at least 4"),
    ],
)
def test_forgeries_of_an_extreme(path, value, message, certified):
    answer, stored = certified(verifier.find, "vc == 1", 3, maximize="size")
    assert (answer.value, stored["value"]) == (4, "4")
    with pytest.raises(Rejected, match=message):
        check(altered(stored, path, value))


@pytest.mark.parametrize(
    "condition",
    [
        "nctd == 1 and compression == 1 and sign_rank == 2 and projected(teaching) == 2",
        "graph_density == 2/3 and randomized_littlestone > 1/2 and fingerprint == 1/2",
        "learner == 2 and (vc > 0 or csq_dim > 0)",
    ],
)
def test_an_example_is_certified_by_its_parameters_own_rules(condition, certified):
    _, stored = certified(verifier.find, condition, 2)
    assert check(stored).claims == {"found": (1, 1)}
    with pytest.raises(Rejected, match="not what was asked for"):
        check(altered(stored, ["evidence", "example", "profile", "steps"], []))


def test_an_example_on_many_points_is_certified(certified):
    _, stored = certified(verifier.find, "points == 9 and vc == 1 and graph_degree == 9", 9, group="cyclic", first=True)
    assert check(stored).claims == {"found": (1, 1)}


def test_of_a_callable_the_values_that_it_read_are_certified(certified):
    answer, stored = certified(verifier.refute, lambda c: c.rtd == c.teaching, 3)
    assert {name: check(stored).claims[name] for name in ("rtd", "teaching")} == {"rtd": (1, 1), "teaching": (2, 2)}
    assert answer.certificate.endswith("nothing of what the function makes of the parameters")


@pytest.mark.parametrize("claim", ["learner <= size", lambda c: c.vc >= 0])
def test_what_the_formula_cannot_say_gets_no_certificate(claim, certified):
    answer, stored = certified(verifier.refute, claim, 2)
    assert (answer.verdict, stored, answer.certificate[:11]) == ("holds", None, "not written")


def test_classes_that_the_formula_cannot_rule_out_are_judged_one_by_one(certified):
    _, stored = certified(verifier.refute, "fingerprint <= 1/2", 2)
    assert check(stored).claims == {"refuted": (0, 0)}
    for claim, message in [("fingerprint < 1/2", "may refute"), ("vc >= 0 or learner < 0", "stand for its orbit")]:
        with pytest.raises(Rejected, match=message):
            check(altered(stored, ["question", "claim"], claim))
    with pytest.raises(Rejected, match="not in its formula"):
        check(altered(stored, ["evidence", "exclusions", "by_points", 1, "judged"], []))


@pytest.mark.parametrize("form", ["", "unlabelled_", "proper_", "stable_"])
def test_both_sides_of_compression_are_certified(form, certified):
    claim = f"vc <= 2 * {form}compression and {form}compression <= star"
    _, stored = certified(verifier.refute, claim, 2, inequalities=False)
    assert check(stored).claims == {"refuted": (0, 0)}
    assert stored["evidence"]["exclusions"]["by_points"][1]["lemmas"]
