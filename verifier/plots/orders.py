"""The Hasse diagram of `relations`."""

from __future__ import annotations

from itertools import pairwise
from statistics import mean
from typing import cast

from matplotlib.figure import Figure

from verifier.conjectures.relations.order import Node, Order, gap_label, node_label
from verifier.conjectures.relations.question import Relations
from verifier.plots.page import BLUE, GREY, page
from verifier.questions.answer import Answer

_PASSES = 6
_INCHES_ACROSS, _INCHES_UP = 1.7, 1.0

Waypoint = tuple[Node, Node, int]
"""Where an edge crosses a level between its ends. It takes room there, so that no edge runs behind a node."""


def hasse_diagram(answer: Answer) -> Figure:
    """A box for each set of equal parameters, above all that are never larger."""
    order = Order.of(answer.result.found or ())
    level: dict[Node | Waypoint, int] = dict.fromkeys(order.nodes, 0)
    for _ in order.nodes:
        for low, high in order.edges:
            level[high] = max(level[high], level[low] + 1)
    paths: dict[tuple[Node, Node], list[Node | Waypoint]] = {}
    for low, high in order.edges:
        crossings = {(low, high, each): each for each in range(level[low] + 1, level[high])}
        level.update(crossings.items())
        paths[low, high] = [low, *crossings, high]
    across = _spread(level, list(paths.values()))
    width, height = 2 * max(across.values()) + 1, max(level.values()) + 1
    caption = order.caption(cast(Relations, answer.asked).scope_text)
    inches = {"width": max(6, _INCHES_ACROSS * width), "height": 0.4 + _INCHES_UP * height}
    figure = page("Order of the parameters", caption.replace("\n", " "), **inches)
    axes = figure.add_subplot(xlim=(-width / 2, width / 2), ylim=(-0.5, height - 0.5))
    axes.set_axis_off()
    for edge, path in paths.items():
        xs, ys = [across[each] for each in path], [level[each] for each in path]
        axes.plot(xs, ys, color=GREY, linewidth=1)
        middle = 0.6 * xs[0] + 0.4 * xs[1], ys[0] + 0.4  # edges often cross half way
        blank = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        axes.text(*middle, gap_label(order.edges[edge]), ha="center", va="center", fontsize=8, bbox=blank)
    for node in order.nodes:
        box = {"boxstyle": "round", "facecolor": "white", "edgecolor": BLUE}
        axes.text(across[node], level[node], node_label(node), ha="center", va="center", fontsize=9, bbox=box)
    return figure


def _spread(level: dict[Node | Waypoint, int], paths: list[list[Node | Waypoint]]) -> dict[Node | Waypoint, float]:
    """A place across for each, near those of its neighbours, so that few edges cross."""
    neighbours = {each: [each] for each in level}
    for below, above in (pair for path in paths for pair in pairwise(path)):
        neighbours[below].append(above)
        neighbours[above].append(below)
    across = dict.fromkeys(level, 0.0)
    for height in sorted(set(level.values())) * _PASSES:
        row = [each for each in level if level[each] == height]
        row.sort(key=lambda each: mean(across[other] for other in neighbours[each][1:] or [each]))
        across |= {each: place - (len(row) - 1) / 2 for place, each in enumerate(row)}
    return across
