"""Two arguments about votes on the default basis that spare a table or a listing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verifier.certificates.trust import trusted
from verifier.checker.audit import Audit
from verifier.checker.clauses import FALSE, TRUE
from verifier.checker.errors import Rejected
from verifier.checker.limits import ticking
from verifier.families.base import ConceptClass, Representation
from verifier.families.diagrams import diagram_in_place_of_table
from verifier.families.threshold.definition import Thresholds
from verifier.families.threshold.orbits import MOST_VARIABLES_TO_STOP_EARLY, count_regular
from verifier.symmetry.cube import Invariance


@trusted
def least_sum_by_diagram(function: Representation, weights: Sequence[tuple[int, int]], audit: Audit) -> int | None:
    """The least f(x)·Σ w_j x_j, with x_0 = 1, from the decision diagram of f. None where its table is quicker.

    Among the points of one label, the sum is least if every variable votes against that label, and each variable that
    votes for it adds 2|w_j|. So the least sum comes from a shortest path to that label.
    """
    if (diagram := diagram_in_place_of_table(function)) is None:
        return None
    audit.work_out("shortest paths in a decision diagram", 4 * len(diagram.tests))
    merged = [0] * (diagram.n + 1)
    for place, weight in weights:
        merged[place] += weight
    sums = []
    for end, sign in (TRUE, 1), (FALSE, -1):
        shortest = {end: 0}
        for node, (variable, one, zero) in ticking(diagram.tests.items()):
            edges = (one, sign * merged[variable]), (zero, -sign * merged[variable])
            if lengths := [shortest[child] + 2 * max(0, vote) for child, vote in edges if child in shortest]:
                shortest[node] = min(lengths)
        if diagram.root in shortest:
            sums.append(sign * merged[0] - sum(map(abs, merged[1:])) + shortest[diagram.root])
    return min(sums)


@trusted
def orbit_without_vote(
    family: ConceptClass, voted: Mapping[int, Representation], audit: Audit
) -> Representation | None:
    """A halfspace with sorted weights that is none of the `voted` tables, or None if there is none.

    Permuting and negating the n + 1 weights keeps the margin on the default basis: the sums are odd in the voters, so
    the constant may as well be one more variable. A function with sorted weights that are not negative is regular, so
    none is missing if there are as many as there are regular functions.
    """
    if isinstance(family, Thresholds) and family.domain.n <= MOST_VARIABLES_TO_STOP_EARLY:
        written = (list(member.threshold_weights) for member in voted.values())
        in_order = sum(weights == sorted(map(abs, weights), reverse=True) for weights in written if weights)
        if in_order == count_regular(family.domain.n + 1):
            audit.work_out("the number of regular functions", in_order)
            return None
    if Invariance.EXCHANGING_THE_CONSTANT not in family.symmetries or (orbits := family.one_per_orbit()) is None:
        raise Rejected("sorted weights cover only a threshold class on the default basis")
    audit.does_not_show(f"that the family's own listing of {family} has every function with sorted weights")
    return next((member for member in orbits if member.table(family.domain) not in voted), None)
