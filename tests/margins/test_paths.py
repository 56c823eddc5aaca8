"""Margins and weights with no table, against the tabled search and against plain sums."""

import random
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.brute import margins as brute
from tests.checker.altering import altered, check, issued, stored
from verifier.families.diagrams import diagram_of
from verifier.formats.inputs import read_class
from verifier.margins.crossings import crossing_of
from verifier.margins.margin import solve_margin
from verifier.margins.paths import Paths
from verifier.margins.weight import solve_weight
from verifier.model.errors import Rejected
from verifier.model.iterators import last
from verifier.solvers.lp_rows import Scaled

FORMULAS = st.recursive(
    st.sampled_from(["0", "1", "x1", "x2", "x3", "x4", "~x5", "sign(2*x1 - x3 + 3*x4 + x5)", "sign(x2 + x3 - x4)"]),
    lambda inner: (
        st.builds("~({})".format, inner)
        | st.builds("({} {} {})".format, inner, st.sampled_from("&|^"), inner)
        | st.builds("(if {} then {} else {})".format, inner, inner, inner)
    ),
    max_leaves=8,
).map("formula:{} | x5 & 0".format)


def voting(quota, weights):
    return f"voting:[{quota}; {', '.join(map(str, weights))}]"


def paths_of(text):
    function = read_class(text).only_member
    return Paths(diagram_of(function, function.domain))


def plain_sums(text, weights):
    function = read_class(text).only_member
    points = enumerate(product((-1, 1), repeat=function.domain.n))
    return [(1 if function.label(point) else -1) * brute.dot(weights, (1, *x)) for point, x in points]


def proved(ask, concepts, **options):
    """The value, once its certificate has proved it."""
    answer = ask(concepts, **options)
    assert check(stored(answer)) == (answer.value, answer.value)
    return answer.value


@given(FORMULAS, st.lists(st.integers(-9, 9), min_size=6, max_size=6), st.integers(1, 20), st.sampled_from([1, 2**70]))
def test_the_violated_points_are_those_of_the_plain_sums(text, weights, bound, scale):
    weights, bound = [scale * weight for weight in weights], scale * bound
    sums, paths = plain_sums(text, weights), paths_of(text)
    least, rows = paths.violated(Scaled(weights, bound))
    assert least == paths.least_sum(weights) == min(sums)
    assert all(brute.dot(weights, row.coefficients.tolist()) == sums[row.key] < bound for row in rows)
    assert min((sums[row.key] for row in rows), default=None) == (least if least < bound else None)


@pytest.mark.parametrize("n", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_every_function_has_its_margin(n):
    names = [" & ".join(f"{'~' * (1 - bit)}x{v}" for v, bit in enumerate(x, 1)) for x in product((0, 1), repeat=n)]
    for concept in product((-1, 1), repeat=2**n):
        terms = (name for name, label in zip(names, concept, strict=True) if label > 0)
        paths = paths_of(f"formula:{' | '.join([f'x{n} & 0', *terms])}")
        assert last(solve_margin(paths)).lower == brute.margin(concept, brute.default_basis(n))


@pytest.mark.parametrize("n", [*range(2, 16), *(pytest.param(n, marks=pytest.mark.slow) for n in range(16, 23))])
def test_both_searches_agree_on_every_size(n):
    rng = random.Random(n)
    for pool in rng.sample(range(-9, 10), 2), range(1, 30), range(10**6):
        terms = [f"{'+-'[weight < 0]} {abs(weight)}*x{v}" for v, weight in enumerate(rng.choices(pool, k=n), 1)]
        odd = 1 + sum(int(term[2 : term.index("*")]) for term in terms) % 2 * 3
        text = f"formula:sign({odd} {' '.join(terms)})"
        table = read_class(text).listing().matrix
        margin, weight = last(solve_margin(paths_of(text))), last(solve_weight(paths_of(text)))
        assert margin.lower == margin.upper == verifier.margin(table).value
        assert weight.lower == weight.upper == verifier.weight(table).value


@pytest.mark.parametrize("floats", [True, False])
def test_merged_variables_get_a_distribution_on_real_points(floats):
    """Without floats, this is the exact simplex method with unequal costs."""
    margin = last(solve_margin(paths_of(voting(39, [7] * 5 + [1] * 10)), floats=floats))
    assert margin.lower == margin.upper == Fraction(1, 77)


def test_variables_that_only_seem_interchangeable():
    text = "formula:" + " | ".join(f"x{v} & x{v + 1}" for v in range(1, 40, 2))
    assert len(paths_of(text).groups()) == 2
    assert proved(verifier.margin, text) == 0


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        (voting(13, [1] * 25), 25),
        (voting(26, [1] * 51), 51),
        (voting(255, [29] * 4 + [27, 27, 14, 13] + [12] * 5 + [10] * 3 + [7] * 5 + [4] * 5 + [3]), 509),
        (voting(2**39 + 1, [2**k for k in range(40)]), 79),
        ("formula:sign(x1 + x2 + x3) & " + " & ".join(f"~x{v}" for v in range(4, 31)), 111),
    ],
)
def test_past_the_limit_on_tables(text, weight):
    assert proved(verifier.weight, text) == weight == 1 / proved(verifier.margin, text)


def test_integers_can_need_more_with_no_table():
    """Variables that make no difference change neither value, and those of the 8 that do are known."""
    text = "formula:sign(29*x1 + 25*x2 + 19*x3 + 15*x4 + 12*x5 + 8*x6 + 8*x7 + 3*x8 + 3) | x30 & 0"
    assert (proved(verifier.margin, text), proved(verifier.weight, text)) == (Fraction(1, 61), 63)


def test_the_checker_finds_the_least_sum_in_the_diagram(monkeypatch):
    rng, accepted = random.Random(0), 0
    monkeypatch.setenv("VERIFIER_MAX_TABLE_POINTS", "4")
    for _ in range(12):
        text = voting(rng.randint(0, 15), rng.choices(range(6), k=5))
        answer = verifier.margin(text)
        certificate = stored(answer)
        certificate["upper"], lower = certificate.pop("value"), certificate["evidence"]["lower"]
        lower["voters"] = ["1", "x1", "x2", "x3", "x4", "x5"]
        for _ in range(10):
            weights = [3 * weight + rng.randint(-1, 1) for weight in answer.representation.weights]
            lower["votes"][0]["weights"] = [[row, str(weight)] for row, weight in enumerate(weights)]
            least = min(plain_sums(text, weights))
            certificate["lower"] = str(Fraction(max(0, least), sum(map(abs, weights))))
            if least > 0:
                accepted += check(certificate).lower == Fraction(certificate["lower"])
            else:
                with pytest.raises(Rejected, match="label at"):
                    check(certificate)
    assert 20 < accepted < 110


def test_weights_for_one_rule_do_not_serve_another():
    certificate = issued(verifier.weight, voting(26, [1] * 51))
    with pytest.raises(Rejected, match="label at"):
        check(altered(certificate, ("question", "class"), voting(26, [1] * 50 + [2])))


@given(FORMULAS)
def test_on_few_variables_a_solver_finds_a_crossing_in_just_the_other_functions(text):
    crossing = crossing_of(function := read_class(text).only_member)
    assert (crossing is None) == (verifier.margin(text).value > 0)
    for weights in ([int(j == k) for j in range(6)] for k in range(6) if crossing):
        sums = plain_sums(str(function), weights)
        assert sum(mass * sums[point] for point, mass in crossing.distribution.masses.items()) == 0


def test_past_the_limit_on_diagrams(monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_DIAGRAM_NODES", "300")
    rng = random.Random(0)
    terms = (" & ".join(f"x{v}" for v in rng.sample(range(1, 61), 3)) for _ in range(60))
    assert proved(verifier.margin, f"formula:{' | '.join(terms)}") == 0
    with pytest.raises(verifier.TooLarge, match="VERIFIER_MAX_DIAGRAM_NODES"):
        verifier.margin(voting(26, [1] * 51))
