"""Evidence about a sample: a member that fits it, and why no smaller one does."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from verifier.checker.evidence.shared import ClausalProof, FamilyData, PointName
from verifier.checker.evidence.thresholds import BranchTree


@dataclass(frozen=True)
class Refutation:
    """As `check_refutation` reads it."""

    proof: ClausalProof
    clauses: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Census:
    """How many concepts of a family fit: `by` its own means, or else `members` with their labels at the `points`."""

    by: Literal["listing", "formula"] | None = None
    members: tuple[FamilyData, ...] | None = None
    points: tuple[PointName, ...] | None = None
    stranger: Refutation | None = None
    """No concept that fits has other labels there."""
    twins: Refutation | None = None
    """No two concepts that fit have the same."""


@dataclass(frozen=True)
class Witness:
    """The evidence of the kind `consistent`: a member that fits."""

    representation: FamilyData
    census: Census | None = None


@dataclass(frozen=True)
class RefutedSize:
    """No member of at most this size fits these points of the sample."""

    size: int
    points: tuple[PointName, ...]
    proof: ClausalProof
    clauses: tuple[str, ...] | None = None


@dataclass(frozen=True)
class LeastWeight:
    """No lighter halfspace fits the sample."""

    value: Fraction | float
    lower: BranchTree


@dataclass(frozen=True)
class SmallestEvidence:
    """The evidence of the kind `smallest`: a member that fits, and why no smaller one does."""

    representation: FamilyData | None = None
    refutations: tuple[RefutedSize, ...] | None = None
    weight: LeastWeight | None = None
    floor: tuple[str, ...] | None = None
    """Why sizes below some floor need no refutation, in the family's own terms."""
    ruled_out: int | None = None
    """A size up to which the checker searches for a member itself."""
    census: Census | None = None
