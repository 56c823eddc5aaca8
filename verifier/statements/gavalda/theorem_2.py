"""Theorem 2: a share of φ in every round bounds the number of queries."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from verifier.model.sample import NO_SAMPLE
from verifier.statements.gavalda.support.machine import FIGURE_ONE, GRAPH, LearnerParts, machine
from verifier.statements.gavalda.support.query_bound import query_bound, within
from verifier.statements.gavalda.support.setting import has_learner, settings
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness


def theorem_2(
    instance: Instance,
    options: Options,
    construction: LearnerParts = FIGURE_ONE,
    bound: Callable[[int, Fraction], int] = query_bound,
) -> Cases:
    """Cases in which the learners keep within the bound, and the bound within its closed forms."""
    for setting in settings(instance):
        if not (concepts := setting.cons(NO_SAMPLE).bit_count()):
            continue
        for best in (True, False) if setting.n is None else (False,):
            share = setting.phi if best else setting.least_share
            most = bound(concepts, share)
            learner = machine(instance, setting, construction, best=best)
            yield from within(learner, most, share)
            for visit in learner.walk():
                yield from learner.strays(visit)
            yield _closed_forms(most, concepts, share)


def _closed_forms(most: int, concepts: int, share: Fraction) -> Witness | None:
    """U ≤ 1 + ln|C| / φ, which is the polynomial bound, and the tighter U ≤ 1 + ⌊ln|C| / -ln(1-φ)⌋."""
    import sympy

    details = {"U": most, "concepts": concepts, "share": share}
    if sympy.Rational(*(share * (most - 1)).as_integer_ratio()) > sympy.log(concepts):
        return Witness("U exceeds 1 + ln|C| / φ", details)
    # Here the two sides can be equal, which only the form without logarithms decides.
    if concepts * (1 - share) ** (most - 1) < 1:
        return Witness("U exceeds 1 + ⌊ln|C| / -ln(1-φ)⌋", details)
    return None


STATEMENTS = [
    Statement(
        "gavalda/theorem-2",
        "every run takes at most U(|C|) ≤ 1 + ln|C|/φ queries",
        theorem_2,
        has_learner,
        asymptotic=True,
        shares=GRAPH,
    )
]
