"""Positive whole multiples of vectors that add up to exactly 0. HiGHS picks the vectors, and FLINT the multiples."""

from __future__ import annotations

import math

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from verifier.solvers.lp_highs import cheapest_solution


def best_dependency(vectors: NDArray[np.int64], gains: NDArray[np.float64]) -> dict[int, int]:
    """Multiples, by row, whose mean gain seems the greatest. Empty if none was found with a gain above 0."""
    vectors = vectors[:, vectors.any(axis=0)]
    equations = np.vstack([vectors.T / np.abs(vectors).max(), np.ones(len(vectors))])
    shares = cheapest_solution(-gains, equations, np.append(np.zeros(vectors.shape[1]), 1))
    if shares is None or shares @ gains <= 0:
        return {}
    rows = np.flatnonzero(shares > 1e-11)
    kernel, dimension = fmpz_mat(vectors[rows].T.tolist()).nullspace()
    multiples = [int(kernel[place, 0]) for place in range(len(rows))]
    if dimension != 1 or min(multiples) < 0 < max(multiples):
        return {}
    divisor = math.gcd(*multiples)
    return {row: abs(multiple) // divisor for row, multiple in zip(rows.tolist(), multiples, strict=True) if multiple}
