"""How far linear forms reach over a polytope. HiGHS suggests, and integers prove."""

from __future__ import annotations

import highspy
import numpy as np
from numpy.typing import NDArray

_SCALE = 2**30


class Extremes:
    """The vectors w with rows · w ≥ bounds and no entry above `largest` in size."""

    def __init__(self, rows: NDArray[np.int64], bounds: NDArray[np.int64], largest: int) -> None:
        self._rows, self._bounds, self._largest = rows.astype(object), bounds.astype(object), largest
        count, columns = rows.shape
        self._columns = np.arange(columns, dtype=np.int32)
        self._solver = highspy.Highs()
        self._solver.setOptionValue("output_flag", False)
        self._solver.addVars(columns, np.full(columns, -float(largest)), np.full(columns, float(largest)))
        starts, places = np.arange(count, dtype=np.int32) * columns, np.tile(self._columns, count)
        lower, upper = bounds.astype(float), np.full(count, np.inf)
        self._solver.addRows(count, lower, upper, rows.size, starts, places, rows.ravel().astype(float))

    def least(self, form: NDArray[np.int64]) -> tuple[int, NDArray[np.float64]]:
        """A proved lower bound on form · w over the integer vectors, and a vertex that nearly reaches it.

        For any y ≥ 0, form · w ≥ y · bounds - largest · |form - y · rows|, with the sum of absolute values as norm.
        """
        self._solver.changeColsCost(len(form), self._columns, form.astype(float))
        self._solver.run()
        solution = self._solver.getSolution()
        duals = np.array([max(0, int(y * _SCALE)) for y in np.nan_to_num(solution.row_dual)], object)
        used = np.flatnonzero(duals)
        rest = form.astype(object) * _SCALE - duals[used] @ self._rows[used]
        scaled = int(duals[used] @ self._bounds[used]) - self._largest * int(abs(rest).sum())
        return -(-scaled // _SCALE), np.array(solution.col_value)
