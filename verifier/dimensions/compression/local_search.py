"""A local search for a decoder, on a class with so few points that every sample has a cell in an array.

The keys take turns to get the function that serves the most weight of samples which no other key serves. After each
round, the samples that are left over weigh more. It finds tight schemes far sooner than a solver, and refutes nothing.
"""

from __future__ import annotations

from functools import cache, reduce

import numpy as np
from numpy.typing import NDArray

from verifier.dimensions.compression.decoder import Decoder
from verifier.dimensions.compression.samples import Samples, Scheme
from verifier.dimensions.compression.subgroups import Subgroup
from verifier.encodings.formula import FALSE, TRUE
from verifier.model.bits import Indices
from verifier.model.errors import Fault
from verifier.model.run import current_budget, current_run, spend
from verifier.symmetry.orbits import least_in_orbit

MOST_POINTS = 14

# An array of samples has an axis for each point: no label, 0 or 1. These say which of them a label 0 or 1 serves.
_SERVED = {"free": [[1, 1, 0], [1, 0, 1]], "kept": [[0, 1, 0], [0, 0, 1]]}


def scheme_by_local_search(decoder: Decoder) -> Scheme | None:
    """A scheme, or None if some key can have no function at all. It goes on until the budget is spent."""
    samples, random = decoder.samples, np.random.default_rng(current_run().seed)
    orbits, weights = _orbits_of_samples(samples, decoder.group)
    keys = [_Key(decoder, key, orbits) for key in decoder.first_keys]
    if not all(len(key.options) for key in keys):
        return None
    is_realisable, servers = weights > 0, np.zeros(len(weights), np.int32)
    work = sum(25_000 + 8 * key.orbits.size for key in keys)
    while (left_over := is_realisable & (servers == 0)).any():
        current_budget().spend(work)
        weights[left_over] += 1
        for place in random.permutation(len(keys)):
            keys[place].choose(weights, servers, random)
    rules = decoder.rules({TRUE}.union(*(key.true_variables() for key in keys)))
    if next(samples.unserved(rules), None) is not None:
        raise Fault("a compression scheme from local search fails on a sample")
    return Scheme(rules, decoder.group.generators)


def _orbits_of_samples(samples: Samples, group: Subgroup) -> tuple[Indices, NDArray[np.float64]]:
    """The number of each sample's orbit, and for each orbit 1 if it is realisable and otherwise 0."""
    width = samples.width
    spend(3**width * (1 + len(group.generators)))

    def cell(literal: int) -> int:
        step: int = 3 ** (width - 1 - literal // 2)
        return step * (1 + literal % 2)

    moves = [
        reduce(np.add.outer, ([0, cell(each[2 * x]), cell(each[2 * x + 1])] for x in range(width)), np.zeros((), int))
        for each in group.generators
    ]
    least = least_in_orbit(3**width, [move.ravel() for move in moves])
    is_least = least == np.arange(len(least))
    realisable = np.zeros((3,) * width, np.bool_)
    realisable[tuple(1 + samples.matrix.labels().T)] = True
    for point in range(width):
        by_label = realisable.reshape(3**point, 3, -1)
        by_label[:, 0] = by_label[:, 1] | by_label[:, 2]
    return (is_least.cumsum() - 1)[least].reshape(realisable.shape), realisable.ravel()[is_least].astype(np.float64)


@cache
def _serving(kinds: tuple[str, ...]) -> NDArray[np.float64]:
    """For points of these kinds, a row for each labelling, with a 1 for each sample that it serves."""
    return np.kron(_SERVED[kinds[0]], _serving(kinds[1:])).astype(np.float64) if kinds else np.ones((1, 1))


class _Key:
    """A key with the function that it has for now. A function is a binary number, on the points that are open."""

    def __init__(self, decoder: Decoder, key: int, orbits: Indices) -> None:
        samples, has = decoder.samples, decoder.has[key]
        points = [x for x in range(samples.width) if abs(has[2 * x]) != TRUE]
        self._unknowns = [has[2 * x + 1] for x in points]
        kinds = tuple("kept" if key >> 2 * x & 1 else "free" for x in points)
        # Two halves of the points, so that the gains of all functions are a product of three small matrices.
        self._left, self._right = _serving(kinds[: len(kinds) // 2]), _serving(kinds[len(kinds) // 2 :])
        settled = {(FALSE, FALSE): 0, (TRUE, FALSE): 1, (FALSE, TRUE): 2}
        cells = tuple(settled.get((has[2 * x], has[2 * x + 1]), slice(None)) for x in range(samples.width))
        self.orbits = np.array(orbits[cells]).reshape(self._left.shape[1], -1)
        spend(2000 + self.orbits.size // 8)
        places = 1 << np.arange(len(points))[::-1]
        if samples.form == "proper":
            fitting = samples.matrix.labels()[[concept & key == key for concept in samples.concepts]]
            self.options = np.unique(fitting[:, points] @ places)
        else:
            self.options = np.arange(1 << len(points))
        values = (self.options[:, None] & places > 0) == (np.array(self._unknowns) > 0)
        first_with = [list(map(abs, self._unknowns)).index(abs(each)) for each in self._unknowns]
        self.options = self.options[(values == values[:, first_with]).all(axis=1)]
        self._function, self._served = 0, np.empty(0, np.intp)

    def choose(self, weights: NDArray[np.float64], servers: NDArray[np.int32], random: np.random.Generator) -> None:
        """Take the best function, and keep the count of the keys that serve each orbit."""
        servers[self._served] -= 1  # an orbit that is listed twice changes once
        gains = (self._left @ (weights * (servers == 0))[self.orbits] @ self._right.T).ravel()[self.options]
        best = self.options[gains == gains.max()]
        self._function = int(best[int(random.random() * len(best))])
        left, right = divmod(self._function, len(self._right))
        self._served = self.orbits[self._left[left] > 0][:, self._right[right] > 0].ravel()
        servers[self._served] += 1

    def true_variables(self) -> set[int]:
        labels = [self._function >> place & 1 for place in reversed(range(len(self._unknowns)))]
        return {abs(each) for each, label in zip(self._unknowns, labels, strict=True) if label == (each > 0)}
