"""Exclusion and the ways of finding, side by side.

The work comes in units, each with a cube, some groups, some constructions and some walks, so that none starves. A
round lists the tasks of some units. Tasks count their work and their results are taken in order, so the answer depends
on neither the workers nor the clock.

A unit is a cube of 100,000 conflicts, and 64 each of constructions, groups and walks. For each unit of effort, `find`
gets 8 units and `refute` one, and a unit that settles a number of points is given back. `refute` takes 512 walks where
the solver knows little of the claim. At effort 1 it spends no cube more than one point short of the most.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from verifier.conjectures.claims import Outcome
from verifier.conjectures.judges import Judge
from verifier.conjectures.kernels import kernel_of
from verifier.conjectures.progress import Progress, Task
from verifier.conjectures.rows import Rows
from verifier.conjectures.solving import exclusion
from verifier.conjectures.solving.constructions import constructions
from verifier.conjectures.solving.exclusion import Conquest, conquer, formula_digest
from verifier.conjectures.solving.problem import Problem
from verifier.conjectures.solving.symmetric import proposer_under
from verifier.conjectures.walks import Tally, walk
from verifier.model.errors import TooLarge
from verifier.solvers.workers import Items, Workers
from verifier.symmetry import class_orbits, group_catalogue
from verifier.symmetry.signed_groups import SignedGroup

PER_UNIT = {"constructions": 64, "groups": 64, "walks": 64}
_PER_TASK = {"constructions": 64, "groups": 16, "walks": 16}
_MOST_UNITS_IN_A_ROUND = 64
_MORE_WALKS_UNGUIDED, _POINTS_WITHIN_REACH = 8, 2
"""A brief search walks so many times more where that is all it has, and gives cubes only to the last few points."""
_WORK_PER_GROUP, _CLAUSES_PER_GROUP, _MOST_CLAUSES_PER_GROUP = 1000, 150_000, 900_000
"""The first two grow each time that the catalogue has been gone through. The last bounds a worker's memory."""


@dataclass(frozen=True)
class Rounds:
    """The search on more points than the sweep has settled."""

    judge: Judge
    problem: Problem
    swept: int
    """The most points that a sweep takes."""
    points: int
    seed: int
    brief: bool = False
    """Whether there are few units. They then go where a verdict is likeliest."""

    def run(self, progress: Progress, units: float, workers: Workers) -> Iterator[Progress]:
        """The progress after each task. It ends at a counterexample, when all is excluded, or after so many units."""
        if any(progress.cubes) and progress.formula != formula_digest(self.problem, progress.complete + 1):
            progress = replace(progress, cubes=(), agenda=())  # another release made them
        if progress.exclusion_ended and not progress.undecided:
            progress = replace(progress, exclusion_ended=False, agenda=())  # this run may have more room
        while progress.complete < self.points and (progress := self._planned(progress, units)).agenda:
            tasks = (np.fromiter([(*task, _amount(task[0]))], object, 1) for task in progress.agenda)
            for _, (result,) in workers.map(partial(self._do, progress.complete + 1), tasks):
                yield (progress := self._advanced(progress, result))
                if progress.counterexample or progress.complete == self.points:
                    return

    def before_the_sweep(self, progress: Progress) -> Progress:
        """The progress with one point more settled, if the solver can do that sooner than a sweep.

        Where flips change the claim, the sweep is 30 times as long, so a counterexample of the solver's is taken too.
        """
        is_quick = self.problem.symmetry == "full" and all(map(kernel_of, self.problem.names))
        work = exclusion.GLANCE if is_quick else exclusion.WORK_PER_CUBE
        tried = conquer(self.judge, self.problem, progress.complete + 1, work if self.problem.is_encoded else 0)
        is_wanted = tried.found and self.judge.symmetry != "full" and not progress.counterexample
        return self._after_conquest(progress, "", tried) if tried.is_excluded or is_wanted else progress

    def smaller(self, progress: Progress) -> Iterator[tuple[Progress, bool]]:
        """A brief look for a smaller counterexample: each progress, and whether there is proved to be none."""
        while progress.complete + 1 < len(progress.counterexample[0]):
            if progress.cubes or progress.exclusion_ended:
                return
            tried = conquer(self.judge, self.problem, progress.complete + 1, exclusion.GLANCE)
            yield (progress := self._after_conquest(progress, "", tried)), False
        for tried in exclusion.with_fewer_concepts(self.judge, self.problem, progress.counterexample):
            progress = replace(progress, counterexample=tried.found or progress.counterexample)
            yield progress, tried.is_excluded

    def _planned(self, progress: Progress, units: float) -> Progress:
        """With the tasks of the next round, unless one is under way. Rounds grow, so as to fill a cluster."""
        if progress.agenda:
            return progress
        if not progress.cubes and not progress.exclusion_ended:
            return replace(progress, agenda=(("glance", ""),))
        width = int(min(max(1, progress.units), _MOST_UNITS_IN_A_ROUND, units - progress.units))
        agenda: list[Task] = []
        # Walks need no preparation, and are the best hope where the solver knows little of the claim.
        kinds = ["constructions", "groups", "cube", "walks"][:: 1 if self.problem.is_guided else -1]
        per_unit = dict(PER_UNIT)
        if self.brief and not self.problem.is_guided:
            per_unit["walks"] *= _MORE_WALKS_UNGUIDED
        if self.brief and units == 1 and progress.complete + _POINTS_WITHIN_REACH < self.points:
            kinds.remove("cube")
        if progress.constructions_tried < progress.constructions:  # the list has ended
            kinds.remove("constructions")
        for unit, kind in product(range(width), kinds):
            if kind == "cube":
                agenda += [(kind, cube) for cube in progress.cubes[unit : unit + 1]]
            else:
                start = getattr(progress, kind) + unit * per_unit[kind]
                agenda += [(kind, first) for first in range(start, start + per_unit[kind], _PER_TASK[kind])]
        return replace(progress, agenda=tuple(agenda), units=progress.units + max(0, width))

    def _advanced(self, progress: Progress, result: Conquest | Tally) -> Progress:
        (kind, argument), progress = progress.agenda[0], replace(progress, agenda=progress.agenda[1:])
        if isinstance(result, Tally):
            counter: dict[str, Any] = {} if result.found else {kind: int(argument) + _amount(kind)}
            return replace(result.added_to(progress), **counter)
        if progress.exclusion_ended and not result.found:
            return progress
        return self._after_conquest(progress, str(argument), result)

    def _after_conquest(self, progress: Progress, cube: str, result: Conquest) -> Progress:
        """The progress once a cube on the next number of points has been worked on."""
        points = progress.complete + 1
        if result.found:
            return replace(progress, counterexample=result.found, found_by="solver")
        if result.undecided or result.too_large:
            first = progress.first_undecided or next(iter(result.undecided), ())
            undecided = progress.undecided + len(result.undecided)
            return replace(progress, cubes=(), exclusion_ended=True, undecided=undecided, first_undecided=first)
        if cubes := (*(each for each in progress.cubes if each != cube), *result.open_cubes):
            digest = formula_digest(self.problem, points) if any(cubes) and not cube else progress.formula
            return replace(progress, cubes=cubes, formula=digest)
        if points <= class_orbits.MOST_POINTS:
            classes = class_orbits.count(class_orbits.GROUPS[self.problem.symmetry], points)
            examined = (*progress.examined[: points - 1], classes)
            progress = replace(progress, swept=points, after=0, covered=0, examined=examined)
        maybe_skipped = progress.maybe_skipped or not self.problem.is_defined_on([points])
        units = max(0, progress.units - bool(progress.cubes))  # a unit that ends a number of points is given back
        return replace(progress, cubes=(), excluded=points, maybe_skipped=maybe_skipped, units=units)

    def _do(self, least_points: int, tasks: Items, until: float) -> list[Conquest | Tally]:
        kind, argument, amount = tasks[0]
        if kind in ("glance", "cube"):
            return [conquer(self.judge, self.problem, least_points, amount, argument, split=kind == "cube")]
        tally = Tally()
        if kind == "constructions":
            for rows in self._constructions()[argument : argument + amount]:
                if not tally.found:
                    tally.note(rows, self.judge.examine(rows).outcome, "construction")
                    tally.counts["constructions_tried"] += 1
            return [tally]
        for number in range(argument, argument + amount):
            if tally.found:
                break
            if kind == "walks":
                walk(self.judge, range(self.swept + 1, self.points + 1), self.seed, number, tally)
            else:
                self._under_a_group(least_points, number, tally)
        return [tally]

    def _constructions(self) -> list[Rows]:
        problem = self.problem
        return constructions(self.judge, problem.names, self.swept, self.points, guided=problem.is_guided)

    def _under_a_group(self, least_points: int, number: int, tally: Tally) -> None:
        """Two groups in three act on the most points. The third goes through the other numbers of points in turn."""
        most = min(self.points, group_catalogue.MOST_POINTS)
        fewer = range(most - 1, self.swept, -1)
        turn, place = divmod(number, 3)
        if not fewer:
            points, index = most, number
        elif place < 2:
            points, index = most, 2 * turn + place
        else:
            points, index = fewer[turn % len(fewer)], turn // len(fewer)
        if points < least_points:
            return
        group, passes = self._group(points, index)
        tally.counts["groups_tried"] += 1
        try:
            clauses = min(_CLAUSES_PER_GROUP * (1 + passes), _MOST_CLAUSES_PER_GROUP)
            proposer = proposer_under(group, self.judge, self.problem, clauses)
            outcome = proposer.search(_WORK_PER_GROUP * (1 + passes))
        except TooLarge:
            tally.counts["groups_too_large"] += 1
            return
        if outcome:
            tally.note(proposer.found, Outcome.REFUTED, "symmetric search")
        elif outcome is False and not proposer.undecided and proposer.most_concepts >= 1 << points:
            tally.counts["groups_excluded"] += 1

    def _group(self, points: int, index: int) -> tuple[SignedGroup, int]:
        """The group at this place of the catalogue, which is drawn anew when it ends, and how often that happened."""
        passes, index = divmod(index, len(group_catalogue.groups_on(points, self.seed)))
        groups = group_catalogue.groups_on(points, self.seed + passes)
        return groups[index % len(groups)][1], passes


def _amount(kind: str) -> int:
    """The conflicts, classes, groups or walks in one task."""
    if kind in PER_UNIT:
        return min(_PER_TASK[kind], PER_UNIT[kind])
    return exclusion.GLANCE if kind == "glance" else exclusion.WORK_PER_CUBE
