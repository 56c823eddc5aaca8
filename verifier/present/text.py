"""A report as text for a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verifier.present.parts import Line, Notation, Number, Part, Phrase, Report, Table, in_blocks

WIDTH = 100
"""Longer lines are wrapped, but never within a class string, so that it can be pasted."""
_INDENT = "  "
_NARROWEST_COLUMN = 30


def as_text(report: Report, terminal_width: int | None = None) -> str:
    """The report as lines of plain text, with a blank line around each table.

    The sentence is wrapped only for a terminal, so that a script finds all of it on the first line.
    """
    width = min(WIDTH, terminal_width or WIDTH)
    lines = _wrapped((report.sentence,), width, at_commas=False) if terminal_width else [report.sentence]
    after_block = False
    for part in report.parts:
        block = not isinstance(part, Line)
        if block or after_block:
            lines.append("")
        lines += _lines(part, width)
        after_block = block
    if report.footing:
        lines += ["", *(line for part in report.footing for line in _lines(part, width))]
    return "\n".join(lines)


def _lines(part: Part, width: int) -> Iterator[str]:
    if isinstance(part, Line):
        first, *rest = _wrapped((f"{part.title}: ", *part.phrase), width - len(_INDENT))
        yield from (first, *(_INDENT + line for line in rest))
    elif isinstance(part, Table):
        if part.title:
            yield f"{part.title}:"
        room = width - len(_INDENT)
        for place, block in enumerate(in_blocks(part, [gap + 2 for gap in _widths(part)], room + 2)):
            yield from [""] if place else []
            yield from (_INDENT + line for line in _table(block, room))
    else:
        yield from _wrapped((part.sentence,), width, at_commas=False)
        yield from (_INDENT + line for inner in part.parts for line in _lines(inner, width - len(_INDENT)))


def _widths(table: Table) -> list[int]:
    from rich.cells import cell_len

    cells = [table.head, *(["".join(cell) for cell in row] for row in table.rows)]
    return [max(map(cell_len, column)) for column in zip(*cells, strict=True)]


def _table(table: Table, width: int) -> Iterator[str]:
    """Only the last column is ever wrapped."""
    from rich.cells import cell_len

    widths = _widths(table)
    margin = sum(widths[:-1]) + 2 * len(widths[:-1])
    for *cells, last in [[(name,) for name in table.head], *table.rows] if widths else ():
        first, *rest = _wrapped(last, max(width - margin, _NARROWEST_COLUMN))
        texts = [*map("".join, cells), first]
        gaps = (" " * (room - cell_len(text)) for text, room in zip(texts, widths, strict=True))
        pairs = enumerate(zip(texts, gaps, strict=True))
        yield "  ".join(gap + text if at in table.numeric else text + gap for at, (text, gap) in pairs).rstrip()
        yield from (" " * margin + line for line in rest)


def _wrapped(phrase: Phrase, width: int, *, at_commas: bool = True) -> list[str]:
    """The phrase in lines. With `at_commas`, an item of a list is broken only if it is too long for any line."""
    if sum(map(len, phrase)) <= width:
        return ["".join(phrase)]
    lines, words = [""], _words(phrase, width)
    separator = "" if not at_commas else "; " if any(word.endswith("; ") for word in words) else ", "
    while words:
        ends = (at for at, word in enumerate(words, 1) if word.endswith(separator))
        item = words[: next(ends, len(words))]
        words = words[len(item) :]
        for text in ["".join(item)] if lines[-1] and len("".join(item)) <= width else item:
            if lines[-1] and len((lines[-1] + text).rstrip()) > width and not _is_title_before(lines, text, width):
                lines.append("")
            lines[-1] += text
    return [line.rstrip() for line in lines]


def _is_title_before(lines: list[str], text: str, width: int) -> bool:
    """Whether a break would leave a title alone above a text that fits no line anyway."""
    return len(lines) == 1 and lines[0].endswith(": ") and len(text) > width


def _words(phrase: Phrase, width: int) -> list[str]:
    """The pieces between which a line may end, each with the space after it."""
    words = [""]
    for piece in phrase:
        if isinstance(piece, Number):
            parts = [piece[at : at + width] for at in range(0, len(piece), width)] or [""]
        else:
            parts = [piece] if isinstance(piece, Notation) else re.split(r"(?<=[^=] )(?!=)", piece)
        words[-1] += parts[0]
        words += parts[1:]
    return list(filter(None, words))
