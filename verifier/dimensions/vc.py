"""The VC dimension."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from verifier.dimensions import cheap
from verifier.model import bits, pacing
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend, ticking
from verifier.quantities.quantity import Quantity, maximum

Points = tuple[int, ...]


class VcDimension(Quantity[Points]):
    """The size of the largest set of points on which the concepts take every labelling. It is -1 for the empty class.

    Vapnik and Chervonenkis introduced it in 1971.
    """

    title = "the VC dimension"

    @property
    def unknown(self) -> Result[Points]:
        return Result(Bound(-1, Ground.DEFINITION), UNBOUNDED)

    def narrow(self, run: Run) -> Iterator[Result[Points]]:
        if not len(self.matrix):
            yield Result.exactly(-1, Ground.DEFINITION)
            return
        yield from maximum(((len(points), points) for points in shattered_sets(self.matrix)), halvings(self.matrix))

    def evidence(self, result: Result[Points]) -> Json:
        return {} if result.found is None else {"lower": [point + 1 for point in result.found]}

    def witness(self, result: Result[Points]) -> Json:
        return {} if result.found is None else {"shattered": list(map(self.matrix.domain.name, result.found))}


def halvings(matrix: Matrix) -> int:
    """How often distinct points can split the rows in two at most, which bounds the VC and Littlestone dimensions."""
    return min(len(matrix).bit_length() - 1, len(splitting_columns(matrix)))


def shattered_sets(matrix: Matrix) -> Iterator[Points]:
    """A shattered set of each size, from 0 up to the dimension. The empty class shatters none."""
    columns = list(splitting_columns(matrix).items())
    if not len(matrix):
        return
    found: Points = ()
    yield found
    if cheap.is_tiny(matrix):
        yield from _larger_shattered_sets(found, partial(_shatter, [all_rows(matrix)], columns))
        return
    for found in _greedy_shattered_sets(all_rows(matrix), columns):
        yield found
    patience = pacing.Patience(pacing.PLAIN_STEPS)
    plain = _larger_shattered_sets(found, partial(_shatter, [all_rows(matrix)], columns))
    for found in patience.drive(plain):
        yield found
    if patience.ran_out:
        yield from _larger_shattered_sets(found, _CompiledSearch(matrix).shattered)


def _larger_shattered_sets(known: Points, shattered: Callable[[int], Points | None]) -> Iterator[Points]:
    size = len(known) + 1
    while (found := shattered(size)) is not None:
        yield found
        size += 1


class _CompiledSearch:
    def __init__(self, matrix: Matrix) -> None:
        from verifier.dimensions.symmetries import literal_orbits, on_splitting_points

        self._points, self._matrix = on_splitting_points(matrix)
        self._orbits = literal_orbits(self._matrix)[::2] >> 1

    def shattered(self, size: int) -> Points | None:
        """A shattered set of this size, from 1, if there is one."""
        from verifier.dimensions.kernels.shattering import advance

        matrix, ones = self._matrix, self._matrix.ones()
        if len(matrix) < 1 << size:
            return None
        even_enough = np.minimum(ones, len(matrix) - ones) >= 1 << size - 1
        chosen, candidates = np.zeros(size, np.intp), bits.pack(np.tile(even_enough, (size, 1)))
        order, cells = np.empty((size, len(matrix)), np.int32), np.zeros((1 << size, 2), np.int32)
        order[0], cells[1] = np.arange(len(matrix)), (0, len(matrix))
        rows = np.ascontiguousarray(matrix.rows)
        found, _ = pacing.run_kernel(partial(advance, rows, self._orbits, chosen, order, cells, candidates))
        return tuple(self._points[place] for place in chosen) if found else None


def _greedy_shattered_sets(rows: int, columns: list[tuple[int, int]]) -> Iterator[Points]:
    """Each adds to the last the point that splits its smallest cell most evenly, of those that split every cell."""
    cells, points = [rows], []
    columns = list(columns)
    while (size := cells[0].bit_count()) > 1:
        spend(20 + 2 * len(cells) + 8 * len(columns), rows.bit_length())
        columns.sort(key=lambda column: (-abs(2 * (cells[0] & column[1]).bit_count() - size), -column[0]))
        while columns and not all(0 != cell & columns[-1][1] != cell for cell in cells):
            columns.pop()
        if not columns:
            return
        point, true = columns.pop()
        cells = sorted(halved(cells, true), key=int.bit_count)
        points.append(point)
        yield tuple(sorted(points))


def halved(cells: list[int], column: int) -> list[int]:
    """The two parts of each set of rows. They take twice the memory, so the limit is watched on the way."""
    return [half for cell in ticking(cells) for half in (cell & column, cell & ~column)]


def vc_dimension(matrix: Matrix) -> int:
    """The size of the largest shattered set, or -1 for the empty class."""
    return max(map(len, shattered_sets(matrix)), default=-1)


def _shatter(cells: list[int], columns: list[tuple[int, int]], wanted: int) -> Points | None:
    """`wanted` of the points, shattered by each of the sets of rows in `cells`."""
    spend(20 + 2 * len(cells) + 8 * len(columns), cells[0].bit_length())
    half = 1 << wanted - 1
    cells.sort(key=int.bit_count)  # small cells rule out the most points
    for cell in cells:
        most = cell.bit_count() - half
        columns = [column for column in columns if half <= (cell & column[1]).bit_count() <= most]
        if len(columns) < wanted:
            return None
    if wanted == 1:
        return (columns[0][0],)
    for place, (point, column) in enumerate(columns[: len(columns) - wanted + 1]):
        false = ~column
        halves = [cell & column for cell in cells] + [cell & false for cell in cells]
        if (rest := _shatter(halves, columns[place + 1 :], wanted - 1)) is not None:
            return (point, *rest)
    return None
