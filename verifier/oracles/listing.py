"""The question of which concepts fit a sample."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from verifier.families.explicit import Explicit
from verifier.families.tables import RowTexts
from verifier.model.bounds import Result
from verifier.model.data import Json
from verifier.model.run import Run
from verifier.oracles.question import SampleQuestion
from verifier.present.matrices import class_parts
from verifier.present.parts import Details, Part, parts_of


@dataclass(frozen=True)
class ListOfConcepts(SampleQuestion[Explicit]):
    """The distinct concepts that fit the sample, as a listed class."""

    @property
    def unknown(self) -> Result[Explicit]:
        return Result.without_value(None, verdict="unknown")

    def narrow(self, run: Run) -> Iterator[Result[Explicit]]:
        listing = self.oracle.listing(self.sample)
        names = self.concepts.names_of(listing)
        yield Result.without_value(Explicit(listing.matrix.domain, listing.matrix.rows, names))

    def headline(self, result: Result[Explicit]) -> str:
        if result.found is None:
            return "The concepts are not listed yet."
        return f"{result.found}{', which are those that fit the sample' if self.sample else ''}."

    def details(self, result: Result[Explicit]) -> Json:
        if (listed := result.found) is None:
            return {}
        return {"concepts": listed, "points": listed.domain.names(), "rows": RowTexts(listed.matrix)}

    def layout(self, details: Details) -> Iterator[Part]:
        listed = details.get("concepts")
        return parts_of(details) if listed is None else class_parts(listed.matrix, listed.names)
