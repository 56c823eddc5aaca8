"""Self-directed learning: the learner chooses each point, and predicts its label."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from verifier.dimensions.trees import Node, grown, named_tree, numbered_tree, splits
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.errors import Fault
from verifier.model.literals import all_rows, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend
from verifier.quantities.quantity import Quantity


class SelfDirectedMistakes(Quantity[None]):
    """The fewest mistakes of a learner that chooses the order of the points as it goes."""

    title = "the number of self-directed mistakes"

    @cached_property
    def _search(self) -> SelfDirected:
        return SelfDirected(self.matrix)

    def narrow(self, run: Run) -> Iterator[Result[None]]:
        upper = Bound(max(0, len(self.matrix).bit_length() - 1), Ground.ARGUMENT)
        mistakes = 0
        while True:
            lower = Bound(mistakes, Ground.EXHAUSTION if mistakes else Ground.DEFINITION)
            yield Result(lower, upper)
            if self._search.is_enough(all_rows(self.matrix), mistakes):
                yield Result(lower, Bound(mistakes, Ground.WITNESS))
                return
            mistakes += 1

    def strategy(self, result: Result[None]) -> tuple[list[Node], dict[int, bool]]:
        """A tree that keeps to the upper bound, and the label that it predicts for each set of concepts."""
        mistakes = min(result.upper.value, len(self.matrix).bit_length())
        return self._search.strategy(all_rows(self.matrix), int(mistakes))

    def evidence(self, result: Result[None]) -> Json:
        return {"upper": numbered_tree(self.strategy(result)[0])}

    def witness(self, result: Result[None]) -> Json:
        tree, predictions = self.strategy(result)
        nodes = named_tree(self, tree)
        for named, node in zip(nodes, tree, strict=True):
            if node.point is not None:
                named["predict"] = int(predictions[node.alive])
        return {"decision_tree": nodes}


class SelfDirected:
    """The search, on sets of rows as bit masks.

    With k mistakes to spend, a label is safe to bet against if its concepts take only k - 1. A strategy also serves
    every subclass, so a safe bet never hurts, and there is no need to try them in other orders.
    """

    def __init__(self, matrix: Matrix) -> None:
        self._columns = splitting_columns(matrix)
        self._known: dict[tuple[int, int], bool] = {}

    def is_enough(self, alive: int, mistakes: int) -> bool:
        """Whether the concepts can be learnt with so many mistakes."""
        if alive.bit_count() < 2 << mistakes:  # predicting as most of them do halves them at each mistake
            return True
        if not mistakes:
            return False
        if (alive, mistakes) not in self._known:
            self._known[alive, mistakes] = self._peels(alive, mistakes)
        return self._known[alive, mistakes]

    def _peels(self, alive: int, mistakes: int) -> bool:
        before = 0
        while alive != before:
            before = alive
            for _, side in self._sides(alive):
                spend(10, alive.bit_length())
                if side & alive not in (0, alive) and self.is_enough(side & alive, mistakes - 1):
                    alive &= ~side
                    if alive.bit_count() < 2 << mistakes:
                        return True
        return False

    def _sides(self, alive: int) -> list[tuple[int, int]]:
        """The concepts with each label of each point that divides them, the fewest first."""
        ways = splits(alive, self._columns)
        return [(x, alive ^ larger) for _, x, larger in reversed(ways)] + [(x, larger) for _, x, larger in ways]

    def strategy(self, everything: int, mistakes: int) -> tuple[list[Node], dict[int, bool]]:
        """A tree with its predictions. So many mistakes must be enough."""
        if not self.is_enough(everything, mistakes):
            raise Fault(f"no learner makes only {mistakes} mistakes")
        allowed, predictions = {everything: mistakes}, {}

        def choose(alive: int) -> int:
            left = allowed[alive]
            point, side = next(each for each in self._sides(alive) if self.is_enough(each[1], left - 1))
            allowed[side], allowed[alive ^ side] = left - 1, left
            predictions[alive] = not side & self._columns[point]
            return point

        return list(grown(everything, self._columns, choose)), predictions
