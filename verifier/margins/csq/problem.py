"""A class as the searches see it, and sets W with the exact margin that they achieve."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from verifier.checker.evidence.csq import FunctionSet
from verifier.checker.evidence.shared import Vote
from verifier.checker.rows import Rows
from verifier.families.base import ConceptClass
from verifier.families.sizes import known_count
from verifier.families.tables import table_text
from verifier.model import bits
from verifier.model.bits import Indices
from verifier.model.distribution import Distribution
from verifier.model.domain import Points
from verifier.model.errors import BadInput
from verifier.model.integers import Integers, distinct_up_to_sign, integers, product, signs_of
from verifier.model.limits import Limit
from verifier.model.matrix import Matrix
from verifier.model.numbers import show
from verifier.model.run import Budget, ticking
from verifier.oracles.automatic import listing_of
from verifier.present.parts import Number
from verifier.solvers.simplex import maximise
from verifier.symmetry.automorphisms import Group

SIGN_CELLS = Limit("SIGN_CELLS", 2**24, "labels")
_CONCEPT_COST = 5000


@dataclass(frozen=True, eq=False)
class Correlators:
    """A set W, on the problem's points."""

    values: Integers
    """A row for each function, in units of 1/`scale`."""
    scale: int
    margin: Fraction
    """Every concept has at least this correlation with one of the functions."""
    weights: Integers | None = None
    """Over all distributions, a row for each concept that proves its margin. None if W holds the concepts."""

    def __len__(self) -> int:
        return len(self.values)

    @property
    def dimension(self) -> int:
        return max(len(self), math.ceil(1 / self.margin))


class Challenge(NamedTuple):
    """A concept and a distribution, as the signed masses f(x)·D(x), under which W has only this margin."""

    margin: Fraction
    masses: tuple[int, ...]


class Problem:
    """One concept of each kind, up to sign, on the points that matter.

    Under one distribution those are its support. Over all distributions they are one point of each kind, up to sign.
    """

    def __init__(self, concepts: Matrix, distribution: Distribution | None = None, *, boolean: bool) -> None:
        if not concepts.width:
            raise BadInput("the class has no points, so there is no distribution to take correlations under")
        SIGN_CELLS.check(max(1, len(concepts)) * concepts.width, "this class", "use a smaller class")
        self.concepts, self.boolean = concepts, boolean
        self.masses = None if distribution is None else lowest_terms(integers(list(distribution.masses.values())))
        signs = signs_of(concepts)
        self._sources, self._flips = np.zeros(concepts.width, np.intp), np.ones(concepts.width, np.int8)
        if distribution is not None:
            self.points = np.array(list(distribution.masses))
            self._sources[self.points] = np.arange(len(self.points))
        elif len(concepts):
            self.points, self._sources = distinct_up_to_sign(signs.T)
            self._flips *= signs[0] * signs[0, self.points][self._sources]
        else:
            self.points = np.arange(1)
        self.rows, self.kinds = distinct_up_to_sign(signs[:, self.points])
        self.signs = signs[np.ix_(self.rows, self.points)]

    @cached_property
    def symmetries(self) -> list[Indices]:
        """Permutations of the literals that keep the class, up to signs, and the distribution."""
        found = [move for _, moves in Group([with_negations(self.signs)]).levels for move in moves[1:]]
        return [move for move in found if self.masses is None or (self.masses[move[::2] >> 1] == self.masses).all()]

    @property
    def mass_list(self) -> list[int]:
        """The masses as the checker takes them: none over all distributions."""
        return [] if self.masses is None else list(self.masses.tolist())

    def spread(self, found: Correlators) -> Integers:
        """The values on the whole domain."""
        values: Integers = found.values[:, self._sources] * self._flips
        return values

    def weights_by_concept(self, found: Correlators) -> Integers:
        """Over all distributions, a row of weights for each concept of the class, whose sum of W has its signs."""
        weights = np.eye(len(found), dtype=np.int64) if found.weights is None else found.weights
        each: Integers = weights[self.kinds] * self.concept_signs()[:, None]
        return each

    def concept_signs(self) -> Integers:
        """For each concept of the class, 1 if it is the row of its kind in `signs`, and -1 if it is the negation."""
        each: Integers = signs_of(self.concepts)[:, self.points[0]] * self.signs[self.kinds, 0]
        return each

    def concept_text(self, row: int) -> str:
        return table_text(self.concepts.table(self.rows[row]), self.concepts.width)

    def point_names(self, columns: Indices | slice = slice(None)) -> tuple[str, ...]:
        """The names of the points in these columns of `signs`."""
        return tuple(map(self.concepts.domain.name, self.points[columns].tolist()))

    def function_texts(self, found: Correlators) -> list[str] | list[list[Number]]:
        """Tables of 0 and 1 if the question is Boolean, and otherwise fractions, without any function that is 0."""
        if self.boolean:
            return self._tables(found)

        @cache
        def text(value: int) -> Number:
            return Number(show(Fraction(value, found.scale)))

        return [list(map(text, row.tolist())) for row in ticking(self.spread(found)) if row.any()]

    def _tables(self, found: Correlators) -> list[str]:
        return [table_text(bits.table_of(row > 0), len(row)) for row in self.spread(found)]

    def evidence(self, found: Correlators) -> FunctionSet:
        """W as a certificate holds it."""
        votes = None
        if self.masses is None:
            votes = tuple(
                Vote(self.concept_text(row), tuple((j, weight) for j, weight in enumerate(weights) if weight))
                for row, weights in enumerate([] if found.weights is None else found.weights.tolist())
            )
        if self.boolean:
            return FunctionSet(tuple(self._tables(found)), votes)
        value = cache(lambda units: Fraction(units, found.scale))
        return FunctionSet(tuple(tuple(map(value, row.tolist())) for row in ticking(self.spread(found))), votes)

    def judge(self, values: Integers, scale: int, wanted: Fraction, budget: Budget) -> Correlators | list[Challenge]:
        """W with its exact margin if that is at least `wanted`, and otherwise some challenges that it fails."""
        least, weights = Fraction(1), []
        for signs in self._batches(len(values)):
            budget.spend(len(signs) * (_CONCEPT_COST + values.size))
            if self.masses is None:
                margins, votes, masses = _games(signs, values, scale, budget)
                weights.append(votes)
            else:
                masses, total = signs * self.masses, scale * sum(self.masses.tolist())
                margins = [Fraction(best, total) for best in np.abs(product(masses, values.T)).max(axis=1).tolist()]
            if (least := min(least, *margins)) < wanted:
                failed = (row for row, margin in enumerate(margins) if margin < wanted)
                return sorted(Challenge(margins[row], tuple(masses[row].tolist())) for row in failed)
        return Correlators(values, scale, least, np.concatenate(weights) if weights else None)

    def weigh(self, values: Integers, scale: int, weights: Integers) -> Correlators:
        """W with the margin that these weights achieve, which is 0 or less if they get a label wrong."""
        return Correlators(values, scale, min(_achieved(self.signs, values, scale, weights)), lowest_terms(weights))

    def _batches(self, size: int) -> Iterator[Integers]:
        """Small enough to stay in the cache, and for a poor W to fail early."""
        step = max(1, 2**17 // (len(self.points) * (2 * size if self.masses is None else 1)))
        return (self.signs[start : start + step] for start in range(0, len(self.signs), step))


def check_size(family: ConceptClass) -> None:
    """Refuses a class that is known to have too many labels, before it is listed."""
    SIGN_CELLS.check(family.domain.width, "this class", "use a smaller domain")
    SIGN_CELLS.check(known_count(family) * family.domain.width, "this class", "use a smaller class")


def whole_table(family: ConceptClass) -> Matrix:
    """The class on its whole domain. Refuses words of any length, of which a listing has only some."""
    check_size(family)
    return listing_of(family).matrix


def rows_of(signs: Integers) -> Rows:
    """A matrix of ±1 as the checker takes it."""
    return Rows(map(bits.to_table, bits.pack(signs > 0)), signs.shape[1])


def with_negations(signs: Integers) -> Matrix:
    """The distinct functions among these rows of ±1 and their negations."""
    return Matrix.from_labels(Points.numbered(signs.shape[1]), np.concatenate([signs > 0, signs < 0])).distinct()


def signed_points(moves: Indices) -> Indices:
    """Permutations of the literals as the checker takes them: each point's image from 1, negative if it is flipped."""
    images: Indices = ((moves[..., ::2] >> 1) + 1) * (1 - 2 * (moves[..., ::2] & 1))
    return images


def _games(signs: Integers, values: Integers, scale: int, budget: Budget) -> tuple[list[Fraction], Integers, Integers]:
    """For each concept: its margin, weights that achieve it, and the signed masses of a hardest distribution."""
    size, points = values.shape
    agreement = signs[:, None, :] * values.astype(np.int64)
    # A zero-sum game between the points and the signed functions, with its payoffs shifted to be positive.
    payoffs = scale + 1 + np.concatenate([agreement, -agreement], axis=1)
    masses, mixtures, _ = maximise(payoffs, np.ones(2 * size, np.int64), np.ones(points, np.int64), budget)
    weights = lowest_terms(mixtures[:, :size] - mixtures[:, size:])
    return _achieved(signs, values, scale, weights), weights, lowest_terms(masses) * signs


def _achieved(signs: Integers, values: Integers, scale: int, weights: Integers) -> list[Fraction]:
    least = (product(weights, values) * signs).min(axis=1).tolist()
    totals = np.abs(weights).sum(axis=1).tolist()
    return [Fraction(low, scale * total or 1) for low, total in zip(least, totals, strict=True)]


def lowest_terms(rows: Integers) -> Integers:
    """Each row divided by its greatest common divisor."""
    reduced: Integers = rows // np.maximum(1, np.abs(np.gcd.reduce(rows, axis=-1, keepdims=True)))
    return reduced
