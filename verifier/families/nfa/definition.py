"""Nondeterministic finite automata with one start state and no empty moves. Size is the number of states.

With a word length, a concept is a language cut to that length. Without one it is the whole language.

Two NFAs of k states that differ do so on a word of at most 2^(k+1) - 3 letters. Their subset automata share the empty
set, so together they have 2^(k+1) - 1 states, and two states of a DFA with m states differ within m - 2 letters or
never.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

from verifier.encodings.formula import Formula
from verifier.families import automata, data
from verifier.families.automata import Automaton, Dfa, LanguageFitter, Nfa
from verifier.families.base import ConceptClass, Encoding, Listing, Progress, Representation
from verifier.families.dfa.definition import Dfas
from verifier.families.dfa.merging import merged_states
from verifier.families.nfa.encoding import NfaEncoding, separating_length, trimmed
from verifier.families.nfa.listing import afford_nfas, list_nfas
from verifier.model.domain import Words
from verifier.model.errors import BadInput
from verifier.model.sample import NO_SAMPLE, Sample


@dataclass(frozen=True)
class Nfas(ConceptClass):
    """The languages of nondeterministic automata with at most so many states."""

    domain: Words
    states: int | None = None

    name = "nfa"
    measure = "states"
    least_size = 1

    @property
    def table_domain(self) -> Words:
        if self.domain.length is not None:
            return self.domain
        return self.domain.cut(separating_length(self.domain, self.enough_size()))

    def enough_size(self, sample: Sample | None = None) -> int:
        # The tree of the prefixes of the accepted words accepts nothing else.
        proved = [] if self.domain.length is None else [Dfas(self.domain).enough_size()]
        if sample is not None:
            accepted = Sample((word, True) for word in sample.labelled(True))
            proved.append(len(automata.prefixes(self.domain, accepted)))
        if self.states is None and not proved:
            raise BadInput("there are infinitely many NFAs: bound the class, as in nfa:states=2")
        return self.within_bound(*proved)

    def count(self, sample: Sample) -> int | float | None:
        dfas = Dfas(self.domain, self.states)
        return dfas.count(sample) if self.states is None or dfas.holds_every_table(sample) else None

    @property
    def language_fitter(self) -> LanguageFitter:
        return LanguageFitter(_smaller_nfa, is_smallest=False)

    def construct(self, sample: Sample) -> Representation | None:
        found = as_nfa(automata.prefix_tree(self.domain, sample).minimal())
        return found if self.states is None or found.size <= self.states else None

    def rewritten(self, function: Representation, sample: Sample) -> Representation | None:
        if isinstance(function, Dfa):
            return as_nfa(function.minimal())
        return as_nfa(function) if isinstance(function, Automaton) else None

    def narrow_size(self, sample: Sample, lower: int, best: Representation | None) -> Iterator[Progress]:
        found = as_nfa(merged_states(self.domain, sample, lower))
        if found.size < (best.size if best else self.enough_size(sample) + 1):
            yield lower, found

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        if not Dfas(self.domain, self.states).holds_every_table(sample):
            afford_nfas(self, len(self.domain.letters), self.enough_size())
            return list_nfas(self, self.table_domain, self.enough_size(), sample)
        tables = Dfas(self.domain).listing(sample)
        return Listing(tables.matrix, lambda row: as_nfa(cast(Dfa, tables.representation(row))), smallest_first=False)

    def encode(self, formula: Formula, sample: Sample | None = None) -> Encoding:
        return NfaEncoding(formula, self.domain, self.enough_size(sample))

    def from_data(self, raw: Any) -> Representation:
        flags = data.items(data.field(raw, "accepting"))
        data.require(flags, "an automaton needs a start state")
        data.at_most(len(flags), self.states, self.measure)

        def moves(row: Any) -> tuple[tuple[int, ...], ...]:
            by_letter = map(data.items, data.items(row, len(self.domain.letters)))
            return tuple(tuple(data.integer(to, 0, len(flags) - 1) for to in targets) for targets in by_letter)

        rows = data.items(data.field(raw, "transitions"), len(flags))
        return Nfa(self.domain.cut(None), tuple(map(moves, rows)), tuple(map(data.flag, flags)))


def _smaller_nfa(given: Automaton, minimal: Dfa) -> Nfa:
    return min(as_nfa(minimal), as_nfa(given), key=lambda nfa: nfa.size)


def as_nfa(automaton: Automaton) -> Nfa:
    """The same automaton without the states that lie on no accepting path."""
    letters = range(len(automaton.domain.letters))
    moves = [[automaton.successors(state, letter) for letter in letters] for state in range(automaton.size)]
    return trimmed(automaton.domain, moves, automaton.accepting)
