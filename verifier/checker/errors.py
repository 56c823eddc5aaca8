"""The ways in which a check can fail."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

Part = TypeVar("Part")


class VerifierError(Exception):
    """Base of every error that the library raises on purpose."""

    answer: Any = None
    """The answer or the bounds so far, if the work had begun."""


class BadInput(VerifierError, ValueError):
    """The question cannot be read. The message names the cause."""


class TooLarge(BadInput):
    """The question is past a stated limit. The message names a way that would work."""


class Rejected(VerifierError):
    """Evidence does not prove its claim."""


def require(condition: object, otherwise: str) -> None:
    """Raise `Rejected`, with the message `otherwise`, unless the condition holds."""
    if not condition:
        raise Rejected(otherwise)


def needed(part: Part | None, key: str) -> Part:
    """An optional part that the question turns out to need."""
    if part is None:
        raise Rejected(f"{key!r} is missing")
    return part


def item_at(items: Sequence[Part], position: int) -> Part:
    """The item at a position, from 0, that the file names."""
    if not 0 <= position < len(items):
        raise Rejected(f"the position {position!s:.40} is out of range")
    return items[position]


@contextmanager
def step(name: str) -> Iterator[None]:
    """A rejection within the block says that it was in this step."""
    try:
        yield
    except Rejected as error:
        error.args = (f"in {name}, {error}",)
        raise
