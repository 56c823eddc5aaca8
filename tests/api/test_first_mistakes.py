"""What a newcomer types first gets a message that says what to type instead, and a caption names just the class."""

import pytest

import verifier
from verifier.classes import sets
from verifier.formats.series import read_setting


def test_a_single_equals_sign():
    with pytest.raises(verifier.BadInput, match="write == for equality"):
        verifier.find("vc = 1 and rtd <= 2", points=2)


@pytest.mark.parametrize("text", ["3-8", "3:8"])
def test_a_range_in_another_notation(text):
    with pytest.raises(verifier.BadInput, match=r"as in n=1\.\.6"):
        read_setting("mine.py:arcs", "n", text)


def test_a_set_as_a_target():
    concepts = sets([{1}, {1, 2}, {3}])
    with pytest.raises(verifier.BadInput, match=r"write \[\{1, 2\}\]"):
        verifier.learn(concepts, target={1, 2})
    assert str(verifier.learn(concepts, target=[{1, 2}]).representation) == "rows:110"


def test_a_caption_leaves_out_how_a_file_was_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("01\n10\n10\n")
    assert r"\caption{\texttt{mine.txt}. The best" in verifier.latex(verifier.queries("mine.txt"))
