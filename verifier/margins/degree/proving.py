"""From what the search for a threshold degree found, to the evidence of a certificate."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verifier.checker.evidence.degree import ClassPolynomials, DegreeEvidence, SignPolynomial, Uncorrelated
from verifier.formats.question import member_writer
from verifier.margins.proving import cover_evidence
from verifier.model.data import Json
from verifier.model.domain import Cube

if TYPE_CHECKING:
    from verifier.margins.degree.question import Degrees


def degree_evidence(found: Degrees, cube: Cube, question: Json) -> DegreeEvidence:
    """The evidence for each bound that has any."""
    write, lower, upper = member_writer(question["class"], cube), None, None
    if hard := found.hard:
        lower = Uncorrelated(write(hard.concept), hard.distribution.named(cube), hard.degree)
    if found.polynomials is not None:
        pairs = zip(found.cover.members, found.polynomials, strict=True)
        polynomials = tuple(SignPolynomial(write(concept), tuple(terms.items())) for concept, terms in pairs)
        upper = ClassPolynomials(polynomials, cover_evidence(found.cover, question))
    return DegreeEvidence(lower, upper)
