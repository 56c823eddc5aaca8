"""Context-free grammars in Chomsky normal form. Size is the number of rules, and the empty word counts as one.

Equivalence of grammars is undecidable, so whatever compares concepts needs a word length. Fitting a sample does not.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from verifier.encodings.formula import Formula
from verifier.families import data
from verifier.families.automata import Automaton
from verifier.families.base import ConceptClass, Encoding, Listing, Progress, Representation
from verifier.families.cfg.encoding import CfgEncoding, comparable_length
from verifier.families.cfg.grammars import Grammar, Rule
from verifier.families.cfg.listing import list_grammars
from verifier.families.everything import Everything
from verifier.model import bits
from verifier.model.domain import Words
from verifier.model.sample import NO_SAMPLE, Sample


@dataclass(frozen=True)
class Cfgs(ConceptClass):
    """The languages of context-free grammars within the bounds on variables and rules."""

    domain: Words
    variables: int | None = None
    rules: int | None = None

    name = "cfg"
    measure = "rules"

    @property
    def table_domain(self) -> Words:
        return self.domain.cut(comparable_length(self.domain))

    def enough_size(self, sample: Sample | None = None) -> int:
        # One derivation of each accepted word is enough, and that of m > 0 letters has 2m - 1 steps.
        letters = len(self.domain.letters)
        if sample is None:
            lengths = [(size, letters**size) for size in range(comparable_length(self.domain) + 1)]
        else:
            lengths = [(len(self.domain.word(point)), 1) for point in sample.labelled(True)]
        proved = [sum(max(1, 2 * size - 1) * words for size, words in lengths)]
        if self.variables is not None:
            proved.append(self.variables**3 + self.variables * letters + (self.variables > 0))
        return self.within_bound(*proved)

    def _enough_variables(self, rules: int) -> int:
        """A useful variable has a rule of its own."""
        return max(rules, 1) if self.variables is None else min(max(rules, 1), self.variables)

    @property
    def _is_unbounded(self) -> bool:
        return self.variables is None and self.rules is None

    def count(self, sample: Sample) -> int | None:
        return Everything(self.table_domain).count(sample) if self._is_unbounded else None

    def construct(self, sample: Sample) -> Representation | None:
        return self._if_member(_finite_language(self.domain, sample.labelled(True)))

    def rewritten(self, function: Representation, sample: Sample) -> Representation | None:
        if isinstance(function, Automaton):
            return self._if_member(_regular_language(function))
        return self._if_member(function) if isinstance(function, Grammar) else None

    def narrow_size(self, sample: Sample, lower: int, best: Representation | None) -> Iterator[Progress]:
        from verifier.families.dfa.merging import merged_states

        found = self.rewritten(merged_states(self.domain, sample, 1), sample)
        if found and (best is None or found.size < best.size):
            yield lower, found

    def _if_member(self, found: Grammar) -> Grammar | None:
        bounds = (found.size, self.rules), (len(found.variables), self.variables)
        return found if all(bound is None or amount <= bound for amount, bound in bounds) else None

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        words = self.table_domain
        if self._is_unbounded:
            matrix = Everything(words).listing(sample).matrix
            return Listing(
                matrix, lambda row: _finite_language(words, bits.members(matrix.table(row))), smallest_first=False
            )
        rules = self.enough_size()
        return list_grammars(self, words, self._enough_variables(rules), rules).agreeing(sample)

    def encode(self, formula: Formula, sample: Sample | None = None) -> Encoding:
        rules = self.enough_size(sample)
        return CfgEncoding(formula, self.domain, self._enough_variables(rules), rules)

    def from_data(self, raw: Any) -> Representation:
        rules = []
        for listed in data.items(data.field(raw, "rules")):
            rule = tuple(data.integer(symbol, 0) for symbol in data.items(listed))
            is_rule = len(rule) == 3 or (len(rule) == 2 and rule[1] < len(self.domain.letters))
            data.require(is_rule, "a rule leads to one letter or to two variables")
            rules.append(rule)
        found = Grammar(self.domain.cut(None), tuple(rules), data.flag(data.field(raw, "empty_word")))
        data.at_most(found.size, self.rules, self.measure)
        data.at_most(len(found.variables), self.variables, "variables")
        return found


def _finite_language(words: Words, accepted: list[int]) -> Grammar:
    """A grammar for just these words, with a variable for each letter and each proper prefix."""
    # A variable is numbered as the word that it derives, which leaves 0 for the start.
    letters = len(words.letters)
    rules: list[Rule] = [(letter + 1, letter) for letter in range(letters)]
    seen: set[int] = set()
    for word in filter(None, accepted):
        head = 0
        while head not in seen and word > letters:
            word, letter = divmod(word - 1, letters)
            rules.append((head, word, letter + 1))
            seen |= {head} - {0}
            head = word
        if not head:
            rules.append((0, word - 1))
    return Grammar.trimmed(words, rules, 0 in accepted)


def _regular_language(automaton: Automaton) -> Grammar:
    """A grammar for the automaton's language, with a variable for each state and each letter."""
    states, letters = automaton.size, range(len(automaton.domain.letters))
    rules: list[Rule] = [(states + letter, letter) for letter in letters]
    for state, letter in product(range(states), letters):
        for to in automaton.successors(state, letter):
            rules.append((state, states + letter, to))
            if automaton.accepting[to]:
                rules.append((state, letter))
    return Grammar.trimmed(automaton.domain, rules, automaton.accepting[0])
