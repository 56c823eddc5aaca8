"""The least size of a sample compression scheme, in four forms."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from verifier.dimensions.compression.attempts import Attempts
from verifier.dimensions.compression.counting import crowded_sets
from verifier.dimensions.compression.mistakes import MistakeSchemes, counterexample_scheme
from verifier.dimensions.compression.samples import Form, Samples, Scheme
from verifier.dimensions.compression.showing import named_scheme, scheme_parts
from verifier.dimensions.refuting import refutation_of
from verifier.dimensions.vc import vc_dimension
from verifier.encodings.formula import Formula
from verifier.model import bits
from verifier.model.bounds import ZERO, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.literals import numbered_literals
from verifier.model.pacing import Patience
from verifier.model.run import Run
from verifier.present.parts import Details, Part
from verifier.quantities.quantity import Quantity

if TYPE_CHECKING:
    from verifier.checker.dimensions import Profiled

_STEPS_ON_MISTAKES = 10**8


@dataclass(frozen=True)
class Compressing:
    """What lies behind the bounds on compression."""

    crowded: tuple[int, ...] = ()
    """Points on which counting gives the lower bound, unless there are `hard_samples`."""
    hard_samples: list[int] | None = None
    """No scheme that is smaller than the lower bound serves them all."""
    scheme: Scheme | None = None
    """None while the upper bound is that of a general construction."""


@dataclass(frozen=True)
class Compression(Quantity[Compressing]):
    """The least k for which one decoder gives each realisable sample a part of at most k points whose function fits it.

    The decoder sees no order and no side information. In the unlabelled form it sees only the points. In the proper
    form its functions are concepts. In the stable form, to drop a point that was not kept never changes what is kept.
    """

    form: Form = "labelled"

    title = "the size of a compression scheme"
    budgets = 10

    @cached_property
    def samples(self) -> Samples:
        return Samples(self.matrix, self.form)

    def narrow(self, run: Run) -> Iterator[Result[Compressing]]:
        samples, size = self.samples, len(self.matrix)
        if size < 2:
            yield Result.exactly(0, Ground.DEFINITION, Compressing())
            return
        # Each mistake of a proper learner rules out a concept. Any other learner can halve them.
        most = min(samples.width, size - 1 if self.form == "proper" else size.bit_length() - 1)
        yield (best := Result(ZERO, Bound(most, Ground.ARGUMENT), Compressing()))
        for least, points in crowded_sets(samples):
            yield (best := Result(Bound(least, Ground.ARGUMENT), best.upper, Compressing(points)))
        if best.value is None:
            yield (best := replace(best, upper=Bound(self._fewest_mistakes(most), Ground.ARGUMENT)))
        yield from self._by_solver(best, run.seed)

    def _fewest_mistakes(self, most: int) -> int:
        """The size of a scheme that keeps a learner's mistakes, or `most` if that takes too long to find."""
        with Patience(_STEPS_ON_MISTAKES).lasting():
            if self.form == "proper":
                return max(rule.key.bit_count() for rule in counterexample_scheme(self.samples).rules)
            sizes = range(vc_dimension(self.samples.matrix), most)  # no unlabelled scheme is smaller
            return next(filter(MistakeSchemes(self.samples).exists, sizes), most)
        return most

    def _by_solver(self, first: Result[Compressing], seed: int) -> Iterator[Result[Compressing]]:
        attempts = Attempts(self.samples, int(first.lower.value), int(first.upper.value), seed)
        for _ in attempts.improvements():
            lower = first.lower if attempts.hard_samples is None else Bound(attempts.lower, Ground.SOLVER)
            upper = first.upper if attempts.scheme is None else Bound(attempts.upper, Ground.WITNESS)
            found = replace(first.found or Compressing(), hard_samples=attempts.hard_samples, scheme=attempts.scheme)
            yield Result(lower, upper, found)

    def scheme(self, result: Result[Compressing]) -> Scheme:
        """A scheme that is no larger than the upper bound."""
        if result.found and result.found.scheme:
            return result.found.scheme
        if self.form == "proper" and len(self.matrix):
            return counterexample_scheme(self.samples)
        return MistakeSchemes(self.samples).scheme(int(result.upper.value))

    def evidence(self, result: Result[Compressing]) -> Json:
        if result.found is None:
            return {}
        parts = ((key & labels, labels & ~key) for key, labels in self.scheme(result).rules)
        upper = {"upper": [list(map(self._numbered, rule)) for rule in parts]}
        points = [self.samples.points[point] + 1 for point in result.found.crowded]
        return upper | ({} if result.found.hard_samples else {"lower": {"points": points}})

    def refutation(self, result: Result[Compressing], side: str, profiled: Profiled) -> Json | None:
        from verifier.checker.compression import scheme_formula

        if side != "lower" or not (result.found and result.found.hard_samples):
            return None
        samples = list(map(self._numbered, result.found.hard_samples))
        scheme_formula(profiled, formula := Formula(), int(result.lower.value) - 1, list(map(tuple, samples)))
        return {"samples": samples} | refutation_of(formula)

    def _numbered(self, sample: int) -> list[int]:
        return numbered_literals((self.samples.points[literal // 2], literal % 2) for literal in bits.members(sample))

    def witness(self, result: Result[Compressing]) -> Json:
        if result.found is None or not len(self.matrix):
            return {}
        names = list(map(self.matrix.domain.name, self.samples.points))
        crowded = [] if result.found.hard_samples else [names[point] for point in result.found.crowded]
        return named_scheme(self.samples, self.scheme(result), names) | ({"counted_on": crowded} if crowded else {})

    def exhibit(self, name: str, witness: Details) -> Iterator[Part]:
        return scheme_parts(name, witness)
