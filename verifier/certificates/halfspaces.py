"""Two arguments about votes on the default basis that spare a table or a listing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verifier.certificates.trust import trusted
from verifier.checker.audit import Audit
from verifier.checker.errors import Rejected
from verifier.families.base import ConceptClass, Representation
from verifier.families.expression import Expression
from verifier.families.literal_lists import literal_list
from verifier.families.threshold.definition import Thresholds
from verifier.families.threshold.orbits import MOST_VARIABLES_TO_STOP_EARLY, count_regular
from verifier.symmetry.cube import Invariance


@trusted
def least_sum_of_list(formula: Representation, weights: Sequence[tuple[int, int]]) -> int | None:
    """The least f(x)·Σ w_j x_j if f is a list of literals. On a rule's subcube, free variables do their worst."""
    if not isinstance(formula, Expression) or (function := literal_list(formula)) is None:
        return None
    merged = [0] * (function.domain.n + 1)
    for place, weight in weights:
        merged[place] += weight
    fixed_sum, free_sum = merged[0], sum(map(abs, merged[1:]))
    cases = []
    for (literal,), label in function.rules:
        fired = merged[literal] if literal > 0 else -merged[-literal]
        free_sum -= abs(fired)
        cases.append((fixed_sum + fired if label else -fixed_sum - fired) - free_sum)
        fixed_sum -= fired
    return min([*cases, (fixed_sum if function.default else -fixed_sum) - free_sum])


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
    missing = (row for row, table in enumerate(orbits.matrix.tables()) if table not in voted)
    return next(map(orbits.representation, missing), None)
