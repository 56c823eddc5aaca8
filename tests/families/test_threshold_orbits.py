from itertools import combinations_with_replacement, product
from random import Random

import pytest

import verifier
from verifier.families.threshold import orbits as threshold_orbits
from verifier.formats.inputs import read_class
from verifier.model.domain import Cube
from verifier.model.sample import Sample


@pytest.mark.parametrize("voters", range(1, 6))
def test_regular_functions_by_brute_force(voters):
    """Self-dual, and still winning after a voter joins or gives its place to an earlier one."""
    sets = list(product((0, 1), repeat=voters))
    steps = [(team, (*team[:-1], 1)) for team in sets if not team[-1]]
    steps += [
        (team, (*team[:j], 1, 0, *team[j + 2 :])) for team in sets for j in range(voters - 1) if team[j] < team[j + 1]
    ]
    steps = [(sets.index(low), sets.index(high)) for low, high in steps]
    functions = ((*half, *(1 - label for label in reversed(half))) for half in product((0, 1), repeat=len(sets) // 2))
    regular = sum(all(wins[low] <= wins[high] for low, high in steps) for wins in functions)
    assert threshold_orbits.count_regular(voters) == regular


@pytest.mark.parametrize("n", range(5))
def test_stopping_early_loses_no_orbit(monkeypatch, n):
    early = threshold_orbits.orbits("thresholds", Cube(n), None)
    monkeypatch.setattr(threshold_orbits, "MOST_VARIABLES_TO_STOP_EARLY", -1)
    assert threshold_orbits.orbits("thresholds", Cube(n), None) == early


def test_a_bound_on_the_weight_past_seven_variables():
    vectors = (vector for vector in combinations_with_replacement(range(7, -1, -1), 9) if sum(vector) in (1, 3, 5, 7))
    points = list(product((-1, 1), repeat=9))
    functions = {tuple(sum(map(int.__mul__, vector, point)) > 0 for point in points) for vector in vectors}
    assert len(threshold_orbits.orbits("thresholds", Cube(8), 7)) == len(functions)


def test_seven_variables_are_counted_and_eight_refused():
    assert verifier.count("threshold:n=7").value == 8378070864
    with pytest.raises(verifier.BadInput, match="LISTING_WORK"):
        verifier.weight("threshold:n=8")


@pytest.mark.parametrize("n", [13, 40, 70])
def test_the_perceptron_fits_a_sample_on_many_variables(n):
    rng, family = Random(n), read_class(f"threshold:n={n}")
    weights, points = [rng.gauss(0, 1) for _ in range(n)], {rng.getrandbits(n) for _ in range(100)}
    sample = Sample({x: sum(w if x >> k & 1 else -w for k, w in enumerate(weights)) > 0 for x in points})
    found = family.construct(sample)
    assert found.fits(sample)
    assert found.size % 2
    assert read_class(f"threshold:n={n},weight={found.size - 2}").construct(sample) is None
    assert family.construct(Sample({0: False, 1: True, 2: True, 3: False})) is None
