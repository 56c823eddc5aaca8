"""Evidence about margins and weights over a basis."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from verifier.checker.evidence.shared import Combination, FamilyData, PointName, SignedPermutation, Vote
from verifier.checker.typed_json import Whole


@dataclass(frozen=True)
class Substitution:
    """With `variables` (2, -1, 3) the image of f is f(x2, ~x1, x3). With none, on any domain, the points stay."""

    variables: SignedPermutation
    negate: bool


@dataclass(frozen=True, kw_only=True)
class BySymmetries:
    """These keep the basis, and lead from the concepts with votes to all the others."""

    by: Literal["symmetries"] = "symmetries"
    symmetries: tuple[Substitution, ...]


@dataclass(frozen=True)
class BySortedWeights:
    """Every halfspace with sorted weights that are not negative has a vote."""

    by: Literal["sorted weights"] = "sorted weights"


@dataclass(frozen=True)
class ByOrbits:
    """Each concept in the family's own list of orbits has a vote."""

    by: Literal["orbits"] = "orbits"


@dataclass(frozen=True)
class ByHardest:
    """Each of the halfspaces that the family names as its hardest has a vote."""

    by: Literal["hardest"] = "hardest"


ClassCover: TypeAlias = BySymmetries | BySortedWeights | ByOrbits | ByHardest


@dataclass(frozen=True)
class ClassVotes:
    """Votes over `voters` for some concepts, and why those stand for the whole class."""

    voters: tuple[FamilyData, ...]
    votes: tuple[Vote, ...]
    cover: ClassCover | None = None


@dataclass(frozen=True)
class HardDistribution:
    """The dual of a vote: under it, the concept has little correlation with any function of the basis."""

    concept: FamilyData
    distribution: dict[PointName, Fraction]


@dataclass(frozen=True)
class Split:
    """The first subtree assumes that this combination of the weights is at least `at`, the second that it is not."""

    split: Combination
    at: Whole


@dataclass(frozen=True)
class Leaf:
    """Dual multipliers for the rows of points, and for the assumptions on the path, by depth."""

    points: dict[PointName, Whole]
    branches: Combination


@dataclass(frozen=True)
class BranchTree:
    """A lower bound on one concept's weight. The nodes are in preorder."""

    concept: FamilyData
    voters: tuple[FamilyData, ...]
    tree: tuple[Split | Leaf, ...]


@dataclass(frozen=True)
class MarginEvidence:
    """The evidence of the kind `margin`: a hard distribution for one concept, and weights for them all."""

    upper: HardDistribution | None = None
    lower: ClassVotes | None = None


@dataclass(frozen=True)
class WeightEvidence:
    """The evidence of the kind `weight`: why one concept has no lighter weights, and weights for them all."""

    lower: BranchTree | None = None
    upper: ClassVotes | None = None
