"""An evolutionary algorithm as data, and evidence about its chance of success."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from verifier.checker.evidence.shared import Combination, PointName, Table
from verifier.checker.typed_json import Whole


@dataclass(frozen=True)
class ListedState:
    """A representation. If it has `neighbours`, each is a position with its probability, and the first is itself."""

    values: tuple[Fraction, ...]
    tolerance: Fraction | None = None
    neighbours: tuple[tuple[int, Fraction], ...] | None = None


@dataclass(frozen=True)
class CutAt:
    """The first subtree assumes form·D ≥ 0, or if `strict` form·D > 0. The second assumes the opposite."""

    form: tuple[Whole, ...]
    strict: bool


@dataclass(frozen=True)
class NoDistribution:
    """Multipliers for the assumptions on the path, by depth, that add up to a contradiction."""

    farkas: Combination


@dataclass(frozen=True)
class ByChain:
    """The assumptions on the path decide enough of the chain."""

    by: Literal["chain"] = "chain"


@dataclass(frozen=True)
class Followed:
    """The states of one target's chain that are followed. With a `slack`, samples are bounded and not summed."""

    target: Table
    states: tuple[int, ...]
    slack: Fraction | None = None
    cases: tuple[CutAt | NoDistribution | ByChain, ...] | None = None
    """For a lower bound over all distributions, in preorder."""
    distribution: dict[PointName, Fraction] | None = None
    """For an upper bound over all distributions."""


@dataclass(frozen=True)
class EvolveEvidence:
    """The evidence of the kind `evolve`: a chain for every target, and for a worst one."""

    lower: tuple[Followed, ...] | None = None
    upper: Followed | None = None
