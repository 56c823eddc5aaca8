"""The worst target. Every target gets quick bounds, and only those that may be the worst get better ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from verifier.evolution.arithmetic import TooLong
from verifier.evolution.chain import Chain, Experiment
from verifier.evolution.landscape import Target
from verifier.evolution.success import Chance, SuccessCurve, solve
from verifier.model.run import ticking

NEGLIGIBLE = (1e-2, 1e-4, 1e-8, 1e-16, 1e-32, 0.0)
"""The chances below which states are left out of a chain, in the order in which they are tried."""


@dataclass(frozen=True)
class Worst:
    """Bounds on the least chance of any target, and the target with the least upper bound."""

    chance: Chance
    position: int
    chain: Chain
    outcome: SuccessCurve
    obstacle: str | None = None
    """What keeps the bounds apart for good, as `evolution.details` words it."""


def worst_target(experiment: Experiment, targets: Sequence[Target]) -> Iterator[Worst]:
    """Ever better bounds on the least chance of success over the targets, of which there is at least one."""
    lower = [Fraction(0)] * len(targets)
    upper, complete = Fraction(1), set[int]()
    leader: tuple[int, Chain, SuccessCurve] | None = None
    floor, obstacle = Fraction(0), None
    for negligible in (*NEGLIGIBLE, None):
        exact = negligible is None
        for position in ticking(sorted(range(len(targets)), key=lower.__getitem__)):
            if leader and (lower[position] >= upper or (position in complete and not exact)):
                continue
            try:
                chain = Chain(experiment, targets[position], negligible or 0, exact=exact)
                outcome = solve(chain)
            except TooLong:
                obstacle = "digits"
                break
            lower[position] = max(lower[position], outcome.chance.lower)
            if chain.complete:
                complete.add(position)
            # A chain that was cut short can say less than the coarser one before it.
            if leader is None or outcome.chance.upper < upper or (position == leader[0] and not chain.full):
                leader, upper = (position, chain, outcome), min(upper, outcome.chance.upper)
                yield Worst(Chance(floor, upper), *leader)
            if chain.full:
                obstacle = "states"
                if negligible != NEGLIGIBLE[0]:
                    break
        floor = min(lower)
        if leader:
            yield Worst(Chance(floor, upper), *leader, obstacle if floor < upper else None)
        if obstacle or floor == upper:
            return
