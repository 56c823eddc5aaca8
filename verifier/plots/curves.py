"""Success by generation, and the margin for each size of W."""

from __future__ import annotations

import numpy as np
from matplotlib.figure import Figure

from verifier.model.numbers import exact, show
from verifier.plots.page import BLUE, GREY, ORANGE, add_legend, chart, label, short
from verifier.questions.answer import Answer

_MOST_MARKED = 40
_MOST_LABELLED = 16


def success(answer: Answer) -> Figure:
    """A chart of an answer of `evolve`: the worst target's chance of success by generation, against 1 - ε."""
    rows = answer.by_generation
    generations, lower, upper = ([float(row[key]) for row in rows] for key in ("generation", "lower", "upper"))
    figure, axes = chart(answer, "Evolving", "generation", "chance of success")
    target = f"for the target {label(answer.target, 50)}"
    if "distribution" in answer.details:
        target += " and its worst distribution"
    marker = "o" if len(rows) <= _MOST_MARKED else ""
    if np.allclose(lower, upper, rtol=0, atol=1e-3):
        axes.plot(generations, lower, color=BLUE, marker=marker, markersize=4, label=target)
    else:
        axes.fill_between(generations, lower, upper, color=BLUE, alpha=0.2, label=f"proved bounds {target}")
        axes.plot(generations, lower, generations, upper, color=BLUE, marker=marker, markersize=4)
    goal = 1 - exact(answer.question["epsilon"])
    axes.axhline(float(goal), color=ORANGE, linestyle="--", label=f"1 - ε = {short(goal)}")
    axes.set_ylim(-0.03, 1.03)
    add_legend(figure)
    return figure


def frontier(answer: Answer) -> Figure:
    """A chart of an answer of `csq_dim`: the best margin found for each size of W, against the 1/d that is needed."""
    sizes, margins = ([row[key] for row in answer.frontier] for key in ("size", "margin"))
    figure, axes = chart(answer, "CSQ dimension of", "size of W", "margin")
    axes.plot(sizes, list(map(float, margins)), "o-", color=BLUE, markersize=4, label="best margin found")
    if len(sizes) <= _MOST_LABELLED:
        for size, margin in zip(sizes, margins, strict=True):
            place = size, float(margin)
            axes.annotate(short(margin), place, (0, 8), textcoords="offset points", ha="center", fontsize=9)
    if answer.upper:
        witness = len(answer.functions), float(answer.margin)
        axes.plot(*witness, "o", color=BLUE, mfc="none", markersize=10, label="the W of the answer")
        needed = f"1/d, the margin needed for d = {show(answer.upper)}"
        axes.axhline(float(1 / answer.upper), color=ORANGE, linestyle="--", label=needed)
        axes.axvline(float(answer.upper), color=GREY, linestyle=":", label="d, the most functions allowed")
    axes.margins(0.08, 0.15)
    add_legend(figure)
    return figure
