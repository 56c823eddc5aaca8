"""A sample of the swept classes, which is tried again on resuming: a claim may read a file that has since changed."""

from __future__ import annotations

import time

import numpy as np
from numpy.typing import NDArray

from verifier.conjectures.claims import Outcome
from verifier.conjectures.judges import Judge, NotInvariant
from verifier.conjectures.rows import Rows, rows_of_mask
from verifier.model.run import current_run

SAMPLED_FOR_EACH_SIZE = 512
"""For each number of points. Up to symmetry, that is every class on up to 4 points."""
_MOST_SECONDS = 10
_SCRAMBLE = 0x9E3779B1
"""Odd, so that multiplying by it permutes the masks."""

Sample = tuple[tuple[int, int, int], ...]
"""For each class its number of points, its mask and its outcome."""


class Changed(Exception):
    """The claim no longer does what it did. The message says how."""


def _changed_on(rows: Rows) -> Changed:
    return Changed(f"it now has another outcome on rows:{','.join(rows)}")


def with_sample(sample: Sample, points: int, masks: NDArray[np.int64], outcomes: NDArray[np.int8]) -> Sample:
    """The sample once these classes are swept too. It keeps the first in a fixed shuffle, whatever the chunks were."""
    alike = np.array([entry[1:] for entry in sample if entry[0] == points], np.int64).reshape(-1, 2)
    pool = np.concatenate([alike, np.column_stack([masks, outcomes])[outcomes != Outcome.REFUTED]])
    kept = pool[np.argsort(pool[:, 0].astype(np.uint32) * np.uint32(_SCRAMBLE))[:SAMPLED_FOR_EACH_SIZE]]
    others = tuple(entry for entry in sample if entry[0] != points)
    return others + tuple((points, mask, outcome) for mask, outcome in kept.tolist())


def try_again(judge: Judge, sample: Sample, counterexample: Rows) -> int:
    """How many of the sample were tried again: all, unless the claim is slow. Raises `Changed`."""
    if counterexample and judge.by_searches_alone(counterexample).outcome != Outcome.REFUTED:
        raise _changed_on(counterexample)
    tried, sizes = 0, sorted({entry[0] for entry in sample})
    seconds = min(_MOST_SECONDS, current_run().seconds_left / 4)
    for points in sizes:
        masks, before = np.array([entry[1:] for entry in sample if entry[0] == points], np.uint32).T
        try:
            now = judge.outcomes(points, masks, time.monotonic() + seconds / len(sizes))
        except NotInvariant:
            raise Changed("it now reads more than invariant parameters") from None
        if len(changed := np.flatnonzero(now != before[: len(now)])):
            raise _changed_on(rows_of_mask(points, int(masks[changed[0]])))
        tried += len(now)
    return tried
