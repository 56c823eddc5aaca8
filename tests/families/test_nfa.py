import math
import random

import pytest

import verifier
from tests.brute.families import words
from tests.brute.families_grammars import nfa
from tests.helpers import rows_of
from verifier.families.comparison import first_difference
from verifier.formats.inputs import read_class, read_function
from verifier.model.errors import TooLarge
from verifier.model.sample import Sample

SECOND_LAST_IS_1 = "automaton:a 0>a 1>a 1>b; b 0>c 1>c; c*"


@pytest.mark.parametrize("engine", ["enumerate", "sat"])
def test_whole_languages(engine):
    assert [verifier.count(f"nfa:states={states}", engine=engine).value for states in range(3)] == [0, 5, 213]


def test_longer_words_separate_nothing_more():
    assert sorted(rows_of(read_class("nfa:states=2,length=7").listing().matrix)) == sorted(nfa(2, length=7))
    assert len(nfa(2, length=7)) == len(nfa(2)) == 213


@pytest.mark.slow
def test_the_engines_agree_on_three_states():
    rng, family = random.Random(3), read_class("nfa:states=3,length=5")
    listing = family.listing()
    for _ in range(4):
        member = listing.representation(rng.randrange(len(listing)))
        sample = Sample((point, member.label(point)) for point in rng.sample(range(63), 30))
        counts = {verifier.count(family, sample=sample, engine=engine).value for engine in ("enumerate", "sat")}
        assert len(counts) == 1


@pytest.mark.slow
def test_three_states_have_as_many_languages_as_minimal_dfas():
    listing = read_class("nfa:states=3").listing()
    minimal = {listing.representation(row).deterministic().minimal() for row in range(len(listing))}
    assert len(minimal) == len(listing) == 45113


@pytest.mark.parametrize("engine", ["enumerate", "sat"])
def test_a_word_past_the_separating_length_counts(engine):
    sample = {"0" * 101: 1, "0" * 100: 0}
    expected = sum(labels[-1] and not labels[-2] for labels in nfa(2, letters=1, length=101))
    assert verifier.count("nfa:states=2,letters=1", sample=sample, engine=engine).value == expected > 0


def test_guessing_saves_states():
    sample = {"".join(map(str, word)): word[-3:-2] == (1,) for word in [*words(2, 6), (0, 1) * 40]}
    assert verifier.consistent("nfa", sample=sample, smallest=True).value == 4
    assert verifier.consistent("nfa:states=3", sample=sample).no


def test_learning_a_whole_language_of_unknown_size():
    target = "automaton:a 0>a 1>a 1>b; b*"
    found = verifier.learn("nfa", target=target).representation
    assert found.size == 2
    assert first_difference(found, read_function(target, found.domain, "target"), found.domain) is None
    assert verifier.learn("nfa:states=2", target=SECOND_LAST_IS_1).no


def test_unbounded_and_oversized_classes():
    assert verifier.count("nfa").value == math.inf
    assert verifier.count("nfa:length=3").value == 2**15
    for text in "nfa:states=4,length=3", f"nfa:states={10**30}":
        with pytest.raises(TooLarge):
            read_class(text).listing()
