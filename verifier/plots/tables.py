"""The columns of a table, each along its range."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from verifier.formats.series import setting_text
from verifier.plots.page import BLUE, GREY, LARGEST_DRAWN, ORANGE, add_legend, label, open_frame, page, titled
from verifier.quantities.profile import is_blank
from verifier.questions.answer import Answer
from verifier.tables.question import Tabulation
from verifier.tables.rows import Row, series_in

_COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#000000", "#e69f00")
_MARKERS = "osDvP"
_PANELS_ACROSS = 3
_SPREAD = 0.3
"""Lines are moved aside within this width, so that equal values and bars do not hide each other."""
_RATIO_FOR_LOG_SCALE = 200


def panels(answer: Answer) -> Figure:
    """A panel for each column, with a line for each series. Classes that share no range stand side by side."""
    names, rows = cast(Tabulation, answer.asked).columns, answer.result.found or ()
    series = series_in(rows)
    is_along_range = all(type(row.case.settings.get(row.case.ranged)) is int for row in rows)
    across = 2 if len(names) == 4 else min(len(names), _PANELS_ACROSS)
    down = math.ceil(len(names) / across)
    inches = {"width": max(6, 3.2 * across), "height": 0.4 + (2.5 if is_along_range else 3.3) * down}
    figure = page(titled("Parameters of", answer), answer.summary, **inches)
    styles = [
        {"color": _COLOURS[place % len(_COLOURS)], "marker": _MARKERS[place % len(_MARKERS)], "markersize": 5}
        for place in range(len(series))
    ]
    for place, name in enumerate(names, 1):
        axes = figure.add_subplot(down, across, place, ylabel=name)
        if is_along_range:
            axes.set_xlabel(label(", ".join(dict.fromkeys(setting_text(row.case.ranged) for row in rows)), 40))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            for line, (each, style) in enumerate(zip(series, styles, strict=True)):
                aside = _SPREAD * (line - (len(series) - 1) / 2) / len(series)
                _draw(axes, [row.case.settings[row.case.ranged or ""] + aside for row in each], each, name, style)
        else:
            axes.set_xticks(range(len(rows)), [label(row.case.name, 28) for row in rows], rotation=40, ha="right")
            _draw(axes, range(len(rows)), rows, name, styles[0] | {"linestyle": ""})
        _scale(axes, [row.answers[name] for row in rows])
    lines = zip(series, styles, strict=True) if is_along_range and len(series) > 1 else ()
    key = [(Line2D([], [], **cast(Any, style)), label(each[0].case.series, 50)) for each, style in lines]
    if any(_ends(row.answers[name]) and row.answers[name].status == "bounds" for row in rows for name in names):
        key.append((Line2D([], [], color=GREY, marker="|", markersize=12, linestyle=""), "proved bounds"))
    if key:
        add_legend(figure, key, across)
    return figure


def _ends(cell: Answer) -> list[float]:
    """The bounds of a cell that can be drawn: both, the lower alone, or none."""
    if cell.bounds is None or is_blank(cell):
        return []
    return [float(bound.value) for bound in cell.bounds if bound.value < LARGEST_DRAWN]


def _draw(axes: Axes, places: Sequence[float], rows: Sequence[Row], name: str, style: dict[str, Any]) -> None:
    """A line through the settled values, which breaks at any other cell. There a bar shows the bounds."""
    cells = [row.answers[name] for row in rows]
    axes.plot(places, [_ends(c)[0] if c.status == "exact" and _ends(c) else math.nan for c in cells], **style)
    axes.update_datalim([(place, 1) for place in places], updatey=False)
    for place, cell in zip(places, cells, strict=True):
        if cell.status == "bounds" and (ends := _ends(cell)):
            axes.plot([place] * len(ends), ends, color=style["color"], marker="_", markersize=9)
            if len(ends) == 1:
                arrow = {"arrowstyle": "<-", "color": style["color"], "shrinkA": 0, "shrinkB": 0}
                axes.annotate("", (place, ends[0]), (0, 16), textcoords="offset points", arrowprops=arrow)


def _scale(axes: Axes, cells: list[Answer]) -> None:
    ends = [end for cell in cells for end in _ends(cell)]
    if ends and min(ends) > 0 and max(ends) > _RATIO_FOR_LOG_SCALE * min(ends):
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")  # the usual labels are mathematics, which is switched off
    elif all(end.is_integer() for end in ends):
        axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.margins(0.07, 0.12)
    open_frame(axes)
