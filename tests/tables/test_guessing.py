from fractions import Fraction
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier.conjectures.claims import Outcome, parse
from verifier.conjectures.spans import point
from verifier.tables.guessing import guess


def settled(values, start=1):
    return tuple((n, Fraction(value), Fraction(value)) for n, value in enumerate(values, start))


@pytest.mark.parametrize(
    ("values", "formula", "start"),
    [
        ([0, 0], "0", 1),
        ([3, 4, 5], "n + 2", 1),
        ([1, 3, 6, 10], "(n**2 + n)/2", 1),
        ([4, 10, 28, 82], "3**n + 1", 1),
        ([0, 1, 1, 2, 2, 2, 2, 3], "floor(log2(n))", 1),
        (["1", "1/3", "1/5", "1/7"], "1/(2*n - 1)", 1),
        ([9, 2, 3, 4, 5], "n", 2),
    ],
)
def test_forms(values, formula, start):
    found = guess("n", settled(values))
    assert (found.formula, found.start) == (formula, start)


@pytest.mark.parametrize("values", [[], [3], [3, 4], [1, 3, 6], [2, 4, 8], [2, 3, 5, 7, 11, 13]])
def test_too_few_values_give_no_guess(values):
    assert guess("n", settled(values)) is None


def test_bounds_rule_out_a_guess_but_confirm_none():
    assert guess("n", (*settled([3, 4, 5]), (4, 5, inf))).formula == "n + 2"
    assert guess("n", (*settled([3, 4, 5]), (4, 7, inf))) is None
    assert guess("n", (*settled([3, 4]), (3, 4, 6))) is None


@given(st.lists(st.sampled_from([0, 1, 2, 3, Fraction(1, 2)]), min_size=2, max_size=6).map(sorted), st.integers(-1, 2))
def test_a_guess_is_a_claim_that_holds(values, start):
    if found := guess("n", cells := settled(values, start)):
        fitted = [(n, value) for n, value, _ in cells if n >= found.start]
        assert found.constants < found.values == len(fitted)
        claim = parse(f"y == {found.formula}")
        assert {claim.decide({"n": point(n), "y": point(value)}) for n, value in fitted} == {Outcome.HOLDS}
