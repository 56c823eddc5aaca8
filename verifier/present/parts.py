"""What a report is made of, and the usual way to show a detail of an answer."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import Any

from verifier.model.numbers import show
from verifier.present.escaping import printable
from verifier.present.wording import leading_digits

_MOST_ITEMS = 64
_MOST_CHARACTERS = 2000
_LONGEST_LIST = 800


class Number(str):
    """A number, as opposed to a name that looks like one."""


class Variable(str):
    """A name that stands for a number, such as n."""


class Notation(str):
    """A class string that we wrote."""


class Algebra(str):
    """A sum of products of whole numbers and variables that we wrote, such as `2*x1*x2 - 1`."""


class Claim(str):
    """A claim about parameters, such as `eq == n + 2`."""


class Hint(str):
    """A pointer to an option of the command, which only a terminal shows. So is a line with such a title."""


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
    keys: int = 0
    """So many columns name the rows. If there are any, a wide table is cut into several, which repeat them."""
    asides: Collection[int] = ()
    """The columns that a paper leaves out."""

    def columns(self, kept: Sequence[int]) -> Table:
        """The table with only these columns."""
        return replace(
            self,
            head=[self.head[at] for at in kept],
            rows=[[row[at] for at in kept] for row in self.rows],
            numeric=[place for place, at in enumerate(kept) if at in self.numeric],
            asides=[place for place, at in enumerate(kept) if at in self.asides],
        )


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
    subject: str = ""
    """The class or claim that it is about, for a caption."""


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


def in_blocks(whole: Table, widths: Sequence[float], room: float) -> Iterator[Table]:
    """The table, or if it has keys, as many as it takes for the columns of these widths to fit in the room."""
    keys = list(range(whole.keys))
    blocks = [list(keys)]
    for column in range(whole.keys, len(whole.head)):
        if keys and blocks[-1] != keys and sum(widths[at] for at in (*blocks[-1], column)) > room:
            blocks.append(list(keys))
        blocks[-1].append(column)
    return map(whole.columns, blocks)


def phrase(detail: Any) -> Phrase:
    """A detail as printable pieces: a number, a text, or the first items of a collection between commas."""
    if not _is_collection(detail):
        return _single(detail)
    pieces: list[str] = []
    for shown, item in enumerate(islice(detail, _MOST_ITEMS + 1)):
        if shown == _MOST_ITEMS or sum(map(len, pieces)) > _LONGEST_LIST:
            pieces += [f", ... ({len(detail):,} in all", Hint(", with --json"), ")"]
            break
        if isinstance(detail, Mapping):
            pieces += [", ", f"{printable(str(item))} = ", *_nested(detail[item])]
        else:
            pieces += [", ", *_nested(item)]
    return tuple(pieces[1:])


def _nested(item: Any) -> Phrase:
    return ("(", *phrase(item), ")") if _is_collection(item) else _single(item)


def _single(item: Any) -> Phrase:
    if item is None:
        return ("-",)
    if isinstance(item, Fraction | int | float) and not isinstance(item, bool):
        if len(digits := show(item)) > _LONGEST_LIST:
            return (Number(leading_digits(item)), Hint(" (in full with --json)"))
        return (Number(digits),)
    text = str(item)
    if len(text) > _MOST_CHARACTERS:
        return (printable(text[:_LONGEST_LIST]), " ...", Hint(" (in full with --json)"))
    if isinstance(item, Number | Notation | Algebra | Claim):
        return (item,)
    return (printable(text) if isinstance(item, str | bool) else Notation(printable(text)),)


def _is_collection(item: object) -> bool:
    return isinstance(item, Collection) and not isinstance(item, str)


def _words(key: str) -> str:
    return printable(key.replace("_", " "))
