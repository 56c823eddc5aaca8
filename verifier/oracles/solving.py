"""The engine that puts every question to a solver, and lists nothing first.

- Whether anything fits is one call. The smallest takes one for each size, upwards, or a bisection for weights.
- Whether just one concept fits is one call on two copies of the encoding, which must differ at an unknown point.
- A count is that of the models of a canonical form. Without one, solutions are projected on the labels and excluded as
  functions. Past 256 points only some labels are used, and more are added until two copies that agree on them cannot
  differ.
- On up to 8 variables, in a family that permuting and negating them keeps, the solver finds a few members of each
  orbit, and bit operations count the images that fit the sample. That goes through the whole class however little the
  sample leaves, so the two ways take turns. A sample of log2(n! 2^n) points or more is counted a concept at a time.
- For the best hypothesis, the solver proposes one, and the points where its share is too low become constraints.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from random import Random

import numpy as np

from verifier.encodings.formula import Assignment, Formula, constant, signed
from verifier.families.base import Encoding, Listing, Progress, Representation
from verifier.families.closure import afford
from verifier.model import bits
from verifier.model.bounds import Ground
from verifier.model.domain import Cube
from verifier.model.errors import Fault, TooLarge
from verifier.model.run import ticking
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles import fitting, models
from verifier.oracles.engine import Engine, Split
from verifier.oracles.tally import Choice, Tally
from verifier.solvers.sat import Solver
from verifier.symmetry.breaking import lex_leader_comparisons
from verifier.symmetry.cube import Invariance
from verifier.symmetry.packed import OrbitCounter

MOST_BLOCKED_POINTS = 256
"""Up to here every label is in the formula, and a concept is excluded by one clause."""
MOST_BLOCKED_CONCEPTS = 50_000
"""More blocking clauses than this slow a solver more than starting two new ones does."""
_CHECKED_EVERY = 64
"""After the first few, a count compares only one solution in so many with its decoded concept."""
_REPORTS_PER_DOUBLING = 256
_POINTS_PER_REFINEMENT = 8
FEW = 300
"""So many concepts cost little to find, even at a call on two copies for each."""
_DESCENTS = 5
_FIRST_TELLING_POINTS = 8


class Solving(Engine):
    """The engine that puts every question to a solver."""

    ground = Ground.SOLVER

    def _solve(self, solver: Solver, assumptions: Sequence[int] = ()) -> Assignment | None:
        self.calls += 1
        return solver.solve(assumptions)

    def consistent(self, sample: Sample) -> Representation | None:
        return self.concepts.construct(sample) or fitting.fit(self.concepts, sample, self._solve)

    def shrink(self, sample: Sample, *, by_family: bool = False) -> Iterator[Progress]:
        return fitting.shrink(self.concepts, sample, self._solve, by_family=by_family)

    def split(self, sample: Sample) -> Split | None:
        return _TwoCopies(self, sample).split(Sample())

    def counts(self, sample: Sample) -> Iterator[int | float]:
        if self.has_listed(sample):
            yield len(self.listing(sample))
            return
        yield (told := 0)
        found = 0
        for found in self._counts(sample):
            if found > told + told // _REPORTS_PER_DOUBLING:  # an answer costs more than a concept does
                yield (told := found)
        yield found

    @property
    def blocks_labels(self) -> bool:
        """Whether the domain is so small that a concept is excluded by one clause on its labels."""
        points = self.concepts.table_domain.size
        return points is not None and points <= MOST_BLOCKED_POINTS

    def _counts(self, sample: Sample) -> Iterator[int]:
        singly, cube = self.count_singly(sample), self.concepts.domain
        if models.is_canonical(self.concepts):
            self.calls += 1
            return models.with_diagrams(self.concepts, sample, singly)
        is_closed = Invariance.SIGNED_PERMUTATIONS in self.concepts.symmetries
        if not (self.blocks_labels and isinstance(cube, Cube) and is_closed):
            return singly
        saves_more_than_the_sample = 1 << len(sample) < math.factorial(cube.n) << cube.n
        return race(singly, self.count_by_orbits(cube, sample)) if saves_more_than_the_sample else singly

    def count_singly(self, sample: Sample) -> Iterator[int]:
        """The count so far, after each concept that the solver finds."""
        is_canonical = models.is_canonical(self.concepts)
        if not is_canonical and not self.blocks_labels:
            yield from (found for found, _ in enumerate(self._tell_apart(sample), 1))
            return
        for found, decode in enumerate((self._block_choices if is_canonical else self._block)(sample), 1):
            if _is_checked(found):
                decode()
            yield found

    def count_by_orbits(self, cube: Cube, sample: Sample) -> Iterator[tuple[int, int]]:
        """Pairs of the count so far and its cost, in concepts that could have been found singly.

        The solver looks only for concepts that no simple symmetry makes lexicographically smaller. The least of each
        orbit is one, so it meets every orbit, and the members that fit the sample are counted without it.
        Without a sample orbits are always the better way, so they claim no cost.
        """
        solver = Solver(Formula(), enumerating=True)
        member = self.concepts.encode_fitting(solver.formula, NO_SAMPLE)
        labels = {point: member.label(point) for point in range(cube.width)}
        for points, images in lex_leader_comparisons(cube.n):
            solver.formula.lexicographic([labels[x] for x in points], [labels[x] for x in images])
        orbits, found = OrbitCounter(cube, sample), 0
        for calls, (values, assignment) in enumerate(self._solutions(solver, labels.values()), 1):
            if (fitting := orbits.add(bits.table_of(np.frombuffer(values, np.bool_)))) is not None:
                self._checked(member, assignment, labels, values)
                afford(self.concepts, words=12 * len(orbits.permuted))  # each is a Python object in a set
                found += fitting
            yield found, (4 * calls + len(orbits.permuted) // 50 if sample else 0)

    def concepts_fitting(self, sample: Sample) -> Iterator[Representation]:
        """One representation of each consistent concept."""
        if self.blocks_labels:
            return (decode() for decode in self._block(sample))
        if models.is_canonical(self.concepts):
            return (decode() for decode in self._block_choices(sample))
        return self._tell_apart(sample)

    def _block_choices(self, sample: Sample) -> Iterator[Callable[[], Representation]]:
        """The solutions of the canonical encoding."""
        solver = Solver(Formula(), enumerating=True)
        member = models.encode_canonically(self.concepts, sample, solver.formula)
        for _, assignment in self._solutions(solver, member.choices):
            yield partial(_decoded, member, assignment, sample)

    def _solutions(self, solver: Solver, literals: Iterable[int]) -> Iterator[tuple[bytes, Assignment]]:
        self.calls += 1
        for solution in solver.solutions([*literals]):
            yield solution
            self.calls += 1

    def _checked(
        self, member: Encoding, assignment: Assignment, points: Iterable[int], values: bytes
    ) -> Representation:
        found = member.decode(assignment)
        table = found.table(self.concepts.table_domain)
        if bytes(table >> point & 1 for point in points) != values:
            raise Fault(f"the encoding of {self.concepts} disagrees with {found}")
        return found

    def _block(self, sample: Sample) -> Iterator[Callable[[], Representation]]:
        """Solutions projected on the labels: each one found is excluded as a function. Decoding is left for later."""
        points = [point for point in range(self.concepts.table_domain.width) if point not in sample]
        cases: list[tuple[Sample, list[bytes]]] = [(sample, [])]
        while cases:
            fixed, known = cases.pop()
            solver = Solver(Formula(), enumerating=True)
            member = self.concepts.encode_fitting(solver.formula, fixed)
            labels = {point: constant(fixed[point]) if point in fixed else member.label(point) for point in points}
            for values in known:
                solver.exclude(list(labels.values()), values)
            for values, assignment in self._solutions(solver, labels.values()):
                known.append(values)
                yield partial(self._checked, member, assignment, points, values)
                if len(known) >= MOST_BLOCKED_CONCEPTS:
                    ones = np.frombuffer(b"".join(known), np.bool_).reshape(len(known), -1).sum(axis=0)
                    place = int(abs(2 * ones - len(known)).argmin())
                    for label in (False, True):
                        cases.append((fixed.plus(points[place], label), [v for v in known if v[place] == label]))
                    break

    def _tell_apart(self, sample: Sample) -> Iterator[Representation]:
        """Solutions projected on a few points, which double until no two concepts agree on all. No table is needed."""
        copies = _TwoCopies(self, sample)
        points: list[int] = []
        known: list[tuple[Representation, bytearray]] = []
        is_complete = False
        while not is_complete:
            wanted = max(len(points), _FIRST_TELLING_POINTS)
            new = [*islice(copies.telling_points(), wanted)]
            is_complete = len(new) < wanted
            if known and not new:
                return
            points += new
            solver = Solver(Formula(), enumerating=True)
            member = self.concepts.encode_fitting(solver.formula, sample)
            labels = [*map(member.label, points)]
            for concept, pattern in ticking(known):
                pattern.extend(map(concept.label, new))
                solver.exclude(labels, bytes(pattern))
            for values, assignment in self._solutions(solver, labels):
                concept = member.decode(assignment)
                if _is_checked(len(known)) and not concept.fits(
                    Sample([*sample.items(), *zip(points, map(bool, values), strict=True)])
                ):
                    raise Fault(f"the encoding of {self.concepts} disagrees with {concept}")
                known.append((concept, bytearray(values)))
                yield concept

    def seems_at_most(self, most: int, sample: Sample) -> bool:
        """A guess, from a few dozen calls, at whether at most so many concepts fit the sample.

        This is Knuth's estimate of a tree's size (1975): split the concepts at a point, keep a random side, and repeat
        until one is left. The mean of 2^splits is the count, so most descents are not much deeper than its logarithm.
        """
        copies, rng = _TwoCopies(self, sample), Random(0)

        def ends_in_time() -> bool:
            fixed = Sample()
            for _ in range(most.bit_length()):
                if (split := copies.split(fixed)) is None:
                    return True
                fixed = fixed.plus(split[0], rng.random() < 0.5)
            return False

        outcomes: list[bool] = []
        while not outcomes or 2 * outcomes.count(outcomes[-1]) < _DESCENTS:
            outcomes.append(ends_in_time())
        return outcomes[-1]

    def _list(self, sample: Sample) -> Listing:
        return self.collect(self.concepts_fitting(sample))

    def collect(self, concepts: Iterator[Representation]) -> Listing:
        """The listing of concepts that the solver finds."""
        found = []
        for concept in concepts:
            found.append(concept)
            words = bits.words_for(self.concepts.table_domain.width) + 64  # a representation is a Python object
            afford(self.concepts, words=len(found) * words)
        return replace(Listing.of(found, self.concepts.table_domain), by_solver=True)

    def improve(self, tally: Tally, sample: Sample, enough: Fraction | None = None) -> Iterator[Choice]:
        """Is there a hypothesis whose share beats the best so far at all points? Each failure names points to add."""
        solver = Solver(Formula())
        member = self.concepts.encode_fitting(solver.formula, sample)
        best = -1
        while (assignment := self._solve(solver)) is not None:
            choice = tally.judge(_decoded(member, assignment, sample))
            if choice.share * tally.total > best:
                best = int(choice.share * tally.total)
                yield choice
                if choice.share >= (1 if enough is None else enough):
                    return
            labels = tally.labels(choice.hypothesis)
            agreeing = tally.agreeing(labels)
            for point in np.argsort(agreeing, kind="stable")[:_POINTS_PER_REFINEMENT].tolist():
                if agreeing[point] <= best:
                    member.require(point, not labels[point])


def _is_checked(found: int) -> bool:
    return found <= FEW or not found % _CHECKED_EVERY


def race(singly: Iterator[int], by_orbits: Iterator[tuple[int, int]]) -> Iterator[int]:
    """Lower bounds on a count from two ways of counting, until one ends. `by_orbits` gives each with its cost so far.

    Orbits go through the whole class, of which a sample may leave little. So each way gets half the work.
    """
    found = proved = 0
    cost: float = 0
    for found in singly:
        yield max(found, proved)
        try:
            while cost < found - FEW:
                proved, cost = next(by_orbits)
                yield max(found, proved)
        except TooLarge:
            cost = math.inf
        except StopIteration:
            if proved < found:
                raise Fault("the orbits hold fewer concepts than were found singly") from None
            return
    if found < proved:
        raise Fault("the orbits hold more concepts than were found singly")


class _TwoCopies:
    """Two unknown concepts that fit a sample and differ somewhere."""

    def __init__(self, engine: Solving, sample: Sample) -> None:
        self._engine, self._sample = engine, sample
        self._solver = Solver(Formula())
        self._copies = [engine.concepts.encode_fitting(self._solver.formula, sample) for _ in range(2)]
        self._read_point = self._copies[0].differ(self._copies[1])

    def split(self, also: Sample) -> Split | None:
        assumptions = [signed(copy.label(point), label) for copy in self._copies for point, label in also.items()]
        if (assignment := self._engine._solve(self._solver, assumptions)) is None:
            return None
        one, other = (_decoded(copy, assignment, self._sample) for copy in self._copies)
        point = self._read_point(assignment)
        if one.label(point) == other.label(point):
            raise Fault(f"the solver's {one} and {other} do not differ where it says")
        return point, one, other

    def telling_points(self) -> Iterator[int]:
        """Points at which the two can still differ. From each on, they must agree there."""
        formula = self._solver.formula
        while split := self.split(Sample()):
            formula.add(-formula.xor(*(copy.label(split[0]) for copy in self._copies)))
            yield split[0]


def _decoded(member: Encoding, assignment: Assignment, sample: Sample) -> Representation:
    found = member.decode(assignment)
    if not found.fits(sample):
        raise Fault(f"the solver's {found} does not fit the sample")
    return found
