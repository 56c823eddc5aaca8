"""The functions that vote in a margin or a weight, and why a few concepts stand for a whole class."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from verifier.checker.classes import Concepts, Function
from verifier.checker.domain import Domain
from verifier.checker.errors import Rejected, needed, require
from verifier.checker.evidence.thresholds import ByHardest, ByOrbits, BySortedWeights, ClassCover, Substitution
from verifier.checker.limits import ticking
from verifier.checker.rows import Rows, require_permutation, unsigned
from verifier.checker.sums import least_sum


class Basis:
    """The functions of `given`, up to sign. Without it they are 1, x1, ..., xn, which need no tables."""

    def __init__(self, domain: Domain, given: Concepts | None) -> None:
        require(domain.size, "this needs some points, and finitely many words")
        self.domain, self.given = domain, given
        self._places: dict[Any, int]
        if given is None:
            n, named = needed(domain.n, "basis"), domain.variables or ()
            names = ["1", *named, *(f"x{variable}" for variable in range(len(named) + 1, n + 1))]
            self._places = {name: place for place, name in enumerate(names)}
            require(len(self._places) == n + 1, "two variables have one name")
        else:
            self._places = {table: place for place, table in enumerate(self.rows.tables)}
        self.size = len(self._places)

    @cached_property
    def rows(self) -> Rows:
        if self.given is not None:
            return self.given.rows.up_to_sign()
        tables, points = [1], 1
        while points < self.domain.width:  # each new variable is the first, and so the highest bit of a point
            twice = [table | table << points for table in tables]
            tables, points = [twice[0], tables[0] << points, *twice[1:]], 2 * points
        return Rows(tables, points)

    def locate(self, raw: Any) -> tuple[int, int]:
        """The place of a function that the evidence names, and -1 if its negation is there, else 1."""
        if self.given is None:
            require(isinstance(raw, str) and raw in self._places, f"{raw!r:.40} is not in the default basis")
            return self._places[raw], 1
        table = self.given.member(raw).table
        return needed(self._places.get(unsigned(table, self.rows.width)), "a voter"), -1 if table & 1 else 1

    def loads(self, concept: Function, masses: list[tuple[int, int]]) -> list[int]:
        """Σ mass(x) · concept(x) · φ(x), for each φ of the basis."""
        loads = [0] * self.size
        for point, mass in ticking(masses):
            if self.given is None:
                labels = format(point | 1 << self.size - 1, "b")
            else:
                labels = format(self.rows.columns[point], f"0{self.size}b")[::-1]
            signed = mass if concept.label(point) else -mass
            loads = [load + signed if bit == "1" else load - signed for load, bit in zip(loads, labels, strict=False)]
        return loads

    def least_sum(self, concept: Function, weights: list[tuple[int, int]]) -> int:
        """The least concept(x) · Σ w · φ(x) over all points, for pairs of the place of a φ and its weight w."""
        if self.given is None and (least := concept.least_sum_by_diagram(weights)) is not None:
            return least
        return least_sum(concept.table, [(self.rows.tables[place], w) for place, w in weights], self.rows.width)

    def require_kept_by(self, substitution: Substitution) -> None:
        """Raises `Rejected` unless it takes each function to one of the basis, up to sign, as it does the default."""
        is_kept = self.given is None or self.rows.are_kept_by(_on_points(substitution, self.domain), up_to_sign=True)
        require(is_kept, f"the symmetry {list(substitution.variables)} does not preserve the basis")


def check_cover(cover: ClassCover | None, concepts: Concepts, basis: Basis, voted: list[Function]) -> None:
    """Raises `Rejected` unless the `voted` concepts include a least margin and a greatest weight of the class."""
    if concepts.only_member():
        require(voted, "no vote covers the class's one concept")
    elif isinstance(cover, BySortedWeights):
        require(basis.given is None, "sorted weights cover only a threshold class on the default basis")
        concepts.require_sorted_halfspaces(voted)
    elif isinstance(cover, ByHardest):
        require(basis.given is None, "the hardest halfspaces cover a class only on the default basis")
        concepts.require_hardest_halfspaces(voted)
    elif isinstance(cover, ByOrbits):
        for substitution in ticking(concepts.require_orbits(voted)):
            basis.require_kept_by(substitution)
    else:
        _check_symmetries(needed(cover, "cover").symmetries, concepts, basis, voted)


def _check_symmetries(
    symmetries: tuple[Substitution, ...], concepts: Concepts, basis: Basis, voted: list[Function]
) -> None:
    """They must keep the basis, and lead from the `voted` concepts to all, within the class."""
    rows, moves = concepts.rows, []
    for substitution in symmetries:
        basis.require_kept_by(substitution)
        symmetry = _on_points(substitution, basis.domain)
        moves.append(dict(zip(rows.tables, rows.images(symmetry), strict=True)))
    pending = [concept.table for concept in voted]
    left = set(rows.tables).difference(pending)
    for table in ticking(pending):
        reached = left.intersection(move.get(table, table) for move in moves)
        left -= reached
        pending += reached
    for table in left:
        raise Rejected(f"no vote covers the concept {format(table, f'0{rows.width}b')[::-1]:.200}")


def _on_points(substitution: Substitution, domain: Domain) -> list[int]:
    """The signed permutation of the points that it makes. Each one keeps the default basis, up to signs."""
    sources = list(range(domain.width))
    if variables := substitution.variables:
        require_permutation(variables, n := domain.n or 0, "variable")
        bits = {abs(variable): 1 << n - place for place, variable in enumerate(variables, 1)}
        sources = [sum(bits[-variable] for variable in variables if variable < 0)]
        for variable in range(n, 0, -1):
            sources += [source ^ bits[variable] for source in sources]
    return [-source - 1 if substitution.negate else source + 1 for source in sources]
