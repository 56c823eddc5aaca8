from fractions import Fraction
from functools import partial

import pytest

import verifier
from tests.checker.altering import issued, rechecked

QUESTIONS = {
    "consistent": (verifier.consistent, "dnf:n=3,terms=3", {"sample": "hex:e8"}),
    "automaton": (verifier.consistent, "dfa", {"sample": {"": 1, "0": 0, "00": 1, "1": 1}}),
    "fingerprint": (verifier.fingerprint, "conjunction:n=3", {}),
    "shares": (verifier.fingerprint, "rows:0011,0101,1001,1110", {"hypotheses": "all", "sample": {"4": 1}}),
    "run": (verifier.learn, "threshold:n=3", {"target": "hex:e8"}),
    "language": (verifier.learn, "dfa", {"target": "automaton:a* 0>b 1>a; b 0>a 1>b"}),
}


@pytest.fixture
def recheck(tmp_path):
    return partial(rechecked, folder=tmp_path)


def certify(name):
    ask, concepts, options = QUESTIONS[name]
    return issued(ask, concepts, **options)


@pytest.mark.parametrize("name", QUESTIONS)
def test_only_the_true_value_passes(name, recheck):
    ask, concepts, options = QUESTIONS[name]
    answer, certificate = ask(concepts, **options), certify(name)
    assert recheck(certificate).value == answer.value
    for change in (1, -1, Fraction(1, 1000), -Fraction(1, 1000)):
        assert recheck(certificate | {"value": str(answer.value + change)}).no


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("garbage", [None, {}, [], "x", 7])
def test_garbage_is_rejected_without_a_crash(name, garbage, recheck):
    certificate = certify(name)
    for part in ("question", "evidence"):
        assert recheck(certificate | {part: garbage}).no
        assert recheck(certificate | {part: dict.fromkeys(certificate[part], garbage)}).no


def test_an_altered_question_is_rejected(recheck):
    certificate = certify("consistent")
    question = certificate["question"]
    assert recheck(certificate | {"question": question | {"class": "dnf:n=3,terms=2"}}).no
    assert recheck(certificate | {"question": question | {"sample": question["sample"] | {"000": 1}}}).no
    assert recheck(certificate | {"kind": "smallest"}).no


def test_a_run_must_have_true_counterexamples_and_end_at_the_target(recheck):
    certificate = certify("run")
    queries = (evidence := certificate["evidence"])["queries"]
    assert recheck(certificate | {"evidence": evidence | {"queries": queries[-1:] * len(queries)}}).no
    assert recheck(certificate | {"evidence": evidence | {"queries": queries[:-1] + queries[:1]}}).no


def test_a_later_format_is_bad_input_and_not_a_no(recheck):
    with pytest.raises(verifier.BadInput, match="format 3"):
        recheck(certify("run") | {"format": 3})
