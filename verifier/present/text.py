"""A report as text for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from verifier.present.parts import Line, Part, Report, Table


def as_text(report: Report) -> str:
    """The report as lines of plain text, with a blank line around each table."""
    lines, after_block = [report.sentence], False
    for part in report.parts:
        block = not isinstance(part, Line)
        if block or after_block:
            lines.append("")
        lines += _lines(part)
        after_block = block
    if report.footing:
        lines += ["", *(line for part in report.footing for line in _lines(part))]
    return "\n".join(lines)


def _lines(part: Part) -> Iterator[str]:
    if isinstance(part, Line):
        yield f"{part.title}: {''.join(part.phrase)}"
    elif isinstance(part, Table):
        yield from _table(part)
    else:
        yield part.sentence
        yield from (f"  {line}" for inner in part.parts for line in _lines(inner))


def _table(table: Table) -> Iterator[str]:
    """Columns are never wrapped or cut, so that what they hold can be pasted."""
    from rich.cells import cell_len

    if table.title:
        yield f"{table.title}:"
    cells = [table.head, *(["".join(cell) for cell in row] for row in table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        pairs = enumerate(zip(line, gaps, strict=True))
        yield "  " + "  ".join(gap + cell if at in table.numeric else cell + gap for at, (cell, gap) in pairs).rstrip()
