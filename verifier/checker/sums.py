"""Weighted sums of ±1 functions, at all points at once. Plane k of some numbers is the table of their bits k."""

from __future__ import annotations

from collections.abc import Sequence

from verifier.checker.limits import ticking
from verifier.checker.rows import transposed

Terms = list[tuple[int, int]]
"""Pairs of a table, read as ±1, and its weight."""


def least_sum(concept: int, terms: Terms, width: int) -> int:
    """The least, over the points x, of concept(x) · Σ weight · table(x)."""
    everywhere, total = (1 << width) - 1, sum(abs(weight) for _, weight in terms)
    planes = [0] * total.bit_length()  # of the weight that votes against the concept
    for table, weight in ticking(terms):
        against, carry = concept ^ table ^ (everywhere if weight < 0 else 0), 0
        for k, plane in enumerate(planes):
            added = against if abs(weight) >> k & 1 else 0
            planes[k], carry = plane ^ added ^ carry, plane & added | carry & (plane ^ added)
    most, where = 0, everywhere
    for k in reversed(range(len(planes))):
        if where & planes[k]:
            most, where = most + (1 << k), where & planes[k]
    return total - 2 * most


def correlations(these: Sequence[int], those: Sequence[int], masses: Sequence[int]) -> list[list[int]]:
    """Σ mass(x) · f(x) · g(x), with a row for each f of `these` and a column for each g of `those`."""
    planes, total, rows = transposed(masses, max(masses).bit_length()), sum(masses), []
    for f in ticking(these):
        row = [total] * len(those)
        for k, plane in enumerate(planes):
            row = [left - (((f ^ g) & plane).bit_count() << k + 1) for left, g in zip(row, those, strict=True)]
        rows.append(row)
    return rows
