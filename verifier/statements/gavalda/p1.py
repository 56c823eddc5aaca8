"""Property P1 of Figure 1: whatever the learner outputs is the target."""

from __future__ import annotations

from verifier.statements.gavalda.support.machine import (
    FIGURE_ONE,
    GRAPH,
    LearnerParts,
    usual_moves,
    visits,
)
from verifier.statements.gavalda.support.setting import has_learner
from verifier.statements.statement import Cases, Instance, Options, Statement


def p1(instance: Instance, options: Options, construction: LearnerParts = FIGURE_ONE) -> Cases:
    """A case for each step at which the learner outputs."""
    for machine, visit in visits(instance, construction):
        for move in usual_moves(machine, visit):
            if (output := machine.output(visit.state, move.counterexample)) is not None:
                wrong = move.targets & ~machine.setting.targets.equal_to(output)
                yield machine.witness(f"the learner outputs {output}", visit, move, wrong) if wrong else None


STATEMENTS = [Statement("gavalda/p1", "whatever the learner outputs is the target", p1, has_learner, shares=GRAPH)]
