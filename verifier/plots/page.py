"""What all pictures share."""

from __future__ import annotations

import io
import math
import textwrap
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from verifier.model.numbers import show
from verifier.present.escaping import printable
from verifier.questions.answer import Answer

# Told apart in grey and by colour-blind readers.
BLUE, ORANGE, GREY = "#0b5394", "#d55e00", "#777777"

_CHARACTERS_PER_INCH, _TITLE_CHARACTERS_PER_INCH = 14, 10.5
_INCHES_PER_LINE, _GAP = 0.16, 0.1
_LONGEST_FRACTION = 9
_UPRIGHT_CHARACTERS = 56
LARGEST_DRAWN = 10**200
"""Well within what a float holds."""
MOST_NAMES = 40
"""Along one axis."""


class Page(Figure):
    """A figure with a caption under it, which a notebook shows without pyplot."""

    caption: Text
    """The answer's sentence. `caption.remove()` leaves it to the document."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := io.BytesIO(), format="png")
        return image.getvalue()

    def add_strip(self, lines: int) -> float:
        """Make the figure taller by so many lines of text, under the axes. Returns the strip's lower edge in inches."""
        layout = cast(ConstrainedLayoutEngine, self.get_layout_engine())
        edge: float = layout.get()["rect"][1] * self.get_figheight()
        strip = lines * _INCHES_PER_LINE + _GAP
        self.set_figheight(height := self.get_figheight() + strip)
        layout.set(rect=(0, (edge + strip) / height, 1, 1 - (edge + strip) / height))
        return edge


def page(title: str, *sentences: str, width: float = 6, height: float = 3.6) -> Page:
    """An empty figure with a short title, and the sentences as its caption. The inches leave the caption out."""
    figure = Page((width, height), layout="constrained")
    figure.suptitle(label(title, int(width * _TITLE_CHARACTERS_PER_INCH)), fontsize=11)
    lines = textwrap.wrap(printable(" ".join(sentences)), int(width * _CHARACTERS_PER_INCH))
    figure.add_strip(len(lines))
    figure.caption = figure.text(_GAP, _GAP, "\n".join(lines), fontsize=9, transform=figure.dpi_scale_trans)
    return figure


def titled(subject: str, answer: Answer) -> str:
    """Such as `Margin of threshold:n=3`, for the subject `Margin of`."""
    return f"{subject} {answer.class_name}"


def chart(answer: Answer, subject: str, across: str, up: str) -> tuple[Page, Axes]:
    """A page and its one pair of axes, which are titled `across` and `up`. The first has whole numbers."""
    figure = page(titled(subject, answer), answer.summary)
    axes = figure.add_subplot(xlabel=across, ylabel=up)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    open_frame(axes)
    return figure, axes


def open_frame(axes: Axes) -> None:
    """Keep two sides of the frame, and rule the heights faintly."""
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    axes.set_axisbelow(True)


def add_legend(figure: Page, key: Sequence[tuple[Artist, str]] = (), columns: int = 1) -> None:
    """Put the `key`, or else the labels of the figure's lines, between the axes and the caption."""
    key = key or list(zip(*figure.axes[0].get_legend_handles_labels(), strict=True))
    edge = figure.add_strip(math.ceil(len(key) / columns))
    figure.legend(
        *zip(*key, strict=True),
        loc="lower center",
        bbox_to_anchor=(figure.get_figwidth() / 2, edge),
        bbox_transform=figure.dpi_scale_trans,
        borderaxespad=0,
        labelspacing=0.2,
        ncols=columns,
        frameon=False,
        fontsize=9,
    )


def name_columns(axes: Axes, names: Sequence[str]) -> None:
    """Write as many of the names as fit under the places 0, 1, ..."""
    named = spread(len(names), MOST_NAMES)
    texts = [label(names[place], 32) for place in named]
    is_upright = max(map(len, texts)) * len(texts) <= _UPRIGHT_CHARACTERS
    axes.set_xticks(named, texts, fontsize=8, rotation=0 if is_upright else 90)


def spread(count: int, most: int) -> range:
    """At `most` so many of 0, ..., count - 1, evenly spaced."""
    return range(0, count, math.ceil(count / most))


def short(number: Fraction) -> str:
    """The fraction as text if that is short, and else three digits of it."""
    return text if len(text := show(number)) <= _LONGEST_FRACTION else f"≈{float(number):.3g}"


def label(text: object, most: int) -> str:
    """The text, printable and cut to at `most` so many characters."""
    shown = printable(str(text)[: most + 1])
    return shown if len(shown) <= most else shown[: most - 1] + "…"
