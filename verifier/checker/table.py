"""The kind `table`: several profiles, and a claim about them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from verifier.checker.audit import Audit, Bounds
from verifier.checker.evidence.profile import ProfilesEvidence
from verifier.checker.profile import AboutClasses, check_profiles
from verifier.checker.unknowns.arithmetic import NoValue, names_in, read_claim
from verifier.checker.unknowns.searches import allowed_values, possible_values, reading_claims


@dataclass(frozen=True)
class AboutTable(AboutClasses):
    """Is the claim false on one of the classes? In it, a name is a setting of the class if it can be."""

    claim: str
    settings: dict[str, dict[str, Fraction]]


def check_table(question: AboutTable, evidence: ProfilesEvidence, audit: Audit) -> dict[str, Bounds]:
    """The values of `profiles`, and `refuted`, which is 1 or 0."""
    audit.does_not_show("that the settings describe their classes")
    proved = check_profiles(question, evidence, audit)
    return proved | {"refuted": is_refuted_on(question, proved, audit)}


def is_refuted_on(question: AboutTable, proved: Mapping[str, Bounds], audit: Audit) -> Bounds:
    """Tries the claim on all the values that the bounds allow. Where it is undefined it is not refuted."""
    lower = upper = False
    with reading_claims(question.claim):
        names = names_in(read_claim(denial := f"not ({question.claim})"))
        for label in question.classes:
            given = question.settings.get(label, {})
            choices = {x: [given[x]] if x in given else allowed_values(proved, x, f" of {label}") for x in names}
            outcomes = possible_values(denial, choices, audit)
            lower, upper = lower or outcomes == {1}, upper or not outcomes <= {0, NoValue}
    return Bounds(int(lower), int(upper))
