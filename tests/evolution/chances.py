"""The chance of success on one target, from its whole chain."""

from verifier.evolution.arithmetic import TooLong
from verifier.evolution.chain import Chain
from verifier.evolution.success import solve


def success(experiment, target):
    """Exact if the limits allow it, and otherwise bounds."""
    try:
        return solve(Chain(experiment, target, exact=True)).chance
    except TooLong:
        return solve(Chain(experiment, target)).chance
