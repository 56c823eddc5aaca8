"""Line 15 on an estimated tally: in turn, a hypothesis that does well at the points so far, and its weak points."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from verifier.encodings.formula import Formula
from verifier.families.base import ConceptClass, Encoding, Representation
from verifier.model.domain import Cube
from verifier.model.run import Spent, tick
from verifier.model.sample import Sample
from verifier.oracles.tally import Choice, Tally
from verifier.solvers.calls import conflicts_within
from verifier.solvers.sat import Solver

_POINTS_PER_REFINEMENT = 32
_MOST_SIZES = 8


class _Fitter:
    """Finds members that have ever more labels.

    On a cube it tries few parts first. A part to spare could be true at some one point, and rule out only that.
    """

    def __init__(self, hypotheses: ConceptClass, sample: Sample) -> None:
        self._hypotheses, self._labels = hypotheses, dict(sample)
        bound = hypotheses.size_bound or 0
        by_size = isinstance(hypotheses.domain, Cube) and bound <= _MOST_SIZES and not hypotheses.bisect_sizes
        smaller = range(hypotheses.least_size, bound) if by_size else ()
        self._classes = [*map(hypotheses.resized, smaller), hypotheses]
        self._search: tuple[Solver, Encoding] | None = None

    def fit(self, more: dict[int, bool]) -> Representation | None:
        """A member with these labels and all earlier ones, or None if there is none."""
        if any(self._labels.setdefault(point, label) != label for point, label in more.items()):
            return None
        if self._hypotheses.construct_decides:
            return self._hypotheses.construct(Sample(self._labels))
        while self._classes:
            if self._search is None:
                self._search = Solver(formula := Formula()), self._classes[0].encode(formula)
                more = self._labels
            solver, member = self._search
            for point, label in more.items():
                member.require(point, label)
            if assignment := solver.solve():
                return member.decode(assignment)
            self._classes, self._search = self._classes[1:], None
        return None


class Climb:
    """A search for a member of `hypotheses` that fits the sample and has a large share of the tally.

    It ends when no member has `step` more votes, or when a call to decide that meets so many `conflicts`.
    """

    def __init__(
        self, hypotheses: ConceptClass, tally: Tally, sample: Sample, step: int, conflicts: int | None
    ) -> None:
        self._hypotheses, self._tally, self._sample = hypotheses, tally, sample
        self._step, self._conflicts = step, conflicts
        self.calls = 0

    def _ascend(self, best: Representation | None, votes: int, enough: int | None) -> tuple[Representation | None, int]:
        """A hypothesis that seems to beat `best`, which has so many votes, or else that one. With its votes."""
        fitter, total = _Fitter(self._hypotheses, self._sample), self._tally.total

        def fit(more: dict[int, bool]) -> Representation | None:
            tick()
            self.calls += 1
            return fitter.fit(more)

        candidate = best or fit({})
        with suppress(Spent):
            while candidate is not None:
                wanted = 0 if best is None else self._next(votes, enough)
                weak = self._tally.weak_points(candidate, wanted, _POINTS_PER_REFINEMENT)
                if (fewest := weak[0][0] if weak else total) >= wanted:
                    best, votes = candidate, fewest
                    if self._next(votes, enough) <= total:
                        weak = self._tally.weak_points(candidate, self._next(votes, enough), _POINTS_PER_REFINEMENT)
                if votes >= (enough or total) or (wanted := self._next(votes, enough)) > total:
                    break
                with conflicts_within(self._conflicts):
                    candidate = fit(
                        {point: not candidate.label(point) for agreeing, point in weak if agreeing < wanted}
                    )
        return best, votes

    def _next(self, votes: int, enough: int | None) -> int:
        """The votes to ask for next. The first vote is a step of its own, since 0 means no progress at all."""
        return enough or (votes + self._step if votes else 1)

    def choices(self, start: Representation | None, enough: Fraction | None) -> Iterator[Choice]:
        """Hypotheses by growing share, from `start` on if there is one. A share of `enough` ends the search."""
        tally, best = self._tally, None
        needed = None if enough is None else math.ceil(enough * tally.total)
        while True:
            votes = -1 if start is None else next(iter(tally.weak_points(start, 0, 1)), (tally.total,))[0]
            start, votes = self._ascend(start, votes, needed)
            if start is None:
                return
            choice = tally.judge(start)
            if best is None or choice.share > best.share:
                yield (best := choice)
            # Otherwise the solver has found a point that the ascent did not know.
            if choice.share * tally.total >= votes:
                return
            start = best.hypothesis
