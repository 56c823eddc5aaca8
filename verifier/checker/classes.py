"""Classes of concepts: those that a file lists, `all`, and what a family must tell the checker in their place."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from verifier.checker.domain import Domain, Sample
from verifier.checker.errors import Rejected, require
from verifier.checker.limits import RECHECK_STEPS, ticking
from verifier.checker.rows import Rows

if TYPE_CHECKING:
    from verifier.checker.audit import Audit
    from verifier.checker.evidence.samples import Census, SmallestEvidence
    from verifier.checker.evidence.thresholds import Substitution
    from verifier.checker.typed_json import Value


class Function:
    """A member of a class. In a family it also has a size, and may need no table."""

    size = 0

    def __init__(self, table: int) -> None:
        self.table = table

    def label(self, point: int) -> bool:
        return bool(self.table >> point & 1)

    def fits(self, sample: Sample) -> bool:
        return all(self.label(abs(literal) - 1) == (literal > 0) for literal in ticking(sample))

    def equals(self, other: Function) -> bool:
        return self.table == other.table

    def names_only(self, inputs: Collection[int]) -> bool:
        """Whether it is written as a formula with no other variables."""
        return False

    def least_sum_by_diagram(self, weights: Sequence[tuple[int, int]]) -> int | None:
        """The least f(x)·Σ w·φ(x) for pairs (φ, w) on the default basis, if its form gives that with no table."""
        return None


class Concepts:
    """A class that is listed. A family overrides the methods, and only then is more than this checker trusted."""

    is_everything = False

    def __init__(self, domain: Domain, tables: Iterable[int]) -> None:
        self.domain, self._tables = domain, tables

    @cached_property
    def rows(self) -> Rows:
        """Each concept once."""
        return Rows(dict.fromkeys(self._tables), self.domain.width)

    @property
    def in_order(self) -> Rows:
        """The same, in the order by which a learner breaks ties."""
        return self.rows

    def fitting(self, sample: Sample) -> Rows:
        """Each concept that fits the sample, once."""
        chosen = format(self.rows.fitting(sample), "b")[::-1]
        return Rows((row for row, bit in zip(self.rows.tables, chosen, strict=False) if bit == "1"), self.domain.width)

    def includes(self, tables: Iterable[int]) -> bool:
        return self.is_everything or all(table in self.rows for table in tables)

    def some_has(self, literals: Collection[int]) -> bool:
        """Whether one concept has all these labels."""
        if self.is_everything:
            return len(set(map(abs, literals))) == len(set(literals))
        return self.rows.fitting(literals) != 0

    def member(self, raw: Any) -> Function:
        """The member that the evidence writes, once it is seen to be one."""
        require(self.includes([table := self.domain.table(raw)]), "the table is not a row of the class")
        return Function(table)

    def only_member(self) -> Function | None:
        """The function, if the class is written as just one."""
        return Function(self.rows.tables[0]) if not self.is_everything and len(self.rows) == 1 else None

    def least_size(self, sample: Sample, language: Function | None, evidence: SmallestEvidence, audit: Audit) -> Value:
        """A lower bound on the size of a member that fits the sample, and is the language if there is one."""
        return 0 if self.some_has(sample) else math.inf

    def count(self, sample: Sample, evidence: Census) -> tuple[Value, Value]:
        """Bounds on the number of concepts that fit the sample. Only a family needs evidence."""
        free = self.domain.width - len(sample)
        return (1 << free if self.is_everything else self.rows.fitting(sample).bit_count(),) * 2

    def require_sorted_halfspaces(self, functions: Sequence[Function]) -> None:
        """Raises `Rejected` unless permuting and negating weights takes these halfspaces to every concept."""
        raise Rejected("sorted weights cover only a threshold class on the default basis")

    def require_hardest_halfspaces(self, functions: Sequence[Function]) -> None:
        """Raises `Rejected` unless these include a least margin and a greatest weight on the default basis."""
        raise Rejected("only a family can name its hardest halfspaces")

    def require_orbits(self, functions: Sequence[Function]) -> Iterable[Substitution]:
        """Symmetries that lead from these functions to every concept. Raises `Rejected` if an orbit has none."""
        raise Rejected("only a family has a list of orbits")


class Everything(Concepts):
    """Every function on the domain."""

    is_everything = True

    @cached_property
    def rows(self) -> Rows:
        return self.fitting(())

    def fitting(self, sample: Sample) -> Rows:
        RECHECK_STEPS.check(self.domain.width << self.domain.width - len(sample), "listing every function")
        tables = [sum(1 << literal - 1 for literal in sample if literal > 0)]
        for point in ticking(set(range(self.domain.width)) - {abs(literal) - 1 for literal in sample}):
            tables += [table | 1 << point for table in tables]
        return Rows(tables, self.domain.width)
