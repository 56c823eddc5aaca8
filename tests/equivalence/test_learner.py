import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.brute.families import by_definition
from tests.brute.learning import adversary, best_share, fitting, share
from tests.helpers import as_rows, labels
from verifier import strategies
from verifier.equivalence.oracles import EngineOracles
from verifier.families.comparison import first_difference
from verifier.formats.inputs import read_class, read_function
from verifier.model.domain import Points, Words
from verifier.oracles.automatic import ENGINES, Automatic

every_engine = pytest.mark.parametrize("engine", ENGINES)
classes = strategies.classes(5, max_size=14)
ZEROS_MOD_THREE = "automaton:a* 0>b 1>a; b 0>c 1>b; c 0>a 1>c"
WORDS = Words.numbered(2)


def same_language(found, text):
    target = read_function(text, WORDS, "target")
    return labels(found, WORDS.cut(9)) == labels(target, WORDS.cut(9))


@every_engine
@given(classes, classes, st.sampled_from(["adversary", "first", "random"]), st.data())
def test_every_round_is_what_brute_force_would_play(engine, concepts, extra, teacher, data):
    target, hypotheses = data.draw(st.sampled_from(concepts)), [*concepts, *extra]
    answer = verifier.learn(
        as_rows(concepts), target=as_rows([target]), hypotheses=as_rows(hypotheses), teacher=teacher, engine=engine
    )
    sample = {}
    for played in answer.rounds:
        left, asked = fitting(concepts, sample), labels(played["query"], Points.numbered(5))
        assert played["concepts_left"] == len(left)
        assert played["share"] == share(asked, left) == best_share(left, hypotheses)
        wrong = [x for x in range(5) if asked[x] != target[x]]
        if wrong:
            point = int(played["counterexample"]) - 1
            assert (
                point in {"adversary": [adversary(asked, target, left)], "first": wrong[:1], "random": wrong}[teacher]
            )
            sample[point] = target[point]
    assert asked == target
    assert answer.value == len(sample) + 1 == answer.counterexamples + 1


@pytest.mark.parametrize("teacher", ["adversary", "first", "random"])
@pytest.mark.parametrize("text", ["conjunction:n=3", "threshold:n=2", "dfa:states=2", "rows:001,010,100", "all:n=1"])
def test_without_a_target_it_is_the_most_over_all_targets(text, teacher):
    listing = read_class(text).listing()
    runs = [verifier.learn(text, target=listing.representation(row), teacher=teacher) for row in range(len(listing))]
    assert verifier.learn(text, teacher=teacher).value == max(run.value for run in runs)


@every_engine
def test_line_15_accepts_any_large_enough_share(engine):
    answer = verifier.learn("dnf:n=3,terms=2", target="hex:e8", hypotheses="dnf:terms=3", q=1, engine=engine)
    assert answer.no  # majority takes three terms
    assert all(played["share"] >= Fraction(1, 16) for played in answer.rounds)
    singletons = as_rows([int(x == one) for x in range(20)] for one in range(20))
    assert "q is too small" in verifier.learn(singletons, q=1, engine=engine).summary
    assert verifier.learn(singletons, q=2, engine=engine).value == 20


@every_engine
@pytest.mark.parametrize("teacher", ["adversary", "first", "random"])
def test_an_automaton_of_unknown_size(engine, teacher):
    answer = verifier.learn("dfa", target=ZEROS_MOD_THREE, teacher=teacher, engine=engine)
    assert answer.representation.size == 3
    assert same_language(answer.representation, ZEROS_MOD_THREE)
    assert [played["size"] for played in answer.rounds] == sorted(played["size"] for played in answer.rounds)


@every_engine
def test_a_formula_of_unknown_size(engine):
    answer = verifier.learn("dnf:n=3", target="hex:e8", unknown_size=True, engine=engine)
    assert answer.representation.size == 3
    assert verifier.learn("dnf:n=2,monotone=true", target="formula:x1 ^ x2", unknown_size=True, engine=engine).no


@every_engine
def test_a_teacher_who_gives_ever_longer_words_cannot_stall_it(engine):
    target = read_function(ZEROS_MOD_THREE, WORDS, "target")

    class Verbose:
        def counterexample(self, query):
            start = 2 ** (12 + len(query.sample))
            long = (x for x in range(start, start + 300) if query.hypothesis.label(x) != target.label(x))
            return next(long, first_difference(query.hypothesis, target, WORDS))

    assert same_language(verifier.learn("dfa", teacher=Verbose(), engine=engine).representation, ZEROS_MOD_THREE)


@every_engine
@pytest.mark.parametrize("hypotheses", [None, "all"])
def test_a_target_outside_the_class_comes_with_a_sample_that_shows_it(engine, hypotheses):
    answer = verifier.learn("conjunction:n=2", target="table:0110", hypotheses=hypotheses, engine=engine)
    sample = {int(name, 2): label for name, label in answer.sample.items()}
    assert answer.no
    assert all(label == (0, 1, 1, 0)[point] for point, label in sample.items())
    assert not fitting(by_definition("conjunction:n=2"), sample)


def test_a_lucky_query_does_not_hide_that_the_target_is_outside():
    assert verifier.learn("rows:100,010,001", target="rows:000", hypotheses="all").no


def test_a_difference_beyond_the_word_length_is_found():
    only_five_zeros = "automaton:a 0>b; b 0>c; c 0>d; d 0>e; e 0>f; f*"
    answer = verifier.learn("dfa:states=2", target=only_five_zeros)
    assert answer.no
    assert answer.sample["00000"] == 1


def test_hypotheses_that_miss_a_concept():
    assert verifier.learn("rows:00,01,11", hypotheses="rows:00,11").value == math.inf


def test_own_oracles():
    asked = []

    class Recording(EngineOracles):
        def is_empty(self, sample):
            asked.append(len(sample))
            return super().is_empty(sample)

    answer = verifier.learn("parity:n=3", target="formula:~x2", oracles=lambda c, h: Recording(c, h, Automatic))
    assert asked == list(range(int(answer.value)))


@pytest.mark.parametrize("reply", [0, 4, -1, "01"])
def test_a_teacher_who_contradicts_herself_or_leaves_the_domain_is_refused(reply):
    class Stubborn:
        def counterexample(self, query):
            return reply

    with pytest.raises(verifier.BadInput, match="teacher"):
        verifier.learn("conjunction:n=2", teacher=Stubborn())


@pytest.mark.slow
def test_automata_that_differ_only_on_words_too_long_for_a_table(monkeypatch):
    monkeypatch.setattr("verifier.equivalence.wrapper.MOST_WORDS_APART", 0)
    second_last = "automaton:a 0>a 1>a 1>b; b 0>c 1>c; c*"
    answer = verifier.learn("nfa", target=second_last)
    assert answer.representation.size == 3
    assert same_language(answer.representation, second_last)
