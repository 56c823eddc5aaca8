"""Property P2 of Figure 1: if n is large enough, the learner outputs."""

from __future__ import annotations

from verifier.equivalence.figure_one import Halt
from verifier.statements.gavalda.support.machine import (
    FIGURE_ONE,
    GRAPH,
    LearnerParts,
    long_counterexample,
    usual_moves,
    visits,
)
from verifier.statements.gavalda.support.setting import has_learner
from verifier.statements.statement import Cases, Instance, Options, Statement


def p2(instance: Instance, options: Options, construction: LearnerParts = FIGURE_ONE) -> Cases:
    """A case for each reachable state that has a target within the size bound."""
    for machine, visit in visits(instance, construction.under(options)):
        setting = machine.setting
        if not machine.targets(visit.state) & setting.large_enough:
            continue
        if visit.repeats is not None:
            yield machine.loop(visit, setting.large_enough)
        for move, targets in machine.failures(visit):
            # Only line 15 is excused: the smallest concept of line 7 has to be the target.
            too_long = move and not move.ask.only and move.counterexample not in setting.short
            if targets & setting.large_enough and not too_long:
                yield machine.witness("n is large enough, but the learner gives up", visit, move, setting.large_enough)
        for move in usual_moves(machine, visit):
            if move.then is Halt.LEARNED and machine.output(visit.state, None) is None:
                yield machine.witness("the learner outputs nothing after a YES", visit, move)
        yield from machine.strays(visit)
        yield None


STATEMENTS = [
    Statement(
        "gavalda/p2",
        "the learner outputs when n is large enough",
        p2,
        has_learner,
        erratum=long_counterexample('; P2 becomes "outputs, or receives a longer counterexample"'),
        shares=GRAPH,
    )
]
