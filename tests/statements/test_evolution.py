from dataclasses import replace
from fractions import Fraction

import pytest

from tests.evolution.chances import success
from tests.statements.trying import failure, named, outcome, written
from verifier.evolution.construction import Compiled
from verifier.evolution.correlations import simulating
from verifier.evolution.heavy import Recording
from verifier.evolution.landscape import Target
from verifier.evolution.pipeline import compile_learner
from verifier.evolution.recipe import Recipe
from verifier.evolution.selection import AdversarialFitness
from verifier.evolution.stages import Altered
from verifier.model.errors import BadInput, TooLarge
from verifier.statements.feldman.support import printed
from verifier.statements.feldman.support.evolving import CompilerParts, Polling, settings
from verifier.statistical.protocol import Statistical
from verifier.statistical.weak import Correlating

IDS = "theorem-4.1 theorem-4.3 claim-4.4 corollary-4.5 corollary-4.6 lemma-4.7 corollary-5.5 lemma-a.4"


def recipe(**members):
    return CompilerParts(recipe=type("Broken", (Recipe,), members))


def landscape(**members):
    broken = type("Broken", (Compiled,), members)

    def build(*arguments, **options):
        real = compile_learner(*arguments, **options)
        return broken(real.learner, real.cost, real.recipe, real.points, options.get("foreign", ()))

    return CompilerParts(compile=build)


def doubled_tolerance(self, state):
    return min(self.recipe.upper_tolerance, 2 * Compiled.tolerance(self, state))


def halved_function(self, state):
    return Compiled.scaled(self, state).times(Fraction(1, 2))


def unscaled_function(self, state):
    return Compiled.scaled(self, state).times(Fraction(2 * self.queries))


def heavier(self, state):
    return {later: 2 * chance for later, chance in Compiled.neighbours(self, state).items()}


def restless(self, state):
    return {later: chance for later, chance in Compiled.neighbours(self, state).items() if later != state}


def loaded_coin(self, state):
    chances = Compiled.neighbours(self, state)
    sides = [later for later in chances if later != state and getattr(later, "history", "").endswith(("T", "H"))]
    return chances | {later: chances[later] * share / 2 for later, share in zip(sides, (1, 3), strict=False)}


def one_short(self, cost):
    return Recipe.generations(self, cost) - 1


@pytest.mark.parametrize("name", [*IDS.split(), pytest.param("theorem-4.8", marks=pytest.mark.slow)])
def test_the_real_construction_holds(name):
    assert outcome(f"feldman/{name}").verdict == "holds"


@pytest.mark.parametrize(
    ("name", "construction", "expected"),
    [
        ("theorem-4.3", recipe(upper_tolerance=Fraction(1)), "tu is at least 1"),
        ("theorem-4.3", recipe(queries=lambda self, cost: cost.queries), "not between τ/q and tu"),
        ("theorem-4.3", recipe(accuracy=property(lambda self: self.epsilon)), "exact fitness"),
        ("theorem-4.3", landscape(scaled=halved_function), "not the sum"),
        ("theorem-4.3", landscape(scaled=unscaled_function), "leaves [-1, 1]"),
        ("theorem-4.3", landscape(neighbours=heavier), "not a distribution"),
        ("theorem-4.3", landscape(neighbours=restless), "lacks its own state"),
        ("claim-4.4", recipe(error=lambda self, cost: Recipe.error(self, cost) * Fraction(101, 100)), "legal answer"),
        ("claim-4.4", landscape(tolerance=doubled_tolerance), "legal answer"),
        ("claim-4.4", recipe(samples=lambda self, cost: Recipe.samples(self, cost) - 1), "Hoeffding"),
        ("claim-4.4", recipe(generations=one_short), "below 1 - ε/2"),
        ("corollary-4.5", recipe(generations=one_short), "below 1 - ε"),
        ("corollary-4.6", landscape(scaled=halved_function), "below 1 - ε"),
        ("corollary-5.5", recipe(generations=one_short), "1/(4d)"),
        ("lemma-4.7", landscape(neighbours=loaded_coin), "not equally likely"),
        ("lemma-4.7", recipe(repeats=1), "a randomised learner"),
        ("theorem-4.8", recipe(test_scale=Fraction(0)), "from some start"),
        ("theorem-4.8", recipe(fading=[Fraction(1)]), "from some start"),
    ],
)
def test_a_broken_construction_is_refuted(name, construction, expected):
    assert expected in failure(f"feldman/{name}", construction=construction)


def test_a_weak_learner_needs_the_whole_basis():
    assert "1/(4d)" in failure("feldman/corollary-5.5", build=lambda functions, d: Correlating(functions[:-1], d))


def test_a_reduction_that_draws_no_samples_is_refuted():
    def reduce(landscape, generations, tolerance, samples, bits):
        return simulating(landscape, generations, tolerance, None, bits)

    assert "do not reproduce" in failure("feldman/theorem-4.1", reduce=reduce)


def test_a_reduction_that_asks_statistical_queries_is_refuted():
    def reduce(*arguments):
        learner = simulating(*arguments)
        learner.step = lambda state: Statistical([0, 0], [1, 1], 1)
        return learner

    assert "other than a correlation" in failure("feldman/theorem-4.1", reduce=reduce)


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        (lambda *given: Altered(Recording(*given), lambda function: function, Fraction(2)), "are recorded"),
        (lambda *given: Altered(Recording(*given), lambda function: function.times(Fraction(1, 2))), "not Boolean"),
        (lambda distribution, points, w, drift: Recording(distribution, points, w - 1, drift), "are recorded"),
    ],
)
def test_a_broken_recording_is_refuted(build, expected):
    assert expected in failure("feldman/lemma-a.4", build=build)


@pytest.mark.parametrize(
    ("name", "places"),
    [("theorem-4.3", printed.THEOREM_4_3), ("claim-4.4", printed.CLAIM_4_4), ("theorem-4.8", printed.THEOREM_4_8)],
)
def test_as_printed_every_place_has_a_witness(name, places):
    failures = outcome(f"feldman/{name}", as_printed=True).witness["failures"]
    assert [found["as_printed"] for found in failures] == [place.as_printed for place in places]


def test_as_printed_equal_performances_move_differently():
    witness = outcome("feldman/theorem-4.1", as_printed=True).witness
    assert witness["performances"] == (0, 0)
    assert {witness["next"]["(1, -1/3)"], witness["other_next"]["(1, -1/3)"]} == {"0.2500", "0.7500"}


def test_as_printed_a_place_needs_an_instance_that_shows_it(tmp_path):
    instances = written(tmp_path, 'rows = ["1", "0"]\nvariables = [4]\nepsilons = ["1/4"]')
    failures = outcome("feldman/theorem-4.3", instances, as_printed=True).witness["failures"]
    assert [found["kind"] for found in failures] == ["unstated convention"]


@pytest.mark.parametrize(("strict", "expected"), [(False, ["23/576", "0"]), (True, ["529/576", "11/12"])])
def test_errors_of_exactly_the_printed_size_are_fatal(tmp_path, strict, expected):
    (setting,) = settings(*written(tmp_path, 'rows = ["1", "0"]\nepsilons = ["1/2"]'))
    tried = printed.experiment(setting, printed.Printed(1, Fraction(1, 2)), Polling(setting.problem))
    tried = replace(tried, fitness=AdversarialFitness(Fraction(1, 8), strict))
    chances = [success(tried, Target(target, setting.problem.distribution)) for target in setting.problem.targets]
    assert chances == [(Fraction(chance), Fraction(chance)) for chance in expected]


def test_a_learner_that_misses_the_class_is_no_refutation(tmp_path):
    instances = written(tmp_path, 'class = "parity:n=2"\nlearner = "conjunction"\nepsilons = ["1/4"]')
    with pytest.raises(BadInput, match="does not learn"):
        outcome("feldman/theorem-4.3", instances)


def test_restarts_are_tried_on_several_variables():
    assert outcome("feldman/theorem-4.8", named("conjunction:n=2,monotone=true")).verdict == "holds"


def test_a_tiny_epsilon_is_refused(tmp_path):
    with pytest.raises(TooLarge, match="VERIFIER_MAX_CHECK_QUERIES"):
        outcome("feldman/theorem-4.8", written(tmp_path, 'rows = ["1", "0"]\nepsilons = [1e-9]'))


def test_a_landscape_from_a_file(tmp_path):
    (tmp_path / "still.toml").write_text(
        'start = "a"\nrepresentations.a = { values = [1], tolerance = 1, neighbours = { a = 1 } }'
    )
    result = outcome("feldman/theorem-4.1", written(tmp_path, 'rows = ["1"]\nlandscape = "still.toml"'))
    assert (result.verdict, result.cases) == ("holds", 5)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('epsilons = "1/2"', "expected a list"),
        ("epsilons = [1]", "below 1"),
        ("variables = [1]", "2 or more"),
        ('learner = "conjuction"', "did you mean 'conjunction'"),
        ("landscape = {}", "'start' is missing"),
        ("light_points = 0", "1 or more"),
        ("hashes = [2, 3]", "two whole numbers"),
        ("hashes = [[0, 3]]", "at least 1"),
    ],
)
def test_bad_keys(tmp_path, line, message):
    with pytest.raises(BadInput, match=f"key '{line.split()[0]}': .*{message}"):
        written(tmp_path, f'class = "all:n=2"\n{line}')
