"""Evidence about equivalence queries. A literal is a point's number from 1, negative for label 0."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from verifier.checker.evidence.shared import FamilyData, PointName, SignedPermutation, Table

Reply: TypeAlias = tuple[int, ...]
"""A literal, then perhaps the node that it leads to, then perhaps the symmetry that takes the node there."""


@dataclass(frozen=True, kw_only=True)
class Position:
    """For the concepts that fit the literals of `sample`, `queries` are enough (learner) or needed (adversary)."""

    sample: tuple[int, ...]
    queries: int
    hypothesis: Table | None = None
    membership: int | None = None
    """The learner asks the hypothesis, or else the label of this point, or else any concept that is left."""
    by: Literal["counting"] | None = None
    """Set if the adversary's replies remove so few concepts that they need lead to no nodes."""
    replies: tuple[Reply, ...]


@dataclass(frozen=True)
class Strategy:
    """One player's. The first node stands for the whole class."""

    nodes: tuple[Position, ...]
    symmetries: tuple[SignedPermutation, ...]


@dataclass(frozen=True)
class Strategies:
    """There are none if some concept is no hypothesis."""

    learner: Strategy | None = None
    adversary: Strategy | None = None


@dataclass(frozen=True)
class BestHypothesis:
    """The one that reaches the lower bound on the share, unless that is 0."""

    hypothesis: FamilyData | None = None


@dataclass(frozen=True)
class HardSubclass:
    """Every hypothesis has one of the literals `fingerprints`, and few of the subclass have any one of them."""

    subclass: tuple[Table, ...]
    fingerprints: tuple[int, ...]


@dataclass(frozen=True)
class Dialogue:
    """A learner's queries, a counterexample to each but the last, and the target as a member of the class."""

    queries: tuple[FamilyData, ...]
    counterexamples: tuple[PointName, ...]
    member: FamilyData


@dataclass(frozen=True)
class Turn:
    """A learner's query, or none where it gives up. A reply is a literal, and the later turn that it leads to."""

    replies: tuple[tuple[int, int], ...]
    hypothesis: Table | None = None


@dataclass(frozen=True)
class Turns:
    """The first is before any counterexample."""

    turns: tuple[Turn, ...]
