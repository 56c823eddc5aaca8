"""Checking a certificate of any format, on a listed class or a family."""

from __future__ import annotations

from typing import Any

from verifier.checker.audit import Audit
from verifier.checker.certificate import verify
from verifier.checker.classes import Concepts
from verifier.checker.domain import Domain


def current(stored: Any) -> Any:
    """A file's JSON in the present format, unchecked."""
    if isinstance(stored, dict) and type(stored.get("format")) is int and stored["format"] == 1:
        from verifier.certificates.migration import from_format_1

        return from_format_1(stored)
    return stored


def check(stored: Any) -> Audit:
    """The claims in a file's JSON, once they are proved. Raises `Rejected`, or `BadInput` where it cannot tell."""
    return verify(current(stored), read_family)


def read_family(text: str, domain: Domain, audit: Audit) -> Concepts:
    """What the checker needs to know of the family with this class string. A listed class never comes here."""
    from verifier.certificates.families import named_family

    return named_family(text, domain, audit)
