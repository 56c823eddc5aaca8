"""Exactly uniform members of a polytope of integer vectors, by rejection from a cube or a simplex around it.

A sample leaves a thin cone of weights, which fills almost none of any box. It fills a fair part of a simplex: d of its
own rows, whose slacks t fix the vector, and a cap c · t ≤ C. Floats only choose the rows and c. Integers prove C.
"""

from __future__ import annotations

import math
from fractions import Fraction
from random import Random
from typing import NamedTuple

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from verifier.families.base import Representation
from verifier.families.urns import REPRESENTATIONS, Polytope, Urn
from verifier.model.bits import Indices
from verifier.model.run import tick
from verifier.solvers.lp_extremes import Extremes

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_MOST_TIGHTENINGS, _SWAPS_PER_TIGHTENING, _CAPS_PER_SWAP = 8, 3, 3
_ROWS_TO_TRY, _ROWS_AT_ONCE, _REWEIGHINGS = 24, 8, 12
_RESOLUTION = 2**20


class _Simplex(NamedTuple):
    """The slacks t ≥ 0 of some rows, with costs · t ≤ cap."""

    rows: Indices
    costs: Integers
    cap: int

    @property
    def span(self) -> int:
        """The gaps between d distinct numbers below this, divided by the costs, reach each t equally often."""
        return self.cap + int(self.costs.sum())

    @property
    def volume(self) -> Fraction:
        """One over the chance that d random numbers below `span` give any one t."""
        d = len(self.rows)
        return Fraction(self.span**d, math.factorial(d) * math.prod(self.costs.tolist()))


def _fullest(slacks: Floats) -> Floats:
    """For each matrix with a row for each vertex, a mixture of its rows whose entries have nearly the largest product.

    The least simplex on those slacks touches the polytope there, and its volume is in proportion to that product.
    """
    weights = np.full((len(slacks), 1, slacks.shape[1]), 1 / slacks.shape[1])
    for _ in range(_REWEIGHINGS):
        weights *= (slacks @ (1 / (weights @ slacks)).mT).mT ** 2
        weights /= weights.sum(axis=2, keepdims=True)
    mixtures: Floats = (weights @ slacks)[:, 0]
    return mixtures


class LatticeUrn(Urn):
    """The members of a polytope."""

    measure = REPRESENTATIONS
    gaps = True
    blanks_per_member = 200

    def __init__(self, polytope: Polytope) -> None:
        self._polytope, d = polytope, polytope.dimension
        axes = np.eye(d, dtype=np.int64)
        self._rows = np.vstack([np.array(polytope.rows, np.int64).reshape(-1, d), axes, -axes])
        self._bounds = np.array(polytope.bounds + [-polytope.largest] * 2 * d, np.int64)
        self._steps = np.array([polytope.step] * len(polytope.rows) + [1] * 2 * d, np.int64)
        self._extremes = Extremes(self._rows, self._bounds, polytope.largest)
        self._vertices: list[Floats] = []
        self._simplex: _Simplex | None = None
        self._tightenings = 0
        self.size = (2 * polytope.largest + 1) ** d

    def _vectors(self, count: int, generator: np.random.Generator) -> tuple[Indices, Integers]:
        """The places of the tickets that are integer vectors, and those vectors."""
        largest, d = self._polytope.largest, self._polytope.dimension
        if (simplex := self._simplex) is None:
            return np.arange(count), generator.integers(-largest, largest, (count, d), endpoint=True)
        marks = np.sort(generator.integers(simplex.span, size=(count, d)), axis=1)
        gaps = np.diff(marks, axis=1, prepend=-1) - 1
        rows, steps, bounds = (part[simplex.rows] for part in (self._rows, self._steps, self._bounds))
        inverse, denominator = fmpz_mat(rows.tolist()).inv().numer_denom()
        scaled = (gaps // simplex.costs * steps + bounds) @ np.array([[*map(int, row)] for row in inverse.tolist()]).T
        vectors, fractions = np.divmod(scaled, int(denominator)) if denominator != 1 else (scaled, 0 * scaled)
        places = np.flatnonzero((gaps >= 0).all(axis=1) & ~fractions.any(axis=1))
        return places, vectors[places]

    def tickets(self, count: int, rng: Random) -> dict[int, Representation]:
        places, vectors = self._vectors(count, np.random.default_rng(rng.getrandbits(64)))
        for stop in range(len(self._rows), 0, -_ROWS_AT_ONCE):  # the latest rows cut off most
            part = slice(max(0, stop - _ROWS_AT_ONCE), stop)
            inside = (vectors @ self._rows[part].T >= self._bounds[part]).all(axis=1)
            places, vectors = places[inside], vectors[inside]
        kept = self._simplex.volume / self.size if self._simplex else Fraction(1)  # so that each has 1/size exactly
        return {
            place: member
            for place, vector in zip(places.tolist(), vectors.tolist(), strict=True)
            if rng.randrange(kept.denominator) < kept.numerator and (member := self._polytope.member(vector))
        }

    def _slacks(self) -> Floats:
        """Of each row at each known vertex, with half a step for the width of a lattice point."""
        slacks: Floats = np.maximum(np.array(self._vertices) @ self._rows.T - self._bounds, 0) / self._steps + 0.5
        return slacks

    def _capped(self, rows: Indices) -> _Simplex:
        """A simplex on these rows. The vertex that touches its cap becomes known."""
        (touching,) = _fullest(self._slacks()[None, :, rows])
        factors = np.ceil(_RESOLUTION / touching / self._steps[rows]).astype(np.int64)
        least, vertex = self._extremes.least(-factors @ self._rows[rows])
        self._vertices.append(vertex)
        return _Simplex(rows, factors * self._steps[rows], max(0, -least - int(factors @ self._bounds[rows])))

    def _first_rows(self) -> Indices:
        axes = np.eye(self._polytope.dimension, dtype=np.int64)
        self._vertices += [self._extremes.least(form)[1] for form in np.vstack([axes, -axes])]
        chosen: list[int] = []
        for row in np.argsort(self._slacks().mean(axis=0)).tolist():
            if len(chosen) < len(axes) and np.linalg.matrix_rank(self._rows[[*chosen, row]]) > len(chosen):
                chosen.append(row)
        return np.array(chosen)

    def _swapped(self, rows: Indices) -> Indices:
        """The independent rows, with at most one exchanged, that seem to give the least simplex."""
        slacks = self._slacks()
        tight = np.argsort(slacks.mean(axis=0))[:_ROWS_TO_TRY]
        new, old = np.nonzero(abs(self._rows[tight] @ np.linalg.inv(self._rows[rows])) > 1e-6)
        options = np.tile(rows, (len(new) + 1, 1))
        options[np.arange(len(new)), old] = tight[new]
        best: Indices = options[np.log(_fullest(slacks.T[options].mT)).sum(axis=1).argmin()]
        return best

    def tighten(self) -> bool:
        if self._tightenings == _MOST_TIGHTENINGS:
            return False
        if not self._tightenings:
            self._chosen = self._first_rows()
        self._tightenings += 1
        for _ in range(_SWAPS_PER_TIGHTENING):
            tick()
            for _ in range(_CAPS_PER_SWAP):
                if (simplex := self._capped(self._chosen)).volume < self.size:
                    self._simplex, self.size = simplex, math.ceil(simplex.volume)
            self._chosen = self._swapped(self._chosen)
        return True
