"""What is checked before a job starts: the stated limits on input and on work, and the memory that it will take.

Each stated limit is raised by its environment variable, and memory by the run's memory limit.
"""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import replace

from verifier.checker import limits
from verifier.model.errors import TooLarge, TooLargeForMemory
from verifier.model.memory import default_limit, show_size
from verifier.model.run import current_run

_WORTH_RAISING = 16
"""A job that is more times than this past a limit would meet another, or outgrow the machine."""

_ALWAYS_FITS = 2**26
"""Bytes that any default memory limit has room for, so that a short command need not find out what that is."""


def fits_in_memory(peak_bytes: int) -> bool:
    """Whether so many bytes are within the current run's memory limit."""
    run = current_run()
    if peak_bytes <= _ALWAYS_FITS and not (run.memory and run.memory.limit):
        return True
    return peak_bytes <= run.memory_limit


def check_memory(peak_bytes: int, job: str, instead: str = "") -> None:
    """Raises `TooLarge` if the estimated peak of `job` is past the memory limit. `instead` names a way that works.

    A job that the machine has room for under a higher limit raises `TooLargeForMemory`, and so ends in bounds.
    """
    if fits_in_memory(peak_bytes):
        return
    limit = show_size(current_run().memory_limit)
    amount = show_size(peak_bytes) if peak_bytes < 2**50 else f"2^{peak_bytes.bit_length() - 1} bytes"
    cause = f"{job} needs about {amount}, past the memory limit of {limit}"
    if peak_bytes > 2 * default_limit():
        raise TooLarge(f"{cause}; {instead or 'this machine has too little'}")
    raise TooLargeForMemory(f"{cause}; {f'{instead}, or raise' if instead else 'raise'} --memory-limit")


class Limit(limits.Limit):
    """A limit that a run can lower, and whose refusal names another way."""

    @property
    def value(self) -> int:
        stated = super().value
        return min(stated, current_run().ceilings.get(self.variable, stated))

    def check(self, needed: int, job: str, instead: str = "") -> None:
        """Refuse `job` if it needs more than the limit. `instead` names a way that would work."""
        if needed > self.value:
            amount = f"{needed:,}" if needed < 10**15 else f"about 2^{needed.bit_length() - 1}"
            cause = f"{job} needs {amount} {self.unit}, past the limit of {self.value:,}"
            if instead and needed > _WORTH_RAISING * max(self.value, self.default):
                raise TooLarge(f"{cause} ({self.variable}); {instead}")
            raise TooLarge(f"{cause}; {f'{instead}, or raise' if instead else 'raise'} {self.variable}")

    def lowered(self, value: int) -> AbstractContextManager[None]:
        """Within the block something is tried only if it is cheap: past `value` it raises `TooLarge`."""
        run = current_run()
        return replace(run, ceilings={**run.ceilings, self.variable: min(value, self.value)}).active()


VARIABLES = Limit("VARIABLES", 4096, "variables")
TABLE_POINTS = Limit("TABLE_POINTS", 2**24, "points")
LISTING_WORK = Limit("LISTING_WORK", 2**28, "words of 64 labels")
CLAUSES = Limit("CLAUSES", 10**7, "clauses")
LETTERS = Limit("LETTERS", 4096, "letters, in its alphabet or in a word")
