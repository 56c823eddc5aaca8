"""A short file that asks for long work is refused, with the limit that it passes."""

import json
import subprocess
import sys

import pytest

import verifier
from tests.checker.altering import read_stored, rechecked
from verifier.model.run import current_run

HUGE = {"domain": {"n": 24}, "class": "formula:x1", "hypotheses": "all"}
BYTES = {"domain": {"n": 3}, "class": "all", "distribution": {"000": "1"}, "boolean": 1}
EIGENVALUE = {"upper": {"functions": ["1" * 8]}, "lower": [{"by": "correlations", "eigenvalue": "255"}]}


def certificate_of(kind, question, evidence):
    return {"format": 1, "kind": kind, "question": question, "value": "1", "evidence": evidence}


def one_far_from_the_end(distance):
    """An NFA whose DFA has 2^distance states."""
    steps = "".join(f"q{step} 0>q{step + 1} 1>q{step + 1}; " for step in range(1, distance))
    return f"automaton:s 0>s 1>s 1>q1; {steps}q{distance}*"


@pytest.mark.parametrize(
    ("certificate", "limit"),
    [
        (certificate_of("fingerprint", HUGE | {"sample": {}}, {}), "CHECKED_POINTS"),
        (
            certificate_of("worst-subclass", HUGE | {"sample": {}}, {"subclass": [], "fingerprints": []}),
            "CHECKED_POINTS",
        ),
        (certificate_of("queries", HUGE | {"membership": 0}, {}), "CHECKED_POINTS"),
        (certificate_of("csq-dim", BYTES, EIGENVALUE), "ELIMINATION_ROWS"),
        (certificate_of("tradeoff", {"domain": {"n": 8}, "class": "dnf:terms=3"}, {}), "LISTING"),
    ],
)
def test_work_past_a_limit_is_refused_before_it_starts(certificate, limit, tmp_path):
    with pytest.raises(verifier.TooLarge, match=f"VERIFIER_MAX_{limit}"):
        rechecked(certificate, tmp_path)


def test_work_that_nothing_foretells_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_RECHECK_SECONDS", "1")
    parts = dict.fromkeys(["class", "hypotheses", "target"], one_far_from_the_end(40))
    question = {"domain": {"letters": ["0", "1"], "length": None}, **parts}
    with pytest.raises(verifier.TooLarge, match="VERIFIER_MAX_"):
        rechecked(certificate_of("run", question, {"queries": [0], "counterexamples": [], "member": 0}), tmp_path)


def test_a_time_limit_of_the_caller_takes_the_place_of_the_default(tmp_path, monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_RECHECK_SECONDS", "0")
    certificate = read_stored("queries")
    with pytest.raises(verifier.TooLarge, match="VERIFIER_MAX_RECHECK_SECONDS"):
        rechecked(certificate, tmp_path)
    assert rechecked(certificate, tmp_path, time_limit=600).accepted
    assert rechecked(certificate, tmp_path, time_limit=0).accepted is None
    with current_run().within(0).active():
        assert rechecked(certificate, tmp_path).accepted is None


def test_ctrl_c_leaves_the_file_neither_accepted_nor_rejected(tmp_path):
    """The signal comes from within the check, which would otherwise run until its limit."""
    parts = dict.fromkeys(["class", "hypotheses", "target"], one_far_from_the_end(40))
    question = {"domain": {"letters": ["0", "1"], "length": None}, **parts}
    certificate = certificate_of("run", question, {"queries": [0], "counterexamples": [], "member": 0})
    (file := tmp_path / "c.json").write_text(json.dumps(certificate))
    script = """
import os, signal
from verifier.checker.limits import WATCHDOGS
from verifier.cli.main import main
def interrupt():
    WATCHDOGS.remove(interrupt)
    os.killpg(0, signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
WATCHDOGS.append(interrupt)
main()
"""
    command = [sys.executable, "-c", script, "recheck", file, "--json", "--export", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, start_new_session=True)
    assert (done.returncode, done.stderr, json.loads(done.stdout)["accepted"]) == (130, "", None)
    assert not (tmp_path / "check.py").exists()
