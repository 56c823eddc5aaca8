"""What one question may use: time, work, memory, a seed and workers.

A search gets its `Run` as an argument. Code deep inside a search reaches the same run through `tick` and `spend`.
"""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import TypeVar

from verifier.checker.limits import WATCHDOGS
from verifier.checker.limits import ticking as ticking
from verifier.model.errors import BadInput, OutOfTime
from verifier.model.memory import Allowance, Size, default_limit

Item = TypeVar("Item")

STEPS_PER_EFFORT = 10**8
"""What a metered search may spend, for each unit of effort. A step is about one operation in Python."""
UNITS_PER_STEP = 50


class Spent(Exception):
    """A budget ran out, which decides nothing."""


class Budget:
    """Work for an open-ended search. It is counted, not timed, so that the search stops at the same place every time.

    A unit is about one arithmetic step on a cell of an array.
    """

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        tick()
        if units > self.left:
            raise Spent
        self.left -= units


@dataclass(frozen=True)
class Run:
    """Its methods give a run with other limits, and `active` or `drive` puts one in force."""

    deadline: float = math.inf
    """By `time.monotonic`."""
    memory: Allowance | None = None
    budget: Budget | None = None
    """What `spend` draws on. None is unlimited."""
    effort: int = 1
    """Multiplies every budget."""
    seed: int = 0
    jobs: int | None = None
    """The most processes that `solvers.workers` may use. None is one for each core."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers are used instead."""
    ceilings: Mapping[str, int] = field(default_factory=dict)
    """Limits on size that are lowered, by name, so that something is tried only if it is cheap."""

    @classmethod
    def start(
        cls,
        time_limit: float | None = None,
        memory_limit: Size | None = None,
        *,
        effort: int = 1,
        least_effort: int = 0,
        seed: int = 0,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> Run:
        """The run of a new question, from a user's options. One asked within another keeps that one's limits too."""
        if time_limit is not None and not time_limit >= 0:
            raise BadInput(f"the time limit must be 0 or more seconds, not {time_limit}")
        for name, number, least in (("the effort", effort, least_effort), ("the seed", seed, 0), ("jobs", jobs, 1)):
            if number is not None and number < least:
                raise BadInput(f"{name} must be {least} or more, not {number}")
        if jobs is not None and scheduler is not None:
            raise BadInput("give jobs or a scheduler, not both: a cluster has its own workers")
        outer = current_run()
        memory = outer.memory if memory_limit is None and outer.memory else Allowance(memory_limit, whole_process=False)
        run = replace(outer, memory=memory, effort=effort, seed=seed, jobs=jobs or outer.jobs, scheduler=scheduler)
        return run.within(math.inf if time_limit is None else time_limit)

    @property
    def seconds_left(self) -> float:
        """Infinite when there is no time limit."""
        return self.deadline - time.monotonic()

    @property
    def memory_limit(self) -> int:
        """In bytes. When none was given, half of the memory that the process may use."""
        return (self.memory and self.memory.limit) or default_limit()

    def within(self, seconds: float) -> Run:
        """This run, ending after so many seconds at the latest."""
        return replace(self, deadline=min(self.deadline, time.monotonic() + seconds))

    def with_overtime(self, seconds: float) -> Run:
        """This run, with at least so many seconds left."""
        return replace(self, deadline=max(self.deadline, time.monotonic() + seconds))

    def metered(self, steps: int | None = None) -> Run:
        """This run, with a fresh budget of so many steps for each unit of effort: by default, the usual."""
        steps = STEPS_PER_EFFORT if steps is None else steps
        return replace(self, budget=Budget(self.effort * steps * UNITS_PER_STEP))

    def tick(self) -> None:
        """Raises `OutOfTime` past the deadline, and `OutOfMemory` near the memory limit."""
        if (now := time.monotonic()) > self.deadline:
            raise OutOfTime("the time limit was reached")
        if self.memory:
            self.memory.check(now)

    @contextmanager
    def active(self) -> Iterator[None]:
        """Within the block this is the current run. Never yield from within one: use `drive`."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def drive(self, search: Iterator[Item]) -> Iterator[Item]:
        """The items of a search that works under this run. Between them the caller's own run is in force."""
        while True:
            token = _current.set(self)
            try:
                item = next(search)
            except StopIteration:
                return
            finally:
                _current.reset(token)
            yield item


_UNLIMITED = Run()
_current: ContextVar[Run] = ContextVar("run", default=_UNLIMITED)


def current_run() -> Run:
    """The run of the question at hand. Outside any, one with no limits."""
    return _current.get()


def tick() -> None:
    """Look at the clock and the memory. Every long loop does."""
    _current.get().tick()


WATCHDOGS.append(tick)  # so that the checker, which knows no run, keeps to the current one


def current_budget() -> Budget:
    """The current run's budget, or one that never runs out."""
    return _current.get().budget or Budget(sys.maxsize)


def spend(steps: int, rows: int = 0) -> None:
    """`tick`, and pay for steps. Each costs more if it works on bit masks of so many `rows`. Raises `Spent`."""
    run = _current.get()
    if run.budget:
        run.budget.spend(steps * (UNITS_PER_STEP + rows // 16))
    else:
        run.tick()
