"""Section 4 as printed. Each search puts back what is needed for one failure, so that it has one cause."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from verifier.evolution.chain import Experiment
from verifier.evolution.construction import Compiled, Holding
from verifier.evolution.landscape import ScaledFunction
from verifier.evolution.pipeline import cost_of
from verifier.evolution.recipe import Recipe
from verifier.evolution.sampling import SUMMED_SAMPLES
from verifier.evolution.selection import AdversarialFitness
from verifier.statements.feldman.support.departures import Departure, Findings, departures
from verifier.statements.feldman.support.evolving import (
    CoarseSampledFitness,
    EvolutionSetting,
    Polling,
    settings,
    shortfall,
)
from verifier.statements.statement import Cases, Instance
from verifier.statistical.protocol import Cost, Learner


class Printed(Recipe):
    """The printed tu and q."""

    @property
    def upper_tolerance(self) -> Fraction:
        return Fraction(1, self.n) + self.epsilon

    def queries(self, cost: Cost) -> int:
        return max(cost.queries, self.n, math.ceil(1 / self.epsilon))


class SameAccuracy(Printed):
    """The learner runs with ε itself."""

    @property
    def accuracy(self) -> Fraction:
        return self.epsilon


class RoundedUp(SameAccuracy):
    """ε is rounded up to a power of 2."""

    @property
    def epsilon(self) -> Fraction:
        return Fraction(1, max(2, 1 << math.floor(1 / self.requested).bit_length() - 1))


class FewStates(Printed):
    """There are states only for ε of 2^-n or more."""

    @property
    def epsilon(self) -> Fraction:
        return max(super().epsilon, Fraction(1, 2**self.n))


@dataclass(frozen=True)
class Restarting(Recipe):
    """Theorem 4.8, with `extra` generations beyond its bound. It has the repaired tu, whose failure is counted once."""

    restarts: bool = True
    extra: int = 0

    def generations(self, cost: Cost) -> int:
        return 2 * cost.coins + 2 * self.queries(cost) + len(self.fading) + 1 + self.extra

    @property
    def test_scale(self) -> Fraction:
        return 1 - self.upper_tolerance / (1 - self.epsilon)

    @property
    def fading(self) -> list[Fraction]:
        return [1 - position * self.upper_tolerance for position in range(math.ceil(1 / self.upper_tolerance))]

    def leaf_chances(self, drift: Fraction) -> tuple[Fraction, Fraction, Fraction]:
        """A leaf restarts unless its hypothesis is beneficial."""
        return drift / 2, drift / 2, 1 - drift


class Separating(Restarting):
    """The paper separates performances of 1 - ε and 1 - ε/2, and omits how. This test turns half way between."""

    @property
    def test_scale(self) -> Fraction:
        return super(Restarting, self).test_scale


def failures(places: Iterable[Departure], instance: Instance) -> Cases:
    """The `departures` at these places, on the settings of the instance that `Polling` learns."""
    return departures(places, (setting for setting in settings(instance) if setting.opposites))


def experiment(setting: EvolutionSetting, recipe: Recipe, learner: Learner) -> Experiment:
    """N(A) for this recipe and learner, with the goal 1 - ε and its own number of generations."""
    landscape = Compiled(learner, cost_of(learner), recipe, setting.points)
    return Experiment(landscape, 1 - setting.epsilon, landscape.needs.generations)


def _failure(setting: EvolutionSetting, tried: Experiment, **shown: Any) -> dict[str, Any] | None:
    for row in range(len(setting.problem.targets)):
        if found := shortfall(tried, setting.problem, row, 1 - setting.epsilon):
            target = setting.problem.listing.representation(row)
            return {"n": setting.n, "epsilon": setting.epsilon, **shown, "target": target, **found}
    return None


def _no_lower_bound(setting: EvolutionSetting) -> Findings:
    landscape = experiment(setting, recipe := Printed(setting.n, setting.epsilon), Polling(setting.problem)).landscape
    tolerance, upper = landscape.neighbourhood(landscape.start).tolerance, recipe.upper_tolerance
    yield {"n": setting.n, "epsilon": setting.epsilon, "tu": upper, "t": tolerance} if tolerance < 1 <= upper else None


def _barely(setting: EvolutionSetting, form: type[Printed]) -> dict[str, Any] | None:
    """With a learner that is no better than it has to be."""
    recipe = form(setting.n, setting.epsilon)
    tried = experiment(setting, recipe, Polling(setting.problem, 1 - recipe.accuracy))
    return _failure(setting, tried, performance=1 - recipe.accuracy)


def _not_above(setting: EvolutionSetting) -> Findings:
    yield _barely(setting, SameAccuracy)


def _rounding(setting: EvolutionSetting) -> Findings:
    yield None if _barely(setting, SameAccuracy) else _barely(setting, RoundedUp)


def _small_epsilon(setting: EvolutionSetting) -> Findings:
    yield _barely(setting, FewStates)


THEOREM_4_3 = (
    Departure("gap", "tu = 1/n + ε, and t ≥ tu^η for some η", _no_lower_bound),
    Departure("misprint", "the formula 2^⌈log ε⌉ rounds up, where the words beside it round down", _rounding),
    Departure("gap", "the finest states are those for ε = 2^-n", _small_epsilon),
    Departure("unstated convention", "performance ≥ 1 - ε passes for > 1 - ε", _not_above),
)


def _closed_errors(setting: EvolutionSetting) -> Findings:
    learner, recipe = Polling(setting.problem), Printed(setting.n, setting.epsilon)
    cost, tried = cost_of(learner), experiment(setting, recipe, learner)
    error = recipe.error(cost)
    yield _failure(setting, replace(tried, fitness=AdversarialFitness(error)), q=recipe.queries(cost), error=error)


CLAIM_4_4 = (Departure("gap", "a difference of at most t is neutral", _closed_errors),)


def _tests_well(recipe: Restarting) -> bool:
    return recipe.epsilon == recipe.requested and recipe.test_scale > 0


def _one_short(setting: EvolutionSetting) -> Findings:
    if _tests_well(recipe := Restarting(setting.n, setting.epsilon)):
        learner = Polling(setting.problem, times=2)
        short, longer = (experiment(setting, variant, learner) for variant in (recipe, replace(recipe, extra=1)))
        q, answered = (
            recipe.queries(cost_of(learner)),
            short.landscape.neighbourhood(short.landscape.start).neighbours[1:],
        )
        other_cause = _failure(setting, replace(longer, starts=answered))
        yield None if other_cause else _failure(setting, replace(short, starts=answered), q=q)


def _late_restart(setting: EvolutionSetting) -> Findings:
    """From hypotheses just above the test's threshold, on samples that give the precision ε·tu/8 of the paper."""
    recipe, learner = Separating(setting.n, setting.epsilon, extra=1), Polling(setting.problem)
    if not _tests_well(recipe) or (size := recipe.samples(cost_of(learner))) > SUMMED_SAMPLES.value:
        return

    def failure_from(performance: Fraction) -> dict[str, Any] | None:
        start = Holding(ScaledFunction.of(setting.problem.targets[0]).times(performance))
        tried = replace(experiment(setting, recipe, learner), starts=(start,), fitness=CoarseSampledFitness(size))
        return _failure(setting, tried, s=size)

    # If even a restart that begins at once fails, the cause is another.
    if not failure_from(Fraction(0)):
        yield from (failure_from(1 - recipe.epsilon * Fraction(part, 32)) for part in (23, 22))


THEOREM_4_8 = (
    Departure("gap", "g = 2ρ + 2q + 1/tu + 1", _one_short),
    Departure("gap", "g suffices from every start, though a restart can begin late", _late_restart),
)
