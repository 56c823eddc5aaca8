"""The one family of exceptions."""

from __future__ import annotations

from collections.abc import Iterable

from verifier.checker.errors import BadInput as BadInput
from verifier.checker.errors import Rejected as Rejected
from verifier.checker.errors import TooLarge as TooLarge
from verifier.checker.errors import VerifierError as VerifierError

# The checker stands alone, so it defines the four that it raises. Tracebacks name them here, with the others.
for _error in (VerifierError, BadInput, TooLarge, Rejected):
    _error.__module__ = __name__

MACHINE_OUT_OF_MEMORY = "the machine ran out of memory"
"""How Python's own `MemoryError` is reported."""


class Fault(VerifierError):
    """A solver failed, or our own cross-check did. Never a verdict."""


class Stopped(VerifierError):
    """A limit on the work was reached. The public functions turn this into an answer with bounds."""


class OutOfTime(Stopped):
    """The time limit passed."""


class OutOfMemory(Stopped):
    """The memory limit was reached."""


class TooLargeForMemory(TooLarge, OutOfMemory):
    """A job is estimated to pass the memory limit. An engine may try another way; otherwise the answer is bounds."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> BadInput:
    """The error for a misspelt name, with the nearest known one."""
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(name.lower(), choices, n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices) or 'nothing'}"
    return BadInput(f"unknown {kind} {name!r}; {hint}")
