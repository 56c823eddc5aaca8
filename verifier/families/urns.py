"""What a family can offer for exactly uniform draws from a class that is too large to list."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verifier.families.base import Representation
    from verifier.model.sample import Sample

CONCEPTS, REPRESENTATIONS = "concepts", "representations"


class Urn(ABC):
    """Tickets, among which each member that fits a sample has exactly one. The others are blank.

    The members are the concepts, or a fixed finite set of representations in which every concept has at least one.
    That set must not depend on the sample.
    """

    size: int
    """The number of tickets."""
    measure: str
    """`CONCEPTS` or `REPRESENTATIONS`."""
    gaps: bool
    """Whether some tickets may be blank."""
    blanks_per_member = 3
    """With more blanks than this, it pays to `tighten`."""

    @abstractmethod
    def tickets(self, count: int, rng: Random) -> dict[int, Representation]:
        """Of so many independent uniform tickets, those that are not blank, by their places in order."""

    def tighten(self) -> bool:
        """Remove some blanks, and say whether that was possible."""
        return False

    def narrow(self, more: Sample) -> bool:
        """Make blanks of the members that lack these labels too. False if it is better to start with a new urn."""
        return False


@dataclass(frozen=True)
class Polytope:
    """Representations as the integer vectors w with rows · w ≥ bounds and no entry above `largest` in size."""

    rows: list[list[int]]
    bounds: list[int]
    step: int
    """For each representation, every row exceeds its bound by a multiple of this."""
    dimension: int
    largest: int
    member: Callable[[list[int]], Representation | None]
    """The representation that a vector is, or None if it is none."""
