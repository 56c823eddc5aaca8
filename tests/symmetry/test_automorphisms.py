import math
import random
from itertools import product

import numpy as np
import pytest

from tests.brute import games as brute
from tests.matrices import WARMUTH, matrix
from verifier.formats.inputs import read_class
from verifier.symmetry.automorphisms import Group


def elements(group):
    found = []
    for moves in product(*(moves for _, moves in group.levels)):
        element = group.identity
        for move in moves:
            element = element[move]
        found.append(element.tolist())
    return found


def has_twins(rows, points):
    columns = [tuple(row[x] ^ b for row in rows) for x in range(points) for b in (0, 1)]
    return len(set(columns)) < len(columns)


def test_the_group_is_that_of_brute_force_unless_columns_repeat():
    cases = [([rows], 3) for rows in brute.subsets(brute.functions(3))] + [([WARMUTH], 5)]
    for classes, points in cases + [(brute.random_pair(seed, 4, 6), 4) for seed in range(30)]:
        found = elements(Group([matrix(rows, points) for rows in classes]))
        true = brute.symmetries(classes, points)
        assert all(element in true for element in found)
        assert has_twins(classes[-1], points) or sorted(found) == sorted(true)


@pytest.mark.parametrize(
    ("text", "order"),
    [("conjunction:n=4", 2**4 * 24), ("threshold:n=4", 2**5 * 120), ("singletons:points=12", math.factorial(12))],
)
def test_images_get_one_standard_form(text, order):
    group = Group([read_class(text).listing().matrix])
    assert group.order == order
    rng = random.Random(0)
    marks = np.array([rng.randrange(4) for _ in group.identity], np.uint64)
    marks[1::2] = 3 - marks[::2]
    image = marks
    for _, moves in group.levels:
        image = image[rng.choice(moves)]
    assert marks[group.standardise(marks)].tolist() == image[group.standardise(image)].tolist()


def test_a_large_class_has_symmetries_only_on_request():
    rows = read_class("conjunction:n=10,literals=2").listing().matrix
    assert Group([rows]).order == 1
    assert Group([rows], large=True).order == 2**10 * math.factorial(10)
    assert Group([read_class("singletons:points=2000").listing().matrix], large=True).order == 1  # too long a chain


@pytest.mark.slow
def test_the_rows_that_guide_the_search_do_not_decide_it():
    """The rare rows have every symmetry of the cube, but one of the many conjunctions of four literals is missing."""
    rows = read_class("conjunction:n=10,literals=4").listing().matrix
    rows = rows.take(np.arange(len(rows)) != rows.labels().sum(axis=1).tolist().index(64))
    labels = rows.labels()
    for _, moves in Group([rows], large=True).levels:
        for move in moves[:: 1 + len(moves) // 4]:
            assert set(map(bytes, labels[:, move[::2] >> 1] ^ (move[::2] & 1 == 1))) == set(map(bytes, labels))
