"""Minimal DFAs, with the states numbered as a breadth-first search meets them. A language has exactly one."""

from __future__ import annotations

from itertools import combinations

from verifier.encodings.formula import FALSE, Assignment, Formula, chosen, constant
from verifier.families.automata import explore
from verifier.families.base import CanonicalEncoding, Representation
from verifier.model.domain import Words


class MinimalDfa(CanonicalEncoding):
    """States that are never reached come last, reject, and lead to the start."""

    domain: Words

    def __init__(self, formula: Formula, words: Words, states: int) -> None:
        super().__init__(formula, words)
        formula.reserve(4 * len(words.letters) * states**5)
        self._states = range(states)
        self._moves = [[self._new_move() for _ in words.letters] for _ in self._states]
        self._accepting = self.new_choices(states)
        self._ends = {0: [constant(not state) for state in self._states]}
        reached, self._is_numbered = self._number_breadth_first()
        formula.add(self._is_numbered)
        for (_, later), differ in self._distinguishable().items():
            formula.add(-reached[later], differ)
        for is_reached, accepting in zip(reached, self._accepting, strict=True):
            formula.add(is_reached, -accepting)

    def _new_move(self) -> list[int]:
        others = self.new_choices(len(self._states) - 1)
        return [-self.formula.any_of(others), *others]

    def _number_breadth_first(self) -> tuple[list[int], int]:
        """Whether each state is reached, and whether each edge leads to a state met before or to the next new one."""
        formula = self.formula
        met, rules = self._ends[0], []
        for source, row in enumerate(self._moves):
            is_reached = met[source]
            for move in row:
                rules.append(formula.any_of([is_reached, move[0]]))
                rules += [formula.any_of([-move[to], met[to - 1]]) for to in self._states[1:]]
                rules += [-formula.all_of(pair) for pair in combinations(move[1:], 2)]
                met = [formula.any_of(pair) for pair in zip(met, move, strict=True)]
        return met, formula.all_of(rules)

    def _select(self, options: list[int], values: list[int]) -> int:
        """The value that goes with the one true option."""
        selected = FALSE
        for option, value in zip(options, values, strict=True):
            selected = self.formula.choose(option, value, selected)
        return selected

    def _distinguishable(self) -> dict[tuple[int, int], int]:
        """For each two states, whether some word tells them apart. One of at most `states` - 2 letters then does."""
        formula, pairs = self.formula, [*combinations(self._states, 2)]
        # Asking this only of well-numbered automata keeps a decision diagram small.
        differ = {
            (p, q): formula.all_of([self._is_numbered, formula.xor(self._accepting[p], self._accepting[q])])
            for p, q in pairs
        }
        for _ in self._states[2:]:
            rows = [[differ.get((min(p, q), max(p, q)), FALSE) for q in self._states] for p in self._states]
            from_target = [[[self._select(move, row) for row in rows] for move in moves] for moves in self._moves]
            differ = {
                (p, q): formula.any_of([differ[p, q], *map(self._select, self._moves[p], from_target[q])])
                for p, q in pairs
            }
        return differ

    def label(self, point: int) -> int:
        node = 0
        for letter in self.domain.word(point):
            before, node = self._ends[node], self.domain.extend(node, letter)
            if node not in self._ends:
                targets = ([row[letter][to] for row in self._moves] for to in self._states)
                self._ends[node] = [self.formula.all_of([self._is_numbered, self._select(before, t)]) for t in targets]
        return self._select(self._ends[node], self._accepting)

    def decode(self, assignment: Assignment) -> Representation:
        return explore(
            self.domain,
            0,
            lambda state, letter: chosen(self._moves[state][letter], assignment),
            lambda state: assignment(self._accepting[state]),
        )
