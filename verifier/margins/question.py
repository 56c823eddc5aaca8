"""What the questions about thresholds over a basis share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from verifier.families.base import ConceptClass, Representation
from verifier.families.basis import Basis
from verifier.families.explicit import Single
from verifier.families.tables import Table
from verifier.families.threshold.definition import Threshold
from verifier.model.bounds import Found, Result, Undefined
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.domain import Cube
from verifier.model.run import Run
from verifier.model.sample import NO_SAMPLE
from verifier.present.wording import shortened
from verifier.quantities.quantity import Quantity
from verifier.questions.conventions import THRESHOLDS

UNCORRELATED = "under the distribution shown, the concept shown is uncorrelated with the whole basis"


@dataclass(frozen=True)
class BasisQuestion(Quantity[Found]):
    """A question about the thresholds over a basis that compute the concepts."""

    basis: ConceptClass | None = None
    """The functions that vote. None, on the cube, is the constant and the variables."""

    rules = (THRESHOLDS,)

    @cached_property
    def voters(self) -> Basis:
        if self.basis is None and not isinstance(domain := self.concepts.domain, Cube):
            raise Undefined(f"there is a default basis only on the cube, and the class is on {domain}")
        return Basis(self.concepts.domain, self.basis)

    def scope(self, run: Run) -> Iterator[str]:
        if self.basis is not None:
            yield f"The basis is {shortened(self.basis)}."
        yield from super().scope(run)

    def echo(self, run: Run) -> dict[str, object]:
        return super().echo(run) | {"basis": self.voters}

    def _concept_details(self, concept: Representation, weights: dict[int, int]) -> Json:
        domain, threshold = self.concepts.domain, None
        if weights and self.basis is None and isinstance(domain, Cube):
            threshold = Threshold(domain, tuple(weights.get(row, 0) for row in range(self.voters.size)))
        return {"concept": concept, "concept_name": _name(concept) or None, "representation": threshold}

    def _weight_rows(self, weights: dict[int, int]) -> list[Json]:
        return [{"weight": weight, "function": self._voter_text(row)} for row, weight in weights.items()]

    def _voter_text(self, row: int) -> str:
        function = self.voters.function(row)
        return _name(function) or str(function).removeprefix("formula:")


def _name(function: Representation) -> str:
    return function.name if isinstance(function, Table) else ""


def about_one(
    question: Quantity[Found], concept: Representation, result: Result[Found], run: Run
) -> Iterator[Certificate[object]]:
    """Certificates that the concept is in the question's class, and that by itself it has this result."""
    from verifier.oracles.refutations import consistent_certificate

    yield from replace(question, concepts=Single(question.concepts.domain, concept)).prove(result, run)
    if not question.concepts.only_member:
        yield consistent_certificate(question.concepts, NO_SAMPLE, concept)
