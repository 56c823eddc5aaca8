"""The least chance of success over every target and distribution, by branch and bound.

The upper bound is the chance at one distribution, from the same chain as for a given one. The lower bound is the least
over the leaves of the trees of cases. With exact fitness the two meet: there are finitely many comparisons, and where
all that matter are decided, the bound on a region is the chance at each distribution in it.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from verifier.evolution.arithmetic import from_flint, to_flint
from verifier.evolution.chain import Experiment
from verifier.evolution.distributions.bounds import TargetBounds
from verifier.evolution.distributions.cases import Cases
from verifier.evolution.distributions.steps import Slack, SlackSteps, Steps, SummedSteps
from verifier.evolution.distributions.symmetry import Image, images
from verifier.evolution.landscape import Target
from verifier.evolution.sampling import HALVING_WORK, SampledFitness
from verifier.evolution.selection import EXACT, AdversarialFitness
from verifier.evolution.success import Chance
from verifier.evolution.table import Table
from verifier.evolution.worst import Worst, worst_target
from verifier.model.distribution import Distribution
from verifier.model.iterators import last
from verifier.model.matrix import Matrix

EXPONENTS = (64, 32, 16, 8, 4, 2)
"""Those that are tried in Hoeffding's bound. A high one loses little at each step, but needs a wide slack."""

_MOST_SUMMED_SAMPLES = 256
"""Up to so many, summing over samples is cheap enough to do many times."""
_CLOSE_ENOUGH = Fraction(1, 1000)


class DistributionSearch:
    """The search for an experiment and its targets, of which there is at least one, as a matrix and one by one."""

    def __init__(self, experiment: Experiment, matrix: Matrix, targets: Sequence[Target]) -> None:
        self.experiment, self.matrix, self.targets = experiment, matrix, targets
        self.labels = [tuple(map(int, target.labels)) for target in targets]
        self.table = Table(experiment, matrix.width)
        self.images: dict[int, Image] = {}
        self.lower = Fraction(0)
        self.cases: Cases | None = None
        """The trees that prove `lower`, for the targets that are not `images`."""
        self.slack: Slack | None = None
        """That of their steps, or None if those are sums over samples."""
        self._leader: Worst

    def narrow(self) -> Iterator[Worst]:
        """Ever better bounds, each with the chain of a target and a distribution that bear out the upper one."""
        for worst in worst_target(self.experiment, self.targets):
            self._leader = worst
            yield self._known()
        if self._leader.chance.upper:
            self.images = images(self.table, self.matrix, self.labels)
        fitness = self.experiment.fitness
        if isinstance(fitness, AdversarialFitness):
            cases = yield from self._with_slack(Slack(2 * fitness.error, fitness.strict))
            limits = (target.obstacle for target in cases.targets.values())
            yield self._known(next(filter(None, limits), self._leader.obstacle or "baseline"))
        elif isinstance(fitness, SampledFitness):
            for exponent in EXPONENTS:
                slack = Slack.likely(fitness.size, exponent)
                if to_flint(self.lower) < slack.share(1):
                    yield from self._with_slack(slack)
            if self._is_wide:
                yield from self._trying_the_worst_for_exact_fitness()
            if is_summed := fitness.size <= _MOST_SUMMED_SAMPLES:
                yield from self._branching(partial(SummedSteps, samples=fitness.size), None)
            yield self._known("halving" if is_summed and self._is_wide else "samples")

    @property
    def _is_wide(self) -> bool:
        return self._leader.chance.upper - self.lower > _CLOSE_ENOUGH

    def _trying_the_worst_for_exact_fitness(self) -> Iterator[Worst]:
        """A slack stops the search where a wrong step is merely possible. Here it is likely, and often a tie."""
        exactly = DistributionSearch(replace(self.experiment, fitness=EXACT), self.matrix, self.targets)
        worst = last(exactly.narrow())
        yield from self._trying(worst.position, worst.chain.target.distribution)

    def _known(self, obstacle: str | None = None) -> Worst:
        chance = Chance(self.lower, self._leader.chance.upper)
        return replace(self._leader, chance=chance, obstacle=obstacle if chance.lower < chance.upper else None)

    def _with_slack(self, slack: Slack) -> Generator[Worst, None, Cases]:
        return self._branching(partial(SlackSteps, slack=slack), slack)

    def _branching(
        self, steps: Callable[[Table, Sequence[int]], Steps], slack: Slack | None
    ) -> Generator[Worst, None, Cases]:
        """Split cases until no leaf's bound is below the least value that these steps give at any spot."""
        sampled = not self.experiment.fitness.is_adversarial
        targets = {
            position: TargetBounds(steps(self.table, labels), exact=not sampled)
            for position, labels in enumerate(self.labels)
            if position not in self.images
        }
        cases, least, work = Cases(targets, self.table.points), to_flint(self._leader.chance.upper), 0
        # Intervals never close, so halving them has to stop short of that value.
        short_by = to_flint(Fraction(0) if slack else _CLOSE_ENOUGH)
        while (leaf := cases.weakest) and leaf.bound < least - short_by and (slack or work < HALVING_WORK.value):
            target = targets[leaf.position]
            work -= target.work + target.steps.work
            value, _ = target.at(leaf.spot)
            if value < (least if sampled else to_flint(self._leader.chance.upper)):
                yield from self._trying(leaf.position, Distribution(enumerate(leaf.spot.masses)))
            if (least := min(least, value)) <= to_flint(self.lower):
                break
            cases.refine(least - short_by)
            work += target.work + target.steps.work
            if (lower := from_flint(cases.lower)) > self.lower:
                self.cases, self.slack, self.lower = cases, slack, lower
                yield self._known()
        return cases

    def _trying(self, position: int, distribution: Distribution) -> Iterator[Worst]:
        """Make this target and distribution the leader, if they are worse."""
        leads = False
        for worst in worst_target(self.experiment, [Target(self.targets[position].labels, distribution)]):
            if leads := leads or worst.chance.upper < self._leader.chance.upper:
                self._leader = replace(worst, position=position)
                yield self._known()
