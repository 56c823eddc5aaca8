"""Evidence about the CSQ dimension and the least d·|S|."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from verifier.checker.evidence.shared import ClausalProof, Combination, PointName, SignedPermutation, Table, Vote
from verifier.checker.typed_json import Whole


@dataclass(frozen=True)
class FunctionSet:
    """W or S, as tables if it is Boolean. Over all distributions, each concept is one of them or has a vote."""

    functions: tuple[Table | tuple[Fraction, ...], ...]
    votes: tuple[Vote, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Submatrix:
    """The part of the sign matrix that a lower bound is about. What is left out is all concepts, or all points."""

    by: str
    concepts: tuple[Table, ...] | None = None
    points: tuple[PointName, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class ByCounting(Submatrix):
    """A lower bound from the rank of the submatrix, or from counting its columns or the possible votes."""

    by: Literal["rank", "columns", "neighbours", "votes"]


@dataclass(frozen=True, kw_only=True)
class ByDiscrepancy(Submatrix):
    """A lower bound from the discrepancy of the submatrix under a distribution on its entries."""

    by: Literal["discrepancy"] = "discrepancy"
    weights: tuple[int, ...] | None = None
    """One for each entry, concept by concept. Left out, they are all 1."""


@dataclass(frozen=True, kw_only=True)
class BySpectrum(Submatrix):
    """A lower bound from the spectral norm of the weighted submatrix."""

    by: Literal["spectral"] = "spectral"
    weights: tuple[int, ...] | None = None
    left: tuple[int, ...]
    right: tuple[int, ...]
    eigenvalue: Fraction


@dataclass(frozen=True, kw_only=True)
class ByCorrelations(Submatrix):
    """A lower bound, under one distribution, from the largest eigenvalue of the concepts' correlations."""

    by: Literal["correlations"] = "correlations"
    eigenvalue: Fraction


@dataclass(frozen=True, kw_only=True)
class ByNorm(Submatrix):
    """A lower bound from the spectral norm of the submatrix as it is, whose square is at most `eigenvalue`."""

    by: Literal["angle", "forster"]
    eigenvalue: Fraction


@dataclass(frozen=True, kw_only=True)
class ByMinors(Submatrix):
    """A proof that no matrix of this rank has the signs of the submatrix, with sizes in [1/d, 1] if there is a d."""

    by: Literal["minors"] = "minors"
    rank: int
    d: int | None = None
    transposed: bool
    symmetries: tuple[SignedPermutation, ...]
    comparisons: tuple[tuple[int, int, int, int, int], ...]
    """Each is a relation, its terms i < j, and a and b. It says that |term i| / |term j| ≥ a / b."""
    proof: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ByCells(Submatrix):
    """A proof that no `rank` functions give the submatrix margin 1/d, by cases on a grid of this `side`."""

    by: Literal["cells"] = "cells"
    rank: int
    d: int
    side: int
    symmetries: tuple[SignedPermutation, ...]
    proof: tuple[tuple[int, ...], ...]
    """A tree, each node before its two cases. A cut is an unknown and a normal, and a closed case is empty."""


LowerBound: TypeAlias = ByCounting | ByDiscrepancy | BySpectrum | ByCorrelations | ByNorm | ByMinors | ByCells


@dataclass(frozen=True, kw_only=True)
class Challenges:
    """Signed masses f(x)·D(x) on the points, such that no `size` functions have correlation 1/`size` with each."""

    size: int
    challenges: tuple[tuple[Whole, ...], ...]
    points: tuple[PointName, ...] | None = None
    clauses: tuple[str, ...] | None = None
    proof: ClausalProof


@dataclass(frozen=True, kw_only=True)
class NoBooleanCover(Challenges):
    """A refutation of the formula which says that some functions into ±1 meet every challenge."""

    boolean: Literal[1] = 1
    symmetries: tuple[SignedPermutation, ...]


@dataclass(frozen=True, kw_only=True)
class NoRealCover(Challenges):
    """A refutation of the formula which says that some functions into [-1, 1] meet every challenge."""

    boolean: Literal[0] = 0
    conflicts: tuple[Combination, ...]
    """Each is of challenges that no one function meets with these signs."""


@dataclass(frozen=True)
class TradeoffEvidence:
    """The empty class needs none."""

    upper: FunctionSet | None = None
    lower: tuple[LowerBound, ...] | None = None


@dataclass(frozen=True)
class CsqEvidence(TradeoffEvidence):
    """The evidence of the kind `csq-dim`."""

    refutation: NoBooleanCover | NoRealCover | None = None
