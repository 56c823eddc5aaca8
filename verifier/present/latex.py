"""A report as LaTeX, to be `\\input` in a document that loads booktabs."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from verifier.present.parts import (
    Algebra,
    Claim,
    Hint,
    Line,
    Notation,
    Number,
    Paragraph,
    Phrase,
    Report,
    Table,
    Variable,
    in_blocks,
)

_LINE_CHARACTERS = 68
"""Roughly what fits across a page. Wider tables wrap their long columns."""
_CROWDED_LINE_CHARACTERS = 80
_SHORT_COLUMN, _WRAPPED_COLUMN, _UNBROKEN = 24, 48, 30
_PAGE_LINES, _LINES_AROUND_A_TABLE = 38, 4
_FEW_COLUMNS = 5
_GREEK = {letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδζηθικμνξπρστυχψω"} | {"λ": "lambda"}
_GREEK |= {letter.upper(): _GREEK[letter].title() for letter in "γδθλξπσυψω"}
_GREEK |= {"ε": "varepsilon", "φ": "varphi", "Φ": "Phi", "ℓ": "ell"}
_SIGNS = {"≤": "le", "≥": "ge", "≠": "ne", "∈": "in", "∅": "emptyset", "→": "to", "·": "cdot", "±": "pm", "×": "times"}
_SIGNS |= {"⌈": "lceil", "⌉": "rceil", "⌊": "lfloor", "⌋": "rfloor", "∞": "infty", "≈": "approx"}
_SIGNS |= {"¬": "lnot", "∧": "land", "∨": "lor", "⊕": "oplus"}
_RELATIONS = {"==": "=", "<=": r"\le ", ">=": r"\ge ", "*": r"\cdot "}
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "#$%&_{}"},
        # At the start of a row, these would be read as arguments of what came before.
        **{character: f"{{{character}}}" for character in "[]*"},
        **{character: f"\\ensuremath{{\\{name}}}" for character, name in (_GREEK | _SIGNS).items()},
        **{raised: f"$^{{{digit}}}$" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
        **{lowered: f"$_{{{digit}}}$" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")},
        "′": "$'$",
        "−": "$-$",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)
_BETWEEN_BREAKS = re.compile(r"[^, ]{0,23}[, ]|.{1,12}")
_FORMULA = re.compile(r"formula:((?:x\d+|sign|[\d ~&|^*()+-])+)")
_OPERATORS = str.maketrans({"~": r"\lnot ", "&": r" \land ", "|": r" \lor ", "^": r" \oplus ", "*": ""})


def as_latex(report: Report) -> str:
    """The report as LaTeX, with its footing in comments. If it fits a page it floats, with the sentence as caption."""
    comments = [f"% {line.title}: {''.join(line.phrase)}" for line in report.footing]
    return "\n\n".join(["\n".join([r"% Needs \usepackage{booktabs}.", *comments]), *_paragraph(report)])


def _paragraph(paragraph: Paragraph) -> Iterator[str]:
    """Tables come first, since they are what a paper prints. The lines share one table after them."""
    tables = [part for part in paragraph.parts if isinstance(part, Table)]
    lines = [part for part in paragraph.parts if isinstance(part, Line) and not isinstance(part.title, Hint)]
    if lines:
        tables.append(Table("", (), [[(line.title,), line.phrase] for line in lines]))
    pieces = [piece for table in tables for piece in _pieces(table)]
    inner = [part for part in paragraph.parts if isinstance(part, Paragraph)]
    lines_needed = sum(_LINES_AROUND_A_TABLE + sum(map(_height, piece.rows)) for piece in pieces)
    if isinstance(paragraph, Report) and pieces and not inner and lines_needed <= _PAGE_LINES + _LINES_AROUND_A_TABLE:
        yield _float(paragraph, pieces)
        return
    yield r"\noindent " + _escape(paragraph.sentence)
    yield from ("\n".join([r"\begin{center}", _tabular(piece), r"\end{center}"]) for piece in pieces)
    for part in inner:
        yield from _paragraph(part)


def _float(report: Report, tables: Sequence[Table]) -> str:
    subject = f"{_piece(report.subject)}. " if report.subject else ""
    lines = [r"\begin{table}[htbp]\centering", rf"\caption{{{subject}{_escape(report.sentence)}}}"]
    for table in tables:
        untitled = replace(table, title="") if report.subject.startswith(table.title) else table
        lines += [r"\par\medskip{" + _tabular(untitled) + "}"]
    return "\n".join([*lines, r"\end{table}"])


def _height(row: Sequence[Phrase]) -> int:
    """Roughly its lines."""
    return 1 + max(map(_length, row), default=0) // _WRAPPED_COLUMN


def _pieces(table: Table) -> Iterator[Table]:
    """The table without its asides, cut into as many as it takes for each to fit a page."""
    if table.asides:
        table = table.columns([at for at in range(len(table.head)) if at not in table.asides])
    for block in in_blocks(table, _padded_widths(table), _CROWDED_LINE_CHARACTERS) if table.keys else [table]:
        rows: list[Sequence[Phrase]] = []
        lines = 0
        for row in block.rows:
            if rows and lines + _height(row) > _PAGE_LINES:
                yield replace(block, rows=rows)
                rows, lines = [], 0
            rows.append(row)
            lines += _height(row)
        yield replace(block, rows=rows)


def _tabular(table: Table) -> str:
    head, rows = table.head, table.rows
    # Blocks are cut to fit a line of small type, so a wide one needs that type even if its columns are few.
    crowded = len(head) > _FEW_COLUMNS or bool(table.keys and sum(_padded_widths(table)) > _LINE_CHARACTERS)
    headings = [name.split(" ") if crowded and re.fullmatch("[a-z]+ [a-z]+", name) else [name] for name in head]
    columns = _columns([[(max(lines, key=len),) for lines in headings], *rows] if head else rows)
    columns = ["r" if at in table.numeric and column == "l" else column for at, column in enumerate(columns)]
    size = r"\footnotesize\setlength{\tabcolsep}{3pt}" if crowded else r"\small"
    lines = [size, rf"\begin{{tabular}}{{{''.join(columns)}}}"]
    if table.title:
        lines.append(rf"\multicolumn{{{len(columns)}}}{{l}}{{\emph{{{_escape(table.title)}}}}} \\")
    lines.append(r"\toprule")
    if head:
        lines += [" & ".join(map(_heading, headings)) + r" \\", r"\midrule"]
    starts = [r"\rightskip\fill " if column.startswith("p") else "" for column in columns]  # ragged right
    for row in rows:
        cells = (start + "".join(map(_piece, cell)) for start, cell in zip(starts, row, strict=True))
        lines.append(" & ".join(cells) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _heading(lines: list[str]) -> str:
    text = r"\\".join(map(_piece, lines))
    return rf"\shortstack[l]{{{text}}}" if len(lines) > 1 else text


def _length(cell: Phrase) -> int:
    return sum(len(piece) for piece in cell if not isinstance(piece, Hint))


def _widths(rows: Sequence[Sequence[Phrase]]) -> list[int]:
    return [max(map(_length, column)) for column in zip(*rows, strict=True)]


def _padded_widths(table: Table) -> list[int]:
    return [width + 2 for width in _widths([[(name,) for name in table.head], *table.rows])]


def _columns(rows: Sequence[Sequence[Phrase]]) -> list[str]:
    widths = _widths(rows)
    long = [width for width in widths if width > _SHORT_COLUMN]
    if not long or sum(widths) <= _LINE_CHARACTERS:
        return ["l"] * len(widths)
    share = max(1 - (sum(widths) - sum(long) + 2 * len(widths)) / _LINE_CHARACTERS, 0.25) / len(long)
    return [rf"p{{{share:.2f}\linewidth}}" if width > _SHORT_COLUMN else "l" for width in widths]


def _piece(piece: str) -> str:
    if isinstance(piece, Hint):
        return ""
    if isinstance(piece, Number):
        return r"$\infty$" if piece == "inf" else _breakable(piece, lambda digits: f"${_in_mathematics(digits)}$")
    if isinstance(piece, Claim):
        return _claim(piece)
    if isinstance(piece, Variable) and re.fullmatch("[A-Za-z]", piece):
        return f"${piece}$"
    if isinstance(piece, Algebra):
        return "$" + re.sub(r"[^\s*+-]+", lambda factor: _factor(factor[0]), piece).replace("*", r"\,") + "$"
    if not isinstance(piece, Notation):
        return _escape(piece)
    if formula := _FORMULA.fullmatch(piece):
        indexed = re.sub(r"x(\d+)", r"x_{\1}", " ".join(formula[1].translate(_OPERATORS).split()))
        return "$" + indexed.replace("sign", r"\mathrm{sign}") + "$"
    return _typewritten(piece)


def _typewritten(text: str) -> str:
    return rf"\texttt{{{_breakable(text, _escape)}}}"


def _breakable(text: str, typeset: Callable[[str], str]) -> str:
    """The text typeset. If it is too long for a column, a line may end within it."""
    if len(text) <= _UNBROKEN:
        return typeset(text)
    return r"\allowbreak{}".join(map(typeset, _BETWEEN_BREAKS.findall(text)))


def _in_mathematics(number: str) -> str:
    return re.sub(r" × 10\^(-?\d+)", r" \\times 10^{\1}", number).replace("...", r"\ldots")


def _claim(claim: str) -> str:
    """A claim as mathematics, or as it was typed if it has more than sums, products, quotients and plain powers."""
    powers = re.sub(r" ?\*\* ?(\w+)(?![\w(.]| ?\*\*)", r"^{\1}", claim)
    if "**" in powers or "//" in claim or not re.fullmatch(r"[A-Za-z0-9_ ()+*/<=>-]+", claim):
        return _typewritten(claim)
    named = re.sub(r"[A-Za-z]\w+|_\w*", lambda name: rf"\mathrm{{{_escape(name[0])}}}", powers)
    for typed, sign in _RELATIONS.items():
        named = named.replace(typed, sign)
    return f"${named}$"


def _factor(text: str) -> str:
    if re.fullmatch("x[0-9]+", text):
        return f"x_{{{text[1:]}}}"
    return text if text.isdecimal() else rf"\textit{{{_escape(text)}}}"


def _escape(text: str) -> str:
    """Doubled hyphens, commas and quotes are kept apart, since TeX would join them."""
    escaped = re.sub(r"([-,'])(?=\1)", r"\1\\kern0pt", text.translate(_ESCAPES))
    return re.sub(r"(?<=\\times\} 10)\\textasciicircum\{\}(-?\d+)", r"$^{\1}$", escaped)
