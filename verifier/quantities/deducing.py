"""What bounds on some parameters of a class imply for the others, by the table of inequalities."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from verifier.model.errors import Fault
from verifier.model.logarithms import ceil_log2
from verifier.model.numbers import Value, show
from verifier.quantities.inequalities import FRACTIONAL, INEQUALITIES, RELATED, Form, Inequality, Term

Ends = tuple[Value, Value]
"""A lower and an upper bound."""
_LARGEST_CONDITION = max(inequality.least_size for inequality in INEQUALITIES)


class Range(NamedTuple):
    """Two bounds, each with the steps that lead to it: a given bound, then inequalities. A given bound has none."""

    lower: Value = 0
    upper: Value = math.inf
    why_lower: tuple[str, ...] = ()
    why_upper: tuple[str, ...] = ()


def deduce(known: Mapping[str, Ends]) -> Mapping[str, Range]:
    """The closest bounds that follow from those `known`, which include exact values of `size` and `points`.

    Only parameters that surely have a finite value come back. Raises `Fault` if the bounds contradict the table.
    """
    given = tuple(item for item in known.items() if item[0] in RELATED and item[0] not in ("size", "points"))
    return _fixed_point(int(known["size"][0]), int(known["points"][0]), given)


def can_tighten(helper: str, name: str, known: Mapping[str, Ends]) -> bool:
    """Whether some value that `helper` may still have would give `name` a closer bound."""
    ranges = deduce(known)
    if helper not in ranges or name not in ranges:
        return False
    outcomes = (deduce({**known, helper: (end, end)})[name] for end in ranges[helper][:2] if end != math.inf)
    return any(outcome[:2] != ranges[name][:2] for outcome in outcomes)


def derivation(known: Mapping[str, Ends], why: tuple[str, ...]) -> Iterator[tuple[Inequality, str, str, Value]]:
    """The steps of a `Range` one by one: each inequality, with the parameter, the side and the bound that it gives."""
    ranges = {name: Range(*known.get(name, ())) for name in RELATED}
    source = why[0].split()[0]
    for inequality in (next(each for each in INEQUALITIES if str(each) == text) for text in why[1:]):
        name = inequality.right.name if inequality.left.name == source else inequality.left.name
        for term, closer in _consequences(inequality, ranges):
            if term.name == name:
                side = "lower" if closer.lower > ranges[name].lower else "upper"
                ranges[name] = closer
                yield inequality, name, side, getattr(closer, side)
        source = name


@lru_cache(maxsize=2**14)  # a sweep or a walk meets the same few values again and again
def _fixed_point(size: int, points: int, given: tuple[tuple[str, Ends], ...]) -> Mapping[str, Range]:
    """It builds on the result for all but the last of `given`, since bounds mostly arrive one at a time."""
    table = _mentions(min(size, _LARGEST_CONDITION) if points else 0)
    if given:
        ranges, news = dict(_fixed_point(size, points, given[:-1])), given[-1:]
    else:
        ranges, news = dict.fromkeys(table, Range()), (("size", (size, size)), ("points", (points, points)))
    pending = [name for name, _ in news if name in table]
    for name, ends in news:
        if name in table:
            ranges[name] = _met(ranges[name], _rounded(name, *ends))
    for name in pending:  # it grows as ranges shrink
        if ranges[name].lower > ranges[name].upper:
            raise Fault(f"the bounds that were found for {name} contradict the inequalities")
        for inequality in table[name]:
            for term, closer in _consequences(inequality, ranges):
                ranges[term.name] = closer
                pending.append(term.name)
    return ranges


@cache
def _mentions(size: int) -> dict[str, list[Inequality]]:
    """For each parameter, the inequalities on it that hold for so many concepts."""
    table: dict[str, list[Inequality]] = {}
    for inequality in INEQUALITIES:
        if size >= inequality.least_size:
            for term in (inequality.left, inequality.right):
                table.setdefault(term.name, []).append(inequality)
    return table


def _met(implied: Range, given: Range) -> Range:
    """The closer bound on each side. In a tie the given one counts, which needs no steps."""
    below = given if given.lower >= implied.lower else implied
    above = given if given.upper <= implied.upper else implied
    return Range(below.lower, above.upper, below.why_lower, above.why_upper)


def _consequences(inequality: Inequality, ranges: Mapping[str, Range]) -> Iterator[tuple[Term, Range]]:
    """Each side whose parameter gets a closer range: the left is bounded from above, and the right from below."""
    left, right = inequality.left, inequality.right
    for term, other, from_above in ((left, right, True), (right, left, False)):
        source, current = ranges[other.name], ranges[term.name]
        uses_upper = from_above != (other.form is Form.RECIPROCAL)  # the one form that falls
        gives_upper = from_above != (term.form is Form.RECIPROCAL)
        end, why = (source.upper, source.why_upper) if uses_upper else (source.lower, source.why_lower)
        bound = _solve(term.form, _apply(other.form, end), gives_upper)
        new = _rounded(term.name, 0, bound) if gives_upper else _rounded(term.name, bound, math.inf)
        if new.lower > current.lower or new.upper < current.upper:
            why = (*(why or [f"{other.name} {'<=' if uses_upper else '>='} {show(end)}"]), str(inequality))
            if gives_upper:
                yield term, current._replace(upper=new.upper, why_upper=why)
            else:
                yield term, current._replace(lower=new.lower, why_lower=why)


def _rounded(name: str, lower: Value, upper: Value) -> Range:
    if name in FRACTIONAL:
        return Range(max(0, lower), upper)
    return Range(max(0, math.ceil(lower)), upper if upper == math.inf else math.floor(upper))


def _apply(form: Form, x: Value) -> Value:
    match form:
        case Form.ITSELF:
            return x
        case Form.PLUS_ONE:
            return x + 1
        case Form.DOUBLE:
            return 2 * x
        case Form.BELOW_NEXT_POWER:
            return _apply(Form.POWER, x + 1) - 1
        case Form.POWER:
            return x if x == math.inf else 1 << int(x)
        case Form.RECIPROCAL:
            return math.inf if x == 0 else 0 if x == math.inf else 1 / Fraction(x)
        case Form.AT_LEAST_TWO:
            return max(2, x)


def _solve(form: Form, y: Value, upper: bool) -> Value:
    """The `upper` or else the lower bound on x, where the form of x has the matching bound y."""
    match form:
        case Form.ITSELF | Form.RECIPROCAL:
            return _apply(form, y)
        case Form.PLUS_ONE:
            return y - 1
        case Form.DOUBLE:
            return y if y == math.inf else Fraction(y) / 2
        case Form.BELOW_NEXT_POWER:
            return _solve(Form.POWER, y + 1, upper) - 1
        case Form.POWER:
            return y if y == math.inf else int(y).bit_length() - 1 if upper else ceil_log2(int(y))
        case Form.AT_LEAST_TWO:
            return y if upper or y > 2 else 0
