"""Statements whose printed text fails in several places."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from verifier.statements.statement import Cases, Erratum, ErratumKind, Witness

Findings = Iterator[dict[str, Any] | None]
"""None for each case that passes, and the details of one that fails."""


class Departure(NamedTuple):
    """One place where the printed text differs from the repaired form. `search` looks for a witness."""

    kind: str
    as_printed: str
    search: Callable[[Any], Findings]


def departures(places: Iterable[Departure], subjects: Iterable[Any]) -> Cases:
    """One witness that holds the first of every place that fails on these subjects."""
    failures, subjects = [], list(subjects)
    for place in places:
        for found in (outcome for subject in subjects for outcome in place.search(subject)):
            if found:
                failures.append({"kind": place.kind, "as_printed": place.as_printed, "witness": found})
                break
            yield None
    if failures:
        count = "one place" if len(failures) == 1 else f"{len(failures)} places"
        yield Witness(f"the printed text fails in {count}", {"failures": failures})


def several_gaps(repair: str, kind: ErratumKind = "gap") -> Erratum:
    """The erratum that goes with a witness from `departures`."""
    return Erratum(kind, "each place is listed above, with its own kind", repair)
