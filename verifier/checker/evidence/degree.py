"""Evidence about the threshold degree."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from verifier.checker.evidence.shared import FamilyData, PointName
from verifier.checker.evidence.thresholds import ClassCover
from verifier.checker.typed_json import Whole


@dataclass(frozen=True)
class Uncorrelated:
    """Under the distribution, the concept is uncorrelated with every product of fewer than `degree` variables."""

    concept: FamilyData
    distribution: dict[PointName, Fraction]
    degree: int


@dataclass(frozen=True)
class SignPolynomial:
    """Products of variables, each with a whole coefficient, whose sum has the concept's sign at every point."""

    concept: FamilyData
    terms: tuple[tuple[tuple[int, ...], Whole], ...]


@dataclass(frozen=True)
class ClassPolynomials:
    """Polynomials for some concepts, and why those stand for the whole class."""

    polynomials: tuple[SignPolynomial, ...]
    cover: ClassCover | None = None


@dataclass(frozen=True)
class DegreeEvidence:
    """The evidence of the kind `threshold-degree`: a distribution for one concept, and polynomials for them all."""

    lower: Uncorrelated | None = None
    upper: ClassPolynomials | None = None
