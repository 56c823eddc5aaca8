"""Complete deterministic finite automata. Size is the number of states, and a sink counts.

With a word length, a concept is a language cut to that length. Without one it is the whole language: DFAs of j and
k states that differ do so on a word of at most j + k - 2 letters.

A smallest DFA for a sample is found in these steps. The methods are cited second-hand.

- The floor is a clique in Heule and Verwer's consistency graph: words of which each two have a suffix that the sample
  accepts after one and rejects after the other.
- The first automaton comes from evidence-driven state merging (Lang, Pearlmutter and Price), widened to a beam search
  while the result is large. Its budget is counted in work, so runs repeat.
- At each size the words of the clique end in states 0, 1, ..., and the other states are numbered breadth first
  (Ulyantsev, Zakirzyanov and Shalyto). The shortest words are required first, and the rest when a proposed automaton
  gets them wrong.
- Where the floor and the first automaton are four or more states apart, on 20 or more words, the compiled search of
  `branching` decides sizes up to 63 instead.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from verifier.encodings.formula import Formula
from verifier.families import automata, data
from verifier.families.automata import Dfa, LanguageFitter
from verifier.families.base import (
    CanonicalEncoder,
    ConceptClass,
    Encoding,
    ExactSearch,
    Listing,
    Ranking,
    Representation,
    Sharing,
)
from verifier.families.dfa.census import Census
from verifier.families.dfa.clique import distinct_prefixes
from verifier.families.dfa.encoding import DfaEncoding, require_apart
from verifier.families.dfa.identification import IdentificationEncoding
from verifier.families.dfa.listing import list_languages, rank_automata
from verifier.families.dfa.merging import merged_states
from verifier.families.everything import Everything
from verifier.model.domain import Words
from verifier.model.errors import BadInput
from verifier.model.sample import NO_SAMPLE, Sample

# With fewer words or fewer sizes to try, the solver is done before the compiled search has loaded.
FEWEST_WORDS_FOR_BRANCHING = 20
FEWEST_SIZES_FOR_BRANCHING = 4
_SIZES_FOR_BRANCHING = range(64)


@dataclass(frozen=True)
class Dfas(ConceptClass):
    """The languages of deterministic automata with at most so many states."""

    domain: Words
    states: int | None = None

    name = "dfa"
    measure = "states"
    least_size = 1

    @property
    def table_domain(self) -> Words:
        return self.domain if self.domain.length is not None else self.domain.cut(max(0, 2 * self.enough_size() - 2))

    def enough_size(self, sample: Sample | None = None) -> int:
        # The prefix tree of a sample fits it.
        proved = [] if sample is None else [len(automata.prefixes(self.domain, sample))]
        if self.domain.length is not None:
            proved.append(_states_for_every_table(self.domain, self.domain.length))
        if self.states is None and not proved:
            raise BadInput("there are infinitely many DFAs: bound the class, as in dfa:states=3")
        return self.within_bound(*proved)

    def holds_every_table(self, sample: Sample) -> bool:
        """Whether every function on the words is a concept, and the sample holds no longer word."""
        length = self.domain.length
        if length is None or not all(point in self.domain for point in sample):
            return False
        return self.enough_size() == _states_for_every_table(self.domain, length)

    def count(self, sample: Sample) -> int | float | None:
        if self.holds_every_table(sample):
            return Everything(self.domain).count(sample)
        if self.states is None:
            return math.inf
        return sum(int(group.sizes().sum()) for group in self._census.fitting(sample)) if self._keeps_apart else None

    @cached_property
    def _census(self) -> Census:
        return Census(self, self.domain, self.enough_size())

    @property
    def _keeps_apart(self) -> bool:
        """Whether distinct languages of the class are distinct concepts."""
        return self.states is not None and (self.domain.length is None or self.domain.length >= 2 * self.states - 2)

    def ranking(self, sample: Sample) -> Ranking | None:
        return rank_automata(self._census.fitting(sample), self.domain) if self._keeps_apart else None

    def size_floor(self, sample: Sample) -> int:
        return len(distinct_prefixes(self.domain, sample))

    def floor_reason(self, sample: Sample) -> tuple[str, ...]:
        return tuple(map(self.domain.name, distinct_prefixes(self.domain, sample)))

    def checked_floor(self, sample: Sample, reason: tuple[str, ...]) -> int:
        require_apart(self.domain, sample, self._roots(reason))
        return max(1, len(reason))

    def encode_checked(self, formula: Formula, sample: Sample, reason: tuple[str, ...], *, least: bool) -> Encoding:
        return IdentificationEncoding(formula, self.domain, self.enough_size(sample), self._roots(reason))

    def _roots(self, reason: tuple[str, ...]) -> list[int]:
        return sorted(map(self.domain.point, reason)) or [0]

    def exact_search(self, sample: Sample, sizes: range) -> ExactSearch | None:
        if len(sample) < FEWEST_WORDS_FOR_BRANCHING or sizes.stop - sizes.start < FEWEST_SIZES_FOR_BRANCHING:
            return None

        def find(states: int, _: Sharing) -> Dfa | None:
            from verifier.families.dfa.branching import fitting_automaton

            return fitting_automaton(self.domain, sample, states)

        return ExactSearch(_SIZES_FOR_BRANCHING, find)

    @property
    def language_fitter(self) -> LanguageFitter:
        return LanguageFitter(lambda _, minimal: minimal, is_smallest=True)

    def construct(self, sample: Sample) -> Representation | None:
        floor = self.size_floor(sample)
        if self.states is not None and self.states < floor:
            return None
        found = merged_states(self.domain, sample, floor)
        return found if self.states is None or found.size <= self.states else None

    def rewritten(self, function: Representation, sample: Sample) -> Representation | None:
        return function.minimal() if isinstance(function, Dfa) else None

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        if not self.holds_every_table(sample):
            languages = list_languages(self, self._census.fitting(sample), self.table_domain)
            return languages if self._keeps_apart else languages.distinct()
        tables = Everything(self.domain).listing(sample)

        def build(row: int) -> Representation:
            labels = map(tables.representation(row).label, range(self.domain.width))
            return automata.prefix_tree(self.domain, Sample(enumerate(labels))).minimal()

        return Listing(tables.matrix, build, smallest_first=False)

    def encode(self, formula: Formula, sample: Sample | None = None) -> Encoding:
        if sample is None:
            return _UnknownDfa(formula, self.domain, self.enough_size())
        roots = distinct_prefixes(self.domain, sample)
        return IdentificationEncoding(formula, self.domain, self.enough_size(sample), roots)

    @property
    def canonical_encoder(self) -> CanonicalEncoder | None:
        if not self.states or not self._keeps_apart:
            return None
        from verifier.families.canonical.automata import MinimalDfa

        return lambda formula: MinimalDfa(formula, self.domain, self.enough_size())

    def from_data(self, raw: Any) -> Representation:
        accepting = tuple(map(data.flag, data.items(data.field(raw, "accepting"))))
        data.require(accepting, "an automaton needs a start state")
        data.at_most(len(accepting), self.states, self.measure)
        transitions = tuple(
            tuple(data.integer(to, 0, len(accepting) - 1) for to in data.items(row, len(self.domain.letters)))
            for row in data.items(data.field(raw, "transitions"), len(accepting))
        )
        return Dfa(self.domain.cut(None), transitions, accepting)


class _UnknownDfa(DfaEncoding):
    is_whole = True


def _states_for_every_table(words: Words, length: int) -> int:
    """At each depth, one state per word or one per labelling of the words that can follow, whichever is fewer."""
    at_depth = (len(words.letters) ** depth for depth in range(length + 1))
    return sum(
        min(count, 1 << min(count.bit_length(), words.count_up_to(length - depth)))
        for depth, count in enumerate(at_depth)
    )
