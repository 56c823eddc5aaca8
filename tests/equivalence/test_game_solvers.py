"""One suite for every solver of the game, on the games that it says it can play."""

import random

import numpy as np
import pytest

import verifier
from tests.brute import games as brute
from tests.equivalence.test_game import check_strategies, game_of
from tests.matrices import matrix
from tests.speed_ups import set_speed_ups
from verifier.conjectures.kernels import KERNELS
from verifier.equivalence.game import kernel, memory, records, table
from verifier.equivalence.game.board import Board
from verifier.equivalence.game.search import Game
from verifier.equivalence.game.solvers import SOLVERS, methods_for
from verifier.formats.inputs import read_class
from verifier.model.run import Run, Spent

METHODS = {method.name: method for method in SOLVERS}


@pytest.fixture(autouse=True)
def cramped(monkeypatch):
    """The kernel pauses at almost every step, and its table grows to 2^9 slots and is then often full."""
    monkeypatch.setattr(kernel, "STEPS_PER_TURN", 3)
    monkeypatch.setattr(records, "FIRST_SLOTS", 8)
    monkeypatch.setattr(memory, "SOLVER_SHARE", 0)
    monkeypatch.setattr(memory, "FREE_BYTES", memory.NUMBA_BYTES + 2**14)


def finished(search):
    while True:
        try:
            next(search)
        except StopIteration as stop:
            return stop.value


def random_game(rng, points, size):
    """Concepts, and hypotheses that are the same or twice as many."""
    density = rng.choice([0.15, 0.5, 0.8])
    hypotheses = sorted({tuple(int(rng.random() < density) for _ in range(points)) for _ in range(size)})
    rng.shuffle(hypotheses)
    return hypotheses[: 1 + len(hypotheses) // rng.choice([1, 2])], hypotheses


def subgames(rng, board, how_many):
    """The whole class, and the concepts that fit random samples."""
    yield board.everything
    for _ in range(how_many):
        alive, points = board.everything, board.concepts.width
        for point in rng.sample(range(points), rng.randint(0, min(points, 6))):
            alive = alive & board.having[2 * point + rng.randrange(2)] or alive
        yield alive


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("points", [1, 2, 3, 4, 5])
def test_subgames_have_their_values_by_brute_force(name, points):
    for seed in range(12):
        rng = random.Random(seed)
        concepts, hypotheses = random_game(rng, points, 24)
        all_functions, membership = seed % 4 == 3, seed % 3 == 2
        board = Board(matrix(concepts, points), None if all_functions else matrix(hypotheses, points))
        if not METHODS[name].can_play(board):
            assert all_functions
            continue
        solver, allowed = (
            METHODS[name].start(board, membership),
            brute.functions(points) if all_functions else hypotheses,
        )
        for alive in subgames(rng, board, 5):
            left = [concept for row, concept in enumerate(concepts) if alive >> row & 1]
            value = brute.queries(left, allowed, points, membership)
            for queries in rng.sample(range(points + 3), points + 3):
                assert finished(solver.enough(alive, queries)) == (queries >= value)


@pytest.mark.parametrize(
    ("name", "points"),
    [(method.name, n) for method in SOLVERS[:-1] for n in (6, 7, 8, 10, 12, 16, 64) if n <= method.most_points],
)
@pytest.mark.parametrize("membership", [False, True])
def test_wider_games_have_the_values_of_the_plain_search(name, points, membership, monkeypatch):
    """Alone, and when it takes over from the search, whose strategies must still be accepted."""
    monkeypatch.setattr(table, "BATCH_WORDS", 2 ** max(5, points - 2))
    for seed in range((4 if membership else 12) if points < 12 or name != "table" else 1):
        rng = random.Random(seed)
        concepts, hypotheses = random_game(rng, points, 60 if points < 64 else 12)
        set_speed_ups(monkeypatch)
        plain = game_of(concepts, hypotheses, points, membership=membership)
        solver = METHODS[name].start(plain.board, membership)
        for alive in subgames(rng, plain.board, 20):
            value = plain.value(alive)
            assert [finished(solver.enough(alive, queries)) for queries in (value - 1, value)] == [False, True]
        if seed < 4 and points != 16:
            set_speed_ups(monkeypatch, name)
            helped = game_of(concepts, hypotheses, points, membership=membership, symmetry=False)
            assert helped.value() == plain.value()
            check_strategies(helped, plain.value(), plain.value())


@pytest.mark.parametrize("name", METHODS)
def test_all_functions_take_a_query_for_each_point_and_the_yes(name):
    rows = matrix(brute.functions(8), 8)
    solver = METHODS[name].start(Board(rows, rows), False)
    assert [finished(solver.enough(2**256 - 1, queries)) for queries in (9, 8)] == [True, False]


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("membership", [False, True])
@pytest.mark.parametrize("points", [2, 3, 4, 5])
def test_the_recursion_of_the_sweep_agrees(name, membership, points):
    rng = random.Random(points)
    masks = [rng.randrange(1, 2**2**points) for _ in range(25)]
    values = KERNELS["eq_mq" if membership else "eq"](np.array(masks, np.uint32), points).tolist()
    for mask, value in zip(masks, values, strict=True):
        rows = matrix([tuple(t >> x & 1 for x in range(points)) for t in range(2**points) if mask >> t & 1], points)
        board = Board(rows, rows)
        solver = METHODS[name].start(board, membership)
        assert [finished(solver.enough(board.everything, queries)) for queries in (value - 1, value)] == [False, True]


@pytest.mark.parametrize(
    ("points", "listed", "names"),
    [
        (16, True, ["table", "compiled", "search"]),
        (17, True, ["compiled", "search"]),
        (64, True, ["compiled", "search"]),
        (65, True, ["search"]),
        (4, False, ["search"]),
    ],
)
def test_which_solvers_can_play(points, listed, names):
    rows = matrix([(0,) * points], points)
    assert [method.name for method in methods_for(Board(rows, rows if listed else None))] == names


def with_images(rng, rows, points):
    """The rows and their images under a random signed permutation of short cycles, which is so a symmetry."""
    order, length = rng.sample(range(points), points), rng.choice([2, 3, 4])
    sources = {}
    for start in range(0, points, length):
        cycle = order[start : start + length]
        sources |= zip(cycle, [*cycle[1:], cycle[0]], strict=True)
    flips = [rng.random() < 0.2 for _ in range(points)]
    closed = [list(part) for part in rows]
    for part in closed:
        for row in part:
            if (image := tuple(row[sources[x]] ^ flips[x] for x in range(points))) not in part:
                part.append(image)
    return closed


def assert_the_kernel_agrees(plain, rng, how_many):
    solver = METHODS["compiled"].start(plain.board, plain.membership)
    for alive in subgames(rng, plain.board, how_many):
        value = plain.value(alive)
        assert [finished(solver.enough(alive, queries)) for queries in (value - 1, value)] == [False, True]


@pytest.mark.parametrize("membership", [False, True])
@pytest.mark.parametrize("points", [6, 9, 13, 64])
def test_the_kernel_on_classes_with_a_planted_symmetry(points, membership, monkeypatch):
    set_speed_ups(monkeypatch)
    for seed in range(10 if points < 64 else 3):
        rng = random.Random(seed)
        rows = with_images(rng, random_game(rng, points, 20 if points < 64 else 3), points)
        plain = game_of(*rows, points, membership=membership)
        assert plain.board.group.order > 1
        assert_the_kernel_agrees(plain, rng, 10)


@pytest.mark.parametrize(
    ("concepts", "hypotheses", "membership"),
    [
        ("conjunction:n=4", "conjunction:n=4", True),
        ("conjunction:n=5", "conjunction:n=5", False),
        ("conjunction:n=4", "decision-list:n=4", False),
        ("dnf:n=3,terms=2", "dnf:n=3,terms=2", True),
        ("dnf:n=3,terms=2", "dnf:n=3,terms=3", False),
        ("dnf:n=4,monotone=true", "dnf:n=4,monotone=true", False),
        ("singletons:points=64", "singletons:points=64", True),
    ],
)
def test_the_kernel_on_families(concepts, hypotheses, membership, monkeypatch):
    monkeypatch.undo()
    set_speed_ups(monkeypatch)
    pair = [read_class(text).listing().matrix for text in (concepts, hypotheses)]
    assert_the_kernel_agrees(Game(*pair, membership=membership), random.Random(0), 10)


def test_a_solver_that_does_not_fit_the_memory_limit_is_passed_over(monkeypatch):
    monkeypatch.undo()
    rows = matrix(random_game(random.Random(0), 16, 60)[1], 16)
    for limit, fitting in ("100M", ["search"]), ("250M", ["compiled", "search"]), ("1G", list(METHODS)):
        with Run.start(memory_limit=limit).active():
            assert [method.name for method in SOLVERS if method.fits(Board(rows, rows))] == fitting
    value = Game(rows, rows).value()
    set_speed_ups(monkeypatch, "table", "compiled")
    assert verifier.queries(rows, memory_limit="20M").value == value


def test_the_memo_keeps_to_its_share_of_the_memory_limit_and_forgets_masks_first(monkeypatch):
    monkeypatch.undo()
    memo = memory.Memo(concepts=70_000, points=32)  # a mask takes about 10 KB
    memo.by_concepts |= dict.fromkeys(range(5000), memory.Known(2, 3))
    memo.by_form[b"form"] = memory.Known(2, 3)
    for limit, masks in ("300M", 5000), ("100M", 0):
        with Run.start(memory_limit=limit).active():
            memo.make_room()
        assert (len(memo.by_concepts), len(memo.by_form)) == (masks, 1)


@pytest.mark.parametrize("name", METHODS)
def test_every_solver_draws_on_the_budget(name, monkeypatch):
    set_speed_ups(monkeypatch, name)
    rows = read_class("threshold:n=3").listing().matrix
    game = Game(rows, rows, symmetry=False)
    with Run().metered(20_000).active(), pytest.raises(Spent):
        game.value()
    assert game.value() == 7


@pytest.mark.parametrize(
    ("concepts", "all_functions", "bounds"),
    [("singletons:points=40", False, (40, 40)), ("singletons:points=40", True, (2, 2)), ("parity:n=4", True, (2, 5))],
)
def test_counting_gives_bounds_before_any_search(concepts, all_functions, bounds):
    rows = read_class(concepts).listing().matrix
    game = Game(rows, None if all_functions else rows)
    with Run().metered(0).active():
        assert next(game.bounds(game.board.everything)) == bounds
    assert bounds[0] <= game.value() <= bounds[1]
