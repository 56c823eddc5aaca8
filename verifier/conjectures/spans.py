"""Interval arithmetic on exact numbers, for parameters that have only bounds. A truth value is the number 0 or 1."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from verifier.checker.unknowns.arithmetic import NoValue, TooClose, binomial
from verifier.conjectures import reals
from verifier.conjectures.reals import Real
from verifier.model.bounds import Undefined
from verifier.model.errors import TooLarge


@dataclass(frozen=True)
class Span:
    """A finite number from `low` to `high`. An operation that surely has no value raises `Undefined`."""

    low: Real
    high: Real
    doubtful: bool = False
    """Whether it may have no value at all."""

    @property
    def exact(self) -> bool:
        return self.low is self.high or self.low == self.high


def point(number: int | Fraction) -> Span:
    """The span that holds just this number."""
    end = Fraction(number)
    return Span(end, end)


FALSE, TRUE = point(0), point(1)
ANYTHING = Span(-math.inf, math.inf, doubtful=True)


def hull(*spans: Span) -> Span:
    """The least span that holds them all."""
    return Span(min(x.low for x in spans), max(x.high for x in spans), any(x.doubtful for x in spans))


def _monotone(function: Callable[..., Real]) -> Callable[..., Span]:
    """For a function that never falls as an argument grows."""

    def apply(*spans: Span) -> Span:
        low = function(*(x.low for x in spans))
        high = low if all(x.low is x.high for x in spans) else function(*(x.high for x in spans))
        return Span(low, high, any(x.doubtful for x in spans))

    return apply


def _by_corners(function: Callable[[Real, Real], Real], x: Span, y: Span) -> Span:
    corners = [function(a, b) for a in _ends(x) for b in _ends(y)]
    return Span(min(corners), max(corners), x.doubtful or y.doubtful)


def _ends(x: Span) -> list[Real]:
    return [x.low] if x.low is x.high else [x.low, x.high]


def _logarithm(function: Callable[[Real], Real]) -> Callable[[Span], Span]:
    def apply(x: Span) -> Span:
        if x.high <= 0:
            raise Undefined("a logarithm of a number that is not positive")
        return _monotone(function)(x) if x.low > 0 else Span(-math.inf, function(x.high), doubtful=True)

    return apply


add, floor, least, most = _monotone(reals.add), _monotone(reals.floor), _monotone(min), _monotone(max)
ln, log2 = _logarithm(reals.ln), _logarithm(reals.log2)


def negate(x: Span) -> Span:
    """A span that holds -x."""
    ends = [-end for end in _ends(x)]
    return Span(ends[-1], ends[0], x.doubtful)


def subtract(x: Span, y: Span) -> Span:
    """A span that holds x - y."""
    return add(x, negate(y))


def multiply(x: Span, y: Span) -> Span:
    """x times y."""
    return _by_corners(reals.multiply, x, y)


def divide(x: Span, y: Span) -> Span:
    """A span that holds x / y. Raises `Undefined` if y is surely 0."""
    if y.low <= 0 <= y.high:
        if y.exact:
            raise Undefined("a division by zero")
        return ANYTHING
    return _by_corners(lambda a, b: reals.multiply(a, reals.reciprocal(b)), x, y)


def ceil(x: Span) -> Span:
    """A span that holds x rounded up."""
    return negate(floor(negate(x)))


def quotient(x: Span, y: Span) -> Span:
    """A span that holds x // y."""
    return floor(divide(x, y))


def remainder(x: Span, y: Span) -> Span:
    """A span that holds x % y."""
    return subtract(x, multiply(y, quotient(x, y)))


def power(x: Span, y: Span) -> Span:
    """A span that holds x ** y. Raises `Undefined` if that is surely not real."""
    if y.high < 0:
        return divide(TRUE, power(x, negate(y)))
    if x.low < 0:
        return _power_of_negative(x, y)
    if x.low == 0 and y.low < 0:
        return ANYTHING
    try:
        return _by_corners(reals.power, x, y)
    except TooLarge:
        if x.exact and y.exact:
            raise
        return ANYTHING


def _power_of_negative(x: Span, y: Span) -> Span:
    """It is real only if y is whole."""
    if not y.exact:
        return ANYTHING
    if y.low != (whole := math.floor(y.low)):
        if x.high < 0:
            raise Undefined("a root of a negative number")
        return ANYTHING
    y = Span(Fraction(whole), Fraction(whole), y.doubtful)
    magnitude = power(negate(least(x, FALSE)), y)
    below = negate(magnitude) if whole % 2 else magnitude
    return hull(below, power(most(x, FALSE), y)) if x.high > 0 else below


def sqrt(x: Span) -> Span:
    """A span that holds the square root of x. Raises `Undefined` if x is surely negative."""
    if x.exact and isinstance(x.low, Fraction) and x.low >= 0:
        root = Fraction(*map(math.isqrt, x.low.as_integer_ratio()))
        if root**2 == x.low:
            return Span(root, root, x.doubtful)
    return power(x, point(Fraction(1, 2)))


def binom(n: Span, k: Span) -> Span:
    """A span that holds n choose k. Raises `Undefined` if n is surely negative, or either is surely not whole."""
    if not (n.exact and k.exact):
        return ANYTHING
    if n.low != floor(n).low or k.low != floor(k).low:
        raise Undefined("a binomial coefficient of a number that is not whole")
    try:
        ways = Fraction(binomial(Fraction(math.floor(n.low)), Fraction(math.floor(k.low))))
    except NoValue:
        raise Undefined("a binomial coefficient of a negative number") from None
    except TooClose:
        raise TooLarge("a binomial coefficient in the claim is too large; compare smaller numbers") from None
    return Span(ways, ways, n.doubtful or k.doubtful)


def _truth(surely: bool, possibly: bool, x: Span, y: Span) -> Span:
    return Span(Fraction(surely), Fraction(possibly), x.doubtful or y.doubtful)


def less(x: Span, y: Span) -> Span:
    """The truth of x < y: 0, 1, or from 0 to 1 if the spans leave it open."""
    return _truth(x.high < y.low, x.low < y.high, x, y)


def at_most(x: Span, y: Span) -> Span:
    """The truth of x <= y, as for `less`."""
    return _truth(x.high <= y.low, x.low <= y.high, x, y)


def equal(x: Span, y: Span) -> Span:
    """The truth of x == y, as for `less`."""
    return least(at_most(x, y), at_most(y, x))


def deny(truth: Span) -> Span:
    """The truth of the negation."""
    return subtract(TRUE, truth)


def choose(test: Span, if_true: Callable[[], Span], if_false: Callable[[], Span]) -> Span:
    """As in Python, a branch that is not taken may be undefined."""
    results, doubtful = [], test.doubtful
    for branch in [if_true] * (test.high == 1) + [if_false] * (test.low == 0):
        try:
            results.append(branch())
        except Undefined:
            doubtful = True
    if not results:
        raise Undefined("no branch has a value")
    joined = hull(*results)
    return Span(joined.low, joined.high, joined.doubtful or doubtful)
