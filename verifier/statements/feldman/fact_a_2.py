"""Fact A.2: the hash family is k-wise independent."""

from __future__ import annotations

import math
from collections import Counter
from itertools import combinations, product

from verifier.statements.feldman.support.hashing import (
    MOST_BITS,
    REAL,
    HashingParts,
    all_members,
    has_hashes,
)
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness


def fact_a_2(instance: Instance, _: Options, construction: HashingParts = REAL) -> Cases:
    """A case for each k points of each hash family, over all its seeds."""
    for family in instance.hashes or ():
        points = range(1 << family.n)
        k = min(family.k, len(points))
        members = all_members(family, k * math.comb(len(points), min(k, MOST_BITS)), construction)
        if family.seed_bits != family.k * max(family.n, family.bits):
            yield Witness("a seed does not have k·max(n, ℓ) bits", {"k": family.k, "seed_bits": family.seed_bits})
        columns = [[member(point) for member in members] for point in points]
        each = len(members) >> k * family.bits
        for chosen in combinations(points, k):
            counts = Counter(zip(*(columns[point] for point in chosen), strict=True))
            uniform = all(counts[values] == each for values in product(range(1 << family.bits), repeat=k))
            shown = {"k": family.k, "n": family.n, "bits": family.bits, "points": chosen}
            yield None if uniform else Witness("the values at k points are not independent and uniform", shown)


STATEMENTS = [Statement("feldman/fact-a.2", "the hash family is k-wise independent, by counting", fact_a_2, has_hashes)]
