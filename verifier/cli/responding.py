"""From a question to its output and exit code, whether it is answered, refused, stopped or crashes."""

from __future__ import annotations

import json
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import verifier
from verifier.cli.terminal import StatusLine
from verifier.model.errors import MACHINE_OUT_OF_MEMORY, BadInput, Stopped, VerifierError
from verifier.model.memory import Allowance
from verifier.model.run import Run
from verifier.present.escaping import printable

if TYPE_CHECKING:
    from verifier.cli.supervisor import Report
    from verifier.questions.answer import Answer

ANSWERED, NO, BAD_INPUT, UNDECIDED, FAULT, INTERRUPTED = 0, 1, 2, 3, 70, 130
_SIGNALLED = 128
"""Shells report a command that a signal ended as this plus the signal's number."""

_BURST, _REPORTS_PER_SECOND = 20.0, 50
_NOTHING_YET = {"status": "bounds", "value": None, "lower": "0", "upper": "inf", "summary": "Nothing is proved yet."}
_NO_VALUE: dict[str, Any] = {"lower": None, "upper": None}
_NOTHING_YET_FROM: dict[str, dict[str, Any]] = {
    "profile": _NO_VALUE | {"parameters": {}},
    "table": _NO_VALUE | {"rows": []},
    "check": _NO_VALUE | {"verdict": "unknown", "checks": []},
    "refute": _NO_VALUE | {"verdict": "unknown", "examined": [], "counterexample": None},
}


@dataclass
class Job:
    """One command: how to get its answer, and how to print it."""

    command: str
    ask: Callable[[], Answer]
    print_text: Callable[[Answer], None]
    form: Literal["text", "json", "latex"]
    time_limit: float | None
    memory_limit: int | None
    interactive: bool = False
    plot: str | None = None
    _latest: Callable[[], Answer] | None = None
    _settled: bool = False

    def run_supervised(self) -> int:
        from verifier.cli.supervisor import supervise

        def show(latest: Any) -> None:
            status.show(latest and latest["answer"]["summary"], latest and latest["share"])

        with StatusLine(enabled=not self.interactive) as status:
            ending = supervise(self.run, self.time_limit, self.memory_limit, show)
        if ending.code is None:
            self._print_brief(ending.latest, ending.stopped)
            code = UNDECIDED
        elif ending.done and ending.code >= 0:
            code = ending.code
        else:
            cause = signal.strsignal(-ending.code) if ending.code < 0 else f"exit code {ending.code}"
            self._print_brief(ending.latest, stopped := f"the solver died ({cause}), perhaps out of memory")
            code = _complain(stopped, FAULT)
        return _SIGNALLED + ending.signal if ending.signal and code in (UNDECIDED, FAULT, INTERRUPTED) else code

    def run(self, report: Report = lambda _: None) -> int:
        try:
            answer = self._ask(report)
        except (KeyboardInterrupt, Exception) as error:
            return self._after_failure(error)
        try:
            self._print(answer)
            self._save_plot(answer)
        except (KeyboardInterrupt, Exception) as error:
            return _code_of(error)
        if answer.no or answer.verdict == "refuted":
            return NO
        return UNDECIDED if answer.status == "bounds" else ANSWERED

    def _ask(self, report: Report) -> Answer:
        credit, last = _BURST, time.monotonic()

        def watch(latest: Callable[[], Answer], final: bool) -> None:
            nonlocal credit, last
            self._latest, self._settled = latest, final
            credit, last = min(_BURST, credit + _REPORTS_PER_SECOND * (time.monotonic() - last)), time.monotonic()
            if credit >= 1 or final:
                credit -= 1
                report({"answer": (answer := latest()).brief().to_json(), "share": answer.result.share_done})

        try:
            from verifier.formats import ledger
            from verifier.questions.settling import watching

            with (
                ledger.keeping(),
                Run(memory=Allowance(self.memory_limit, whole_process=True)).active(),
                watching(watch),
            ):
                ledger.note_standard_output()
                if self.plot is not None:
                    from verifier.plots.pictures import check_plottable

                    check_plottable(self.plot)
                return self.ask()
        finally:
            report(None)

    def _after_failure(self, error: BaseException) -> int:
        """Print what is known. Only a refusal that came before any result has nothing to show."""
        refused = isinstance(error, BadInput) and not isinstance(error, Stopped)
        stopped = "interrupted" if isinstance(error, KeyboardInterrupt) else _cause(error)
        if (so_far := getattr(error, "answer", None)) is not None:
            self._print(so_far)
        elif self._latest is not None and (self._settled or not refused):
            self._print(self._latest().noting(stopped=stopped))
        elif not refused:
            self._print_brief(None, stopped)
        return _code_of(error)

    def _print(self, answer: Answer) -> None:
        sys.set_int_max_str_digits(0)
        with _standard_output(answer.summary):
            if self.form == "json":
                print(json.dumps(answer.to_json()))
            elif self.form == "latex":
                print(verifier.latex(answer))
            else:
                self.print_text(answer)

    def _print_brief(self, latest: Any, stopped: str) -> None:
        nothing = _NOTHING_YET | _NOTHING_YET_FROM.get(self.command, {})
        data: Any = (latest["answer"] if latest else nothing) | {"stopped": stopped}
        with _standard_output(data["summary"]):
            if self.form == "json":
                print(json.dumps(data))
            else:
                from verifier.present import parts
                from verifier.present.latex import as_latex
                from verifier.present.text import as_text

                values = {name: part["summary"] for name, part in data.get("parameters", {}).items()}
                shown: list[parts.Part] = list(parts.parts_of(values | {"stopped": stopped}))
                if self.command == "table" and (rows := list(map(_cells, data["rows"]))):
                    cells = [list(map(parts.phrase, row.values())) for row in rows]
                    shown.insert(0, parts.Table("", list(rows[0]), cells))
                brief = parts.Report(printable(data["summary"]), shown)
                print(as_latex(brief) if self.form == "latex" else as_text(brief))

    def _save_plot(self, answer: Answer) -> None:
        """An answer with nothing to draw, such as one cut short, keeps its own exit code."""
        if self.plot is None:
            return
        from verifier.plots.pictures import picture_of

        if picture_of(answer):
            verifier.plot(answer, self.plot)
        else:
            print(f"verifier: {printable(self.plot)} is not written: there is nothing to plot", file=sys.stderr)


def _cells(row: Any) -> dict[str, str]:
    """A row of a table, from its JSON."""
    cells = {"class": row["class"]}
    for name, cell in row["parameters"].items():
        cells[name] = cell["value"] or ("undefined" if cell["lower"] is None else f"[{cell['lower']}, {cell['upper']}]")
    return cells


@contextmanager
def _standard_output(summary: str) -> Iterator[None]:
    """If what the block prints cannot be written, the command ends with its sentence on standard error."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        _drop_output()
    except OSError as error:
        print(printable(summary), file=sys.stderr)
        sys.exit(complain_of_output(error))


def complain_of_output(error: OSError) -> int:
    """Say that standard output cannot be written, and return the exit code."""
    _drop_output()
    return _complain(f"cannot write the output: {error.strerror}", BAD_INPUT)


def _drop_output() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _cause(error: BaseException) -> str:
    if isinstance(error, VerifierError):
        return str(error)
    return MACHINE_OUT_OF_MEMORY if isinstance(error, MemoryError) else "a fault in verifier; please report it"


def _code_of(error: BaseException) -> int:
    """Report the error, and return its exit code."""
    if isinstance(error, KeyboardInterrupt):
        return INTERRUPTED
    if isinstance(error, Stopped):  # while the input was being read
        return UNDECIDED
    if not isinstance(error, VerifierError | MemoryError):
        traceback.print_exception(error)
    return _complain(_cause(error), BAD_INPUT if isinstance(error, BadInput) else FAULT)


def _complain(message: str, code: int) -> int:
    print(f"verifier: {printable(message)}", file=sys.stderr)
    return code
