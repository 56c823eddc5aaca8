"""The points that weights on the default basis get most wrong, as shortest paths in the concept's decision diagram.

Among the points of one label, the sum is least if every variable votes against that label, and it grows by 2|w_j| for
each variable that does not. So those are the lengths of the edges, and a variable that a path skips costs nothing.
For a voting rule the nodes are partial sums, and this is the recursion of the knapsack problem.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.encodings.diagram import Diagram
from verifier.encodings.formula import FALSE, TRUE
from verifier.margins.constraints import Constraints, Group
from verifier.model import bits
from verifier.model.bits import Indices, Labels
from verifier.model.run import tick, ticking
from verifier.solvers.lp_rows import Row, Scaled

_MOST_DETOURS = 64
"""Rows that one pass gives, for each label."""


class _Level(NamedTuple):
    """The nodes that test one variable."""

    variable: int
    nodes: slice
    children: Indices
    """A row for each value of the variable."""


class _Graph:
    """A diagram in arrays. Nodes 0 and 1 are the labels, and the rest are numbered upwards, level by level."""

    def __init__(self, diagram: Diagram) -> None:
        by_variable: dict[int, list[int]] = defaultdict(list)
        below: dict[int, set[int]] = defaultdict(set)
        for literal, (variable, *children) in diagram.tests.items():
            by_variable[variable].append(literal)
            below[variable].update(diagram.tests[child].variable for child in children if abs(child) != TRUE)
        numbers = {FALSE: 0, TRUE: 1}
        self.levels: list[_Level] = []
        self.variables = np.zeros(len(diagram.tests) + 2, np.intp)
        for variable in ticking(TopologicalSorter(below).static_order()):
            start, tests = len(numbers), [diagram.tests[literal] for literal in by_variable[variable]]
            numbers.update((literal, number) for number, literal in enumerate(by_variable[variable], start))
            targets = np.array([[numbers[test.zero] for test in tests], [numbers[test.one] for test in tests]])
            self.levels.append(_Level(variable, slice(start, len(numbers)), targets))
            self.variables[start : len(numbers)] = variable
        self.root, self.size = numbers[diagram.root], len(numbers)
        self.children = np.hstack([[[0, 1], [0, 1]], *(level.children for level in self.levels)])


class _Pass:
    """The shortest paths to one label, under some weights."""

    def __init__(self, graph: _Graph, weights: Sequence[int], label: int) -> None:
        tick()
        self._graph, total = graph, sum(map(abs, weights))
        self._too_long = 2 * total + 1
        signed = np.array(weights, np.int64 if total < 2**59 else object) * (1 if label else -1)
        self._against = signed < 0
        self._lengths = 2 * np.maximum(0, np.column_stack([-signed, signed]))
        """By variable and value."""
        self._to_label = np.full(graph.size, self._too_long, signed.dtype)
        self._to_label[label] = 0
        for variable, nodes, (zero, one) in graph.levels:
            if_zero, if_one = self._lengths[variable]
            self._to_label[nodes] = np.minimum(self._to_label[zero] + if_zero, self._to_label[one] + if_one)
        self._floor = int(signed[0]) + abs(weights[0]) - total
        self.least = self._floor + int(self._to_label[graph.root])

    def points_below(self, bound: int) -> list[int]:
        """Points with a sum below the bound: a lowest, and the lowest that give some variable its other value."""
        if self.least >= bound:
            return []
        graph, (from_root, last_edge) = self._graph, self._from_root()
        detours = []
        for variable, nodes, children in graph.levels:
            lengths = from_root[nodes] + self._to_label[children] + self._lengths[variable][:, None]
            for value, place in enumerate(lengths.argmin(axis=1).tolist()):
                if (length := int(lengths[value, place])) < min(self._too_long, bound - self._floor):
                    detours.append((length, nodes.start + place, value))
        detours.sort()
        chosen = detours[:: 1 + len(detours) // _MOST_DETOURS]
        values = np.tile(self._against, (max(1, len(chosen)), 1))
        if chosen:
            _, nodes_left, values_taken = (np.array(part) for part in zip(*chosen, strict=True))
            self._follow(values, 2 * nodes_left + values_taken, last_edge)
        return [bits.table_of(row[:0:-1]) for row in values]

    def _from_root(self) -> tuple[NDArray[Any], Indices]:
        """For each node, the length of a shortest path to it, and its last edge: twice a node, plus a value."""
        graph = self._graph
        from_root, last_edge = np.full_like(self._to_label, self._too_long), np.zeros(graph.size, np.intp)
        from_root[graph.root] = 0
        for variable, nodes, children in reversed(graph.levels):
            lengths = from_root[nodes] + self._lengths[variable][:, None]
            np.minimum.at(from_root, children.ravel(), lengths.ravel())
            values, places = np.nonzero(from_root[children] == lengths)
            last_edge[children[values, places]] = 2 * (nodes.start + places) + values
        return from_root, last_edge

    def _follow(self, values: Labels, edges: Indices, last_edge: Indices) -> None:
        """Write into each row the values on a shortest path through its edge. Column 0 takes those past the ends."""
        graph, each = self._graph, np.arange(len(edges))
        ways_on = self._to_label[graph.children] + self._lengths[graph.variables].T
        best_value = ways_on.argmin(axis=0)
        upwards = downwards = edges
        for _ in graph.levels:
            for taken in upwards, downwards:
                values[each, graph.variables[taken >> 1]] = taken & 1
            reached = graph.children[downwards & 1, downwards >> 1]
            upwards, downwards = last_edge[upwards >> 1] * (upwards > 1), 2 * reached + best_value[reached]


class Paths(Constraints):
    """From the concept's decision diagram, with no table."""

    def __init__(self, diagram: Diagram) -> None:
        self._n, self._graph = diagram.n, _Graph(diagram)
        self._labels = [0, 1] if diagram.tests else [self._graph.root]

    @property
    def columns(self) -> int:
        return self._n + 1

    def rows(self, points: Sequence[int]) -> list[Row]:
        graph, packed = self._graph, bits.from_tables((point | 1 << self._n for point in points), self.columns)
        votes = bits.unpack(packed, self.columns)[:, ::-1].astype(np.int8)
        reached, each = np.full(len(points), graph.root), np.arange(len(points))
        for _ in graph.levels:
            reached = graph.children[votes[each, graph.variables[reached]], reached]
        signs = np.where(votes == reached[:, None], np.int8(1), np.int8(-1))
        return [Row(point, row, 1) for point, row in zip(points, signs, strict=True)]

    def least_sum(self, weights: Sequence[int]) -> int:
        return min(_Pass(self._graph, weights, label).least for label in self._labels)

    def violated(self, weights: Scaled) -> tuple[int, list[Row]]:
        passes = [_Pass(self._graph, weights.numerators, label) for label in self._labels]
        points = (point for found in passes for point in found.points_below(weights.denominator))
        return min(found.least for found in passes), self.rows(list(dict.fromkeys(points)))

    def groups(self) -> list[Group]:
        """By their correlation with the concept. In a halfspace, variables with the same one are interchangeable."""
        graph = self._graph
        true_at, reaching = np.zeros((2, graph.size), object)
        true_at[1] = reaching[graph.root] = 1 << self._n
        for level in ticking(graph.levels):
            true_at[level.nodes] = true_at[level.children].sum(axis=0) // 2
        correlations = dict.fromkeys(range(1, self.columns), 0)
        for variable, nodes, (zero, one) in ticking(reversed(graph.levels)):
            correlations[variable] = reaching[nodes] @ (true_at[one] - true_at[zero])
            for children in zero, one:
                np.add.at(reaching, children, reaching[nodes] // 2)
        found: dict[int, Group] = defaultdict(dict)
        for variable, correlation in correlations.items():
            found[abs(correlation)][variable] = -1 if correlation < 0 else 1
        return [{0: 1}, *found.values()]
