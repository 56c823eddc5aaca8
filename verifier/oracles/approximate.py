"""Counting within a factor, by the fastest method that the class allows."""

from __future__ import annotations

import statistics
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from random import Random

from verifier.families.base import ConceptClass
from verifier.families.urns import CONCEPTS, Urn
from verifier.model.errors import TooLarge
from verifier.model.numbers import Value
from verifier.model.run import Spent
from verifier.model.sample import Sample
from verifier.oracles import hashing, sampling
from verifier.oracles.automatic import Automatic
from verifier.oracles.engine import Engine
from verifier.oracles.solving import FEW, MOST_BLOCKED_POINTS, Solving
from verifier.oracles.surveying import CONFLICTS_PER_CALL
from verifier.solvers.calls import conflicts_within


@dataclass(frozen=True)
class Approximation:
    """What is known so far of a count that is being estimated."""

    at_least: int | float
    """Proved."""
    estimate: Value | None = None
    method: str = ""
    exact: bool = False
    measure: str = CONCEPTS
    """What the estimate is of. The lower bound is always one on concepts."""


def approximate(
    engine: Engine, sample: Sample, tolerance: Fraction, confidence: Fraction, rng: Random
) -> Iterator[Approximation]:
    """Lower bounds on the number of concepts that fit the sample, and with the last an estimate.

    The estimate is within a factor 1 + `tolerance` with probability at least `confidence`. It is one of representations
    where the concepts have too many labels to hash, and cannot be drawn.
    """
    concepts = engine.concepts
    if isinstance(engine, Automatic):
        known = engine.count_if_cheap(sample)
    else:
        known = None if isinstance(engine, Solving) else engine.count(sample)
    if known is not None:
        yield Approximation(known, known, "an exact count, which was cheap", exact=True)
        return
    many_labels = (concepts.table_domain.size or 0) > MOST_BLOCKED_POINTS
    if many_labels and (few := _few(concepts, sample)) is not None:
        yield Approximation(few, few, "an exact count, since there are so few", exact=True)
        return
    for urn in _urns(concepts, sample, isinstance(engine, Automatic), many_labels):
        confidence = (1 + confidence) / 2  # the draws may give up, so they and what follows share the risk
        if size := sampling.estimate_size(urn, tolerance, confidence, rng):
            yield Approximation(1, max(Fraction(1), size), f"uniform draws of {urn.measure}", measure=urn.measure)
            return
    most, runs = hashing.plan(tolerance, confidence)
    cells = hashing.solved_cells(concepts, sample, MOST_BLOCKED_POINTS)
    seen = len(cells.cell([], most))
    if seen <= most and (cells.measure == CONCEPTS or not seen):
        yield Approximation(seen, seen, "an exact count, since there are so few", exact=True)
        return
    yield Approximation(seen := seen if cells.measure == CONCEPTS else 1)
    level, estimates = cells.level_for(most // 2, rng), []  # the level is only where each search starts
    for _ in range(runs):
        level, cell = cells.first_small_cell(most, rng, level)
        estimates.append(len(cell) << level)
    method = f"hashing the {'labels' if cells.measure == CONCEPTS else cells.measure} over the SAT oracle"
    yield Approximation(seen, max(seen, statistics.median_low(estimates)), method, measure=cells.measure)


def _few(concepts: ConceptClass, sample: Sample) -> int | None:
    """The count, if the solver finds that quickly. It is then better than one of representations."""
    solving = Solving(concepts)
    with suppress(Spent, TooLarge), conflicts_within(CONFLICTS_PER_CALL):
        if solving.seems_at_most(FEW, sample):
            found = sum(1 for _ in islice(solving.concepts_fitting(sample), FEW + 1))
            return found if found <= FEW else None
    return None


def _urns(concepts: ConceptClass, sample: Sample, may_rank: bool, many_labels: bool) -> Iterator[Urn]:
    """The urns to try, those of concepts first. Representations are a last resort."""
    with suppress(TooLarge):
        if (may_rank or many_labels) and (ranking := concepts.ranking(sample)):
            yield ranking
    with suppress(TooLarge):
        if many_labels and (urn := sampling.urn_of(concepts, sample)):
            yield urn
