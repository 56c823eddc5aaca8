"""Whatever a user gives as a distribution: `uniform`, `product:1/3`, a CSV file, a mapping or a sequence."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from fractions import Fraction
from itertools import chain
from typing import Any

from verifier.formats.numbering import refuse_if_renumbered
from verifier.formats.source import File, Source
from verifier.formats.strings import cube_beside
from verifier.formats.tables.cells import (
    Row,
    cells_within,
    columns_headed,
    counts_from,
    filled_span,
    read_name,
    span_of_pairs,
)
from verifier.formats.tables.sheet import Sheet, read_sheet
from verifier.formats.words import point_named
from verifier.model.distribution import Distribution
from verifier.model.domain import Domain
from verifier.model.errors import BadInput
from verifier.model.limits import Limit
from verifier.model.numbers import counted, exact
from verifier.model.run import ticking

DistributionLike = str | os.PathLike[str] | Distribution | Mapping[Any, Any] | Iterable[Any]

PRODUCT_BITS = Limit("PRODUCT_BITS", 2**31, "bits of exact weights")
_WEIGHT_HEADINGS = ("weight", "probability", "prob", "mass", "count", "frequency")

_Entry = tuple[str, str, Any]
"""Where it was found, the name of a point, and its weight."""


def read_distribution(source: DistributionLike, domain: Domain) -> Distribution:
    """The distribution on `domain` that the source stands for, with its weights scaled to sum to 1.

    A mapping is keyed by the points' names; a sequence has a weight per point.
    """
    if isinstance(source, Distribution):
        if not all(point in domain for point in source.masses):
            raise BadInput(f"the distribution has a point outside {domain}")
        return source
    if isinstance(source, str):
        name, _, settings = source.lower().partition(":")
        if source.lower() == "uniform":
            return _scaled(dict.fromkeys(range(domain.width), 1), "the distribution")
        if name == "product":
            return _product(settings, domain)
        if not os.path.exists(source):
            raise BadInput(f"the distribution {source!r:.60} is not uniform, product:P or a file that exists")
    if isinstance(source, File) and source not in (File(source.path), File(source.path, format="csv")):
        raise BadInput("a distribution cannot be transposed, is always csv, and has no outputs or labels to pick from")
    if isinstance(source, str | os.PathLike):
        opened = (source if isinstance(source, File) else File(source)).source()
        return _named(_file_entries(opened, domain), domain, opened.path)
    if hasattr(source, "items"):
        entries = ((f"item {k}", _name(point), weight) for k, (point, weight) in enumerate(source.items(), 1))
        return _named(entries, domain, "the distribution")
    if not isinstance(source, Iterable) or isinstance(source, Set | bytes):
        raise BadInput(f"cannot read a distribution from {source!r:.40}: give text, a path, a mapping or a sequence")
    weights = list(source)
    if len(weights) != domain.width:
        raise BadInput(f"the distribution has {counted(len(weights), 'weights')}, for {domain.width} points")
    return _scaled(dict(enumerate(map(_weight, weights))), "the distribution")


def read_one_or_all(source: DistributionLike, domain: Domain) -> Distribution | None:
    """As `read_distribution`, or None for the word `all`."""
    if not isinstance(source, str) or source.lower() != "all":
        return read_distribution(source, domain)
    if not domain.width:
        raise BadInput("there is no distribution on a domain with no points")
    return None


def _product(settings: str, domain: Domain) -> Distribution:
    """Each variable is 1 with the one probability given, or with its own."""
    cube = cube_beside(domain)
    if cube is None:
        raise BadInput(f"a product distribution needs the cube, and the class is on {domain}")
    chances = [exact(part, "the P of product:P") for part in settings.split(",")]
    if not all(0 <= chance <= 1 for chance in chances):
        raise BadInput(f"the P of product:P must be from 0 to 1, not {settings:.40}")
    if len(chances) not in (1, cube.n):
        raise BadInput(f"product takes one probability, or one for each of {counted(cube.n, 'variables')}")
    masses, points = [1], range(cube.width)
    chances = chances * cube.n if len(chances) == 1 else chances
    each = sum(chance.denominator.bit_length() for chance in chances)
    PRODUCT_BITS.check(each * len(points), "this product distribution", "round its probabilities")
    for chance in ticking(chances):
        shares = chance.denominator - chance.numerator, chance.numerator
        masses = [mass * share for mass in masses for share in shares]
    return Distribution(zip(points, masses, strict=True))


def _file_entries(source: Source, domain: Domain) -> Iterator[_Entry]:
    sheet = read_sheet(source)
    # A row with a slip in its point or in its weight is not to be passed over as a title or a header.
    start = next((k for k, row in enumerate(sheet.head) if _holds_data(row, domain)), len(sheet.head))
    table = [row for row in sheet.head[start:] if row.filled]
    if not table:
        return
    first = table[0]
    header = next((row for row in reversed(sheet.head[:start]) if row.filled), first)
    if columns := columns_headed(header.cells, "point", "weight"):
        first, span = header, slice(0, filled_span([header]).stop)
    else:
        span, columns = _plain_span(sheet, table, has_header=start > 0), [-2, -1]
        if header.filled[0].lower() in _WEIGHT_HEADINGS and len(header.filled) == 2:
            columns.reverse()
    for row in chain(table, sheet.rest):
        if row.filled:
            try:
                point, weight = map(cells_within(row, span, first.line).__getitem__, columns)
                entry = f"line {row.line}", read_name(point), _decimal(weight) if sheet.delimiter == ";" else weight
            except BadInput as error:
                raise source.error(error, row.line) from None
            yield entry


def _plain_span(sheet: Sheet, table: list[Row], has_header: bool) -> slice:
    """Two columns, perhaps after a pandas index."""
    first = table[0]
    span = span_of_pairs(table)
    width = span.stop - span.start
    indexed = width == 3 and has_header and counts_from(0, ["".join(row.cells[span][:1]) for row in table])
    if width != 2 + indexed:
        raise sheet.error("expected a point and its weight, as in 0110,1/4", first.line)
    return span


def _decimal(weight: str) -> str:
    """Where semicolons part the cells, a spreadsheet writes 0.25 as 0,25, and may write 1500 as 1.500."""
    if both := re.fullmatch(r"([1-9]\d{0,2})\.(\d{3})", weight.strip()):
        raise BadInput(f"{both[0]} may mean {both[1]}{both[2]} or {both[1]},{both[2]}; write one of those")
    return weight.replace(",", ".")


def _holds_data(row: Row, domain: Domain) -> bool:
    return any(_is_point(cell, domain) or _is_number(cell.replace(",", ".")) for cell in row.filled)


def _is_point(cell: str, domain: Domain) -> bool:
    try:
        return point_named(read_name(cell), domain) in domain
    except BadInput:
        return False


def _is_number(cell: str) -> bool:
    try:
        exact(cell)
    except BadInput:
        return False
    return True


def _name(point: Any) -> str:
    return "".join(map(str, point)) if isinstance(point, tuple) else str(point)


def _weight(written: Any) -> Fraction:
    weight = exact(written, "a weight")
    if weight < 0:
        raise BadInput(f"a weight cannot be negative, as {written!s:.40} is")
    return weight


def _named(entries: Iterable[_Entry], domain: Domain, origin: str) -> Distribution:
    weights: dict[int, Fraction] = {}
    places: dict[int, str] = {}
    for place, name, weight in ticking(entries):
        try:
            refuse_if_renumbered(domain)
            point = point_named(name, domain)
            if places.setdefault(point, place) != place:
                raise BadInput(f"{domain.name(point)!r:.60} already has a weight, at {places[point]}")
            weights[point] = _weight(weight)
        except BadInput as error:
            raise type(error)(f"{origin}, {place}: {error}") from None
    return _scaled(weights, origin)


def _scaled(weights: Mapping[int, Fraction | int], origin: str) -> Distribution:
    if not any(weights.values()):
        raise BadInput(f"{origin}: no point has a positive weight")
    scale = math.lcm(*(weight.denominator for weight in weights.values()))
    masses = {point: int(weight * scale) for point, weight in weights.items()}
    divisor = math.gcd(*masses.values())
    return Distribution((point, mass // divisor) for point, mass in masses.items())
