"""Concepts as weighted votes of a basis, for Theorem 5.4 and Corollary 5.5."""

from __future__ import annotations

from verifier.margins.margin import Margin, margin_bounds
from verifier.margins.sums import Voters
from verifier.margins.weight import weight_bounds
from verifier.model.bits import Labels
from verifier.model.domain import Cube
from verifier.model.iterators import last
from verifier.model.matrix import Matrix
from verifier.statements.statement import Instance


def least_weights(target: Labels, basis: Matrix) -> dict[int, int]:
    """Integer weights of least absolute sum, by row of the basis, whose vote is the target. Empty if none do."""
    return last(weight_bounds(target, Voters(basis))).weights


def solved_margin(target: Labels, basis: Matrix) -> Margin:
    """The target's exact margin over the basis, with its weights and a hardest distribution."""
    return last(margin_bounds(target, Voters(basis)))


def has_basis(instance: Instance) -> bool:
    """Whether the instance names a basis, or is on the cube, which has a default one."""
    return instance.basis is not None or bool(instance.concepts and isinstance(instance.concepts.domain, Cube))
