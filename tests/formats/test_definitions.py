import json
from collections.abc import Mapping, Set
from itertools import count, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.helpers import rows_of, run, run_json
from verifier import BadInput, TooLarge
from verifier.classes import cube, define, neighbourhoods, sets
from verifier.formats.inputs import read_class
from verifier.model.domain import Cube


def as_sets(concepts):
    names = concepts.domain.names()
    return {
        frozenset(name for name, label in zip(names, row, strict=True) if label) for row in rows_of(concepts.matrix)
    }


@given(st.lists(st.frozensets(st.sampled_from([0, 1, 70, "a", "b", (1, 2), None])), min_size=1, max_size=6))
def test_three_ways_to_one_set_system(system):
    expected = {frozenset(map(str, each)) for each in system}
    defined = define(lambda each, x: x in each, iter(system), set().union(*system))
    assert as_sets(sets(system)) == as_sets(read_class(system)) == as_sets(defined) == expected


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4))), st.booleans())
def test_neighbourhoods(edges, closed):
    def expected(nodes, arcs):
        return {frozenset(str(v) for v in nodes if (u, v) in arcs or (closed and u == v)) for u in nodes}

    both_ways = edges + [edge[::-1] for edge in edges]
    assert as_sets(neighbourhoods(iter(edges), closed)) == expected(set().union(*edges), both_ways)
    graph = SimpleNamespace(nodes=range(5), edges=[(*edge, "key") for edge in edges])
    assert as_sets(neighbourhoods(graph, closed)) == expected(range(5), both_ways)
    graph.is_directed = lambda: True
    assert as_sets(neighbourhoods(graph, closed)) == expected(range(5), edges)


class EdgeView(Set, Mapping):
    """As `graph.edges` of NetworkX: a set of pairs that also maps each to its attributes."""

    def __iter__(self):
        return iter([(1, 2), (2, 3)])

    def __len__(self):
        return 2

    def __contains__(self, edge):
        return edge in list(self)

    def __getitem__(self, edge):
        return {}


def test_a_view_of_edges_is_read_as_its_pairs():
    assert as_sets(neighbourhoods(EdgeView())) == set(map(frozenset, ["12", "123", "23"]))
    assert as_sets(sets(EdgeView())) == set(map(frozenset, ["12", "23"]))


def test_a_graph_is_no_class_by_itself():
    with pytest.raises(BadInput, match="neighbourhoods"):
        verifier.count(SimpleNamespace(nodes=[0, 1], edges=[(0, 1)]))


def test_sets_have_one_order():
    system = sets({frozenset({"b", 10}), frozenset({2, frozenset("zyx")})})
    assert system.domain.names() == ["2", "10", "b", "frozenset({'x', 'y', 'z'})"]
    assert rows_of(system.matrix) == [(1, 0, 0, 1), (0, 1, 1, 0)]


def test_the_cube():
    defined = define(lambda v, x: np.int64(x[v]), range(3), cube(3))
    assert defined.domain == Cube(3)
    assert rows_of(defined.matrix)[0] == (0, 0, 0, 0, 1, 1, 1, 1)
    assert verifier.weight(defined).value == 1
    assert rows_of(sets([{(1, 0)}], cube(2)).matrix) == rows_of(sets([{"10"}], ["11", "10", "01", "00"]).matrix)


def test_companions_use_the_values_of_the_points():
    corners = define(lambda a, x: x >= a, product(range(2), repeat=2), product(range(2), repeat=2))
    assert verifier.count(corners, sample={(1, 0): True, (0, 0): False}).value == 2
    assert verifier.count(corners, sample=lambda x: x in {(1, 0), (1, 1)}).value == 1
    assert verifier.count([{0}, {1}], sample={0: True}).value == 1
    assert verifier.queries([{1}, {2}, {3}], hypotheses=[set(), {1}, {2}, {3}]).value == 2


def test_empty_inputs():
    assert verifier.count(define(lambda a, x: True, [], range(3))).value == 0
    assert verifier.count(define(lambda a, x: True, range(3), [])).value == 1
    assert [verifier.count(each).value for each in (sets([]), [set()], neighbourhoods([]))] == [0, 1, 0]


def test_a_parameter_that_is_a_generator_serves_every_point():
    assert rows_of(define(lambda each, x: x in each, [iter([2, 1])], [1, 2]).matrix) == [(1, 1)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: define(lambda a, x: True, [0], [1, "1"]), "both be named '1'"),
        (lambda: define(lambda a, x: True, [0], [1, 1]), "given twice"),
        (lambda: define(lambda a, x: a & x, [6], [4]), "returned 4 for the parameter 6 and the point 4"),
        (lambda: define(lambda a, x: None, [6], [4]), "returned None"),
        (lambda: define(lambda a, x: [x], [6], [1]), r"returned \[1\]"),
        (lambda: define(lambda a, x: x, [0], [-1, 0]), "0 is mixed with -1"),
        (lambda: define(lambda x: True, [0], [1]), "function of 2 arguments"),
        (lambda: define(lambda a, x: True, [0], 5), "points must be a list"),
        (lambda: sets([[[1]]]), "cannot be in a set"),
        (lambda: sets([{1}], points=[1, True]), "equal as elements"),
        (lambda: sets([{1, 4}], points=[1]), "holds 4"),
        (lambda: sets(["01"]), "found the text"),
        (lambda: read_class([{1}, {}]), r"set\(\)"),
        (lambda: neighbourhoods([(1, 2, 3)]), "pair of vertices"),
        (lambda: cube(-1), "0 or more"),
        (lambda: read_class(lambda x: x), "classes.define"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(BadInput, match=message):
        make()


@pytest.mark.parametrize(("parameters", "points"), [(count(), range(10**4)), (range(10**9), [1]), ([1], cube(40))])
def test_huge_products_are_refused_before_any_call(parameters, points):
    with pytest.raises(TooLarge):
        define(lambda a, x: 1 / 0, parameters, points)


MINE = """\
from verifier.classes import cube, define
print("loaded")
def votes(n, Least=0):
    return define(lambda k, x: sum(x) >= k, range(Least, n + 1), cube(n))
def broken(n):
    return define(lambda k, x: 1 / x > k, [0], range(n))
def both():
    return lambda a, b: a and b
def labels():
    return lambda a, b: c
def nothing():
    pass
chain = [{1}, {1, 2}]
if __name__ == "__main__":
    raise SystemExit
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # so that the path is restored
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "typo.py").write_text("\ndef f(:\n")
    return tmp_path


def test_a_function_of_the_users_file(mine):
    code, data = run_json("count", "mine.py:votes:n=2,Least=1", "--sample", "mine.py:both")
    assert (code, data["value"]) == (0, "1")
    assert data["question"]["class"].startswith("mine.py:votes:n=2,Least=1 (2 concepts")
    _, data = run_json("table", "mine.py:votes:n=1..3", "mine.py:chain", "--only", "size")
    assert [row["parameters"]["size"]["value"] for row in data["rows"]] == ["2", "3", "4", "2"]
    (mine / "listed.csv").write_text(run("list", "mine.py:votes:n=2").stdout)
    assert rows_of(read_class("listed.csv").matrix) == [(1, 1, 1, 1), (0, 1, 1, 1), (0, 0, 0, 1)]


@pytest.mark.parametrize("command", ["queries", "margin", "fingerprint", "learn --target table:0111"])
def test_certificates_hold_the_rows(mine, command):
    assert run(*command.split(), "mine.py:votes:n=2", "--certificate", "proof.json").exit_code == 0
    (mine / "mine.py").unlink()
    assert "mine.py" not in (mine / "proof.json").read_text()
    assert run("recheck", "proof.json").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            "count mine.py:broken:n=2",
            "mine.py, line 6: ZeroDivisionError: division by zero for the parameter 0 and the",
        ),
        ("table mine.py:broken:n=0..2", "(in mine.py:broken:n=1)"),
        ("count parity:n=2 --sample mine.py:labels", "mine.py, line 10: NameError"),
        ("count typo.py:f", "typo.py, line 2: SyntaxError"),
        ("count mine.py:vote:n=2", "did you mean 'votes'"),
        ("count mine.py:votes", "it takes n, Least"),
        ("count mine.py:votes:n=1..2", "only `table` takes a range"),
        ("count mine.py:nothing", "returns nothing"),
        ("count mine.py", "as in mine.py:votes"),
        ("count other.py:f", "no such file"),
        ("queries mine.py:chain --certificate mine.py", "both an input and an output"),
    ],
)
def test_errors_are_shown_as_the_files(mine, arguments, message):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout if "table" not in arguments else "") == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_only_the_command_line_loads_code(mine):
    (mine / "mark.py").write_text("open('ran', 'w').close()\nchain = [{1}]\n")
    for ask in verifier.count, verifier.table:
        with pytest.raises(BadInput, match="only the command line"):
            ask("mark.py:chain")
    verifier.queries("parity:n=1", certificate="proof.json")
    proof = json.loads((mine / "proof.json").read_text())
    proof["question"]["class"] = "mark.py:chain"
    (mine / "proof.json").write_text(json.dumps(proof))
    assert run("recheck", "proof.json").exit_code != 0
    assert not (mine / "ran").exists()
    assert run("count", "mark.py:chain").exit_code == 0
    assert (mine / "ran").exists()
