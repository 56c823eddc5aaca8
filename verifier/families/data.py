"""Reading the JSON data of a certificate, where nothing can be assumed."""

from __future__ import annotations

from typing import Any

from verifier.checker.errors import require as require
from verifier.model.errors import Rejected
from verifier.model.numbers import show


def _unexpected(expected: str, found: Any) -> Rejected:
    return Rejected(f"expected {expected}, found {found!r:.40}")


def integer(data: Any, low: int | None = None, high: int | None = None) -> int:
    """An integer from `low` to `high`, both included."""
    if type(data) is not int:
        raise _unexpected("an integer", data)
    if (low is not None and data < low) or (high is not None and data > high):
        raise Rejected(f"{show(data):.40} is out of range")
    return data


def items(data: Any, length: int | None = None) -> list[Any]:
    """A list, of this length if one is given."""
    if not isinstance(data, list):
        raise _unexpected("a list", data)
    require(length in (None, len(data)), f"expected {length} items, found {len(data)}")
    return list(data)


def text(data: Any) -> str:
    """A string."""
    if not isinstance(data, str):
        raise _unexpected("text", data)
    return data


def field(data: Any, key: str) -> Any:
    """The value at a key of a mapping."""
    require(isinstance(data, dict) and key in data, f"{key!r} is missing")
    return data[key]


def flag(data: Any) -> bool:
    """A label, written 0 or 1."""
    return bool(integer(data, 0, 1))


def at_most(amount: int, bound: int | None, what: str) -> None:
    """Raise `Rejected` if a representation has more of `what` than the bound, which may be None."""
    if bound is not None and amount > bound:
        raise Rejected(f"the representation has {show(amount)} {what}, and the class allows {bound}")
