"""Certificates for how many concepts fit a sample, and for whether just one does."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from verifier.certificates.counting import are_all_points, stranger_formula, twins_formula
from verifier.checker.evidence.samples import Census
from verifier.families.base import ConceptClass, Representation
from verifier.families.comparison import first_difference
from verifier.formats.question import member_writer, question_to_data
from verifier.model.bounds import Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import Fault, TooLarge
from verifier.model.limits import LISTING_WORK, Limit
from verifier.model.run import ticking
from verifier.model.sample import Sample
from verifier.oracles.automatic import AS_CHEAP_AS_A_PROBE, Automatic
from verifier.oracles.refutations import refuted
from verifier.oracles.solving import Solving

WRITTEN_MEMBERS = Limit("WRITTEN_MEMBERS", 2**14, "members")
_MOST_NAMED_POINTS = 256
"""Up to here a census names every point, which saves it the refutation on two copies."""
_BY_LISTING, _BY_FORMULA = Census(by="listing"), Census(by="formula")


def count_certificates(family: ConceptClass, sample: Sample, result: Result[Any]) -> Iterator[Certificate[Census]]:
    """Ever stronger certificates for a count. A listing is preferred to the family's formula, where it is cheap."""
    if (count := result.lower.value) == 0 and result.value is None:
        return
    if count != math.inf and count >= 10 ** (digits := sys.int_info.default_max_str_digits):
        raise TooLarge(f"a number in a certificate has at most {digits:,} digits")
    question, ground = question_to_data(family, sample=sample), result.lower.ground
    if result.value is not None and (ground is Ground.EXHAUSTION or _is_cheap_to_list(family, sample, question)):
        yield Certificate("count", question, count, count, _BY_LISTING)
    elif result.value is not None and ground is Ground.ARGUMENT:
        yield Certificate("count", question, count, count, _BY_FORMULA)
    elif result.value is not None and count > WRITTEN_MEMBERS.value and _can_be_listed(family, sample):
        yield Certificate("count", question, count, count, _BY_LISTING)
    else:
        WRITTEN_MEMBERS.check(int(count), "the certificate of this count")
        members = list(islice(Solving(family).concepts_fitting(sample), int(count)))
        if result.value is not None and count > 1 and (family.domain.size or math.inf) <= _MOST_NAMED_POINTS:
            points = [point for point in range(family.domain.width) if point not in sample]
        else:
            points = _telling_apart(members, family)
        yield Certificate("count", question, count, math.inf, _some(family, members, points, question))
        if result.value is not None:
            yield Certificate("count", question, count, count, _all(family, sample, members, points, question))


def listed_count(family: ConceptClass, sample: Sample, count: int) -> Certificate[Census]:
    """The certificate that leaves it to the checker to list the concepts."""
    return Certificate("count", question_to_data(family, sample=sample), count, count, _BY_LISTING)


def with_uniqueness(
    fitting: Certificate[Any],
    family: ConceptClass,
    sample: Sample,
    member: Representation,
    another: tuple[int, Representation] | None,
) -> Certificate[Any]:
    """A `consistent` or `smallest`, with the value `unique`. `another` is a point and a member that differs there."""
    question, unique = fitting.question, int(another is None)
    if another:
        census = _some(family, [member, another[1]], [another[0]], question)
    elif "language" in question or _is_cheap_to_list(family, sample, question):
        census = _BY_LISTING
    else:
        census = _BY_FORMULA if _has_formula(family, sample) else _all(family, sample, [member], [], question)
    return replace(fitting, evidence=replace(fitting.evidence, census=census), values={"unique": (unique, unique)})


def _is_cheap_to_list(family: ConceptClass, sample: Sample, question: Json) -> bool:
    is_written_out = isinstance(question["class"], list) or question["class"] == "all"
    return is_written_out or Automatic(family).lists_within(AS_CHEAP_AS_A_PROBE, sample)


def _can_be_listed(family: ConceptClass, sample: Sample) -> bool:
    return Automatic(family).lists_within(LISTING_WORK.value, sample)


def _has_formula(family: ConceptClass, sample: Sample) -> bool:
    with suppress(TooLarge), LISTING_WORK.lowered(AS_CHEAP_AS_A_PROBE):
        return family.count(sample) is not None
    return False


def _some(family: ConceptClass, members: Sequence[Representation], points: Sequence[int], question: Json) -> Census:
    """The census that shows at least these members to fit. They differ at the points."""
    written = tuple(map(member_writer(question["class"], family.domain), members))
    return Census(members=written, points=tuple(map(family.domain.name, points)))


def _all(
    family: ConceptClass, sample: Sample, members: Sequence[Representation], points: Sequence[int], question: Json
) -> Census:
    """The same, with the refutations of any other."""
    patterns = [tuple(map(member.label, points)) for member in ticking(members)]
    stranger = refuted(stranger_formula(family, sample, points, patterns))
    twins = None if are_all_points(family, sample, points) else refuted(twins_formula(family, sample, points))
    return replace(_some(family, members, points, question), stranger=stranger, twins=twins)


def _telling_apart(members: Sequence[Representation], family: ConceptClass) -> list[int]:
    """Points on which no two of the members agree."""
    points, alike = [], [list(members)]
    while alike := [group for group in alike if len(group) > 1]:
        if (point := first_difference(alike[0][0], alike[0][1], family.domain)) is None:
            raise Fault(f"the concept {alike[0][0]} was found twice")
        points.append(point)
        alike = [[each for each in group if each.label(point) == label] for group in ticking(alike) for label in (0, 1)]
    return points
