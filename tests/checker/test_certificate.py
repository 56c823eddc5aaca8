"""What holds of every kind of certificate."""

import json
import random
import subprocess
import sys

import pytest

import verifier
from tests.brute.certificates import are_true
from tests.checker.altering import FOLDER, accepted_claims, altered, check, parts_by_key, randomly_altered, read_stored
from verifier.certificates import checking
from verifier.checker.audit import Audit
from verifier.checker.certificate import KINDS, read_claims
from verifier.families.base import ConceptClass
from verifier.families.registry import FAMILIES
from verifier.model.errors import BadInput, Rejected

FILES = sorted(FOLDER.rglob("*.json"))
NAMES = [file.relative_to(FOLDER).with_suffix("").as_posix() for file in FILES]
STORED = {name: read_stored(name) for name in NAMES}
DONORS = parts_by_key(STORED.values())


def forge(certificate, rng):
    """Whether the checker accepts one forgery of question, value and evidence, which must then be true."""
    for _ in range(rng.choice([0, 1, 1, 1, 2, 3])):
        certificate = {"question": {}, "evidence": {}} | randomly_altered(certificate, DONORS, rng)
    if rng.random() < 0.05:
        certificate = certificate | {"kind": rng.choice(list(KINDS))}
    claims = accepted_claims(certificate, rng)
    assert claims is None or are_true(certificate["kind"], certificate["question"], claims), (certificate, claims)
    return claims is not None


def test_every_kind_and_every_family_is_stored():
    assert {stored["kind"] for stored in STORED.values() if stored["format"] == 2} == set(KINDS)
    for family in {name for name in FAMILIES if FAMILIES[name].encode is not ConceptClass.encode} - {"all"}:
        assert {"refutations", "weight"} & set(STORED[f"format-2/smallest-{family}"]["evidence"])
    assert [STORED[f"csq-dim-{name}-cover"]["evidence"]["refutation"]["boolean"] for name in ("real", "boolean")] == [
        0,
        1,
    ]


def test_stored_certificates_are_accepted_with_no_solver_installed():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pysat", "pysolvers", "z3", "highspy", "flint", "numba", "sympy"]))
from verifier.cli.main import main
import verifier
print(*(verifier.recheck(file).accepted for file in sys.argv[1:]))
sys.argv[1:] = ["recheck", sys.argv[-1]]
sys.exit(main())
"""
    done = subprocess.run([sys.executable, "-c", script, *FILES], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[0].split() == ["True"] * len(FILES)


@pytest.mark.parametrize("rounds", [40, pytest.param(1500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", STORED)
def test_whatever_is_accepted_is_true(name, rounds):
    rng = random.Random(name)
    assert {forge(STORED[name], rng) for _ in range(rounds)} == {True, False}


@pytest.mark.parametrize("kind", KINDS)
def test_the_forger_would_expose_a_checker_that_believes_any_claim(kind, monkeypatch):
    def believe(stored):
        return Audit(read_claims(stored), checking.read_family)

    monkeypatch.setattr(checking, "check", believe)
    certificate, rng = next(each for each in STORED.values() if each["kind"] == kind), random.Random(kind)
    forged = (accepted_claims(certificate, rng) for _ in range(40))
    assert any(claims and not are_true(kind, certificate["question"], claims) for claims in forged)


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("run", {"question/class": "conjunction:n=2,monotone=true"}, "literal"),
        ("run", {"question/class": ["1111"], "evidence/member": "1111"}, "target is in the class"),
        ("queries", {"question/sample": {"00": 1}}, "no part of a question"),
        ("queries", {"question/class": "./class.csv"}, "not a class string"),
        ("queries", {"question/hypotheses": "zoo:warmuth"}, "written out"),
        ("queries", {"question/membership": False}, "expected an integer"),
        ("fingerprint", {"question/hypotheses": [], "value": "-1"}, "negative"),
        (
            "smallest-dnf",
            {
                "question/domain": {"points": ["00", "01", "10", "11"]},
                "evidence": {"representation": "0110"},
                "value": "0",
            },
            "not on the domain",
        ),
        ("smallest-threshold", {"evidence/representation": [10**4299] + [9 * 10**4299 + 1] * 2}, "odd sum"),
        ("smallest-threshold", {"evidence/representation": [-(9 * 10**4299 + 1)] + [9 * 10**4299] * 2}, "at most"),
        ("csq-dim-real-cover", {"evidence/upper/functions": [["1e-9999", "0", "0", "0", "0"]]}, "at most"),
        ("csq-dim-real-cover", {"question/distribution/1": True}, "as text"),
    ],
)
def test_forgeries(name, changes, message):
    certificate = STORED[name]
    for path, value in changes.items():
        certificate = altered(certificate, path.split("/"), value)
    with pytest.raises(Rejected, match=message):
        check(certificate)


def test_a_matrix_of_correlations_past_the_limit_is_refused():
    question = {"domain": {"n": 4}, "class": "all", "distribution": {"0000": "1"}, "boolean": 1}
    evidence = {"upper": {"functions": ["1" * 16]}, "lower": [{"by": "correlations", "eigenvalue": "1"}]}
    with pytest.raises(verifier.TooLarge, match="matrix of correlations"):
        check(STORED["csq-dim"] | {"question": question, "evidence": evidence})


def test_a_key_given_twice_is_refused(tmp_path):
    (file := tmp_path / "c.json").write_text('{"value": "1", ' + json.dumps(STORED["queries"])[1:])
    with pytest.raises(BadInput, match="one key twice"):
        verifier.recheck(file)


def test_deep_nesting_is_refused():
    nested = []
    for _ in range(200_000):
        nested = [nested]
    with pytest.raises(BadInput, match="nested too deeply"):
        check(STORED["consistent"] | {"kind": nested})
