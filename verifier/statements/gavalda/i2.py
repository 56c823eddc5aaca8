"""Invariant I2 of Figure 1: each counterexample shrinks Cons by a factor of 1 - 1/(16q)."""

from __future__ import annotations

from verifier.equivalence.figure_one import Halt
from verifier.model.numbers import counted, show
from verifier.statements.gavalda.support.machine import (
    FIGURE_ONE,
    GRAPH,
    LearnerParts,
    long_counterexample,
    visits,
)
from verifier.statements.gavalda.support.setting import has_learner
from verifier.statements.statement import Cases, Instance, Options, Statement


def i2(instance: Instance, options: Options, construction: LearnerParts = FIGURE_ONE) -> Cases:
    """A case for each reachable state and, unless as printed, for each step out of it."""
    for machine, visit in visits(instance, construction.under(options)):
        setting, sample = machine.setting, visit.state.sample
        ratio, left = 1 - setting.least_share, setting.cons(sample).bit_count()
        start = setting.small.bit_count() + 1 if setting.n is None else 2 ** (setting.n + 1)
        if left < start * ratio ** len(sample):
            yield None
        else:
            bound = f"{start}·({show(ratio)})^{len(sample)}"
            yield machine.witness(f"Cons holds {counted(left, 'concepts')}, which is not below {bound}", visit)
        if options.as_printed:
            continue
        yield from machine.strays(visit)
        # The invariant is slack for tiny n, so the step of its proof is checked too.
        most = int(ratio * left)
        for move in machine.moves(visit.state):
            if not isinstance(move.then, Halt):
                kept = setting.cons(move.then.sample).bit_count()
                yield (
                    None
                    if kept <= most
                    else machine.witness(f"a step keeps {kept} of {left}, more than {show(ratio)} of them", visit, move)
                )


STATEMENTS = [
    Statement(
        "gavalda/i2",
        "Cons shrinks by 1 - 1/(16q) per counterexample",
        i2,
        has_learner,
        erratum=long_counterexample(),
        shares=GRAPH,
    )
]
