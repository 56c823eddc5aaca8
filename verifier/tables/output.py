"""A table as people and spreadsheets read it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from verifier.formats.series import Case, class_string, setting_text
from verifier.formats.tables.cells import name_cell
from verifier.model.numbers import show
from verifier.present.escaping import printable
from verifier.present.parts import (
    Claim,
    Details,
    Line,
    Notation,
    Part,
    Phrase,
    Table,
    Variable,
    parts_of,
    phrase,
    without,
)
from verifier.present.wording import listed, shortened
from verifier.quantities.profile import is_blank
from verifier.questions.answer import Answer
from verifier.tables.rows import Row, series_in

_MOST_NAMED = 4
_LONGEST_NAME = 40
_VERDICT_CELLS = {"holds": "holds", "refuted": "fails", "undefined": "undefined", "unknown": "?"}

Column = tuple[str, list[Phrase]]


def classes_text(rows: tuple[Row, ...]) -> str:
    """The names of the classes, with ranges where they follow each other. Past a few, the rest are counted."""
    names = [name for series in series_in(rows) for name in _runs([row.case for row in series])]
    texts = [shortened(name, 2 * _LONGEST_NAME) for name, _ in names[:_MOST_NAMED]]
    if more := sum(count for _, count in names[_MOST_NAMED:]):
        texts.append(f"{more} more")
    return listed(texts)


def _runs(cases: list[Case]) -> Iterator[tuple[str, int]]:
    """For each run of consecutive settings, its class string and its length."""
    key = cases[0].ranged
    if key is None or not all(type(case.settings[key]) is int for case in cases):
        yield from ((case.name, 1) for case in cases)
        return
    for _, numbered in groupby(enumerate(cases), lambda pair: pair[1].settings[key] - pair[0]):
        first, *rest = (case for _, case in numbered)
        span = range(first.settings[key], first.settings[key] + len(rest) + 1)
        yield class_string(first.family, {**first.settings, key: span}) if rest else first.name, len(span)


def table_parts(cases: Sequence[Case], names: Sequence[str], details: Details) -> Iterator[Part]:
    """The table, then the guesses, and why any cell has no value."""
    records = details["rows"]
    ranged = list(dict.fromkeys(case.ranged for case in cases if case.ranged))
    is_one_series = all(case.ranged for case in cases) and len({case.series for case in cases}) == 1
    keys: list[Column] = [] if is_one_series else [("class", [_class_cell(case, ranged) for case in cases])]
    columns = [(name, [_cell(record["parameters"][name]) for record in records]) for name in names]
    if len(ranged) > 1:
        keys.append(("setting", [_named_setting(case) for case in cases]))
    elif ranged:
        key, settings = ranged[0], [_setting(case, ranged[0]) for case in cases]
        columns = [column for column in columns if column != (key, settings)]  # as in singletons:points=1..5
        keys.append((f"{key} (setting)" if key in dict(columns) else Variable(printable(key)), settings))
    if "verdict" in records[0]:
        columns.append(("claim", [(_VERDICT_CELLS[record["verdict"]],) for record in records]))
    head, cells = zip(*keys, *columns, strict=True)
    numeric = range(0 if is_one_series else 1, len(head))
    title = printable(cases[0].series) if is_one_series else ""
    yield Table(title, head, list(zip(*cells, strict=True)), numeric, len(keys))
    for series, guesses in groupby(details["guesses"], lambda guess: guess["class"]):
        title = "guesses" if is_one_series else f"guesses for {printable(shortened(series, _LONGEST_NAME))}"
        yield Table(f"{title}, not proved", ["guess", "for", "values fitted"], list(map(_guess, guesses)), [2])
    yield from _reasons(records, names)
    yield from parts_of(without(details, "rows", "guesses", "counterexample"))


def _class_cell(case: Case, ranged: list[str]) -> Phrase:
    """Its name, without the setting that has a column."""
    return (
        Notation(printable(shortened(case.series if len(ranged) > 1 else case.name_without(ranged), _LONGEST_NAME))),
    )


def _named_setting(case: Case) -> Phrase:
    return (Variable(printable(case.ranged)), " = ", *_setting(case, case.ranged)) if case.ranged else ("",)


def _setting(case: Case, key: str) -> Phrase:
    value = case.settings.get(key, "")
    return phrase(value if isinstance(value, Fraction) or type(value) is int else setting_text(value))


def _cell(answer: Answer) -> Phrase:
    if answer.bounds is None:
        return ("undefined",)
    if answer.status == "exact":
        return phrase(answer.value)
    if is_blank(answer):
        return ("?",)
    if answer.upper == math.inf:
        return ("≥ ", *phrase(answer.lower))
    return ("[", *phrase(answer.lower), ", ", *phrase(answer.upper), "]")


def _guess(guess: Details) -> list[Phrase]:
    reach = (Variable(printable(guess["setting"])), " ≥ ", *phrase(guess["from"]))
    return [(Claim(printable(guess["guess"])),), reach, phrase(guess["settled_values"])]


def _reasons(records: Sequence[Details], names: Sequence[str]) -> Iterator[Line]:
    """Why cells have no value, with the columns. Of reasons that differ only in their numbers, the first is given."""
    for key, title in ("undefined", "undefined"), ("stopped", "not settled"):
        kinds: dict[str, tuple[str, dict[str, None]]] = {}
        for record in records:
            for name in names:
                if reason := record["parameters"][name].details.get(key):
                    _, columns = kinds.setdefault(re.sub(r"(about 2\^)?\d[\d,.]*|s\b", "", reason), (reason, {}))
                    columns[name] = None
        yield from (Line(title, phrase(f"{', '.join(columns)}: {reason}")) for reason, columns in kinds.values())


def as_csv(rows: Sequence[Row]) -> str:
    """A line for each class: its settings, the value of each parameter or a blank, and then the bounds of each."""
    names = list(rows[0].answers)
    keys = list(dict.fromkeys(key for row in rows for key in row.case.settings))
    head = ["class", *(f"{key}_setting" if key in ("class", *names) else key for key in keys), *names]
    lines = [list(map(name_cell, head + [f"{name}_{side}" for name in names for side in ("lower", "upper")]))]
    for row in rows:
        answers = row.answers.values()
        line = [name_cell(row.case.name), *(_csv_cell(row.case.settings.get(key)) for key in keys)]
        line += ("undefined" if answer.bounds is None else _csv_cell(answer.value) for answer in answers)
        lines.append([*line, *(_csv_cell(bound) for answer in answers for bound in (answer.lower, answer.upper))])
    return "".join(",".join(line) + "\n" for line in lines)


def _csv_cell(value: Any) -> str:
    if value is None:
        return ""
    return show(value) if isinstance(value, Fraction) or type(value) is int else name_cell(setting_text(value))
