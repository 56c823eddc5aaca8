"""The chain against brute force, on seeded random landscapes."""

import random
from fractions import Fraction

import pytest

from tests.brute import evolution as brute
from tests.evolution.chances import success
from verifier.evolution import success as solving
from verifier.evolution.chain import CHAIN_STATES, Chain, Experiment
from verifier.evolution.landscape import Landscape, Target
from verifier.evolution.sampling import SampledFitness
from verifier.evolution.selection import EXACT, AdversarialFitness
from verifier.evolution.success import solve
from verifier.evolution.traps import traps
from verifier.evolution.worst import worst_target
from verifier.evolution.written import Written
from verifier.model.distribution import Distribution

WEIGHTS = (1, 3)
LABELS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
GOAL = Fraction(1, 8)
FITNESSES = {
    "exact": (EXACT, brute.exact),
    "1 sample": (SampledFitness(1), brute.sampled(1)),
    "2 samples": (SampledFitness(2), brute.sampled(2)),
    "3 samples": (SampledFitness(3), brute.sampled(3)),
    "error 1/8": (AdversarialFitness(Fraction(1, 8)), brute.adversarial(Fraction(1, 8))),
    "error below 1/8": (AdversarialFitness(Fraction(1, 8), True), brute.adversarial(Fraction(1, 8), True)),
    "error 3/8": (AdversarialFitness(Fraction(3, 8)), brute.adversarial(Fraction(3, 8))),
    "error below 1/4": (AdversarialFitness(Fraction(1, 4), True), brute.adversarial(Fraction(1, 4), True)),
}
every_fitness = pytest.mark.parametrize(("fitness", "steps"), FITNESSES.values(), ids=FITNESSES)


def target(labels):
    return Target(tuple(map(Fraction, labels)), Distribution(enumerate(WEIGHTS)))


def case(seed, states=5):
    generator = random.Random(seed)
    return brute.random_landscape(generator, states=states), generator.choice(LABELS)


@every_fitness
@pytest.mark.parametrize("rounds", [1, pytest.param(4, marks=pytest.mark.slow)])
def test_every_generation_equals_brute_force(fitness, steps, rounds):
    undecided = 0
    for seed in range(rounds * (15 if isinstance(fitness, SampledFitness) else 50)):
        table, labels = case(seed, 1 + seed % 8)
        ever = seed % 5 == 0
        chain = Chain(Experiment(Written(table, 2), GOAL, 3, fitness, ever=ever), target(labels), exact=True)
        found = solve(chain).by_generation
        for generation in range(4) if seed % 4 == 0 else [3]:
            expected = brute.success(table, "r0", labels, WEIGHTS, GOAL, generation, steps, ever)
            assert found[generation] == (expected, expected), seed
        undecided += 0 < expected < 1
    assert undecided > rounds // 2


@every_fitness
def test_the_worst_target_and_start(fitness, steps):
    for seed in range(4):
        table, _ = case(seed, 3)
        goal = Fraction(-1, 4)
        chances = {
            (labels, start): brute.success(table, start, labels, WEIGHTS, goal, 2, steps)
            for labels in LABELS
            for start in table["representations"]
        }
        experiment = Experiment(Written(table, 2), goal, 2, fitness, anywhere=True)
        *earlier, worst = worst_target(experiment, list(map(target, LABELS)))
        least = min(chances.values())
        assert worst.chance == (least, least)
        assert chances[LABELS[worst.position], worst.chain.states[worst.outcome.start]] == least
        assert all(found.chance.lower <= least <= found.chance.upper for found in earlier)


@every_fitness
def test_what_is_dropped_stays_within_the_bounds(fitness, steps):
    loose = 0
    for seed in range(40):
        table, labels = case(seed, 8)
        experiment = Experiment(Written(table, 2), GOAL, 5, fitness)
        truth, _ = success(experiment, target(labels))
        with CHAIN_STATES.lowered(2):
            cut = Chain(experiment, target(labels))
        for chain in (cut, Chain(experiment, target(labels), 0.3)):
            lower, upper = solve(chain).chance
            assert lower <= truth <= upper
            loose += lower < upper
    assert loose


@pytest.mark.parametrize("size", [2, 150])
def test_rounding_and_squaring_enclose_the_exact_value(size, monkeypatch):
    for seed in range(6):
        table, labels = case(seed)
        experiment = Experiment(Written(table, 2), GOAL, 317 if size == 2 else 7, SampledFitness(size))
        exact = solve(Chain(experiment, target(labels), exact=True)).by_generation
        for threshold in (1, 10**6):
            monkeypatch.setattr(solving, "GENERATIONS_BEFORE_SQUARING", threshold)
            for generation, (lower, upper) in solve(Chain(experiment, target(labels))).by_generation.items():
                assert lower <= exact[generation].lower <= upper <= lower + Fraction(1, 10**18)


class Ladder(Landscape):
    """Infinite: a fair coin adds one to the state, and state 3 alone is good."""

    start = 0

    def function(self, state):
        return [int(state == 3)] * 2

    def neighbours(self, state):
        return {state: "1/2", state + 1: "1/2"}

    def tolerance(self, state):
        return 2


def test_states_are_made_only_as_they_are_reached():
    chain = Chain(Experiment(Ladder(), GOAL, 10), target((1, 1)), exact=True)
    assert solve(chain).chance == (Fraction(120, 1024),) * 2
    assert len(chain.states) == 11


@pytest.mark.parametrize("name", ["exact", "1 sample", "error 1/8"])
def test_a_trap_is_never_left_and_its_chance_is_failure(name):
    fitness, steps = FITNESSES[name]
    trapped = 0
    for seed in range(60):
        table, labels = case(seed, 6)
        chain = Chain(Experiment(Written(table, 2), GOAL, 4, fitness), target(labels), exact=True)
        for trap in traps(chain, chain.origins[0]):
            trapped += 1
            assert all(brute.success(table, trap.name, labels, WEIGHTS, GOAL, k, steps) == 0 for k in range(7))
            assert 0 < trap.chance <= 1 - solve(chain).chance.lower
    assert trapped
