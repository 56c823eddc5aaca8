"""Theorem 5.3: a weak learner gives a correlating set."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations

from verifier.margins.weak import Promise, boolean_set, correlating_set
from verifier.model.domain import Domain
from verifier.model.matrix import Matrix
from verifier.statements.feldman.support.querying import LearningTask, has_points, problems
from verifier.statements.feldman.support.weak_learning import (
    KnownDimension,
    known_dimension,
    worst_runs,
)
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness
from verifier.statistical.functions import Values, sign_rows
from verifier.statistical.graph import survey
from verifier.statistical.learners import default_name, learner_for
from verifier.statistical.oracles import legal_replies
from verifier.statistical.protocol import Correlation, Hypothesis, Learner, Step
from verifier.statistical.reductions import comparing, correlational
from verifier.statistical.weak import Correlating

_PAIRED_CONCEPTS = 4


class _Splitting(Learner):
    """Asks for the sign of the correlation with (f - g)/2, and outputs the majority of the concepts that fit.

    A tie in the majority is 0. Theorem 5.3's bound is small for this learner, and can be tight. It may ask
    several `times`, so that its queries set that bound. A state is the queries to come, and the last answer.
    """

    def __init__(self, problem: LearningTask, first: Values, second: Values, times: int = 1) -> None:
        self.query = Correlation([(f - g) / 2 for f, g in zip(first, second, strict=True)], Fraction(1, 2), [0])
        self.sums, self.start = [[Fraction(0)] * len(first)] * 2, (times, 0)
        for target in problem.targets:
            for side in map(int, legal_replies(self.query, problem.correlation(self.query.function, target))):
                self.sums[side] = [total + label for total, label in zip(self.sums[side], target, strict=True)]

    def step(self, state: tuple[int, int]) -> Step:
        return self.query if state[0] else Hypothesis((total > 0) - (total < 0) for total in self.sums[state[1]])

    def update(self, state: tuple[int, int], answer: int) -> tuple[int, int]:
        return state[0] - 1, answer


def _learners(problem: LearningTask, known: KnownDimension) -> Iterator[tuple[str, Learner]]:
    yield "that of Theorem 5.2", Correlating(known.functions, known.upper)
    if name := default_name(problem.concepts):
        statistical = learner_for(problem.concepts, problem.distribution, Fraction(1, 2))
        yield name, comparing(correlational(statistical, problem.distribution))
    for pair in combinations(problem.targets[:_PAIRED_CONCEPTS], 2):
        yield "one query, then the majority of the concepts that fit", _Splitting(problem, *pair)
        yield "one query four times, then the majority of the concepts that fit", _Splitting(problem, *pair, times=4)


def theorem_5_3(
    instance: Instance,
    _: Options,
    extract: Callable[[Learner, Promise], list[Values]] = correlating_set,
    make_boolean: Callable[[list[Values], int, Domain], Matrix] = boolean_set,
) -> Cases:
    """Cases in which a weak learner's queries give a set W that passes Definition 5.1."""
    for problem in problems(instance):
        if not problem.targets:
            return
        known = instance.derive(known_dimension, problem.distribution, False)
        for name, learner in _learners(problem, known):
            advantage, asked = min(performance for performance, _run in worst_runs(problem, learner)), survey(learner)
            if advantage <= 0:
                continue
            promise = Promise(asked.queries, asked.tolerance, advantage)
            d, functions = promise.dimension, extract(learner, promise)
            shown = {"learner": name, "queries": asked.queries, "tolerance": asked.tolerance, "advantage": advantage}
            shown = problem.details() | shown | {"bound": d, "W": functions}
            booleans = sign_rows(make_boolean(functions, d, problem.concepts.domain))
            wrong = _wrong_set(problem, "W", functions, d, d) or _wrong_set(
                problem, "the Boolean form of W", booleans, 2 * d * len(functions), 2 * d
            )
            if d != math.ceil(max(Fraction(asked.queries + 1), 1 / asked.tolerance, 1 / advantage)):
                wrong = "the bound is not max(p + 1, 1/τ, 1/γ), rounded up"
            elif known.lower > d and not wrong:
                wrong = f"the bound is {d}, but the CSQ dimension is at least {known.lower}"
            yield Witness(wrong, shown) if wrong else None


def _wrong_set(problem: LearningTask, name: str, functions: list[Values], size: int, d: int) -> str | None:
    if len(functions) > size:
        return f"{name} has more than {size} functions"
    for row, target in enumerate(problem.targets):
        if not any(abs(problem.correlation(function, target)) * d >= 1 for function in functions):
            return f"no function of {name} has a correlation of 1/{d} with {problem.listing.representation(row)}"
    return None


STATEMENTS = [
    Statement(
        "feldman/theorem-5.3",
        "the all-zero run of a weak learner gives a correlating set",
        theorem_5_3,
        has_points,
    )
]
