import math
from fractions import Fraction

import pytest

import verifier
from verifier.equivalence.transcript import needs_size_by_size
from verifier.formats.inputs import read_class
from verifier.model.errors import BadInput


@pytest.fixture
def rare_target():
    """True at one point, where nearly all conjunctions are false."""
    return "formula:" + " & ".join(f"x{variable}" for variable in range(1, 17))


def test_draws_that_miss_the_target_do_not_rule_it_out(rare_target):
    answer = verifier.learn("conjunction:n=16", target=rare_target, hypotheses=rare_target)
    assert answer.value == 1
    assert answer.rounds[0]["share"] < Fraction(1, 100)


def test_draws_do_not_prove_that_q_is_too_small(rare_target):
    answer = verifier.learn("conjunction:n=16", target=rare_target, hypotheses=rare_target, q=10**6)
    assert (answer.no, answer.status) == (False, "bounds")


def test_q_accepts_a_share_of_uniform_draws_only_beyond_their_error(monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_LISTING_WORK", "26000")
    answer = verifier.learn("dnf:n=5,terms=2", target="formula:x1 & ~x2 | x3 & x5", q=5)
    drawn = [played["share"] for played in answer.rounds if played["guarantee"] != "exact"]
    assert answer.status == "exact"
    assert min(drawn) >= Fraction(1, 80) + Fraction(1, 25)
    assert "±1/25 with confidence 99/100" in answer.summary


@pytest.mark.parametrize("engine", ["auto", "enumerate", "sat"])
def test_no_engine_finds_a_share_that_is_not_there(engine):
    answer = verifier.learn("singletons:points=400", target="rows:1" + "0" * 399, q=5, teacher="first", engine=engine)
    assert answer.no
    assert "q is too small" in answer.summary


def test_size_by_size_is_for_large_classes_of_every_function_and_infinite_ones():
    assert all(
        needs_size_by_size(read_class(text)) for text in ["dnf:n=6", "dnf:n=25", "circuit:n=5", "dfa", "dfa:length=4"]
    )
    whole = [
        "conjunction:n=16",
        "parity:n=25",
        "threshold:n=25",
        "dnf:n=4",
        "dnf:n=6,terms=3",
        "dnf:n=6,monotone=true",
        "dfa:states=9",
    ]
    assert not any(needs_size_by_size(read_class(text)) for text in whole)


@pytest.mark.parametrize("engine", ["auto", "enumerate", "sat"])
def test_size_by_size_is_named_where_it_is_used(engine):
    assert "size by size" in verifier.learn("dnf:n=6", target="formula:x1", engine=engine).summary
    assert "size by size" not in verifier.learn("dnf:n=3", target="formula:x1", engine=engine).summary


@pytest.mark.slow
def test_a_large_class_of_conjunctions_is_learnt_whole():
    answer = verifier.learn("conjunction:n=16", target="formula:x1 & ~x2 & x16")
    assert answer.value <= 20
    assert {played["size"] for played in answer.rounds} == {None}


@pytest.mark.parametrize("target", ["formula:x1 & x2", None])
def test_q_is_not_blamed_when_the_hypotheses_miss_the_target(target):
    assert verifier.learn("conjunction:n=2", target=target, hypotheses="parity", q=100).value == math.inf


@pytest.mark.parametrize("text", ["dfa:states=0,length=1", "threshold:n=1,weight=0", "decision-tree:n=1,leaves=0"])
def test_an_unknown_size_stays_within_the_bound(text):
    assert verifier.learn(text, target="rows:000" if "dfa" in text else "formula:0", unknown_size=True).no


def test_a_sample_that_no_weight_fits_ends_the_search():
    assert verifier.learn("threshold:n=7", target="formula:x1 ^ x2", unknown_size=True).no


def test_the_worst_target_of_a_random_learner_replays_with_the_same_seed():
    for seed in range(8):
        worst = verifier.learn("conjunction:n=2", learner="majority", seed=seed)
        replay = verifier.learn(
            "conjunction:n=2", learner="majority", seed=seed, target=worst.worst_target, teacher="worst"
        )
        assert worst.value == replay.value


def test_a_grammar_on_words_of_any_length_is_refused():
    with pytest.raises(BadInput, match="length"):
        verifier.learn("grammar:S -> 0 S 1 | ε")
