from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.brute import csq as brute
from tests.checker.altering import GONE, altered, check, issued, paths
from verifier.checker import obstacles
from verifier.checker.evidence.csq import ByCorrelations, ByCounting, ByDiscrepancy
from verifier.checker.obstacles import count_votes
from verifier.formats.inputs import read_class
from verifier.margins.csq.obstacles import by_discrepancy, by_norm, by_spectrum
from verifier.margins.csq.problem import Problem, rows_of
from verifier.model.errors import Rejected

signs = st.integers(1, 5).flatmap(
    lambda points: st.lists(st.tuples(*[st.sampled_from((1, -1))] * points), min_size=1, max_size=5)
)


def fewest_functions(bound, matrix, masses=()):
    return obstacles.fewest_functions(bound, rows_of(matrix), masses)


@pytest.fixture(scope="module")
def certificates():
    return {
        "boolean": issued(verifier.csq_dim, "conjunction:n=2", boolean=True),
        "real": issued(verifier.csq_dim, "conjunction:n=2"),
        "fixed": issued(verifier.csq_dim, "rows:111,110,101", distribution="uniform"),
        "tradeoff": issued(verifier.tradeoff, "decision-list:n=3", effort=0),
    }


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("boolean", "value", "2", "at most 3, not 2"),
        ("boolean", "value", "4", "at most 3, not 4"),
        ("boolean", "evidence/lower", [], "at least 1, not 3"),
        ("boolean", "evidence/lower/0/by", "votes", "does not apply"),
        ("boolean", "evidence/lower/0/concepts", ["0110"], "not in the class"),
        ("boolean", "evidence/lower/0/points", [], "no concept or no point"),
        ("boolean", "evidence/upper/votes", [], "has no vote"),
        ("boolean", "evidence/upper/votes/3/weights", [[0, "1"]], "do not give its concept"),
        ("boolean", "evidence/upper/functions", [], "no functions"),
        ("boolean", "question/class", "all:n=2", "has no vote"),
        ("real", "evidence/lower/0", {"by": "columns"}, "does not apply"),
        ("real", "evidence/lower/0", {"by": "correlations", "eigenvalue": "1"}, "does not apply"),
        ("real", "evidence/upper/functions/0/0", "2", "outside"),
        ("real", "question/boolean", 1, "is a table"),
        ("boolean", "evidence/upper/functions", [["1"]], "is a table"),
        ("fixed", "evidence/lower/0", {"by": "rank"}, "does not apply"),
        ("fixed", "evidence/lower/0/eigenvalue", "399/100", "larger eigenvalue"),
        ("fixed", "evidence/lower/0/eigenvalue", "0", "larger eigenvalue"),
        ("fixed", "evidence/upper/functions", [["1", "1", "1"]], "at most 3, not 2"),
        ("fixed", "evidence/upper/functions", [["0", "0", "0"]], "uncorrelated"),
        ("fixed", "question/distribution", "some.csv", "expected an object"),
        ("fixed", "question/distribution", {"1": "-1"}, "negative"),
        ("fixed", "question/distribution", None, "'votes' is missing"),
        ("tradeoff", "lower", "19", "at least 18, not 19"),
        ("tradeoff", "upper", "19", "at most 20, not 19"),
        ("tradeoff", "evidence/lower/3/weights/0", -1, "negative"),
        ("tradeoff", "evidence/lower/4/eigenvalue", "1", "larger eigenvalue"),
        ("tradeoff", "evidence/lower/4/right", [0] * 8, "all 0"),
    ],
)
def test_altered_certificates_are_rejected(certificates, name, path, value, message):
    steps = [int(step) if step.isdigit() else step for step in path.split("/")]
    with pytest.raises(Rejected, match=message):
        check(altered(certificates[name], steps, value))


@pytest.mark.parametrize("name", ["boolean", "real", "fixed", "tradeoff"])
def test_damaged_evidence_is_rejected_or_still_proves_the_claim(certificates, name):
    certificate, rejected = certificates[name], 0
    proved = check(certificate)
    for path in paths(certificate["evidence"]):
        if all(step < (5 if place == 1 else 2) for place, step in enumerate(path) if isinstance(step, int)):
            for value in (GONE, None, -1, "0", [], {}):
                try:
                    found = check(altered(certificate, ("evidence", *path), value))
                except Rejected:
                    rejected += 1
                else:
                    assert (found.lower, found.upper) == (proved.lower, proved.upper)
    assert rejected > 50


@pytest.mark.parametrize("points", [2, 3, 4])
def test_rank_two_on_every_class(points):
    for concepts in brute.classes(points):
        assert (fewest_functions(ByCounting(by="rank"), np.array(concepts))(1) <= 2) == brute.is_planar(concepts)


@given(signs)
def test_rank_two(concepts):
    assert (fewest_functions(ByCounting(by="rank"), np.array(concepts))(1) <= 2) == brute.is_planar(concepts)


@pytest.mark.parametrize(("size", "d"), list(product(range(1, 5), range(1, 6))))
def test_votes_are_not_undercounted(size, d):
    independent = tuple(zip(*product((1, -1), repeat=size), strict=True))
    weights = [[*map(abs, vote)] for vote in product(range(-d, d + 1), repeat=size)]
    proper = [
        vote for vote in weights if sum(vote) % 2 and sum(vote) <= d and (sum(vote) == 1 or 2 * max(vote) < sum(vote))
    ]
    assert len(brute.votes(independent, d)) <= 2 * count_votes(size, d) == len(proper)


@given(signs, st.randoms(use_true_random=False))
def test_discrepancy_is_the_definition(concepts, rng):
    matrix = np.array(concepts)
    weights = np.array([rng.randint(1, 9) for _ in range(matrix.size)]).reshape(matrix.shape)
    sides = product(*(product((1, -1), repeat=length) for length in matrix.shape))
    delta = F(int(max(u @ (weights * matrix) @ v for u, v in sides)), int(weights.sum()))
    fewest = fewest_functions(ByDiscrepancy(weights=tuple(weights.ravel().tolist())), matrix)
    assert fewest(F(1, 1000)) == -(-1000 // delta)


@given(signs)
def test_eigenvalue_bounds_are_accepted_above_the_eigenvalue_only(concepts):
    matrix, masses = np.array(concepts), [1] * len(concepts[0])
    largest = np.linalg.eigvalsh(matrix @ matrix.T)[-1]
    assert fewest_functions(ByCorrelations(eigenvalue=F(f"{largest + 1e-6:.8f}")), matrix, masses)(1) >= 1
    with pytest.raises(Rejected):
        fewest_functions(ByCorrelations(eigenvalue=F(f"{largest - 1e-6:.8f}")), matrix, masses)


def test_the_searches_come_near_known_optima():
    def problem(text):
        return Problem(read_class(text).listing().matrix, boolean=True)

    assert 330 <= by_discrepancy(problem("decision-list:n=3")).fewest(F(1, 100)) <= 336
    assert max(bound.fewest(1) for bound in by_norm(problem("parity:n=6"), "angle")) == 64
    assert by_spectrum(problem("parity:n=4")).fewest(1) == 16
