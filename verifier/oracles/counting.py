"""The question of how many concepts fit a sample."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

from verifier.families.urns import CONCEPTS
from verifier.model.bounds import UNBOUNDED, Bound, Estimate, Ground, Result, exactly
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput
from verifier.model.numbers import Value, counted, show
from verifier.model.run import Run
from verifier.oracles.question import SampleQuestion
from verifier.present.wording import is_huge, leading_digits

_LABELS_TO_CONFIRM = 2**14
_LONG_COUNT = 10**12


class Method(NamedTuple):
    """How an estimate was made, and whether it is one of concepts or of representations."""

    method: str
    measure: str


@dataclass(frozen=True)
class Count(SampleQuestion[Method]):
    """The number of distinct concepts that fit the sample."""

    approximate: bool = False
    tolerance: Fraction = Fraction(4, 5)
    """An estimate is within a factor 1 + this."""
    confidence: Fraction = Fraction(4, 5)
    """The least chance that it is."""

    title = "the number of concepts"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tolerance <= 0 or not 0 < self.confidence < 1:
            raise BadInput("the tolerance must be positive, and the confidence strictly between 0 and 1")

    def narrow(self, run: Run) -> Iterator[Result[Method]]:
        if self.approximate:
            yield from self._estimates(Random(run.seed))
            return
        found: Value = 0
        for found in self.oracle.counts(self.sample):
            yield Result(Bound(found, self.oracle.ground), UNBOUNDED)
        yield Result.exactly(found, self.oracle.ground)

    def _estimates(self, rng: Random) -> Iterator[Result[Method]]:
        from verifier.oracles.approximate import approximate

        for step in approximate(self.oracle, self.sample, self.tolerance, self.confidence, rng):
            if step.estimate is None:
                yield Result(Bound(step.at_least, Ground.SOLVER), UNBOUNDED)
            elif step.exact:
                bounds = exactly(step.estimate, self.oracle.ground)
                yield Result(
                    *bounds,
                    Method(step.method, step.measure),
                    estimate=Estimate(bounds[0].value, Fraction(0), Fraction(1)),
                )
            else:
                estimate = Estimate(Fraction(step.estimate), self.tolerance, self.confidence)
                yield Result(
                    Bound(step.at_least, Ground.WITNESS),
                    UNBOUNDED,
                    Method(step.method, step.measure),
                    estimate=estimate,
                )

    def prove(self, result: Result[Method], run: Run) -> Iterator[Certificate[object]]:
        from verifier.oracles.census import count_certificates

        return iter(()) if self.approximate else count_certificates(self.concepts, self.sample, result)

    def witnesses(self, result: Result[Method], run: Run) -> Iterator[Certificate[object]]:
        count, points = result.upper.value, self.concepts.domain.size or math.inf
        if result.value is not None and not self.approximate and max(count, 1) * points <= _LABELS_TO_CONFIRM:
            from verifier.oracles.census import listed_count

            yield listed_count(self.concepts, self.sample, int(count))

    def headline(self, result: Result[Method]) -> str:
        subject = "The sample leaves" if self.sample else "The class has"
        if result.estimate and result.estimate.tolerance:
            measure = result.found.measure if result.found else CONCEPTS
            return (
                f"{subject} about {_number_of(result.estimate.value, measure)}: "
                f"within a factor {show(1 + self.tolerance)}, with probability at least {show(self.confidence)}."
                + ("" if measure == CONCEPTS else " A concept may have many, so this is no count of concepts.")
            )
        if result.value is None and not result.lower.value:
            return self._no_bound_yet
        count = result.lower.value
        sentence = f"{subject} {'at least ' if result.value is None else ''}{_number_of(count, CONCEPTS)}."
        is_long = _LONG_COUNT <= count < math.inf and not is_huge(count)
        return f"{sentence} That is {leading_digits(count)}." if is_long else sentence

    def details(self, result: Result[Method]) -> Json:
        return {} if result.found is None else result.found._asdict()


def _number_of(number: Value, things: str) -> str:
    if number == math.inf:
        return f"infinitely many {things}"
    return f"{leading_digits(number)} {things}" if is_huge(number) else counted(round(number), things)
