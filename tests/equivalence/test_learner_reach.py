"""The learner where nothing is listed, with the paper's counting, and watched."""

import json
import re
from fractions import Fraction
from random import Random

import pytest
import z3
from pysat.formula import CNF
from pysat.solvers import Solver

import verifier
from tests.brute.families import by_definition
from tests.brute.learning import fitting, share
from tests.helpers import labels, run_json
from verifier.formats.inputs import read_class
from verifier.oracles.engine import Enumerating
from verifier.oracles.solving import Solving

TEACHERS = ["adversary", *(pytest.param(name, marks=pytest.mark.slow) for name in ("first", "random"))]
LONG_TERM = "formula:" + " & ".join(f"{'~' * (v % 3 == 0)}x{v}" for v in range(1, 25))


def assert_guaranteed(answer):
    risk = 0
    for played in answer.rounds:
        stated = re.fullmatch(r"exact|±1/\d+ with confidence (\d+/\d+)", played["guarantee"])
        risk += 1 - Fraction(stated[1] or 1)
        assert played["measure"] == "concepts" or played["concepts_left"] is played["estimated_left"] is None
    assert 1 - risk >= answer.confidence >= Fraction(99, 100)
    assert answer.value <= answer.query_bound


@pytest.mark.parametrize("teacher", TEACHERS)
def test_a_domain_that_has_no_table(teacher):
    answer = verifier.learn("conjunction:n=26", target=LONG_TERM, teacher=teacher, engine="sat")
    assert str(answer.representation) == LONG_TERM
    assert_guaranteed(answer)


def test_words_that_have_no_table():
    answer = verifier.learn("dfa:states=2,length=30", target="automaton:a* 0>b 1>a; b 0>a 1>b")
    assert [answer.representation.label(word) for word in range(4)] == [True, False, True, True]
    assert_guaranteed(answer)


def test_a_long_counterexample_is_given_beyond_the_words_of_the_run():
    target = "automaton:" + "".join(f"q{q} 0>q{q + 1} 1>q{q + 1}; " for q in range(25)) + "q25* 0>q25 1>q25"
    answer = verifier.learn("dfa:states=2,length=30", target=target)
    assert answer.no
    assert max(len(played["counterexample"]) for played in answer.rounds) == 25
    assert verifier.learn("dfa:states=2,length=20", target=target).status == "exact"


def test_three_states_on_long_words(tmp_path):
    target = "automaton:a* 0>b 1>a; b 0>c 1>b; c 0>a 1>a"
    answer = verifier.learn("dfa:states=3,length=30", target=target, certificate=tmp_path / "run.json")
    assert answer.value == verifier.learn("dfa:states=3", target=target).value
    assert not verifier.recheck(tmp_path / "run.json").no


@pytest.mark.parametrize("teacher", TEACHERS)
def test_a_long_parity_has_exact_shares_and_a_certificate(tmp_path, teacher):
    variables, path = Random(0).sample(range(1, 41), 30), tmp_path / "run.json"
    target = "formula:1" + "".join(f" ^ x{variable}" for variable in variables)
    answer = verifier.learn("parity:n=40", target=target, teacher=teacher, certificate=path)
    assert answer.representation.to_data() == sorted(variables)
    for played in answer.rounds:
        left = 2 ** (41 - played["round"])
        assert (played["concepts_left"], played["guarantee"]) == (left, "exact")
        assert played["share"] == (Fraction(1, 2) if left > 1 else 1)
    assert verifier.recheck(path).value == answer.value
    forged = json.loads(path.read_text())
    forged["question"]["target"] += " ^ (" + " & ".join(f"x{variable}" for variable in range(1, 41)) + ")"
    path.write_text(json.dumps(forged))
    assert verifier.recheck(path).no


def test_the_majority_of_draws_on_a_wide_domain():
    answer = verifier.learn("parity:n=17", target="formula:1 ^ x3 ^ x17", learner="majority", time_limit=60)
    assert min(played["share"] for played in answer.rounds) >= Fraction(1, 4)
    assert answer.status == "exact"


def test_line_7_asks_from_other_hypotheses_after_draws(monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_LISTING_WORK", "1")
    answer = verifier.learn("conjunction:n=2", target="formula:x1 & ~x2", hypotheses="dnf:terms=1")
    assert [*map(answer.representation.label, range(4))] == [False, False, True, False]


def test_what_is_no_larger_than_its_cells_is_listed(monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_LISTING_WORK", "100")
    first = verifier.learn("decision-tree:n=6,leaves=3", target="formula:x1 & ~x4").rounds[0]
    assert (first["guarantee"], first["concepts_left"]) == ("exact", 2 + 12 + 2 * 4 * 15)


def test_a_few_representations_are_counted_as_concepts(monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_LISTING_WORK", "100")
    answer = verifier.learn("junta:n=17,variables=1", target="formula:~x7")
    assert (answer.rounds[0]["measure"], answer.rounds[0]["concepts_left"]) == ("concepts", 36)


@pytest.mark.slow
def test_a_share_that_is_too_hard_to_prove_gets_an_error(monkeypatch):
    monkeypatch.setattr("verifier.families.junta.Juntas.urn", lambda *_: None)  # so that all 54 concepts vote
    answer = verifier.learn("junta:n=26,variables=1", target="formula:~x7")
    assert re.search(r"In 1 round the share is proved only to ±\d", str(answer))
    assert (answer.status, answer.confidence, answer.rounds[0]["share"]) == ("exact", 1, Fraction(1, 2))


def test_the_headline_says_where_draws_guarantee_nothing(monkeypatch):
    """The one hypothesis is true at a point where just 1/256 of the concepts is."""
    monkeypatch.setenv("VERIFIER_MAX_LISTING_WORK", "100")
    options = {"target": "formula:" + " & ".join(f"x{v}" for v in range(1, 9)), "hypotheses": "formula:1"}
    assert "guarantees no progress" in str(verifier.learn("conjunction:n=8,monotone=true", **options))


@pytest.mark.slow
def test_a_target_outside_a_wide_class():
    assert verifier.learn("conjunction:n=26", target="formula:x1 ^ x26", teacher="first").no


@pytest.mark.slow
def test_a_family_with_no_urn_and_no_listing_is_hashed(monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_LISTING_WORK", "100")
    answer = verifier.learn("decision-tree:n=8,leaves=4", target="formula:x1 & ~x4")
    assert answer.rounds[0]["guarantee"] == "±1/4 with confidence 199/200"
    assert_guaranteed(answer)


@pytest.mark.parametrize("engine", ["enumerate", "sat"])
def test_approximate_counting_accepts_only_what_line_15_allows(engine):
    text = "dnf:n=4,terms=2" if engine == "enumerate" else "conjunction:n=5"
    answer = verifier.learn(text, target="formula:x1 & ~x2 & x4", counting="approximate", engine=engine)
    domain, concepts, sample = read_class(text).domain, by_definition(text), {}
    for played in answer.rounds:
        left = fitting(concepts, sample)
        assert played["share"] >= 1 / (4 * played["q"])
        assert share(labels(played["query"], domain), left) >= 1 / (16 * played["q"])
        assert len(left) / 2 <= (played["concepts_left"] or played["estimated_left"]) <= 2 * len(left)
        if played["counterexample"]:
            sample[int(played["counterexample"], 2)] = played["label"]
    assert engine == "sat" or answer.rounds[0]["guarantee"] != "exact"
    assert_guaranteed(answer)


def test_q_starts_at_two_and_doubles_until_a_hypothesis_passes():
    options = {"target": "rows:" + "0" * 39 + "1", "counting": "approximate"}
    assert {played["q"] for played in verifier.learn("singletons:points=40", **options).rounds} == {16}
    assert "ensures a share of 1/256" in str(verifier.learn("singletons:points=40", **options))
    assert verifier.learn("singletons:points=40", q=8, **options).no
    assert verifier.learn("conjunction:n=2", counting="approximate").rounds[0]["q"] == 2


def test_the_paper_s_counting_hashes_concepts_where_they_have_canonical_forms():
    target = "formula:" + " & ".join(f"x{v}" for v in range(1, 7))
    first = verifier.learn("conjunction:n=6", target=target, counting="approximate", engine="sat").rounds[0]
    assert first["measure"] == "concepts"
    assert 730 / 2 <= first["estimated_left"] <= 730 * 2


def test_exact_counting_never_draws():
    with pytest.raises(verifier.BadInput):
        verifier.learn("conjunction:n=30", target="formula:x1", counting="exact")


@pytest.mark.parametrize("engine", [Enumerating, Solving])
def test_check_notices_a_wrong_count(monkeypatch, tmp_path, engine):
    (instance := tmp_path / "own.toml").write_text('format = 1\n[[instance]]\nclass = "conjunction:n=3"')

    def verdict():
        return verifier.check("gavalda/approximate-counting", instance=instance, jobs=1).verdict

    assert verdict() == "holds"
    counts = engine.counts
    monkeypatch.setattr(engine, "counts", lambda self, sample: (n + (n > 1) for n in counts(self, sample)))
    assert verdict() == "refuted"


def test_verbose_shows_each_line_with_its_solver():
    code, data = run_json("learn", "singletons:points=3", "--verbose", "--engine", "sat")
    last = [(call["line"], call["solver"]) for call in data["calls"] if call["round"] == 3]
    assert (code, last) == (0, [(4, "CaDiCaL"), (15, "none"), (6, "CaDiCaL"), (7, "CaDiCaL"), (18, "none")])
    assert "calls" not in verifier.learn("singletons:points=3").details


@pytest.mark.parametrize("suffix", [".cnf", ".smt2"])
@pytest.mark.parametrize(
    ("text", "call", "options", "satisfiable"),
    [
        ("singletons:points=3", "1:4", {}, True),
        ("singletons:points=3", "2:6", {"engine": "sat"}, True),
        ("singletons:points=3", "3:6", {"engine": "sat"}, False),
        ("singletons:points=3", "1:15", {}, False),
        ("singletons:points=3", "1:15:1", {}, True),
        ("singletons:points=3", "1:15:4", {"counting": "approximate", "engine": "sat"}, False),
    ],
)
def test_an_exported_call_has_the_same_verdict_in_a_solver(tmp_path, suffix, text, call, options, satisfiable):
    verifier.learn(text, export=(path := tmp_path / f"call{suffix}"), call=call, **options)
    assert path.read_text().splitlines()[0].endswith(": satisfiable" if satisfiable else ": unsatisfiable")
    assert verdict_of(path) == satisfiable


def verdict_of(path):
    if path.suffix == ".cnf":
        return Solver("glucose4", CNF(from_file=str(path)).clauses).solve()
    solver = z3.Solver()
    solver.from_file(str(path))
    return solver.check() == z3.sat


def test_arithmetic_is_exported_only_as_smtlib(tmp_path):
    options = {"target": "formula:x1 & x2", "call": "1:6", "engine": "sat"}
    verifier.learn("threshold:n=2", export=tmp_path / "call.smt2", **options)
    assert verdict_of(tmp_path / "call.smt2")
    with pytest.raises(verifier.BadInput, match="smt2"):
        verifier.learn("threshold:n=2", export=tmp_path / "call.cnf", **options)


@pytest.mark.parametrize("options", [{"call": "1:6"}, {"export": "a.cnf", "call": "1:5"}, {"counting": "roughly"}])
def test_bad_options_are_refused(options):
    with pytest.raises(verifier.BadInput):
        verifier.learn("conjunction:n=2", **options)


def test_the_fingerprint_of_a_wide_class_is_an_estimate():
    answer = verifier.fingerprint("conjunction:n=25", sample={"1" * 25: 1})
    assert (answer.status, answer.measure, answer.guarantee) == ("estimate", "concepts", "±1/8 with confidence 99/100")
    assert abs(answer.value - Fraction(1, 2)) <= answer.estimate.tolerance
