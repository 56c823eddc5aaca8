"""Lemma 3.1: under a known distribution, a correlational query does the work of a statistical one."""

from __future__ import annotations

import random
from collections.abc import Callable
from fractions import Fraction

from verifier.model.distribution import Distribution
from verifier.statements.feldman.support.querying import LearningTask, OneQuery, has_points, problems
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness
from verifier.statistical import reductions
from verifier.statistical.functions import Values
from verifier.statistical.protocol import Correlation, Cut, Learner, Statistical, above

_VALUES = [Fraction(value, 6) for value in (-6, -3, 0, 2, 6)]
_RANDOM_QUERIES = 8


def lemma_3_1(
    instance: Instance,
    options: Options,
    split: Callable[[Statistical], tuple[Values, Values]] = reductions.split,
    reduce: Callable[[Learner, Distribution], Learner] = reductions.correlational,
) -> Cases:
    """Cases in which a statistical query is split in two, and answered through a correlational one."""
    chance = random.Random(options.seed)
    for problem in problems(instance):
        points = problem.listing.matrix.width
        pairs = [([-1] * points, [1] * points), ([1] * points, [1] * points)]
        queries = [Statistical(*pair, Fraction(1, 4)) for pair in pairs]
        for number in range(1, _RANDOM_QUERIES + 1):
            if_false, if_true = (chance.choices(_VALUES, k=points) for _ in range(2))
            queries.append(Statistical(if_false, if_true, Fraction(1, number)))
        for query in queries:
            shown = {"if_false": query.if_false, "if_true": query.if_true, "tolerance": query.tolerance}
            wrong = _wrong_halves(query, *split(query))
            yield Witness(wrong, shown) if wrong else None
            asking = OneQuery(query)
            reduced = reduce(asking, problem.distribution)
            for row, target in enumerate(problem.targets):
                wrong = _wrong_answer(problem, target, query, asking, reduced)
                yield Witness(wrong, problem.details(row) | shown) if wrong else None
            if problem.targets and not _moves_cuts(problem, problem.targets[0], query, reduce):
                yield Witness("a cut is not moved by the target-independent half", problem.details(0) | shown)


def _wrong_halves(query: Statistical, function: Values, independent: Values) -> str | None:
    if any(abs(value) > 1 for value in function + independent):
        return "a half of the query leaves [-1, 1]"
    rows = zip(function, independent, query.if_false, query.if_true, strict=True)
    if any((offset - slope, offset + slope) != (false, true) for slope, offset, false, true in rows):
        return "the halves do not add up to the query"
    return None


def _truth(problem: LearningTask, target: Values, query: Statistical) -> Fraction:
    return problem.average([(query.if_true if label > 0 else query.if_false)[x] for x, label in enumerate(target)])


def _moves_cuts(
    problem: LearningTask, target: Values, query: Statistical, reduce: Callable[[Learner, Distribution], Learner]
) -> bool:
    """Whether cuts at the true value of the query become cuts at the true value of the new one."""
    truth = _truth(problem, target, query)
    with_cuts = Statistical(query.if_false, query.if_true, query.tolerance, [truth, above(truth)])
    reduced = reduce(OneQuery(with_cuts), problem.distribution)
    if not isinstance(asked := reduced.step(reduced.start), Correlation):
        return False
    moved = problem.correlation(asked.function, target)
    return asked.cuts == (Cut(moved), above(moved))


def _wrong_answer(
    problem: LearningTask, target: Values, query: Statistical, asking: OneQuery, reduced: Learner
) -> str | None:
    asked = reduced.step(reduced.start)
    if not isinstance(asked, Correlation):
        return "the new query is not correlational"
    truth = _truth(problem, target, query)
    correlation = problem.correlation(asked.function, target)
    for error in (-asked.tolerance, asked.tolerance):
        reduced.update(reduced.start, correlation + error)
        # The target-independent half is exact here, and has the other τ/2 to spend.
        if abs(asking.told - truth) > query.tolerance / 2:
            return "the errors of the halves can add up to more than the tolerance"
    return None


STATEMENTS = [
    Statement(
        "feldman/lemma-3.1", "a statistical query splits in two, and the errors add up to τ", lemma_3_1, has_points
    )
]
