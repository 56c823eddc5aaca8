"""Line 15 as the paper has it: two counts by Stockmeyer's method, and their ratio tested against 1/(4q)."""

from __future__ import annotations

import math
from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from verifier.equivalence.oracles import EngineOracles
from verifier.families.base import Representation
from verifier.model.sample import Sample
from verifier.oracles import guarantees
from verifier.oracles.automatic import AS_CHEAP_AS_A_PROBE, Automatic
from verifier.oracles.tally import EXACT, Tally

FIRST_Q = Fraction(2)


def passing_ratio(q: Fraction) -> Fraction:
    """The least ratio of the two estimates that line 15 accepts."""
    return 1 / (4 * q)


class StockmeyerOracles(EngineOracles):
    """Asks any hypothesis that passes. Without `q`, that starts at 2 and doubles whenever none does.

    The cells are listed by the solver if `by_solver`, or if the class has no cheap listing. With `every_run` the
    guarantees hold after all samples at once, and so for a run that is picked by its draws.
    """

    random = True

    def __init__(
        self,
        *arguments: Any,
        q: Fraction | None = None,
        by_solver: bool = False,
        every_run: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(*arguments, **options)
        self._given_q, self._by_solver, self._every_run = q, by_solver, every_run
        self._reached: dict[Sample, Fraction] = {}
        """The q of the round after each sample."""
        self._passed: Representation | None = None

    def _survey(self, sample: Sample) -> Tally:
        engine, rng = self.concepts, self.rng(sample)
        listed = not isinstance(engine, Automatic) or engine.lists_within(AS_CHEAP_AS_A_PROBE, sample)
        listing = engine.listing(sample) if listed and not self._by_solver else None
        q = self._given_q or self._reached.get(Sample([*sample.items()][:-1]), FIRST_Q)
        risk, tally = guarantees.round_risk(len(sample)), None
        samples = (2 * engine.concepts.table_domain.width) ** len(sample) if self._every_run else 1
        for part in guarantees.halves(risk):
            if tally is None or tally.guarantee != EXACT:
                tally = self.surveyor.hashed(sample, rng, (risk if self._given_q else part) / samples, q, listing)
            choices = [*self.choices(sample, tally, passing_ratio(q))]
            self._passed = choices[-1].hypothesis if choices and choices[-1].share >= passing_ratio(q) else None
            # A positive share of a listed Cons is at least one member's.
            hopeless = not choices or (tally.guarantee == EXACT and passing_ratio(q) * tally.total <= 1)
            if self._passed or self._given_q or hopeless:
                break
            q *= 2
        assert tally is not None
        self._reached[sample] = q
        return tally.stating(q=q, guarantee=guarantees.worded(tally.error, risk) if tally.error else EXACT)

    def hypothesis(self, sample: Sample, tally: Tally, threshold: Fraction | None) -> Representation | None:
        self.tally(sample)
        return self._passed

    @property
    def keeps_unanimous_labels(self) -> bool:
        return False

    def state(self, sample: Sample, cons: int) -> Hashable:
        return tuple(sample.items())

    def most_queries(self, concepts: int, points: int, threshold: Fraction | None) -> int | float:
        return math.inf if threshold else points + 1
