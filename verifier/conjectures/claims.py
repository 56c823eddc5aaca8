"""Claims as text: what one may hold, and its outcome from bounds on its parameters. Nothing is run as code."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import Any

from verifier.checker.unknowns.arithmetic import CONDITIONS, names_in, read_claim
from verifier.conjectures import spans
from verifier.conjectures.reals import Unresolved
from verifier.conjectures.spans import FALSE, TRUE, Span
from verifier.model.bounds import Undefined
from verifier.model.errors import BadInput, TooLarge, unknown_name
from verifier.model.numbers import exact
from verifier.quantities.registry import PARAMETERS

_MOST_CHARACTERS, _MOST_DEPTH = 2000, 50

_ARITHMETIC: dict[type, Callable[..., Span]] = {
    ast.Add: spans.add,
    ast.Sub: spans.subtract,
    ast.Mult: spans.multiply,
    ast.Div: spans.divide,
    ast.FloorDiv: spans.quotient,
    ast.Mod: spans.remainder,
    ast.Pow: spans.power,
    ast.UAdd: lambda x: x,
    ast.USub: spans.negate,
    ast.Not: spans.deny,
}
_COMPARISONS: dict[type, Callable[[Span, Span], Span]] = {
    ast.Lt: spans.less,
    ast.LtE: spans.at_most,
    ast.Gt: lambda x, y: spans.less(y, x),
    ast.GtE: lambda x, y: spans.at_most(y, x),
    ast.Eq: spans.equal,
    ast.NotEq: lambda x, y: spans.deny(spans.equal(x, y)),
}
_FUNCTIONS: dict[str, Callable[..., Span]] = {
    "floor": spans.floor,
    "ceil": spans.ceil,
    "log2": spans.log2,
    "ln": spans.ln,
    "sqrt": spans.sqrt,
    "binom": spans.binom,
    "min": spans.least,
    "max": spans.most,
}
_TAKES = dict.fromkeys(_FUNCTIONS, (range(1, 2), "one number")) | {
    "binom": (range(2, 3), "two numbers"),
    "min": (range(2, _MOST_CHARACTERS), "two or more numbers"),
    "max": (range(2, _MOST_CHARACTERS), "two or more numbers"),
    "implies": (range(2, 3), "two conditions"),
    "projected": (range(1, 2), "the name of one parameter"),
}
"""For each function, how many arguments it may have, and that in words."""
_HINTS: dict[type, str] = {ast.BitXor: "; a power is written **", ast.BitAnd: "; write and", ast.BitOr: "; write or"}

Values = Mapping[str, Span | None]
"""What is known of each parameter. None if it is undefined."""


class Outcome(IntEnum):
    """How a claim fares on one class."""

    HOLDS = 0
    REFUTED = 1
    SKIPPED = 2
    UNDECIDED = 3


class Expression:
    """Make one with `parse`. It is a condition, unless it is said to be a `number`."""

    def __init__(self, text: str, *, number: bool = False) -> None:
        if len(text) > _MOST_CHARACTERS:
            raise TooLarge(f"a claim has at most {_MOST_CHARACTERS:,} characters")
        self.text = " ".join(text.split())
        if "#" in text:
            raise BadInput("a claim cannot hold #")
        try:
            written = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
            cause = "write == for equality" if re.search(r"\w ?= ?[\w(-]", self.text) else getattr(error, "msg", error)
            raise BadInput(f"cannot read the claim {self.text!r}: {cause}") from None
        self._admit(written, 0)
        if not number:
            self._require_condition(written)
        self._tree = read_claim(self.text)
        self.names = set(names_in(self._tree))
        """The parameters in it. One may be written `projected(vc)`."""
        self._outcomes: dict[tuple[tuple[str, Span | None], ...], Outcome] = {}

    def value(self, values: Values) -> Span:
        """A span that holds its value. Raises `Undefined` or `Unresolved`."""
        return _value(self._tree, values)

    def decide(self, values: Values) -> Outcome:
        key = tuple(values.items())
        if (outcome := self._outcomes.get(key)) is None:
            outcome = self._outcomes[key] = self._decide(values)
        return outcome

    def slack(self, values: Values) -> float:
        """Roughly how far the claim is from failing. It only steers a search."""
        return _slack(self._tree, values)

    def _decide(self, values: Values) -> Outcome:
        try:
            truth = _value(self._tree, values)
        except Undefined:
            return Outcome.SKIPPED
        except Unresolved:
            return Outcome.UNDECIDED
        if truth.doubtful or not truth.exact:
            return Outcome.UNDECIDED
        return Outcome.HOLDS if truth.low == 1 else Outcome.REFUTED

    def _admit(self, node: ast.expr, depth: int) -> None:
        """Refuse all that is outside the language."""
        if depth > _MOST_DEPTH:
            raise TooLarge(f"a claim is nested at most {_MOST_DEPTH} deep")
        parts: list[ast.expr] = []
        match node:
            case ast.Name():
                pass
            case ast.Constant(value) if type(value) in (int, float):
                exact(self._source(node).replace("_", ""), "a number in a claim")
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                parts = [left, right]
            case ast.UnaryOp(op, operand) if type(op) in _ARITHMETIC:
                parts = [self._require_condition(operand) if isinstance(op, ast.Not) else operand]
            case ast.BoolOp(_, operands):
                parts = list(map(self._require_condition, operands))
            case ast.Compare(left, ops, others) if all(type(op) in _COMPARISONS for op in ops):
                parts = [left, *others]
            case ast.Call(ast.Name(name), parts, []):
                if name not in _TAKES:
                    raise unknown_name("function", name, _TAKES)
                counts, wanted = _TAKES[name]
                if len(parts) not in counts or (name == "projected" and not isinstance(parts[0], ast.Name)):
                    raise BadInput(f"{name} takes {wanted}")
                if name == "implies":
                    parts = list(map(self._require_condition, parts))
            case _:
                hint = _HINTS.get(type(getattr(node, "op", None)), "")
                raise BadInput(f"a claim cannot hold {self._source(node)!r}{hint}")
        for part in parts:
            self._admit(part, depth + len(parts))

    def _require_condition(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("implies")):
                return node
            case ast.Name(name) if name in CONDITIONS:
                return node
            case ast.Name(name) if name not in PARAMETERS:
                raise unknown_name("condition", name, sorted(CONDITIONS))
        raise BadInput(f"{self._source(node)!r} is neither true nor false: it needs a comparison, such as <=")

    def _source(self, node: ast.expr) -> str:
        return ast.get_source_segment(self.text, node) or ""


parse = lru_cache(maxsize=8)(Expression)
"""A worker keeps the outcomes that it has worked out from one chunk to the next."""


def _value(node: Any, values: Values) -> Span:
    match node:
        case ast.Name(name):
            if (known := values[name]) is None:
                raise Undefined(name)
            return known
        case ast.BinOp(left, op, right):
            return _ARITHMETIC[type(op)](_value(left, values), _value(right, values))
        case ast.UnaryOp(op, operand):
            return _ARITHMETIC[type(op)](_value(operand, values))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*(_value(argument, values) for argument in arguments))
        case ast.BoolOp(op, operands):
            return _connect(isinstance(op, ast.And), operands, values)
        case ast.Compare(left, ops, others):
            return _chain(_value(left, values), ops, others, values)
    return spans.point(node.value)


def _connect(conjunction: bool, operands: list[ast.expr], values: Values) -> Span:
    first = _value(operands[0], values)
    if len(operands) == 1:
        return first
    if conjunction:
        return spans.choose(first, lambda: _connect(True, operands[1:], values), lambda: FALSE)
    return spans.choose(first, lambda: TRUE, lambda: _connect(False, operands[1:], values))


def _chain(left: Span, ops: list[ast.cmpop], others: list[ast.expr], values: Values) -> Span:
    if not ops:
        return TRUE
    right = _value(others[0], values)
    test = _COMPARISONS[type(ops[0])](left, right)
    return spans.choose(test, lambda: _chain(right, ops[1:], others[1:], values), lambda: FALSE)


def _slack(node: Any, values: Values) -> float:
    match node:
        case ast.BoolOp(op, operands):
            slacks = [_slack(operand, values) for operand in operands]
            return min(slacks) if isinstance(op, ast.And) else sum(max(0, slack + 1) for slack in slacks) - 1
        case ast.UnaryOp(_, operand):
            return -1 - _slack(operand, values)
    try:
        sides = [_finite_ends(_value(side, values)) for side in [node.left, *node.comparators]]
    except (Undefined, Unresolved, OverflowError, TooLarge):
        return math.inf
    slacks = []
    for op, ((x_low, x_high), (y_low, y_high)) in zip(node.ops, pairwise(sides), strict=True):
        below, above, apart = y_low - x_high, x_low - y_high, abs(x_low - y_low)  # at the ends nearest to failing
        by_operator = {ast.Lt: below - 1, ast.LtE: below, ast.Gt: above - 1, ast.GtE: above, ast.Eq: -apart}
        slacks.append(by_operator.get(type(op), apart - 1))
    return min(slacks)


def _finite_ends(span: Span) -> tuple[float, float]:
    low, high = float(span.low), float(span.high)
    return low, low if high == math.inf else high
