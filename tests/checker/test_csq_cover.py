import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.brute import csq as brute
from tests.brute.margins import text
from tests.checker.altering import altered, check, read_stored
from verifier.checker.clauses import Clauses
from verifier.checker.csq_cover import encode_cover
from verifier.checker.evidence.csq import NoBooleanCover
from verifier.checker.rows import Rows
from verifier.model.errors import Rejected


@given(st.sampled_from(brute.classes(4)), st.lists(st.integers(1, 3), min_size=4, max_size=4), st.booleans())
def test_the_exact_value_is_certified(tmp_path_factory, concepts, masses, boolean):
    file = tmp_path_factory.mktemp("csq") / "c.json"
    verifier.csq_dim("rows:" + ",".join(map(text, concepts)), distribution=masses, boolean=boolean, certificate=file)
    assert verifier.recheck(file).value == (brute.boolean_csq_dim if boolean else brute.real_csq_dim)(concepts, masses)


def test_a_refutation_with_symmetries_is_exported(tmp_path):
    answer = verifier.csq_dim("singletons:points=7", boolean=True, certificate=(file := tmp_path / "c.json"))
    assert answer.to_json()["rests_on"] == {"lower": "a checked certificate", "upper": "a checked certificate"}
    assert json.loads(file.read_bytes())["evidence"]["refutation"]["symmetries"]
    rechecked = verifier.recheck(file, export=tmp_path)
    assert rechecked.value == 5
    names = [Path(path).name for path in rechecked.exported]
    assert names == ["check.py", "size-4.cnf", "size-4.lrat", "size-4.drat"]


@pytest.mark.parametrize(
    ("form", "path", "value", "message"),
    [
        ("real", ["size"], 3, "out of range"),
        ("real", [], {"size": 2, "challenges": [], "boolean": 1, "symmetries": [], "proof": []}, "only Boolean W"),
        ("real", ["challenges", 0], ["0"] * 5, "no mass"),
        ("real", ["challenges", 0], ["1"] * 5, "no concept's signs"),
        ("real", ["challenges", 0], ["1", "0", "0", "0", "0"], "another distribution"),
        ("real", ["conflicts", 0], [], "other than 0"),
        ("real", ["conflicts", 0], [[0, "1"]], "do not show"),
        ("real", ["conflicts"], [], "proof"),
        ("boolean", ["symmetries"], [[1, 1, 3]], "each point once"),
        ("boolean", ["symmetries"], [[2, 1, 3]], "keep the class"),
        ("boolean", ["challenges"], [], "proof"),
    ],
)
def test_altered_refutations_are_rejected(form, path, value, message):
    with pytest.raises(Rejected, match=message):
        check(altered(read_stored(f"csq-dim-{form}-cover"), ["evidence", "refutation", *path], value))


def test_a_symmetry_must_keep_the_distribution():
    evidence = NoBooleanCover(size=1, challenges=(), symmetries=((2, 1),), proof=())
    encode_cover(Clauses(), evidence, Rows(range(4), 2), [1, 1])
    with pytest.raises(Rejected, match="keep the distribution"):
        encode_cover(Clauses(), evidence, Rows(range(4), 2), [1, 2])
