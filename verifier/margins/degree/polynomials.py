"""Polynomials with the signs of one concept, or a distribution that shows there are none of some degree.

Swapping interchangeable variables keeps a polynomial's degree and signs, and so does averaging over the swaps. So
points and monomials matter only by type: how many variables of each group they have. Within this module a variable
that is 1 counts as -1, so that a monomial S at a point x is (-1)^|S ∩ x|, the same as x at S.
"""

from __future__ import annotations

import math
from functools import cache
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from verifier.model import bits
from verifier.model.bits import Labels
from verifier.model.distribution import Distribution
from verifier.model.errors import Fault
from verifier.model.limits import check_memory
from verifier.model.run import ticking
from verifier.solvers.lp import minimise
from verifier.solvers.lp_rows import Row, Scaled

Polynomial = dict[tuple[int, ...], int]
"""The coefficient of each product of variables, where true is 1 and false is -1."""

_FEWEST_BLOCKS = 64
_BYTES_PER_COEFFICIENT = 128


class Signs:
    """The labels of a concept on n variables, by type of point."""

    def __init__(self, labels: Labels, n: int) -> None:
        self._n, groups = n, _interchangeable(labels.reshape((2,) * n))
        self._sizes = [len(group) for group in groups]
        self._shape = [size + 1 for size in self._sizes]
        points = np.arange(len(labels))
        self._type_of = np.zeros(len(labels), np.intp)
        for group in groups:
            ones = np.bitwise_count(points & sum(1 << n - 1 - axis for axis in group))
            self._type_of = self._type_of * (len(group) + 1) + ones
        self._members = np.bincount(self._type_of)
        self._signs, self._degrees = np.zeros((2, len(self._members)), np.int64)
        self._signs[self._type_of], self._degrees[self._type_of] = np.where(labels, 1, -1), np.bitwise_count(points)
        self._fourier = self._values(self._signs)

    @property
    def lowest_degree(self) -> int:
        """That of the first monomial with which the concept correlates under the uniform distribution."""
        return int(self._degrees[self._fourier != 0].min())

    def of_degree(self, degree: int) -> Polynomial | Distribution:
        """A polynomial of at most this degree, or else a distribution under which no such monomial correlates."""
        truncated = np.where(self._degrees <= degree, self._fourier, 0)
        if (self._values(truncated) * self._signs > 0).all():
            return self._polynomial(truncated)
        columns = np.flatnonzero(self._degrees <= degree)
        check_memory(_BYTES_PER_COEFFICIENT * len(columns) ** 2, "the linear program")
        found: Polynomial = {}

        def separate(weights: Scaled) -> list[Row]:
            coefficients = np.zeros(len(self._signs), object)
            coefficients[columns] = weights.numerators
            sums = self._values(coefficients) * self._signs
            if sums.min() > 0:
                found.update(found or self._polynomial(coefficients))
                return []
            step = -(-len(sums) // max(_FEWEST_BLOCKS, len(columns)))
            lowest = (start + int(sums[start : start + step].argmin()) for start in range(0, len(sums), step))
            return self._rows([kind for kind in lowest if sums[kind] < weights.denominator], columns)

        for solution in minimise(len(columns), separate):
            if found:
                return found
            if solution.weights is None:
                return self._distribution(cast(dict[int, int], solution.multipliers))
        if not found:
            raise Fault("the linear program ended with neither a polynomial nor a distribution")
        return found

    def _values(self, coefficients: NDArray[Any]) -> NDArray[Any]:
        """At each type of point, the polynomial that has these coefficients on every monomial of each type."""
        is_small = int(np.abs(coefficients).max()) << self._n < 2**63
        values = coefficients.astype(np.int64 if is_small else object)
        for size in ticking(self._sizes):  # each step takes the first axis, and puts it last
            values = (_krawtchouk(size) @ values.reshape(size + 1, -1)).T
        return values.ravel()

    def _rows(self, kinds: list[int], columns: NDArray[np.intp]) -> list[Row]:
        rows = np.outer(self._signs[kinds], np.ones(len(columns), np.int64))
        ones, degrees = (np.unravel_index(np.array(part, np.intp), self._shape) for part in (kinds, columns))
        for size, of_rows, of_columns in zip(self._sizes, ones, degrees, strict=True):
            rows *= _krawtchouk(size)[np.ix_(of_rows, of_columns)]
        return [Row(kind, row, 1) for kind, row in zip(kinds, rows, strict=True)]

    def _polynomial(self, coefficients: NDArray[Any]) -> Polynomial:
        signed = np.where(self._degrees % 2, -coefficients, coefficients).tolist()
        divisor, kinds = math.gcd(*signed), self._type_of.tolist()
        return {
            tuple(self._n - shift for shift in reversed(bits.members(monomial))): signed[kind] // divisor
            for monomial, kind in ticking(enumerate(kinds))
            if signed[kind]
        }

    def _distribution(self, masses: dict[int, int]) -> Distribution:
        scale = math.lcm(*(int(self._members[kind]) for kind in masses))
        shares = {kind: mass * scale // int(self._members[kind]) for kind, mass in masses.items()}
        return Distribution((point, shares.get(kind, 0)) for point, kind in enumerate(self._type_of.tolist()))


def _interchangeable(labels: Labels) -> list[list[int]]:
    """The groups of axes that can be swapped."""
    groups: list[list[int]] = []
    for axis in ticking(range(labels.ndim)):
        if group := next((group for group in groups if (labels == labels.swapaxes(axis, group[0])).all()), None):
            group.append(axis)
        else:
            groups.append([axis])
    return groups


@cache
def _krawtchouk(size: int) -> NDArray[np.int64]:
    """In row k and column d, the sum of all products of d of so many variables, when k of them are -1."""

    def entry(k: int, d: int) -> int:
        return sum((-1 if j % 2 else 1) * math.comb(k, j) * math.comb(size - k, d - j) for j in range(d + 1))

    return np.array([[entry(k, d) for d in range(size + 1)] for k in range(size + 1)])
