"""The smallest automaton for a whole language, with no limit on the length of its words.

For a DFA it is the subset construction and then Hopcroft's algorithm, and the checker minimises the language itself.
For an NFA, each size is fitted to a finite sample, which gains the first word on which the result differs from the
language. A certificate has the refutations on that sample.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from verifier.families.automata import Automaton
from verifier.families.base import ConceptClass, Representation
from verifier.families.comparison import first_difference
from verifier.model.bounds import Ground
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.engine import EngineMaker


class Stage(NamedTuple):
    """What is known so far of the fewest states that accept a language."""

    lower: int | float
    """No member with fewer states accepts the language. Infinite if no member does."""
    ground: Ground
    best: Representation | None
    sample: Sample = NO_SAMPLE
    """For NFAs, words labelled by the language that no member below `lower` fits."""


def shrink_language(family: ConceptClass, language: Automaton, engine_for: EngineMaker) -> Iterator[Stage]:
    """Ever closer bounds on the fewest states of a member that accepts exactly the language. The last ones meet."""
    fitter, minimal = family.language_fitter, language.deterministic().minimal()
    assert fitter is not None
    known = fitter.member(language, minimal)
    best = known if family.within_bound(known.size) == known.size else None
    if fitter.is_smallest:
        yield Stage(best.size if best else math.inf, Ground.ARGUMENT, best)
        return
    sample, ground = NO_SAMPLE, Ground.DEFINITION
    for size in range(1, family.within_bound(known.size - 1) + 1):
        yield Stage(size, ground, best, sample)
        engine = engine_for(family.resized(size))
        # There are finitely many NFAs of this size, and each word that is added rules out one more.
        while found := engine.consistent(sample):
            if (word := first_difference(found, minimal, family.domain)) is None:
                yield Stage(size, ground, found, sample)
                return
            sample = sample.plus(word, minimal.label(word))
        ground = engine.ground
    yield Stage(best.size if best else math.inf, ground, best, sample)
