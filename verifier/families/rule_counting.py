"""The sequences of rules that fit a sample: counted, drawn, and one of them found greedily.

All that matters of the rules so far is the set of the sample's points that they leave undecided.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from verifier.families import terms
from verifier.families.closure import afford
from verifier.families.terms import Term
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.model.run import tick
from verifier.model.sample import Sample

Rule = tuple[Term, bool]
_WORK_PER_RULE = 16


class RuleSequences:
    """Sequences of exactly `length` rules on the terms of `pool`, repeats allowed, and then a default."""

    def __init__(self, cube: Cube, pool: list[Term], sample: Sample, length: int) -> None:
        self._length, self._everything = length, (1 << len(sample)) - 1
        true = sum(label << place for place, label in enumerate(sample.values()))
        self._others = {True: self._everything ^ true, False: true}
        """For each label, the points that lack it."""
        columns = bits.input_columns(sample, cube.n)
        self._rules: list[tuple[Rule, int, int]] = []
        for term in pool:
            covered = self._everything
            for literal in term:
                covered &= columns[literal - 1] if literal > 0 else ~columns[-literal - 1]
            self._rules += [((term, label), covered, covered & wrong) for label, wrong in self._others.items()]
        self._counts: dict[int, list[int]] = {}
        self._options = cache(self._weigh)

    @staticmethod
    def pool(cube: Cube, width: int) -> list[Term]:
        """The terms that a rule may have. Raises `TooLarge` if there are too many."""
        if width > 1:
            afford("the rules", work=terms.count_terms(cube.n, width) * 10_000)
        return [term for term in terms.all_terms(cube.n, width) if term]

    def _steps(self, left: int) -> Iterator[tuple[Rule, int]]:
        """Each rule that can come next, with the points that it leaves."""
        return ((rule, left & ~covered) for rule, covered, wrong in self._rules if not left & wrong)

    def _defaults(self, left: int) -> list[bool]:
        return [label for label in (False, True) if not left & self._others[label]]

    def greedy(self) -> tuple[list[Rule], bool] | None:
        """Rules and a default that fit, of any length, or None if there are none.

        A rule that can come next still can after others, so the choice among them never leads to a dead end.
        """
        rules, left = [], self._everything
        while not self._defaults(left):
            tick()
            rule, after = min(self._steps(left), key=lambda step: step[1].bit_count(), default=(None, left))
            if rule is None or after == left:
                return None
            rules.append(rule)
            left = after
        return rules, self._defaults(left)[0]

    def _count(self, left: int) -> list[int]:
        """For each number of rules, the sequences that decide these points rightly."""
        if left not in self._counts:
            if not len(self._counts) % 256:
                tick()
                afford("the rules", work=len(self._counts) * len(self._rules) * _WORK_PER_RULE)
            afters = [after for _, after in self._steps(left)]
            idle, counts = afters.count(left), [len(self._defaults(left))]
            onwards = [self._count(after) for after in afters if after != left] or [[0] * (self._length + 1)]
            for ways in map(sum, zip(*onwards, strict=True)):
                counts.append(idle * counts[-1] + ways)
            self._counts[left] = counts[:-1]
        return self._counts[left]

    @property
    def size(self) -> int:
        return self._count(self._everything)[-1]

    def _weigh(self, left: int, slots: int) -> tuple[list[tuple[Rule, int]], list[int]]:
        steps = [*self._steps(left)]
        return steps, [0, *accumulate(self._count(after)[slots - 1] for _, after in steps)]

    def sequence(self, rank: int) -> tuple[list[Rule], bool]:
        """The rules and the default that have this rank, which is below `size`."""
        rules, left = [], self._everything
        for slots in range(self._length, 0, -1):
            steps, starts = self._options(left, slots)
            option = bisect_right(starts, rank) - 1
            rank -= starts[option]
            rule, left = steps[option]
            rules.append(rule)
        return rules, self._defaults(left)[rank]
