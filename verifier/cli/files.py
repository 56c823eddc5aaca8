"""The options that say how a command's files are read. The command's function sees them as `File` values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from verifier.model.errors import BadInput

_CLASSES = ("concepts", "hypotheses", "basis", "target")
_FUNCTIONS = ("sample", "target")
_FORMATS = ("csv", "npy", "abbadingo", "pla", "dimacs", "dot", "truth")
INPUTS = (*_CLASSES, "sample")
"""The parameters that take a class string or a file."""

_Slot = tuple[str, int]
"""A parameter, and a position among its values."""


def file_options(taken: set[str | None]) -> Iterator[click.Option]:
    """Those that suit a command with these parameters."""
    if "concepts" in taken:
        yield click.Option(["--transpose"], is_flag=True, help="Read the concepts of tables from their columns.")
        formats = click.Choice(_FORMATS, case_sensitive=False)
        reads = f"Read files as {', '.join(_FORMATS)}, whatever their suffix. The file - is standard input."
        yield click.Option(["--format"], type=formats, metavar="NAME", help=reads)
    if "sample" in taken:
        holds = "The sample's column of labels: a heading, a position from 1, first or last."
        yield click.Option(["--label"], metavar="COLUMN", help=holds)
    if taken.intersection(_FUNCTIONS):
        picks = "Take output K, from 1, of a .pla or .truth sample or target."
        yield click.Option(["--output"], type=int, metavar="K", help=picks)


def with_files(
    transpose: bool = False,
    output: int | None = None,
    format: str | None = None,
    label: str | None = None,
    **options: Any,
) -> dict[str, Any]:
    """The options, with a `File` in place of each path that is `-` or that a file option applies to.

    Text such as `mine.py:NAME:n=3` gives way to what that function returns. A table has a tuple of classes.
    """
    several = isinstance(options.get("concepts"), tuple)
    classes = options["concepts"] if several else [options.get("concepts")]
    inputs = {("concepts", place): text for place, text in enumerate(classes)}
    inputs |= {(key, 0): options.get(key) for key in (*INPUTS, "distribution") if key != "concepts"}
    texts = {slot: text for slot, text in inputs.items() if isinstance(text, str) and text}
    # With --format, a plain path that ends in .py is data like any other.
    read = _from_code({slot: text for slot, text in texts.items() if not format or ":" in text}, several=several)
    texts = {slot: text for slot, text in texts.items() if slot not in read}
    piped = [slot for slot, text in texts.items() if text == "-"]
    if len(piped) + (options.get("teacher") == "ask") > 1:
        raise BadInput("standard input can serve only one purpose in a command; give the others as files")
    if transpose or piped or (output, format, label) != (None, None, None):
        read |= _as_files(texts, transpose, output, format, label)
    options |= {key: value for (key, _), value in read.items()}
    if several:
        options["concepts"] = tuple(read.get(("concepts", place), text) for place, text in enumerate(classes))
    return options


def _from_code(texts: dict[_Slot, str], *, several: bool) -> dict[_Slot, Any]:
    """What the user's own files give, for the inputs that name one."""
    if not any(".py" in text for text in texts.values()):
        return {}  # without the imports
    from verifier.cli.user_code import UserCode
    from verifier.formats.strings import split_code_string

    named = {slot: text for slot, text in texts.items() if slot[0] in INPUTS and split_code_string(text)}
    code = UserCode()
    return {
        slot: code.series(text) if several else code.value(text, is_class=slot[0] == "concepts")
        for slot, text in named.items()
    }


def _as_files(
    texts: dict[_Slot, str], transpose: bool, output: int | None, format: str | None, label: str | None
) -> dict[_Slot, Any]:
    """A `File` for each input that is a path, with the options that apply to it."""
    from verifier.formats.files import TABLES, format_of
    from verifier.formats.source import File
    from verifier.formats.strings import is_class_string

    # Only a sample can be in Abbadingo's format, so the class beside it keeps its own.
    files = {
        (key, place): File(text, format=None if format == "abbadingo" and key != "sample" else format)
        for (key, place), text in texts.items()
        if key in INPUTS and not is_class_string(text)
    }
    tables = [slot for slot, file in files.items() if format_of(file) in TABLES]
    distribution = texts.get(("distribution", 0))
    if transpose and not any(key in _CLASSES for key, _ in tables):
        raise BadInput("--transpose needs a class in a table, such as a .csv file")
    if output is not None and not any(key in _FUNCTIONS for key, _ in files):
        raise BadInput("--output needs a sample or target in a .pla or .truth file")
    if label is not None and ("sample", 0) not in tables:
        raise BadInput("--label needs a sample in a table, such as a .csv file")
    if format is not None and not any(file.format for file in files.values()) and not distribution:
        raise BadInput(f"--format {format} needs a file that it can apply to")
    for (key, place), file in files.items():
        files[key, place] = replace(
            file,
            transpose=transpose and (key, place) in tables and key in _CLASSES,
            output=output if key in _FUNCTIONS else None,
            label=label if key == "sample" else None,
        )
    return files | ({("distribution", 0): File("-")} if distribution == "-" else {})
