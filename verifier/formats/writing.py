"""Output files, which are written whole or not at all, and never over an input or another output."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from verifier.formats import ledger
from verifier.model.errors import BadInput

PathLike = str | os.PathLike[str]


@contextmanager
def _draft(path: PathLike) -> Iterator[tuple[Path, Path]]:
    """The file meant, and a free name beside it that is gone afterwards."""
    final = Path(os.path.realpath(path))
    if os.path.lexists(final) and not os.path.isfile(final):
        raise BadInput(f"cannot write {path}: it is not a regular file")
    if os.path.exists(final) and not os.access(final, os.W_OK):
        raise BadInput(f"cannot write {path}: it is read-only")
    ledger.refuse_input(path)
    draft = final.with_name(f".verifier-{os.urandom(6).hex()}")
    try:
        try:
            yield final, draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def check_writable(path: PathLike | None) -> None:
    """Reserve the path for one output, so that a bad path is reported before the work starts."""
    if path is not None:
        ledger.note_output(path)
        with _draft(path) as (_, draft):
            draft.touch()


def make_folder(path: PathLike) -> None:
    """Make the folder and those above it, unless they exist."""
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make the folder {path}: {error.strerror}") from None


@contextmanager
def writing(path: PathLike) -> Iterator[TextIO]:
    """A stream of UTF-8 text, which replaces the file only if the block ends without an error."""
    with _draft(path) as (final, draft):
        with draft.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        if final.exists():
            shutil.copymode(final, draft)
        draft.replace(final)
