"""Writing to a terminal."""

from __future__ import annotations

import shutil
import sys
import time
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Self

from verifier.present.escaping import printable

if TYPE_CHECKING:
    from verifier.questions.answer import Answer

_QUIET_SECONDS = 1
_BAR_WIDTH = 12
_FIRST_LOGGED, _LONGEST_SILENCE = 10, 600
"""In seconds. A log gets a line at the first, and then whenever the time has doubled or the second has passed."""


def print_answer(answer: Answer) -> None:
    """Print its text, wrapped to the width of the terminal if there is one."""
    from verifier.present.text import as_text

    print(as_text(answer.report(), shutil.get_terminal_size().columns if sys.stdout.isatty() else None))


class StatusLine:
    """Shows on standard error what long work knows so far: in one line of a terminal, or now and then in a log."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled, self._is_terminal = enabled, sys.stderr.isatty()
        self._next_logged = _FIRST_LOGGED
        self._start = time.monotonic()
        self._shown = ""
        self._stage: tuple[float, float] | None = None
        """When the current stage was first seen, and its share then, which a resumed run got for nothing."""
        self._share = 0.0

    def show(self, text: str | None, share: float | None = None) -> None:
        """None clears the line. `share` is how much of the work is done, for a bar and the time left."""
        seconds = int(time.monotonic() - self._start)
        bar = "" if share is None else self._bar(share)
        line = "" if text is None or seconds < _QUIET_SECONDS else f"[{seconds} s] {bar}{printable(text[:500])}"
        if self._enabled and self._is_terminal and line != self._shown:
            self._shown = line
            print("\r\x1b[K" + line[: shutil.get_terminal_size().columns - 1], end="", file=sys.stderr, flush=True)
        elif self._enabled and not self._is_terminal and line and seconds >= self._next_logged:
            self._next_logged = seconds + min(seconds, _LONGEST_SILENCE)
            with suppress(OSError):  # a log that is full or closed must not end the work
                print(f"verifier: {line}", file=sys.stderr, flush=True)

    def _bar(self, share: float) -> str:
        now = time.monotonic()
        if self._stage is None or share < self._share:
            self._stage = now, share
        self._share, (since, begun) = share, self._stage
        bar = f"{'#' * int(share * _BAR_WIDTH):.<{_BAR_WIDTH}} {int(100 * share)}%"
        if share - begun < 1e-5:
            return f"{bar} | "
        return f"{bar}, {timedelta(seconds=round((now - since) * (1 - share) / (share - begun)))} left | "

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.show(None)
