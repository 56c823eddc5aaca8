"""Lemma 5.7: light thresholds give a cheap protocol."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, islice
from random import Random
from typing import Any

import numpy as np

from verifier.margins.csq.constructions import constructions
from verifier.margins.csq.dimension import WORK
from verifier.margins.csq.problem import Problem
from verifier.margins.tradeoff.protocol import Message, Protocol
from verifier.model.integers import signs_of
from verifier.model.matrix import Matrix
from verifier.model.run import Budget, tick
from verifier.statements.feldman.support.communication import (
    REAL,
    CommunicationParts,
    checked_table,
    greatest_weight,
)
from verifier.statements.feldman.support.querying import has_points
from verifier.statements.statement import Cases, Erratum, Instance, Options, Statement, Witness

_MOST_SUMS = 4096


def lemma_5_7(instance: Instance, options: Options, construction: CommunicationParts = REAL) -> Cases:
    """A case for each protocol on each input, and one for its cost."""
    if instance.concepts is None or not len(concepts := checked_table(instance.concepts)):
        return
    problem = Problem(concepts, boolean=True)
    protocols = [Protocol.of(problem, voters) for voters in constructions(problem, Budget(WORK))]
    if instance.basis is not None:
        protocols += _short_sums(concepts, checked_table(instance.basis), ties=options.as_printed)
    for protocol in map(construction.protocol, protocols):
        d, size = greatest_weight(protocol), len(protocol.functions)
        chances = []
        for concept, labels in enumerate((protocol.concepts > 0).tolist()):
            messages = _sent(protocol, concept)
            for point, label in enumerate(labels):
                right = sum(share for message, share in messages.items() if protocol.bob(message, point) == label)
                chances.append(chance := Fraction(right, sum(messages.values())))
                if chance >= Fraction(1, 2) + Fraction(1, 2 * d):
                    yield None
                    continue
                details = {"labels": "".join("01"[label] for label in labels), "point": protocol.domain.name(point)}
                yield Witness("Bob is right less often than 1/2 + 1/(2d)", details | {"d": d, "chance": chance})
        yield _wrong_cost(protocol, min(chances) - Fraction(1, 2), d, size)


class _Die(Random):
    """Shows `face`, and notes how many faces it was asked to have."""

    face = faces = 0

    def randrange(self, stop: Any, *_: Any, **__: Any) -> int:  # type: ignore[override]
        self.faces = stop
        return self.face


def _sent(protocol: Protocol, concept: int) -> Counter[Message]:
    """How often Alice sends each message, over every outcome of her one random choice."""
    die, sent = _Die(), Counter[Message]()
    while not die.face or die.face < die.faces:
        tick()
        sent[protocol.alice(concept, die)] += 1
        die.face += 1
    return sent


def _wrong_cost(protocol: Protocol, advantage: Fraction, d: int, size: int) -> Witness | None:
    import sympy

    details = {"protocol": protocol, "d": d, "functions": size}
    if protocol.advantage != advantage or 2**protocol.bits < 2 * size:
        return Witness("the protocol misstates its advantage or its length", details)
    misstated = protocol.bits - sympy.log(sympy.Rational(advantage), 2) - protocol.cost
    if sympy.expand_log(misstated, force=True, factor=True).expand() != 0:
        return Witness("the protocol misstates its cost", details)
    if 2**protocol.bits / advantage > 4 * d << (size - 1).bit_length():
        return Witness("the cost is above log d + ⌈log |S|⌉ + 2", details)
    return None


def _short_sums(concepts: Matrix, basis: Matrix, *, ties: bool) -> Iterator[Protocol]:
    """A protocol for each concept that is the sign of a few basis functions. With `ties`, the sign of 0 is +1."""
    functions, wanted = signs_of(basis), set(map(tuple, signs_of(concepts).tolist()))
    sums = (terms for d in (1, 2, 3) for terms in combinations_with_replacement(range(len(basis)), d))
    for terms in islice(sums, _MOST_SUMS):
        totals = functions[list(terms)].sum(axis=0)
        signs = np.where(totals >= 0, 1, -1)
        if (ties or totals.all()) and tuple(signs.tolist()) in wanted:
            wanted.remove(tuple(signs.tolist()))
            yield Protocol(concepts.domain, functions, signs[None, :], [{j: terms.count(j) for j in terms}])


STATEMENTS = [
    Statement(
        "feldman/lemma-5.7",
        "the protocol has advantage 1/(2d), at the stated cost",
        lemma_5_7,
        has_points,
        erratum=Erratum(
            "unstated convention",
            "the sign of a sum of 0 is left open, and the witness reads it as +1",
            "the sum is never 0",
        ),
    )
]
