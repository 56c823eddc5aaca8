"""The quantities that have names. `profile`, claims, help and completion know just these.

This module imports no quantity, so that help is quick.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from verifier.families.base import ConceptClass
    from verifier.quantities.quantity import Quantity

Invariance = Literal["full", "permutations", "flips", "none"]
"""What keeps a value: permuting the points and flipping their labels, just one of the two, or neither."""


@dataclass(frozen=True)
class Parameter:
    """A quantity with all its arguments fixed but the class."""

    quantity: str | Callable[..., Quantity[Any]]
    """Its class, or the place of that within this package as "module:Class"."""
    invariant_under: Invariance
    arguments: Mapping[str, Any] = field(default_factory=dict)
    by_default: bool = True
    """Whether `profile` gives it without being asked."""
    resumable: bool = False
    """Whether its question keeps what a search has learnt, so that stopping and starting again loses little."""
    needs_cube: bool = False
    """Whether it is undefined unless the points are those of a cube."""
    is_condition: bool = False
    """Whether it is a property, with the value 1 where that holds and 0 where it does not."""

    @property
    def invariant(self) -> bool:
        """Whether permuting the points and flipping the labels of any of them keeps the value."""
        return self.invariant_under == "full"

    def ask(self, concepts: ConceptClass) -> Quantity[Any]:
        """The question of its value on this class."""
        kind = resolve_name(f"verifier.{self.quantity}") if isinstance(self.quantity, str) else self.quantity
        question: Quantity[Any] = kind(concepts, **self.arguments)
        return question


_COMPRESSION = "dimensions.compression.question:Compression"

# Cheap ones come first, since claims and profiles work them out in this order.
PARAMETERS: dict[str, Parameter] = {
    "size": Parameter("dimensions.size:Size", "full"),
    "points": Parameter("dimensions.size:PointCount", "full"),
    "vc": Parameter("dimensions.vc:VcDimension", "full"),
    "littlestone": Parameter("dimensions.littlestone:LittlestoneDimension", "full"),
    "teaching": Parameter("dimensions.teaching:TeachingDimension", "full"),
    "min_teaching": Parameter("dimensions.teaching:MinTeachingDimension", "full"),
    "rtd": Parameter("dimensions.recursive_teaching:RecursiveTeachingDimension", "full"),
    "nctd": Parameter("dimensions.no_clash:NoClashTeachingDimension", "full"),
    "extended_teaching": Parameter("dimensions.specifying:ExtendedTeachingDimension", "full"),
    "star": Parameter("dimensions.star:StarNumber", "full"),
    "hollow_star": Parameter("dimensions.hollow_star:HollowStarNumber", "full"),
    "consistency": Parameter("dimensions.specifying:ConsistencyDimension", "full"),
    "strong_consistency": Parameter("dimensions.hollow_star:HollowStarNumber", "full"),
    "maximum": Parameter("dimensions.conditions:IsMaximum", "full", is_condition=True),
    "extremal": Parameter("dimensions.conditions:IsExtremal", "full", is_condition=True),
    "intersection_closed": Parameter("dimensions.conditions:IsIntersectionClosed", "permutations", is_condition=True),
    "graph_degree": Parameter("dimensions.graph:GraphDegree", "full"),
    "graph_density": Parameter("dimensions.graph:GraphDensity", "full", by_default=False),
    "dual_vc": Parameter("dimensions.dual_vc:DualVcDimension", "permutations", by_default=False),
    "self_directed": Parameter("dimensions.self_directed:SelfDirectedMistakes", "full", by_default=False),
    "eluder": Parameter("dimensions.eluder:EluderDimension", "full", by_default=False),
    "threshold_dim": Parameter("dimensions.threshold:ThresholdDimension", "permutations", by_default=False),
    "randomized_littlestone": Parameter(
        "dimensions.randomized_littlestone:RandomizedLittlestoneDimension", "full", by_default=False
    ),
    "eq": Parameter("equivalence.game.queries:Queries", "full", resumable=True),
    "mq": Parameter("dimensions.identification:MembershipQueries", "full"),
    "eq_mq": Parameter("equivalence.game.queries:Queries", "full", {"membership": True}, resumable=True),
    "fingerprint": Parameter("equivalence.worst_subclass:WorstSubclass", "full"),
    "sq_dim": Parameter("dimensions.sq:SqDimension", "full"),
    "compression": Parameter(_COMPRESSION, "full", by_default=False),
    "unlabelled_compression": Parameter(_COMPRESSION, "full", {"form": "unlabelled"}, by_default=False),
    "proper_compression": Parameter(_COMPRESSION, "full", {"form": "proper"}, by_default=False),
    "stable_compression": Parameter(_COMPRESSION, "full", {"form": "stable"}, by_default=False),
    "csq_dim": Parameter("margins.csq.question:CsqDimension", "full"),
    "boolean_csq_dim": Parameter("margins.csq.question:CsqDimension", "full", {"boolean": True}),
    "sign_rank": Parameter("margins.sign_rank.question:SignRank", "full", by_default=False),
    "margin": Parameter("margins.class_margin:ClassMargin", "none", by_default=False, needs_cube=True),
    "weight": Parameter("margins.class_weight:ClassWeight", "none", by_default=False, needs_cube=True),
    "threshold_degree": Parameter("margins.degree.question:ThresholdDegree", "none", by_default=False, needs_cube=True),
    "best_share": Parameter("equivalence.best_share:BestShare", "full", by_default=False),
    "learner": Parameter("equivalence.worst_run:WorstRun", "none", by_default=False),
}
_BUILT_IN = frozenset(PARAMETERS)


def registered() -> list[str]:
    """The names of the parameters that the user added."""
    return [name for name in PARAMETERS if name not in _BUILT_IN]
