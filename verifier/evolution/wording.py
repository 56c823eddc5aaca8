"""How an answer of `evolve` is shown to people."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from verifier.evolution.details import DECIMALS, evolves
from verifier.evolution.worst_case import WorstCase
from verifier.model.bounds import Result
from verifier.model.numbers import counted, show
from verifier.present.parts import Details, Number, Part, parts_of, without
from verifier.present.wording import between, decimal, readable

_SUCCESS = "success is a performance above 1 - ε"
_ESTIMATES = "the current state's one estimate is the baseline for all its neighbours"
_COINS = "each neighbour has its own sample, and a sampled real value is a biased coin"
CONVENTIONS = {"exact": (_SUCCESS,), "adversarial": (_SUCCESS, _ESTIMATES), "sampled": (_SUCCESS, _ESTIMATES, _COINS)}
"""For each kind of fitness."""

_COMPARED = {True: " That is at least 1 - ε.", False: " That is less than 1 - ε.", None: ""}
_MOST_GENERATIONS = 12


def evolution_headline(
    result: Result[WorstCase], fitness: str, distribution: str, *, ever: bool, anywhere: bool
) -> str:
    """The sentence for a result that has a worst case, with the distribution in words.

    The flags say whether success counts at any generation, and whether every start was tried.
    """
    assert result.found
    conditions = result.found.conditions
    if estimate := result.estimate:
        value, width = decimal(Fraction(estimate.value)), decimal(estimate.tolerance)
        chance = f"about {value}, give or take {width} with confidence {decimal(estimate.confidence)}."
    else:
        bounds = _probability(Fraction(result.lower.value), Fraction(result.upper.value))
        chance = f"{bounds}.{_COMPARED[evolves(result, conditions.epsilon)]}"
    when = f"{'within' if ever else 'after'} {counted(conditions.generations, 'generations')}"
    # What "worst" ranges over is less than the definition of evolvability asks for.
    scope = counted(conditions.targets, "targets") + (" and every start" if anywhere else "")
    vacuous = " A constant function already succeeds on every target." if conditions.vacuous else ""
    under = "every distribution" if result.found.distribution else distribution
    seen = (
        f"{fitness} fitness" if conditions.samples is None else f"fitness from {counted(conditions.samples, 'samples')}"
    )
    return (
        f"The worst chance of success {when} is {chance} "
        f"It covers {scope}, under {under}, with ε = {show(conditions.epsilon)} and {seen}.{vacuous}"
    )


def _probability(lower: Fraction, upper: Fraction) -> str:
    if lower == upper:
        return readable(lower)
    return between(decimal(lower, places=DECIMALS), decimal(upper, up=True, places=DECIMALS))


def evolution_parts(details: Details) -> Iterator[Part]:
    """The details as lines and tables, with probabilities as decimals and one line for the constants."""
    shown = without(details, "generations", "worst_best_constant", "targets", "constant_suffices")
    shown["best_constant"] = (
        f"performance {details['best_constant']} on this target and {details['worst_best_constant']} at worst; "
        f"it succeeds on {details['constant_suffices']} of {details['targets']}"
        + (", so this experiment is vacuous" if details["vacuous"] else "")
    )
    if rows := shown.get("by_generation"):
        shown["by_generation"] = some_generations(rows)
    if "traps" in shown:
        shown["traps"] = [{**trap, "chance": Number(decimal(trap["chance"], places=9))} for trap in shown["traps"]]
    if "interval" in shown:
        shown["interval"] = _outwards(*shown["interval"])
    return parts_of(shown)


def some_generations(rows: Sequence[Details]) -> list[Details]:
    """A few of those at which the chance changes, and the last."""
    bounds = [_outwards(row["lower"], row["upper"]) for row in rows]
    changes = [k for k in range(len(rows)) if not k or bounds[k] != bounds[k - 1]]
    kept = sorted({*changes[:: math.ceil(len(changes) / _MOST_GENERATIONS)], len(rows) - 1})
    if all(row["upper"] - row["lower"] <= Fraction(1, 10**DECIMALS) for row in rows):
        return [{"generation": rows[k]["generation"], "chance": _rounded(rows[k]["lower"])} for k in kept]
    return [{"generation": rows[k]["generation"], "at_least": bounds[k][0], "at_most": bounds[k][1]} for k in kept]


def _rounded(chance: Fraction) -> Number:
    return Number(f"{float(chance):.6f}")


def _outwards(lower: Fraction, upper: Fraction) -> tuple[Number, Number]:
    return Number(decimal(lower)), Number(decimal(upper, up=True))
