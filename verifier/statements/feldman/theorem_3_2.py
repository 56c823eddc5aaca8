"""Theorem 3.2: a random sample can stand in for the distribution."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from verifier.statements.feldman.support.querying import LearningTask, has_points, problems
from verifier.statements.feldman.support.tails import binomial_tail, exceeds_exp
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness
from verifier.statistical import advice, reductions
from verifier.statistical.functions import Values
from verifier.statistical.protocol import Correlation, Hypothesis, Learner, Statistical, Step

_SAMPLING = [
    (1, Fraction(1), Fraction(1, 2)),
    (4, Fraction(1, 2), Fraction(1, 4)),
    (16, Fraction(1, 3), Fraction(1, 20)),
]
"""Q, τ and δ."""

_UNLUCKY = Fraction(1, 10**15)
"""The δ of the samples that are drawn, so that a bad one is a fault and not bad luck."""
_WIDE, _FINE = Fraction(1, 2), Fraction(1, 40)
_ASKED = 6


class _Averaging(Learner):
    """Asks whether the mean of each function is at least 0, with several tolerances."""

    def __init__(self, functions: list[Values]) -> None:
        self.queries = [Statistical(f, f, tolerance, [0]) for f in functions for tolerance in (_WIDE, _FINE, _WIDE)]
        # The first function is asked only widely, so the functions differ in their least tolerance too.
        del self.queries[1]
        self.start = 0

    def step(self, state: int) -> Step:
        return self.queries[state] if state < len(self.queries) else Hypothesis(())

    def update(self, state: int, answer: int) -> int:
        return state + 1


def theorem_3_2(
    instance: Instance, options: Options, sample_size: Callable[[int, Fraction, Fraction], int] = advice.sample_size
) -> Cases:
    """Each concept serves as a target-independent query. Values of ±1 have the most variance for their mean."""
    shares = {
        (1 + task.average(target)) / 2: (task, row)
        for task in problems(instance)
        for row, target in enumerate(task.targets)
    }
    for queries, tolerance, failure in _SAMPLING:
        size = sample_size(queries, tolerance, failure)
        shown = {"queries": queries, "tolerance": tolerance, "delta": failure, "points": size}
        for share, (problem, row) in shares.items():
            tail = binomial_tail(size, share, tolerance / 4)
            wrong = "an estimate misses τ/2 with probability above δ/Q"
            yield Witness(wrong, problem.details(row) | shown | {"tail": tail}) if queries * tail > failure else None
        yield None if _is_enough(size, queries, tolerance, failure) else Witness("Hoeffding's bound is above δ", shown)
    for problem in problems(instance):
        if problem.targets:
            yield from _drawn(problem, options.seed)


def _is_enough(size: int, queries: int, tolerance: Fraction, failure: Fraction) -> bool:
    return not exceeds_exp(2 * queries / failure, size * tolerance**2 / 8)


def _drawn(problem: LearningTask, seed: int) -> Cases:
    """The reduction itself, on a fresh sample and on one that is kept as advice."""
    functions = [(Fraction(0),) * len(problem.targets[0]), *problem.targets[-_ASKED:]]
    learner = _Averaging(functions)
    fresh = advice.sampling(learner, problem.distribution, _UNLUCKY, seed)
    enough = _is_enough(fresh.points.total, len(functions), _FINE, _UNLUCKY)
    shown = problem.details() | {"points": fresh.points.total, "delta": _UNLUCKY}
    yield None if enough else Witness("the reduction draws fewer points than Hoeffding's bound calls for", shown)
    yield from _answers(problem, learner, fresh)
    kept = advice.advice(learner, problem.distribution, seed)
    yield from _answers(problem, learner, reductions.correlational(learner, kept))


def _answers(problem: LearningTask, learner: _Averaging, reduced: reductions.Correlational) -> Cases:
    for state, query in enumerate(learner.queries):
        asked = reduced.step(state)
        # Its correlational half is 0, so the cut at 0 has moved by just the sample's answer.
        answer = -asked.cuts[0].value if isinstance(asked, Correlation) else None
        right = answer is not None and 2 * abs(answer - problem.average(query.if_true)) <= query.tolerance
        shown = problem.details() | {"points": reduced.points.total, "query": query.if_true, "answer": answer}
        yield None if right else Witness("the sample misses a target-independent query by more than τ/2", shown)


STATEMENTS = [
    Statement(
        "feldman/theorem-3.2",
        "a sample answers the target-independent queries",
        theorem_3_2,
        has_points,
        asymptotic=True,
    )
]
