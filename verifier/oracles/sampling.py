"""Exactly uniform draws from a class that is too large to list."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from random import Random

from verifier.families.base import ConceptClass, Representation
from verifier.families.urns import Polytope, Urn
from verifier.model.run import tick
from verifier.model.sample import Sample
from verifier.oracles.guarantees import log_at_least

_PATIENCE = 2000
"""Draws are given up at so many times the blanks that an urn is content with."""
_MEMBERS_PER_BATCH = 64
_LUCK = 20
"""So many members are credited at the start, lest a run of blanks end the draws."""


def urn_of(concepts: ConceptClass, sample: Sample) -> Urn | None:
    """The family's urn for the sample, if it has one. May be `TooLarge`."""
    urn = concepts.urn(sample)
    if isinstance(urn, Polytope):
        from verifier.oracles.lattice_urn import LatticeUrn

        return LatticeUrn(urn)
    return urn


def _batch(urn: Urn, rng: Random) -> tuple[int, dict[int, Representation]]:
    """The number of tickets drawn, and the members among them."""
    tick()
    count = _MEMBERS_PER_BATCH * (urn.gaps * urn.blanks_per_member + 1)
    return count, urn.tickets(count, rng)


def _tighten(urn: Urn, rng: Random, wanted: int) -> list[Representation]:
    """Remove blanks until they are few, or until so many members have come up anyway. Returns those members."""
    drawn: list[Representation] = []
    while urn.size and len(drawn) < wanted:
        drawn += (members := _batch(urn, rng)[1].values())
        if len(members) >= _MEMBERS_PER_BATCH or not urn.tighten():
            break
    return drawn


def _draw(urn: Urn, wanted: int, rng: Random, keep: Callable[[Representation], object]) -> Fraction | None:
    """Pass uniform members to `keep`. Their number as their rate suggests, or None if they are too rare."""
    drawn = tries = 0
    while urn.size and tries <= _PATIENCE * urn.blanks_per_member * (drawn + _LUCK):
        count, members = _batch(urn, rng)
        for place, member in members.items():
            keep(member)
            if (drawn := drawn + 1) == wanted:
                return Fraction(urn.size * wanted, tries + place + 1)
        tries += count
    return None


def estimate_size(urn: Urn, tolerance: Fraction, confidence: Fraction, rng: Random) -> Fraction | None:
    """Draw until a fixed number of tickets hold a member, and scale the rate of success.

    An estimate is too high by the factor f = 1 + ε only if k successes come in trials whose mean is below k/f, and too
    low only if trials with a mean near kf give fewer than k. Chernoff's bounds put both near exp(-kε²/(2f²)); the
    number drawn leaves room for rounding the trials.
    """
    wanted = math.ceil(3 * (1 + 1 / tolerance) ** 2 * log_at_least(2 / (1 - confidence))) + 1
    _tighten(urn, rng, wanted)
    return _draw(urn, wanted, rng, lambda _: None)


def uniform_draws(urn: Urn, wanted: int, rng: Random) -> tuple[list[Representation], int] | None:
    """So many independent uniform members, and a rough count of all members. None if they are too rare."""
    drawn = _tighten(urn, rng, wanted)
    size = _draw(urn, max(wanted - len(drawn), _MEMBERS_PER_BATCH), rng, drawn.append)
    return None if size is None else (drawn[:wanted], max(1, round(size)))
