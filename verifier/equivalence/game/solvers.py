"""The solvers of the query game, and what each of them can do.

Every game begins in the Python search, which alone gives moves as well as verdicts. If it lasts, the search hands its
subgames to the first solver in `SOLVERS` that can play them. No value depends on which one that is.

- A table of all samples, 64 to a word, takes up to 16 points and listed hypotheses. It needs no symmetry.
- A compiled search takes up to 64 points and 2^17 listed hypotheses, and shares its bounds within each orbit.
- All three play membership queries. Only the Python search plays with every function as a hypothesis.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Protocol

from verifier.equivalence.game import memory, table
from verifier.equivalence.game.board import Board


class Solver(Protocol):
    """Decides the subgames of one game, and remembers what it has learnt from one to the next."""

    def enough(self, alive: int, queries: int) -> Generator[None, None, bool]:
        """Whether so many queries identify each concept in `alive`. It pauses now and then, by yielding.

        `alive` is a mask of rows: all the concepts that fit some sample, at least one, each of them a hypothesis.
        """


@dataclass(frozen=True)
class Method:
    """A kind of solver: which games it can play, and when it is worth its start."""

    name: str
    solver: str
    """Its class, as "module:Class" in this package. That is imported only when a game needs it."""
    most_points: float = math.inf
    most_hypotheses: float = math.inf
    """Infinite if they need not be listed at all, so that they may be all functions."""
    takes_group: bool = False
    """Whether it is given the symmetries of the game."""
    steps_before: Callable[[Board], float] = lambda _: math.inf
    """How many subgames the Python search opens before it hands over: about what this solver's start costs."""
    least_bytes: Callable[[Board], int] = lambda _: 0
    """The memory without which it cannot start."""

    def can_play(self, board: Board) -> bool:
        """Whether the game is within this solver's limits."""
        hypotheses = math.inf if board.listed is None else len(board.listed)
        return board.concepts.width <= self.most_points and hypotheses <= self.most_hypotheses

    def fits(self, board: Board) -> bool:
        """Whether it can start within the memory limit."""
        return memory.fits(self.least_bytes(board), memory.SOLVER_SHARE)

    def start(self, board: Board, membership: bool, symmetry: bool = True) -> Solver:
        """A new solver for a game that it can play."""
        kind = resolve_name(f"{__package__}.{self.solver}")
        options = {"group": board.group} if self.takes_group and symmetry else {}
        solver: Solver = kind(board.concepts, board.listed, membership=membership, **options)
        return solver


SOLVERS = (
    Method(
        "table",
        "table:SampleTable",
        most_points=16,
        most_hypotheses=2**16,
        steps_before=lambda board: 2**7 + table.words_per_query(board) // 2**10,
        least_bytes=table.most_bytes,
    ),
    Method(
        "compiled",
        "kernel:Kernel",
        most_points=64,
        most_hypotheses=2**17,
        takes_group=True,
        steps_before=lambda _: 2**12,
        least_bytes=lambda _: memory.NUMBA_BYTES,
    ),
    Method("search", "search:Game"),
)
"""In order of preference. The last can play every game, and never hands over to itself."""


def methods_for(board: Board) -> list[Method]:
    """The methods that can play this game, the preferred one first."""
    return [method for method in SOLVERS if method.can_play(board)]
