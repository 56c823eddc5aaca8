"""The easy part of a covering problem. A column is an int with a bit for each row that it covers."""

from __future__ import annotations

from functools import reduce
from operator import and_, or_

from verifier.model import bits
from verifier.model.run import ticking


def reduced(columns: list[int]) -> tuple[list[int], list[dict[int, int]]]:
    """Columns that some least cover has, by position, and the problems that are left, which share no row.

    Each of those gives the rows of its columns, by position. These rules are used until none applies. A column that
    lies within another is dropped. A row that is covered whenever another one is, is dropped. A row's only column is
    taken.
    """
    taken: list[int] = []
    live, before = dict(enumerate(columns)), None
    while live != before:
        before, everyone = live, (1 << len(columns)) - 1
        rows_of = {place: bits.members(column) for place, column in ticking(live.items())}
        columns_of: dict[int, int] = {}
        for place, rows in ticking(rows_of.items()):
            for row in rows:
                columns_of[row] = columns_of.get(row, 0) | 1 << place
        for place, rows in ticking(rows_of.items()):
            if not rows or reduce(and_, map(columns_of.__getitem__, rows), everyone) != 1 << place:
                everyone ^= 1 << place
        left = sum(1 << row for row in columns_of)
        for row, options in ticking(columns_of.items()):
            if left >> row & 1:
                places = bits.members(options & everyone)
                left &= ~reduce(and_, map(live.__getitem__, places))
                if len(places) == 1:
                    taken += places
                else:
                    left |= 1 << row
        live = {place: live[place] & left for place in bits.members(everyone) if live.get(place, 0) & left}
    return taken, _parts(live)


def _parts(columns: dict[int, int]) -> list[dict[int, int]]:
    parts: dict[int, dict[int, int]] = {}  # by their rows
    for place, column in ticking(columns.items()):
        met = [rows for rows in parts if rows & column]
        joined, *others = sorted(map(parts.pop, met), key=len, reverse=True) or [{}]
        for other in others:
            joined |= other
        joined[place] = column
        parts[reduce(or_, met, column)] = joined
    return sorted(parts.values(), key=len)
