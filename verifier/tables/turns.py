"""Sharing the time and the workers among the cells of a table.

Each cell first gets a short turn in this process. That settles small tables with no pool, and gives every cell bounds
early. The rest then take turns in parallel, smallest class first, each with a part of the time that is left. So what
a quick cell leaves goes to the harder ones after it, and at the end to those that ran out.

The parts are equal, except along a range: a cell is unlikely to be settled while that of a smaller class is not.
A cell that reaches the memory limit while workers run starts again with none.
"""

from __future__ import annotations

import math
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from verifier.model.errors import OutOfMemory
from verifier.model.memory import Allowance
from verifier.model.numbers import Value
from verifier.model.run import Run
from verifier.quantities.registry import PARAMETERS, registered
from verifier.questions.answer import Answer
from verifier.solvers import executors
from verifier.solvers.workers import JOBS, pool_size
from verifier.tables.cells import RowWork, Search, cheap_first

_FIRST_TURN = 1.0
"""Its most seconds. That shrinks with each first turn that runs out, since their work is done again."""
_SHARE_FOR_FIRST_TURNS = 0.25
_GROWTH_WORTH_A_RERUN = 1.5
_WEIGHT_BEHIND = 1 / 8
"""Of a cell whose column has only bounds for a smaller class of the same range. Any other has the weight 1."""
_SECONDS_WORTH_A_POOL = 2.0
"""With less time left, workers would spend most of it on starting."""
_SECONDS_TO_REPORT = 0.3
"""How long past the time limit a worker's last answer is awaited."""
_POLL = 0.05


@dataclass(eq=False)
class _Cell:
    work: RowWork
    name: str
    seconds: float = 0.0
    """How long its last turn was given."""
    cut_short: bool = True
    needs_all_memory: bool = False
    smaller: _Cell | None = None
    """The cell of its column for the class before its own in a range, if that class is smaller."""

    @property
    def answer(self) -> Answer:
        return self.work.row.answers[self.name]

    @property
    def size(self) -> Value:
        """That of its class."""
        return self.work.row.size

    @property
    def weight(self) -> float:
        """Its claim on the time, beside those of other cells."""
        return _WEIGHT_BEHIND if self.smaller and self.smaller.answer.status == "bounds" else 1

    @property
    def is_waiting(self) -> bool:
        """Whether more time could give it closer bounds, or its witness."""
        return self.cut_short and (self.answer.status == "bounds" or "witness" in self.answer.details)

    def end_turn(self, given: float, taken: float) -> None:
        # A search is stopped before the end of its turn, to leave time for the witness.
        self.seconds, self.cut_short = given, taken >= given / 2

    def start_again_alone(self) -> None:
        """Its next turn is in this process, with no worker beside it."""
        self.seconds, self.cut_short, self.needs_all_memory = 0, True, True


class Turns:
    """Works on the rows until every cell is settled, has spent its budget, or could gain nothing in the time left."""

    def __init__(self, works: list[RowWork], run: Run) -> None:
        JOBS.check(run.jobs or 1, "this table")
        self._works, self._run = works, run
        self._names = cheap_first(works[0].row.answers)  # their bounds help the rest
        self._cells: list[_Cell] = []
        self._last_in_range: dict[tuple[str, str], _Cell] = {}
        self._first_turns_cut = 0

    def steps(self) -> Iterator[None]:
        """Pauses whenever a row may have changed."""
        yield from self._begin(self._works, _SHARE_FOR_FIRST_TURNS)
        yield from self._after_warming_up()
        while True:
            unlisted = [work for work in self._works if work.seconds_to_list < math.inf]
            waiting = [cell for cell in self._cells if cell.is_waiting]
            # A class that is still to be listed has the part of the time that one cell has.
            share = len(waiting) / max(len(waiting) + len(unlisted), 1)
            cells_run = self._run.within(self._run.seconds_left * share) if waiting else self._run
            if again := self._worth_a_turn(waiting, cells_run):
                yield from self._round(again, cells_run)
            while unlisted and not _is_worth(self._run.seconds_left / len(unlisted), unlisted[-1].seconds_to_list):
                unlisted.pop()
            yield from self._begin(unlisted, 1)
            if not again and not unlisted:
                return

    def _begin(self, works: list[RowWork], share: float) -> Iterator[None]:
        """Lists each class within this share of its part of the time, and gives its cells their first turns."""
        for place, work in enumerate(works):
            seconds = share * self._run.seconds_left / (len(works) - place)
            is_listed = work.list_class(self._run, seconds)
            yield
            if is_listed:
                cells = [self._new_cell(work, name) for name in self._names]
                for cell in cells:
                    most = _FIRST_TURN / (1 + self._first_turns_cut)
                    yield from _turn_here(cell, self._run, min(most, seconds / max(len(cells) - 2, 1)))
                    self._first_turns_cut += cell.is_waiting
                self._cells += cells
                if not any(cell.is_waiting for cell in cells):
                    work.release()

    def _new_cell(self, work: RowWork, name: str) -> _Cell:
        cell, case = _Cell(work, name), work.row.case
        if case.ranged:
            before, self._last_in_range[case.series, name] = self._last_in_range.get((case.series, name)), cell
            cell.smaller = before if before and before.size < cell.size else None
        return cell

    def _after_warming_up(self) -> Iterator[None]:
        """Repeats a first turn that ran out where a larger class needed no more: it went on loading the search."""
        largest_done: dict[str, Value] = {}
        for cell in self._cells:
            if not cell.is_waiting:
                largest_done[cell.name] = max(cell.size, largest_done.get(cell.name, 0))
        for cell in self._cells:
            if cell.is_waiting and cell.size <= largest_done.get(cell.name, -1):
                yield from _turn_here(cell, self._run, cell.seconds)

    def _workers(self, cells: list[_Cell], run: Run) -> int:
        if len(cells) < 2 or run.seconds_left < _SECONDS_WORTH_A_POOL or any(cell.needs_all_memory for cell in cells):
            return 1
        return min(len(cells), pool_size(run))

    def _worth_a_turn(self, waiting: list[_Cell], run: Run) -> list[_Cell]:
        """Those that would get much more time than before, in the order of their turns."""
        cells = sorted(waiting, key=lambda cell: max(cell.seconds, _POLL / _GROWTH_WORTH_A_RERUN) / cell.weight)
        weights, workers = _weights(cells), self._workers(cells, run)
        while cells and not _is_worth(_part(run, cells[-1], weights, workers), cells[-1].seconds):
            weights -= cells.pop().weight
        return sorted(cells, key=lambda cell: (cell.size, self._names.index(cell.name)))

    def _round(self, cells: list[_Cell], run: Run) -> Iterator[None]:
        if (workers := self._workers(cells, run)) > 1:
            try:
                yield from _turns_in_pool(cells, run, workers, self._run)
            except OutOfMemory:  # the workers together, who are gone now
                for cell in cells:
                    if cell.is_waiting:
                        cell.start_again_alone()
            return
        for place, cell in enumerate(cells):
            if cell.is_waiting:  # an inequality may have settled it by now
                yield from _turn_here(cell, run, _part(run, cell, _weights(cells[place:]), 1))


def _is_worth(seconds: float, earlier: float) -> bool:
    return seconds > max(_GROWTH_WORTH_A_RERUN * earlier, _POLL)


def _weights(cells: list[_Cell]) -> float:
    return sum(cell.weight for cell in cells if cell.is_waiting)


def _part(run: Run, cell: _Cell, weights: float, workers: int) -> float:
    """The seconds for one of some cells, which have these weights in all. The workers take them in waves."""
    turns = max(1, weights / cell.weight)
    return run.seconds_left / min(turns, math.ceil(turns / workers))


def _turn_here(cell: _Cell, run: Run, seconds: float) -> Iterator[None]:
    start = time.monotonic()
    for answer in cell.work.search(cell.name).answers(run.within(seconds)):
        cell.work.take(cell.name, answer)
        yield
    cell.end_turn(seconds, time.monotonic() - start)
    cell.needs_all_memory = False
    if cell.is_waiting and run.deadline == math.inf:  # its search would blame a time limit, and there is none
        cell.work.stop("it had only its first, short turn", [cell.name])


@dataclass(frozen=True)
class _Mailbox:
    """A file with a worker's latest answer, so that Ctrl-C, or a worker that must be killed, loses no bounds."""

    path: Path

    def put(self, answer: Answer) -> None:
        import cloudpickle

        draft = self.path.with_suffix(".draft")
        draft.write_bytes(cloudpickle.dumps(answer))
        draft.replace(self.path)

    def take(self) -> Answer | None:
        """The answer that has come since the last call, if any."""
        try:
            answer: Answer = pickle.loads(self.path.replace(self.path.with_suffix(".taken")).read_bytes())
        except FileNotFoundError:
            return None
        return answer


def _turns_in_pool(cells: list[_Cell], run: Run, workers: int, whole: Run) -> Iterator[None]:
    """Gives each cell a turn within `run`. Workers that overstay are awaited until the `whole` run is over."""
    import cloudpickle

    queue = cells[::-1]
    running: dict[Future[float], tuple[_Cell, float, _Mailbox]] = {}
    added = {name: PARAMETERS[name] for name in registered()}
    terms, memory = replace(run, memory=None, jobs=1), run.memory_limit // (workers + 1)
    patient = replace(whole, deadline=whole.deadline + _SECONDS_TO_REPORT)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, executors.pool(workers) as (executor, _size):
        while (queue := [cell for cell in queue if cell.is_waiting and run.seconds_left > 0]) or running:
            while queue and len(running) < workers:
                seconds, cell = _part(run, queue[-1], _weights(queue), workers), queue.pop()
                task, mailbox = (cell.work.search(cell.name), added), _Mailbox(Path(folder, str(id(cell))))
                future = executor.submit(_turn_in_worker, cloudpickle.dumps(task), terms, seconds, memory, mailbox)
                running[future] = cell, seconds, mailbox
            done = wait(running, _POLL, FIRST_COMPLETED).done
            for cell, _, mailbox in running.values():
                if (answer := mailbox.take()) is not None:
                    cell.work.take(cell.name, answer)
                    yield
            for future in done:
                cell, seconds, _ = running.pop(future)
                cell.end_turn(seconds, future.result())
                if "memory limit" in cell.answer.details.get("stopped", ""):  # of which a worker has only a part
                    cell.start_again_alone()
            patient.tick()


def _turn_in_worker(task: bytes, terms: Run, seconds: float, memory: int, mailbox: _Mailbox) -> float:
    """The seconds that the turn took. Its answers go to the mailbox."""
    search: Search
    search, added = pickle.loads(task)
    PARAMETERS.update(added)
    start = time.monotonic()
    for answer in search.answers(replace(terms, memory=Allowance(memory, whole_process=False)).within(seconds)):
        mailbox.put(answer)
    return time.monotonic() - start
