import itertools
import math
import time

import pytest

import verifier
from tests.helpers import as_rows, run, run_json
from tests.matrices import WARMUTH
from verifier.classes import union
from verifier.extend import register_parameter
from verifier.model.bounds import Ground, Result
from verifier.model.run import current_budget, current_run, tick
from verifier.quantities.profile import parameter_names
from verifier.questions.settling import watching


def test_a_class_of_the_zoo_is_a_class_string():
    code, data = run_json("profile", "zoo:warmuth", "--only", "vc,rtd")
    values = {name: answer["value"] for name, answer in data["parameters"].items()}
    assert (code, values) == (0, {"size": "10", "points": "5", "vc": "2", "rtd": "3"})
    assert verifier.count(union("zoo:warmuth", WARMUTH)).value == 10


def test_json_has_a_whole_answer_for_every_name():
    code, data = run_json("profile", "conjunction:n=2")
    assert (code, data["status"], list(data["parameters"])) == (0, "exact", list(parameter_names(None)))
    assert all(
        answer["value"] == answer["lower"] == answer["upper"] is not None for answer in data["parameters"].values()
    )
    assert {name: data["parameters"][name]["value"] for name in ("size", "points", "eq", "boolean_csq_dim")} == {
        "size": "10",
        "points": "4",
        "eq": "4",
        "boolean_csq_dim": "3",
    }
    assert set(data["parameters"]["vc"]["shattered"]) <= {"00", "01", "10", "11"}


def test_the_table():
    result = run("profile", as_rows(WARMUTH), "--only", "vc, rtd")
    rows = [line.split()[:2] for line in result.stdout.split("\n\n")[1].splitlines()]
    assert rows == [["parameter", "value"], ["size", "10"], ["points", "5"], ["vc", "2"], ["rtd", "3"]]


def test_undefined_is_settled():
    code, data = run_json("profile", "rows:01", "--only", "fingerprint")
    assert (code, data["parameters"]["fingerprint"]["value"]) == (0, None)
    assert "fewer than two" in data["parameters"]["fingerprint"]["undefined"]
    assert "undefined" in run("profile", "rows:01", "--only", "fingerprint").stdout


def test_the_empty_class(tmp_path):
    (path := tmp_path / "empty.csv").write_text("a,b\n")
    found = verifier.profile(path).parameters
    assert (found["vc"].value, found["rtd"].value, found["min_teaching"].value) == (-1, 0, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rows:01", "--only", "vcc"], "did you mean 'vc'"),
        (["rows:01", "--only", ""], "unknown parameter"),
        (["rows:01", "--effort", "0"], "effort"),
        (["dfa:states=2"], "length"),
    ],
)
def test_bad_input(arguments, cause):
    result = run("profile", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_spent_budget_holds_up_nothing(monkeypatch):
    monkeypatch.setattr("verifier.model.run.STEPS_PER_EFFORT", 5000)
    code, data = run_json("profile", "threshold:n=4", "--only", "eq,graph_degree")
    assert (code, data["status"], data["parameters"]["graph_degree"]["value"]) == (3, "bounds", "16")
    assert "budget" in data["parameters"]["eq"]["stopped"]
    assert verifier.profile("threshold:n=4", only=["eq"], effort=10**4).parameters["eq"].value == 10


def test_time_is_shared_and_what_is_left_goes_to_those_cut_short(monkeypatch):
    now = itertools.count()
    monkeypatch.setattr("verifier.model.run.time", type("Ticks", (), {"monotonic": staticmethod(now.__next__)}))

    def lasting(ticks):
        def results(concepts):
            yield Result.at_least(1, 3, dict)
            for _ in range(ticks):
                tick()
            yield Result.exactly(2, Ground.EXHAUSTION)

        return results

    quick = {f"quick{number}": lasting(1) for number in range(18)}
    added = {"endless": lasting(10**9), "long": lasting(2000), **quick}
    for name, function in added.items():
        register_parameter(name, function)
    found = verifier.profile("rows:01", only=added, time_limit=10_000).parameters
    found = {name: found[name] for name in added}
    assert [name for name, answer in found.items() if answer.value != 2] == ["endless"]
    assert (found["endless"].lower, found["endless"].upper) == (1, 3)


def test_no_time_at_all():
    answer = verifier.profile("threshold:n=3", time_limit=0)
    assert answer.status == "bounds"
    assert answer.parameters["eq"].lower <= 7 <= answer.parameters["eq"].upper


def test_an_interruption_keeps_what_is_known_and_leaves_no_limit_behind():
    def interrupt(answer, final):
        if answer().parameters["vc"].lower > 0:
            raise KeyboardInterrupt

    with pytest.raises(verifier.Interrupted) as caught, watching(interrupt):
        verifier.profile("threshold:n=3", time_limit=1000)
    assert caught.value.answer.parameters["size"].value == 104
    assert current_budget() is not current_budget()
    del caught
    assert current_run().seconds_left == math.inf


def test_one_parameter_at_the_memory_limit_does_not_end_the_others():
    def greedy(matrix):
        yield Result.at_least(1, 3, dict)
        hoard = []
        while True:
            hoard.append(b"x" * 2**20)
            tick()

    register_parameter("greedy", greedy)
    register_parameter("later", lambda matrix: time.sleep(0.02) or tick() or 7)
    found = verifier.profile("rows:01", only="greedy,later", memory_limit="100M").parameters
    assert (found["greedy"].upper, found["later"].value) == (3, 7)
    assert "memory limit" in found["greedy"].stopped
