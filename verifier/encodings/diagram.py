"""Decision diagrams: a function on the cube as a graph, in which no path tests a variable twice."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from verifier.encodings.formula import FALSE, TRUE
from verifier.model.limits import Limit
from verifier.model.run import tick

DIAGRAM_NODES = Limit("DIAGRAM_NODES", 2**21, "nodes")

Choice = tuple[int, int, int]
"""A condition, what holds if it does, and what holds otherwise."""


class Test(NamedTuple):
    """A variable, and the literals that its values 1 and 0 lead to."""

    variable: int
    one: int
    zero: int


class Diagram(NamedTuple):
    """A function of n variables: from the root, the tests lead each point to `TRUE` or `FALSE`."""

    n: int
    root: int
    tests: dict[int, Test]
    """By literal. Each comes after those that it leads to."""


class DiagramGates:
    """Gates as a formula has them, whose literals are the nodes of ordered diagrams. Minus negates.

    A variable takes its place in the order when a gate first reads it, above all earlier ones. So a formula that reads
    each variable once has a node for each.
    """

    def __init__(self, n: int) -> None:
        self._tests = {TRUE: Test(0, TRUE, TRUE)}
        self._nodes: dict[Test, int] = {}
        self._heights = {0: 0}
        self._chosen: dict[Choice, int] = {}
        self._reserved, self._most = 0, DIAGRAM_NODES.value
        self.inputs = [self._node(variable, TRUE, FALSE) for variable in range(1, n + 1)]

    def all_of(self, literals: Iterable[int]) -> int:
        return reduce(lambda others, literal: self.choose(literal, others, FALSE), literals, TRUE)

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of(-literal for literal in literals)

    def xor(self, left: int, right: int) -> int:
        return self.choose(right, -left, left)

    def choose(self, condition: int, then: int, otherwise: int) -> int:
        """Shannon's expansion on the highest variable, with a stack, since there may be thousands of variables."""
        for literal in otherwise, then, condition:
            self._heights.setdefault(self._tests[abs(literal)].variable, len(self._heights))
        pending = [goal := (condition, then, otherwise)]
        while not (found := self._known(goal)):
            choice = pending[-1]
            tests = list(map(self._test, choice))
            top = max((test.variable for test in tests), key=self._heights.__getitem__)
            (a, d), (b, e), (c, f) = (
                t[1:] if t.variable == top else (x, x) for t, x in zip(tests, choice, strict=True)
            )
            if not (one := self._known((a, b, c))):
                pending.append((a, b, c))
            elif not (zero := self._known((d, e, f))):
                pending.append((d, e, f))
            else:
                self._chosen[pending.pop()] = self._node(top, one, zero)
                if not len(self._chosen) % 256:
                    self._check(len(self._chosen))
        return found

    def reserve(self, clauses: int) -> None:
        """Refuse now, if the gates that would take so many more clauses pass the limit."""
        self._reserved += clauses // 4
        self._check(self._reserved)

    def diagram(self, root: int) -> Diagram:
        """The function of this literal."""
        reached, pending = {TRUE, FALSE}, [root]
        for literal in pending:
            if literal not in reached:
                reached.add(literal)
                pending += self._test(literal)[1:]
        inner = sorted(reached - {TRUE, FALSE}, key=abs)
        return Diagram(len(self.inputs), root, {literal: self._test(literal) for literal in inner})

    def _check(self, nodes: int) -> None:
        tick()
        if nodes > self._most:
            DIAGRAM_NODES.check(nodes, "the function's decision diagram")

    def _known(self, choice: Choice) -> int | None:
        condition, then, otherwise = choice
        if condition == TRUE or then == otherwise:
            return then
        if condition == FALSE:
            return otherwise
        return condition * then if abs(then) == abs(otherwise) == TRUE else self._chosen.get(choice)

    def _test(self, literal: int) -> Test:
        variable, one, zero = test = self._tests[abs(literal)]
        return test if literal > 0 else Test(variable, -one, -zero)

    def _node(self, variable: int, one: int, zero: int) -> int:
        if one == zero:
            return one
        if one < 0:  # so that a function and its negation share their nodes
            return -self._node(variable, -one, -zero)
        node = self._nodes.setdefault(test := Test(variable, one, zero), len(self._tests) + 1)
        self._tests[node] = test
        return node
