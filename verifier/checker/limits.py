"""Limits on checking, since a few bytes can ask for days of work. Past one, a file is neither accepted nor rejected."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator

from verifier.checker.errors import BadInput, Part, TooLarge

WATCHDOGS: list[Callable[[], None]] = []
"""Whoever runs the checker puts here what raises when time or memory is up."""


def tick() -> None:
    """Let the watchdogs look. Every long loop does."""
    for watchdog in WATCHDOGS:
        watchdog()


def ticking(items: Iterable[Part]) -> Iterator[Part]:
    """The items, with a `tick` before each."""
    for item in items:
        tick()
        yield item


class Limit:
    """A limit of `default` of some `unit`, which the variable `VERIFIER_MAX_` + `name` replaces."""

    def __init__(self, name: str, default: int, unit: str) -> None:
        self.variable, self.default, self.unit = f"VERIFIER_MAX_{name}", default, unit

    @property
    def value(self) -> int:
        """The limit that is in force."""
        text = os.environ.get(self.variable, str(self.default))
        if not text.isdecimal():
            raise BadInput(f"{self.variable} must be a whole number, not {text!r}")
        return int(text)

    def check(self, needed: int, job: str) -> None:
        """Refuse `job` if it needs more than the limit."""
        if needed > self.value:
            raise TooLarge(f"{job} needs more than the limit of {self.value:,} {self.unit}; raise {self.variable}")


RECHECK_STEPS = Limit("RECHECK_STEPS", 10**8, "steps")
CHECKED_POINTS = Limit("CHECKED_POINTS", 2**22, "points")
RECHECK_SECONDS = Limit("RECHECK_SECONDS", 60, "seconds for each megabyte")
