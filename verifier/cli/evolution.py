"""The command of Section 4 of Feldman's paper."""

from __future__ import annotations

from typing import Any

import click

import verifier
from verifier.cli import common
from verifier.model.errors import BadInput


@common.answering("evolve", seeded=True, plot="Draw the chance of success by generation.")
@common.concepts
@click.option("--epsilon", required=True, metavar="E", help="Success is a performance above 1 - E.")
@click.option("--landscape", metavar="FILE", help="An algorithm as a TOML file, or `valiant` for Valiant's own.")
@click.option("--learner", metavar="L", help="The learner to compile. Default: the family's own.")
@click.option(
    "--distribution", default="uniform", metavar="D", help="uniform (the default), product:P, a file, or `all`."
)
@click.option("--generations", type=int, metavar="G", help="Default: what the construction calls for.")
@click.option(
    "--fitness",
    type=click.Choice(["exact", "adversarial", "sampled"], case_sensitive=False),
    help="How the mutator sees performance. Default: exact, unless another option implies otherwise.",
)
@click.option("--samples", type=int, metavar="S", help="Points per estimate. Default: what the construction calls for.")
@click.option("--error", metavar="T", help="The adversary's largest error. Default: anything below the construction's.")
@click.option("--start", metavar="any|STATE", help="The worst of all starts, or one state of a landscape file.")
@click.option("--target", metavar="F", help="Only this target, or these. Default: the whole class.")
@click.option("--ever", is_flag=True, help="Count success at any generation up to G.")
@click.option("--simulate", is_flag=True, help="Run the sampled mutator, for an estimate.")
@click.option("--runs", type=int, metavar="N", help="Simulated runs for each target and start. Default: 2000.")
@click.option("--dot", metavar="FILE", help="Save the landscape, as the worst target sees it, as DOT.")
@common.certificate
def evolve(**options: Any) -> verifier.Answer:
    """The probability that evolution succeeds, for the worst target.

    Example: verifier evolve conjunction:n=2 --epsilon 1/4 --fitness adversarial
    """
    if common.plotting() and options["simulate"]:
        raise BadInput("--plot draws proved chances by generation, which --simulate does not give")
    return verifier.evolve(**options)


COMMANDS = [evolve]
