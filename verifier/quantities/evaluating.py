"""The value of a parameter within a budget of work, as `profile` and claims need it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from verifier.model.bounds import Result, Undefined
from verifier.model.errors import TooLarge
from verifier.model.run import Run, Spent
from verifier.quantities.quantity import Quantity


def metered_results(question: Quantity[Any], run: Run, steps: int | None = None) -> Iterator[Result[Any]]:
    """Its results on a fresh budget of so many steps: by default, the usual. Raises as `numeric_results` does."""
    return numeric_results(question, run.metered(steps) if steps is not None else with_budget(question, run))


def with_budget(question: Quantity[Any], run: Run) -> Run:
    """The run, with the fresh budget that the question usually gets."""
    return replace(run, budget=replace(run, effort=run.effort * question.budgets).metered().budget)


def numeric_results(question: Quantity[Any], run: Run) -> Iterator[Result[Any]]:
    """Its results on the run's budget. Raises `Spent`, and `Undefined` also where its answer is no number."""
    for result in run.drive(question.narrow(run)):
        if not result.has_value:
            sentence = question.headline(result)
            raise Undefined(sentence[0].lower() + sentence[1:].removesuffix("."))
        yield result


def best_result(
    question: Quantity[Any], run: Run, enough: Callable[[Result[Any]], bool] = lambda _: False
) -> Result[Any]:
    """The first result that is exact or `enough`, or else the last within the budget and the limits on size.

    Raises `Undefined`, and `OutOfTime` under a time limit.
    """
    latest = question.unknown
    with suppress(Spent, TooLarge):
        for latest in metered_results(question, run):
            if latest.value is not None or enough(latest):
                break
    return latest
