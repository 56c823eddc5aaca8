"""Python functions, tabulated."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from verifier.families.tables import Table
from verifier.formats.labels import LabelReader
from verifier.formats.numbering import GivenPoints
from verifier.formats.strings import cube_beside
from verifier.formats.variables import by_parameter_names
from verifier.model import bits
from verifier.model.domain import Cube, Domain, Words
from verifier.model.errors import BadInput

Function = Callable[..., Any]


def arity(function: Function) -> int | None:
    """The number of positional parameters without a default, or None if it takes any number."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # some built-ins do not say
        return 1
    if any(p.kind is p.VAR_POSITIONAL for p in parameters):
        return None
    return sum(p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) and p.default is p.empty for p in parameters)


def tabulate(function: Function, context: Domain | None) -> Table:
    """The function's label on every point of `context`, or without one on the cube of its parameters."""
    n = arity(function)
    if context is None:
        if n is None:
            raise BadInput("a callable that is a class by itself needs a parameter for each variable")
        if n == 1:
            raise BadInput(
                "a callable of one argument does not say what its points are; "
                "use verifier.classes.define(lambda f, x: f(x), functions, points), or "
                "pass rows of labels, as in [[f(x) for x in points] for f in functions]"
            )
        return _spread(function, Cube(n))
    if isinstance(context, GivenPoints) and n in (None, 1):
        return _table(function, context, zip(context.values))
    cube = cube_beside(context)
    if cube and n in (None, cube.n) and n != 1:
        return _spread(by_parameter_names(function, cube), cube)
    if n not in (None, 1):
        raise BadInput(f"the callable takes {n} arguments, but the class is on {context}")
    if context == Cube(1):
        return _on_one_variable(function)
    points = range(context.width)
    if isinstance(context, Cube):
        return _table(function, context, zip(product((0, 1), repeat=context.n)))
    return _table(
        function, context, ((context.name(x) if x or not isinstance(context, Words) else "",) for x in points)
    )


def _spread(function: Function, cube: Cube) -> Table:
    return _table(function, cube, product((0, 1), repeat=cube.n))


def _on_one_variable(function: Function) -> Table:
    """Its parameter may be the bit or the tuple. Given the wrong one it fails, or cannot tell the two points apart."""
    as_bit = None
    with suppress(BadInput):
        as_bit = _spread(function, Cube(1))
    if as_bit and as_bit.label(0) != as_bit.label(1):
        return as_bit
    try:
        return _table(function, Cube(1), [((0,),), ((1,),)])
    except BadInput:
        if as_bit is None:
            raise
        return as_bit


def _table(function: Function, domain: Domain, calls: Iterable[tuple[Any, ...]]) -> Table:
    reader, labels = LabelReader(), np.zeros(domain.width, np.bool_)
    for point, arguments in enumerate(calls):
        try:
            labels[point] = reader.read([str(function(*arguments))])[0]
        except Exception as error:
            cause = str(error) if isinstance(error, BadInput) else f"it raised {error!r}"
            raise BadInput(f"the callable, given {', '.join(map(repr, arguments))}: {cause}") from error
    return Table(domain, bits.table_of(labels))
