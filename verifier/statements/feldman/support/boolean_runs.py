"""Whole runs of Appendix A's Boolean algorithms: N′, alone or after the heavy points are recorded.

The premise asks for millions of light points, so each light point of an instance is split into as many equal copies as
fit. The seeds are too many to sum over, so a run is conditioned on a drawn one, after each of its coins is seen to be
fair. Everything else is summed exactly.

The adversary gets half of the error that N allows, which leaves the other half to the hash. Short of the premise, a
seed can be bad. So a failure counts only if the hash, applied here from its definition, opened no way that N's own
errors could not: it made no neighbour beneficial, neutral or deleterious that they cannot.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import cache
from operator import gt

from verifier.evolution.boolean import Seeded
from verifier.evolution.chain import Chain, Experiment
from verifier.evolution.hashing import HashFamily
from verifier.evolution.heavy import Recording
from verifier.evolution.landscape import Landscape, ScaledFunction, Target
from verifier.evolution.pipeline import compile_learner
from verifier.evolution.recipe import Recipe
from verifier.evolution.selection import AdversarialFitness
from verifier.evolution.stages import Altered, Lowered
from verifier.evolution.success import chance_of_ending_in
from verifier.model.distribution import Distribution
from verifier.model.logarithms import ceil_log2
from verifier.statements.feldman.support.evolving import EvolutionSetting, rounded_up
from verifier.statements.feldman.support.hashing import CHECK_HASHES
from verifier.statements.feldman.support.querying import average
from verifier.statements.statement import Cases, Instance, Witness
from verifier.statistical.functions import Values
from verifier.statistical.protocol import Comparison, Hypothesis, Learner, Step

UNMET_PREMISE = (
    "it asks for millions of light points, and a hash that is independent on all that a run draws. "
    "The runs had the instances' light points (4,096 by default), a 4-wise independent hash and drawn seeds"
)

_LIGHT_POINTS, _INDEPENDENCE, _TARGETS = 4096, 4, 3
_LIKELY = 0.2
"""Less likely states follow a step of drift, which the analysis counts as a failure."""


def _distance(first: Values, second: Values, distribution: Distribution) -> Fraction:
    return average([abs(f - g) / 2 for f, g in zip(first, second, strict=True)], distribution)


def _far_apart(targets: list[Values], distribution: Distribution) -> list[int]:
    """The rows of a few targets, each as far as can be from those before it."""
    rows = [0]
    while len(rows) < _TARGETS:
        nearest = [min(_distance(target, targets[row], distribution) for row in rows) for target in targets]
        if not max(nearest):
            break
        rows.append(nearest.index(max(nearest)))
    return rows


class _Knockout(Learner):
    """Each concept in turn challenges the winner so far, whose multiple by `performance` is the hypothesis.

    Its tolerances are as wide as the concepts allow, and so it needs far fewer points than a named learner.
    """

    def __init__(self, concepts: list[Values], distribution: Distribution, performance: Fraction) -> None:
        self.concepts, self.distribution, self.performance = concepts, distribution, performance
        self.start = 0, 1

    def step(self, state: tuple[int, int]) -> Step:
        winner = self.concepts[state[0]]
        if state[1] == len(self.concepts):
            return Hypothesis(self.performance * label for label in winner)
        challenger = self.concepts[state[1]]
        half = _distance(challenger, winner, self.distribution) / 2
        return Comparison(((new - old) / 2 for new, old in zip(challenger, winner, strict=True)), half, half)

    def update(self, state: tuple[int, int], answer: int) -> tuple[int, int]:
        return state[answer], state[1] + 1


class _NoFairCoin(Exception):
    """Its argument names a state that should flip one."""


_Counted = tuple[Hashable, int]


class _Conditioned(Landscape):
    """The landscape, given that its moves after the first `before` flip these `coins`. A state counts those moves."""

    def __init__(self, landscape: Landscape, before: int, coins: str) -> None:
        self.landscape, self.before, self.coins, self.start = landscape, before, coins, (landscape.start, 0)
        self._scaled = cache(landscape.scaled)

    def scaled(self, state: _Counted) -> ScaledFunction:
        return self._scaled(state[0])

    def function(self, state: _Counted) -> Values:
        return self.scaled(state).values

    def tolerance(self, state: _Counted) -> Fraction:
        return self.landscape.neighbourhood(state[0]).tolerance

    def neighbours(self, state: _Counted) -> Mapping[_Counted, Fraction]:
        (_, *others), (staying, *chances), _ = self.landscape.neighbourhood(state[0])
        flipped = state[1] - self.before
        if 0 <= flipped < len(self.coins):
            if len(others) != 2 or chances[0] != chances[1]:
                raise _NoFairCoin(self.landscape.name(state[0]))
            others, chances = [others[int(self.coins[flipped])]], [1 - staying]
        moves = state[1] + (flipped < len(self.coins))
        return {state: staying} | {(other, moves): chance for other, chance in zip(others, chances, strict=True)}


class BooleanRuns:
    """N′ for a few concepts of the setting. With `w`, Lemma A.4's algorithm, whose second stage is N′."""

    def __init__(self, instance: Instance, setting: EvolutionSetting, w: int | None = None) -> None:
        self.setting, self.w, problem = setting, w, setting.problem
        masses, total = problem.distribution.masses, problem.distribution.total
        self.heavy = [point for point, mass in masses.items() if w and mass * w >= total]
        self.light = Distribution(item for item in masses.items() if item[0] not in self.heavy)
        self.share = Fraction(self.light.total, total)
        copies = max(1, ((instance.light_points or _LIGHT_POINTS) - len(self.heavy)) // len(self.light.masses))
        CHECK_HASHES.check(4 * _INDEPENDENCE * copies * len(self.light.masses), "running N′", "use fewer light_points")
        self.originals = self.heavy + [point for point in self.light.masses for _ in range(copies)]
        """For each point after the split, the one that it came from."""
        self.split = Distribution(enumerate(masses[x] * (copies if x in self.heavy else 1) for x in self.originals))

        recipe, self.rows = Recipe(setting.n, setting.epsilon), _far_apart(problem.targets, self.light)
        learner = _Knockout([problem.targets[row] for row in self.rows], self.light, 1 - recipe.accuracy)
        self.real = compile_learner(learner, self.light, setting.points, recipe)
        self.tolerance = recipe.upper_tolerance
        self.error = min(self.real.needs.error, self.tolerance / 4)
        bits = max(1, ceil_log2(len(self.originals)))
        self.family = HashFamily(_INDEPENDENCE, bits, bits)
        self.drift = setting.epsilon / (4 * (2 * len(self.heavy) + self.family.seed_bits + 2 / self.tolerance))

    def cases(self, rng: random.Random) -> Cases:
        """A case for each target with a drawn seed, unless it fails and the seed is bad."""
        seeded = Seeded(Altered(self.real, self._on_copies), self.family, self.tolerance, self.drift)
        whole: Landscape = seeded
        error = self.share * self.error / 2
        if self.w:
            whole = Recording(self.split, len(self.originals), self.w, self.drift, seeded)
            error = min(error, Fraction(1, 2 * self.w))
        generations = len(self.heavy) + seeded.delay + self.real.needs.generations
        coins = "".join(rng.choices("01", k=self.family.seed_bits))
        given, goal = _Conditioned(whole, len(self.heavy), coins), 1 - self.share * self.setting.epsilon
        experiment = Experiment(given, goal, generations, AdversarialFitness(error, strict=True))
        for row in self.rows:
            yield from self._run(experiment, row, int(coins, 2))

    def _on_copies(self, function: ScaledFunction) -> ScaledFunction:
        return ScaledFunction(tuple(map(function.numerators.__getitem__, self.originals)), function.denominator)

    def _run(self, experiment: Experiment, row: int, seed: int) -> Cases:
        labels = tuple(map(self.setting.problem.targets[row].__getitem__, self.originals))
        shown = self.setting.details(row) | {"w": self.w, "points": len(labels), "seed": seed}
        try:
            chain = Chain(experiment, Target(labels, self.split), _LIKELY)
        except _NoFairCoin as error:
            yield Witness("N′ does not flip a fair coin for each bit of its seed", shown | {"state": error.args[0]})
            return
        functions = set(map(experiment.landscape.scaled, chain.states))
        if any(not {*numerators} <= {-denominator, denominator} for numerators, denominator in functions):
            yield Witness("a representation of N′ is not Boolean", shown)
        good = set(filter(chain.succeeds, chain.depths))
        chance = chance_of_ending_in(chain, good, experiment.generations, highest=False)
        if chance >= 1 - self.setting.epsilon:
            yield None
        elif self._is_faithful(row, seed):
            failure = "the hash is faithful, but N′ succeeds without drift with probability below 1 - ε"
            yield Witness(failure, shown | {"probability": rounded_up(chance)})

    def _is_faithful(self, row: int, seed: int) -> bool:
        """Whether hashing moves no performance by ε/2, and lets no likely step of N go a way that its errors cannot."""
        target, member = self.setting.problem.targets[row], cache(self.family.member(seed))
        lowered = Lowered(self.real, self.tolerance, self.drift)
        generations, fitness = lowered.steps + self.real.needs.generations, AdversarialFitness(self.error, strict=True)
        chain = Chain(Experiment(lowered, Fraction(0), generations, fitness), Target(target, self.light), _LIKELY)
        moved = []
        for state, performance in zip(chain.states, chain.performances, strict=True):
            cutoffs = [(1 + value) * 2**self.family.bits // 2 for value in chain.landscape.scaled(state).values]
            agreeing = [
                self.split.masses[point] * (1 if (member(point) <= cutoffs[x]) == (target[x] > 0) else -1)
                for point, x in enumerate(self.originals)
                if x not in self.heavy
            ]
            moved.append(Fraction(sum(agreeing), sum(map(abs, agreeing))) - performance)
        if 2 * max(map(abs, moved)) >= self.setting.epsilon:
            return False
        # A gain is a difference of two estimates, so it has twice their error.
        allowed = AdversarialFitness(2 * self.error, strict=True)
        for number, step in chain.steps.items():
            tolerance = lowered.neighbourhood(chain.states[number]).tolerance
            for later in step.neighbours:
                gain = chain.performances[later] - chain.performances[number]
                hashed = fitness.standing(gain + moved[later] - moved[number], tolerance)
                if any(map(gt, hashed, allowed.standing(gain, tolerance))):
                    return False
        return True
