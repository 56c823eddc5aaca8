"""The rows of a table: classes along a range of one setting."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

from verifier.families.base import ConceptClass
from verifier.families.registry import FAMILIES
from verifier.formats.inputs import ClassLike, read_class
from verifier.formats.strings import given_settings, is_class_string, split_class_string
from verifier.model.errors import BadInput, TooLarge
from verifier.model.limits import Limit
from verifier.model.numbers import exact

TABLE_ROWS = Limit("TABLE_ROWS", 1000, "rows or more")

Setting = int | bool | Fraction | str | range


@dataclass(frozen=True)
class Case:
    """One class of a table, which is made only when its turn comes."""

    family: str
    """Its name without the settings."""
    make: Callable[[], ConceptClass]
    settings: Mapping[str, Any] = field(default_factory=dict)
    ranged: str | None = None
    """The setting in which it differs from the others of its series."""

    @property
    def name(self) -> str:
        return class_string(self.family, self.settings)

    @property
    def series(self) -> str:
        """The name that it shares with the others of its series."""
        return self.name_without([self.ranged])

    def name_without(self, keys: Container[str | None]) -> str:
        """Its name, less these settings."""
        return class_string(self.family, {key: value for key, value in self.settings.items() if key not in keys})

    def __getstate__(self) -> dict[str, Any]:
        """A stored answer holds none of the user's code."""
        return vars(self) | {"make": None}


@dataclass(frozen=True)
class Series:
    """Classes that differ in one setting, or one class alone."""

    name: str
    cases: tuple[Case, ...]


def read_series(source: Series | ClassLike, position: int) -> Series:
    """The classes that a class string with a range stands for, or else the one class.

    One that has no name is called by its `position`.
    """
    if isinstance(source, Series):
        return source
    if isinstance(source, str) and (parts := split_class_string(source))[0] in FAMILIES:
        family = parts[0]
        settings = {key: read_setting(family, key, text) for key, text in given_settings(*parts).items()}
        series = series_of(family, settings, lambda chosen: read_class(class_string(family, chosen)))
        with suppress(TooLarge):  # a misspelt setting is refused before any work
            if (domain := series.cases[0].make().domain).size is None:
                _ = domain.width  # and so are words of any length
        return series
    concepts = read_class(source)
    name = getattr(concepts, "source", str(concepts)) or f"class {position}"
    if isinstance(source, str) and is_class_string(source):
        name = source
    return Series(name, (Case(name, lambda: concepts),))


def series_of(name: str, settings: Mapping[str, Any], make: Callable[[Mapping[str, Any]], ConceptClass]) -> Series:
    """What `make` gives for these settings, with each value in turn of the one that is a range or a list."""
    ranged = [key for key, value in settings.items() if isinstance(value, range | list)]
    if len(ranged) > 1:
        raise BadInput(f"{name}: only one setting may be a range, not {' and '.join(ranged)}; give the class again")
    whole = class_string(name, settings)
    if not ranged:
        return Series(whole, (Case(name, partial(make, settings), settings),))
    (key,) = ranged
    values = list(islice(settings[key], TABLE_ROWS.value + 1))
    TABLE_ROWS.check(len(values), "this table")
    if not values:
        raise BadInput(f"{name}: the range of {key} is empty; write the lower end first")
    each = ({**settings, key: value} for value in values)
    return Series(whole, tuple(Case(name, partial(make, one), one, key) for one in each))


def read_setting(name: str, key: str, text: str) -> Setting:
    """The value that the text spells: a range such as 1..6, a number, true or false, or else the text itself."""
    if ends := re.fullmatch(r"(-?\d{1,100})\s*\.\.\s*(-?\d{1,100})", text):
        return range(int(ends[1]), int(ends[2]) + 1)
    if ".." in text or re.fullmatch(r"\d+ ?[-:] ?\d+", text):
        raise BadInput(f"{name}: a range has two whole numbers, as in {key}=1..6, not {text!r:.40}")
    if re.fullmatch(r"-?\d{1,100}", text):
        return int(text)
    if re.fullmatch(r"-?\d{1,100}[./]\d{1,100}", text):
        return exact(text, key)
    return {"true": True, "false": False}.get(text.lower(), text)


def class_string(name: str, settings: Mapping[str, Any]) -> str:
    """The name with its settings, as a user writes them."""
    written = ",".join(f"{key}={setting_text(value)}" for key, value in settings.items())
    return f"{name}:{written}" if written else name


def setting_text(value: Any) -> str:
    """The value as a class string has it."""
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, range | list):
        return " ".join(map(setting_text, islice(value, TABLE_ROWS.value)))
    return str(value).lower() if isinstance(value, bool) else str(value)


def all_cases(series: Iterable[Series]) -> tuple[Case, ...]:
    """The rows of a table of these series."""
    cases = tuple(case for each in series for case in each.cases)
    TABLE_ROWS.check(len(cases), "this table")
    return cases
