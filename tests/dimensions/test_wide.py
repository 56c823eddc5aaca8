"""The parameters that see constant or repeated points, on classes that cross the ends of machine words."""

import random
from fractions import Fraction

import numpy as np
import pytest

from tests.brute import parameters as brute
from tests.brute.games import functions
from tests.matrices import best, matrix
from verifier.formats.inputs import read_class


@pytest.mark.parametrize("width", [63, 64, 65, 130])
def test_points_among_many_that_are_always_false(width):
    rng = random.Random(width)
    ball = [row for row in functions(5) if sum(row) <= 2]
    for rows in rng.sample(functions(5), 12), ball, ball[:-1]:
        wide = np.zeros((len(rows), width), int)
        wide[:, [width - 1, *rng.sample(range(width - 1), 4)]] = rows
        padded = [(*row, 0) for row in rows]
        for name in (
            *("dual_vc", "threshold_dim", "eluder", "self_directed", "randomized_littlestone"),
            *("graph_degree", "graph_density", "maximum", "extremal", "intersection_closed"),
        ):
            assert best(name, matrix(wide, width)).value == brute.DEFINITIONS[name](padded, 6), name


def test_a_class_whose_every_tree_is_a_path():
    singletons = read_class("singletons:points=200").listing().matrix
    assert best("randomized_littlestone", singletons).value == 1 - Fraction(1, 2**199)
    assert best("self_directed", singletons).value == 1


def test_a_dense_part_of_a_sparse_graph():
    """A 3-cube with a long path hanging from it, so that load has far to go."""
    rows = [(*row, *[0] * 70) for row in functions(3)] + [(0, 0, 0, *[1] * k, *[0] * (70 - k)) for k in range(1, 71)]
    found = {name: best(name, matrix(rows, 73)).value for name in ("graph_density", "graph_degree", "extremal")}
    assert found == {"graph_density": Fraction(3, 2), "graph_degree": 4, "extremal": 1}
