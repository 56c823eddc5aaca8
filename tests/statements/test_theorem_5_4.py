from fractions import Fraction

import pytest

from tests.statements.trying import failure, outcome, written
from verifier.margins import boosting
from verifier.margins.boosting import Voter
from verifier.margins.weak import Promise, majority_votes
from verifier.statements.feldman.theorem_5_4 import REAL, BoostingParts

ID = "feldman/theorem-5.4"


def scaled(factor):
    return lambda target, basis: min(1, REAL.margin(target, basis) * factor)


def changed(change):
    return lambda *arguments: change(boosting.boost(*arguments))


def without_coins(learner, promise, concepts, seed):
    if not promise.coins:
        return majority_votes(learner, promise, concepts, seed)
    tails = Promise(promise.queries, promise.tolerance, promise.advantage)
    return majority_votes(learner.learners[0], tails, concepts, seed)


def test_the_real_construction_holds():
    assert outcome(ID).verdict == "holds"


@pytest.mark.parametrize(
    ("broken", "expected"),
    [
        ({"margin": scaled(Fraction(99, 100))}, "the margin is smaller"),
        ({"margin": scaled(0)}, "the margin is smaller"),
        ({"margin": scaled(Fraction(101, 100))}, "no basis function reaches the margin"),
        ({"weights": lambda target, basis: {0: 1}}, "do not compute the concept"),
        ({"boost": changed(lambda vote: vote[:1])}, "too few"),
        ({"boost": changed(lambda vote: [Voter(row, False) for row, _ in vote])}, "is not the concept"),
        ({"boost": changed(lambda vote: vote * 2)}, "even number"),
        ({"boost": changed(lambda vote: vote * 3)}, "more than a margin"),
        ({"votes": without_coins}, "a weak learner give no vote"),
    ],
)
def test_a_broken_construction_is_refuted(broken, expected):
    assert expected in failure(ID, construction=BoostingParts(**broken))


def test_as_printed_a_tie_has_no_margin_and_a_real_set_is_no_basis():
    tie, real = outcome(ID, as_printed=True).witness["failures"]
    assert (tie["kind"], tie["witness"]["margin"]) == ("unstated convention", 0)
    assert tie["witness"]["sum"] == ("(rows:10)", "(rows:01)")
    assert real["witness"]["W"] == [(1, Fraction(-1, 3)), (Fraction(-1, 3), 1), (0, 0)]


def test_a_concept_with_no_representation_is_no_case(tmp_path):
    result = outcome(ID, written(tmp_path, 'class = "formula:x1 ^ x2"'))
    assert (result.verdict, result.cases) == ("unknown", 0)
