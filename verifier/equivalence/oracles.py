"""The oracles of Figure 1."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import ClassVar, Protocol

from verifier.families.base import ConceptClass, Representation
from verifier.families.tables import Table
from verifier.model import bits
from verifier.model.run import Spent
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles import guarantees
from verifier.oracles.automatic import AS_CHEAP_AS_A_PROBE, Automatic
from verifier.oracles.climbing import Climb
from verifier.oracles.differences import is_wide
from verifier.oracles.engine import EngineMaker, Enumerating, best_of
from verifier.oracles.surveying import CONFLICTS_PER_CALL, Surveyor, exact_tally
from verifier.oracles.tally import EXACT, Choice, Tally
from verifier.solvers.calls import conflicts_within

_STEPS_PER_ERROR = 2
"""On an estimated tally, a better share is worth a search if it is better by this part of the error."""


class Oracles(Protocol):
    """What the learner asks about Cons, the concepts that fit a sample."""

    @property
    def calls(self) -> int:
        """How much has been asked so far."""

    def is_empty(self, sample: Sample) -> bool:
        """Whether no concept fits the sample: line 4."""

    def is_single(self, sample: Sample) -> bool:
        """Whether just one concept fits the sample: line 6. Asked only when Cons is not empty."""

    def smallest(self, sample: Sample) -> Representation | None:
        """Line 7: a hypothesis for the one concept left, or None if the hypotheses miss it."""

    def tally(self, sample: Sample) -> Tally:
        """How Cons votes at each point."""

    def hypothesis(self, sample: Sample, tally: Tally, threshold: Fraction | None) -> Representation | None:
        """Line 15: one with a share of at least `threshold`, or without that the best. None if no share is enough."""


class Promises:
    """What is proved of a learner whose hypotheses include the target, before it is run. Here: nothing."""

    keeps_sample = False
    """Whether every hypothesis fits the sample."""

    @property
    def keeps_unanimous_labels(self) -> bool:
        """Whether every hypothesis also agrees with Cons wherever all of Cons agrees."""
        return False

    def state(self, sample: Sample, cons: int) -> Hashable:
        """All that the rest of the run depends on. `cons` identifies the concepts left."""
        return tuple(sample.items())

    def most_queries(self, concepts: int, points: int, threshold: Fraction | None) -> int | float:
        """A bound on the queries, with at most so many concepts left and so many counterexamples to come."""
        return math.inf

    def most_queries_after(self, sample: Sample) -> int | float:
        """A bound on the queries that follow this sample."""
        return math.inf


class EngineOracles(Promises):
    """The built-in oracles. `hypotheses` is None when they are the class itself.

    With `may_draw`, a class that is too large to count votes through random draws. The hypotheses go to
    `hypothesis_engine`, if there is one. The best share of draws is then sought only roughly, unless `thorough`.
    """

    improper: ClassVar[bool] = False
    """Whether the learner asks any function at all, whatever the hypotheses."""
    exhaustive: ClassVar[bool] = False
    """Whether it needs all of Cons, so that draws will not do."""
    random: ClassVar[bool] = False
    """Whether the seed changes its hypotheses even where Cons is counted."""
    least_share: ClassVar[Fraction] = Fraction(0)
    """The share that each of its hypotheses has, on any class."""
    keeps_sample = True

    def __init__(
        self,
        concepts: ConceptClass,
        hypotheses: ConceptClass | None,
        engine: EngineMaker,
        seed: int = 0,
        may_draw: bool = False,
        hypothesis_engine: EngineMaker | None = None,
        thorough: bool = False,
    ) -> None:
        self._seed, self._may_draw, self._thorough = seed, may_draw, thorough
        self.concepts = engine(concepts)
        self.hypotheses = self.concepts if hypotheses is None else (hypothesis_engine or engine)(hypotheses)
        self._latest: tuple[list[int], Sample, Tally] | None = None

    @cached_property
    def surveyor(self) -> Surveyor:
        """What estimates the tallies of the concepts."""
        engine = self.concepts
        return Surveyor(engine if isinstance(engine, Automatic) else Automatic(engine.concepts))

    @property
    def calls(self) -> int:
        return sum(engine.calls for engine in {self.concepts, self.hypotheses})

    def is_empty(self, sample: Sample) -> bool:
        return self.concepts.is_empty(sample)

    def _estimate(self, sample: Sample) -> Tally | None:
        """The tally of this round, if Cons is not listed."""
        tally = self._latest[2] if self._latest and self._latest[:2] == ([*sample], sample) else None
        return tally if tally and (tally.guarantee != EXACT or tally.members is None) else None

    def is_single(self, sample: Sample) -> bool:
        if (estimate := self._estimate(sample)) is None:
            return self.concepts.split(sample) is None
        if estimate.guarantee == EXACT:
            return estimate.total == 1
        # Where the solver cannot tell, line 15 asks a concept of Cons, which is the one if there is only one.
        with suppress(Spent), conflicts_within(CONFLICTS_PER_CALL):
            return not estimate.is_divided and self.concepts.split(sample) is None
        return False

    def smallest(self, sample: Sample) -> Representation | None:
        if self.hypotheses is self.concepts or self.hypotheses.concepts.holds_every_function:
            return self.concepts.smallest(sample)
        tally = self.tally(sample)
        if tally.error and (only := self.concepts.consistent(sample)):  # None must be a proof, so not from draws
            tally = exact_tally([only], tally.domain, sample)
        return EngineOracles.hypothesis(self, sample, tally, Fraction(1))

    def tally(self, sample: Sample) -> Tally:
        if self._latest is None or self._latest[:2] != ([*sample], sample):
            self._latest = [*sample], sample, self._survey(sample)
        return self._latest[2]

    def _survey(self, sample: Sample) -> Tally:
        if not self._may_draw or self.exhaustive or type(self.concepts) is Enumerating:
            return self.concepts.tally(sample)
        return self.surveyor.tally(sample, self.rng(sample), guarantees.round_risk(len(sample)))

    def rng(self, sample: Sample) -> Random:
        """Random numbers that depend on the seed and the round alone, so that a run can be replayed."""
        return Random(f"{self._seed} {len(sample)}")

    def hypothesis(self, sample: Sample, tally: Tally, threshold: Fraction | None) -> Representation | None:
        error = tally.error
        choices = [*self.choices(sample, tally, threshold)]
        if threshold is not None:
            threshold += tally.error - error  # a hard search for weak points makes the error larger
        if choices and choices[-1].share > 0 and choices[-1].share >= (threshold or 0):
            return choices[-1].hypothesis
        # Draws can miss the few concepts that agree with a hypothesis, so they do not rule it out.
        return self.hypotheses.consistent(sample) if threshold is None and tally.guarantee != EXACT else None

    def choices(self, sample: Sample, tally: Tally, enough: Fraction | None = None) -> Iterator[Choice]:
        """Hypotheses by growing share, up to the best. Any that contradicts the sample has share 0."""
        if self.hypotheses.concepts.holds_every_function:
            return iter([tally.judge(Table(tally.domain, bits.table_of(tally.majority)))])
        engine = self.hypotheses
        if (tally.members is None and not is_wide(tally.domain)) or not isinstance(engine, Automatic):
            return engine.improve(tally, sample, enough)
        may_list = engine is not self.concepts  # the concepts would not have been drawn if they could be listed
        if tally.members is not None and (
            not tally.error or (may_list and engine.lists_within(AS_CHEAP_AS_A_PROBE, sample))
        ):
            return engine.improve(tally, sample, enough)
        return self._climb(sample, tally, enough)

    def _climb(self, sample: Sample, tally: Tally, enough: Fraction | None) -> Iterator[Choice]:
        """The choices on a tally of draws, or on one with no table."""
        proper = self.hypotheses is self.concepts
        # A drawn concept is a good start, except where a member is quicker to construct than to choose.
        starts = proper and not self.concepts.concepts.construct_decides
        start = None
        if starts and tally.members:
            choice = best_of(tally.members, tally, enough)
            if enough is None and not self._thorough and choice.share + tally.error >= tally.majority_share:
                yield choice  # no function at all is better by more than the error
                return
            start = choice.hypothesis
        step = 1 if self._thorough else int(tally.error * tally.total / _STEPS_PER_ERROR)
        limit = CONFLICTS_PER_CALL if tally.error and enough is None and not self._thorough else None
        climb = Climb(self.hypotheses.concepts, tally, sample, max(1, tally.leeway, step), limit)
        try:
            yield from climb.choices(start, enough)
        finally:
            self.hypotheses.calls += climb.calls

    @property
    def keeps_unanimous_labels(self) -> bool:
        return True

    def state(self, sample: Sample, cons: int) -> Hashable:
        # The solver's choice among equal shares depends on the sample that it is given.
        by_solver = not self.hypotheses.concepts.holds_every_function and not self.hypotheses.has_listed(NO_SAMPLE)
        return sample if by_solver or not self.keeps_unanimous_labels else cons

    def most_queries(self, concepts: int, points: int, threshold: Fraction | None) -> int | float:
        if threshold is not None and concepts > 1:
            # The target has a share of 1/concepts. By a union bound, some concept also has 1/points, or a half.
            proper = self.hypotheses is self.concepts
            if threshold * (min(concepts, max(2, points)) if proper else concepts) > 1:
                return math.inf
        share = threshold or self.least_share
        if not share:
            return min(concepts, points + 1)
        queries = 1
        while concepts > 1 and queries <= points:
            concepts -= math.ceil(share * concepts)
            queries += 1
        return queries
