"""The certificates of worst subclasses, counts, tables and worst runs prove the whole answer, which is the true one."""

import json
import math
import random
from fractions import Fraction

import pytest

import verifier
from tests.brute.certificates import are_true
from tests.checker.altering import altered, check, issued, read_stored, stored
from verifier.certificates import checking
from verifier.classes import define
from verifier.model.errors import Rejected
from verifier.model.limits import LISTING_WORK


def some_rows(rng, points, most):
    tables = rng.sample(range(2**points), rng.randint(2, min(most, 2**points)))
    return [format(table, f"0{points}b") for table in tables]


def listed(rows):
    return "rows:" + ",".join(dict.fromkeys(rows))


def proved(answer):
    """The claims of its certificate, which the checker accepts and which are true by brute force."""
    certificate = stored(answer)
    claims = checking.check(certificate).claims
    assert are_true(certificate["kind"], certificate["question"], claims)
    return claims


@pytest.fixture
def file(tmp_path):
    return tmp_path / "c.json"


@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 1500), marks=pytest.mark.slow)])
def test_both_bounds_of_the_worst_subclass(seeds):
    for rng in map(random.Random, seeds):
        rows = some_rows(rng, points := rng.randint(1, 5), 7)
        hypotheses = rng.choice([rows, rows + some_rows(rng, points, 9), rows[1:] + some_rows(rng, points, 20)])
        answer = verifier.fingerprint(listed(rows), hypotheses=listed(hypotheses), worst_subclass=True)
        assert proved(answer)[""] == (answer.value, answer.value)
        # The first two concepts make an easier subclass, which must not pass for the worst.
        easier = stored(verifier.fingerprint(listed(rows[:2]), hypotheses=listed(hypotheses), worst_subclass=True))
        if Fraction(easier["value"]) > answer.value:
            with pytest.raises(Rejected, match="smaller share"):
                check(altered(easier, ("question", "class"), rows))


@pytest.mark.parametrize("seeds", [range(80), pytest.param(range(80, 2000), marks=pytest.mark.slow)])
def test_the_worst_run_of_each_plain_learner(seeds):
    for rng in map(random.Random, seeds):
        rows = some_rows(rng, points := rng.randint(1, 5), 12)
        options = {"learner": rng.choice(["best-share", "best-share", "any", "halving", "soa"])}
        options["teacher"] = rng.choice(["worst", "worst", "adversary", "first", "random"])
        if options["learner"] in ("best-share", "any") and rng.random() < 0.5:
            options["hypotheses"] = listed(some_rows(rng, points, 9) + rows[rng.random() < 0.2 :])
        if options["learner"] == "best-share" and rng.random() < 0.4:
            options["q"] = rng.choice(["1", "1/4", "1/7"])
        if options["teacher"] == "worst" and rng.random() < 0.3:
            options["target"] = f"table:{rows[-1]}"
        answer = verifier.learn(listed(rows), **options)
        claim = proved(answer)[""]
        if answer.proof().kind == "fingerprint":  # the learner gave up on its one target
            assert claim.upper < 1 / (16 * Fraction(options["q"]))
        else:
            assert claim == (math.inf if answer.value is None else answer.value,) * 2


@pytest.mark.parametrize("learner", ["majority", "optimal"])
def test_a_learner_with_no_plain_rule_is_given_in_full(learner, file):
    answer = verifier.learn("conjunction:n=2", learner=learner, certificate=file)
    rechecked = verifier.recheck(file)
    assert rechecked.value == answer.value
    assert f"queries of the learner {learner}" in rechecked.not_shown[0]
    certificate = json.loads(file.read_text())
    with pytest.raises(Rejected, match="leads here"):
        check(altered(certificate, ("evidence", "turns", 0, "replies"), []))


def test_another_order_of_the_rows_is_another_learner():
    certificate = issued(verifier.learn, "rows:0001,0010,0100,1000", q=1)
    with pytest.raises(Rejected, match="in turn 0, the learner's rule gives another query"):
        check(altered(certificate, ("question", "hypotheses"), certificate["question"]["hypotheses"][::-1]))


def test_a_profile_certifies_the_learner():
    answer = verifier.profile("decision-list:n=2", only="learner")
    assert checking.check(stored(answer)).claims["learner"] == (answer.parameters["learner"].value,) * 2


def test_a_run_that_gives_up_is_certified_by_the_best_share(file):
    answer = verifier.learn("singletons:points=4", target="table:0001", q="1/8", certificate=file)
    assert answer.no
    assert verifier.recheck(file).value == Fraction(1, 4)


FAMILIES = {
    "dnf:n=3,terms=1": ["000", "011", "101", "111", "110", "001"],
    "decision-tree:n=2,leaves=3": ["00", "01", "10", "11"],
    "dfa:states=2,length=2": ["", "0", "1", "01", "11", "00"],
}


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("work", [0, 2**24])
def test_counts_and_uniqueness_by_listing_and_by_solver(family, work):
    rng, outcomes = random.Random(family), set()
    for size in [*range(len(FAMILIES[family]) + 1)] * 3:
        sample = {point: int(rng.random() < 0.3) for point in FAMILIES[family][:size]}
        with LISTING_WORK.lowered(work):
            count = verifier.count(family, sample=sample, engine="sat")
            fit = verifier.consistent(family, sample=sample, unique=True, engine="sat")
            certificates = stored(count), stored(fit)
        counted, fitted = (checking.check(each).claims for each in certificates)
        assert are_true("count", certificates[0]["question"], counted)
        assert counted[""] == (count.value, count.value)
        assert fitted.get("unique") == (None if count.value == 0 else (count.value == 1,) * 2)
        outcomes.add(min(count.value, 2))
    assert outcomes >= {1, 2}


def test_uniqueness_with_no_table_rests_on_a_refutation(file):
    rng = random.Random(0)
    points = ["".join(rng.choices("01", k=26)) for _ in range(40)]
    sample = {point: int(point[3]) for point in points}
    assert verifier.consistent("decision-tree:n=26,leaves=2", sample=sample, unique=True, certificate=file).unique
    rechecked = verifier.recheck(file)
    assert rechecked.values["unique"] == {"lower": 1, "upper": 1}
    assert "encoding of decision-tree" in rechecked.not_shown[-1]
    certificate = json.loads(file.read_text())
    with pytest.raises(Rejected, match="at least 0, not 1 for unique"):
        check(altered(certificate, ("evidence", "census", "twins"), None))


def test_a_member_may_not_be_left_out_of_a_count():
    certificate = read_stored("format-2/count-refuted")
    members = certificate["evidence"]["members"]
    with pytest.raises(Rejected, match="not in its formula"):
        check(altered(certificate, ("evidence", "members"), members[1:]) | {"value": str(len(members) - 1)})


def test_a_count_by_formula_says_so(file):
    verifier.count("conjunction:n=30", certificate=file)
    rechecked = verifier.recheck(file)
    assert rechecked.value == 3**30 + 1
    assert "own way to count" in rechecked.not_shown[0]


@pytest.mark.parametrize(("claim", "refuted"), [("eq == n + 2", 0), ("eq < n + 2 or n == 1", 1)])
def test_a_table_has_its_values_and_its_verdict(claim, refuted, file):
    answer = verifier.table("conjunction:n=1..2", claim=claim, jobs=1, certificate=file)
    assert answer.certificate == str(file)
    values = verifier.recheck(file).values
    assert (values["refuted"]["lower"], values["refuted"]["upper"]) == (refuted, refuted)
    assert values["eq of conjunction:n=2"] == {"lower": 4, "upper": 4}


def test_a_table_writes_a_users_classes_as_rows(file):
    defined = define(lambda k, x: x < k, parameters=range(3), points=range(3))
    verifier.table(defined, "singletons:points=1", claim="fingerprint == 1/2", jobs=1, certificate=file)
    certificate = json.loads(file.read_text())
    assert sorted(next(iter(certificate["question"]["classes"].values()))["class"]) == ["000", "100", "110"]
    assert checking.check(certificate).claims["refuted"] == (0, 0)


def test_a_limit_of_the_checker_leaves_the_answer_and_a_weaker_certificate(file, monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_RECHECK_STEPS", "10")
    answer = verifier.fingerprint("conjunction:n=3", worst_subclass=True, certificate=file)
    assert answer.value == Fraction(1, 4)
    assert "only part of the answer (working out the lower bound" in answer.certificate
    assert (verifier.recheck(file).lower, verifier.recheck(file).upper) == (Fraction(1, 8), Fraction(1, 4))


def test_or_else_no_certificate_and_the_reason(file, monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_CHECKED_POINTS", "2")
    answer = verifier.queries("conjunction:n=2", certificate=file)
    assert answer.value == 4
    assert answer.certificate.startswith("not written: checking a game needs more than the limit")
    assert not file.exists()


def test_too_few_concepts_for_a_subclass_are_counted(file):
    assert verifier.fingerprint("rows:01,11", sample={"1": 0}, worst_subclass=True, certificate=file).no
    assert (verifier.recheck(file).kind, verifier.recheck(file).value) == ("count", 1)


def test_a_run_on_a_cube_with_no_table():
    parities, target = "parity:n=40", "formula:~(x1 ^ x40)"
    question = {"domain": {"n": 40}, "class": parities, "hypotheses": parities, "target": target}
    evidence = {"queries": [[1], [1, 40]], "counterexamples": ["0" * 39 + "1"], "member": [1, 40]}
    certificate = {"format": 2, "kind": "run", "question": question, "value": "2", "evidence": evidence}
    assert check(certificate) == (2, 2)
    with pytest.raises(Rejected, match="the last query is not the target"):
        check(altered(certificate, ("evidence", "queries", 1), [1, 39]))


@pytest.mark.slow
def test_a_proof_that_takes_too_long_to_check_gives_way_to_a_weaker_one(file):
    answer = verifier.fingerprint("decision-list:n=4", worst_subclass=True, certificate=file, time_limit=3)
    assert verifier.recheck(file).upper == answer.upper
