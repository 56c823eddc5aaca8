import inspect
from dataclasses import dataclass

import pytest

import verifier
from tests.helpers import memory_limit, run, run_json
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.errors import BadInput, Fault, TooLarge
from verifier.model.memory import default_limit, read_size, show_size
from verifier.model.run import Run, tick
from verifier.questions.question import Question
from verifier.questions.settling import settle


@pytest.mark.parametrize(
    ("size", "count"), [("500M", 500 << 20), ("4g", 4 << 30), ("1.5 GiB", 3 << 29), ("2kb", 2048), (77, 77), ("9B", 9)]
)
def test_sizes(size, count):
    assert read_size(size) == count == read_size(show_size(count))


@pytest.mark.parametrize("size", ["", "0", "-1G", "lots", "4X", "1e9", "0.0001K"])
def test_what_is_no_size(size):
    with pytest.raises(BadInput, match="such as 500M"):
        read_size(size)


@dataclass(frozen=True)
class Scripted(Question):
    search: object

    def narrow(self, run):
        return self.search()

    def echo(self, run):
        return {}


def at_least(value):
    return Result(Bound(value, Ground.WITNESS), UNBOUNDED)


def growing():
    kept = []
    for megabytes in range(600):
        yield at_least(megabytes)
        kept.append(b"x" * 2**20)
        tick()


def test_a_question_is_not_charged_for_what_its_caller_holds():
    held = b"x" * 2**27
    answer = settle(Scripted(growing), Run.start(memory_limit="64M"))
    assert answer.stopped == "the memory limit of 64M was reached"
    assert 20 < answer.lower < 600
    del held


@pytest.mark.parametrize(("error", "raised"), [(MemoryError, Fault), (Fault, Fault), (TooLarge, TooLarge)])
def test_an_error_carries_the_bounds_so_far(error, raised):
    def failing():
        yield from map(at_least, (0, 5))
        raise error("it broke")

    with pytest.raises(raised) as caught:
        settle(Scripted(failing), Run())
    assert (caught.value.answer.lower, caught.value.answer.stopped) == (5, str(caught.value))


def test_every_function_with_a_time_limit_has_a_memory_limit():
    functions = [getattr(verifier, name) for name in dir(verifier) if name.islower()]
    limited = [inspect.signature(function).parameters.keys() for function in functions]
    assert {"memory_limit" in names for names in limited if "time_limit" in names} == {True}
    assert "memory limit of 8M" in verifier.fingerprint("threshold:n=6", memory_limit="8M").stopped


def test_a_memory_limit_makes_no_estimate_of_an_exact_answer():
    answer = verifier.fingerprint("threshold:n=6", memory_limit="64M")
    assert (answer.status, answer.lower, answer.upper) == ("bounds", 0, 1)


def test_a_run_knows_its_memory_limit():
    assert Run.start(memory_limit="3M").memory_limit == 3 << 20
    assert Run.start().memory_limit == Run().memory_limit == default_limit()


@pytest.mark.parametrize(
    ("question", "job"),
    [
        (["list", "parity:n=15", "--engine", "enumerate"], "listing parity"),
        (["margin", "formula:x11", "--basis", "parity"], "the linear program"),
        (["evolve", "singletons:points=4000", "--epsilon", "1/4"], "every target"),
    ],
)
def test_a_job_that_a_higher_limit_would_allow_ends_in_bounds_before_it_starts(question, job):
    code, answer = run_json(*question, "--memory-limit", "200M")
    assert (code, answer["status"]) == (3, "bounds")
    assert job in answer["stopped"]
    assert answer["stopped"].endswith("raise --memory-limit")


def test_a_job_that_the_machine_has_no_room_for_is_refused():
    result = run("margin", "formula:x18", "--basis", "parity", "--memory-limit", "1G")
    assert result.exit_code == 2
    assert result.output.endswith("needs about 2T, past the memory limit of 1G; use a smaller basis\n")


def test_the_solver_takes_over_from_a_listing_with_no_room():
    with memory_limit(1000):
        assert "listing" in verifier.count("dnf:n=3,terms=2", engine="enumerate").stopped
        answer = verifier.count("dnf:n=3,terms=2")
    assert answer.value == verifier.count("dnf:n=3,terms=2").value
    assert answer.bounds[1].ground == Ground.SOLVER
