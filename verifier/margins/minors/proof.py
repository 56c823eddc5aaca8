"""The lemmas that a search has proved, and the part of them that its conclusion needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, eq=False, slots=True)
class Lemma:
    """A clause, and why it holds."""

    clause: Sequence[int]
    rule: str
    """As the checker names it."""
    premises: Sequence[Lemma] = ()
    numbers: str = ""
    """What follows the numbers of the premises in its line."""


def proof_lines(conclusion: Lemma) -> tuple[str, ...]:
    """A line for the conclusion and for each lemma that it rests on, premises first."""
    places: dict[Lemma, int] = {}
    lines: list[str] = []
    waiting = [conclusion]
    while waiting:
        if missing := [premise for premise in waiting[-1].premises if premise not in places]:
            waiting += missing
        elif (lemma := waiting.pop()) not in places:
            places[lemma] = len(lines)
            words = [*lemma.clause, 0, lemma.rule, *(places[premise] for premise in lemma.premises), lemma.numbers]
            lines.append(" ".join(map(str, words)).rstrip())
    return tuple(lines)
