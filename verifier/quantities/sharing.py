"""Bounds that the parameters of one class share, in a profile or behind a single command.

- `profile` and `table` use the inequalities after every result. Cheap parameters go first, and a search whose value is
  known gets a small budget, for its witness.
- `queries` uses them in pauses after 1, 9, 73, ... seconds and at the time limit, and so do `eq` and `eq_mq`. For a
  certificate or a drawing the search then goes on, since only it gives strategies.
- `fingerprint --worst-subclass` and `csq-dim` use them if the search ends with bounds.
- Where bounds remain, all these search briefly for any of `HELPERS` that could tighten them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from verifier.families.base import ConceptClass, Listing
from verifier.model.bounds import Bound, Found, Ground, Result, Undefined
from verifier.model.errors import Stopped, TooLarge
from verifier.model.run import Run, Spent
from verifier.quantities.deducing import Ends, Range, can_tighten, deduce
from verifier.quantities.evaluating import metered_results
from verifier.quantities.inequalities import RELATED
from verifier.quantities.registry import PARAMETERS

HELPERS = ("hollow_star", "littlestone", "mq", "vc", "rtd", "consistency")
"""The parameters whose searches soon give good bounds, and so are worth starting unasked."""


class SharedBounds:
    """All that is known of the parameters of one listed class."""

    def __init__(self, concepts: ConceptClass, listing: Listing) -> None:
        self._concepts, self.listing = concepts, listing
        size, points = len(listing), listing.matrix.width
        self._known: dict[str, Ends] = {"size": (size, size), "points": (points, points)}
        self._implied: Mapping[str, Range] | None = None
        self._steps_given: dict[str, int] = {}
        """To each helper's last search, unless the time limit cut it short."""

    def note(self, name: str, result: Result[Any]) -> None:
        """Take in what the search for a parameter has proved."""
        if name in RELATED and result.has_value:
            lower, upper = self._known.get(name, (0, math.inf))
            if result.lower.value > lower or result.upper.value < upper:
                self._known[name] = max(lower, result.lower.value), min(upper, result.upper.value)
                self._implied = None

    def tightened(self, name: str, result: Result[Found]) -> Result[Found]:
        """A result of the search for a parameter, with any closer bounds that the inequalities give."""
        self.note(name, result)
        if result.value is not None or not result.has_value:
            return result
        if self._implied is None:
            self._implied = deduce(self._known)
        if (implied := self._implied.get(name)) is None:
            return result
        lower, upper = result.lower, result.upper
        if implied.why_lower:
            lower = Bound(implied.lower, Ground.INEQUALITY, implied.why_lower)
        if implied.why_upper:
            upper = Bound(implied.upper, Ground.INEQUALITY, implied.why_upper)
        if (lower, upper) == (result.lower, result.upper):
            return result
        stopped = None if lower.value == upper.value else result.stopped
        return replace(result, lower=lower, upper=upper, stopped=stopped, search_bounds=(result.lower, result.upper))

    def consult(self, names: Iterable[str], run: Run, steps: int, helpers: Iterable[str] = HELPERS) -> None:
        """Search for so many steps for each helper that is not among `names`, and may tighten one of them."""
        names = list(names)

        def is_useful(helper: str) -> bool:
            return any(can_tighten(helper, name, self._known) for name in names)

        for helper in helpers:
            if helper not in names and self._steps_given.get(helper, 0) < steps and is_useful(helper):
                for result in self._results(helper, run, steps):
                    self.note(helper, result)
                    if not is_useful(helper):
                        break

    def _results(self, name: str, run: Run, steps: int) -> Iterator[Result[Any]]:
        with suppress(Stopped):
            with suppress(Spent, TooLarge, Undefined):
                yield from metered_results(PARAMETERS[name].ask(self._concepts).sharing(self.listing), run, steps)
            self._steps_given[name] = steps
