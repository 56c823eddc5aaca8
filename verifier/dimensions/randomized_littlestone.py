"""The randomized Littlestone dimension."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from verifier.dimensions.trees import Node, evenest_point, grown, named_tree, numbered_tree, recursively, splits
from verifier.model.bounds import ZERO, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, splitting_columns
from verifier.model.run import Run, spend
from verifier.quantities.quantity import Quantity


class RandomizedLittlestoneDimension(Quantity[list[Node]]):
    """Half the greatest expected depth of a decision tree for the concepts, when each label is a fair coin.

    So it is 0 for one concept, and otherwise the most, over points that split V, of (1 + R(V₀) + R(V₁)) / 2.
    """

    title = "the randomized Littlestone dimension"

    def narrow(self, run: Run) -> Iterator[Result[list[Node]]]:
        everything, columns = all_rows(self.matrix), splitting_columns(self.matrix)
        upper = Bound(most_for(max(1, len(self.matrix))), Ground.ARGUMENT)
        yield Result(ZERO, upper)
        tree = list(grown(everything, columns, lambda alive: evenest_point(alive, columns)))
        greedy = sum((Fraction(1, 2 << node.depth) for node in tree if node.point is not None), Fraction(0))
        yield Result(Bound(greedy, Ground.WITNESS), upper, tree)
        if greedy < upper.value:
            search = _Search(columns)
            value = recursively(search.value, everything)
            tree = list(grown(everything, columns, search.first_point))
            yield Result(Bound(value, Ground.WITNESS), Bound(value, Ground.EXHAUSTION), tree)

    def evidence(self, result: Result[list[Node]]) -> Json:
        return {} if result.found is None else {"lower": numbered_tree(result.found)}

    def witness(self, result: Result[list[Node]]) -> Json:
        return {} if result.found is None else {"decision_tree": named_tree(self, result.found)}


@lru_cache(maxsize=2**12)
def most_for(size: int) -> Fraction:
    """The most that so many concepts can have: half of log₂ `size`, interpolated linearly between powers of 2.

    That function is concave, and grows by 1/2 when the size doubles. So no split gives more than the even one.
    """
    depth = size.bit_length() - 1
    return (depth - 1 + Fraction(size, 1 << depth)) / 2


class _Search:
    def __init__(self, columns: Mapping[int, int]) -> None:
        self._columns = columns
        self._best: dict[int, tuple[Fraction, int]] = {}

    def first_point(self, alive: int) -> int:
        return self._best[alive][1] if alive in self._best else evenest_point(alive, self._columns)

    def value(self, alive: int) -> Generator[tuple[int], Fraction, Fraction]:
        """The dimension of a set of rows. It yields the smaller sets whose dimensions it needs."""
        if (size := alive.bit_count()) <= 3:
            return most_for(size)
        if alive not in self._best:
            ways = splits(alive, self._columns)
            if ways[0][0] == size - 1:  # every tree is a path
                return 1 - Fraction(1, 1 << size - 1)
            best = Fraction(0), ways[0][1]
            for larger_size, point, larger in ways:
                spend(250)
                to_beat = 2 * best[0] - 1 - most_for(larger_size)
                if most_for(size - larger_size) <= to_beat:
                    break
                if (of_smaller := (yield (alive ^ larger,))) > to_beat:
                    best = max(best, ((1 + of_smaller + (yield (larger,))) / 2, point))
            self._best[alive] = best
        return self._best[alive][0]
