"""Python values as the points of a class: their order, their names and their domain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product
from numbers import Real
from typing import Any

from verifier.formats.columns import domain_named, matrix_under
from verifier.formats.numbering import GivenPoints, point_name
from verifier.model.bits import Rows
from verifier.model.domain import Cube, Domain
from verifier.model.errors import BadInput
from verifier.model.limits import Limit
from verifier.model.matrix import Matrix
from verifier.model.run import ticking

DEFINED_ITEMS = Limit("DEFINED_ITEMS", 2**21, "items or more")


@dataclass(frozen=True)
class CubePoints:
    """The points of a cube in order, each as a tuple of 0s and 1s."""

    cube: Cube

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return product((0, 1), repeat=self.cube.n)

    def __len__(self) -> int:
        return self.cube.width


def in_order(items: Iterable[Any], what: str, most: int | None = None) -> list[Any]:
    """The items as a list, or the first `most`. A set, which has no order of its own, is sorted.

    Too many are refused, even if they never end. `what` names them in a message.
    """
    if not isinstance(items, Iterable):
        raise BadInput(f"{what} must be a list, a set or the like, not {items!r:.40}")
    with suppress(TypeError, OverflowError):  # a generator has no length
        DEFINED_ITEMS.check(len(items), f"the list of {what}")  # type: ignore[arg-type]
    found = list(ticking(islice(items, min(DEFINED_ITEMS.value + 1, most or DEFINED_ITEMS.value + 1))))
    DEFINED_ITEMS.check(len(found), f"the list of {what}")
    return sorted(found, key=natural_order) if isinstance(items, set | frozenset) else found


def natural_order(value: Any) -> tuple[int, Any]:
    """A key that sorts values of any types together: numbers by size, and tuples and sets by their parts."""
    if isinstance(value, Real):
        return 0, value
    if isinstance(value, tuple):
        return 2, [*map(natural_order, value)]
    if isinstance(value, Set):
        return 3, sorted(map(natural_order, value))
    return 1, (str(value), repr(value))


@dataclass(frozen=True)
class Columns:
    """The values that stand for the points of a domain, in the order in which they were given."""

    values: Sequence[Any]
    domain: Domain
    texts: bool = False
    """Whether the values are the names of the points, perhaps in another order than the domain's."""

    @classmethod
    def of(cls, points: Iterable[Any]) -> Columns:
        """Texts name points as the header of a table does, and so may spell out a cube or words."""
        values = in_order(points, "points")
        if isinstance(points, CubePoints):
            return cls(values, points.cube)
        named: dict[str, Any] = {}
        for value in ticking(values):
            if (name := point_name(value)) in named:
                if repr(named[name]) == repr(value):
                    raise BadInput(f"the point {value!r:.40} is given twice")
                raise BadInput(f"the points {named[name]!r:.40} and {value!r:.40} would both be named {name!r:.40}")
            named[name] = value
        if all(isinstance(value, str) for value in values):
            return cls(values, domain_named(values), texts=True)
        if "" in named:
            raise BadInput(f"the point {named['']!r:.40} has no name")
        return cls(values, GivenPoints(tuple(named), tuple(values)))

    @classmethod
    def beside(cls, domain: Domain) -> Columns:
        """The points of another class: the values that defined it, or else their names."""
        return cls(domain.values if isinstance(domain, GivenPoints) else domain.names(), domain)

    def matrix(self, rows: Rows) -> Matrix:
        """The matrix of rows that have a label for each of the values in turn."""
        return matrix_under(self.values, self.domain, rows) if self.texts else Matrix(self.domain, rows)
