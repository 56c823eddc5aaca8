import random
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.brute import margins as brute
from tests.checker.altering import check, stored
from verifier.families.literal_lists import literal_list
from verifier.formats.formula import parse_formula
from verifier.formats.strings import parse_class
from verifier.model.errors import Rejected


def if_list(literals, labels):
    rules = (
        f"if {'~' if literal < 0 else ''}x{abs(literal)} then {label} else "
        for literal, label in zip(literals, labels[1:], strict=True)
    )
    return f"formula:{''.join(rules)}{labels[0]}"


FORMULAS = st.recursive(
    st.sampled_from(["0", "1", "x1", "x2", "x3", "x4", "~x1", "~x2"]),
    lambda inner: (
        st.builds("~({})".format, inner)
        | st.builds("({} {} {})".format, inner, st.sampled_from("&|"), inner)
        | st.builds("(if {} then {} else {})".format, inner, inner, inner)
    ),
    max_leaves=10,
)


@given(FORMULAS)
def test_a_recognised_list_has_the_labels_of_its_formula(text):
    formula = parse_formula(text)
    found = literal_list(formula)
    if found is not None:
        assert found.table(formula.domain) == formula.table(formula.domain)
        assert len({abs(literal) for (literal,), _ in found.rules}) == len(found.rules)
        assert not found.rules or found.rules[-1][1] != found.default


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("x1 & x2 & ~x3", 3),
        ("(x3 & x2 | x1) & x4", 4),
        ("~(x1 | x2 & x3)", 3),
        ("if x1 | x2 then 0 else x3", 3),
        ("if x1 then x2 | x3 else 0", 3),
        ("if x1 then 1 else if ~x1 then 0 else x2", 1),
        ("g1 = x1 | x2; g1 & 1 | g1", 2),
        ("x1 & x2 | x3 & x4", None),
        ("if x1 then x2 else x3", None),
        ("x1 ^ x2", None),
    ],
)
def test_shapes(text, rules):
    formula = parse_formula(text)
    found = literal_list(formula)
    assert (found and found.size) == rules
    assert found is None or found.table(formula.domain) == formula.table(formula.domain)


@pytest.mark.parametrize("length", [*range(6), pytest.param(6, marks=pytest.mark.slow)])
def test_the_closed_form_agrees_with_the_linear_program(length):
    rng = random.Random(length)
    for labels in product((0, 1), repeat=length + 1):
        formula = if_list([rng.choice((1, -1)) * rng.randint(1, 9) for _ in range(length)], labels)
        expected = verifier.margin(parse_class(formula).listing().matrix).value
        assert check(stored(verifier.margin(formula))).lower == expected
        assert check(stored(verifier.weight(formula))).upper == 1 / expected


@pytest.mark.parametrize("n", [41, 63, pytest.param(201, marks=pytest.mark.slow)])
def test_long_alternating_lists(n):
    formula, margin = brute.alternating_list(n)
    assert n != 41 or margin == Fraction(1, 535828591)
    for text in formula, if_list(range(1, n + 1), [place % 2 for place in range(n + 1)]):
        assert stored(verifier.margin(text))["value"] == str(margin) == str(check(stored(verifier.margin(text))).lower)
        assert verifier.weight(text).value == check(stored(verifier.weight(text))).lower == 1 / margin


def test_a_list_needs_its_vote():
    certificate = stored(verifier.weight(brute.alternating_list(41)[0]))
    certificate["evidence"]["upper"]["votes"] = []
    with pytest.raises(Rejected, match="no vote covers"):
        check(certificate)
