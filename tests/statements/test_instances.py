import pickle

import pytest

import verifier
from tests.statements.trying import shipped, written
from verifier.model.errors import BadInput
from verifier.statements.catalogue import catalogue, select
from verifier.statements.instances import read_instances


def test_every_statement_has_an_id_of_its_own_and_an_instance():
    assert len({statement.id for statement in catalogue()}) == len(catalogue())
    assert [statement.id for statement in catalogue() if not any(map(statement.covers, shipped()))] == []


def test_the_findings_of_every_statement_survive_pickling():
    for answer in (verifier.check(time_limit=0), verifier.check("feldman/lemma-4.2")):
        copied = pickle.loads(pickle.dumps(answer))
        assert (copied, copied.result) == (answer, answer.result)


def test_a_paper_selects_its_statements_once():
    ids = [statement.id for statement in select(["gavalda/p3", "Gavalda/"])]
    assert ids[0] == "gavalda/p3"
    assert sorted(ids) == [statement.id for statement in catalogue() if statement.id.startswith("gavalda/")]


@pytest.mark.parametrize(
    ("typed", "meant"), [("gavalda/theorem2", "gavalda/theorem-2"), ("p3", "gavalda/p3"), ("feldmann", "feldman")]
)
def test_a_misspelt_id(typed, meant):
    with pytest.raises(BadInput, match=f"did you mean '{meant}'"):
        select([typed])


def test_top_level_keys_are_defaults(tmp_path):
    first, second = written(tmp_path, 'q = 2\n[[instance]]\nrows = ["01"]\n[[instance]]\nrows = ["1"]\nq = 0.1')
    assert (str(first.q), str(second.q)) == ("2", "1/10")


def test_paths_start_at_the_file(tmp_path):
    (tmp_path / "class.csv").write_text("0,1\n1,1\n1,0\n")
    (instance,) = written(tmp_path, 'class = "class.csv"\nhypotheses = "class.csv"')
    assert len(instance.concepts.listing()) == len(instance.hypotheses.listing()) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("class = ", "is not TOML.*line|is not TOML.*end of document"),
        ("", "exactly one of class, rows, languages, singletons; found none"),
        ('class = "all:n=1"\nrows = ["0"]', "found class and rows"),
        ('format = 2\nfuture = "key"', "key 'format': this release reads format 1, not 2"),
        ('clas = "all:n=1"', "unknown key 'clas'; did you mean 'class'"),
        ('[[instance]]\nrows = ["0"]\nhypothesis = "all"', "instance 1: unknown key 'hypothesis'; did you mean"),
        ('[instance]\nrows = ["0"]', "double brackets"),
        ("class = 3", "key 'class': expected text"),
        ('class = "dnff:n=2"', "key 'class': .*did you mean 'dnf'"),
        ('class = "absent.csv"', "key 'class': .*absent.csv"),
        ("rows = [11]", "key 'rows': expected a list of texts"),
        ('rows = ["01", "1"]', "key 'rows': .*row 2"),
        ('rows = ["01"]\nbasis = "all:n=3"', "key 'basis': "),
        ('rows = ["01"]\nn = 2', "key 'n': it needs 'languages'"),
        ('rows = ["01"]\nq = 0', "key 'q': it must be positive"),
        ('rows = ["01"]\nq = true', "key 'q': it must be a fraction"),
        ('rows = ["01"]\nstatements = ["gavalda/i11"]', "key 'statements': .*did you mean 'gavalda/i1'"),
        ('languages = { "2" = [] }', "key 'languages': '2' is not a word"),
        ('languages = { "" = [], "ε" = [] }', "same name"),
        ('languages = ["0"]', "expected a table"),
        ('singletons = 1\nhypotheses = "all"', "key 'hypotheses': it needs 'class'"),
        ('singletons = 1\nq = "3/2"', "whole number"),
        ("singletons = 1\nn = [-1]", "key 'n': expected a whole number"),
        ("singletons = 99", "VERIFIER_MAX_NAME_BITS"),
    ],
)
def test_errors_name_the_file_and_the_key(tmp_path, text, message):
    with pytest.raises(BadInput, match=rf"own\.toml.*({message})"):
        written(tmp_path, text)


def test_a_missing_file(tmp_path):
    with pytest.raises(BadInput, match=r"absent\.toml: cannot read"):
        read_instances(tmp_path / "absent.toml")
