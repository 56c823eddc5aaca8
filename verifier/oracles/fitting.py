"""Finding a consistent representation, and a smallest one, with a solver or with a family's own search."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from verifier.encodings.formula import Assignment, Formula
from verifier.families.base import ConceptClass, Progress, Representation
from verifier.formats.examples import WrittenSample
from verifier.model.errors import Fault
from verifier.model.sample import Sample
from verifier.solvers.sat import Solver

Solve = Callable[[Solver], Assignment | None]


class Attempt:
    """A search for a member that fits the sample. `least` promises that none below the class's size bound does."""

    def __init__(self, concepts: ConceptClass, sample: Sample, *, least: bool, proving: bool = False) -> None:
        self.solver = Solver(Formula(), proving=proving)
        self.required: list[int] = []
        """The points that the formula holds, in the order in which they went in."""
        self._sample = sample
        self._member = (concepts.encode_least if least else concepts.encode)(self.solver.formula, sample)

    def run(self, solve: Solve = Solver.solve) -> Representation | None:
        member, sample = self._member, self._sample
        points = member.points_to_require(sample, None)
        while True:
            for point in points:
                member.require(point, sample[point])
            self.required += points
            if (assignment := solve(self.solver)) is None:
                return None
            found = member.decode(assignment)
            if found.fits(sample):
                return found
            points = member.points_to_require(sample, found)
            if set(points) <= set(self.required):
                raise Fault(f"the solver's {found} does not fit the sample")


def fit(concepts: ConceptClass, sample: Sample, solve: Solve, *, least: bool = False) -> Representation | None:
    """Some member that fits the sample, or None. `least` promises that none below the size bound does."""
    return Attempt(concepts, sample, least=least).run(solve)


def written_member(concepts: ConceptClass, sample: Sample) -> Representation | None:
    """The function from which the sample was read, as a member of the class, if the family can write it as one."""
    functions = sample.functions if isinstance(sample, WrittenSample) else ()
    members = filter(None, (concepts.rewritten(function, sample) for function in functions))
    best = min(members, key=concepts.size_of, default=None)
    return best if best and concepts.within_bound(size := concepts.size_of(best)) == size else None


def shrink(concepts: ConceptClass, sample: Sample, solve: Solve, *, by_family: bool = False) -> Iterator[Progress]:
    """Ever closer bounds on the least size of a member that fits. The last holds a smallest one, if there is any.

    With `by_family`, `narrow_size` goes first, and `exact_search` replaces the solver at the sizes where it is faster.
    """
    lower, best = concepts.size_floor(sample), written_member(concepts, sample)
    if (best is None or lower < concepts.size_of(best)) and (built := concepts.construct(sample)):
        best = min(concepts.simplified(built, sample), best or built, key=concepts.size_of)
    if by_family and (best is None or lower < concepts.size_of(best)):
        yield lower, best
        for progress in concepts.narrow_size(sample, lower, best):
            lower, best = progress
            yield progress
    if best is None and (concepts.size_bound is None or concepts.bisect_sizes):
        best = fit(concepts, sample, solve) if lower <= concepts.enough_size(sample) else None
        if best is None:
            yield lower, None
            return
    upper = concepts.enough_size(sample) + 1 if best is None else concepts.size_of(best)
    search = concepts.exact_search(sample, range(lower, upper)) if by_family and lower < upper else None
    while lower < upper:
        yield lower, best
        # Refuting a size usually costs more than refuting all those below it, so sizes go up one by one.
        size = min(2 * lower, (lower + upper) // 2) if concepts.bisect_sizes else lower
        if search and size == lower and size in search.sizes:
            from verifier.solvers.workers import ordered_map

            found = search.find(size, ordered_map)
        else:
            found = fit(concepts.resized(size), sample, solve, least=size == lower)
        if found:
            best, upper = found, concepts.size_of(found)
        else:
            lower = size + 1
    yield lower, best
