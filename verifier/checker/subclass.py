"""The kind `worst-subclass`."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations
from math import comb
from operator import add

from verifier.checker.audit import THE_VALUE, AboutClass, Audit, Bounds
from verifier.checker.classes import Concepts
from verifier.checker.dimensions import Profiled, stars
from verifier.checker.errors import needed, require
from verifier.checker.evidence.learning import HardSubclass
from verifier.checker.learning import AboutShares
from verifier.checker.limits import CHECKED_POINTS
from verifier.checker.rows import Rows


def check_worst_subclass(question: AboutShares, evidence: HardSubclass, audit: Audit) -> Bounds:
    """The subclass proves the upper bound. A lower one that the size of the class does not give is worked out again."""
    CHECKED_POINTS.check(width := question.domain.width, "checking a subclass")
    hypotheses, concepts = question.hypotheses, question.concepts.fitting(question.sample)
    subclass = Rows(set(map(question.domain.table, evidence.subclass)), width)
    require(len(subclass) >= 2, "a subclass has two concepts or more")
    is_inside = all(table in concepts for table in subclass.tables)
    require(is_inside, "the subclass is not part of the class, or does not fit the sample")
    fingerprints = set(map(question.domain.literal, evidence.fingerprints))
    require(not hypotheses.some_has({-literal for literal in fingerprints}), "some hypothesis has no fingerprint")
    upper = Fraction(max((subclass.having(literal).bit_count() for literal in fingerprints), default=0), len(subclass))
    # Of the labels held by over 1 - 1/d of a subclass, any d fit a concept. With d this large, all then do.
    d = 2 if hypotheses.is_everything else max(2, min(len(concepts), width))
    lower = Fraction(is_proper := hypotheses.includes(concepts.tables), d)
    if lower < (claimed := needed(audit.claims.get(THE_VALUE), "value").lower) <= min(upper, Fraction(1, 2)):
        _require_share(question, concepts, lower := Fraction(claimed), is_proper, audit)
    return Bounds(lower, upper)


def _require_share(question: AboutShares, concepts: Rows, share: Fraction, is_proper: bool, audit: Audit) -> None:
    """A subclass falls short only if the labels that over 1 - `share` of it have hold a hollow star of the hypotheses.

    Any 1/`share` of those labels fit a concept.
    """
    hypotheses = Concepts(question.domain, question.hypotheses.fitting(question.sample).tables)
    c, few = Profiled(AboutClass(question.domain, hypotheses), audit), int(1 / share)
    c.task = "the lower bound on the worst subclass"
    for star in stars(c, few if is_proper else -1, hollow=True):
        c.work(few * comb(len(star), few) + len(star) * len(concepts))
        if not all(map(concepts.fitting, combinations(star, min(few, len(star))))):
            continue
        dissents = {(0,) * (1 + len(star))}  # of each subclass: its size, and how many of it lack each label
        for row in concepts.at([-literal for literal in star]).tables:
            c.work(plain=len(dissents) * (10 + len(star)))
            dissent = [1, *(row >> place & 1 for place in range(len(star)))]
            dissents |= {tuple(map(add, each, dissent)) for each in dissents}
        is_reached = (size < 2 or max(lacking, default=0) >= share * size for size, *lacking in dissents)
        require(all(is_reached), "some subclass has a smaller share")
