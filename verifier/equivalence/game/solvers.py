"""The solvers of the query game, and what each of them can do.

Every game begins in the Python search, which alone gives moves as well as verdicts. If it lasts, the search hands its
subgames to the first solver in `SOLVERS` that can play them. No value depends on which one that is.

- A table of all samples, 64 to a word, takes up to 16 points and listed hypotheses. It needs no symmetry.
- A compiled search takes up to 64 points and 2^17 listed hypotheses. It uses no symmetry, so it takes only games with
  at most 16 symmetries.
- Only the Python search plays membership queries, or with every function as a hypothesis.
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
    membership: bool = False
    """Whether it can play with membership queries."""
    most_symmetries: float = math.inf
    """With more, the Python search is the faster, since it plays only one of each orbit of subgames."""
    steps_before: Callable[[Board], float] = lambda _: math.inf
    """How many subgames the Python search opens before it hands over: about what this solver's start costs."""
    least_bytes: Callable[[Board], int] = lambda _: 0
    """The memory without which it cannot start."""

    def can_play(self, board: Board, membership: bool) -> bool:
        """Whether the game is within this solver's limits."""
        hypotheses = math.inf if board.listed is None else len(board.listed)
        return (
            board.concepts.width <= self.most_points
            and hypotheses <= self.most_hypotheses
            and (self.membership or not membership)
        )

    def pays_off(self, board: Board, symmetry: bool) -> bool:
        """Whether it fits the memory limit, and beats a Python search that may use `symmetry`. This can take work."""
        if symmetry and self.most_symmetries < math.inf and board.group.order > self.most_symmetries:
            return False
        return memory.fits(self.least_bytes(board), memory.SOLVER_SHARE)

    def start(self, board: Board, membership: bool) -> Solver:
        """A new solver for a game that it can play."""
        options = {"membership": membership} if self.membership else {}
        solver: Solver = resolve_name(f"{__package__}.{self.solver}")(board.concepts, board.listed, **options)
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
        most_symmetries=16,
        steps_before=lambda _: 2**13,
        least_bytes=lambda _: memory.NUMBA_BYTES,
    ),
    Method("search", "search:Game", membership=True),
)
"""In order of preference. The last can play every game, and never hands over to itself."""


def methods_for(board: Board, membership: bool) -> list[Method]:
    """The methods that can play this game, the preferred one first."""
    return [method for method in SOLVERS if method.can_play(board, membership)]
