from pathlib import Path

import numpy as np
import pytest

from verifier.formats.inputs import read_class, read_companion, read_function, read_sample
from verifier.model.domain import Cube, Points, Words
from verifier.model.errors import BadInput
from verifier.model.matrix import Matrix

LABELS = np.array([[0, 0, 0, 1], [0, 1, 1, 1]])


def tables(concepts):
    return concepts.listing().matrix.tables()


@pytest.mark.parametrize(
    "source",
    [
        LABELS,
        LABELS.astype(bool),
        2.0 * LABELS - 1,
        LABELS.astype(object),
        np.asfortranarray(LABELS),
        list(LABELS),
        (2 * LABELS - 1).tolist(),
        ["0001", "0111"],
        {"0001", "0111"},
        np.array(["0001", "0111"]),
        Matrix.from_labels(Cube(2), LABELS == 1),
        [lambda a, b: a and b, lambda a, b: a | b],
        ["formula:x1 & x2", "hex:e"],
    ],
)
def test_python_classes(source):
    assert tables(read_class(source)) == tables(read_companion(source, Cube(2), "basis")) == [0b1000, 0b1110]


def test_paths_flat_rows_and_empty_classes(saved):
    assert tables(read_class(Path(saved("0,1\n")))) == tables(read_class([False, True])) == [0b10]
    assert tables(read_class(np.zeros((0, 3)))) == tables(read_companion([], Cube(1), "basis")) == []
    assert read_class(["formula:x1", "formula:x3"]).domain == Cube(3)


def test_an_array_with_named_columns_keeps_them():
    class Frame:
        columns = ("1", "0")

        def __array__(self, dtype=None, copy=None):
            return np.array([[1, 0]])

    assert (read_class(Frame()).domain, tables(read_class(Frame()))) == (Cube(1), [0b10])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([[0, 1], [1]], "row 2: it has 1 labels"),
        (np.array([[0, 1], [1, -1]]), "row 2: 0 is mixed with -1"),
        (np.array([[np.nan, 1]]), "found 'nan'"),
        (np.ma.masked_equal([0, 1], 0), "masked"),
        (np.zeros((2, 2, 2)), "dimensions"),
        ([{0, 1}, [0, 1]], "some items of the list are sets"),
        ({0, 1}, "no order"),
        ({"0": 1}, "are a sample"),
        ([], "no domain"),
        (5, "cannot read the class"),
        (lambda a, b: a + 1, "given 1, 0: .*found '2'"),
        (lambda a, b: 1 // a, "ZeroDivisionError"),
        (lambda x: x >= 1, "one argument .* pass rows"),
        ([lambda x, t=t: x >= t for t in range(9)], "one argument .* pass rows"),
        (lambda *bits: 1, "a parameter for each variable"),
        (["dnf:n=1"], "must be one function"),
        ("conjuction:n=3", "did you mean 'conjunction'"),
        ("missing.csv", "no such file"),
        ("./dnf", "no such file"),
        ("0011", "rows:"),
        ("", "neither a class string nor a file"),
        (__file__, "must end in one of"),
    ],
)
def test_bad_classes(source, message):
    with pytest.raises(BadInput, match=message):
        read_class(source)


@pytest.mark.parametrize(
    ("function", "domain", "table"),
    [
        (lambda x: x[0] and not x[1], Cube(2), 0b0100),
        (lambda a, b: a and not b, Cube(2), 0b0100),
        (lambda *x: x[0], Cube(2), 0b1100),
        (lambda x, i=1: 2 * x[i] - 1, Cube(2), 0b1010),
        (any, Cube(2), 0b1110),
        (lambda x: x == (), Cube(0), 1),
        (lambda x: not x, Cube(1), 0b01),
        (lambda x: not x[0], Cube(1), 0b01),
        (lambda x: x == (0,), Cube(1), 0b01),
        (lambda x: x & 0, Cube(1), 0),
        (lambda word: word in ("", "b"), Words(("a", "b"), 1), 0b101),
        (lambda name: name == "2", Points.numbered(4), 0b0010),
        (lambda a, b: a, Points.numbered(4), 0b1100),
    ],
)
def test_callables(function, domain, table):
    assert read_function(function, domain, "target").table(domain) == table


def test_a_callable_must_fit_the_domain():
    with pytest.raises(BadInput, match="takes 2 arguments"):
        read_sample(lambda a, b: a, Cube(3))
    with pytest.raises(BadInput, match="length"):
        read_sample(lambda word: True, Words.numbered(2))


@pytest.mark.parametrize(
    ("text", "companions", "domain"),
    [
        ("dnf", {"sample": "hex:17e8"}, Cube(4)),
        ("dnf:n=5", {"target": "formula:x2"}, Cube(5)),
        ("dnf", {"target": "formula:x2", "sample": {"010": 1}}, Cube(3)),
        ("dnf", {"target": lambda a, b: a}, Cube(2)),
        ("dnf", {"target": [0, 1, 1, 0]}, Cube(2)),
        ("all", {"sample": {"01": 1}}, Cube(2)),
        ("dfa", {"sample": {"000": 1}}, Words.numbered(2)),
        ("dfa", {"sample": {"ba": 1, "c": 0}}, Words(("a", "b", "c"))),
        ("dfa", {"sample": {"on off": 1}}, Words(("off", "on"))),
        ("dfa", {"target": "automaton:q0* on>q0 off>q0", "sample": {"on": 1}}, Words(("off", "on"))),
        ("dfa:letters=3", {"sample": {"01": 1}}, Words.numbered(3)),
        ("dfa:length=1", {"sample": "table:011"}, Words.numbered(2, 1)),
        ("dfa", {"sample": Matrix.from_tables(Words(("a",), 2), [1])}, Words(("a",))),
    ],
)
def test_what_a_class_leaves_out_comes_from_its_companions(text, companions, domain):
    assert read_class(text, **companions).domain == domain


def test_an_iterator_is_not_used_up_to_find_n():
    with pytest.raises(BadInput, match="pass a list"):
        read_class("dnf", sample=zip(["01"], [1], strict=True))


def test_unnamed_points_are_matched_by_position():
    domain = read_class("rows:0001,0111").domain
    assert read_function("formula:x1", domain, "target").table(domain) == 0b1100
    assert len(tables(read_companion("conjunction", domain, "hypotheses"))) == 10
    assert read_companion("all", domain, "hypotheses").name == "all"


def test_named_points_are_matched_by_name(saved):
    path = saved("b,c,a\n1,0,0\n1,1,0\n")
    assert tables(read_companion(path, Points(("a", "b", "c")), "basis")) == [0b010, 0b110]
    assert tables(read_companion(path, Points.numbered(3), "basis")) == [0b001, 0b011]
    assert read_function("formula:x1", Points(("1", "0")), "target").table(Cube(1)) == 0b01


@pytest.mark.parametrize(
    ("source", "domain", "message"),
    [
        ("rows:011", Cube(2), "is on 3 points"),
        ("hex:8", Points(tuple("abcd")), "different points"),
        ("hex:8", Words(("a",), 3), "different points"),
        (Matrix.from_tables(Points(("ε", "a", "aa", "a a")), [1]), Words(("a",), 3), "one point"),
        ("dfa:states=1,length=2", Words.numbered(2, 3), "leave the length out"),
        ("automaton:q0 a>q0", Words.numbered(2), "over a"),
    ],
)
def test_companions_on_other_domains_are_refused(source, domain, message):
    with pytest.raises(BadInput, match=message):
        read_companion(source, domain, "basis")
