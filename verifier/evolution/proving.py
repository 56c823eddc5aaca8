"""The certificate of a chance of success: the algorithm as a table, and what the checker should follow in it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, cast

from verifier.certificates.writing import to_json
from verifier.checker.evidence.evolution import ByChain, CutAt, EvolveEvidence, Followed, ListedState, NoDistribution
from verifier.checker.limits import RECHECK_STEPS
from verifier.evolution.arithmetic import most_bits
from verifier.evolution.chain import CHAIN_STATES, Chain
from verifier.evolution.distributions.cases import Case
from verifier.evolution.distributions.regions import Farkas, HalfSpace
from verifier.evolution.distributions.search import EXPONENTS, DistributionSearch
from verifier.evolution.distributions.steps import Slack
from verifier.evolution.distributions.symmetry import Image
from verifier.evolution.landscape import Neighbourhood, Target
from verifier.evolution.sampling import SampledFitness, summed_bits
from verifier.evolution.selection import NEUTRAL, AdversarialFitness, Fitness, Pool, gains_of, pools_of
from verifier.evolution.success import Chance, solve
from verifier.evolution.table import Table
from verifier.evolution.worst import NEGLIGIBLE
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.numbers import show
from verifier.model.run import ticking

_Side = Callable[[Chance], Fraction]
"""Gives a lower bound on success, or on failure."""


def certificate(
    question: Json, table: Table, lower: Fraction, upper: Fraction, evidence: EvolveEvidence
) -> Certificate[EvolveEvidence]:
    """That of these bounds. The `question`, which has the class and the distribution, gains the table's experiment."""
    experiment = table.experiment
    fitness = experiment.fitness
    numbers: dict[str, Fraction | int] = {"epsilon": 1 - experiment.goal, "generations": experiment.generations}
    if isinstance(fitness, SampledFitness):
        numbers["samples"] = fitness.size
    elif isinstance(fitness, AdversarialFitness) and fitness.error:
        numbers["error_below" if fitness.strict else "error"] = fitness.error
    question = question | {key: show(number) for key, number in numbers.items()}
    states = [to_json(_listed(table, state)) for state in ticking(range(len(table.functions)))]
    question |= {"ever": int(experiment.ever), "starts": list(table.starts), "states": states}
    return Certificate("evolve", question, lower, upper, evidence)


def _listed(table: Table, state: int) -> ListedState:
    if not table.is_expanded(state):
        return ListedState(table.function(state))
    mutations = zip(table.around(state), table.neighbourhood(state).chances, strict=True)
    return ListedState(table.function(state), table.tolerance(state), tuple(mutations))


def _labels(target: Target) -> str:
    return "".join("01"[label > 0] for label in target.labels)


@dataclass(frozen=True)
class _Likely(Fitness):
    """Sampled fitness as the checker bounds it where it cannot sum: every estimated gain is within one slack."""

    slack: Slack

    def pools(self, neighbourhood: Neighbourhood, performances: tuple[Fraction, ...], exact: bool) -> tuple[Pool, ...]:
        standing = AdversarialFitness(self.slack.width, strict=True).standing
        others = [standing(gain, neighbourhood.tolerance) for gain in gains_of(performances)]
        return tuple(pools_of([NEUTRAL, *others], neighbourhood.chances, self.slack.share(len(others))))


class Proved(NamedTuple):
    """A bound, no closer than the one that was wanted, and the evidence for it."""

    bound: Fraction
    evidence: Followed


class ChainProver:
    """Finds few states of the table whose chain bears out a bound of the search, for one target and distribution.

    Sums over samples that would take the checker long are asked for only if the answer `is_exact`.
    """

    def __init__(self, table: Table, *, is_exact: bool) -> None:
        self.table = table
        self._steps_left = math.inf if is_exact else RECHECK_STEPS.value // 4
        self._exponents = list(EXPONENTS)
        """The one that served last comes first."""

    def at_least(self, targets: Sequence[Target], wanted: Fraction) -> tuple[Fraction, tuple[Followed, ...]]:
        """A lower bound on success, no closer than the one that is wanted, and its evidence for each target."""
        evidence = []
        for target in ticking(targets):
            wanted, followed = self._reaching(target, wanted, lambda chance: chance.lower)
            evidence.append(followed)
        return wanted, tuple(evidence)

    def at_most(self, target: Target, wanted: Fraction) -> Proved:
        """An upper bound on success."""
        failure, evidence = self._reaching(target, 1 - wanted, lambda chance: 1 - chance.upper)
        # A chance of 0 on samples rests on where the unlikely mutations lead too.
        if failure == 1 and not self.table.experiment.fitness.is_adversarial:
            evidence = replace(evidence, states=tuple(self.table.mutable(CHAIN_STATES.value) or evidence.states))
        return Proved(1 - failure, evidence)

    def _reaching(self, target: Target, wanted: Fraction, side: _Side) -> Proved:
        fitness = self.table.experiment.fitness
        if not isinstance(fitness, SampledFitness):
            return self._following(fitness, target, wanted, side)[0]
        # Hoeffding's bound is far quicker to check than the sums, so it comes first.
        attempts = []
        for exponent in list(self._exponents):
            attempts.append(self._following(_Likely(Slack.likely(fitness.size, exponent)), target, wanted, side)[0])
            if attempts[-1].bound == wanted:
                self._exponents.sort(key=exponent.__ne__)
                return attempts[-1]
        summed, chain = self._following(fitness, target, wanted, side)
        return summed if self._can_sum(chain, fitness.size) else max(attempts, key=lambda proved: proved.bound)

    def _following(self, fitness: Fitness, target: Target, wanted: Fraction, side: _Side) -> tuple[Proved, Chain]:
        for negligible in NEGLIGIBLE:
            chain = Chain(replace(self.table.experiment, fitness=fitness), target, negligible)
            if (bound := min(wanted, side(solve(chain).chance))) == wanted or chain.complete or chain.full:
                break
        slack = fitness.slack.width if isinstance(fitness, _Likely) else None
        if chain.complete and slack is None:  # only rounding is missing, and the checker can do without it
            bound = wanted
        states = tuple(cast(int, chain.states[number]) for number in chain.steps)
        return Proved(bound, Followed(_labels(target), states, slack)), chain

    def _can_sum(self, chain: Chain, samples: int) -> bool:
        """Whether the checker can be asked for the exact sums of this chain. If so, their steps are spent."""
        steps = 0
        for neighbours, _ in chain.steps.values():
            if len(neighbours) > 1 and (bits := summed_bits(samples, [chain.performances[at] for at in neighbours])):
                if bits > most_bits():
                    return False
                steps += samples * len(neighbours) ** 3 * (1 + bits // 256)
        if steps > self._steps_left:
            return False
        self._steps_left -= steps
        return True


def cases_for_every_target(search: DistributionSearch, wanted: Fraction) -> Iterator[Followed]:
    """The evidence for a lower bound above 0 that the search reaches. An image gets its origin's tree, renamed."""
    steps = search.narrow()
    while search.lower < wanted:  # a copy of the question has not searched yet
        next(steps)
    assert search.cases
    slack = search.slack.width if search.slack and search.slack.samples else None
    for position, target in enumerate(ticking(search.targets)):
        same = Image(position, range(search.table.points), range(len(search.table.functions)))
        origin, points, states = search.images.get(position, same)
        followed = tuple(sorted(states[state] for state in search.cases.targets[origin].followed))
        yield Followed(_labels(target), followed, slack, tuple(_preorder(search.cases.roots[origin], points)))


def _preorder(root: Case, points: Sequence[int]) -> Iterator[CutAt | NoDistribution | ByChain]:
    path: list[HalfSpace] = []
    waiting: list[tuple[Case | Farkas, int, list[HalfSpace]]] = [(root, 0, [])]
    while waiting:
        case, kept, assumed = waiting.pop()
        path[kept:] = assumed
        if not isinstance(case, Case):
            yield NoDistribution(tuple((path.index(side), times) for side, times in case.items()))
        elif case.split is None:
            yield ByChain()
        else:
            side, inside, outside = case.split
            yield CutAt(tuple(side.form[point] for point in points), side.strict)
            waiting += [(outside, len(path), [side.opposite]), (inside, len(path), [side])]
