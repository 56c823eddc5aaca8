"""Property P3 of Figure 1: the learner halts, so no run returns to a state."""

from __future__ import annotations

from verifier.statements.gavalda.support.machine import (
    FIGURE_ONE,
    GRAPH,
    LearnerParts,
    long_counterexample,
    visits,
)
from verifier.statements.gavalda.support.setting import has_learner
from verifier.statements.statement import Cases, Instance, Options, Statement


def p3(instance: Instance, options: Options, construction: LearnerParts = FIGURE_ONE) -> Cases:
    """A case for each reachable state, which fails if it repeats one on the way to it, or if the loop strays."""
    for machine, visit in visits(instance, construction.under(options)):
        yield None if visit.repeats is None else machine.loop(visit)
        yield from machine.strays(visit)


STATEMENTS = [
    Statement(
        "gavalda/p3",
        "no cycle among the reachable states",
        p3,
        has_learner,
        asymptotic=True,
        erratum=long_counterexample(),
        shares=GRAPH,
    )
]
