"""Terms: conjunctions of literals, where 3 stands for x3 and -3 for ~x3."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product
from math import comb
from operator import and_
from typing import Any

from verifier.encodings.formula import FALSE, Assignment, Formula
from verifier.families import data
from verifier.model.domain import Cube

Term = tuple[int, ...]
Signs = tuple[int, ...]
BOTH_SIGNS: Signs = (1, -1)


def all_terms(n: int, width: int | None, signs: Signs = BOTH_SIGNS) -> Iterator[Term]:
    """The satisfiable terms, shortest first, from the empty one on."""
    for length in range(_widest(n, width) + 1):
        for variables in combinations(range(1, n + 1), length):
            yield from product(*([sign * variable for sign in signs] for variable in variables))


def count_terms(n: int, width: int | None, signs: Signs = BOTH_SIGNS) -> int:
    """The number of satisfiable terms on n variables with at most `width` literals of these signs."""
    return sum(comb(n, length) * int(len(signs) ** length) for length in range(_widest(n, width) + 1))


def _widest(n: int, width: int | None) -> int:
    return n if width is None else min(n, width)


def holds(term: Term, cube: Cube, point: int) -> bool:
    """Whether every literal of the term is true at the point."""
    return all((point >> (cube.n - abs(literal)) & 1) == (literal > 0) for literal in term)


def term_table(term: Term, cube: Cube) -> int:
    """The points at which the term holds, as bits."""
    tables = [cube.variable_tables[x - 1] if x > 0 else cube.negated_tables[-x - 1] for x in term]
    return reduce(and_, tables) if tables else (1 << cube.width) - 1


def formula_literal(cube: Cube, text: str) -> str:
    """The class string of a formula in x1, x2, ..., with the names that the cube has for them."""
    if cube.variables:
        text = re.sub(r"x(\d+)", lambda variable: cube.variable_name(int(variable[1])), text)
    return f"formula:{text}"


def literal_text(literal: int) -> str:
    """The literal as a formula writes it: x3 for 3, and ~x3 for -3."""
    return f"x{literal}" if literal > 0 else f"~x{-literal}"


def term_text(term: Term) -> str:
    """The term as a formula writes it. The empty term is 1."""
    return " & ".join(map(literal_text, term)) or "1"


def read_term(raw: Any, n: int, width: int | None, signs: Signs = BOTH_SIGNS) -> Term:
    """A stored term on n variables. Raises `Rejected` if it is too wide or has another sign."""
    term = tuple(data.integer(literal, -n, n) for literal in data.items(raw))
    data.require(
        all(any(sign * literal > 0 for sign in signs) for literal in term), "a literal is not one the class allows"
    )
    data.at_most(len(term), width, "literals in one place")
    return term


class UnknownTerm:
    """A term inside a formula. It may hold a variable with both signs only if `contradictory`."""

    def __init__(
        self, formula: Formula, n: int, width: int | None, signs: Signs = BOTH_SIGNS, *, contradictory: bool = False
    ) -> None:
        self._formula = formula
        self.positive = formula.group(n) if 1 in signs else [FALSE] * n
        self.negative = formula.group(n) if -1 in signs else [FALSE] * n
        self._pairs = list(zip(self.positive, self.negative, strict=True))
        self.choices = [choice for pair in self._pairs for choice in pair if choice != FALSE]
        if not contradictory:
            for positive, negative in self._pairs:
                formula.add(-positive, -negative)
        if contradictory or _widest(n, width) < n:
            formula.at_most(self.choices, width)

    def violations(self, inputs: list[int]) -> list[int]:
        """For each variable, whether the term has a literal of it that is false."""
        pairs = zip(inputs, self._pairs, strict=True)
        return [self._formula.choose(value, negative, positive) for value, (positive, negative) in pairs]

    def holds(self, inputs: list[int]) -> int:
        return -self._formula.any_of(self.violations(inputs))

    def decode(self, assignment: Assignment) -> Term:
        return tuple(
            sign * variable
            for variable, pair in enumerate(self._pairs, 1)
            for sign, choice in zip(BOTH_SIGNS, pair, strict=True)
            if assignment(choice)
        )
