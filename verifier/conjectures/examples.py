"""Proofs of the parameters of a class that a search has found."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

from verifier.certificates.checking import read_family
from verifier.certificates.writing import to_json
from verifier.checker.audit import Audit, Bounds
from verifier.checker.evidence.profile import ProfileEvidence, Step
from verifier.checker.evidence.searches import ExampleClass
from verifier.checker.unknowns.searches import possible_on
from verifier.conjectures.claims import Values
from verifier.conjectures.projecting import Projected, base_name, parameter_named
from verifier.conjectures.rows import Rows, listed
from verifier.model import bits
from verifier.model.certificate import Certificate
from verifier.model.errors import Fault
from verifier.model.iterators import last
from verifier.model.numbers import Value, show
from verifier.model.run import Run
from verifier.quantities.proving import certify_values

Profile = Certificate[ProfileEvidence]


def profile_of(rows: Rows, values: Values, run: Run) -> Profile:
    """The certificate of the kind `profile` for the parameters that have these values, as far as it can be made."""
    concepts, listing = listed(rows, on_cube=any(parameter_named(name).needs_cube for name in values))
    profile = last(certify_values(concepts, ["size", *(x for x in values if x == base_name(x))], run, listing))
    for name, span in values.items():
        if name != base_name(name) and span and isinstance(span.low, Fraction):
            question = Projected(concepts, parameter_named(base_name(name)))
            profile = with_projection(profile, name, question, span.low, run)
    return profile


def as_example(profile: Profile) -> ExampleClass:
    """The same class and steps, as the evidence of a search holds them."""
    return ExampleClass(profile.question["domain"], tuple(profile.question["class"]), profile.evidence)


def values_given(profile: Profile, text: str) -> set[Any]:
    """What the checker will allow a claim or an expression to be, once it has accepted the profile."""
    proved = {name: Bounds(*ends) for name, ends in (profile.values or {}).items()}
    return possible_on(proved, text, Audit({}, read_family))


def with_projection(profile: Profile, name: str, question: Projected, value: Value, run: Run) -> Profile:
    """The profile with one more step, for a name such as `projected(vc)`, for which a search gave this value."""
    base, evidence, bounds = base_name(name), [], []
    for chosen in range(1, 1 << question.matrix.width):
        restricted = last(certify_values(question.restricted(bits.members(chosen)), [base], run))
        evidence.append(to_json(restricted.evidence))
        if base != "fingerprint" or (restricted.values or {})["size"][0] > 1:
            bounds.append((restricted.values or {}).get(base, (-1, math.inf)))
    lower, upper = map(max, zip(*bounds, strict=True))
    if not lower <= value <= upper:
        raise Fault(f"our own value of {name} was rejected: the restrictions give {show(lower)} to {show(upper)}")
    steps = (*profile.evidence.steps, Step(name, lower, upper, evidence=evidence))
    return replace(profile, evidence=ProfileEvidence(steps), values={**(profile.values or {}), name: (lower, upper)})
