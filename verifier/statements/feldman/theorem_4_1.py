"""Theorem 4.1: correlations alone reproduce an evolutionary algorithm's transitions."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import prod

from verifier.evolution.correlations import simulating
from verifier.evolution.landscape import Landscape
from verifier.evolution.written import Written
from verifier.model.run import ticking
from verifier.statements.feldman.support.evolving import evolves, rounded_up
from verifier.statements.feldman.support.mutating import Law, distance, selection
from verifier.statements.feldman.support.querying import LearningTask, problems
from verifier.statements.statement import Cases, Erratum, Instance, Options, Statement, Witness
from verifier.statistical.functions import Values
from verifier.statistical.graph import LEARNER_MOVES, unfold
from verifier.statistical.protocol import Coin, Correlation, Hypothesis, Learner, Query

_TOLERANCE, _BITS = Fraction(1, 1024), 12
_RUNS = (1, 1), (2, 2)
"""Generations and samples."""


class _NotCorrelational(Exception):
    pass


def theorem_4_1(instance: Instance, options: Options, reduce: Callable[..., Learner] = simulating) -> Cases:
    """Cases that compare the law of the learner that `reduce` makes with the mutator's."""
    for problem in problems(instance):
        landscape = instance.landscape or _random_landscape(problem.listing.matrix.width, options.seed)
        if options.as_printed:
            yield from _told_apart(problem, landscape)
        yield from _without_samples(problem, landscape, reduce)
        for (generations, samples), (row, target) in product(_RUNS, enumerate(problem.targets)):
            shown = problem.details(row) | {"generations": generations, "samples": samples}
            mutator = _Mutator(problem, target, landscape, samples, coins=True)
            true = mutator.law(generations)
            drawing = Fraction(1, 2**_BITS)
            allowed = generations * mutator.widest * (samples * (_TOLERANCE / 2 + drawing) + drawing)
            learner = reduce(landscape, generations, _TOLERANCE, samples, _BITS)
            for side in (-1, 1):
                try:
                    found = _learner_law(learner, partial(_answer, problem, target, side))
                except _NotCorrelational:
                    yield Witness("the learner asks something other than a correlation", shown)
                    return
                if distance(true, found) <= allowed:
                    yield None
                else:
                    laws = {"evolution": _named(true), "from_correlations": _named(found)}
                    yield Witness("correlations do not reproduce the transitions", shown | laws)


def _without_samples(problem: LearningTask, landscape: Landscape, reduce: Callable[..., Learner]) -> Cases:
    """If the answers themselves are the estimates, one generation is the mutator's on those estimates."""
    learner, site = reduce(landscape, 1, _TOLERANCE, None, _BITS), landscape.neighbourhood(landscape.start)
    functions = {state: landscape.scaled(state).values for state in site.neighbours}
    for row, target in enumerate(problem.targets):
        answer = partial(_answer, problem, target, 1)
        estimates = [answer(Correlation(function, _TOLERANCE))[0] for function in functions.values()]
        true: Law = defaultdict(Fraction)
        for state, chance in selection(site, estimates).items():
            true[functions[state]] += chance
        with suppress(_NotCorrelational):  # the runs on samples report that
            close = distance(true, _learner_law(learner, answer)) <= Fraction(len(functions), 2**_BITS)
            yield None if close else Witness("correlations do not reproduce the selection", problem.details(row))


def _told_apart(problem: LearningTask, landscape: Landscape) -> Cases:
    """Targets on which every state performs alike must evolve alike, if performances are all that matters."""
    functions = [landscape.scaled(state).values for state in landscape.roots()]
    first: dict[tuple[Fraction, ...], tuple[int, Law]] = {}
    for row, target in enumerate(problem.targets):
        law = _Mutator(problem, target, landscape, 1, coins=False).law(1)
        performances = tuple(problem.correlation(function, target) for function in functions)
        other, other_law = first.setdefault(performances, (row, law))
        if distance(law, other_law):
            shown = problem.details(other) | {"samples": 1, "performances": performances, "next": _named(other_law)}
            shown |= {"other_concept": problem.listing.representation(row), "other_next": _named(law)}
            yield Witness("two targets give every state the same performance, but move differently", shown)


def _named(law: Law) -> dict[str, str]:
    return {f"({', '.join(map(str, function))})": rounded_up(chance) for function, chance in sorted(law.items())}


def _random_landscape(points: int, seed: int) -> Landscape:
    draw, names = random.Random(seed), "abc"
    states = {
        name: {
            "values": [Fraction(draw.randint(-2, 2), 2) for _ in range(points)],
            "tolerance": Fraction(draw.randint(1, 4), 2),
            "neighbours": {name: Fraction(1, 3), following: Fraction(2, 3)},
        }
        for name, following in zip(names, "bca", strict=True)
    }
    return Written({"start": "a", "representations": states}, points)


def _answer(problem: LearningTask, target: Values, side: int, query: Query) -> list[Fraction]:
    """As wrong as is legal, in a direction that changes from function to function."""
    if not isinstance(query, Correlation):
        raise _NotCorrelational
    sign = side if query.function[0] > 0 else -side
    return [problem.correlation(query.function, target) + sign * query.tolerance]


def _learner_law(learner: Learner, answer: Callable[[Query], list[Fraction]]) -> Law:
    reach: dict[Hashable, Fraction] = defaultdict(Fraction, {learner.start: Fraction(1)})
    law: Law = defaultdict(Fraction)
    for state, (step, following) in reversed(unfold(learner, answer).items()):
        if isinstance(step, Hypothesis):
            law[step.function] += reach[state]
        for later in following.values():
            reach[later] += reach[state] / 2 if isinstance(step, Coin) else reach[state]
    return law


class _Mutator:
    """Sums over samples, point by point. A real value is a biased coin, or without `coins` counts as it is."""

    def __init__(
        self, problem: LearningTask, target: Values, landscape: Landscape, samples: int, *, coins: bool
    ) -> None:
        self.distribution, self.target, self.landscape = problem.distribution, target, landscape
        self.samples, self.coins, self.widest = samples, coins, 0
        self._estimate = cache(self._estimates)

    def _outcomes(self, state: Hashable) -> Iterator[tuple[Fraction, Fraction]]:
        function = self.landscape.scaled(state).values
        for point, mass in self.distribution.masses.items():
            value, share = function[point] * self.target[point], Fraction(mass, self.distribution.total)
            if self.coins:
                yield from ((Fraction(sign), share * (1 + sign * value) / 2) for sign in (-1, 1))
            else:
                yield value, share

    def _estimates(self, state: Hashable) -> Law:
        law: Law = {Fraction(0): Fraction(1)}
        for _ in range(self.samples):
            before, law = law, defaultdict(Fraction)
            for (total, chance), (value, share) in ticking(product(before.items(), self._outcomes(state))):
                law[total + value / self.samples] += chance * share
        return law

    def law(self, generations: int) -> Law:
        """Of the function that the last state computes."""
        states: Law = {self.landscape.start: Fraction(1)}
        for _ in range(generations):
            before, states = states, defaultdict(Fraction)
            for state, chance in before.items():
                site = self.landscape.neighbourhood(state)
                self.widest = max(self.widest, len(site.neighbours))
                laws = [self._estimate(neighbour).items() for neighbour in site.neighbours]
                LEARNER_MOVES.check(prod(map(len, laws)), "summing over samples", "give a state fewer neighbours")
                for outcome in ticking(product(*laws)):
                    estimates, chances = zip(*outcome, strict=True)
                    for later, selected in selection(site, estimates).items():
                        states[later] += chance * prod(chances) * selected
        functions: Law = defaultdict(Fraction)
        for state, chance in states.items():
            functions[self.landscape.scaled(state).values] += chance
        return functions


def _has_an_algorithm(instance: Instance) -> bool:
    return instance.landscape is not None or evolves(instance)


STATEMENTS = [
    Statement(
        "feldman/theorem-4.1",
        "correlations reproduce an algorithm's transitions",
        theorem_4_1,
        _has_an_algorithm,
        asymptotic=True,
        erratum=Erratum(
            "unstated convention",
            "a real value may be sampled as it is, and then performances do not determine the transitions",
            "a sampled real value is a biased coin",
        ),
    ),
]
