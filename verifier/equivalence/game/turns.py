"""The turns of a game, as users write and read them."""

from __future__ import annotations

from dataclasses import dataclass

from verifier.equivalence.adversaries import Turns
from verifier.model.data import Json
from verifier.model.domain import Domain


@dataclass(frozen=True)
class Membership:
    """A learner's query for the label of the point with this name.

    >>> import verifier
    >>> def ask_then_guess(history):
    ...     return ("rows:10" if history[0][1] else "rows:01") if history else Membership("1")
    >>> verifier.play("singletons:points=2", ask_then_guess, membership=True).value
    Fraction(2, 1)
    """

    point: str


def turn_records(turns: Turns, domain: Domain) -> list[Json]:
    """For each turn its query, the reply, and the concepts that are left after it."""
    return [
        {
            "round": number,
            "query": Membership(domain.name(turn.query)) if isinstance(turn.query, int) else turn.query,
            "point": None if turn.reply is None else domain.name(turn.reply >> 1),
            "label": None if turn.reply is None else turn.reply & 1,
            "concepts_left": 1 if turn.reply is None else turn.alive.bit_count(),
        }
        for number, turn in enumerate(turns, 1)
    ]
