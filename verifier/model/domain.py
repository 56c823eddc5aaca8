"""Domains. A point is always an integer: its position in the domain's order."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from verifier.model import limits
from verifier.model.errors import BadInput
from verifier.model.numbers import counted, show

EMPTY_WORD = "ε"
EMPTY_WORD_NAMES = ("", EMPTY_WORD, "λ", "eps", "epsilon")
"""As users write it, after `str.casefold`, which also turns ϵ into ε."""


class Domain(ABC):
    """The points of a class, in order, and their names."""

    @property
    @abstractmethod
    def size(self) -> int | None:
        """The number of points, or None for words of any length."""

    @abstractmethod
    def name(self, point: int) -> str: ...

    @abstractmethod
    def point(self, name: str) -> int:
        """The inverse of `name`. Raises `BadInput` for a point outside the domain."""

    @cached_property
    def width(self) -> int:
        """The number of points, for work that visits them all. Refuses a domain that is too large for that."""
        if self.size is None:
            raise BadInput("this needs finitely many words: give the class a length, such as length=4")
        limits.TABLE_POINTS.check(self.size, f"a table of {self}", "ask about a smaller domain")
        return self.size

    def names(self) -> list[str]:
        return [self.name(point) for point in range(self.width)]

    def __contains__(self, point: int) -> bool:
        return point >= 0 and (self.size is None or point < self.size)

    def check(self, point: int) -> None:
        """Refuse a point outside the domain, which shifts and indices would quietly read as some other point."""
        size = self.size
        if point < 0 or (size is not None and point >= size):
            raise BadInput(f"there is no point at position {show(int(point)):.40} of {self}")

    def check_table(self, domain: Domain) -> None:
        """Refuse to tabulate a function of this domain on another one, unless that is a cut of the same words."""
        if isinstance(self, Words) and isinstance(domain, Words):
            fits = self.letters == domain.letters and domain.width - 1 in self
        else:
            fits = self.size == domain.size
        if not fits:
            raise BadInput(f"a function on {self} has no table on {domain}")


@dataclass(frozen=True)
class Cube(Domain):
    """The strings x1 x2 ... xn in lexicographic order, so x1 is a point's highest bit."""

    n: int
    variables: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """What a formula has called x1, x2, ..., or the first few of them."""

    def __post_init__(self) -> None:
        limits.VARIABLES.check(self.n, "this cube")

    @cached_property
    def size(self) -> int:
        return 1 << self.n

    def variable_name(self, variable: int) -> str:
        """The name of the variable with this number, from 1."""
        return self.variables[variable - 1] if variable <= len(self.variables) else f"x{variable}"

    def bits(self, point: int) -> list[bool]:
        """The values of x1, ..., xn."""
        self.check(point)
        return [bool(point >> shift & 1) for shift in reversed(range(self.n))]

    def from_bits(self, bits: Sequence[bool]) -> int:
        return sum(1 << shift for shift, bit in enumerate(reversed(bits)) if bit)

    @cached_property
    def variable_tables(self) -> tuple[int, ...]:
        """The table of each of x1, ..., xn."""
        tables: list[int] = []
        points = 1
        while points < self.width:
            tables = [((1 << points) - 1) << points, *(table | table << points for table in tables)]
            points *= 2
        return tuple(tables)

    @cached_property
    def negated_tables(self) -> tuple[int, ...]:
        """The table of each of ~x1, ..., ~xn."""
        return tuple(table ^ (1 << self.width) - 1 for table in self.variable_tables)

    def name(self, point: int) -> str:
        self.check(point)
        return format(point, f"0{self.n}b") if self.n else EMPTY_WORD

    def point(self, name: str) -> int:
        bits = "" if name == EMPTY_WORD else name
        if len(bits) != self.n or bits.strip("01"):
            dropped = len(bits) < self.n and not bits.strip("01")
            hint = " (did a spreadsheet drop its leading zeros?)" if dropped else ""
            raise BadInput(f"the point {name!r} is not a string of {counted(self.n, 'bits')}{hint}")
        return int(bits or "0", 2)

    def __str__(self) -> str:
        return f"the cube on {counted(self.n, 'variables')}"


@dataclass(frozen=True)
class Words(Domain):
    """Words, shortest first and then lexicographic. A word keeps its position whatever the length limit."""

    letters: tuple[str, ...]
    length: int | None = None
    guessed: bool = field(default=False, compare=False, repr=False)
    """Whether the letters were only gathered from the words of a sample, and not declared."""

    def __post_init__(self) -> None:
        if not self.letters or len(set(self.letters)) < len(self.letters):
            raise BadInput("an alphabet needs at least one letter, and no letter twice")
        limits.LETTERS.check(self.length or 0, "this word length")
        if any(letter.split() != [letter] or letter == EMPTY_WORD for letter in self.letters):
            raise BadInput(f"a letter cannot be blank, hold a space or be {EMPTY_WORD}")

    @classmethod
    def numbered(cls, letters: int, length: int | None = None) -> Words:
        return cls(tuple(map(str, range(letters))), length)

    def cut(self, length: int | None) -> Words:
        return Words(self.letters, length, self.guessed)

    def count_up_to(self, length: int) -> int:
        """How many words have at most `length` letters."""
        k = len(self.letters)
        return length + 1 if k == 1 else int(k ** (length + 1) - 1) // (k - 1)

    @cached_property
    def size(self) -> int | None:
        return None if self.length is None else self.count_up_to(self.length)

    def extend(self, point: int, letter: int) -> int:
        """The word followed by one more letter."""
        return point * len(self.letters) + letter + 1

    def word(self, point: int) -> list[int]:
        """The positions of the word's letters in the alphabet. The length limit plays no part."""
        if point < 0:
            self.check(point)
        word = []
        while point:
            point, letter = divmod(point - 1, len(self.letters))
            word.append(letter)
        return word[::-1]

    def from_word(self, word: Sequence[int]) -> int:
        point = 0
        for letter in word:
            point = self.extend(point, letter)
        return point

    @cached_property
    def _separator(self) -> str:
        return "" if all(len(letter) == 1 for letter in self.letters) else " "

    def name(self, point: int) -> str:
        return self._separator.join(self.letters[letter] for letter in self.word(point)) or EMPTY_WORD

    def point(self, name: str) -> int:
        parts = [] if name == EMPTY_WORD else name.split()
        spelled = parts if self._separator else list("".join(parts))
        if not set(spelled) <= set(self.letters):
            raise BadInput(f"{name!r} is not a word over the letters {', '.join(self.letters)}")
        if self.length is not None and len(spelled) > self.length:
            raise BadInput(f"the word {name!r} is longer than the class's length, {self.length}")
        return self.from_word([self.letters.index(letter) for letter in spelled])

    def __str__(self) -> str:
        reach = "any length" if self.length is None else f"at most {counted(self.length, 'letters')}"
        return f"words of {reach} over {', '.join(self.letters)}"


@dataclass(frozen=True)
class Points(Domain):
    """Named points with no structure."""

    labels: tuple[str, ...]

    @classmethod
    def numbered(cls, size: int) -> Points:
        limits.TABLE_POINTS.check(size, "this domain")
        return cls(tuple(str(number) for number in range(1, size + 1)))

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def is_numbered(self) -> bool:
        """Whether the points have only their default names 1, 2, ..."""
        return all(label == str(number) for number, label in enumerate(self.labels, 1))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {label: point for point, label in enumerate(self.labels)}

    def name(self, point: int) -> str:
        self.check(point)
        return self.labels[point]

    def point(self, name: str) -> int:
        if name not in self._positions:
            shown = ", ".join(self.labels[:6]) + (", ..." if self.size > 6 else "")
            raise BadInput(f"the class has no point {name!r}; its points are {shown or 'none'}")
        return self._positions[name]

    def __str__(self) -> str:
        return counted(self.size, "points")
