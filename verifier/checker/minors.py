"""Proofs that no matrix A of rank r has f(x)·A(f, x) in [1/d, 1], or with no d, above 0.

Write A = U·W, where W has r rows. Changing W a little makes all its r by r minors nonzero, and takes from 1/d as little
as we like. A proof has finitely many lemmas, each with room to spare, so that loss does not matter.

Variables from 1 say that the minors, in lexicographic order, are positive. The next are the comparisons.

The minors obey Cramer's rule and Grassmann and Plücker's relation, as docs/certificates.md states them. Once signs are
chosen, "one term is at least a share of a sum" gives inequalities between monomials, since a sum is at least any
weighted geometric mean. Where two terms stand on the left, a comparison of their ratio bounds their sum by a mean. A
branch closes when a product of such inequalities says 1 > 1. The product is strict at 1/d, so it also holds for the
slightly smaller margin.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from verifier.checker.errors import Rejected, item_at, require, step
from verifier.checker.evidence.csq import ByMinors
from verifier.checker.limits import Limit, ticking
from verifier.checker.refutation import follows_from
from verifier.checker.rows import Rows

MINOR_RELATIONS = Limit("MINOR_RELATIONS", 10**5, "relations")
LOG_SCALE = 4096
"""Logarithms are rounded to multiples of one over this, and are taken only of numbers up to it."""


class Relation(NamedTuple):
    """For each pattern, Σ c_i·term_i = 0 for some c_i in [1/d, 1], negated at the pattern's bits."""

    terms: list[tuple[int, ...]]
    """Each is a product of minors."""
    patterns: frozenset[int]
    d: int | None


def minor_numbers(points: int, rank: int) -> dict[tuple[int, ...], int]:
    """The variable of the minor on each set of `rank` points."""
    return {chosen: number for number, chosen in enumerate(combinations(range(points), rank), 1)}


def minor_relations(part: Rows, rank: int, d: int | None) -> list[Relation]:
    """Cramer's rule on each `rank` + 1 points, and then the Grassmann-Plücker relations with three terms."""
    points, minor, found = range(part.width), minor_numbers(part.width, rank), []
    for chosen in ticking(combinations(points, rank + 1)):
        labels = part.at([(x + 1) * (-1) ** i for i, x in enumerate(chosen)]).tables
        patterns = frozenset(table ^ negation for table in labels for negation in (0, (2 << rank) - 1))
        found.append(Relation([(minor[chosen[:i] + chosen[i + 1 :]],) for i in range(rank + 1)], patterns, d))
    for shared in ticking(combinations(points, rank - 2)):
        for a, b, c, e in combinations([x for x in points if x not in shared], 4):
            pairings = ((a, b), (c, e)), ((a, c), (b, e)), ((a, e), (b, c))
            terms = [tuple(minor[tuple(sorted(shared + pair))] for pair in pairing) for pairing in pairings]
            found.append(Relation(terms, frozenset({0b010, 0b101}), 1))
    return found


def check_minors(bound: ByMinors, part: Rows) -> None:
    """Raises `Rejected`, naming a line, unless each line "literals 0 rule numbers" follows and the last is empty."""
    part, rank = Rows(part.columns, len(part)) if bound.transposed else part, bound.rank
    require(2 <= rank < min(part.width, 10) and (bound.d is None or bound.d > 0), "the rank or d is out of range")
    MINOR_RELATIONS.check(math.comb(part.width, rank + 1) * rank**2 * part.width // 12, "this proof")
    require(all(part.are_kept_by(each, up_to_sign=True) for each in bound.symmetries), "a symmetry changes the class")
    for _, i, j, a, b in bound.comparisons:
        require(0 <= i < j <= rank and min(a, b) > 0, "a comparison is malformed")
    relations, minors = minor_relations(part, rank, bound.d), minor_numbers(part.width, rank)
    subsets, lemmas = list(minors), list[frozenset[int]]()
    for line in ticking(bound.proof):
        with step(f"line {len(lemmas)}"):
            try:
                literals, _, reason = f" {line}".partition(" 0 ")
                rule, _, numbers = reason.partition(" ")
                lemma = frozenset(map(int, literals.split()))
                first, *others = [list(map(int, group.split())) for group in numbers.split(";")]
                if rule == "hints":
                    holds = follows_from(lemma, [item_at(lemmas, hint) for hint in first])
                elif rule == "relation":
                    (number,) = first
                    holds = _outweigh(item_at(relations, number), 0, lemma)
                elif rule == "image":
                    earlier, symmetry, sign = first
                    images = item_at(bound.symmetries, symmetry)
                    moved = {_moved(literal, images, subsets, minors) for literal in item_at(lemmas, earlier)}
                    holds = abs(sign) == 1 and lemma == {sign * literal for literal in moved}
                else:
                    assumed = {k: each for k, each in enumerate(bound.comparisons, len(minors) + 1) if {k, -k} & lemma}
                    holds = rule == "product" and is_absurd_product([first, *others], lemma, relations, assumed)
            except (ValueError, KeyError):
                raise Rejected("the words do not fit the rule") from None
            require(holds, "the clause does not follow")
        lemmas.append(lemma)
    require(lemmas and not lemmas[-1], "the proof does not end in the empty clause")


def _moved(
    literal: int, images: Sequence[int], subsets: list[tuple[int, ...]], minors: dict[tuple[int, ...], int]
) -> int:
    """What the literal says of W, if it is about the matrix whose columns are those of W that `images` names."""
    columns = [images[x] for x in item_at(subsets, abs(literal) - 1)]
    points = [abs(column) - 1 for column in columns]
    flips = sum(column < 0 for column in (literal, *columns)) + sum(x > y for x, y in combinations(points, 2))
    return minors[tuple(sorted(points))] * (-1 if flips % 2 else 1)


def _outweigh(relation: Relation, left: int, lemma: frozenset[int]) -> bool:
    """Whether, if the lemma is false, some pattern gives one sign to all the terms outside the bits of `left`.

    Then d·Σ|terms in left| ≥ Σ|other terms|, which is absurd if `left` is empty.
    """
    choices = [
        {sum(minor in lemma for minor in term) % 2 << i} if all({k, -k} & lemma for k in term) else {0, 1 << i}
        for i, term in enumerate(relation.terms)
    ]
    allowed = {pattern & ~left for pattern in relation.patterns}
    return all(sum(negatives) & ~left in allowed for negatives in product(*choices))


def is_absurd_product(
    factors: Sequence[Sequence[int]],
    lemma: frozenset[int],
    relations: Sequence[Relation],
    comparisons: dict[int, tuple[int, int, int, int, int]],
) -> bool:
    """Whether, if the lemma is false, the factors say "a monomial in |minors| ≥ a number", and together "1 > 1"."""
    exponents, logarithm, strict = Counter[int](), 0, 0
    for power, number, *rest in factors:
        require(power > 0, "a power is not positive")
        if rest:
            relation, left, weights = item_at(relations, number), rest[0], rest[1:]
            require(_outweigh(relation, left, lemma), "the signs do not give an inequality")
            ends = [(k, a, b) for k, (of, i, j, a, b) in comparisons.items() if (of, 1 << i | 1 << j) == (number, left)]
            low = max((Fraction(a, b) for k, a, b in ends if -k in lemma), default=Fraction(0)).as_integer_ratio()
            high = max((Fraction(b, a) for k, a, b in ends if k in lemma), default=Fraction(0)).as_integer_ratio()
            logarithm += power * log_of_means(relation.d, left, tuple(weights), (low, high[::-1]))
            # Of products of minors, P = Q + R gives P > Q. That is strict already, and rests on no margin.
            strict += len(relation.terms[0]) == 2 and left in (1, 2, 4) and sorted(weights) == [0, 1, 1]
            powers = [
                (term, w if left >> i & 1 else -w)
                for i, (term, w) in enumerate(zip(relation.terms, weights, strict=True))
            ]
        else:
            require(-number in lemma, "a comparison is not assumed")
            of, i, j, a, b = comparisons[abs(number)]
            i, j, a, b = (i, j, a, b) if number > 0 else (j, i, b, a)
            terms = item_at(relations, of).terms
            logarithm += power * (_log_bounds(a)[0] - _log_bounds(b)[1])
            powers = [(item_at(terms, i), 1), (item_at(terms, j), -1)]
        for term, weight in powers:
            for minor in term:
                exponents[minor] += power * weight
    return (logarithm > 0 or 0 < strict == len(factors)) and not any(exponents.values())


def log_of_means(d: int | None, left: int, weights: Sequence[int], ends: Sequence[tuple[int, int]]) -> int:
    """At most the logarithm of Π (terms in left)^weight / Π (other terms)^weight, if d·Σ left ≥ Σ others.

    The sum of the others is at least their weighted geometric mean. The sum of two on the left, over their mean, is
    convex in the logarithm of their ratio a : b, so it is greatest at one of the ratio's `ends`.
    """
    above = [weight for i, weight in enumerate(weights) if left >> i & 1]
    below = [weight for i, weight in enumerate(weights) if not left >> i & 1]
    total = sum(above)
    require(min(weights) >= 0 and total == sum(below) and len(above) in (1, 2), "the weights do not balance")
    excess = 0
    for end in ends if len(above) == 2 else ():
        mean = sum(weight * _log_bounds(size)[0] for weight, size in zip(above, end, strict=True) if weight)
        excess = max(excess, total * _log_bounds(sum(end))[1] - mean)
    spread = total * _log_bounds(total)[0] - sum(weight * _log_bounds(weight)[1] for weight in below if weight)
    return spread - excess - total * _log_bounds(d or 0)[1]


@cache
def _log_bounds(number: int) -> tuple[int, int]:
    """`LOG_SCALE` · log2(number), rounded down and up."""
    require(0 < number <= LOG_SCALE, "a number in a product is out of range")
    power: int = number**LOG_SCALE
    return power.bit_length() - 1, (power - 1).bit_length()
