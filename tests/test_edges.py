"""The smallest questions through every command, and answers that repeat."""

import inspect
import math
import os
import subprocess
import sys
from fractions import Fraction as F

import numpy as np
import pytest

import verifier

NO = "no"
INF = math.inf
COMMANDS = {
    "count": (verifier.count, {"sample": {}}),
    "consistent": (verifier.consistent, {"sample": {}}),
    "smallest": (verifier.consistent, {"sample": {}, "smallest": True}),
    "fingerprint": (verifier.fingerprint, {}),
    "subclass": (verifier.fingerprint, {"worst_subclass": True}),
    "learn": (verifier.learn, {}),
    "queries": (verifier.queries, {}),
    "membership": (verifier.queries, {"membership": True}),
    "margin": (verifier.margin, {}),
    "weight": (verifier.weight, {}),
    "csq-dim": (verifier.csq_dim, {}),
    "tradeoff": (verifier.tradeoff, {}),
}
VALUES = {  # in the order of the commands
    "conjunction:n=0": (2, 0, 0, F(1, 2), F(1, 2), 2, 2, 2, 1, 1, 1, 1),
    "decision-tree:n=1,leaves=0": (0, INF, INF, NO, NO, 0, 0, 0, INF, 0, 0, 0),
    "table:0110": (1, 0, 0, 1, NO, 1, 1, 1, 0, INF, 1, 1),
    "dnf:n=2,terms=0": (1, 0, 0, 1, NO, 1, 1, 1, 1, 1, 1, 1),
    "circuit:n=1,gates=0": (4, 0, 0, F(1, 2), F(1, 2), 3, 3, 3, 1, 1, 2, 2),
}
MISSING = {"hypotheses": "conjunction:n=1,monotone=true"}
NONE = {"hypotheses": np.zeros((0, 2))}
EVERY_WORD, EMPTY_WORD_ALONE = "automaton:a* 0>a 1>a", "automaton:a* 0>b 1>b; b 0>b 1>b"
CASES = [
    *((name, text, {}, value) for text, row in VALUES.items() for name, value in zip(COMMANDS, row, strict=True)),
    *((name, "conjunction:n=1", MISSING, INF) for name in ("learn", "queries", "membership")),
    *((name, "rows:01,10", NONE, 0) for name in ("fingerprint", "subclass")),
    ("fingerprint", "conjunction:n=1", MISSING, F(1, 2)),
    ("subclass", "conjunction:n=1", MISSING, 0),
    ("learn", "conjunction:n=1", MISSING | {"target": "table:10"}, INF),
    ("learn", "dfa:states=1,length=0", {}, 2),
    ("learn", "dfa", {"target": EVERY_WORD}, 2),
    *(("smallest", text, {}, 1) for text in ("dfa", "nfa", "threshold:n=0", "decision-tree:n=0")),
    *(("smallest", text, {"sample": {"": 1}}, 1) for text in ("dfa", "nfa", "cfg:length=1", "dnf:n=0")),
    *(("smallest", text, {"sample": {"": 1}}, INF) for text in ("dfa:states=0", "cfg:length=1,rules=0")),
    ("csq-dim", "parity:n=2", {"distribution": [1, 0, 0, 1]}, 2),
    ("csq-dim", "parity:n=2", {"distribution": [0, 0, 0, 1], "boolean": True}, 1),
]


@pytest.mark.parametrize(("name", "concepts", "options", "value"), CASES)
def test_values_with_and_without_a_certificate(name, concepts, options, value, tmp_path):
    ask, usual = COMMANDS[name]
    answers = [ask(concepts, **usual | options)]
    if "certificate" in inspect.signature(ask).parameters:
        answers.append(ask(concepts, **usual | options, certificate=(file := tmp_path / "c.json")))
        if value != NO and (name != "learn" or file.exists()):
            answers.append(verifier.recheck(file))
    for answer in answers:
        assert (NO if answer.no and answer.value is None else answer.value) == value
        assert answer.summary in str(answer)


@pytest.mark.parametrize("text", VALUES)
def test_commands_without_one_value(text, tmp_path):
    values = dict(zip(COMMANDS, VALUES[text], strict=True))
    assert len(verifier.list(text).rows) == values["count"]
    same = {"size": "count", "eq": "queries", "eq_mq": "membership", "csq_dim": "csq-dim"}
    parameters = verifier.profile(text).parameters
    assert {name: parameters[name].value for name in same} == {name: values[key] for name, key in same.items()}
    (file := tmp_path / "instance.toml").write_text(f'class = "{text}"')
    # Some statements are about two concepts or more, and a check that sees no case does not hold.
    assert verifier.check(instance=file).verdict == ("holds" if values["count"] > 1 else "unknown")


@pytest.mark.parametrize(
    ("concepts", "options"),
    [
        ("conjunction:n=0", {}),
        ("dnf:n=2,terms=0", {}),
        ("threshold:n=1,weight=0", {}),
        ("conjunction:n=1", {"distribution": [1, 0]}),
    ],
)
def test_evolution(concepts, options):
    assert F(3, 4) <= verifier.evolve(concepts, epsilon="1/4", **options).value <= 1


def test_the_empty_word_as_a_counterexample():
    assert verifier.learn("dfa", target=EVERY_WORD).rounds[0]["counterexample"] == "ε"


@pytest.mark.parametrize(
    ("concepts", "target", "options"),
    [
        ("dfa:states=1", EMPTY_WORD_ALONE, {}),
        (np.zeros((0, 2)), "rows:01", {}),
        ("threshold:n=2", "table:0110", {}),
        ("dnf:n=2,terms=0", "table:1111", {"hypotheses": "all"}),
    ],
)
def test_a_target_outside_the_class_is_certified(concepts, target, options, tmp_path):
    answer = verifier.learn(concepts, target=target, certificate=(file := tmp_path / "c.json"), **options)
    assert (answer.no, answer.certificate) == (True, str(file))
    rechecked = verifier.recheck(file)
    assert (rechecked.kind, rechecked.value) == ("smallest", INF)
    assert rechecked.certified_question["sample"] == answer.sample


def test_a_sample_that_leaves_no_shares_is_certified(tmp_path):
    assert verifier.fingerprint("conjunction:n=2", sample="hex:6", certificate=tmp_path / "c.json").no
    assert verifier.recheck(tmp_path / "c.json").value == INF


ONE_OF_EACH_SEARCH = "smallest-dfa count-refuted worst-run queries weight csq-dim evolve-all profiles find"


@pytest.mark.parametrize("names", [ONE_OF_EACH_SEARCH, pytest.param("", marks=pytest.mark.slow)], ids=["some", "all"])
def test_answers_and_certificates_repeat_whatever_the_hash_seed(names, tmp_path):
    script = """
import pathlib, sys, verifier
from tests.checker.stored.make import QUESTIONS
for ask, concepts, options in map(QUESTIONS.get, sys.argv[1:] or QUESTIONS):
    print(ask(concepts, certificate="c.json", **options).to_json(), pathlib.Path("c.json").read_text("utf-8"))
for answer in (
    verifier.list("nfa:states=2,length=1"),
    verifier.count("dnf:n=4,terms=2", approximate=True, engine="sat", tolerance=3, seed=3),
    verifier.learn("dfa", target="automaton:a* 0>b 1>a; b 0>c 1>b; c 0>a 1>b", teacher="random", seed=3),
    verifier.evolve("conjunction:n=1", epsilon="1/4", simulate=True, runs=3, seed=3),
    verifier.profile("conjunction:n=2"),
    verifier.check("gavalda/p1", instance="small.toml" if sys.argv[1:] else None, seed=3),
    verifier.refute("vc == littlestone", points=3, seed=3),
):
    print(answer, answer.to_json())
"""
    usual = os.environ | {"PYTHONPATH": os.path.dirname(os.path.dirname(__file__)), "PYTHONUTF8": "1"}
    (tmp_path / "small.toml").write_text('class = "conjunction:n=1"')
    command = [sys.executable, "-c", script, *names.split()]
    first, second = (
        subprocess.check_output(command, cwd=tmp_path, env=usual | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first.splitlines() == second.splitlines()
