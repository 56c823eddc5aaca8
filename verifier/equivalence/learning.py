"""The questions of how many queries one learner asks, and the one about a single run."""

from __future__ import annotations

import sys
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from verifier.equivalence import teachers
from verifier.equivalence.figure_one import line_15_threshold
from verifier.equivalence.learners import LEARNERS
from verifier.equivalence.oracles import EngineOracles, Oracles
from verifier.equivalence.steady import Hypotheses, steady_engine
from verifier.equivalence.stockmeyer import StockmeyerOracles, passing_ratio
from verifier.equivalence.teachers import Honest, Person, Preference, Supervised, Teacher
from verifier.equivalence.transcript import Ending, RoundRecord, Transcript, look_up, needs_size_by_size, transcribe
from verifier.equivalence.watching import CallName, Watch
from verifier.equivalence.wrapper import Learner, OracleMaker
from verifier.families.base import ConceptClass, Representation
from verifier.families.everything import Everything
from verifier.families.explicit import Single
from verifier.families.urns import CONCEPTS
from verifier.formats.question import member_writer, question_to_data
from verifier.model.bounds import Found, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput, unknown_name
from verifier.model.numbers import counted, show
from verifier.model.run import Run
from verifier.model.sample import NO_SAMPLE
from verifier.oracles.engine import Engine
from verifier.oracles.guarantees import RUN_RISK, is_certain
from verifier.oracles.tally import EXACT
from verifier.present.parts import Details, Part, without
from verifier.quantities.quantity import Quantity
from verifier.questions import conventions, scope

_TEACHERS = "worst", "adversary", "first", "random", "ask"
_TEACHERS_IN_WORDS = {
    "worst": "the worst teacher",
    "adversary": "the greedy adversary",
    "first": "the teacher who gives the least counterexample",
    "random": "a random teacher",
    "ask": "your answers",
}
_COUNTINGS = "exact", "approximate"
_USUAL_IN_A_ROUND = {"guarantee": EXACT, "measure": CONCEPTS}
"""A column that holds nothing else is not shown."""


@dataclass(frozen=True)
class LearnerQuestion(Quantity[Found]):
    """A learner, by default that of Figure 1 in Gavaldà 1994, and its teacher."""

    target: Representation | None = None
    hypotheses: ConceptClass | None = None
    learner: str = "best-share"
    teacher: str | Teacher = "worst"
    q: Fraction | None = None
    unknown_size: bool | None = None
    oracles: OracleMaker | None = None
    """The user's own, in place of the built-in ones."""
    engine: str = "auto"
    counting: str | None = None
    """How line 15 counts. None is whichever way is cheapest."""
    verbose: bool = False
    call: CallName | None = None
    """The solver call to keep for export."""

    rules = (conventions.QUERIES, conventions.COUNTING)

    def __post_init__(self) -> None:
        if self.q is not None and self.q <= 0:
            raise BadInput(f"q must be positive, not {show(self.q)}")
        if self.learner not in LEARNERS:
            raise unknown_name("learner", self.learner, LEARNERS)
        if self.learner != "best-share" and (self.q is not None or self.oracles):
            raise BadInput("q and oracles belong to the best-share learner")
        if self.counting not in (None, *_COUNTINGS):
            raise unknown_name("counting", str(self.counting), _COUNTINGS)
        if (self.counting and self.oracles) or (self.counting == "approximate" and self.learner != "best-share"):
            raise BadInput(
                "approximate counting belongs to the best-share learner, and your own oracles count for themselves"
            )
        if isinstance(self.teacher, str) and self.teacher not in _TEACHERS:
            raise unknown_name("teacher", self.teacher, _TEACHERS)
        _ = self.usable_hypotheses, steady_engine(self.engine)

    @property
    def usable_hypotheses(self) -> ConceptClass | None:
        """What this learner asks. None stands for the class itself."""
        domain, allowed = self.concepts.domain, self.hypotheses
        if LEARNERS[self.learner].improper:
            if domain.size is None or (allowed and not allowed.holds_every_function):
                raise BadInput(
                    f"the {self.learner} learner asks any function: it takes no hypotheses, and words need a length"
                )
            return Everything(domain)
        if allowed is None or allowed == self.concepts:
            return None
        if domain.size is None and (not allowed.measure or allowed.size_bound is None):
            raise BadInput(
                "on words of any length the hypotheses must be automata of bounded size, such as dfa:states=4"
            )
        return allowed

    @property
    def threshold(self) -> Fraction | None:
        """The share that line 15 accepts, or None to take the best."""
        if self.q is None:
            return None
        return passing_ratio(self.q) if self.counting == "approximate" else line_15_threshold(self.q)

    def _watch(self) -> Watch | None:
        return Watch(self.call) if self.verbose or self.call else None

    @abstractmethod
    def transcript_of(self, result: Result[Found]) -> Transcript | None:
        """The run that the result shows, if it shows one."""

    def _engine(self, name: str, concepts: ConceptClass) -> Engine:
        """The named engine for the class of one run. It starts from a listing that was shared with this question."""
        engine = steady_engine(name)(concepts)
        if concepts is self.concepts and "listing" in vars(self):
            engine.keep_listing(NO_SAMPLE, self.listing)
        return engine

    def _player(self, engine: str, seed: int, *, many_runs: bool) -> Learner:
        kind: Callable[..., EngineOracles] = LEARNERS[self.learner]
        if self.counting == "approximate":
            kind = partial(StockmeyerOracles, q=self.q, by_solver=engine == "sat", every_run=many_runs)
        built_in = partial(
            kind,
            engine=partial(self._engine, engine),
            hypothesis_engine=Hypotheses,
            seed=seed,
            may_draw=not many_runs and self.counting != "exact",
        )
        hypotheses = self.usable_hypotheses
        return Learner(self.concepts, hypotheses, self.oracles or built_in, self.threshold, every_target=many_runs)

    def for_many_runs(self, seed: int) -> tuple[ConceptClass, ConceptClass | None, Oracles]:
        """The class, the hypotheses and the oracles with which all targets are played at once."""
        # The engine changes no query, so the many runs that are not shown do without the solver where they can.
        spares_solver = self.engine == "sat" and self.counting != "approximate"
        player = self._player("auto" if spares_solver else self.engine, seed, many_runs=True)
        stage, hypotheses = player.on_enough_words(self.concepts)
        return stage, hypotheses, player.make_oracles(stage, hypotheses)

    def preference(self, seed: int) -> Preference:
        """How a named teacher orders the counterexamples. The worst one starts from the greedy one's run."""
        if self.teacher == "random":
            return teachers.shuffled(seed)
        return teachers.least_first if self.teacher == "first" else teachers.least_helpful_first

    @property
    def _subject(self) -> str:
        return "The learner" if self.learner == "best-share" else f"The learner '{self.learner}'"

    @property
    def _against(self) -> str:
        return f"against {_TEACHERS_IN_WORDS[self.teacher] if isinstance(self.teacher, str) else 'your teacher'}"

    def scope(self, run: Run) -> Iterator[str]:
        yield from scope.of_hypotheses(self.usable_hypotheses)
        yield from super().scope(run)
        if self.q is not None:
            yield f"The learner takes q = {show(self.q)}."
        if self.teacher == "random":
            yield f"The teacher draws with seed {run.seed}."

    def _told(self, transcript: Transcript) -> str:
        """How a run ended, and how it departs from Figure 1 with exact counts."""
        queries, share = len(transcript.rounds), f"a share of {show(self.threshold or 0)}"
        so_far = f"has asked {counted(queries, 'queries')} so far {self._against}, and has not finished"
        after = "After this sample, no" if transcript.sample else "No"
        sentences = [
            {
                Ending.NOT_YET: f"{self._subject} {so_far if queries else 'has not asked its first query yet'}.",
                Ending.IDENTIFIED: (
                    f"{self._subject} identifies the target with {queries_asked(queries)}, {self._against}."
                ),
                Ending.OUTSIDE_CLASS: "The target is outside the class: no concept fits this sample of it.",
                Ending.NOT_A_HYPOTHESIS: (
                    "The learner never identifies the target: no concept that fits this sample is a hypothesis."
                ),
                Ending.Q_TOO_SMALL: f"{after} hypothesis has {share}: q is too small.",
                Ending.NO_GUARANTEE: (
                    f"Too many concepts are left to count, and the draws guarantee no hypothesis {share}."
                ),
            }[transcript.ending]
        ]
        if transcript.size_by_size:
            sentences.append("The class is learnt size by size.")
        if drawn := [record for record in transcript.rounds if not is_certain(record.guarantee)]:
            measures = " or of ".join(dict.fromkeys(record.measure for record in drawn))
            sentences.append(
                f"The shares of {counted(len(drawn), 'rounds')} come from draws of {measures}, "
                f"and all hold to {_largest_error(drawn)} with confidence {1 - RUN_RISK}."
            )
        if rough := [each for each in transcript.rounds if each.guarantee != EXACT and is_certain(each.guarantee)]:
            sentences.append(f"In {counted(len(rough), 'rounds')} the share is proved only to {_largest_error(rough)}.")
        if idle := sum(progress.is_vacuous for progress in transcript.progress):
            sentences.append(f"In {counted(idle, 'rounds')} the error is so large that it guarantees no progress.")
        if qs := [record.q for record in transcript.rounds if record.q is not None]:
            least = show(line_15_threshold(max(qs)))
            sentences.append(
                f"Line 15 asks any hypothesis that passes the paper's test, which ensures a share of {least}."
            )
        return " ".join(sentences)

    def _shown(self, transcript: Transcript) -> Json:
        """The details of a run."""
        details: Json = {"representation": transcript.representation}
        if transcript.ending is Ending.IDENTIFIED:
            details["counterexamples"] = len(transcript.rounds) - 1
        if transcript.sample is not None:
            details["sample"] = transcript.sample.named(self.concepts.domain)
        if transcript.rounds:
            drawn = not all(is_certain(record.guarantee) for record in transcript.rounds)
            details["confidence"] = 1 - RUN_RISK * drawn
        if transcript.ending is Ending.IDENTIFIED:
            details["query_bound"] = transcript.query_bound
        details["rounds"] = [record._asdict() for record in transcript.rounds]
        return details | ({"calls": [call._asdict() for call in transcript.calls]} if self.verbose else {})

    def layout(self, details: Details) -> Iterator[Part]:
        exact = details.get("confidence") == 1  # the rounds then show all that the bound rests on
        shown = without(details, "confidence", "query_bound") if exact else dict(details)
        rounds = details.get("rounds", ())
        usual = [key for key, value in _USUAL_IN_A_ROUND.items() if all(row[key] == value for row in rounds)]
        hidden = usual if self.verbose else [*usual, "oracle_calls"]
        return super().layout(shown | {"rounds": [without(row, *hidden) for row in rounds]})

    def echo(self, run: Run) -> dict[str, object]:
        return super().echo(run) | {
            "hypotheses": self.usable_hypotheses,
            "target": self.target,
            "learner": self.learner,
            "teacher": self.teacher if isinstance(self.teacher, str) else type(self.teacher).__name__,
            "q": None if self.q is None else show(self.q),
            "counting": self.counting,
        }


def _largest_error(rounds: list[RoundRecord]) -> str:
    return max((record.guarantee.split()[0] for record in rounds), key=lambda error: Fraction(error[1:]))


def queries_asked(queries: int) -> str:
    """Text such as `3 queries (2 counterexamples)`."""
    return f"{counted(queries, 'queries')} ({counted(max(0, queries - 1), 'counterexamples')})"


class OneRun(LearnerQuestion[Transcript]):
    """The queries that the learner asks in one run: on a given target, or of a teacher who has one in mind."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target is not None and (self.teacher == "ask" or not isinstance(self.teacher, str)):
            raise BadInput("this teacher has its own target in mind: leave the target out")

    @property
    def unknown(self) -> Result[Transcript]:
        return Transcript().result

    def narrow(self, run: Run) -> Iterator[Result[Transcript]]:
        domain = self.concepts.domain
        if self.target is not None:
            search = teachers.search_named(str(self.teacher), run.seed)
            teacher: Teacher = Honest(self.target, domain, self.preference(run.seed), search)
        else:
            teacher = Person(domain, _prompt) if isinstance(self.teacher, str) else Supervised(self.teacher, domain)
        size_by_size = needs_size_by_size(self.concepts) if self.unknown_size is None else self.unknown_size
        player = self._player(self.engine, run.seed, many_runs=False)
        for transcript in transcribe(player, teacher, size_by_size, self._watch()):
            yield transcript.result

    def transcript_of(self, result: Result[Transcript]) -> Transcript | None:
        return result.found

    def prove(self, result: Result[Transcript], run: Run) -> Iterator[Certificate[object]]:
        transcript = result.found or Transcript()
        if transcript.representation is None:
            from verifier.equivalence.proving import failure_certificates

            yield from failure_certificates(self, transcript, run)
            return
        target = self.target or transcript.representation  # a teacher's own target is the query that got the YES
        member = transcript.rounds[-1].query if self.usable_hypotheses is None else look_up(self.concepts, target)
        if isinstance(member, Representation):
            yield self._dialogue(transcript, target, self.concepts, member)

    def witnesses(self, result: Result[Transcript], run: Run) -> Iterator[Certificate[object]]:
        # To find the target in the class takes a search, so here the hypotheses stand in for the class.
        if (transcript := result.found) and transcript.ending is Ending.IDENTIFIED and self.target is not None:
            yield self._dialogue(transcript, self.target, self._written_hypotheses, transcript.rounds[-1].query)

    @property
    def _written_hypotheses(self) -> ConceptClass:
        hypotheses = self.usable_hypotheses
        if hypotheses and hypotheses.holds_every_function:
            return Everything(self.concepts.domain)  # so that any query can be written, as a table
        return hypotheses or self.concepts

    def _dialogue(
        self, transcript: Transcript, target: Representation, family: ConceptClass, member: Representation
    ) -> Certificate[object]:
        """The certificate of a run that ended at the target, which is this member of the family."""
        from verifier.checker.evidence.learning import Dialogue

        rounds, domain = transcript.rounds, family.domain
        question = question_to_data(family, hypotheses=self._written_hypotheses, target=Single(domain, target))
        as_query, as_member = (member_writer(question[key], domain) for key in ("hypotheses", "class"))
        replies = tuple(str(record.counterexample) for record in rounds[:-1])
        evidence = Dialogue(tuple(as_query(record.query) for record in rounds), replies, as_member(member))
        return Certificate("run", question, len(rounds), len(rounds), evidence)

    def headline(self, result: Result[Transcript]) -> str:
        return self._told(result.found or Transcript())

    def details(self, result: Result[Transcript]) -> Json:
        return self._shown(result.found or Transcript())


def _prompt(text: str) -> str:
    sys.stderr.write(text)  # standard output is kept for the answer
    sys.stderr.flush()
    try:
        return input()
    except EOFError:
        raise BadInput("the input ended before the teacher said yes") from None
