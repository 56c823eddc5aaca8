"""A landscape as a table of numbered states, which grows as they are reached and serves every target."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import replace
from fractions import Fraction

from verifier.evolution.chain import Experiment, check_room
from verifier.evolution.landscape import Landscape, Neighbourhood, ScaledFunction
from verifier.model.run import ticking
from verifier.statistical.functions import Values


class Table(Landscape):
    """The experiment's landscape on so many points, with numbers for states.

    States of one kind and one function merge, since they have one performance under every target and distribution.
    So a number can stand twice in a neighbourhood.
    """

    def __init__(self, experiment: Experiment, points: int) -> None:
        self.landscape, self.points = experiment.landscape, points
        self.labels_held = points
        self.functions: list[ScaledFunction] = []
        self._states: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self._neighbourhoods: dict[int, Neighbourhood] = {}
        self.starts = self._starts(experiment)
        self.start = self.starts[0]
        self.experiment = replace(experiment, landscape=self, starts=self.starts, anywhere=False)
        """The same experiment, on this table."""

    def _starts(self, experiment: Experiment) -> tuple[int, ...]:
        given = self.landscape.roots() if experiment.anywhere else experiment.starts or [self.landscape.start]
        for state in ticking(given):
            self._number(state)
        starts = len(self._states)
        if experiment.anywhere or self.landscape.is_written_out:
            for number, _ in enumerate(ticking(self._states)):  # the list grows on the way
                self.neighbourhood(number)
                if experiment.anywhere:
                    check_room(self, starts := len(self._states), "starting from every state", "use one start")
        return tuple(range(starts))

    def _number(self, state: Hashable) -> int:
        function = self.landscape.on_points(state, self.points)
        number = self._numbers.setdefault((self.landscape.kind(state), function), len(self._states))
        if number == len(self._states):
            self._states.append(state)
            self.functions.append(function)
        return number

    def scaled(self, state: int) -> ScaledFunction:
        return self.functions[state]

    def function(self, state: int) -> Values:
        return self.functions[state].values

    def neighbourhood(self, state: int) -> Neighbourhood:
        if (found := self._neighbourhoods.get(state)) is None:
            found = self.landscape.neighbourhood(self._states[state])
            found = self._neighbourhoods[state] = found._replace(neighbours=tuple(map(self._number, found.neighbours)))
        return found

    def is_expanded(self, state: int) -> bool:
        """Whether the table has the state's neighbours yet."""
        return state in self._neighbourhoods

    def around(self, state: int) -> tuple[int, ...]:
        """The numbers of the state's neighbours, itself first."""
        numbers: tuple[int, ...] = self.neighbourhood(state).neighbours  # type: ignore[assignment]
        return numbers

    def neighbours(self, state: int) -> dict[int, Fraction]:
        chances = dict.fromkeys(self.around(state), Fraction(0))
        for neighbour, chance in zip(self.around(state), self.neighbourhood(state).chances, strict=True):
            chances[neighbour] += chance
        return chances

    def tolerance(self, state: int) -> Fraction:
        return self.neighbourhood(state).tolerance

    def name(self, state: int) -> str:
        return self.landscape.name(self._states[state])

    def mutable(self, most: int) -> set[int] | None:
        """The states that any mutations reach before the last generation, or None if there are more than `most`."""
        found: set[int] = set()
        frontier: Iterable[int] = self.starts
        for _ in range(self.experiment.generations):
            found.update(frontier)
            if len(found) > most:
                return None
            if not (frontier := {later for state in ticking(frontier) for later in self.around(state)} - found):
                break
        return found
