"""The one answer type."""

from __future__ import annotations

import math
import re
from collections import deque
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NoReturn

from verifier.model.bounds import Bound, Estimate, Ground, Result, Verdict
from verifier.model.certificate import Certificate
from verifier.model.data import FrozenMap, Json, plain
from verifier.model.numbers import Value
from verifier.model.run import current_run
from verifier.present.escaping import printable
from verifier.present.parts import Claim, Line, Notation, Part, Report, phrase
from verifier.present.text import as_text
from verifier.present.wording import is_huge, shortened
from verifier.questions.question import Question

_GROUNDS_IN_WORDS = {
    Ground.SOLVER: "a solver's answer, which was not rechecked",
    Ground.WITNESS: "a witness checked in exact arithmetic",
}


@dataclass(frozen=True, repr=False, eq=False)
class Answer:
    """Two proved bounds on a number, or a verdict, with the witnesses in `details`.

    Each detail is also an attribute: `answer.representation`.

    >>> import verifier
    >>> answer = verifier.queries("singletons:points=3")
    >>> answer.status, answer.lower, answer.upper, answer.counterexamples
    ('exact', Fraction(3, 1), Fraction(3, 1), 2)
    """

    asked: Question[Any]
    result: Result[Any]
    summary: str
    details: Mapping[str, Any] = field(default_factory=dict)
    question: Mapping[str, str] = field(default_factory=dict)
    """What was asked, as text."""
    conventions: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "details", FrozenMap(self.details))
        object.__setattr__(self, "question", FrozenMap(self.question))

    @property
    def bounds(self) -> tuple[Bound, Bound] | None:
        """With what each rests on. None where the answer is no number."""
        return (self.result.lower, self.result.upper) if self.result.has_value else None

    @property
    def lower(self) -> Value | None:
        return self.bounds[0].value if self.bounds else None

    @property
    def upper(self) -> Value | None:
        return self.bounds[1].value if self.bounds else None

    @property
    def verdict(self) -> Verdict | None:
        return self.result.verdict

    @property
    def estimate(self) -> Estimate | None:
        return self.result.estimate

    @property
    def no(self) -> bool:
        """Whether nothing is consistent, the target is outside the class, or the evidence is rejected."""
        return self.result.no

    @property
    def status(self) -> Literal["exact", "bounds", "estimate"]:
        if self.estimate:
            return "estimate"
        return "exact" if self.lower == self.upper and self.verdict != "unknown" else "bounds"

    @property
    def value(self) -> Value | None:
        """None unless the bounds meet or an estimate was asked for."""
        if self.estimate:
            return self.estimate.value
        return self.lower if self.status == "exact" else None

    def proof(self) -> Certificate[Any] | None:
        """The strongest certificate for this answer, unchecked, or None. It can cost more than the answer did."""
        proofs = deque(copy(self.asked).prove(self.result.as_searched, current_run()), maxlen=1)
        return proofs.pop() if proofs else None

    def noting(self, **details: object) -> Answer:
        """The same answer with these details too."""
        return replace(self, details={**self.details, **details})

    def brief(self) -> Answer:
        """The same answer without the details that can be large."""
        kept = {key: part for key, part in self.details.items() if isinstance(part, bool | str | None)}
        return replace(self, details=kept | {key: _brief(self.details[key]) for key in self.asked.essential})

    def to_json(self) -> Json:
        """The object that `--json` prints."""
        data: Json = {"status": self.status, "value": self.value, "lower": self.lower, "upper": self.upper}
        if self.estimate:
            data |= {"tolerance": self.estimate.tolerance, "confidence": self.estimate.confidence}
        if self.verdict:
            data["verdict"] = self.verdict
        data |= {"summary": self.summary, **self.details, "question": self.question}
        if self.bounds:
            data["rests_on"] = {"lower": self.bounds[0].ground, "upper": self.bounds[1].ground}
        return {key: plain(item) for key, item in (data | {"conventions": self.conventions}).items()}

    @property
    def class_name(self) -> str:
        """The class for a caption or a title, without the note on how it was read. Empty if there is none."""
        return re.sub(r" \(\d+ concepts? on [^()]*\)$", "", str(self.question.get("class") or ""))

    def report(self) -> Report:
        """What people see, before it becomes text, LaTeX or HTML."""
        parts: list[Part] = [*self._huge_numbers(), *self.asked.layout(self.details)]
        parts.sort(key=lambda part: not (isinstance(part, Line) and part.title == "stopped"))  # it explains the rest
        claim = self.question.get("claim") or self.question.get("condition") or ""
        named = self.class_name
        subject = Notation(printable(shortened(named))) if named else Claim(printable(shortened(claim)))
        return Report(printable(self.summary), parts, list(self._footing()), subject)

    def _huge_numbers(self) -> Iterator[Line]:
        """The exact value, where the sentence has only its first digits."""
        if self.status == "exact" and self.value is not None and is_huge(self.value):
            yield Line("exact value", phrase(self.value))

    def _grounds(self) -> str:
        """What the bounds rest on, without those that hold of any class and so rest on nothing."""
        if self.bounds is None or self.status == "estimate":
            return ""
        said = {
            side: _GROUNDS_IN_WORDS.get(bound.ground, bound.ground)
            for side, bound, trivial in zip(("lower", "upper"), self.bounds, (0, math.inf), strict=True)
            if bound.ground is not Ground.DEFINITION and (self.status == "exact" or bound.value != trivial)
        }
        if len(said) == 2 and said["lower"] == said["upper"]:
            return str(said["lower"])
        return "; ".join(f"{ground} ({side} bound)" for side, ground in said.items())

    def _footing(self) -> Iterator[Line]:
        if self.question:
            yield Line("question", phrase(self.question))
        if grounds := self._grounds():
            yield Line("rests on", phrase(grounds))
        if self.conventions:
            yield Line("conventions", phrase("; ".join(self.conventions)))

    def __getattr__(self, name: str) -> Any:
        details = self.__dict__.get("details", {})
        if name not in details:
            raise AttributeError(f"this answer has no {name!r}; its details are {', '.join(details) or 'none'}")
        return details[name]

    def __eq__(self, other: object) -> bool:
        """Answers are equal if they say the same."""
        return isinstance(other, Answer) and self.to_json() == other.to_json()

    def __bool__(self) -> NoReturn:
        raise TypeError("an answer may be undecided, so it is neither true nor false: read .status, .value or .verdict")

    def __repr__(self) -> str:
        return f"<Answer: {self.summary}>"

    def __str__(self) -> str:
        """The text that the command prints."""
        return as_text(self.report())

    def _repr_html_(self) -> str:
        from verifier.present.html import as_html

        return as_html(self.report())


def _brief(detail: Any) -> Any:
    if isinstance(detail, Mapping):
        return {key: _brief(part) for key, part in detail.items()}
    if isinstance(detail, tuple) and detail and isinstance(detail[0], Mapping):
        return tuple(map(_brief, detail))
    return detail.brief() if isinstance(detail, Answer) else detail
