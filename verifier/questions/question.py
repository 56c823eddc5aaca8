"""What every question can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import ClassVar, Generic

from verifier.families.base import ConceptClass
from verifier.model.bounds import UNBOUNDED, ZERO, Found, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.run import Run
from verifier.present.parts import Details, Part, parts_of, without
from verifier.present.wording import amount, readable
from verifier.questions import scope
from verifier.questions.conventions import of_domain


@dataclass(frozen=True)
class Question(ABC, Generic[Found]):
    """The fields say what is asked. `Found` is the type of what the search finds, which only this class reads.

    A search may keep what it learns in a `cached_property`, for `details` and `prove` to use. That is left out of a
    pickle or a copy, which can work it out again.
    """

    title: ClassVar[str] = "the value"
    """What the number is called within a sentence."""
    essential: ClassVar[tuple[str, ...]] = ()
    """The details that are the answer itself. They survive, with flags and text, when the work has to be killed."""

    @property
    def unknown(self) -> Result[Found]:
        """What is known before any work."""
        return Result(ZERO, UNBOUNDED)

    @abstractmethod
    def narrow(self, run: Run) -> Iterator[Result[Found]]:
        """Ever better results. The search may be stopped between any two, and the last need not be exact."""

    def results(self, run: Run, *, for_evidence: bool) -> Iterator[Result[Found]]:
        """Those of `narrow`, with any help from outside the search. `for_evidence` says that files will show them."""
        return self.narrow(run)

    def prove(self, result: Result[Found], run: Run) -> Iterator[Certificate[object]]:
        """Ever stronger certificates for the result. None, if it has no evidence that can be rechecked."""
        return iter(())

    def witnesses(self, result: Result[Found], run: Run) -> Iterator[Certificate[object]]:
        """Certificates for what the answer shows, which cost no search. Each is checked before it is shown."""
        return iter(())

    def left_unproved(self, result: Result[Found], certificate: Certificate[object]) -> list[str]:
        """The named values for which the result has closer bounds than its certificate."""
        return []

    def headline(self, result: Result[Found]) -> str:
        """The result in a sentence, which claims only what is proved."""
        lower, upper, unknown = result.lower.value, result.upper.value, self.unknown
        if lower != upper and (lower, upper) == (unknown.lower.value, unknown.upper.value):
            return self._no_bound_yet
        value = f"at most {readable(upper)}" if unknown.lower.value == lower != upper else amount(lower, upper)
        return f"{self.title[0].upper()}{self.title[1:]} is {value}."

    @property
    def _no_bound_yet(self) -> str:
        return f"No bound on {self.title} is proved yet."

    def scope(self, run: Run) -> Iterator[str]:
        """Sentences to follow the headline, on each choice that changes its meaning, such as a word length."""
        return iter(())

    def details(self, result: Result[Found]) -> Json:
        """The keys that the answer adds to the usual ones, with points by name. It must be quick."""
        return {}

    def layout(self, details: Details) -> Iterator[Part]:
        """The details that people see, and in what shape. By default, all but repeats."""
        shown = without(details, "counterexamples")  # the headline counts them
        functions = [str(shown[key]) for key in shown.keys() & {"concept", "worst_target"}]
        return parts_of(without(shown, "representation") if str(shown.get("representation")) in functions else shown)

    @abstractmethod
    def echo(self, run: Run) -> dict[str, object]:
        """The question as it was read, for its answer to show. Parts that are None are left out."""

    def conventions(self, result: Result[Found]) -> tuple[str, ...]:
        """The choices that the answer rests on, and that could change it silently."""
        return ()

    def __getstate__(self) -> Json:
        return {part.name: getattr(self, part.name) for part in fields(self)}


@dataclass(frozen=True)
class ClassQuestion(Question[Found]):
    """A question about one class."""

    concepts: ConceptClass

    rules: ClassVar[tuple[str, ...]] = ()
    """The conventions that always apply."""

    def echo(self, run: Run) -> dict[str, object]:
        return {"class": self.concepts}

    def scope(self, run: Run) -> Iterator[str]:
        return scope.of_words(self.concepts.domain)

    def conventions(self, result: Result[Found]) -> tuple[str, ...]:
        return (*self.rules, *of_domain(self.concepts.domain))
