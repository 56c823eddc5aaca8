"""The commands of Section 5 of Feldman's paper."""

from __future__ import annotations

from typing import Any

import click

import verifier
from verifier.cli import common

basis = click.option(
    "--basis", metavar="B", help="The functions that vote. Default, on the cube: the constant and x1, ..., xn."
)


@common.answering("margin", plot="Draw the hardest distribution and the weights.")
@common.concepts
@basis
@click.option("--boost", is_flag=True, help="Also boost the worst concept's margin to a majority vote.")
@common.certificate
@common.scheduler
def margin(**options: Any) -> verifier.Answer:
    """The exact margin, with weights and the hardest distribution.

    Example: verifier margin threshold:n=4
    """
    return verifier.margin(**options)


@common.answering("weight", plot="Draw the least weights.")
@common.concepts
@basis
@common.certificate
@common.scheduler
def weight(**options: Any) -> verifier.Answer:
    """The least integer weight that suffices for every concept.

    Example: verifier weight threshold:n=5
    Example: verifier weight "voting:[12; 4, 4, 4, 2, 2, 1]"
    """
    return verifier.weight(**options)


@common.answering("threshold-degree")
@common.concepts
@common.certificate
def threshold_degree(**options: Any) -> verifier.Answer:
    """The least degree of polynomials with the signs of the concepts.

    Example: verifier threshold-degree symmetric:n=4
    """
    return verifier.threshold_degree(**options)


COMMANDS = [margin, weight, threshold_degree]
