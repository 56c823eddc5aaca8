"""Several values in one file, and the limit on working a value out again."""

from dataclasses import dataclass

import pytest

import verifier
from tests.checker.altering import read_stored, rechecked
from verifier.certificates.writing import to_data
from verifier.checker import certificate, learning
from verifier.checker.audit import AboutClass, Audit, Bounds
from verifier.model.certificate import Certificate


@dataclass(frozen=True)
class Nothing:
    pass


def check_shape(question: AboutClass, evidence: Nothing, audit: Audit):
    rows = len(question.concepts.rows)
    audit.work_out("the rows", rows)
    return {"rows": Bounds(rows, rows), "fewer": Bounds(-1, -1)}


@pytest.fixture
def recheck(monkeypatch, tmp_path):
    monkeypatch.setitem(certificate.KINDS, "shape", "learning:check_shape")
    monkeypatch.setattr(learning, "check_shape", check_shape, raising=False)
    question = {"domain": {"n": 1}, "class": ["01", "11", "01"]}
    return lambda **values: rechecked(to_data(Certificate("shape", question, None, None, Nothing(), values)), tmp_path)


def test_named_values(recheck):
    exact = recheck(rows=(2, 2), fewer=(-1, -1)).to_json()
    assert (exact["status"], exact["worked_out_again"]) == ("exact", ["the rows"])
    assert exact["values"] == {"rows": {"lower": "2", "upper": "2"}, "fewer": {"lower": "-1", "upper": "-1"}}
    assert "rows = between 1 and 3" in str(bounds := recheck(rows=(1, 3)))
    assert bounds.status == "bounds"
    assert "at least 2, not 3 for rows" in recheck(rows=(3, 3)).summary
    assert "nothing of columns" in recheck(columns=(2, 2)).summary
    assert recheck().no


def test_past_the_steps_a_file_is_neither_accepted_nor_rejected(recheck, monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_RECHECK_STEPS", "1")
    with pytest.raises(verifier.TooLarge, match=r"working out the rows .* VERIFIER_MAX_RECHECK_STEPS"):
        recheck(rows=(3, 3))


def test_a_kind_of_one_value_proves_no_named_one(tmp_path):
    named = {"values": {"vc": {"lower": "9", "upper": "9"}}}
    assert "nothing of vc" in rechecked(read_stored("format-2/queries") | named, tmp_path).summary
