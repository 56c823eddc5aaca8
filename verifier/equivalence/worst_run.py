"""The question of a learner's worst run: over every target, every counterexample, or both."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from verifier.equivalence import teachers
from verifier.equivalence.game.setting import NOTHING_TO_ASK
from verifier.equivalence.learners import LEARNERS
from verifier.equivalence.learning import LearnerQuestion, OneRun, queries_asked
from verifier.equivalence.oracles import EngineOracles, Promises
from verifier.equivalence.teachers import Honest, Preference, Teacher
from verifier.equivalence.transcript import Ending, Transcript, transcribe
from verifier.equivalence.worst_case import harder_targets
from verifier.equivalence.worst_teacher import QueryCount, WorstTeacher
from verifier.families.base import ConceptClass, Representation
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.domain import Domain, Words
from verifier.model.errors import BadInput, TooLarge
from verifier.model.iterators import last
from verifier.model.matrix import Matrix
from verifier.model.numbers import counted
from verifier.model.run import Run
from verifier.model.sample import NO_SAMPLE
from verifier.oracles.automatic import Automatic
from verifier.present.wording import amount


@dataclass(frozen=True)
class Longest:
    """The longest run so far."""

    concepts: int
    domain: Domain
    """That of the runs, which for whole languages is cut to where they all differ."""
    seed: int
    target: Representation | None = None
    transcript: Transcript | None = None
    """None until the run has been played again by itself."""
    repeated: bool = True
    """Whether it then took as many queries as the search had found."""


class WorstRun(LearnerQuestion[Longest]):
    """The most queries that the learner asks: over all concepts unless there is a target, against the named teacher.

    The teacher `worst` tries every counterexample.
    """

    title = "the number of queries in the worst run"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.unknown_size or (self.concepts.size_bound is None and self.concepts.domain.size is None):
            raise BadInput(
                "to learn a concept of unknown size, give a target and any teacher but worst; "
                "for the worst case, bound the size"
            )

    def narrow(self, run: Run) -> Iterator[Result[Longest]]:
        (stage, hypotheses, oracles), preference = self.for_many_runs(run.seed), self.preference(run.seed)
        trusted = oracles if self.oracles is None and isinstance(oracles, EngineOracles) else None
        try:
            concepts = (trusted.concepts if trusted else Automatic(stage)).listing(NO_SAMPLE)
        except TooLarge as refusal:
            advice = "only the worst case needs a listing, so give a --target and the default teacher"
            raise type(refusal)(f"{refusal}; {advice}") from None
        longest, queries = Longest(len(concepts), concepts.matrix.domain, run.seed, self.target), None
        if self.target is None:
            promises = trusted if trusted and (hypotheses is None or hypotheses.holds_every_function) else None
            promised = (promises or Promises()).most_queries(len(concepts), concepts.matrix.width, self.threshold)
            for queries, target in harder_targets(oracles, concepts, preference, self.threshold, promises):
                longest = replace(longest, target=target)
                if queries != math.inf:
                    yield Result(Bound(queries, Ground.RUN), _at_most(promised, Ground.ARGUMENT), longest)
                if queries == promised:
                    break
        if longest.target is None:
            yield Result.exactly(0, Ground.DEFINITION, replace(longest, transcript=Transcript()))
            return
        shown = self._replay(longest.target, preference, run)
        if queries is None:
            queries = len(shown.rounds) if shown.representation else math.inf
        if self.teacher != "worst" or not _identifies_with(shown, queries):
            yield _bounded(longest, shown, queries, queries)
            return
        table = None if self.target is None else self.target.table(concepts.matrix.domain)
        among = self._best_share_among(trusted)
        search = WorstTeacher(oracles, trusted or Promises(), concepts.matrix, self.threshold, table, among)
        for longer, upper in search.bounds(queries, run.effort):
            if longer and longer.queries > queries:
                queries, target = longer.queries, self.target or concepts.representation(longer.target)
                longest = replace(longest, target=target)
                shown = self._replay(target, teachers.replaying(longer.counterexamples), run)
            yield (result := _bounded(longest, shown, queries, upper))
            if not _identifies_with(shown, queries):
                return
        if result.value is None:
            yield replace(result, stopped="the effort was spent; raise --effort")

    def _best_share_among(self, oracles: EngineOracles | None) -> Matrix | None:
        """The listed hypotheses, if the learner always asks the first of them that has the best share."""
        if type(oracles) is not EngineOracles or self.threshold is not None:
            return None
        hypotheses = oracles.hypotheses
        if hypotheses.concepts.holds_every_function or not hypotheses.has_listed(NO_SAMPLE):
            return None
        return hypotheses.listing(NO_SAMPLE).matrix

    def _replay(self, target: Representation, preference: Preference, run: Run) -> Transcript:
        player = self._player(self.engine, run.seed, many_runs=True)
        return last(transcribe(player, Honest(target, self.concepts.domain, preference), False, self._watch()))

    def prove(self, result: Result[Longest], run: Run) -> Iterator[Certificate[object]]:
        from verifier.equivalence.proving import worst_run_certificates

        if (
            (longest := result.found)
            and (shown := longest.transcript)
            and (longest.repeated or shown.sample is not None)
        ):
            yield from worst_run_certificates(self, shown, result.upper.value, run)

    def witnesses(self, result: Result[Longest], run: Run) -> Iterator[Certificate[object]]:
        if result.found and (shown := result.found.transcript) and shown.ending is Ending.IDENTIFIED:
            from verifier.equivalence.proving import shown_run

            yield shown_run(self, shown, result.found.domain)

    def transcript_of(self, result: Result[Longest]) -> Transcript | None:
        return result.found.transcript if result.found else None

    def headline(self, result: Result[Longest]) -> str:
        if (longest := result.found) is None:
            return super().headline(result)
        if longest.target is None:
            return NOTHING_TO_ASK
        if longest.transcript is not None and longest.transcript.ending is not Ending.IDENTIFIED:
            return self._told(longest.transcript)
        queries = int(result.lower.value)
        if not longest.repeated:
            return f"The oracles do not repeat their answers, so all that is known is a run of {queries} queries."
        sentence = f"{self._subject} takes {amount(queries, result.upper.value)} queries at worst, {self._against}."
        if result.value is not None:
            several = self.target is None and longest.concepts > 1
            targets = f"each of the {longest.concepts} targets" if several else "the target"
            sentence = f"{self._subject} identifies {targets} with at most {queries_asked(queries)}, {self._against}."
        return " ".join([sentence, *self._conditions(longest)])

    def _conditions(self, longest: Longest) -> Iterator[str]:
        """Sentences on what the bounds take for granted."""
        words = longest.domain
        if self.concepts.domain.size is None and isinstance(words, Words) and words.length is not None:
            yield f"That is on words of at most {counted(words.length, 'letters')}."
        if LEARNERS[self.learner].random or self.counting == "approximate":
            yield f"The learner is random, and that holds for seed {longest.seed} only."
        if self.oracles:
            yield "That holds if your oracles always give the same answer after the same counterexamples."

    def details(self, result: Result[Longest]) -> Json:
        if (longest := result.found) is None:
            return {}
        named = {"worst_target": longest.target} if longest.target and self.target is None else {}
        return named | ({} if longest.transcript is None else self._shown(longest.transcript))


def learning_question(
    concepts: ConceptClass, *, target: Representation | None, teacher: str | Teacher | None, **fields: Any
) -> LearnerQuestion[Any]:
    """The question about one run where the target and the teacher fix one, and otherwise that about the worst."""
    if teacher is None:
        teacher = "worst" if target is None else "adversary"
    many_runs = teacher == "worst" or (target is None and isinstance(teacher, str) and teacher != "ask")
    return (WorstRun if many_runs else OneRun)(concepts, target=target, teacher=teacher, **fields)


def _bounded(longest: Longest, shown: Transcript, queries: QueryCount, upper: QueryCount) -> Result[Longest]:
    """The run that is `shown`, as the worst one known. The search found it to take `queries`."""
    longest = replace(longest, transcript=shown, repeated=_identifies_with(shown, queries))
    if shown.representation is None:
        alone = shown.result
        return Result(alone.lower, alone.upper, longest, has_value=alone.has_value, no=alone.no)
    above = _at_most(upper, Ground.EXHAUSTION) if longest.repeated else UNBOUNDED
    return Result(Bound(len(shown.rounds), Ground.RUN), above, longest)


def _at_most(queries: QueryCount, ground: Ground) -> Bound:
    return UNBOUNDED if queries == math.inf else Bound(queries, ground)


def _identifies_with(transcript: Transcript, queries: QueryCount) -> bool:
    return transcript.representation is not None and len(transcript.rounds) == queries
