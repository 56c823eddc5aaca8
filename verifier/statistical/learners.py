"""The learners by name, and each family's own."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from verifier.families.base import ConceptClass
from verifier.families.basis import Basis
from verifier.families.threshold.definition import Thresholds
from verifier.model.distribution import Distribution
from verifier.model.domain import Cube
from verifier.model.errors import BadInput, unknown_name
from verifier.model.numbers import Rational, exact, show
from verifier.model.run import ticking
from verifier.statistical.functions import sign_rows
from verifier.statistical.guessing import Guessing
from verifier.statistical.halfspaces import ChowSearch
from verifier.statistical.perceptron import Perceptron
from verifier.statistical.protocol import Learner
from verifier.statistical.rules import Elimination, RuleByRule
from verifier.statistical.weak import Correlating
from verifier.statistical.widths import least_width

Builder = Callable[[ConceptClass, Distribution, Fraction], Learner]

_MOST_LISTED_VARIABLES = 5
"""Up to here all halfspaces can be listed, and the learner that lists them has by far the fewer states."""


def _cube(concepts: ConceptClass) -> Cube:
    if not isinstance(concepts.domain, Cube):
        raise BadInput(f"the named learners work on the cube, and the class is on {concepts.domain}")
    return concepts.domain


def _widths(concepts: ConceptClass) -> dict[str, int]:
    """The learners whose class is known to hold this one, each with the width that it needs."""
    bounds = concepts.contained_in.items()
    known = {name: width for name, width in bounds if name in ("cnf", "dnf", "decision-list") and width is not None}
    return known | {"decision-list": min(known.values())} if known else known


def _width(concepts: ConceptClass, name: str) -> int:
    widths = _widths(concepts)
    if name == "decision-list":
        return widths.get(name, 1)
    if name not in widths and concepts.is_listed:
        return least_width(concepts.listing().matrix, label=name == "dnf")
    if name not in widths:
        raise BadInput(f"the learner {name!r} takes its width from the class, so give one such as {name}:n=3,width=2")
    return widths[name]


def _conjunction(concepts: ConceptClass, _: Distribution, epsilon: Fraction) -> Learner:
    return Elimination(_cube(concepts), 1, epsilon, forced=False)


def _disjunction(concepts: ConceptClass, _: Distribution, epsilon: Fraction) -> Learner:
    return Elimination(_cube(concepts), 1, epsilon, forced=True)


def _cnf(concepts: ConceptClass, _: Distribution, epsilon: Fraction) -> Learner:
    return Elimination(_cube(concepts), _width(concepts, "cnf"), epsilon, forced=False)


def _dnf(concepts: ConceptClass, _: Distribution, epsilon: Fraction) -> Learner:
    return Elimination(_cube(concepts), _width(concepts, "dnf"), epsilon, forced=True)


def _decision_list(concepts: ConceptClass, _: Distribution, epsilon: Fraction) -> Learner:
    return RuleByRule(_cube(concepts), _width(concepts, "decision-list"), epsilon)


def _halfspace(concepts: ConceptClass, distribution: Distribution, epsilon: Fraction) -> Learner:
    halfspaces = Thresholds(_cube(concepts), concepts.contained_in.get("threshold"))
    return ChowSearch(halfspaces, distribution, epsilon)


def perceptron_for(concepts: ConceptClass, points: Distribution, epsilon: Fraction) -> Perceptron:
    """The perceptron for the class's bound on weight, or without one for a weight that suits every halfspace."""
    halfspaces = Thresholds(_cube(concepts), concepts.contained_in.get("threshold"))
    return Perceptron(halfspaces.domain, halfspaces.enough_size(), points, epsilon)


def _weak(concepts: ConceptClass, distribution: Distribution, _: Fraction) -> Learner:
    """W is the default basis, and d the least for which it serves the class under this distribution."""
    basis, matrix = Basis(_cube(concepts)).listing.matrix, concepts.listing().matrix
    columns = [distribution.scaled_correlations(labels, matrix) for labels in basis.labels()]
    weakest = min((max(map(abs, row)) for row in ticking(zip(*columns, strict=True))), default=distribution.total)
    if not weakest:
        raise BadInput("the learner 'weak' needs each concept to correlate with a constant or a variable")
    return Correlating(sign_rows(basis), max(len(basis), math.ceil(Fraction(distribution.total, weakest))))


def _guess(concepts: ConceptClass, distribution: Distribution, epsilon: Fraction) -> Learner:
    return Guessing(_conjunction(concepts, distribution, epsilon), _disjunction(concepts, distribution, epsilon))


LEARNERS: dict[str, Builder] = {
    "conjunction": _conjunction,
    "disjunction": _disjunction,
    "cnf": _cnf,
    "dnf": _dnf,
    "decision-list": _decision_list,
    "halfspace": _halfspace,
    "perceptron": perceptron_for,
    "weak": _weak,
    "guess": _guess,
}


def default_name(concepts: ConceptClass) -> str | None:
    """The name of the learner that suits the class, or None if it has none with polynomially many queries."""
    for family in "conjunction", "disjunction":
        if family in concepts.contained_in:
            return family
    if "threshold" in concepts.contained_in:
        too_many = concepts.contained_in["threshold"] is None and _cube(concepts).n > _MOST_LISTED_VARIABLES
        return "perceptron" if too_many else "halfspace"
    widths = _widths(concepts)
    return min(widths, key=widths.__getitem__, default=None)


def read_epsilon(given: Rational) -> Fraction:
    """ε as a fraction, which must be above 0 and at most 1."""
    if not 0 < (epsilon := exact(given, "epsilon")) <= 1:
        raise BadInput(f"epsilon must be above 0 and at most 1, not {show(epsilon):.40}")
    return epsilon


def learner_for(
    concepts: ConceptClass, distribution: Distribution, epsilon: Rational, name: str | None = None
) -> Learner:
    """The learner of this name, or the family's own, set to reach performance 1 - ε."""
    accuracy = read_epsilon(epsilon)
    if (name := name or default_name(concepts)) is None:
        raise BadInput(f"{concepts} has no learner of its own; name one of {', '.join(LEARNERS)}")
    if name not in LEARNERS:
        raise unknown_name("learner", name, LEARNERS)
    return LEARNERS[name](concepts, distribution, accuracy)
