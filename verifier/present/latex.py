"""A report as LaTeX, to be `\\input` in a document that loads booktabs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from verifier.present.parts import Algebra, Line, Notation, Number, Paragraph, Part, Phrase, Report, Table, Variable

_LINE_CHARACTERS = 72
"""Roughly what fits across a page. Wider tables wrap their long columns."""
_SHORT_COLUMN = 24
_FEW_COLUMNS = 5
_GREEK = {"ε": "varepsilon", "δ": "delta", "μ": "mu", "τ": "tau", "θ": "theta", "φ": "varphi", "Φ": "Phi"}
_SIGNS = {"≤": "le", "≥": "ge", "≠": "ne", "∈": "in", "∅": "emptyset", "→": "to", "·": "cdot", "±": "pm"}
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "#$%&_{}"},
        # At the start of a row, these would be read as arguments of what came before.
        **{character: f"{{{character}}}" for character in "[]*"},
        **{character: f"\\ensuremath{{\\{name}}}" for character, name in (_GREEK | _SIGNS).items()},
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
_FORMULA = re.compile(r"formula:((?:x\d+|sign|[\d ~&|^*()+-])+)")
_OPERATORS = str.maketrans({"~": r"\lnot ", "&": r"\land", "|": r"\lor", "^": r"\oplus", "*": ""})


def as_latex(report: Report) -> str:
    """The report as LaTeX, with its footing in comments."""
    comments = [f"% {line.title}: {''.join(line.phrase)}" for line in report.footing]
    return "\n\n".join(["\n".join([r"% Needs \usepackage{booktabs}.", *comments]), *_paragraph(report)])


def _paragraph(paragraph: Paragraph) -> Iterator[str]:
    yield r"\noindent " + _escape(paragraph.sentence)
    for are_lines, group in groupby(paragraph.parts, lambda part: isinstance(part, Line)):
        parts: list[Part] = list(group)
        if are_lines:
            yield _tabular((), [[(line.title,), line.phrase] for line in parts if isinstance(line, Line)])
        for part in parts:
            if isinstance(part, Table):
                yield _tabular(part.head, part.rows, part.title, part.numeric)
            elif isinstance(part, Paragraph):
                yield from _paragraph(part)


def _tabular(
    head: Sequence[str], rows: Sequence[Sequence[Phrase]], title: str = "", numeric: Collection[int] = ()
) -> str:
    crowded = len(head) > _FEW_COLUMNS
    headings = [name.split(" ") if crowded and re.fullmatch("[a-z]+ [a-z]+", name) else [name] for name in head]
    columns = _columns([[(max(lines, key=len),) for lines in headings], *rows] if head else rows)
    columns = ["r" if at in numeric and column == "l" else column for at, column in enumerate(columns)]
    size = r"\footnotesize\setlength{\tabcolsep}{3pt}" if crowded else r"\small"
    lines = [r"\begin{center}" + size, rf"\begin{{tabular}}{{{''.join(columns)}}}"]
    if title:
        lines.append(rf"\multicolumn{{{len(columns)}}}{{l}}{{\emph{{{_escape(title)}}}}} \\")
    lines.append(r"\toprule")
    if head:
        lines += [" & ".join(map(_heading, headings)) + r" \\", r"\midrule"]
    lines += (" & ".join("".join(map(_piece, cell)) for cell in row) + r" \\" for row in rows)
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", r"\end{center}"])


def _heading(lines: list[str]) -> str:
    text = r"\\".join(map(_piece, lines))
    return rf"\shortstack[l]{{{text}}}" if len(lines) > 1 else text


def _columns(rows: Sequence[Sequence[Phrase]]) -> list[str]:
    widths = [max(sum(map(len, cell)) for cell in column) for column in zip(*rows, strict=True)]
    long = [width for width in widths if width > _SHORT_COLUMN]
    if not long or sum(widths) <= _LINE_CHARACTERS:
        return ["l"] * len(widths)
    share = max(1 - (sum(widths) - sum(long) + 2 * len(widths)) / _LINE_CHARACTERS, 0.25) / len(long)
    return [rf"p{{{share:.2f}\linewidth}}" if width > _SHORT_COLUMN else "l" for width in widths]


def _piece(piece: str) -> str:
    if isinstance(piece, Number):
        return r"$\infty$" if piece == "inf" else f"${piece}$"
    if isinstance(piece, Variable) and re.fullmatch("[A-Za-z]", piece):
        return f"${piece}$"
    if isinstance(piece, Algebra):
        return "$" + re.sub(r"[^\s*+-]+", lambda factor: _factor(factor[0]), piece).replace("*", r"\,") + "$"
    if not isinstance(piece, Notation):
        return _escape(piece)
    if formula := _FORMULA.fullmatch(piece):
        indexed = re.sub(r"x(\d+)", r"x_{\1}", formula[1].translate(_OPERATORS))
        return "$" + indexed.replace("sign", r"\mathrm{sign}") + "$"
    return rf"\texttt{{{_escape(piece)}}}"


def _factor(text: str) -> str:
    if re.fullmatch("x[0-9]+", text):
        return f"x_{{{text[1:]}}}"
    return text if text.isdecimal() else rf"\textit{{{_escape(text)}}}"


def _escape(text: str) -> str:
    """Doubled hyphens, commas and quotes are kept apart, since TeX would join them."""
    return re.sub(r"([-,'])(?=\1)", r"\1\\kern0pt", text.translate(_ESCAPES))
