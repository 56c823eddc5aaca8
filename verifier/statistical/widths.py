"""The width that a class needs as a DNF or a CNF, where only its rows are known."""

from __future__ import annotations

from itertools import combinations

import numpy as np

from verifier.model import bits
from verifier.model.matrix import Matrix
from verifier.model.run import ticking


def least_width(matrix: Matrix, label: bool) -> int:
    """The least k for which every row, on the cube, is a k-DNF if `label` is true, or else a k-CNF.

    That is when, at each point with the label, the values of some k variables force it.
    """
    n, width = matrix.width.bit_length() - 1, 0
    for part in bits.chunks(len(matrix), matrix.width):
        labelled = (matrix.take(part).labels() == label).reshape(-1, *(2,) * n)
        while width < n:
            forced = np.zeros_like(labelled)
            for free in ticking(combinations(range(1, n + 1), n - width)):
                forced |= labelled.all(axis=free, keepdims=True)
            if (forced == labelled).all():
                break
            width += 1
    return width
