import math
import random
from fractions import Fraction
from itertools import permutations

import pytest

from tests.brute import games as brute
from tests.checker.altering import check
from tests.helpers import rows_of
from tests.matrices import matrix
from verifier.certificates.writing import to_data
from verifier.checker.evidence.learning import Strategies
from verifier.dimensions.consistency import strong_consistency
from verifier.equivalence.game import memory
from verifier.equivalence.game import search as game_module
from verifier.equivalence.game.search import Game
from verifier.equivalence.game.strategy import adversary_strategy, learner_strategy
from verifier.equivalence.worst_subclass import harder_subclasses
from verifier.formats.inputs import read_class
from verifier.model.certificate import Certificate


def game_of(concepts, hypotheses, points, **options):
    return Game(matrix(concepts, points), matrix(hypotheses, points), **options)


def check_strategies(game, lower, upper):
    tables = [["".join(map(str, row)) for row in rows_of(rows)] for rows in (game.board.concepts, game.board.listed)]
    domain = {"points": game.board.concepts.domain.names()}
    question = {"domain": domain, "class": tables[0], "hypotheses": tables[1], "membership": int(game.membership)}
    evidence = Strategies(learner_strategy(game, upper), adversary_strategy(game, lower))
    check(to_data(Certificate("queries", question, lower, upper, evidence)))


@pytest.mark.parametrize("membership", [False, True])
def test_every_class_and_hypotheses_on_up_to_two_points(membership):
    for points in range(3):
        every = brute.subsets(brute.functions(points))
        for concepts, hypotheses in ((c, h) for c in every for h in every):
            game = game_of(concepts, hypotheses, points, membership=membership)
            assert game.value() == brute.queries(concepts, hypotheses, points, membership)
            if game.value() < math.inf:
                check_strategies(game, game.value(), game.value())


@pytest.mark.parametrize("membership", [False, True])
@pytest.mark.parametrize("points", [3, 4, 5, 6])
def test_seeded_pairs_with_strategies_for_every_bound(points, membership):
    for seed in range(25):
        concepts, hypotheses = brute.random_pair(seed, points, min(2**points, 30))
        value = brute.queries(concepts, hypotheses, points, membership)
        game = game_of(concepts, hypotheses, points, membership=membership)
        for lower, upper in game.bounds(game.board.everything):
            assert lower <= value <= upper
            check_strategies(game, lower, upper)
        assert lower == upper


@pytest.mark.parametrize("membership", [False, True])
def test_all_functions_as_hypotheses_need_no_listing(membership):
    for seed in range(30):
        concepts, _ = brute.random_pair(seed, 5, 24)
        game = Game(matrix(concepts, 5), None, membership=membership)
        value = brute.queries(concepts, brute.functions(5), 5, membership)
        assert game.value() == value
        lower, upper = game.counting_bounds(game.board.everything)
        assert lower <= value <= upper <= len(concepts).bit_length()


def test_the_best_hypothesis_of_any_set_starts_an_optimal_strategy():
    for seed in range(40):
        concepts, hypotheses = brute.random_pair(seed, 4, 14)
        hypotheses = hypotheses[seed % 2 :]
        game, rng = game_of(concepts, hypotheses, 4), random.Random(seed)
        for alive in 0, game.board.everything, *(rng.getrandbits(len(concepts)) for _ in range(3)):
            left = [concept for row, concept in enumerate(concepts) if alive >> row & 1]
            value, row = brute.queries(left, hypotheses, 4), game.best_hypothesis(alive)
            assert game.value(alive) == value
            assert (row is None) == (value in (0, math.inf))
            for x, label in enumerate(() if row is None else hypotheses[row]):
                assert brute.queries(brute.fitting(left, [(x, 1 - label)]), hypotheses, 4) < value


@pytest.mark.parametrize("membership", [False, True])
@pytest.mark.parametrize(
    ("concepts", "hypotheses"),
    [
        ("threshold:n=3", "threshold:n=3"),
        ("conjunction:n=3", "decision-list:n=3"),
        ("parity:n=3", "parity:n=3"),
        ("dnf:n=3,monotone=true", "dnf:n=3,terms=3"),
    ],
)
def test_symmetry_and_forgetting_change_nothing(concepts, hypotheses, membership, monkeypatch):
    pair = [read_class(text).listing().matrix for text in (concepts, hypotheses)]
    value = brute.queries(*map(rows_of, pair), 8, membership)
    assert Game(*pair, membership=membership, symmetry=False).value() == value
    monkeypatch.setattr(game_module, "LEAST_QUERIES_FOR_SYMMETRY", 1)
    monkeypatch.setattr(memory, "MEMO_SHARE", 0)
    for free_bytes in 2**30, 2**14:
        monkeypatch.setattr(memory, "FREE_BYTES", free_bytes)
        game = Game(*pair, membership=membership)
        assert game.value() == value
        check_strategies(game, value, value)


def test_repeated_concepts_are_refused():
    with pytest.raises(ValueError, match="distinct"):
        game_of([(0,), (0,)], [(0,)], 1)


def chain(concepts, hypotheses, points):
    """Asserts ⌈1/φ⌉ ≤ max(2, d) ≤ EQ ≤ U(|C|) ≤ 1 + ⌊ln|C| / -ln(1-φ)⌋, and returns φ, d and EQ."""
    game = game_of(concepts, hypotheses, points)
    share = min(found.value for found in harder_subclasses(game.board))
    d, queries = strong_consistency(game.board.concepts, game.board.listed), game.value()
    halving, left = 0, len(concepts)
    while left:
        halving, left = halving + 1, left - math.ceil(share * left)
    assert math.ceil(1 / share) <= max(2, d) <= queries <= halving
    assert len(concepts) * (1 - share) ** (halving - 1) >= 1  # the last inequality, without logarithms
    assert len(concepts) < len(hypotheses) or share == Fraction(1, max(2, d))
    return share, d, queries


def by_brute_force(concepts, hypotheses, points):
    pair = concepts, hypotheses
    return brute.worst_share(*pair), brute.strong_consistency(*pair, points), brute.queries(*pair, points)


def pairs_up_to_symmetry(points):
    """One C ⊆ H from each orbit under permuting the points and flipping their labels."""
    seen, functions = set(), brute.functions(points)
    moves = [
        {f: tuple(f[x] ^ flip for x, flip in zip(order, flips, strict=True)) for f in functions}
        for order in permutations(range(points))
        for flips in functions
    ]
    for pair in brute.nested_pairs(points):
        if tuple(map(frozenset, pair)) not in seen:
            seen |= {tuple(frozenset(map(move.get, rows)) for rows in pair) for move in moves}
            yield pair


@pytest.mark.parametrize("pairs", [pairs_up_to_symmetry, pytest.param(brute.nested_pairs, marks=pytest.mark.slow)])
def test_the_chain_on_every_pair_over_three_points(pairs):
    for concepts, hypotheses in pairs(3):
        if len(concepts) >= 2:
            share, d, queries = chain(concepts, hypotheses, 3)
            assert (share, d, queries) == by_brute_force(concepts, hypotheses, 3)
            assert share == Fraction(1, max(2, d))


@pytest.mark.parametrize("points", [4, 5])
def test_the_chain_on_seeded_pairs(points):
    for seed in range(40):
        chain(*brute.random_pair(seed, points, 2**points), points)
        small = brute.random_pair(seed, points, 8)
        assert chain(*small, points) == by_brute_force(*small, points)


def test_the_share_can_exceed_one_over_d():
    pairs = [row for row in brute.functions(4) if sum(row) == 2]
    assert chain(pairs, brute.functions(4)[1:], 4) == (Fraction(1, 2), 3, 3)
