"""Your own classes, new classes from old, and the named ones. Every command takes what these functions return."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from verifier.api.arguments import checked
from verifier.families import algebra
from verifier.families.algebra import PointName
from verifier.families.explicit import Explicit
from verifier.formats import definitions
from verifier.formats.columns import domain_named, matrix_under
from verifier.formats.inputs import ClassLike, read_class, read_companion
from verifier.formats.points import CubePoints
from verifier.formats.series import Series, series_of
from verifier.formats.zoo import zoo
from verifier.model.domain import Cube
from verifier.model.errors import BadInput
from verifier.model.matrix import Matrix
from verifier.oracles.automatic import listing_of

__all__ = [
    "along",
    "closure",
    "cube",
    "define",
    "dual",
    "neighbourhoods",
    "product",
    "restriction",
    "sets",
    "union",
    "zoo",
]


@checked
def define(predicate: Callable[[Any, Any], object], parameters: Iterable[Any], points: Iterable[Any]) -> Explicit:
    """A concept for each parameter, which is true at the points where `predicate(parameter, point)` is.

    Points are any values, named by `str`. `points=cube(n)` puts the class on the cube.

    >>> print(define(lambda divisor, x: x % divisor == 0, parameters=range(1, 5), points=range(1, 13)))
    4 concepts on 12 points
    """
    return definitions.by_predicate(predicate, parameters, points)


@checked
def cube(n: int) -> CubePoints:
    """The points of the cube on n variables, as tuples of 0s and 1s. A class that is defined on them is on the cube.

    >>> print(define(lambda k, x: sum(x) >= k, parameters=range(4), points=cube(3)).domain)
    the cube on 3 variables
    """
    if n < 0:
        raise BadInput(f"a cube has 0 or more variables, not {n}")
    return CubePoints(Cube(n))


@checked
def sets(system: Iterable[Iterable[Any]], points: Iterable[Any] | None = None) -> Explicit:
    """A concept for each set, on `points` or else on the union of the sets, in sorted order.

    >>> sets([{1, 2}, {2, 10}]).domain.names()
    ['1', '2', '10']
    """
    return definitions.of_sets(system, points)


@checked
def neighbourhoods(edges: object, closed: bool = True) -> Explicit:
    """A concept for each vertex of a graph: its neighbours, and if `closed` itself. The points are the vertices.

    The graph is a list of pairs, a mapping from vertices to neighbours, or has `edges` and `nodes` as in NetworkX.

    >>> print(neighbourhoods([(1, 2), (2, 3)], closed=False))
    2 concepts on 3 points, 1 duplicate merged
    """
    return definitions.of_neighbourhoods(edges, closed=closed)


def along(function: Callable[..., ClassLike], /, **settings: Any) -> Series:
    """For `verifier.table`: `function(**settings)` at each value of the one setting that is a range or a list.

    >>> import verifier
    >>> def prefixes(n): return [set(range(k)) for k in range(n + 1)]
    >>> [row["class"] for row in verifier.table(along(prefixes, n=range(2, 4)), only="vc").rows]
    ['prefixes:n=2', 'prefixes:n=3']
    """
    if not callable(function):
        raise BadInput(f"along takes a function that returns a class, not {function!r:.40}")
    return series_of(getattr(function, "__name__", "class"), settings, lambda chosen: read_class(function(**chosen)))


@checked
def restriction(concepts: ClassLike, points: Iterable[PointName]) -> Explicit:
    """The class on just these points, which keep their names.

    >>> restriction("conjunction:n=3", ["011", "101", "110"]).domain.names()
    ['011', '101', '110']
    """
    names, rows = algebra.restriction(_listed(concepts), points)
    return Explicit.of(matrix_under(names, domain_named(names), rows))


def dual(concepts: ClassLike) -> Explicit:
    """The transpose: point k is the k-th concept in the order of `list`, and each old point is a concept.

    >>> print(dual("rows:001,011"))
    3 concepts on 2 points
    """
    return algebra.dual(_listed(concepts))


def product(first: ClassLike, second: ClassLike) -> Explicit:
    """Every pair of concepts, side by side. The points of the first become `1.NAME`, and those of the second `2.NAME`.

    >>> print(product("singletons:points=3", "all:n=1"))
    12 concepts on 5 points
    """
    return algebra.product(_listed(first), _listed(second))


def union(first: ClassLike, *others: ClassLike) -> Explicit:
    """The concepts of any of the classes. The others are matched to the first as hypotheses are.

    >>> print(union("conjunction:n=2", "disjunction"))
    14 concepts on 4 points, 6 duplicates merged
    """
    matrix = _listed(first)
    matched = (read_companion(other, matrix.domain, "other class") for other in others)
    return algebra.union([matrix, *(listing_of(other).matrix for other in matched)])


@checked
def closure(
    concepts: ClassLike,
    permutations: Iterable[Mapping[PointName, PointName]] = (),
    flips: Iterable[Iterable[PointName]] = (),
) -> Explicit:
    """Every image of the concepts under the group that these generate.

    A permutation maps each point that moves to its image. A flip lists the points whose labels it negates.

    >>> print(closure("rows:00011,01011", [{1: 2, 2: 3, 3: 4, 4: 5, 5: 1}]))
    10 concepts on 5 points
    """
    return algebra.closure(_listed(concepts), permutations, flips)


def _listed(concepts: ClassLike) -> Matrix:
    family = read_class(concepts)
    _ = family.domain.width  # refuses words of any length
    return listing_of(family).matrix
