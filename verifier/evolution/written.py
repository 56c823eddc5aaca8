"""A landscape written out state by state, in a TOML file or a dictionary of the same shape."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from verifier.evolution.landscape import Landscape, Neighbourhood, ScaledFunction
from verifier.formats.source import Source
from verifier.formats.toml import read_toml, refuse_unknown_keys
from verifier.model.errors import BadInput, unknown_name
from verifier.model.numbers import Rational
from verifier.model.run import ticking


class Written(Landscape):
    """The landscape in a `table` with the keys `start` and `representations`, on so many points.

    Every state is checked at once, whether or not a run can reach it.
    """

    is_written_out = True

    def __init__(self, table: Mapping[str, Any], points: int) -> None:
        _check_keys(table, "start", "representations")
        self._entries: Mapping[str, Any] = table["representations"]
        if not isinstance(self._entries, Mapping):
            raise BadInput("give each state a table [representations.NAME]")
        self.start = self.named(table["start"], "start")
        self._functions: dict[str, ScaledFunction] = {}
        self._neighbourhoods: dict[str, Neighbourhood] = {}
        for state in ticking(self._entries):
            self._read(state, points)

    def named(self, name: object, role: str) -> str:
        """The state of this name. `role` says in a message what it was given as."""
        if not isinstance(name, str):
            raise BadInput(f"the {role} must be the name of a state, not {name!r:.40}")
        if name not in self._entries:
            raise unknown_name(role, name, map(str, self._entries))
        return name

    def _read(self, state: str, points: int) -> None:
        entry = self._entries[state]
        try:
            _check_keys(entry, "values", "tolerance", "neighbours")
            if isinstance(entry["values"], str | Mapping) or not isinstance(entry["values"], Iterable):
                raise BadInput("its values must be a list, with a number for each point")
            for neighbour in entry["neighbours"] if isinstance(entry["neighbours"], Mapping) else ():
                self.named(neighbour, "neighbour")
        except BadInput as error:
            raise self.broken(state, error) from None
        self._functions[state] = super().scaled(state)
        self.on_points(state, points)  # refuses a function of the wrong length
        self._neighbourhoods[state] = super().neighbourhood(state)

    def function(self, state: str) -> Iterable[Rational]:
        return list(self._entries[state]["values"])

    def neighbours(self, state: str) -> Any:
        return self._entries[state]["neighbours"]

    def tolerance(self, state: str) -> Any:
        return self._entries[state]["tolerance"]

    def roots(self) -> Iterable[Hashable]:
        return self._entries

    def scaled(self, state: str) -> ScaledFunction:
        return self._functions[state]

    def neighbourhood(self, state: str) -> Neighbourhood:
        return self._neighbourhoods[state]


def _check_keys(table: object, *keys: str) -> None:
    if not isinstance(table, Mapping):
        raise BadInput(f"expected a table with the keys {', '.join(keys)}")
    refuse_unknown_keys(table, keys)
    for key in keys:
        if key not in table:
            raise BadInput(f"the key {key!r} is missing")


def read_landscape(path: str, points: int) -> Written:
    """The landscape in a TOML file, whose states must each have a value for so many points."""
    source = Source(path)
    # A float stays text, so that every digit of it counts.
    table = read_toml(source, parse_float=lambda number: number.replace("_", ""))
    try:
        return Written(table, points)
    except BadInput as error:
        raise source.error(error) from None
