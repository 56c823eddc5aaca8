"""The commands for CSQ dimension, the trade-off between weight and basis, and sign-rank."""

from __future__ import annotations

from typing import Any

import click

import verifier
from verifier.cli import common


@common.answering("csq-dim", seeded=True, plot="Draw the frontier, which this implies.")
@common.concepts
@click.option("--distribution", metavar="D", help="uniform, product:1/3 or a CSV file. Default: all distributions.")
@click.option("--boolean", is_flag=True, help="Restrict W to ±1. Default: real values in [-1, 1].")
@click.option("--frontier", is_flag=True, help="Also give the best margin found for each size of W.")
@common.effort
@common.certificate
def csq_dim(**options: Any) -> verifier.Answer:
    """The correlational statistical query dimension, with its set W.

    Example: verifier csq-dim conjunction:n=2 --boolean
    """
    options["frontier"] |= common.plotting()
    return verifier.csq_dim(**options)


@common.answering("tradeoff", seeded=True)
@common.concepts
@common.effort
@common.certificate
def tradeoff(**options: Any) -> verifier.Answer:
    """Bounds on the least d·|S| with the class inside TH(d, S).

    Example: verifier tradeoff decision-list:n=2
    """
    return verifier.tradeoff(**options)


@common.answering("sign-rank", seeded=True)
@common.concepts
@common.effort
@common.certificate
def sign_rank(**options: Any) -> verifier.Answer:
    """The least rank of a real matrix with the signs of the class.

    Example: verifier sign-rank singletons:points=5
    """
    return verifier.sign_rank(**options)


COMMANDS = [csq_dim, tradeoff, sign_rank]
