"""The inequalities as a claim uses them: to bound the parameters that have not been searched for."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from math import inf
from typing import cast

from verifier.conjectures.claims import Values
from verifier.conjectures.kernels import KERNELS
from verifier.conjectures.spans import Span
from verifier.model.numbers import Value
from verifier.quantities.deducing import Ends, deduce
from verifier.quantities.inequalities import INEQUALITIES


@cache
def helpers_of(name: str) -> tuple[str, ...]:
    """For a parameter with no kernel, the nearest that have one along the inequalities. They are much cheaper."""
    pairs = [{inequality.left.name, inequality.right.name} for inequality in INEQUALITIES]
    beside = {other for pair in pairs if name in pair for other in pair}
    if beside.isdisjoint(KERNELS):
        beside = {other for pair in pairs if beside & pair for other in pair}
    return () if name in KERNELS else tuple(other for other in KERNELS if other in beside)


def implied(values: Values, names: Iterable[str]) -> Values:
    """The values, which include `size` and `points`, with the closest bounds that they give to each of `names`."""
    return _implied(tuple(values.items()), tuple(names))


@lru_cache(maxsize=2**14)
def _implied(items: tuple[tuple[str, Span | None], ...], names: tuple[str, ...]) -> Values:
    ranges = deduce({name: cast(Ends, (span.low, span.high)) for name, span in items if span is not None})
    ends = {name: ranges[name] for name in names if name in ranges}
    closer = {
        name: Span(Fraction(low), high if high == inf else Fraction(high)) for name, (low, high, _, _) in ends.items()
    }
    return dict(items) | closer


def pinned(name: str, values: Values) -> Value | None:
    """The only value that the inequalities leave for the parameter, as an integer if it is one. Else None."""
    span = implied(values, [name]).get(name)
    if span is None or not span.exact or not isinstance(span.low, Fraction):
        return None
    return span.low.numerator if span.low.denominator == 1 else span.low
