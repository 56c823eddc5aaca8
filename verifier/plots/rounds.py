"""The concepts left in each round of a run, against what its shares guarantee and what halving does."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from verifier.equivalence.game.turns import Membership
from verifier.model.numbers import counted
from verifier.plots.page import BLUE, GREY, ORANGE, add_legend, chart, short
from verifier.questions.answer import Answer

Rounds = Sequence[Mapping[str, Any]]

_MOST_MARKED = 60
_PLAIN_POWERS = 20
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def concepts_left(answer: Answer) -> Figure:
    """A chart of an answer of `learn`: the concepts left before each query.

    Heights are base-2 logarithms, since a count can be too large for a float.
    """
    figure, axes = chart(answer, "Learning", "query", "concepts left before the query")
    rounds = [row for row in answer.rounds if _left(row)]
    stages = [list(stage) for _, stage in groupby(rounds, lambda row: row["size"])]
    name = f"this run ({answer.question['learner']}): {counted(len(answer.rounds), 'queries')}"
    if any(row["concepts_left"] is None for row in rounds):
        name += "; hollow marks are estimates"
    if any(row["representations_left"] for row in rounds):
        name += "; squares count representations"
    marks: dict[str, Any] = {"color": BLUE, "markersize": 6 if len(rounds) <= _MOST_MARKED else 2, "zorder": 3}
    for stage in stages:
        axes.plot(*_places(stage), "o-", label=name if stage is stages[0] else None, **marks)
        axes.plot(*_places([row for row in stage if row["estimated_left"]]), "o", mfc="white", **marks)
        if drawn := [row for row in stage if row["representations_left"]]:
            axes.plot(*_places(drawn), "s", mfc="white", **marks)
        if stage[0]["size"] is not None:
            corner = stage[0]["round"], math.log2(_left(stage[0]))
            axes.annotate(f"size {stage[0]['size']}", corner, (0, 7), textcoords="offset points", fontsize=8)
    if len(stages) == 1 and all(row["concepts_left"] for row in answer.rounds):
        _guarantee(axes, rounds)
        _halving(axes, rounds[0]["concepts_left"])
    _in_powers(axes, _places(rounds)[1])
    add_legend(figure)
    return figure


def longest_run(answer: Answer) -> Figure:
    """A chart of an answer of `queries`: the concepts left as the best learner plays the best adversary."""
    figure, axes = chart(answer, "The query game on", "query", "concepts left before the query")
    turns = answer.longest_run
    heights = [math.log2(left) for left in (answer.concepts, *(turn["concepts_left"] for turn in turns[:-1]))]
    name = f"best learner against best adversary: {counted(len(turns), 'queries')}"
    style = "o-" if len(turns) <= _MOST_MARKED else "-"
    axes.plot(range(1, len(turns) + 1), heights, style, color=BLUE, zorder=3, label=name)
    asked = [(turn["round"], heights[at]) for at, turn in enumerate(turns) if isinstance(turn["query"], Membership)]
    if asked:
        axes.plot(*zip(*asked, strict=True), "o", color=BLUE, mfc="white", zorder=4, label="membership query")
    _halving(axes, answer.concepts)
    _in_powers(axes, heights)
    add_legend(figure)
    return figure


def _in_powers(axes: Axes, heights: Sequence[float]) -> None:
    top = max([1, *heights])
    axes.set_ylim(-0.05 * top, 1.1 * top)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(_power)


def _guarantee(axes: Axes, rounds: Rounds) -> None:
    """A counterexample to a hypothesis with a share of s removes that share of the concepts."""
    shares = [row["share"] for row in rounds[:-1]]
    if not shares or any(row["guarantee"] != "exact" for row in rounds) or not 0 < (least := min(shares)) < 1:
        return
    heights = [math.log2(_left(rounds[0])) + math.log2(1 - least) * query for query in range(len(rounds))]
    name = f"bound, if each query removes the run's least share, {short(least)}"
    axes.plot(range(1, len(rounds) + 1), heights, ":", color=GREY, label=name)


def _halving(axes: Axes, size: int) -> None:
    queries = range(1, size.bit_length() + 1)
    name = f"halving, which may ask any function: at most {counted(len(queries), 'queries')}"
    heights = [math.log2(size >> query - 1) for query in queries]
    axes.plot(queries, heights, "s--" if len(queries) <= _MOST_MARKED else "--", color=ORANGE, markersize=4, label=name)


def _left(row: Mapping[str, Any]) -> Any:
    return row["concepts_left"] or row["estimated_left"] or row["representations_left"]


def _places(rounds: Rounds) -> tuple[list[int], list[float]]:
    return [row["round"] for row in rounds], [math.log2(_left(row)) for row in rounds]


def _power(height: float, _: float) -> str:
    exponent = round(height)
    return f"{2**exponent:,}" if exponent <= _PLAIN_POWERS else "2" + str(exponent).translate(_SUPERSCRIPTS)
