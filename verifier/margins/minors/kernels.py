"""The inner loops of the search over signs. The arrays are those of `Relations`."""

from __future__ import annotations

from typing import Any

import numpy as np

from verifier.model.compiling import kernel

Array = Any
_SCORE_OF_A_SIGN = 10


@kernel
def propagate(
    literal: int, signs: Array, codes: Array, forced: Array, uses: Array, minors: Array, kinds: Array, tables: Array
) -> tuple[int, int]:
    """Sets the literal and all that it forces, which go into `forced` with their relations.

    Returns how many they are, and a relation that has become impossible, or -1.
    """
    forced[0, 0], count, done = literal, 1, 0
    signs[abs(literal)] = 1 if literal > 0 else -1
    while done < count:
        literal = forced[done, 0]
        done += 1
        for use in range(uses.shape[1]):
            relation = uses[abs(literal) - 1, use, 0]
            codes[relation] += uses[abs(literal) - 1, use, 1] * (1 if literal > 0 else 2)
            kind, code, digit = kinds[relation], codes[relation], 1
            if tables[kind, code] & 1:
                return count, relation
            for place in range(minors.shape[1]):
                minor = minors[relation, place]
                if minor and not signs[minor]:
                    sign = (tables[kind, code + 2 * digit] & 1) - (tables[kind, code + digit] & 1)
                    if sign:
                        signs[minor], forced[count, 0], forced[count, 1] = sign, sign * minor, relation
                        count += 1
                digit *= 3
    return count, -1


@kernel
def look_ahead(
    start: int, signs: Array, codes: Array, uses: Array, minors: Array, kinds: Array, tables: Array, worth: Array
) -> tuple[int, bool]:
    """A literal that leads to an impossible relation and True, or else the best minor to branch on, or 0, and False.

    The best gains most on both branches, in signs and in the `worth` of the codes. The trials begin after `start`.
    """
    forced, best, most = np.empty((len(signs), 2), np.int64), 0, -1
    for offset in range(len(uses)):
        minor, score = (start + offset) % len(uses) + 1, 1
        if signs[minor]:
            continue
        for literal in (minor, -minor):
            after = codes.copy()
            count, clash = propagate(literal, signs.copy(), after, forced, uses, minors, kinds, tables)
            if clash >= 0:
                return literal, True
            gain = _SCORE_OF_A_SIGN * count
            for relation in range(len(codes)):
                if after[relation] != codes[relation]:
                    gain += worth[kinds[relation], after[relation]] - worth[kinds[relation], codes[relation]]
            score *= gain
        if score > most:
            best, most = minor, score
    return best, False


@kernel
def nearly_false_image(clause: Array, moved: Array, signs: Array) -> int:
    """A row of `moved` under which at most one literal of the clause is not false, and none is true; or else -1."""
    for row in range(len(moved)):
        unknown = 0
        for literal in clause:
            image = moved[row, abs(literal)]
            sign = signs[abs(image)]
            if sign == 0:
                unknown += 1
            elif (sign * image > 0) == (literal > 0):
                unknown = 2
            if unknown > 1:
                break
        if unknown < 2:
            return row
    return -1
