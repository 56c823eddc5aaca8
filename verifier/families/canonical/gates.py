"""Counters and comparisons that add no freedom to a formula, since they are made of gates alone."""

from __future__ import annotations

from collections.abc import Sequence

from verifier.encodings.formula import FALSE, TRUE, Formula, constant


def at_least(formula: Formula, literals: Sequence[int], most: int) -> list[int]:
    """For each number from 0 to `most`, a literal that says that at least so many of the literals are true."""
    formula.reserve(4 * len(literals) * most)
    reached = [TRUE] + [FALSE] * most
    for literal in reversed(literals):
        reached = [TRUE, *(formula.choose(literal, reached[k], reached[k + 1]) for k in range(most))]
    return reached


def require_at_most(formula: Formula, literals: Sequence[int], bound: int | None) -> None:
    """As `Formula.at_most`."""
    if bound is not None and bound < len(literals):
        formula.add(-at_least(formula, literals, bound + 1)[-1])


def is_less(formula: Formula, one: Sequence[int], other: Sequence[int]) -> int:
    """A literal that says that one binary number is below the other. The highest bit is first."""
    less = FALSE
    for low, high in reversed([*zip(one, other, strict=True)]):
        less = formula.choose(formula.xor(low, high), high, less)
    return less


def binary(number: int, width: int) -> list[int]:
    """The number as constant literals, highest bit first."""
    return [constant(bool(number >> place & 1)) for place in reversed(range(width))]
