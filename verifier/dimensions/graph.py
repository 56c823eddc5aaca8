"""The one-inclusion graph, which joins the concepts that differ at just one point."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from verifier.dimensions import cheap
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.run import Run, spend, ticking
from verifier.quantities.quantity import Quantity

Edge = tuple[int, int]


class GraphDegree(Quantity[int]):
    """The most concepts that differ from one concept at just one point. What is found is the row of that one."""

    title = "the degree of the one-inclusion graph"

    def narrow(self, run: Run) -> Iterator[Result[int]]:
        if not len(self.matrix):
            yield Result.exactly(0, Ground.DEFINITION)
            return
        degrees = cheap.degrees(self.matrix)
        row = int(degrees.argmax())
        yield Result(Bound(int(degrees[row]), Ground.WITNESS), Bound(int(degrees[row]), Ground.EXHAUSTION), row)

    def witness(self, result: Result[int]) -> Json:
        if result.found is None:
            return {}
        centre = self.matrix.table(result.found)
        changes = (table ^ centre for table in self.matrix.tables())
        points = sorted(change.bit_length() - 1 for change in changes if change.bit_count() == 1)
        return {"concept": self.row_text(result.found), "flips": list(map(self.matrix.domain.name, points))}


@dataclass(frozen=True)
class Density:
    """What lies behind the bounds on the density."""

    densest: list[int]
    """The rows of a subgraph that attains the lower bound."""
    shares: dict[Edge, Fraction] | None = None
    """The part of each edge that its first end takes. The other takes the rest, and none gets more than the bound."""


class GraphDensity(Quantity[Density]):
    """The most edges per vertex of a subgraph of the one-inclusion graph."""

    title = "the density of the one-inclusion graph"

    def narrow(self, run: Run) -> Iterator[Result[Density]]:
        edges = [
            edge
            for these, those in cheap.edges(self.matrix)
            for edge in ticking(zip(these.tolist(), those.tolist(), strict=True))
        ]
        if not edges:
            yield Result.exactly(0, Ground.EXHAUSTION, Density([0][: len(self.matrix)], {}))
            return
        upper = Bound(Fraction(int(cheap.degrees(self.matrix).max()), 2), Ground.ARGUMENT)
        rows = {row for edge in edges for row in edge}
        while rows:
            spend(2 * len(edges))
            density = Fraction(sum(one in rows and other in rows for one, other in edges), len(rows))
            lower, densest = Bound(density, Ground.WITNESS), sorted(rows)
            yield Result(lower, upper, Density(densest))
            rows = (loads := _Loads(edges, density)).denser_rows()
        yield Result(lower, lower, Density(densest, {edge: loads.share(*edge) for edge in ticking(edges)}))

    def evidence(self, result: Result[Density]) -> Json:
        if result.found is None:
            return {}
        uneven = ((edge, share) for edge, share in (result.found.shares or {}).items() if 2 * share != 1)
        shares = [[*map(self.row_text, edge), str(share)] for edge, share in uneven]
        return {"lower": list(map(self.row_text, result.found.densest)), "upper": shares}

    def witness(self, result: Result[Density]) -> Json:
        return {} if result.found is None else {"densest": list(map(self.row_text, result.found.densest))}


class _Loads:
    """Each edge is divided between its ends, in whole units. If no end holds more than d, no subgraph is denser."""

    def __init__(self, edges: list[Edge], density: Fraction) -> None:
        spend(8 * len(edges))
        self._units = 2 * density.denominator
        self._held: dict[int, dict[int, int]] = {}
        for one, other in ticking(edges):
            self._held.setdefault(one, {})[other] = self._held.setdefault(other, {})[one] = self._units // 2
        self._excess = {row: sum(held.values()) - 2 * density.numerator for row, held in self._held.items()}
        self._steps = 12 * len(edges)

    def share(self, row: int, other: int) -> Fraction:
        return Fraction(self._held[row][other], self._units)

    def denser_rows(self) -> set[int]:
        """Moves load towards the rows that have room. Returns a denser subgraph if some load cannot get there.

        The rows that cannot reach room are full, and hold only edges among themselves.
        """
        while True:
            spend(self._steps)
            distance = self._distances_to_room()
            overloaded = [row for row, excess in self._excess.items() if excess > 0]
            if not any(row in distance for row in overloaded):
                return self._held.keys() - distance.keys() if overloaded else set()
            for row in reversed(distance):
                for other, held in self._held[row].items():
                    if self._excess[row] > 0 and distance.get(other) == distance[row] - 1:
                        self._move(min(held, self._excess[row]), row, other)

    def _distances_to_room(self) -> dict[int, int]:
        """For each row that can pass load to one with room, over how many edges. The nearest come first."""
        pending = [row for row, excess in self._excess.items() if excess < 0]
        distance = dict.fromkeys(pending, 0)
        for row in pending:
            for other, held in self._held[row].items():
                if held < self._units and other not in distance:
                    distance[other] = distance[row] + 1
                    pending.append(other)
        return distance

    def _move(self, units: int, row: int, other: int) -> None:
        self._held[row][other] -= units
        self._held[other][row] += units
        self._excess[row] -= units
        self._excess[other] += units
