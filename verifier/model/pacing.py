"""When a search leaves plain Python for its compiled form, and how that form keeps to the run.

Loading Numba takes longer than a small class does. So a search starts in Python, and goes over once it has proved long.
The choice is made by counting work, so it is the same in every run.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeVar

from verifier.model.run import UNITS_PER_STEP, Budget, current_budget, current_run

Item = TypeVar("Item")
Advance = Callable[[int, int], tuple[int, int, int]]
"""A compiled search takes the depth and the most units of work, and returns the outcome, the depth and the units."""

PLAIN_STEPS = 10**6
"""What a search may spend in Python, where it has a compiled form."""
UNITS_PER_TURN = 2**24
"""A compiled search pauses after so much work, for a look at the clock and the budget."""


class _Impatient(Exception):
    pass


class Patience(Budget):
    """So many steps of the current budget, whatever the effort. What needs more is given up, with no error."""

    def __init__(self, steps: int) -> None:
        super().__init__(steps * UNITS_PER_STEP)
        self._whole, self._at_first = current_budget(), self.left
        self.ran_out = False

    @property
    def steps_taken(self) -> int:
        return -((self.left - self._at_first) // UNITS_PER_STEP)

    def spend(self, units: int) -> None:
        self._whole.spend(min(units, self.left + 1))  # what is given up is not paid for
        self.left -= units
        if self.left < 0:
            self.ran_out = True
            raise _Impatient(self)

    @contextmanager
    def lasting(self) -> Iterator[None]:
        """The block is left where the steps run out. Never yield from within one: use `drive`."""
        try:
            with replace(current_run(), budget=self).active():
                yield
        except _Impatient as error:
            if error.args[0] is not self:
                raise

    def drive(self, search: Iterator[Item]) -> Iterator[Item]:
        """The items that a search finds before the steps run out."""
        while not self.ran_out:
            found: list[Item] = []
            with self.lasting():
                found += islice(search, 1)
            if not found:
                return
            yield found[0]


class Ending(NamedTuple):
    """Whether a compiled search has found what it looks for, and the depth at which it has ended."""

    found: bool
    depth: int


def turns(advance: Advance, depth: int = 0) -> Iterator[Ending | None]:
    """None each time that a compiled search pauses, and then its ending."""
    from verifier.model.kernel_words import FOUND, PAUSED

    outcome = PAUSED
    while outcome == PAUSED:
        outcome, depth, units = advance(depth, UNITS_PER_TURN)
        current_budget().spend(units)
        yield None if outcome == PAUSED else Ending(outcome == FOUND, depth)


def run_kernel(advance: Advance, depth: int = 0) -> Ending:
    """The ending of a compiled search."""
    return next(filter(None, turns(advance, depth)))
