"""The Littlestone dimension: the depth of the deepest complete tree of points whose every path fits some concept."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from verifier.dimensions.vc import halvings
from verifier.model import bits, pacing
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend
from verifier.quantities.quantity import Quantity, maximum

if TYPE_CHECKING:
    from verifier.dimensions.forks import Forks


class LittlestoneDimension(Quantity[int]):
    """The depth of the deepest complete tree of points whose every path fits a concept. It is -1 for the empty class.

    Littlestone introduced it in 1988. What is found is a depth, for which the search can give a tree.
    """

    title = "the Littlestone dimension"

    @property
    def unknown(self) -> Result[int]:
        return Result(Bound(-1, Ground.DEFINITION), UNBOUNDED)

    @cached_property
    def _search(self) -> Littlestone:
        return Littlestone(self.matrix, by_samples=True)

    def narrow(self, run: Run) -> Iterator[Result[int]]:
        if not len(self.matrix):
            yield Result.exactly(-1, Ground.DEFINITION)
            return
        depths = self._search.depths(self._search.everything)
        yield from maximum(((depth, depth) for depth in depths), halvings(self.matrix))

    def evidence(self, result: Result[int]) -> Json:
        if result.found is None:
            return {}
        nodes = [self._search.tree(self._search.everything, result.found)]
        for node in nodes:
            nodes += [node.if_false, node.if_true] if isinstance(node, MistakeTree) else []
        return {"lower": [node.point + 1 if isinstance(node, MistakeTree) else 0 for node in nodes]}

    def witness(self, result: Result[int]) -> Json:
        if result.found is None:
            return {}
        return {"mistake_tree": self._named(self._search.tree(self._search.everything, result.found))}

    def _named(self, tree: MistakeTree | int) -> Json:
        if not isinstance(tree, MistakeTree):
            return {"concept": self.row_text(tree)}
        point = self.matrix.domain.name(tree.point)
        return {"point": point, "0": self._named(tree.if_false), "1": self._named(tree.if_true)}


@dataclass(frozen=True)
class MistakeTree:
    """A node of a mistake tree. A leaf is the row of a concept that fits the path to it."""

    point: int
    if_false: MistakeTree | int
    if_true: MistakeTree | int


class Littlestone:
    """The dimension of any set of rows, given as a bit mask. What one question finds out serves the next.

    The rows are distinct. Only if each set will be all the rows that fit some sample may `by_samples` be true, which
    lets a long search go over to its compiled form.
    """

    def __init__(self, matrix: Matrix, *, by_samples: bool = False) -> None:
        self._by_samples = by_samples
        self.everything = all_rows(matrix)
        self._columns = splitting_columns(matrix)
        self._forks: dict[tuple[int, int], int | None] = {}
        self._matrix, self._plain_steps = matrix, 0

    @cached_property
    def _compiled(self) -> Forks:
        from verifier.dimensions.forks import Forks

        return Forks(self._matrix, complete=True)

    def dimension(self, alive: int) -> int:
        """The Littlestone dimension of the rows in the bit mask, or -1 for none."""
        return max(self.depths(alive), default=-1)

    def depths(self, alive: int) -> Iterator[int]:
        """0, 1, 2, ... for as long as there is a tree that deep. Even splits come first, as in a greedy run."""
        depth = 0
        while self._reaches(alive, depth):
            yield depth
            depth += 1

    def tree(self, alive: int, depth: int) -> MistakeTree | int:
        """A complete mistake tree for the rows in the bit mask. `depth` is at most their dimension."""
        if not self._reaches(alive, depth):
            raise ValueError(f"these rows have no mistake tree of depth {depth}")
        point = self._fork(alive, depth) if depth else None
        if point is None:
            return bits.lowest(alive)
        true = alive & self._columns[point]
        return MistakeTree(point, self.tree(alive ^ true, depth - 1), self.tree(true, depth - 1))

    def _reaches(self, alive: int, depth: int) -> bool:
        return alive.bit_count() >> depth > 0 and (depth == 0 or self._fork(alive, depth) is not None)

    def _fork(self, alive: int, depth: int) -> int | None:
        """The root of a tree of this depth."""
        if (alive, depth) not in self._forks:
            if not self._by_samples or self._plain_steps < pacing.PLAIN_STEPS:
                spend(steps := 30 + 3 * len(self._columns), alive.bit_length())
                self._plain_steps += steps * (1 + alive.bit_length() // 800)
                self._forks[alive, depth] = self._find_fork(alive, depth)
            else:
                self._forks[alive, depth] = self._compiled.root(alive, depth)
        return self._forks[alive, depth]

    def _find_fork(self, alive: int, depth: int) -> int | None:
        size, leaves = alive.bit_count(), 1 << depth - 1
        splits = []
        for point, column in self._columns.items():
            ones = (true := alive & column).bit_count()
            if leaves <= ones <= size - leaves:
                splits.append((-ones, point, true) if 2 * ones <= size else (ones - size, point, alive ^ true))
        too_shallow: list[int] = []
        for _, point, smaller in sorted(splits):
            if any(smaller & known == smaller for known in too_shallow):
                continue
            if not self._reaches(smaller, depth - 1):
                too_shallow.append(smaller)
            elif self._reaches(alive ^ smaller, depth - 1):
                return point
        return None
