"""Schemes that keep the mistakes of an online learner. They are stable, and need no labels.

The learner goes through the points in an order of its own, skips those that the sample lacks, and learns only from its
mistakes. Their points are the key, and the decoder runs the same learner.
"""

from __future__ import annotations

from verifier.dimensions.compression.samples import Rule, Samples, Scheme, literals_of
from verifier.model.errors import Fault
from verifier.model.run import spend


class MistakeSchemes:
    """The search for such a learner. Sets of rows and of points are bit masks.

    With k mistakes to spend, a label is safe to bet against if the concepts that have it take only k - 1 on the points
    that are left. To have fewer points left never hurts, so any safe bet may be made at once.
    """

    def __init__(self, samples: Samples) -> None:
        self._samples, self._all_points = samples, (1 << samples.width) - 1
        self._known: dict[tuple[int, int, int], bool] = {}

    def exists(self, size: int) -> bool:
        """Whether there is one of this size. There is, from the Littlestone dimension up."""
        return self._is_enough(self._samples.everything, self._all_points, size)

    def scheme(self, size: int) -> Scheme:
        """One of this size, which must exist."""
        samples, rules = self._samples, []
        pending = [(0, 0, samples.everything, self._all_points, size)] if samples.everything else []
        for key, labels, alive, points, mistakes in pending:
            if (bets := self._bets(alive, points, mistakes)) is None:
                raise Fault(f"no learner makes only {size} mistakes")
            for wrong in bets:
                points ^= 1 << wrong // 2
                if left := alive & samples.masks[wrong]:
                    pending.append((key | samples.key(wrong), labels | 1 << wrong, left, points, mistakes - 1))
                labels |= 1 << (wrong ^ 1)
            rules.append(Rule(key, labels))
        return Scheme(rules)

    def _is_enough(self, alive: int, points: int, mistakes: int) -> bool:
        if mistakes < 0:
            return not alive
        if alive.bit_count() < 2 << mistakes or points.bit_count() <= mistakes:
            return True
        if (alive, points, mistakes) not in self._known:
            self._known[alive, points, mistakes] = self._bets(alive, points, mistakes) is not None
        return self._known[alive, points, mistakes]

    def _bets(self, alive: int, points: int, mistakes: int) -> list[int] | None:
        """For each point in turn, the label that would be a mistake. None if some point is never safe."""
        masks, bets = self._samples.masks, []
        spend(20 + 12 * points.bit_count(), alive.bit_length())
        literals = [2 * point + label for point in literals_of(points) for label in (1, 0)]
        literals.sort(key=lambda literal: (alive & masks[literal]).bit_count())
        while points:
            before = points
            spend(8 * len(literals), alive.bit_length())
            for wrong in literals:
                bit = 1 << wrong // 2
                if points & bit and self._is_enough(alive & masks[wrong], points ^ bit, mistakes - 1):
                    bets.append(wrong)
                    points ^= bit
            if points == before:
                return None
        return bets
