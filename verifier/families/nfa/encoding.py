"""An unknown NFA as clauses: for each prefix, the set of states that it reaches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Self

from verifier.encodings.formula import FALSE, TRUE, Assignment, Formula
from verifier.encodings.words import UnknownWord, meet
from verifier.families.automata import Nfa
from verifier.families.base import Representation
from verifier.families.reachability import reachable
from verifier.families.refinement import Refined
from verifier.model import limits
from verifier.model.domain import Words


def separating_length(words: Words, states: int) -> int:
    """A length within which any two NFAs with this many states differ, if they differ on the words at all.

    Their subset automata share the empty set, so together they are one DFA with 2^(k+1) - 1 states. Two states of a
    DFA with m states that differ do so within m - 2 letters.
    """
    length = max(0, (2 << min(states, 64)) - 3)  # 64 states are already past any limit
    if words.length is not None:
        return min(length, words.length)
    limits.LETTERS.check(length, "telling these NFAs apart", "give the class a length")
    return length


def trimmed(words: Words, moves: Sequence[Sequence[Sequence[int]]], accepting: Sequence[bool]) -> Nfa:
    """The NFA on the start state and the states that lie on some accepting path."""
    sources: list[list[int]] = [[] for _ in moves]
    for state, row in enumerate(moves):
        for targets in row:
            for to in targets:
                sources[to].append(state)
    live = reachable([state for state, accepts in enumerate(accepting) if accepts], sources.__getitem__)
    kept = reachable([0], lambda state: (to for targets in moves[state] for to in targets if to in live))
    transitions = tuple(
        tuple(tuple(sorted(kept[to] for to in targets if to in live)) for targets in moves[state]) for state in kept
    )
    return Nfa(words.cut(None), transitions, tuple(accepting[state] for state in kept))


class NfaEncoding(Refined):
    """An unknown NFA in a formula."""

    domain: Words
    is_whole = True

    def __init__(self, formula: Formula, words: Words, states: int) -> None:
        super().__init__(formula, words)
        if not states:
            formula.add()
        self._states = range(max(states, 1))
        formula.reserve(3 * len(words.letters) * states**2)
        self._moves = [formula.grid(len(words.letters), len(self._states)) for _ in self._states]
        self._accepting = formula.group(len(self._states))
        self._reached = {0: [TRUE] + [FALSE] * (len(self._states) - 1)}
        if formula.break_symmetry:
            self._order_states()

    def _order_states(self) -> None:
        """Of the states not yet numbered, the next has the greatest vector of moves into it from those that are.

        That vector is never zero, since a smaller automaton can be padded with reachable states that accept nothing.
        """
        for state in self._states[1:]:
            edges = [targets for row in self._moves[:state] for targets in row]
            self.formula.add(*(targets[state] for targets in edges))
            pair = self._states[state : state + 2]
            keys = [[targets[to] for targets in edges] + [self._accepting[to]] for to in pair]
            for later in keys[1:]:
                self.formula.lexicographic(later, keys[0])

    def _step(self, before: list[int], letter: int) -> list[int]:
        return [meet(self.formula, before, [row[letter][to] for row in self._moves]) for to in self._states]

    def label(self, point: int) -> int:
        node = 0
        for letter in self.domain.word(point):
            parent, node = node, self.domain.extend(node, letter)
            if node not in self._reached:
                self._reached[node] = self._step(self._reached[parent], letter)
        return meet(self.formula, self._reached[node], self._accepting)

    def differ(self, other: Self) -> Callable[[Assignment], int]:
        states = max(len(self._states), len(other._states))
        length = separating_length(self.domain, states)
        self.formula.reserve(8 * length * len(self.domain.letters) * states**2)
        word = UnknownWord(self.formula, self.domain, length)
        self.formula.add(self.formula.xor(self._accepts(word), other._accepts(word)))
        return word.decode

    def _accepts(self, word: UnknownWord) -> int:
        reached = [self._reached[0]]
        for options in word.letters:
            by_letter = [self._step(reached[-1], letter) for letter in range(len(options))]
            reached.append([meet(self.formula, options, arrivals) for arrivals in zip(*by_letter, strict=True)])
        return meet(self.formula, word.has_length, [meet(self.formula, states, self._accepting) for states in reached])

    def decode(self, assignment: Assignment) -> Representation:
        moves = [[[to for to in self._states if assignment(targets[to])] for targets in row] for row in self._moves]
        return trimmed(self.domain, moves, list(map(assignment, self._accepting)))
