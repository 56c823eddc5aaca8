import math
import random
from fractions import Fraction
from itertools import count

import pytest

import verifier
from tests.brute import margins as brute
from tests.checker.altering import check, stored
from verifier.families.explicit import Explicit
from verifier.formats.strings import parse_class
from verifier.model.domain import Cube, Points
from verifier.model.errors import OutOfTime
from verifier.model.matrix import Matrix
from verifier.model.run import Run, current_run
from verifier.quantities.registry import PARAMETERS


@pytest.fixture
def certified(tmp_path):
    """An answer whose certificate rechecks to the same bounds."""

    def ask(concepts, **options):
        answer = verifier.margin(concepts, certificate=tmp_path / "c.json", **options)
        rechecked = verifier.recheck(tmp_path / "c.json")
        assert rechecked.accepted
        assert (rechecked.lower, rechecked.upper) == (answer.lower, answer.upper)
        return answer

    return ask


def empty(domain):
    return Explicit.of(Matrix.from_tables(domain, []))


@pytest.mark.parametrize(("n", "weight"), list(enumerate([1, 1, 3, 5, 9, 17, 35])))
def test_thresholds_have_the_reciprocal_of_their_published_weight(certified, n, weight):
    assert certified(f"threshold:n={n}").value == Fraction(1, weight)


@pytest.mark.parametrize(("n", "weight"), [(4, 9), pytest.param(5, 17, marks=pytest.mark.slow)])
def test_both_covers_of_the_thresholds_agree(certified, n, weight):
    assert certified(f"threshold:n={n}", basis="parity:degree=1").value == Fraction(1, weight)


@pytest.mark.parametrize("n", [1, 3, 9, 19])
def test_alternating_lists_as_tables(certified, n):
    formula, margin = brute.alternating_list(n)
    answer = certified(parse_class(formula).listing().matrix)
    assert answer.value == margin
    assert parse_class(str(answer.representation)).listing().matrix.tables() == [answer.concept.table(Cube(n))]


@pytest.mark.parametrize("family", ["conjunction", "decision-list", "parity", "all", "threshold"])
@pytest.mark.parametrize("n", range(4))
def test_families_agree_with_brute_force(certified, family, n):
    answer = certified(f"{family}:n={n}")
    functions = [tuple((2 * row - 1).tolist()) for row in parse_class(f"{family}:n={n}").listing().matrix.labels()]
    worst = tuple(1 if answer.concept.label(x) else -1 for x in range(2**n))
    assert worst in functions
    assert answer.value == brute.margin(worst, brute.default_basis(n))
    assert answer.value == min(brute.margin(function, brute.default_basis(n)) for function in functions)


@pytest.mark.parametrize("classes", [12, pytest.param(40, marks=pytest.mark.slow)])
def test_random_classes_and_bases_agree_with_brute_force(certified, classes):
    rng, values = random.Random(0), set()
    for _ in range(classes):
        concepts, basis = ([f"{rng.getrandbits(4):04b}" for _ in range(size)] for size in (rng.randint(1, 3), 4))
        answer = certified("rows:" + ",".join(concepts), basis="rows:" + ",".join(basis))
        assert answer.value == min(brute.margin(brute.signs(row), map(brute.signs, basis)) for row in concepts)
        values.add(answer.value)
    assert len(values) > 2


def test_words(certified):
    assert 0 < certified("dfa:states=3,length=2", basis="dfa:states=2").value < 1


def test_margin_zero_has_an_uncorrelated_distribution(certified):
    answer = certified("formula:x1 ^ x2", boost=True)
    assert (answer.value, answer.weights, answer.representation) == (0, (), None)
    assert set(answer.distribution.values()) == {Fraction(1, 4)}
    assert "No majority vote" in answer.summary


def test_edges(certified):
    assert certified(empty(Cube(2)), boost=True).value == math.inf
    assert certified("threshold:n=2", basis=empty(Cube(2))).value == 0
    assert certified(empty(Cube(2)), basis=empty(Cube(2))).value == math.inf


def test_named_rows_keep_their_names():
    named = Explicit.of(Matrix.from_tables(Points.numbered(2), [1, 3]), ("left", "both"))
    answer = verifier.margin(named, basis=named)
    assert (answer.concept_name, answer.weights) == ("left", ({"weight": 1, "function": "left"},))


@pytest.mark.parametrize(
    ("concepts", "basis", "cause"),
    [
        ("rows:011,110", None, "default basis only on the cube"),
        ("rows:011,110", "rows:01", "the basis is on 2 points"),
        ("dfa:states=2", "dfa:states=1", "give the class a length"),
        (empty(Points(())), empty(Points(())), "no points"),
        ("formula:x1 ^ x40", "formula:x1", "TABLE_POINTS"),
        ("formula:x18", "parity", "use a smaller basis"),
    ],
)
def test_bad_questions(concepts, basis, cause):
    with pytest.raises(verifier.BadInput, match=cause):
        verifier.margin(concepts, basis=basis)


def test_boosting_adds_a_vote_for_the_worst_concept():
    answer = verifier.margin("threshold:n=4", boost=True)
    assert answer.rounds == sum(row["votes"] for row in answer.vote) == 447
    basis = dict(zip(["1", "x1", "x2", "x3", "x4"], brute.default_basis(4), strict=True))
    for x in range(16):
        lead = sum(row["votes"] * row["sign"] * basis[row["function"]][x] for row in answer.vote)
        assert (lead > 0) == answer.concept.label(x)


@pytest.mark.parametrize(
    "concepts",
    [
        parse_class(brute.alternating_list(11)[0]).listing().matrix,
        "threshold:n=3",
        "voting:[9; 9 8 7 6 5 4 3 2 1 1 1 1 1 1 1 1]",
    ],
)
def test_stopping_at_any_moment_leaves_proved_bounds(monkeypatch, concepts):
    truth, seen = verifier.margin(concepts).value, set()

    def tick():
        if current_run().seconds_left < math.inf and next(ticks) >= allowed:
            raise OutOfTime

    monkeypatch.setattr(Run, "tick", lambda _: tick())
    for allowed in count(0, 3):  # noqa: B007
        ticks = count()
        answer = verifier.margin(concepts, time_limit=1000)
        assert answer.lower <= truth <= answer.upper
        if answer.proof():
            proved = check(stored(answer))
            assert (proved.lower, proved.upper) == (answer.lower, answer.upper)
            seen.add((proved.lower, proved.upper))
        if "stopped" not in answer.details:
            break
    assert len(seen) > 2


@pytest.mark.parametrize("concepts", ["junta:n=30,variables=1", "threshold:n=12"])
def test_a_class_too_large_to_list_has_certified_bounds(concepts):
    with pytest.raises(verifier.TooLarge) as refusal:
        verifier.margin(concepts)
    answer = refusal.value.answer
    proved = check(stored(answer))
    assert (answer.lower, answer.upper) == (proved.lower, proved.upper) == (0, 1)


@pytest.mark.parametrize(("name", "value"), [("margin", 0), ("weight", math.inf)])
def test_a_shared_listing_is_used(name, value):
    xor = parse_class("formula:x1 ^ x2").listing()
    question = PARAMETERS[name].ask(parse_class("decision-tree:n=2,leaves=2")).sharing(xor)
    assert list(question.narrow(Run()))[-1].value == value
