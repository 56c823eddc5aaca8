"""The plain search by which a certificate's bound on the terms is worked out again."""

from __future__ import annotations

from functools import reduce
from operator import or_

import numpy as np

from verifier.families.minimising.primes import prime_implicants
from verifier.families.minimising.reducing import reduced
from verifier.families.minimising.sides import Sides
from verifier.model import bits
from verifier.model.run import spend

_STEPS, _WHOLE = 500, 2**20


def has_cover(sides: Sides, most: int) -> bool:
    """Whether at most so many terms fit the sample."""
    primes = [*{covered for covered, _ in prime_implicants(sides)}]
    pending = [(primes, most)] if reduce(or_, primes, 0) == sides.needed_at[0] else []
    while pending:
        columns, room = pending.pop()
        spend(200 + 100 * sum(map(int.bit_count, columns)))
        taken, parts = reduced(columns)
        columns, room = [column for part in parts for column in part.values()], room - len(taken)
        if not columns and room >= 0:
            return True
        if columns and room > 0:
            floor, place = _priced(columns)
            if floor <= room:  # after the rules each row has a second column, so any one can be done without
                chosen = columns.pop(place)
                pending += (columns, room), ([column & ~chosen for column in columns], room - 1)
    return False


def _priced(columns: list[int]) -> tuple[int, int]:
    """A lower bound on any cover, and a column to branch on.

    Give each row a price. A cover pays for every row, and each column pays 1 and whatever its rows cost beyond that.
    Floats choose the prices, and integers add them up.
    """
    rows, owners = np.array([(row, place) for place, column in enumerate(columns) for row in bits.members(column)]).T
    rows = np.unique(rows, return_inverse=True)[1]
    heights, widths = np.bincount(owners), np.bincount(rows)
    shares, prices = np.zeros(len(heights)), np.zeros(len(widths))
    spend(20 * _STEPS)
    for _ in range(_STEPS):
        old, shares = shares, np.clip(shares + 4 * (np.bincount(owners, prices[rows]) - 1) / heights, 0, 1)
        prices = np.clip(prices + (1 - np.bincount(rows, (2 * shares - old)[owners])) / (4 * widths), 0, 1)
    whole_prices, loads = (prices * _WHOLE).astype(np.int64), np.zeros(len(columns), np.int64)
    np.add.at(loads, owners, whole_prices[rows])
    total = int(whole_prices.sum() - np.maximum(0, loads - _WHOLE).sum())
    return -(-total // _WHOLE), int((shares * (1 - shares) * heights).argmax())
