"""The memory that a question may take, and how much it has taken."""

from __future__ import annotations

import gc
import re
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from pathlib import Path

from verifier.model.errors import BadInput, OutOfMemory

Size = int | str
"""Bytes, or text such as `500M` or `4G`."""

SECONDS_BETWEEN_READINGS = 0.01
SECONDS_UNMEASURED = 0.2
"""A command that is over by then is spared the import of psutil. Most of that time goes on starting up."""

_UNITS = "BKMGT"
_SIZE = re.compile(r"\s*(\d{1,30}(?:\.\d{0,30})?)\s*(?:([KMGT])(?:I?B)?|B?)\s*", re.IGNORECASE)
_SECONDS_BETWEEN_CENSUSES = 0.5
"""Finding the workers takes much longer than reading their memory."""
_SHARE_FOR_WORK = 0.9
"""The rest is for what a search takes between two readings, and for showing its answer."""


def read_size(size: Size) -> int:
    """The number of bytes. Units are powers of 1,024."""
    match = _SIZE.fullmatch(str(size))
    if match is None or not (count := int(Decimal(match[1]) * 1024 ** _UNITS.index((match[2] or "B").upper()))):
        raise BadInput(f"the memory limit must be a size above 0, such as 500M or 4G, not {size!r:.40}")
    return count


def show_size(count: int) -> str:
    """Text such as `1.5G`, to about four digits."""
    unit = min(max(count.bit_length() - 1, 0) // 10, len(_UNITS) - 1)
    return f"{count / 1024**unit:.4g}{_UNITS[unit]}"


@cache
def default_limit() -> int:
    """Half of the memory that this process may use."""
    import psutil

    return int(min([psutil.virtual_memory().total, *_process_caps(), *_container_caps()]) // 2)


def _process_caps() -> Iterator[int]:
    if sys.platform != "win32":
        import resource

        caps = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
        yield from (cap for cap in caps if cap != resource.RLIM_INFINITY)


def _container_caps() -> Iterator[int]:
    """Those of Linux's control groups, which Docker and Slurm set. A cap on any group above ours binds too."""
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            for folder in (Path(group), *Path(group).parents):
                with suppress(OSError, ValueError):
                    yield int(Path(f"/sys/fs/cgroup/{controllers}/{folder}/{name}").read_text())


class Meter:
    """Reads the resident memory of a process and of all that it has started."""

    def __init__(self, pid: int | None = None) -> None:
        import psutil

        self._gone, self._root = psutil.Error, psutil.Process(pid)
        self._processes, self._census_due = [self._root], time.monotonic() + _SECONDS_BETWEEN_CENSUSES

    def in_use(self) -> int:
        if time.monotonic() > self._census_due:
            self._census_due = time.monotonic() + _SECONDS_BETWEEN_CENSUSES
            with suppress(self._gone):
                self._processes = [self._root, *self._root.children(recursive=True)]
        total = 0
        for process in self._processes:
            with suppress(self._gone):
                total += process.memory_info().rss
        return total


class Allowance:
    """The memory that one question may take."""

    def __init__(self, limit: Size | None, *, whole_process: bool) -> None:
        """Unless `whole_process`, what the calling program holds already is not counted."""
        self.limit = None if limit is None else read_size(limit)
        """In bytes. None is the default."""
        self._meter = None if whole_process else Meter()
        self._held_before = self._meter.in_use() if self._meter else 0
        self._reading_due = time.monotonic() + (SECONDS_UNMEASURED if whole_process else 0)

    def check(self, now: float) -> None:
        """Raises `OutOfMemory` near the limit. Most calls cost one comparison."""
        if now > self._reading_due:
            self._reading_due = now + SECONDS_BETWEEN_READINGS
            self._meter, limit = self._meter or Meter(), self.limit or default_limit()
            if self._meter.in_use() - self._held_before > _SHARE_FOR_WORK * limit:
                raise OutOfMemory(reached(limit))


def give_back() -> None:
    """Return freed memory to the system, so that it is not counted against the next search."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # only glibc has this, and needs it
            ctypes.CDLL(None).malloc_trim(0)


def reached(limit: int) -> str:
    """Why the work stopped."""
    return f"the memory limit of {show_size(limit)} was reached"
