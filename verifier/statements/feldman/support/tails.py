"""Exact binomial tails, to compare with Hoeffding's bound."""

from __future__ import annotations

import math
from fractions import Fraction

from flint import arb, fmpz

from verifier.evolution.arithmetic import balls, to_flint
from verifier.model.run import ticking


def binomial_tail(size: int, share: Fraction, error: Fraction) -> Fraction:
    """The chance that the share of heads in `size` flips is further than `error` from its mean, `share`."""
    heads, tails = share.numerator, share.denominator - share.numerator
    if not heads or not tails:
        return Fraction(0)
    first, last = max(0, math.ceil(size * (share - error))), min(size, math.floor(size * (share + error)))
    ways, near = fmpz.bin_uiui(size, first) * heads**first * tails ** (size - first), fmpz(0)
    for count in ticking(range(first, last + 1)):
        near, ways = near + ways, ways * ((size - count) * heads) // ((count + 1) * tails)
    return 1 - Fraction(int(near), share.denominator**size)


def exceeds_exp(number: Fraction, exponent: Fraction) -> bool:
    """Whether interval arithmetic proves that number > e^exponent."""
    with balls():
        return bool(arb(to_flint(number)).log() > to_flint(exponent))
