"""A few concepts that stand for a class: as a rule, one for each orbit of the symmetries that also keep the basis.

In a listed class those are the negation of the label, and on the cube the swaps and negations of variables that
preserve the class and, up to signs, the basis. `threshold` on the default basis is not listed at all: it is solved up
to permuting and negating the n + 1 weights.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from verifier.families.base import ConceptClass, Listing, Representation
from verifier.families.basis import Basis
from verifier.model.domain import Cube
from verifier.model.row_finder import RowFinder
from verifier.symmetry.cube import Invariance, Symmetry, unsigned
from verifier.symmetry.cube_search import cube_symmetries
from verifier.symmetry.orbits import first_of_each_orbit

MOST_VARIABLES_TO_LIST = 4
"""Up to here a listing is cheap, and a certificate that has one rests on less."""

Reason = Literal["symmetries", "orbits", "sorted weights", "hardest"]


@dataclass(frozen=True)
class Cover:
    """Concepts among which are a least margin and a greatest weight of a class."""

    members: tuple[Representation, ...]
    by: Reason = "symmetries"
    """Why, in the words of a certificate."""
    symmetries: tuple[Symmetry, ...] = ()
    """Those that were found to lead from the members to the whole class, if that is the reason."""
    operations: Invariance = Invariance.NONE
    """Those whose orbits the family has named, if that is the reason."""

    @property
    def is_for_halfspaces(self) -> bool:
        """Whether it rests on more than symmetries. A certificate must then name the family, and not hold its rows."""
        return self.by in ("sorted weights", "hardest")


NO_COVER = Cover(())


def declared_cover(concepts: ConceptClass, basis: Basis) -> Cover | None:
    """A cover that needs no listing, if the family has one for this basis."""
    if member := concepts.only_member:
        return Cover((member,))
    if not isinstance(cube := concepts.domain, Cube):
        return None
    if basis.given is None:
        if Invariance.EXCHANGING_THE_CONSTANT in concepts.symmetries:
            chosen = concepts.one_per_orbit()
            return None if chosen is None else Cover(tuple(chosen), "sorted weights")
        if cube.n > MOST_VARIABLES_TO_LIST and (chosen := concepts.hardest_halfspaces()) is not None:
            return Cover(tuple(chosen), "hardest")
    return orbit_cover(concepts, cube, basis)


def orbit_cover(concepts: ConceptClass, cube: Cube, basis: Basis) -> Cover | None:
    """The family's own list of orbits, if it has one and each of its symmetries keeps the basis up to signs."""
    if Invariance.EXCHANGING_THE_CONSTANT in concepts.symmetries or (chosen := concepts.one_per_orbit()) is None:
        return None
    if basis.given is not None:  # whatever a family can declare keeps the default basis
        functions = basis.listing.matrix
        finder = RowFinder(unsigned(functions))
        for symmetry in concepts.symmetries.generators(cube.n):
            if (finder.find(unsigned(symmetry.apply(functions))) < 0).any():
                return None
    return Cover(tuple(chosen), "orbits", operations=concepts.symmetries)


def listed_cover(listing: Listing, basis: Basis) -> Cover:
    """One concept for each orbit of the symmetries that are found to keep both the rows and the basis."""
    found = cube_symmetries(listing.matrix, basis.listing.matrix)
    return Cover(tuple(listing.take(first_of_each_orbit(len(listing), found.values()))), "symmetries", tuple(found))
