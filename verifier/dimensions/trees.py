"""What the searches for trees of points share. A set of concepts is a bit mask of rows."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from verifier.model import bits
from verifier.model.data import Json
from verifier.model.run import spend
from verifier.quantities.quantity import Quantity

Outcome = TypeVar("Outcome")


class Node(NamedTuple):
    """A place in a decision tree, with the concepts that reach it. A leaf has no point."""

    depth: int
    alive: int
    point: int | None


Split = tuple[int, int, int]
"""How many concepts of a set have the commoner label of a point, the point, and those concepts."""


def splits(alive: int, columns: Mapping[int, int]) -> list[Split]:
    """The points that divide the set, the most even first. Of those that leave the same larger side, only the first."""
    spend(20 + 5 * len(columns), alive.bit_length())
    size = alive.bit_count()
    found: dict[int, Split] = {}
    for point, column in columns.items():
        if 0 < (ones := (true := alive & column).bit_count()) < size:
            split = (ones, point, true) if 2 * ones > size else (size - ones, point, alive ^ true)
            found.setdefault(split[2], split)
    return sorted(found.values())


def evenest_point(alive: int, columns: Mapping[int, int]) -> int:
    """The first point that divides the set most evenly."""
    return splits(alive, columns)[0][1]


def grown(everything: int, columns: Mapping[int, int], choose: Callable[[int], int]) -> Iterator[Node]:
    """Level by level, the tree that asks the point which `choose` gives for each set of two concepts or more."""
    pending = [(0, everything)] if everything else []
    for depth, alive in pending:
        point = choose(alive) if alive.bit_count() > 1 else None
        yield Node(depth, alive, point)
        if point is not None:
            pending += (depth + 1, alive & ~columns[point]), (depth + 1, alive & columns[point])


def named_tree(question: Quantity[Any], tree: Iterable[Node]) -> list[Json]:
    """A tree as a witness writes it: a list with the root first, and children as positions."""
    nodes: list[Json] = []
    placed = 1
    for _, alive, point in tree:
        if point is None:
            nodes.append({"concept": question.row_text(bits.lowest(alive))})
        else:
            nodes.append({"point": question.matrix.domain.name(point), "0": placed, "1": placed + 1})
            placed += 2
    return nodes


def numbered_tree(tree: Iterable[Node]) -> list[int]:
    """A tree as a certificate writes it: the number of each node's point, from 1, or 0 for a leaf."""
    return [0 if node.point is None else node.point + 1 for node in tree] or [0]


def recursively(step: Callable[..., Generator[tuple[int, ...], Outcome, Outcome]], *arguments: int) -> Outcome:
    """What `step` returns. It yields the arguments of its recursive calls, which may go deeper than Python's stack."""
    stack = [step(*arguments)]
    outcome: Any = None
    while stack:
        try:
            stack.append(step(*stack[-1].send(outcome)))
            outcome = None
        except StopIteration as stop:
            outcome = stop.value
            stack.pop()
    final: Outcome = outcome
    return final


def maximal(sets: Iterable[int]) -> list[int]:
    """The bit masks that lie within no other, the largest first."""
    kept: list[int] = []
    for candidate in sorted(sets, key=int.bit_count, reverse=True):
        spend(5 + 2 * len(kept), candidate.bit_length())
        if all(candidate & larger != candidate for larger in kept):
            kept.append(candidate)
    return kept
