"""Claim 4.4: N(A) records legal answers to the queries of A."""

from __future__ import annotations

from typing import cast

from verifier.evolution.arithmetic import from_flint
from verifier.evolution.chain import Chain
from verifier.evolution.construction import Querying, State
from verifier.evolution.landscape import Target
from verifier.statements.feldman.support import printed
from verifier.statements.feldman.support.departures import several_gaps
from verifier.statements.feldman.support.evolving import (
    REAL,
    CoarseSampledFitness,
    CompilerParts,
    Trial,
    evolves,
    trials,
)
from verifier.statements.feldman.support.tails import exceeds_exp
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness
from verifier.statistical.protocol import Comparison

_LIKELY = 0.01
"""Only chooses the states whose steps are inspected."""


def claim_4_4(instance: Instance, options: Options, construction: CompilerParts = REAL) -> Cases:
    """Cases of legal answers at each likely step, of Hoeffding's bound, and of success despite errors."""
    if options.as_printed:
        yield from printed.failures(printed.CLAIM_4_4, instance)
    for trial in trials(instance, construction):
        needs, epsilon = trial.landscape.needs, trial.setting.epsilon
        for row in range(len(trial.setting.problem.targets)):
            yield from _legal_answers(trial, row)
        yield from trial.succeeding("with errors below τ′, success has probability below 1 - ε/2", epsilon / 2)
        wrong = Witness("Hoeffding's bound on 3g estimates is above ε/2", trial.details() | {"s": needs.samples})
        yield wrong if exceeds_exp(12 * needs.generations / epsilon, needs.samples * needs.error**2 / 2) else None
        failure = f"on samples of {needs.samples} points, success has probability below 1 - ε"
        yield from trial.succeeding(failure, fitness=CoarseSampledFitness(needs.samples))


def _legal_answers(trial: Trial, row: int) -> Cases:
    """Whatever the errors, a step that is more likely than drift records an answer that CSQ> may give."""
    problem, landscape = trial.setting.problem, trial.landscape
    chain = Chain(trial.experiment, Target(problem.targets[row], problem.distribution), _LIKELY)
    for number, step in chain.steps.items():
        state = cast(State, chain.states[number])
        if not isinstance(state, Querying) or not isinstance(query := landscape.learner.step(state.state), Comparison):
            continue
        lead = problem.correlation(query.function, problem.targets[row]) - query.threshold
        legal = {"1": lead > -query.tolerance, "0": lead < query.tolerance}
        wanted = [
            int(later != state and legal[cast(Querying, later).history[-1]])
            for later in landscape.neighbourhood(state).neighbours
        ]
        if min(from_flint(pool.mean(wanted, highest=False)) for pool in step.pools) >= 1 - 2 * landscape.drift:
            yield None
        else:
            failure = "a step records a legal answer with probability below 1 - 2Δ"
            yield Witness(failure, trial.details(row) | {"state": landscape.name(state)})


STATEMENTS = [
    Statement(
        "feldman/claim-4.4",
        "N(A) records legal answers, and succeeds on samples",
        claim_4_4,
        evolves,
        asymptotic=True,
        erratum=several_gaps("errors are strictly below τ′"),
    )
]
