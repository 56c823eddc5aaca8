"""`projected(NAME)` in a claim: the most of a parameter over all restrictions of the class."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

from verifier.families.explicit import Explicit
from verifier.model.bounds import UNBOUNDED, ZERO, Bound, Ground, Result, Undefined
from verifier.model.domain import Points
from verifier.model.errors import BadInput, unknown_name
from verifier.model.matrix import Matrix
from verifier.model.run import Run, spend
from verifier.quantities.evaluating import best_result
from verifier.quantities.quantity import Quantity
from verifier.quantities.registry import PARAMETERS, Parameter

_STEPS_PER_RESTRICTION = 1000


def base_name(name: str) -> str:
    """`vc`, from either `vc` or `projected(vc)`."""
    return name.removeprefix("projected(").removesuffix(")")


def parameter_named(name: str, parameters: Mapping[str, Parameter] = PARAMETERS) -> Parameter:
    """The parameter behind one of a claim's names, which may be projected. Refuses an unknown one."""
    if (base := base_name(name)) not in parameters:
        raise unknown_name("parameter", base, parameters)
    inner = parameters[base]
    if inner.needs_cube and base != name:
        raise BadInput(f"{base} is defined only on the cube, which a restriction is not")
    return inner if base == name else replace(inner, quantity=Projected, arguments={"inner": inner}, resumable=False)


@dataclass(frozen=True)
class Projected(Quantity[None]):
    """The most of a parameter over the restrictions to non-empty sets of points on which it is defined."""

    inner: Parameter

    def restricted(self, kept: Sequence[int]) -> Explicit:
        """The class on just these points, with its rows in increasing order."""
        tables = self.matrix.tables()
        spend(_STEPS_PER_RESTRICTION + len(kept) * len(tables))
        rows = {sum((table >> x & 1) << place for place, x in enumerate(kept)) for table in tables}
        return Explicit.of(Matrix.from_tables(Points.numbered(len(kept)), sorted(rows)))

    def narrow(self, run: Run) -> Iterator[Result[None]]:
        width = self.matrix.width
        lower, uppers = ZERO, set()
        for size in range(width, 0, -1):
            for kept in combinations(range(width), size):
                part = self.restricted(kept)
                with suppress(Undefined):
                    result = best_result(self.inner.ask(part), run)
                    uppers.add(result.upper.value)
                    if result.lower.value > lower.value:
                        yield Result(lower := result.lower, UNBOUNDED)
        if not uppers:
            raise Undefined("the parameter is defined on no restriction")
        yield Result(lower, Bound(max(uppers), Ground.EXHAUSTION))
