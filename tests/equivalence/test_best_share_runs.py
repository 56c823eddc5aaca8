"""The best-share learner outside its oracles: in the compiled search for its worst run, and within the query game."""

import math
import random

import pytest

import verifier
from tests.equivalence.test_game import game_of
from tests.equivalence.test_game_solvers import random_game
from verifier.equivalence import worst_kernel, worst_teacher
from verifier.equivalence.game import board, search
from verifier.equivalence.worst_kernel import BestShareRuns


def worst_run(concepts, hypotheses):
    """By the definition, with ties to the first hypothesis that follows the majority longest."""
    if len(concepts) < 2:
        return len(concepts)
    points = range(len(concepts[0]))
    ones = [sum(concept[x] for concept in concepts) for x in points]
    order = sorted(points, key=lambda x: min(ones[x], len(concepts) - ones[x]))
    query = max(hypotheses, key=lambda h: [*(h[x] == (2 * ones[x] > len(concepts)) for x in order), False].index(False))
    parts = {tuple(concept for concept in concepts if concept[x] != query[x]) for x in points}
    return 1 + max(worst_run(part, hypotheses) for part in parts)


def games(points):
    return [random_game(random.Random(seed), points, 40 if points < 20 else 12) for seed in range(8)]


def outcome(runs, allowed):
    search = runs.longer_than(allowed)
    while True:
        try:
            next(search)
        except StopIteration as stop:
            return stop.value


@pytest.mark.parametrize("points", [1, 2, 3, 5, 7, 63, 64])
def test_the_compiled_search_finds_the_worst_run(points, monkeypatch):
    monkeypatch.setattr(worst_kernel, "STEPS_PER_TURN", 2)
    for concepts, hypotheses in games(points):
        pieces, worst = game_of(concepts, hypotheses, points).board, worst_run(concepts, hypotheses)
        runs = BestShareRuns(pieces.concepts, pieces.concepts if concepts == hypotheses else pieces.listed)
        assert len(outcome(runs, worst - 1)) == worst - 1
        assert outcome(runs, worst) == worst


@pytest.mark.parametrize(
    ("concepts", "hypotheses"),
    [
        ("threshold:n=3", None),
        ("conjunction:n=4", None),
        ("conjunction:n=3", "decision-list:n=3"),
        ("dfa:states=2,length=3", None),
        ("dnf:n=3,terms=2", "dnf:n=3,terms=3"),
        ("dfa:states=2", None),
    ],
)
def test_learn_has_the_same_worst_run_when_compiled(concepts, hypotheses, monkeypatch):
    values = []
    for work in math.inf, 0:
        monkeypatch.setattr(worst_teacher, "WORK_BEFORE_COMPILING", work)
        values.append(verifier.learn(concepts, hypotheses=hypotheses).value)
    assert values[0] is not None
    assert values[0] == values[1]


@pytest.mark.parametrize("points", [3, 5, 7, 70])
@pytest.mark.parametrize("least_labels", [0, math.inf])
def test_the_board_plays_the_same_learner(points, least_labels, monkeypatch):
    monkeypatch.setattr(board, "LEAST_LABELS_FOR_ARRAYS", least_labels)
    for concepts, hypotheses in games(points):
        pieces = game_of(concepts, hypotheses, points).board

        def longest(alive, pieces=pieces):
            parts = {alive & pieces.having[literal] for _, literal in pieces.against_best_share(alive)}
            return 1 + max(map(longest, parts), default=0)

        assert longest(pieces.everything) == worst_run(concepts, hypotheses)


@pytest.mark.parametrize("points", [5, 7, 70])
def test_the_game_reaches_that_learners_bound_with_no_other_search(points, monkeypatch):
    def undecided(*_):
        while True:
            yield

    for concepts, hypotheses in games(points):
        game, worst = game_of(concepts, hypotheses, points), worst_run(concepts, hypotheses)
        value = game_of(concepts, hypotheses, points).value()
        with monkeypatch.context() as patched:
            patched.setattr(search.Game, "enough", undecided)
            assert next(upper for _, upper in game.bounds(game.board.everything) if upper <= worst) >= value


@pytest.mark.parametrize("concepts", [63, 64, 65, 200])
def test_counting_with_arrays(concepts, monkeypatch):
    monkeypatch.setattr(board, "LEAST_LABELS_FOR_ARRAYS", 0)
    rng = random.Random(concepts)
    rows = [tuple(rng.randrange(2) for _ in range(130)) for _ in range(concepts)]
    for alive in 0, 1 << concepts - 1, rng.getrandbits(concepts):
        left = [row for place, row in enumerate(rows) if alive >> place & 1]
        assert game_of(rows, rows, 130).board.ones(alive) == [sum(row[x] for row in left) for x in range(130)]
