"""The margin of a class: that of its worst concept."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from verifier.families.base import ConceptClass, Listing, Representation
from verifier.families.basis import Basis
from verifier.margins import boosting
from verifier.margins.margin import Margin, first_bounds
from verifier.margins.orbits import NO_COVER, Cover
from verifier.margins.question import UNCORRELATED, BasisQuestion, about_one
from verifier.margins.votes import VoteSearch
from verifier.model import bits
from verifier.model.bounds import ZERO, Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import Fault, TooLarge
from verifier.model.numbers import Value, counted
from verifier.model.run import Run
from verifier.model.sample import NO_SAMPLE
from verifier.solvers.workers import ordered_map


@dataclass(frozen=True)
class Margins:
    """What is known so far."""

    worst: tuple[Representation, Margin] | None
    """The concept with the least upper bound so far. The empty class has none."""
    margins: tuple[tuple[Representation, Margin], ...] | None = None
    """Each representative with its margin, once they are all positive."""
    cover: Cover = NO_COVER
    """Where the representatives come from."""
    vote: tuple[boosting.Voter, ...] | None = None
    """Signed functions whose majority is the worst concept, once boosting has run. Empty if there are none."""

    @property
    def lower(self) -> Value:
        if self.margins is None:
            return Fraction(0)
        return min((margin.lower for _, margin in self.margins), default=math.inf)

    @property
    def upper(self) -> Value:
        return self.worst[1].upper if self.worst else math.inf


@dataclass(frozen=True)
class ClassMargin(BasisQuestion[Margins]):
    """The least, over concepts f and distributions D, of the most that a function φ of the basis has of |E_D[fφ]|.

    Theorem 5.4 of Feldman 2008 turns it into a majority vote, which `boost` builds for the worst concept.
    """

    boost: bool = False

    title = "the margin"

    def narrow(self, run: Run) -> Iterator[Result[Margins]]:
        for found in class_margin_bounds(self.concepts, self.voters, lambda: self.listing):
            lower = Bound(found.lower, Ground.WITNESS) if found.lower else ZERO
            result = Result(lower, Bound(found.upper, Ground.WITNESS), found)
            yield result if found.worst else Result.exactly(math.inf, Ground.DEFINITION, found)
        if self.boost and found.worst:
            yield replace(result, found=replace(found, vote=self._vote(*found.worst)))

    def _vote(self, concept: Representation, margin: Margin) -> tuple[boosting.Voter, ...]:
        if not margin.lower:
            return ()
        functions = self.voters.listing.matrix
        target = bits.labels_of(concept.table(self.concepts.domain), functions.width)
        vote = boosting.boost(target, functions, margin.lower)
        if (boosting.majority(functions, vote) != target).any():
            raise Fault("the boosted vote does not compute the concept")
        return tuple(vote)

    def prove(self, result: Result[Margins], run: Run) -> Iterator[Certificate[object]]:
        from verifier.margins.proving import margin_evidence

        if found := result.found:
            question = self.stated(basis=self.basis, by_name=found.cover.is_for_halfspaces)
            yield Certificate(
                "margin", question, found.lower, found.upper, margin_evidence(found, self.voters, question)
            )

    def witnesses(self, result: Result[Margins], run: Run) -> Iterator[Certificate[object]]:
        if result.found and (worst := result.found.worst):
            alone = Margins(worst, (worst,) if worst[1].lower else None)
            yield from about_one(self, worst[0], replace(result, found=alone), run)

    def headline(self, result: Result[Margins]) -> str:
        sentence, vote = super().headline(result), result.found.vote if result.found else None
        if result.value == math.inf:
            return "The class is empty, so its margin is infinite."
        if result.value == 0:
            sentence = f"The margin is 0: {UNCORRELATED}."
        elif (result.lower.value, result.upper.value) == (0, 1):
            sentence = self._no_bound_yet
        if vote:
            return f"{sentence} The concept shown is the majority of {counted(len(vote), 'votes')}."
        return sentence if vote is None else f"{sentence} No majority vote computes it."

    def details(self, result: Result[Margins]) -> Json:
        if result.found is None or result.found.worst is None:
            return {}
        concept, margin = result.found.worst
        details = self._concept_details(concept, margin.weights)
        details["distribution"] = margin.distribution.named(self.concepts.domain)
        details["weights"] = self._weight_rows(margin.weights)
        if vote := result.found.vote:
            details["rounds"] = len(vote)
            details["vote"] = [
                {"votes": votes, "sign": -1 if voter.negated else 1, "function": self._voter_text(voter.row)}
                for voter, votes in sorted(Counter(vote).items())
            ]
        return details


def class_margin_bounds(concepts: ConceptClass, basis: Basis, list_class: Callable[[], Listing]) -> Iterator[Margins]:
    """Ever closer bounds on the margin, which meet in the last. A concept of margin 0 ends the search.

    `list_class` gives the whole class, and is called only if the family cannot do without.
    """
    search = VoteSearch(basis)
    if member := _quick_member(concepts):
        yield Margins((member, first_bounds(basis.size)))
    covering = search.cover(concepts, list_class)
    if not (members := covering.members):
        yield Margins(None, (), covering)
    solved: list[tuple[Representation, Margin]] = []
    worst: tuple[Representation, Margin] | None = None
    for row, steps in enumerate(ordered_map(search.margins, members)):
        concept, leads = members[row], False
        for margin in steps:
            if leads := leads or worst is None or margin.upper < worst[1].upper:
                worst = concept, margin
            complete = row == len(members) - 1 and margin.lower > 0
            if leads or complete:
                yield Margins(worst, (*solved, (concept, margin)) if complete else None, covering)
        if not margin.upper:
            return
        solved.append((concept, margin))


def _quick_member(concepts: ConceptClass) -> Representation | None:
    """Some member, if one can be had without listing the class. Any shows that the margin is at most 1."""
    with suppress(TooLarge):
        if member := concepts.construct(NO_SAMPLE):
            return member
        if concepts.size_bound is None or concepts.size_bound > concepts.least_size:
            return next(concepts.resized(concepts.least_size).listing().members(), None)
    return None
