"""The order in which sizes and groups are tried. No attempt is trusted to end, so each gets a share of the work.

The first scheme keeps the mistakes of a learner. For smaller ones, small groups of the class's symmetries are drawn at
random, and a decoder that respects one is sought: by local search up to 14 points, and otherwise by a SAT solver. Only
counting, and the solver with no symmetry, give lower bounds.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from math import comb

from verifier.dimensions.compression.decoder import Decoder
from verifier.dimensions.compression.local_search import MOST_POINTS, scheme_by_local_search
from verifier.dimensions.compression.samples import Samples, Scheme
from verifier.dimensions.compression.solving import search_for
from verifier.dimensions.compression.subgroups import Subgroup, Subgroups
from verifier.model.pacing import Patience
from verifier.model.run import UNITS_PER_STEP, Spent

_POINTS_WITHOUT_SYMMETRY = 4
# Work is in the units of a `Budget`.
_LEAST_WORK, _WORK_PER_CLAUSE, _WORK_BETWEEN_DRAWS = 5 * 10**7, 10**4, 10**9
_HOPELESS_WORK = 10**18
_CHAINS_PER_DRAW = 30
_GROWTH = 3
"""Of the work for an attempt each time that it runs out, and of the price of work from one size to the next."""


@dataclass
class _Attempt:
    group: Subgroup | None
    """None for the complete search."""
    work: int

    @property
    def rank(self) -> float:
        """The lowest goes first. Large groups take the least work, and those that fix little succeed most often."""
        return self.work * (self.group.rigidity**2 if self.group else 1)


@dataclass
class _Queue:
    """The attempts at one size: either the complete search alone, or those with symmetries."""

    size: int
    attempts: list[_Attempt] = field(default_factory=list)
    work_done: int = 0

    @property
    def first(self) -> _Attempt:
        return min(self.attempts, key=lambda attempt: attempt.rank)


class Attempts:
    """Narrows the sizes from `lower` to `upper`, of which the last is known to have a scheme."""

    def __init__(self, samples: Samples, lower: int, upper: int, seed: int) -> None:
        self._samples, self._seed = samples, seed
        self.lower, self.upper = lower, upper
        self.scheme: Scheme | None = None
        self.hard_samples: list[int] | None = None
        """No scheme that is smaller than `lower` serves them all."""
        sizes = list(takewhile(lambda size: self._first_attempt(size, None).work < _HOPELESS_WORK, range(lower, upper)))
        self._complete = [_Queue(size, [self._first_attempt(size, None)]) for size in sizes]
        self._symmetric = [_Queue(size) for size in sizes]
        self._work_until_draw = 0

    @cached_property
    def _subgroups(self) -> Subgroups:
        return Subgroups(self._samples, self._seed)

    def improvements(self) -> Iterator[None]:
        """Pauses whenever a bound has moved, and ends when they meet. Raises `Spent`."""
        while (before := (self.lower, self.upper))[0] < self.upper:
            if self._work_until_draw <= 0 and self._samples.width > _POINTS_WITHOUT_SYMMETRY:
                groups, self._work_until_draw = self._subgroups.draw(_CHAINS_PER_DRAW), _WORK_BETWEEN_DRAWS
                for queue in self._symmetric:
                    queue.attempts += (self._first_attempt(queue.size, group) for group in groups)
            queues = [each for each in self._symmetric + self._complete if self.lower <= each.size < self.upper]
            if not queues:
                raise Spent
            self._work_on(min((queue for queue in queues if queue.attempts), key=self._price))
            if (self.lower, self.upper) != before:
                yield

    def _first_attempt(self, size: int, group: Subgroup | None) -> _Attempt:
        """It gets about twice the work that it takes to set up the formula."""
        samples = self._samples
        clauses = samples.width * sum(comb(samples.width, kept) for kept in range(size + 1))
        orbits = len(samples.concepts) // (len(group) if group else 1) + 2
        return _Attempt(group, _LEAST_WORK + clauses * orbits * _WORK_PER_CLAUSE)

    def _price(self, queue: _Queue) -> int:
        """What its work will have cost after its next attempt."""
        factor: int = _GROWTH ** (queue.size - self.lower)
        return (queue.work_done + queue.first.work) * factor

    def _work_on(self, queue: _Queue) -> None:
        attempt = queue.first
        with (patience := Patience(attempt.work // UNITS_PER_STEP)).lasting():
            self._attempt(queue.size, attempt.group)
            queue.attempts.remove(attempt)
        attempt.work *= _GROWTH if patience.ran_out else 1
        queue.work_done += patience.steps_taken * UNITS_PER_STEP
        self._work_until_draw -= patience.steps_taken * UNITS_PER_STEP

    def _attempt(self, size: int, group: Subgroup | None) -> None:
        if group is None:
            search = search_for(Decoder(self._samples, size))
            if (scheme := search.scheme()) is None:
                self.lower, self.hard_samples = size + 1, search.required
        else:
            scheme = symmetric_scheme(self._samples, size, group)
        if scheme is not None:
            self.upper, self.scheme = size, scheme


def symmetric_scheme(samples: Samples, size: int, group: Subgroup) -> Scheme | None:
    """A scheme that respects the group, or None if the search gives that up. Raises `Spent`."""
    if not group.has_room(samples.concepts, samples.all_keys(size)):
        return None
    if not (decoder := Decoder(samples, size, group)).can_match():
        return None
    return scheme_by_local_search(decoder) if _suits_local_search(samples) else search_for(decoder).scheme()


def _suits_local_search(samples: Samples) -> bool:
    return samples.form != "stable" and samples.width <= MOST_POINTS
