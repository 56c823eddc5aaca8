import subprocess
import sys
from fractions import Fraction
from functools import cache

import pytest

import verifier
from tests.checker.altering import GONE, altered, check, issued, paths
from verifier.model.errors import Rejected

# Written out, so that it also pins the format that later releases must read.
STORED = {
    "format": 1,
    "kind": "margin",
    "question": {"domain": {"n": 2}, "class": ["0001", "0010", "0100", "1110"], "basis": None},
    "value": "1/3",
    "evidence": {
        "upper": {"concept": "0001", "distribution": {"01": "1/3", "10": "1/3", "11": "1/3"}},
        "lower": {
            "voters": ["1", "x1", "x2"],
            "votes": [{"concept": "0001", "weights": [[0, "-1"], [1, "1"], [2, "1"]]}],
            "cover": {
                "by": "symmetries",
                "symmetries": [
                    {"variables": [], "negate": 1},
                    {"variables": [2, 1], "negate": 0},
                    {"variables": [1, -2], "negate": 0},
                ],
            },
        },
    },
}
COVER = ("evidence", "lower", "cover")
VOTES = ("evidence", "lower", "votes")
DISTRIBUTION = ("evidence", "upper", "distribution")


@cache
def margin_certificate(concepts, basis=None):
    return issued(verifier.margin, concepts, basis=basis)


@pytest.mark.parametrize("factor", [1, 2**61, 10**30])
def test_the_stored_format_is_accepted_at_any_scale(factor):
    weights = [[0, str(-factor)], [1, str(factor)], [2, str(factor)]]
    assert check(altered(STORED, (*VOTES, 0, "weights"), weights)).lower == Fraction(1, 3)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("value",), "1/2", "proves at most 1/3"),
        (("value",), "1/4", "proves at most 1/3"),
        (("question", "class"), ["0001", "0110"], "no vote covers the concept 0110"),
        (("question", "class"), ["0010"], "not a row of the class"),
        (("question", "basis"), ["0001"], "a 0 or 1 for each point"),
        (("evidence", "upper"), GONE, "proves at most inf"),
        (("evidence", "lower"), GONE, "proves at least 0"),
        (("evidence", "upper", "concept"), "0110", "not a row of the class"),
        (DISTRIBUTION, {"01": "1/3"}, "do not sum to 1"),
        (DISTRIBUTION, {"00": "-1/2", "01": "1/2", "10": "1/2", "11": "1/2"}, "negative"),
        (DISTRIBUTION, {"011": "1"}, "not a string of 2 bits"),
        (DISTRIBUTION, {"01": "1/2", "11": "1/2"}, "proves at most 1,"),
        (("evidence", "lower", "voters", 2), "x3", "not in the default basis"),
        (VOTES, [], "no vote covers"),
        ((*VOTES, 0, "weights"), [], "do not give its concept's label"),
        ((*VOTES, 0, "weights", 0), [0, "-2"], "do not give its concept's label"),
        ((*VOTES, 0, "weights"), [[0, "-3"], [1, "2"], [2, "2"]], "proves at least 1/7"),
        ((*VOTES, 0, "weights", 0), [-3, "-1"], "out of range"),
        ((*VOTES, 0, "weights", 0), [0, "-1/2"], "not an integer"),
        ((*COVER, "symmetries", 0), GONE, "no vote covers the concept 1110"),
        ((*COVER, "symmetries", 1, "variables"), [1, 1], "each variable once"),
        ((*COVER, "symmetries", 1, "variables"), [2, 1, 3], "each variable once"),
        (COVER, {"by": "sorted weights"}, "only a threshold class"),
        (COVER, {"by": "trust"}, "'cover' is missing"),
    ],
)
def test_alterations_are_rejected_with_their_cause(path, value, cause):
    with pytest.raises(Rejected, match=cause):
        check(altered(STORED, path, value))


def test_a_symmetry_must_preserve_the_basis():
    """x1 has margin 1 over itself, and a swap would lend that to x2, whose margin is 0."""
    forged = altered(margin_certificate("formula:x1 | x2 & 0", "formula:x1"), ("question", "class"), ["0011", "0101"])
    forged = altered(altered(forged, ("evidence", "upper", "concept"), "0011"), (*VOTES, 0, "concept"), "0011")
    with pytest.raises(Rejected, match="does not preserve the basis"):
        check(altered(forged, (*COVER, "symmetries"), [{"variables": [2, 1], "negate": 0}]))


def test_sorted_weights_need_the_default_basis():
    with pytest.raises(Rejected, match="only a threshold class on the default basis"):
        check(altered(margin_certificate("threshold:n=2", "parity"), COVER, {"by": "sorted weights"}))


@pytest.mark.parametrize("concepts", ["threshold:n=4", "decision-list:n=3"])
def test_every_vote_is_needed(concepts):
    for vote in range(len(margin_certificate(concepts)["evidence"]["lower"]["votes"])):
        with pytest.raises(Rejected, match="no vote covers"):
            check(altered(margin_certificate(concepts), (*VOTES, vote), GONE))


def test_a_smaller_class_does_not_certify_a_larger_one():
    with pytest.raises(Rejected, match="no vote covers"):
        check(altered(margin_certificate("threshold:n=4,weight=7"), ("question", "class"), "threshold:n=4"))


@pytest.mark.parametrize(
    ("concepts", "basis"), [("threshold:n=2", None), ("decision-list:n=2", "parity"), ("rows:011,001", "all")]
)
def test_garbage_in_the_evidence_is_rejected_or_harmless(concepts, basis):
    certificate, outcomes = margin_certificate(concepts, basis), []
    for path in paths(certificate["evidence"], ("evidence",)):
        for garbage in (GONE, None, True, -1, 10**30, 0.5, "", "x", "1/0", "inf", [], [[]], {}, {"": None}):
            try:
                outcomes.append(check(altered(certificate, path, garbage)).lower)
            except Rejected:
                outcomes.append(None)
    assert outcomes.count(None) > 0.9 * len(outcomes)
    assert set(outcomes) <= {None, Fraction(certificate["value"])}


def test_checking_loads_no_solver():
    script = (
        "import sys; from verifier.certificates.checking import check;"
        f"check({STORED!r}); print(sorted({{'flint', 'highspy', 'verifier.margins'}} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
