"""Subclasses to try a statement on, where there are too many to try them all."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from verifier.model.matrix import Matrix
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.statements.gavalda.support.roster import Roster, each
from verifier.statements.gavalda.support.setting import Setting

_MOST_FOR_EVERY_SUBCLASS = 9
_DRAWN_SUBCLASSES = 100
_DRAWN_TARGETS = 8
_SHORT_SAMPLE = 16
"""Past this length, samples one point apart differ little, so only its multiples are tried."""


def some_samples(setting: Setting, seed: int) -> Iterator[Sample]:
    """Samples that leave two concepts or more: the empty one, and the labels of drawn targets in a drawn order."""
    rng, seen = Random(seed), set()
    targets = [*each(setting.small)]
    for target in rng.sample(targets, min(len(targets), _DRAWN_TARGETS)):
        sample = NO_SAMPLE
        for point in rng.sample(setting.short, len(setting.short)):
            if (cons := setting.cons(sample)).bit_count() < 2:
                break
            if cons not in seen and (len(sample) <= _SHORT_SAMPLE or len(sample) % _SHORT_SAMPLE == 0):
                seen.add(cons)
                yield sample
            sample = sample.plus(point, point in setting.targets.supports[target])


def some_subclasses(roster: Roster, seed: int) -> list[int]:
    """Groups of two or more: all of them if they are few. Drawn ones are mostly small, as hard subclasses are."""
    size, rng = len(roster.members), Random(seed)
    if size <= _MOST_FOR_EVERY_SUBCLASS:
        return [group for group in range(1 << size) if group.bit_count() > 1]
    sizes = (rng.randint(2, _MOST_FOR_EVERY_SUBCLASS) for _ in range(_DRAWN_SUBCLASSES))
    return [roster.everyone, *(sum(1 << member for member in rng.sample(range(size), drawn)) for drawn in sizes)]


def matrices(setting: Setting) -> tuple[Matrix, Matrix]:
    """The concepts and hypotheses of a class as the searches take them, with rows in the order of the rosters."""
    concepts, hypotheses = (
        Matrix.from_tables(setting.domain, (member.table(setting.domain) for member in roster.members))
        for roster in (setting.targets, setting.hypotheses)
    )
    return concepts, hypotheses


def named(roster: Roster, group: int) -> list[object]:
    """The members of the roster that are in the bit mask `group`."""
    return [roster.members[member] for member in each(group)]
