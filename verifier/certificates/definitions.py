"""The concepts of the common families, enumerated from their definitions with none of the families' own code.

Each function takes the domain and the family's parameters, and raises `_TooManyError` where that is too much work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from inspect import signature
from itertools import product
from operator import and_, or_, xor
from typing import TypeVar

from verifier.families.base import ConceptClass
from verifier.families.registry import REGISTERED
from verifier.model.domain import Cube, Points, Words
from verifier.model.run import tick

MOST_STEPS = 2**19
Move = TypeVar("Move")


class _TooManyError(Exception):
    pass


def by_definition(family: ConceptClass) -> set[int] | None:
    """The tables of the concepts, or None if the family is not defined here or they take too many steps."""
    define = None if family.name in REGISTERED else _DEFINITIONS.get(family.name)
    if define and (parameters := family.parameters()).keys() <= signature(define).parameters.keys():
        with suppress(_TooManyError):
            _afford(family.domain.width)
            return define(family.domain, **parameters)
    return None


def _afford(steps: int) -> None:
    tick()
    if steps > MOST_STEPS:
        raise _TooManyError


def _reach(
    start: Iterable[int], apply: Callable[[int, Move], int], moves: Sequence[Move], most: int | None
) -> set[int]:
    """The tables that at most `most` moves make of those at the start."""
    found, made = set(start), 0
    latest = set(found)
    while latest and made != most:
        _afford(len(found) * len(moves) * (1 + max(found).bit_length() // 256))
        latest = {apply(table, move) for table in latest for move in moves} - found
        found, made = found | latest, made + 1
    return found


def _true(cube: Cube) -> int:
    return (1 << cube.width) - 1


def _literals(cube: Cube, monotone: bool) -> list[int]:
    if not cube.n:  # there the families have conventions of their own
        raise _TooManyError
    return [*cube.variable_tables, *(() if monotone else (table ^ _true(cube) for table in cube.variable_tables))]


def _conjunctions(cube: Cube, literals: int | None = None, monotone: bool = False) -> set[int]:
    return _reach([_true(cube)], and_, _literals(cube, monotone), literals)


def _disjunctions(cube: Cube, literals: int | None = None, monotone: bool = False) -> set[int]:
    return _reach([0], or_, _literals(cube, monotone), literals)


def _parities(cube: Cube, degree: int | None = None) -> set[int]:
    return _reach([_true(cube)], xor, cube.variable_tables, degree)


def _dnfs(cube: Cube, terms: int | None = None, width: int | None = None, monotone: bool = False) -> set[int]:
    return _reach([0], or_, list(_conjunctions(cube, width, monotone)), terms)


def _cnfs(cube: Cube, clauses: int | None = None, width: int | None = None, monotone: bool = False) -> set[int]:
    return _reach([_true(cube)], and_, list(_disjunctions(cube, width, monotone)), clauses)


def _decision_lists(cube: Cube, length: int | None = None, width: int = 1) -> set[int]:
    rules = list(product(_conjunctions(cube, width), (False, True)))
    return _reach([0, _true(cube)], lambda rest, rule: rest | rule[0] if rule[1] else rest & ~rule[0], rules, length)


def _dfas(words: Words, states: int | None = None) -> set[int]:
    """A smaller automaton is one with states that no word reaches."""
    letters, found = len(words.letters), set()
    if not states or states * letters > MOST_STEPS.bit_length():
        raise _TooManyError
    _afford(states ** (states * letters) * (words.width + 2**states))
    for moves in product(range(states), repeat=states * letters):
        ends = [0]
        for word in range(1, words.width):
            prefix, letter = divmod(word - 1, letters)
            ends.append(moves[ends[prefix] * letters + letter])
        ending_in = [sum(1 << word for word, end in enumerate(ends) if end == state) for state in range(states)]
        found |= _reach([0], or_, ending_in, None)
    return found


def _singletons(line: Points, points: int = 0, empty: bool = False) -> set[int]:
    _afford(line.width**2 // 256)
    return {1 << point for point in range(line.width)} | ({0} if empty else set())


def _half_intervals(line: Points, points: int = 0, empty: bool = False) -> set[int]:
    _afford(line.width**2 // 256)
    return {(1 << length) - 1 for length in range(0 if empty else 1, line.width + 1)}


_DEFINITIONS: dict[str, Callable[..., set[int]]] = {
    "conjunction": _conjunctions,
    "disjunction": _disjunctions,
    "parity": _parities,
    "dnf": _dnfs,
    "cnf": _cnfs,
    "decision-list": _decision_lists,
    "dfa": _dfas,
    "singletons": _singletons,
    "half-intervals": _half_intervals,
}
