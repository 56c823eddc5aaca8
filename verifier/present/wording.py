"""Bounds, probabilities and long numbers in words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from verifier.model.numbers import Value, show

_SHORT, _LONGEST = 12, 40
"""The characters of a number that reads at a glance, and of one that a sentence can hold."""
_DIGITS = 6


def amount(lower: Value, upper: Value) -> str:
    """`3` where the bounds meet, and otherwise `between 3 and 5` or `at least 3`."""
    if lower == upper:
        return readable(lower)
    return f"at least {readable(lower)}" if upper == math.inf else between(readable(lower), readable(upper))


def between(lower: str, upper: str) -> str:
    """`between 3 and 5`, for bounds that are text already, such as decimals. Numbers go through `amount`."""
    return f"between {lower} and {upper}"


def decimal(number: Fraction, *, up: bool = False, places: int = 6) -> str:
    """A probability to so many decimal `places`, rounded down or `up` so that a bound stays one."""
    whole, part = divmod((math.ceil if up else math.floor)(number * 10**places), 10**places)
    return f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def readable(value: Value) -> str:
    """The number for a sentence. A long fraction has its decimal beside it, and a huge number has only that."""
    text = "infinite" if value == math.inf else show(value)
    if len(text) <= _SHORT:
        return text
    if not is_huge(value):
        return f"{text} ({leading_digits(value)})"
    kind = "fraction" if "/" in text else "number"
    return f"{leading_digits(value)} (an exact {kind} of {len(text.rpartition('/')[2].lstrip('-')):,} digits)"


def is_huge(value: Value) -> bool:
    """Whether the number is too long to stand in a sentence."""
    return len(show(value)) > _LONGEST


def leading_digits(value: Value) -> str:
    """Such as `0.924964...` or `1.34078... × 10^154`. Every digit is true, and the dots say that more follow."""
    size, sign = abs(Fraction(value)), "-" if value < 0 else ""
    above, _, below = show(size).partition("/")
    if not below and len(above) > _DIGITS:  # a count can have millions of digits, which are slow to divide
        digits = f"{above[:_DIGITS]}..." if above[_DIGITS:].strip("0") else above.rstrip("0").ljust(2, "0")
        return f"{sign}{digits[0]}.{digits[1:]} × 10^{len(above) - 1}"
    exponent = len(above) - len(below or "1")
    exponent -= size < Fraction(10) ** exponent
    power = 0 if -4 <= exponent < _DIGITS - 1 else exponent
    scaled, places = size / Fraction(10) ** power, _DIGITS - 1 - exponent + power
    first, rest = divmod(scaled * 10**places, 1)
    text = f"{first // 10**places}.{first % 10**places:0{places}}..." if rest else decimal(scaled, places=places)
    return f"{sign}{text}{f' × 10^{power}' if power else ''}"


def listed(texts: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def first_few(names: list[str], most: int = 10) -> list[str]:
    """At `most` so many of the names, and then how many are left out."""
    return names if len(names) <= most else [*names[:most], f"and {len(names) - most} more"]


def shortened(thing: object, most: int = 60) -> str:
    """Its text, cut to at `most` so many characters."""
    text = str(thing)
    return text if len(text) <= most else text[: most - 3] + "..."
