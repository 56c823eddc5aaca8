"""A tally with no table: the voters are kept, and a search finds the points at which few of them agree.

Local search suggests such points. Only an exact search says that none is left: a SAT solver with the point unknown,
or for many voters on a cube the branch and bound of `subcubes`. Automata are run side by side instead.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from verifier.encodings.formula import Assignment, Formula
from verifier.encodings.points import OpenPoint, batch_labels, batch_of, batch_rows, unknown_point
from verifier.families.base import Listing, Representation
from verifier.families.comparison import telling_words
from verifier.model.bits import Labels
from verifier.model.domain import Cube, Domain, Words
from verifier.model.errors import Fault
from verifier.model.run import ticking
from verifier.oracles import guarantees
from verifier.oracles.differences import least_difference
from verifier.oracles.subcubes import TooHard, point_with_few_votes
from verifier.oracles.tally import Choice, Jury, Tally
from verifier.solvers.calls import AtMost
from verifier.solvers.cardinality import CardinalitySolver

_MOST_BATCHES = 4
_STARTS = 8
"""Local search looks around so many points at once."""
_RANDOM_POINTS = 64
_WORK_PER_PROOF = 2**17
"""A second or two. Past it, a tally takes a wider leeway, and states a larger error."""
_WIDENING, _FIRST_WIDENING, _ERROR_STEPS = 4, 10, 40


def _neighbours(domain: Domain, point: int) -> Iterator[int]:
    """The points with one variable negated, or the words with one letter changed, added or dropped."""
    if isinstance(domain, Cube):
        yield from (point ^ 1 << shift for shift in range(domain.n))
    elif isinstance(domain, Words):
        word = domain.word(point)
        for place in range(len(word) + 1):
            for middle in [], *([letter] for letter in range(len(domain.letters))):
                for rest in word[place:], word[place + 1 :]:
                    if (other := domain.from_word(word[:place] + middle + rest)) in domain:
                        yield other


class Poll(Tally):
    """The vote of a jury on a wide domain. A weakest point is weakest to within `leeway` votes.

    `facts` has all but the votes, and `near` are points around which to look first. Unless `strict`, the leeway
    and the error grow where the search is hard.
    """

    _most_voters_for_a_solver: float = 32

    def __init__(self, facts: Tally, jury: Jury, leeway: int, near: list[int], *, strict: bool = False) -> None:
        vars(self).update({name: fact for name, fact in vars(facts).items() if name != "ones"}, leeway=leeway)
        self._jury, self._near = jury, near
        self._work = math.inf if strict else _WORK_PER_PROOF
        self._places: dict[int, int] = {}
        """The points that have been looked at, each with its place in `_true`."""
        self._true = np.zeros(0, np.int64)
        self._batches: list[tuple[OpenPoint, int]] = []
        self._searched: set[int] = set()
        self._judged: dict[Representation, Choice] = {}
        self._agreeing: dict[Representation, list[list[int]]] = {}

    __setattr__ = object.__setattr__

    @cached_property
    def ones(self) -> NDArray[np.int64]:
        """The table after all, for whoever asks. It is refused on too many points."""
        return self._jury.count(Listing.of(self._jury.voters, self.domain).matrix.rows, self.domain.width)

    def draw(self, rng: Random) -> Representation:
        """The voter of a random seat."""
        return self._jury.voters[rng.choice(rng.choice(self._jury.panels))]

    def _look_at(self, points: list[int]) -> None:
        if new := [point for point in dict.fromkeys(points) if point not in self._places]:
            batch = batch_of(self.domain, new)
            rows = batch_rows((voter.label_at(batch) for voter in ticking(self._jury.voters)), len(new))
            self._true = np.append(self._true, self._jury.count(rows, len(new)))
            self._batches.append((batch, len(new)))
            self._places |= {point: place for place, point in enumerate(new, len(self._places))}
            if len(self._batches) > _MOST_BATCHES:
                self._batches = [(batch_of(self.domain, [*self._places]), len(self._places))]

    def _labels(self, function: Representation) -> Labels:
        if not self._places:
            rng = Random(0)
            self._look_at([*self._near, *(rng.randrange(self.domain.size or 0) for _ in range(_RANDOM_POINTS))])
        return np.concatenate([batch_labels(function.label_at(batch), size) for batch, size in self._batches])

    def _ranked(self, hypothesis: Representation, target: Representation | None, most: int) -> list[tuple[int, int]]:
        """Of the points looked at, those with the fewest votes for the hypothesis. With a target, where they differ."""
        labels, points = self._labels(hypothesis), [*self._places]
        votes = np.where(labels, self._true, self.total - self._true)
        allowed = np.arange(len(points)) if target is None else np.flatnonzero(labels != self._labels(target))
        places = allowed[np.argsort(votes[allowed], kind="stable")[:most]]
        return [(int(votes[place]), points[place]) for place in places]

    def _descend(self, hypothesis: Representation, target: Representation | None, enough: int) -> int | None:
        """The fewest votes that local search reaches. It stops once they are under `enough`."""
        fewest = None
        while (weakest := self._ranked(hypothesis, target, _STARTS)) and weakest[0][0] != fewest:
            if (fewest := weakest[0][0]) < enough:
                break
            starts = [point for _, point in weakest if point not in self._searched]
            self._searched.update(starts)
            self._look_at([other for point in starts for other in _neighbours(self.domain, point)])
        return fewest

    def weak_points(self, hypothesis: Representation, votes: int, most: int) -> list[tuple[int, int]]:
        if hypothesis.needs_table:
            return super().weak_points(hypothesis, votes, most)
        self._descend(hypothesis, None, votes)
        return self._ranked(hypothesis, None, most)

    @cached_property
    def _unknown(self) -> tuple[Formula, OpenPoint, Callable[[Assignment], int]]:
        formula = Formula()
        return formula, *unknown_point(formula, self.domain)

    def _agreements(self, hypothesis: Representation) -> list[list[int]]:
        """For each seat of each panel, a variable that must be true if it agrees with the hypothesis."""
        if hypothesis not in self._agreeing:
            formula, point, _ = self._unknown
            label, votes = hypothesis.label_at(point), [voter.label_at(point) for voter in self._jury.voters]
            panels = self._agreeing[hypothesis] = [formula.group(len(panel)) for panel in self._jury.panels]
            for panel, variables in zip(self._jury.panels, panels, strict=True):
                for voter, agrees in zip(panel, variables, strict=True):
                    formula.add(-label, -votes[voter], agrees)
                    formula.add(label, votes[voter], agrees)
        return self._agreeing[hypothesis]

    def _fewer_than(self, votes: int, hypothesis: Representation) -> list[AtMost]:
        """Bounds that say that fewer than so many votes agree with the hypothesis: in most panels, that share does."""
        formula, panels = self._unknown[0], self._agreements(hypothesis)
        most = [((2 * votes - 1) * len(panel) - 1) // (2 * self.total) for panel in panels]
        if len(panels) == 1:
            return [(panels[0], most[0])]
        exempt = formula.group(len(panels))
        bounds = [(exempt, len(panels) // 2)]
        for panel, bound, is_exempt in zip(panels, most, exempt, strict=True):
            padding = formula.group(len(panel) - bound)  # all true where the bound applies
            for variable in padding:
                formula.add(is_exempt, variable)
            bounds.append((panel + padding, len(panel)))
        return bounds

    def _solved(self, hypothesis: Representation, target: Representation | None, votes: int | None) -> int | None:
        """A point with fewer than so many votes, if a number is given, where the hypothesis differs from any target."""
        if isinstance(self.domain, Cube):
            if target is not None and votes is None:
                return least_difference(hypothesis, target, self.domain)
            if votes is not None and len(self._jury.voters) > self._most_voters_for_a_solver:
                return point_with_few_votes(self.domain, self._jury, hypothesis, target, votes, self._work)
        formula, point, read = self._unknown
        differs = [] if target is None else [formula.xor(hypothesis.label_at(point), target.label_at(point))]
        bounds = [] if votes is None else self._fewer_than(votes, hypothesis)
        assignment = CardinalitySolver(formula, bounds).solve(differs)
        return None if assignment is None else read(assignment)

    def _widen(self, leeway: int) -> None:
        error = self.error + Fraction(
            math.ceil(Fraction(leeway - self.leeway, self.total) * _ERROR_STEPS), _ERROR_STEPS
        )
        vars(self).update(leeway=leeway, error=error, guarantee=guarantees.with_error(self.guarantee, error))

    def _weakest(self, hypothesis: Representation, target: Representation | None, floor: int) -> tuple[int, int] | None:
        """The votes and the point. None has fewer than `floor`, as is known already."""
        if layers := telling_words([*self._jury.voters, hypothesis, target or hypothesis], self.domain):
            for words in layers:
                self._look_at(words)
            return next(iter(self._ranked(hypothesis, target, 1)), None)
        while True:
            votes = self._descend(hypothesis, target, floor + self.leeway + 1)
            below = None if votes is None else votes - self.leeway
            try:
                point = None if below is not None and below <= floor else self._solved(hypothesis, target, below)
            except TooHard:
                if target is None:
                    self._widen(min(max(_WIDENING * self.leeway, self.total // _FIRST_WIDENING), votes or 0))
                    continue
                point = None  # any counterexample is a true one
            if point is None:
                return next(iter(self._ranked(hypothesis, target, 1)), None)
            if point in self._places:
                raise Fault(f"the search and the evaluation of the voters disagree about {hypothesis}")
            self._look_at([point])

    def judge(self, hypothesis: Representation) -> Choice:
        if hypothesis.needs_table:
            return super().judge(hypothesis)
        if hypothesis not in self._judged:
            votes, point = self._weakest(hypothesis, None, 0) or (self.total, None)
            self._judged[hypothesis] = Choice(hypothesis, Fraction(votes, self.total), point)
        return self._judged[hypothesis]

    def hardest_counterexample(self, hypothesis: Representation, target: Representation) -> int | None:
        """The point where they differ that has the fewest votes for the hypothesis, or None if there is none."""
        found = self._weakest(hypothesis, target, int(self.judge(hypothesis).share * self.total) - self.leeway)
        return found and found[1]

    @property
    def is_divided(self) -> bool:
        self._labels(self._jury.voters[0])
        return bool((self._true % self.total).any())

    @property
    def distinct_voters(self) -> int:
        return len(self._jury.voters)
