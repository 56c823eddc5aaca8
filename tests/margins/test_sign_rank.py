import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import verifier
from tests.brute import csq as brute
from verifier.certificates.checking import check
from verifier.checker.errors import Rejected
from verifier.classes import sets
from verifier.formats.inputs import read_class
from verifier.model.integers import signs_of


def as_text(concepts):
    return "rows:" + ",".join("".join("01"[label > 0] for label in concept) for concept in concepts)


def sign_rank(text, **options):
    """The value, once the factors are seen to have that rank and the signs of the class."""
    answer = verifier.sign_rank(text, **options)
    functions = np.array([list(map(Fraction, row)) for row in answer.details["functions"]])
    assert len(functions) == answer.upper
    matrix = np.array(answer.details["weights"], object) @ functions
    assert (matrix * signs_of(read_class(text).listing().matrix) > 0).all()
    return answer.value


@pytest.mark.parametrize("points", [1, 2, 3, pytest.param(4, marks=pytest.mark.slow)])
def test_every_small_class(points):
    for concepts in brute.classes(points):
        assert sign_rank(as_text(concepts)) == brute.sign_rank(concepts)


@settings(max_examples=20)
@given(st.lists(st.tuples(*[st.sampled_from((1, -1))] * 5), min_size=3, max_size=16))
def test_classes_on_five_points(concepts):
    assert sign_rank(as_text(concepts)) == brute.sign_rank(concepts)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("half-intervals:points=70", 2),
        ("singletons:points=70", 3),
        ("boxes:side=9,dimensions=1", 3),
        ("threshold:n=3", 4),
        ("all:n=2", 4),
        pytest.param("parity:n=3", 5, marks=pytest.mark.slow),
    ],
)
def test_families_with_certificates(text, value, tmp_path):
    assert sign_rank(text, certificate=tmp_path / "proof.json") == value
    assert verifier.recheck(tmp_path / "proof.json").value == value


def test_the_empty_class_has_rank_zero():
    assert verifier.sign_rank(sets([], points=[1, 2])).value == 0


def test_a_proof_against_a_margin_is_no_bound_on_the_sign_rank(tmp_path):
    verifier.csq_dim("singletons:points=6", certificate=(file := tmp_path / "proof.json"))
    stored = json.loads(file.read_text())
    stored["kind"], stored["question"] = "sign-rank", {key: stored["question"][key] for key in ("domain", "class")}
    with pytest.raises(Rejected, match="only a margin"):
        check(stored)
