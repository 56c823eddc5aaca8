"""The points of a question. Here a point is its position, from 0, and a table is an int whose bit x is the label of x.

A literal is the position of a point plus 1, negated for the label 0.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, TypeAlias

from verifier.checker.errors import Rejected, require
from verifier.checker.limits import Limit, ticking
from verifier.checker.typed_json import expect, read_record, reader

Sample: TypeAlias = Annotated[tuple[int, ...], "literals"]
Distribution: TypeAlias = Annotated[dict[int, int], "the least whole masses, on the support in its order"]


@dataclass(frozen=True)
class Domain:
    """The cube on `n` variables, the words of at most `length` `letters`, or named `points`."""

    n: int | None = None
    variables: tuple[str, ...] | None = None
    letters: tuple[str, ...] | None = None
    length: int | None = None
    points: tuple[str, ...] | None = None

    @cached_property
    def size(self) -> int | None:
        """The number of points, or None for words of any length."""
        if self.letters:
            k = len(self.letters)
            return None if self.length is None else sum(k**length for length in ticking(range(self.length + 1)))
        return len(self.points or ()) if self.n is None else 1 << self.n

    @cached_property
    def width(self) -> int:
        """The number of points, for work that visits them all."""
        if self.size is None:
            raise Rejected("this needs finitely many words")
        Limit("TABLE_POINTS", 2**24, "points").check(self.size, "a table")
        return self.size

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.points or self.letters or ())}

    def point(self, name: str) -> int:
        """The position of the point with this name."""
        text = "" if name == "ε" else name
        if self.n is not None:
            require(len(text) == self.n and not text.strip("01"), f"{name!r:.40} is not a string of {self.n} bits")
            return int(text or "0", 2)
        if not self.letters:
            require(name in self._positions, f"there is no point {name!r:.40}")
            return self._positions[name]
        word = text.split() if max(map(len, self.letters)) > 1 else "".join(text.split())
        require(self._positions.keys() >= set(word), f"{name!r:.40} is not a word over the letters")
        require(self.length is None or len(word) <= self.length, f"the word {name!r:.40} is longer than the length")
        position = 0
        for letter in word:
            position = position * len(self.letters) + self._positions[letter] + 1
        return position

    def table(self, raw: Any) -> int:
        """The table in a string of labels, the first point first."""
        require(len(expect(str, raw)) == self.width and not raw.strip("01"), "expected a 0 or 1 for each point")
        return int(raw[::-1] or "0", 2)

    def literal(self, literal: int) -> int:
        """The literal, once it is seen to name a point."""
        if not 0 < abs(literal) <= self.width:
            raise Rejected(f"there is no point {abs(literal)!s:.40}")
        return literal

    def sample(self, raw: Any) -> Sample:
        """The literals of an object from points to labels."""
        labels = {self.point(name): label for name, label in ticking(reader(dict[str, bool])(raw).items())}
        require(len(labels) == len(raw), "the sample names a point twice")
        return tuple(point + 1 if label else -point - 1 for point, label in labels.items())

    def distribution(self, probabilities: dict[str, Fraction]) -> Distribution:
        """The probabilities times their least common denominator."""
        shares = {self.point(name): share for name, share in ticking(probabilities.items())}
        require(len(shares) == len(probabilities), "the distribution names a point twice")
        require(all(share >= 0 for share in shares.values()), "a probability is negative")
        require(sum(ticking(shares.values())) == 1, "the probabilities do not sum to 1")
        total = math.lcm(*(share.denominator for share in shares.values()))
        return {point: int(share * total) for point, share in ticking(sorted(shares.items())) if share}


def read_domain(raw: Any) -> Domain:
    """The domain that the object describes, in just one way."""
    domain: Domain = read_record(Domain, raw)
    is_one_kind = set(raw) in ({"n"}, {"n", "variables"}, {"letters", "length"}, {"points"})
    is_given = domain.n is not None or domain.letters or domain.points is not None
    require(is_one_kind and is_given, "a domain has n, or letters and length, or points")
    names = domain.variables or domain.letters or domain.points or ()
    require(len(set(names)) == len(names), "the domain has one name twice")
    require(len(domain.variables or ()) <= (domain.n or 0) and (domain.length or 0) >= 0, "n or length is too small")
    require(all(a.split() == [a] and a != "ε" for a in domain.letters or ()), "a letter is ε or holds a space")
    Limit("VARIABLES", 4096, "variables").check(domain.n or 0, "this cube")
    Limit("LETTERS", 4096, "letters").check(domain.length or 0, "this word length")
    return domain
