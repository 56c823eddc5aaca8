from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.brute import parameters as brute
from tests.brute.games import fitting
from tests.dimensions.witnesses import UP_TO_FOUR, check
from tests.matrices import WARMUTH, best, matrix, results
from verifier import BadInput, strategies
from verifier.dimensions import hitting
from verifier.formats.inputs import read_class
from verifier.model import pacing
from verifier.quantities.profile import parameter_names
from verifier.quantities.registering import register_parameter
from verifier.quantities.registry import PARAMETERS, registered

QUICK = [name for name in brute.DEFINITIONS if name != "boolean_csq_dim"]


def test_every_name_has_a_definition():
    assert set(parameter_names(None)) <= {*brute.DEFINITIONS, "csq_dim"} <= set(PARAMETERS)
    assert [len(brute.classes_up_to_symmetry(points)) for points in (1, 2, 3, 4)] == [2, 5, 21, 401]


@pytest.mark.parametrize("name", brute.DEFINITIONS)
@pytest.mark.parametrize("stride", [11, pytest.param(1, marks=pytest.mark.slow)])
def test_classes_on_up_to_four_points(name, stride):
    """All those on fewer points, and of those on four, one in `stride`."""
    for place, (rows, points) in enumerate(UP_TO_FOUR):
        if points < 4 or place % stride == 0:
            check(name, rows, points)


@pytest.mark.parametrize("most_points", [2, pytest.param(4, marks=pytest.mark.slow)])
def test_real_csq_dimension_lies_between_vc_and_the_boolean_one(most_points):
    for rows, points in UP_TO_FOUR:
        if 0 < points <= most_points:
            found = best("csq_dim", matrix(rows, points))
            assert brute.vc(rows, points) <= found.lower.value <= found.upper.value
            assert found.upper.value <= brute.boolean_csq_dim(rows, points)


@given(strategies.classes(max_points=6, min_size=4, max_size=11))
def test_larger_classes(rows):
    for name in QUICK:
        check(name, rows, len(rows[0]))


@given(strategies.classes(5), st.permutations(range(5)), strategies.concepts(5))
def test_invariance(rows, order, flips):
    image = [tuple(row[x] ^ flips[x] for x in order) for row in reversed(rows)]
    permuted = [tuple(row[x] for x in order) for row in reversed(rows)]
    for name in QUICK if len(rows) > 1 else ["vc"]:
        same = image if PARAMETERS[name].invariant else permuted
        assert best(name, matrix(rows, 5)).value == best(name, matrix(same, 5)).value


@pytest.mark.parametrize("name", QUICK)
def test_a_flip_changes_just_those_that_are_said_to_depend_on_it(name):
    value = brute.DEFINITIONS[name]
    flipped = ((rows, [(1 - row[0], *row[1:]) for row in rows], m) for rows, m in UP_TO_FOUR[:60] if m)
    changes = any(value(rows, points) != value(image, points) for rows, image, points in flipped)
    assert PARAMETERS[name].invariant_under == ("permutations" if changes else "full")


@given(strategies.classes(5, min_size=2), st.randoms(use_true_random=False))
def test_points_spread_over_several_words(rows, rng):
    wide = np.zeros((len(rows), 150), int)
    wide[:, rng.sample(range(150), 5)] = rows
    for name in "teaching", "min_teaching", "rtd", "nctd", "extended_teaching", "star", "mq":
        assert best(name, matrix(wide, 150)).value == brute.DEFINITIONS[name](rows, 5)


@given(strategies.classes(7, max_size=40), st.integers(0, 1), st.sampled_from([1, 10**6]))
def test_hitting_sets_with_and_without_pauses(rows, spare, cells):
    zero = (0,) * 7
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pacing, "UNITS_PER_TURN", cells)
        found = hitting.smallest_hitting_set(matrix(rows, 7).rows, spare)
    if zero in rows and not spare:
        assert found is None
    else:
        assert len(fitting(rows, brute.on(zero, found))) <= spare
        assert len(found) == brute.fewest_points(rows, zero, spare)


def test_warmuths_class():
    known = {"vc": 2, "rtd": 3, "littlestone": 3, "teaching": 3, "eq": 4, "mq": 4, "strong_consistency": 4}
    assert {name: best(name, matrix(WARMUTH, 5)).value for name in known} == known


@pytest.mark.parametrize("concepts", ["conjunction:n=3", "threshold:n=2", "parity:n=2"])
def test_parameters_that_are_commands(concepts):
    commands = {
        "margin": verifier.margin,
        "weight": verifier.weight,
        "best_share": verifier.fingerprint,
        "learner": verifier.learn,
    }
    found = verifier.profile(concepts, only=list(commands)).parameters
    for name, command in commands.items():
        assert found[name].value is not None
        assert found[name].value == command(concepts).value
    assert set(parameter_names(None)).isdisjoint(commands)


def test_deeper_than_pythons_stack():
    singletons = read_class("singletons:points=1100").listing().matrix
    assert best("mq", singletons).value == 1099
    assert best("rtd", singletons).value == 1


@pytest.mark.parametrize("steps", [0, 300, 10**4, 10**5])
def test_a_small_budget_gives_true_bounds_that_repeat(steps, monkeypatch):
    concepts = read_class("threshold:n=3").listing().matrix
    values = {name: best(name, concepts).value for name in QUICK}
    monkeypatch.setattr("verifier.model.run.STEPS_PER_EFFORT", steps)
    runs = [{name: best(name, concepts) for name in QUICK} for _ in range(2)]
    for name, found in runs[0].items():
        assert found.lower.value <= values[name] <= found.upper.value
        assert (found.lower, found.upper) == (runs[1][name].lower, runs[1][name].upper)
    assert any(found.value is None for found in runs[0].values())


def test_a_new_parameter_is_one_function():
    register_parameter("ones", lambda concepts: concepts.ones().sum())
    register_parameter("density", lambda concepts: Fraction(len(concepts), 2**concepts.width), invariant=True)
    register_parameter("staged", lambda concepts: results("rtd", concepts))
    found = {name: (best(name, matrix(WARMUTH, 5)).value, PARAMETERS[name].invariant) for name in registered()}
    assert found == {"ones": (25, False), "density": (Fraction(5, 16), True), "staged": (3, False)}
    for name in "ones", "not", "a-b":
        with pytest.raises(BadInput, match=name):
            register_parameter(name, len)
    for name, value in {"rough": 0.5, "negative": -1}.items():
        register_parameter(name, lambda _, value=value: value)
        with pytest.raises(BadInput, match="an integer or a fraction"):
            best(name, matrix(WARMUTH, 5))
