"""One run of a learner, round by round, and how it ends."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from verifier.equivalence.figure_one import Halt, Outcome, Round, line_15_threshold
from verifier.equivalence.learners import Vote
from verifier.equivalence.teachers import Honest, Teacher
from verifier.equivalence.watching import CallRecord, Exported, Watch
from verifier.equivalence.wrapper import Learner
from verifier.families.base import ConceptClass, Representation
from verifier.families.urns import CONCEPTS
from verifier.model import limits
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.errors import TooLarge
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles import guarantees
from verifier.oracles.automatic import Automatic
from verifier.oracles.differences import least_difference
from verifier.oracles.tally import URN

_MOST_LISTED = 2**24
_ROUNDS_ALL_REPORTED = 100
"""A report copies every round so far, so a longer run reports ever more rarely."""


class RoundRecord(NamedTuple):
    """One of an answer's `rounds`. docs/learning.md describes the fields."""

    round: int
    size: int | None
    concepts_left: int | None
    estimated_left: int | None
    representations_left: int | None
    share: Fraction
    guarantee: str
    measure: str
    q: Fraction | None
    voters: int | None
    oracle_calls: int
    counterexample: str | None
    label: int | None
    query: Representation


class Progress(NamedTuple):
    """What a round guarantees: its counterexample removes `share` of at most `members`, unless draws misled."""

    pool: tuple[object, ...]
    """Rounds with equal pools count the same things, and so only ever fewer."""
    members: int | None
    """None if the counterexample is too long for the share to apply."""
    share: Fraction
    is_vacuous: bool
    """Whether the share is an estimate that may stand for 0."""


class Ending(Enum):
    """What a run shows about the target."""

    NOT_YET = auto()
    IDENTIFIED = auto()
    OUTSIDE_CLASS = auto()
    NOT_A_HYPOTHESIS = auto()
    Q_TOO_SMALL = auto()
    NO_GUARANTEE = auto()
    """The draws could not show that any hypothesis has the share that q asks for."""


@dataclass(frozen=True)
class Transcript:
    """The rounds of a run of a built-in learner, and how it ends."""

    rounds: tuple[RoundRecord, ...] = ()
    size_by_size: bool = False
    ending: Ending = Ending.NOT_YET
    representation: Representation | None = None
    """The query that got the YES."""
    sample: Sample | None = None
    """The labels that show why the run failed."""
    progress: tuple[Progress, ...] = ()
    """For each round."""
    calls: tuple[CallRecord, ...] = ()
    exported: Exported | None = None

    @property
    def query_bound(self) -> int:
        """The most queries that a run with these guarantees can take: see `oracles.guarantees`.

        Each pool is bounded by its least share. A round that guarantees nothing counts as it is.
        """
        pools: dict[object, list[Progress]] = {}
        for progress in self.progress:
            pools.setdefault(progress.pool, []).append(progress)
        bound = 0
        for rounds in pools.values():
            useful = [(members, share) for _, members, share, _ in rounds if members and share > 0]
            bound += len(rounds) - len(useful)
            if useful:
                bound += 1 + guarantees.most_counterexamples(useful[0][0], min(share for _, share in useful))
        return bound

    @property
    def result(self) -> Result[Transcript]:
        """What the run proves of the number of queries."""
        if self.ending in (Ending.OUTSIDE_CLASS, Ending.Q_TOO_SMALL):
            return Result.without_value(self, no=True)
        if self.ending in (Ending.NOT_YET, Ending.NO_GUARANTEE):
            return Result(Bound(len(self.rounds), Ground.RUN), UNBOUNDED, self)
        return Result.exactly(len(self.rounds) if self.ending is Ending.IDENTIFIED else math.inf, Ground.RUN, self)


def needs_size_by_size(family: ConceptClass) -> bool:
    """Whether the class has no size bound, is too large to list, and is infinite or holds every function."""
    if family.size_bound is not None:
        return False
    if (points := family.domain.size) is None:
        return True
    try:
        count = family.count(NO_SAMPLE)
    except TooLarge:
        # Even 2^points may be too large to write. Where sizes are as many as weights, they are not gone through.
        return points > limits.TABLE_POINTS.value and not family.bisect_sizes
    return isinstance(count, int) and count > _MOST_LISTED and count.bit_length() > points


def transcribe(
    learner: Learner, teacher: Teacher, size_by_size: bool, watch: Watch | None = None
) -> Iterator[Transcript]:
    """Transcripts with ever more rounds of the run, the last with its ending."""
    size_by_size = size_by_size and bool(learner.concepts.measure)
    make_oracles = partial(watch.oracles, learner.make_oracles) if watch else learner.make_oracles
    player = replace(learner, size_unknown=size_by_size, make_oracles=make_oracles)
    rounds = player.learn(watch.teacher(teacher) if watch else teacher)
    records, progress = list[RoundRecord](), list[Progress]()

    def so_far() -> Transcript:
        transcript = Transcript(tuple(records), size_by_size, progress=tuple(progress))
        return replace(transcript, calls=tuple(watch.records), exported=watch.exported) if watch else transcript

    while True:
        try:
            stage, played = next(rounds)
        except StopIteration as stop:
            yield _ended(so_far(), learner, teacher, stop.value)
            return
        records.append(_record(len(records) + 1, played, stage, size_by_size))
        progress.append(_progress(played, records[-1].share, stage))
        if not len(records) % (1 + len(records) // _ROUNDS_ALL_REPORTED):
            yield so_far()


def _progress(played: Round, share: Fraction, stage: ConceptClass) -> Progress:
    tally, point = played.ask.tally, played.counterexample
    least = tally.assured(share)
    if tally.error and tally.source != URN:
        unrounded = share - Fraction(tally.leeway + 1, tally.total)
        least = max(least, guarantees.least_share_in_cells(unrounded, tally.error))
    if tally.q is not None:
        least = max(least, line_15_threshold(tally.q))
    pool = stage.size_bound, tally.domain, tally.measure, tally.source if tally.measure != CONCEPTS else ""
    members = tally.population if tally.counted else tally.ceiling
    return Progress(pool, members if point is None or point in tally.domain else None, least, least <= 0 < tally.error)


def _record(number: int, played: Round, stage: ConceptClass, size_by_size: bool) -> RoundRecord:
    tally, query, point = played.ask.tally, played.ask.hypothesis, played.counterexample
    concepts = tally.population if tally.measure == CONCEPTS else None
    return RoundRecord(
        round=number,
        size=stage.size_bound if size_by_size else None,
        concepts_left=concepts if tally.counted else None,
        estimated_left=None if tally.counted else concepts,
        representations_left=None if tally.measure == CONCEPTS else tally.population,
        share=tally.judge(query).share,
        guarantee=tally.guarantee,
        measure=tally.measure,
        q=tally.q,
        voters=len(query.voters) if isinstance(query, Vote) else None,
        oracle_calls=played.oracle_calls,
        counterexample=None if point is None else stage.domain.name(point),
        label=None if point is None else int(not query.label(point)),
        query=query,
    )


def _ended(transcript: Transcript, learner: Learner, teacher: Teacher, outcome: Outcome) -> Transcript:
    if outcome.halt is Halt.NO_CONCEPT:
        return replace(transcript, ending=Ending.OUTSIDE_CLASS, sample=outcome.sample)
    target = teacher.target if isinstance(teacher, Honest) else outcome.representation

    def excluded_from(family: ConceptClass) -> Sample | None:
        """With hypotheses of their own, a run can end without showing whether the target is in a class."""
        found = look_up(family, target, outcome.sample) if target and learner.hypotheses else None
        return found if isinstance(found, Sample) else None

    if (sample := excluded_from(learner.concepts)) is not None:
        return replace(transcript, ending=Ending.OUTSIDE_CLASS, sample=sample)
    if outcome.representation is not None:
        return replace(transcript, ending=Ending.IDENTIFIED, representation=outcome.representation)
    sample = outcome.sample if learner.threshold is None else excluded_from(learner.hypotheses or learner.concepts)
    if sample is not None:
        return replace(transcript, ending=Ending.NOT_A_HYPOTHESIS, sample=sample)
    ending = Ending.Q_TOO_SMALL if outcome.halt is Halt.NO_HYPOTHESIS else Ending.NO_GUARANTEE
    return replace(transcript, ending=ending, sample=outcome.sample)


def look_up(family: ConceptClass, function: Representation, sample: Sample = NO_SAMPLE) -> Representation | Sample:
    """The function as a member of the class, or else labels of it, beginning with `sample`, that no concept fits."""
    engine = Automatic(family)
    while concept := engine.consistent(sample):
        point = least_difference(concept, function, family.domain)
        if point is None:
            return concept
        sample = sample.plus(point, function.label(point))
    return sample
