"""Timing whole processes, and the shape of a job."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import eq
from pathlib import Path
from random import Random


@dataclass(frozen=True)
class Case:
    """One input, with the command lines that put it to the product and to the peer."""

    label: str
    ours: list
    """The arguments of `verifier`."""
    peer: list
    """A script in peers/, and its arguments. Its last line is JSON: the `value`, and the `seconds` of solving alone."""
    agree: Callable = eq
    """Compares the two values, as text."""
    value_of: str | None = None
    """The parameter that holds our value, if the answer is a profile."""


@dataclass(frozen=True)
class Job:
    """A row of the table: cases on which the product should be `target` times as fast as the peer."""

    name: str
    peer: str
    target: int
    cases: Callable[[Random, Path], Iterator[Case]]
    """Takes a seeded generator, and a folder for input files."""


@dataclass(frozen=True)
class Measurement:
    """What a process answered, with its wall time and peak memory."""

    answer: dict | None
    """None if the process was stopped."""
    seconds: float
    mebibytes: int


def measure(command, patience):
    """The measurement of a command whose last line is JSON. It is stopped after `patience` seconds."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=output, start_new_session=True)
        timer = threading.Timer(patience, os.killpg, [child.pid, 9])
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        lines = output.read().splitlines()
    if seconds < patience and not lines:
        raise SystemExit(f"{' '.join(map(str, command))} failed with exit code {child.returncode}")
    return Measurement(json.loads(lines[-1]) if seconds < patience else None, seconds, usage.ru_maxrss // 1024)


def verifier(*arguments, patience=600):
    """The measurement of the `verifier` command with these arguments."""
    return measure([sys.executable, "-m", "verifier", *arguments, "--json"], patience)
