from fractions import Fraction
from random import Random

import numpy as np
import pytest

from verifier.encodings.points import batch_labels, batch_of
from verifier.families.base import Listing
from verifier.families.diagrams import least_difference_by_diagram
from verifier.formats.inputs import read_class, read_function
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.model.sample import Sample
from verifier.oracles.affine import AffinePoll
from verifier.oracles.differences import distinct_functions, least_difference, random_difference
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
    "junta:n=5,variables=2",
    "symmetric:n=5",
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
        if isinstance(domain, Cube):
            least = next((x for x in points if hypothesis.label(x) != target.label(x)), None)
            assert least_difference_by_diagram(hypothesis, target, domain) == least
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


@pytest.mark.parametrize("text", ["parity:n=5", "symmetric:n=5"])
def test_an_affine_poll_has_the_shares_of_all_concepts(text):
    family, sample = read_class(text), Sample({6: True, 11: False, 31: True})
    concepts = [concept for concept in family.listing() if concept.fits(sample)]
    for hypothesis in *family.listing(), read_function("formula:x1 & x2", family.domain, "hypothesis"):
        agreeing = min(sum(concept.label(x) == hypothesis.label(x) for concept in concepts) for x in range(32))
        poll = AffinePoll(family.urn(sample), family.domain, [])
        assert (poll.judge(hypothesis).share, poll.population) == (Fraction(agreeing, len(concepts)), len(concepts))


def test_representations_of_one_function_are_merged():
    texts = "x1 & x30", "x2", "~(~x30 | ~x1)", "x1 & x30 & x5", "x2 & (x2 | x9)"
    functions = [read_function(f"formula:{text}", Cube(30), "f") for text in texts]
    assert {*distinct_functions(functions, Cube(30))} == {functions[0], functions[1], functions[3]}


@pytest.mark.slow
def test_a_search_that_is_too_hard_states_a_larger_error():
    """Half of all parities are true at any point but 0. No bound on a subcube shows that."""
    family, rng = read_class("parity:n=30"), Random(0)
    jury = Jury([[*family.urn(Sample()).tickets(400, rng).values()]])
    facts = Tally(
        family.domain, 400, np.zeros(0, np.int64), guarantee="±1/8 with confidence 99/100", error=Fraction(1, 8)
    )
    poll = Poll(facts, jury, 100, [])
    share = poll.judge(jury.voters[0]).share
    assert poll.leeway == share * 400
    assert poll.error >= Fraction(1, 8) + share - Fraction(100, 400) > Fraction(1, 8)
    assert poll.guarantee == f"±{poll.error} with confidence 99/100"
