"""The bound on the rounds of Figure 1, which the paper derives from I2."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from verifier.equivalence.figure_one import Halt
from verifier.statements.gavalda.support.machine import FIGURE_ONE, GRAPH, LearnerParts, Machine, machine
from verifier.statements.gavalda.support.roster import CHECK_STEPS
from verifier.statements.gavalda.support.setting import has_learner, settings
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness


def most_rounds(bits: int, share: Fraction) -> int:
    """The paper's i(n), for bits = n + 1: the greatest i with 2^bits · (1 - share)^i > 1."""
    enough = bits * math.ceil(1 / share)  # that many rounds halve Cons once for each bit
    CHECK_STEPS.check(enough, "counting the rounds", "use a smaller q")
    return bisect_left(range(1, enough + 1), True, key=lambda rounds: 2**bits * (1 - share) ** rounds <= 1)


def closed_forms(bits: int, q: Fraction) -> dict[str, Any]:
    """The printed bound, and one that is smaller by a factor of about 2."""
    import sympy

    scale = 16 * bits * sympy.Rational(*q.as_integer_ratio())
    return {"⌈16(n+1)q / ln 2⌉": sympy.ceiling(scale / sympy.log(2)), "16(n+1)q·ln 2": scale * sympy.log(2)}


def iterations(
    instance: Instance,
    options: Options,
    construction: LearnerParts = FIGURE_ONE,
    bounds: Callable[[int, Fraction], dict[str, Any]] = closed_forms,
) -> Cases:
    """Cases for the rounds of every run, and for the closed forms of their bound."""
    for setting in settings(instance):
        if not setting.targets.everyone:
            continue
        # For a class, n is the least for which it has fewer than 2^(n+1) concepts.
        bits = setting.small.bit_count().bit_length() if setting.n is None else setting.n + 1
        most = most_rounds(bits, setting.least_share)
        yield from _within(machine(instance, setting, construction), most)
        for formula, bound in bounds(bits, setting.q).items():
            details = {"n": bits - 1, "q": setting.q}
            yield None if most < bound else Witness(f"i(n) = {most} is not below {formula}", details)


def _within(learner: Machine, most: int) -> Cases:
    for visit in learner.walk():
        for move in learner.moves(visit.state):
            if isinstance(move.then, Halt):
                continue
            if len(move.then.sample) != len(visit.state.sample) + 1:
                yield learner.witness("a round neither halts nor adds a word to the sample", visit, move)
            if len(move.then.sample) > most:
                yield learner.witness(f"the loop is repeated more than i(n) = {most} times", visit, move)
        yield from learner.strays(visit)
        yield None


STATEMENTS = [
    Statement(
        "gavalda/iterations",
        "the loop repeats at most i(n) < 16(n+1)q·ln 2 times",
        iterations,
        has_learner,
        shares=GRAPH,
    )
]
