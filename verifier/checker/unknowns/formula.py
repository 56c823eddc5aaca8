"""The formula that says: the claim is false on some class on exactly so many points.

If there is such a class, the formula has a solution. So a refutation proves the claim. The converse is not promised:
where the formula does not know a parameter or a number, it allows every outcome.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, groupby, product
from typing import Any

from verifier.checker.errors import Rejected
from verifier.checker.limits import ticking
from verifier.checker.unknowns.arithmetic import NoValue, TooClose, interval_of, names_in, read_claim
from verifier.checker.unknowns.circuits import ALWAYS, NEVER, Circuit, UnknownClass
from verifier.checker.unknowns.recursions import Recursion, recursion_of

MOST_TABLE_ROWS = 2**17
_LONGEST_COMPARISON = 64
"""Symmetry breaking compares so many pairs of members. Later ones seldom matter."""

claim_tree = lru_cache(maxsize=256)(read_claim)


@lru_cache(maxsize=1024)
def comparison_table(comparison: ast.expr, points: int) -> str | None:
    """A letter for each tuple of its parameters' values: T, F, U for undefined, or ?. None if that is out of reach."""
    names = names_in(comparison)
    ranges = [recursion.values(points) for recursion in map(recursion_of, names) if recursion]
    if len(ranges) < len(names) or math.prod(each.stop - each.start for each in ranges) > MOST_TABLE_ROWS:
        return None

    def letter(values: tuple[int, ...]) -> str:
        try:
            return "T" if interval_of(comparison, dict(zip(names, values, strict=True)))[0] else "F"
        except NoValue:
            return "U"
        except TooClose:
            return "?"

    return "".join(map(letter, ticking(product(*ranges))))


def always_defined(node: ast.expr, points: int) -> bool:
    """True only if the condition has a value on every class on so many points."""
    if isinstance(node, ast.BoolOp):
        return all(always_defined(operand, points) for operand in node.values)
    if isinstance(node, ast.UnaryOp):
        return always_defined(node.operand, points)
    return set(comparison_table(node, points) or "?") <= {"T", "F"}


class ClaimFormula:
    """The clauses are those of `circuit`. With no `unknown` class, the parameters are just numbers."""

    def __init__(self, circuit: Circuit, points: int, unknown: UnknownClass | None) -> None:
        self.circuit, self.points = circuit, points
        self.unknown = unknown or UnknownClass(circuit, 0, [ALWAYS])
        circuit.require(*self.unknown.members)
        self.thresholds: dict[tuple[str, int], int] = {}
        """For a name and k, the literal that says that the parameter is at least k."""
        self.sides: set[tuple[str, int, bool]] = set()
        """The truth values of thresholds that are tied to the class."""
        self._tied: Collection[str] = ()

    def require(self, claim: str, truth: bool, tied: Collection[str]) -> None:
        """The claim is defined and has this truth value. What it says of the `tied` names is tied to the class."""
        self._tied = tied if self.unknown.points else ()
        self.circuit.require(self._possibly(claim_tree(claim), truth))

    def add_lemma(self, name: str, k: int, hint: Any) -> None:
        """What the parameter's recursion makes of the hint. No hint can give a clause that is false."""
        recursion = recursion_of(name)
        if not (self.unknown.points and recursion and recursion.lemma and (name, k) in self.thresholds):
            raise Rejected(f"there is no lemma on {name:.40} >= {k!s:.40}")
        truth, consequence = recursion.lemma(self.unknown, k, hint)
        self.circuit.require(-self.thresholds[name, k] if truth else self.thresholds[name, k], consequence)

    def rule_out(self, tables: Collection[int]) -> None:
        """The class is not the one with just these concepts."""
        unknown = self.unknown
        self.circuit.require(*(-unknown.holds(f) if f in tables else unknown.holds(f) for f in unknown.functions))

    @property
    def subclass(self) -> Sequence[int]:
        """The members of the subclass that shows `rtd` to be large, if the formula has one."""
        return getattr(self.unknown.memory.get("subclass"), "members", ())

    def break_symmetry(self, permutes: bool, flips: bool) -> None:
        """Keep, from each orbit, at least the subclass and class that read greatest as a string of bits.

        A symmetry takes a counterexample and its subclass to another. All else in the formula can then be chosen anew.
        """
        for images in _involutions(self.unknown.points, permutes, flips):
            moved = [(f, g) for f, g in enumerate(images) if f < g]
            pairs = [(part[f], part[g]) for part in (self.subclass, self.unknown.members) if part for f, g in moved]
            tied = ALWAYS
            for here, there in pairs[:_LONGEST_COMPARISON]:
                self.circuit.require(-tied, here, -there)
                still_tied = self.circuit.variable()
                self.circuit.require(-tied, here, still_tied)
                self.circuit.require(-tied, -there, still_tied)
                tied = still_tied

    def _possibly(self, node: ast.expr, truth: bool) -> int:
        """A literal that is true whenever the condition is defined and has this truth value."""
        circuit = self.circuit
        if isinstance(node, ast.UnaryOp):
            return self._possibly(node.operand, not truth)
        if not isinstance(node, ast.BoolOp):
            if (table := comparison_table(node, self.points)) is None:
                return ALWAYS
            other = "F" if truth else "T"
            return self._allowed(names_in(node), "".join("0" if row in ("U", other) else "1" for row in table))
        if isinstance(node.op, ast.And) == truth:
            return circuit.all([self._possibly(operand, truth) for operand in node.values])
        ways, reached = [], ALWAYS  # one operand decides, and those before it must be defined
        for operand in node.values:
            ways.append(circuit.all([reached, self._possibly(operand, truth)]))
            if not always_defined(operand, self.points):
                reached = circuit.all([reached, self._possibly(operand, not truth)])
        return circuit.any(ways)

    def _allowed(self, names: list[str], table: str) -> int:
        """The parameters' values have a 1 in the table."""
        if len(set(table)) == 1:
            return ALWAYS if table[0] == "1" else NEVER
        name, recursion = names[0], recursion_of(names[0])
        assert recursion
        values = recursion.values(self.points)
        width = len(table) // len(values)
        parts = [table[start : start + width] for start in range(0, len(table), width)]
        masks, cases = [int(part, 2) for part in parts], []
        for part, run in groupby(range(len(parts)), parts.__getitem__):
            if "0" in part:
                # Neighbouring values that allow no more share the case, which so needs thresholds on one side only.
                low = high = next(run)
                beyond = ~masks[low]
                while low and not masks[low - 1] & beyond:
                    low -= 1
                while high < len(parts) and not masks[high] & beyond:
                    high += 1
                outside = (
                    self._side(name, recursion, values.start + low, False),
                    self._side(name, recursion, values.start + high, True),
                )
                cases.append(self.circuit.any([*outside, self._allowed(names[1:], part)]))
        return self.circuit.all(cases)

    def _side(self, name: str, recursion: Recursion, k: int, truth: bool) -> int:
        """The literal that says that "at least k" has this truth value."""
        values, circuit = recursion.values(self.points), self.circuit
        if not values.start < k < values.stop:
            return ALWAYS if (k <= values.start) == truth else NEVER
        if (name, k) not in self.thresholds:
            exact = recursion.at_least if name in self._tied else None
            new = exact(self.unknown, k) if exact else circuit.variable()
            for (other, j), literal in self.thresholds.items():
                if other == name:
                    circuit.require(*((-new, literal) if j < k else (new, -literal)))
            self.thresholds[name, k] = new
        side = self.thresholds[name, k] if truth else -self.thresholds[name, k]
        consequence = recursion.if_at_least if truth else recursion.if_below
        if name in self._tied and (name, k, truth) not in self.sides:
            self.sides.add((name, k, truth))
            circuit.require(-side, consequence(self.unknown, k) if consequence else ALWAYS)
        return side


def negation(
    circuit: Circuit,
    points: int,
    unknown: UnknownClass | None,
    claim: str,
    theorems: Sequence[str],
    helpers: Sequence[str],
) -> ClaimFormula:
    """The claim is false and the theorems are true. Of the parameters in those, the `helpers` are tied to the class."""
    formula = ClaimFormula(circuit, points, unknown)
    formula.require(claim, False, names_in(claim_tree(claim)))
    for theorem in theorems:
        formula.require(theorem, True, helpers)
    return formula


def any_class(circuit: Circuit, points: int) -> UnknownClass:
    """A class with a new variable for each function.

    A solver first tries variables as true. So members are negated ones, and small classes come first.
    """
    return UnknownClass(circuit, points, [-circuit.variable() for _ in range(1 << points)])


def _involutions(points: int, permutes: bool, flips: bool) -> Iterator[list[int]]:
    """Symmetries that are their own inverses, as the image of each function: flips, and swaps with or without flips."""
    functions = range(1 << points)
    for flipped in functions[1:] if flips else ():
        yield [f ^ flipped for f in functions]
    for x, y in combinations(range(points if permutes else 0), 2):
        both = 1 << x | 1 << y
        for parity in (1, 0) if flips else (1,):  # a swap changes unequal labels; with both flipped, equal ones
            yield [f ^ both if (f & both).bit_count() % 2 == parity else f for f in functions]
