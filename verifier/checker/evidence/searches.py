"""Evidence about all classes on a few points."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from verifier.checker.evidence.profile import ProfileEvidence


@dataclass(frozen=True)
class ExampleClass:
    """A class, with proofs of its parameters."""

    domain: Any
    rows: tuple[str, ...]
    profile: ProfileEvidence


@dataclass(frozen=True)
class ThresholdLemma:
    """What the recursion of `name` makes of the hint, about "`name` is at least `k`"."""

    name: str
    k: int
    hint: int | tuple[int, ...]


@dataclass(frozen=True)
class Exclusion:
    """A refutation of the formula for one number of points."""

    on_class: bool
    """If false, the formula has no class, and the parameters are just numbers in their ranges."""
    lemmas: tuple[ThresholdLemma, ...]
    clauses: tuple[str, ...]
    proof: tuple[str, ...]
    judged: tuple[ExampleClass, ...] | None = None
    """Classes that the formula allows, and whose parameters show that they do not refute the claim."""


@dataclass(frozen=True)
class Exclusions:
    """One for each number of points from 1, and the theorems that their formulas take as true."""

    theorems: tuple[str, ...]
    helpers: tuple[str, ...]
    by_points: tuple[Exclusion, ...]


@dataclass(frozen=True)
class SearchEvidence:
    """A class, or that there is none. For an extreme: a class, and that none passes `limit`."""

    example: ExampleClass | None = None
    exclusions: Exclusions | None = None
    limit: Fraction | None = None


@dataclass(frozen=True)
class RelationsEvidence:
    """That of an extreme for each "LEFT - RIGHT"."""

    gaps: dict[str, SearchEvidence]
