"""What a report is made of, and the usual way to show a detail of an answer."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from verifier.model.numbers import show
from verifier.present.escaping import printable

_MOST_ITEMS = 64
_MOST_CHARACTERS = 2000


class Number(str):
    """A number, as opposed to a name that looks like one."""


class Variable(str):
    """A name that stands for a number, such as n."""


class Notation(str):
    """A class string that we wrote."""


class Algebra(str):
    """A sum of products of whole numbers and variables that we wrote, such as `2*x1*x2 - 1`."""


Details = Mapping[str, Any]
"""The keys that an answer adds to the usual ones."""

Phrase = tuple[str, ...]
"""Printable pieces, side by side."""


@dataclass(frozen=True)
class Line:
    """One detail, shown as `title: phrase`."""

    title: str
    phrase: Phrase


@dataclass(frozen=True)
class Table:
    """Rows of phrases under a head. The title may be empty."""

    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[Phrase]]
    numeric: Collection[int] = ()
    """The columns that hold numbers, and so are aligned on the right."""


@dataclass(frozen=True)
class Paragraph:
    """A sentence, with the parts that are set under it."""

    sentence: str
    parts: Sequence[Part] = ()


Part = Line | Table | Paragraph


@dataclass(frozen=True)
class Report(Paragraph):
    """The answer in a sentence, and its witnesses. The footing has the question and what the answer rests on."""

    footing: Sequence[Line] = ()


def parts_of(details: Mapping[str, Any]) -> Iterator[Line | Table]:
    """A table for each list of records, and a line for anything else."""
    for key, detail in details.items():
        if detail is None or isinstance(detail, bool) or (_is_collection(detail) and not len(detail)):
            continue  # the sentence already says what a flag does
        if isinstance(detail, list | tuple) and all(isinstance(row, Mapping) for row in detail):
            yield table(_words(key), detail)
        else:
            yield Line(_words(key), phrase(detail))


def without(details: Details, *keys: str) -> dict[str, Any]:
    """The details other than these keys."""
    return {key: detail for key, detail in details.items() if key not in keys}


def table(title: str, records: Sequence[Mapping[str, Any]]) -> Table:
    """A table with a row for each record and a column for each key that some record fills."""
    every_key = dict.fromkeys(key for record in records for key in record)
    keys = [key for key in every_key if any(record.get(key) is not None for record in records)]
    return Table(title, list(map(_words, keys)), [[phrase(record.get(key)) for key in keys] for record in records])


def phrase(detail: Any) -> Phrase:
    """A detail as printable pieces: a number, a text, or the first items of a collection between commas."""
    if not _is_collection(detail):
        return _single(detail)
    pieces: list[str] = []
    for item in islice(detail, _MOST_ITEMS):
        if isinstance(detail, Mapping):
            pieces += [", ", f"{printable(str(item))} = ", *_nested(detail[item])]
        else:
            pieces += [", ", *_nested(item)]
    if len(detail) > _MOST_ITEMS:
        pieces.append(f", ... ({len(detail)} in all, with --json)")
    return tuple(pieces[1:])


def _nested(item: Any) -> Phrase:
    return ("(", *phrase(item), ")") if _is_collection(item) else _single(item)


def _single(item: Any) -> Phrase:
    if item is None:
        return ("-",)
    if isinstance(item, Fraction | int | float) and not isinstance(item, bool):
        item = Number(show(item))
    text = str(item)
    if len(text) > _MOST_CHARACTERS:
        return (printable(text[:_MOST_CHARACTERS]), " ... (in full with --json)")
    if isinstance(item, Number | Notation | Algebra):
        return (item,)
    return (printable(text) if isinstance(item, str | bool) else Notation(printable(text)),)


def _is_collection(item: object) -> bool:
    return isinstance(item, Collection) and not isinstance(item, str)


def _words(key: str) -> str:
    return printable(key.replace("_", " "))
