"""Proofs by cells: they must close exactly where no choice of cells suits, and never where a W exists."""

from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import verifier
from tests.brute import cells as brute
from tests.brute.csq import classes
from tests.margins.test_minors import problem_of
from verifier.checker.cells import Rules, check_cells
from verifier.checker.errors import Rejected, TooLarge
from verifier.checker.grid import Grid
from verifier.margins.csq.cells import refute_by_cells
from verifier.margins.csq.hard_parts import by_cells, symmetries_of
from verifier.margins.csq.problem import rows_of
from verifier.model.run import Budget

GRIDS = [(1, 1), (1, 3), (2, 1), (2, 5), (3, 1), (3, 4), (4, 1), (4, 2)]


def refuted(signs, rank, d, side, symmetric=True):
    signs = np.array(signs)
    symmetries = map(tuple, symmetries_of(signs).tolist()) if symmetric else ()
    if proof := refute_by_cells(rows_of(signs), rank, d, side, symmetries, Budget(10**11)):
        check_cells(proof, rows_of(signs))
    return proof


def corners_of(grid):
    return [frozenset(grid.corners(cell)) for cell in range(grid.size)]


def chosen(corners, cells):
    return {each for cell, each in enumerate(corners) if cells >> cell & 1}


@pytest.mark.parametrize(("rank", "side"), GRIDS)
def test_the_cells_cover_the_surface_and_their_kinds_are_the_orbits(rank, side):
    corners = corners_of(grid := Grid(rank, side))
    assert len(corners) == len(set(corners))
    assert set(corners) == brute.cells(rank, side)
    for cell, each in enumerate(corners):
        assert chosen(corners, grid.negated(1 << cell)) == {frozenset(tuple(-x for x in corner) for corner in each)}
    orbits = {each: tuple(sorted(abs(sum(axis)) for axis in zip(*each, strict=True))) for each in corners}
    assert sorted(map(orbits.get, chosen(corners, grid.standard))) == sorted(set(orbits.values()))
    in_order = sorted(set(orbits.values()), key=lambda orbit: orbit[::-1])
    for count, cells in enumerate(grid.first_kinds):
        assert chosen(corners, cells) == {each for each in corners if orbits[each] in in_order[:count]}


@given(st.sampled_from(GRIDS), st.lists(st.integers(-9, 9), min_size=4, max_size=4))
def test_a_cut_goes_by_the_centres(shape, entries):
    corners, normal = corners_of(grid := Grid(*shape)), entries[: shape[0]]
    above = {each for each in corners if sum(np.dot(normal, corner) for corner in each) >= 0}
    assert chosen(corners, grid.where(normal, at_centre=True)) == above


@settings(max_examples=40)
@given(st.sampled_from(GRIDS[:-1]), st.integers(1, 5), st.integers(0, 10**6))
def test_narrowing_leaves_just_the_cells_that_suit(shape, d, seed):
    """Whole patches with holes in them, so that most cells are not outermost."""
    corners, rng = corners_of(grid := Grid(*shape)), Random(seed)
    start, unknown = rng.randrange(grid.size), rng.randrange(2)
    few = 1 << start | sum(1 << cell for cell in range(start, min(grid.size, start + 20)) if rng.random() < 0.8)
    for label in 1, -1:
        choices = [grid.everything] * 2
        choices[unknown] = few
        left, _ = Rules(rows_of(np.array([[label]])), grid, d, ()).cut(choices, unknown, [0] * shape[0])
        pairs = [
            pair for pair in product(*(chosen(corners, cells) for cells in choices)) if brute.suit(*pair, label, d)
        ]
        assert chosen(corners, left[1 - unknown]) == {pair[1 - unknown] for pair in pairs}


@pytest.mark.parametrize("points", [1, 2, 3, pytest.param(4, marks=pytest.mark.slow)])
def test_every_tiny_class_is_refuted_just_when_no_choice_suits(points):
    outcomes = set()
    for concepts, (rank, side), d in product(classes(points), [(1, 1), (2, 1), (2, 3)], [1, 2, 4]):
        outcomes.add(exists := brute.has_choice(concepts, rank, side, d))
        assert [refuted(concepts, rank, d, side, symmetric) is None for symmetric in (False, True)] == [exists] * 2
    assert outcomes == {True, points == 1}


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(3, 6), st.integers(2, 4))
def test_planted_functions_are_never_refuted(seed, points, d):
    """The weights and values are not on the grid, and some margins are exactly 1/d."""
    values = np.random.default_rng(seed).choice([-6, -6, -3, -1, 0, 2, 6, 6], (3, points))
    weights = np.array([each for each in product(range(-3, 4), repeat=3) if any(each)])
    sums = weights @ values
    kept = sums[d * np.abs(sums).min(axis=1) >= 6 * np.abs(weights).sum(axis=1)]
    assert not len(kept) or refuted(np.unique(np.sign(kept), axis=0), 3, d, 5) is None


@pytest.mark.parametrize(
    ("text", "d", "is_reached"),
    [
        ("parity:n=2", 3, True),
        pytest.param("threshold:n=2", 3, True, marks=pytest.mark.slow),
        ("half-intervals:points=6", 3, True),
        ("parity:n=2", 2, False),
        ("half-intervals:points=6", 2, False),
    ],
)
def test_three_functions_are_refuted_only_beyond_their_margin(text, d, is_reached):
    assert (refuted(problem_of(text).signs, 3, d, 8) is None) == is_reached


def test_a_damaged_proof_is_rejected():
    signs = problem_of("half-intervals:points=5").signs
    proof, part = refuted(signs, 3, 2, 8), rows_of(signs)
    (unknown, *normal), *rest = proof.proof
    for changes, reason in [
        ({"d": 3}, "still has a cell"),
        ({"side": 1}, "still has a cell"),
        ({"proof": ((),)}, "line 0, every unknown still has a cell"),
        ({"proof": ((unknown, 0, 0, 0), *rest)}, "still has a cell"),
        ({"proof": proof.proof[:-1]}, "left open"),
        ({"proof": (*proof.proof, ())}, "after its last case"),
        ({"proof": ((-1, *normal), *rest)}, "out of range"),
        ({"rank": 2}, "a number for each function"),
        ({"rank": 10**9}, "out of range"),
        ({"side": 0}, "out of range"),
        ({"symmetries": ((2, 1, 3, 4, 5),)}, "changes the class"),
    ]:
        with pytest.raises(Rejected, match=reason):
            check_cells(replace(proof, **changes), part)
    with pytest.raises(Rejected, match="still has a cell"):
        check_cells(replace(proof, symmetries=()), rows_of(signs[:2]))
    with pytest.raises(TooLarge, match="VERIFIER_MAX_GRID_CELLS"):
        check_cells(replace(proof, side=10**9), part)


@pytest.mark.parametrize(("points", "side"), [(6, 8), pytest.param(9, 16, marks=pytest.mark.slow)])
def test_a_proof_is_saved_and_rechecked(points, side, monkeypatch, tmp_path):
    monkeypatch.setattr("verifier.margins.csq.dimension.by_cells", partial(by_cells, side=side))
    monkeypatch.setattr("verifier.margins.csq.dimension.by_minors", lambda *_: None)
    answer = verifier.csq_dim(f"singletons:points={points}", certificate=tmp_path / "proof.json")
    assert "cells" in str(answer)
    assert verifier.recheck(tmp_path / "proof.json").lower == answer.lower == 4


def test_running_out_of_work_proves_nothing():
    assert by_cells(problem_of("half-intervals:points=8"), 3, Budget(10**7)) is None


@pytest.mark.slow
def test_half_intervals_on_eight_points_have_dimension_four(tmp_path):
    assert verifier.csq_dim("half-intervals:points=8", certificate=tmp_path / "proof.json").value == 4
    assert verifier.recheck(tmp_path / "proof.json").value == 4
