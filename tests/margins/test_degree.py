import json
import math
import random
from itertools import combinations, product

import pytest

import verifier
from tests.brute import degrees as brute
from tests.brute.certificates import signs
from tests.brute.families import by_definition
from tests.brute.margins import text
from tests.checker.altering import GONE, altered, check, issued, stored
from verifier.certificates.checking import check as check_file
from verifier.model.errors import Rejected


def degree(concepts):
    """The value, once its certificate has proved it."""
    answer = verifier.threshold_degree(concepts)
    assert check(stored(answer)) == (answer.value, answer.value)
    return answer.value


@pytest.mark.parametrize("n", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_every_function(n):
    for concept in product((-1, 1), repeat=2**n):
        assert degree(f"table:{text(concept)}") == brute.threshold_degree(concept)


@pytest.mark.parametrize("seed", range(12))
def test_functions_with_and_without_interchangeable_variables(seed):
    rng, n, labels = random.Random(seed), 4 + seed % 2, {}
    group = rng.sample(range(n), seed % 4)
    points = list(product((-1, 1), repeat=n))
    kinds = ((sum(x[v] for v in group), *(x[v] for v in range(n) if v not in group)) for x in points)
    concept = tuple(labels.setdefault(kind, rng.choice((-1, 1))) for kind in kinds)
    answer = verifier.threshold_degree(f"table:{text(concept)}")
    assert check(stored(answer)) == (answer.value, answer.value) == (brute.threshold_degree(concept),) * 2
    values = (eval(answer.polynomial, {f"x{v}": sign for v, sign in enumerate(x, 1)}) for x in points)
    assert all(value * label > 0 for value, label in zip(values, concept, strict=True))
    for chosen in (chosen for size in range(int(answer.value)) for chosen in combinations(range(n), size)):
        shares = ((int(name, 2), share) for name, share in answer.distribution.items())
        assert sum(share * concept[x] * math.prod(points[x][v] for v in chosen) for x, share in shares) == 0


@pytest.mark.parametrize(
    "family",
    [
        "conjunction:n=0",
        "threshold:n=0",
        "threshold:n=2,weight=1",
        "threshold:n=2",
        "conjunction:n=2,literals=0",
        "conjunction:n=2,literals=1",
        "parity:n=3,degree=2",
        "symmetric:n=3",
        "dnf:n=3,terms=2,monotone=true",
    ],
)
def test_families(family):
    assert degree(family) == max(map(brute.threshold_degree, signs(by_definition(family))))


@pytest.mark.parametrize(
    ("concepts", "value"),
    [
        ("conjunction:n=30", 1),
        ("conjunction:n=30,literals=0", 0),
        ("decision-list:n=30", 1),
        ("decision-list:n=5,length=0", 0),
        ("parity:n=8,degree=5", 5),
        ("formula:x1 & x2 & x3 & x4 | x5 & x6 & x7 & x8 | x9 & x10 & x11 & x12", 3),
    ],
)
def test_beyond_brute_force(concepts, value):
    assert degree(concepts) == value


def test_a_symmetric_function_has_the_degree_of_its_changes_of_sign():
    labels = "00110001011"
    assert degree("table:" + "".join(labels[x.bit_count()] for x in range(2**10))) == 5


def test_it_is_a_parameter_that_only_the_cube_has(tmp_path):
    answer = verifier.profile("parity:n=3", only="threshold_degree", certificate=tmp_path / "c.json")
    assert answer.parameters["threshold_degree"].value == 3
    assert check_file(json.loads((tmp_path / "c.json").read_text())).claims["threshold_degree"] == (3, 3)
    with pytest.raises(verifier.BadInput, match="only on the cube"):
        verifier.threshold_degree("singletons:points=3")


POLYNOMIAL = ("evidence", "upper", "polynomials", 0)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("evidence", "lower", "degree"), 4, "correlates with a monomial"),
        (("evidence", "lower", "distribution"), {"0000": "1"}, "correlates with a monomial"),
        (("evidence", "upper"), GONE, "at most 4"),
        ((*POLYNOMIAL, "terms", 0, 1), "0", "sign at every point"),
        ((*POLYNOMIAL, "terms", 0, 0), [1, 2, 2], "a variable twice"),
        ((*POLYNOMIAL, "terms", 0, 0), [0, 1, 2], "unknown variable"),
        (POLYNOMIAL, GONE, "no vote covers"),
    ],
)
def test_alterations_are_rejected_with_their_cause(path, value, cause):
    with pytest.raises(Rejected, match=cause):
        check(altered(issued(verifier.threshold_degree, "formula:x1 ^ x2 ^ x3 | x4 & 0"), path, value))


def test_a_constant_does_not_stand_for_the_variables():
    """Exchanging the constant with a variable keeps the margin, but not the degree."""
    cover = {"polynomials": [{"concept": [1, 0, 0], "terms": [[[], "1"]]}], "cover": {"by": "sorted weights"}}
    forged = issued(verifier.threshold_degree, "threshold:n=2,weight=1") | {"evidence": {"upper": cover}, "value": "0"}
    with pytest.raises(Rejected, match="at most 1"):
        check(forged)


@pytest.mark.parametrize(
    ("formula", "shown"), [("x1 ^ x12", r"$-x_{1}\,x_{12}$"), ("rain ^ ~wet_1", r"$\textit{rain}\,\textit{wet\_1}$")]
)
def test_the_polynomial_is_set_as_mathematics(formula, shown):
    assert f" {shown} " in verifier.latex(verifier.threshold_degree(f"formula:{formula}"))
