"""The orbits of a permutation group that is given by generators."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from verifier.model.bits import Indices
from verifier.model.run import ticking


def first_of_each_orbit(size: int, permutations: Collection[Indices]) -> Indices:
    """The least member of each orbit of the group that these permutations of 0, ..., size - 1 generate."""
    return np.flatnonzero(least_in_orbit(size, permutations) == np.arange(size))


def least_in_orbit(size: int, permutations: Collection[Indices]) -> Indices:
    """For each of 0, ..., size - 1, the least member of its orbit."""
    first, before = np.arange(size), np.full(size, -1)
    while (first != before).any():
        before = first
        for images in ticking(permutations):
            first = np.minimum(first, first[images])
        first = first[first]
    return first
