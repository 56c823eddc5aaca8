"""The command that runs a learner."""

from __future__ import annotations

from typing import Any

import click

import verifier
from verifier.cli import common
from verifier.cli.equivalence import dot


@common.answering("learn", seeded=True, plot="Draw the concepts left in each round.")
@common.concepts
@click.option("--target", metavar="F", help="The function to identify. Default: the worst concept of the class.")
@common.hypotheses
@click.option(
    "--learner", default="best-share", metavar="L", help="best-share, majority, halving, soa, any or optimal."
)
@click.option(
    "--teacher", metavar="T", help="worst, adversary, first, random or ask. Default: worst; adversary with a target."
)
@common.effort
@click.option("--q", metavar="Q", help="Accept any hypothesis with a share of 1/(16Q), as line 15 does.")
@click.option(
    "--counting",
    type=click.Choice(["exact", "approximate"], case_sensitive=False),
    help="How line 15 counts. approximate is the paper's way. Default: whichever is cheapest.",
)
@click.option("--verbose", is_flag=True, help="Show each round's calls to the oracles, with solver and time.")
@click.option(
    "--export", metavar="FILE", help="Save the solver call that --call names: DIMACS (.cnf) or SMT-LIB (.smt2)."
)
@click.option("--call", metavar="R:L[:N]", help="The N-th solver call of line L in round R. Default N: the last.")
@click.option("--unknown-size/--known-size", default=None, help="Whether to learn size by size, from the least.")
@dot
@common.engine
@common.certificate
def learn(**options: Any) -> verifier.Answer:
    """Run Gavaldà's learner against a teacher.

    Example: verifier learn dnf:n=4,terms=2 --target "formula:x1 & ~x2 | x3 & x4"
    Example: verifier learn singletons:points=8 --plot singletons.svg
    """
    return verifier.learn(**options)


COMMANDS = [learn]
