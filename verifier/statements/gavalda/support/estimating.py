"""Runs of the learner that counts by Stockmeyer's method, held against the true Cons."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from verifier.equivalence import figure_one, teachers
from verifier.equivalence.figure_one import Ask, line_15_threshold
from verifier.equivalence.stockmeyer import StockmeyerOracles, passing_ratio
from verifier.families.base import ConceptClass, Representation
from verifier.families.urns import CONCEPTS
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.engine import EngineMaker, Enumerating
from verifier.oracles.hashing import solved_cells
from verifier.oracles.solving import Solving
from verifier.statements.gavalda.support.setting import Setting
from verifier.statements.statement import Cases, Witness

_MOST_FOR_THE_SOLVER = 12
"""Its run starts from enough labels of the target to leave so few concepts, which keeps the check quick."""
_STRICT_Q = Fraction(1, 2)
"""So small that the test refuses most hypotheses, and at times all."""
_RUNS = 6
"""A sound learner's estimates are off in so many runs in a row with probability below 10^-12."""


def estimating_runs(setting: Setting, concepts: ConceptClass, hypotheses: ConceptClass | None, seed: int) -> Cases:
    """For each engine, the rounds of a run on a drawn target: its counts, its shares, and its last query."""
    target, start = Random(seed).choice(setting.targets.members), NO_SAMPLE
    for point in setting.short:
        if setting.cons(start).bit_count() > _MOST_FOR_THE_SOLVER:
            start = start.plus(point, target.label(point))
    runs: list[tuple[EngineMaker, Sample, Fraction | None]] = [
        (Enumerating, NO_SAMPLE, None),
        (Solving, start, None),
        (Enumerating, start, _STRICT_Q),
    ]
    for engine, sample, q in runs:
        for attempt in range(_RUNS):
            oracles = StockmeyerOracles(concepts, hypotheses, engine, seed + attempt, q=q, by_solver=engine is Solving)
            if not any(cases := [*_run(setting, oracles, target, sample, q)]):
                break
        yield from cases
    yield _wrong_cell(setting, concepts, Random(seed))


def _wrong_cell(setting: Setting, concepts: ConceptClass, rng: Random) -> Witness | None:
    """The solver's runs are too small to hash, so one of its cells is held against the true one."""
    members, points = setting.targets.members, range(setting.domain.width)
    cells = solved_cells(concepts, NO_SAMPLE, len(points))
    constraints = cells.constraints(max(2, len(members).bit_length() - 3), rng)
    tables = (sum(member.label(point) << point for point in points) for member in members)
    size = sum(all((table & mask).bit_count() % 2 == odd for mask, odd in constraints) for table in tables)
    found = len(cells.cell(constraints, size))
    return None if found == size else Witness(f"the solver's hash cell does not have its {size} concepts")


def _run(
    setting: Setting, oracles: StockmeyerOracles, target: Representation, sample: Sample, q: Fraction | None
) -> Iterator[Witness | None]:
    teacher = teachers.Honest(target, setting.domain, teachers.least_helpful_first)
    for played in figure_one.run(oracles, teacher, sample):
        failure = _failure(setting, oracles, played.ask, sample)
        where = {"sample": sample.named(setting.domain), "engine": type(oracles.concepts).__name__.lower()}
        yield Witness(failure, where) if failure else None
        if played.counterexample is None:
            return
        sample = sample.plus(played.counterexample, target.label(played.counterexample))
    if q is None or setting.best_share(setting.cons(sample)) >= passing_ratio(q):  # with q, Cons is small and counted
        yield Witness("the learner that estimates its counts does not identify the target", {"target": target})


def _failure(setting: Setting, oracles: StockmeyerOracles, ask: Ask, sample: Sample) -> str | None:
    cons, tally = setting.cons(sample), ask.tally
    size, estimate = cons.bit_count(), tally.population or 0
    if (counted := oracles.concepts.count(sample)) != size:
        return f"the engine counts {counted} concepts where there are {size}"
    if tally.q and (ratio := tally.judge(ask.hypothesis).share) < passing_ratio(tally.q):
        return f"line 15 accepts a ratio of {ratio}, below 1/(4q) for q = {tally.q}"
    if tally.measure != CONCEPTS:
        return None
    if estimate != size if tally.counted else not size <= 2 * estimate <= 4 * size:
        return f"line 15 takes {size} concepts for {estimate}"
    for point in setting.short:
        if (
            abs(Fraction(setting.agreeing(cons, point, True), size) - Fraction(int(tally.ones[point]), tally.total))
            > tally.error
        ):
            return f"the count at {setting.domain.name(point)} is further off than its guarantee allows"
        share = Fraction(setting.agreeing(cons, point, ask.hypothesis.label(point)), size)
        if tally.q and share < line_15_threshold(tally.q):
            return f"line 15 accepts a share of {share}, below 1/(16q) for q = {tally.q}"
    return None
