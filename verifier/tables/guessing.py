"""Closed forms that fit a column of a table. They are guesses, and decide nothing.

A form is offered only if it has fewer free constants than there are settled values. Choosing a shape other than a
polynomial counts as one constant, and so does choosing where the form starts to hold.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from verifier.model.numbers import Value, show

Cell = tuple[int, Value, Value]
"""A value of the setting, and the two bounds there."""

_ZERO = Fraction(0)
_MOST_DEGREE = 4
_MOST_EXCEPTIONS = 2
"""The first few members of a family often break its pattern."""
_LARGEST_EXPONENT = 10**4


@dataclass(frozen=True)
class Guess:
    """A formula, written as in a claim, that gives the settled values from `start` on and keeps within all bounds."""

    formula: str
    start: int
    constants: int
    values: int


@dataclass(frozen=True)
class _Shape:
    """A polynomial of this degree in a function of the setting, or the reciprocal of one."""

    degree: int
    term: str = "{}"
    function: Callable[[int], int] = int
    least: float = -math.inf
    most: float = math.inf
    """The settings on which the function is defined, and small enough to work out."""
    reciprocal: bool = False

    @property
    def constants(self) -> int:
        return self.degree + 1 + (self.term != "{}" or self.reciprocal)


_SHAPES = sorted(
    [
        *(_Shape(degree) for degree in range(_MOST_DEGREE + 1)),
        _Shape(1, "2**{}", lambda n: 1 << n, 0, _LARGEST_EXPONENT),
        _Shape(1, "3**{}", lambda n: int(3**n), 0, _LARGEST_EXPONENT),
        _Shape(1, "floor(log2({}))", lambda n: n.bit_length() - 1, 1),
        _Shape(1, "ceil(log2({}))", lambda n: (n - 1).bit_length(), 1),
        _Shape(1, "floor({}/2)", lambda n: n // 2),
        _Shape(1, "ceil({}/2)", lambda n: -(-n // 2)),
        _Shape(1, reciprocal=True),
        _Shape(1, "2**{}", lambda n: 1 << n, 0, _LARGEST_EXPONENT, reciprocal=True),
    ],
    key=lambda shape: shape.constants,
)


@lru_cache(maxsize=256)
def guess(setting: str, cells: tuple[Cell, ...]) -> Guess | None:
    """The form with the fewest exceptions, and then the fewest constants, that fits the cells. None if none does."""
    ordered = sorted(cells)
    for skipped in range(_MOST_EXCEPTIONS + 1):
        kept = ordered[skipped:]
        values = len({at for at, lower, upper in kept if lower == upper})
        for shape in _SHAPES:
            constants = shape.constants + (skipped > 0)
            if constants < values and (coefficients := _fit(shape, kept)) is not None:
                return Guess(_formula(shape, coefficients, setting), kept[0][0], constants, values)
    return None


def _fit(shape: _Shape, cells: Sequence[Cell]) -> list[Fraction] | None:
    """The coefficients, lowest power first, that put the shape within the bounds of every cell."""
    if not shape.least <= cells[0][0] <= cells[-1][0] <= shape.most:
        return None
    settled: dict[int, Fraction] = {}
    for at, lower, upper in cells:
        if lower == upper:
            if lower == math.inf or (shape.reciprocal and not lower):
                return None
            settled[shape.function(at)] = 1 / Fraction(lower) if shape.reciprocal else Fraction(lower)
    if len(settled) <= shape.degree + 1:  # it would pass through so few points whatever their values
        return None
    coefficients = _interpolate(list(settled.items())[: shape.degree + 1])
    for at, lower, upper in cells:
        value = _evaluate(coefficients, shape.function(at))
        if (shape.reciprocal and not value) or not lower <= (1 / value if shape.reciprocal else value) <= upper:
            return None
    return coefficients


def _interpolate(points: list[tuple[int, Fraction]]) -> list[Fraction]:
    """The polynomial through the points, by Newton's method: each adds a multiple of one that is 0 at those before."""
    coefficients: list[Fraction] = []
    vanishing = [Fraction(1)]
    for x, y in points:
        factor = (y - _evaluate(coefficients, x)) / _evaluate(vanishing, x)
        coefficients = [old + factor * new for old, new in zip([*coefficients, _ZERO], vanishing, strict=True)]
        vanishing = [raised - x * same for raised, same in zip([_ZERO, *vanishing], [*vanishing, _ZERO], strict=True)]
    return coefficients


def _evaluate(coefficients: list[Fraction], x: int) -> Fraction:
    return sum((coefficient * x**power for power, coefficient in enumerate(coefficients)), _ZERO)


def _formula(shape: _Shape, coefficients: list[Fraction], setting: str) -> str:
    divisor = math.lcm(*(coefficient.denominator for coefficient in coefficients))
    terms = list(_terms([coefficient * divisor for coefficient in coefficients], shape.term.format(setting)))
    total = " + ".join(terms).replace("+ -", "- ") or "0"
    if shape.reciprocal:
        return f"{show(divisor)}/({total})"
    if divisor == 1:
        return total
    return f"({total})/{show(divisor)}" if len(terms) > 1 else f"{total}/{show(divisor)}"


def _terms(coefficients: list[Fraction], variable: str) -> Iterator[str]:
    for power, coefficient in reversed(list(enumerate(coefficients))):
        if coefficient and not power:
            yield show(coefficient)
        elif coefficient:
            factor = "" if coefficient == 1 else "-" if coefficient == -1 else f"{show(coefficient)}*"
            yield f"{factor}{variable}**{power}" if power > 1 else f"{factor}{variable}"
