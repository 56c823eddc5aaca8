"""What a certificate holds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from verifier.model.data import Json
from verifier.model.numbers import Value

Evidence = TypeVar("Evidence", covariant=True)


@dataclass(frozen=True)
class Certificate(Generic[Evidence]):
    """Bounds that `evidence` proves about `question`, by the checker's rule for `kind`."""

    kind: str
    question: Json
    lower: Value | None
    upper: Value | None
    """Both are None in a certificate that has only `values`."""
    evidence: Evidence
    """Of the type that `checker.evidence` has for the kind."""
    values: Mapping[str, tuple[Value, Value]] | None = None
    """Lower and upper bounds by name, in a certificate for several values."""
