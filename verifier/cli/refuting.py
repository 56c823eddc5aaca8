"""The commands that search among classes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

import verifier
from verifier.cli import common
from verifier.cli.vocabulary import PARAMETERS

_points = click.option("--points", type=int, required=True, metavar="M", help="Search the classes on up to M points.")
_inequalities = click.option(
    "--inequalities/--no-inequalities", default=True, help="Whether proved inequalities may spare searches."
)
_SEARCH_OPTIONS = [
    _points,
    click.option("--zoo", is_flag=True, help="Try the named classes first."),
    click.option("--first", is_flag=True, help="Stop at the first class, with no look for a smaller one."),
    click.option(
        "--group", metavar="G", help='Try only the classes that this keeps: cyclic, dihedral or "(1 2); (1 -1)".'
    ),
    click.option(
        "--symmetry", metavar="GROUP", help="Assume the claim respects this: full, permutations, flips or none."
    ),
    _inequalities,
    common.effort,
    common.scheduler,
    click.option("--resume", metavar="FILE", help="Keep a checkpoint in this file, and go on from it if it exists."),
    common.certificate,
]


def _search_options(command: Callable[..., verifier.Answer]) -> Callable[..., verifier.Answer]:
    for option in reversed(_SEARCH_OPTIONS):
        command = option(command)
    return command


@common.answering("refute", seeded=True, more=f"Parameters: {PARAMETERS}.")
@click.argument("claim")
@_search_options
def refute(**options: Any) -> verifier.Answer:
    """Find a smallest class on which a claim about parameters fails.

    Example: verifier refute "littlestone <= vc" --points 3
    """
    return verifier.refute(**options)


@common.answering("find", seeded=True, more=f"Parameters: {PARAMETERS}.")
@click.argument("condition")
@click.option("--maximize", metavar="EXPR", help="Give the most of this over the classes that meet the condition.")
@click.option("--minimize", metavar="EXPR", help="Give the least of it.")
@_search_options
def find(**options: Any) -> verifier.Answer:
    """Find a class that meets a condition on its parameters.

    Example: verifier find "vc < littlestone" --points 4
    Example: verifier find "vc == 1" --maximize teaching --points 4
    """
    return verifier.find(**options)


@common.answering("relations", seeded=True, plot="Draw the order.", more=f"Parameters: {PARAMETERS}.")
@click.option("--among", required=True, metavar="NAME,...", help="The parameters to compare.")
@_points
@_inequalities
@common.effort
@common.scheduler
@click.option("--dot", metavar="FILE", help="Save the order as DOT.")
@common.certificate
def relations(**options: Any) -> verifier.Answer:
    """Say which parameters are never larger than which, with the largest gaps.

    Example: verifier relations --among vc,littlestone,rtd,teaching --points 4
    """
    return verifier.relations(**options)


COMMANDS = [refute, find, relations]
