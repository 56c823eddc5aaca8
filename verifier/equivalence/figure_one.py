"""Gavaldà's Figure 1, as two pure steps and the loop that joins them to a teacher.

One repair: a counterexample longer than the learner's word length need not shrink Cons, so it ends the run.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from verifier.equivalence.oracles import Oracles
from verifier.equivalence.teachers import Query, Teacher
from verifier.families.base import Representation
from verifier.model.errors import BadInput
from verifier.model.run import tick
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.surveying import exact_tally
from verifier.oracles.tally import EXACT, Tally


class Halt(Enum):
    """Why a run ends."""

    LEARNED = "the teacher said YES"
    NO_CONCEPT = "no concept of this size fits the sample"
    TOO_LONG = "the counterexample is longer than the word length"
    NO_HYPOTHESIS = "every hypothesis has a fingerprint"
    UNDECIDED = "the draws guarantee no hypothesis its share, which proves nothing about Cons"


@dataclass(frozen=True)
class Ask:
    """The learner's next query, and the vote of Cons behind it."""

    hypothesis: Representation
    tally: Tally
    only: bool
    """Line 8: the hypothesis is the one concept left."""


@dataclass(frozen=True)
class Round:
    """A query with its counterexample, which is None for YES."""

    ask: Ask
    counterexample: int | None
    oracle_calls: int


@dataclass(frozen=True)
class Outcome:
    """How a run ended, with all its counterexamples and the query that got the YES, if one did."""

    halt: Halt
    sample: Sample
    representation: Representation | None = None


def line_15_threshold(q: Fraction) -> Fraction:
    """The least share of Cons that line 15 accepts, for the paper's q."""
    return 1 / (16 * q)


def decide(oracles: Oracles, sample: Sample, threshold: Fraction | None = None) -> Ask | Halt:
    """The next query after this sample, or the reason to halt: lines 4 to 17.

    The hypothesis has a share of at least `threshold`, or without one the best worst-case share.
    """
    if oracles.is_empty(sample):
        return Halt.NO_CONCEPT
    tally = oracles.tally(sample)
    only = oracles.is_single(sample)
    # A share of draws must clear the threshold by as much as it may be wrong. The paper's own test allows for that.
    needed = None if threshold is None else threshold + (0 if tally.q else tally.error)
    if not only and tally.error and needed is not None and needed > 1:
        return Halt.UNDECIDED
    hypothesis = oracles.smallest(sample) if only else oracles.hypothesis(sample, tally, needed)
    if hypothesis is not None:
        estimated = tally.guarantee != EXACT
        return Ask(hypothesis, exact_tally([hypothesis], tally.domain, sample) if only and estimated else tally, only)
    return Halt.NO_HYPOTHESIS if only or threshold is None or tally.guarantee == EXACT else Halt.UNDECIDED


def absorb(ask: Ask, sample: Sample, counterexample: int) -> tuple[Sample, Halt | None]:
    """The sample with this counterexample to `ask`, and the reason to halt if there is one: lines 12, 22 and 23."""
    sample = sample.plus(counterexample, not ask.hypothesis.label(counterexample))
    if counterexample not in ask.tally.domain:
        return sample, Halt.TOO_LONG
    return sample, Halt.NO_CONCEPT if ask.only else None


def run(
    oracles: Oracles, teacher: Teacher, sample: Sample = NO_SAMPLE, threshold: Fraction | None = None
) -> Generator[Round, None, Outcome]:
    """Yields the rounds of one run from `sample` on, and returns its outcome. `threshold` is as in `decide`."""
    while True:
        tick()
        calls = oracles.calls
        ask = decide(oracles, sample, threshold)
        if isinstance(ask, Halt):
            return Outcome(ask, sample)
        counterexample = teacher.counterexample(Query(ask.hypothesis, sample, ask.tally))
        if counterexample is not None and sample.get(counterexample) == ask.hypothesis.label(counterexample):
            raise BadInput(f"the teacher contradicts its earlier answer at {ask.tally.domain.name(counterexample)}")
        yield Round(ask, counterexample, oracles.calls - calls)
        if counterexample is None:
            return Outcome(Halt.LEARNED, sample, ask.hypothesis)
        sample, halt = absorb(ask, sample, counterexample)
        if halt:
            return Outcome(halt, sample)
