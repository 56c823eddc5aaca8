"""Corollaries 4.5 and 4.6: a learner from statistical queries, compiled, evolves its class.

Their premise is that the distribution can be sampled, so a learner gets a sample and never the distribution.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from verifier.families.conjunction import Conjunctions, Disjunctions
from verifier.families.normal_form import Cnfs, Dnfs
from verifier.families.threshold.definition import Thresholds
from verifier.model.distribution import Distribution
from verifier.statements.feldman.support.evolving import (
    REAL,
    CompilerParts,
    EvolutionSetting,
    Trial,
    evolves,
    learners,
    settings,
)
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness
from verifier.statistical.advice import advice
from verifier.statistical.explorer import explore
from verifier.statistical.learners import perceptron_for
from verifier.statistical.oracles import draw
from verifier.statistical.protocol import Learner
from verifier.statistical.reductions import correlational


def from_statistical_queries(instance: Instance, options: Options, construction: CompilerParts = REAL) -> Cases:
    """For each target, a case for every legal run of the learner, and one for its evolution."""
    for setting in settings(instance):
        recipe = construction.recipe(setting.n, setting.epsilon, False)
        for name, learner, sample in _with_samples(instance, setting, recipe.accuracy, options.seed):
            landscape = construction.compile(learner, sample, setting.points, recipe)
            trial = Trial(setting, name, learner, landscape, assumed=name == instance.learner)
            if not trial.assumed:
                yield from _learning(trial, correlational(learner, sample), 1 - recipe.accuracy)
            yield from trial.succeeding("with errors below τ′, success has probability below 1 - ε")


def _with_samples(
    instance: Instance, setting: EvolutionSetting, accuracy: Fraction, seed: int
) -> Iterator[tuple[str, Learner, Distribution]]:
    concepts, distribution = setting.problem.concepts, setting.problem.distribution
    if (instance.learner or ("perceptron" if isinstance(concepts, Thresholds) else None)) == "perceptron":
        sample = _close_sample(distribution, perceptron_for(concepts, distribution, accuracy).tolerance, seed)
        yield "perceptron", perceptron_for(concepts, sample, accuracy), sample
    else:
        for name, learner in learners(instance, setting, accuracy):
            yield name, learner, advice(learner, distribution, seed)


def _close_sample(distribution: Distribution, distance: Fraction, seed: int) -> Distribution:
    """The first sample, of doubling sizes, whose shares are wrong by at most `distance` in all."""
    generator, size = np.random.default_rng(abs(seed)), 1
    while True:
        sample = draw(distribution, size := 2 * size, generator)
        errors = (
            abs(Fraction(sample.masses.get(point, 0), size) - Fraction(mass, distribution.total))
            for point, mass in distribution.masses.items()
        )
        if sum(errors) <= distance:
            return sample


def _learning(trial: Trial, learner: Learner, goal: Fraction) -> Cases:
    problem = trial.setting.problem
    for row, target in enumerate(problem.targets):
        worst = explore(learner, target, problem.distribution, goal).worst
        performance = problem.correlation(worst.hypothesis.function, target)
        shown = trial.details(row) | {"answers": worst.replies, "performance": performance}
        yield None if performance >= goal else Witness("legal answers lead the learner below 1 - ε/2", shown)


def _evolves_halfspaces(instance: Instance) -> bool:
    return evolves(instance) and isinstance(instance.concepts, Thresholds)


def _evolves_normal_forms(instance: Instance) -> bool:
    return evolves(instance) and isinstance(instance.concepts, Cnfs | Dnfs | Conjunctions | Disjunctions)


STATEMENTS = [
    Statement(
        "feldman/corollary-4.5",
        "an SQ perceptron, compiled, evolves the halfspaces",
        from_statistical_queries,
        _evolves_halfspaces,
        asymptotic=True,
    ),
    Statement(
        "feldman/corollary-4.6",
        "an SQ learner for k-CNF or k-DNF, compiled, evolves it",
        from_statistical_queries,
        _evolves_normal_forms,
        asymptotic=True,
    ),
]
