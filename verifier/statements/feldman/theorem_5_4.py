"""Theorem 5.4: low weight gives a margin, and a margin gives a short majority vote."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from operator import mul
from typing import NamedTuple

import numpy as np

from verifier.families.base import Listing
from verifier.families.basis import Basis
from verifier.families.sizes import known_count
from verifier.margins import boosting
from verifier.margins.boosting import Voter, WeakLearner
from verifier.margins.weak import Promise, Votes, correlating_set, majority_votes
from verifier.model import bits
from verifier.model.bits import Labels
from verifier.model.distribution import Distribution
from verifier.model.limits import Limit
from verifier.model.matrix import Matrix
from verifier.model.numbers import show
from verifier.model.run import ticking
from verifier.statements.feldman.support.departures import Departure, Findings, departures, several_gaps
from verifier.statements.feldman.support.weights import has_basis, least_weights, solved_margin
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness
from verifier.statistical.functions import Values, sign_rows
from verifier.statistical.guessing import Guessing
from verifier.statistical.protocol import Learner
from verifier.statistical.weak import Correlating

Signs = tuple[int, ...]
"""A function as ±1, point by point."""
_Choose = Callable[[list[tuple[int, Voter]]], tuple[int, Voter]]

CHECK_VOTES = Limit("CHECK_VOTES", 2**17, "labels")
_RANDOMISED_MARGIN = Fraction(1, 3)
_RANDOMISED_CONCEPTS, _RANDOMISED_LABELS = 2, 64
"""From a learner, a margin of 1/d becomes 1/(6d) and takes 36 times the rounds, so only small cases go that way."""


_REAL_PROMISE = Promise(2, Fraction(1, 9), Fraction(1, 9))


def _exact_margin(target: Labels, basis: Matrix) -> Fraction:
    return solved_margin(target, basis).lower


@dataclass(frozen=True)
class BoostingParts:
    """The steps from weight to margin, and from margin to a vote, that are under test."""

    weights: Callable[[Labels, Matrix], dict[int, int]] = least_weights
    margin: Callable[[Labels, Matrix], Fraction] = _exact_margin
    boost: Callable[[Labels, Matrix, Fraction, WeakLearner | None], list[Voter]] = boosting.boost
    votes: Callable[[Learner, Promise, Matrix, int], Votes] = majority_votes


REAL = BoostingParts()


class _NoWeakHypothesis(Exception):
    """Its argument is a distribution under which no voter reaches the margin."""


def theorem_5_4(instance: Instance, options: Options, construction: BoostingParts = REAL) -> Cases:
    """Cases for each concept: its weight bounds its margin, and boosting gives a short, correct vote."""
    if instance.concepts is None:
        return
    least_labels = known_count(instance.concepts) * (instance.concepts.domain.size or 1)
    CHECK_VOTES.check(least_labels, "boosting every concept", "use a smaller instance")
    concepts, basis = instance.concepts.listing(), Basis(instance.concepts.domain, instance.basis).listing
    width = concepts.matrix.width
    CHECK_VOTES.check(len(concepts) * len(basis) * width, "boosting every concept", "use a smaller instance")
    voters = _voters(basis.matrix)
    targets = [_signs(labels) for labels in concepts.matrix.labels()]
    if options.as_printed:
        printed = basis if instance.basis is None else instance.basis.listing()
        yield from departures(_PRINTED, _tied_pairs(concepts, printed))
    choices: dict[str, _Choose] = {"weakest": min, "random": random.Random(options.seed).choice}
    wide: dict[int, Fraction] = {}
    for row, target in enumerate(targets):
        labels = bits.labels_of(concepts.matrix.table(row), width)
        margin = construction.margin(labels, basis.matrix)
        details = {"concept": concepts.representation(row), "margin": margin}
        if weights := construction.weights(labels, basis.matrix):
            named = details | {"weights": {str(basis.representation(term)): w for term, w in weights.items()}}
            sums = (sum(w * voters[Voter(term, False)][x] for term, w in weights.items()) for x in range(width))
            if min(map(mul, target, sums)) <= 0:
                yield Witness("the weights do not compute the concept", named)
            else:
                yield _too_small(margin, sum(map(abs, weights.values())), named)
        if margin <= 0:
            continue
        if margin >= _RANDOMISED_MARGIN:
            wide[row] = margin
        learners = {name: _legal(target, voters, margin, choose) for name, choose in choices.items()}
        for name, learner in {"best": None, **learners}.items():
            try:
                vote = construction.boost(labels, basis.matrix, margin, learner)
            except _NoWeakHypothesis as error:
                hard = error.args[0].named(concepts.matrix.domain)
                yield Witness("no basis function reaches the margin", details | {"distribution": hard})
            else:
                wrong = _wrong_vote(target, [voters[voter] for voter in vote], margin)
                yield Witness(wrong, details | {"weak_learner": name}) if wrong else None
    if rows := sorted(wide, key=wide.__getitem__)[: min(_RANDOMISED_CONCEPTS, _RANDOMISED_LABELS // max(1, width))]:
        yield from _randomised(concepts, {row: wide[row] for row in rows}, basis.matrix, options.seed, construction)
        yield from _from_real_functions(concepts.take(np.array(rows)), options.seed, construction)


def _real_learner(concept: Values, pair: list[Values]) -> Learner:
    """It asks for (2φ + f)/3, for both φ. If their sum never opposes the concept f, it keeps `_REAL_PROMISE`."""
    return Correlating([[(2 * value + f) / 3 for value, f in zip(term, concept, strict=True)] for term in pair], 3)


def _from_real_functions(concepts: Listing, seed: int, construction: BoostingParts) -> Cases:
    """One concept that is not constant, from a learner whose functions are real and have constant signs."""
    for row, target in enumerate(sign_rows(concepts.matrix)):
        if len(set(target)) > 1:
            constants = [(Fraction(sign),) * len(target) for sign in (-1, 1)]
            one = concepts.take(np.array([row]))
            found = construction.votes(_real_learner(target, constants), _REAL_PROMISE, one.matrix, seed)
            wrong = _wrong_votes(found, 0, one.matrix.labels()[0], _REAL_PROMISE)
            yield Witness(wrong, {"concept": one.representation(0), "weak_learner": "real"}) if wrong else None
            return


def _randomised(
    concepts: Listing, margins: dict[int, Fraction], basis: Matrix, seed: int, construction: BoostingParts
) -> Cases:
    """A coin picks half of the basis for the learner of Theorem 5.2, which then succeeds at least half of the time.

    The construction may fail, but only if all of its thousands of coins fall alike.
    """
    d, functions = math.ceil(1 / min(margins.values())), sign_rows(basis)
    half = (len(functions) + 1) // 2
    learner = Guessing(Correlating(functions[:half], d), Correlating(functions[-half:], d))
    promise = Promise(half, Fraction(1, 3 * d), Fraction(1, 3 * d), coins=1)
    targets = np.array([bits.labels_of(concepts.matrix.table(row), basis.width) for row in margins])
    found = construction.votes(learner, promise, Matrix.from_labels(basis.domain, targets), seed)
    for position, (row, labels) in enumerate(zip(margins, targets, strict=True)):
        wrong = _wrong_votes(found, position, labels, promise)
        yield Witness(wrong, {"concept": concepts.representation(row), "weak_learner": "randomised"}) if wrong else None


def _wrong_votes(found: Votes, position: int, target: Labels, promise: Promise) -> str | None:
    if (vote := found.votes[position]) is None:
        return "the functions of a weak learner give no vote"
    voters = _voters(found.basis)
    return _wrong_vote(_signs(target), [voters[voter] for voter in vote], Fraction(1, 2 * promise.dimension))


def _voters(basis: Matrix) -> dict[Voter, Signs]:
    return {
        Voter(row, negated): _signs(labels ^ negated)
        for row, labels in enumerate(basis.labels())
        for negated in (False, True)
    }


def _signs(labels: Labels) -> Signs:
    return tuple(1 if label else -1 for label in labels.tolist())


def _too_small(margin: Fraction, weight: int, details: dict[str, object]) -> Witness | None:
    failure = f"a sum of {weight} basis functions has the concept's sign, but the margin is smaller"
    return None if margin * weight >= 1 else Witness(failure, details)


class _TiedPair(NamedTuple):
    """Two basis functions whose sum has the concept's sign if that of 0 is +1, which makes it their disjunction."""

    concept: Listing
    terms: Listing

    @property
    def margin(self) -> Fraction:
        return _exact_margin(self.concept.matrix.labels()[0], self.terms.matrix)


def _tied_pairs(concepts: Listing, basis: Listing) -> Iterator[_TiedPair]:
    for row, concept in enumerate(concepts.matrix.tables()):
        inside = {table: term for term, table in enumerate(basis.matrix.tables()) if not table & ~concept}
        if pair := next((pair for pair in ticking(combinations(inside, 2)) if pair[0] | pair[1] == concept), ()):
            yield _TiedPair(concepts.take(np.array([row])), basis.take(np.array([inside[table] for table in pair])))


def _tie(pair: _TiedPair) -> Findings:
    """The paper promises a correlation of 1/2 with one of the two under every distribution."""
    terms = tuple(f"({pair.terms.representation(row)})" for row in range(2))
    shown = {"concept": pair.concept.representation(0), "sum": terms, "margin": pair.margin}
    yield shown if 2 * pair.margin < 1 else None


def _real_basis(pair: _TiedPair) -> Findings:
    """No function of W is Boolean, and their signs will not do instead."""
    found = correlating_set(
        _real_learner(sign_rows(pair.concept.matrix)[0], sign_rows(pair.terms.matrix)), _REAL_PROMISE
    )
    shown = {"concept": pair.concept.representation(0), "W": found, "margin_of_its_signs": pair.margin}
    yield shown if not pair.margin and all(any(abs(value) != 1 for value in function) for function in found) else None


_PRINTED = (
    Departure("unstated convention", "the sign of a sum of 0 is left open, and the witness reads it as +1", _tie),
    Departure("gap", "the W of Theorem 5.3 serves as the Boolean basis S", _real_basis),
)


def _legal(target: Signs, voters: dict[Voter, Signs], margin: Fraction, choose: _Choose) -> WeakLearner:
    """A weak learner that chooses among all voters whose correlation is at least the margin."""
    agreements = {voter: tuple(map(mul, target, signs)) for voter, signs in voters.items()}

    def learn(distribution: Distribution) -> Voter:
        masses, needed = distribution.masses.items(), margin.numerator * distribution.total
        scored = ((sum(mass * agrees[point] for point, mass in masses), voter) for voter, agrees in agreements.items())
        if legal := [(score, voter) for score, voter in scored if score * margin.denominator >= needed]:
            return choose(legal)[1]
        raise _NoWeakHypothesis(distribution)

    return learn


def _wrong_vote(target: Signs, vote: list[Signs], margin: Fraction) -> str | None:
    if len(vote) % 2 == 0:
        return f"the vote has an even number of functions, {len(vote)}"
    if len(vote) > 1 and len(target) ** 2 * (1 - margin**2) ** (len(vote) - 2) < 1:
        return f"the vote has {len(vote)} functions, more than a margin of {show(margin)} calls for"
    if len(target) ** 2 * (1 - margin**2) ** len(vote) >= 1:
        return f"the vote has {len(vote)} functions, too few for a margin of {show(margin)} to guarantee it"
    if any(label * sum(column) <= 0 for label, column in zip(target, zip(*vote, strict=True), strict=True)):
        return f"the majority of the {len(vote)} functions is not the concept"
    return None


STATEMENTS = [
    Statement(
        "feldman/theorem-5.4",
        "weight q gives margin 1/q; a margin boosts to a vote",
        theorem_5_4,
        has_basis,
        asymptotic=True,
        erratum=several_gaps("the sum is never 0; each function of W becomes 2d Boolean ones, with 1/(2d) for 1/d"),
    )
]
