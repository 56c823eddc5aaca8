"""Wrong types are bad input, and a user's script passes a strict type check."""

import inspect
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

import verifier
from verifier import classes

CLASS = {"concepts": "conjunction:n=1"}
NEEDED = {
    **dict.fromkeys(["angluin_adversary", "count", "csq_dim", "fingerprint", "learn", "list", "margin"], CLASS),
    **dict.fromkeys(
        ["profile", "queries", "tradeoff", "sign_rank", "threshold_degree", "weight", "closure", "dual"], CLASS
    ),
    "check": {},
    "consistent": CLASS | {"sample": "table:01"},
    "evolve": CLASS | {"epsilon": "1/2"},
    "latex": {},
    "play": CLASS | {"learner": lambda history: "table:01"},
    "plot": {"answer": verifier.count("rows:0")},
    "recheck": {"file": "c.json"},
    "refute": {"claim": "vc >= 0", "points": 1},
    "restriction": CLASS | {"points": ["0"]},
}


@pytest.mark.parametrize("name", NEEDED)
def test_every_argument_refuses_a_wrong_type(name):
    function = getattr(classes if name in classes.__all__ else verifier, name)
    for parameter in inspect.signature(function).parameters.values():
        unnamed = [object()] if parameter.kind is parameter.VAR_POSITIONAL else []
        with pytest.raises(verifier.BadInput, match="object"):
            function(*unnamed, **NEEDED[name] | ({} if unnamed else {parameter.name: object()}))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: verifier.queries("rows:01", membership="no"), "membership must be True or False, not 'no'"),
        (lambda: verifier.profile("rows:01", effort=True), "effort must be an integer"),
        (lambda: verifier.profile("rows:01", only=[None]), "unknown parameter"),
        (lambda: verifier.play("rows:01", lambda: "rows:01"), "learner must be a function of 1 argument"),
        (lambda: verifier.queries("rows:01", certificate="a\0b"), "null character"),
        (lambda: verifier.File(3), "by its path"),
    ],
)
def test_messages(ask, message):
    with pytest.raises(verifier.BadInput, match=message):
        ask()


def test_numbers_of_other_libraries_are_numbers():
    answer = verifier.count("all:n=1", approximate=np.True_, seed=np.int64(1), tolerance=Decimal("0.5"))
    assert (answer.status, answer.value) == ("estimate", 4)


SCRIPT = """
from fractions import Fraction
from pathlib import Path

import verifier
from verifier.classes import dual, zoo
from verifier.extend import register_parameter

def guess(history: list[tuple[str, int]]) -> str | verifier.Membership:
    return "rows:01"

register_parameter("rows", lambda concepts: len(concepts))
answer: verifier.Answer = verifier.queries(dual(zoo()["warmuth"].rows), certificate=Path("c.json"), time_limit=1)
enough: bool = answer.value is not None and answer.value > Fraction(1, 2)
verifier.play([[0, 1]], guess)
verifier.refute(lambda c: c.vc <= c.littlestone, points=2)
verifier.evolve("conjunction:n=2", 0.25, distribution=[1, 2, 3, 4])
verifier.plot(verifier.list("rows:01")).savefig("c.pdf")
verifier.querys("rows:01")  # type: ignore[attr-defined]
verifier.queries("rows:01", membership="no")  # type: ignore[arg-type]
"""


@pytest.mark.slow
def test_a_script_passes_strict_mypy(tmp_path):
    """Strict mode also fails on an `ignore` that is not needed."""
    (script := tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", script]
    run = subprocess.run(command, cwd=Path(verifier.__file__).parent.parent, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_the_modules_for_users_need_no_import_of_their_own():
    script = "import verifier; print(verifier.count(verifier.classes.sets([{1}, {1, 2}])).value, verifier.extend.Run)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).startswith("2 ")
