"""Circuits of AND, OR and NOT with their clauses, and a class whose members are the inputs of one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from itertools import combinations
from typing import Any, Self

ALWAYS, NEVER = 1, -1
"""Literals are numbers, as in DIMACS: `-literal` is NOT, and variable 1 is true."""

Subcube = tuple[int, int]
"""A sample, or the functions that fit it: its points as bits, and those of them that are labelled 1."""
WHOLE_CUBE: Subcube = 0, 0


class Circuit:
    """Each gate is a variable that its clauses make equal to the AND of its inputs."""

    def __init__(self) -> None:
        self.variables = 1
        self.clauses: list[list[int]] = [[ALWAYS]]
        self.gates: dict[tuple[int, ...], int] = {}

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def require(self, *literals: int) -> None:
        """Add the clause that one of the literals is true."""
        if ALWAYS not in literals:
            self.clauses.append([literal for literal in dict.fromkeys(literals) if literal != NEVER] or [NEVER])

    def all(self, literals: Iterable[int]) -> int:
        distinct = set(literals) - {ALWAYS}
        if NEVER in distinct or any(-literal in distinct for literal in distinct):
            return NEVER
        if len(distinct) < 2:
            return distinct.pop() if distinct else ALWAYS
        inputs = tuple(sorted(distinct))
        if inputs not in self.gates:
            gate = self.gates[inputs] = self.variable()
            self.clauses += [[-gate, literal] for literal in inputs]
            self.clauses.append([gate, *(-literal for literal in inputs)])
        return self.gates[inputs]

    def any(self, literals: Iterable[int]) -> int:
        return -self.all([-literal for literal in literals])


def on_subcubes(recursion: Callable[..., int]) -> Callable[..., int]:
    """For a function of a class, a subcube and more: work each value out once."""

    @wraps(recursion)
    def remembered(unknown: UnknownClass, subcube: Subcube, *more: Hashable) -> int:
        subcube = unknown.representative(subcube)
        if (key := (recursion, subcube, more)) not in unknown.memory:
            unknown.memory[key] = recursion(unknown, subcube, *more)
        literal: int = unknown.memory[key]
        return literal

    return remembered


class UnknownClass:
    """A non-empty class. `members[f]` says that it holds the function whose labels are the bits of f.

    The search among classes with a symmetry overrides the lists to have one item of each orbit.
    """

    def __init__(self, circuit: Circuit, points: int, members: Sequence[int], within: Self | None = None) -> None:
        self.circuit, self.points, self.members = circuit, points, members
        self.all, self.any = circuit.all, circuit.any
        self.within = within
        """A class that is known to contain this one."""
        self.memory: dict[Hashable, Any] = {}

    def like(self, members: Sequence[int], within: Self | None = None) -> Self:
        """Another class on the same points, with a member for each of `functions`."""
        return type(self)(self.circuit, self.points, members, within)

    @property
    def functions(self) -> Sequence[int]:
        return range(1 << self.points)

    def holds(self, function: int) -> int:
        return self.members[function]

    def representative(self, subcube: Subcube) -> Subcube:
        return subcube

    def point_sets(self, size: int) -> list[int]:
        """All sets of so many points, as bits."""
        return [sum(1 << x for x in chosen) for chosen in combinations(range(self.points), size)]

    def distinct_point_sets(self, size: int) -> list[int]:
        """Those of them that no symmetry makes alike."""
        return self.point_sets(size)

    def subcubes(self, size: int) -> list[Subcube]:
        """Those of the samples with so many labels."""
        return [(fixed, ones) for fixed in self.point_sets(size) for ones in subsets(fixed)]

    def halves(self, subcube: Subcube) -> list[tuple[Subcube, Subcube]]:
        """For each free point in turn, the halves of the subcube with 0 and with 1 there."""
        fixed, ones = subcube
        free = (1 << x for x in range(self.points) if not fixed >> x & 1)
        return [((fixed | point, ones), (fixed | point, ones | point)) for point in free]

    @on_subcubes
    def some(self, subcube: Subcube) -> int:
        """A concept lies in the subcube."""
        if not (halves := self.halves(subcube)):
            return self.holds(subcube[1])
        some = self.any([self.some(half) for half in halves[0]])
        if self.within:  # true anyway, but a solver would have to find it out
            self.circuit.require(-some, self.within.some(subcube))
        return some

    @on_subcubes
    def many(self, subcube: Subcube) -> int:
        """Two concepts do."""
        if not (halves := self.halves(subcube)):
            return NEVER
        no, yes = halves[0]
        return self.any([self.many(no), self.many(yes), self.all([self.some(no), self.some(yes)])])

    def restricted(self, kept: int) -> UnknownClass:
        """The concepts' labels on this set of points."""
        members = [self.some((kept, ones)) for ones in subsets(kept)]
        return UnknownClass(self.circuit, kept.bit_count(), members)


def subsets(points: int) -> list[int]:
    """All subsets of a set that is given as bits, in rising order."""
    found = [0]
    while found[-1] != points:
        found.append(found[-1] - points & points)
    return found
