"""Gradient ascent, for the searches in which floats propose a factorisation."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Adam:
    """A point that moves by Kingma and Ba's rule: each coordinate's step is scaled by its recent gradients."""

    def __init__(self, rng: np.random.Generator, *shape: int) -> None:
        self.point = rng.uniform(-1, 1, shape).astype(np.float32)
        self._mean, self._square = np.zeros((2, *shape), np.float32)

    def move(self, gradient: Floats, rate: float) -> None:
        """One step uphill, of about `rate` in each coordinate."""
        self._mean += 0.2 * (gradient - self._mean)
        self._square += 0.05 * (gradient * gradient - self._square)
        self.point += rate * self._mean / (np.sqrt(self._square) + 1e-12)


def soft_maximum(values: Floats, axis: int | tuple[int, ...]) -> Floats:
    """Shares that sum to 1 along the axis, in proportion to the exponentials of the values."""
    shares: Floats = np.exp(np.maximum(-30, values - values.max(axis=axis, keepdims=True)))
    shares /= shares.sum(axis=axis, keepdims=True)
    return shares
