"""The compiled search for a smallest decision tree, and the plain one of the checker."""

import math
from random import Random

import pytest

import verifier
from tests.brute import smallest as brute
from verifier.families.tree import search
from verifier.families.tree.plain import has_tree
from verifier.formats.inputs import read_sample
from verifier.model import pacing
from verifier.model.domain import Cube


def assert_least(sample, n, depth, least):
    cube = Cube(n)
    labels = read_sample(brute.named(sample), cube)
    steps = list(search.fewest_leaves(cube, labels, None if depth == math.inf else depth, 1, 2**9))
    trees = [tree for _, tree in steps if tree]
    assert all(tree.fits(labels) and tree.shape.depth <= depth for tree in trees)
    assert max(lower for lower, _ in steps) == min(least, 2**9)
    assert min((tree.size for tree in trees), default=math.inf) == least
    assert [has_tree(cube, labels, min(least, 99) - k, min(depth, n)) for k in (1, 0)] == [False, least < math.inf]


@pytest.mark.parametrize("n", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_every_sample_with_both_labels(n):
    for sample in brute.samples(n):
        for depth in (1, 2, math.inf) if len(set(sample.values())) == 2 else ():
            assert_least(sample, n, depth, brute.fewest_leaves(sample, n, depth))


@pytest.mark.parametrize("depth", [3, 4, 5, math.inf])
@pytest.mark.parametrize("is_cramped", [False, True])
def test_random_samples(depth, is_cramped, monkeypatch):
    if is_cramped:
        monkeypatch.setattr(pacing, "UNITS_PER_TURN", 2000)
        monkeypatch.setattr(search, "FIRST_RECORDS", 1)
    for seed in range(20):
        rng = Random(seed)
        sample = brute.random_sample(rng, n := rng.randrange(5, 9), rng.randrange(12, 36), rng.choice([0.3, 0.5]))
        assert_least(sample, n, depth, brute.fewest_leaves(sample, n, depth))


@pytest.mark.parametrize(("n", "points"), [(7, 200), (63, 64), (65, 65), (130, 140)])
def test_points_and_variables_across_words(n, points):
    """Seven variables matter. The others are copies of them, or constant."""
    rng = Random(n)
    sample = brute.random_sample(rng, 7, points, 0.15)
    sources = [*(rng.choice([0, 1, None]) for _ in range(n - 7)), *range(7)]
    wide = {tuple(0 if v is None else x[v] for v in sources): label for x, label in sample.items()}
    assert_least(wide, n, math.inf, brute.fewest_leaves(sample, 7))


@pytest.mark.parametrize("bounds", ["", ",depth=4", ",leaves=7", ",rank=2", ",rank=1"])
def test_the_solver_agrees_under_each_bound(bounds):
    for seed in range(4):
        sample = brute.named(brute.random_sample(Random(seed), 5, 15))
        answers = (
            verifier.consistent(f"decision-tree:n=5{bounds}", sample=sample, smallest=True, engine=engine).value
            for engine in ("auto", "sat")
        )
        assert len(set(answers)) == 1
