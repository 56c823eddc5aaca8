"""What happens once a listing is refused: the solver finds the concepts if they seem few enough.

Their number is guessed in a few dozen calls, by Knuth's estimate of the size of a tree.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from verifier.families.base import ConceptClass, Representation
from verifier.model import limits
from verifier.model.domain import Words
from verifier.model.errors import TooLarge, TooLargeForMemory
from verifier.model.run import current_run
from verifier.model.sample import Sample
from verifier.oracles import models
from verifier.oracles.solving import Solving

Found = TypeVar("Found")

_CALLS_ON_LABELS = 2**17
"""Seconds to a minute of solving, where every label is in the formula."""
_CALLS_ON_TWO_COPIES = 2**12
"""The same on a wider domain, where each concept takes calls on two copies."""
_LEAST_SECONDS_FOR_A_CLASS = 4
"""What either number of calls takes at best."""
_CALLS_WITH_A_SAMPLE = 2**30
"""Days of solving. What a sample leaves is refused only where the count would in effect never end."""
_MOST_POINTS = 2**64
"""On a larger domain even a few concepts are slow to tell apart."""
_MOST_CLAUSES_FOR_A_GUESS = 10**6
_SLACK = 2
"""A job that seemed within reach may take so many times the calls that it was thought worth."""


def counts(solving: Solving, sample: Sample, refusal: TooLarge) -> Iterator[int | float]:
    """As `Solving.counts`. If there are too many concepts, raises the listing's `refusal` with what would work."""
    return _within_reach(solving, sample, refusal, solving.counts, counting=True)


def members(solving: Solving, sample: Sample, refusal: TooLarge) -> Iterator[Representation]:
    """As `Solving.concepts_fitting`, and refused as `counts` is."""
    return _within_reach(solving, sample, refusal, solving.concepts_fitting, counting=False)


def _within_reach(
    solving: Solving, sample: Sample, refusal: TooLarge, search: Callable[[Sample], Iterator[Found]], *, counting: bool
) -> Iterator[Found]:
    try:
        most_calls = _most_calls(solving, sample, counting=counting)
        if most_calls == math.inf or _seems_within(int(most_calls), solving, sample):
            for found in search(sample):
                yield found
                if solving.calls > _SLACK * most_calls:
                    break
            else:
                return
    except TooLargeForMemory:
        raise
    except TooLarge:  # the limits of a formula say less about the cause than those of the listing
        raise type(refusal)("; ".join([str(refusal), *_shorter_words(solving.concepts)])) from None
    concepts, cause = solving.concepts, str(refusal)
    if (concepts.domain.size or 0) > limits.TABLE_POINTS.value:  # raising that limit would only lead to the next
        cause = f"{concepts} has too many concepts to list or to find one by one; use a smaller class"
    inexact = _inexact_counts(concepts, sample) if counting else ()
    raise type(refusal)("; ".join([cause, *_shorter_words(concepts), *inexact]))


def _most_calls(solving: Solving, sample: Sample, *, counting: bool) -> float:
    """The solver calls that the job is worth.

    Under a time limit a count is worth any number, since each raises its lower bound. Part of a listing is worth
    nothing, so that gets as many as could be made in the time.
    """
    usual = _CALLS_WITH_A_SAMPLE if sample else _calls_for_a_class(solving)
    if (seconds := current_run().seconds_left) == math.inf:
        return usual
    return math.inf if counting else max(usual, _calls_for_a_class(solving) * seconds / _LEAST_SECONDS_FOR_A_CLASS)


def _calls_for_a_class(solving: Solving) -> int:
    return _CALLS_ON_LABELS if solving.blocks_labels else _CALLS_ON_TWO_COPIES


def seem_few(solving: Solving, sample: Sample) -> bool:
    """A quick guess at whether the solver would find all the concepts that fit the sample within a minute."""
    return _seems_within(_calls_for_a_class(solving), solving, sample)


def _seems_within(calls: int, solving: Solving, sample: Sample) -> bool:
    """A quick guess at whether so many calls will do. It only chooses between trying and refusing.

    Where no guess is quick, a sample is tried and a whole class is not.
    """
    concepts = solving.concepts
    with suppress(TooLarge):
        if (known := concepts.count(sample)) is not None:
            return known <= calls
    if (concepts.domain.size or math.inf) > _MOST_POINTS and not solving.blocks_labels:
        return bool(sample)
    unlabelled = (concepts.table_domain.size or math.inf) - len(sample)
    if unlabelled <= math.log2(calls):
        return True
    with suppress(TooLarge), limits.CLAUSES.lowered(_MOST_CLAUSES_FOR_A_GUESS):
        return solving.seems_at_most(calls, sample)
    return bool(sample)


def _shorter_words(concepts: ConceptClass) -> Iterator[str]:
    """Advice for automata: the greatest length at which even the class of all functions is within reach."""
    if isinstance(words := concepts.domain, Words) and concepts.measure == "states":
        most_words = int(math.log2(_CALLS_ON_LABELS))
        length = max(length for length in range(most_words) if words.count_up_to(length) <= most_words)
        if length and (words.length is None or length < words.length):
            yield f"with length={length} the solver can find every concept"


def _inexact_counts(concepts: ConceptClass, sample: Sample) -> Iterator[str]:
    """Advice for a count: the options that would still give an answer."""
    with suppress(TooLarge):
        if concepts.ranking(sample):  # hashing, the other way to estimate, is slow on so many concepts
            yield "--approximate estimates the count"
    if models.is_canonical(concepts):
        yield "--engine sat tries larger decision diagrams"
    yield "--time-limit gives a lower bound"
