"""The certificate of a learner's worst run: its own queries, after each counterexample that the bounds need."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from verifier.certificates.checking import read_family
from verifier.checker.audit import Audit
from verifier.checker.evidence.learning import Turn, Turns
from verifier.checker.worst_run import AboutLearner, Referee, Standing
from verifier.equivalence import figure_one
from verifier.equivalence.best_share import BestShare
from verifier.equivalence.figure_one import Halt
from verifier.equivalence.learning import LearnerQuestion
from verifier.equivalence.oracles import EngineOracles, Promises
from verifier.equivalence.teachers import Query
from verifier.equivalence.transcript import Ending, Transcript, look_up
from verifier.equivalence.worst_case import STEPS_PER_WORK, with_counterexample, work_to_ask
from verifier.families.base import ConceptClass, Listing
from verifier.families.everything import Everything
from verifier.families.tables import table_text
from verifier.formats.question import question_to_data
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.domain import Domain, Words
from verifier.model.iterators import last
from verifier.model.limits import Limit
from verifier.model.literals import numbered_literals
from verifier.model.numbers import Value, show
from verifier.model.run import Run, spend
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.automatic import Automatic
from verifier.oracles.refutations import nothing_fits

WRITTEN_TURNS = Limit("WRITTEN_TURNS", 10**5, "turns")


def worst_run_certificates(
    question: LearnerQuestion[Any], shown: Transcript, upper: Value, run: Run
) -> Iterator[Certificate[object]]:
    """The certificate for the run that is `shown` as a lower bound, and then the one with the `upper` bound too."""
    if shown.ending is Ending.OUTSIDE_CLASS or (shown.representation is None and question.target is not None):
        yield from failure_certificates(question, shown, run)
        return
    lower = len(shown.rounds) if shown.ending in (Ending.IDENTIFIED, Ending.NOT_YET) else math.inf
    play = _Play(question, run)
    play.follow([question.concepts.domain.point(each.counterexample) for each in shown.rounds if each.counterexample])
    yield Certificate("worst-run", play.stated, lower, math.inf, play.turns(math.inf))
    if upper < math.inf and lower < math.inf:
        yield Certificate("worst-run", play.stated, lower, upper, play.turns(upper))


def failure_certificates(question: LearnerQuestion[Any], shown: Transcript, run: Run) -> Iterator[Certificate[object]]:
    """For the sample at which a run gave up: that no concept fits it, or else the best share after it.

    For a target that is no hypothesis: that none fits some of its labels.
    """
    if shown.ending is Ending.NOT_A_HYPOTHESIS and question.target and (hypotheses := question.usable_hypotheses):
        labels = look_up(hypotheses, question.target)
        if isinstance(labels, Sample):
            yield from nothing_fits(hypotheses, labels)
            return
    if shown.sample is not None and shown.ending is Ending.OUTSIDE_CLASS:
        yield from nothing_fits(question.concepts, shown.sample)
    elif shown.sample is not None and not shown.size_by_size and question.concepts.domain.size is not None:
        share = BestShare(question.concepts, question.usable_hypotheses, sample=shown.sample)
        yield from share.prove(last(share.narrow(run)), run)


def shown_run(question: LearnerQuestion[Any], shown: Transcript, domain: Domain) -> Certificate[object]:
    """The certificate that the learner asks these queries, with no call to it. Hypotheses must be cheap to list."""
    stage, hypotheses = question.concepts, question.usable_hypotheses
    if isinstance(domain, Words) and domain != stage.domain and domain.length is not None:
        stage, hypotheses = stage.cut(domain.length), hypotheses and hypotheses.cut(domain.length)
    turns = []
    for number, each in enumerate(shown.rounds, 1):
        labels = [(domain.point(each.counterexample), each.label or 0)] if each.counterexample else []
        replies = tuple((literal, number) for literal in numbered_literals(labels))
        turns.append(Turn(replies, table_text(each.query.table(domain), domain.width)))
    stated = _stated(question, stage, hypotheses, None, ties_by_listing=True) | {"teacher": "worst"}
    return Certificate("worst-run", stated, len(turns), math.inf, Turns(tuple(turns)))


def _stated(
    question: LearnerQuestion[Any],
    stage: ConceptClass,
    hypotheses: ConceptClass | None,
    listing: Listing | None,
    *,
    ties_by_listing: bool,
) -> Json:
    """The question of the certificate. A learner has its plain name only if it keeps to the checker's rule for that."""
    allowed, learner, domain = hypotheses or stage, question.learner, stage.domain
    if question.oracles or (allowed.holds_every_function and learner != "any"):
        allowed = Everything(domain)
    stated = question_to_data(stage, listing=listing, hypotheses=allowed)
    if question.oracles:
        learner += " with the user's own oracles"
    elif question.counting == "approximate":
        learner += " with approximate counts"
    elif (learner == "any" and (hypotheses or stage).holds_every_function) or not (
        ties_by_listing or stated["hypotheses"] == "all"
    ):
        learner += " with ties that no listing breaks"
    if question.target is not None:
        stated["target"] = [table_text(question.target.table(domain), domain.width)]
    return stated | {"learner": learner, "teacher": question.teacher} | ({"q": show(question.q)} if question.q else {})


@dataclass(eq=False)
class _Turn:
    sample: Sample
    table: int | None
    replies: dict[int, tuple[Standing, Value]]
    """For each literal, what it leaves, and the checker's bound on the queries after it."""
    following: dict[int, _Turn] = field(default_factory=dict)


class _Play:
    """The turns that have been reached. The queries are the learner's own: only the replies are the checker's."""

    def __init__(self, question: LearnerQuestion[Any], run: Run) -> None:
        self._question, self._preference = question, question.preference(run.seed)
        stage, hypotheses, self._oracles = question.for_many_runs(run.seed)
        built_in = self._oracles if question.oracles is None and isinstance(self._oracles, EngineOracles) else None
        listing = (built_in.concepts if built_in else Automatic(stage)).listing(NO_SAMPLE)
        self._promises, self._domain = built_in or Promises(), stage.domain
        is_listed = False
        if built_in and not (hypotheses and hypotheses.holds_every_function):
            built_in.hypotheses.consistent(NO_SAMPLE)  # which lists them, if ties go by a listing
            is_listed = built_in.hypotheses.has_listed(NO_SAMPLE)
        self.stated = _stated(question, stage, hypotheses, listing, ties_by_listing=is_listed)
        audit = Audit({}, read_family)
        self._referee = Referee(audit.read_question(AboutLearner, self.stated), audit)
        self._turns: dict[Hashable, _Turn] = {}
        self._first = self._turn(NO_SAMPLE, self._referee.start) if len(listing) else None

    def _turn(self, sample: Sample, now: Standing) -> _Turn:
        if (key := (self._promises.state(sample, now.alive), now)) not in self._turns:
            WRITTEN_TURNS.check(len(self._turns) + 1, "the certificate of this learner")
            spend(STEPS_PER_WORK * work_to_ask(now.alive.bit_count(), self._domain.width, self._domain.width // 10))
            self._turns[key] = turn = _Turn(sample, None, {})
            if not isinstance(ask := figure_one.decide(self._oracles, sample, self._question.threshold), Halt):
                turn.table, order = ask.hypothesis.table(self._domain), []
                if self._question.teacher == "random":
                    points = self._preference(Query(ask.hypothesis, sample, ask.tally)).tolist()
                    order = numbered_literals((point, ~turn.table >> point & 1) for point in points)
                for literal, then in self._referee.replies(now, turn.table, order):
                    turn.replies[literal] = then, self._referee.most_queries(then.alive)
        return self._turns[key]

    def _after(self, turn: _Turn, literal: int) -> _Turn:
        if literal not in turn.following:
            longer = with_counterexample(turn.sample, abs(literal) - 1, literal > 0)
            turn.following[literal] = self._turn(longer, turn.replies[literal][0])
        return turn.following[literal]

    def follow(self, counterexamples: Sequence[int]) -> None:
        """Reach the turns of the run with counterexamples at these points."""
        turn = self._first
        for point in counterexamples:
            if turn is None or not (literals := turn.replies.keys() & {point + 1, -point - 1}):
                return  # the checker will say that the run is not this learner's
            if self._question.teacher == "random":  # a reply is listed, and so has its place, only with its turn
                for earlier in turn.replies:
                    self._after(turn, earlier)
            turn = self._after(turn, literals.pop())

    def turns(self, upper: Value) -> Turns:
        """Those reached so far, and all after which the checker's own bound would pass `upper`."""
        lists_all = upper < math.inf and self._question.teacher == "random"
        order: dict[_Turn, None] = {}
        level, asked = [self._first] if self._first else [], 0
        while level:
            asked += 1
            for turn in level:
                order.pop(turn, None)  # it must come after all that lead to it
                order[turn] = None
                for literal, (_, most) in turn.replies.items():
                    if asked <= upper and (lists_all or asked + most > upper):
                        self._after(turn, literal)
            level = list(dict.fromkeys(later for turn in level for later in turn.following.values()))
        numbers = {turn: number for number, turn in enumerate(order)}
        return Turns(tuple(self._written(turn, numbers) for turn in order))

    def _written(self, turn: _Turn, numbers: dict[_Turn, int]) -> Turn:
        replies = tuple((each, numbers[turn.following[each]]) for each in turn.replies if each in turn.following)
        return Turn(replies, None if turn.table is None else table_text(turn.table, self._domain.width))
