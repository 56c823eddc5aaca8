"""Measuring the code that one check rests on.

Of the checker, that is the module of the file's kind and all that it imports. Of the rest, it is each module in which a
function ran: a family's module also imports searches, which a check never calls.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from inspect import CO_OPTIMIZED
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from verifier.checker.errors import BadInput, Rejected, TooLarge

if TYPE_CHECKING:
    from cProfile import Profile

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

PACKAGE = Path(__file__).parent.parent
CHECKER = PACKAGE / "checker"
ONLY_FOR_TYPES = re.compile(r"^if TYPE_CHECKING:\n(?:    .*\n)+", re.MULTILINE)
_OWN_IMPORT = re.compile(r"^ *from verifier\.checker\.(\S+) import", re.MULTILINE)


def imported_by(module: Path) -> list[Path]:
    """The modules of the checker that this one imports."""
    source = ONLY_FOR_TYPES.sub("", module.read_text("utf-8"))
    return [CHECKER / f"{name.replace('.', '/')}.py" for name in _OWN_IMPORT.findall(source)]


class Trust:
    """The code that a check has used so far."""

    def __init__(self) -> None:
        self.rules: list[Callable[..., object]] = []
        """Functions of the checker."""
        self.profile: Profile | None = None
        self.is_running = False

    def modules(self) -> dict[str, int]:
        """The lines of each, by its name."""
        pending = [Path(rule.__code__.co_filename) for rule in self.rules]
        for module in pending:
            pending += [other for other in imported_by(module) if other not in pending]
        ran = (entry.code for entry in (self.profile.getstats() if self.profile else ()))
        files = {
            code.co_filename
            for code in ran
            if not isinstance(code, str) and code.co_flags & CO_OPTIMIZED and not code.co_name.startswith("<")
        }
        libraries = tuple({sys.prefix, sys.base_prefix, "<"})
        ours = (file for file in files if file.startswith(str(PACKAGE)) or not file.startswith(libraries))
        paths = {*pending, *map(Path, ours)} - {Path(__file__)}
        return dict(sorted((_name(path), path.read_bytes().count(b"\n")) for path in paths if path.is_file()))


def _name(path: Path) -> str:
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts) if path.is_relative_to(PACKAGE) else str(path)


_trust: ContextVar[Trust | None] = ContextVar("trust", default=None)


@contextmanager
def measuring() -> Iterator[Trust]:
    """What the checks within the block use."""
    token = _trust.set(trust := Trust())
    try:
        yield trust
    finally:
        _trust.reset(token)


def relying_on(rule: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """A function of the checker, after noting that the check rests on it."""
    if trust := _trust.get():
        trust.rules.append(rule)
    return rule


def trusted(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Decorates each way from the checker into a family. What runs is measured, and what it cannot read is rejected."""

    @wraps(function)
    def measured(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        try:
            if (trust := _trust.get()) is None or trust.is_running:
                return function(*arguments, **keywords)
            with _running(trust):
                return function(*arguments, **keywords)
        except TooLarge:
            raise
        except BadInput as error:
            raise Rejected(str(error)) from None

    return measured


@contextmanager
def _running(trust: Trust) -> Iterator[None]:
    if trust.profile is None:
        from cProfile import Profile

        trust.profile = Profile(subcalls=False, builtins=False)
    trust.is_running = True
    trust.profile.enable()
    try:
        yield
    finally:
        trust.profile.disable()
        trust.is_running = False
