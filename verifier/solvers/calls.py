"""What a caller can arrange for the solver calls that are made below it: a limit on each, and a report of each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce
from typing import NamedTuple

from verifier.encodings.formula import FALSE, Formula, signed

Parity = tuple[list[int], bool]
"""Literals, and whether an odd number of them are true."""
AtMost = tuple[list[int], int]
"""Literals, and the most of them that are true."""


def add_parity(formula: Formula, parity: Parity) -> None:
    """Add the constraint as clauses."""
    formula.add(signed(reduce(formula.xor, parity[0], FALSE), parity[1]))


class Problem(NamedTuple):
    """All that one call was asked to satisfy."""

    formula: Formula
    assumptions: Sequence[int] = ()
    parities: Sequence[Parity] = ()
    at_most: Sequence[AtMost] = ()

    def as_formula(self) -> Formula:
        """A new formula that says the same with no special constraints."""
        formula = self.formula.copy()
        for literal in self.assumptions:
            formula.add(literal)
        for parity in self.parities:
            add_parity(formula, parity)
        for literals, bound in self.at_most:
            from pysat.card import CardEnc, EncType

            counter = CardEnc.atmost(literals, bound, formula.variables, encoding=EncType.kmtotalizer)
            formula.variables = max(formula.variables, counter.nv)
            formula.clauses += counter.clauses
        return formula


Listener = Callable[[str, float, bool | None, Problem], None]
"""Gets a call's solver, its seconds, whether it found a solution (None if it was cut off), and its problem."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_conflicts: ContextVar[int | None] = ContextVar("conflicts", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Within the block, `listener` hears of each call. Never yield from within one."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def is_watched() -> bool:
    """Whether anybody listens."""
    return _listener.get() is not None


def report(solver: str, seconds: float, satisfiable: bool | None, problem: Problem) -> None:
    """Tell the listener of a call."""
    if listener := _listener.get():
        listener(solver, seconds, satisfiable, problem)


@contextmanager
def conflicts_within(most: int | None) -> Iterator[None]:
    """Within the block, a call that meets so many conflicts raises `Spent`. Never yield from within one."""
    token = _conflicts.set(most)
    try:
        yield
    finally:
        _conflicts.reset(token)


def conflicts_allowed() -> int | None:
    """The limit on a call that is in force, if there is one."""
    return _conflicts.get()
