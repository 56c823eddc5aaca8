"""The simplex method in exact arithmetic, on python-flint.

It walks on the dual program, max y·b with y ≥ 0 and |yA| at most the cost in every column. There y = 0 is feasible and
a new row spoils nothing, so there is no first phase and every step proves a bound.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from verifier.model.run import tick
from verifier.solvers.lp_rows import Corner, Rows, Scaled, Separator, Solution


class _Variable(NamedTuple):
    """Of the dual: with sign 0 a row's multiplier, otherwise the slack of sign · (yA)_j ≤ cost_j."""

    sign: int
    position: int


def _matrix(entries: NDArray[Any]) -> Any:
    return fmpz_mat(*entries.shape, entries.ravel().tolist())


def _times(matrix: Any, vector: Sequence[int]) -> list[int]:
    return list(map(int, (matrix * fmpz_mat(len(vector), 1, list(vector))).entries()))


def _solve(matrix: Any, vector: Sequence[int]) -> Scaled:
    """Raises `ZeroDivisionError` if the matrix is singular."""
    tick()
    numerators, denominator = matrix.solve(fmpz_mat(len(vector), 1, list(vector))).numer_denom()
    return Scaled(list(map(int, numerators.entries())), int(denominator))


class Vertex:
    """A corner, solved."""

    def __init__(self, rows: Rows, corner: Corner) -> None:
        self._rows = rows
        self.corner = corner
        self._tight = sorted(corner.rows)
        self._signs = dict(sorted(corner.weights))
        self._free = list(self._signs)
        square = _matrix(rows.coefficients[self._tight][:, self._free])
        self._transposed = square.transpose()
        self._columns = _matrix(rows.coefficients[self._tight].T)
        self._multipliers = _solve(self._transposed, [sign * rows.costs[j] for j, sign in self._signs.items()])
        self._loads = _times(self._columns, self._multipliers.numerators)
        numerators, denominator = _solve(square, [rows.bounds[row] for row in self._tight])
        by_column = dict(zip(self._free, numerators, strict=True))
        self.weights = Scaled([by_column.get(column, 0) for column in range(len(self._loads))], denominator)

    @property
    def is_feasible(self) -> bool:
        amounts, denominator = self._multipliers
        loads = zip(self._loads, self._rows.costs, strict=True)
        return min(amounts, default=0) >= 0 and all(abs(load) <= cost * denominator for load, cost in loads)

    def solution(self) -> Solution:
        return self._rows.solution(self.weights, zip(self._tight, self._multipliers.numerators, strict=True))

    def gains(self) -> dict[_Variable, int]:
        """The variables that improve the dual: violated rows, and weights of the wrong sign."""
        weights, denominator = self.weights
        sums = _times(_matrix(self._rows.coefficients[:, self._free]), [weights[column] for column in self._free])
        gains = {_Variable(0, row): bound * denominator - sums[row] for row, bound in enumerate(self._rows.bounds)}
        gains |= {_Variable(sign, column): -sign * weights[column] for column, sign in self._signs.items()}
        return {variable: gain for variable, gain in gains.items() if gain > 0}

    def pivot(self, entering: _Variable) -> Corner | Solution:
        """The next corner, or the proof that no weights exist if nothing stops the variable from growing."""
        if entering.sign:
            push = [entering.sign * (column == entering.position) for column in range(len(self._loads))]
        else:
            push = self._rows.coefficients[entering.position].tolist()
        amounts, scale = _solve(self._transposed, [-push[column] for column in self._free])
        changes = dict(zip(self._tight, amounts, strict=True))
        drifts = _times(self._columns, amounts)
        if not entering.sign:
            changes[entering.position] = scale
            drifts = [drift + scale * pushed for drift, pushed in zip(drifts, push, strict=True)]
        stops = list(self._stops(changes, drifts))
        if not stops:
            return self._rows.solution(None, changes.items())
        return _toggled(_toggled(self.corner, entering), min(stops)[1])

    def _stops(self, changes: dict[int, int], drifts: list[int]) -> Iterator[tuple[Fraction, _Variable]]:
        """How far the move goes before each variable reaches 0."""
        amounts, denominator = self._multipliers
        for row, amount in zip(self._tight, amounts, strict=True):
            if changes[row] < 0:
                yield Fraction(amount, -changes[row]), _Variable(0, row)
        for column, drift in enumerate(drifts):
            if drift:
                sign = 1 if drift > 0 else -1
                room = self._rows.costs[column] * denominator - sign * self._loads[column]
                yield Fraction(room, abs(drift)), _Variable(sign, column)


def _toggled(corner: Corner, variable: _Variable) -> Corner:
    if variable.sign:
        return Corner(corner.rows, corner.weights ^ {(variable.position, variable.sign)})
    return Corner(corner.rows ^ {variable.position}, corner.weights)


def _start(rows: Rows, proposals: Iterable[Corner]) -> Vertex:
    for corner in proposals:
        if len(corner.rows) == len(corner.weights) == len(dict(corner.weights)):
            try:
                vertex = Vertex(rows, corner)
            except ZeroDivisionError:
                continue
            if vertex.is_feasible:
                return vertex
    return Vertex(rows, Corner())


def pivoting(rows: Rows, separate: Separator, proposals: Iterable[Corner]) -> Iterator[Solution]:
    """A solution per pivot, up to the optimum, from the first proposal that is exactly feasible."""
    vertex = _start(rows, proposals)
    seen: set[Corner] = set()
    cycled = False
    while True:
        yield vertex.solution()
        gains = vertex.gains()
        if not gains and rows.add(separate(vertex.weights)):
            gains = vertex.gains()
        if not gains:
            return
        # The greatest gain is quick but can cycle. Bland's rule, the least variable, cannot.
        cycled = cycled or vertex.corner in seen
        seen.add(vertex.corner)
        outcome = vertex.pivot(min(gains) if cycled else max(gains, key=gains.__getitem__))
        if isinstance(outcome, Solution):
            yield outcome
            return
        vertex = Vertex(rows, outcome)


def contradiction(rows: Rows, suspects: list[int]) -> Solution | None:
    """The proof that no weights exist, if these rows have just one dependency and it shows that."""
    tick()
    kernel, dimension = _matrix(np.ascontiguousarray(rows.coefficients[suspects].T)).nullspace()
    if dimension != 1:
        return None
    amounts = [int(kernel[place, 0]) for place in range(len(suspects))]
    if min(amounts) < 0 < max(amounts):
        return None
    multipliers = [(row, abs(amount)) for row, amount in zip(suspects, amounts, strict=True)]
    demanded = sum(amount * rows.bounds[row] for row, amount in multipliers)
    return rows.solution(None, multipliers) if demanded > 0 else None
