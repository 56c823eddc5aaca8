from fractions import Fraction
from itertools import count, product
from math import comb

import numpy as np
import pytest

from tests.brute import margins as brute
from verifier.margins.boosting import Voter, boost, majority, most_correlated, rounds_needed
from verifier.model.domain import Cube
from verifier.model.errors import BadInput, TooLarge
from verifier.model.matrix import Matrix

MAJORITY = brute.signs("00010111")


def basis_on(n):
    return Matrix.from_labels(Cube(n), np.array(brute.default_basis(n)) > 0)


def signed(voter, n):
    return [-label if voter.negated else label for label in brute.default_basis(n)[voter.row]]


def outcome(voters, n):
    return tuple(1 if sum(votes) > 0 else -1 for votes in zip(*(signed(voter, n) for voter in voters), strict=True))


@pytest.mark.parametrize("n", range(5))
@pytest.mark.parametrize("margin", [Fraction(1), Fraction(999, 1000), Fraction(1, 2), Fraction(2, 7), Fraction(1, 9)])
def test_rounds_are_the_least_odd_number(n, margin):
    assert rounds_needed(basis_on(n), margin) == next(k for k in count(1, 2) if 4**n * (1 - margin**2) ** k < 1)


@pytest.mark.parametrize(("n", "stride"), [(0, 1), (1, 1), (2, 1), (3, 5), pytest.param(3, 1, marks=pytest.mark.slow)])
def test_every_tiny_threshold_function_becomes_a_majority(n, stride):
    for function in list(product((-1, 1), repeat=2**n))[::stride]:
        if margin := brute.margin(function, brute.default_basis(n)):
            voters = boost(np.array(function) > 0, basis_on(n), margin)
            assert len(voters) == rounds_needed(basis_on(n), margin)
            assert outcome(voters, n) == function
            assert majority(basis_on(n), voters).tolist() == [label > 0 for label in function]


def test_the_weakest_legal_learner_is_enough_and_sees_the_binomial_distributions():
    margin, chosen = Fraction(1, 4), []
    rounds, p = rounds_needed(basis_on(3), margin), (1 + margin) / 2

    def grudging(distribution):
        later = rounds - len(chosen) - 1
        needs = [rounds // 2 - sum(signed(voter, 3)[x] == MAJORITY[x] for voter in chosen) for x in range(8)]
        chances = [comb(later, need) * p**need * (1 - p) ** (later - need) if need >= 0 else 0 for need in needs]
        shares = [Fraction(distribution.masses.get(x, 0), distribution.total) for x in range(8)]
        assert chances == [share * sum(chances) for share in shares]
        options = [Voter(row, negated) for row in range(4) for negated in (False, True)]
        correlations = {voter: brute.dot(shares, np.multiply(MAJORITY, signed(voter, 3)).tolist()) for voter in options}
        chosen.append(min((voter for voter in options if correlations[voter] >= margin), key=correlations.get))
        return chosen[-1]

    assert outcome(boost(np.array(MAJORITY) > 0, basis_on(3), margin, grudging), 3) == MAJORITY


def test_a_broken_learner_gives_a_wrong_vote():
    target = np.array(MAJORITY) > 0
    honest = most_correlated(target, basis_on(3))
    for broken in (lambda _: Voter(1, False), lambda distribution: honest(distribution)._replace(negated=True)):
        assert (majority(basis_on(3), boost(target, basis_on(3), Fraction(1, 3), broken)) != target).any()


@pytest.mark.parametrize(
    ("n", "margin", "error", "cause"),
    [
        (3, Fraction(0), BadInput, "above 0"),
        (3, Fraction(1, 1000), TooLarge, "BOOSTING_ROUNDS"),
        (3, Fraction(1, 10**400), TooLarge, "BOOSTING_ROUNDS"),
        (13, Fraction(1, 13), TooLarge, "BOOSTING_WORK"),
    ],
)
def test_refusals(n, margin, error, cause):
    with pytest.raises(error, match=cause):
        rounds_needed(basis_on(n), margin)
