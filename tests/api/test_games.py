import json
import math
from fractions import Fraction
from itertools import count
from types import SimpleNamespace

import numpy as np
import pydot
import pytest

import verifier
from tests.brute import games as brute
from tests.helpers import as_rows, run, run_json
from tests.matrices import WARMUTH
from verifier.model.domain import Words
from verifier.model.errors import OutOfTime
from verifier.model.matrix import Matrix
from verifier.model.run import Run, current_run
from verifier.questions.settling import watching

KNOWN = [
    *((f"conjunction:n={n}", None, n + 2) for n in (2, 3, 4, 5)),
    ("threshold:n=3", None, 7),
    ("decision-list:n=3", None, 7),
    ("decision-list:n=4", None, 11),
    ("dfa:states=2,length=2", None, 6),
    ("dfa:states=2,length=3", None, 7),
    ("dfa:states=2,length=3", "dfa:states=3", 6),
    ("dfa:states=3,length=3", None, 11),
    ("singletons:points=8", None, 8),
    ("singletons:points=8", "all", 2),
    (as_rows(WARMUTH), None, 4),
]


@pytest.mark.parametrize(("concepts", "hypotheses", "value"), KNOWN)
def test_known_values(concepts, hypotheses, value):
    assert verifier.queries(concepts, hypotheses=hypotheses).value == value


@pytest.mark.parametrize(
    ("concepts", "options", "value"),
    [
        ("conjunction:n=6", {}, 8),
        ("threshold:n=4", {}, 10),
        ("dnf:n=4,terms=2", {}, 10),
        ("singletons:points=1200", {}, 1200),
        ("singletons:points=70", {"membership": True}, 70),
        ("half-intervals:points=100", {"hypotheses": "all"}, 7),
        ("all:n=3", {}, 9),
        ("conjunction:n=2", {"engine": "sat"}, 4),
        ("formula:x1", {}, 1),
        (np.zeros((0, 3)), {}, 0),
        ("threshold:n=2", {"hypotheses": "conjunction"}, math.inf),
        ("threshold:n=2", {"hypotheses": "conjunction", "membership": True}, math.inf),
    ],
)
def test_values_are_certified(concepts, options, value, tmp_path):
    assert verifier.queries(concepts, certificate=tmp_path / "c.json", **options).value == value
    assert verifier.recheck(tmp_path / "c.json").value == value


def test_membership_queries_can_help():
    """Two points give the address of the one other point that is true."""
    rows = [(k >> 1, k & 1, *(int(k == j) for j in range(4))) for k in range(4)]
    values = [verifier.queries(rows, membership=membership) for membership in (False, True)]
    assert [answer.value for answer in values] == [brute.queries(rows, rows, 6, m) for m in (False, True)] == [4, 3]
    assert values[1].first_membership_query in ("1", "2")


@pytest.mark.parametrize("ask", [verifier.queries, lambda c, **o: verifier.fingerprint(c, worst_subclass=True, **o)])
def test_bounds_hold_wherever_time_runs_out(ask, tmp_path, monkeypatch):
    value, seen = ask("dfa:states=2,length=3").value, set()
    for allowed in (2**k for k in range(14)):

        def tick(ticks=count(), allowed=allowed):  # noqa: B008
            if current_run().seconds_left < math.inf and next(ticks) == allowed:
                raise OutOfTime

        monkeypatch.setattr(Run, "tick", lambda _: tick())
        answer = ask("dfa:states=2,length=3", time_limit=1000, certificate=tmp_path / "c.json")
        assert answer.lower <= value <= answer.upper
        if not answer.certificate.startswith("not written"):
            proved = verifier.recheck(tmp_path / "c.json", time_limit=math.inf)
            assert proved.lower <= answer.lower
            assert proved.upper == answer.result.as_searched.upper.value
            seen.add("bounds" if answer.result.as_searched.value is None else "exact")
    assert seen == {"bounds", "exact"}


def test_the_command_and_its_drawings(tmp_path):
    (tmp_path / "class.csv").write_text('"a""];x",b\\,c\n1,0,0\n0,1,0\n0,0,1\n1,1,0\n0,0,0\n')
    files = {player: tmp_path / f"{player}.dot" for player in ("learner", "adversary")}
    options = [part for player, path in files.items() for part in (f"--{player}-dot", path)]
    for concepts in "threshold:n=3", tmp_path / "class.csv":
        code, answer = run_json("queries", concepts, *options, "--certificate", tmp_path / "c.json")
        assert (code, answer["counterexamples"]) == (0, int(answer["value"]) - 1)
        evidence = json.loads((tmp_path / "c.json").read_text("utf-8"))["evidence"]
        for player, path in files.items():
            (graph,) = pydot.graph_from_dot_data(path.read_text("utf-8"))
            nodes = evidence[player]["nodes"]
            drawn = {node.get_name() for node in graph.get_nodes() if not node.get_name().startswith("end")}
            assert drawn == {"node", "edge", *(f"n{number}" for number in range(len(nodes)))}
            arrows = {(edge.get_source(), edge.get_destination()) for edge in graph.get_edges()}
            assert arrows >= {(f"n{k}", f"n{r[1]}") for k, node in enumerate(nodes) for r in node["replies"] if r[1:]}


def test_nothing_is_drawn_without_a_strategy(tmp_path):
    answer = verifier.queries("rows:01,10", hypotheses="rows:01", learner_dot=tmp_path / "l.dot")
    assert (str(answer.concept), answer.learner_dot[:11]) == ("rows:10", "not written")
    assert not (tmp_path / "l.dot").exists()


def test_a_drawing_keeps_to_the_time_limit(tmp_path, monkeypatch):
    def end_of_time(latest, final):
        if final:
            monkeypatch.setattr("verifier.model.run.time", SimpleNamespace(monotonic=count(10**12, 2).__next__))

    with watching(end_of_time):
        answer = verifier.queries("threshold:n=3", time_limit=1000, learner_dot=tmp_path / "l.dot")
    assert (answer.value, answer.learner_dot) == (7, "not written: the time limit was reached")
    assert not (tmp_path / "l.dot").exists()


def test_exit_codes(tmp_path):
    assert run("queries", "conjunction:n=3", "--time-limit", 0).exit_code == 3
    assert run("queries", "dfa:states=2").exit_code == 2
    assert run("queries", "conjunction:n=2", "--learner-dot", tmp_path / "no" / "l.dot").exit_code == 2
    assert run("fingerprint", "formula:x1", "--worst-subclass").exit_code == 1


def test_the_worst_subclass_and_a_fingerprint_for_each_hypothesis(tmp_path):
    for seed in range(30):
        concepts, hypotheses = brute.random_pair(seed, 4, 10)
        sample = {"2": concepts[0][1]} if seed % 2 else {}
        fitting = [c for c in concepts if not sample or c[1] == sample["2"]]
        options = {"hypotheses": hypotheses, "sample": sample or None, "certificate": tmp_path / "c.json"}
        answer = verifier.fingerprint(concepts, worst_subclass=True, **options)
        if len(fitting) < 2:
            assert answer.no
            continue
        assert answer.value == brute.worst_share(fitting, hypotheses) == verifier.recheck(tmp_path / "c.json").upper
        for hypothesis in hypotheses:
            x = int(answer.fingerprint_points["".join(map(str, hypothesis))]) - 1
            assert sum(c.label(x) == hypothesis[x] for c in answer.subclass) <= answer.value * len(answer.subclass)


def test_worst_subclasses_too_many_to_try():
    assert run_json("fingerprint", "singletons:points=40", "--worst-subclass")[1]["value"] == "1/40"
    assert verifier.fingerprint("conjunction:n=5", hypotheses="all", worst_subclass=True).value == Fraction(1, 2)
    answer = verifier.fingerprint("dfa:states=2,length=3", hypotheses="dfa:states=3", worst_subclass=True)
    words = Words.numbered(2, 3)
    subclass = Matrix.from_tables(words, [member.table(words) for member in answer.subclass])
    assert verifier.fingerprint(subclass, hypotheses="dfa:states=3").value == answer.value


def test_a_drawing_that_cannot_be_written_keeps_the_answer(tmp_path):
    path = tmp_path / "l.dot"
    with watching(lambda *_: path.mkdir(exist_ok=True)), pytest.raises(verifier.BadInput) as refusal:
        verifier.queries("singletons:points=3", learner_dot=path)
    assert refusal.value.answer.value == 3
