"""Theorem A.3: hashing is as good as coins, as long as no point is drawn twice."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, product

from verifier.evolution.hashing import HashFamily
from verifier.evolution.landscape import Landscape
from verifier.evolution.written import Written
from verifier.model.distribution import Distribution
from verifier.statements.feldman.support.boolean_runs import UNMET_PREMISE, BooleanRuns
from verifier.statements.feldman.support.departures import Departure, Findings, departures, several_gaps
from verifier.statements.feldman.support.evolving import settings
from verifier.statements.feldman.support.hashing import (
    CHECK_HASHES,
    REAL,
    HashingParts,
    all_members,
    has_hashes,
)
from verifier.statements.feldman.support.mutating import Law, distance, selection
from verifier.statements.feldman.support.querying import LearningTask, problems
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness
from verifier.statistical.functions import Values

_GENERATIONS, _NEIGHBOURS = 2, 2
_DRAWS = _GENERATIONS * _NEIGHBOURS
_EPSILON = Fraction(1, 4)


def theorem_a_3(instance: Instance, options: Options, construction: HashingParts = REAL) -> Cases:
    """Cases for the chance of a collision, the bias of Compare, the law of a hashed run, and whole runs of N′."""
    runs = [
        _Runs(problem, family, construction, options.seed)
        for problem in problems(instance)
        for family in instance.hashes or ()
        if problem.targets
    ]
    if options.as_printed:
        yield from departures(_PRINTED, runs)
    for family_runs in runs:
        yield from _collisions(family_runs.problem, family_runs.family.k, construction)
        for failure, search in (
            ("the mean of Compare is not within 2^(1-ℓ) of the value", partial(_bias, allowed=2)),
            ("the mean performance of the hashed hypothesis is not within 2^(1-ℓ) of the real one", _performance),
            ("a run on distinct points differs from one with fresh coins", _whole_run),
        ):
            yield from (Witness(failure, found) if found else None for found in search(family_runs))
    rng = random.Random(options.seed)
    for setting in settings(replace(instance, epsilons=instance.epsilons or (_EPSILON,))):
        if setting.problem.targets:
            yield from BooleanRuns(instance, setting).cases(rng)


def collision(distribution: Distribution, draws: int) -> Fraction:
    """The chance of drawing some point twice, from the elementary symmetric polynomial of the masses."""
    sums = [1] + [0] * draws
    for mass in distribution.masses.values():
        sums[1:] = [without + mass * fewer for fewer, without in pairwise(sums)]
    return 1 - Fraction(math.factorial(draws) * sums[draws], distribution.total**draws)


def _collisions(problem: LearningTask, draws: int, construction: HashingParts) -> Cases:
    heaviest = Fraction(max(problem.distribution.masses.values()), problem.distribution.total)
    w = construction.lightness(draws, _EPSILON)
    CHECK_HASHES.check(w * draws * draws, "the exact chance of a collision", "use a smaller k")
    exact = collision(problem.distribution, draws)
    shown = problem.details() | {"draws": draws, "probability": exact}
    yield Witness("a collision is likelier than the bound", shown) if exact > math.comb(draws, 2) * heaviest else None
    exact = collision(Distribution.uniform(w), draws)
    shown = {"w": w, "draws": draws, "epsilon": _EPSILON, "probability": exact}
    yield Witness("on w equal points, a collision is likelier than ε/4", shown) if 4 * exact > _EPSILON else None


class _Runs:
    """A landscape that moves from 0 to half of the first concept and on to its negation, on samples of one point."""

    def __init__(self, problem: LearningTask, family: HashFamily, construction: HashingParts, seed: int) -> None:
        self.problem, self.family, self.construction, self.target = problem, family, construction, problem.targets[0]
        half = Fraction(1, 2)
        states = {
            name: {"values": [scale * f for f in self.target], "tolerance": 1, "neighbours": {name: half, later: half}}
            for name, scale, later in (("zero", Fraction(0), "half"), ("half", half, "back"), ("back", -half, "zero"))
        }
        self.landscape: Landscape = Written({"start": "zero", "representations": states}, len(self.target))
        self.points = random.Random(seed).sample(range(len(self.target)), min(_DRAWS, len(self.target)))

    def hashed(self, k: int) -> Iterator[Callable[[Hashable], Values]]:
        """For each member of the k-wise independent family, what the Boolean states compute."""
        for member in all_members(replace(self.family, k=k), 64 * len(self.target), self.construction):
            landscape = self.construction.hashed(self.landscape, cache(member), self.family.bits)
            yield cache(lambda state, hashed=landscape: hashed.scaled(state).values)

    def mean(self, value: Fraction) -> Fraction:
        bits = self.family.bits
        CHECK_HASHES.check(64 << bits, "counting over Compare's coins", "use fewer bits")
        return Fraction(sum(self.construction.compare(value, coins, bits) for coins in range(1 << bits)), 1 << bits)

    def law(self, signs: Callable[[Hashable, int], Sequence[tuple[Fraction, Fraction]]]) -> Law:
        """Of the states of a run, where `signs` gives the values of a state at a point with their chances."""
        paths: Law = {(self.landscape.start,): Fraction(1)}
        for first in range(0, _DRAWS, _NEIGHBOURS):
            before, paths, points = paths, defaultdict(Fraction), self.points[first : first + _NEIGHBOURS]
            for path, chance in before.items():
                site = self.landscape.neighbourhood(path[-1])
                for outcome in product(*map(signs, site.neighbours, points)):
                    estimates = [sign * self.target[x] for (sign, _), x in zip(outcome, points, strict=True)]
                    for later, selected in selection(site, estimates).items():
                        paths[*path, later] += chance * selected * math.prod(share for _, share in outcome)
        return paths

    def difference(self, k: int) -> Findings:
        def fresh(state: Hashable, point: int) -> list[tuple[Fraction, Fraction]]:
            mean = self.mean(self.landscape.scaled(state).values[point])
            return [(Fraction(sign), (1 + sign * mean) / 2) for sign in (-1, 1)]

        if len(self.points) < _DRAWS:
            return
        laws = [self.law(partial(_certain, function)) for function in self.hashed(k)]
        hashed = {path: Fraction(sum(law.get(path, 0) for law in laws)) / len(laws) for path in set().union(*laws)}
        gap, names = distance(hashed, self.law(fresh)), list(map(self.problem.concepts.domain.name, self.points))
        shown = {"k": k, "s": 1, "g": _GENERATIONS, "bits": self.family.bits, "points": names, "total_variation": gap}
        yield shown if gap else None


def _certain(function: Callable[[Hashable], Values], state: Hashable, point: int) -> list[tuple[Fraction, Fraction]]:
    return [(function(state)[point], Fraction(1))]


def _bias(runs: _Runs, allowed: int) -> Findings:
    """At multiples of 1/12, which fall on Compare's steps and between them."""
    for value in (Fraction(twelfths, 12) for twelfths in sorted(range(-12, 13), key=abs)):
        mean, bits = runs.mean(value), runs.family.bits
        yield {"bits": bits, "value": value, "mean": mean} if abs(mean - value) * 2**bits > allowed else None


def _performance(runs: _Runs) -> Findings:
    functions, problem = list(runs.hashed(runs.family.k)), runs.problem
    for state in runs.landscape.roots():
        if any(abs(value) != 1 for function in functions for value in function(state)):
            yield {"state": state, "cause": "it is not Boolean"}
        mean = tuple(
            Fraction(sum(values)) / len(functions) for values in zip(*(f(state) for f in functions), strict=True)
        )
        for row, target in enumerate(problem.targets):
            real, found = (
                problem.correlation(values, target) for values in (runs.landscape.scaled(state).values, mean)
            )
            shown = problem.details(row) | {"bits": runs.family.bits, "real": real, "hashed": found}
            yield shown if abs(found - real) * 2**runs.family.bits > 2 else None


def _whole_run(runs: _Runs) -> Findings:
    return runs.difference(runs.construction.independence(_GENERATIONS, 1, _NEIGHBOURS))


_PRINTED = (Departure("misprint", "performance with Compare is within 2^-ℓ", partial(_bias, allowed=1)),)

STATEMENTS = [
    Statement(
        "feldman/theorem-a.3",
        "hashes act as coins, and the Boolean N′ evolves",
        theorem_a_3,
        has_hashes,
        asymptotic=True,
        erratum=several_gaps("the error in performance is 2^(1-ℓ)", "misprint"),
        unmet_premise=UNMET_PREMISE,
    )
]
