"""Points that are called 1, 2, ..., and where those numbers came from. That decides how a second input is matched."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from verifier.model.domain import Domain, Points
from verifier.model.errors import BadInput


class _Numbered(Points):
    """Equal to any other points of the same names."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self.labels == other.labels

    def __hash__(self) -> int:
        return hash(Points(self.labels))


class HeadedByNumbers(_Numbered):
    """Points that the user called 1, 2, ..."""


@dataclass(frozen=True, eq=False)
class GivenPoints(HeadedByNumbers):
    """Points that the user gave as Python values. A callable that is used beside the class gets those values."""

    values: tuple[Any, ...] = field(default=(), repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker needs only the names, and may not know the values' types."""
        return HeadedByNumbers, (self.labels,)


def point_name(value: Any) -> str:
    """`str(value)`, but with the elements of a set in an order that is the same in every run."""
    return _written(value) if type(value) in (set, frozenset, tuple) else str(value)


def _written(value: Any) -> str:
    if type(value) is tuple:
        return f"({', '.join(map(_written, value))}{',' if len(value) == 1 else ''})"
    if type(value) in (set, frozenset) and value:
        elements = "{" + ", ".join(sorted(map(_written, value), key=lambda text: (len(text), text))) + "}"
        return elements if type(value) is set else f"frozenset({elements})"
    return repr(value)


class Renumbered(_Numbered):
    """Points that pandas called 0, 1, ..., and we call 1, 2, ..."""


def refuse_if_renumbered(domain: Domain) -> None:
    """Refuse an input that names points by number, if this domain's could count from 0 or from 1."""
    if isinstance(domain, Renumbered):
        raise BadInput(
            "a point's number may count from 0, as in the pandas index that heads a table here, or from 1, as we do; "
            "name that table's columns, or write concept in its corner to keep 0, 1, ..."
        )
