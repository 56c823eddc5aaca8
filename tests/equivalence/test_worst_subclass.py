import random
from fractions import Fraction

import pytest

from tests.brute import games as brute
from tests.matrices import matrix
from verifier.equivalence.game.board import Board
from verifier.equivalence.worst_subclass import harder_subclasses, least_possible


def worst(concepts, hypotheses, points):
    board = Board(matrix(concepts, points), matrix(hypotheses, points))
    for found in harder_subclasses(board):
        members = [concept for row, concept in enumerate(concepts) if found.members >> row & 1]
        assert len(members) >= 2
        assert least_possible(board) <= found.value == brute.share(members, hypotheses)
        sample = [(literal >> 1, literal & 1) for literal in found.literals]
        assert not brute.fitting(hypotheses, sample)
        assert all(len(brute.fitting(members, [(x, 1 - b)])) <= found.value * len(members) for x, b in sample)
    assert found.value == brute.worst_share(concepts, hypotheses)
    return found.value


def test_every_class_and_hypotheses_on_two_points():
    for concepts in brute.subsets(brute.functions(2), 2):
        for hypotheses in brute.subsets(brute.functions(2)):
            assert worst(concepts, hypotheses, 2) <= Fraction(1, 2)


@pytest.mark.parametrize("contained", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_few_samples_against_sparse_concepts(contained):
    """The hypotheses miss little, so the value is often no unit fraction and only the integer program finds it."""
    values = set()
    for seed in range(60):
        rng = random.Random(seed)
        points = rng.choice([5, 6, 7])
        every = brute.functions(points)
        concepts = rng.sample([row for row in every if 2 - seed % 2 <= sum(row) <= 3], 7)
        missed = {every[0], *rng.sample(every, 2)} - set(concepts)
        missed |= set() if contained else set(concepts[:2])
        values.add(worst(concepts, [row for row in every if row not in missed], points))
    assert {Fraction(2, 5) if contained else 0, Fraction(1, 3)} <= values
