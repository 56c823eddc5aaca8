"""The target on which a learner asks the most of one teacher, found by playing against all targets at once."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from verifier.equivalence import figure_one
from verifier.equivalence.figure_one import Halt
from verifier.equivalence.oracles import Oracles, Promises
from verifier.equivalence.teachers import Preference, Query
from verifier.families.base import Listing, Representation
from verifier.model import bits
from verifier.model.errors import BadInput
from verifier.model.run import spend
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.tally import EXACT

STEPS_PER_WORK = 10
"""The searches for a worst run count work in units of about a microsecond. A run's budget counts steps."""
_WORK_PER_ORACLE_CALL = 100
_LABELS_PER_WORK = 500


def work_to_ask(concepts: int, points: int, oracle_calls: int) -> int:
    """The work of one round of the learner, with so many concepts left on so many points."""
    return _WORK_PER_ORACLE_CALL * (1 + oracle_calls) + concepts * points // _LABELS_PER_WORK


def with_counterexample(sample: Sample, point: int, label: bool) -> Sample:
    """The longer sample. A counterexample that is already known could be given for ever, so it is refused."""
    if point in sample:
        raise BadInput("the oracles chose a hypothesis that contradicts an earlier counterexample")
    return sample.plus(point, label)


def harder_targets(
    oracles: Oracles,
    targets: Listing,
    preference: Preference,
    threshold: Fraction | None,
    promises: Promises | None = None,
) -> Iterator[tuple[int | float, Representation]]:
    """Ever more queries, each with a target that takes them, up to the worst of `targets`.

    The teacher gives the first true counterexample in its `preference`. A target that is never identified takes
    infinitely many queries. No run is followed once the `promises` show that it cannot be the longest. The search draws
    on the run's budget, if it has one.
    """
    most = 0
    pending = [(NO_SAMPLE, targets, math.inf)] if len(targets) else []
    while pending:
        sample, group, promised = pending.pop()
        if len(sample) + promised <= most:
            continue
        calls = oracles.calls
        ask = figure_one.decide(oracles, sample, threshold)
        if isinstance(ask, Halt):
            yield math.inf, group.representation(0)
            return
        labels = ask.tally.labels(ask.hypothesis)
        branches = []
        order = preference(Query(ask.hypothesis, sample, ask.tally))
        packed = bits.pack(labels[None])
        while len(group):
            disputed = bits.unpack(np.bitwise_or.reduce(group.matrix.rows ^ packed)[None], len(labels))[0]
            if not disputed.any():
                break
            point = int(order[disputed[order].argmax()])
            wrong = group.matrix.column(point) != labels[point]
            longer, promised = with_counterexample(sample, point, not labels[point]), math.inf
            if promises and ask.tally.guarantee == EXACT:
                ones = int(ask.tally.ones[point])
                left = ask.tally.total - ones if labels[point] else ones
                promised = promises.most_queries(left, len(labels) - len(longer), threshold)
            branches.append((longer, group.take(wrong), promised))
            group = group.take(~wrong)
        if len(group) and len(sample) >= most:
            most = len(sample) + 1
            yield most, group.representation(0)
        spend(STEPS_PER_WORK * work_to_ask(ask.tally.total, len(labels), oracles.calls - calls + len(branches)))
        pending += reversed(branches)
