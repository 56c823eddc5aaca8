"""Certificates of `refute` and `find`."""

import json

import pytest

import verifier
from tests.checker.altering import altered
from verifier.certificates.checking import check
from verifier.conjectures import kernels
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
        (["evidence", "example", "rows"], ["00", "01", "10", "11"], "does not meet"),
        (["evidence", "limit"], "3", "not in its formula"),
        (["value"], "5", "at least 4"),
    ],
)
def test_forgeries_of_an_extreme(path, value, message, certified):
    answer, stored = certified(verifier.find, "vc == 1", 3, maximize="size")
    assert (answer.value, stored["value"]) == (4, "4")
    with pytest.raises(Rejected, match=message):
        check(altered(stored, path, value))


def test_an_extreme_whose_example_cannot_be_worked_out_gets_its_limit_certified(certified):
    answer, stored = certified(verifier.find, "vc == 1", 3, maximize="nctd")
    assert answer.certificate.endswith("nothing of the example")
    assert (stored["question"]["condition"], stored["values"]["found"]["upper"]) == ("((vc == 1) and (nctd) > 1)", "0")


@pytest.mark.parametrize("claim", ["fingerprint <= 1/2", lambda c: c.vc >= 0])
def test_what_the_formula_cannot_say_gets_no_certificate(claim, certified):
    answer, stored = certified(verifier.refute, claim, 2)
    assert (answer.verdict, stored, answer.certificate[:11]) == ("holds", None, "not written")


def test_a_sweep_that_misses_a_counterexample_is_caught(certified, monkeypatch):
    monkeypatch.setitem(kernels.KERNELS, "littlestone", kernels.KERNELS["vc"])
    with pytest.raises(verifier.Fault, match="missed rows:"):
        certified(verifier.refute, "littlestone <= vc", 3)
