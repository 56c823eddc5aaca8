"""What Lemmas 5.7 to 5.9 share: protocols, and hard matrices inside familiar classes."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, product
from math import comb
from typing import Any

from verifier.families.base import ConceptClass, Representation
from verifier.families.communication import Ghr, OddMaxBit
from verifier.margins.csq.constructions import constructions
from verifier.margins.csq.dimension import WORK
from verifier.margins.csq.problem import Problem, whole_table
from verifier.margins.tradeoff.bounds import product_of, tradeoff_bounds
from verifier.margins.tradeoff.protocol import Protocol
from verifier.model.domain import Cube
from verifier.model.errors import Rejected
from verifier.model.matrix import Matrix
from verifier.model.run import Budget
from verifier.statements.feldman.support.querying import CHECK_SIGNS
from verifier.statements.statement import Cases, Options, Witness

Bits = Sequence[bool]

_MOST_INPUTS = 256
"""Alice's inputs are all tried up to this many, and beyond it this many are drawn."""


def _certified(concepts: Matrix) -> int:
    """The bound from counting, discrepancy and the spectrum. The searches that follow those would cost far more."""
    bounds = tradeoff_bounds(Problem(concepts, boolean=True), effort=0)
    return next(known.lower for known in bounds if "spectral" in known.methods)


def _ghr_row(family: Ghr, x: Bits) -> Representation:
    return family.row([x[4 * family.m * i : 4 * family.m * (i + 1)] for i in range(family.m)])


@dataclass(frozen=True)
class CommunicationParts:
    """The protocol, embeddings and rates of Lemmas 5.7 to 5.9 that are under test."""

    protocol: Callable[[Protocol], Protocol] = lambda protocol: protocol
    halfspace: Callable[[Ghr, Bits], Representation] = _ghr_row
    decision_list: Callable[[OddMaxBit, Bits], Representation] = OddMaxBit.row
    lower_bound: Callable[[Matrix], int] = _certified
    halfspace_exponent: Fraction = Fraction(1, 4)
    list_exponent: Fraction = Fraction(1, 3)


REAL = CommunicationParts()


def alices_inputs(length: int, options: Options) -> list[Bits]:
    """Every string of this many bits, or a seeded draw if they are too many."""
    if 2**length <= _MOST_INPUTS:
        return list(product((False, True), repeat=length))
    rng = random.Random(options.seed)
    return [rng.choices((False, True), k=length) for _ in range(_MOST_INPUTS)]


def embedding_cases(
    family: Ghr | OddMaxBit,
    host: ConceptClass,
    rows: Iterator[tuple[Bits, Representation]],
    function: Callable[[Bits, Bits], bool],
    construction: CommunicationParts,
) -> Cases:
    """The rows of the function are in the host, so their lower bound must allow every construction for the host."""
    cube: Cube = family.domain
    concepts, larger = checked_table(family), checked_table(host)
    listed, hosted = set(concepts.tables()), set(larger.tables())
    for x, row in rows:
        table = sum(function(x, cube.bits(y)) << y for y in range(cube.width))
        right = row.table(cube) == table and table in listed and table in hosted and _accepts(host, row)
        details = {"x": "".join("01"[bit] for bit in x), "row": row}
        yield None if right else Witness(f"a row of the function is not this member of {host}", details)
    lower = construction.lower_bound(concepts)
    counted = _by_counting(len({min(table, table ^ (1 << cube.width) - 1) for table in listed}))
    shown = {"lower": lower, "by_counting": counted}
    yield Witness("the lower bound is weaker than a count of the votes", shown) if lower < counted else None
    for problem in (Problem(matrix, boolean=True) for matrix in (concepts, larger)):
        protocol = Protocol.of(problem, min(constructions(problem, Budget(WORK)), key=product_of))
        upper = greatest_weight(protocol) * len(protocol.functions)
        allowed = protocol.advantage > 0 and lower <= upper
        yield None if allowed else Witness("a construction beats the lower bound", {"lower": lower, "upper": upper})


def _by_counting(concepts: int) -> int:
    """The least d·|S| with a vote for each of so many concepts, counted up to sign.

    A least weight is odd. A vote of weight t on u functions is a choice of them, of their signs, and of t in u parts.
    """

    def votes(size: int, d: int) -> int:
        shapes = ((total, used) for total in range(1, d + 1, 2) for used in range(1, total + 1))
        return sum(comb(size, used) * comb(total - 1, used - 1) * 2 ** (used - 1) for total, used in shapes)

    return next(
        both for both in count(1) if any(both % d == 0 and votes(both // d, d) >= concepts for d in range(1, both + 1))
    )


def _accepts(host: ConceptClass, row: Representation) -> bool:
    try:
        host.from_data(row.to_data())
    except Rejected:
        return False
    return True


def checked_table(family: ConceptClass) -> Matrix:
    """The class as a matrix. One with too many labels to check is refused."""
    matrix = whole_table(family)
    CHECK_SIGNS.check(len(matrix) * matrix.width, f"trying every input of {family}", "use a smaller instance")
    return matrix


def greatest_weight(protocol: Protocol) -> int:
    """The most, over the protocol's votes, of the sum of absolute weights."""
    return max(sum(map(abs, vote.values())) for vote in protocol.votes)


def least_product(cost: Any) -> Any:
    """Lemma 5.7 turned round, with ⌈log |S|⌉ < log |S| + 1."""
    return 2 ** (cost - 3)
