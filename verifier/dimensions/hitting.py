"""A few points at which a function differs from the rows: the search behind teaching sets and certificates."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from verifier.model.bits import Rows
from verifier.model.pacing import run_kernel
from verifier.model.run import spend

_STEPS_PER_CALL, _CELLS_PER_STEP = 200, 25


def hitting_set(differences: Rows, most: int, spare: int = 0) -> list[int] | None:
    """At most `most` points such that all but `spare` rows, 0 or 1, are true at one of them. The rows get reordered."""
    from verifier.dimensions.kernels.hitting import advance

    rows, words = differences.shape
    most = min(most, rows, 64 * words)
    spend(_STEPS_PER_CALL + differences.size // _CELLS_PER_STEP)
    if most < 0:
        return None
    chosen, counts = np.zeros(most + 1, np.int64), np.full(most + 1, rows)
    allowed = np.full((most + 1, words), ~np.uint64(0))
    untried = np.zeros_like(allowed)
    found, depth = run_kernel(partial(advance, differences, spare, chosen, counts, allowed, untried))
    return sorted(chosen[:depth].tolist()) if found else None


def rising_floors(differences: Rows, least: int, most: int, spare: int = 0) -> Iterator[int]:
    """Ever greater lower bounds on the size of a hitting set, from past `least`, up to that size or to `most`.

    Each size costs far more to rule out than the one before. So a search that is cut short has a close bound.
    """
    while least < most and hitting_set(differences, least, spare) is None:
        yield (least := least + 1)


def smallest_hitting_set(differences: Rows, spare: int = 0, enough: int = 0) -> list[int] | None:
    """A smallest set that hits all but `spare` rows, or any of at most `enough` points. None if no set does."""
    if (found := hitting_set(differences, enough, spare)) is not None:
        return found
    found = hitting_set(differences, len(differences), spare)
    while found and len(found) > enough + 1:
        if (smaller := hitting_set(differences, len(found) - 1, spare)) is None:
            break
        found = smaller
    return found
