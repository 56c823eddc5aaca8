"""The text of a claim as a tree, and its value on given parameters, in plain fractions."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from verifier.checker.errors import Rejected, require

CONDITIONS = frozenset({"maximum", "extremal", "intersection_closed"})
"""The parameters that are 0 or 1, and so may stand alone as a condition."""

Interval = tuple[Fraction, Fraction]
"""Two fractions with the number between them. They are equal unless it is irrational."""
_DIGITS, _MOST_POWER_BITS = 50, 2**16


class NoValue(Exception):
    """The claim is undefined, as at a division by zero."""


class TooClose(Exception):
    """These intervals cannot tell the value. Whoever asked must allow for any."""


def read_claim(text: str) -> ast.expr:
    """Its tree, with exact numbers, `implies` spelt out, and `projected(vc)` as one name. Nothing is run."""

    def as_condition(node: ast.expr) -> ast.expr:
        if getattr(node, "id", None) in CONDITIONS:
            return ast.Compare(node, [ast.GtE()], [exactly(1)])
        is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        require(is_negation or isinstance(node, ast.Compare | ast.BoolOp), "the claim has a number for a condition")
        return node

    def exactly(number: Any) -> ast.expr:
        fraction: Any = Fraction(number)
        return ast.Constant(fraction)

    def tidied(node: ast.expr) -> ast.expr:
        match node:
            case ast.Constant():
                number = Decimal(ast.get_source_segment(text, node) or "")
                require(abs(number.adjusted()) <= _MOST_POWER_BITS, "the claim has too long a number")
                return exactly(number)
            case ast.Call(ast.Name("projected"), [ast.Name(name)], []):
                return ast.Name(f"projected({name})")
            case ast.Call(ast.Name("implies"), [premise, conclusion], []):
                return tidied(ast.BoolOp(ast.Or(), [ast.UnaryOp(ast.Not(), premise), conclusion]))
            case ast.Call(function, arguments, []):
                return ast.Call(function, list(map(tidied, arguments)), [])
            case ast.BoolOp(op, operands):
                return ast.BoolOp(op, [as_condition(tidied(operand)) for operand in operands])
            case ast.UnaryOp(op, operand):
                return ast.UnaryOp(op, as_condition(tidied(operand)) if isinstance(op, ast.Not) else tidied(operand))
            case ast.BinOp(left, op, right):
                return ast.BinOp(tidied(left), op, tidied(right))
            case ast.Compare(left, ops, others):
                return ast.Compare(tidied(left), ops, list(map(tidied, others)))
        require(isinstance(node, ast.Name), "the claim holds what no claim may")
        return node

    require(text.isprintable(), "the claim holds what no claim may")
    tree = tidied(ast.parse(text, mode="eval").body)
    return as_condition(tree) if getattr(tree, "id", None) in CONDITIONS else tree


def names_in(tree: ast.expr) -> list[str]:
    """The parameters that it mentions, in alphabetical order."""
    functions = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in functions})


def interval_of(node: Any, values: Mapping[str, Any]) -> Interval:
    """The value of a part of a claim, where true is 1. Raises `NoValue` or `TooClose`, which a name may stand for."""
    match node:
        case ast.Constant(number):
            return _just(number)
        case ast.Name(name):
            if isinstance(value := values[name], Exception):
                raise value
            return _just(value)
        case ast.BoolOp(op, operands):  # lazily, as in Python
            join = all if isinstance(op, ast.And) else any
            return _just(join(interval_of(operand, values)[0] for operand in operands))
        case ast.Compare(left, ops, others):
            x = interval_of(left, values)
            for comparison, other in zip(ops, others, strict=True):
                if not _compare(_COMPARISONS[type(comparison)], x, x := interval_of(other, values)):
                    return _just(0)
            return _just(1)
        case ast.UnaryOp(op, operand):
            return _OPERATIONS[type(op)](interval_of(operand, values))
        case ast.BinOp(left, op, right):
            return _OPERATIONS[type(op)](interval_of(left, values), interval_of(right, values))
        case ast.Call(ast.Name(name), arguments):
            return _OPERATIONS[name](*(interval_of(argument, values) for argument in arguments))
    raise Rejected("the claim holds what no claim may")


def _just(number: Any) -> Interval:
    return (Fraction(number),) * 2


def _only(x: Interval) -> Fraction:
    if x[0] != x[1]:
        raise TooClose
    return x[0]


def _compare(test: Callable[[Fraction, Fraction], bool], x: Interval, y: Interval) -> bool:
    return test(x[0], y[0]) if x[1] < y[0] or y[1] < x[0] else test(_only(x), _only(y))


def _at_corners(function: Callable[..., Any]) -> Callable[..., Interval]:
    """For a function that is monotone in each argument while the others are fixed."""

    def apply(x: Interval, y: Interval) -> Interval:
        corners = [function(a, b) for a in x for b in y]
        return min(corners), max(corners)

    return apply


_times, _minus = _at_corners(operator.mul), _at_corners(operator.sub)


def _over(x: Interval, y: Interval) -> Interval:
    if _compare(operator.eq, y, _just(0)):
        raise NoValue
    return _times(x, (1 / y[1], 1 / y[0]))


def _floor(x: Interval) -> Interval:
    return Fraction(math.floor(x[0])), Fraction(math.floor(x[1]))


def _ln(x: Interval) -> Interval:
    if _compare(operator.le, x, _just(0)):
        raise NoValue
    if x == _just(1):
        return _just(0)
    low, high = (
        Fraction(Context(_DIGITS).ln(end.numerator)) - Fraction(Context(_DIGITS).ln(end.denominator)) for end in x
    )
    error = Fraction(1, 10 ** (_DIGITS - 20))  # `Decimal.ln` is correctly rounded, and no logarithm here has 19 digits
    return low - error, high + error


def _log2(x: Interval) -> Interval:
    numerator, denominator = x[0].as_integer_ratio()
    if x[0] == x[1] > 0 and (numerator * denominator).bit_count() == 1:
        return _just(numerator.bit_length() - denominator.bit_length())
    return _over(_ln(x), _ln(_just(2)))


def _sqrt(x: Interval) -> Interval:
    if _compare(operator.lt, x, _just(0)):
        raise NoValue
    scales = [end.denominator * 10**_DIGITS for end in x]
    low, high = (Fraction(math.isqrt(int(end * scale**2)), scale) for end, scale in zip(x, scales, strict=True))
    return low, high if high**2 == x[1] else high + Fraction(1, scales[1])


def _power(x: Interval, y: Interval) -> Interval:
    base, exponent = _only(x), _only(y)
    if exponent.denominator > 2 or abs(exponent) * max(map(int.bit_length, base.as_integer_ratio())) > _MOST_POWER_BITS:
        raise TooClose
    if exponent < 0:
        return _over(_just(1), _power(x, _just(-exponent)))
    raised = _just(base**exponent.numerator)
    return raised if exponent.denominator == 1 else _sqrt(raised)


def binomial(n: Fraction, k: Fraction) -> int:
    """The ways to choose k of n, which is 0 unless k is from 0 to n. Both must be whole, and n at least 0."""
    if n.denominator != 1 or k.denominator != 1 or n < 0:
        raise NoValue
    if min(k, n - k) * n.numerator.bit_length() > _MOST_POWER_BITS:
        raise TooClose
    return math.comb(int(n), int(k)) if 0 <= k <= n else 0


_COMPARISONS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_OPERATIONS: dict[object, Callable[..., Interval]] = {
    ast.Add: _at_corners(operator.add),
    ast.Sub: _minus,
    ast.Mult: _times,
    ast.Div: _over,
    ast.FloorDiv: lambda x, y: _floor(_over(x, y)),
    ast.Mod: lambda x, y: _minus(x, _times(y, _floor(_over(x, y)))),
    ast.Pow: _power,
    ast.UAdd: lambda x: x,
    ast.USub: lambda x: (-x[1], -x[0]),
    ast.Not: lambda x: _minus(_just(1), x),
    "floor": _floor,
    "ceil": lambda x: (Fraction(math.ceil(x[0])), Fraction(math.ceil(x[1]))),
    "min": lambda *parts: tuple(map(min, *parts)),
    "max": lambda *parts: tuple(map(max, *parts)),
    "ln": _ln,
    "log2": _log2,
    "sqrt": _sqrt,
    "binom": lambda n, k: _just(binomial(_only(n), _only(k))),
}
