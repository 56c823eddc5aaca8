"""Formulas that say "some `size` functions meet these challenges". If one has no solution, no such W exists.

A challenge is a concept under a distribution, written as signed whole masses μ(x) = f(x)·D(x). A function φ meets it
if |Σ μφ| ≥ margin · Σ|μ|.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise

from verifier.checker.clauses import FALSE, TRUE, Clauses, sum_at_least
from verifier.checker.errors import item_at, require
from verifier.checker.evidence.csq import NoBooleanCover, NoRealCover
from verifier.checker.evidence.shared import SignedPermutation
from verifier.checker.limits import ticking
from verifier.checker.rows import Rows

LEADING_BITS = 15
"""Symmetries are broken on the first functions of W, as many as have this many free values between them."""


class BooleanCover:
    """A variable for each value of each function. Each function is true at the first point, and they are sorted.

    Each of the `symmetries` must keep the class, up to signs, and the distribution if there is one. W is then taken to
    be the least of its images, so its first functions are too.
    """

    def __init__(
        self, formula: Clauses, size: int, points: int, margin: Fraction, symmetries: Sequence[SignedPermutation]
    ) -> None:
        self._formula, self._margin = formula, margin
        self.values = [formula.group(points) for _ in range(size)]
        if not formula.break_symmetry:
            return
        for function in self.values:
            formula.add(function[0])
        for function, following in pairwise(self.values):
            formula.lexicographic(function, following)
        if symmetries and 0 < points - 1 <= LEADING_BITS:
            leading = min(size, LEADING_BITS // (points - 1))
            literals = [value for function in self.values[:leading] for value in function[1:]]
            allowed = _least_tuples(points - 1, leading, tuple(symmetries))
            for length in range(1, len(literals) + 1):  # rule out each shortest prefix that none of them has
                prefixes = {string[:length] for string in allowed}
                for missing in sorted({prefix[:-1] + bit for prefix in prefixes for bit in "01"} - prefixes):
                    formula.add(*(-x if bit == "1" else x for x, bit in zip(literals, missing, strict=False)))

    def add(self, challenge: Sequence[int]) -> None:
        least = math.ceil(self._margin * sum(map(abs, challenge)))
        terms = [list(zip(challenge, function, strict=True)) for function in self.values]
        above = [sum_at_least(self._formula, summands, least) for summands in terms]
        below = [-sum_at_least(self._formula, summands, 1 - least) for summands in terms]
        self._formula.add(*above, *below)


@lru_cache(maxsize=1)
def _least_tuples(free: int, length: int, symmetries: tuple[SignedPermutation, ...]) -> list[str]:
    """The sorted tuples of functions that are the least in their orbits, each as its values past the first point."""
    moves = []  # here the first point is the highest bit of a function
    for symmetry in ticking(symmetries):
        bits = {abs(source): 1 << free - point for point, source in enumerate(symmetry)}
        images = [bits[1] ^ sum(bits[-source] for source in symmetry if source < 0)]
        for source in range(free + 1, 1, -1):
            images += [image ^ bits[source] for image in images]
        moves.append([(image if image >> free else ~image) % (1 << free) for image in images])
    least, seen = [], set()
    for first in combinations_with_replacement(range(1 << free), length):
        if first not in seen:
            least.append("".join(format(function, f"0{free}b") for function in first))
            seen.update(orbit := [first])
            for functions in ticking(orbit):
                reached = {tuple(sorted(map(move.__getitem__, functions))) for move in moves} - seen
                seen |= reached
                orbit += reached
    return least


class RealCover:
    """A variable for each function and sign that may meet each challenge. The values are left to linear programs.

    Functions are numbered in order of first use, and first used with the sign +1.
    """

    def __init__(self, formula: Clauses, size: int) -> None:
        self._formula = formula
        self._used = [FALSE if formula.break_symmetry else TRUE] * size
        self.meets: list[list[dict[int, int]]] = []
        """By challenge, function and sign."""

    def add(self) -> None:
        """One more challenge."""
        formula, used = self._formula, self._used
        meets = [{1: formula.variable(), -1: formula.variable()} for _ in used]
        formula.add(*(literal for by_sign in meets for literal in by_sign.values()))
        for by_sign, itself, previous in zip(meets, used, [TRUE, *used], strict=False):
            formula.add(-by_sign[1], previous)
            formula.add(-by_sign[-1], itself)
        self._used = [formula.any_of([by_sign[1], itself]) for by_sign, itself in zip(meets, used, strict=True)]
        self.meets.append(meets)

    def forbid(self, conflict: Sequence[tuple[int, int]]) -> None:
        """No one function meets all these challenges with these signs, or with the opposite ones."""
        for function in range(len(self._used)):
            for side in (1, -1):
                self._formula.add(*(-self.meets[challenge][function][side * sign] for challenge, sign in conflict))


def encode_cover(formula: Clauses, evidence: NoBooleanCover | NoRealCover, part: Rows, masses: Sequence[int]) -> None:
    """Add clauses that have a solution if the dimension of `part` is at most the evidence's `size`."""
    size, challenges, whole = evidence.size, evidence.challenges, sum(masses)
    for challenge in ticking(challenges):
        require(len(challenge) == part.width, "a challenge needs a mass for each point")
        require(total := sum(map(abs, challenge)), "a challenge has no mass")
        signs = [point if mass > 0 else -point for point, mass in enumerate(challenge, 1) if mass]
        require(part.fitting(signs) or part.fitting(-sign for sign in signs), "a challenge has no concept's signs")
        is_alike = all(abs(a) * whole == b * total for a, b in zip(challenge, masses, strict=False))
        require(is_alike, "a challenge has another distribution")
    if isinstance(evidence, NoBooleanCover):
        for symmetry in evidence.symmetries:
            require(part.are_kept_by(symmetry, up_to_sign=True), "a symmetry does not keep the class")
            is_kept = all(masses[abs(source) - 1] == mass for source, mass in zip(symmetry, masses, strict=False))
            require(is_kept, "a symmetry does not keep the distribution")
        values = BooleanCover(formula, size, part.width, Fraction(1, size), evidence.symmetries)
        for challenge in ticking(challenges):
            values.add(challenge)
        return
    shares = RealCover(formula, size)
    for _ in challenges:
        shares.add()
    for conflict in ticking(evidence.conflicts):
        require(conflict and all(amount for _, amount in conflict), "a conflict needs multipliers other than 0")
        multiples = [[amount * mass for mass in item_at(challenges, number)] for number, amount in conflict]
        reach = sum(abs(sum(column)) for column in zip(*multiples, strict=True))
        require(size * reach < sum(sum(map(abs, row)) for row in multiples), "a conflict's multipliers do not show one")
        shares.forbid([(number, 1 if amount > 0 else -1) for number, amount in conflict])
