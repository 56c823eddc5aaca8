"""The envelope of a certificate: its format, its kind and its claims."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

from verifier.checker.audit import THE_VALUE, Audit, Bounds, FamilyReader
from verifier.checker.errors import BadInput, Rejected, needed, require, step
from verifier.checker.typed_json import Value, as_text, expect, reader

FORMAT = 2
KINDS = {
    "consistent": "witnesses:check_consistent",
    "smallest": "witnesses:check_smallest",
    "count": "witnesses:check_count",
    "fingerprint": "learning:check_fingerprint",
    "run": "learning:check_run",
    "worst-run": "worst_run:check_worst_run",
    "worst-subclass": "subclass:check_worst_subclass",
    "queries": "game:check_queries",
    "margin": "margin:check_margin",
    "weight": "margin:check_weight",
    "threshold-degree": "degree:check_threshold_degree",
    "csq-dim": "csq:check_csq_dim",
    "tradeoff": "csq:check_tradeoff",
    "evolve": "evolution:check_evolve",
    "profile": "profile:check_profile",
    "profiles": "profile:check_profiles",
    "table": "table:check_table",
    "sign-rank": "csq:check_sign_rank",
    "refute": "unknowns.searches:check_refute",
    "find": "unknowns.searches:check_find",
    "relations": "unknowns.searches:check_relations",
}
"""The rule for each. It takes a `question`, its `evidence` and an `Audit`, and returns the bounds that are proved."""
STATED_EXACTLY = {"consistent", "run", "margin", "weight", "threshold-degree", "csq-dim", "tradeoff", "sign-rank"}
"""The kinds that must claim just what their evidence proves. The others may claim less."""


def rule_for(kind: Any) -> Callable[..., Bounds | dict[str, Bounds]]:
    """The function that checks this kind. In check.py it is at hand, and in the package it is loaded on first use."""
    require(isinstance(kind, str) and kind in KINDS, f"no certificate is of the kind {kind!r:.40}")
    module, name = KINDS[kind].split(":")
    if not __package__ and getattr(globals().get(name), "__name__", None) != name:  # absent, or a stand-in
        raise BadInput(f"the kind {kind} is left out of this copy of the checker, and check.py has it")
    rule: Callable[..., Any] = globals().get(name) or getattr(import_module(f"{__package__}.{module}"), name)
    return rule


def read_file(path: Path) -> tuple[Any, int]:
    """The JSON in the file, and its size in bytes."""

    def unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(read := dict(pairs)) < len(pairs):  # a person might read one value, and the checker another
            raise ValueError("an object has one key twice")
        return read

    try:
        return json.loads(content := path.read_bytes(), object_pairs_hook=unambiguous), len(content)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not JSON: {error}") from None


def read_claims(stored: dict[str, Any]) -> dict[str, Bounds]:
    """What the file says that it proves, by name."""
    written = dict(expect(dict, stored.get("values", {})))
    require(THE_VALUE not in written, "a value has no name")
    if "values" not in stored or stored.keys() & {"value", "lower", "upper"}:
        written[THE_VALUE] = stored
    claims = {}
    for name, bounds in written.items():
        keys = ("value", "value") if "value" in expect(dict, bounds) else ("lower", "upper")
        require("value" not in bounds or not bounds.keys() & {"lower", "upper"}, "it has both a value and bounds")
        read = reader(dict[str, Value])({key: needed(bounds.get(key), key) for key in keys})
        claims[name] = Bounds(*map(read.get, keys))
        require(claims[name].lower <= claims[name].upper, "the lower bound is above the upper one")
    return claims


def verify(stored: Any, read_family: FamilyReader) -> Audit:
    """The claims in a file's JSON, once they are proved. Raises `Rejected`, or `BadInput` where it cannot tell."""
    if not isinstance(stored, dict) or type(stored.get("format")) is not int:
        raise BadInput("this is not a certificate: it has no format version")
    if stored["format"] != FORMAT:
        raise BadInput(f"the certificate has format {stored['format']}, and not {FORMAT}; use a later release")
    try:
        audit, rule = Audit(read_claims(stored), read_family), rule_for(stored.get("kind"))
        shapes = get_type_hints(rule)
        with step("the question"):
            question = audit.read_question(shapes["question"], stored.get("question"))
        proved = rule(question, reader(shapes["evidence"])(needed(stored.get("evidence"), "evidence")), audit)
    except RecursionError:
        raise BadInput("the certificate is nested too deeply") from None
    by_name = proved if isinstance(proved, dict) else {THE_VALUE: proved}
    require(audit.claims or not by_name, "it claims nothing")
    for name, claim in audit.claims.items():
        require(name in by_name, f"the evidence says nothing of {name or 'a single value':.40}")
        (lower, upper), of = by_name[name], f" for {name}" if name else ""
        require(lower <= upper, f"the bounds that the evidence gives{of} contradict each other")
        may_be_weaker = stored["kind"] not in STATED_EXACTLY
        if not (claim.upper == upper or (may_be_weaker and claim.upper > upper)):
            raise Rejected(f"the evidence proves at most {_brief(upper)}, not {_brief(claim.upper)}{of}")
        if not (claim.lower == lower or (may_be_weaker and claim.lower < lower)):
            raise Rejected(f"the evidence proves at least {_brief(lower)}, not {_brief(claim.lower)}{of}")
    return audit


def _brief(value: Value) -> str:
    """A few bytes can prove a number whose digits would take hours to write."""
    bits = 0 if value == math.inf else max(map(int.bit_length, value.as_integer_ratio()))
    return as_text(value) if bits <= 2**12 else f"a number of {bits:,} bits"
