"""Corollary 5.5: one algorithm evolves the concepts of low weight weakly, under every distribution."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from verifier.families.basis import Basis
from verifier.model.distribution import Distribution
from verifier.statements.feldman.support.evolving import (
    REAL,
    CompilerParts,
    Trial,
    evolves,
    settings,
    shortfall,
)
from verifier.statements.feldman.support.querying import problems
from verifier.statements.feldman.support.weights import has_basis, least_weights, solved_margin
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness
from verifier.statistical.functions import Values, sign_rows
from verifier.statistical.protocol import Learner
from verifier.statistical.weak import Correlating


def corollary_5_5(
    instance: Instance,
    _: Options,
    construction: CompilerParts = REAL,
    build: Callable[[list[Values], int], Learner] = Correlating,
) -> Cases:
    """A case for each concept under each distribution, its hardest included. `build` makes the weak learner."""
    built: dict[tuple[int, Fraction], Trial] = {}
    for setting in settings(instance):
        problem = setting.problem
        basis = Basis(problem.concepts.domain, instance.basis).listing.matrix
        weights, hardest = instance.derive(_weights_and_distributions)
        if not weights or not all(weights):
            return
        d, key = max(len(basis), *weights), (setting.n, setting.epsilon)
        first = key not in built
        if first:
            learner, recipe = build(sign_rows(basis), d), construction.recipe(*key, False)
            landscape = construction.compile(learner, problem.distribution, setting.points, recipe)
            built[key] = Trial(setting, "that of Theorem 5.2", learner, landscape)
        experiment = replace(built[key].experiment, goal=Fraction(1, 4 * d))
        for row, hard in enumerate(hardest):
            for task in [problem, problem._replace(distribution=hard)] if first else [problem]:
                found = shortfall(experiment, task, row, 1 - setting.epsilon)
                shown = setting._replace(problem=task).details(row) | {"d": d} | (found or {})
                yield Witness("performance passes 1/(4d) with probability below 1 - ε", shown) if found else None


def _weights_and_distributions(instance: Instance) -> tuple[list[int], list[Distribution]]:
    """For each concept: its least weight, or 0 if it has none, and its hardest distribution."""
    problem = next(problems(instance))
    basis = Basis(problem.concepts.domain, instance.basis).listing.matrix
    concepts = list(problem.listing.matrix.labels())
    weights = [sum(map(abs, least_weights(labels, basis).values())) for labels in concepts]
    return weights, [solved_margin(labels, basis).distribution for labels in concepts]


def _evolves_with_a_basis(instance: Instance) -> bool:
    return evolves(instance) and has_basis(instance)


STATEMENTS = [
    Statement(
        "feldman/corollary-5.5",
        "one algorithm evolves low weights weakly, under any D",
        corollary_5_5,
        _evolves_with_a_basis,
        asymptotic=True,
    )
]
