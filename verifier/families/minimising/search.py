"""The fewest terms for a sample, by its prime implicants and a least cover."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_

from verifier.families.minimising.primes import prime_implicants
from verifier.families.minimising.reducing import reduced
from verifier.families.minimising.sides import Sides
from verifier.families.terms import Term
from verifier.model.pacing import Patience

STEPS_FOR_NO_TERMS, _MOST_DOUBLINGS = 2**14, 12
"""The primes may take twice as long for each term, since a solver would. It is the better way for a few long terms."""
_MOST_COVERED_POINTS = 2**23

Bounds = tuple[int, tuple[Term, ...] | None]


def fewest_terms(sides: Sides, upper: int) -> Iterator[Bounds]:
    """Lower bounds, each with a cover if one is known. They meet, unless the primes are too many to list.

    Only covers of fewer than `upper` terms matter. If there is no cover at all, the bound becomes `upper`.
    """
    if (greedy := sides.greedy_cover()) is not None:
        upper = min(upper, len(greedy))
        yield 0, greedy
    with (patience := Patience(STEPS_FOR_NO_TERMS << min(upper, _MOST_DOUBLINGS))).lasting():
        primes: dict[int, Term] = {}
        for covered, term in prime_implicants(sides):
            primes[covered] = min(primes.get(covered, term), term, key=len)
    if patience.ran_out or sum(map(int.bit_count, primes)) > _MOST_COVERED_POINTS:
        return
    if reduce(or_, primes, 0) != sides.needed_at[0]:
        yield upper, None
        return
    columns = sorted(primes, key=lambda covered: -len(primes[covered]))  # of two equals, the later one stays
    for lower, cover in least_cover(columns):
        yield lower, tuple(primes[columns[place]] for place in cover)


def least_cover(columns: list[int]) -> Iterator[tuple[int, list[int]]]:
    """Ever closer lower bounds and covers of the rows that the columns have, until they meet."""
    taken, parts = reduced(columns)
    if not parts:
        yield len(taken), taken
        return
    from verifier.families.minimising.covering import Covering

    problems = [([*part], Covering([*part.values()])) for part in parts]

    def bounds() -> tuple[int, list[int]]:
        cover = [places[column] for places, problem in problems for column in problem.cover]
        return len(taken) + sum(problem.lower for _, problem in problems), taken + cover

    yield bounds()
    for _, problem in problems:
        for _ in problem.narrow():
            yield bounds()
