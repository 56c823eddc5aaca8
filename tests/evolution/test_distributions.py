import pickle
import random
from fractions import Fraction
from itertools import permutations, product

import pytest

import verifier
from tests.brute import evolution as brute
from verifier.evolution.chain import CHAIN_STATES, Experiment
from verifier.evolution.distributions.regions import HalfSpace, common_distribution
from verifier.evolution.distributions.symmetry import images
from verifier.evolution.sampling import HALVING_WORK
from verifier.evolution.table import Table
from verifier.evolution.written import Written
from verifier.formats.inputs import read_class
from verifier.model.errors import BadInput
from verifier.model.run import Run
from verifier.statistical.protocol import Hypothesis, Learner, Statistical
from verifier.statistical.weak import Correlating


def state(values, tolerance, **neighbours):
    return {"values": values, "tolerance": tolerance, "neighbours": neighbours}


def hopeful_landscape(generator, target, states=4):
    """Every state can mutate into the target, and has a chance to, so that the worst case is seldom 0 or 1."""
    landscape = brute.random_landscape(generator, len(target), states)
    for entry in landscape["representations"].values():
        entry["values"] = [
            str(min(Fraction(v), Fraction(1, 2)) * f) for v, f in zip(entry["values"], target, strict=True)
        ]
        entry["neighbours"] = {r: str(Fraction(p) * 3 / 4) for r, p in entry["neighbours"].items()} | {"goal": "1/4"}
    landscape["representations"]["goal"] = state(list(target), 1, goal=1)
    return landscape


def seeds(quick, every):
    return [*range(quick), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, every))]


def rows(*targets):
    return "rows:" + ",".join("".join("01"[label > 0] for label in target) for target in targets)


def weights_of(answer, concepts):
    domain = read_class(concepts).domain
    return [answer.distribution.get(domain.name(point), 0) for point in range(domain.width)]


def over_all(concepts, epsilon, landscape, generations, **options):
    return verifier.evolve(
        concepts, epsilon, landscape=landscape, generations=generations, distribution="all", **options
    )


@pytest.mark.parametrize("seed", seeds(12, 100))
def test_the_value_is_the_least_over_every_face(seed):
    generator = random.Random(seed)
    target = [generator.choice((-1, 1)) for _ in range(3)]
    landscape = hopeful_landscape(generator, target, 3)
    goal, generations, ever = Fraction(generator.randint(0, 3), 8), seed % 4, seed % 3 == 0
    starts = list(landscape["representations"]) if seed % 5 == 0 else ["r0"]
    answer = over_all(rows(target), 1 - goal, landscape, generations, ever=ever, start="any" if starts[1:] else None)

    def chance(weights):
        return min(brute.success(landscape, r, target, weights, goal, generations, ever=ever) for r in starts)

    assert answer.value == min(map(chance, brute.faces(landscape, target, goal)))
    assert answer.value == chance(weights_of(answer, rows(target)))


@pytest.mark.parametrize("seed", seeds(2, 12))
def test_no_distribution_of_a_grid_is_worse(seed):
    target = [1, -1, 1, 1, -1]
    landscape = hopeful_landscape(random.Random(seed), target, 6)
    answer = over_all(rows(target), "3/4", landscape, 3)
    chances = [brute.success(landscape, "r0", target, w, Fraction(1, 4), 3) for w in brute.grid(5, 4)]
    attained = brute.success(landscape, "r0", target, weights_of(answer, rows(target)), Fraction(1, 4), 3)
    assert 0 < answer.value == attained <= min(chances)


def test_the_worst_case_can_be_a_single_tie():
    """Each trap is beneficial on one side of D = (1/3, 2/3), and both only there."""
    table = {
        "zero": state([0, 0], "1/6", zero="1/4", left="1/4", right="1/4", goal="1/4"),
        "left": state(["1/2", 0], 1, left=1),
        "right": state([0, "1/4"], 1, right=1),
        "goal": state([1, 1], 1, goal=1),
    }
    answer = over_all("rows:11", "1/4", {"start": "zero", "representations": table}, 1)
    assert (answer.value, weights_of(answer, "rows:11")) == (Fraction(1, 3), [Fraction(1, 3), Fraction(2, 3)])
    assert "under every distribution" in answer.summary
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_the_worst_case_can_need_a_zero_weight():
    table = {"only": state([1, "3/4"], 1, only=1)}
    answer = over_all("rows:11", "1/4", {"start": "only", "representations": table}, 5)
    assert (answer.value, weights_of(answer, "rows:11")) == (0, [0, 1])


def test_a_comparison_met_after_many_generations_counts():
    table = {f"r{k}": state([0, 0], 1, **{f"r{k}": "1/2", f"r{k + 1}": "1/2"}) for k in range(2)}
    table["r2"] = state([0, 0], "3/4", r2="1/2", trap="1/4", goal="1/4")
    table |= {"trap": state(["3/4", 0], 1, trap=1), "goal": state([1, 1], 1, goal=1)}
    landscape = {"start": "r0", "representations": table}
    answer = over_all("rows:11", "1/8", landscape, 600)
    assert (
        answer.value
        == verifier.evolve("rows:11", "1/8", landscape=landscape, generations=600, distribution=[1, 0]).value
    )
    endless = over_all("rows:11", "1/8", landscape, 3000, error="1/1000")
    assert Fraction(49, 100) < endless.lower <= endless.upper < Fraction(1, 2)


@pytest.mark.parametrize("seed", range(8))
def test_bounds_hold_against_an_adversary(seed):
    target = [1, -1]
    landscape = hopeful_landscape(random.Random(seed), target, 3)
    answer = over_all(rows(target), "3/4", landscape, 2, error="1/8")
    steps = brute.adversarial(Fraction(1, 8))
    assert answer.lower <= min(
        brute.success(landscape, "r0", target, w, Fraction(1, 4), 2, steps) for w in brute.grid(2, 4)
    )
    given = verifier.evolve(
        rows(target), "3/4", landscape=landscape, generations=2, error="1/8", distribution=answer.distribution
    )
    assert answer.upper == given.value


@pytest.mark.parametrize("seed", range(3))
def test_bounds_on_small_samples_hold_and_are_close(seed):
    target = [1, -1]
    landscape = hopeful_landscape(random.Random(seed), target, 2)
    with HALVING_WORK.lowered(20_000):
        answer = over_all(rows(target), "1/4", landscape, 2, samples=2)

    def chance(weights):
        return brute.success(landscape, "r0", target, weights, Fraction(3, 4), 2, brute.sampled(2))

    assert answer.upper - Fraction(1, 50) < answer.lower <= min(map(chance, brute.grid(2, 6)))
    assert answer.upper == chance(weights_of(answer, rows(target)))


FORK = {
    "start": "r0",
    "representations": {
        "r0": state([0, 0], "1/4", r0="1/2", right="1/3", half="1/6"),
        "right": state([1, -1], "1/4", right=1),
        "half": state([1, 0], "1/4", half=1),
    },
}


def test_on_large_samples_the_tie_that_is_worst_for_exact_fitness_is_tried():
    """At 1/4 the dead end fails, looks beneficial half of the time, and is then taken one time in three."""
    answer = over_all("rows:10", "3/4", FORK, 1, samples=1000)
    assert answer.lower <= Fraction(5, 6)
    assert abs(answer.upper - Fraction(5, 6)) < Fraction(1, 100)


def test_wide_bounds_on_few_samples_name_the_limit_that_left_them_so():
    with HALVING_WORK.lowered(1):
        assert HALVING_WORK.variable in over_all("rows:10", "3/4", FORK, 1, samples=2).not_exact
    assert HALVING_WORK.variable not in over_all("rows:10", "3/4", FORK, 1, samples=2).not_exact


def test_theorem_5_2_evolves_under_every_distribution():
    options = {"learner": Correlating([[1, 1], [1, -1]], 2), "distribution": "all"}
    exact = verifier.evolve("all:n=1", 1, **options)
    adversarial, sampled = (
        verifier.evolve("all:n=1", 1, fitness=name, **options) for name in ("adversarial", "sampled")
    )
    assert Fraction(3, 4) < adversarial.lower <= exact.value < 1
    assert Fraction(3, 4) < sampled.lower <= sampled.upper < 1
    for weights in brute.grid(2, 6):
        assert exact.value <= verifier.evolve("all:n=1", 1, **options | {"distribution": weights}).value
    assert exact.value == verifier.evolve("all:n=1", 1, **options | {"distribution": exact.distribution}).value


def symmetric_landscape(tolerance="1/4"):
    """From 0 to a function that is 1 on one of three points, or to half of that."""
    table = {"zero": state([0, 0, 0], tolerance, zero="1/7")}
    for point, scale in product(range(3), (1, 2)):
        name = f"p{point}-{scale}"
        table[name] = state([f"{1 if x == point else -1}/{scale}" for x in range(3)], tolerance, **{name: 1})
        table["zero"]["neighbours"][name] = "1/7"
    return {"start": "zero", "representations": table}


def test_symmetry_is_used_only_where_it_holds():
    targets = sorted(set(permutations((1, -1, -1))))
    matrix = read_class(rows(*targets)).listing().matrix
    labels = [tuple(1 if label else -1 for label in row) for row in matrix.labels()]
    for skewed in (False, True):
        landscape = symmetric_landscape()
        if skewed:
            landscape["representations"]["zero"]["neighbours"] |= {"p1-1": "1/14", "p1-2": "3/14"}
        table = Table(Experiment(Written(landscape, 3), Fraction(3, 4), 2), 3)
        assert (len(images(table, matrix, labels)) == 2) is not skewed
        alone = [over_all(rows(target), "1/4", landscape, 2).value for target in targets]
        assert len(set(alone)) == 1 + skewed
        assert over_all(rows(*targets), "1/4", landscape, 2).value == min(alone) > 0


def test_every_result_on_the_way_is_true():
    final = verifier.evolve("conjunction:n=1", 1, learner="weak", distribution="all")
    results = list(pickle.loads(pickle.dumps(final.asked)).narrow(Run()))
    assert results[0].lower.value == 0 < final.value
    assert all(result.lower.value <= final.value <= result.upper.value for result in results)
    with CHAIN_STATES.lowered(5):
        cut = verifier.evolve("conjunction:n=1", 1, learner="weak", distribution="all")
    assert cut.lower < final.value <= cut.upper
    assert "states" in cut.not_exact


def test_half_spaces_have_a_common_distribution_or_a_proof_that_they_do_not():
    generator, outcomes = random.Random(0), set()
    for _ in range(150):
        forms = [tuple(generator.randint(-2, 2) for _ in range(3)) for _ in range(generator.randint(1, 4))]
        sides = list({HalfSpace(form, generator.random() < 0.5) for form in forms})
        found = common_distribution(sides)
        outcomes.add(type(found))
        if isinstance(found, dict):
            most = max(sum(times * side.form[point] for side, times in found.items()) for point in range(3))
            assert min(found.values()) > 0
            assert most < 0 or (most == 0 and any(side.strict for side in found))
        else:
            assert min(found) >= 0 < sum(found)
            for form, strict in sides:
                assert (total := sum(a * x for a, x in zip(form, found, strict=True))) > 0 or (
                    total == 0 and not strict
                )
    assert outcomes == {dict, tuple}


class Asking(Learner):
    start = 0

    def step(self, asked):
        return Hypothesis([1, 1]) if asked else Statistical([1, 0], [1, 0], "1/4", ["1/2"])

    def update(self, asked, answer):
        return 1


@pytest.mark.parametrize(
    ("concepts", "options", "reason"),
    [
        ("conjunction:n=2", {}, "'conjunction' asks statistical queries"),
        ("threshold:n=2", {}, "'halfspace' is built for one distribution"),
        ("parity:n=2", {}, "no learner of its own"),
        ("parity:n=2", {"learner": "weak"}, "under every distribution"),
        ("all:n=1", {"learner": Asking()}, "this learner asks statistical queries"),
        ("all:n=1", {"learner": "waek"}, "weak"),
        ("all:n=1", {"learner": "weak", "simulate": True}, "one distribution"),
    ],
)
def test_an_algorithm_that_depends_on_the_distribution_is_refused(concepts, options, reason):
    with pytest.raises(BadInput, match=reason):
        verifier.evolve(concepts, "1/2", distribution="all", **options)
