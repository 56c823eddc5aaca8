import pickle
import random
from fractions import Fraction

import pytest

import verifier
from tests.brute import evolution as brute
from tests.helpers import memory_limit, run, run_json
from verifier.evolution.chain import CHAIN_STATES
from verifier.evolution.landscape import Landscape
from verifier.model.errors import BadInput
from verifier.model.run import Run
from verifier.questions.settling import answer_to, settle
from verifier.statistical.protocol import Comparison, Correlation, Cost, Hypothesis, Learner, Statistical

QUARTER = Fraction(1, 4)
SKEWED = "product:1/3"
COIN = {
    "start": "bad",
    "representations": {
        "bad": {"values": [-1], "tolerance": 3, "neighbours": {"bad": "6/7", "good": "1/7"}},
        "good": {"values": [1], "tolerance": 3, "neighbours": {"good": 1}},
    },
}
FORK = """start = "zero"
[representations.zero]
values = [0, 0]
tolerance = "1/4"
neighbours = { zero = "1/2", up = "1/3", stuck = "1/6" }
[representations.up]
values = [1, 1]
tolerance = "1/4"
neighbours = { up = 1 }
[representations.stuck]
values = [1, 0]
tolerance = "1/4"
neighbours = { stuck = 1 }
"""


def assert_evolves(concepts, distribution, **options):
    answer = verifier.evolve(concepts, QUARTER, distribution=distribution, fitness="adversarial", **options)
    assert answer.status == "exact"
    assert 1 - QUARTER <= answer.value < 1
    assert answer.evolves
    assert answer.worst_best_constant <= 1 - QUARTER
    assert not answer.vacuous


@pytest.mark.parametrize("distribution", [pytest.param("uniform", marks=pytest.mark.slow), SKEWED])
@pytest.mark.parametrize(
    "concepts",
    [
        "conjunction:n=4",
        "threshold:n=3",
        "decision-list:n=3",
        "cnf:n=3,width=2",
    ],
)
def test_classes_evolve_from_their_learners(concepts, distribution):
    assert_evolves(concepts, distribution)


@pytest.mark.slow
@pytest.mark.parametrize("distribution", ["uniform", SKEWED])
def test_conjunctions_evolve_from_every_start(distribution):
    assert_evolves("conjunction:n=2", distribution, start="any")


@pytest.mark.slow
def test_an_adversary_can_delay_a_restart_but_not_prevent_success():
    options = {"distribution": [10, 10, 9, 3], "target": "table:0001", "start": "any", "fitness": "adversarial"}
    assert verifier.evolve("conjunction:n=2", QUARTER, **options).value < Fraction(1, 10**12)
    assert verifier.evolve("conjunction:n=2", QUARTER, ever=True, **options).evolves


def test_edges(tmp_path):
    (empty := tmp_path / "empty.csv").write_text("a\n")
    assert verifier.evolve(empty, QUARTER, landscape=COIN, generations=1).value == 1
    for landscape in (None, "valiant"):
        assert verifier.evolve("conjunction:n=0,monotone=true", 1, landscape=landscape).evolves
    assert verifier.evolve("conjunction:n=2", "3/10", distribution=[0, 1, 0, 2], fitness="adversarial").evolves
    assert verifier.evolve("conjunction:n=2", QUARTER, generations=0).value == 0


def test_a_randomised_learner_evolves():
    assert_evolves("formula:x1 & ~x2", SKEWED, learner="guess")


def test_the_samples_of_the_construction_suffice():
    answer = verifier.evolve("conjunction:n=2", QUARTER, fitness="sampled", distribution=SKEWED)
    assert answer.lower >= 1 - QUARTER
    assert verifier.evolve("conjunction:n=2", QUARTER, samples=2).evolves is False


@pytest.mark.parametrize("fitness", ["exact", "adversarial", "sampled"])
def test_valiants_algorithm_evolves_monotone_conjunctions_only(fitness):
    options = {"landscape": "valiant", "fitness": fitness, "start": "any"}
    assert verifier.evolve("conjunction:n=3,monotone=true", QUARTER, **options).evolves
    assert verifier.evolve("parity:n=3", QUARTER, **options).evolves is False


@pytest.mark.parametrize(
    "query",
    [
        Statistical([-1, -1], [1, 1], "1/2", [0]),
        Statistical([-1, -1], [1, 1], "1/2"),
        Correlation([1, 1], "1/2"),
        Comparison([1, 1], "1/2", "1/2"),
    ],
    ids=["cuts", "SQ", "CSQ", "CSQ>"],
)
def test_a_users_learner(query):
    class Sign(Learner):
        start = None

        def step(self, state):
            return query if state is None else Hypothesis([state] * 2)

        def update(self, state, answer):
            return 1 if answer > 0 else -1

    assert verifier.evolve("rows:00,11", QUARTER, learner=Sign(), fitness="adversarial").evolves
    stating = Sign()
    stating.cost = Cost(9, "1/16")
    answer = verifier.evolve("rows:00,11", QUARTER, learner=stating)
    assert answer.evolves
    assert answer.construction["q"] == 9
    wrong = verifier.evolve("rows:00,11,01", QUARTER, learner=Sign())
    assert (wrong.value, str(wrong.target), wrong.best_constant) == (0, "rows:01", 0)
    assert {trap["state"] for trap in wrong.traps} <= {"hypothesis 00", "hypothesis 11"}
    assert wrong.traps


@pytest.mark.parametrize("seed", [*range(5), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(5, 12))])
def test_the_chain_is_brute_force_and_simulation_agrees(seed):
    table = brute.random_landscape(random.Random(seed), states=4)
    samples, ever, start = 1 + seed % 3, seed % 4 == 0, "any" if seed % 2 else None
    options = {"landscape": table, "distribution": [1, 3], "generations": 3, "samples": samples, "ever": ever}
    expected = min(
        brute.success(table, state, labels, (1, 3), 0, 3, brute.sampled(samples), ever)
        for labels in [(1, 1), (-1, 1)]
        for state in (table["representations"] if start else ["r0"])
    )
    assert verifier.evolve("rows:11,01", 1, start=start, **options).value == expected
    estimate = verifier.evolve("rows:11,01", 1, start=start, simulate=True, runs=20_000, seed=seed, **options)
    assert estimate.status == "estimate"
    assert abs(estimate.value - expected) <= estimate.estimate.tolerance < Fraction(1, 50)


def test_a_seed_fixes_a_simulation_of_the_construction():
    first, again, other = (verifier.evolve("conjunction:n=1", QUARTER, simulate=True, seed=seed) for seed in (1, 1, 2))
    assert first.value == again.value != other.value
    proved = verifier.evolve("conjunction:n=1", QUARTER, fitness="sampled")
    assert first.interval[0] <= proved.lower <= proved.upper <= first.interval[1]


def test_exact_past_ten_thousand_digits_and_bounds_beyond():
    long = verifier.evolve("rows:1", QUARTER, landscape=COIN, generations=12_000)
    assert long.value == 1 - Fraction(6, 7) ** 12_000
    assert long.value.denominator > 10**10_000


def test_bounds_when_the_fractions_are_too_long(monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_DIGITS", "60")
    answer = verifier.evolve("rows:1", QUARTER, landscape=COIN, generations=100)
    assert answer.lower < 1 - Fraction(6, 7) ** 100 < answer.upper < answer.lower + Fraction(1, 10**40)
    assert "VERIFIER_MAX_DIGITS" in answer.not_exact
    assert verifier.evolve("rows:1", QUARTER, landscape=COIN, generations=10**12).lower > 1 - Fraction(1, 10**30)


def test_bounds_when_there_are_too_many_states_or_no_time():
    truth = verifier.evolve("conjunction:n=2", QUARTER).value
    with CHAIN_STATES.lowered(12):
        cut = verifier.evolve("conjunction:n=2", QUARTER)
    assert cut.lower <= truth < cut.upper
    assert "VERIFIER_MAX_CHAIN_STATES" in cut.not_exact
    hurried = verifier.evolve("conjunction:n=2", QUARTER, time_limit=0)
    assert (hurried.lower, hurried.upper) == (0, 1)


def test_the_command_shows_traps_generations_and_constants(tmp_path):
    (path := tmp_path / "fork.toml").write_text(FORK)
    arguments = "evolve", "rows:11", "--epsilon", "1/4", "--landscape", path, "--generations", 2
    code, data = run_json(*arguments)
    assert (code, data["value"], data["start"], data["vacuous"]) == (0, "2/3", "zero", True)
    assert data["traps"] == [{"state": "stuck", "performance": "1/2", "states": 1, "chance": "1/3"}]
    assert [row["lower"] for row in data["by_generation"]] == ["0", "2/3", "2/3"]
    assert "vacuous" in run(*arguments).stdout
    assert run_json(*arguments, "--start", "any")[1]["start"] == "stuck"
    assert run_json(*arguments, "--start", "up")[1]["value"] == "1"
    assert run_json(*arguments, "--fitness", "adversarial", "--error", "1/2")[1]["value"] == "0"
    assert "give or take" in run(*arguments, "--simulate", "--samples", 9).stdout


@pytest.mark.parametrize(
    "options",
    [{}, {"error": 0}, {"fitness": "adversarial"}, {"landscape": "valiant", "samples": 3, "simulate": True, "runs": 9}],
)
def test_an_answer_survives_pickling(options):
    answer = verifier.evolve("conjunction:n=1", QUARTER, distribution=SKEWED, **options)
    copied = pickle.loads(pickle.dumps(answer))
    assert (copied, str(copied)) == (answer, str(answer))
    assert answer_to(copied.asked, copied.result, Run()) == answer


def test_a_pickled_question_outlives_its_landscape_file(tmp_path):
    (path := tmp_path / "fork.toml").write_text(FORK)
    answer = verifier.evolve("rows:11", QUARTER, landscape=path, generations=2, dot=tmp_path / "fork.dot")
    question, result = pickle.loads(pickle.dumps((answer.asked, answer.result)))
    path.unlink()
    assert question.draw_chain(result) == (tmp_path / "fork.dot").read_text()
    assert settle(question, Run()).result == answer.result


def test_a_landscape_in_python_is_checked_as_it_is_reached():
    class Leaking(Landscape):
        start = 0

        def function(self, state):
            return [0]

        def neighbours(self, state):
            return {state: "1/2", state + 1: Fraction(1, 2 + state)}

        def tolerance(self, state):
            return 1

    with pytest.raises(BadInput, match="state '1': its mutation probabilities must sum to 1, not 5/6"):
        verifier.evolve("rows:1", QUARTER, landscape=Leaking(), generations=3)
    with pytest.raises(BadInput, match="state '0': it has 1 value, and the class has 2 points"):
        verifier.evolve("rows:11", QUARTER, landscape=Leaking(), generations=3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"epsilon": 0}, "epsilon must be above 0"),
        ({"epsilon": 2}, "at most 1"),
        ({"landscape": "valiant", "learner": "cnf"}, "not both"),
        ({"landscape": "missing.toml"}, "missing.toml: cannot read"),
        ({"landscape": 3}, "landscape must be text or a path or a Mapping or a Landscape"),
        ({"concepts": "rows:1", "landscape": COIN}, "give --generations"),
        ({"concepts": "rows:1", "landscape": COIN, "generations": 1, "fitness": "sampled"}, "give --samples"),
        ({"concepts": "rows:1", "landscape": COIN, "generations": 1, "fitness": "adversarial"}, "give --error"),
        ({"concepts": "rows:101", "landscape": "valiant"}, "works on the cube"),
        ({"concepts": "parity:n=2"}, "no learner of its own"),
        ({"learner": 3}, "learner must be text or a Learner"),
        ({"learner": lambda epsilon: 3}, "a learner is a name"),
        ({"epsilon": "1e-9"}, "one run of the construction needs"),
        ({"simulate": True, "generations": 10**12}, "this simulation needs"),
        ({"generations": -1}, "generations must be a whole number"),
        ({"generations": 1.5}, "generations must be an integer"),
        ({"samples": 0}, "samples must be a whole number"),
        ({"samples": 2**62, "simulate": True}, "at most 2\\^61"),
        ({"error": "-1/4"}, "the error must be 0 or more"),
        ({"fitness": "exact", "samples": 3}, "go with sampled fitness"),
        ({"fitness": "sampled", "error": 0}, "goes with adversarial fitness"),
        ({"fitness": "noisy"}, "unknown fitness"),
        ({"epsilon": "1e-9", "start": "any"}, "restarting needs"),
        ({"runs": 5}, "go with a simulation"),
        ({"start": "zero"}, "the start must be 'any'"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(BadInput, match=message):
        verifier.evolve(**{"concepts": "conjunction:n=1", "epsilon": QUARTER} | options)


def test_a_learner_with_dozens_of_queries_is_not_visited_in_full():
    answer = verifier.evolve("conjunction:n=12", QUARTER, target="formula:x1")
    assert (answer.status, answer.evolves, answer.construction["comparisons"]) == ("exact", True, 24)


def test_wide_states_fill_the_chain_sooner_and_the_best_bounds_stay():
    question = {"concepts": "conjunction:n=5", "epsilon": QUARTER, "target": "formula:x5"}
    value = verifier.evolve(**question).value
    with memory_limit("80K"):
        answer = verifier.evolve(**question)
        assert "starting from every state" in verifier.evolve(**question, start="any").stopped
    assert 1 - QUARTER < answer.lower <= value <= answer.upper
    assert "--memory-limit" in answer.not_exact
    assert answer.by_generation[-1]["lower"] > 1 - QUARTER


def test_a_target_out_of_reach_has_exactly_no_chance_on_any_samples():
    def slope(top):
        states = {
            "high": {"values": ["1/3"], "tolerance": "1/4", "neighbours": {"high": "1/2", "low": "1/2"}},
            "low": {"values": ["-1/3"], "tolerance": "1/4", "neighbours": {"low": "1/2", "top": "1/2"}},
            "top": {"values": [top], "tolerance": 1 << 20_000, "neighbours": {"top": 1}},
        }
        return {"start": "high", "representations": states}

    def evolve(top, generations):
        return verifier.evolve("rows:1", QUARTER, landscape=slope(top), generations=generations, samples=10**5)

    assert evolve("3/4", 5).value == evolve(1, 1).value == 0
    assert evolve(1, 2).upper > 0


def test_a_missing_start_or_an_unhashable_state_is_named():
    class Lost(Learner):
        cost = Cost(1, QUARTER)

        def step(self, state):
            return Comparison([1], 1, 1)

        def update(self, state, answer):
            return [answer]

    learner = Lost()
    with pytest.raises(BadInput, match="Lost needs the attribute `start`"):
        verifier.evolve("rows:1", QUARTER, learner=learner)
    for learner.start in ([], 0):
        with pytest.raises(BadInput, match="must be hashable"):
            verifier.evolve("rows:1", QUARTER, learner=learner)
