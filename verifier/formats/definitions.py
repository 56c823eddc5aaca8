"""Classes that a user defines in Python: by a predicate, as a system of sets, or by a graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, TypeGuard

import numpy as np

from verifier.families.closure import afford
from verifier.families.explicit import Explicit
from verifier.formats.labels import LabelReader
from verifier.formats.numbering import point_name
from verifier.formats.points import Columns, in_order, natural_order
from verifier.model import bits
from verifier.model.bits import Labels
from verifier.model.domain import Cube, Domain
from verifier.model.errors import BadInput
from verifier.model.limits import Limit
from verifier.model.run import ticking

DEFINED_LABELS = Limit("DEFINED_LABELS", 2**26, "calls of its predicate or more")

Predicate = Callable[[Any, Any], object]


def by_predicate(predicate: Predicate, parameters: Iterable[Any], points: Iterable[Any]) -> Explicit:
    """A concept for each parameter, true at the points where `predicate(parameter, point)` is."""
    columns = Columns.of(points)
    width = len(columns.values)
    given = in_order(parameters, "parameters", DEFINED_LABELS.value // max(width, 1) + 1)
    DEFINED_LABELS.check(len(given) * width, "this class")
    # A parameter that can be read only once would be used up by the first point.
    given = [tuple(in_order(each, "parts of a parameter")) if isinstance(each, Iterator) else each for each in given]
    reader = LabelReader()
    rows = (_labels(predicate, parameter, columns.values, reader) for parameter in given)
    return _listed(columns, rows, list(map(point_name, given)))


def _labels(predicate: Predicate, parameter: Any, points: Sequence[Any], reader: LabelReader) -> Labels:
    labels = bytearray()
    for point in ticking(points):
        try:
            label = predicate(parameter, point)
        except Exception as error:
            error.add_note(_place(parameter, point))
            raise
        try:
            labels.append(label if type(label) is bool else reader.read([str(label)])[0])
        except BadInput as error:
            raise BadInput(f"the predicate returned {label!r:.40} {_place(parameter, point)}: {error}") from None
    return np.frombuffer(labels, np.bool_)


def _place(parameter: Any, point: Any) -> str:
    return f"for the parameter {parameter!r:.60} and the point {point!r:.60}"


def of_sets(system: Iterable[Any], points: Iterable[Any] | None = None) -> Explicit:
    """A concept for each set, on `points` or else on the union of the sets. The keys of a mapping name the concepts."""
    listed = in_order(system, "sets")
    members = [_elements(system[each] if _is_mapping(system) else each) for each in listed]
    names = list(map(point_name, listed)) if _is_mapping(system) else []
    return _set_system(members, Columns.of(set().union(*members) if points is None else points), names)


def _is_mapping(items: object) -> TypeGuard[Mapping[Any, Any]]:
    """The `edges` of a NetworkX graph are a set, and a mapping only to their attributes."""
    return isinstance(items, Mapping) and not isinstance(items, Set)


def sets_beside(system: Iterable[Any], domain: Domain) -> Explicit:
    """A concept for each set, on the points of another class. An element is a point, its name or its bits."""
    columns = Columns.beside(domain)
    named = dict(zip(domain.names(), columns.values, strict=True))

    def point(element: Any) -> Any:
        is_bits = isinstance(element, tuple) and isinstance(domain, Cube)
        return named.get("".join(map(str, element)) if is_bits else point_name(element), element)

    return _set_system([set(map(point, each)) for each in in_order(system, "sets")], columns, [])


def _elements(members: Any) -> set[Any]:
    if isinstance(members, str):
        raise BadInput(f"expected a set of points, found the text {members!r:.40}")
    elements = in_order(members, "points of a set")
    _require_hashable(elements)
    return set(elements)


def _require_hashable(points: Iterable[Any]) -> None:
    for point in points:
        try:
            hash(point)
        except TypeError:
            raise BadInput(f"{point!r:.40} cannot be in a set; write it as a tuple or a frozenset") from None


def _set_system(members: list[set[Any]], columns: Columns, names: list[str]) -> Explicit:
    _require_hashable(columns.values)
    places = {point: place for place, point in enumerate(columns.values)}
    if len(places) < len(columns.values):
        twin = next(point for place, point in enumerate(columns.values) if places[point] != place)
        raise BadInput(f"the points {twin!r:.40} and {columns.values[places[twin]]!r:.40} are equal as elements")
    afford("these sets", words=len(members) * bits.words_for(len(places)))

    def labels(elements: set[Any]) -> Labels:
        if strays := [element for element in elements if element not in places]:
            raise BadInput(f"a set holds {min(strays, key=natural_order)!r:.40}, which is not one of the points")
        row = np.zeros(len(places), np.bool_)
        row[[places[element] for element in elements]] = True
        return row

    return _listed(columns, map(labels, members), names)


def of_neighbourhoods(graph: Any, *, closed: bool) -> Explicit:
    """A concept for each vertex, on the vertices: its neighbours, and itself if `closed`."""
    vertices, edges = _vertices_and_edges(graph)
    is_directed = hasattr(graph, "is_directed") and graph.is_directed()
    neighbours = {vertex: {vertex} if closed else set() for vertex in vertices}
    for start, end in ticking(edges):
        if start not in neighbours or end not in neighbours:
            raise BadInput(f"the edge {(start, end)!r:.60} has an end that is not one of the nodes")
        neighbours[start].add(end)
        if not is_directed:
            neighbours[end].add(start)
    return of_sets(neighbours, vertices)


def _vertices_and_edges(graph: Any) -> tuple[list[Any], list[list[Any]]]:
    if hasattr(graph, "edges") and hasattr(graph, "nodes"):
        nodes, edges = (part if isinstance(part, Iterable) else part() for part in (graph.nodes, graph.edges))
        # Whatever follows the two ends is a key or a weight.
        return in_order(nodes, "nodes"), [_ends(edge, most=2) for edge in in_order(edges, "edges")]
    if _is_mapping(graph):
        pairs = [[vertex, other] for vertex, others in graph.items() for other in _elements(others)]
        return in_order(set(graph).union(*pairs), "nodes"), pairs
    pairs = [_ends(edge) for edge in in_order(graph, "edges")]
    return in_order(set().union(*pairs), "nodes"), pairs


def _ends(edge: Any, most: int = 3) -> list[Any]:
    if not isinstance(edge, Iterable) or len(ends := in_order(edge, "ends of an edge", most)) != 2:
        raise BadInput(f"an edge is a pair of vertices, not {edge!r:.40}")
    _require_hashable(ends)
    return ends


def _listed(columns: Columns, rows: Iterable[Labels], names: list[str]) -> Explicit:
    """The class of the rows. Names are kept only if they tell the concepts apart, in the same way in every run."""
    packed = bits.from_tables(map(bits.table_of, ticking(rows)), len(columns.values))
    are_useful = len(set(names)) == len(names) and all(name and " at 0x" not in name for name in names)
    return Explicit.of(columns.matrix(packed), tuple(names) if are_useful else ())
