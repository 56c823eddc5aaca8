"""The key=value settings of a class string."""

from __future__ import annotations

from typing import Any

from verifier.model import limits
from verifier.model.domain import Cube, Domain, Points, Words
from verifier.model.errors import BadInput, unknown_name


class Settings:
    """A family takes what it knows. `context` is the domain of the class that this one is used beside, if any."""

    def __init__(self, family: str, given: dict[str, str], context: Domain | None) -> None:
        self.family = family
        self.context = context
        self._given = given
        self._known: dict[str, None] = {}
        self._missing: list[str] = []

    def has(self, key: str) -> bool:
        self._known[key] = None
        return key in self._given

    def get(self, key: str, default: Any = None) -> Any:
        """A truth value or text if the default is one, and otherwise a whole number."""
        if not self.has(key):
            return default
        text = self._given[key].lower()
        if isinstance(default, str):
            return text
        if isinstance(default, bool):
            if text not in ("true", "false", "1", "0", "yes", "no"):
                raise BadInput(f"{self.family}: {key} must be true or false, not {text!r}")
            return text in ("true", "1", "yes")
        if ".." in text:
            raise BadInput(f"{self.family}: only the classes of `table` take a range; give {key} one value")
        if not text.isdecimal() or len(text) > 100:
            raise BadInput(f"{self.family}: {key} must be a whole number, 0 or more, not {text!r:.40}")
        return int(text)

    def required(self, key: str, inherited: int | None = None) -> int:
        number: int | None = self.get(key, inherited)
        if number is None:
            self._missing.append(key)  # reported later, since a misspelt key is the likelier cause
        return number or 0

    def cube(self) -> Cube:
        beside = self.context if isinstance(self.context, Cube) else None
        n = self.required("n", beside.n if beside else None)
        return Cube(n, beside.variables[:n] if beside else ())

    def words(self) -> Words:
        inherited = self.context if isinstance(self.context, Words) else Words.numbered(2)
        letters, length = self.get("letters", len(inherited.letters)), self.get("length", inherited.length)
        limits.LETTERS.check(letters, f"this {self.family} class")
        if letters != len(inherited.letters):
            return Words.numbered(letters, length)
        return Words(inherited.letters, length, inherited.guessed and not self.has("letters"))

    def points(self) -> Points:
        return Points.numbered(self.required("points", self.context.size if self.context else None))

    def finish(self) -> None:
        """Refuse keys that the family never asked for, and then required ones that were left out."""
        for key in self._given:
            if key not in self._known:
                raise unknown_name(f"{self.family} parameter", key, self._known)
        for key in self._missing:
            raise BadInput(f"{self.family} needs {key}, as in {self.family}:{key}=3")
