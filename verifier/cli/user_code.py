"""Classes from a user's own Python file, as in `mine.py:NAME:k=2`.

This is the one place that runs such a file. It is in the top layer, so nothing that reads a certificate, an instance or
a checkpoint can reach it.
"""

from __future__ import annotations

import inspect
import os
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import wraps
from typing import Any

from verifier.families.explicit import Explicit
from verifier.formats.inputs import read_class
from verifier.formats.points import in_order
from verifier.formats.series import Series, class_string, read_setting, series_of
from verifier.formats.source import Source
from verifier.formats.strings import given_settings, split_code_string
from verifier.model.errors import BadInput, Stopped, VerifierError, unknown_name


class UserCode:
    """The files of one command, each of which is run once."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, Any]] = {}

    def value(self, text: str, *, is_class: bool) -> Any:
        """What the text stands for. Unless it `is_class`, it is left as it is, to be read beside the class."""
        title, settings, call = self._read(text, is_class=is_class)
        for key, value in settings.items():
            if isinstance(value, range):
                raise BadInput(f"{title}: only `table` takes a range; give {key} one value")
        return call(settings)

    def series(self, text: str) -> Series:
        """The classes that the text stands for in a table."""
        title, settings, call = self._read(text, is_class=True)
        return series_of(title, settings, lambda chosen: read_class(call(chosen)))

    def _read(self, text: str, *, is_class: bool) -> tuple[str, dict[str, Any], Callable[[Mapping[str, Any]], Any]]:
        path, name, body = split_code_string(text) or ("", "", "")
        title, names = f"{path}:{name}", self._run(path)
        if name not in names:
            offered = [key for key, each in names.items() if _is_defined_in(each, path)]
            if not name:
                raise BadInput(f"name a function of the file, as in {path}:{offered[0] if offered else 'NAME'}:n=3")
            raise Source(path).error(unknown_name("name", name, offered))
        given = given_settings(title, body, keep_case=True)
        settings = {key: read_setting(title, key, value) for key, value in given.items()}
        named = names[name]
        _check_settings(title, named, settings)

        def call(chosen: Mapping[str, Any]) -> Any:
            written = class_string(title, chosen)
            with _blaming(path, written):
                made = named(**chosen) if callable(named) else named
                if made is None:
                    raise BadInput("it returns nothing; end it with `return`")
                if isinstance(made, Iterator):
                    made = in_order(made, "concepts")
                if is_class and not isinstance(made, str):
                    made = read_class(made)
            if isinstance(made, Explicit):
                return replace(made, source=written)
            return wraps(made)(_blaming(path, written)(made)) if callable(made) else made

        return title, settings, call

    def _run(self, path: str) -> dict[str, Any]:
        """The names that the file defines. Its `if __name__ == "__main__"` part is left out."""
        if path not in self._names:
            source = Source(path)
            if not os.path.isfile(path):
                raise source.error("there is no such file")
            sys.path.append(os.path.dirname(os.path.abspath(path)))  # last, so that it hides no library from us
            with _blaming(path):
                self._names[path] = runpy.run_path(path)
        return self._names[path]


def _is_defined_in(value: object, path: str) -> bool:
    return isinstance(value, Explicit) or (inspect.isfunction(value) and value.__code__.co_filename == path)


def _check_settings(title: str, named: Any, settings: Mapping[str, Any]) -> None:
    if not callable(named):
        if settings:
            raise BadInput(f"{title} is not a function, so it takes no settings")
        return
    try:
        signature = inspect.signature(named)
    except ValueError:  # some built-in functions have none
        return
    try:
        signature.bind(**settings)
    except TypeError as error:
        raise BadInput(f"{title}: {error}; it takes {', '.join(signature.parameters) or 'no settings'}") from None


@contextmanager
def _blaming(path: str, call: str = "") -> Iterator[None]:
    """Errors in the block are shown as the file's, with its last line that ran. What it prints stays out of answers."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Stopped, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
        cause = str(error) if isinstance(error, VerifierError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == path:
            lines, cause = [error.lineno], f"{type(error).__name__}: {error.msg}"
        cause = " ".join([cause.removesuffix(": "), *getattr(error, "__notes__", ())])
        kind = type(error) if isinstance(error, BadInput) else BadInput
        if not lines:
            raise kind(f"{call or path}: {cause}") from None
        raise kind(f"{path}, line {lines[-1]}: {cause}" + (f" (in {call})" if call else "")) from None
