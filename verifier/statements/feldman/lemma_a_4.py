"""Lemma A.4: Boolean states record the target on the heavy points, and N′ then evolves the light ones."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from fractions import Fraction

from verifier.evolution.chain import Chain, Experiment
from verifier.evolution.heavy import Recording
from verifier.evolution.landscape import Landscape, Target
from verifier.evolution.selection import AdversarialFitness
from verifier.evolution.success import chance_of_ending_in
from verifier.model.distribution import Distribution
from verifier.statements.feldman.support.boolean_runs import UNMET_PREMISE, BooleanRuns
from verifier.statements.feldman.support.evolving import evolves, rounded_up, settings
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness


def lemma_a_4(
    instance: Instance, options: Options, build: Callable[[Distribution, int, int, Fraction], Landscape] = Recording
) -> Cases:
    """The first stage for each w at which a point turns heavy, and both stages for the least such w."""
    rng = random.Random(options.seed)
    for setting in settings(instance):
        problem = setting.problem
        shares = {x: Fraction(mass, problem.distribution.total) for x, mass in problem.distribution.masses.items()}
        turns = sorted({math.ceil(1 / share) for share in shares.values()})
        for w in turns:
            heavy = {point for point, share in shares.items() if share >= Fraction(1, w)}
            landscape = build(problem.distribution, setting.points, w, setting.epsilon / (4 * len(heavy)))
            experiment = Experiment(
                landscape, Fraction(0), len(heavy), AdversarialFitness(Fraction(1, 2 * w), strict=True)
            )
            for row, target in enumerate(problem.targets):
                chain, shown = Chain(experiment, Target(target, problem.distribution)), setting.details(row) | {"w": w}
                functions = [landscape.scaled(state).values for state in chain.states]
                if any(abs(value) != 1 for function in functions for value in function):
                    yield Witness("a representation is not Boolean", shown)
                recorded = tuple(label if point in heavy else 1 for point, label in enumerate(target))
                wanted = {number for number, function in enumerate(functions) if function == recorded}
                chance = chance_of_ending_in(chain, wanted, len(heavy), highest=False)
                if chance >= 1 - setting.epsilon / 2:
                    yield None
                else:
                    failure = "the heavy points are recorded with probability below 1 - ε/2"
                    yield Witness(failure, shown | {"probability": rounded_up(chance)})
        if problem.targets:
            # If all points turn heavy at once, only a smaller w leaves the second stage any work.
            w = turns[0] if len(turns) > 1 else turns[0] - 1
            yield from BooleanRuns(instance, setting, w).cases(rng)


STATEMENTS = [
    Statement(
        "feldman/lemma-a.4",
        "heavy points are recorded, and N′ evolves the light ones",
        lemma_a_4,
        evolves,
        asymptotic=True,
        unmet_premise=UNMET_PREMISE,
    )
]
