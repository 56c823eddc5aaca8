"""The work on one class of a table: listing it once, and keeping the best answer for each of its cells."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from verifier.conjectures.projecting import base_name, parameter_named
from verifier.families.base import ConceptClass
from verifier.families.explicit import Explicit
from verifier.families.sizes import known_count
from verifier.formats.series import Case
from verifier.model.bounds import Ground, Result
from verifier.model.domain import Points
from verifier.model.errors import OutOfMemory, OutOfTime, Stopped, TooLarge
from verifier.model.matrix import Matrix
from verifier.model.run import Run
from verifier.oracles.automatic import listing_of
from verifier.present.parts import without
from verifier.quantities.profile import Profile, parameter_answer
from verifier.quantities.quantity import Quantity
from verifier.quantities.registry import PARAMETERS, Parameter
from verifier.quantities.sharing import SharedBounds
from verifier.questions.answer import Answer
from verifier.questions.settling import inequality_details
from verifier.tables.rows import Row


def cheap_first(names: Iterable[str]) -> list[str]:
    """The names in the order of the registry, with those such as `projected(vc)` last."""
    return sorted(names, key=lambda name: (name not in PARAMETERS, list(PARAMETERS).index(base_name(name))))


def blank_answers(names: tuple[str, ...]) -> dict[str, Answer]:
    """For each parameter, the bounds that hold on every class."""
    stand_in = Explicit.of(Matrix.from_tables(Points(()), []))
    questions = {name: parameter_named(name).ask(stand_in) for name in names}
    return {name: parameter_answer(name, q, q.unknown, {"stopped": "not reached"}) for name, q in questions.items()}


class _ProfileOfClaim(Profile):
    """Takes every name that a claim does."""

    def parameters(self) -> dict[str, Parameter]:
        return {name: parameter_named(name) for name in cheap_first(self.names)}


@dataclass(frozen=True)
class Search:
    """All that a turn of one cell needs, here or in a worker."""

    concepts: ConceptClass
    shared: SharedBounds
    name: str

    def answers(self, run: Run) -> Iterator[Answer]:
        """Ever better answers, as a profile of this one parameter finds them."""
        profile = _ProfileOfClaim(self.concepts, (self.name,))
        with suppress(Stopped):
            for result in run.drive(profile.narrow_with(self.shared, run)):
                yield (result.found or {})[self.name]


class RowWork:
    """The cells of one class. They share its listing, and tighten each other through the inequalities."""

    def __init__(self, case: Case, blank: dict[str, Answer]) -> None:
        self.row = Row(case, blank)
        self.seconds_to_list = 0.0
        """How long the last try at listing was given. Infinite once no other try is needed or could help."""
        self._concepts: ConceptClass | None = None
        self._shared: SharedBounds | None = None

    def list_class(self, run: Run, seconds: float) -> bool:
        """Whether the class could be made and listed within so many seconds. If not, its cells say why."""
        self.seconds_to_list = math.inf
        try:
            with run.within(seconds).active():
                run.tick()
                self._concepts = self._concepts or self.row.case.make()
                self._note_shape(self._concepts)
                self._shared = SharedBounds(self._concepts, listing_of(self._concepts))
                self.row = replace(self.row, is_listed=True)
        except (TooLarge, OutOfMemory) as error:
            self.stop(str(error), self.row.answers)
        except OutOfTime:
            self.seconds_to_list = seconds
            self.stop("its share of the time limit was used before the class was listed", self.row.answers)
        return self._shared is not None

    def _note_shape(self, concepts: ConceptClass) -> None:
        """The numbers of points and of concepts, as far as they are known without a listing."""
        if concepts.domain.size is None:
            _ = concepts.domain.width  # refuses words of any length
        for name, count in ("points", concepts.domain.size), ("size", known_count(concepts)):
            if count:
                result: Result[None] = Result.exactly(count, Ground.ARGUMENT)
                self._put(name, parameter_answer(name, PARAMETERS[name].ask(concepts), result, {}))

    def stop(self, reason: str, names: Iterable[str]) -> None:
        """Note why those of these cells that have only bounds are not settled."""
        for name in names:
            if (answer := self.row.answers[name]).status == "bounds":
                self._put(name, answer.noting(stopped=reason))

    def search(self, name: str) -> Search:
        """The search for a cell of a class that is listed."""
        assert self._concepts is not None
        assert self._shared is not None
        return Search(self._concepts, self._shared, name)

    def take(self, name: str, answer: Answer) -> None:
        """Keep a cell's answer unless an earlier turn got further, and pass its bounds on to the other cells."""
        known, shared = self.row.answers[name], self.search(name).shared
        if answer.bounds is None or answer.result.is_within(known.result):
            self._put(name, answer)
            shared.note(name, answer.result.as_searched)
        elif "stopped" in answer.details:
            self.stop(answer.stopped, [name])
        for other, cell in self.row.answers.items():
            if cell.status == "bounds":
                self._put(other, _tightened(other, cell, shared))

    def release(self) -> None:
        """Drop the listing, once no cell needs it."""
        self._shared = None

    def _put(self, name: str, answer: Answer) -> None:
        self.row = replace(self.row, answers={**self.row.answers, name: answer})


def _tightened(name: str, answer: Answer, shared: SharedBounds) -> Answer:
    """The answer, with any closer bounds that the inequalities now give."""
    old, implied = answer.result, shared.tightened(name, answer.result.as_searched)
    lower = implied.lower if implied.lower.value > old.lower.value else old.lower
    upper = implied.upper if implied.upper.value < old.upper.value else old.upper
    if (lower, upper) == (old.lower, old.upper):
        return answer
    result = replace(implied, lower=lower, upper=upper)
    details = dict(answer.details) if result.value is None else without(answer.details, "stopped")
    return parameter_answer(name, cast(Quantity[object], answer.asked), result, details | inequality_details(result))
