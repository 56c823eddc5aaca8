"""What statements and instances are, and how one is tried on the other."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, TypeVar

from verifier.evolution.hashing import HashFamily
from verifier.evolution.landscape import Landscape
from verifier.families.base import ConceptClass
from verifier.families.named_languages import NamedLanguages
from verifier.model.bounds import Verdict
from verifier.model.data import Json
from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.model.run import tick

Derived = TypeVar("Derived")
ErratumKind = Literal["gap", "unstated convention", "misprint"]


@dataclass(eq=False)
class Instance:
    """A key that the file leaves out is None."""

    name: str
    place: str
    """The file and the position in it, for messages."""
    folder: Path
    statements: frozenset[str] | None = None
    thorough: bool = False
    concepts: ConceptClass | None = None
    hypotheses: ConceptClass | None = None
    basis: ConceptClass | None = None
    distributions: tuple[Distribution, ...] | None = None
    languages: NamedLanguages | None = None
    n: tuple[int, ...] | None = None
    q: Fraction | None = None
    epsilons: tuple[Fraction, ...] | None = None
    variables: tuple[int, ...] | None = None
    learner: str | None = None
    landscape: Landscape | None = None
    hashes: tuple[HashFamily, ...] | None = None
    light_points: int | None = None
    _derived: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    def derive(self, make: Callable[..., Derived], *arguments: Hashable) -> Derived:
        """`make(self, *arguments)`, made once, so that statements share their work."""
        key = make, arguments
        if key not in self._derived:
            self._derived[key] = make(self, *arguments)
        derived: Derived = self._derived[key]
        return derived


@dataclass(frozen=True)
class Witness:
    """A case that fails, with what is needed to see why."""

    failure: str
    """One clause that says what went wrong."""
    details: Mapping[str, Any] = field(default_factory=dict)


Cases = Iterator[Witness | None]
"""What a check yields: None for each case that passes, and a witness for one that fails."""


@dataclass(frozen=True)
class Options:
    """What a user chooses for every check: the literal text or the repaired one, and the seed."""

    as_printed: bool = False
    seed: int = 0


@dataclass(frozen=True)
class Erratum:
    """Where the printed text fails. It is shown only beside a witness."""

    kind: ErratumKind
    as_printed: str
    repair: str


@dataclass(frozen=True)
class Statement:
    """A statement of a paper, with its check and the instances that it applies to."""

    id: str
    checked: str
    """The finite content, in a line."""
    check: Callable[[Instance, Options], Cases]
    applies: Callable[[Instance], bool]
    asymptotic: bool = False
    erratum: Erratum | None = None
    """Only a statement that has one is ever checked as printed."""
    unmet_premise: str | None = None
    """What the statement assumes and no instance can offer, with what is run in its place."""
    shares: str | None = None
    """Names what it derives in common with other statements. One worker takes all of those, so it is derived once."""

    def covers(self, instance: Instance) -> bool:
        return (instance.statements is None or self.id in instance.statements) and self.applies(instance)


@dataclass(frozen=True)
class Finding:
    """How a statement has fared so far, in how many cases on how many instances."""

    statement: Statement
    verdict: Verdict = "unknown"
    cases: int = 0
    instances: int = 0
    witness: Json | None = None
    reason: str | None = "it was stopped before the end"
    """Why the verdict is unknown."""

    def to_data(self) -> Json:
        return {
            "id": self.statement.id,
            "verdict": self.verdict,
            "cases": self.cases,
            "instances": self.instances,
            "checked": self.statement.checked,
            "asymptotic": self.statement.asymptotic,
            "unmet_premise": self.statement.unmet_premise,
            "reason": self.reason,
            "witness": self.witness,
        }


def examine(statement: Statement, instances: Iterable[Instance], options: Options) -> Iterator[Finding]:
    """The result after each instance, up to the first witness. Only the last can be other than unknown."""
    erratum = statement.erratum if options.as_printed else None
    options = replace(options, as_printed=erratum is not None)
    cases = tried = 0
    for instance in filter(statement.covers, instances):
        tried += 1
        try:
            for witness in statement.check(instance, options):
                tick()
                cases += 1
                if witness is not None:
                    shown = {"failure": witness.failure, "instance": instance.name, **witness.details}
                    yield Finding(statement, "refuted", cases, tried, shown | (vars(erratum) if erratum else {}), None)
                    return
        except BadInput as error:
            raise type(error)(f"{instance.place}: {statement.id}: {error}") from None
        yield Finding(statement, cases=cases, instances=tried)
    if cases:
        yield Finding(statement, "holds", cases, tried, reason=None)
    else:
        reason = "its instances hold no case of it" if tried else "it applies to no instance"
        yield Finding(statement, instances=tried, reason=reason)
