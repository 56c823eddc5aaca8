from functools import cache

import pytest

import verifier
from tests.checker.altering import GONE, altered, check, issued, paths
from verifier.model.errors import Rejected

GAP = "sign(29*x1 + 25*x2 + 19*x3 + 15*x4 + 12*x5 + 8*x6 + 8*x7 + 3*x8 + 3)"
FIRST = {"00111011": 4, "00111101": 12, "01010111": 5, "01101001": 9, "10011001": 8, "10100101": 8, "11000001": 13}
SECOND = {"00111011": 4, "00111101": 4, "01010111": 13, "01101001": 1, "01110000": 8, "10001110": 8}
SECOND |= {"10011001": 16, "11000001": 21}
# Written out, so that it also pins the format that later releases must read.
STORED = {
    "format": 1,
    "kind": "weight",
    "question": {"domain": {"n": 8}, "class": f"formula:{GAP}", "basis": None},
    "value": "63",
    "evidence": {
        "lower": {
            "concept": GAP,
            "voters": ["x1", "x4"],
            "tree": [
                {"split": [[0, "-1"], [1, "2"]], "at": "1"},
                {"points": {x: str(mass) for x, mass in FIRST.items()}, "branches": [[0, "4"]]},
                {"points": {x: str(mass) for x, mass in SECOND.items()}, "branches": [[0, "28"]]},
            ],
        },
        "upper": {
            "voters": ["1", *(f"x{v}" for v in range(1, 9))],
            "votes": [{"concept": GAP, "weights": [[j, str(w)] for j, w in enumerate([2, 15, 13, 10, 8, 6, 4, 4, 1])]}],
            "cover": {"by": "symmetries", "symmetries": []},
        },
    },
}
TREE = ("evidence", "lower", "tree")
VOTES = ("evidence", "upper", "votes")
BENT = "formula:x1 & x2 ^ x3 & x4"


@cache
def weight_certificate(concepts, basis=None):
    return issued(verifier.weight, concepts, basis=basis)


def test_the_stored_format_is_accepted():
    assert check(STORED).lower == 63


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("value",), "61", "at most 63"),
        (("value",), "65", "at most 63"),
        (("value",), "inf", "at most 63"),
        (("question", "class"), "formula:x8", "do not give its concept's label"),
        (("question", "basis"), "parity", "expected a list"),
        (("evidence", "lower"), GONE, "at least 0"),
        (("evidence", "upper"), GONE, "at most inf"),
        (("evidence", "lower", "voters", 0), "x2", "proves at least"),
        (("evidence", "lower", "voters", 0), "x9", "not in the default basis"),
        (TREE, [], "has no leaf"),
        ((*TREE, 2), GONE, "has no leaf"),
        ((*TREE, 0), GONE, "out of range"),
        (TREE, [{"points": {}, "branches": []}] * 2, "after its last leaf"),
        ((*TREE, 0, "at"), "0", "proves at least"),
        ((*TREE, 0, "at"), "2", "proves at least"),
        ((*TREE, 0, "at"), "1/2", "not an integer"),
        ((*TREE, 0, "split", 0), [0, "-1/2"], "not an integer"),
        ((*TREE, 1, "branches"), [], "proves at least"),
        ((*TREE, 1, "branches"), [[0, "-4"]], "negative"),
        ((*TREE, 1, "branches"), [[1, "4"]], "out of range"),
        ((*TREE, 1, "points", "00000000"), "-1", "negative"),
        ((*TREE, 1), {"points": {}, "branches": []}, "proves at least 1,"),
        (VOTES, [], "no vote covers"),
        ((*VOTES, 0, "weights", 1), [1, "13"], "do not give its concept's label"),
    ],
)
def test_alterations_are_rejected_with_their_cause(path, value, cause):
    with pytest.raises(Rejected, match=cause):
        check(altered(STORED, path, value))


def test_an_empty_form_proves_nothing():
    """0 ≥ 1 is impossible, but then all weights take the other branch."""
    tree = [{"split": [], "at": "1"}, *[{"points": {}, "branches": [[0, "1"]]}] * 2]
    with pytest.raises(Rejected, match="proves at least 1,"):
        check(altered(STORED, TREE, tree))


def test_a_split_may_name_the_negation_of_a_row():
    rows = ["".join(str((x & subset).bit_count() % 2) for x in range(16)) for subset in range(16)]
    negated = {row: row.translate(str.maketrans("01", "10")) for row in rows}
    certificate = weight_certificate(BENT, "rows:" + ",".join([*rows, *negated.values()]))
    lower = certificate["evidence"]["lower"]
    flipped = altered(certificate, ("evidence", "lower", "voters"), [negated[row] for row in lower["voters"]])
    with pytest.raises(Rejected, match="proves at least"):
        check(flipped)
    for node in flipped["evidence"]["lower"]["tree"]:
        for pair in node.get("split", []):
            pair[1] = str(-int(pair[1]))
    assert check(flipped).lower == check(certificate).lower


def test_inf_is_not_lent_to_a_larger_basis():
    with pytest.raises(Rejected, match="proves at least 1,"):
        check(altered(weight_certificate("formula:x1 ^ x2"), ("question", "basis"), "parity"))


def test_every_vote_is_needed():
    for vote in range(len(weight_certificate("threshold:n=4")["evidence"]["upper"]["votes"])):
        with pytest.raises(Rejected, match="no vote covers"):
            check(altered(weight_certificate("threshold:n=4"), (*VOTES, vote), GONE))


def test_garbage_in_the_evidence_is_rejected_or_harmless():
    outcomes = []
    for path in paths(STORED["evidence"], ("evidence",)):
        for garbage in (GONE, None, True, -1, 10**30, 0.5, "", "x", "1/0", "inf", [], [[]], {}, {"": None}):
            try:
                outcomes.append(check(altered(STORED, path, garbage)).lower)
            except Rejected:
                outcomes.append(None)
    assert outcomes.count(None) > 0.9 * len(outcomes)
    assert set(outcomes) <= {None, 63}
