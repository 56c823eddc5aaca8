"""What margins and weights share: which concepts to solve, and the quickest way to solve each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from verifier.encodings.diagram import DIAGRAM_NODES
from verifier.families.base import ConceptClass, Listing, Representation
from verifier.families.basis import Basis
from verifier.families.diagrams import diagram_in_place_of_table
from verifier.families.literal_lists import literal_list
from verifier.families.sizes import known_count
from verifier.margins.constraints import Constraints, Tabled
from verifier.margins.lists import list_margin
from verifier.margins.margin import Margin, solve_margin
from verifier.margins.orbits import MOST_VARIABLES_TO_LIST, Cover, declared_cover, listed_cover
from verifier.margins.paths import Paths
from verifier.margins.sums import Voters
from verifier.margins.weight import Weight, from_margin, solve_weight
from verifier.model import bits
from verifier.model.domain import Cube
from verifier.model.errors import BadInput, TooLarge
from verifier.model.limits import check_memory

_BYTES_PER_COEFFICIENT = 128
"""Measured on dense programs, most of it in HiGHS."""
_LABELS_QUICKLY_LISTED = 2**20
_NODES_BEFORE_SOLVER = 2**16


class VoteSearch:
    """The searches over one basis. It refuses a linear program that is empty or too large."""

    def __init__(self, basis: Basis) -> None:
        self.basis = basis
        self._crossed: tuple[Representation, Margin] | None = None
        if basis.given is not None:
            if not basis.domain.width:
                raise BadInput("the class has no points, so there is no distribution and no margin or weight")
            _check_program(known_count(basis.given) // 2, basis)  # it may hold each function beside its negation
            _check_program(basis.size, basis)

    def cover(self, concepts: ConceptClass, list_class: Callable[[], Listing]) -> Cover:
        """Concepts with a least margin and a greatest weight among them. `list_class` is the last resort."""
        if declared := declared_cover(concepts, self.basis):
            return declared
        if self.basis.given is None and isinstance(cube := concepts.domain, Cube) and _is_slow_to_list(concepts, cube):
            from verifier.margins.crossings import crossed_member

            if crossed := crossed_member(concepts, cube):
                self._crossed = crossed
                return Cover(crossed[:1])  # with no margin, it leaves nothing to prove of the others
        _ = concepts.domain.width  # refuse now: a solver may list for long, and then there would be no tables
        return listed_cover(list_class(), self.basis)

    def margins(self, concept: Representation) -> Iterator[Margin]:
        """Ever closer bounds on the concept's margin, which meet in the last."""
        found = self._approach(concept)
        return iter([found]) if isinstance(found, Margin) else solve_margin(found)

    def weights(self, concept: Representation, *, branch: bool = False) -> Iterator[Weight]:
        """Ever closer bounds on the concept's weight, as `solve_weight` gives them."""
        found = self._approach(concept)
        return iter([from_margin(found)]) if isinstance(found, Margin) else solve_weight(found, branch=branch)

    @cached_property
    def _voters(self) -> Voters:
        return Voters(self.basis.listing.matrix)

    def _approach(self, concept: Representation) -> Margin | Constraints:
        """The concept's linear program, or a solution of it that settles the integer weight as well."""
        if self.basis.given is None:
            if self._crossed:
                return self._crossed[1]
            if function := literal_list(concept):
                return list_margin(function)
            if found := _without_table(concept):
                _check_program(self.basis.size, self.basis)
                return found
        domain = self.basis.domain
        return Tabled(bits.labels_of(concept.table(domain), domain.width), self._voters)


def _without_table(concept: Representation) -> Margin | Paths | None:
    """None where the table is quicker. A large diagram is built only once a solver has failed to find a crossing."""
    try:
        with DIAGRAM_NODES.lowered(_NODES_BEFORE_SOLVER):
            diagram = diagram_in_place_of_table(concept)
    except TooLarge:
        from verifier.margins.crossings import crossing_of

        if not concept.threshold_weights and (margin := crossing_of(concept)):
            return margin
        diagram = diagram_in_place_of_table(concept)
    return Paths(diagram) if diagram else None


def _is_slow_to_list(concepts: ConceptClass, cube: Cube) -> bool:
    if concepts.is_listed or cube.n <= MOST_VARIABLES_TO_LIST:
        return False
    return not 0 < known_count(concepts) * cube.size <= _LABELS_QUICKLY_LISTED


def _check_program(voters: int, basis: Basis) -> None:
    coefficients = voters * min(voters, basis.domain.size or 0)
    check_memory(_BYTES_PER_COEFFICIENT * coefficients, "the linear program", "use a smaller basis")
