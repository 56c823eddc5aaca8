"""The two witnesses of a margin: a hardest distribution, and weights."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from verifier.plots.page import (
    BLUE,
    GREY,
    LARGEST_DRAWN,
    ORANGE,
    add_legend,
    label,
    name_columns,
    open_frame,
    page,
    short,
    titled,
)
from verifier.questions.answer import Answer
from verifier.questions.question import ClassQuestion

_MOST_BARS = 128
_MOST_LABELLED = 12


def margin(answer: Answer) -> Figure:
    """A picture of an answer of `margin`: its worst concept's hardest distribution, and weights that reach it."""
    return _witnesses(answer, "Margin of")


def weight(answer: Answer) -> Figure:
    """A picture of an answer of `weight`: its worst concept's weights, or a distribution that shows there are none."""
    return _witnesses(answer, "Weight of")


def _witnesses(answer: Answer, subject: str) -> Figure:
    masses = answer.details.get("distribution") or {}
    weights = {str(row["function"]): row["weight"] for row in answer.details.get("weights") or ()}
    notes = [f"The concept is {label(answer.concept_name or answer.concept, 120)}."]
    notes += ["Points of probability 0 are left out."] if masses else []
    if max(len(masses), len(weights)) > _MOST_BARS:
        notes.append(f"Only the {_MOST_BARS} largest bars of a panel are drawn.")
    count = bool(masses) + bool(weights)
    longest_name = min(max(map(len, [*masses, *weights])), 32)
    figure = page(titled(subject, answer), answer.summary, *notes, height=0.8 + 1.9 * count + 0.05 * longest_name)
    if masses:
        assert isinstance(answer.asked, ClassQuestion)
        domain, axes = answer.asked.concepts.domain, figure.add_subplot(count, 1, 1, xlabel="point")
        drawn = _largest(masses)
        _bars(axes, drawn, [BLUE if answer.concept.label(domain.point(name)) else ORANGE for name in drawn])
        axes.set_ylabel("hardest\ndistribution")
        add_legend(figure, [(Patch(color=BLUE), "the concept is true"), (Patch(color=ORANGE), "it is false")], 2)
    if weights:
        axes = figure.add_subplot(count, 1, count, xlabel="basis function", ylabel="weight")
        if (heaviest := max(map(abs, weights.values()))) > LARGEST_DRAWN:
            weights = {name: Fraction(each, heaviest) for name, each in weights.items()}
            axes.set_ylabel("weight / largest")
        else:
            axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        _bars(axes, _largest(weights), [GREY])
        axes.axhline(0, color="black", linewidth=0.8)
    return figure


def _largest(heights: dict[str, Fraction]) -> dict[str, Fraction]:
    """As many as fit, in their order."""
    kept = set(sorted(heights, key=lambda name: -abs(heights[name]))[:_MOST_BARS])
    return {name: height for name, height in heights.items() if name in kept}


def _bars(axes: Axes, heights: dict[str, Fraction], colours: Sequence[str]) -> None:
    drawn = axes.bar(range(len(heights)), list(map(float, heights.values())), 0.7, color=colours)
    if len(heights) <= _MOST_LABELLED:
        axes.bar_label(drawn, list(map(short, heights.values())), fontsize=8, padding=2)
        axes.margins(y=0.2)
    name_columns(axes, [name.removeprefix("formula:") for name in heights])
    open_frame(axes)
