"""Every minimal DFA once: the canonical transition tables, each with a bit for each set of accepting states."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from verifier.families.automata import Dfa
from verifier.families.closure import afford, ranges
from verifier.model import bits
from verifier.model.bits import Rows
from verifier.model.domain import Words
from verifier.model.sample import NO_SAMPLE, Sample

Skeletons = NDArray[np.uint8]
"""Transition tables, indexed by automaton, state and letter."""


@dataclass(frozen=True)
class Group:
    """Automata of one size. Bit a of a table's mask stands for the one that accepts in the states of bit mask a."""

    tables: Skeletons
    masks: Rows

    @property
    def states(self) -> int:
        return int(self.tables.shape[1])

    def sizes(self) -> NDArray[np.int64]:
        """How many automata have each table."""
        sizes: NDArray[np.int64] = np.bitwise_count(self.masks).sum(axis=1, dtype=np.int64)
        return sizes

    def automaton(self, words: Words, table: int, accepting: int) -> Dfa:
        flags = tuple(bool(accepting >> state & 1) for state in range(self.states))
        return Dfa(words.cut(None), tuple(map(tuple, self.tables[table].tolist())), flags)

    def fitting(self, word: list[int], label: bool) -> Group:
        masks, accepting = self.masks.copy(), _accepting_in(self.states)
        for part in bits.chunks(len(masks), 16 * (len(word) + masks.shape[1])):
            tables = self.tables[part]
            starts, state = np.arange(len(tables)) * self.states, np.zeros(len(tables), np.uint8)
            moves = {letter: tables[:, :, letter].ravel() for letter in set(word)}
            for letter in word:
                state = moves[letter].take(starts + state)
            masks[part] &= (accepting if label else ~accepting).take(state, axis=0)
        alive = masks.any(axis=1)
        return Group(self.tables.compress(alive, axis=0), masks.compress(alive, axis=0))


class Census:
    """Remembers its latest sample, since a learner's samples only grow."""

    def __init__(self, name: object, words: Words, most_states: int) -> None:
        self._name, self._words, self._most_states = str(name), words, most_states
        self._latest: tuple[Sample, list[Group]] | None = None

    def fitting(self, sample: Sample) -> list[Group]:
        if self._latest is None or not self._latest[0].items() <= sample.items():
            self._latest = NO_SAMPLE, self._all()
        known, groups = self._latest
        for point, label in sample.items():
            if point not in known:
                groups = [group.fitting(self._words.word(point), label) for group in groups]
        self._latest = sample, groups
        return groups

    def _all(self) -> list[Group]:
        letters, work, words = len(self._words.letters), 0, 0
        for states in range(1, self._most_states + 1):
            tables = count_skeletons(states, letters)
            work += tables * bits.words_for(1 << states) * states**2 * letters // 4
            words = tables * (states * letters // 8 + bits.words_for(1 << states))
            if work >> 64:  # past any limit, and more states are slow even to estimate
                break
        afford(self._name, work=work, words=words)
        return [_minimal(skeletons(states, letters)) for states in range(1, self._most_states + 1)]


def count_skeletons(states: int, letters: int) -> int:
    """The number of `skeletons` with exactly this many states."""
    ways = [0, 1] + [0] * (states - 1)  # by the number of states seen so far
    for entry in range(states * letters):
        ways[entry // letters] = 0
        ways = [0] + [ways[seen] * seen + ways[seen - 1] for seen in range(1, states + 1)]
    return ways[states]


def skeletons(states: int, letters: int) -> Skeletons:
    """The tables whose states are all reachable and numbered breadth first: one for each up to renaming."""
    tables, seen = np.zeros((1, 0), np.uint8), np.ones(1, np.intp)
    for entry in range(states * letters):
        # The next row's state must have been reached by the end of this one.
        needed = min(states, (entry + 1) // letters + 1)
        owners, to = ranges(np.where(seen < needed, seen, 0), np.minimum(seen + 1, states))
        tables, seen = np.column_stack([tables[owners], to.astype(np.uint8)]), np.maximum(seen[owners], to + 1)
    return tables.reshape(-1, states, letters)


def _accepting_in(states: int) -> Rows:
    """For each state, the accepting sets that hold it."""
    return bits.pack(np.arange(1 << states) >> np.arange(states)[:, None] & 1 == 1)


def _minimal(tables: Skeletons) -> Group:
    """Moore's algorithm, for all accepting sets at once. It settles within states - 2 passes."""
    _, states, letters = tables.shape
    accepting = _accepting_in(states)
    pairs = list(combinations(range(states), 2))
    pair_number = np.full((states, states), len(pairs))  # the extra last pair is a state with itself
    for number, pair in enumerate(pairs):
        pair_number[pair] = pair_number[pair[::-1]] = number
    at_first = np.array([accepting[p] ^ accepting[q] for p, q in [*pairs, (0, 0)]])
    masks = np.repeat(bits.from_tables([(1 << (1 << states)) - 1], 1 << states), len(tables), axis=0)
    for part in bits.chunks(len(tables), 64 * at_first.size):
        moves = np.ascontiguousarray(tables[part].transpose(1, 2, 0))
        count = moves.shape[2]
        apart = np.repeat(at_first[:, None], count, axis=1)
        flat, offsets = apart.reshape(-1, apart.shape[2]), pair_number.ravel() * count
        following = [offsets.take(moves[p].astype(np.intp) * states + moves[q]) + np.arange(count) for p, q in pairs]
        for _ in range(states - 2):
            for number, places in enumerate(following):
                for letter in range(letters):
                    apart[number] |= flat.take(places[letter], axis=0)
        masks[part] &= np.bitwise_and.reduce(apart[:-1], axis=0)
    return Group(tables, masks)
