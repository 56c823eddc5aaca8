from itertools import permutations, product

import pytest

from verifier.families.base import Listing
from verifier.families.basis import Basis
from verifier.formats.strings import parse_class
from verifier.margins.margin import margin_bounds
from verifier.margins.sums import Voters
from verifier.margins.votes import VoteSearch


def question(text, basis):
    concepts = parse_class(text)
    return concepts, Basis(concepts.domain, basis and parse_class(basis, concepts.domain))


def representatives(concepts, basis):
    return Listing.of(list(VoteSearch(basis).cover(concepts, concepts.listing).members), concepts.domain)


def test_one_concept_is_left_of_each_orbit():
    points = list(product((0, 1), repeat=3))
    moves = [
        [points.index(tuple(point[i] ^ flip for i, flip in zip(order, flips, strict=True))) for point in points]
        for order in permutations(range(3))
        for flips in points
    ]

    def canonical(table):
        return min(tuple(table >> x & 1 ^ negate for x in move) for move in moves for negate in (0, 1))

    concepts, basis = question("all:n=3", None)
    kept = representatives(concepts, basis).matrix.tables()
    assert sorted(map(canonical, kept)) == sorted(set(map(canonical, range(256))))


@pytest.mark.parametrize(
    ("text", "basis"),
    [
        ("threshold:n=3", None),
        ("threshold:n=3,weight=3", None),
        ("threshold:n=3", "parity:degree=2"),
        ("decision-list:n=3", "conjunction:monotone=true"),
        ("dnf:n=3,monotone=true", None),
        ("conjunction:n=3", "dnf:terms=2,width=1,monotone=true"),
        ("conjunction:n=3", "parity:degree=2"),
        ("disjunction:n=3,monotone=true", None),
        ("parity:n=3", "formula:x1 ^ x3"),
    ],
)
def test_representatives_have_every_margin_of_the_class(text, basis):
    concepts, basis = question(text, basis)
    voters = Voters(basis.listing.matrix)

    def margins(listing):
        return {list(margin_bounds(labels, voters))[-1].lower for labels in listing.matrix.labels()}

    kept = representatives(concepts, basis)
    assert len(kept) < len(concepts.listing())
    assert margins(kept) == margins(concepts.listing())
