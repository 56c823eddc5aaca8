"""The kinds `consistent`, `smallest` and `count`: the members that fit a sample."""

from __future__ import annotations

import math
from dataclasses import dataclass

from verifier.checker.audit import THE_VALUE, AboutClass, Audit, Bounds
from verifier.checker.classes import Concepts, Function
from verifier.checker.domain import Sample
from verifier.checker.errors import Rejected, require
from verifier.checker.evidence.samples import Census, SmallestEvidence, Witness
from verifier.checker.evidence.shared import FamilyData


@dataclass(frozen=True)
class AboutSample(AboutClass):
    """Which members fit the sample, and accept exactly the language if there is one?"""

    sample: Sample
    language: Concepts | None = None
    inputs: tuple[int, ...] | None = None
    """The only variables that the representation may name, where the sample stands for a formula on those."""


def check_consistent(question: AboutSample, evidence: Witness, audit: Audit) -> dict[str, Bounds]:
    """The size of a member that fits."""
    audit.does_not_show("that no smaller member fits")
    size = _fitting_size(question, evidence.representation)
    return {THE_VALUE: Bounds(size, size)} | _uniqueness(question, evidence, audit)


def check_smallest(question: AboutSample, evidence: SmallestEvidence, audit: Audit) -> dict[str, Bounds]:
    """Bounds on the least size of a member that fits. It is infinite if none does."""
    upper = math.inf if evidence.representation is None else _fitting_size(question, evidence.representation)
    lower = question.concepts.least_size(question.sample, _language(question), evidence, audit)
    return {THE_VALUE: Bounds(lower, upper)} | _uniqueness(question, evidence, audit)


def check_count(question: AboutSample, evidence: Census, audit: Audit) -> Bounds:
    """Bounds on the number of concepts that fit. A language is one concept."""
    return Bounds(0, 1) if _language(question) else Bounds(*question.concepts.count(question.sample, evidence))


def _uniqueness(question: AboutSample, evidence: Witness | SmallestEvidence, audit: Audit) -> dict[str, Bounds]:
    """The value `unique`, given that the representation fits."""
    if evidence.census is None or evidence.representation is None:
        return {}
    fewest, most = check_count(question, evidence.census, audit)
    return {"unique": Bounds(int(most <= 1), int(fewest <= 1))}


def _fitting_size(question: AboutSample, representation: FamilyData) -> int:
    member, language = question.concepts.member(representation), _language(question)
    require(member.fits(question.sample), "the representation does not fit the sample")
    require(language is None or member.equals(language), "the representation differs from the language")
    require(question.inputs is None or member.names_only(question.inputs), "the representation names another input")
    return member.size


def _language(question: AboutSample) -> Function | None:
    """The sample must be part of it, so that what does not fit the sample does not accept the language either."""
    if question.language is None:
        return None
    if question.domain.size is not None or (language := question.language.only_member()) is None:
        raise Rejected("a language is one automaton, on words with no length")
    require(language.fits(question.sample), "the sample disagrees with the language")
    return language
