"""The most of left - right for many pairs of parameters: by one sweep that they share, and then by `find` for each."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import permutations
from math import inf
from typing import Any

import numpy as np

from verifier.checker.unknowns.searches import EVERY_CLASS
from verifier.conjectures.claims import Outcome
from verifier.conjectures.finding import Find
from verifier.conjectures.judges import TextJudge
from verifier.conjectures.kernels import first_of_each_kind, kernel_of
from verifier.conjectures.objectives import range_of
from verifier.conjectures.progress import Progress
from verifier.conjectures.projecting import parameter_named
from verifier.conjectures.rows import Rows, rows_of_mask, size_of
from verifier.conjectures.solving.problem import Problem
from verifier.conjectures.solving.proposals import follows_from_numbers
from verifier.conjectures.sweep import batches_of, require_all_classes
from verifier.model.errors import Fault, OutOfTime, TooLarge
from verifier.model.numbers import Value, show
from verifier.model.run import Run
from verifier.solvers.workers import Workers
from verifier.symmetry import class_orbits as orbits
from verifier.symmetry.class_orbits import GROUPS, MOST_POINTS, Orbits, common_group

Ends = tuple[tuple[Any, Any] | None, ...]
"""For each of some parameters, its two bounds on one class, or None if it is undefined there."""


@dataclass(frozen=True)
class Gap:
    """Bounds on the most of left - right, over the classes on which both are defined."""

    left: str
    right: str
    upper: Value
    lower: Fraction | None = None
    example: Rows = ()
    """A class that reaches `lower`."""
    smallest: bool = False
    """Whether no smaller class does."""
    swept: int = 0
    """No class on at most this many points passes `lower`."""
    most_seen: Value = -inf
    """The most that the classes of the shared sweep may reach, of which some may have only bounds."""

    def __post_init__(self) -> None:
        if self.lower is not None and self.lower > self.upper:
            raise Fault(f"crossed bounds on {self.text}: {show(self.lower)} > {show(self.upper)}")

    @classmethod
    def among(cls, names: Sequence[str], points: int) -> list[Gap]:
        """One for each ordered pair, bounded by the parameters' ranges."""
        ranges: dict[str, Any] = {name: range_of(name, points) for name in names}
        return [cls(left, right, ranges[left].high - ranges[right].low) for left, right in permutations(names, 2)]

    @property
    def text(self) -> str:
        return f"{self.left} - {self.right}"

    @property
    def value(self) -> Fraction | None:
        """None until the bounds meet."""
        return self.lower if self.lower == self.upper else None

    @property
    def symmetry(self) -> str:
        return common_group(parameter_named(name).invariant_under for name in (self.left, self.right))


class GapSearch:
    """`steps` pauses whenever `gaps` may say something new."""

    def __init__(self, names: Sequence[str], points: int, *, inequalities: bool) -> None:
        self.gaps, self._points, self._inequalities = Gap.among(names, points), points, inequalities

    def steps(self, run: Run) -> Iterator[float]:
        """Each is the share of the current stage that is done."""
        with Workers(run) as workers:
            for symmetry in GROUPS:
                for points in range(1, min(self._points, MOST_POINTS) + 1):
                    if places := [place for place, gap in enumerate(self.gaps) if _is_swept(gap, symmetry, points)]:
                        yield from self._sweep(places, symmetry, points, workers)
        for place, gap in enumerate(self.gaps):  # first what is quick, since any one pair may take long
            if gap.lower is not None and gap.value is None and self._follows(f"{gap.text} <= {show(gap.lower)}"):
                self.gaps[place] = replace(gap, upper=gap.lower)
                yield 0
        left = [place for place, gap in enumerate(self.gaps) if gap.value is None]
        for done, place in enumerate(left):
            turn = run.within(run.seconds_left / (len(left) - done))
            with suppress(OutOfTime, TooLarge):  # the gap keeps its bounds, and the others have their turns
                for gap in turn.drive(self._maximized(self.gaps[place], turn)):
                    self.gaps[place] = gap
                    yield done / len(left)
            run.tick()

    def _follows(self, claim: str) -> bool:
        return follows_from_numbers(Problem.of(claim, "none", inequalities=self._inequalities), self._points)

    def _sweep(self, places: list[int], symmetry: str, points: int, workers: Workers) -> Iterator[float]:
        names = sorted({name for place in places for name in (self.gaps[place].left, self.gaps[place].right)})
        work = partial(_new_kinds, {name: TextJudge(f"{name} >= 0") for name in names}, points)
        group, seen, examined, covered = GROUPS[symmetry], set[Ends](), 0, 0
        for tried, kinds in workers.map(work, batches_of(orbits.orbits(group, points))):
            for mask, kind in zip(tried[:, 0].tolist(), kinds, strict=True):
                if kind and kind not in seen:
                    seen.add(kind)
                    self._note(places, rows_of_mask(points, mask), dict(zip(names, kind, strict=True)))
            examined, covered = examined + len(tried), covered + int(tried[:, 1].sum())
            yield examined / orbits.count(group, points)
        require_all_classes(group, points, examined, covered)
        for place in places:
            gap = self.gaps[place]
            swept = points if gap.most_seen in (gap.lower, -inf) else gap.swept
            is_complete = points == self._points and gap.lower is not None
            upper = min(gap.upper, gap.most_seen) if is_complete else gap.upper
            self.gaps[place] = replace(gap, swept=swept, upper=upper)
        yield 1

    def _note(self, places: list[int], rows: Rows, ends: dict[str, Any]) -> None:
        """Classes come smallest first, so the first to reach a value is a smallest one."""
        for place in places:
            gap = self.gaps[place]
            if (left := ends[gap.left]) is None or (right := ends[gap.right]) is None:
                continue
            low, high = left[0] - right[1], left[1] - right[0]
            if low > (-inf if gap.lower is None else gap.lower):
                if TextJudge(f"{gap.text} >= {show(low)}").by_searches_alone(rows).outcome != Outcome.HOLDS:
                    raise Fault(f"{gap.text} was {show(low)} on rows:{','.join(rows)}, but not when tried there again")
                gap = replace(gap, lower=Fraction(low), example=rows, smallest=low > gap.most_seen)
            if high > gap.most_seen:
                gap = replace(gap, most_seen=high if high == inf else Fraction(high))
            self.gaps[place] = gap

    def _maximized(self, gap: Gap, run: Run) -> Iterator[Gap]:
        """Ever closer bounds, from where the shared sweep ended, and then ever smaller examples."""
        examined = tuple(orbits.count(GROUPS[gap.symmetry], points) for points in range(1, gap.swept + 1))
        swept = Progress(swept=gap.swept, examined=examined)
        find = partial(Find, points=self._points, inequalities=self._inequalities)
        start = replace(swept, record=gap.example, record_found_by="sweep")
        for result in find(EVERY_CLASS, maximize=gap.text, start=start).narrow(run):
            if result.has_value and result.found and (record := result.found.record):
                if record.rows != gap.example:
                    smallest = record.found_by == "sweep" and not result.found.undecided
                    gap = replace(gap, lower=Fraction(result.lower.value), example=record.rows, smallest=smallest)
                yield (gap := replace(gap, upper=min(gap.upper, result.upper.value)))
        if gap.value is not None and not gap.smallest and len(gap.example[0]) > gap.swept:
            is_past_sweep = len(gap.example[0]) > MOST_POINTS
            start = replace(swept, counterexample=gap.example, found_by="solver") if is_past_sweep else swept
            for result in find(f"{gap.text} >= {show(gap.value)}", start=start).narrow(run):
                example = result.found and result.found.counterexample
                if result.found and example and size_of(example.rows) <= size_of(gap.example):
                    yield replace(gap, example=example.rows, smallest=result.found.smallest)


def _is_swept(gap: Gap, symmetry: str, points: int) -> bool:
    """On the most points, only a sweep by kernels under the full group is quicker than the solver."""
    is_quick = symmetry == "full" and bool(kernel_of(gap.left) and kernel_of(gap.right))
    return gap.value is None and gap.symmetry == symmetry and (points < MOST_POINTS or is_quick)


def _new_kinds(judges: dict[str, TextJudge], points: int, chunk: Orbits, until: float) -> list[Ends | None]:
    """For the first classes of the chunk, at least one: their parameters, or None if an earlier one has the same."""
    masks = chunk[:, 0].astype(np.uint32)
    columns = {name: kernel(masks, points) for name in judges if (kernel := kernel_of(name))}

    def ends(name: str, place: int) -> tuple[Any, Any] | None:
        if name in columns:
            return (int(columns[name][place]),) * 2
        span = judges[name].values_of(rows_of_mask(points, int(masks[place])))[name]
        return None if span is None else (span.low, span.high)

    kinds: list[Ends | None] = [None] * len(masks)
    is_searched = len(columns) < len(judges)
    for place in range(len(masks)) if is_searched else first_of_each_kind(list(columns.values())):
        kinds[place] = tuple(ends(name, place) for name in judges)
        if is_searched and time.monotonic() > until:
            return kinds[: place + 1]
    return kinds
