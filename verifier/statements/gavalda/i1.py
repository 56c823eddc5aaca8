"""Invariant I1 of Figure 1: if n is large enough, the target is in Cons."""

from __future__ import annotations

from verifier.equivalence.figure_one import Halt
from verifier.statements.gavalda.support.machine import (
    FIGURE_ONE,
    GRAPH,
    LearnerParts,
    Machine,
    Visit,
    visits,
)
from verifier.statements.gavalda.support.setting import has_learner
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness


def i1(instance: Instance, options: Options, construction: LearnerParts = FIGURE_ONE) -> Cases:
    """A case for each reachable state that has a target within the size bound."""
    for machine, visit in visits(instance, construction):
        if targets := machine.targets(visit.state) & machine.setting.large_enough:
            yield _lost_target(machine, visit, targets)
        yield from machine.strays(visit)


def _lost_target(machine: Machine, visit: Visit, targets: int) -> Witness | None:
    setting, decision = machine.setting, machine.decision(visit.state)
    if lost := targets & ~setting.targets.fitting(visit.state.sample):
        return machine.witness("the learner's sample contradicts the target", visit, targets=lost)
    if decision is Halt.NO_CONCEPT:
        return machine.witness("the learner finds Cons empty, though the target is in it", visit, targets=targets)
    if not isinstance(decision, Halt):
        cons = setting.cons(visit.state.sample)
        ones = [setting.agreeing(cons, point, True) for point in setting.short]
        if (decision.tally.total, decision.tally.ones.tolist()) != (cons.bit_count(), ones):
            return machine.witness("the learner's Cons is not the concepts that fit its sample", visit)
    return None


STATEMENTS = [Statement("gavalda/i1", "the target is in Cons in every reachable state", i1, has_learner, shares=GRAPH)]
