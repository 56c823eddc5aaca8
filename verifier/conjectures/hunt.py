"""The whole search for a counterexample: the named classes, then the sweep, then the solver and the walks.

On 5 points the solver has a try first, unless the claim may be undefined there. If flips change the claim, a
counterexample that the solver finds takes the place of the sweep, and is shrunk.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from verifier.conjectures.claims import Outcome, Values
from verifier.conjectures.judges import Judge, NotInvariant
from verifier.conjectures.progress import Progress
from verifier.conjectures.rows import Rows, size_of
from verifier.conjectures.sweep import sweep
from verifier.model.errors import Fault, OutOfTime, TooLarge
from verifier.model.run import current_run, tick
from verifier.solvers.workers import Workers
from verifier.symmetry import class_orbits as orbits
from verifier.symmetry.class_orbits import GROUPS, MOST_POINTS
from verifier.symmetry.signed_groups import SignedGroup

if TYPE_CHECKING:  # a sweep of a few points should not wait for these imports
    from verifier.conjectures.solving.rounds import Rounds

UNITS = 8
"""The units of work past the sweep for each unit of effort, if there is no time limit. A `brief` hunt has one."""
_MOST_CONCEPTS_WITH_NO_SYMMETRY = 4
"""On 5 points that is 41,448 classes, which take about as long as all those on 4."""


@dataclass(frozen=True)
class Counterexample:
    """A class on which the claim fails, with the values that break it and the search that found it."""

    rows: Rows
    values: Values
    found_by: str


@dataclass
class Hunt:
    """`steps` pauses whenever the fields say something new."""

    judge: Judge
    symmetry: str
    """The name of the group to sweep under. It becomes "none" if the claim turns out to need that."""
    points: int
    named: dict[str, Rows]
    first: bool
    seed: int
    progress: Progress
    patient: bool
    """Whether the user has chosen a long sweep, by a time limit, a checkpoint or a named symmetry."""
    group: SignedGroup | None = None
    """If there is one, only the classes that it keeps are tried."""
    brief: bool = False
    """Whether an answer that stays open should come within seconds, unless there is a time limit."""
    tried_names: dict[str, Outcome] = field(default_factory=dict)
    best: Counterexample | None = None
    has_fewest_concepts: bool = False
    """Whether the solver has shown that none on as many points has fewer concepts than `best`."""
    group_has_none: bool = False
    record: Counterexample | None = None
    """In a search for an extreme, the class that `judge` asks to beat."""

    def __post_init__(self) -> None:
        if self.progress.symmetry_dropped:
            self._drop_symmetry()

    def steps(self, workers: Workers) -> Iterator[float | None]:
        """Each is the share of the current stage that is done, if that is known."""
        yield from self._try_named()
        if self.best and self.first:
            return
        if self.progress.counterexample:
            yield from self._confirm(self.progress.counterexample, self.progress.found_by)
            if self.first or self.progress.found_by == "sweep":
                return  # otherwise an earlier run's walks found it, perhaps with the sweep unfinished
        if self.group:
            yield from self._search_under(self.group)
            return
        try:
            yield from self._sweep(workers)
        except NotInvariant:
            self._drop_symmetry()
            kept = "counterexample", "found_by", "record", "record_found_by"  # by an earlier run, if at all
            self.progress = Progress(symmetry_dropped=True, **{key: getattr(self.progress, key) for key in kept})
            yield from self._sweep(workers)
        if not self.progress.counterexample and not self.best and self.progress.complete < self.points:
            if self.points > MOST_POINTS:
                yield from self._go_past_the_sweep(workers)
            elif self._cuts_sweep_short:
                raise TooLarge(
                    f"there is no counterexample on at most {MOST_POINTS - 1} points, but the claim may tell symmetric "
                    f"classes apart, and {MOST_POINTS} points have {orbits.count(GROUPS['none'], MOST_POINTS):,} "
                    "classes; "
                    'name a group that it respects, as in symmetry="full" or --symmetry full, '
                    "or give a time limit or a checkpoint"
                )
        if self.progress.counterexample:
            yield from self._confirm(self.progress.counterexample, self.progress.found_by)
            if self.progress.found_by != "sweep" and not self.first:
                yield from self._shrink()
                yield from self._look_for_smaller()

    @property
    def _rounds(self) -> Rounds:
        from verifier.conjectures.solving.rounds import Rounds

        return Rounds(self.judge, self.judge.problem(self.symmetry), MOST_POINTS, self.points, self.seed)

    @property
    def _cuts_sweep_short(self) -> bool:
        return self.symmetry == "none" and self.points >= MOST_POINTS and not self.patient

    def _drop_symmetry(self) -> None:
        self.symmetry, self.judge.invariant = "none", False

    def _try_named(self) -> Iterator[None]:
        for name, rows in sorted(self.named.items(), key=lambda item: size_of(item[1])):
            outcome = self.tried_names[name] = self.judge.examine(rows).outcome
            if outcome == Outcome.REFUTED:
                yield from self._confirm(rows, name)
                return
            yield None

    def _sweep(self, workers: Workers) -> Iterator[float]:
        most = min(self.points, MOST_POINTS)
        classes = sum(orbits.count(GROUPS[self.symmetry], points) for points in range(1, most + 1))
        run = current_run()
        if most < self.points:
            run = run.within(run.seconds_left / 2)  # the rest is for the larger classes
        with suppress(OutOfTime):
            for progress in run.drive(self._swept(most, workers)):
                self.progress = progress
                yield sum(self.progress.examined) / classes
        tick()

    def _swept(self, most: int, workers: Workers) -> Iterator[Progress]:
        """A sweep of 5 points takes seconds at least, so the solver has a try first, unless classes may be skipped."""
        group = GROUPS[self.symmetry]
        if most == orbits.MOST_POINTS > self.progress.swept and (rounds := self._rounds).problem.is_defined_on([most]):
            yield from sweep(self.judge, group, most - 1, self.progress, workers)
            if self.progress.found_by == "sweep":
                return
            earlier = self.progress.counterexample
            yield rounds.before_the_sweep(self.progress)
            if self.progress.counterexample != earlier:
                return
        most_concepts = _MOST_CONCEPTS_WITH_NO_SYMMETRY if self._cuts_sweep_short else None
        yield from sweep(self.judge, group, most, self.progress, workers, most_concepts)

    def _go_past_the_sweep(self, workers: Workers) -> Iterator[float]:
        seconds = current_run().seconds_left
        units = (1 if self.brief else UNITS) * current_run().effort if seconds == math.inf else math.inf
        rounds = replace(self._rounds, brief=self.brief and seconds == math.inf)
        for progress in rounds.run(self.progress, units, workers):
            self.progress = progress
            yield (
                max(0, progress.units - 1) / units if seconds == math.inf else 1 - current_run().seconds_left / seconds
            )

    def _search_under(self, group: SignedGroup) -> Iterator[None]:
        from verifier.conjectures.solving.exclusion import WORK_PER_CUBE
        from verifier.conjectures.solving.symmetric import ever_smaller_under

        run, problem = current_run(), self.judge.problem(self.symmetry)
        work = UNITS * run.effort * WORK_PER_CUBE if run.seconds_left == math.inf else math.inf
        for rows in ever_smaller_under(group, self.judge, problem, work, self.progress.counterexample):
            if not rows:
                self.group_has_none = True
                yield None
                return
            self.progress = replace(self.progress, counterexample=rows, found_by="symmetric search")
            yield from self._confirm(rows, "symmetric search")
            if self.first:
                return

    def _shrink(self) -> Iterator[None]:
        from verifier.conjectures.walks import shrink

        for rows in shrink(self.judge, self.progress.counterexample):
            self.progress = replace(self.progress, counterexample=rows)
            yield from self._confirm(rows, self.progress.found_by)

    def _look_for_smaller(self) -> Iterator[None]:
        for progress, has_fewest_concepts in self._rounds.smaller(self.progress):
            is_new, self.progress = progress.counterexample != self.progress.counterexample, progress
            yield from self._confirm(progress.counterexample, progress.found_by) if is_new else ()
            self.has_fewest_concepts = has_fewest_concepts
            yield None

    def _confirm(self, rows: Rows, found_by: str) -> Iterator[None]:
        """Make it `best`, by the searches alone. The second pass only sharpens the values, which can take long."""
        for in_full in (False, True):
            finding = self.judge.by_searches_alone(rows, in_full=in_full)
            if finding.outcome != Outcome.REFUTED:
                raise Fault(f"the claim failed on rows:{','.join(rows)}, but not when it was tried there again")
            if self.best is None or size_of(rows) <= size_of(self.best.rows):
                self.best = Counterexample(rows, finding.values, found_by)
            yield None
