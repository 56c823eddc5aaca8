"""The checker as one file: whole, or cut down to the rules that one certificate needs."""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from cProfile import Profile
from functools import cache
from graphlib import TopologicalSorter
from itertools import groupby
from pathlib import Path
from textwrap import fill
from types import ModuleType
from typing import Any, NamedTuple

from verifier.certificates.trust import CHECKER, ONLY_FOR_TYPES, imported_by
from verifier.checker.certificate import KINDS
from verifier.checker.limits import WATCHDOGS

_HEADER = '''"""Checks {}: python3 -I -S THIS_FILE FILE

It needs Python 3.11 or later and nothing else, and never searches for evidence. It exits with 0 if the values are
exact, 3 if they are bounds, 1 if the file is rejected, and 2 if it is no such certificate or is past a limit.

These are the modules of `verifier.checker`, each after those that it uses. `verify` is the place to start reading, and
docs/certificates.md is the specification.
"""

from __future__ import annotations
'''
_LEFT_OUT = '''class LeftOut:
    """Stands for each function or class of check.py that is not here. All the rest is copied word for word."""

    def __init__(self, *arguments, **options):
        print("The certificate is not checked: it needs a part that is left out of this copy, and check.py has it.")
        sys.exit(2)'''
_FOOTER = 'if __name__ == "__main__":\n    sys.exit(main(sys.argv[1:]))\n'
_KEPT_WHOLE = ("command.py", "certificate.py", "typed_json.py", "limits.py", "errors.py")
"""These read a file and word a rejection, which takes parts that an accepted file does not run."""


class _Definition(NamedTuple):
    """A statement at the top of a module. Its `lines`, by number, include its comments and the blanks before it."""

    module: Path
    node: ast.stmt
    lines: dict[int, str]

    @property
    def names(self) -> set[str]:
        if isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            return {self.node.name}
        targets = getattr(self.node, "targets", None) or [getattr(self.node, "target", ast.Pass())]
        return {name for target in targets for name in _names_in(target)}

    @property
    def text(self) -> str:
        return "\n".join(self.lines.values())


@cache
def checker_source() -> str:
    """The text of check.py: the checker's own source, with its imports merged at the top."""
    return _joined("a certificate of `verifier` on a listed class", [], _definitions(), ())


def cut_down_source(stored: Any) -> str:
    """The same, with only what runs on this accepted certificate of a listed class, and the data that it names.

    Any other function that is named is `LeftOut`, which can only end a check with the exit code 2.
    """
    definitions = _definitions()
    by_name = {name: definition for definition in definitions for name in definition.names}
    ran = _functions_run_on(stored, checker_source())
    bases = {name for each in definitions for base in getattr(each.node, "bases", ()) for name in _names_in(base)}
    copied, left_out = {}, set()
    for name in (reached := ["main", *ran.intersection(rule.partition(":")[2] for rule in KINDS.values())]):
        definition = by_name[name]
        if definition.module.name not in _KEPT_WHOLE:
            if name not in bases and _has_no_use(definition.node, ran):
                left_out.add(name)
                continue
            definition = _without_idle_methods(definition, ran)
        copied[definition.node] = definition
        reached += sorted(_names_in(ast.parse(definition.text)) & by_name.keys() - set(reached))
    kept = [copied.get(each.node, each) for each in definitions if each.node in copied or not each.names]
    return _joined("one certificate, and others that need no further rule", [_LEFT_OUT], kept, left_out)


def _functions_run_on(stored: Any, source: str) -> set[str]:
    """Names such as `verify` and `Rows.having`. A fresh copy runs, since caches and imports would hide some."""
    copy = ModuleType(name := f"<check {id(stored)}>")
    sys.modules[name] = copy  # where its annotations are looked up
    try:
        with Profile(subcalls=False, builtins=False) as profile:
            exec(compile(source, name, "exec"), vars(copy))
            copy.WATCHDOGS.extend(WATCHDOGS)
            copy.verify(stored, None)
    finally:
        del sys.modules[name]
    codes = (entry.code for entry in profile.getstats() if not isinstance(entry.code, str))
    return {code.co_qualname for code in codes if code.co_filename == name}


def _has_no_use(node: ast.stmt, ran: Collection[str]) -> bool:
    """Whether it is a function that did not run, or a class whose own `__init__` did not."""
    if isinstance(node, ast.ClassDef):
        return any(getattr(part, "name", "") == "__init__" for part in node.body) and f"{node.name}.__init__" not in ran
    return isinstance(node, ast.FunctionDef) and node.name not in ran


def _without_idle_methods(definition: _Definition, ran: Collection[str]) -> _Definition:
    """Each name stays, so that no method of a base takes its place."""
    if not isinstance(node := definition.node, ast.ClassDef):
        return definition
    lines, names = dict(definition.lines), defaultdict(list)
    for method in (part for part in node.body if isinstance(part, ast.FunctionDef)):
        decorators = "".join(map(ast.unparse, method.decorator_list))
        is_plain = decorators in ("", "property", "cached_property") and not method.name.startswith("__")
        if is_plain and f"{node.name}.{method.name}" not in ran:
            names["property(LeftOut)" if decorators else "LeftOut"].append(method.name)
            first = method.decorator_list[0].lineno if decorators else method.lineno
            for number in range(first - (not lines[first - 1]), (method.end_lineno or 0) + 1):
                del lines[number]
    stubs = [_assignment(idle, stub, "    ") for stub, idle in names.items()]
    return definition._replace(lines=lines | ({0: "\n".join(["", *stubs])} if stubs else {}))


def _assignment(names: Iterable[str], value: str, indent: str = "") -> str:
    targets = fill(" ".join(names), 64, break_long_words=False).splitlines()
    return "\n".join(f"{indent}{' = '.join(line.split())} = {value}" for line in targets)


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


@cache
def _definitions() -> list[_Definition]:
    """Those of each module, after the modules that it uses. Docstrings of modules and imports have no names."""
    modules = sorted(path for path in CHECKER.rglob("*.py") if path.name != "__init__.py")
    order = TopologicalSorter({module: imported_by(module) for module in modules}).static_order()
    return [definition for module in order for definition in _definitions_in(module)]


def _definitions_in(module: Path) -> Iterator[_Definition]:
    source = ONLY_FOR_TYPES.sub("", module.read_text("utf-8"))
    nodes, lines, start = ast.parse(source).body, ["", *source.splitlines()], 1
    for node, following in zip(nodes, [*nodes[1:], None], strict=True):
        if not isinstance(node, ast.Expr) or node is nodes[0]:  # any other is the docstring of what it follows
            end = ((following if isinstance(following, ast.Expr) else node).end_lineno or 0) + 1
            yield _Definition(module, node, {number: lines[number] for number in range(start, end)})
            start = end


def _joined(checks_what: str, preface: list[str], definitions: list[_Definition], left_out: Collection[str]) -> str:
    """Each module under a heading, below the imports of the standard library that they use."""
    sections = [*preface, *([_assignment(sorted(left_out), "LeftOut")] if left_out else [])]
    for module, (docstring, *parts) in groupby(definitions, lambda definition: definition.module):
        if body := "\n".join(part.text for part in parts if part.names).strip():
            about = [f"# {line}".rstrip() for line in docstring.text.strip('"\n').splitlines()]
            sections.append("\n".join([f"# {f' {module.relative_to(CHECKER).as_posix()} ':=^118}", *about, "", body]))
    code = "\n\n\n".join([*sections, _FOOTER])
    used, imported = _names_in(ast.parse(code)), defaultdict[str, set[str]](set)
    for node in (definition.node for definition in definitions):
        if isinstance(node, ast.Import | ast.ImportFrom) and "verifier" not in (home := getattr(node, "module", "")):
            imported[home] |= {ast.unparse(alias) for alias in node.names if (alias.asname or alias.name) in used}
    lines = [f"import {name}" for name in sorted(imported.pop("", ()))]
    lines += [f"from {home} import {', '.join(sorted(names))}" for home, names in sorted(imported.items()) if names]
    return "\n".join([_HEADER.format(checks_what), *lines, "\n", code])
