"""An expression to be made as large or as small as can be."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from verifier.checker.unknowns.recursions import recursion_of
from verifier.conjectures import spans
from verifier.conjectures.claims import Expression, Values
from verifier.conjectures.reals import Unresolved
from verifier.conjectures.spans import Span
from verifier.model.bounds import Undefined
from verifier.model.errors import BadInput, TooLarge
from verifier.model.numbers import Value, show
from verifier.model.run import ticking

_MOST_TUPLES = 2**11


@dataclass(frozen=True)
class Objective:
    """A score is the expression's value times `sign`, so that a higher score is always better."""

    text: str
    sign: int
    """1 to maximise, and -1 to minimise."""

    @cached_property
    def expression(self) -> Expression:
        return Expression(self.text, number=True)

    def beating(self, score: Value | None, *, or_tying: bool = False) -> str:
        """The condition that a class has a higher score. With none given, that it has one at all."""
        if score is None:
            return f"0 * ({self.expression.text}) == 0"
        comparison = (">" if self.sign > 0 else "<") + ("=" if or_tying else "")
        return f"({self.expression.text}) {comparison} {show(self.sign * score)}"

    def _scores(self, values: Values) -> Span:
        return spans.multiply(self.expression.value(values), spans.point(self.sign))

    def score(self, values: Values) -> Fraction:
        """What a class with these values surely reaches."""
        if not isinstance(low := self._scores(values).low, Fraction):
            raise BadInput(
                f"{self.text} may be irrational, so its extreme cannot be given; round it with floor or ceil"
            )
        return low

    def ceiling(self, points: int, is_unbeatable: Callable[[Fraction], bool]) -> Value:
        """A score that no class on at most so many points beats: the least that the ranges and the test bear out."""
        names = sorted(self.expression.names)
        ranges = [recursion.values(points) for recursion in map(recursion_of, names) if recursion]
        if len(ranges) == len(names) and math.prod(each.stop - each.start for each in ranges) <= _MOST_TUPLES:
            reached = set()
            for values in ticking(product(*ranges)):
                with suppress(Undefined, Unresolved, BadInput):
                    reached.add(self.score(dict(zip(names, map(spans.point, values), strict=True))))
            scores = sorted(reached)
            if (place := bisect_left(scores, True, key=is_unbeatable)) < len(scores):
                return scores[place]
        try:
            high = self._scores({name: range_of(name, points) for name in names}).high
            return high if isinstance(high, Fraction | float) else Fraction(math.floor(high) + 1)
        except (Undefined, Unresolved, TooLarge):
            return math.inf


def range_of(name: str, points: int) -> Span:
    """A span that holds the parameter on every class on at most so many points."""
    recursion = recursion_of(name)
    if recursion is None:
        return Span(Fraction(0), math.inf)
    return Span(Fraction(recursion.values(1).start), Fraction(recursion.values(points).stop - 1))
