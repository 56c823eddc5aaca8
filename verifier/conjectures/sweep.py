"""Trying every class up to symmetry, smallest first, so that the first counterexample is a smallest one.

Each complete sweep of m points checks that its orbits hold 2^(2^m) - 1 classes, and that their number is the one from
Burnside's lemma.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from verifier.conjectures.claims import Outcome
from verifier.conjectures.judges import Judge
from verifier.conjectures.progress import Progress
from verifier.conjectures.rows import rows_of_mask
from verifier.conjectures.spot_checks import with_sample
from verifier.model.errors import Fault
from verifier.solvers.workers import Workers
from verifier.symmetry import class_orbits as orbits
from verifier.symmetry.class_orbits import Orbits, PointGroup

_BATCH = 2**14


def sweep(
    judge: Judge,
    group: PointGroup,
    most_points: int,
    progress: Progress,
    workers: Workers,
    most_concepts: int | None = None,
) -> Iterator[Progress]:
    """The progress after each chunk, from `progress` on. It ends at a counterexample.

    On the last number of points, only classes of at most `most_concepts` are tried, if that is given.
    """
    keeps_sample = bool(judge.users_code())
    for points in range(progress.swept + 1, most_points + 1):
        runs = orbits.orbits(group, points, progress.after)
        most = most_concepts if points == most_points else None
        batches = batches_of(runs if most is None else up_to(most, runs))
        for tried, outcomes in workers.map(partial(_outcomes, judge, points), batches):
            progress = _advanced(progress, points, tried, outcomes)
            if keeps_sample:
                progress = replace(progress, sample=with_sample(progress.sample, points, tried[:, 0], outcomes))
            yield progress
            if progress.found_by == "sweep":
                return
        if most is not None:
            return
        require_all_classes(group, points, progress.examined[-1], progress.covered)
        progress = replace(progress, swept=points, after=0, covered=0)
        yield progress


def require_all_classes(group: PointGroup, points: int, examined: int, covered: int) -> None:
    """Raises `Fault` unless a sweep has examined as many orbits as there are, and they cover all classes."""
    if (covered, examined) != (2**2**points - 1, orbits.count(group, points)):
        raise Fault(f"the orbits on {points} points do not add up to all the classes")


def up_to(most_concepts: int, runs: Iterator[Orbits]) -> Iterator[Orbits]:
    """The orbits of classes with at most so many concepts."""
    return takewhile(lambda run: int(run[0, 0]).bit_count() <= most_concepts, runs)


def batches_of(runs: Iterator[Orbits]) -> Iterator[Orbits]:
    """The same orbits in batches: long enough for the kernels to pay, and short enough to stay in the cache."""
    waiting = np.empty((0, 2), np.int64)
    for run in runs:
        waiting = np.concatenate([waiting, run])
        if len(waiting) >= _BATCH:
            yield waiting
            waiting = waiting[:0]
    if len(waiting):
        yield waiting


def _outcomes(judge: Judge, points: int, chunk: Orbits, until: float) -> NDArray[np.int8]:
    return judge.outcomes(points, chunk[:, 0].astype(np.uint32), until)


def _advanced(progress: Progress, points: int, tried: Orbits, outcomes: NDArray[np.int8]) -> Progress:
    masks, sizes = tried.T
    undecided = masks[outcomes == Outcome.UNDECIDED]
    progress = replace(
        progress,
        after=int(masks[-1]),
        covered=progress.covered + int(sizes.sum()),
        examined=(*progress.examined[: points - 1], sum(progress.examined[points - 1 :]) + len(masks)),
        skipped=progress.skipped + int((outcomes == Outcome.SKIPPED).sum()),
        undecided=progress.undecided + len(undecided),
    )
    if len(undecided) and not (progress.first_undecided and len(progress.first_undecided[0]) <= points):
        progress = replace(progress, first_undecided=rows_of_mask(points, int(undecided[0])))
    if outcomes[-1] == Outcome.REFUTED:
        progress = replace(progress, counterexample=rows_of_mask(points, progress.after), found_by="sweep")
    return progress
