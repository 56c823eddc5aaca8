"""Many parameters of one class, which share its listing and the time limit."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from verifier.families.base import Listing
from verifier.model.bounds import Ground, Result, Undefined
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput, OutOfMemory, OutOfTime, Stopped, TooLarge, unknown_name
from verifier.model.memory import give_back
from verifier.model.numbers import counted
from verifier.model.run import Run, Spent
from verifier.oracles.automatic import listing_of
from verifier.present.parts import Details, Hint, Line, Part, Phrase, Table, parts_of, phrase, without
from verifier.present.wording import amount
from verifier.quantities.evaluating import numeric_results, with_budget
from verifier.quantities.quantity import Quantity
from verifier.quantities.registry import PARAMETERS, Parameter
from verifier.quantities.sharing import HELPERS, SharedBounds
from verifier.questions import conventions
from verifier.questions.answer import Answer
from verifier.questions.question import ClassQuestion
from verifier.questions.settling import inequality_details

Answers = Mapping[str, Answer]

_SHARE_FOR_SEARCH = 0.85
"""The rest of a turn is for the witness."""
SHARE_BEFORE_PROVING = 0.6
"""Of the time limit, if a certificate is wanted."""
_SECONDS_TO_CONFIRM, _SHARE_TO_CONFIRM, _LABELS_TO_CONFIRM = 0.2, 0.1, 2**20
"""A witness is checked if that takes so many seconds and this share of its search's time, on so many labels."""
_GROWTH_WORTH_A_RERUN = 1.5
_STEPS_ONCE_SETTLED = 2 * 10**6
"""For a search whose value the inequalities have given: enough for the witness of a small class."""
_STEPS_FOR_A_HELPER = 10**7
_STEPS_BEFORE_A_PAUSE, _SHARE_FOR_A_PAUSE = 5 * 10**5, 0.25
"""A resumable search then waits for the helpers, which get so many steps each and this share of its time."""
_NOT_REACHED, _BUDGET_SPENT = "not reached", "its budget of work was spent"
_SHORT_WITNESSES = ("shattered", "centre", "concept", "function", "sample", "flips", "pair")
_LONGEST_WITNESS = 60
_MOST_BOUNDS = 3


def parameter_names(only: str | Iterable[str] | None) -> tuple[str, ...]:
    """The names in a list or between commas, after `size` and `points`. With none, the usual ones."""
    if only is None:
        return tuple(name for name, parameter in PARAMETERS.items() if parameter.by_default)
    asked = [str(name).strip() for name in (only.split(",") if isinstance(only, str) else only)]
    if not asked:
        raise BadInput("name at least one parameter")
    for name in asked:
        if name not in PARAMETERS:
            raise unknown_name("parameter", name, PARAMETERS)
    return tuple(dict.fromkeys(["size", "points", *asked]))


@dataclass(frozen=True)
class Profile(ClassQuestion[Answers]):
    """An answer for each of the named parameters. Each gets a budget of work, and a fair share of the time."""

    names: tuple[str, ...]

    rules = (conventions.COUNTING,)

    def conventions(self, result: Result[Answers]) -> tuple[str, ...]:
        return (*super().conventions(result), *conventions.of_parameters(self.names))

    essential = ("parameters",)

    def __post_init__(self) -> None:
        _ = self.concepts.domain.width  # refuse now: every point counts

    @property
    def unknown(self) -> Result[Answers]:
        return _whole(self._unreached())

    def parameters(self) -> dict[str, Parameter]:
        """What each name stands for. The cheap come first, since their bounds may settle the rest."""
        return {name: parameter for name, parameter in PARAMETERS.items() if name in self.names}

    def _unreached(self) -> dict[str, Answer]:
        questions = {name: self.parameters()[name].ask(self.concepts) for name in self.names}
        return {name: parameter_answer(name, q, q.unknown, {"stopped": _NOT_REACHED}) for name, q in questions.items()}

    def narrow(self, run: Run) -> Iterator[Result[Answers]]:
        return self.narrow_with(SharedBounds(self.concepts, self._listing), run)

    @cached_property
    def _listing(self) -> Listing:
        return listing_of(self.concepts)

    def results(self, run: Run, *, for_evidence: bool) -> Iterator[Result[Answers]]:
        searching = run.within(SHARE_BEFORE_PROVING * run.seconds_left) if for_evidence else run
        yield from searching.drive(self.narrow(searching))

    def prove(self, result: Result[Answers], run: Run) -> Iterator[Certificate[object]]:
        from verifier.quantities.proving import certify_values

        results = {name: answer.result for name, answer in (result.found or {}).items()}
        yield from certify_values(self.concepts, results, run, self._listing)

    def left_unproved(self, result: Result[Answers], certificate: Certificate[object]) -> list[str]:
        proved, answers = certificate.values or {}, (result.found or {}).items()
        defined = {name: (answer.lower, answer.upper) for name, answer in answers if answer.bounds}
        return [name for name, bounds in defined.items() if proved.get(name) != bounds]

    def narrow_with(self, shared: SharedBounds, run: Run) -> Iterator[Result[Answers]]:
        """As `narrow`, from a listing and bounds that are at hand. Those that it finds are added to them."""
        listing = shared.listing
        entries: dict[str, _Entry] = {}
        for name, parameter in (parameters := self.parameters()).items():
            twin = next((entries[other] for other in entries if parameters[other] == parameter), None)
            entries[name] = twin or _Entry(name, parameter.ask(self.concepts).sharing(listing), shared, self.names)
        answers = self._unreached()
        for with_news in self._turns(list(dict.fromkeys(entries.values())), shared, run):
            answers |= {name: entry.answer(name) for name, entry in entries.items() if entry in with_news}
            yield _whole(answers)

    def _turns(self, entries: list[_Entry], shared: SharedBounds, run: Run) -> Iterator[list[_Entry]]:
        """Again and again, those that may have closer bounds. Any that ran out of time may start afresh."""
        yield from _round(entries, run)
        if unsettled := [entry for entry in entries if entry.is_open or not entry.has_searched]:
            shared.consult(self.names, run.within(run.seconds_left / 2), _STEPS_FOR_A_HELPER)
            yield unsettled
        while again := _worth_a_rerun(entries, run):
            yield from _round(again, run)
            yield entries

    def headline(self, result: Result[Answers]) -> str:
        answers = result.found or {}
        asked = {name: answer for name, answer in answers.items() if name not in ("size", "points")}
        if 0 < len(asked) <= _MOST_BOUNDS and all(answer.status == "exact" for answer in asked.values()):
            values = (f"{name} is {_settled_value(name, answer)}" for name, answer in asked.items())
            return f"For this class, {'; '.join(values)}."
        return progress(list(answers.items()), "parameters")

    def details(self, result: Result[Answers]) -> Json:
        return {"parameters": result.found}

    def layout(self, details: Details) -> Iterator[Part]:
        answers = details["parameters"].items()
        rows = [[phrase(name), value_phrase(name, answer), _witness_phrase(answer)] for name, answer in answers]
        yield Table("", ["parameter", "value", "witness"], rows, asides=[2])
        if any(row[2][0].startswith("(") for row in rows):
            yield Line(Hint("witnesses in brackets"), ("too long to show here; --json has them",))
        if spent := [
            name for name, each in details["parameters"].items() if each.details.get("stopped") == _BUDGET_SPENT
        ]:
            yield Line(Hint("a higher --effort may narrow"), phrase(spent))
        for name, answer in details["parameters"].items():
            yield from PARAMETERS[name].ask(self.concepts).exhibit(name, answer.details)
        yield from parts_of(without(details, "parameters"))


def _whole(answers: Answers) -> Result[Answers]:
    undecided = any(answer.status == "bounds" for answer in answers.values())
    return Result.without_value(dict(answers), verdict="unknown" if undecided else None)


def _worth_a_rerun(entries: list[_Entry], run: Run) -> list[_Entry]:
    """Those that ran out of time, and would now get much more."""
    again = sorted((entry for entry in entries if entry.cut_short), key=lambda entry: entry.seconds)
    while again and run.seconds_left / len(again) < _GROWTH_WORTH_A_RERUN * again[-1].seconds:
        again.pop()
    return again


def _round(entries: list[_Entry], run: Run) -> Iterator[list[_Entry]]:
    """Gives each a turn, with an equal part of the time that is left. Yields those that may have closer bounds."""
    unsettled: list[_Entry] = []
    for place, entry in enumerate(entries):
        seconds = run.seconds_left / (len(entries) - place)
        if seconds >= _GROWTH_WORTH_A_RERUN * entry.seconds:
            for _ in entry.turn(run, seconds):
                yield [*unsettled, entry]
            if entry.is_open:
                unsettled.append(entry)
            if entry.filled_memory:
                give_back()


class _Entry:
    """One search of a profile, with the best that its turns have found. Two names of one parameter share it."""

    def __init__(self, name: str, question: Quantity[Any], shared: SharedBounds, asked: tuple[str, ...]) -> None:
        self._name, self._question, self._shared = name, question, shared
        self._helpers = [helper for helper in HELPERS if helper not in asked]
        self._searched = question.unknown
        self._witness: Json = {}
        self._stopped: str | None = _NOT_REACHED
        self.seconds = 0.0
        self.cut_short = self.filled_memory = False

    @property
    def _best(self) -> Result[Any]:
        return self._shared.tightened(self._name, self._searched)

    @property
    def is_open(self) -> bool:
        return self._searched.has_value and self._best.value is None

    @property
    def has_searched(self) -> bool:
        return self._stopped != _NOT_REACHED

    def answer(self, name: str) -> Answer:
        """All that is known of it now, by its search and by the inequalities."""
        best = self._best
        stopped = {"stopped": self._stopped} if self._stopped and best.has_value and best.value is None else {}
        return parameter_answer(name, self._question, best, self._witness | inequality_details(best) | stopped)

    def turn(self, run: Run, seconds: float) -> Iterator[None]:
        """Pauses at each closer bound, and at the end, when there is a witness."""
        self.seconds, self.cut_short, self._stopped = seconds, False, None
        # What a search learns can fill the memory, so it is dropped with the turn.
        question, turn = copy(self._question).sharing(self._question.listing), run.within(seconds)
        stopped, start = _BUDGET_SPENT, time.monotonic()
        try:
            with suppress(Spent):
                yield from self._search(question, with_budget(question, run.within(_SHARE_FOR_SEARCH * seconds)))
        except TooLarge as error:
            stopped = str(error)
        except OutOfMemory as error:
            stopped, self.filled_memory = str(error), True
        except OutOfTime:
            stopped, self.cut_short = "its share of the time limit was used", True
        except Undefined as reason:
            self._searched, self._witness = Result.without_value(None), {"undefined": str(reason)}
        if self._searched.has_value:
            witness = self._built_witness(question, turn)
            self.cut_short |= turn.seconds_left < 0
            if "witness" not in witness:
                self._confirm(
                    question, turn.within(_SECONDS_TO_CONFIRM + _SHARE_TO_CONFIRM * (time.monotonic() - start))
                )
            self._witness = witness
        self._stopped = stopped
        yield

    @property
    def _settled_by_inequality(self) -> bool:
        return self._searched.value is None and not self.is_open

    def _search(self, question: Quantity[Any], run: Run) -> Iterator[None]:
        if self._helpers and self._name in PARAMETERS and PARAMETERS[self._name].resumable:
            with suppress(Spent):
                yield from self._narrow(question, run.metered(_STEPS_BEFORE_A_PAUSE))
                return
            pause = run.within(_SHARE_FOR_A_PAUSE * run.seconds_left)
            self._shared.consult([self._name], pause, _STEPS_BEFORE_A_PAUSE, self._helpers)
            yield
        yield from self._narrow(question, run)

    def _narrow(self, question: Quantity[Any], run: Run) -> Iterator[None]:
        def spare_effort() -> None:
            if run.budget and self._settled_by_inequality:
                small = run.metered(_STEPS_ONCE_SETTLED).budget or run.budget
                run.budget.left = min(run.budget.left, small.left)

        spare_effort()
        for result in numeric_results(question, run):
            if result.is_within(earlier := self._searched):
                self._searched, self._witness = result, {}
                self._shared.note(self._name, result)
                spare_effort()
                if (result.lower, result.upper) != (earlier.lower, earlier.upper):
                    yield

    def _confirm(self, question: Quantity[Any], run: Run) -> None:
        """Raises `Fault` if the checker rejects the witness."""
        if self._name not in ("size", "points") and len(question.matrix) * question.matrix.width <= _LABELS_TO_CONFIRM:
            from verifier.quantities.proving import confirm_witness

            with suppress(Stopped), run.active():
                confirm_witness(self._name, question, self._searched, run)

    def _built_witness(self, question: Quantity[Any], run: Run) -> Json:
        metered = run.metered(_STEPS_ONCE_SETTLED if self._settled_by_inequality else None)
        with suppress(Stopped, Spent, TooLarge), metered.active():
            return question.witness(self._searched)
        return {"witness": f"not built: it takes too {'much memory' if self.filled_memory else 'long'}"}


def parameter_answer(name: str, question: Quantity[Any], result: Result[Any], details: Json) -> Answer:
    """The answer for one parameter, as a profile holds it."""
    value = amount(result.lower.value, result.upper.value) if result.has_value else f"undefined: {details['undefined']}"
    return Answer(copy(question), result, f"{name} is {value}.", details)


def is_blank(answer: Answer) -> bool:
    """Whether nothing is known of a parameter, not even that it has a value."""
    return answer.status == "bounds" and all(bound.ground is Ground.DEFINITION for bound in answer.bounds or ())


def progress(answers: Sequence[tuple[str, Answer]], things: str) -> str:
    """How many of these named answers are settled, and the bounds on the first few that are not."""
    undefined = sum(answer.bounds is None for _, answer in answers)
    blank = sum(is_blank(answer) for _, answer in answers)
    bounded = [(name, answer) for name, answer in answers if answer.status == "bounds" and not is_blank(answer)]
    settled, count = len(answers) - undefined - blank - len(bounded), len(answers)
    if settled == count:
        return f"All {count} {things} are settled." if count != 1 else f"The {things[:-1]} is settled."
    if blank == count:
        return f"No bound on {f'the {things[:-1]}' if count == 1 else f'any of the {count} {things}'} is proved yet."
    others = {"with bounds": len(bounded), "with no bound yet": blank, "undefined": undefined}
    clauses = [f"{settled} of {counted(count, things)} {'is' if settled == 1 else 'are'} settled"]
    sentence = ", ".join([*clauses, *(f"{number} {state}" for state, number in others.items() if number)])
    bounds = [f"{name} is {amount(a.result.lower.value, a.result.upper.value)}" for name, a in bounded[:_MOST_BOUNDS]]
    return f"{sentence}. So far, {'; '.join(bounds)}." if bounds else f"{sentence}."


def _settled_value(name: str, answer: Answer) -> str:
    if answer.bounds is None:
        return "undefined"
    if name in PARAMETERS and PARAMETERS[name].is_condition:
        return "true" if answer.value else "false"
    return amount(answer.result.lower.value, answer.result.upper.value)


def value_phrase(name: str, answer: Answer) -> Phrase:
    """What a profile shows of the parameter's value."""
    if answer.bounds is None:
        return phrase("undefined")
    if answer.status == "exact":
        is_condition = name in PARAMETERS and PARAMETERS[name].is_condition
        return phrase(("yes" if answer.value else "no") if is_condition else answer.value)
    if is_blank(answer):
        return phrase("?")
    lower = phrase(answer.lower)
    return ("at least ", *lower) if answer.upper == math.inf else (*lower, " to ", *phrase(answer.upper))


def _witness_phrase(answer: Answer) -> Phrase:
    if answer.bounds is None:
        return phrase(answer.undefined)
    if rules := [bound.steps[-1] for bound in answer.bounds if bound.steps]:
        return phrase(f"by {' and '.join(rules)}")  # the witness bears out weaker bounds
    return phrase(_short_witness(answer.details))


def _short_witness(details: Details) -> str:
    """The witness itself if it is short, and otherwise its keys."""
    witness = without(details, "stopped", "names", "on_points")
    if isinstance(excuse := witness.get("witness"), str):
        return excuse
    short = parts_of({key: witness.get(key) for key in _SHORT_WITNESSES})
    text = "; ".join(f"{part.title}: {''.join(part.phrase)}" for part in short if isinstance(part, Line))
    if text and len(text) <= _LONGEST_WITNESS:
        return text
    return f"({', '.join(witness).replace('_', ' ')})" if witness else ""
