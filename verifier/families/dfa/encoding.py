"""An unknown DFA as clauses: the prefix-tree encoding of Heule and Verwer, with Ulyantsev's breadth-first order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import Self

from verifier.encodings.formula import FALSE, TRUE, Assignment, Formula, chosen, constant
from verifier.families.automata import explore
from verifier.families.base import Encoding, Representation
from verifier.model.domain import Words
from verifier.model.errors import Rejected
from verifier.model.run import ticking
from verifier.model.sample import Sample


def require_apart(words: Words, sample: Sample, roots: Sequence[int]) -> None:
    """Raises `Rejected` unless each two roots have a suffix that the sample accepts after one and not the other."""
    labelled: dict[int, tuple[set[int], set[int]]] = {root: (set(), set()) for root in roots}
    for point, label in ticking(sample.items()):
        prefix, suffix = point, 0  # the suffix is read backwards
        while prefix >= 0:
            if prefix in labelled:
                labelled[prefix][label].add(suffix)
            prefix, letter = divmod(prefix - 1, len(words.letters))
            suffix = words.extend(suffix, letter)
    for one, other in ticking(combinations(roots, 2)):
        if all(labelled[one][label].isdisjoint(labelled[other][not label]) for label in (False, True)):
            raise Rejected(f"nothing tells {words.name(one):.40} from {words.name(other):.40}")


class DfaEncoding(Encoding):
    """`roots` are words, in order, that end in different states in every automaton of interest."""

    domain: Words

    def __init__(self, formula: Formula, words: Words, states: int, roots: Sequence[int] = (0,)) -> None:
        super().__init__(formula, words)
        if states < len(roots):
            formula.add()
        self._states = range(max(states, 1))
        formula.reserve(len(words.letters) * states**3 // 2)
        self._moves = [[formula.one_of(len(self._states)) for _ in words.letters] for _ in self._states]
        self._accepting = formula.group(len(self._states))
        self._labels: dict[int, int] = {}
        roots = roots[: len(self._states)] if formula.break_symmetry else (0,)
        # States can be renamed, so root i ends in state i.
        start = formula.one_of(len(self._states)) if roots[0] else [constant(not state) for state in self._states]
        self._ends = {0: start}
        for state, root in enumerate(roots):
            formula.add(self._end(root)[state])
        if formula.break_symmetry:
            self._number_breadth_first(len(roots))

    def _number_breadth_first(self, roots: int) -> None:
        """The states past the roots are numbered as a breadth-first search meets them: the start, then edge by edge.

        A smaller automaton still has such a form: split a state by pointing an edge outside a spanning tree at a copy.
        """
        formula = self.formula
        earlier: list[int] = []  # for each edge: whether it or one before it leads to the previous state
        for state in self._states[roots:]:
            reached, so_far = FALSE, []
            edges = (options for row in self._moves[:state] for options in row)
            for edge, options in enumerate([self._ends[0], *edges]):
                reached = formula.any_of([reached, options[state]])
                so_far.append(reached)
                if state > roots and edge <= len(earlier):
                    formula.add(-reached, earlier[edge - 1] if edge else FALSE)
            formula.add(reached)
            earlier = so_far

    def _follow(self, before: list[int], letter: int, after: list[int], when: int = TRUE) -> None:
        for source, to in product(self._states, repeat=2):
            move = self._moves[source][letter][to]
            self.formula.add(-when, -before[source], -move, after[to])
            self.formula.add(-when, -before[source], move, -after[to])

    def _end(self, point: int) -> list[int]:
        """The state in which the word ends, as one true literal."""
        node = 0
        for letter in self.domain.word(point):
            parent, node = node, self.domain.extend(node, letter)
            if node not in self._ends:
                self._ends[node] = self.formula.one_of(len(self._states))
                self._follow(self._ends[parent], letter, self._ends[node])
        return self._ends[node]

    def _accepts(self, end: list[int]) -> int:
        label = self.formula.variable()
        for here, accepting in zip(end, self._accepting, strict=True):
            self.formula.add(-here, -accepting, label)
            self.formula.add(-here, accepting, -label)
        return label

    def label(self, point: int) -> int:
        if point not in self._labels:
            self._labels[point] = self._accepts(self._end(point))
        return self._labels[point]

    def differ(self, other: Self) -> Callable[[Assignment], int]:
        letters = len(self.domain.letters)
        length = len(self._states) + len(other._states) - 2
        length = length if self.domain.length is None else min(length, self.domain.length)
        # The last option at each position is "no letter", so one unknown word stands for all lengths.
        word = [self.formula.one_of(letters + 1) for _ in range(length)]
        self.formula.add(self.formula.xor(self._read(word), other._read(word)))
        return lambda assignment: self.domain.from_word(
            [letter for options in word if (letter := chosen(options, assignment)) < letters]
        )

    def _read(self, word: list[list[int]]) -> int:
        end = self._ends[0]
        for *options, skipped in word:
            before, end = end, self.formula.one_of(len(self._states))
            for letter, option in enumerate(options):
                self._follow(before, letter, end, option)
            for was, stays in zip(before, end, strict=True):
                self.formula.add(-skipped, -was, stays)
        return self._accepts(end)

    def decode(self, assignment: Assignment) -> Representation:
        return explore(
            self.domain,
            chosen(self._ends[0], assignment),
            lambda state, letter: chosen(self._moves[state][letter], assignment),
            lambda state: assignment(self._accepting[state]),
        ).minimal()
