"""The checker as one file."""

from __future__ import annotations

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

from verifier.certificates.trust import CHECKER, ONLY_FOR_TYPES, imported_by

_HEADER = '''"""Checks a certificate of `verifier` on a listed class: python3 -I -S check.py FILE

It needs Python 3.11 or later and nothing else, and never searches for evidence. It exits with 0 if the values are
exact, 3 if they are bounds, 1 if the file is rejected, and 2 if it is no such certificate or is past a limit.

These are the modules of `verifier.checker`, each after those that it uses. `verify` is the place to start reading, and
docs/certificates.md is the specification.
"""

from __future__ import annotations
'''
_FOOTER = 'if __name__ == "__main__":\n    sys.exit(main(sys.argv[1:]))\n'


def checker_source() -> str:
    """The text of check.py: the checker's own source, with its imports merged at the top."""
    modules = sorted(path for path in CHECKER.rglob("*.py") if path.name != "__init__.py")
    imported: dict[str, set[str]] = defaultdict(set)
    order = TopologicalSorter({module: imported_by(module) for module in modules}).static_order()
    sections = [_section(module, imported) for module in order]
    lines = [f"import {name}" for name in sorted(imported.pop("", ()))]
    lines += [f"from {module} import {', '.join(sorted(names))}" for module, names in sorted(imported.items())]
    return "\n\n\n".join([_HEADER + "\n" + "\n".join(lines), *sections, _FOOTER])


def _section(module: Path, imported: dict[str, set[str]]) -> str:
    """The module under a heading. Its imports of the standard library move to `imported`, and the others go."""
    source = ONLY_FOR_TYPES.sub("", module.read_text("utf-8"))
    tree, lines = ast.parse(source), source.splitlines()
    dropped: list[ast.stmt] = [tree.body[0]]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            dropped.append(node)
            home = getattr(node, "module", "")
            if home.partition(".")[0] not in ("verifier", "__future__"):
                imported[home] |= set(map(ast.unparse, node.names)) - {"TYPE_CHECKING"}
    gone = {number for node in dropped for number in range(node.lineno, (node.end_lineno or 0) + 1)}
    body = "\n".join(line for number, line in enumerate(lines, 1) if number not in gone).strip()
    about = [f"# {line}".rstrip() for line in (ast.get_docstring(tree) or "").splitlines()]
    return "\n".join([f"# {f' {module.relative_to(CHECKER).as_posix()} ':=^118}", *about, "", body])
