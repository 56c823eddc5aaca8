"""Reading evidence by its annotations, and writing it back."""

from typing import get_type_hints

import pytest

from tests.checker.altering import FOLDER, GONE, JUNK, altered, check, paths, read_stored
from verifier.certificates.writing import to_json
from verifier.checker.certificate import rule_for
from verifier.checker.typed_json import reader
from verifier.model.errors import Rejected

NAMES = sorted(f"format-2/{file.stem}" for file in FOLDER.glob("format-2/*.json"))


def evidence_type(stored):
    return get_type_hints(rule_for(stored["kind"]))["evidence"]


def changed(name, changes):
    stored = read_stored(name)
    for path, value in changes.items():
        stored = altered(stored, [int(step) if step.isdigit() else step for step in path.split("/")], value)
    return stored


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_file_is_written_back_as_it_was(name):
    stored = read_stored(name)
    assert to_json(reader(evidence_type(stored))(stored["evidence"])) == stored["evidence"]


@pytest.mark.parametrize(
    "name", ["queries", "weight", "margin", "tradeoff", "csq-dim-real-cover", "smallest-threshold"]
)
def test_junk_in_any_place_is_read_or_rejected(name):
    stored, outcomes = read_stored(name), set()
    shape = evidence_type(stored)
    for path in paths(stored["evidence"]):
        for junk in JUNK if all(step == 0 for step in path if isinstance(step, int)) else ():
            forged = altered(stored["evidence"], path, junk)
            try:
                outcomes.add(to_json(reader(shape)(forged)) == forged)
            except Rejected:
                outcomes.add(False)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("weight", "upper/votes/1/weights/0/1", 1, "at upper.votes[1].weights[0][1], expected text, found 1"),
        ("weight", "upper/votes/1/weights/0", [1], "at upper.votes[1].weights[0], expected 2 items, found 1"),
        ("weight", "lower/tree/0/points", {"00": "1/2"}, "at lower.tree[0].points.00, 1/2 is not an integer"),
        ("weight", "lower/tree/0/branches", GONE, "at lower.tree[0], 'branches' is missing"),
        ("weight", "upper/cover", GONE, "'cover' is missing"),
        (
            "weight",
            "upper/cover/symmetries/0/negate",
            2,
            "at upper.cover.symmetries[0].negate, expected 0 or 1, found 2",
        ),
        ("weight", "upper/voters", None, "at upper.voters, expected a list, found None"),
        ("queries", "learner/nodes/0/queries", True, "at learner.nodes[0].queries, expected an integer, found True"),
        ("queries", "learner/nodes/0/sample", [1, 1.0], "at learner.nodes[0].sample[1], expected an integer"),
        ("smallest-dnf", "refutations/0/proof/0", 7, "at refutations[0].proof[0], expected text, found 7"),
        ("csq-dim-boolean-cover", "refutation/boolean", True, "at refutation.boolean, expected an integer"),
    ],
)
def test_a_rejection_names_the_place(name, path, value, message):
    with pytest.raises(Rejected) as rejection:
        check(changed(f"format-2/{name}", {f"evidence/{path}": value}))
    assert str(rejection.value).startswith(message)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("weight", {"evidence/remark": None, "evidence/upper/votes/0/remark": []}),
        ("weight", {"evidence/upper/votes/1/weights/0/1": " 2/2"}),
        ("queries", {"question/hypotheses": [], "value": "inf", "evidence/learner": 7, "evidence/adversary": GONE}),
        ("queries-membership", {"evidence/learner/nodes/0/membership": "?", "evidence/learner/nodes/0/by": 7}),
        ("queries-membership", {"evidence/adversary/nodes/0/hypothesis": None}),
        ("fingerprint", {"value": GONE, "lower": "0", "upper": "1", "evidence/hypothesis": None}),
        ("csq-dim", {"question/class": [], "value": "0", "evidence": {"upper": 7, "refutation": 7}}),
        ("csq-dim", {"evidence/lower/0/weights": 7}),
        ("csq-dim-real-cover", {"evidence/upper/votes": 7, "evidence/lower/0/points": 7}),
        ("csq-dim-real-cover", {"evidence/refutation/points": 7, "evidence/refutation/symmetries": 7}),
    ],
)
def test_in_format_1_what_the_question_does_not_need_may_be_anything(name, changes):
    stored = changed(name, changes)
    assert str(check(stored).upper) == stored.get("upper", stored.get("value"))
