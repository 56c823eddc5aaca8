"""The command that rechecks a certificate."""

from __future__ import annotations

from typing import Any

import click

import verifier
from verifier.cli import common


@common.answering("recheck", searches=False)
@click.argument("file", metavar="FILE")
@click.option("--export", metavar="FOLDER", help="Write check.py there, whole and cut down, and each refutation.")
def recheck(**options: Any) -> verifier.Answer:
    """Check a certificate, with no solver.

    Example: verifier margin threshold:n=3 --certificate c.json
    Example: verifier recheck c.json
    """
    return verifier.recheck(**options)


COMMANDS = [recheck]
