"""Schemes that keep the mistakes of a learner. The decoder runs the same learner."""

from __future__ import annotations

import numpy as np

from verifier.dimensions.compression.samples import Rule, Samples, Scheme
from verifier.model import bits
from verifier.model.errors import Fault
from verifier.model.run import spend


def counterexample_scheme(samples: Samples) -> Scheme:
    """A proper scheme. A key decodes to the concept that agrees most with those that fit it.

    The compressor adds counterexamples to that concept until there is none. Each is at a new point, and rules it out.
    """
    keys, seen, rules = [0], {0}, []
    by_rows: dict[int, int] = {}
    for key in keys:
        spend(20 + 10 * samples.width, len(samples.concepts))
        if (alive := samples.fitting(key)) not in by_rows:
            spend(300 + alive.bit_count() * samples.width // 10)
            labels = samples.matrix.take(rows := np.array(bits.members(alive))).labels()
            agreement = labels @ (2 * labels.sum(axis=0) - len(rows))
            by_rows[alive] = samples.concepts[rows[agreement.argmax()]]
        rules.append(Rule(key, concept := by_rows[alive]))
        for literal in bits.members(concept):
            if alive & samples.masks[literal ^ 1] and (longer := key | 1 << (literal ^ 1)) not in seen:
                seen.add(longer)
                keys.append(longer)
    return Scheme(rules)


class MistakeSchemes:
    """The search for a stable scheme that needs no labels. Sets of rows and of points are bit masks.

    The learner goes through the points in an order of its own, skips those that the sample lacks, and learns only from
    its mistakes, whose points are the key.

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
        literals = [2 * point + label for point in bits.members(points) for label in (1, 0)]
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
