"""Checking what an answer shows, and saving its certificate: checked first, and never over a stronger one."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from verifier.certificates.checking import check, current, read_family
from verifier.certificates.writing import to_data
from verifier.checker.audit import THE_VALUE, Audit, Bounds
from verifier.checker.certificate import read_claims, verify
from verifier.checker.classes import Concepts
from verifier.checker.domain import Domain
from verifier.families.registry import REGISTERED
from verifier.formats.writing import PathLike, writing
from verifier.model.bounds import Bound, Ground
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput, Fault, Rejected, Stopped, TooLarge
from verifier.present.wording import amount
from verifier.questions.answer import Answer


def confirm(witness: Certificate[object]) -> None:
    """Raises `Fault` if the checker rejects the witness, and `BadInput` if it cannot tell."""

    def family(text: str, domain: Domain, audit: Audit) -> Concepts:
        if text.partition(":")[0] in REGISTERED:
            raise BadInput("a user's family need not read its members back")
        try:
            return read_family(text, domain, audit)
        except Rejected as error:  # a class from Python may have no class string, which is no fault of the witness
            raise BadInput(str(error)) from None

    try:
        verify(to_data(witness), family)
    except Rejected as error:
        raise Fault(f"our own witness was rejected: {error}") from error


def save(proof: Certificate[object], answer: Answer, path: PathLike, excuse: str | None = None) -> Answer:
    """The answer, with what became of its certificate. The bounds that the certificate proves then rest on it.

    `excuse` says why there is no stronger one, if a limit was in the way.
    """
    text = json.dumps(to_data(proof), ensure_ascii=False)
    try:
        check(stored := json.loads(text))
    except Rejected as error:
        raise Fault(f"our own certificate was rejected: {error}") from error
    notes = []
    if answer.bounds and proof.lower is not None and proof.upper is not None:
        lower, upper = (
            Bound(proved, Ground.CERTIFICATE) if proved == bound.value and bound.ground is not Ground.RUN else bound
            for bound, proved in zip(answer.bounds, (proof.lower, proof.upper), strict=True)
        )
        answer = replace(answer, result=replace(answer.result, lower=lower, upper=upper))
        if (proof.lower, proof.upper) != (answer.lower, answer.upper):
            notes.append(", which proves only part of the answer")
    if names := answer.asked.left_unproved(answer.result, proof):
        notes.append(f", which proves only part of the answer: less or nothing of {', '.join(names)}")
    if notes and excuse:
        notes.append(f" ({excuse})")
    if earlier := _with_a_better_bound(Path(path), stored):
        kept = f"{path} is kept, since {_described(read_claims(earlier))}"
        if _covers(earlier, stored):
            return answer.noting(certificate=f"not written: {kept} stronger")
        path = _free_name(Path(path))
        notes.append(f"; {kept} stronger on one side")
    with writing(path) as stream:
        stream.write(text + "\n")
    return answer.noting(certificate=f"{path}{''.join(notes)}")


def _with_a_better_bound(path: Path, new: Json) -> Json | None:
    """What the file holds, if it is a certificate for the same question that `new` does not make needless."""
    if "value" in new and "values" not in new and new["kind"] != "consistent":
        return None
    with suppress(OSError, ValueError, RecursionError, Rejected):
        earlier: Json = current(json.loads(path.read_bytes()))
        if not isinstance(earlier, dict) or earlier.get("question") != new["question"] or _covers(new, earlier):
            return None
        if earlier.get("kind") != new["kind"] and not _covers(earlier, new):
            return None
        with suppress(Stopped, TooLarge):  # a proof that there is no time to check is not thrown away
            check(earlier)
        return earlier
    return None


def _covers(proof: Json, other: Json) -> bool:
    """Whether `proof` claims all that `other` does about their question."""
    ours, theirs, kinds = read_claims(proof), read_claims(other), (proof.get("kind"), other.get("kind"))
    has_fitting_member = kinds == ("smallest", "consistent")  # which then need only be no larger
    return (kinds[0] == kinds[1] or has_fitting_member) and all(
        name in ours and ours[name].upper <= upper and (has_fitting_member or ours[name].lower >= lower)
        for name, (lower, upper) in theirs.items()
    )


def _described(claims: Mapping[str, Bounds]) -> str:
    if THE_VALUE not in claims:
        return "its bounds are"
    lower, upper = claims[THE_VALUE]
    return f"it has {'the' if lower == upper else 'a'} value {amount(lower, upper)}, which is"


def _free_name(path: Path) -> Path:
    return next(name for number in count(2) if not (name := path.with_stem(f"{path.stem}-{number}")).exists())
