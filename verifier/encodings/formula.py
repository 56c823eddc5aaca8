"""A growing formula: clauses over one pool of variables, with gates that fold constants."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from itertools import combinations
from typing import Protocol

from verifier.checker.clauses import FALSE as FALSE
from verifier.checker.clauses import TRUE as TRUE
from verifier.checker.clauses import Clauses
from verifier.encodings.arithmetic import Arithmetic, WeightVector
from verifier.model import limits

_BYTES_PER_CLAUSE = 160
"""A short list here, and its copy in a solver."""


class Assignment(Protocol):
    """A solution of a formula."""

    def __call__(self, literal: int) -> bool: ...

    def weights(self, vector: WeightVector) -> list[Fraction]: ...


def constant(value: bool) -> int:
    """The literal that always has this truth value."""
    return TRUE if value else FALSE


def signed(literal: int, value: bool) -> int:
    """The literal that says `literal` has this value."""
    return literal if value else -literal


class Formula(Clauses):
    """The checker's clauses and gates, with counters, arithmetic and a memory limit."""

    def __init__(self, *, break_symmetry: bool = True) -> None:
        super().__init__(break_symmetry=break_symmetry)
        self.arithmetic = Arithmetic()

    def copy(self) -> Formula:
        """The same formula, to grow apart from this one."""
        twin = copy(self)
        twin.clauses, twin._gates = [*self.clauses], dict(self._gates)
        twin.arithmetic = Arithmetic([*self.arithmetic.vectors], [*self.arithmetic.votes])
        return twin

    def grid(self, rows: int, columns: int) -> list[list[int]]:
        self.reserve(rows * columns)
        return [self.group(columns) for _ in range(rows)]

    def reserve(self, clauses: int) -> None:
        """Refuse now, if this many more clauses would pass a limit."""
        if clauses > 1000:
            total, instead = len(self.clauses) + clauses, "give the class a lower size bound"
            limits.CLAUSES.check(total, "the formula", instead)
            limits.check_memory(_BYTES_PER_CLAUSE * total, "the formula", instead)

    def xor(self, left: int, right: int) -> int:
        return self.choose(left, -right, right)

    def at_most(self, literals: Sequence[int], bound: int | None) -> None:
        """At most `bound` are true: Sinz's sequential counter. None means no bound."""
        if bound is None or bound >= len(literals):
            return
        if bound == 1 and len(literals) <= 24:
            for one, other in combinations(literals, 2):
                self.add(-one, -other)
            return
        reached = [TRUE] + [FALSE] * bound
        for literal in literals:
            self.add(-literal, -reached[bound])
            after = [TRUE, *self.group(bound)]
            for count in range(1, bound + 1):
                self.add(-reached[count], after[count])
                self.add(-literal, -reached[count - 1], after[count])
            reached = after

    def one_of(self, size: int) -> list[int]:
        """New variables of which exactly one is true."""
        options = self.group(size)
        self.add(*options)
        self.at_most(options, 1)
        return options


def chosen(options: Sequence[int], assignment: Assignment) -> int:
    """The position of the first true option."""
    return next(position for position, option in enumerate(options) if assignment(option))
