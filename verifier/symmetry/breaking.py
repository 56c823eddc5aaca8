"""Symmetry breaking: conditions that the least member of every orbit meets, so that a solver may assume them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from verifier.symmetry.cube import Symmetry


def lex_leader_comparisons(n: int) -> Iterator[tuple[list[int], list[int]]]:
    """Pairs of lists of points. The least table of an orbit of signed permutations reads no more on the first.

    There is a pair for negating each variable, and for exchanging each two with and without negating both.
    """
    variables = range(n, 0, -1)
    changes = [{variable: -variable} for variable in variables]
    for one, other in combinations(variables, 2):
        changes += [{one: other, other: one}, {one: -other, other: -one}]
    for change in changes:
        images = Symmetry.substituting(n, change).sources()
        earlier = np.flatnonzero(np.arange(len(images)) < images)  # each change is its own inverse
        yield earlier.tolist(), images[earlier].tolist()
