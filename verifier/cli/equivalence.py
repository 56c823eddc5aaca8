"""The commands of Gavaldà's paper."""

from __future__ import annotations

import sys
from typing import Any

import click

import verifier
from verifier.cli import common

dot = click.option("--dot", metavar="FILE", help="Save the automaton that is found as DOT.")


def _print_csv(answer: verifier.Answer) -> None:
    from verifier.formats.tables.classes import write_matrix

    if "concepts" in answer.details:
        write_matrix(sys.stdout, answer.concepts.matrix, answer.concepts.names)
    click.echo(answer.summary, err=True)


@common.answering("list", text=_print_csv, plot="Draw the class as a matrix.")
@common.concepts
@common.sample
@common.engine
def list_concepts(**options: Any) -> verifier.Answer:
    """Write the class as CSV, which every command reads.

    Example: verifier list conjunction:n=2 > class.csv
    """
    return verifier.list(**options)


@common.answering("count", seeded=True)
@common.concepts
@common.sample
@click.option("--approximate", is_flag=True, help="Estimate the count.")
@click.option("--tolerance", default="4/5", metavar="E", help="The estimate is within a factor 1 + E. Default: 4/5.")
@click.option("--confidence", default="4/5", metavar="P", help="The least chance that it is. Default: 4/5.")
@common.engine
@common.certificate
def count(**options: Any) -> verifier.Answer:
    """Count the distinct concepts that fit a sample.

    Example: verifier count threshold:n=5
    """
    return verifier.count(**options)


@common.answering("consistent")
@common.concepts
@click.option("--sample", metavar="S", required=True, help="Labelled points: a file, or a single function.")
@click.option("--smallest", is_flag=True, help="Find one of the least size.")
@click.option("--unique", is_flag=True, help="Also decide whether exactly one concept fits.")
@dot
@common.engine
@common.certificate
def consistent(**options: Any) -> verifier.Answer:
    """Find a representation that fits a sample.

    Example: verifier consistent dnf:n=4 --sample hex:17e8 --smallest
    """
    return verifier.consistent(**options)


COMMANDS = [list_concepts, count, consistent]
