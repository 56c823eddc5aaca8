"""What is known of one class of a table at one moment."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from verifier.conjectures import spans
from verifier.conjectures.claims import Outcome, parse
from verifier.conjectures.spans import Span
from verifier.formats.series import Case
from verifier.model.numbers import Value
from verifier.quantities.profile import is_blank
from verifier.questions.answer import Answer


@dataclass(frozen=True)
class Row:
    """A class, with an answer for each parameter."""

    case: Case
    answers: Mapping[str, Answer]
    is_listed: bool = False

    @property
    def size(self) -> Value:
        """The number of concepts, or a lower bound until the class is listed."""
        return self.answers["size"].result.lower.value

    def outcome(self, claim: str) -> Outcome:
        """How the claim fares on the class. A name is the parameter if the row has one, and otherwise the setting."""
        expression = parse(claim)
        return expression.decide({name: self._span(name) for name in sorted(expression.names)})

    def _span(self, name: str) -> Span | None:
        if name not in self.answers:
            return spans.point(Fraction(self.case.settings[name]))
        answer = self.answers[name]
        if answer.bounds is None or answer.lower == math.inf:  # a claim's arithmetic is on finite numbers
            return None
        return Span(answer.result.lower.value, answer.result.upper.value, doubtful=is_blank(answer))


def series_in(rows: tuple[Row, ...]) -> list[list[Row]]:
    """The rows, with those that differ only in their ranged setting together."""
    groups: dict[tuple[str, str | int], list[Row]] = {}
    for place, row in enumerate(rows):
        groups.setdefault((row.case.series, row.case.ranged or place), []).append(row)
    return list(groups.values())
