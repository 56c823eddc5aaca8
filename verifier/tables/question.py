"""The question that `table` asks. `turns` shares the time among its cells."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Rational

from verifier.conjectures.claims import Outcome, parse
from verifier.conjectures.projecting import base_name
from verifier.formats.series import Case, Series, all_cases
from verifier.model.bounds import Result, Verdict
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput, Stopped, unknown_name
from verifier.model.run import Run
from verifier.present.parts import Details, Part
from verifier.present.wording import shortened
from verifier.quantities.profile import parameter_names, progress
from verifier.quantities.registry import PARAMETERS
from verifier.questions import conventions
from verifier.questions.answer import Answer
from verifier.questions.question import Question
from verifier.tables import output
from verifier.tables.cells import RowWork, blank_answers, cheap_first
from verifier.tables.guessing import guess
from verifier.tables.rows import Row, series_in
from verifier.tables.turns import Turns

Rows = tuple[Row, ...]

_SECONDS_FOR_SHOWING, _SHARE_FOR_SHOWING = 0.3, 0.1
"""Showing a result takes time in proportion to the cells. Past this allowance, a large table gives fewer results."""
_VERDICTS = {
    Outcome.HOLDS: "holds",
    Outcome.REFUTED: "refuted",
    Outcome.SKIPPED: "undefined",
    Outcome.UNDECIDED: "unknown",
}


@dataclass(frozen=True)
class Tabulation(Question[Rows]):
    """Some parameters of each of some classes, and perhaps whether a claim holds on them."""

    titles: tuple[str, ...]
    """The classes as they were given, ranges and all."""
    cases: tuple[Case, ...]
    columns: tuple[str, ...]
    claim: str | None
    search_share: float = 1.0
    """The part of the time limit that goes to the cells. The rest is for their certificate."""

    essential = ("rows",)

    @classmethod
    def of(cls, series: Sequence[Series], only: str | Iterable[str] | None, claim: str | None) -> Tabulation:
        """The table with the columns in `only`, and one for each further parameter of the claim."""
        if not (cases := all_cases(series)):
            raise BadInput("a table needs at least one class")
        columns: list[str] = []
        if only is not None:
            columns = [str(name).strip() for name in (only.split(",") if isinstance(only, str) else only)]
            parameter_names(map(base_name, columns))  # refuses a name that is unknown
        if claim is not None:
            claim = parse(claim).text
            named = {name for name in sorted(parse(claim).names) if _is_parameter(name, columns, cases)}
            columns += cheap_first(named)
        titles = tuple(each.name for each in series)
        return cls(titles, cases, tuple(dict.fromkeys(columns)) or parameter_names(None), claim)

    @property
    def _names(self) -> tuple[str, ...]:
        """The parameters of each row."""
        return tuple(dict.fromkeys(["size", "points", *self.columns]))

    @property
    def unknown(self) -> Result[Rows]:
        blank = blank_answers(self._names)
        return self._judged(tuple(Row(case, blank) for case in self.cases))

    def narrow(self, run: Run) -> Iterator[Result[Rows]]:
        blank = blank_answers(self._names)
        works = [RowWork(case, blank) for case in self.cases]
        start, showing, searching = time.monotonic(), 0.0, run.within(self.search_share * run.seconds_left)
        try:
            for _ in searching.drive(Turns(works, searching).steps()):
                if showing < _SECONDS_FOR_SHOWING + _SHARE_FOR_SHOWING * ((now := time.monotonic()) - start):
                    yield self._judged(tuple(work.row for work in works))
                    showing += time.monotonic() - now
        except (Stopped, KeyboardInterrupt):
            yield self._judged(tuple(work.row for work in works))
            raise
        yield self._judged(tuple(work.row for work in works))

    def prove(self, result: Result[Rows], run: Run) -> Iterator[Certificate[object]]:
        from verifier.tables.proving import table_certificates

        return table_certificates(result.found or (), self.claim, result.verdict, run)

    def left_unproved(self, result: Result[Rows], certificate: Certificate[object]) -> list[str]:
        from verifier.tables.proving import unproved

        return unproved(result.found or (), result.verdict, certificate.values or {})

    def _judged(self, rows: Rows) -> Result[Rows]:
        verdict: Verdict | None
        if self.claim is None:
            verdict = "unknown" if any(answer.status == "bounds" for answer in self._cells(rows)) else None
        elif Outcome.REFUTED in (outcomes := {row.outcome(self.claim) for row in rows}):
            verdict = "refuted"
        else:
            verdict = "holds" if outcomes - {Outcome.SKIPPED} == {Outcome.HOLDS} else "unknown"
        return Result.without_value(rows, verdict=verdict)

    def _cells(self, rows: Rows) -> list[Answer]:
        return [row.answers[name] for row in rows for name in self.columns]

    def headline(self, result: Result[Rows]) -> str:
        rows = result.found or ()
        cells = [(f"{name} of {shortened(row.case.name)}", row.answers[name]) for row in rows for name in self.columns]
        if self.claim is None:
            return progress(cells, "cells")
        verdict = self._verdict_sentence(self.claim, rows)
        return f"{verdict} {progress(cells, 'cells')}" if any(cell.status == "bounds" for _, cell in cells) else verdict

    def _verdict_sentence(self, claim: str, rows: Rows) -> str:
        outcomes = [row.outcome(claim) for row in rows]
        wording = {
            Outcome.REFUTED: "is refuted by",
            Outcome.UNDECIDED: "is undecided on",
            Outcome.HOLDS: "holds on",
            Outcome.SKIPPED: "is undefined on",
        }
        clauses = []
        for outcome, words in wording.items():
            if chosen := tuple(row for row, its in zip(rows, outcomes, strict=True) if its == outcome):
                clauses.append(f"{words} {output.classes_text(chosen)}")
        return f"The claim {claim} " + ". It ".join(clauses) + "."

    def details(self, result: Result[Rows]) -> Json:
        rows = result.found or ()
        records: list[Json] = [
            {"class": row.case.name, "settings": dict(row.case.settings), "parameters": dict(row.answers)}
            for row in rows
        ]
        details: Json = {"rows": records, "guesses": list(self._guesses(rows))}
        if self.claim is not None:
            for record, row in zip(records, rows, strict=True):
                record["verdict"] = _VERDICTS[row.outcome(self.claim)]
            failures = (record["class"] for record in records if record["verdict"] == "refuted")
            details["counterexample"] = next(failures, None)
        return details

    def _guesses(self, rows: Rows) -> Iterator[Json]:
        for series in series_in(rows):
            setting = series[0].case.ranged
            if setting is None or not all(type(row.case.settings[setting]) is int for row in series):
                continue
            for name in self.columns:
                defined = ((row.case.settings[setting], row.answers[name].result) for row in series)
                cells = tuple((at, cell.lower.value, cell.upper.value) for at, cell in defined if cell.has_value)
                if name != setting and (found := guess(setting, cells)):
                    yield {
                        "class": series[0].case.series,
                        "parameter": name,
                        "guess": f"{name} == {found.formula}",
                        "setting": setting,
                        "from": found.start,
                        "constants": found.constants,
                        "settled_values": found.values,
                    }

    def layout(self, details: Details) -> Iterator[Part]:
        return output.table_parts(self.cases, self.columns, details)

    def echo(self, run: Run) -> dict[str, object]:
        return {"class": " ".join(self.titles), "claim": self.claim}

    def conventions(self, result: Result[Rows]) -> tuple[str, ...]:
        settings = {key for case in self.cases for key in case.settings}
        shared = sorted(parse(self.claim).names & settings & set(PARAMETERS)) if self.claim else []
        kinds = {name: "parameter" if name in self._names else "setting" for name in shared}
        rules = conventions.COUNTING, *conventions.of_parameters(set(map(base_name, self.columns)))
        return (*rules, *(f"in the claim, {name} is the {kind}" for name, kind in kinds.items()))


def _is_parameter(name: str, columns: list[str], cases: Sequence[Case]) -> bool:
    """Whether a name in a claim is a parameter, and not a setting. One that is both needs a column to be that."""
    lacking = [case for case in cases if name not in case.settings]
    if name in ("size", "points", *columns) or (base_name(name) in PARAMETERS and len(lacking) == len(cases)):
        return True
    if len(lacking) == len(cases):
        raise unknown_name("parameter or setting", base_name(name), dict.fromkeys([*cases[0].settings, *PARAMETERS]))
    if lacking:
        raise BadInput(f"the claim names the setting {name}, which {lacking[0].name} does not give")
    for case in cases:
        if not isinstance(case.settings[name], Rational):
            raise BadInput(f"the claim names the setting {name}, which in {case.name} is no integer or fraction")
    return False
