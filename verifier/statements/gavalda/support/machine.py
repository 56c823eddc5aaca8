"""Figure 1 as a graph: every state it can reach, for every target, counterexample and legal hypothesis."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, cast

from verifier.equivalence import figure_one, paper
from verifier.equivalence.figure_one import Ask, Halt, Outcome, Round
from verifier.equivalence.oracles import Oracles
from verifier.equivalence.teachers import Query, Teacher
from verifier.families.base import Representation
from verifier.model.errors import BadInput
from verifier.model.numbers import show
from verifier.model.run import tick
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.automatic import Automatic
from verifier.oracles.engine import EngineMaker
from verifier.statements.gavalda.support.roster import CHECK_STEPS, SMALLER, each
from verifier.statements.gavalda.support.scripted import Remembering, Script, play
from verifier.statements.gavalda.support.setting import Setting, settings
from verifier.statements.statement import Erratum, Instance, Options, Witness


@dataclass(frozen=True)
class LearnerParts:
    """The parts of the learner that are under test."""

    decide: Callable[[Oracles, Sample, Fraction | None], Ask | Halt] = figure_one.decide
    absorb: Callable[[Ask, Sample, int], tuple[Sample, Halt | None]] = figure_one.absorb
    run: Callable[[Oracles, Teacher, Sample, Fraction | None], Generator[Round, None, Outcome]] = figure_one.run
    threshold: Callable[[Fraction], Fraction] = figure_one.line_15_threshold
    engine: EngineMaker = Automatic

    def under(self, options: Options) -> LearnerParts:
        return replace(self, absorb=paper.absorb_as_printed) if options.as_printed else self


FIGURE_ONE = LearnerParts()

GRAPH = "the graph of Figure 1"
"""What the statements that walk a `machine` share."""
_STEPS_PER_DECISION = 30


def long_counterexample(repair: str = "") -> Erratum:
    """The one gap, which several statements inherit."""
    return Erratum(
        "gap",
        "line 15 looks only at words of length at most n, so a longer counterexample need not shrink Cons",
        f'halt with "n not large enough" on a counterexample longer than n{repair}',
    )


class State(NamedTuple):
    """Where a run of Figure 1 stands between two queries."""

    sample: Sample
    """As the learner keeps it."""
    answers: Sample
    """What the teacher has really said."""


class Transition(NamedTuple):
    """A query, one reply to it, and where that leads."""

    ask: Ask
    counterexample: int | None
    targets: int
    """Those for which the teacher may reply so."""
    then: State | Halt


class Visit(NamedTuple):
    """The path is the walk's own list, so it is good only until the next visit."""

    path: Sequence[Transition]
    state: State
    repeats: int | None
    """How many moves of the path led to this same state before, if it closes a cycle."""


class Machine:
    """The states and transitions of Figure 1 in one setting."""

    def __init__(self, setting: Setting, construction: LearnerParts, *, best: bool) -> None:
        """With `best` it is the best-share learner. Otherwise line 15 asks every legal hypothesis in turn."""
        self.setting, self._construction = setting, construction
        self._threshold = None if best else construction.threshold(setting.q)
        self._oracles = cast(Oracles, Remembering(setting.oracles(construction.engine)))
        self._moves: dict[State, list[Transition]] = {}
        self._decisions: dict[Sample, Ask | Halt] = {}
        self._replays: dict[tuple[Sample, int | None], tuple[Outcome | None, list[Query]]] = {}
        self._steps = 0

    def decision(self, state: State) -> Ask | Halt:
        if (sample := state.sample) not in self._decisions:
            self._decisions[sample] = self._construction.decide(self._oracles, sample, self._threshold)
        return self._decisions[sample]

    def _replay(self, state: State, reply: int | None) -> tuple[Outcome | None, list[Query]]:
        """The outcome, if any, and the queries of the learner's own loop, when it gets one more reply."""
        if (key := (state.sample, reply)) not in self._replays:
            teacher = Script([reply])
            outcome = play(self._construction.run(self._oracles, teacher, state.sample, self._threshold))
            self._replays[key] = outcome, teacher.queries
        return self._replays[key]

    def output(self, state: State, reply: int | None) -> Representation | None:
        """What the learner's own loop outputs, if anything, after one more reply."""
        outcome, _ = self._replay(state, reply)
        return outcome.representation if outcome else None

    def strays(self, visit: Visit) -> Iterator[Witness]:
        """A witness for each move from here that the learner's own loop does not make."""
        if self._construction.absorb is figure_one.absorb:  # the loop knows no other
            for move in usual_moves(self, visit):
                if not self._is_followed(visit.state, move):
                    yield self.witness("the learner's loop leaves the graph of its states", visit, move)

    def _is_followed(self, state: State, move: Transition) -> bool:
        """Whether the learner's own loop halts where this move does, and otherwise goes on with its sample."""
        outcome, queries = self._replay(state, move.counterexample)
        if isinstance(move.then, Halt):
            return outcome is not None and len(queries) == 1
        return (outcome or queries[-1]).sample == move.then.sample

    def targets(self, state: State) -> int:
        return self.setting.targets.fitting(state.answers)

    def moves(self, state: State) -> list[Transition]:
        if state not in self._moves:
            self._steps += _STEPS_PER_DECISION
            self._moves[state] = [move for ask in self._asks(state) for move in self._replies(state, ask)]
        return self._moves[state]

    def _asks(self, state: State) -> list[Ask]:
        setting, asked = self.setting, self.decision(state)
        cons, legal = setting.cons(state.sample), 0
        if self._threshold is not None and cons.bit_count() > 1:
            legal = setting.legal(cons, setting.least_share)
            if not legal:
                raise BadInput(
                    f"key 'q': {show(setting.q)} is too small, since after the sample "
                    f"{state.sample.named(setting.domain)} no hypothesis has a share of {show(setting.least_share)}"
                )
        if isinstance(asked, Halt):
            return []
        others = () if asked.only else each(legal & ~setting.hypotheses.equal_to(asked.hypothesis))
        return [asked, *(Ask(setting.hypotheses.members[other], asked.tally, only=False) for other in others)]

    def _replies(self, state: State, ask: Ask) -> list[Transition]:
        tick()
        moves = []
        for point, targets in self.setting.targets.replies(ask.hypothesis, self.targets(state)):
            if point is None:
                moves.append(Transition(ask, None, targets, Halt.LEARNED))
                continue
            sample, halt = self._construction.absorb(ask, state.sample, point)
            answers = state.answers.plus(point, not ask.hypothesis.label(point))
            moves.append(Transition(ask, point, targets, halt or State(sample, answers)))
        self._steps += len(moves)
        CHECK_STEPS.check(self._steps, "following every run", SMALLER)
        return moves

    def walk(self) -> Iterator[Visit]:
        """Depth first. Each state is visited once, and again wherever it closes a cycle."""
        if not self.setting.targets.everyone:
            return
        start = State(NO_SAMPLE, NO_SAMPLE)
        path: list[Transition] = []
        depths, seen = {start: 0}, {start}
        # Moves are made before the visit, so that a q that is too small is refused and not taken for a failure.
        pending = [iter(self.moves(start))]
        yield Visit(path, start, None)
        while pending:
            move = next(pending[-1], None)
            if move is None:
                tick()
                pending.pop()
                depths.popitem()
                del path[-1:]
            elif isinstance(state := move.then, Halt):
                continue
            elif state not in seen:
                seen.add(state)
                path.append(move)
                depths[state] = len(path)
                pending.append(iter(self.moves(state)))
                yield Visit(path, state, None)
            elif state in depths:
                yield Visit([*path, move], state, depths[state])

    def failures(self, visit: Visit) -> Iterator[tuple[Transition | None, int]]:
        """The ways to halt here without a YES: the last move, if there is one, and the targets."""
        if isinstance(self.decision(visit.state), Halt):
            yield None, self.targets(visit.state)
        for move in self.moves(visit.state):
            if isinstance(move.then, Halt) and move.counterexample is not None:
                yield move, move.targets

    def witness(self, failure: str, visit: Visit, last: Transition | None = None, targets: int = -1) -> Witness:
        """The run up to the visit, and then `last`, for one of `targets`."""
        setting, domain = self.setting, self.setting.domain
        rows: list[dict[str, object]] = []
        before = NO_SAMPLE
        for number, move in enumerate([*visit.path, last] if last else visit.path, 1):
            reply = "YES" if move.counterexample is None else domain.name(move.counterexample)
            row = {"round": number, "sample": before.named(domain), "concepts_left": setting.cons(before).bit_count()}
            rows.append(row | {"query": move.ask.hypothesis, "reply": reply})
            before = before if isinstance(move.then, Halt) else move.then.sample
        target = setting.targets.first(targets & (last.targets if last else self.targets(visit.state)))
        details: dict[str, object] = {"n": setting.n, "q": self._threshold and setting.q, "target": target, "run": rows}
        if visit.repeats is not None:
            details["cycle_rounds"] = [*range(visit.repeats + 1, len(rows) + 1)]
        return Witness(failure, details)

    def loop(self, visit: Visit, targets: int = -1) -> Witness:
        return self.witness("the run comes back to a state, so it can go on for ever", visit, targets=targets)


def machine(instance: Instance, setting: Setting, construction: LearnerParts, *, best: bool = False) -> Machine:
    """The graph of the learner in this setting, shared between checks. `best` takes the best-share learner."""
    return instance.derive(_machine, setting, construction, best)


def _machine(_: Instance, setting: Setting, construction: LearnerParts, best: bool) -> Machine:
    return Machine(setting, construction, best=best)


def visits(instance: Instance, construction: LearnerParts, *, best: bool = False) -> Iterator[tuple[Machine, Visit]]:
    """Every reachable state, in every setting of the instance."""
    for setting in settings(instance):
        walked = machine(instance, setting, construction, best=best)
        for visit in walked.walk():
            yield walked, visit


def usual_moves(machine: Machine, visit: Visit) -> list[Transition]:
    """Those with the hypothesis that the learner's loop itself would ask."""
    moves = machine.moves(visit.state)
    return [move for move in moves if move.ask is moves[0].ask]
