from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.brute import statistical as brute
from verifier.evolution.pipeline import cost_of
from verifier.formats.distributions import read_distribution
from verifier.formats.inputs import read_class
from verifier.model.errors import BadInput, TooLarge
from verifier.statistical.advice import advice, sample_size, sampling
from verifier.statistical.explorer import explore
from verifier.statistical.functions import sign_rows, values
from verifier.statistical.graph import survey
from verifier.statistical.guessing import Retrying
from verifier.statistical.learners import default_name, learner_for
from verifier.statistical.oracles import Truthful, run
from verifier.statistical.protocol import Comparison
from verifier.statistical.reductions import comparing, correlational
from verifier.statistical.weak import Correlating

EPSILON = F(1, 8)


def posed(text, weights="uniform", epsilon=EPSILON, name=None):
    concepts = read_class(text)
    distribution = read_distribution(weights, concepts.domain)
    return learner_for(concepts, distribution, epsilon, name), sign_rows(concepts.listing().matrix), distribution


def assert_learns(learner, targets, distribution, goal):
    masses = [distribution.masses.get(point, 0) for point in range(len(targets[0]))]
    for target in targets:
        found = explore(learner, target, distribution, goal)
        assert found.proved
        assert brute.performance(found.worst.hypothesis.function, target, masses) >= goal


@pytest.mark.parametrize("weights", [pytest.param("uniform", marks=pytest.mark.slow), "product:3/4"])
@pytest.mark.parametrize(
    ("text", "queries", "states"),
    [
        ("conjunction:n=4", 8, 202),
        ("threshold:n=3", 10, 250),
        ("decision-list:n=3", 22, 615),
        ("cnf:n=3,width=2", 12, 648),
    ],
)
def test_through_both_reductions(text, queries, states, weights):
    learner, targets, distribution = posed(text, weights)
    compiled = comparing(correlational(learner, distribution))
    for form in (learner, correlational(learner, distribution), compiled):
        assert_learns(form, targets, distribution, 1 - EPSILON)
    found = survey(compiled)
    assert found.queries <= queries
    assert len(found.nodes) <= states
    assert all(step.threshold >= step.tolerance for step, _ in found.nodes.values() if isinstance(step, Comparison))


@pytest.mark.parametrize("n", range(3))
@pytest.mark.parametrize(
    "family",
    [
        "conjunction:",
        "disjunction:",
        "threshold:",
        "decision-list:",
        "decision-list:width=2,",
        "dnf:width=1,",
        "dnf:terms=1,",
        "dnf:terms=0,",
        "cnf:clauses=2,",
        "decision-tree:rank=1,",
        "decision-tree:depth=2,",
    ],
)
def test_each_family_has_a_learner_from_no_variables_up(family, n):
    assert_learns(*posed(f"{family}n={n}"), 1 - EPSILON)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(
    st.sampled_from(["disjunction:n=3", "threshold:n=3", "decision-list:n=3", "dnf:n=3,width=2"]),
    st.lists(st.sampled_from([0, 1, 2, 5, 30, 200]), min_size=8, max_size=8).filter(any),
    st.sampled_from([F(1), F(1, 3), F(1, 10)]),
)
def test_under_distributions_with_light_points(text, weights, epsilon):
    assert_learns(*posed(text, weights, epsilon), 1 - epsilon)


def test_queries_grow_slowly():
    for text, most in [("conjunction:n=9", 18), ("decision-list:n=9", 200), ("cnf:n=9,width=2", 144)]:
        concepts = read_class(text)
        distribution = read_distribution("uniform", concepts.domain)
        target = values(1 if point >> 7 == 3 else -1 for point in range(512))
        found = run(learner_for(concepts, distribution, EPSILON), Truthful(target, distribution))
        assert found.performance == 1
        assert len(found.moves) <= most


def test_the_wrong_learner_is_defeated():
    learner, targets, distribution = posed("formula:x1 | x2", name="conjunction")
    assert explore(learner, targets[0], distribution, 1 - EPSILON).defeat.performance == F(1, 2)


@pytest.mark.parametrize("text", ["conjunction:n=2", "disjunction:n=2"])
def test_guessing_succeeds_half_the_time(text):
    learner, targets, distribution = posed(text, name="guess")
    compiled = comparing(correlational(learner, distribution))
    assert {explore(compiled, target, distribution, 1 - EPSILON).success for target in targets} == {F(1, 2), 1}


@pytest.mark.parametrize("runs", [1, 2, 3])
def test_each_retry_halves_the_failures(runs):
    learner, targets, distribution = posed("conjunction:n=2", name="guess")
    compiled = comparing(correlational(Retrying(learner, runs, 1 - EPSILON, EPSILON), distribution))
    assert min(explore(compiled, f, distribution, 1 - 2 * EPSILON).success for f in targets) == 1 - F(1, 2**runs)
    with pytest.raises(BadInput, match="at least one run"):
        Retrying(learner, 1 - runs, 1, 1)


@pytest.mark.parametrize("weights", ["uniform", "product:3/4"])
def test_the_weak_learner_through_the_reduction(weights):
    learner, targets, distribution = posed("threshold:n=3", weights, name="weak")
    assert learner.advantage == F(1, 12)
    assert_learns(comparing(learner), targets, distribution, learner.advantage)


def test_the_weak_learner_at_a_correlation_of_exactly_one_in_d():
    distribution = read_distribution([1], read_class("rows:1").domain)
    for sign, label in product((1, -1), repeat=2):
        assert_learns(Correlating([[0], [F(sign, 2)]], 2), [values([label])], distribution, F(1, 6))


def test_samples_stand_in_for_the_distribution():
    learner, targets, distribution = posed("conjunction:n=2", "product:1/3")
    sampled = sampling(learner, distribution, "1/100", seed=1)
    assert sampled.points.total >= sample_size(4, learner.tolerance, F(1, 100))
    for reduced in (sampled, correlational(learner, advice(learner, distribution))):
        assert_learns(comparing(reduced), targets, distribution, 1 - EPSILON)
    misled = correlational(learner, read_distribution("uniform", read_class("conjunction:n=2").domain))
    assert not all(explore(misled, target, distribution, 1 - EPSILON).proved for target in targets)


def test_sample_size():
    assert sample_size(4, F(1, 2), F(1, 4)) == 111  # 32 ln 32 = 110.9
    with pytest.raises(BadInput, match="between 0 and 1"):
        sample_size(1, F(1), F(1))


@pytest.mark.parametrize(
    ("text", "name"),
    [("dnf:n=3,terms=1,width=2", "cnf"), ("dnf:n=3,width=2", "dnf"), ("dnf:n=3", None), ("parity:n=2", None)],
)
def test_default_names(text, name):
    assert default_name(read_class(text)) == name


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("parity:n=2", {}, "no learner of its own"),
        ("parity:n=2", {"name": "weak"}, "to correlate"),
        ("parity:n=2", {"name": "cnf"}, "takes its width"),
        ("parity:n=2", {"name": "halfspaces"}, "did you mean 'halfspace'"),
        ("rows:01", {"name": "conjunction"}, "work on the cube"),
        ("conjunction:n=2", {"epsilon": 0}, "epsilon must be above 0"),
    ],
)
def test_bad_input(text, options, message):
    with pytest.raises(BadInput, match=message):
        posed(text, **options)


def test_a_wide_learner_is_refused():
    with pytest.raises(TooLarge, match="LEARNER_LABELS"):
        posed("cnf:n=14,width=5")


@pytest.mark.parametrize("n", [0, 1, 2, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("family", "name", "tight"),
    [
        ("conjunction:", None, True),
        ("conjunction:", "guess", True),
        ("dnf:width=2,", None, True),
        ("decision-list:", None, True),
        ("decision-list:width=2,", None, False),
    ],
)
def test_a_stated_cost_against_a_visit_to_every_state(family, name, tight, n):
    learner, _, distribution = posed(f"{family}n={n}", "product:3/4", name=name)
    found = cost_of(comparing(correlational(learner, distribution)))
    assert learner.cost._replace(queries=found.queries) == found
    assert learner.cost.queries == found.queries if tight else learner.cost.queries >= found.queries
