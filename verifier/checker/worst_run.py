"""The kind `worst-run`: one learner's queries after all the counterexamples that matter."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from verifier.checker.audit import AboutClass, Audit, Bounds
from verifier.checker.classes import Concepts
from verifier.checker.errors import needed, require, step
from verifier.checker.evidence.learning import Turns
from verifier.checker.limits import CHECKED_POINTS, ticking
from verifier.checker.rows import literals_of, table_with
from verifier.checker.typed_json import Value

PLAIN_LEARNERS = ("best-share", "halving", "soa", "any")


@dataclass(frozen=True)
class AboutLearner(AboutClass):
    """How many queries does this learner ask of this teacher, on the target or else on the worst concept?"""

    hypotheses: Concepts
    learner: str
    teacher: Literal["worst", "adversary", "first", "random"]
    target: Concepts | None = None
    q: Fraction | None = None


class Standing(NamedTuple):
    """The sets of rows that some counterexamples leave."""

    alive: int
    targets: int
    """The concepts for which the teacher would have given just these."""
    fitting: int
    """The hypotheses that fit them, for the learner `any`."""


class Referee:
    """The rules of the question's learner and teacher."""

    def __init__(self, question: AboutLearner, audit: Audit) -> None:
        CHECKED_POINTS.check(question.domain.width, "checking a learner")
        self.question, self.audit, self.rows = question, audit, (rows := question.concepts.rows)
        learner, hypotheses, q = question.learner, question.hypotheses, question.q
        require(q is None or (q > 0 and learner.startswith("best-share")), "q does not suit the learner")
        require(hypotheses.is_everything or learner not in ("halving", "soa"), "this learner may ask any function")
        self.least_share = 1 / (16 * q) if q else Fraction(0)
        self.by_vote = hypotheses.is_everything and learner != "any"
        self.listed = hypotheses.in_order if learner in PLAIN_LEARNERS and not self.by_vote else rows
        targets = rows.everything
        if question.target is not None:
            require((target := needed(question.target.only_member(), "one target").table) in rows, "it is no concept")
            targets = 1 << rows.tables.index(target)
        self.start = Standing(rows.everything, targets, self.listed.everything if learner == "any" else 0)
        is_proper = learner in PLAIN_LEARNERS and hypotheses.includes(rows.tables)
        self.keeps_shared_labels = is_proper and (learner != "any" or len(self.listed) == len(rows))
        self._dimensions = {0: -1}

    def query(self, now: Standing) -> int | None:
        """The table that a plain learner asks, or None if it gives up."""
        size, columns = now.alive.bit_count(), self.rows.columns
        ones = [(now.alive & column).bit_count() for column in columns]
        table = table_with(2 * count > size for count in ones)
        if size == 1:
            return table if self.question.hypotheses.includes([table]) else None
        if self.question.learner == "soa":
            return table_with(self._dimension(now.alive & one) > self._dimension(now.alive & ~one) for one in columns)
        if self.question.learner == "any":
            return self.listed.tables[(now.fitting & -now.fitting).bit_length() - 1] if now.fitting else None
        if not self.by_vote:
            chosen = self.listed.everything
            for fewest, x in ticking(sorted((min(count, size - count), x) for x, count in enumerate(ones))):
                siding = chosen & self.listed.having(x + 1 if 2 * ones[x] > size else -x - 1)
                if not siding or (self.least_share and fewest >= self.least_share * size):
                    break
                chosen = siding
            if not chosen:
                return None
            table = self.listed.tables[(chosen & -chosen).bit_length() - 1]
        agreeing = min(ones[x - 1] if x > 0 else size - ones[-x - 1] for x in literals_of(table, len(ones)))
        return table if agreeing and agreeing >= self.least_share * size else None

    def replies(self, now: Standing, table: int, listed: Sequence[int]) -> Iterator[tuple[int, Standing]]:
        """Each counterexample that the teacher may give. The random one prefers those `listed`, in that order."""
        teacher, targets, having = self.question.teacher, now.targets, self.rows.having
        literals = [-literal for literal in literals_of(table, self.rows.width)]
        if teacher == "adversary":
            literals.sort(key=lambda literal: -(now.alive & having(literal)).bit_count())
        elif teacher == "random":
            places = {literal: place for place, literal in enumerate(listed)}
            literals.sort(key=lambda literal: places.get(literal, len(places)))
        for literal in ticking(literals):
            if left := targets & having(literal):
                fitting = now.fitting and now.fitting & self.listed.having(literal)
                yield literal, Standing(now.alive & having(literal), left, fitting)
                targets ^= 0 if teacher == "worst" else left

    def most_queries(self, alive: int) -> Value:
        """A bound from the learner's rule alone. With a share of 1/size, any concept left would do as a query."""
        if not self.keeps_shared_labels or self.least_share * (size := alive.bit_count()) > 1:
            return math.inf
        if self.question.learner == "soa":
            return self._dimension(alive) + 1
        return min(size.bit_length() if self.by_vote else size, len(self.rows.splits(alive)) + 1)

    def _dimension(self, alive: int) -> int:
        if alive not in self._dimensions:
            self.audit.work_out("the Littlestone dimensions", self.rows.width * (10 + len(self.rows) // 100))
            most = 0
            for side in self.rows.splits(alive):
                smaller, larger = sorted((side, alive ^ side), key=int.bit_count)
                if smaller.bit_count() >> most and self._dimension(smaller) >= most:
                    most = max(most, 1 + min(self._dimension(smaller), self._dimension(larger)))
            self._dimensions[alive] = most
        return self._dimensions[alive]


def check_worst_run(question: AboutLearner, evidence: Turns, audit: Audit) -> Bounds:
    """Each turn has the learner's query. A reply that leads to no turn is bounded by the learner's rule."""
    referee, is_plain = Referee(question, audit), question.learner in PLAIN_LEARNERS
    if not is_plain:
        audit.does_not_show(f"that these are the queries of the learner {question.learner:.80}, whose rule is not here")
    if question.teacher == "random":
        audit.does_not_show("that the replies are in the random teacher's order")
    require(bool(evidence.turns) == bool(len(referee.rows)), "just the empty class has no turn")
    reached = {0: (referee.start, 1)}
    lower: Value = 0
    upper: Value = 0
    for number, turn in enumerate(ticking(evidence.turns)):
        with step(f"turn {number}"):
            now, asked = needed(reached.get(number), "a reply that leads here")  # the most queries up to this one
            table = None if turn.hypothesis is None else question.domain.table(turn.hypothesis)
            require(not is_plain or table == referee.query(now), "the learner's rule gives another query")
            if table is None:
                return Bounds(math.inf, math.inf)
            require(question.hypotheses.includes([table]), "the query is not allowed")
            lower, following = max(lower, asked), dict(turn.replies)
            for literal, then in referee.replies(now, table, list(following)):
                if (later := following.get(literal)) is None:
                    upper = max(upper, asked + referee.most_queries(then.alive))
                    continue
                known, before = reached.get(later, (then, 0))
                require(number < later < len(evidence.turns) and known == then, f"the reply {literal} goes astray")
                reached[later] = then, max(before, asked + 1)
    return Bounds(lower, max(lower, upper))
