"""The commands that ask how hard a class is for the best learner."""

from __future__ import annotations

from typing import Any

import click

import verifier
from verifier.cli import common


@common.answering("fingerprint", seeded=True)
@common.concepts
@common.hypotheses
@common.sample
@click.option("--worst-subclass", is_flag=True, help="Take the least value over subclasses of two or more.")
@common.engine
@common.certificate
def fingerprint(**options: Any) -> verifier.Answer:
    """Find the hypothesis with the best worst-case share.

    Example: verifier fingerprint conjunction:n=3
    """
    return verifier.fingerprint(**options)


@common.answering("queries", plot="Draw the concepts left in a longest run.")
@common.concepts
@common.hypotheses
@click.option("--membership", is_flag=True, help="Allow membership queries as well as equivalence queries.")
@click.option("--longest-run", is_flag=True, help="Show the best learner against the best adversary.")
@click.option("--learner-dot", metavar="FILE", help="Save the learner's strategy as DOT.")
@click.option("--adversary-dot", metavar="FILE", help="Save the adversary's strategy as DOT.")
@common.engine
@common.certificate
def queries(**options: Any) -> verifier.Answer:
    """The fewest queries that identify every concept.

    Example: verifier queries threshold:n=3
    """
    options["longest_run"] |= common.plotting()
    return verifier.queries(**options)


COMMANDS = [fingerprint, queries]
