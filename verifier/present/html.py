"""A report as HTML for a notebook. It sets no colours, so that it suits any theme."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from verifier.present.parts import Hint, Line, Notation, Part, Phrase, Report, Table

_MOST_ROWS = 200
# These classes keep MathJax, in its old and new versions, away from users' dollar signs.
_NO_MATHEMATICS = "tex2jax_ignore mathjax_ignore"


def as_html(report: Report) -> str:
    """The report as one HTML element, with users' text escaped and long tables cut short."""
    body = f"<p><strong>{escape(report.sentence)}</strong></p>{_parts(report.parts)}"
    footing = f'<div style="font-size: smaller; opacity: 0.75; margin-top: 1em">{_parts(report.footing)}</div>'
    return f'<div class="{_NO_MATHEMATICS}">{body}{footing}</div>'


def _parts(parts: Iterable[Part]) -> str:
    return "\n".join(_part(part) for part in parts if not (isinstance(part, Line) and isinstance(part.title, Hint)))


def _part(part: Part) -> str:
    if isinstance(part, Line):
        return f"<div><em>{escape(part.title)}:</em> {_phrase(part.phrase)}</div>"
    if isinstance(part, Table):
        return _table(part)
    return f'<p>{escape(part.sentence)}</p><div style="margin-left: 2em">{_parts(part.parts)}</div>'


def _table(table: Table) -> str:
    title = f"<div><em>{escape(table.title)}:</em></div>" if table.title else ""
    head = _row("th", map(escape, table.head))
    body = "\n".join(_row("td", map(_phrase, row)) for row in table.rows[:_MOST_ROWS])
    rest = f"<p>The first {_MOST_ROWS} of {len(table.rows)} rows.</p>" if len(table.rows) > _MOST_ROWS else ""
    return f'{title}<table style="margin-left: 0"><thead>{head}</thead><tbody>{body}</tbody></table>{rest}'


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells) + "</tr>"


def _phrase(phrase: Phrase) -> str:
    shown = (piece for piece in phrase if not isinstance(piece, Hint))
    return "".join(f"<code>{escape(piece)}</code>" if isinstance(piece, Notation) else escape(piece) for piece in shown)
