"""Format 1, rewritten as format 2. Nothing here is trusted: the checker judges what comes out.

Format 1 read class strings with every convenience of the command line, found the size floor by itself, took decimals,
and ignored evidence that the question did not need, whatever its type.
"""

from __future__ import annotations

from contextlib import suppress
from copy import deepcopy
from typing import Any, get_type_hints

from verifier.certificates.clique import clique_of_format_1
from verifier.checker.certificate import rule_for
from verifier.checker.domain import read_domain
from verifier.checker.typed_json import Misfit, reader
from verifier.families import data
from verifier.families.base import ConceptClass
from verifier.formats.alignment import align
from verifier.formats.question import class_to_data
from verifier.formats.strings import is_class_string, parse_class
from verifier.model.data import Json, plain
from verifier.model.domain import Domain, Words
from verifier.model.errors import BadInput, Rejected, TooLarge
from verifier.model.numbers import exact, read_value, show
from verifier.model.run import tick

FORMAT_1_KINDS = (
    "consistent",
    "smallest",
    "fingerprint",
    "worst-subclass",
    "queries",
    "run",
    "margin",
    "weight",
    "csq-dim",
    "tradeoff",
)
_CLASSES = ("class", "hypotheses", "basis", "target", "language")
_ONLY_IF_NEEDED = {"learner", "adversary", "hypothesis", "membership", "by", "cover", "refutation"}


def from_format_1(stored: Json) -> Json:
    """The same certificate in format 2. Raises `Rejected` if its question cannot be read."""
    try:
        return _rewritten(stored)
    except TooLarge:
        raise
    except BadInput as error:
        raise Rejected(str(error)) from None
    except RecursionError:
        raise BadInput("the certificate is nested too deeply") from None


def _rewritten(stored: Json) -> Json:
    from verifier.certificates.families import model_domain, model_sample

    kind, old, evidence = (data.field(stored, key) for key in ("kind", "question", "evidence"))
    data.require(kind in FORMAT_1_KINDS, f"no certificate of format 1 is of the kind {kind!r:.40}")
    data.require(isinstance(old, dict) and isinstance(evidence, dict), "question and evidence must be objects")
    claim: Json = {
        key: show(read_value(data.text(stored[key]), key)) for key in ("value", "lower", "upper") if key in stored
    }
    data.require(not any(text.startswith("-") for text in claim.values()), "no value is negative")
    checked_domain = read_domain(data.field(old, "domain"))
    domain, question = model_domain(checked_domain), dict(old)
    named = {key: class_from_string(old[key], domain) for key in _CLASSES if isinstance(old.get(key), str)}
    # On another domain than its own a family became a list of tables, in which every size is 0.
    data.require("class" not in named or not named["class"].is_listed, "the class is not on the domain given")
    question |= {key: class_to_data(concepts) for key, concepts in named.items()}
    if isinstance(shares := old.get("distribution"), dict):
        from verifier.formats.distributions import read_distribution

        data.require(all(isinstance(share, str) for share in shares.values()), "probabilities are written as text")
        question["distribution"] = plain(read_distribution(shares, domain).named(domain))
    if kind == "smallest" and "class" in named:
        sample = model_sample(checked_domain.sample(data.field(old, "sample")))
        if named["class"].name == "dfa" and isinstance(domain, Words):
            reason = tuple(map(domain.name, clique_of_format_1(domain, sample)))
        else:
            reason = named["class"].floor_reason(sample) if named["class"].name == "circuit" else ()
        evidence = evidence | {"floor": list(reason)}
    return {"format": 2, "kind": kind, "question": question, **claim, "evidence": _tidied(kind, evidence)}


def class_from_string(text: str, domain: Domain) -> ConceptClass:
    """The class that format 1 wrote, moved onto this domain. It never opens a file."""
    data.require(is_class_string(text), f"{text!r:.40} is not a class string")
    concepts = parse_class(text, domain)
    data.require(not concepts.is_listed, f"{text!r:.40} must be written out as a list of tables")
    return align(concepts, domain, "class string")


def _tidied(kind: str, evidence: Json) -> Json:
    """With numbers as fractions, and without the malformed parts that a question may not need."""
    read, tidy = reader(get_type_hints(rule_for(kind))["evidence"]), evidence
    droppable = _ONLY_IF_NEEDED | ({"upper", "lower", "votes", "points"} if kind in ("csq-dim", "tradeoff") else set())
    while True:
        tick()
        try:
            read(tidy)
            return tidy
        except Misfit as misfit:
            tidy = deepcopy(evidence) if tidy is evidence else tidy
            if not _mend(tidy, misfit, droppable):
                return tidy


def _mend(evidence: Json, misfit: Misfit, droppable: set[str]) -> bool:
    """Whether the part that did not fit could be rewritten or dropped."""
    holders: list[Any] = [evidence]
    for key in misfit.path:
        holders.append(holders[-1][key])
    if misfit.problem.startswith("expected a fraction"):
        with suppress(BadInput):
            holders[-2][misfit.path[-1]] = show(exact(holders[-1]))
            return True
    for holder, key in reversed(list(zip(holders, misfit.path, strict=False))):
        if key in droppable:
            del holder[key]
            return True
    return False
