"""Learners whose N(A) is one algorithm for every distribution. Any other is refused, with the reason."""

from __future__ import annotations

import math
from collections.abc import Hashable
from fractions import Fraction

from verifier.families.base import ConceptClass
from verifier.families.basis import Basis
from verifier.model.distribution import Distribution
from verifier.model.domain import Cube
from verifier.model.errors import BadInput
from verifier.model.iterators import last
from verifier.statistical.functions import sign_rows
from verifier.statistical.learners import LEARNERS, default_name, learner_for
from verifier.statistical.protocol import Learner, Reply, Statistical, Step, step_of
from verifier.statistical.weak import Correlating

_INSTEAD = "--distribution all needs one algorithm for every distribution: a landscape, or a CSQ learner such as weak"
_STATISTICAL = (
    "asks statistical queries, whose target-independent halves N(A) answers from the distribution (Lemma 3.1)"
)


def named_for_all(concepts: ConceptClass, epsilon: Fraction, name: str | None) -> Learner:
    """The learner of this name, or the family's own, built without a distribution."""
    name = name or default_name(concepts)
    if name is None:
        raise BadInput(f"{concepts} has no learner of its own, and {_INSTEAD}")
    if name == "weak" and isinstance(concepts.domain, Cube):
        return _weak(concepts, Basis(concepts.domain))
    if name in LEARNERS and name != "weak":
        reason = "is built for one distribution" if name in ("halfspace", "perceptron") else _STATISTICAL
        raise BadInput(f"the learner {name!r} {reason}, and {_INSTEAD}")
    return learner_for(concepts, Distribution([(0, 1)]), epsilon, name)  # which says what is wrong


def _weak(concepts: ConceptClass, basis: Basis) -> Learner:
    """Theorem 5.2's learner, with the least d for which the basis serves the class under every distribution."""
    from verifier.margins.class_margin import class_margin_bounds

    if not (margin := last(class_margin_bounds(concepts, basis, concepts.listing)).lower):
        raise BadInput(
            "the learner 'weak' needs each concept to correlate with a constant or a variable, under every distribution"
        )
    functions = sign_rows(basis.listing.matrix)
    return Correlating(functions, max(len(functions), math.ceil(1 / margin)))


class Oblivious(Learner):
    """The same learner, which is refused at the first statistical query that it asks."""

    def __init__(self, learner: Learner) -> None:
        self.learner, self.start, self.cost = learner, learner.start, learner.cost

    def step(self, state: Hashable) -> Step:
        if isinstance(step := step_of(self.learner, state), Statistical):
            raise BadInput(f"this learner {_STATISTICAL}, and {_INSTEAD}")
        return step

    def update(self, state: Hashable, answer: Reply) -> Hashable:
        return self.learner.update(state, answer)
