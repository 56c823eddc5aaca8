"""A record of what each round asks its oracles, and the export of one solver call."""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeVar

from verifier.encodings.formula import Formula
from verifier.equivalence.oracles import Oracles
from verifier.equivalence.teachers import Query, Teacher
from verifier.equivalence.wrapper import OracleMaker
from verifier.families.base import ConceptClass, Representation
from verifier.model.errors import BadInput
from verifier.model.sample import Sample
from verifier.oracles import fitting
from verifier.oracles.solving import Solving
from verifier.oracles.tally import Tally
from verifier.solvers.calls import Problem, listening
from verifier.solvers.sat import Solver

Answered = TypeVar("Answered")

TEACHER_LINE = 18
_LINES = 4, 6, 7, 15, TEACHER_LINE
_VERDICTS = {True: "satisfiable", False: "unsatisfiable", None: "undecided"}


class CallName(NamedTuple):
    """One solver call of a run."""

    round: int
    line: int
    number: int | None
    """Among the calls of that line in that round, from 1. None is the last."""

    @classmethod
    def read(cls, text: str) -> CallName:
        """The call that `ROUND:LINE` or `ROUND:LINE:NUMBER` names."""
        match = re.fullmatch(r"([1-9][0-9]{0,8}):([0-9]{1,2})(?::([1-9][0-9]{0,8}))?", text)
        if not match or int(match[2]) not in _LINES:
            raise BadInput(f"a call is ROUND:LINE or ROUND:LINE:NUMBER, with line 4, 6, 7, 15 or 18, not {text!r:.40}")
        return cls(int(match[1]), int(match[2]), (match[3] and int(match[3])) or None)


class Exported(NamedTuple):
    """A call as a formula, with what the solver said of it."""

    formula: Formula
    verdict: str


class CallRecord(NamedTuple):
    """One of an answer's `calls`: the work of one line of Figure 1 in one round."""

    round: int
    line: int
    asks: str
    solver: str
    solver_calls: int
    milliseconds: int


@dataclass
class Watch:
    """Collects the records of one run, and the formula of the `wanted` call."""

    wanted: CallName | None = None
    records: list[CallRecord] = field(default_factory=list)
    exported: Exported | None = None
    _heard: Counter[tuple[int, int]] = field(default_factory=Counter)

    def _hearing(self, number: int, line: int, ask: Callable[[], Answered]) -> tuple[Answered, Counter[str]]:
        """The answer, and the calls to each solver that it took."""
        solvers = Counter[str]()
        kept: list[tuple[Problem, bool | None]] = []

        def hear(solver: str, _: float, satisfiable: bool | None, problem: Problem) -> None:
            solvers[solver] += 1
            self._heard[number, line] += 1
            if self.wanted in ((number, line, None), (number, line, self._heard[number, line])):
                kept[:] = [(problem._replace(formula=problem.formula.copy()), satisfiable)]

        with listening(hear):
            answer = ask()
        for problem, satisfiable in kept:
            self.exported = Exported(problem.as_formula(), _VERDICTS[satisfiable])
        return answer, solvers

    def record(
        self,
        sample: Sample,
        line: int,
        asks: str,
        ask: Callable[[], Answered],
        by_solver: Callable[[], object] | None = None,
    ) -> Answered:
        """The answer of `ask`. If the wanted line needed no solver, `by_solver` puts it to one for the export."""
        number, start = len(sample) + 1, time.perf_counter()
        answer, solvers = self._hearing(number, line, ask)
        milliseconds = round(1000 * (time.perf_counter() - start))
        self.records.append(CallRecord(number, line, asks, ", ".join(solvers) or "none", solvers.total(), milliseconds))
        if by_solver and self.wanted and self.wanted[:2] == (number, line) and not self._heard[number, line]:
            self._hearing(number, line, by_solver)
        return answer

    def oracles(self, make: OracleMaker, concepts: ConceptClass, hypotheses: ConceptClass | None) -> Oracles:
        """The oracles that `make` gives, watched."""
        return _WatchedOracles(self, make(concepts, hypotheses), concepts, hypotheses or concepts)

    def teacher(self, teacher: Teacher) -> Teacher:
        """The teacher, watched."""
        return _WatchedTeacher(self, teacher)


@dataclass(frozen=True)
class _WatchedTeacher:
    watch: Watch
    teacher: Teacher

    def counterexample(self, query: Query) -> int | None:
        return self.watch.record(query.sample, TEACHER_LINE, "the teacher", partial(self.teacher.counterexample, query))


@dataclass(frozen=True)
class _WatchedOracles:
    watch: Watch
    oracles: Oracles
    concepts: ConceptClass
    hypotheses: ConceptClass

    @property
    def calls(self) -> int:
        return self.oracles.calls

    def is_empty(self, sample: Sample) -> bool:
        by_solver = partial(fitting.fit, self.concepts, sample, Solver.solve)
        return self.watch.record(sample, 4, "is Cons empty", partial(self.oracles.is_empty, sample), by_solver)

    def is_single(self, sample: Sample) -> bool:
        by_solver = partial(Solving(self.concepts).split, sample)
        return self.watch.record(sample, 6, "is one concept left", partial(self.oracles.is_single, sample), by_solver)

    def smallest(self, sample: Sample) -> Representation | None:
        by_solver = partial(Solving(self.concepts).smallest, sample)
        return self.watch.record(sample, 7, "the smallest", partial(self.oracles.smallest, sample), by_solver)

    def tally(self, sample: Sample) -> Tally:
        return self.watch.record(sample, 15, "the counts", partial(self.oracles.tally, sample))

    def hypothesis(self, sample: Sample, tally: Tally, threshold: Fraction | None) -> Representation | None:
        def by_solver() -> object:
            return [*Solving(self.hypotheses).improve(tally, sample, threshold)]

        ask = partial(self.oracles.hypothesis, sample, tally, threshold)
        return self.watch.record(sample, 15, "a hypothesis", ask, by_solver)
