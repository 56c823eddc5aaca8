"""Packed labels. A table is an int whose bit x is the label of point x; `Rows` hold tables 64 points to a word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from verifier.model.run import tick

Rows = NDArray[np.uint64]
Labels = NDArray[np.bool_]
Indices = NDArray[np.intp]

Cell = TypeVar("Cell", bound=np.generic)

CHUNK_CELLS = 1 << 22
"""A matrix with more cells is worked on in slices of rows."""
_FEWEST_WORDS_TO_HALVE, _MOST_MEMBERS_BY_HAND = 512, 20
_CACHED_PIECES = 128
"""A chunk cut into so many pieces stays in the processor's cache."""


def words_for(points: int) -> int:
    """The 64-bit words in a row of so many points. There is always one at least."""
    return max(1, -(-points // 64))


def chunks(rows: int, cells_per_row: int) -> Iterator[slice]:
    """Slices of rows small enough to work on at once, with a look at the clock between them."""
    step = max(1, CHUNK_CELLS // max(1, cells_per_row))
    for start in range(0, rows, step):
        tick()
        yield slice(start, min(rows, start + step))


def pack(labels: Labels) -> Rows:
    """From a row of labels per concept."""
    rows, points = labels.shape
    octets = np.zeros((rows, 8 * words_for(points)), np.uint8)
    octets[:, : -(-points // 8)] = np.packbits(labels, axis=1, bitorder="little")
    return octets.view("<u8")


def unpack(rows: Rows, points: int) -> Labels:
    """The labels of the first `points` points, with a row for each concept."""
    octets = np.ascontiguousarray(rows).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=points, bitorder="little").view(np.bool_)


def from_tables(tables: Iterable[int], points: int) -> Rows:
    """Packed rows, one for each table on so many points."""
    words = words_for(points)
    octets = bytearray().join(table.to_bytes(8 * words, "little") for table in tables)
    return np.frombuffer(octets, "<u8").reshape(-1, words)


def to_table(row: Rows) -> int:
    """The table of one packed row."""
    return int.from_bytes(row.tobytes(), "little")


def table_of(labels: Labels) -> int:
    """The table of one row of labels."""
    return int.from_bytes(np.packbits(labels, bitorder="little").tobytes(), "little")


def labels_of(table: int, points: int) -> Labels:
    """The labels of a table on so many points."""
    labels: Labels = unpack(from_tables([table], points), points)[0]
    return labels


def column_sums(rows: Rows, points: int) -> NDArray[np.int64]:
    """How many rows are true at each point. Halves are added while still packed, as numbers with a row for each bit."""
    sums = np.zeros(points, np.int64)
    for part in chunks(len(rows), 4 * rows.shape[1]):
        planes = [rows[part]]
        while (half := len(planes[0]) // 2) and planes[0].size >= _FEWEST_WORDS_TO_HALVE:
            if len(planes[0]) % 2:
                planes = [np.concatenate([plane, np.zeros_like(plane[:1])]) for plane in planes]
                half += 1
            carry = planes[0][:half] & planes[0][half:]
            added = [planes[0][:half] ^ planes[0][half:]]
            for plane in planes[1:]:
                either = plane[:half] ^ plane[half:]
                added.append(either ^ carry)
                carry = plane[:half] & plane[half:] | either & carry
            planes = [*added, carry]
        for place, plane in enumerate(planes):
            sums += unpack(plane, points).sum(axis=0, dtype=np.int32) << place
    return sums


def lowest(table: int) -> int:
    """The position of the first set bit."""
    return (table & -table).bit_length() - 1


def members(table: int) -> list[int]:
    """The positions of the set bits, in order."""
    positions: list[int] = []
    if table.bit_count() > _MOST_MEMBERS_BY_HAND:
        positions, table = np.flatnonzero(labels_of(table, table.bit_length())).tolist(), 0
    while table:
        positions.append((low := table & -table).bit_length() - 1)
        table ^= low
    return positions


def inputs_of(points: Iterable[int], n: int) -> Labels:
    """For points of the cube, a row for each, with the values of x1, ..., xn."""
    return unpack(from_tables(points, n), n)[:, ::-1]


def input_columns(points: Iterable[int], n: int) -> list[int]:
    """For each of x1, ..., xn, those of the points at which it is true, with a bit for each in order."""
    return list(map(table_of, inputs_of(points, n).T))


def first_occurrences(rows: Rows) -> Indices:
    """The position of the first copy of each distinct row, in increasing order."""
    if len(rows) < 2:
        return np.arange(len(rows))
    keys = rows[:, 0] if rows.shape[1] == 1 else row_digests(rows)
    order = np.argsort(keys)
    ordered = keys[order]
    repeats = ordered[1:] == ordered[:-1]
    if rows.shape[1] > 1 and _digests_collide(rows, order[1:][repeats], order[:-1][repeats]):
        return np.sort(np.unique(rows, axis=0, return_index=True)[1])
    return np.sort(np.minimum.reduceat(order, np.flatnonzero(np.concatenate(([True], ~repeats)))))


def row_digests(rows: Rows) -> Rows:
    """A word for each row. Equal rows get equal words, and others seldom do."""
    factors: Rows = (2 * np.arange(rows.shape[1], dtype=np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    digests = np.empty(len(rows), np.uint64)
    for part in chunks(len(rows), _CACHED_PIECES * rows.shape[1]):
        words = _along_longer_side(rows[part])
        mixed = words >> np.uint64(31)
        mixed ^= words ^ factors
        mixed *= factors
        mixed ^= mixed >> np.uint64(29)
        mixed *= np.uint64(0xBF58476D1CE4E5B9)
        digests[part] = (mixed ^ (mixed >> np.uint64(32))).sum(axis=1)
    return digests


def _digests_collide(rows: Rows, these: Indices, those: Indices) -> bool:
    parts = chunks(len(these), rows.shape[1])
    return any((rows.take(these[part], axis=0) != rows.take(those[part], axis=0)).any() for part in parts)


def differing(these: Rows, those: Rows) -> Labels:
    """Row by row."""
    return np.asarray(_along_longer_side(these != those).any(axis=1))


def _along_longer_side(cells: NDArray[Cell]) -> NDArray[Cell]:
    """NumPy's inner loops follow memory, and are slow when they are only a few cells long."""
    return np.asfortranarray(cells) if cells.shape[1] <= 8 else cells
