"""What every rule of proof is given: the question as typed data, and a record of what the check rests on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from verifier.checker.classes import Concepts, Everything
from verifier.checker.domain import Distribution, Domain, Sample, read_domain
from verifier.checker.errors import Rejected, require
from verifier.checker.limits import RECHECK_STEPS, tick, ticking
from verifier.checker.typed_json import Value, expect, keys_of, read_record, reader

FamilyReader = Callable[[str, Domain, "Audit"], Concepts]
THE_VALUE = ""
"""Among named values, the name of the one that a file calls `value`, or `lower` and `upper`."""


class Bounds(NamedTuple):
    """Two bounds on a value."""

    lower: Value
    upper: Value


@dataclass(frozen=True)
class AboutClass:
    """A question about one class. A kind that asks more extends it."""

    domain: Domain
    concepts: Concepts = field(metadata={"key": "class"})
    rows_of: dict[str, str] | None = field(default=None, kw_only=True)
    """By key of the question, where some rows are said to come from."""


@dataclass
class Audit:
    """The claims of a file, and what its check has rested on so far."""

    claims: dict[str, Bounds]
    read_family: FamilyReader
    worked_out: dict[str, None] = field(default_factory=dict)
    """Each thing that was worked out again, and not checked from evidence, once and in order."""
    not_shown: dict[str, None] = field(default_factory=dict)
    theorems: dict[str, None] = field(default_factory=dict)
    """Each inequality between parameters that a bound rests on."""
    refutations: list[tuple[str, Sequence[Sequence[int]], Sequence[str]]] = field(default_factory=list)
    """The name, the clauses and the proof of each."""
    kinds: set[str] = field(default_factory=set)
    """Those whose rules the file's own rule has called on."""
    steps: int = 0

    def work_out(self, what: str, steps: int) -> None:
        """Call this before any work that can outgrow the file. A step is about one operation in Python."""
        self.worked_out[what] = None
        self.steps += steps
        tick()
        RECHECK_STEPS.check(self.steps, f"working out {what}")

    def does_not_show(self, what: str) -> None:
        self.not_shown[what] = None

    def read_question(self, shape: Any, raw: Any) -> Any:
        """The question as this dataclass, with classes, samples and distributions read on its one domain."""
        for key in expect(dict, raw).keys() - {key.name for key in keys_of(shape)}:
            raise Rejected(f"{key!r:.40} is no part of a question of this kind")  # it would seem certified
        domain = read_domain(raw["domain"]) if "domain" in raw else Domain(points=())
        families: dict[str, Concepts] = {}

        def read_class(written: Any) -> Concepts:
            if written == "all" or not isinstance(written, str):
                require(domain.size is not None, "a listed class needs finitely many words")
                if written == "all":
                    return Everything(domain, ())
                if not expect(list, written):  # then the size of the file does not bound the points
                    RECHECK_STEPS.check(1000 * domain.width, "an empty class on so many points")
                return Concepts(domain, list(map(domain.table, ticking(written))))
            if written not in families:
                families[written] = self.read_family(written, domain, self)
            return families[written]

        special = {
            Domain: read_domain,
            Concepts: read_class,
            Sample: domain.sample,
            Distribution: lambda shares: domain.distribution(reader(dict[str, Fraction])(shares)),
        }
        question = read_record(shape, raw, special)
        for key, source in (getattr(question, "rows_of", None) or {}).items():
            self.does_not_show(f"that the rows given as {key} are those of {source}")
        return question
