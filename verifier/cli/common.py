"""What all commands share: their options."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from verifier.cli.completion import ClassOrFile, FileName, ParameterNames
from verifier.cli.files import INPUTS, file_options, with_files
from verifier.cli.terminal import print_answer
from verifier.model.memory import read_size

if TYPE_CHECKING:
    from verifier.questions.answer import Answer

MAY_FORK = "may fork"
"""The context object of a command that may fork, because no other program shares its process."""

concepts = click.argument("concepts", metavar="CLASS")
sample = click.option("--sample", metavar="S", help="Labelled points: a file, or a single function.")
hypotheses = click.option("--hypotheses", metavar="H", help="The class of hypotheses. Default: the class itself.")
certificate = click.option("--certificate", metavar="FILE", help="Save evidence that `verifier recheck` accepts.")
effort = click.option(
    "--effort", type=int, default=1, metavar="N", help="Search N times as long. Work is counted, so that runs repeat."
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Send the work to this Dask scheduler's workers.")
engine = click.option(
    "--engine",
    type=click.Choice(["auto", "enumerate", "sat"], case_sensitive=False),
    default="auto",
    help="List the class, or put every question to a solver. Default: whichever is faster.",
)


def answering(
    name: str,
    *,
    seeded: bool = False,
    searches: bool = True,
    text: Callable[[Answer], None] = print_answer,
    plot: str = "",
    more: str = "",
) -> Callable[[Callable[..., Answer]], click.Command]:
    """Make a command of a function that takes its options as keywords and returns an answer.

    It gets `time_limit`, `seed` if `seeded`, and `jobs` if it `searches`. `text` replaces the usual text output.
    `plot` is the help of a --plot option. The help ends with `more`, and then the docstring's last lines, which each
    start with "Example:".
    """

    def decorate(ask: Callable[..., Answer]) -> click.Command:
        @wraps(ask)
        def run(
            as_json: bool, as_latex: bool, seed: int, memory_limit: int | None, plot: str | None = None, **options: Any
        ) -> None:
            from verifier.cli.responding import Job

            if as_json and as_latex:
                raise click.UsageError("give --json or --latex, not both")
            if seeded:
                options["seed"] = seed
            job = Job(
                name,
                lambda: ask(**with_files(**options)),
                text,
                "json" if as_json else "latex" if as_latex else "text",
                options["time_limit"],
                memory_limit,
                interactive=options.get("teacher") == "ask",
                plot=plot,
            )
            sys.exit(job.run_supervised() if click.get_current_context().obj == MAY_FORK else job.run())

        description, *examples = map(str.strip, (inspect.getdoc(ask) or "").split("Example:"))
        heading = "Examples" if len(examples) > 1 else "Example"
        epilog = f"{more}\n\n\b\n{heading}:" + "".join(f"\n  {line}" for line in examples)
        command = click.command(name, help=description, short_help=description.splitlines()[0], epilog=epilog)(run)
        command.params += _shared_options({parameter.name for parameter in command.params}, plot, searches)
        for parameter in command.params:
            if parameter.name in INPUTS:
                parameter.type = ClassOrFile()
            elif parameter.metavar in ("FILE", "FOLDER", "D"):
                parameter.type = FileName()
            elif parameter.metavar == "NAME,...":
                parameter.type = ParameterNames()
        return command

    return decorate


def plotting() -> bool:
    """Whether the command at hand was given --plot."""
    return click.get_current_context().params["plot"] is not None


def _shared_options(taken: set[str | None], plot: str, searches: bool) -> Iterator[click.Option]:
    yield from file_options(taken)
    if plot:
        yield click.Option(["--plot"], metavar="FILE", help=f"{plot} SVG, PNG or PDF.")
    yield click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object.")
    yield click.Option(["--latex", "as_latex"], is_flag=True, help="Print LaTeX, with booktabs tables.")
    yield click.Option(["--time-limit"], type=float, metavar="SECONDS", help="Stop then, with the bounds so far.")
    memory = "Stop near it, with the bounds so far. Such as 500M or 4G. Default: half of what may be used."
    yield click.Option(["--memory-limit"], type=read_size, metavar="SIZE", help=memory)
    if searches:
        yield click.Option(["--jobs"], type=int, metavar="J", help="The most processes to use. Default: one per core.")
    yield click.Option(["--seed"], type=click.IntRange(0), default=0, metavar="N", help="Fixes any random choices.")
