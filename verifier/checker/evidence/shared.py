"""The shapes that several kinds of evidence have."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

from verifier.checker.typed_json import Whole

FamilyData: TypeAlias = Any
"""A member of a class: a table, or for a family its own JSON."""
Table: TypeAlias = str
"""A 0 or 1 for each point, the first point first."""
PointName: TypeAlias = str
Combination: TypeAlias = tuple[tuple[int, Whole], ...]
"""Pairs of a position in some list and its coefficient."""
SignedPermutation: TypeAlias = tuple[int, ...]
"""For each of 1, 2, ... its image, which is negative where the label is flipped."""
ClausalProof: TypeAlias = tuple[str, ...]
"""The lines that `check_refutation` follows."""


@dataclass(frozen=True)
class Vote:
    """Whole weights on some functions, whose sum has the concept's sign at every point."""

    concept: FamilyData
    weights: Combination
