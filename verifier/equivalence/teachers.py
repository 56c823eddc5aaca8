"""Teachers: they answer an equivalence query with a counterexample, or with None for YES."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Protocol

import numpy as np

from verifier.families.base import Representation
from verifier.model.bits import Indices
from verifier.model.domain import Domain
from verifier.model.errors import BadInput
from verifier.model.sample import Sample
from verifier.oracles.differences import least_difference, random_difference
from verifier.oracles.poll import Poll
from verifier.oracles.tally import Tally


@dataclass(frozen=True)
class Query:
    """An equivalence query, with what a teacher may know of the run so far."""

    hypothesis: Representation
    sample: Sample
    """The counterexamples so far."""
    tally: Tally
    """How the concepts that are left vote, on the points within the learner's word length."""


class Teacher(Protocol):
    """What `learn` needs of a teacher."""

    def counterexample(self, query: Query) -> int | None:
        """A point at which the hypothesis is wrong, or None for YES."""


Preference = Callable[[Query], Indices]
"""The points within the learner's word length, in the order in which a teacher would give them."""


def least_first(query: Query) -> Indices:
    """The points in the order of the domain."""
    return np.arange(query.tally.domain.width)


def least_helpful_first(query: Query) -> Indices:
    """The points, by how few concepts a counterexample there removes: those that agree with the hypothesis."""
    return np.argsort(query.tally.agreeing(query.tally.labels(query.hypothesis)), kind="stable")


def shuffled(seed: int) -> Preference:
    """A preference in random order, which depends only on the seed and the round."""
    return lambda query: np.random.default_rng([seed, len(query.sample)]).permutation(query.tally.domain.width)


def replaying(counterexamples: Sample) -> Preference:
    """A preference that gives these counterexamples, each in its turn."""
    points = list(counterexamples)
    return lambda query: np.concatenate([np.array(points[len(query.sample) :], np.intp), least_first(query)])


Search = Callable[[Query, Poll, Representation], int | None]
"""What a preference becomes with no table: the counterexample to a query, given its tally and the target."""


def search_named(teacher: str, seed: int) -> Search:
    """The search of the teacher `first` or `random`, and otherwise that of the adversary."""

    def search(query: Query, poll: Poll, target: Representation) -> int | None:
        if teacher == "first":
            return least_difference(query.hypothesis, target, poll.domain)
        if teacher == "random":
            return random_difference(
                query.hypothesis, target, poll.domain, Random(f"teacher {seed} {len(query.sample)}")
            )
        return poll.hardest_counterexample(query.hypothesis, target)

    return search


@dataclass(frozen=True)
class Honest:
    """Knows the target. Where the learner keeps to short words, it falls back on the least longer counterexample."""

    target: Representation
    domain: Domain
    preference: Preference
    search: Search | None = None

    def _within_length(self, query: Query) -> int | None:
        tally = query.tally
        if self.search and isinstance(tally, Poll) and not (self.target.needs_table or query.hypothesis.needs_table):
            return self.search(query, tally, self.target)
        wrong = tally.labels(query.hypothesis) != tally.labels(self.target)
        if not wrong.any():
            return None
        order = self.preference(query)
        return int(order[wrong[order].argmax()])

    def counterexample(self, query: Query) -> int | None:
        point = self._within_length(query)
        if point is None and self.domain.size != query.tally.domain.size:
            return least_difference(query.hypothesis, self.target, self.domain)
        return point


@dataclass(frozen=True)
class Supervised:
    """A user's own teacher, whose counterexamples must be points of the domain."""

    teacher: Teacher
    domain: Domain

    def counterexample(self, query: Query) -> int | None:
        point = self.teacher.counterexample(query)
        if point is not None and not (isinstance(point, int | np.integer) and int(point) in self.domain):
            raise BadInput(f"the teacher's counterexample {point!r} is not the number of a point in {self.domain}")
        return None if point is None else int(point)


@dataclass(frozen=True)
class Person:
    """Asks through `prompt`, which shows a text and returns the reply."""

    domain: Domain
    prompt: Callable[[str], str]

    def counterexample(self, query: Query) -> int | None:
        text = f"Is it {query.hypothesis} ? Type yes, or a point where it is wrong: "
        while (reply := self.prompt(text).strip()).lower() != "yes":
            try:
                point = self.domain.point(reply)
            except BadInput as error:
                text = f"{error}. Type yes, or a point: "
                continue
            if point not in query.sample:
                return point
            text = f"You said that {self.domain.name(point)} is {query.sample[point]:d}. Type yes, or another point: "
        return None
