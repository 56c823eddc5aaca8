"""The commands that give the parameters of a class, and of many."""

from __future__ import annotations

from typing import Any

import click

import verifier
from verifier.cli import common
from verifier.cli.terminal import print_answer
from verifier.cli.vocabulary import PARAMETERS
from verifier.model.errors import BadInput


@common.answering("profile", more=f"Parameters: {PARAMETERS}.")
@common.concepts
@click.option("--only", metavar="NAME,...", help="Just these parameters, with size and points.")
@common.effort
@common.certificate
def profile(**options: Any) -> verifier.Answer:
    """Every parameter of a class, with witnesses.

    Example: verifier profile conjunction:n=3 --only vc,littlestone,rtd
    """
    return verifier.profile(**options)


def _print_table(answer: verifier.Answer) -> None:
    if click.get_current_context().params["csv"] != "-":
        print_answer(answer)
        return
    from verifier.tables.output import as_csv

    print(as_csv(answer.result.found or ()), end="")
    click.echo(answer.report().sentence, err=True)


@common.answering(
    "table", text=_print_table, plot="Draw each parameter along the range.", more=f"Parameters: {PARAMETERS}."
)
@click.argument("concepts", metavar="CLASS...", nargs=-1, required=True)
@click.option("--only", metavar="NAME,...", help="The columns. Default: those of the claim, or else those of profile.")
@click.option("--claim", metavar="CLAIM", help="Try this on each class. It may name parameters and settings.")
@click.option(
    "--csv", is_flag=False, flag_value="-", metavar="FILE", help="Save the table as CSV; with no FILE, print it."
)
@common.effort
@common.certificate
def table(concepts: tuple[Any, ...], csv: str | None, **options: Any) -> verifier.Answer:
    """Parameters of many classes, such as a family over a range of n.

    Example: verifier table conjunction:n=1..4 --only eq,littlestone --claim "eq == n + 2"
    """
    chosen = click.get_current_context().params
    if csv == "-" and (chosen["as_json"] or chosen["as_latex"]):
        raise BadInput("beside --json or --latex, --csv needs a file")
    return verifier.table(*concepts, csv=None if csv == "-" else csv, **options)


COMMANDS = [profile, table]
