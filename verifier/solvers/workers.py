"""Sharing a search among the run's workers: `ordered_map` for a list of tasks, `Workers` for a stream of small items.

Results come back in order, so that they depend on neither the workers nor the timing.
"""

from __future__ import annotations

import math
import pickle
import threading
import time
from collections.abc import Callable, Iterator, Sequence, Sized
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from verifier.model.limits import Limit
from verifier.model.memory import Allowance
from verifier.model.run import Run, current_run, tick
from verifier.solvers import executors

JOBS = Limit("JOBS", 256, "processes")

SECONDS_WORTH_SHARING = 1.0
"""`ordered_map` starts a pool once its tasks have taken this long, if the rest seem to take as long again."""
BYTES_PER_WORKER = 2**28
"""Unless the user gave `jobs`, a pool has no more workers than the memory limit has room for."""
SECONDS_PER_CHUNK = 0.25
"""Chunks are sized to take about this long."""

_SECONDS_BEFORE_POOL = 0.3
"""Work that is over sooner than a pool would start stays in this process."""
_POLL = 0.1
_MOST_AHEAD = 64
"""The chunks for each worker that may wait behind a slow one."""

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
Results = TypeVar("Results", bound=Sized)
Items = NDArray[Any]

_one_at_a_time = threading.RLock()
"""The solvers are not safe in the several threads of a Dask worker."""


def ordered_map(work: Callable[[Task], Outcome], tasks: Sequence[Task], *, long: bool = False) -> Iterator[Outcome]:
    """`work(task)` for each task in order, by the current run's workers and under its limits.

    The work, the tasks and the outcomes must pickle. An error is raised in its task's turn. If `work` returns an
    iterator, such as a search's ever better bounds, it stays lazy in this process, and a worker runs it to its end.

    The first task is always done here, so that a search has bounds before it waits for anything. So is all that is done
    under a budget, which must run out at the same place every time. The rest is shared once it has taken a while, or
    at once if it is known to be `long`.
    """
    run, start = current_run(), time.monotonic()
    alone = run if len(tasks) == 1 else replace(run, jobs=1, scheduler=None)
    for done, task in enumerate(tasks):
        left = len(tasks) - done
        seconds = math.inf if long else time.monotonic() - start
        if done and run.budget is None and _worth_sharing(run, seconds, done, left):
            yield from _shared(work, tasks[done:], run)
            return
        with alone.active():
            tick()
            outcome = work(task)
        yield cast(Outcome, alone.drive(outcome)) if isinstance(outcome, Iterator) else outcome


def _worth_sharing(run: Run, seconds: float, done: int, left: int) -> bool:
    if run.scheduler is not None:
        return True
    return min(seconds, seconds * left / done) >= SECONDS_WORTH_SHARING and min(left, pool_size(run)) > 1


def pool_size(run: Run) -> int:
    """The processes that the run may use."""
    return run.jobs or max(1, min(executors.cores(), run.memory_limit // BYTES_PER_WORKER))


def _shared(work: Callable[[Task], Outcome], tasks: Sequence[Task], run: Run) -> Iterator[Outcome]:
    import cloudpickle

    batch = np.fromiter(tasks, object, len(tasks))
    with Workers(replace(run, jobs=min(len(tasks), pool_size(run)))) as workers:
        for _, outcomes in workers.map(partial(_do_tasks, cloudpickle.dumps(work)), iter([batch])):
            yield from outcomes


_unpickled = lru_cache(maxsize=1)(pickle.loads)
"""A worker keeps its work from chunk to chunk, with whatever that has cached."""


def _do_tasks(pickled_work: bytes, tasks: Items, stop_at: float) -> list[Any]:
    """The outcomes of one task or more, from the first."""
    work, outcomes = _unpickled(pickled_work), list[Any]()
    for task in tasks:
        try:
            outcome = work(task)
            outcomes.append(iter(list(outcome)) if isinstance(outcome, Iterator) else outcome)
        except Exception:
            if not outcomes:
                raise
            break  # the task comes first in the next chunk, and fails there
        if time.monotonic() > stop_at:
            break
    return outcomes


class _Terms(NamedTuple):
    """What a worker needs of a run. Clocks differ between machines, so it gets the time left and not the deadline."""

    seconds_left: float
    memory_limit: int | None
    effort: int
    seed: int


@dataclass(eq=False)
class _Chunk:
    items: Items
    future: Future[tuple[Any, float]] | None = None
    results: Any = None


class Workers(ExitStack):
    """The processes or the cluster of a run. Leaving the `with` block ends whatever was started."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        JOBS.check(run.jobs or 1, "this search")
        self._run = run
        self._opened: executors.Opened | None = None
        self._seconds_here = 0.0
        self._step = 1

    def map(self, work: Callable[[Items, float], Results], batches: Iterator[Items]) -> Iterator[tuple[Items, Results]]:
        """Runs of items with their results.

        `work` gives results for a prefix of its items, and should stop soon after the time that it is given.
        """
        queue: list[_Chunk] = []
        while True:
            tick()
            self._hand_out(work, queue, batches)
            if not queue:
                return
            running = {chunk.future: chunk for chunk in queue if chunk.future and chunk.results is None}
            for future in wait(running, _POLL, FIRST_COMPLETED).done:
                if future.exception() is None:
                    self._collect(queue, running[future], *future.result())
                else:
                    running[future].results = ()
            while queue and (head := queue[0]).future and head.results is not None:
                head.future.result()  # an error is raised in its turn, so not after a counterexample
                yield queue.pop(0).items, head.results

    def _hand_out(self, work: Callable[[Items, float], Sized], queue: list[_Chunk], batches: Iterator[Items]) -> None:
        (executor, workers), run = self._executor(), current_run()
        free = 2 * workers - 1 - sum(chunk.future is not None and chunk.results is None for chunk in queue)
        terms = _Terms(run.seconds_left, run.memory.limit if run.memory else None, run.effort, run.seed)
        place = 0
        while (free > 0 or not place) and place < _MOST_AHEAD * workers:
            if place == len(queue):
                if (items := next(batches, None)) is None:
                    return
                queue.append(_Chunk(items))
            if (chunk := queue[place]).future is None:
                _split(queue, place, self._step)
                chunk.future = executor.submit(_do_chunk, work, chunk.items, terms)
                free -= 1
            place += 1

    def _collect(self, queue: list[_Chunk], chunk: _Chunk, results: Sized, seconds: float) -> None:
        _split(queue, queue.index(chunk), len(results))
        chunk.results = results
        self._seconds_here += seconds
        self._step = max(1, int(len(results) * SECONDS_PER_CHUNK / max(seconds, 1e-3)))

    def _executor(self) -> executors.Opened:
        if self._opened is None:
            run = self._run
            if run.scheduler is not None:
                self._opened = self.enter_context(executors.cluster(run.scheduler))
            elif (run.jobs is None and self._seconds_here < _SECONDS_BEFORE_POOL) or pool_size(run) == 1:
                return executors.Here(), 1
            else:
                self._opened = self.enter_context(executors.pool(pool_size(run)))
        return self._opened


def _split(queue: list[_Chunk], place: int, length: int) -> None:
    """Keep `length` items in the chunk, and put the rest after it."""
    chunk = queue[place]
    if length < len(chunk.items):
        queue.insert(place + 1, _Chunk(chunk.items[length:]))
        chunk.items = chunk.items[:length]


def _do_chunk(work: Callable[[Items, float], Results], items: Items, terms: _Terms) -> tuple[Results, float]:
    """The results, and the seconds that they took."""
    run = current_run()
    memory = run.memory or Allowance(terms.memory_limit, whole_process=False)
    run = replace(run, memory=memory, effort=terms.effort, seed=terms.seed, jobs=1).within(terms.seconds_left)
    with run.active(), _one_at_a_time:
        start = time.monotonic()
        return work(items, start + 2 * SECONDS_PER_CHUNK), time.monotonic() - start
