"""What the checks of evolution share."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from verifier.evolution.chain import CHAIN_STATES, Experiment
from verifier.evolution.construction import Compiled
from verifier.evolution.landscape import Neighbourhood, Target
from verifier.evolution.pipeline import compile_learner
from verifier.evolution.recipe import Recipe
from verifier.evolution.sampling import SampledFitness, concentrated
from verifier.evolution.selection import AdversarialFitness, Pool, gains_of
from verifier.evolution.success import Chance
from verifier.evolution.worst import worst_target
from verifier.model.errors import BadInput, TooLarge
from verifier.model.limits import Limit
from verifier.model.logarithms import ceil_log2
from verifier.model.numbers import show
from verifier.statements.feldman.support.querying import LearningTask, has_points, problems
from verifier.statements.statement import Cases, Instance, Witness
from verifier.statistical.explorer import explore
from verifier.statistical.graph import survey
from verifier.statistical.learners import default_name, learner_for
from verifier.statistical.protocol import Comparison, Hypothesis, Learner, Step
from verifier.statistical.reductions import comparing, correlational

CHECK_QUERIES = Limit("CHECK_QUERIES", 256, "queries")

_SHORT, _DECIMALS = 10**8, 10**4


@dataclass(frozen=True)
class CompilerParts:
    """The parts of the compiler from a learner to N(A) that are under test."""

    recipe: Callable[[int, Fraction, bool], Recipe] = Recipe
    compile: Callable[..., Compiled] = compile_learner


REAL = CompilerParts()


class EvolutionSetting(NamedTuple):
    """A learning task with the n and ε for which N(A) is built."""

    problem: LearningTask
    n: int
    epsilon: Fraction

    def details(self, row: int | None = None) -> dict[str, Any]:
        return self.problem.details(row) | {"n": self.n, "epsilon": self.epsilon}

    @property
    def points(self) -> int:
        return self.problem.listing.matrix.width

    @property
    def opposites(self) -> bool:
        """Whether the class is a function and its negation, which is all that `Polling` learns."""
        targets = self.problem.targets
        return len(targets) == 2 and all(f == -g for f, g in zip(*targets, strict=True))


def evolves(instance: Instance) -> bool:
    """Whether the checks of evolution apply to the instance."""
    return instance.epsilons is not None and has_points(instance)


def settings(instance: Instance) -> Iterator[EvolutionSetting]:
    """Each combination of the instance's distributions, numbers of variables and values of ε."""
    for problem in problems(instance):
        sizes = instance.variables or [max(1, ceil_log2(problem.concepts.domain.width))]
        for n, epsilon in product(sizes, instance.epsilons or ()):
            CHECK_QUERIES.check(math.ceil(n / epsilon), "padding each run to n/ε", "use a larger epsilon")
            yield EvolutionSetting(problem, n, epsilon)


class Polling(Learner):
    """Learns {f, -f} to exactly `performance`, by asking one question `times` times.

    Legal answers agree. If they do not, it outputs half of what the last one says.
    """

    def __init__(self, problem: LearningTask, performance: Fraction = Fraction(1), times: int = 1) -> None:
        self.concept, self.performance, self.times = problem.targets[0], performance, times
        self.start = 0, 0, True

    def step(self, state: tuple[int, int, bool]) -> Step:
        asked, last, agreed = state
        if asked < self.times:
            return Comparison(self.concept, Fraction(1, 2), Fraction(1, 2))
        scale = (self.performance if agreed else Fraction(1, 2)) * (1 if last else -1)
        return Hypothesis(scale * label for label in self.concept)

    def update(self, state: tuple[int, int, bool], answer: int) -> tuple[int, int, bool]:
        asked, last, agreed = state
        return asked + 1, answer, agreed and (not asked or answer == last)


def learners(instance: Instance, setting: EvolutionSetting, accuracy: Fraction) -> Iterator[tuple[str, Learner]]:
    """Those that fit the class. One for opposites is no better than it has to be."""
    problem = setting.problem
    if name := instance.learner or default_name(problem.concepts):
        yield name, learner_for(problem.concepts, problem.distribution, accuracy, name)
    if setting.opposites:
        yield "one comparison", Polling(problem, 1 - accuracy)


class CoarseSampledFitness(SampledFitness):
    """Sums over a sample only where Hoeffding's bound leaves more than a millionth of a step open."""

    def pools(self, neighbourhood: Neighbourhood, performances: tuple[Fraction, ...], exact: bool) -> tuple[Pool, ...]:
        pool, *others = concentrated(self.size, gains_of(performances), neighbourhood.chances, neighbourhood.tolerance)
        if exact or others or pool.optional or (1 - pool.share) * 10**6 > 1:
            return super().pools(neighbourhood, performances, exact)
        return (pool,)


class Trial(NamedTuple):
    """A learner, compiled for a setting."""

    setting: EvolutionSetting
    name: str
    learner: Learner
    landscape: Compiled
    assumed: bool = False
    """Whether the instance chose the learner, so that its failure to learn is bad input."""

    def details(self, row: int | None = None) -> dict[str, Any]:
        return self.setting.details(row) | {"learner": self.name, "q": self.landscape.queries}

    @property
    def experiment(self) -> Experiment:
        """Against the errors that the construction claims to withstand."""
        needs = self.landscape.needs
        fitness = AdversarialFitness(needs.error, strict=True)
        return Experiment(self.landscape, 1 - self.setting.epsilon, needs.generations, fitness)

    def succeeding(self, failure: str, risk: Fraction | None = None, **changes: Any) -> Cases:
        """A case for each target. It may fail with probability `risk`, by default ε."""
        experiment, problem = replace(self.experiment, **changes), self.setting.problem
        for row in range(len(problem.targets)):
            found = shortfall(experiment, problem, row, 1 - (risk or self.setting.epsilon))
            if found and self.assumed:
                self._check_premise(row)
            yield Witness(failure, self.details(row) | found) if found else None

    def _check_premise(self, row: int) -> None:
        problem, goal = self.setting.problem, 1 - self.landscape.recipe.accuracy
        asking = comparing(correlational(self.learner, problem.distribution))
        if 2 * explore(asking, problem.targets[row], problem.distribution, goal).success < 1:
            concept = problem.listing.representation(row)
            raise BadInput(f"the learner {self.name!r} does not learn {concept}, which the statement assumes")


def trials(instance: Instance, construction: CompilerParts, *, coins: bool = False) -> Iterator[Trial]:
    """For the learners that flip no coins, or with `coins` for those that do."""
    for setting in settings(instance):
        recipe = construction.recipe(setting.n, setting.epsilon, False)
        for name, learner in learners(instance, setting, recipe.accuracy):
            if coins == bool((learner.cost or survey(learner)).coins):
                landscape = construction.compile(learner, setting.problem.distribution, setting.points, recipe)
                yield Trial(setting, name, learner, landscape, assumed=name == instance.learner)


def shortfall(experiment: Experiment, problem: LearningTask, row: int, needed: Fraction) -> dict[str, Any] | None:
    """None if success has probability at least `needed`, and details if it has less. Either is proved."""
    for worst in worst_target(experiment, [Target(problem.targets[row], problem.distribution)]):
        if worst.chance.lower >= needed:
            return None
        if worst.chance.upper < needed:
            start = worst.chain.name(worst.outcome.start)
            return {"start": start, "generations": experiment.generations, "success": _shown(worst.outcome.chance)}
    raise TooLarge(
        f"the bounds on success do not settle whether it reaches {show(needed)}; "
        f"use a smaller instance, or raise {CHAIN_STATES.variable}"
    )


def _shown(chance: Chance) -> Fraction | str:
    if chance.lower == chance.upper and chance.upper.denominator < _SHORT:
        return chance.upper
    return f"at most {rounded_up(chance.upper)}"


def rounded_up(number: Fraction) -> str:
    """For display, to four decimals."""
    whole, part = divmod(-(-number * _DECIMALS // 1), _DECIMALS)
    return f"{whole}.{part:04}"
