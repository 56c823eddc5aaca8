"""Damage to the product's own source, which a forked process applies before it runs one check.

The damaged function's code is replaced in place, so the damage reaches every name that is bound to the function.
"""

import ast
import gc
import multiprocessing
import sys
import traceback
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

from verifier.model.iterators import last
from verifier.statements.catalogue import select
from verifier.statements.instances import shipped_instances
from verifier.statements.statement import Options, examine

PATIENCE = 30
"""The CPU seconds after which a check is taken to hang."""


class Damage(NamedTuple):
    """In a module of `verifier`, `new` in place of `old`, which stands once in it, inside a function."""

    module: str
    old: str
    new: str


def codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def apply(damage):
    module = import_module(f"verifier.{damage.module}")
    source = Path(module.__file__).read_text(encoding="utf-8")
    if (found := source.count(damage.old)) != 1:
        raise LookupError(f"{damage.module} has {damage.old!r} {found} times, so this mutant needs an update")
    line = source.count("\n", 0, source.index(damage.old)) + 1
    outermost = next(
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef) and node.lineno <= line <= node.end_lineno
    )
    place = outermost.name, min(node.lineno for node in [outermost, *outermost.decorator_list])
    damaged = compile(source.replace(damage.old, damage.new), module.__file__, "exec")
    (code,) = (code for code in codes(damaged) if (code.co_name, code.co_firstlineno) == place)
    (function,) = (
        function
        for function in gc.get_referrers(vars(module))
        if isinstance(function, FunctionType) and (function.__code__.co_name, function.__code__.co_firstlineno) == place
    )
    function.__code__ = code


def forget_results():
    """What the sound code has cached must not stand in for the damaged code."""
    for name, module in list(sys.modules.items()):
        if name.startswith("verifier."):
            for value in vars(module).values():
                if callable(value) and hasattr(value, "cache_clear"):
                    value.cache_clear()


@cache
def untried_instances():
    """Only forks try them, so they hold no derived work. Slow imports are made here, once for all forks."""
    for name in "sympy", "z3", "highspy":
        import_module(name)
    return [instance for instance in shipped_instances() if not instance.thorough]


def report(name, damage, instances, pipe):
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
    try:
        (statement,) = select([name])
        apply(damage)
        forget_results()
        finding = last(examine(statement, instances, Options()))
        pipe.send((finding.verdict, finding.witness["failure"] if finding.witness else ""))
    except Exception:
        pipe.send(("crashed", traceback.format_exc()))


def verdict(name, damage):
    """The statement's verdict on the shipped instances with this damage, or "crashed", with the reason."""
    context = multiprocessing.get_context("fork")
    receiving, sending = context.Pipe(duplex=False)
    process = context.Process(target=report, args=(name, damage, untried_instances(), sending))
    process.start()
    sending.close()
    try:
        return receiving.recv()
    except EOFError:
        return "crashed", f"the check died, or took more than {PATIENCE} s"
    finally:
        process.kill()
        process.join()
