"""Every example in the manual and in the public docstrings is run."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import verifier
from verifier import classes

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
NAMES = [getattr(verifier, name) for name in dir(verifier)] + [getattr(classes, name) for name in classes.__all__]
PUBLIC = [named for named in NAMES if not (isinstance(named, type) and issubclass(named, BaseException))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_examples(page, tmp_path, monkeypatch):
    """The blocks of a page run in order in one folder. A block under a line that ends in `name`: is saved there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {"verifier": verifier}
    blocks = re.findall(r"(?:`([\w.-]+\.\w+)`:\n\n)?^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
    for file, language, text in blocks:
        if language == "console":
            for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                shown = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
                shown = re.sub(rb"(?m)^verifier: \[\d+ s\] .*\n", b"", shown)  # progress, on a slow machine
                assert doctest.OutputChecker().check_output(expected, shown.decode(), FLAGS), (command, shown.decode())
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif file:
            Path(file).write_text(text, encoding="utf-8")


@every_page
def test_links(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], file


@every_page
def test_no_python_is_left_unrun(page):
    """Python is a `pycon` block, or else a file that a later command runs."""
    assert not re.search(r"(?<!\.py`:\n\n)^```py(thon)?$", page.read_text("utf-8"), re.M)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)


@pytest.mark.parametrize("public", PUBLIC, ids=lambda public: public.__name__)
def test_docstrings(public, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=FLAGS)
    for test in doctest.DocTestFinder(recurse=False).find(public):
        runner.run(test)
    assert runner.tries
    assert not runner.failures


def test_ci_runs_the_test_command_of_the_readme():
    (command,) = re.findall(r"^python3 .*pytest.*$", PAGES[0].read_text("utf-8"), re.M)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")


def test_every_limit_is_stated():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "verifier").rglob("*.py"))
    stated = re.findall(r"VERIFIER_MAX_(\w+)", "".join(page.read_text("utf-8") for page in PAGES))
    assert set(re.findall(r'\bLimit\(\s*"(\w+)"', source)) == set(stated)
