"""The subclass of two or more concepts whose fingerprint value is least.

A subclass has value at most α exactly when there is a sample that fits no hypothesis, from each of whose labels at most
a share α of the subclass dissents. So the search goes through the minimal such samples, and for each an integer program
chooses the subclass. If a part of d labels fits no concept, some label has a share of 1/d against it, so few samples
need a look; and where the hypotheses are the class, one dissenter from each label reaches that share with no solver.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from verifier.dimensions.consistency import UnrealisableSample, UnrealisableSamples
from verifier.equivalence.adversaries import AngluinAdversary
from verifier.equivalence.game.board import Board
from verifier.equivalence.game.setting import GameQuestion
from verifier.families.tables import table_text
from verifier.model import bits
from verifier.model.bounds import ONE, ZERO, Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.errors import BadInput
from verifier.model.iterators import last
from verifier.model.literals import numbered
from verifier.model.matrix import Matrix
from verifier.model.numbers import counted, show
from verifier.model.run import Run
from verifier.model.sample import Sample
from verifier.present.parts import Details, Part, without
from verifier.questions import conventions


@dataclass(frozen=True)
class Subclass:
    """Some of the concepts, with their best share and the fingerprints that prove it."""

    members: int
    """A mask of rows."""
    value: Fraction
    literals: list[int]
    """Every hypothesis lacks one of them, and at most a share `value` of the members lack any given one."""


class WorstSubclass(GameQuestion[Subclass]):
    """The least best share over subclasses of two or more concepts: φ, on which Gavaldà 1994 bounds the queries."""

    title = "the best share in the worst subclass"
    rules = (conventions.COUNTING, conventions.HYPOTHESES)

    @property
    def unknown(self) -> Result[Subclass]:
        return Result(ZERO, ONE)

    def narrow(self, run: Run) -> Iterator[Result[Subclass]]:
        if len(self.matrix) < 2:
            yield Result.without_value(None, no=True)
            return
        lower = Bound(least_possible(self.game.board), Ground.ARGUMENT)
        for worst in harder_subclasses(self.game.board):
            yield Result(lower, Bound(worst.value, Ground.WITNESS), worst)
        yield Result(Bound(worst.value, Ground.EXHAUSTION), Bound(worst.value, Ground.WITNESS), worst)

    def adversary(self) -> AngluinAdversary:
        """The teacher that answers each query with a fingerprint for what is left of the worst subclass."""
        if len(self.matrix) < 2:
            raise BadInput("Angluin's adversary needs a class of two concepts or more")
        worst = last(harder_subclasses(self.game.board))
        return AngluinAdversary(self.matrix.take(bits.labels_of(worst.members, len(self.matrix))), worst.value)

    def prove(self, result: Result[Subclass], run: Run) -> Iterator[Certificate[object]]:
        from verifier.checker.evidence.learning import HardSubclass

        if result.no:
            from verifier.oracles.census import listed_count

            yield listed_count(self.concepts, self.sample, len(self.matrix))
        elif worst := result.found:
            members = tuple(map(self.row_text, bits.members(worst.members)))
            evidence = HardSubclass(members, tuple(numbered(literal ^ 1) for literal in worst.literals))
            question = self.stated(hypotheses=self.allowed, sample=self.sample)
            for lower in sorted({least_possible(self.game.board), result.lower.value}):
                yield Certificate("worst-subclass", question, lower, worst.value, evidence)

    def witnesses(self, result: Result[Subclass], run: Run) -> Iterator[Certificate[object]]:
        return islice(self.prove(result, run), 1)

    def headline(self, result: Result[Subclass]) -> str:
        if result.no:
            return "There are fewer than two concepts, so there is no subclass to judge."
        if (worst := result.found) is None:
            return super().headline(result)
        members = counted(worst.members.bit_count(), "concepts")
        if result.upper.value < worst.value:  # by an inequality
            return f"{super().headline(result)} The subclass shown, of {members}, reaches only {show(worst.value)}."
        return (
            f"{super().headline(result)} In the subclass shown, of {members}, every hypothesis has a point at which "
            f"it agrees with at most {show(worst.value)} of them."
        )

    def layout(self, details: Details) -> Iterator[Part]:
        return super().layout(without(details, "fingerprint_points"))  # an entry for every hypothesis

    def _fingerprint(self, literal: int) -> Json:
        return {"point": self.concepts.domain.name(literal >> 1), "label": ~literal & 1}

    def witness(self, result: Result[Subclass]) -> Json:
        if (worst := result.found) is None:
            return {}
        subclass = list(map(self.row_text, bits.members(worst.members)))
        return {"subclass": subclass, "fingerprints": list(map(self._fingerprint, worst.literals))}

    def details(self, result: Result[Subclass]) -> Json:
        if (worst := result.found) is None:
            return {"concepts": len(self.matrix)} if result.no else {}
        board, rows = self.game.board, bits.members(worst.members)
        having = [(worst.members & board.having[literal ^ 1]).bit_count() for literal in worst.literals]
        return {
            "subclass": list(map(self.listing.representation, rows)),
            "queries_forced": math.ceil(1 / worst.value) if worst.value else None,
            "concepts": len(self.matrix),
            "fingerprint_points": None if board.listed is None else _FingerprintPoints(board.listed, worst.literals),
            "fingerprints": [
                self._fingerprint(literal) | {"share": Fraction(count, len(rows))}
                for literal, count in zip(worst.literals, having, strict=True)
            ],
        }

    def echo(self, run: Run) -> dict[str, object]:
        return super().echo(run) | {"subclass": "worst"}


class _FingerprintPoints(Mapping[str, str]):
    """From the table of each hypothesis to the point of its fingerprint. Worked out only if it is read."""

    def __init__(self, hypotheses: Matrix, literals: list[int]) -> None:
        self._hypotheses, self._literals = hypotheses, literals

    @cached_property
    def _points(self) -> dict[str, str]:
        domain = self._hypotheses.domain
        return {
            table_text(table, domain.width): domain.name(
                next(literal >> 1 for literal in self._literals if table >> (literal >> 1) & 1 != literal & 1)
            )
            for table in self._hypotheses.tables()
        }

    def __getitem__(self, table: str) -> str:
        return self._points[table]

    def __iter__(self) -> Iterator[str]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._hypotheses)


def judge_subclass(board: Board, members: int) -> Subclass:
    """The subclass of the rows in the mask `members`, with its best share over the board's hypotheses."""
    size = members.bit_count()
    left = [(members & having).bit_count() for having in board.having]
    fitting, needed = board.hypotheses.everything, []
    for literal in sorted(range(len(left)), key=lambda literal: -left[literal]):
        if not fitting:
            break
        needed.append(literal)
        fitting = board.hypotheses.having(fitting, literal)
    value = Fraction(size - left[needed[-1]], size) if needed else Fraction(0)
    return Subclass(members, value, board.essential(board.hypotheses.everything, needed))


def least_possible(board: Board) -> Fraction:
    """A lower bound on the value of every subclass, with no search.

    A minimal sample that fits no concept has a point and a concept to each of its labels.
    """
    return Fraction(0) if board.unaskable else Fraction(1, max(2, min(len(board.concepts), board.concepts.width)))


def harder_subclasses(board: Board) -> Iterator[Subclass]:
    """Subclasses of falling value, down to the least. The board has two concepts or more."""
    yield (worst := judge_subclass(board, 0b11))
    if board.listed is None or worst.value == least_possible(board):
        return  # the majority vote has a share of 1/2
    useful, _ = board.options(board.everything)
    search = UnrealisableSamples(board.concepts, board.listed.take(bits.labels_of(useful, len(board.listed))))
    search.floor = math.floor(1 / worst.value)
    for refutation in search:
        members: int | None = _dissenters(board.concepts, refutation.part or refutation.sample)
        while members is not None:
            if members.bit_count() >= 2 and (found := judge_subclass(board, members)).value < worst.value:
                yield (worst := found)
                if worst.value == least_possible(board):
                    return
                search.floor = math.floor(1 / worst.value)
            members = _below(board.concepts, refutation, worst.value)


def _by_dissent(concepts: Matrix, sample: Sample) -> dict[tuple[bool, ...], list[int]]:
    """The rows, by the labels of the sample that they lack."""
    dissent = np.array([concepts.column(point) != label for point, label in sample.items()]).T
    kinds = defaultdict(list)
    for row, kind in enumerate(dissent.tolist()):
        kinds[tuple(kind)].append(row)
    return kinds


def _dissenters(concepts: Matrix, sample: Sample) -> int:
    """For each label, a concept that lacks it alone, where there is one."""
    return sum(1 << rows[0] for kind, rows in _by_dissent(concepts, sample).items() if sum(kind) == 1)


def _below(concepts: Matrix, refutation: UnrealisableSample, share: Fraction) -> int | None:
    """Two or more concepts, of which less than this share dissents from each label of the sample."""
    if refutation.size <= 1 / share:
        return None
    from verifier.solvers.integer import integer_solution

    kinds = _by_dissent(concepts, refutation.sample)
    slack = share.numerator - share.denominator * np.array(list(kinds), np.int64).T
    rows = [*((row, 1) for row in slack), (np.ones(len(kinds), np.int64), 2)]
    amounts = integer_solution(rows, [len(alike) for alike in kinds.values()])
    if amounts is None:
        return None
    return sum(1 << row for alike, amount in zip(kinds.values(), amounts, strict=True) for row in alike[:amount])
