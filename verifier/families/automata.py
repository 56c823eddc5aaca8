"""Finite automata as representations."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from verifier.encodings.formula import TRUE
from verifier.encodings.points import OpenPoint
from verifier.families.base import Representation
from verifier.model import bits
from verifier.model.domain import EMPTY_WORD_NAMES, Domain, Words
from verifier.model.run import tick
from verifier.model.sample import Sample

State = TypeVar("State", bound=Hashable)


def written_letter(letter: str, syntax: str) -> str:
    """The letter in a literal: percent-encoded where it matches `syntax`, or would read as the empty word."""
    pattern = f"^.|{syntax}" if letter.casefold() in EMPTY_WORD_NAMES else syntax
    return re.sub(pattern, lambda match: "".join(f"%{byte:02x}" for byte in match[0].encode()), letter)


class Automaton(Representation):
    """States are 0, 1, ..., and 0 is the start. Size is the number of states."""

    domain: Words
    accepting: tuple[bool, ...]

    @abstractmethod
    def successors(self, state: int, letter: int) -> Sequence[int]: ...

    @abstractmethod
    def deterministic(self) -> Dfa:
        """A complete DFA for the same language."""

    @property
    def size(self) -> int:
        return len(self.accepting)

    def label_at(self, point: OpenPoint) -> int:
        gates, reached, accepted = point.gates, {0: TRUE}, []
        for length, ends_here in enumerate(point.has_length):
            accepting = gates.any_of(here for state, here in reached.items() if self.accepting[state])
            accepted.append(gates.all_of([ends_here, accepting]))
            arrivals = defaultdict(list)
            for letter, is_next in enumerate(point.letters[length] if length < len(point.letters) else ()):
                for state, here in reached.items():
                    for to in self.successors(state, letter):
                        arrivals[to].append(gates.all_of([here, is_next]))
            reached = {state: gates.any_of(ways) for state, ways in arrivals.items()}
        return gates.any_of(accepted)

    def __str__(self) -> str:
        letters = [written_letter(letter, "[%>;:]") for letter in self.domain.letters]
        return "automaton:" + "; ".join(
            f"q{state}{'*' if accepts else ''}"
            + "".join(f" {name}>q{to}" for letter, name in enumerate(letters) for to in self.successors(state, letter))
            for state, accepts in enumerate(self.accepting)
        )


@dataclass(frozen=True)
class LanguageFitter:
    """How a family of automata writes down a member for a whole language, without search and whatever its size."""

    member: Callable[[Automaton, Dfa], Automaton]
    """From an automaton for the language and the minimal DFA."""
    is_smallest: bool
    """Whether none has fewer states. The checker must be able to see that by itself."""


@dataclass(frozen=True, repr=False)
class Dfa(Automaton):
    """A deterministic automaton, with a move from each state on each letter."""

    domain: Words
    transitions: tuple[tuple[int, ...], ...]
    """The next state, by state and letter."""
    accepting: tuple[bool, ...]

    def successors(self, state: int, letter: int) -> Sequence[int]:
        return (self.transitions[state][letter],)

    def deterministic(self) -> Dfa:
        return self

    def label(self, point: int) -> bool:
        state = 0
        for letter in self.domain.word(point):
            state = self.transitions[state][letter]
        return self.accepting[state]

    def table(self, domain: Domain) -> int:
        transitions, layers = np.array(self.transitions), [np.zeros(1, np.intp)]
        words = 1
        while words < domain.width:
            layers.append(transitions.take(layers[-1], axis=0).ravel())
            words += len(layers[-1])
        return bits.table_of(np.array(self.accepting).take(np.concatenate(layers)))

    def minimal(self) -> Dfa:
        """The smallest DFA for the language, its states in breadth-first order."""
        blocks = self._blocks()
        member = {block: state for state, block in enumerate(blocks)}
        return explore(
            self.domain,
            blocks[0],
            lambda block, letter: blocks[self.transitions[member[block]][letter]],
            lambda block: self.accepting[member[block]],
        )

    def _blocks(self) -> list[int]:
        """A number for each state, equal where two accept the same words. Hopcroft's algorithm."""
        sources: list[list[tuple[int, int]]] = [[] for _ in self.accepting]
        for state, row in enumerate(self.transitions):
            for letter, to in enumerate(row):
                sources[to].append((letter, state))
        blocks = [int(accepts) for accepts in self.accepting]
        members = [{state for state, block in enumerate(blocks) if block == flag} for flag in (0, 1)]
        waiting = [1]
        while waiting:
            tick()
            entering: dict[int, list[int]] = defaultdict(list)
            for to in members[waiting.pop()]:
                for letter, state in sources[to]:
                    entering[letter].append(state)
            for states in entering.values():
                parts: dict[int, set[int]] = defaultdict(set)
                for state in states:
                    parts[blocks[state]].add(state)
                for block, part in parts.items():
                    if len(part) < len(members[block]):
                        members[block] -= part
                        # Only the smaller half gets a new number and waits, which makes the time n log n.
                        smaller, members[block] = sorted((part, members[block]), key=len)
                        for state in smaller:
                            blocks[state] = len(members)
                        waiting.append(len(members))
                        members.append(smaller)
        return blocks

    def to_data(self) -> Any:
        return {"transitions": list(map(list, self.transitions)), "accepting": list(map(int, self.accepting))}


@dataclass(frozen=True, repr=False)
class Nfa(Automaton):
    """A nondeterministic automaton, which accepts a word if some run on it ends in an accepting state."""

    domain: Words
    transitions: tuple[tuple[tuple[int, ...], ...], ...]
    """The next states, by state and letter."""
    accepting: tuple[bool, ...]

    def successors(self, state: int, letter: int) -> Sequence[int]:
        return self.transitions[state][letter]

    def _step(self, states: frozenset[int], letter: int) -> frozenset[int]:
        return frozenset(to for state in states for to in self.transitions[state][letter])

    def _accepts(self, states: frozenset[int]) -> bool:
        return any(self.accepting[state] for state in states)

    def deterministic(self) -> Dfa:
        return explore(self.domain, frozenset([0]), self._step, self._accepts)

    def label(self, point: int) -> bool:
        states = frozenset([0])
        for letter in self.domain.word(point):
            states = self._step(states, letter)
        return self._accepts(states)

    def table(self, domain: Domain) -> int:
        return self.deterministic().table(domain) if 1 << self.size <= domain.width else super().table(domain)

    def to_data(self) -> Any:
        transitions = [list(map(list, row)) for row in self.transitions]
        return {"transitions": transitions, "accepting": list(map(int, self.accepting))}


def explore(words: Words, start: State, step: Callable[[State, int], State], accepts: Callable[[State], bool]) -> Dfa:
    """The DFA on the states reachable from `start`, numbered breadth first."""
    states, numbers, transitions = [start], {start: 0}, []
    for state in states:
        tick()
        row = []
        for letter in range(len(words.letters)):
            following = step(state, letter)
            if following not in numbers:
                numbers[following] = len(states)
                states.append(following)
            row.append(numbers[following])
        transitions.append(tuple(row))
    return Dfa(words.cut(None), tuple(transitions), tuple(map(accepts, states)))


def prefixes(words: Words, sample: Sample) -> set[int]:
    """The nodes of the sample's prefix tree."""
    nodes = {0}
    for point in sample:
        while point not in nodes:
            nodes.add(point)
            point = (point - 1) // len(words.letters)
    return nodes


def prefix_tree(words: Words, sample: Sample) -> Dfa:
    """A consistent DFA with at most one state per prefix. Letters that leave the tree stay where they are."""
    nodes = prefixes(words, sample)
    return explore(
        words,
        0,
        lambda node, letter: child if (child := words.extend(node, letter)) in nodes else node,
        lambda node: sample.get(node, False),
    )
