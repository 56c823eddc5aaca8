"""A point that is not given: unknown inside a formula, or each of a batch of points at once.

A fixed function writes its label there once, over `Gates`, and that serves both a solver and a quick evaluation.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Protocol

import numpy as np

from verifier.encodings.formula import TRUE, Assignment, Formula
from verifier.encodings.words import UnknownWord
from verifier.model import bits
from verifier.model.bits import Labels, Rows
from verifier.model.domain import Cube, Domain, Words


class Gates(Protocol):
    """What builds literals from literals. A `Formula` does. Minus negates, and `TRUE` and `FALSE` are constants."""

    def all_of(self, literals: Iterable[int]) -> int: ...

    def any_of(self, literals: Iterable[int]) -> int: ...

    def choose(self, condition: int, then: int, otherwise: int) -> int: ...

    def xor(self, left: int, right: int) -> int: ...

    def reserve(self, clauses: int) -> None: ...


@dataclass(frozen=True)
class OpenPoint:
    """A point of a cube or a word, as literals."""

    gates: Gates
    literals: Sequence[int] = ()
    """On a cube: x3 is at index 3, and ~x3 at index -3."""
    letters: Sequence[Sequence[int]] = ()
    """Of a word: at each position, a literal for each letter. Positions past the end mean nothing."""
    has_length: Sequence[int] = ()
    """Of a word: a literal for each length, from 0."""

    @classmethod
    def on_cube(cls, gates: Gates, inputs: Sequence[int]) -> OpenPoint:
        """The point whose x1, ..., xn are these literals."""
        return cls(gates, [TRUE, *inputs, *(-literal for literal in reversed(inputs))])

    def satisfies(self, term: Iterable[int]) -> int:
        """A literal that says whether the term holds."""
        return self.gates.all_of(map(self.literals.__getitem__, term))


def unknown_point(formula: Formula, domain: Domain) -> tuple[OpenPoint, Callable[[Assignment], int]]:
    """Any point of a cube or of words with a length, and what reads it from a solution."""
    if isinstance(domain, Cube):
        inputs = formula.group(domain.n)
        return OpenPoint.on_cube(formula, inputs), lambda assignment: domain.from_bits([*map(assignment, inputs)])
    assert isinstance(domain, Words)
    word = UnknownWord(formula, domain, domain.length or 0)
    return OpenPoint(formula, letters=word.letters, has_length=word.has_length), word.decode


class _Bitwise:
    """Gates on many points at once. A literal is 2m + 1, where m has a bit for each point at which it is false.

    Minus then negates it, since -(2m + 1) = 2(~m) + 1, and 1 is true everywhere.
    """

    def all_of(self, literals: Iterable[int]) -> int:
        return reduce(or_, literals, TRUE)

    def any_of(self, literals: Iterable[int]) -> int:
        return -reduce(or_, (-literal for literal in literals), TRUE)

    def choose(self, condition: int, then: int, otherwise: int) -> int:
        return (condition | then) & (-condition | otherwise)

    def xor(self, left: int, right: int) -> int:
        return -left ^ right | TRUE

    def reserve(self, clauses: int) -> None:
        """There are no clauses."""


def _literal(true: Labels) -> int:
    return bits.table_of(~true) << 1 | 1


def batch_of(domain: Domain, points: Sequence[int]) -> OpenPoint:
    """All these points of a cube or of words at once. `batch_labels` reads the literals that are built on it."""
    if isinstance(domain, Cube):
        columns = bits.inputs_of(points, domain.n).T
        return OpenPoint.on_cube(_Bitwise(), [*map(_literal, columns)])
    assert isinstance(domain, Words)
    words = [*map(domain.word, points)]
    lengths = np.array([*map(len, words)])
    longest = int(lengths.max())
    padded = np.array([word + [0] * (longest - len(word)) for word in words]).reshape(len(words), longest)
    letters = [[_literal(column == letter) for letter in range(len(domain.letters))] for column in padded.T]
    has_length = [_literal(lengths == length) for length in range(longest + 1)]
    return OpenPoint(_Bitwise(), letters=letters, has_length=has_length)


def batch_rows(literals: Iterable[int], points: int) -> Rows:
    """For each literal on a batch of so many points, a packed row of its values."""
    every_point = (1 << points) - 1
    return bits.from_tables((-literal >> 1 & every_point for literal in literals), points)


def batch_labels(literal: int, points: int) -> Labels:
    """The values of a literal on a batch of so many points."""
    labels: Labels = bits.unpack(batch_rows([literal], points), points)[0]
    return labels
