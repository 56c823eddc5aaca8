"""The one way to compile a loop with Numba.

Kernels work on integers alone. Numba makes a float of a `uint64` that meets a signed integer, even the literal 0, and a
float drops the low bits of a mask. tests/model/test_compiling.py finds every kernel and looks for that.

Numba renews its cache by the date of a kernel's own file. After changing a kernel that another file calls, delete the
`__pycache__` folders, or the caller keeps the old code.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, *, inline: bool = False) -> Function:
    """The function, compiled on its first call. The machine code is kept for later runs if a folder can be written."""
    try:
        compiled = njit(cache=True, forceinline=inline)(function)
    except RuntimeError:  # Numba found no folder for its cache
        compiled = njit(forceinline=inline)(function)
    return cast(Function, compiled)


def inlined_kernel(function: Function) -> Function:
    """A kernel whose code is copied into each kernel that calls it."""
    return kernel(function, inline=True)
