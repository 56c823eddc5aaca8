"""Families that are solved without being listed."""

import math
from fractions import Fraction

import pytest

import verifier
from tests.checker.altering import GONE, altered, check, issued, rechecked, stored
from verifier.formats.inputs import read_class
from verifier.model.errors import Rejected

COVER, VOTES = ("evidence", "lower", "cover"), ("evidence", "lower", "votes")


@pytest.mark.parametrize(
    ("text", "basis", "by"),
    [
        ("conjunction:n=5", None, "orbits"),
        ("disjunction:n=5,literals=3,monotone=true", None, "orbits"),
        ("parity:n=5,degree=1", None, "orbits"),
        ("dnf:n=5,terms=1,width=3", None, "orbits"),
        ("cnf:n=5,clauses=3,width=1,monotone=true", None, "orbits"),
        ("conjunction:n=5,literals=3", "parity:degree=2", "orbits"),
        ("conjunction:n=5,literals=2", "conjunction:monotone=true,literals=2", "symmetries"),
        ("decision-list:n=5,length=3", None, "hardest"),
        pytest.param("decision-list:n=5", None, "hardest", marks=pytest.mark.slow),
        pytest.param("decision-list:n=6", None, "hardest", marks=pytest.mark.slow),
    ],
)
def test_a_family_has_the_values_of_its_rows(text, basis, by):
    rows = read_class(text).listing().matrix
    for ask, side in (verifier.margin, "lower"), (verifier.weight, "upper"):
        certificate = issued(ask, text, basis=basis)
        assert check(certificate) == (ask(rows, basis=basis).value,) * 2
        assert certificate["evidence"][side]["cover"]["by"] == by


@pytest.mark.parametrize(
    ("text", "weight", "caveat"),
    [
        ("conjunction:n=30", 59, "list of the orbits"),
        ("dnf:n=30,terms=1", 59, "list of the orbits"),
        ("cnf:n=30,width=1", 59, "list of the orbits"),
        ("decision-list:n=12", 465, "harder than those named"),
        ("decision-list:n=50,length=41", 535828591, "harder than those named"),
    ],
)
def test_recheck_says_what_rests_on_the_family(text, weight, caveat, tmp_path):
    for ask, value in (verifier.margin, Fraction(1, weight)), (verifier.weight, weight):
        answer = rechecked(issued(ask, text), tmp_path)
        assert answer.value == value
        assert any(caveat in line for line in answer.not_shown)


@pytest.mark.parametrize(
    "text",
    [
        "dnf:n=30",
        "cnf:n=30,clauses=2,monotone=true",
        "decision-list:n=30,width=2",
        "symmetric:n=30",
        "circuit:n=30,gates=3",
    ],
)
def test_one_member_that_is_no_halfspace_settles_a_family(text):
    assert check(stored(verifier.margin(text))) == (0, 0)
    assert check(stored(verifier.weight(text))) == (math.inf, math.inf)


def test_a_family_that_would_need_tables_past_the_limit_is_refused_before_it_is_listed():
    with pytest.raises(verifier.BadInput, match="a table of the cube"):
        verifier.margin("circuit:n=30,gates=0", time_limit=20)


@pytest.mark.parametrize("text", ["conjunction:n=5", "decision-list:n=5"])
def test_every_vote_is_needed(text):
    certificate = issued(verifier.margin, text)
    for vote in range(len(certificate["evidence"]["lower"]["votes"])):
        with pytest.raises(Rejected, match="no vote covers"):
            check(altered(certificate, (*VOTES, vote), GONE))


@pytest.mark.parametrize(
    ("text", "basis", "by", "cause"),
    [
        ("conjunction:n=2", "conjunction:monotone=true", "orbits", "does not preserve the basis"),
        ("decision-list:n=1", "parity", "hardest", "only on the default basis"),
        ("threshold:n=2", None, "orbits", "sorted weights"),
        ("dnf:n=2,terms=2,monotone=true", None, "orbits", "no list of its orbits"),
        ("conjunction:n=2", None, "hardest", "no list of its hardest"),
        ("all:n=1", None, "orbits", "only a family"),
        ("all:n=1", None, "hardest", "only a family"),
    ],
)
def test_a_cover_serves_only_where_it_is_true(text, basis, by, cause):
    with pytest.raises(Rejected, match=cause):
        check(altered(issued(verifier.margin, text, basis=basis), COVER, {"by": by}))
