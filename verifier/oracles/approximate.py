"""Counting within a factor, by the fastest method that the class allows.

The parity constraints are on a canonical form, or on up to 256 points on labels, so that they count functions. On more
points, concepts are counted if they are few or can be drawn, if a decision diagram of about a second holds them, or by
hashing where a canonical class has nothing to draw from. Otherwise the estimate is one of representations.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from random import Random

from verifier.encodings.formula import Formula
from verifier.families.base import ConceptClass, Representation
from verifier.families.urns import CONCEPTS, Urn
from verifier.model.bounds import Ground
from verifier.model.errors import TooLarge
from verifier.model.numbers import Value
from verifier.model.run import Spent
from verifier.model.sample import Sample
from verifier.oracles import halving, hashing, models, sampling
from verifier.oracles.automatic import Automatic
from verifier.oracles.engine import Engine
from verifier.oracles.solving import FEW, MOST_BLOCKED_POINTS, Solving
from verifier.oracles.surveying import CONFLICTS_PER_CALL
from verifier.solvers.calls import conflicts_within

_SO_FEW = "an exact count, since there are so few"
_HALVINGS = 12
"""Past so many constraints Gaussian elimination pays, unless they are on labels."""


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
    many_labels = (concepts.table_domain.size or 0) > MOST_BLOCKED_POINTS
    if isinstance(engine, Automatic):
        known = engine.count_if_cheap(sample)
    elif isinstance(engine, Solving):
        known = models.count_by_diagram(concepts, sample, models.FEW_NODES) if many_labels else None
    else:
        known = engine.count(sample)
    if known is not None:
        yield Approximation(known, known, "an exact count, which was cheap", exact=True)
        return
    if floor := engine.count_of_smaller(sample) if isinstance(engine, Automatic) else 0:
        yield Approximation(floor)
    if many_labels and (few := _few(concepts, sample)) is not None:
        engine.ground = Ground.SOLVER
        yield Approximation(few, few, _SO_FEW, exact=True)
        return
    for urn in _urns(concepts, sample, isinstance(engine, Automatic), many_labels):
        if urn.measure != CONCEPTS and (known := models.count_by_diagram(concepts, sample, models.MANY_NODES)):
            engine.ground = Ground.SOLVER
            yield Approximation(known, known, "an exact count of models", exact=True)
            return
        confidence = (1 + confidence) / 2  # the draws may give up, so they and what follows share the risk
        if size := sampling.estimate_size(urn, tolerance, confidence, rng):
            yield Approximation(1, max(Fraction(1), size), f"uniform draws of {urn.measure}", measure=urn.measure)
            return
    engine.ground = Ground.SOLVER
    steps = _by_hashing(concepts, sample, *hashing.plan(tolerance, confidence), rng)
    yield from (step for step in steps if step.estimate is not None or step.at_least > floor)


def _by_hashing(concepts: ConceptClass, sample: Sample, most: int, runs: int, rng: Random) -> Iterator[Approximation]:
    """Lower bounds, and then the median of so many runs with cells of at most `most` members."""
    cells, hashed = _cells(concepts, sample)
    seen, estimates = 0, []
    for _ in range(runs):
        for level, size in halving.first_small_cell(cells, most, rng, math.inf if hashed == "labels" else _HALVINGS):
            if size and not seen:
                yield Approximation(seen := size if cells.measure == CONCEPTS else 1)
            estimate = size << level
        if not level and (cells.measure == CONCEPTS or not size):
            yield Approximation(size, size, _SO_FEW, exact=True)
            return
        estimates.append(estimate)
    method = f"hashing the {hashed} over the SAT oracle"
    yield Approximation(seen, max(seen, statistics.median_low(estimates)), method, measure=cells.measure)


def _cells(concepts: ConceptClass, sample: Sample) -> tuple[hashing.SolvedCells[Representation], str]:
    """What fits the sample, and a name for the bits that tell its members apart."""
    if models.is_canonical(concepts):
        member = models.encode_canonically(concepts, sample, formula := Formula())
        return hashing.SolvedCells(formula, member.choices, member.decode), "canonical forms"
    cells = hashing.solved_cells(concepts, sample, MOST_BLOCKED_POINTS)
    return cells, "labels" if cells.measure == CONCEPTS else cells.measure


def _few(concepts: ConceptClass, sample: Sample) -> int | None:
    """The count, if the solver finds that quickly. It is then better than one of representations."""
    solving = Solving(concepts)
    with suppress(Spent, TooLarge), conflicts_within(CONFLICTS_PER_CALL):
        if models.is_canonical(concepts) or solving.seems_at_most(FEW, sample):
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
