"""Choosing an engine, question by question."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import TypeVar

from verifier.families.base import ConceptClass, Listing, Progress, Representation
from verifier.model import limits
from verifier.model.bounds import Ground
from verifier.model.errors import OutOfMemory, TooLarge, unknown_name
from verifier.model.run import current_run
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles import models, reach
from verifier.oracles.engine import EngineMaker, Enumerating, Split
from verifier.oracles.solving import FEW, Solving
from verifier.oracles.tally import Choice, Tally

Result = TypeVar("Result")

# In words of listing work, of which a second does some 2^24.
_AS_CHEAP_AS_A_SOLVER_CALL = 2**18
AS_CHEAP_AS_A_PROBE = 2**24
"""Up to here a class is listed for a count or a tally, before the solver looks whether the concepts are few."""

_WORK_FOR_A_SMALLER_SIZE = 2**20

_MOST_PROBED_POINTS = 64
_MOST_SMALLER_SIZES = 16


class Automatic(Enumerating):
    """Lists the class where that is cheap or already done, and otherwise asks the solver."""

    def __init__(self, concepts: ConceptClass) -> None:
        super().__init__(concepts)
        self._solving = Solving(concepts)

    def lists_within(self, work: int, sample: Sample, *, stop_at_memory_limit: bool = False) -> bool:
        """Whether the listing for the sample is made, after a try that may take `work` words of listing work.

        With `stop_at_memory_limit`, a listing that only the memory limit prevents ends the work.
        """
        if self.has_listed(sample):
            return True
        if self.concepts.size_bound is None and self.concepts.domain.size is None:
            return False
        try:
            with limits.LISTING_WORK.lowered(work):
                self.keep_listing(sample, self.concepts.listing(sample))
        except TooLarge as refusal:
            if stop_at_memory_limit and isinstance(refusal, OutOfMemory):
                raise
        return self.has_listed(sample)

    def solver_steps(self, ask: Callable[[Solving], Iterator[Result]]) -> Iterator[Result]:
        """What `ask` yields when given the solver's engine, whose calls and ground become this engine's."""
        self.ground = Ground.SOLVER
        try:
            yield from ask(self._solving)
        finally:
            self.calls += self._solving.calls
            self._solving.calls = 0

    def solver_answer(self, ask: Callable[[Solving], Result]) -> Result:
        """As `solver_steps`, for a question with one answer."""
        (result,) = self.solver_steps(lambda solving: iter([ask(solving)]))
        return result

    def _solved_or_listed(
        self, sample: Sample, solved: Iterator[Result], listed: Callable[[], Iterator[Result]]
    ) -> Iterator[Result]:
        """The solver's results, or those from a listing if the formula turns out too large and the listing is not."""
        try:
            yield from solved
        except TooLarge:
            if not self.lists_within(limits.LISTING_WORK.value, sample):
                raise
            self.ground = Ground.EXHAUSTION
            yield from listed()

    def _decide(self, sample: Sample, solved: Callable[[Sample], Result], listed: Callable[[Sample], Result]) -> Result:
        if self.lists_within(_AS_CHEAP_AS_A_SOLVER_CALL, sample):
            return listed(sample)
        by_solver = self.solver_steps(lambda _: map(solved, [sample]))
        (result,) = self._solved_or_listed(sample, by_solver, lambda: map(listed, [sample]))
        return result

    def consistent(self, sample: Sample) -> Representation | None:
        return self._decide(sample, self._solving.consistent, super().consistent)

    def some_member(self, sample: Sample) -> Representation | None:
        concepts = self.concepts
        has_search = type(concepts).narrow_size is not ConceptClass.narrow_size
        if has_search and not self.lists_within(_AS_CHEAP_AS_A_SOLVER_CALL, sample):
            if built := concepts.construct(sample):
                return built
            for lower, member in concepts.narrow_size(sample, concepts.size_floor(sample), None):
                if member or lower > concepts.enough_size(sample):
                    return member
        return self.consistent(sample)

    def is_empty(self, sample: Sample) -> bool:
        if self.concepts.construct_decides and not self.has_listed(sample):
            return self.concepts.construct(sample) is None
        return super().is_empty(sample)

    def split(self, sample: Sample) -> Split | None:
        return self._decide(sample, self._solving.split, super().split)

    def shrink(self, sample: Sample) -> Iterator[Progress]:
        listed = partial(super().shrink, sample)
        if self.lists_within(_AS_CHEAP_AS_A_SOLVER_CALL, sample) and self.listing(sample).smallest_first:
            return listed()
        return self._solved_or_listed(sample, self._shrink_by_search(sample), listed)

    def _shrink_by_search(self, sample: Sample) -> Iterator[Progress]:
        for progress in self.solver_steps(lambda solving: solving.shrink(sample, by_family=True)):
            self.ground = Ground.SOLVER if self._solving.calls else Ground.EXHAUSTION
            yield progress

    def improve(self, tally: Tally, sample: Sample, enough: Fraction | None = None) -> Iterator[Choice]:
        listed = partial(super().improve, tally, sample, enough)
        if self.lists_within(AS_CHEAP_AS_A_PROBE, sample):
            return listed()
        by_solver = self.solver_steps(lambda solving: solving.improve(tally, sample, enough))
        return self._solved_or_listed(sample, by_solver, listed)

    def _count_by_structure(self, sample: Sample, work: int) -> int | float | None:
        with suppress(TooLarge), limits.LISTING_WORK.lowered(work):
            self.ground = Ground.ARGUMENT
            return self.concepts.count(sample)
        return None

    def count_if_cheap(self, sample: Sample, work: int | None = None) -> int | float | None:
        """The count, if a small listing or diagram gives it, or the family's structure within so much `work`."""
        if (known := self._count_by_structure(sample, work or limits.LISTING_WORK.value)) is not None:
            return known
        worth_a_diagram = models.is_canonical(self.concepts) and not self.lists_within(
            _AS_CHEAP_AS_A_SOLVER_CALL, sample
        )
        if worth_a_diagram and (known := self._count_by_diagram(sample, models.FEW_NODES)) is not None:
            return known
        self.ground = Ground.EXHAUSTION
        return len(self.listing(sample)) if self.lists_within(AS_CHEAP_AS_A_PROBE, sample) else None

    def _count_by_diagram(self, sample: Sample, nodes: int) -> int | None:
        self.ground = Ground.SOLVER
        return models.count_by_diagram(self.concepts, sample, nodes)

    def counts(self, sample: Sample) -> Iterator[int | float]:
        if (known := self.count_if_cheap(sample, AS_CHEAP_AS_A_PROBE if sample else None)) is not None:
            yield known
            return
        if floor := self.count_of_smaller(sample):
            yield floor
        yield from (found for found in self._costly_counts(sample) if found >= floor)

    def count_of_smaller(self, sample: Sample) -> int:
        """Under a time limit, a lower bound on the count: that of the largest size that is cheap. Otherwise 0."""
        concepts, floor = self.concepts, 0
        if current_run().seconds_left == math.inf or not concepts.measure:
            return floor
        sizes = range(concepts.least_size, min(concepts.size_bound or _MOST_SMALLER_SIZES, _MOST_SMALLER_SIZES))
        with suppress(TooLarge), limits.LISTING_WORK.lowered(_WORK_FOR_A_SMALLER_SIZE):
            for smaller in map(concepts.resized, sizes):
                known = smaller.count(sample)
                floor = len(smaller.listing(sample)) if known is None else int(known)
        self.ground = Ground.EXHAUSTION
        return floor

    def _costly_counts(self, sample: Sample) -> Iterator[int | float]:
        found: int | float = 0
        if sample or (self.concepts.domain.size or math.inf) <= _MOST_PROBED_POINTS:
            # There may be so few concepts that the solver beats listing them all.
            with suppress(TooLarge):
                for found in self.solver_steps(lambda solving: _until_many(solving.counts(sample))):
                    yield found
                if found < FEW:
                    return
        known = self._count_by_structure(sample, limits.LISTING_WORK.value) if sample else None
        if known is not None or (known := self._count_by_diagram(sample, models.MANY_NODES)) is not None:
            yield known
            return
        try:
            listing = self.concepts.listing(sample)
        except TooLarge as refusal:
            counts = self.solver_steps(partial(reach.counts, sample=sample, refusal=refusal))
            yield from (more for more in counts if more >= found)
        else:
            self.ground = Ground.EXHAUSTION
            yield len(listing)

    def _list(self, sample: Sample) -> Listing:
        try:
            return self.concepts.listing(sample)
        except TooLarge as refusal:
            return self._solving.collect(self.solver_steps(partial(reach.members, sample=sample, refusal=refusal)))


def listing_of(concepts: ConceptClass) -> Listing:
    """Every concept: by the family's own listing, or else by the solver if they seem few enough."""
    return Automatic(concepts).listing(NO_SAMPLE)


def _until_many(counts: Iterator[int | float]) -> Iterator[int | float]:
    for found in counts:
        yield found
        if found >= FEW:
            return


ENGINES: dict[str, EngineMaker] = {"auto": Automatic, "enumerate": Enumerating, "sat": Solving}


def engine_named(name: str) -> EngineMaker:
    """What makes the engine of this name for a class. An unknown name is `BadInput`."""
    if name not in ENGINES:
        raise unknown_name("engine", name, ENGINES)
    return ENGINES[name]
