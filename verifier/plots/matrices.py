"""A class as a matrix."""

from __future__ import annotations

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from verifier.plots.page import BLUE, MOST_NAMES, label, name_columns, page, spread
from verifier.questions.answer import Answer

_MOST_ROWS, _MOST_COLUMNS = 512, 256
_INCHES_PER_CELL = 0.15
_FALSE = "#eeeeee"


def whole_class(answer: Answer) -> Figure:
    """A picture of an answer of `list`: a concept per row and a point per column, dark where it is true."""
    whole, names = answer.concepts.listing().matrix, answer.concepts.names
    rows, points = spread(len(whole), _MOST_ROWS), spread(whole.width, _MOST_COLUMNS)
    notes = [
        f"{len(drawn)} of the {count:,} {things} are drawn, evenly spaced."
        for drawn, count, things in ((rows, len(whole), "concepts"), (points, whole.width, "points"))
        if len(drawn) < count
    ]
    inches = {"width": max(6, _inches(len(points)) + 2), "height": _inches(len(rows)) + 1.3}
    figure = page(str(answer.question["class"]), answer.summary, "Dark is true.", *notes, **inches)
    axes = figure.add_subplot(xlabel="point", ylabel="concept")
    matrix = whole.take(np.array(rows))
    labels = np.column_stack([matrix.column(point) for point in points])
    axes.imshow(labels, ListedColormap([_FALSE, BLUE]), vmin=0, vmax=1, aspect="auto", interpolation="none")
    for count, rule in zip(labels.shape, (axes.axhline, axes.axvline), strict=True):
        for edge in range(1, count) if count <= MOST_NAMES else ():
            rule(edge - 0.5, color="white", linewidth=0.8)
    named = spread(len(rows), MOST_NAMES if len(rows) <= MOST_NAMES else MOST_NAMES // 3)
    axes.set_yticks(named, [label(names[rows[at]] if names else rows[at] + 1, 32) for at in named], fontsize=8)
    name_columns(axes, [whole.domain.name(point) for point in points])
    return figure


def _inches(cells: int) -> float:
    return max(1, min(cells, MOST_NAMES) * _INCHES_PER_CELL)
