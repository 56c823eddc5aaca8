"""Juntas: functions of a few of the variables. Size is the number of variables read."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, combinations, pairwise
from math import comb
from typing import Any

import numpy as np

from verifier.encodings.formula import Assignment, Formula, chosen
from verifier.encodings.points import OpenPoint
from verifier.families import data, terms
from verifier.families.base import CanonicalEncoder, ConceptClass, CubeEncoding, Listing, Ranking, Representation
from verifier.families.closure import afford
from verifier.families.urns import REPRESENTATIONS
from verifier.model import bits, limits
from verifier.model.bits import Indices, Labels
from verifier.model.domain import Cube, Domain
from verifier.model.matrix import Matrix
from verifier.model.run import ticking
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance

_MOST_DRAWN_VARIABLES = 6
"""The labels of a function of so many fit in a word."""


@dataclass(frozen=True, repr=False)
class Junta(Representation):
    """True at the points that agree with one of `patterns` on the variables that are read."""

    domain: Cube
    read: int
    """The point at which just the variables that are read are 1."""
    patterns: frozenset[int]
    """Points at which every other variable is 0."""

    @classmethod
    def of(cls, cube: Cube, read: int, positive: Iterable[int]) -> Junta:
        """The function that is true where a `positive` point is matched, less the variables that make no difference."""
        patterns = {point & read for point in positive}
        for shift in ticking(bits.members(read)):
            if all(pattern ^ 1 << shift in patterns for pattern in patterns):
                read ^= 1 << shift
        return cls(cube, read, frozenset(pattern & read for pattern in patterns))

    @property
    def size(self) -> int:
        return self.read.bit_count()

    def label(self, point: int) -> bool:
        self.domain.check(point)
        return point & self.read in self.patterns

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        return bits.table_of(np.isin(np.arange(domain.width) & self.read, list(self.patterns)))

    def to_data(self) -> Any:
        """The variables, and each string of their values at which the function is true."""
        shifts = bits.members(self.read)[::-1]
        true_at = ["".join(str(pattern >> shift & 1) for shift in shifts) for pattern in sorted(self.patterns)]
        return {"variables": [self.domain.n - shift for shift in shifts], "true_at": true_at}

    def _terms(self) -> Iterable[terms.Term]:
        n, shifts = self.domain.n, bits.members(self.read)[::-1]
        return (tuple(n - s if pattern >> s & 1 else s - n for s in shifts) for pattern in sorted(self.patterns))

    def label_at(self, point: OpenPoint) -> int:
        return point.gates.any_of([*map(point.satisfies, self._terms())])

    def __str__(self) -> str:
        return terms.formula_literal(self.domain, " | ".join(map(terms.term_text, self._terms())) or "0")


@dataclass(frozen=True)
class Juntas(ConceptClass):
    """The functions that depend on at most so many `variables`."""

    domain: Cube
    variables: int | None = None

    name = "junta"
    measure = "variables"

    @property
    def symmetries(self) -> Invariance:
        return Invariance.NPN

    @property
    def contained_in(self) -> dict[str, int | None]:
        return dict.fromkeys(("dnf", "cnf", "decision-list"), self.enough_size())

    @property
    def holds_every_function(self) -> bool:
        return self.enough_size() == self.domain.n

    def enough_size(self, sample: Sample | None = None) -> int:
        """Some m - 1 variables tell m points apart, since each can split a group that those before it have not."""
        return self.within_bound(self.domain.n, self.domain.n if sample is None else max(len(sample) - 1, 0))

    def count(self, sample: Sample) -> int | None:
        """Without a sample, by inclusion and exclusion over the variables that a function ignores."""
        n, most = self.domain.n, self.enough_size()
        limits.TABLE_POINTS.check(1 << most, f"a function of {most} variables", "allow fewer variables")
        if most == n:
            return 1 << (1 << n) - len(sample)
        if sample:
            return None
        return sum(
            comb(n, size) * comb(size, kept) * (-1 if (size - kept) % 2 else 1) << (1 << kept)
            for size in range(most + 1)
            for kept in range(size + 1)
        )

    @cached_property
    def _variable_sets(self) -> Indices:
        """Each set of as many variables as are allowed, as a row of their places in a point."""
        size, sets = self.enough_size(), comb(self.domain.n, self.enough_size())
        afford(self, work=64 * sets, words=size * sets)
        places = chain.from_iterable(combinations(range(self.domain.n), size))
        return np.fromiter(places, np.intp).reshape(sets, size)

    def urn(self, sample: Sample) -> Ranking | None:
        """A representation is as many variables as are allowed, and a label for each string of their values."""
        if (size := self.enough_size()) > _MOST_DRAWN_VARIABLES:
            return None
        sets = self._variable_sets
        given = np.zeros((2, len(sets)), np.uint64)  # by label and set, the strings that the sample gives that label
        for point, label in ticking(sample.items()):
            strings = bits.labels_of(point, self.domain.n).take(sets) @ (1 << np.arange(size))
            given[int(label)] |= np.uint64(1) << strings.astype(np.uint64)
            fits = given[0] & given[1] == 0
            sets, given = sets[fits], given[:, fits]
        open_strings = (1 << size) - np.bitwise_count(given[0] | given[1])
        groups = [np.flatnonzero(open_strings == count) for count in range((1 << size) + 1)]
        starts = [0, *accumulate(len(group) << count for count, group in enumerate(groups))]

        def numbered(number: int) -> Junta:
            count = bisect_right(starts, number) - 1
            place, choices = divmod(number - starts[count], 1 << count)
            row = groups[count][place]
            (false, true), points, positive = given[:, row].tolist(), [0], []
            for shift in sets[row].tolist():
                points += [point | 1 << shift for point in points]
            for string, point in enumerate(points):
                label = true >> string & 1
                if not (false | true) >> string & 1:
                    choices, label = divmod(choices, 2)
                positive += [point] * label
            return Junta.of(self.domain, points[-1], positive)

        return Ranking(starts[-1], numbered, gaps=False, measure=REPRESENTATIONS)

    def construct(self, sample: Sample) -> Representation | None:
        """Drops each variable in turn, unless a positive and a negative point would then look alike."""
        positive, negative = sample.labelled(True), sample.labelled(False)
        read = self.domain.size - 1
        for shift in ticking(range(self.domain.n)):
            fewer = read ^ 1 << shift
            if {point & fewer for point in positive}.isdisjoint(point & fewer for point in negative):
                read = fewer
        return Junta.of(self.domain, read, positive) if read.bit_count() <= self.enough_size() else None

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        cube, points = self.domain, np.arange(self.domain.width)
        afford(self, work=(words := (self.count(NO_SAMPLE) or 0) * bits.words_for(cube.width)), words=words)
        blocks, reads = [], []
        for size in range(self.enough_size() + 1):
            functions = _functions_of_all(size)
            for shifts in combinations(reversed(range(cube.n)), size):
                values, parts = _values(points, shifts), bits.chunks(len(functions), cube.width)
                blocks += [bits.pack(functions[part].take(values, axis=1)) for part in parts]
                reads += [sum(1 << shift for shift in shifts)] * len(functions)
        matrix = Matrix(cube, np.concatenate(blocks))

        def build(row: int) -> Junta:
            true = bits.labels_of(matrix.table(row), cube.width) & (points & ~reads[row] == 0)
            return Junta(cube, reads[row], frozenset(np.flatnonzero(true).tolist()))

        return Listing(matrix, build).agreeing(sample)

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        return _Encoding(formula, self.domain, self.enough_size(sample))

    @property
    def canonical_encoder(self) -> CanonicalEncoder:
        from verifier.families.canonical.juntas import RelevantVariables

        return lambda formula: RelevantVariables(formula, self.domain, self.enough_size())

    def from_data(self, raw: Any) -> Representation:
        n = self.domain.n
        places = [1 << n - data.integer(variable, 1, n) for variable in data.items(data.field(raw, "variables"))]
        data.require(len(set(places)) == len(places), "a variable is named twice")
        data.at_most(len(places), self.variables, "variables")
        patterns = set()
        for text in map(data.text, data.items(data.field(raw, "true_at"))):
            data.require(len(text) == len(places) and not text.strip("01"), "expected a 0 or 1 for each variable")
            patterns.add(sum(place for place, value in zip(places, text, strict=True) if value == "1"))
        return Junta(self.domain, sum(places), frozenset(patterns))


def _values(points: Indices, shifts: Iterable[int]) -> Indices:
    """For each point, the number that its bits at these places make."""
    values = np.zeros_like(points)
    for shift in shifts:
        values = 2 * values + (points >> shift & 1)
    return values


def _functions_of_all(n: int) -> Labels:
    """A row of labels for each function on n variables that depends on all of them."""
    points = np.arange(1 << n)
    functions: Labels = np.arange(1 << len(points))[:, None] >> points & 1 == 1
    for shift in range(n):
        functions = functions[(functions != functions[:, points ^ 1 << shift]).any(axis=1)]
    return functions


class _Encoding(CubeEncoding):
    """Exactly `size` variables, in increasing order, and a label for each string of their values."""

    def __init__(self, formula: Formula, cube: Cube, size: int) -> None:
        super().__init__(formula, cube)
        formula.reserve(4 << size)
        self._picks = [formula.one_of(cube.n) for _ in range(size)]
        self._labels = formula.group(1 << size)
        for earlier, later in pairwise(self._picks):
            for variable, picked in enumerate(later):
                formula.add(-picked, *earlier[:variable])

    def output(self, inputs: list[int]) -> int:
        formula, labels = self.formula, self._labels
        for pick in self._picks:
            value = formula.any_of(map(formula.all_of, zip(pick, inputs, strict=True)))
            labels = [formula.choose(value, one, zero) for zero, one in zip(labels[::2], labels[1::2], strict=True)]
        return labels[0]

    def decode(self, assignment: Assignment) -> Representation:
        places = [1 << self.domain.n - 1 - chosen(pick, assignment) for pick in self._picks]
        true = (values for values, label in enumerate(self._labels) if assignment(label))
        return Junta.of(self.domain, sum(places), (sum(places[at] for at in bits.members(values)) for values in true))
