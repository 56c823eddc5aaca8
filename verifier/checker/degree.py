"""The kind `threshold-degree`. Labels and variables are ±1, with 1 for true."""

from __future__ import annotations

from verifier.checker.audit import AboutClass, Audit, Bounds
from verifier.checker.basis import Basis, check_cover
from verifier.checker.classes import Function
from verifier.checker.errors import needed, require, step
from verifier.checker.evidence.degree import ClassPolynomials, DegreeEvidence, SignPolynomial, Uncorrelated
from verifier.checker.evidence.thresholds import ByHardest, BySortedWeights
from verifier.checker.limits import ticking


def check_threshold_degree(question: AboutClass, evidence: DegreeEvidence, audit: Audit) -> Bounds:
    """A side without evidence has the bound that holds of every function: 0 below, n above."""
    n, basis = needed(question.domain.n, "n"), Basis(question.domain, None)
    lower = _degree_ruled_out(evidence.lower, question, basis, audit) if evidence.lower else 0
    return Bounds(lower, min(n, _degree_reached(evidence.upper, question, basis, audit)) if evidence.upper else n)


def _degree_ruled_out(hard: Uncorrelated, question: AboutClass, basis: Basis, audit: Audit) -> int:
    """A polynomial with the concept's signs correlates with it, and so then does one of its monomials."""
    concept, masses = question.concepts.member(hard.concept), question.domain.distribution(hard.distribution)
    if hard.degree <= 2:
        loads = basis.loads(concept, list(masses.items()))
        correlated = [min(place, 1) for place, load in enumerate(loads) if load]
    else:
        signed = {point: mass if concept.label(point) else -mass for point, mass in ticking(masses.items())}
        correlated = [monomial.bit_count() for monomial, load in enumerate(_hadamard(signed, basis, audit)) if load]
    require(0 <= hard.degree <= min(correlated, default=2), "the concept correlates with a monomial of lower degree")
    return hard.degree


def _degree_reached(evidence: ClassPolynomials, question: AboutClass, basis: Basis, audit: Audit) -> int:
    """Renaming and negating variables keeps the degree. Two of the covers show only that all are halfspaces."""
    voted, degree = [], 0
    for number, polynomial in enumerate(evidence.polynomials, 1):
        with step(f"polynomial {number}"):
            voted.append(concept := question.concepts.member(polynomial.concept))
            degree = max(degree, _degree_of(polynomial, concept, basis, audit))
    check_cover(evidence.cover, question.concepts, basis, voted)
    if isinstance(evidence.cover, BySortedWeights | ByHardest):
        require(degree <= 1, "this cover serves only for halfspaces")
        return 1
    return degree


def _degree_of(polynomial: SignPolynomial, concept: Function, basis: Basis, audit: Audit) -> int:
    """Its degree, once it is seen to have the concept's signs."""
    n, terms = basis.size - 1, polynomial.terms
    require(all(0 < v <= n for variables, _ in terms for v in variables), "a term has an unknown variable")
    require(all(len(set(variables)) == len(variables) for variables, _ in terms), "a term has a variable twice")
    if (degree := max((len(variables) for variables, _ in terms), default=0)) <= 1:
        least = basis.least_sum(concept, [(sum(variables), coefficient) for variables, coefficient in terms])
    else:
        by_monomial: dict[int, int] = {}
        for variables, coefficient in ticking(terms):
            monomial = sum(1 << n - variable for variable in variables)
            by_monomial[monomial] = by_monomial.get(monomial, 0) + coefficient
        values = _hadamard(by_monomial, basis, audit)  # at x, a variable is -1 where x has 0: so the last point first
        labels = format(concept.table, f"0{len(values)}b")
        least = min(value if label == "1" else -value for value, label in zip(values, labels, strict=True))
    require(least > 0, "it does not have its concept's sign at every point")
    return degree


def _hadamard(entries: dict[int, int], basis: Basis, audit: Audit) -> list[int]:
    """For each set y of variables, as bits, the sum of entries[x] · (-1)^|x ∩ y|."""
    audit.work_out("a sum for each point or monomial", basis.domain.width * basis.size)
    sums = [entries.get(x, 0) for x in range(basis.domain.width)]
    for _ in ticking(range(basis.size - 1)):  # each step deals with the lowest bit, and makes it the highest
        pairs = list(zip(sums[::2], sums[1::2], strict=True))
        sums = [even + odd for even, odd in pairs] + [even - odd for even, odd in pairs]
    return sums
