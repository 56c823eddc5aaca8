"""Random and local search among classes that are too many to sweep, and shrinking what it finds."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from verifier.conjectures.claims import Outcome
from verifier.conjectures.judges import Judge
from verifier.conjectures.progress import Progress
from verifier.conjectures.rows import Rows, listed, rows_of
from verifier.families.tables import text_table
from verifier.symmetry import group_catalogue
from verifier.symmetry.signed_groups import symmetries_of

_STEPS = 40
_MOST_CONCEPTS = 128
_WALKS_BEFORE_CATALOGUE = 32
"""Drawing the catalogue of groups takes a second, which an easy claim should not wait for."""
_ROUND = 64
"""The walks in which the number of points goes once from the least to the most."""


@dataclass
class Tally:
    """How the claim fared on some classes that were tried one by one."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    first_undecided: Rows = ()
    found: Rows = ()
    found_by: str = ""
    counts: Counter[str] = field(default_factory=Counter)
    """What to add to other fields of the progress, by their names."""

    def note(self, rows: Rows, outcome: Outcome, method: str) -> None:
        self.outcomes[outcome] += 1
        if outcome == Outcome.UNDECIDED:
            self.first_undecided = self.first_undecided or rows
        elif outcome == Outcome.REFUTED:
            self.found, self.found_by = rows, method

    def added_to(self, progress: Progress) -> Progress:
        counts: dict[str, Any] = {name: getattr(progress, name) + count for name, count in self.counts.items()}
        return replace(
            progress,
            **counts,
            sampled=progress.sampled + self.outcomes.total(),
            skipped=progress.skipped + self.outcomes[Outcome.SKIPPED],
            undecided=progress.undecided + self.outcomes[Outcome.UNDECIDED],
            first_undecided=progress.first_undecided or self.first_undecided,
            counterexample=self.found,
            found_by=self.found_by,
        )


def _symmetries(points: int, seed: int, number: int, random: Random) -> tuple[int, list[list[int]]]:
    """A rough order and generators, each as the literal that each point takes its label from."""
    if number >= _WALKS_BEFORE_CATALOGUE and points <= group_catalogue.MOST_POINTS and random.random() < 1 / 3:
        small = [entry for entry in group_catalogue.groups_on(points, seed) if entry[0] <= _MOST_CONCEPTS // 2]
        order, group = random.choice(small)
        return order, [list(generator[::2]) for generator in group.generators]
    if random.random() < 1 / 2:
        return 1, []
    sources = random.choice([[*range(1, points), 0], random.sample(range(points), points)])
    return points, [[2 * source for source in sources]]


def walk(judge: Judge, sizes: range, seed: int, number: int, tally: Tally) -> None:
    """Make the walk of this number. Small changes to a class are kept unless the claim gains slack.

    Separating classes are often symmetric, as Warmuth's is, so most walks change whole orbits of a group.
    """
    points, random = sizes[number * len(sizes) // _ROUND % len(sizes)], Random(f"{seed}/{number}")
    order, generators = _symmetries(points, seed, number, random)
    density = random.choice([1 / 2, 1 / 2, 1 / 4, 1 / points])

    def concept() -> int:
        return sum(1 << x for x in range(points) if random.random() < density)

    def closure(seeds: list[int]) -> Rows:
        tables: set[int] = set()
        pending = seeds[::-1]
        while pending and len(tables) < _MOST_CONCEPTS:
            if (table := pending.pop()) not in tables:
                tables.add(table)
                for sources in generators:
                    pending.append(sum(((table >> source // 2 ^ source) & 1) << x for x, source in enumerate(sources)))
        return rows_of(points, tables)

    least = math.inf
    seeds = tried = [concept() for _ in range(round((_MOST_CONCEPTS // order + 1) ** random.random()))]
    for _ in range(_STEPS):
        finding = judge.examine(rows := closure(tried), in_full=True)
        tally.note(rows, finding.outcome, "random search")
        if tally.found:
            break
        if (slack := judge.slack(finding)) <= least or least == math.inf:
            seeds, least = tried, slack
        one, *others = random.sample(seeds, len(seeds))
        near = one ^ 1 << random.randrange(points)
        tried = random.choice([[*others, near], [*seeds, near], [*seeds, concept()], others or [concept()]])


def shrink(judge: Judge, rows: Rows) -> Iterator[Rows]:
    """Ever smaller counterexamples, down to one from which no point and no concept can be dropped."""

    def refutes(smaller: Rows) -> bool:
        return judge.examine(smaller).outcome == Outcome.REFUTED

    while smaller := next(filter(refutes, _reductions(rows, judge.symmetry == "full")), None):
        yield (rows := smaller)


def _reductions(rows: Rows, up_to_symmetry: bool) -> Iterator[Rows]:
    """Without a point, and then without ever fewer concepts. Of symmetric concepts, it is enough to drop one."""
    if (points := len(rows[0])) > 1:
        for x in range(points):
            yield tuple(sorted({row[:x] + row[x + 1 :] for row in rows}))
    orbits = _orbits_of_rows(rows) if up_to_symmetry and points <= group_catalogue.MOST_POINTS else []
    if 0 < 2 * len(orbits) <= len(rows):
        for dropped in [*(orbits if len(orbits) > 1 else []), *(orbit[:1] for orbit in orbits)]:
            yield tuple(row for row in rows if row not in dropped)
        return
    run = len(rows)
    while run := run // 2:
        for start in range(0, len(rows), run):
            yield rows[:start] + rows[start + run :]


def _orbits_of_rows(rows: Rows) -> list[list[str]]:
    leaders, orbits = symmetries_of(listed(rows)[1].matrix)[1].orbits_of_functions(), defaultdict(list)
    for row in rows:
        orbits[leaders[text_table(row)]].append(row)
    return list(orbits.values())
