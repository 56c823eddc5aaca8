"""The automatic engine refuses only what neither a listing nor the solver can do, and its advice works."""

import re

import pytest

import verifier
from verifier.encodings.formula import Formula
from verifier.families.closure import work_ahead
from verifier.formats.inputs import read_class
from verifier.model import limits


@pytest.mark.parametrize(("text", "size"), [("nfa:states=4,length=3", 25200), ("dfa:states=7,length=3", 32768)])
def test_the_solver_counts_what_cannot_be_listed(text, size):
    with pytest.raises(verifier.TooLarge):
        verifier.count(text, engine="enumerate")
    assert verifier.count(text).value == size


@pytest.mark.parametrize("text", ["dnf:n=4,terms=1", "nfa:states=2,length=3", "decision-tree:n=9,leaves=2"])
@pytest.mark.parametrize(
    "ask",
    [
        lambda text: verifier.count(text).value,
        lambda text: sorted(verifier.list(text).rows),
        lambda text: verifier.fingerprint(text).value,
    ],
    ids=["count", "list", "fingerprint"],
)
def test_answers_are_the_same_when_nothing_can_be_listed(text, ask):
    listed = ask(text)
    with limits.LISTING_WORK.lowered(1):
        assert ask(text) == listed


def test_more_than_a_few_concepts_are_listed_by_the_solver():
    listed = sorted(verifier.list("dnf:n=4,terms=2").rows)
    with limits.LISTING_WORK.lowered(1):
        assert sorted(verifier.list("dnf:n=4,terms=2").rows) == listed


def test_a_listing_answers_when_no_formula_fits(monkeypatch):
    def refuse(*_):
        raise verifier.TooLarge("too many clauses")

    text, sample = "dnf:n=5,terms=3", "hex:ff030303"
    monkeypatch.setattr(Formula, "add", refuse)
    with pytest.raises(verifier.TooLarge, match="clauses"):
        verifier.consistent(text, sample=sample, engine="sat")
    answer = verifier.consistent(text, sample=sample, smallest=True, unique=True)
    assert (answer.value, answer.unique) == (2, True)
    assert verifier.count(text, sample=sample).value == 1


@pytest.mark.parametrize("ask", [verifier.count, verifier.list, verifier.learn])
def test_whole_languages_are_refused_with_a_length_that_works(ask):
    with pytest.raises(verifier.TooLarge, match="with length=3 the solver") as refusal:
        ask("nfa:states=4")
    assert "raise" not in str(refusal.value)


def test_the_advised_length_depends_on_the_letters():
    with pytest.raises(verifier.TooLarge) as refusal:
        verifier.count("nfa:states=3,letters=4")
    (length,) = re.findall(r"with length=(\d+)", str(refusal.value))
    assert verifier.count(f"nfa:states=3,letters=4,length={length}").value == 2**5


def test_the_advice_on_a_count_works():
    text = "dnf:n=6,terms=4"
    with pytest.raises(verifier.TooLarge, match=r"--approximate.*--time-limit"):
        verifier.count(text)
    assert verifier.count(text, approximate=True).status == "estimate"
    assert verifier.count(text, time_limit=0.05).status == "bounds"


@pytest.mark.parametrize("sample", [None, {"0" * 30: 1}])
def test_no_advice_that_leads_to_another_refusal(sample):
    with pytest.raises(verifier.TooLarge, match="smaller class") as refusal:
        verifier.count("dnf:n=30,terms=3", sample=sample)
    assert not re.search("--approximate|raise", str(refusal.value))


def test_a_grammar_without_a_length_is_only_told_to_give_one():
    with pytest.raises(verifier.TooLarge, match=r"such as length=4$"):
        verifier.count("cfg:variables=2")


@pytest.mark.parametrize("n", range(6))
def test_decision_lists_are_counted_as_they_are_listed(n):
    for settings in ["", *(f",length={length}" for length in range(n + 2)), f",width={n}" * (n < 4)]:
        text = f"decision-list:n={n}{settings}"
        assert verifier.count(text).value == len(read_class(text).listing()), text


def test_decision_lists_past_a_listing():
    assert verifier.count("decision-list:n=8").value == 121_276_466
    with pytest.raises(verifier.TooLarge, match="listing decision-list"):
        verifier.list("decision-list:n=8")


def test_the_work_ahead_slows_by_a_third_at_each_level():
    assert work_ahead(900, 100, 2) == (2700 + 2700) // 2
    assert work_ahead(900, 100, 0) == work_ahead(900, 0, 5) == 0
