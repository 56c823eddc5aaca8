import json
import math
import random
from itertools import count, product

import pytest

import verifier
from tests.brute import margins as brute
from tests.brute.weights import weight as brute_weight
from tests.brute.weights import weights_up_to
from tests.checker.altering import check
from tests.helpers import run_json
from verifier.certificates.writing import to_data
from verifier.families.explicit import Explicit
from verifier.formats.strings import parse_class
from verifier.margins import branching
from verifier.model.domain import Cube
from verifier.model.errors import OutOfTime
from verifier.model.matrix import Matrix
from verifier.model.run import Run, current_run

GAP = "formula:sign(29*x1 + 25*x2 + 19*x3 + 15*x4 + 12*x5 + 8*x6 + 8*x7 + 3*x8 + 3)"
BENT = "formula:x1 & x2 ^ x3 & x4"


def proved(answer):
    proved = check(json.loads(json.dumps(to_data(answer.proof()))))
    assert (proved.lower, proved.upper) == (answer.lower, answer.upper)
    return answer


def certified(concepts, **options):
    return proved(verifier.weight(concepts, **options))


def splits(answer):
    return len(answer.proof().evidence.lower.tree) // 2


def signs(concepts, n):
    return [tuple((2 * row - 1).tolist()) for row in parse_class(concepts, Cube(n)).listing().matrix.labels()]


@pytest.mark.parametrize(("n", "published"), list(enumerate([1, 1, 3, 5, 9, 17, 35])))
def test_thresholds(n, published):
    answer = certified(f"threshold:n={n}")
    assert answer.value == answer.representation.size == published
    assert answer.representation.table(Cube(n)) == answer.concept.table(Cube(n))


@pytest.mark.slow
def test_thresholds_of_seven_variables():
    assert certified("threshold:n=7").value == 79


@pytest.mark.parametrize(("n", "weight"), [(4, 9), pytest.param(5, 17, marks=pytest.mark.slow)])
def test_both_covers_of_the_thresholds_agree(n, weight):
    assert certified(f"threshold:n={n}", basis="parity:degree=1").value == weight


def test_the_integer_optimum_can_exceed_the_real_one():
    answer = certified(GAP)
    assert 1 / verifier.margin(GAP).value <= answer.value - 2
    assert splits(answer) > 0


@pytest.mark.parametrize(
    "basis",
    [
        None,
        "parity:degree=2",
        *(pytest.param(b, marks=pytest.mark.slow) for b in ("parity", "conjunction:monotone=true")),
    ],
)
def test_every_function_of_three_variables(basis):
    functions = signs(basis, 3) if basis else brute.default_basis(3)
    for function in product((-1, 1), repeat=8):
        if function[0] == function[1] == 1:
            value = certified(f"table:{brute.text(function)}", basis=basis).value
            assert (value if value <= 5 else math.inf) == brute_weight(function, functions, 5)


@pytest.mark.parametrize("stride", [5, pytest.param(1, marks=pytest.mark.slow)])
def test_a_random_basis_with_gaps(stride):
    rng = random.Random(0)
    rows = [f"{rng.getrandbits(16):016b}" for _ in range(7)]
    basis, known = "rows:" + ",".join(rows), weights_up_to(tuple(map(brute.signs, rows)), 16, 7)
    chosen = [function for function in sorted(known) if function[0] > 0][::stride]
    answers = [certified(f"rows:{brute.text(function)}", basis=basis) for function in chosen]
    assert [answer.value for answer in answers] == [known[function] for function in chosen]
    assert any(map(splits, answers))
    for _ in range(30 // stride):
        concepts = rng.sample(chosen, 3)
        together = certified("rows:" + ",".join(map(brute.text, concepts)), basis=basis)
        assert together.value == max(map(known.get, concepts)) == known[brute.signs(together.concept.to_data())]


def test_branching_on_single_weights_closes_the_gap_too(monkeypatch):
    expected = certified(GAP).value
    monkeypatch.setattr(branching, "thin_forms", lambda *_: [])
    assert splits(answer := certified(GAP))
    assert answer.value == expected


@pytest.mark.slow
def test_reduced_forms_agree_with_branching_on_single_weights(monkeypatch):
    rng, gaps = random.Random(1), []
    while len(gaps) < 2:
        function = "formula:sign(" + "+".join(f"{rng.randint(1, 999)}*x{v}" for v in range(1, 15)) + "+1)"
        if splits(answer := verifier.weight(function)):
            gaps.append((function, proved(answer).value))
    monkeypatch.setattr(branching, "thin_forms", lambda *_: [])
    assert [(function, certified(function).value) for function, _ in gaps] == gaps


def test_no_representation_has_an_uncorrelated_distribution():
    answer = certified("all:n=3")
    assert (answer.value, answer.weights, answer.representation) == (math.inf, (), None)
    for function in brute.default_basis(3):
        terms = ((int(x, 2), share) for x, share in answer.distribution.items())
        assert sum(share * function[x] * (2 * answer.concept.label(x) - 1) for x, share in terms) == 0


def test_edges():
    empty = Explicit.of(Matrix.from_tables(Cube(2), []))
    assert certified(empty).value == certified(empty, basis=empty).value == 0
    assert certified("threshold:n=2", basis=empty).value == math.inf
    assert certified("dfa:states=2,length=2", basis="dfa:states=2").value == 1
    with pytest.raises(verifier.BadInput, match="give --basis"):
        verifier.weight("rows:011")


def test_the_limit_on_branches_leaves_proved_bounds(monkeypatch):
    truth = verifier.weight(BENT, basis="parity").value
    monkeypatch.setenv("VERIFIER_MAX_BRANCHES", "1")
    answer = certified(BENT, basis="parity")
    assert answer.lower < truth <= answer.upper < math.inf
    assert "VERIFIER_MAX_BRANCHES" in answer.stopped


@pytest.mark.parametrize(
    ("concepts", "basis"),
    [
        (GAP, None),
        ("all:n=2", "parity"),
        ("threshold:n=4", None),
        pytest.param("all:n=3", "parity", marks=pytest.mark.slow),
    ],
)
def test_stopping_at_any_moment_leaves_proved_bounds(monkeypatch, concepts, basis):
    truth, seen = verifier.weight(concepts, basis=basis).value, set()

    def tick():
        if current_run().seconds_left < math.inf and next(ticks) >= allowed:
            raise OutOfTime

    monkeypatch.setattr(Run, "tick", lambda _: tick())
    for step in count():
        ticks, allowed = count(), step + step**2 // 16
        answer = verifier.weight(concepts, basis=basis, time_limit=1000)
        assert answer.lower <= truth <= answer.upper
        if answer.proof():
            seen.add((proved(answer).lower, answer.upper))
        if "stopped" not in answer.details:
            break
    assert len(seen) > 1


def test_the_command(tmp_path):
    file = tmp_path / "c.json"
    for arguments, value in [([BENT, "--basis", "parity"], "9"), ([BENT], "inf")]:
        code, answer = run_json("weight", *arguments, "--certificate", file)
        assert (code, answer["value"]) == (0, value)
        code, answer = run_json("recheck", file)
        assert (code, answer["value"]) == (0, value)
    assert run_json("weight", "threshold:n=4", "--time-limit", 0)[0] == 3
