import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.brute.families import words
from tests.brute.families_grammars import generated
from tests.helpers import labels, run
from verifier.formats.inputs import read_class, read_function
from verifier.model import bits
from verifier.model.domain import Words
from verifier.model.errors import BadInput, Rejected, TooLarge

WORDS = Words.numbered(2, 5)
rules = st.lists(st.tuples(st.sampled_from("SAB"), st.lists(st.sampled_from([0, 1, *"SAB"]), max_size=4)), max_size=7)


@given(rules)
def test_any_grammar_keeps_its_language_in_normal_form(rules):
    text = "grammar:S ->; A ->; B ->" + "".join(
        f"; {head} -> {' '.join(map(str, body)) or 'ε'}" for head, body in rules
    )
    language = generated(rules, "S", 5)
    grammar = read_function(text, WORDS, "target")
    expected = tuple(int(word in language) for word in words(2, 5))
    assert labels(grammar, WORDS) == tuple(bits.labels_of(grammar.table(WORDS), WORDS.width)) == expected
    assert labels(read_function(str(grammar), WORDS, "target"), WORDS) == expected


def test_the_empty_word_apart_takes_no_part_in_derivations():
    def accepted(text):
        grammar = read_function(text, WORDS.cut(2), "target")
        return [WORDS.name(point) for point in range(7) if grammar.label(point)]

    assert accepted("grammar:S -> S 0; ε") == ["ε"]
    assert accepted("grammar:S -> S 0 | ε") == ["ε", "0", "00"]


def test_letters_that_look_like_syntax_read_back():
    sample = {"S |": 1, "; >": 1, "% S": 0}
    found = verifier.consistent("cfg", sample={tuple(word.split()): label for word, label in sample.items()})
    domain = found.representation.domain.cut(2)
    assert read_function(str(found.representation), domain, "target").table(domain) == found.representation.table(
        domain
    )


@pytest.mark.parametrize("text", ["", "ε", "S", "s -> 0", "S -> 0S1", "S -> A", "S -> 0 |", "S -> 0 S -> 1"])
def test_bad_grammars(text):
    with pytest.raises(BadInput, match="grammar: "):
        read_class(f"grammar:{text}")


@pytest.mark.parametrize("empty_word", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_the_smallest_grammar_for_long_words(empty_word):
    def balanced(word):
        return word == (0,) * (len(word) // 2) + (1,) * (len(word) // 2)

    sample = {"".join(map(str, word)): balanced(word) for word in [*words(2, 6), (0,) * 10 + (1,) * 10]}
    answer = verifier.consistent("cfg", sample=sample | {"": empty_word}, smallest=True)
    assert answer.value == 5 + empty_word


@pytest.mark.parametrize("text", ["cfg:rules=4,length=4", "cfg:variables=4,rules=5,letters=1,length=8"])
def test_the_engines_agree_where_variables_can_be_renamed(text):
    assert verifier.count(text, engine="enumerate").value == verifier.count(text, engine="sat").value


@pytest.mark.parametrize("engine", ["auto", "enumerate", "sat"])
def test_comparing_needs_a_length(engine, tmp_path):
    (sample := tmp_path / "sample.csv").write_text("point,label\n01,1\n")
    for arguments in (
        ["count", "cfg:rules=3"],
        ["list", "cfg:rules=3"],
        ["learn", "cfg", "--target", "grammar:S -> 0 1"],
        ["consistent", "cfg:rules=3", "--sample", sample, "--unique"],
    ):
        result = run(*arguments, "--engine", engine)
        assert result.exit_code == 2
        assert "undecidable" in result.stderr


def test_stored_grammars_keep_to_the_class():
    family = read_class("cfg:variables=2,rules=3")
    assert family.from_data({"rules": [[0, 1, 1], [1, 0]], "empty_word": 1}).size == 3
    for rules in [[0, 1, 2]], [[0, 2]], [[0]], [[0, 0, 0, 0]], [[0, 0], [0, 1], [0, 0, 0]]:
        with pytest.raises(Rejected):
            family.from_data({"rules": rules, "empty_word": 1})


def test_a_large_listing_is_refused():
    with pytest.raises(TooLarge):
        read_class("cfg:rules=1000,length=6").listing()
