"""From a question to its answer, however the work ends: at a limit, by Ctrl-C or in a fault."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Generic

from verifier.formats.examples import TableSample
from verifier.formats.writing import PathLike, check_writable, writing
from verifier.model.bounds import Found, Result, Undefined
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import MACHINE_OUT_OF_MEMORY, BadInput, Fault, Rejected, Stopped, TooLarge, VerifierError
from verifier.model.limits import LISTING_WORK
from verifier.model.numbers import counted
from verifier.model.run import Run
from verifier.model.sample import Sample
from verifier.questions.answer import Answer
from verifier.questions.question import Question

# The seconds from the end of a search that was stopped, within which its files must be made.
_TO_PROVE, _TO_CHECK, _TO_DRAW = 0.5, 0.8, 1.0
_SHARE_BEFORE_A_WEAKER_PROOF = 0.9

# Checking witnesses is cheap if it lists little, and takes so many seconds and this share of the search's time.
_CHEAP_LISTING, _TO_CONFIRM, _SHARE_TO_CONFIRM = 2**18, 0.5, 0.1

Watcher = Callable[[Callable[[], Answer], bool], None]
"""Gets a way to build the latest answer, which takes a little work, and whether the search has ended with it."""
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `answer` holds the bounds so far."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.summary)
        self.answer = answer


@dataclass(frozen=True)
class Drawing(Generic[Found]):
    """A file that shows a result. The answer's detail `key` says what became of it."""

    key: str
    path: PathLike | None
    """None if it was not asked for."""
    draw: Callable[[Result[Found]], str | None]
    """Returns the text of the file, or None if the result has nothing to show."""
    live: bool = False
    """Whether drawing is so quick that the file can follow the search."""

    def save(self, result: Result[Found]) -> str:
        """Write the file, and return what became of it."""
        if self.path is None or (text := self.draw(result.as_searched)) is None:
            return "not written: this answer has nothing to draw"
        with writing(self.path) as stream:
            stream.write(text)
        return f"{self.path}, which shows only what the search found" if result.search_bounds else str(self.path)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Within the block, `watcher` sees each result of a question as it arrives."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def settle(
    question: Question[Found],
    run: Run,
    *,
    certificate: PathLike | None = None,
    drawings: Sequence[Drawing[Found]] = (),
) -> Answer:
    """The answer from the last result that arrives within the run's limits, with its files saved.

    Ctrl-C raises `Interrupted`. That and any error of ours carry the answer so far.
    """
    drawings = [drawing for drawing in drawings if drawing.path is not None]
    for path in (certificate, *(drawing.path for drawing in drawings)):
        check_writable(path)
    settling = _Settling(question, run, certificate, drawings, _watcher.get())
    try:
        with watching(None):  # a user's callable may ask questions of its own
            settling.search()
            settling.save(run)
        return settling.answer()
    except KeyboardInterrupt:
        with suppress(Exception, KeyboardInterrupt):  # a wrong witness is gone either way
            settling.confirm(_TO_CONFIRM / 2)
        settling.stop("interrupted")
        with suppress(Exception, KeyboardInterrupt):  # a search that was cut off anywhere may have no evidence to give
            settling.save(run.within(0))
        raise Interrupted(settling.answer()) from None
    except MemoryError:
        fault = Fault(MACHINE_OUT_OF_MEMORY)
        settling.stop(str(fault))
        fault.answer = settling.answer()
        raise fault from None
    except VerifierError as error:
        if settling.has_begun or not isinstance(error, BadInput):  # a plain refusal has nothing to show
            settling.stop(str(error))
            error.answer = settling.answer()
        raise


def answer_to(question: Question[Any], result: Result[Any], run: Run) -> Answer:
    """What the question makes of a result. Limits that have stopped the search do not stop this."""
    with Run().active():
        details = question.details(result) | inequality_details(result)
        details |= {} if result.stopped is None else {"stopped": result.stopped}
        summary = " ".join([question.headline(result), *question.scope(run)])
        conventions = question.conventions(result)
        return Answer(copy(question), result, summary, details, _echo(question.echo(run)), conventions)


def inequality_details(result: Result[Any]) -> Json:
    """The steps behind each bound that rests on inequalities, and the bounds of the search alone. Else nothing."""
    if result.search_bounds is None:
        return {}
    sides, searched = {"lower": result.lower, "upper": result.upper}, result.as_searched
    return {
        "inequalities": {side: "; ".join(bound.steps) for side, bound in sides.items() if bound.steps},
        "search_alone": {"lower": searched.lower.value, "upper": searched.upper.value},
    }


class _Settling(Generic[Found]):
    """Holds all that is known at each moment, so that an interruption anywhere loses nothing."""

    def __init__(
        self,
        question: Question[Found],
        run: Run,
        certificate: PathLike | None,
        drawings: Sequence[Drawing[Found]],
        watcher: Watcher | None,
    ) -> None:
        self._question, self._run, self._watcher = question, run, watcher
        self._certificate, self._drawings = certificate, drawings
        self._result = question.unknown
        self._answer: Answer | None = None
        self._proofs: list[Certificate[object]] = []
        self.has_begun = False

    def answer(self) -> Answer:
        if self._answer is None:
            self._answer = answer_to(self._question, self._result, self._run)
        return self._answer

    def stop(self, reason: str) -> None:
        self._result = replace(self._result, stopped=reason)
        self._answer = None if self._answer is None else self._answer.noting(stopped=reason)

    def search(self) -> None:
        self._report(final=False)
        start = time.monotonic()
        results = self._question.results(self._run, for_evidence=self._certificate is not None or bool(self._drawings))
        try:
            for result in self._run.drive(results):
                self._result, self._answer, self.has_begun = result, None, True
                for drawing in self._drawings:
                    if drawing.live:
                        drawing.save(result)
                self._report(final=False)
        except Stopped as reason:
            self.stop(str(reason))
        except Undefined as reason:
            raise BadInput(str(reason)) from None
        finally:
            getattr(results, "close", lambda: None)()  # so that its workers end now
        self.confirm(_TO_CONFIRM + _SHARE_TO_CONFIRM * (time.monotonic() - start))
        self._report(final=True)

    def confirm(self, seconds: float) -> None:
        """Pass the witnesses through the checker, as far as that is cheap. A wrong one is a fault, and is not shown."""
        run = self._run.with_overtime(_TO_CONFIRM / 2).within(seconds)
        try:
            with run.active(), LISTING_WORK.lowered(_CHEAP_LISTING), suppress(Stopped, BadInput):
                for witness in self._question.witnesses(self._result.as_searched, run):
                    from verifier.questions.certifying import confirm

                    confirm(witness)
        except Fault:
            self._result, self._answer = self._question.unknown, None
            raise

    def _report(self, *, final: bool) -> None:
        if self._watcher:
            self._watcher(self.answer, final)

    def save(self, run: Run) -> None:
        proving, checking, drawing_run = map(run.with_overtime, (_TO_PROVE, _TO_CHECK, _TO_DRAW))
        if self._certificate is not None and "certificate" not in self.answer().details:
            self._answer = self._certified(self._certificate, proving, checking)
        for drawing in self._drawings:
            try:
                with drawing_run.active():
                    outcome = drawing.save(self._result)
            except Stopped as reason:
                outcome = f"not written: {reason}"
            self._answer = self.answer().noting(**{drawing.key: outcome})

    def _certified(self, path: PathLike, proving: Run, checking: Run) -> Answer:
        """The answer, with the strongest certificate that can be made and checked within the limits."""
        from verifier.questions import certifying

        excuse = None
        if not self._proofs:
            try:
                for proof in proving.drive(self._question.prove(self._result.as_searched, proving)):
                    self._proofs.append(proof)
            except (Stopped, TooLarge) as reason:
                excuse = str(reason)
                checking = checking.with_overtime(_TO_CHECK - _TO_PROVE)
            except Rejected as error:
                raise Fault(f"our own evidence was rejected: {error}") from error
        times_stopped = 0
        for proof in reversed(self._proofs):
            attempt = checking.with_overtime(_TO_DRAW - _TO_CHECK) if times_stopped else checking
            share = 1 if proof is self._proofs[0] else _SHARE_BEFORE_A_WEAKER_PROOF
            try:
                with attempt.within(share * attempt.seconds_left).active():
                    return certifying.save(proof, self.answer(), path, excuse)
            except (Stopped, TooLarge) as reason:
                excuse, times_stopped = str(reason), times_stopped + isinstance(reason, Stopped)
            if times_stopped > 1:
                break
        subject = "an estimate" if self._result.estimate else "this answer"
        excuse = excuse or f"{subject} has no evidence that can be rechecked"
        kept = f", so {path} is kept" if os.path.exists(path) else ""
        return self.answer().noting(certificate=f"not written: {excuse}{kept}")


def _echo(parts: dict[str, object]) -> dict[str, str]:
    echo = {}
    for key, part in parts.items():
        if part is not None:
            echo[key] = counted(len(part), "labelled points") if isinstance(part, Sample) else str(part)
        if isinstance(part, TableSample):
            echo["label"] = part.label_column
    return echo
