"""A growing formula: clauses over one pool of variables, with gates that fold constants."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, product

from verifier.checker.limits import Limit, tick

TRUE = 1
FALSE = -1


class Clauses:
    """Clauses over numbered variables, where a negative number is a negated one. Variable 1 is true."""

    def __init__(self, *, break_symmetry: bool = True) -> None:
        self.break_symmetry = break_symmetry
        """Whether encodings may exclude solutions, so long as one of each kind is kept."""
        self.variables = 1
        self.clauses: list[list[int]] = [[TRUE]]
        self._gates: dict[tuple[object, ...], int] = {}

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def group(self, size: int) -> list[int]:
        self.reserve(size)
        return [self.variable() for _ in range(size)]

    def reserve(self, clauses: int) -> None:
        """Refuse now, if this many more clauses would pass a limit."""
        if clauses > 1000:
            Limit("CLAUSES", 10**7, "clauses").check(len(self.clauses) + clauses, "the formula")

    def add(self, *literals: int) -> None:
        if TRUE in literals:
            return
        self.clauses.append([literal for literal in literals if literal != FALSE] or [FALSE])
        if not len(self.clauses) & 0x3FFF:
            tick()
            self.reserve(0x3FFF)

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal equal to the conjunction."""
        inputs = set(literals) - {TRUE}
        if FALSE in inputs or any(-literal in inputs for literal in inputs):
            return FALSE
        if len(inputs) < 2:
            return inputs.pop() if inputs else TRUE
        ordered = sorted(inputs)
        key = ("and", *ordered)
        if key not in self._gates:
            gate = self._gates[key] = self.variable()
            for literal in ordered:
                self.add(-gate, literal)
            self.add(gate, *(-literal for literal in ordered))
        return self._gates[key]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of(-literal for literal in literals)

    def choose(self, condition: int, then: int, otherwise: int) -> int:
        if condition == TRUE or then == otherwise:
            return then
        if condition == FALSE:
            return otherwise
        if abs(then) == abs(otherwise) == TRUE:
            return condition * then
        key = ("if", condition, then, otherwise)
        if key not in self._gates:
            gate = self._gates[key] = self.variable()
            for guard, branch in (-condition, then), (condition, otherwise):
                self.add(guard, -branch, gate)
                self.add(guard, branch, -gate)
        return self._gates[key]

    def lexicographic(self, smaller: Sequence[int], larger: Sequence[int]) -> None:
        """`smaller` is at most `larger`, as strings of bits."""
        tied = TRUE
        for low, high in zip(smaller, larger, strict=True):
            self.add(-tied, -low, high)
            still_tied = self.variable()
            self.add(-tied, -low, still_tied)
            self.add(-tied, high, still_tied)
            tied = still_tied


def sum_at_least(formula: Clauses, terms: Iterable[tuple[int, int]], bound: int) -> int:
    """A literal that says Σ weight · literal ≥ bound, with literals read as ±1.

    It is the decision diagram of the sum, heaviest term first, with a node for each amount that may still be needed.
    """
    positive = ((abs(weight), literal if weight > 0 else -literal) for weight, literal in terms if weight)
    ordered = sorted(positive, key=lambda term: -term[0])
    reach = [*accumulate((weight for weight, _ in reversed(ordered)), initial=0)][::-1]
    levels = [{bound: bound}]
    for place, ((weight, _), most) in enumerate(zip(ordered, reach, strict=False)):
        undecided = {needed for needed in levels[-1].values() if -most < needed <= most}
        formula.reserve(4 * len(undecided))
        levels.append(
            _rounded_up({needed + step for needed in undecided for step in (weight, -weight)}, ordered[place + 1 :])
        )
    nodes: dict[int, int] = {}
    for place, most in reversed(list(enumerate(reach))):
        below, nodes = nodes, {}
        for amount, needed in sorted(levels[place].items()):
            if -most < needed <= most:
                weight, literal = ordered[place]
                nodes[amount] = formula.choose(literal, below[needed - weight], below[needed + weight])
            else:
                nodes[amount] = TRUE if needed <= 0 else FALSE
    return nodes[bound]


def _rounded_up(amounts: set[int], terms: list[tuple[int, int]]) -> dict[int, int]:
    """For each amount, one that the terms reach just as often: the next of their sums, if those are the fewer."""
    sums = sorted(map(sum, product(*((w, -w) for w, _ in terms)))) if len(amounts) > 1 << len(terms) else []
    return {amount: sums[place] if (place := bisect_left(sums, amount)) < len(sums) else amount for amount in amounts}
