"""The certificate of a profile: it proves every true value, and no step proves a false one."""

import random
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

import verifier
from tests.brute.games import fitting, functions
from tests.brute.parameters import is_surrounded, parameter_value, samples
from tests.checker.altering import issued, parts_by_key, randomly_altered
from tests.dimensions.witnesses import UP_TO_FOUR
from tests.matrices import WARMUTH, matrix
from verifier.certificates.checking import check, read_family
from verifier.certificates.writing import to_data
from verifier.checker.audit import AboutClass, Audit
from verifier.checker.classes import Concepts
from verifier.checker.dimensions import Profiled, stars
from verifier.checker.domain import Domain
from verifier.checker.profile import PARAMETER_KINDS, PARAMETER_RULES, THEOREMS
from verifier.families.explicit import Explicit
from verifier.model.bounds import Bound, Result
from verifier.model.errors import BadInput, Fault, Rejected
from verifier.model.run import Run
from verifier.quantities.inequalities import INEQUALITIES
from verifier.quantities.proving import CheckingTime, certify_values
from verifier.quantities.registry import PARAMETERS

SIDES = ("lower", "upper")
HARD = [
    (tuple(WARMUTH), 5),
    (((0, 0, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (1, 1, 0, 0), (1, 1, 1, 0), (1, 1, 1, 1), (0, 0, 1, 1)), 4),
    (((1, 0, 0, 0, 1), (0, 1, 0, 1, 1), (0, 0, 1, 1, 1), (1, 1, 0, 0, 1)), 5),  # with a repeated and a constant point
]
SMALL = [(tuple(rows), points) for rows, points in UP_TO_FOUR]
every_rule = pytest.mark.parametrize("name", PARAMETER_RULES)


@cache
def certified(names, rows, points):
    *_, last = certify_values(Explicit.of(matrix(rows, points)), names.split(","), Run())
    return to_data(last)


def claims(certificate):
    return {name: tuple(bounds) for name, bounds in check(certificate).claims.items()}


def test_the_checker_knows_every_parameter_and_just_the_proved_inequalities():
    assert sorted(THEOREMS) == sorted(map(str, INEQUALITIES))
    assert PARAMETER_RULES.keys() | PARAMETER_KINDS.keys() | {"size", "points", "learner"} == PARAMETERS.keys()


@every_rule
@pytest.mark.parametrize("stride", [60, pytest.param(4, marks=pytest.mark.slow)])
def test_every_value_is_proved(name, stride):
    for rows, points in SMALL[:3] + SMALL[3::stride] + HARD[1:]:
        value = parameter_value(name, rows, points)
        assert claims(certified(name, rows, points)).get(name) == (None if value is None else (value, value))


def with_one_step(certificate, step):
    side = next(side for side in SIDES if side in step)
    values = {step["parameter"]: {"lower": "-1", "upper": "inf", side: step[side]}}
    return certificate | {"evidence": {"steps": [step]}, "values": values}


def is_true_if_accepted(certificate, rows, points):
    """Whether it is accepted."""
    try:
        accepted = claims(certificate)
    except (Rejected, BadInput):
        return False
    for name, (lower, upper) in accepted.items():
        value = parameter_value(name, rows, points)
        assert value is None or lower <= value <= upper, certificate
    return True


@every_rule
@pytest.mark.parametrize("rounds", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_no_forged_step_proves_a_false_bound(name, rounds):
    """The steps are from honest certificates, with another bound, another class or other evidence."""
    rng, outcomes = random.Random(name), set()
    honest = [(certified(name, *each), *each) for each in (HARD if rounds > 40 or name == "nctd" else HARD[1:])]
    donors = parts_by_key(certificate for certificate, _, _ in honest)
    for _ in range(rounds):
        certificate, rows, points = rng.choice(honest)
        steps = [step for step in certificate["evidence"]["steps"] if "theorem" not in step]
        step = rng.choice(2 * steps + [{"parameter": name, side: "2"} for side in SIDES])
        side = next(side for side in SIDES if side in step)
        closer = rng.choice([0, 0, 1, 1, Fraction(1, 8)]) * (1 if side == "lower" else -1)
        step = step | {side: str(Fraction(step[side]) + closer)}
        if "evidence" in step and rng.random() < 0.5:
            forged = randomly_altered({"question": {}, "evidence": step["evidence"]}, donors, rng)
            step = step | {"evidence": forged.get("evidence")}
        if rng.random() < 0.4:
            rows = tuple(sorted(set(rows) ^ {rng.choice(rng.choice([rows, functions(points)]))}))
        question = certificate["question"] | {"class": ["".join(map(str, row)) for row in rows]}
        outcomes.add(is_true_if_accepted(with_one_step(certificate | {"question": question}, step), rows, points))
    assert outcomes == {True, False}


def test_a_theorem_proves_just_what_follows():
    """From the exact value of one side, a bound on the other is accepted only if it is true."""
    rows, points = HARD[1]
    accepted = set()
    for inequality in (
        each for each in INEQUALITIES if not any(word in str(each) for word in ("csq_dim <=", "<= csq_dim", "best"))
    ):
        for given, name in (inequality.left.name, inequality.right.name), (inequality.right.name, inequality.left.name):
            base, value = certified(given, rows, points), parameter_value(name, rows, points)
            for side, step in ("lower", Fraction(1, 64)), ("upper", Fraction(-1, 64)), ("lower", 1), ("upper", -1):
                forged = {"parameter": name, side: str(value + step), "theorem": str(inequality)}
                with pytest.raises(Rejected, match=f"on {name}"):
                    check(base | {"evidence": {"steps": [*base["evidence"]["steps"], forged]}})
        accepted.update(check(certified(inequality.left.name, rows, points)).theorems)
    assert len(accepted) >= 5


@pytest.mark.parametrize(("name", "other"), [("eq", "eq_mq"), ("margin", "best_share"), ("weight", "margin")])
def test_another_kind_of_evidence_is_checked_against_its_own_question(name, other):
    concepts = "zoo:eq-over-eq-mq" if name == "eq" else "conjunction:n=2"
    answer = verifier.profile(concepts, only=[name, other])
    certificate = to_data(answer.proof())
    assert all(claims(certificate)[each] == (answer.parameters[each].value,) * 2 for each in (name, other))
    step = next(step for step in certificate["evidence"]["steps"] if step["parameter"] == other and "evidence" in step)
    with pytest.raises(Rejected, match=f"step 1, on {name}"):
        check(certificate | {"evidence": {"steps": [step | {"parameter": name}]}})


@pytest.mark.parametrize("name", [*PARAMETER_RULES, "eq", "eq_mq"])
@pytest.mark.parametrize("error", [-1, 1])
def test_a_search_that_is_off_by_one_is_caught(name, error, monkeypatch, tmp_path):
    rows, points = HARD[1]
    kind = type(PARAMETERS[name].ask(Explicit.of(matrix(rows, points))))

    def narrow(self, run, honest=kind.narrow):
        *_, last = honest(self, run)
        wrong = 1 - last.value if PARAMETERS[name].is_condition else last.value + error
        yield replace(last, lower=Bound(wrong, last.lower.ground), upper=Bound(wrong, last.upper.ground))

    monkeypatch.setattr(kind, "narrow", narrow)
    try:
        answer = verifier.profile(rows, only=name, certificate=tmp_path / "c.json")
    except Fault:
        return
    assert f"less or nothing of {name}" in answer.certificate


def test_a_wrong_witness_is_not_shown(monkeypatch):
    kind = type(PARAMETERS["vc"].ask(Explicit.of(matrix(WARMUTH, 5))))
    monkeypatch.setattr(kind, "narrow", lambda self, run: iter([Result.at_least(3, 3, (0, 1, 2))]))
    with pytest.raises(Fault, match="not shattered") as caught:
        verifier.profile(WARMUTH, only="vc")
    assert "shattered" not in caught.value.answer.parameters["vc"].details


def test_a_bound_from_an_inequality_names_its_theorems():
    certificate = issued(verifier.profile, "boxes:side=6", only="eq,hollow_star")
    audit = check(certificate)
    assert tuple(audit.claims["eq"]) == (36, 36)
    assert "hollow_star <= eq" in audit.theorems


def test_what_is_too_much_to_check_is_left_out(monkeypatch, tmp_path):
    monkeypatch.setenv("VERIFIER_MAX_RECHECK_STEPS", "50")
    answer = verifier.profile(WARMUTH, only="vc", certificate=tmp_path / "c.json")
    assert answer.certificate.endswith("less or nothing of vc")
    assert dict(verifier.recheck(tmp_path / "c.json").details["values"]["vc"]) == {"lower": 2, "upper": 3}


def test_warmuths_class_passes_alone(tmp_path):
    names = [*PARAMETER_RULES, "eq", "eq_mq", "fingerprint", "best_share"]
    answer = verifier.profile(WARMUTH, only=names, certificate=(file := tmp_path / "c.json"))
    assert answer.certificate == str(file)
    verifier.recheck(file, export=tmp_path)
    done = subprocess.run([sys.executable, "-I", "-S", "check.py", file], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0
    assert {"compression: 2", "unlabelled_compression: 3", "rtd: 3"} <= set(done.stdout.splitlines())


@pytest.mark.parametrize(("concepts", "value"), [("conjunction:n=5", "1/6"), ("decision-list:n=4", "1/8")])
def test_a_worst_subclass_is_proved_where_the_stars_are_too_many_to_visit(concepts, value):
    assert claims(issued(verifier.profile, concepts, only="fingerprint"))["fingerprint"] == (Fraction(value),) * 2


def test_the_checker_finds_every_hollow_star():
    rng = random.Random(0)
    for points in [0, 1, 2, 3, 4, 5] * 8:
        rows = rng.sample(functions(points), rng.randint(0, min(12, 2**points)))
        every = [s for s in samples(points) if not fitting(rows, s) and is_surrounded(rows, s)]
        domain = Domain(points=tuple(map(str, range(points))))
        c = Profiled(AboutClass(domain, Concepts(domain, matrix(rows, points).tables())), Audit({}, read_family))
        found = [sorted((abs(each) - 1, int(each > 0)) for each in star) for star in stars(c, -1, hollow=True)]
        assert sorted(found) == sorted(map(sorted, every))
        for bound in range(points):
            most = max([bound, *map(len, every)])
            assert max([bound, *map(len, stars(c, bound, hollow=True))]) == most


def test_time_is_kept_for_the_last_check():
    """Where the checker has been slow, no more is given to it, though the limit is far off."""
    concepts, run = Explicit.of(matrix(WARMUTH, 5)), Run().within(1000)
    for seconds, is_proved in (0, True), (1000, False):
        *_, last = certify_values(concepts, ["rtd"], run, checking=CheckingTime(seconds))
        assert (last.values.get("rtd") == (3, 3)) == is_proved
