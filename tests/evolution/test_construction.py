from fractions import Fraction

import pytest

from tests.brute import evolution as brute
from tests.evolution.chances import success
from verifier.evolution.chain import Chain, Experiment, StateIndex
from verifier.evolution.construction import Compiled, Holding
from verifier.evolution.landscape import Target
from verifier.evolution.pipeline import compile_learner, cost_of
from verifier.evolution.recipe import Recipe
from verifier.evolution.sampling import SampledFitness
from verifier.evolution.selection import EXACT, AdversarialFitness
from verifier.evolution.valiant import Swapping
from verifier.model.distribution import Distribution
from verifier.model.domain import Cube
from verifier.model.errors import BadInput
from verifier.statistical.protocol import Coin, Comparison, Correlation, Cost, Hypothesis, Learner

HALF = Fraction(1, 2)
UNIFORM = Distribution([(0, 1), (1, 1)])


class Sign(Learner):
    """Learns the two constants. Its state forgets all but the last answer."""

    start = (0, 0)

    def __init__(self, queries=1):
        self.queries = queries

    def step(self, state):
        asked, answer = state
        return Comparison([1, 1], HALF, HALF) if asked < self.queries else Hypothesis([2 * answer - 1] * 2)

    def update(self, state, answer):
        return state[0] + 1, answer


class Guess(Learner):
    start = None

    def step(self, state):
        return Coin() if state is None else Hypothesis([2 * state - 1] * 2)

    def update(self, state, answer):
        return answer


def constant(label):
    return Target((Fraction(label),) * 2, UNIFORM)


def compiled(learner, epsilon=HALF, restarts=False, recipe=Recipe, cost=None, **more):
    learner.cost = cost
    return compile_learner(learner, UNIFORM, 2, recipe(1, epsilon, restarts), **more)


def chance(landscape, label, fitness=EXACT, generations=None, **more):
    goal = 1 - landscape.recipe.requested
    experiment = Experiment(landscape, goal, generations or landscape.needs.generations, fitness, **more)
    lower, upper = success(experiment, constant(label))
    assert lower == upper
    return lower


def written_out(landscape):
    """With nothing merged."""
    table, pending = {}, [landscape.start]
    while pending:
        if (state := pending.pop()) not in table:
            neighbours = landscape.neighbours(state)
            entry = {"values": landscape.function(state), "tolerance": landscape.tolerance(state)}
            table[state] = entry | {"neighbours": neighbours}
            pending += neighbours
    return {"representations": table}


@pytest.mark.parametrize("learner", [Sign(3), Guess()], ids=["queries", "coins"])
@pytest.mark.parametrize("restarts", [False, True])
def test_merging_changes_nothing(learner, restarts):
    landscape = compiled(learner, restarts=restarts)
    table = written_out(landscape)
    merged = StateIndex(landscape, constant(1)).starts(Experiment(landscape, HALF, 0, anywhere=True))
    assert len(merged) < len(table["representations"])
    for fitness, steps in [(EXACT, brute.exact), (SampledFitness(1), brute.sampled(1))]:
        for label in (1, -1):
            expected = brute.success(table, landscape.start, (label, label), (1, 1), HALF, 14, steps)
            assert chance(landscape, label, fitness, 14) == expected


def test_errors_must_be_strictly_below_the_bound():
    landscape = compiled(Sign(2))
    assert (landscape.queries, landscape.drift, landscape.needs.error) == (2, Fraction(1, 24), Fraction(1, 8))
    at, below = (
        min(chance(landscape, s, AdversarialFitness(Fraction(1, 8), strict)) for s in (1, -1)) for strict in (0, 1)
    )
    assert at == 0
    assert below >= HALF


def test_the_recipe_rounds_down_and_keeps_tolerances_below_tu():
    assert [Recipe(2, Fraction(e)).epsilon for e in ("1", "1/2", "3/10", "1/4", "1/5")] == [
        Fraction(1, k) for k in (2, 2, 4, 4, 8)
    ]
    for restarts in (False, True):
        landscape = compiled(Sign(), Fraction(3, 10), restarts)
        for entry in written_out(landscape)["representations"].values():
            assert 0 < entry["tolerance"] <= Fraction(1, 4)
            assert all(abs(value) <= 1 for value in entry["values"])


def test_repetition_lifts_a_learner_that_is_right_half_of_the_time():
    epsilon = Fraction(1, 8)
    once = Compiled(Guess(), cost_of(Guess()), Recipe(1, epsilon), 2)
    assert chance(once, 1) < HALF
    for restarts in (False, True):
        landscape = compiled(Guess(), epsilon if not restarts else HALF, restarts)
        adversary = AdversarialFitness(landscape.needs.error, strict=True)
        assert chance(landscape, 1, adversary, anywhere=restarts) >= 1 - landscape.recipe.requested


def test_only_restarts_recover_from_every_start():
    foreign = [(Fraction(1, 3), Fraction(-1))]
    assert chance(compiled(Sign()), 1, anywhere=True) == 0
    landscape = compiled(Sign(), restarts=True, foreign=foreign)
    assert isinstance(landscape.roots()[1], Holding)
    assert chance(landscape, 1, anywhere=True) >= HALF


def test_a_quantity_of_the_recipe_can_be_replaced():
    class Hasty(Recipe):
        def generations(self, cost):
            return super().generations(cost) - 1

    assert chance(compiled(Sign(), recipe=Hasty), -1) == 0 < chance(compiled(Sign()), -1)


def test_negligible_branches_keep_a_long_learner_in_reach():
    class Remembering(Learner):
        start = ()

        def step(self, state):
            return Comparison([1, -1], HALF, HALF) if len(state) < 40 else Hypothesis([1, 1])

        def update(self, state, answer):
            return *state, answer

    landscape = compiled(Remembering(), cost=Cost(40, HALF))
    assert len(Chain(Experiment(landscape, HALF, 41), constant(1), 1e-4).steps) < 1000


def test_a_false_cost_or_an_unreduced_learner_is_refused():
    class Unreduced(Sign):
        def step(self, state):
            return Correlation([1, 1], HALF)

    with pytest.raises(BadInput, match="more than the 2 queries"):
        chance(compiled(Sign(3), cost=Cost(2, HALF)), 1)
    for cost in ((1, 1), Cost(1, 0), Cost(-1, HALF), Cost(1, HALF, 0.5)):
        with pytest.raises(BadInput, match="cost must be"):
            compiled(Sign(), cost=cost)
    with pytest.raises(BadInput, match="finer than"):
        chance(compiled(Sign(), cost=Cost(1, Fraction(1))), 1)
    with pytest.raises(BadInput, match="needs a CSQ> learner"):
        chance(Compiled(Unreduced(), Cost(1, HALF), Recipe(1, HALF), 2), 1)


@pytest.mark.parametrize("n", range(5))
def test_a_swap_adds_removes_or_exchanges_one_variable(n):
    landscape = Swapping(Cube(n), Fraction(1, 2))
    table = written_out(landscape)["representations"]
    assert len(table) == 2**n - (n == 4)
    for state in table:
        near = {other for other in table if len(set(state) - set(other)) <= 1 and len(set(other) - set(state)) <= 1}
        assert set(landscape.neighbourhood(state).neighbours) == near
        assert table[state]["values"] == [
            1 if all(point >> (n - variable) & 1 for variable in state) else -1 for point in range(2**n)
        ]
