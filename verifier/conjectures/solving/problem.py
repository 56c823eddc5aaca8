"""What the solver is told of a claim."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import permutations

from verifier.checker.compression import COMPRESSION_RULES
from verifier.checker.unknowns.arithmetic import names_in
from verifier.checker.unknowns.circuits import Circuit, UnknownClass
from verifier.checker.unknowns.formula import ClaimFormula, always_defined, any_class, claim_tree, negation
from verifier.checker.unknowns.recursions import RECURSIONS, recursion_of
from verifier.conjectures.projecting import base_name
from verifier.model import limits
from verifier.model.errors import TooLarge
from verifier.model.run import tick
from verifier.quantities.inequalities import INEQUALITIES, Inequality
from verifier.symmetry.class_orbits import GROUPS

FORMULA_CLAUSES = limits.Limit("CLASS_CLAUSES", 3 * 10**6, "clauses")
_BYTES_PER_CLAUSE = 250
_UNKNOWN_CLAIM = "0 > 1"
"""Stands for a callable, which may be false on any class."""


class _WatchedCircuit(Circuit):
    """It keeps to the run's limits as it grows."""

    def __init__(self, most_clauses: float = math.inf) -> None:
        super().__init__()
        self._most_clauses, self._gates_asked = most_clauses, 0

    def variable(self) -> int:
        if not self.variables % 64:
            self._check(max(self.variables, len(self.clauses)))
        return super().variable()

    def all(self, literals: Iterable[int]) -> int:
        self._gates_asked += 1
        if not self._gates_asked % 1024:  # under a group, most of a long walk may lead to gates that exist
            self._check(self._gates_asked)
        return super().all(literals)

    def _check(self, size: int) -> None:
        tick()
        if size > self._most_clauses:
            raise TooLarge("the formula is larger than this try may be")
        FORMULA_CLAUSES.check(size, "the formula", "ask about fewer points")
        limits.check_memory(_BYTES_PER_CLAUSE * size, "the formula", "ask about fewer points")


@dataclass(frozen=True)
class Problem:
    """A claim to be falsified. Its formulas raise `TooLarge` past the limit."""

    claim: str = _UNKNOWN_CLAIM
    symmetry: str = "none"
    """The name of a group that keeps the claim."""
    theorems: tuple[str, ...] = ()
    helpers: tuple[str, ...] = ()
    """Parameters outside the claim that are worth their circuits, since theorems tie them to one that has none."""

    @classmethod
    def of(cls, claim: str, symmetry: str, *, inequalities: bool) -> Problem:
        """With the inequalities that can bear on the claim, if any are wanted."""
        problem = cls(claim, symmetry)
        if not inequalities:
            return problem
        names = set(problem.names)
        # Ranges already say what the inequalities on `points` do, and `size` has too many values to bring in unasked.
        known = RECURSIONS.keys() - {"points"} - ({"size"} - names)
        usable = [
            each
            for each in INEQUALITIES
            if each.least_size == 1 and set(_sides(each)) <= known and _is_strong(each, names)
        ]
        steps = list(map(_sides, usable))
        helping = [step for step in steps if _helps(*step, names, True) or _helps(*step[::-1], names, False)]
        wanted = {*helping, *(step for pair in permutations(names, 2) for step in _between(*pair, steps))}
        chosen = (each for each in usable if _sides(each) in wanted)
        helpers = {name for step in helping for name in step} - names
        return replace(problem, theorems=tuple(map(str, chosen)), helpers=tuple(sorted(helpers)))

    @property
    def names(self) -> list[str]:
        return names_in(claim_tree(self.claim))

    @property
    def is_encoded(self) -> bool:
        """Whether the solver knows something of every parameter that the claim reads."""
        recursions = map(recursion_of, self.names)
        return self.claim != _UNKNOWN_CLAIM and all(each and (each.at_least or each.lemma) for each in recursions)

    @property
    def is_guided(self) -> bool:
        """Whether it knows that on many points too. If not, it proposes blindly, so only small classes are judged."""
        return self.is_encoded and COMPRESSION_RULES.keys().isdisjoint(map(base_name, self.names))

    def is_defined_on(self, points: Iterable[int]) -> bool:
        """True only if the claim has a value on every class with one of these numbers of points."""
        return self.claim != _UNKNOWN_CLAIM and all(always_defined(claim_tree(self.claim), each) for each in points)

    def with_fewer_concepts(self, size: int) -> Problem:
        """The problem for classes of fewer concepts than this."""
        return replace(self, claim=f"size >= {size} or ({self.claim})")

    def on_numbers(self, points: int) -> ClaimFormula:
        """The formula with no class in it, which is false if the ranges and the theorems prove the claim."""
        return negation(_WatchedCircuit(), points, None, self.claim, self.theorems, self.helpers)

    def on_class(
        self, points: int, make: Callable[[Circuit, int], UnknownClass], most_clauses: float = math.inf
    ) -> ClaimFormula:
        """The formula on the class that `make` gives."""
        circuit = _WatchedCircuit(most_clauses)
        return negation(circuit, points, make(circuit, points), self.claim, self.theorems, self.helpers)

    def on_any_class(self, points: int) -> ClaimFormula:
        """The formula on all classes with so many points, up to the claim's symmetry."""
        FORMULA_CLAUSES.check(3**points * points, "the formula", "ask about fewer points")
        formula, group = self.on_class(points, any_class), GROUPS[self.symmetry]
        formula.break_symmetry(group.permutes, group.flips)
        return formula


def _sides(inequality: Inequality) -> tuple[str, str]:
    return inequality.left.name, inequality.right.name


def _is_strong(inequality: Inequality, names: set[str]) -> bool:
    """Chains through powers or doubling join nearly all parameters, and prove little unless they are about `size`."""
    return "*" not in str(inequality) or "size" in _sides(inequality) or set(_sides(inequality)) <= names


def _helps(name: str, other: str, names: set[str], from_above: bool) -> bool:
    """Whether the claim's `name` has no clauses for the side on which `other` bounds it, and `other` has."""

    def has_clauses(each: str) -> bool:
        recursion = RECURSIONS[each]
        return bool(recursion.at_least or (recursion.if_at_least if from_above else recursion.if_below))

    return name in names and not has_clauses(name) and has_clauses(other)


def _between(low: str, high: str, steps: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The steps that lie on a chain of inequalities from one parameter up to the other."""
    steps = [(left, right) for left, right in steps if left != high and right != low]
    above, below = _reached({low}, steps), _reached({high}, [step[::-1] for step in steps])
    return [(left, right) for left, right in steps if left in above and right in below]


def _reached(names: set[str], steps: list[tuple[str, str]]) -> set[str]:
    more = names | {end for start, end in steps if start in names}
    return names if more == names else _reached(more, steps)
