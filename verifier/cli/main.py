"""The `verifier` command."""

from __future__ import annotations

import atexit
import gc
import io
import os
import shlex
import sys
from itertools import zip_longest

import click

from verifier.cli import (
    certificates,
    common,
    csq,
    equivalence,
    evolution,
    games,
    learning,
    margins,
    profiles,
    refuting,
    statements,
)
from verifier.cli.vocabulary import LITERALS, PARAMETERS
from verifier.families.registry import FAMILY_EXAMPLES

_ALLOCATIONS_PER_COLLECTION = 50_000
_TOPICS = {
    "Classes and samples": ["list", "count", "consistent"],
    "Equivalence queries (Gavaldà)": ["learn", "fingerprint", "queries"],
    "Statistical queries and evolution (Feldman)": [
        "margin",
        "weight",
        "threshold-degree",
        "csq-dim",
        "tradeoff",
        "sign-rank",
        "evolve",
    ],
    "Parameters and conjectures": ["profile", "table", "refute", "find", "relations"],
    "Checking": ["check", "recheck"],
}


class _ByTopic(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for topic, names in _TOPICS.items():
            with formatter.section(topic):
                formatter.write_dl([(name.ljust(width), self.commands[name].short_help or "") for name in names])


def _class_strings(examples: dict[str, str]) -> str:
    """In two columns, quoted where a shell needs it."""
    strings = [shlex.quote(f"{name}:{example}") for name, example in examples.items()]
    half = (len(strings) + 1) // 2
    left, right = strings[:half], strings[half:]
    width = max(map(len, left))
    return "\n".join(
        f"  {first:{width}}  {second}".rstrip() for first, second in zip_longest(left, right, fillvalue="")
    )


_EPILOG = f"""\b
A CLASS is a file, or a family, where a bound left out means no bound:
{_class_strings(FAMILY_EXAMPLES)}

\b
It can also be written out, or named:
{_class_strings(LITERALS)}

Your own is mine.py:NAME:n=3, for what NAME(n=3) in that file returns.

Parameters, for profile, table and refute: {PARAMETERS}.

Exit codes: 0 answered, 1 no, 2 bad input, 3 undecided, 70 a fault of ours, 130, 143 or 129 interrupted.

`verifier COMMAND --help` gives its options and an example.
"""


@click.group(
    cls=_ByTopic, epilog=_EPILOG, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="query-learning-verifier")
def command() -> None:
    """Exact answers, with evidence, to questions of query-learning theory on small instances."""


for module in (equivalence, learning, games, margins, csq, evolution, profiles, refuting, statements, certificates):
    for subcommand in module.COMMANDS:
        command.add_command(subcommand)


def main() -> None:
    """Run the command on the process's arguments, and exit with its code."""
    # Starting a pool of BLAS threads costs a short command more than its whole work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # So does looking for cycles among imported modules, as they load and again on the way out.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # what we print is read back as UTF-8, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        command(prog_name="verifier", obj=common.MAY_FORK if hasattr(os, "fork") else None)
    except OSError as error:
        from verifier.cli.responding import complain_of_output

        sys.exit(complain_of_output(error))
