"""Runs of Figure 1 with a growing size and word length, for a target whose size is not known.

Unlike the paper's, this wrapper keeps the sample from run to run. No hypothesis is then asked twice, so no teacher
can stall it, and no counterexample is paid for twice.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from fractions import Fraction

from verifier.equivalence import figure_one
from verifier.equivalence.figure_one import Halt, Outcome, Round
from verifier.equivalence.oracles import Oracles
from verifier.equivalence.teachers import Teacher
from verifier.families.base import ConceptClass
from verifier.model.domain import Words
from verifier.model.errors import BadInput
from verifier.model.sample import NO_SAMPLE
from verifier.oracles.automatic import Automatic
from verifier.oracles.differences import is_wide

OracleMaker = Callable[[ConceptClass, ConceptClass | None], Oracles]
"""Makes the oracles for one run, from its class and its hypotheses (None: the class itself)."""

_MOST_WORDS = 1024
"""The word length follows long counterexamples only so far. Longer ones still join the sample."""
MOST_WORDS_APART = 2**14
"""Up to so many words, a run takes all those that tell its automata apart. Past that, it begins with shorter ones."""


@dataclass(frozen=True)
class Learner:
    """Figure 1 in its wrapper. `hypotheses` is None for the class itself, and `threshold` is that of line 15."""

    concepts: ConceptClass
    hypotheses: ConceptClass | None
    make_oracles: OracleMaker
    threshold: Fraction | None = None
    size_unknown: bool = False
    every_target: bool = False
    """Whether all targets are played at once, so that the run's words must tell them all apart."""

    def on_enough_words(self, stage: ConceptClass, longest: int = 0) -> tuple[ConceptClass, ConceptClass | None]:
        """The class and hypotheses of one run. Automata on very many words are cut, if possible to where all differ."""
        hypotheses, words = self.hypotheses, stage.domain
        if not isinstance(words, Words):
            return stage, hypotheses
        both = stage, hypotheses or stage
        are_automata = all(part.measure == "states" and part.size_bound is not None for part in both)
        if words.length is not None and (self.every_target or not (are_automata and is_wide(words))):
            return stage, hypotheses
        while longest and words.count_up_to(longest) > _MOST_WORDS:
            longest -= 1
        length = max(longest, *(self._length(part if words.length is None else _whole(part, words)) for part in both))
        length = min(length, words.length or length)
        return stage.cut(length), hypotheses and hypotheses.cut(length)

    def _length(self, automata: ConceptClass) -> int:
        apart = automata.table_domain
        assert isinstance(apart, Words)
        if apart.length is None:
            raise BadInput("only automata can be learnt on words of any length: use a class with a length")
        if self.every_target or apart.count_up_to(apart.length) <= MOST_WORDS_APART:
            return apart.length
        # NFAs can agree on exponentially long words. Such a counterexample then ends the run, and joins the sample.
        return min(apart.length, 2 * automata.enough_size() - 2)

    def oracles(self, stage: ConceptClass, longest: int = 0) -> Oracles:
        """The oracles of a run on the class `stage`, after counterexamples of up to `longest` letters."""
        return self.make_oracles(*self.on_enough_words(stage, longest))

    def learn(self, teacher: Teacher) -> Generator[tuple[ConceptClass, Round], None, Outcome]:
        """Yields each round with the class of its run, and returns the outcome of the last run."""
        concepts, sample, longest = self.concepts, NO_SAMPLE, 0
        size = concepts.within_bound(concepts.least_size)
        while True:
            stage = concepts.resized(size) if self.size_unknown else concepts
            rounds = figure_one.run(self.oracles(stage, longest), teacher, sample, self.threshold)
            try:
                while True:
                    yield stage, next(rounds)
            except StopIteration as stop:
                outcome: Outcome = stop.value
            sample = outcome.sample
            if outcome.halt is Halt.TOO_LONG and isinstance(concepts.domain, Words):
                longest = len(concepts.domain.word(max(sample)))
            elif outcome.halt is Halt.LEARNED or not self._can_grow(size, outcome):
                return outcome
            else:
                size += 1

    def _can_grow(self, size: int, outcome: Outcome) -> bool:
        if not self.size_unknown or size == self.concepts.size_bound:
            return False
        if outcome.halt is Halt.NO_CONCEPT:
            if self.concepts.bisect_sizes and Automatic(self.concepts).consistent(outcome.sample) is None:
                return False  # one call, in place of a run for each of the many sizes left
            return size < self.concepts.enough_size(outcome.sample)
        # A larger concept may yet be a hypothesis, but only if some hypothesis fits the sample.
        return (
            self.threshold is None
            and self.hypotheses is not None
            and Automatic(self.hypotheses).consistent(outcome.sample) is not None
            and (self.concepts.domain.size is None or size < self.concepts.enough_size())
        )


def _whole(automata: ConceptClass, words: Words) -> ConceptClass:
    return replace(automata, domain=words.cut(None))
