"""The protocol of Lemma 5.7: Alice holds a concept and Bob a point, and one short message lets him guess its label."""

from __future__ import annotations

import random
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from verifier.margins.csq.problem import Correlators, Problem
from verifier.model import bits
from verifier.model.domain import Domain
from verifier.model.errors import BadInput
from verifier.model.integers import Integers, integers, product, signs_of
from verifier.model.logarithms import ceil_log2
from verifier.model.numbers import counted, show

Vote = Mapping[int, int]
"""Whole weights, by position in S."""


class Message(NamedTuple):
    """What Alice sends in Lemma 5.7: a function of S, by its position, and a sign."""

    function: int
    sign: int


@dataclass(frozen=True, eq=False, repr=False)
class Protocol:
    """A concept is given by its position in the listing of the class, and a point by its position or its name."""

    domain: Domain
    functions: Integers
    """S as ±1, a row for each function."""
    concepts: Integers
    votes: Sequence[Vote]
    """One for each concept."""

    @classmethod
    def of(cls, problem: Problem, voters: Correlators) -> Protocol:
        kept = [{row: 1} for row in range(len(voters))]
        if voters.weights is not None:
            kept = [{j: w for j, w in enumerate(weights) if w} for weights in voters.weights.tolist()]
        pairs = zip(problem.kinds.tolist(), problem.concept_signs().tolist(), strict=True)
        votes = [{j: flip * weight for j, weight in kept[kind].items()} for kind, flip in pairs]
        return cls(problem.concepts.domain, problem.spread(voters), signs_of(problem.concepts), votes)

    def messages(self, concept: int) -> dict[Message, int]:
        """What Alice may send, each with a chance in proportion to its number."""
        if not 0 <= concept < len(self.votes):
            raise BadInput(f"the concepts are numbered from 0 to {len(self.votes) - 1}, so there is no {concept}")
        return {Message(j, 1 if weight > 0 else -1): abs(weight) for j, weight in self.votes[concept].items()}

    def alice(self, concept: int, rng: random.Random) -> Message:
        messages = self.messages(concept)
        ends = list(accumulate(messages.values()))
        return list(messages)[bisect_right(ends, rng.randrange(ends[-1]))]

    def bob(self, message: Message, point: int | str) -> bool:
        position = self.domain.point(point) if isinstance(point, str) else point
        if position not in self.domain:
            raise BadInput(f"there is no point {point} in {self.domain}")
        return bool(message.sign * self.functions[message.function, position] > 0)

    def run(self, concept: int, point: int | str, rng: random.Random) -> bool:
        """Bob's guess at the label."""
        return self.bob(self.alice(concept, rng), point)

    @cached_property
    def advantage(self) -> Fraction:
        """By how much the chance of a right guess exceeds 1/2, on the worst input."""
        found: set[tuple[int, int]] = set()
        for part in bits.chunks(len(self.votes), 8 * (self.domain.width + len(self.functions))):
            used = sorted({j for vote in self.votes[part] for j in vote})
            weights = integers([[vote.get(j, 0) for j in used] for vote in self.votes[part]])
            least = (product(weights, self.functions[used]) * self.concepts[part]).min(axis=1)
            found.update(zip(least.tolist(), np.abs(weights).sum(axis=1).tolist(), strict=True))
        return min(Fraction(least, 2 * total) for least, total in found)

    @property
    def bits(self) -> int:
        """A position in S and a sign."""
        return ceil_log2(len(self.functions)) + 1

    @property
    def cost(self) -> Any:
        """bits + log₂(1/advantage), as an exact sympy expression."""
        import sympy

        return self.bits + sympy.log(1 / sympy.Rational(self.advantage), 2) if self.advantage > 0 else sympy.oo

    def __str__(self) -> str:
        cost = f"{self.bits} + log2({show(1 / self.advantage)})" if self.advantage > 0 else "inf"
        return f"{counted(self.bits, 'bits')} with advantage {show(self.advantage)}, at cost {cost}"

    def __repr__(self) -> str:
        return f"<Protocol: {self}>"
