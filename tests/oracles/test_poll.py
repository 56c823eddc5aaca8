from fractions import Fraction
from random import Random

import numpy as np
import pytest

from verifier.encodings.points import batch_labels, batch_of
from verifier.families.base import Listing
from verifier.formats.inputs import read_class, read_function
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.oracles.differences import least_difference, random_difference
from verifier.oracles.poll import Poll
from verifier.oracles.subcubes import point_with_few_votes
from verifier.oracles.tally import Jury, Tally

FAMILIES = [
    "dnf:n=4,terms=2",
    "cnf:n=4,clauses=2",
    "conjunction:n=7",
    "decision-list:n=4",
    "decision-tree:n=5,leaves=4",
    "circuit:n=5,gates=2",
    "threshold:n=4",
    "parity:n=7",
    "dfa:states=3,length=6",
    "nfa:states=2,length=6",
]


@pytest.mark.parametrize("seats", [[9], [70], [5, 8, 6], [30, 41, 35]])
@pytest.mark.parametrize("text", FAMILIES)
def test_a_poll_finds_what_a_table_shows(text, seats):
    family, rng = read_class(text), Random(0)
    listing, domain = family.listing(), family.domain

    def drawn(count):
        return [listing.representation(rng.randrange(len(listing))) for _ in range(count)]

    jury, points = Jury([*map(drawn, seats)]), range(domain.width)
    ones = jury.count(Listing.of(jury.voters, domain).matrix.rows, domain.width)
    for hypothesis, target in drawn(2), drawn(2):
        assert batch_labels(target.label_at(batch_of(domain, points)), len(points)).tolist() == [
            *map(target.label, points)
        ]
        votes = [int(ones[x]) if hypothesis.label(x) else jury.total - int(ones[x]) for x in points]
        wrong = [votes[x] for x in points if hypothesis.label(x) != target.label(x)]
        poll = Poll(Tally(domain, jury.total, ones), jury, 0, [])
        assert poll.judge(hypothesis).share == Fraction(min(votes), jury.total)
        point = poll.hardest_counterexample(hypothesis, target)
        assert (point is None) if not wrong else (votes[point] == min(wrong))
        if wrong and isinstance(domain, Cube):
            assert point_with_few_votes(domain, jury, hypothesis, target, min(wrong)) is None
            assert votes[point_with_few_votes(domain, jury, hypothesis, target, min(wrong) + 1)] == min(wrong)


@pytest.mark.parametrize("others", [2, 40])
def test_a_weak_point_that_no_local_search_can_find(others):
    cube, rng = Cube(30), Random(0)
    needle = " & ".join(f"{rng.choice(['', '~'])}x{v}" for v in range(1, 31))
    voters = [read_function(f"formula:{needle}" + " | 0" * extra, cube, "voter") for extra in range(others)]
    never = read_function("formula:0", cube, "hypothesis")
    jury = Jury([[never, *voters]])
    choice = Poll(Tally(cube, jury.total, np.zeros(0, np.int64)), jury, 0, []).judge(never)
    assert choice.share == Fraction(1, others + 1)
    assert choice.point == least_difference(never, voters[0], cube) == random_difference(never, voters[0], cube, rng)


def test_the_least_difference_on_a_wide_cube():
    one, other = (read_function(text, Cube(40), "f") for text in ("formula:x1 | x38 & x39", "formula:x2 ^ x1"))
    assert (least_difference(one, other, Cube(40)), least_difference(one, one, Cube(40))) == (6, None)


@pytest.mark.parametrize(("rows", "points"), [(0, 5), (1, 70), (999, 130), (5001, 3), (37, 5000)])
def test_packed_sums_are_plain_sums(rows, points):
    labels = np.random.default_rng(0).random((rows, points)) < 0.7
    assert bits.column_sums(bits.pack(labels), points).tolist() == labels.sum(axis=0).tolist()
