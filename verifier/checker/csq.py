"""The kinds `csq-dim`, `tradeoff` and `sign-rank`. Functions prove the upper bound, and obstacles the lower."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from verifier.checker.audit import AboutClass, Audit, Bounds
from verifier.checker.clauses import Clauses
from verifier.checker.csq_cover import encode_cover
from verifier.checker.domain import Distribution, Domain
from verifier.checker.errors import Rejected, item_at, needed, require, step
from verifier.checker.evidence.csq import ByMinors, CsqEvidence, FunctionSet, LowerBound, TradeoffEvidence
from verifier.checker.limits import Limit, ticking
from verifier.checker.obstacles import Fewest, fewest_functions, least_dimension, least_product
from verifier.checker.refutation import check_refutation
from verifier.checker.rows import Rows, transposed, unsigned
from verifier.checker.sums import Terms, correlations, least_sum

SIGN_CELLS = Limit("SIGN_CELLS", 2**24, "labels")
_FOR_SIGNS = ("rank", "forster", "minors")
_FOR_REAL = (*_FOR_SIGNS, "discrepancy", "spectral", "angle", "cells")
_FOR_BOOLEAN = (*_FOR_REAL, "columns", "neighbours")


@dataclass(frozen=True)
class AboutCorrelations(AboutClass):
    """How many functions give each concept a correlation of one over their number, under one distribution or all?"""

    boolean: bool
    distribution: Distribution | None = None


def check_csq_dim(question: AboutCorrelations, evidence: CsqEvidence, audit: Audit) -> Bounds:
    """Bounds on the CSQ dimension."""
    concepts, fixed = _sign_matrix(question), question.distribution
    if not len(concepts):
        return Bounds(0, 0)
    upper = needed(evidence.upper, "upper")
    functions, unit = _read_functions(upper, question.domain, boolean=question.boolean)
    if fixed is None:
        margin = min(Fraction(least, total * unit) for least, total in _vote_sums(upper, question, functions, unit))
    else:
        margin = _least_correlation(concepts, functions, fixed) / unit
    require(margin, "a concept is uncorrelated with every function")
    enough = max(len(functions), math.ceil(1 / margin))
    allowed = ("correlations",) if fixed else _FOR_BOOLEAN if question.boolean else _FOR_REAL
    lower = least_dimension(_obstacles(evidence.lower, allowed, question, fixed, audit))
    if no_cover := evidence.refutation:
        require(1 <= no_cover.size < min(enough, len(concepts)), "the size that is refuted is out of range")
        require(question.boolean or not no_cover.boolean, "only Boolean W is refuted")
        part = _on_named_points(concepts, no_cover.points, question.domain, fixed)
        encode_cover(formula := Clauses(), no_cover, part, list((fixed or {}).values()))
        check_refutation(f"size-{no_cover.size}", formula.clauses, no_cover.clauses, no_cover.proof, audit)
        lower = max(lower, no_cover.size + 1)  # a W for a smaller d would do for this one too
    return Bounds(lower, enough)


def check_tradeoff(question: AboutClass, evidence: TradeoffEvidence, audit: Audit) -> Bounds:
    """Bounds on the least d·|S|, where each concept is a vote of S with whole weights of total d."""
    if not len(_sign_matrix(question)):
        return Bounds(0, 0)
    upper = needed(evidence.upper, "upper")
    functions, unit = _read_functions(upper, question.domain, boolean=True)
    d = max(total for _, total in _vote_sums(upper, question, functions, unit))
    obstacles = _obstacles(evidence.lower, (*_FOR_BOOLEAN, "votes"), question, None, audit)
    return Bounds(least_product(obstacles), d * len(functions))


def check_sign_rank(question: AboutClass, evidence: TradeoffEvidence, audit: Audit) -> Bounds:
    """Bounds on the fewest real functions of which every concept is the sign of a weighted sum."""
    if not question.domain.width or not len(_sign_matrix(question)):
        return Bounds(0, 0)
    upper = needed(evidence.upper, "upper")
    functions, unit = _read_functions(upper, question.domain, boolean=False)
    list(_vote_sums(upper, question, functions, unit))  # any margin will do
    with_d = [bound for bound in evidence.lower or () if isinstance(bound, ByMinors) and bound.d is not None]
    require(not with_d, "a bound by minors rules out only a margin")
    obstacles = _obstacles(evidence.lower, _FOR_SIGNS, question, None, audit)
    return Bounds(max((fewest(1) for fewest in obstacles), default=1), len(functions))


def _sign_matrix(question: AboutClass) -> Rows:
    require(question.domain.width, "the class has no points")
    SIGN_CELLS.check(len(question.concepts.rows) * question.domain.width, "this class")
    return question.concepts.rows


def _read_functions(upper: FunctionSet, domain: Domain, *, boolean: bool) -> tuple[list[Terms], int]:
    """Each function, times the unit that comes with them, as a weighted sum of Boolean functions."""
    require(upper.functions, "there are no functions")
    if boolean:
        require(all(isinstance(row, str) for row in upper.functions), "a Boolean function is a table, as text")
        return [[(domain.table(row), 1)] for row in upper.functions], 1
    rows = [row for row in upper.functions if isinstance(row, tuple) and len(row) == domain.width]
    require(len(rows) == len(upper.functions), "a real function is a list with a value for each point")
    scale, functions = math.lcm(*{value.denominator for row in rows for value in row}), []
    for row in ticking(rows):
        raised = [value.numerator * (scale // value.denominator) + scale for value in row]
        require(min(raised) >= 0 and max(raised) <= 2 * scale, "a value is outside [-1, 1]")
        if set(raised) <= {0, 2 * scale}:
            functions.append([(transposed(list(map(bool, raised)), 1)[0], 2 * scale)])
        else:  # a bit is (1 + its sign) / 2
            terms = [(plane, 1 << k) for k, plane in enumerate(transposed(raised, (2 * scale).bit_length()))]
            functions.append([*terms, (0, 2 * scale - sum(weight for _, weight in terms))])
    return functions, 2 * scale


def _vote_sums(
    upper: FunctionSet, question: AboutClass, functions: list[Terms], unit: int
) -> Iterator[tuple[int, int]]:
    """For each vote, the least f(x) · Σ w_j φ_j(x) and Σ|w_j|. Each concept, or its negation, has one or is in W."""
    concepts, width = question.concepts.rows, question.domain.width
    covered = {unsigned(terms[0][0], width) for terms in functions if len(terms) == 1}
    yield unit, 1  # what such a concept has, and no vote can better
    for number, vote in enumerate(needed(upper.votes, "votes"), 1):
        with step(f"vote {number}"):
            concept = question.domain.table(vote.concept)
            terms = [(table, w * factor) for j, w in vote.weights for table, factor in item_at(functions, j)]
            require((least := least_sum(concept, terms, width)) > 0, "the weights do not give its concept")
        covered.add(unsigned(concept, width))
        yield least, sum(abs(weight) for _, weight in vote.weights)
    require(covered.issuperset(concepts.up_to_sign().tables), "a concept has no vote")


def _least_correlation(concepts: Rows, functions: list[Terms], fixed: Distribution) -> Fraction:
    """The least, over the concepts, of the strongest correlation with one of the functions."""
    masses, best = [fixed.get(point, 0) for point in range(concepts.width)], [0] * len(concepts)
    for terms in functions:
        sums, tables = [0] * len(concepts), [table for table, _ in terms]
        for (_, weight), row in zip(terms, correlations(tables, concepts.tables, masses), strict=True):
            sums = [total + weight * more for total, more in zip(sums, row, strict=True)]
        best = list(map(max, best, map(abs, sums)))
    return Fraction(min(best), sum(masses))


def _obstacles(
    bounds: Sequence[LowerBound] | None,
    allowed: Collection[str],
    question: AboutClass,
    fixed: Distribution | None,
    audit: Audit,
) -> list[Fewest]:
    """What each of the bounds proves of the class."""
    found, domain = [], question.domain
    for bound in needed(bounds, "lower"):
        with step(f"the bound by {bound.by}"):
            if bound.by not in allowed:
                raise Rejected("the method does not apply to this question")
            chosen = question.concepts.rows
            if bound.concepts is not None:
                chosen = Rows(map(domain.table, bound.concepts), domain.width)
                require(question.concepts.includes(chosen.tables), "a concept is not in the class")
            part = _on_named_points(chosen, bound.points, domain, fixed)
            if bound.by == "correlations":
                SIGN_CELLS.check(len(part) ** 2, "the matrix of correlations")
            if bound.by == "discrepancy":
                audit.work_out("a discrepancy, from every choice of signs", len(part) << part.width)
            found.append(fewest_functions(bound, part, list((fixed or {}).values())))
    return found


def _on_named_points(concepts: Rows, names: Sequence[str] | None, domain: Domain, fixed: Distribution | None) -> Rows:
    """The concepts on the support of the distribution, or else on the points that are named, if any are."""
    points = list(fixed or (range(domain.width) if names is None else map(domain.point, names)))
    require(len(concepts) and points, "there is no concept or no point")
    SIGN_CELLS.check(len(concepts) * len(points), "this lower bound")
    return concepts.at([point + 1 for point in points])
