"""What the compiled searches share: their outcomes, and steps on words of 64 bits."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from verifier.model.compiling import inlined_kernel

Numbers = NDArray[np.int32]

FOUND, NONE, PAUSED = 0, 1, 2
EMPTY, ONE = np.uint64(0), np.uint64(1)
index = cast(Callable[[Any], int], np.intp)
"""Any integer as a signed word, which is what a kernel means by `int`."""


@inlined_kernel
def ones_in(word: np.uint64) -> int:
    """The number of set bits. The compiler knows this form, and makes one instruction of it."""
    word = word - (word >> ONE & np.uint64(0x5555555555555555))
    word = (word & np.uint64(0x3333333333333333)) + (word >> np.uint64(2) & np.uint64(0x3333333333333333))
    word = word + (word >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return index(word * np.uint64(0x0101010101010101) >> np.uint64(56))


@inlined_kernel
def lowest_in(word: np.uint64) -> int:
    """The position of the first set bit."""
    return ones_in(~word & (word - ONE))


@inlined_kernel
def bit_of(point: int) -> np.uint64:
    """The bit of a point, within the word `point >> 6`."""
    return ONE << np.uint64(point & 63)
