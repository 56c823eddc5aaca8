"""A family as the checker sees it: its members, their labels, and its concepts as rows."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from verifier.certificates.trust import trusted
from verifier.checker import domain as checked
from verifier.checker.audit import Audit
from verifier.checker.classes import Concepts, Function
from verifier.checker.errors import Rejected, needed, require
from verifier.checker.rows import Rows
from verifier.families.base import ConceptClass, Representation
from verifier.families.registry import FAMILIES
from verifier.families.settings import Settings
from verifier.formats.question import NOTATIONS
from verifier.model import bits
from verifier.model.domain import Cube, Domain, Points, Words
from verifier.model.limits import TABLE_POINTS
from verifier.model.matrix import Matrix
from verifier.model.numbers import Value
from verifier.model.run import ticking
from verifier.model.sample import Sample
from verifier.symmetry.cube import Invariance

if TYPE_CHECKING:
    from verifier.checker.evidence.samples import Census, SmallestEvidence
    from verifier.checker.evidence.thresholds import Substitution


def named_family(text: str, domain: checked.Domain, audit: Audit) -> Family:
    """The family with this class string, which must be on this very domain."""
    name, _, body = text.partition(":")
    if name in NOTATIONS:
        from verifier.formats.strings import LITERALS

        return Family(domain, trusted(LITERALS[name])(body, model_domain(domain)), audit)
    require(name in FAMILIES, f"{text!r:.40} is not a class string that a certificate may hold")
    return Family(domain, _with_settings(FAMILIES[name], body, domain), audit)


@trusted
def _with_settings(family: type[ConceptClass], body: str, domain: checked.Domain) -> ConceptClass:
    pairs = [setting.partition("=")[::2] for setting in body.split(",") if body]
    require(len(dict(pairs)) == len(pairs), "a class string has one setting twice")
    found = family.from_settings(settings := Settings(family.name, dict(pairs), model_domain(domain)))
    settings.finish()
    return found


@trusted
def model_domain(domain: checked.Domain) -> Domain:
    """The same domain, as the families have it. Its points are in the same order."""
    if domain.n is not None:
        from verifier.formats.variables import is_variable_name

        require(all(map(is_variable_name, domain.variables or ())), "a variable cannot have that name")
        return Cube(domain.n, domain.variables or ())
    return Words(domain.letters, domain.length) if domain.letters else Points(domain.points or ())


def model_sample(literals: checked.Sample) -> Sample:
    """The same sample, as the families have it."""
    return Sample((abs(literal) - 1, literal > 0) for literal in literals)


class Member(Function):
    """A function in a family's notation."""

    def __init__(self, representation: Representation, family: ConceptClass, audit: Audit) -> None:
        self.representation, self._family, self._audit = representation, family, audit
        self.size = family.size_of(representation)

    @cached_property
    @trusted
    def table(self) -> int:  # type: ignore[override]
        return self.representation.table(self._family.domain)

    @trusted
    def label(self, point: int) -> bool:
        return self.representation.label(point)

    @trusted
    def fits(self, sample: checked.Sample) -> bool:
        return super().fits(sample)

    @trusted
    def equals(self, other: Function) -> bool:
        domain = self._family.domain
        if not isinstance(other, Member) or (domain.size is not None and domain.size <= TABLE_POINTS.value):
            return super().equals(other)
        from verifier.families.comparison import first_difference

        if isinstance(domain, Cube):
            self._audit.work_out("the decision diagrams of two functions", 0)
        return first_difference(self.representation, other.representation, domain) is None

    def names_only(self, inputs: Collection[int]) -> bool:
        from verifier.families.written import named_inputs

        named = trusted(named_inputs)(self.representation)
        return named is not None and named <= set(inputs)

    def least_sum_by_diagram(self, weights: Sequence[tuple[int, int]]) -> int | None:
        from verifier.certificates.halfspaces import least_sum_by_diagram

        return least_sum_by_diagram(self.representation, weights, self._audit)


class Family(Concepts):
    """A class that is given by its class string."""

    def __init__(self, domain: checked.Domain, family: ConceptClass, audit: Audit) -> None:
        wanted = model_domain(domain)
        if isinstance(wanted, Words) and family.only_member and family.domain == wanted.cut(None):
            family = replace(family, domain=wanted)  # an automaton, on the words up to a length
        require(family.domain == wanted, f"the class is on {family.domain}, and not on the domain given")
        self.domain, self.family, self._audit = domain, family, audit
        self.is_everything = family.holds_every_function

    @cached_property
    def rows(self) -> Rows:
        return self.fitting(())

    @property
    def in_order(self) -> Rows:
        listed = _PackedRows(self._listed(()))
        require(sorted(listed.tables) == sorted(self.rows.tables), "the family's listing differs from its definition")
        return listed

    def fitting(self, sample: checked.Sample) -> Rows:
        width = self.domain.width
        if member := self.only_member():
            return Rows([member.table] if member.fits(sample) else [], width)
        if self._defined is not None:
            return self._defined.fitting(sample)
        return _PackedRows(self._listed(sample))

    @cached_property
    def _defined(self) -> Concepts | None:
        from verifier.certificates.definitions import by_definition

        tables = trusted(by_definition)(self.family)
        return None if tables is None else Concepts(self.domain, sorted(tables))

    @trusted
    def _listed(self, sample: checked.Sample) -> Matrix:
        self._audit.does_not_show(f"that the family's own listing of {self.family} has its concepts and no others")
        return self.family.listing(model_sample(sample)).matrix

    @trusted
    def member(self, raw: Any) -> Member:
        return Member(self.family.from_data(raw), self.family, self._audit)

    def only_member(self) -> Member | None:
        return None if self.family.only_member is None else Member(self.family.only_member, self.family, self._audit)

    def least_size(
        self, sample: checked.Sample, language: Function | None, evidence: SmallestEvidence, audit: Audit
    ) -> Value:
        from verifier.certificates.sizes import fewest_states, least_size

        lower = least_size(self.family, model_sample(sample), evidence, audit)
        if language is None:
            return lower
        automaton = needed(language if isinstance(language, Member) else None, "language").representation
        return max(lower, fewest_states(self.family, automaton, audit))

    def count(self, sample: checked.Sample, evidence: Census) -> tuple[Value, Value]:
        from verifier.certificates.counting import most_fitting

        if evidence.by == "listing":
            self._audit.work_out("the concepts that fit", 0)
            return (len(self._listed(sample) if self.domain.size is None else self.fitting(sample)),) * 2
        if evidence.by == "formula":
            self._audit.does_not_show(f"that the family's own way to count {self.family} is right")
            return (needed(trusted(self.family.count)(model_sample(sample)), "a formula for this count"),) * 2
        members = list(map(self.member, evidence.members or ()))
        require(all(member.fits(sample) for member in members), "a member of the census does not fit the sample")
        points = list(map(self.domain.point, evidence.points or ()))
        patterns = dict.fromkeys(tuple(map(member.label, points)) for member in ticking(members))
        return len(patterns), most_fitting(self.family, model_sample(sample), points, patterns, evidence, self._audit)

    def require_sorted_halfspaces(self, functions: Sequence[Function]) -> None:
        from verifier.certificates.halfspaces import orbit_without_vote

        members = [function for function in functions if isinstance(function, Member)]
        voted = {member.table: member.representation for member in members}
        if missing := orbit_without_vote(self.family, voted, self._audit):
            raise Rejected(f"no vote covers the concept {missing!s:.200}")

    @trusted
    def require_hardest_halfspaces(self, functions: Sequence[Function]) -> None:
        self._require_among(self.family.hardest_halfspaces(), functions, "hardest halfspaces")
        self._audit.does_not_show(
            f"the family's own argument that no member of {self.family} is harder than those named"
        )

    @trusted
    def require_orbits(self, functions: Sequence[Function]) -> Iterable[Substitution]:
        from verifier.checker.evidence.thresholds import Substitution

        symmetries = self.family.symmetries
        require(Invariance.EXCHANGING_THE_CONSTANT not in symmetries, "these orbits need the cover by sorted weights")
        self._require_among(self.family.one_per_orbit(), functions, "orbits")
        self._audit.does_not_show(f"that the family's own list of the orbits of {self.family} leaves none out")
        return [Substitution(move.variables, move.negate) for move in symmetries.generators(self.domain.n or 0)]

    def _require_among(self, named: Iterable[Representation] | None, functions: Sequence[Function], what: str) -> None:
        if named is None:
            raise Rejected(f"{self.family} has no list of its {what}")
        voted = {str(function.representation) for function in functions if isinstance(function, Member)}
        for member in ticking(named):
            require(str(member) in voted, f"no vote covers the concept {member!s:.200}")


class _PackedRows(Rows):
    """The same as `Rows`, for a listing that may be too large to hold as ints or as text."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix, self.width = matrix, matrix.width

    def __len__(self) -> int:
        return len(self._matrix)

    @cached_property
    def tables(self) -> list[int]:  # type: ignore[override]
        return self._matrix.rows[:, 0].tolist() if self.width <= 64 else self._matrix.tables()

    @cached_property
    def columns(self) -> list[int]:
        if len(self) < 2**10:
            return super().columns
        return [bits.table_of(self._matrix.column(point)) for point in ticking(range(self.width))]

    @property
    @trusted
    def ones(self) -> list[int]:
        counts: list[int] = self._matrix.ones().tolist()
        return counts
