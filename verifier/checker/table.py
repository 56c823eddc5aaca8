"""The kind `table`: several profiles, and a claim about them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from verifier.checker.audit import Audit, Bounds
from verifier.checker.evidence.profile import ProfilesEvidence
from verifier.checker.limits import ticking
from verifier.checker.profile import NOT_WHOLE, AboutClasses, check_profiles
from verifier.checker.unknowns.arithmetic import NoValue, TooClose, interval_of, names_in, read_claim
from verifier.checker.unknowns.searches import reading_claims


@dataclass(frozen=True)
class AboutTable(AboutClasses):
    """Is the claim false on one of the classes? In it, a name is a setting of the class if it can be."""

    claim: str
    settings: dict[str, dict[str, Fraction]]


def check_table(question: AboutTable, evidence: ProfilesEvidence, audit: Audit) -> dict[str, Bounds]:
    """The values of `profiles`, and `refuted`, which is 1 or 0."""
    audit.does_not_show("that the labels and the settings describe their classes")
    proved = check_profiles(question, evidence, audit)
    return proved | {"refuted": is_refuted_on(question, proved, audit)}


def is_refuted_on(question: AboutTable, proved: Mapping[str, Bounds], audit: Audit) -> Bounds:
    """Tries the claim on all the values that the bounds allow. Where it is undefined it is not refuted."""
    lower = upper = False
    with reading_claims(question.claim):
        names = names_in(denial := read_claim(f"not ({question.claim})"))
        for label in question.classes:
            settings, outcomes = question.settings.get(label, {}), set[Fraction | None]()
            choices = [[settings[name]] if name in settings else _allowed(proved, name, label) for name in names]
            audit.work_out("the claim on each class", 10 * len(question.claim) * math.prod(map(len, choices)))
            for values in ticking(product(*choices)):
                try:
                    outcomes.add(interval_of(denial, dict(zip(names, values, strict=True)))[0])
                except (NoValue, TooClose) as error:
                    outcomes.add(None if isinstance(error, TooClose) else Fraction(0))
            lower, upper = lower or outcomes == {1}, upper or outcomes != {0}
    return Bounds(int(lower), int(upper))


def _allowed(proved: Mapping[str, Bounds], name: str, label: str) -> Sequence[Any]:
    """The values that a parameter may have, or else the error that stands for them."""
    lower, upper = proved.get(f"{name} of {label}", (0, math.inf))
    if lower == math.inf or (name == "fingerprint" and proved[f"size of {label}"].upper < 2):
        return [NoValue()]
    if lower != upper and (any(each in name for each in (*NOT_WHOLE, "margin")) or upper - lower > 2**16):
        return [TooClose()]
    return [lower] if lower == upper else range(math.ceil(lower), math.floor(upper) + 1)
