"""The compiled searches for a cover: a local search that finds small ones, and branch and bound.

Each row asks that `demands` of its columns be taken, where a column that it lists twice counts twice. Fractions are
integers over `WHOLE`. Any prices y ≥ 0 on the rows prove that a cover has at least y·demands - Σ max(0, load - 1)
columns, where a column's load is the sum of the prices of its rows. So the steps that choose the prices are not
trusted.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.model.bits import Indices, Labels
from verifier.model.compiling import inlined_kernel, kernel
from verifier.model.kernel_words import FOUND, NONE, PAUSED, index

WHOLE = 1 << 20
FREE, TAKEN, DROPPED = range(3)
_STEPS_AT_A_NODE = 40
_SHARES_AHEAD = 6
"""The shares take steps so many times longer than the method's plain ones, and the prices so many times shorter."""
_MOST_PRICE = 16 * WHOLE


class Lists(NamedTuple):
    """List k is `items[starts[k] : starts[k + 1]]`."""

    starts: NDArray[np.uint32]
    items: NDArray[np.uint32]


@kernel
def relax(
    rows_of: Lists,
    count: int,
    demands: Indices,
    shares: Indices,
    prices: Indices,
    loads: Indices,
    steps: int,
    most: int,
) -> int:
    """Moves the `shares` of the first `count` columns and the `prices` towards the optimum of the linear relaxation.

    The steps are Pock and Chambolle's. They end early at a bound above `most`. Returns the best bound, with its
    `loads`.
    """
    starts, items = rows_of
    rows, best = len(demands), -(1 << 62)
    rates, supplies, latest = np.zeros(rows, np.intp), np.zeros(rows, np.intp), np.zeros(count, np.intp)
    for place in range(starts[count]):
        rates[items[place]] += 1
    for row in range(rows):
        rates[row] = WHOLE // max(1, rates[row])
    for _ in range(steps):
        bound = 0
        for column in range(count):
            load, first, last = 0, starts[column], starts[column + 1]
            for place in range(first, last):
                load += prices[items[place]]
            latest[column], old = load, shares[column]
            bound -= max(0, load - WHOLE)
            if old or load > WHOLE:
                shares[column] = min(WHOLE, max(0, old + _SHARES_AHEAD * (load - WHOLE) // np.intp(last - first)))
                for place in range(first, last):
                    supplies[items[place]] += 2 * shares[column] - old
        for row in range(rows):
            bound += prices[row] * demands[row]
            price = prices[row] + (WHOLE * demands[row] - supplies[row]) * rates[row] // (_SHARES_AHEAD * WHOLE)
            prices[row], supplies[row] = min(_MOST_PRICE, max(0, price)) if demands[row] else 0, 0
        if bound > best:
            best = bound
            for column in range(count):
                loads[column] = latest[column]
            if best > most:
                break
    return best


@kernel
def branch(
    rows_of: Lists, demands: Indices, states: NDArray[np.int8], shares: Indices, prices: Indices, depth: int, turn: int
) -> tuple[int, int, int]:
    """Go on at this depth, in search of a cover with fewer columns than the stack has levels, less one.

    Returns the outcome, the depth and the work. A cover is the columns that `states[depth]` has as `TAKEN`.
    """
    (starts, items), columns, units = rows_of, states.shape[1], 0
    local = Lists(np.zeros_like(starts), np.zeros_like(items))
    free, local_shares, loads = np.zeros(columns, np.intp), np.zeros(columns, np.intp), np.zeros(columns, np.intp)
    unmet, supplies = np.zeros_like(demands), np.zeros_like(demands)
    while units < turn:
        state, room, count, placed = states[depth], len(states) - 2, 0, 0
        for row in range(len(demands)):
            unmet[row], supplies[row] = demands[row], 0
        for column in range(columns):
            if state[column] == TAKEN:
                room -= 1
                for place in range(starts[column], starts[column + 1]):
                    unmet[items[place]] = max(0, unmet[items[place]] - 1)
        for column in range(columns):
            if state[column] == FREE:
                for place in range(starts[column], starts[column + 1]):
                    local.items[placed] = items[place]
                    placed += unmet[items[place]] > 0
                    supplies[items[place]] += 1
                if placed > local.starts[count]:
                    free[count], local_shares[count], count = column, shares[depth, column], count + 1
                    local.starts[count] = placed
        is_met, can_be_met = True, room >= 0
        for row in range(len(demands)):
            is_met &= unmet[row] == 0
            can_be_met &= unmet[row] <= supplies[row]
        if is_met and can_be_met:
            return FOUND, depth, units
        slack = -1
        if can_be_met and room:
            most = room * WHOLE
            slack = most - relax(local, count, unmet, local_shares, prices[depth], loads, _STEPS_AT_A_NODE, most)
        units += len(items) + _STEPS_AT_A_NODE * (placed + len(demands))
        if slack < 0:
            if depth == 0:
                return NONE, depth, units
            depth -= 1
            continue
        chosen, best = -1, -1
        for place in range(count):
            column, share = free[place], local_shares[place]
            shares[depth, column] = share
            score = min(share, WHOLE - share) * np.intp(local.starts[place + 1] - local.starts[place])
            if abs(loads[place] - WHOLE) > slack:  # the other choice would lift the bound past the room
                state[column] = TAKEN if loads[place] > WHOLE else DROPPED
            elif score > best:
                chosen, best = column, score
        if chosen >= 0:
            for column in range(columns):
                states[depth + 1, column], shares[depth + 1, column] = state[column], shares[depth, column]
            for row in range(len(demands)):
                prices[depth + 1, row] = prices[depth, row]
            state[chosen], states[depth + 1, chosen] = DROPPED, TAKEN
            depth += 1
    return PAUSED, depth, units


class Walk(NamedTuple):
    """The state of the local search."""

    taken: Labels
    best: Labels
    """The smallest cover so far."""
    weights: Indices
    """Of the rows. One that stays uncovered grows heavier."""
    covers: Indices
    """How many of each row's columns are taken."""
    gains: Indices
    """For each column, the weight that would become covered, or minus what would not, if it changed sides."""
    ages: Indices
    """The step at which each column last changed sides."""


@inlined_kernel
def _flip(rows_of: Lists, columns_of: Lists, walk: Walk, column: int, step: int) -> None:
    change = -1 if walk.taken[column] else 1
    walk.taken[column], walk.ages[column], gain = change > 0, step, walk.gains[column]
    for place in range(rows_of.starts[column], rows_of.starts[column + 1]):
        row = rows_of.items[place]
        others = walk.covers[row] - (change < 0)
        walk.covers[row] += change
        if others <= 1:
            for spot in range(columns_of.starts[row], columns_of.starts[row + 1]):
                other = columns_of.items[spot]
                walk.gains[other] += change * walk.weights[row] * (walk.taken[other] if others else -1)
    walk.gains[column] = -gain


@kernel
def wander(rows_of: Lists, columns_of: Lists, walk: Walk, first: int, last: int) -> None:
    """Steps of the row weighting search of Gao, Yao, Weise and Li (2015). It keeps one column short of `best`."""
    taken, best, weights, covers, gains, ages = walk
    members, bare = np.zeros(len(taken), np.intp), np.zeros(len(covers), np.intp)
    size = least = 0
    for column in range(len(taken)):
        members[size] = column
        size, least = size + taken[column], least + best[column]
    for step in range(first, last):
        count = 0
        for row in range(len(covers)):
            bare[count] = row
            count += covers[row] == 0
        if count == 0 and size < least:
            least = size
            for column in range(len(taken)):
                best[column] = taken[column]
        elif count:
            for place in range(count):
                weights[bare[place]] += 1
                for spot in range(columns_of.starts[bare[place]], columns_of.starts[bare[place] + 1]):
                    gains[columns_of.items[spot]] += 1
            row, chosen = bare[(step * 0x2545F4914F6CDD1D >> 33 & 0x3FFFFFFF) % count], -1
            for spot in range(columns_of.starts[row], columns_of.starts[row + 1]):
                column = index(columns_of.items[spot])
                if chosen < 0 or _merit(gains, ages, column, step - 1) > _merit(gains, ages, chosen, step - 1):
                    chosen = column
            _flip(rows_of, columns_of, walk, chosen, step)
            members[size], size = chosen, size + 1
        while size >= least:
            chosen = 0
            for place in range(size):
                if _merit(gains, ages, members[place], step) > _merit(gains, ages, members[chosen], step):
                    chosen = place
            _flip(rows_of, columns_of, walk, members[chosen], step)
            members[chosen], size = members[size - 1], size - 1


@inlined_kernel
def _merit(gains: Indices, ages: Indices, column: int, barred: int) -> tuple[bool, int, int]:
    """A column that has only just changed sides comes last."""
    return ages[column] != barred, gains[column], -ages[column]
