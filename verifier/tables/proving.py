"""The certificate of a table: a profile for each class, and the verdict on its claim."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import cast

from verifier.certificates.checking import read_family
from verifier.checker.audit import Audit, Bounds
from verifier.checker.evidence.profile import ProfileEvidence
from verifier.checker.table import AboutTable, is_refuted_on
from verifier.conjectures.claims import parse
from verifier.conjectures.examples import with_projection
from verifier.conjectures.projecting import Projected
from verifier.model.bounds import Verdict
from verifier.model.certificate import Certificate
from verifier.model.errors import Stopped, TooLarge
from verifier.model.numbers import Value, show
from verifier.model.run import Run
from verifier.present.wording import first_few
from verifier.quantities.profile import is_blank
from verifier.quantities.proving import CheckingTime, certify_values, joined
from verifier.questions.question import ClassQuestion
from verifier.tables.rows import Row

_REFUTED: dict[Verdict | None, int] = {"refuted": 1, "holds": 0}
_SHARE_FOR_ROWS, _SECONDS_BETWEEN_CERTIFICATES = 0.9, 0.5


def table_certificates(
    rows: Sequence[Row], claim: str | None, verdict: Verdict | None, run: Run
) -> Iterator[Certificate[object]]:
    """Certificates for ever more rows, smallest first. One that is not listed in its share of the time is left out."""
    labelled = {
        label: row for label, row in _labelled(rows).items() if row.is_listed and not is_blank(row.answers["size"])
    }
    proving, proved, shown = run.within(_SHARE_FOR_ROWS * run.seconds_left), {}, time.monotonic()
    all_rows = CheckingTime()
    for place, (label, row) in enumerate(sorted(labelled.items(), key=lambda item: item[1].size)):
        turn, this_row = proving.within(all_rows.left_of(proving) / (len(labelled) - place)), CheckingTime()
        with suppress(Stopped, TooLarge):
            for certificate in turn.drive(_profiles(row, turn, this_row)):
                proved[label] = certificate
        all_rows.seconds += this_row.seconds
        if proved and (place == len(labelled) - 1 or time.monotonic() - shown > _SECONDS_BETWEEN_CERTIFICATES):
            yield (whole := joined({label: proved[label] for label in labelled if label in proved}))
            if claim is not None and (verdict == "refuted" or (verdict == "holds" and len(proved) == len(rows))):
                yield from _with_verdict(whole, labelled, claim, _REFUTED[verdict])
            shown = time.monotonic()


def unproved(rows: Sequence[Row], verdict: Verdict | None, values: Mapping[str, tuple[Value, Value]]) -> list[str]:
    """The first few things that the table says, and these proved values do not, settled cells first."""
    cells = [
        (f"{name} of {label}", cell) for label, row in _labelled(rows).items() for name, cell in row.answers.items()
    ]
    cells.sort(key=lambda named: named[1].status == "bounds")
    names = ["the verdict"] if verdict in _REFUTED and "refuted" not in values else []
    names += [
        name
        for name, cell in cells
        if cell.bounds and not is_blank(cell) and values.get(name) != (cell.lower, cell.upper)
    ]
    return first_few(names)


def _labelled(rows: Sequence[Row]) -> dict[str, Row]:
    """The rows by the names of their classes, with the row's number where two have one name."""
    uses = Counter(row.case.name for row in rows)
    return {
        row.case.name if uses[row.case.name] == 1 else f"{row.case.name} (row {place})": row
        for place, row in enumerate(rows, 1)
    }


def _profiles(row: Row, run: Run, checking: CheckingTime) -> Iterator[Certificate[ProfileEvidence]]:
    # A user's code need not make the same class twice, so this is the one that was searched.
    concepts = cast(ClassQuestion[object], row.answers["size"].asked).concepts
    results = {name: cell.result for name, cell in row.answers.items() if not is_blank(cell)}
    for certificate in certify_values(concepts, results, run, checking=checking):
        yield certificate
    for name, cell in row.answers.items():
        if isinstance(cell.asked, Projected) and cell.status == "exact" and cell.bounds:
            yield (certificate := with_projection(certificate, name, copy(cell.asked), cell.result.lower.value, run))


def _with_verdict(
    profiles: Certificate[object], rows: Mapping[str, Row], claim: str, refuted: int
) -> Iterator[Certificate[object]]:
    """The certificate of the kind `table`, if the values that are proved decide the claim."""
    classes, values = profiles.question["classes"], dict(profiles.values or {})
    names = sorted(parse(claim).names)
    settings = {
        label: {name: Fraction(rows[label].case.settings[name]) for name in names if name not in rows[label].answers}
        for label in classes
    }
    proved = {name: Bounds(*ends) for name, ends in values.items()}
    lower, upper = is_refuted_on(AboutTable(classes, claim, settings), proved, Audit({}, read_family))
    # A class that is left out may be the one that refutes the claim.
    if lower == 1 or upper == refuted == 0:
        written = {label: {name: show(value) for name, value in each.items()} for label, each in settings.items()}
        question = {"classes": classes, "claim": claim, "settings": written}
        yield replace(profiles, kind="table", question=question, values=values | {"refuted": (refuted, refuted)})
