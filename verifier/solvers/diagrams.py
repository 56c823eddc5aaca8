"""Exact model counts, from OxiDD's binary decision diagrams. No step is left to chance or to floats.

The model counter Ganak is not used: its Python package has no Windows wheel, no time limit, and no switch for its
probabilistic cache.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

from oxidd.bcdd import BCDDFunction, BCDDManager
from oxidd.util import DDMemoryError

from verifier.encodings.formula import TRUE, Formula
from verifier.model.run import Spent, tick

MOST_VARIABLES = 2**12
"""The library recurses once for each variable, so more could overflow the stack."""

# The library's thread would reserve 1 GiB of addresses, which a cluster's `ulimit -v` may refuse.
os.environ.setdefault("OXIDD_STACK_SIZE", str(2**24))


def count_models(write: Callable[[Formula], object], nodes: int) -> int | None:
    """The number of solutions of what `write` adds to a formula, or None if that takes more than about so many nodes.

    `write` may use new variables, gates and clauses. One step of the library cannot be interrupted, but it ends with
    the nodes, and the clock is read after each.
    """
    try:
        write(formula := _Diagrams(nodes))
        return formula.count()
    except (Spent, DDMemoryError):
        return None


class _Diagrams(Formula):
    """A formula whose gates and clauses are diagrams over its variables, which are read in the order of making."""

    def __init__(self, nodes: int) -> None:
        super().__init__()
        self._nodes = nodes
        self._manager = BCDDManager(2 * nodes, nodes // 4, 1)
        self._functions = {TRUE: self._manager.true()}
        self._literals = {self._manager.true(): TRUE}
        self._constraints: set[int] = set()

    def _function(self, literal: int) -> BCDDFunction:
        return self._functions[literal] if literal > 0 else ~self._functions[-literal]

    def _literal(self, function: BCDDFunction) -> int:
        self._make_room()
        if (opposite := self._literals.get(~function)) is not None:
            return -opposite
        literal = self._literals.setdefault(function, len(self._literals) + 1)
        self._functions[literal] = function
        return literal

    def _make_room(self) -> None:
        """Collects garbage well before the library would in the background, so that runs repeat."""
        tick()
        if self._manager.approx_num_inner_nodes() > self._nodes:
            self._manager.gc()
            if 4 * self._manager.num_inner_nodes() > 3 * self._nodes:
                raise Spent

    def _conjoin(self, functions: Iterable[BCDDFunction]) -> BCDDFunction:
        conjunction = self._functions[TRUE]
        for function in functions:
            conjunction &= function
            self._make_room()
        return conjunction

    def reserve(self, clauses: int) -> None:
        if clauses > self._nodes:
            raise Spent

    def variable(self) -> int:
        if self._manager.num_vars() >= MOST_VARIABLES:
            raise Spent
        return self._literal(self._manager.var(self._manager.add_vars(1)[0]))

    def all_of(self, literals: Iterable[int]) -> int:
        return self._literal(self._conjoin(self._deepest_first(literals)))

    def choose(self, condition: int, then: int, otherwise: int) -> int:
        return self._literal(self._function(condition).ite(self._function(then), self._function(otherwise)))

    def add(self, *literals: int) -> None:
        self._constraints.add(self.any_of(literals))

    def _deepest_first(self, literals: Iterable[int]) -> list[BCDDFunction]:
        """In this order a conjunction grows at its top, and what is below is not built again."""
        return sorted(map(self._function, literals), key=lambda function: -(function.node_level() or 0))

    def count(self) -> int:
        """The number of solutions. The strictest constraints go first, since they keep the diagram small."""
        variables = self._manager.num_vars()

        def solutions(function: BCDDFunction) -> int:
            tick()
            return function.sat_count(variables)

        return solutions(self._conjoin(sorted(self._deepest_first(self._constraints), key=solutions)))
