"""Families on domains that end inside a word, at its end, or past it."""

import random

import pytest

import verifier
from tests.helpers import labels
from tests.layouts import LENGTHS
from verifier.families.registry import FAMILIES
from verifier.formats.inputs import read_class

CUBE_FAMILIES = [
    "conjunction:literals=2",
    "disjunction:literals=2",
    "parity:degree=2",
    "junta:variables=2",
    "dnf:terms=2,width=1",
    "cnf:clauses=2,width=1",
    "decision-list:length=2",
    "decision-tree:leaves=3",
    "threshold:weight=3",
    "circuit:gates=1",
]
WORD_FAMILIES = ["dfa:states=2", "nfa:states=2", "cfg:variables=1,rules=2"]
CLASSES = [
    *(f"{family},n={n}" for family in CUBE_FAMILIES for n in (5, 6, 7)),
    *(f"{family}:n={n}" for family in ("oddmaxbit", "symmetric") for n in (5, 6, 7)),
    *(f"{family},length={length}" for family in WORD_FAMILIES for length in (5, 6)),
    *(f"dfa:states=3,letters=1,length={points - 1}" for points in LENGTHS),
    *(f"{family}:points={points}" for family in ("singletons", "half-intervals") for points in LENGTHS),
    *(f"boxes:side={side}" for side in (7, 8, 9)),
    "boxes:side=9,empty=true",
    "ghr:m=2",
    "all:n=2",
]


def test_every_family_is_here():
    assert set(FAMILIES) <= {text.partition(":")[0] for text in CLASSES}


@pytest.mark.parametrize("text", CLASSES)
def test_packed_rows_hold_the_labels_of_their_members_and_nothing_else(text):
    listing = read_class(text).listing()
    matrix = listing.matrix
    assert max(matrix.tables()) < 2**matrix.width
    for row in random.Random(text).choices(range(len(matrix)), k=8):
        member = listing.representation(row)
        table = sum(label << point for point, label in enumerate(labels(member, matrix.domain)))
        assert matrix.table(row) == member.table(matrix.domain) == table


@pytest.mark.parametrize("n", [54, 63, 64, 65, 129])
@pytest.mark.parametrize("family", ["conjunction", "dnf", "cnf", "decision-list", "decision-tree", "threshold"])
def test_a_smallest_member_on_points_whose_numbers_pass_a_word(family, n):
    """The AND of the first variable and the last, whose bits are the highest and the lowest of a point."""

    def least_size(variables):
        sample = {f"{a}{'0' * (variables - 2)}{b}": a & b for a in (0, 1) for b in (0, 1)}
        return verifier.consistent(f"{family}:n={variables}", sample=sample, smallest=True).value

    assert least_size(n) == least_size(3) > 0
