from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from verifier.formats.inputs import read_class, read_function, read_sample
from verifier.formats.source import File
from verifier.model.domain import Cube
from verifier.model.errors import BadInput


def labels(path, n, output=None):
    sample = read_sample(File(path, output=output), Cube(n))
    return "".join("01"[sample[x]] if x in sample else "?" for x in range(2**n))


@pytest.mark.parametrize(
    "text",
    [
        ".i 2\n.o 3\n1- 10~\n11 -10\n00 002\n",
        "\n# title\n.i 2\r\n.o 3\r\n.ilb a b\n.p 3\n12|1 0 ~\n11|2 1 0 # why\n00|~ 3 -\n.e\nanything",
        ".i 2\n.o 3\n.type fd\n1-\n400\n11 -\n10\n0000-\n.end",
    ],
)
def test_quirks(saved, text):
    assert [labels(saved(text, "f.pla"), 2, k) for k in (1, 2, 3)] == ["001?", "0001", "?000"]


@given(
    st.sampled_from(["f", "fd", "fr", "fdr"]),
    st.lists(st.tuples(st.text("01-", min_size=3, max_size=3), st.sampled_from("01-~")), max_size=5),
)
def test_against_the_definition(saved, kind, rows):
    path = saved(f".i 3\n.o 1\n.type {kind}\n" + "".join(f"{term} {mark}\n" for term, mark in rows), "f.pla")
    marks = [
        {mark for term, mark in rows if all(a in ("-", b) for a, b in zip(term, x, strict=True))}
        for x in product("01", repeat=3)
    ]
    if "r" in kind and any({"0", "1"} <= met for met in marks):
        with pytest.raises(BadInput, match=r"line \d: '\d+' has the other label at line \d"):
            labels(path, 3)
        return
    expected = "".join(
        "?" if "d" in kind and "-" in met else "1" if "1" in met else "0" if "r" not in kind or "0" in met else "?"
        for met in marks
    )
    assert labels(path, 3) == expected
    if "?" in expected:
        with pytest.raises(BadInput, match="output 1 has don't-cares"):
            read_class(path)
    else:
        assert list(verifier.list(path).rows) == [expected]


def test_a_class_has_a_concept_per_output(saved):
    path = saved(".i 2\n.o 3\n.ob and or again\n11 111\n1- 010\n-1 010\n", "f.pla")
    assert read_class(path).names == ("and", "or")
    assert list(verifier.list(path).rows) == ["0001", "0111"]
    assert read_function(File(path, output=2), Cube(2), "target").table(Cube(2)) == 0b1110


def test_many_inputs_need_no_table(saved):
    text = f".i 100\n.o 1\n.type fr\n{'1' * 99}- 1\n{'0' * 100} 0\n"
    assert verifier.consistent("conjunction", sample=saved(text, "f.pla"), smallest=True).value == 1
    target = read_function(saved(f".i 100\n.o 1\n1{'-' * 98}0 1\n", "f.pla"), Cube(100), "target")
    assert str(target) == "formula:x1 & ~x100"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("11 1\n", "numbers of inputs and outputs"),
        (".i 2\n.o 1\n1 1\n11 1\n", "line 3: expected 2 inputs and 1 output"),
        (".i 2\n.o 1\n11 1\n1 1\n", "line 4: expected 2 inputs"),
        (".i 2\n.o 1\n1~ 1\n", "line 3: .*found '~'"),
        (".i 2\n.o 1\n.p 2\n11 1\n", "line 3: .p declares 2 rows"),
        (".i 2\n.o 1\n.phase 0\n", "line 3: '.phase' is not supported"),
        (".i 2\n.o 1\n.type r\n", "line 3: .type must be"),
        (".i 2\n.i 3\n", "line 2: .i was already given"),
        (".i 2\n.o 0\n", "no outputs"),
        (".i 2\n.o 2\n", "2 outputs; pick one"),
        (".i 3\n.o 1\n", "is on the cube on 3 variables"),
        (".i 40\n.o 1\n", "VERIFIER_MAX_SAMPLE_POINTS"),
        (f".i 40\n.o 1\n.type fr\n{'-' * 40} 1", "VERIFIER_MAX_SAMPLE_POINTS"),
    ],
)
def test_refusals(saved, text, message):
    with pytest.raises(BadInput, match=rf"f\.pla.*{message}"):
        read_sample(saved(text, "f.pla"), Cube(40 if text.startswith(".i 40") else 2))


@pytest.mark.parametrize("rest", [".e\n00 1", ".e 00 1", ".END\n\n.type fr"])
def test_data_after_the_end_mark_is_refused(saved, rest):
    assert read_class(saved(".I 2\n.O 1\n11 1\n.E\n-----\nMade in 1985", "f.pla")).function.size == 1
    with pytest.raises(BadInput, match="after the end mark at line 4"):
        read_class(saved(f".i 2\n.o 1\n11 1\n{rest}", "f.pla"))
