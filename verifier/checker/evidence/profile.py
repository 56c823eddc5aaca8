"""Evidence for bounds on named parameters. Points are numbered from 1, and a literal is negative for the label 0."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

from verifier.checker.evidence.shared import ClausalProof, Table
from verifier.checker.typed_json import Value

Numbers: TypeAlias = tuple[int, ...]
"""Points, or literals."""
Lesson: TypeAlias = tuple[Table, Numbers]
"""A concept, and the points at which its labels are shown."""


@dataclass(frozen=True)
class Step:
    """A bound that follows from a `theorem` and the earlier steps, or else by the parameter's rule from `evidence`."""

    parameter: str
    lower: Value | None = None
    upper: Value | None = None
    theorem: str | None = None
    evidence: Any | None = None


@dataclass(frozen=True)
class ProfileEvidence:
    """The steps for one class, in order."""

    steps: tuple[Step, ...]


@dataclass(frozen=True)
class ProfilesEvidence:
    """The steps for each class, by its label."""

    classes: dict[str, ProfileEvidence]


@dataclass(frozen=True)
class NoSolution:
    """A `proof` that a formula on the `samples` has no solution, or else the `points` on which to count."""

    points: Numbers | None = None
    samples: tuple[Numbers, ...] | None = None
    clauses: tuple[str, ...] | None = None
    """Those of the formula that the proof starts from."""
    proof: ClausalProof | None = None
