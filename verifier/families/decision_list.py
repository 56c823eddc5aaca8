"""Decision lists: the first rule whose term holds gives the label. Size is the number of rules.

The final default is not a rule, so the constants have size 0. A term has at most `width` literals.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from math import comb
from typing import Any

from verifier.encodings.formula import Assignment, Formula, constant
from verifier.encodings.points import OpenPoint
from verifier.families import data, terms
from verifier.families.base import CanonicalEncoder, ConceptClass, CubeEncoding, Listing, Ranking, Representation
from verifier.families.closure import afford, closure
from verifier.families.rule_counting import RuleSequences
from verifier.families.terms import Term, UnknownTerm
from verifier.families.urns import REPRESENTATIONS
from verifier.model import bits
from verifier.model.domain import Cube, Domain
from verifier.model.run import ticking
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance

Rule = tuple[Term, bool]
_MOST_DRAWN_RULES = 100


@dataclass(frozen=True, repr=False)
class DecisionList(Representation):
    """The label of the first rule whose term is true, or else the default."""

    domain: Cube
    rules: tuple[Rule, ...]
    default: bool

    @property
    def size(self) -> int:
        return len(self.rules)

    def label(self, point: int) -> bool:
        self.domain.check(point)
        return next((label for term, label in self.rules if terms.holds(term, self.domain, point)), self.default)

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        table = ((1 << domain.width) - 1) * self.default
        for term, label in reversed(self.rules):
            if label or len(term) != 1:
                covered = terms.term_table(term, self.domain)
                table = table | covered if label else table & ~covered
            else:  # several times as fast
                table &= terms.term_table((-term[0],), self.domain)
        return table

    def label_at(self, point: OpenPoint) -> int:
        output = constant(self.default)
        for term, label in reversed(self.rules):
            output = point.gates.choose(point.satisfies(term), constant(label), output)
        return output

    def to_data(self) -> Any:
        return {"rules": [[list(term), int(label)] for term, label in self.rules], "default": int(self.default)}

    def __str__(self) -> str:
        rules = "".join(f"if {terms.term_text(term)} then {label:d} else " for term, label in self.rules)
        return terms.formula_literal(self.domain, f"{rules}{self.default:d}")


@dataclass(frozen=True)
class DecisionLists(ConceptClass):
    """The decision lists of at most `length` rules, whose terms have at most `width` literals."""

    domain: Cube
    length: int | None = None
    width: int = 1

    name = "decision-list"
    measure = "rules"
    size_field = "length"

    @property
    def symmetries(self) -> Invariance:
        return Invariance.NPN

    @property
    def contained_in(self) -> dict[str, int | None]:
        return {"decision-list": self.width}

    def hardest_halfspaces(self) -> list[Representation] | None:
        """The longest list of literals whose labels alternate.

        `margins.lists` solves a list from its last rule up, with two totals a and b. They start at 1 and 1, and each
        further rule adds one to the other, according to its label. The weight is 2 max(a, b) - 1, and the margin is 1
        over that. By induction, after k rules the two are at most the Fibonacci numbers F(k) and F(k + 1), and
        alternating labels reach both.
        """
        if self.width != 1:
            return None
        length = self.enough_size()
        return [DecisionList(self.domain, tuple(((v,), (length - v) % 2 == 0) for v in range(1, length + 1)), False)]

    def enough_size(self, sample: Sample | None = None) -> int:
        # In a shortest list each rule has its own term and decides some point. A second literal of one variable
        # would decide all the points left, as the default can.
        n = self.domain.n
        points = self.domain.size if sample is None else len(sample)
        return self.within_bound(points, n if self.width == 1 else terms.count_terms(n, self.width) - 1)

    def count(self, sample: Sample) -> int | None:
        if self.width >= self.domain.n and self.length is None:
            return 1 << self.domain.width - len(sample)
        return None if sample or self.width != 1 else _count_lists_of_literals(self.domain.n, self.enough_size())

    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        cube, words = self.domain, bits.words_for(self.domain.width)
        rule_count = 2 * terms.count_terms(cube.n, self.width)
        afford(self, work=rule_count * (words + 100), words=2 * rule_count * words)
        rules = [(term, label) for term in terms.all_terms(cube.n, self.width) if term for label in (True, False)]
        covered = bits.from_tables((terms.term_table(term, cube) for term, _ in rules), cube.width)
        written = covered.copy()
        written[1::2] = 0
        return closure(
            self,
            cube,
            bits.from_tables([0, (1 << cube.width) - 1], cube.width),
            len(rules),
            lambda rows, moves: rows & ~covered[moves] | written[moves],
            self.enough_size(),
            lambda seed, moves: DecisionList(cube, tuple(rules[move] for move in reversed(moves)), bool(seed)),
        ).agreeing(sample)

    def _sequences(self, sample: Sample) -> RuleSequences:
        return RuleSequences(self.domain, RuleSequences.pool(self.domain, self.width), sample, self.enough_size())

    def _tidied(self, rules: list[Rule], default: bool) -> DecisionList:
        """The list without the rules that plainly do nothing. With single literals, it is then a shortest one."""
        kept: dict[Term, bool] = {}
        for term, label in rules:
            if len(term) == 1 and (-term[0],) in kept:  # it holds at every point that gets this far
                default = label
                break
            kept.setdefault(term, label)
        needed = [*kept.items()]
        while needed and needed[-1][1] == default:
            needed.pop()
        return DecisionList(self.domain, tuple(needed), default)

    def urn(self, sample: Sample) -> Ranking | None:
        if not 0 < self.enough_size() <= _MOST_DRAWN_RULES:
            return None
        sequences = self._sequences(sample)
        return Ranking(sequences.size, lambda rank: self._tidied(*sequences.sequence(rank)), False, REPRESENTATIONS)

    @property
    def construct_decides(self) -> bool:
        return self.width == 1 and (self.length is None or self.length >= self.domain.n)

    def construct(self, sample: Sample) -> Representation | None:
        found = self._sequences(sample).greedy() if self.construct_decides else None
        return found and self._tidied(*found)

    def encode(self, formula: Formula, sample: Sample | None = None) -> CubeEncoding:
        return _Encoding(formula, self, self.enough_size(sample))

    @property
    def canonical_encoder(self) -> CanonicalEncoder | None:
        from verifier.families.canonical.lists import Runs

        return (lambda formula: Runs(formula, self.domain, self.enough_size())) if self.width == 1 else None

    def from_data(self, raw: Any) -> Representation:
        pairs = (data.items(rule, 2) for rule in data.items(data.field(raw, "rules")))
        rules = tuple((terms.read_term(term, self.domain.n, self.width), data.flag(label)) for term, label in pairs)
        data.at_most(len(rules), self.length, self.measure)
        return DecisionList(self.domain, rules, data.flag(data.field(raw, "default")))


def _count_lists_of_literals(n: int, length: int) -> int:
    """The functions of n variables that have a list of at most so many rules, each on one literal.

    One that depends on k variables takes k rules. For k ≥ 2 it has one list up to the order within each run of equal
    labels, if the last run is made to hold two rules or more. So it is given by an ordered partition of its variables
    whose last block is no singleton, a sign for each variable, and the first label.
    """
    total = 2 + (2 * n if length else 0)
    partitions = [0, 1]  # the ordered partitions of the k variables, by their number of blocks
    for k in ticking(range(2, length + 1)):
        ending_in_a_singleton = k * sum(partitions)
        partitions = [0, *(blocks * sum(pair) for blocks, pair in enumerate(pairwise([*partitions, 0]), 1))]
        total += comb(n, k) * (sum(partitions) - ending_in_a_singleton) << k + 1
    return total


class _Encoding(CubeEncoding):
    """The first empty term acts as the default."""

    def __init__(self, formula: Formula, family: DecisionLists, size: int) -> None:
        super().__init__(formula, family.domain)
        formula.reserve(size * 8 * family.domain.n)
        self._rules = [(UnknownTerm(formula, family.domain.n, family.width), formula.variable()) for _ in range(size)]
        self._default = formula.variable()
        if formula.break_symmetry:
            for (term, _), (next_term, _) in pairwise(self._rules):
                formula.add(formula.any_of(term.choices), -formula.any_of(next_term.choices))

    def output(self, inputs: list[int]) -> int:
        output = self._default
        for term, label in reversed(self._rules):
            output = self.formula.choose(term.holds(inputs), label, output)
        return output

    def decode(self, assignment: Assignment) -> Representation:
        rules: list[Rule] = []
        default = assignment(self._default)
        for unknown, label in self._rules:
            if not (term := unknown.decode(assignment)):
                default = assignment(label)
                break
            rules.append((term, assignment(label)))
        while rules and rules[-1][1] == default:
            rules.pop()
        return DecisionList(self.domain, tuple(rules), default)
