"""A smallest circuit for a whole function of few inputs, by trying every chain against all of the function's images.

`Chains` gives all but the last two steps. Those have the form (a * b) * c, since each step but the last is read.
"""

from __future__ import annotations

from functools import partial
from itertools import combinations

import numpy as np

from verifier.families.base import Sharing
from verifier.families.circuit.chains import MOST_INPUTS, Batch, Chains, options_by_state
from verifier.families.circuit.encoding import essential_inputs
from verifier.families.circuit.gates import Builder, Circuit, normal_gates
from verifier.model.bits import Indices, Rows
from verifier.model.domain import Cube
from verifier.model.run import tick
from verifier.model.sample import Sample
from verifier.symmetry.cube import variable_orders
from verifier.symmetry.packed import normal_images

GATES = range(3, 9)
"""Past these the chains are too many to finish, and a solver has the better chance of finding a rare circuit."""
_HASH_BITS, _STEPS_IN_A_TASK = 20, 4
ENDINGS_PER_BLOCK = 2**11
"""How many pairs of a chain and its last two steps are evaluated at once."""


def searchable(cube: Cube, sample: Sample) -> bool:
    """Whether the sample is a whole function that depends on few enough inputs for `least_circuit`."""
    return len(sample) == cube.size and len(essential_inputs(cube, sample)) <= MOST_INPUTS


def least_circuit(cube: Cube, basis: str, sample: Sample, gates: int, share: Sharing) -> Circuit | None:
    """A circuit for a `searchable` sample with this many gates, one of `GATES`, given that none has fewer."""
    images = _Images(cube, sample)
    chains = Chains(images.cube, basis, gates, every_input=True)
    starts = list(chains.beginnings(max(0, gates - _STEPS_IN_A_TASK)))
    return next(filter(None, share(partial(_completed, cube, basis, images, chains, gates), starts)), None)


def _completed(cube: Cube, basis: str, images: _Images, chains: Chains, gates: int, first: Batch) -> Circuit | None:
    """The first circuit for the function whose chain begins as one of these."""
    kinds, positions = normal_gates(basis), images.cube.n + gates - 2
    endings = np.array(
        [(a, b, c) for a, b in combinations(range(positions), 2) for c in range(positions) if c not in (a, b)]
    )
    for batch in chains.beginnings(gates - 2, first):
        values = batch.values.astype(images.tables.dtype)
        columns, options = _possible(chains, batch, endings, images.cube.n)
        for start in range(0, len(columns), ENDINGS_PER_BLOCK):
            tick()
            block = slice(start, start + ENDINGS_PER_BLOCK)
            a, b, c = values.take(endings.take(options[block], axis=0).T * values.shape[1] + columns[block])
            outputs = _gates(c, _gates(a, b, kinds), kinds)
            if (place := images.first_among(outputs.ravel())) is not None:
                last, inner, which = map(int, np.unravel_index(place, outputs.shape))
                left, right, other = endings[options[start + which]].tolist()
                steps = [*chains.steps(batch, columns[start + which]), (left, right, inner), (other, positions, last)]
                wires, negated = images.wiring(outputs.flat[place])
                return Builder(cube, basis).chain(wires, steps, positions + 1, negated)
    return None


def _possible(chains: Chains, batch: Batch, endings: Indices, n: int) -> tuple[Indices, Indices]:
    """Pairs of a chain and an ending that reads all that is unread, and keeps rules 1 and 3 with the step before."""
    loose = batch.unread | (1 << n) - (1 << batch.inputs)
    left, right = chains.operands(batch.steps[-1])
    _, examples, state = np.unique(loose << 8 | left << 4 | right, return_index=True, return_inverse=True)
    loose, left, right = (per_chain[examples, None] for per_chain in (loose, left, right))
    a, b, c = endings.T
    allowed = (loose & ~(1 << a | 1 << b | 1 << c) == 0) & (b << 4 | a >= right << 4 | left)
    allowed &= (b < len(batch.values) - 1) | (a != left) & (a != right)
    return options_by_state(allowed, state)


def _gates(left: Rows, right: Rows, kinds: int) -> Rows:
    """The first of `NORMAL_GATES`, along a new first axis."""
    values = np.empty((5, *right.shape), right.dtype)
    both = np.bitwise_and(left, right, out=values[0])
    either = np.bitwise_or(left, right, out=values[1])
    for kind, whole in enumerate((right, left, either)[: kinds - 2], 2):
        np.bitwise_xor(whole, both, out=values[kind])
    return values[:kinds]


class _Images:
    """The function on its essential inputs, with those renamed and negated in every way, and false at the origin."""

    def __init__(self, cube: Cube, sample: Sample) -> None:
        essential = essential_inputs(cube, sample)
        self.cube = Cube(len(essential))
        self._orders = np.array(essential)[variable_orders(self.cube.n)]
        inputs = np.array([self.cube.bits(point) for point in range(self.cube.size)], np.intp)
        points = inputs @ (1 << cube.n - 1 - np.array(essential))
        self.tables, self._negated = normal_images(self.cube, np.array([sample[point] for point in points.tolist()]))
        word = self.tables.dtype.type
        self._sorted = np.sort(self.tables, axis=None)
        self._multiplier = word(0x9E3779B97F4A7C15 >> 64 - 8 * self.tables.itemsize)
        self._hashed = np.zeros(1 << _HASH_BITS, np.bool_)
        self._hashed[self._hash(self._sorted)] = True

    def _hash(self, tables: Rows) -> Indices:
        hashes = tables * self._multiplier
        hashes >>= 8 * tables.itemsize - _HASH_BITS
        return hashes.astype(np.intp)  # NumPy 2.0 takes no unsigned words as indices

    def first_among(self, tables: Rows) -> int | None:
        places = np.flatnonzero(self._hashed.take(self._hash(tables), mode="wrap"))
        suspects = tables[places]
        places = places[self._sorted.take(self._sorted.searchsorted(suspects), mode="clip") == suspects]
        return int(places[0]) if len(places) else None

    def wiring(self, table: np.uint64) -> tuple[list[int], bool]:
        """The wires to feed a circuit for this image, and whether to negate its output, to get the function."""
        order, flipped = np.argwhere(self.tables == table)[0].tolist()
        inputs = zip(self._orders[order].tolist(), self.cube.bits(flipped), strict=True)
        return [2 * (position + 1) + flip for position, flip in inputs], bool(self._negated[order, flipped])
