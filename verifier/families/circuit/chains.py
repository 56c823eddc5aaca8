"""Enumerating smallest circuits up to renaming and negating inputs, many at a time.

A chain is a sequence of steps (left, right, kind): two earlier positions with left < right, and one of
`NORMAL_GATES`. Positions count the inputs and then the steps. Of the smallest chains for a function and its images,
take the first in the order of (right, left, kind), step by step. It obeys these rules:

1. The steps increase. Otherwise two neighbours could be swapped.
2. Inputs are first read in order, and without negation. Otherwise they could be renamed or negated.
3. No step reads another together with one of that step's operands. It could read both operands instead.
4. No step is constant or repeats an earlier value, and each but the last is read. Otherwise one could go.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verifier.families.circuit.gates import NORMAL_GATES, normal_gates, normal_table
from verifier.families.closure import ranges
from verifier.model.bits import Indices, Labels, Rows
from verifier.model.domain import Cube
from verifier.model.run import tick

MOST_INPUTS = 6
"""A table is one word."""

CHAINS_PER_BATCH = 1 << 11
"""How many chains are extended at once."""


@dataclass(frozen=True)
class Batch:
    """Chains of one length, one per column."""

    values: Rows
    """The table at each position."""
    steps: NDArray[np.int16]
    """Each step, as a row of the table of moves."""
    unread: Indices
    """A bit for each step that no later one reads."""
    inputs: Indices
    """How many inputs are read."""

    def take(self, columns: slice) -> Batch:
        return Batch(self.values[:, columns], self.steps[:, columns], self.unread[columns], self.inputs[columns])


@dataclass(frozen=True)
class Extensions:
    """Chains of a batch, each followed by one more move."""

    batch: Batch
    columns: Indices
    moves: Indices
    tables: Rows


def options_by_state(allowed: Labels, states: Indices) -> tuple[Indices, Indices]:
    """Each column with each option that the row of its state allows."""
    counts = allowed.sum(axis=1)
    stops = np.cumsum(counts)
    columns, options = ranges((stops - counts)[states], stops[states])
    return columns, np.nonzero(allowed)[1][options]


class Chains:
    """The chains of exactly `length` steps that may be first in the order, or those that read `every_input`."""

    def __init__(self, cube: Cube, basis: str, length: int, *, every_input: bool = False) -> None:
        self._cube, self._length, self._every_input = cube, length, every_input
        self._moves = [
            (left, right, kind)
            for right in range(cube.n + length - 1)
            for left in range(right)
            for kind in range(normal_gates(basis))
        ]
        self._left, self._right, self._kind = np.array(self._moves).T
        self._reads = 1 << self._left | 1 << self._right
        # A normal gate is a sum of a, b and ab over GF(2). These are its coefficients, as masks.
        coefficients = np.array([(a, b, a ^ b ^ both) for b, a, both in map(normal_table, NORMAL_GATES)], np.int64)
        self._masks = (-coefficients[self._kind].T).astype(np.uint64)
        self._inputs_after = np.array([[self._read(read, *move) for move in self._moves] for read in range(cube.n + 1)])

    def _read(self, read: int, left: int, right: int, kind: int) -> int:
        """How many inputs are read after the move, or -1 if it breaks rule 2."""
        fresh = [position for position in (left, right) if read <= position < self._cube.n]
        name, *negated = NORMAL_GATES[kind]
        negated = [1, 1] if name == "|" else negated  # a | b is ~a & ~b, negated
        if fresh != list(range(read, read + len(fresh))):
            return -1
        if any(negate and position in fresh for position, negate in zip((left, right), negated, strict=True)):
            return -1
        return read + len(fresh)

    def __iter__(self) -> Iterator[Extensions]:
        """Every batch of extensions on the way. Those that are `complete` hold chains of the full length."""
        return self._grow(self._empty())

    def beginnings(self, steps: int, start: Batch | None = None) -> Iterator[Batch]:
        """The first steps of the chains, or of those with a given `start`.

        A batch is drawn from all over, so that a search meets variety early.
        """
        start = start or self._empty()
        if steps == len(start.steps):
            yield start
            return
        for batch in self.beginnings(steps - 1, start):
            longer = self._adopt(self._extend(batch))
            parts = -(-len(longer.unread) // CHAINS_PER_BATCH)
            yield from (longer.take(slice(part, None, parts)) for part in range(parts))

    def _empty(self) -> Batch:
        values = np.array(self._cube.variable_tables, np.uint64)[:, None]
        nothing = np.zeros(1, np.intp)
        return Batch(values, np.zeros((0, 1), np.int16), nothing, nothing)

    def steps(self, batch: Batch, column: int) -> list[tuple[int, int, int]]:
        return [self._moves[step] for step in batch.steps[:, column]]

    def operands(self, moves: NDArray[np.int16]) -> tuple[Indices, Indices]:
        return self._left[moves], self._right[moves]

    def complete(self, found: Extensions) -> bool:
        return len(found.batch.steps) + 1 == self._length

    def chain(self, found: Extensions, which: int) -> tuple[list[tuple[int, int, int]], int]:
        """Its steps, and the number of inputs that it reads."""
        column, move = found.columns[which], found.moves[which]
        steps = [*self.steps(found.batch, column), self._moves[move]]
        return steps, int(self._inputs_after[found.batch.inputs[column], move])

    def _grow(self, batch: Batch) -> Iterator[Extensions]:
        tick()
        found = self._extend(batch)
        yield found
        if not self.complete(found):
            longer = self._adopt(found)
            for start in range(0, len(longer.unread), CHAINS_PER_BATCH):
                yield from self._grow(longer.take(slice(start, start + CHAINS_PER_BATCH)))

    def _extend(self, batch: Batch) -> Extensions:
        position, later = len(batch.values), self._length - len(batch.steps) - 1
        # What may follow depends only on the last move, the unread steps and the inputs read, so work it out once.
        last = batch.steps[-1].astype(np.intp) if len(batch.steps) else np.full(1, -1)
        states = (batch.unread * (self._cube.n + 1) + batch.inputs) * (len(self._moves) + 1) + last
        _, examples, state = np.unique(states, return_index=True, return_inverse=True)
        allowed = (np.arange(len(self._moves)) > last[examples, None]) & (self._right < position)
        inputs = self._inputs_after[batch.inputs[examples]]
        allowed &= inputs >= 0
        # Each later step lessens what is unread by one at most.
        unread_inputs = self._cube.n - inputs if self._every_input else 0
        allowed &= np.bitwise_count(batch.unread[examples, None] & ~self._reads) + unread_inputs <= later
        if len(batch.steps):
            allowed &= (self._right < position - 1) | (self._reads[last[examples], None] >> self._left & 1 == 0)
        columns, moves = options_by_state(allowed, state)
        left, right = batch.values[self._left[moves], columns], batch.values[self._right[moves], columns]
        for_left, for_right, for_both = (mask[moves] for mask in self._masks)
        return Extensions(batch, columns, moves, left & (for_left ^ right & for_both) ^ right & for_right)

    def _adopt(self, found: Extensions) -> Batch:
        batch = found.batch
        earlier = batch.values[:, found.columns]
        new: Labels = (found.tables != 0) & (earlier != found.tables).all(axis=0)
        columns, moves = found.columns[new], found.moves[new]
        return Batch(
            np.vstack([earlier[:, new], found.tables[new]]),
            np.vstack([batch.steps[:, columns], moves.astype(np.int16)]),
            batch.unread[columns] & ~self._reads[moves] | 1 << len(batch.values),
            self._inputs_after[batch.inputs[columns], moves],
        )
