"""An unknown grammar as clauses: a variable for each possible rule, and the CYK table of each word that is asked."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Self

from verifier.encodings.formula import Assignment, Formula
from verifier.encodings.words import UnknownWord, meet
from verifier.families.base import Representation
from verifier.families.cfg.grammars import Grammar, Rule, variables_below
from verifier.families.refinement import Refined
from verifier.model.domain import Words
from verifier.model.errors import TooLarge

Cell = tuple[int, ...]
"""For each variable, whether it derives a certain word."""


def comparable_length(words: Words) -> int:
    """The length to which the words are cut. Raises `TooLarge` if they are not."""
    if words.length is None:
        # TooLarge, because the automatic engine then turns to the solver, which can still fit a sample.
        raise TooLarge(
            "equivalence of grammars is undecidable, so they are listed and compared only up to a word length: "
            "give the class one, such as length=4"
        )
    return words.length


class CfgEncoding(Refined):
    """An unknown grammar in a formula."""

    domain: Words
    is_whole = True

    def __init__(self, formula: Formula, words: Words, variables: int, rules: int) -> None:
        super().__init__(formula, words)
        if not variables:
            formula.add()
        formula.reserve((variables**3 + variables * len(words.letters)) * (2 * rules + 4))
        self._variables = range(max(variables, 1))
        self._letters = range(len(words.letters))
        self._pairs = list(product(self._variables, repeat=2))
        bodies: list[Rule] = [*product(self._letters), *self._pairs]
        self._rules = {(head, *body): formula.variable() for head in self._variables for body in bodies}
        self._empty_word = formula.variable()
        self._cells: dict[tuple[int, ...], Cell] = {}
        formula.at_most([self._empty_word, *self._rules.values()], rules)
        if formula.break_symmetry:
            self._order_variables(bodies)

    def _order_variables(self, bodies: list[Rule]) -> None:
        """A variable has rules just if an earlier one uses it. Of those not yet numbered, the next is used first."""
        formula, rules = self.formula, self._rules
        defined = [formula.any_of(rules[head, *body] for body in bodies) for head in self._variables]
        for rule, held in rules.items():
            for variable in variables_below(rule):
                formula.add(-held, defined[variable])
        for variable in self._variables[1:]:
            uses = self._uses(variable, variable)
            formula.add(-defined[variable], *uses)
            if variable + 1 in self._variables:
                formula.lexicographic(self._uses(variable + 1, variable), uses)

    def _uses(self, variable: int, numbered: int) -> list[int]:
        """How the first `numbered` variables use this one, whatever the numbers of the rest turn out to be."""
        partners = [*([known] for known in range(numbered)), list(self._variables[numbered:])]
        return [
            self.formula.any_of(self._rules[head, *(variable, partner)[::side]] for partner in group)
            for head in range(numbered)
            for side in (1, -1)
            for group in partners
        ]

    def _letter_cell(self, options: list[int]) -> Cell:
        rules = ([self._rules[head, letter] for letter in self._letters] for head in self._variables)
        return tuple(meet(self.formula, head_rules, options) for head_rules in rules)

    def _joined_cell(self, splits: list[tuple[Cell, Cell]]) -> Cell:
        formula = self.formula
        spells = [formula.any_of(formula.all_of([u[left], v[right]]) for u, v in splits) for left, right in self._pairs]
        rules = ([self._rules[head, *pair] for pair in self._pairs] for head in self._variables)
        return tuple(meet(formula, head_rules, spells) for head_rules in rules)

    def _parse(self, word: tuple[int, ...], cells: dict[tuple[int, ...], Cell]) -> None:
        """Fill in the cells of all parts of the word, given those of its letters."""
        for size in range(2, len(word) + 1):
            for start in range(len(word) - size + 1):
                if (part := word[start : start + size]) not in cells:
                    cells[part] = self._joined_cell([(cells[part[:cut]], cells[part[cut:]]) for cut in range(1, size)])

    def label(self, point: int) -> int:
        if not point:
            return self._empty_word
        word = tuple(self.domain.word(point))
        if word not in self._cells:
            for letter in word:
                self._cells[letter,] = tuple(self._rules[head, letter] for head in self._variables)
            self._parse(word, self._cells)
        return self._cells[word][0]

    def differ(self, other: Self) -> Callable[[Assignment], int]:
        word = UnknownWord(self.formula, self.domain, comparable_length(self.domain))
        self.formula.add(self.formula.xor(self._derives(word), other._derives(word)))
        return word.decode

    def _derives(self, word: UnknownWord) -> int:
        positions = tuple(range(len(word.letters)))
        self.formula.reserve(len(positions) ** 3 * len(self._pairs) // 2)
        cells: dict[tuple[int, ...], Cell] = {(at,): self._letter_cell(word.letters[at]) for at in positions}
        self._parse(positions, cells)
        by_length = [self._empty_word, *(cells[positions[: last + 1]][0] for last in positions)]
        return meet(self.formula, word.has_length, by_length)

    def decode(self, assignment: Assignment) -> Representation:
        rules = [rule for rule, held in self._rules.items() if assignment(held)]
        return Grammar.trimmed(self.domain, rules, assignment(self._empty_word))
