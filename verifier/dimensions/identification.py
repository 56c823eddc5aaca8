"""The fewest membership queries that leave one concept: the least depth of a decision tree for distinct rows."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from verifier.dimensions import cheap
from verifier.dimensions.hitting import hitting_set
from verifier.dimensions.trees import Node, Split, evenest_point, grown, named_tree, numbered_tree, recursively, splits
from verifier.model import bits, pacing
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, splitting_columns
from verifier.model.logarithms import ceil_log2
from verifier.model.matrix import Matrix
from verifier.model.numbers import Value
from verifier.model.run import Run, spend
from verifier.quantities.quantity import Quantity

if TYPE_CHECKING:
    from verifier.dimensions.forks import Forks

_DEEPEST_COMPILED = 62


class MembershipQueries(Quantity[None]):
    """The fewest membership queries that always leave at most one concept."""

    title = "the number of membership queries"

    @cached_property
    def _search(self) -> DecisionTrees:
        return DecisionTrees(self.matrix)

    def narrow(self, run: Run) -> Iterator[Result[None]]:
        return self._search.bounds()

    def evidence(self, result: Result[None]) -> Json:
        return {"upper": numbered_tree(self._search.tree_within(result.upper.value))}

    def witness(self, result: Result[None]) -> Json:
        return {"decision_tree": named_tree(self, self._search.tree_within(result.upper.value))}


class DecisionTrees:
    """The search for a shallowest decision tree. A set of concepts is a bit mask of rows."""

    def __init__(self, matrix: Matrix) -> None:
        self.everything = all_rows(matrix)
        self.columns = splitting_columns(matrix)
        self._matrix = matrix
        self._too_few: dict[int, int] = {}
        self._enough: dict[int, tuple[int, int]] = {}
        """A number of queries, and the point to ask first."""
        self._plain_steps = 0

    @cached_property
    def _compiled(self) -> Forks:
        from verifier.dimensions.forks import Forks

        return Forks(self._matrix, complete=False)

    def bounds(self) -> Iterator[Result[None]]:
        """Ever closer bounds on the least depth, until they meet."""
        size = len(self._matrix)
        lower = Bound(ceil_log2(size), Ground.ARGUMENT)
        yield Result(lower, Bound(min(max(0, size - 1), len(self.columns)), Ground.ARGUMENT))
        # Until the search has run, `tree` is the greedy one.
        upper = self._depth() if cheap.is_tiny(self._matrix) else cheap.greedy_depth(self._matrix)
        if lower.value < upper and not cheap.is_tiny(self._matrix):  # each neighbour of a concept takes a query
            lower = Bound(max(lower.value, int(cheap.degrees(self._matrix).max())), Ground.ARGUMENT)
        yield Result(lower, Bound(upper, Ground.WITNESS))
        while (queries := int(lower.value)) < upper:
            if recursively(self._try, self.everything, queries):
                upper = queries
            else:
                lower = Bound(queries + 1, Ground.EXHAUSTION)
            yield Result(lower, Bound(upper, Ground.WITNESS))

    def tree(self) -> Iterator[Node]:
        """The best tree known, level by level."""
        return grown(self.everything, self.columns, self._first_point)

    def tree_within(self, depth: Value) -> list[Node]:
        """A tree that is no deeper than an upper bound, though another search may have found that."""
        if (tree := list(self.tree())) and tree[-1].depth > depth:
            recursively(self._try, self.everything, int(depth))
            return list(self.tree())
        return tree

    def _first_point(self, alive: int) -> int:
        return self._enough[alive][1] if alive in self._enough else evenest_point(alive, self.columns)

    def _depth(self) -> int:
        return max((depth for depth, _, _ in self.tree()), default=0)

    def _try(self, alive: int, queries: int) -> Generator[tuple[int, int], bool, bool]:
        """Whether the queries are enough. It yields the same question about smaller sets."""
        spend(20, len(self._matrix))
        if alive.bit_count() <= queries + 1 or (alive in self._enough and self._enough[alive][0] <= queries):
            return True
        if self._too_few.get(alive, -1) >= queries:
            return False
        ways = splits(alive, self.columns)
        if len(ways) <= queries:
            return True
        self._plain_steps += 5 * len(self.columns) * (1 + len(self._matrix) // 800)
        for size, point, larger in self._worth_trying(alive, ways, queries):
            if ceil_log2(size) >= queries:
                break
            if (yield larger, queries - 1) and (yield alive ^ larger, queries - 1):
                self._enough[alive] = queries, point
                return True
        self._too_few[alive] = queries
        return False

    def _worth_trying(self, alive: int, ways: list[Split], queries: int) -> list[Split]:
        """Some of the splits. If any starts a tree that is shallow enough, one of these does."""
        size = alive.bit_count()
        if sum(size - larger for larger, _, _ in ways[:queries]) < size - 1:
            return []
        if 8 * size <= 1 << queries and self._majority_outlasts(alive, queries):  # else the sizes prune well enough
            return []
        if self._plain_steps < pacing.PLAIN_STEPS or queries > _DEEPEST_COMPILED:
            return ways
        if (point := self._compiled.root(alive, queries)) is None:
            return []
        return splits(alive, {point: self.columns[point]})

    def _majority_outlasts(self, alive: int, queries: int) -> bool:
        """Whether answering as most of the concepts do always leaves two."""
        concepts = self._matrix.take(bits.labels_of(alive, len(self._matrix)))
        spend(500 + concepts.rows.size)
        self._plain_steps += 3000
        majority = bits.from_tables([cheap.majority(concepts)], concepts.width)
        return hitting_set(concepts.rows ^ majority, queries, spare=1) is None
