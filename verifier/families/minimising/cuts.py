"""Further rows that every cover meets, and that a fractional cover misses.

Add up some rows, halve the sum, and round everything up (Chvátal). That gains a half if their demands add up to an odd
number. The fractional cover misses the result if those rows are tight, and list nearly each of its columns an even
number of times. Such sets of rows come from elimination modulo 2.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from verifier.model import bits
from verifier.model.run import tick

_TIGHT, _NEGLIGIBLE, _MISSED_BY = 0.4, 0.01, 0.03
_MOST_ADDED_ROWS, _MOST_COSTS = 30, 10


class Row(NamedTuple):
    """At least `demand` of the columns must be taken. One that is listed twice counts twice."""

    columns: tuple[int, ...]
    demand: int = 1

    def slack(self, shares: list[float]) -> float:
        return sum(map(shares.__getitem__, self.columns)) - self.demand


def halved(rows: list[Row], shares: list[float]) -> Row:
    """A row that follows from these, and from no column's being taken twice. The shares say which way to round."""
    counts, demand = Counter(column for row in rows for column in row.columns), sum(row.demand for row in rows)
    for column, count in counts.items():
        if count & 1 and shares[column] > 1 / 2:
            counts[column], demand = count - 1, demand - 1
    columns = tuple(sorted(column for column, count in counts.items() for _ in range((count + 1) // 2)))
    return Row(columns, (demand + 1) // 2)


def missed_rows(rows: list[Row], shares: list[float]) -> list[Row]:
    """Some rows that follow from these and that the shares miss, the most useful first."""
    # What makes a sum worse is each odd column and each row's slack. They get a bit each, the worst the highest.
    tight = [(row, slack) for row in rows if (slack := max(0, row.slack(shares))) < _TIGHT]
    costs = [*(min(share, 1 - share) for share in shares), *(slack for _, slack in tight)]
    costly = sorted((place for place, cost in enumerate(costs) if cost > _NEGLIGIBLE), key=costs.__getitem__)
    bit_of, cost_of_bit = (
        {place: 2 << bit for bit, place in enumerate(costly)},
        [0.0, *sorted(map(costs.__getitem__, costly))],
    )
    pivots: dict[int, tuple[int, int]] = {}
    odd_sets: set[int] = set()
    for place in sorted(range(len(tight)), key=lambda place: len(tight[place][0].columns)):
        tick()
        row, members = tight[place][0], 1 << place
        parities = row.demand & 1 | bit_of.get(len(shares) + place, 0)  # bit 0 is for the demand
        for column in row.columns:
            parities ^= bit_of.get(column, 0) | (shares[column] > 1 / 2)
        while (top := parities.bit_length() - 1) in pivots and members.bit_count() <= _MOST_ADDED_ROWS:
            parities, members = parities ^ pivots[top][0], members ^ pivots[top][1]
            is_short = parities & 1 and parities.bit_count() <= _MOST_COSTS
            if is_short and sum(map(cost_of_bit.__getitem__, bits.members(parities))) < 1 - 2 * _MISSED_BY:
                odd_sets.add(members)
        if top > 0:
            pivots.setdefault(top, (parities, members))
    found = {halved([tight[place][0] for place in bits.members(members)], shares) for members in odd_sets}
    missed = [row for row in sorted(found) if row.slack(shares) < -_MISSED_BY]
    return sorted(missed, key=lambda row: row.slack(shares) / len(row.columns) ** 0.5)
