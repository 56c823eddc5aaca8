"""Parities: true where an even number of the chosen variables are 1. Size is the number of chosen variables."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial, reduce
from operator import xor
from typing import Any

from verifier.encodings.formula import TRUE, Assignment, Formula
from verifier.encodings.points import OpenPoint
from verifier.families import terms
from verifier.families.base import (
    CanonicalEncoder,
    CanonicalEncoding,
    ConceptClass,
    CubeEncoding,
    Listing,
    Ranking,
    Representation,
)
from verifier.families.closure import afford, closure
from verifier.model import bits
from verifier.model.domain import Cube, Domain
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance


@dataclass(frozen=True, repr=False)
class Parity(Representation):
    """The XOR of some variables."""

    domain: Cube
    variables: tuple[int, ...]

    @property
    def size(self) -> int:
        return len(self.variables)

    def label(self, point: int) -> bool:
        self.domain.check(point)
        return sum(point >> (self.domain.n - variable) & 1 for variable in self.variables) % 2 == 0

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        tables = self.domain.variable_tables
        return reduce(xor, (tables[variable - 1] for variable in self.variables), (1 << domain.width) - 1)

    def label_at(self, point: OpenPoint) -> int:
        return reduce(point.gates.xor, (point.literals[variable] for variable in self.variables), TRUE)

    def to_data(self) -> Any:
        return list(self.variables)

    def __str__(self) -> str:
        odd = " ^ ".join(map(terms.literal_text, self.variables))
        return terms.formula_literal(self.domain, {0: "1", 1: f"~{odd}"}.get(self.size, f"~({odd})"))


@dataclass(frozen=True)
class Parities(ConceptClass):
    """The XORs of at most `degree` variables."""

    domain: Cube
    degree: int | None = None

    name = "parity"
    measure = "variables"
    size_field = "degree"

    @property
    def symmetries(self) -> Invariance:
        return Invariance.PERMUTING_VARIABLES

    def one_per_orbit(self) -> list[Representation]:
        return [Parity(self.domain, tuple(range(1, size + 1))) for size in range(self.enough_size() + 1)]

    def enough_size(self, sample: Sample | None = None) -> int:
        return self.within_bound(self.domain.n)

    def _total(self) -> int:
        return terms.count_terms(self.domain.n, self.degree, (1,))

    def count(self, sample: Sample) -> int | None:
        if self.enough_size() < self.domain.n:
            return None if sample else self._total()
        equations = _echelon(sample)
        return 0 if 1 in equations else 1 << self.domain.n - len(equations)

    def _solution(self, equations: dict[int, int], rank: int) -> Parity:
        """The parity that solves the equations, and takes the choices that they leave from the bits of `rank`."""
        solution = 1
        for place in range(1, self.domain.n + 1):
            if place + 1 in equations:
                chosen = (equations[place + 1] & solution).bit_count() % 2
            else:
                rank, chosen = divmod(rank, 2)
            solution |= chosen << place
        return Parity(self.domain, tuple(v for v, bit in enumerate(self.domain.bits(solution >> 1), 1) if bit))

    def construct(self, sample: Sample) -> Representation | None:
        found = self._solution(equations := _echelon(sample), 0)
        return None if 1 in equations or found.size > self.enough_size() else found

    @property
    def construct_decides(self) -> bool:
        return self.enough_size() == self.domain.n

    def urn(self, sample: Sample) -> Ranking | None:
        if not self.construct_decides:
            return None
        return Ranking(self.count(sample) or 0, partial(self._solution, _echelon(sample)), gaps=False, affine=True)

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        cube = self.domain
        afford(self, work=(words := self._total() * bits.words_for(cube.width)), words=words)
        variables = bits.from_tables(cube.variable_tables, cube.width)
        return closure(
            self,
            cube,
            bits.from_tables([Parity(cube, ()).table(cube)], cube.width),
            cube.n,
            lambda rows, moves: rows ^ variables[moves],
            self.enough_size(),
            lambda _, moves: Parity(cube, tuple(move + 1 for move in moves)),
            commutative=True,
        ).agreeing(sample)

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        return _Encoding(formula, self)

    @property
    def canonical_encoder(self) -> CanonicalEncoder:
        from verifier.families.canonical.gates import require_at_most
        from verifier.families.canonical.switches import Switches

        def build(places: list[int]) -> Parity:
            return Parity(self.domain, tuple(place + 1 for place in places))

        def encode(formula: Formula) -> CanonicalEncoding:
            def label(chosen: list[int], point: int) -> int:
                return reduce(formula.xor, (chosen[-1 - shift] for shift in bits.members(point)), TRUE)

            member = Switches(formula, self.domain, self.domain.n, label, build)
            require_at_most(formula, member.choices, self.degree)
            return member

        return encode

    def from_data(self, raw: Any) -> Representation:
        return Parity(self.domain, terms.read_term(raw, self.domain.n, self.degree, (1,)))


def _echelon(sample: Sample) -> dict[int, int]:
    """The sample's equations over GF(2), reduced, by bit length. The lowest bit is the right side, so 1 says 0 = 1."""
    equations: dict[int, int] = {}
    for point, label in sample.items():
        equation = point << 1 | (not label)
        while equation.bit_length() in equations:
            equation ^= equations[equation.bit_length()]
        if equation:
            equations[equation.bit_length()] = equation
    return equations


class _Encoding(CubeEncoding):
    def __init__(self, formula: Formula, family: Parities) -> None:
        super().__init__(formula, family.domain)
        self._chosen = formula.group(family.domain.n)
        formula.at_most(self._chosen, family.degree)

    def output(self, inputs: list[int]) -> int:
        return reduce(self.formula.xor, map(self.formula.all_of, zip(self._chosen, inputs, strict=True)), TRUE)

    def decode(self, assignment: Assignment) -> Representation:
        return Parity(self.domain, tuple(v for v, chosen in enumerate(self._chosen, 1) if assignment(chosen)))
