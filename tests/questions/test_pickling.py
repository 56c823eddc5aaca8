"""Questions, results, answers and proofs are data, which the standard `pickle` carries to another process."""

import json
import pickle

import pytest

import verifier
from tests.checker.altering import FOLDER
from tests.checker.stored.make import REFUTED
from verifier.certificates.checking import check
from verifier.certificates.writing import to_data
from verifier.formats.inputs import read_class
from verifier.model.run import Run
from verifier.quantities.registry import PARAMETERS
from verifier.questions.settling import answer_to, settle, watching

PAIRS = "conjunction:n=2"
ROWS = "rows:0001,0010,0100,1000,0111"
EVEN = "automaton:a* 0>a 1>b; b 0>b 1>a"


def first_that_fits(history):
    return "rows:" + next(row for row in ("100", "010", "001") if all(row[int(x) - 1] == str(y) for x, y in history))


def is_small(concepts):
    return len(concepts) < 4


# A command, its arguments and options, and whether its answer has a proof.
COMMANDS = [
    ("list", [PAIRS], {}, False),
    ("count", ["dnf:n=2,terms=1"], {}, True),
    ("count", [PAIRS], {"approximate": True}, False),
    ("consistent", ["dnf:n=2"], {"sample": "table:0110", "unique": True}, True),
    ("consistent", ["circuit:n=2"], {"sample": "table:0110", "smallest": True}, True),
    ("consistent", ["threshold:n=2"], {"sample": "table:0001", "smallest": True}, True),
    ("consistent", ["dfa"], {"sample": EVEN, "smallest": True}, True),
    ("consistent", ["nfa"], {"sample": EVEN, "smallest": True}, True),
    ("consistent", [PAIRS], {"sample": "table:0110"}, True),
    ("fingerprint", [PAIRS], {}, True),
    ("fingerprint", [ROWS], {"worst_subclass": True}, True),
    ("queries", [PAIRS], {}, True),
    ("queries", [ROWS], {"hypotheses": "all", "membership": True}, True),
    ("learn", [PAIRS], {}, True),
    ("learn", [PAIRS], {"target": "table:0010"}, True),
    ("learn", [PAIRS], {"target": "table:0110"}, True),
    ("learn", [PAIRS], {"teacher": "adversary", "learner": "optimal"}, True),
    ("play", ["singletons:points=3", first_that_fits], {}, False),
    ("margin", [PAIRS], {"boost": True}, True),
    ("margin", ["threshold:n=2"], {}, True),
    ("margin", ["formula:x1 & (x2 | x3)"], {}, True),
    ("margin", [ROWS], {"basis": "rows:1111,0011,0101,0110"}, True),
    ("weight", ["decision-list:n=2"], {}, True),
    ("weight", ["formula:x1 & (x2 | x3)"], {}, True),
    ("weight", ["parity:n=2"], {"basis": "decision-list:n=2"}, True),
    ("csq_dim", [PAIRS], {"frontier": True, "effort": 0}, True),
    ("csq_dim", ["rows:111,110,101"], {"boolean": True, "distribution": "uniform"}, True),
    ("threshold_degree", ["symmetric:n=2"], {}, True),
    ("sign_rank", ["parity:n=2"], {}, True),
    ("tradeoff", ["parity:n=2"], {}, True),
    ("evolve", [PAIRS, "1/4"], {"fitness": "adversarial"}, True),
    ("evolve", ["conjunction:n=2,monotone=true", "1/4"], {"landscape": "valiant", "samples": 3}, True),
    ("profile", [PAIRS], {"only": "vc,eq,margin,weight"}, True),
    ("table", ["parity:n=1..2", ROWS], {"only": "vc", "claim": "eq > vc"}, True),
    ("refute", ["vc == littlestone", 4], {"jobs": 1}, True),
    ("refute", [is_small, 2], {"jobs": 1}, True),
    ("relations", ["vc,rtd", 2], {"jobs": 1}, True),
    ("find", ["vc > 1", 2], {"jobs": 1}, True),
    ("check", ["feldman/fact-a.2"], {"jobs": 1}, False),
    ("recheck", [FOLDER / "weight.json"], {}, False),
]


def carried(item):
    return pickle.loads(pickle.dumps(item))


def is_proved_after_pickling(ask):
    """Whether the last answer has a proof. Every answer on the way must say the same once it has been pickled."""
    answers = []
    with watching(lambda latest, _: answers.append(latest())):
        answers.append(ask())
    for answer in answers:
        copied = carried(answer)
        assert (str(copied), copied.to_json()) == (str(answer), answer.to_json())
        question, result = carried(answer.asked), carried(answer.result)
        assert answer_to(question, result, Run()).summary == answer.summary
    if (proof := answer.proof()) is None:
        return False
    assert carried(proof) == proof
    proved = check(json.loads(json.dumps(to_data(copied.proof())))).claims
    assert proved == dict(proof.values or {}) | ({} if proof.lower is None else {"": (proof.lower, proof.upper)})
    return True


def test_every_command_is_tried():
    asking = {name for name in dir(verifier) if name.islower()} - {"angluin_adversary", "latex", "plot"}
    assert {command for command, *_ in COMMANDS} == asking


@pytest.mark.parametrize(("command", "arguments", "options", "has_proof"), COMMANDS)
def test_a_command(command, arguments, options, has_proof):
    assert is_proved_after_pickling(lambda: getattr(verifier, command)(*arguments, **options)) == has_proof


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_parameter(name):
    question = PARAMETERS[name].ask(read_class(PAIRS))
    assert carried(question) == question
    is_proved_after_pickling(lambda: settle(question, Run()))


@pytest.mark.parametrize("text", REFUTED)
def test_a_class_that_has_been_used(text):
    concepts = read_class(text)
    tables, size = list(concepts.listing().matrix.tables()), verifier.count(concepts).value
    members = carried(list(concepts.listing().members()))
    assert list(carried(concepts).listing().matrix.tables()) == tables
    assert [member.table(concepts.table_domain) for member in members] == tables
    assert verifier.count(carried(concepts)).value == size
