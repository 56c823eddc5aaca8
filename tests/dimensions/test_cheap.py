"""The bounds that come before each search. Classes that brute force can take are tiny, so the threshold is lowered."""

import numpy as np
import pytest
from hypothesis import given

from tests.brute import parameters as brute
from tests.brute.games import fitting
from tests.dimensions.witnesses import UP_TO_FOUR, check
from tests.matrices import matrix, question
from verifier import strategies
from verifier.dimensions import cheap
from verifier.model.run import Run

NAMES = [
    "vc",
    "teaching",
    "min_teaching",
    "rtd",
    "nctd",
    "extended_teaching",
    "consistency",
    "star",
    "hollow_star",
    "mq",
    "sq_dim",
]


def check_with_cheap_bounds(names, rows, points):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cheap, "TINY_LABELS", 0)
        for name in names:
            check(name, rows, points)


@pytest.mark.parametrize("name", [*NAMES, "graph_degree"])
@pytest.mark.parametrize("most_points", [3, pytest.param(4, marks=pytest.mark.slow)])
def test_every_small_class(name, most_points):
    for rows, points in UP_TO_FOUR:
        if points <= most_points:
            check_with_cheap_bounds([name], rows, points)


@given(strategies.classes(max_points=6, min_size=4, max_size=11))
def test_larger_classes(rows):
    check_with_cheap_bounds(NAMES, rows, len(rows[0]))


def greedy_depth(rows):
    if len(rows) < 2:
        return 0
    splits = ([fitting(rows, [(x, b)]) for b in (0, 1)] for x in range(len(rows[0])))
    return 1 + max(map(greedy_depth, min(splits, key=lambda sides: max(map(len, sides)))))


@pytest.mark.parametrize("density", [0.01, 0.1, 0.5, 0.98])
@pytest.mark.parametrize("points", [9, 64, 130])
def test_passes_over_wide_classes(points, density):
    labels = np.unique(np.random.default_rng(points).random((60, points)) < density, axis=0)
    rows, concepts = [tuple(row) for row in labels.astype(int).tolist()], matrix(labels, points)
    agreements = (labels[:, None] == labels).sum(axis=2)
    assert cheap.degrees(concepts).tolist() == (agreements == points - 1).sum(axis=1).tolist()
    assert cheap.greedy_depth(concepts) == greedy_depth(rows)
    if not cheap.is_tiny(concepts):
        sizes = (m for m in range(len(rows)) if ((agreements >= m - 1).sum(axis=1) > m).any())
        assert cheap.most_agreeing(concepts) == min(points, max(sizes))


def test_an_sq_dimension_that_colouring_settles(monkeypatch):
    monkeypatch.setattr(cheap, "TINY_LABELS", 0)
    rows = [tuple(int(x == y) for x in range(12)) for y in range(12)]
    *_, found = question("sq_dim", matrix(rows, 12)).narrow(Run())
    assert (found.value, found.upper.ground) == (brute.sq_dim(rows, 12), "a counting argument")


@pytest.mark.parametrize("name", [*NAMES, "littlestone"])
def test_a_random_class_has_two_useful_bounds_at_once(name):
    concepts = matrix(np.random.default_rng(0).random((500, 100)) < 0.5, 100)
    least = 1 if name == "min_teaching" else 2
    most = 70 if "star" in name else 50 if name == "sq_dim" else 12
    run = Run().metered(10**6)
    results = run.drive(question(name, concepts).narrow(run))
    assert any(found.lower.value >= least and found.upper.value <= most for found in results)
