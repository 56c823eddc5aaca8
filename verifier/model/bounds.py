"""What a search knows at one moment: two proved bounds, and what it has found."""

from __future__ import annotations

import math
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, Generic, Literal, TypeVar

from verifier.model.errors import Fault
from verifier.model.numbers import Value, show

Verdict = Literal["holds", "refuted", "unknown"]
Found = TypeVar("Found")


class Ground(StrEnum):
    """What a bound rests on."""

    WITNESS = "a witness, checked in exact arithmetic"
    CERTIFICATE = "a checked certificate"
    EXHAUSTION = "exhaustive search"
    ARGUMENT = "a counting argument"
    INEQUALITY = "a proved inequality between parameters"
    SOLVER = "a solver's word"
    RUN = "the run shown"
    DEFINITION = "the definition alone"


@dataclass(frozen=True)
class Bound:
    """A proved bound, and what it rests on."""

    value: Value
    ground: Ground
    steps: tuple[str, ...] = ()
    """Where the ground is an inequality: a bound on another parameter, and the inequalities that lead from it."""

    def __post_init__(self) -> None:
        if isinstance(self.value, float) and self.value != math.inf:
            raise Fault(f"the float {self.value} cannot be a bound")
        if self.value != math.inf:
            object.__setattr__(self, "value", Fraction(self.value))


ZERO = Bound(0, Ground.DEFINITION)
ONE = Bound(1, Ground.DEFINITION)
UNBOUNDED = Bound(math.inf, Ground.DEFINITION)


@dataclass(frozen=True)
class Estimate:
    """With probability at least `confidence`, the truth is within a factor 1 + `tolerance` of `value`.

    For a share, `tolerance` is the most by which the two differ.
    """

    value: Value
    tolerance: Fraction
    confidence: Fraction


@dataclass(frozen=True)
class Result(Generic[Found]):
    """Proved bounds, which meet when the value is known. Each result of a search is true by itself."""

    lower: Bound
    upper: Bound
    found: Found | None = None
    """What lies behind the bounds, in the terms of the search. Its question turns that into a witness and a proof."""
    _: KW_ONLY
    has_value: bool = True
    """False where the answer is no number, such as a listing or a verdict. The bounds then say nothing."""
    verdict: Verdict | None = None
    estimate: Estimate | None = None
    no: bool = False
    """The answer is "no": nothing is consistent, the target is outside the class, the evidence is rejected."""
    stopped: str | None = None
    """Why the search gave up, if it did."""
    share_done: float | None = None
    """For a progress bar."""
    search_bounds: tuple[Bound, Bound] | None = None
    """Those that `found` bears out, where inequalities have given closer ones."""

    def __post_init__(self) -> None:
        if self.lower.value > self.upper.value:
            raise Fault(f"crossed bounds: {show(self.lower.value)} > {show(self.upper.value)}")

    @classmethod
    def exactly(cls, value: Value, ground: Ground, witness: Found | None = None) -> Result[Found]:
        """Both bounds are `value`, on the same ground."""
        return cls(bound := Bound(value, ground), bound, witness)

    @classmethod
    def at_least(cls, lower: int, upper: int, witness: Found) -> Result[Found]:
        """From a witness of the lower bound, and a count that gives the upper."""
        return cls(Bound(lower, Ground.WITNESS), Bound(upper, Ground.ARGUMENT), witness)

    @classmethod
    def without_value(cls, found: Found | None, *, verdict: Verdict | None = None, no: bool = False) -> Result[Found]:
        """The result of a question whose answer is no number."""
        return cls(ZERO, UNBOUNDED, found, has_value=False, verdict=verdict, no=no)

    @property
    def value(self) -> Value | None:
        """None until the bounds meet."""
        return self.lower.value if self.lower.value == self.upper.value else None

    @property
    def as_searched(self) -> Result[Found]:
        """The result without what inequalities added. Witnesses and certificates are built from this."""
        if self.search_bounds is None:
            return self
        return replace(self, lower=self.search_bounds[0], upper=self.search_bounds[1], search_bounds=None)

    def is_within(self, other: Result[Any]) -> bool:
        """Whether both bounds are at least as close as those of `other`."""
        return self.lower.value >= other.lower.value and self.upper.value <= other.upper.value


class Undefined(Exception):
    """Raised in place of the first result by a quantity that has no value on the class. The message says why."""


def exactly(value: Value, ground: Ground) -> tuple[Bound, Bound]:
    """Two bounds that meet."""
    return Bound(value, ground), Bound(value, ground)
