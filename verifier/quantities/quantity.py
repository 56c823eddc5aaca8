"""What every quantity can do beyond a question: work on the class as a matrix, and show a witness."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from verifier.families.base import Listing
from verifier.families.tables import table_text
from verifier.model.bounds import ZERO, Bound, Found, Ground, Result
from verifier.model.data import Json
from verifier.model.matrix import Matrix
from verifier.model.run import Run
from verifier.present.parts import Details, Part
from verifier.quantities.assisting import assisted, parameter_asked
from verifier.questions.question import ClassQuestion

if TYPE_CHECKING:
    from verifier.checker.dimensions import Profiled


@dataclass(frozen=True)
class Quantity(ClassQuestion[Found]):
    """A number that a class has. A subclass is the quantity, and an instance is a question about it.

    The docstring of a subclass defines it and gives its source. `narrow` raises `Undefined` where it has no value.
    """

    budgets: ClassVar[int] = 1
    """How many of the usual budgets of work its search gets."""

    @cached_property
    def listing(self) -> Listing:
        """The distinct concepts."""
        from verifier.oracles.automatic import listing_of

        return listing_of(self.concepts)

    @property
    def matrix(self) -> Matrix:
        return self.listing.matrix

    @property
    def is_listed(self) -> bool:
        """Whether `listing` is at hand."""
        return "listing" in vars(self)

    def stated(self, **others: Any) -> Json:
        """The question as a certificate holds it, with these other parts. Call it after any use of `listing`."""
        from verifier.formats.question import question_to_data

        is_whole = self.is_listed and not getattr(self, "sample", None)
        return question_to_data(self.concepts, listing=self.listing if is_whole else None, **others)

    def results(self, run: Run, *, for_evidence: bool) -> Iterator[Result[Found]]:
        name = parameter_asked(self)
        return self.narrow(run) if name is None else assisted(self, name, run, for_evidence=for_evidence)

    def completed(self, result: Result[Found]) -> Result[Found]:
        """An exact result that inequalities settled, with any details that only the end of the search would add."""
        return result

    def sharing(self, listing: Listing) -> Self:
        """This question, which now has no need to list the class again."""
        vars(self)["listing"] = listing
        return self

    def witness(self, result: Result[Found]) -> Json:
        """What `profile` shows of a result, with points by name. Unlike `details`, it may take work."""
        return self.details(result)

    def evidence(self, result: Result[Found]) -> Json:
        """For `lower` or `upper`, what the checker's rule for that bound takes, as far as the result has it at hand."""
        return {}

    def refutation(self, result: Result[Found], side: str, profiled: Profiled) -> Json | None:
        """Evidence for one side that takes a solver's proof of a formula which the checker builds, if there is any."""
        return None

    def exhibit(self, name: str, witness: Details) -> Iterator[Part]:
        """What a profile sets out under its table, of a witness that is worth reading. As a rule, nothing."""
        return iter(())

    def row_text(self, row: int) -> str:
        """A concept as a witness writes it: its labels, the first point first."""
        return table_text(self.matrix.table(row), self.matrix.width)


def maximum(witnesses: Iterable[tuple[int, Found]], most: int) -> Iterator[Result[Found]]:
    """The results of an exhaustive search for ever larger witnesses, given with their sizes. None can pass `most`.

    With no witness the value is 0.
    """
    latest: Result[Found] = Result(ZERO, Bound(most, Ground.ARGUMENT))
    yield latest
    for size, witness in witnesses:
        yield (latest := Result.at_least(size, most, witness))
        if size == most:
            return
    yield replace(latest, upper=Bound(latest.lower.value, Ground.EXHAUSTION))
