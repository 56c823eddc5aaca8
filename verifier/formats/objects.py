"""Arrays, lists of rows, and labelled points, as Python objects."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

from verifier.formats.columns import domain_named, matrix_under
from verifier.formats.examples import Example, Examples, Written
from verifier.formats.labels import OTHER, SPELLED, LabelReader, kind
from verifier.formats.numbering import GivenPoints, Renumbered, point_name
from verifier.model import bits
from verifier.model.domain import Cube, Domain, Points, Words
from verifier.model.errors import BadInput
from verifier.model.matrix import Matrix


def is_row(item: object) -> bool:
    """Whether it is a sequence or an array, and not a single label."""
    return isinstance(item, Sequence) or np.ndim(item) > 0  # type: ignore[arg-type]


def array_matrix(source: Any) -> Matrix:
    """The labels in anything that NumPy can convert. A data frame's columns, or a series' index, name the points."""
    array = np.asarray(source)
    if array.ndim not in (1, 2):
        raise BadInput(f"an array of labels has one or two dimensions, not {array.ndim}")
    if np.ma.is_masked(source):
        raise BadInput("the array has masked labels")
    matrix = _numeric_matrix(np.atleast_2d(array)) if array.dtype.kind in "biuf" else None
    if matrix is None:
        matrix = rows_matrix(array.tolist())
    headings = list(source.index if is_series(source) else getattr(source, "columns", ()))
    if not headings:
        return matrix
    if _is_default_index(headings):
        return Matrix(Renumbered.numbered(matrix.width), matrix.rows)
    names = ["".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in headings]
    return matrix_under(names, domain_named(names), matrix.rows)


def is_series(source: Any) -> bool:
    """Whether it is a pandas series of labels."""
    has_index = hasattr(source, "__array__") and hasattr(source, "index") and np.ndim(source) == 1
    return has_index and not any(is_row(entry) and kind(str(entry)) == OTHER for entry in islice(source, 1))


def has_named_points(source: Any) -> bool:
    """Whether it is a series whose index is more than the positions 0, 1, ..."""
    return is_series(source) and not _is_default_index(list(source.index))


def _is_default_index(index: list[Any]) -> bool:
    return all(isinstance(name, Integral) and int(name) == place for place, name in enumerate(index))


def frame_examples(frame: Any, context: Domain | None) -> Examples | None:
    """The examples in a data frame that has a column `label`, and else None."""
    headings = [str(name) for name in getattr(frame, "columns", ())]
    if "label" not in map(str.lower, headings) or (
        len(frame) == 1 and isinstance(context, Points) and set(headings) == set(context.labels)
    ):
        return None
    from verifier.formats.tables.cells import Row
    from verifier.formats.tables.samples import examples_in
    from verifier.formats.tables.sheet import Sheet

    rows = (Row(number, list(map(str, row))) for number, row in enumerate(frame.itertuples(index=False), 1))
    return examples_in(Sheet("the sample", [Row(0, headings)], rows, unit="row"), context, "label")


def _numeric_matrix(array: Any) -> Matrix | None:
    """None if it holds something other than labels, which `rows_matrix` then finds."""
    domain, true = Points.numbered(array.shape[1]), array == 1
    if (true | (array == 0)).all() or (true | (array == -1)).all():
        return Matrix.from_labels(domain, true)
    return None


def rows_matrix(items: list[Any]) -> Matrix:
    """The matrix of some rows of labels, strings of them, or one flat row."""
    rows = items if any(map(is_row, items)) else [items]
    reader, labels = LabelReader(), []
    for number, row in enumerate(rows, 1):
        try:
            if not is_row(row):
                raise BadInput(f"expected a row of labels, found {row!r:.40}")
            if len(row) != len(rows[0]):
                raise BadInput(f"it has {len(row)} labels, but row 1 has {len(rows[0])}")
            labels.append(reader.read(row if isinstance(row, str) else list(map(str, row))))
        except BadInput as error:
            raise BadInput(f"row {number}: {error}") from None
    unpacked = np.frombuffer(b"".join(labels), np.bool_).reshape(len(rows), len(rows[0]))
    return Matrix(Points.numbered(len(rows[0])), bits.pack(unpacked))


def are_pairs(items: list[Any]) -> bool:
    """Whether a sample is (point, label) pairs. A list of two bare labels is a row instead."""
    return all(
        isinstance(item, tuple | list) and len(item) == 2 and (isinstance(item, tuple) or is_row(item[0]))
        for item in items
    )


def examples_of(pairs: Mapping[Any, Any] | Iterable[Any], context: Domain | None) -> Examples:
    """The examples in a mapping from points to labels, or in pairs of the two.

    Beside a cube or words as `context`, an integer names no point.
    """
    labels, values, examples = LabelReader(), LabelReader(), []
    for number, (point, label) in enumerate(pairs.items() if isinstance(pairs, Mapping) else pairs, 1):
        try:
            examples.append(Example(number, _written(point, values, context), bool(labels.read([str(label)])[0])))
        except BadInput as error:
            raise BadInput(f"the sample, item {number}: {error}") from None
    return Examples("the sample", "item", examples)


def _written(point: Any, values: LabelReader, context: Domain | None) -> Written:
    if isinstance(point, str):
        return point
    if isinstance(context, GivenPoints):
        return point_name(point)
    if isinstance(point, Integral) and not isinstance(context, Cube | Words):
        return str(point)
    if not is_row(point):
        raise BadInput(f"expected the name of a point or a tuple of its bits, found {point!r:.40}")
    parts = tuple(map(str, point))
    if any(isinstance(part, str) for part in point) or any(kind(part) not in SPELLED for part in parts):
        return parts
    return tuple("01"[bit] for bit in values.read(parts))
