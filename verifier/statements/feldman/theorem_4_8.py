"""Theorem 4.8: with restarts, N(A) evolves the class from every start."""

from __future__ import annotations

from fractions import Fraction
from typing import cast

from verifier.evolution.construction import State
from verifier.evolution.landscape import ScaledFunction
from verifier.evolution.selection import EXACT
from verifier.statements.feldman.support import printed
from verifier.statements.feldman.support.departures import several_gaps
from verifier.statements.feldman.support.evolving import (
    REAL,
    CoarseSampledFitness,
    CompilerParts,
    Trial,
    evolves,
    learners,
    settings,
)
from verifier.statements.feldman.support.states import valid_states
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness

_FEW_SAMPLES = 3 * 10**5
"""Near the threshold of the restart test, only sums over a sample are sharp enough, and they cost √s."""


def theorem_4_8(instance: Instance, options: Options, construction: CompilerParts = REAL) -> Cases:
    """Cases for the states of N(A) with restarts, and for success from every start."""
    if options.as_printed:
        yield from printed.failures(printed.THEOREM_4_8, instance)
    for setting in settings(instance):
        recipe, problem = construction.recipe(setting.n, setting.epsilon, True), setting.problem
        # Hypotheses from elsewhere: wrong, just bad, at and near the test's threshold, and as good as the learner's.
        scales = [1 - recipe.epsilon * Fraction(part, 32) for part in (32, 25, 24, 23, 22, 16)]
        foreign = [ScaledFunction.of(f).times(scale) for f in problem.targets[:1] for scale in (Fraction(-1), *scales)]
        for name, learner in learners(instance, setting, recipe.accuracy):
            functions = [function.values for function in foreign]
            landscape = construction.compile(learner, problem.distribution, setting.points, recipe, foreign=functions)
            trial = Trial(setting, name, learner, landscape, assumed=name == instance.learner)
            yield from valid_states(trial)
            if not set(foreign) <= {landscape.scaled(cast(State, root)) for root in landscape.roots()}:
                yield Witness("R lacks a hypothesis from elsewhere, so it is never a start", trial.details())
            failure = "from some start, success by generation g has probability below 1 - ε"
            yield from trial.succeeding(failure, anywhere=True, ever=True)
            failure = "from some start, with exact fitness, success at generation g has probability below 1 - ε"
            yield from trial.succeeding(failure, anywhere=True, fitness=EXACT)
            if setting.opposites and landscape.needs.samples <= _FEW_SAMPLES:
                failure = "from some start, on samples, success at generation g has probability below 1 - ε"
                yield from trial.succeeding(
                    failure, anywhere=True, fitness=CoarseSampledFitness(landscape.needs.samples)
                )


STATEMENTS = [
    Statement(
        "feldman/theorem-4.8",
        "with restarts, N(A) evolves the class from every start",
        theorem_4_8,
        evolves,
        asymptotic=True,
        erratum=several_gaps("add one to g, and divide it by ε"),
    )
]
