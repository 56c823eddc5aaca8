"""Branching on the signs of minors, and then on ratios of their sizes, until every branch is absurd.

Each closed branch is a clause over the choices that it needed. Its images under the symmetries close other branches.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from verifier.checker.evidence.csq import ByMinors
from verifier.checker.minors import is_absurd_product
from verifier.checker.rows import Rows
from verifier.margins.minors.kernels import look_ahead, nearly_false_image, propagate
from verifier.margins.minors.proof import Lemma, proof_lines
from verifier.margins.minors.relations import Relations
from verifier.margins.minors.sizes import Fit, Inequalities, Range, Side, cycle
from verifier.model.bits import Indices
from verifier.model.run import Budget

_RATIOS_TRIED, _MOST_RANGES = 4, 60
_RATIO_GRID, _MOST_RATIO = 32, 64
_TURN_COST, _RELATION_COST = 100_000, 40_000


class _Step(NamedTuple):
    literal: int
    reason: Lemma | int | None
    """A lemma or a relation that forces the literal. None if it was chosen."""


def refute(part: Rows, rank: int, d: int | None, symmetries: Indices, budget: Budget) -> ByMinors | None:
    """A proof that no matrix of this rank has these signs, with sizes in [1/d, 1] if there is a d.

    None if a branch cannot be closed, which proves nothing. Raises `Spent` when the work runs out.
    """
    return _Search(part, rank, d, symmetries, budget).run()


class _Search:
    def __init__(self, part: Rows, rank: int, d: int | None, symmetries: Indices, budget: Budget) -> None:
        self._rank, self._d, self._budget = rank, d, budget
        self._relations = relations = Relations(part, rank, d)
        budget.spend(_RELATION_COST * len(relations.listed))
        self._arrays = relations.uses, relations.minors, relations.kinds, relations.tables
        # A side with one term is a convex inequality, and those of Cramer's rule say most.
        self._worth = 3 * np.bitwise_count(relations.tables & (4 << rank) - 2).astype(np.int64)
        self._worth[np.unique(relations.kinds[relations.terms[:, 0, 1] == 0])] *= 3
        moved = relations.moved(symmetries)
        self._symmetries, self._moved = symmetries, np.vstack([moved, -moved])
        self._symmetries_used: dict[int, int] = {}
        self._minors = len(relations.numbers)
        self._signs = np.zeros(self._minors + 1, np.int8)
        self._logs = np.zeros(self._minors + 1)
        self._trail: list[_Step] = []
        self._places: dict[int, int] = {}
        """Where each variable that has a value stands in the trail."""
        self._closed: dict[int, tuple[Lemma, Indices]] = {}
        """The branches whose images are looked for, by the place of the literal that they force."""
        self._comparisons: dict[int, tuple[int, int, int, int, int]] = {}
        self._impossible: dict[frozenset[int], Lemma] = {}
        self._last_failure = 0

    def run(self) -> ByMinors | None:
        clash, is_branch = None, True
        while True:
            self._budget.spend(_TURN_COST)
            if clash is None:
                if (turn := self._advance()) is None:
                    return None
                clash, is_branch = turn
                continue
            lemma = self._over_choices(clash)
            if not lemma.clause:
                break
            latest = max(lemma.clause, key=lambda literal: self._places[abs(literal)])
            self._undo(self._places[abs(latest)])
            if is_branch and max(map(abs, lemma.clause)) <= self._minors:
                self._closed[len(self._trail)] = lemma, np.array(lemma.clause)
            clash, is_branch = self._assume(latest, lemma), True
        return ByMinors(
            rank=self._rank,
            d=self._d,
            transposed=False,
            symmetries=tuple(tuple(self._symmetries[row].tolist()) for row in self._symmetries_used),
            comparisons=tuple(self._comparisons.values()),
            proof=proof_lines(lemma),
        )

    def _advance(self) -> tuple[Lemma | None, bool] | None:
        """One more literal or a clash, the cheapest first; or None if there is neither.

        With a clash comes whether it took more than looking ahead, which would find its images anyway.
        """
        relations, minor = self._relations, 0
        if unknown := self._minors - int(np.count_nonzero(self._signs)):
            self._budget.spend(unknown * (10 * len(relations.listed) + 100 * relations.uses.shape[1]))
            codes = relations.codes(self._signs)
            minor, fails = look_ahead(self._last_failure, self._signs, codes, *self._arrays, self._worth)
            if fails:
                self._last_failure = abs(minor)
                return self._assume(minor, None), False
        ranges = self._ranges()
        if not ranges and (image := self._image()):
            free = [literal for literal in image.clause if abs(literal) not in self._places]
            return self._assume(free[0], image) if free else image, True
        if self._d is not None:
            inequalities = Inequalities(relations, self._signs, ranges, self._budget)
            fit = inequalities.fit(self._logs)
            if fit.clashes and (product := self._product(inequalities.product(fit.logs), ranges)):
                return product, True
            self._logs = fit.logs
            if not minor and len(ranges) < _MOST_RANGES:
                minor = self._comparison(inequalities.worst_pairs(fit.logs, _RATIOS_TRIED), ranges, fit)
        elif not minor and (product := self._product(cycle(relations, self._signs, self._budget), ranges)):
            return product, True
        return (self._assume(minor, None), True) if minor else None

    def _assume(self, literal: int, reason: Lemma | None) -> Lemma | None:
        """Puts the literal on the trail with what it forces. Returns a lemma that is then false, if any."""
        steps, clash = [_Step(literal, reason)], -1
        if abs(literal) <= self._minors:
            forced, codes = np.empty((self._minors, 2), np.int64), self._relations.codes(self._signs)
            count, clash = propagate(literal, self._signs, codes, forced, *self._arrays)
            steps += map(_Step._make, forced[1:count].tolist())
        for step in steps:
            self._places[abs(step.literal)] = len(self._trail)
            self._trail.append(step)
        return None if clash < 0 else self._by_relation(clash, len(self._trail))

    def _undo(self, length: int) -> None:
        while len(self._trail) > length:
            variable = abs(self._trail.pop().literal)
            self._closed.pop(self._places.pop(variable), None)
            if variable <= self._minors:
                self._signs[variable] = 0

    def _known(self, relation: int, before: int) -> list[int]:
        """The signs of the relation's minors that stand before this place in the trail, the latest first."""
        places = (self._places.get(minor, before) for minor in self._relations.members[relation])
        return [self._trail[place].literal for place in sorted(places, reverse=True) if place < before]

    def _by_relation(self, relation: int, before: int, *supposed: int) -> Lemma:
        signs = self._relations.reason(relation, 0, [*self._known(relation, before), *supposed])
        clause = [-literal for literal in signs]
        return self._impossible.setdefault(frozenset(clause), Lemma(clause, "relation", numbers=str(relation)))

    def _over_choices(self, clash: Lemma) -> Lemma:
        """From a lemma that is false on the trail, one that has only the negations of chosen literals."""
        needed, clause, hints = {abs(literal) for literal in clash.clause}, [], [clash]
        for place in reversed(range(len(self._trail))):
            literal, reason = self._trail[place]
            if abs(literal) not in needed:
                continue
            if reason is None:
                clause.append(-literal)
            else:
                hints.append(reason if isinstance(reason, Lemma) else self._by_relation(reason, place, -literal))
                self._trail[place] = _Step(literal, hints[-1])
                needed.update(map(abs, hints[-1].clause))
        self._budget.spend(10_000 * len(hints))
        return Lemma(clause, "hints", hints[::-1])

    def _image(self) -> Lemma | None:
        """The image of a closed branch that is false, or forces a literal."""
        for lemma, clause in self._closed.values():
            self._budget.spend(2000 + 20 * len(self._moved))
            if (row := nearly_false_image(clause, self._moved, self._signs)) >= 0:
                negated, symmetry = divmod(row, len(self._symmetries))
                number = self._symmetries_used.setdefault(symmetry, len(self._symmetries_used))
                image = (np.sign(clause) * self._moved[row, np.abs(clause)]).tolist()
                return Lemma(image, "image", [lemma], f"{number} {-1 if negated else 1}")
        return None

    def _ranges(self) -> dict[Side, Range]:
        ranges: dict[Side, Range] = {}
        for literal, _ in self._trail:
            if abs(literal) > self._minors:
                relation, i, j, a, b = self._comparisons[abs(literal)]
                side = relation, 1 << i | 1 << j
                ranges[side] = _narrowed(ranges.get(side, Range()), literal, Fraction(a, b))
        return ranges

    def _product(self, factors: Sequence[Sequence[int]] | None, ranges: dict[Side, Range]) -> Lemma | None:
        """The lemma that these factors prove, if the checker agrees."""
        assumed: set[int] = set()
        for _, number, *rest in factors or ():
            if not rest:
                assumed.add(number)
                continue
            assumed.update(self._relations.reason(number, rest[0], self._known(number, len(self._trail))))
            if known := ranges.get((number, rest[0])):
                assumed.update({known.low_literal, known.high_literal} - {0})
        clause = frozenset(-literal for literal in assumed)
        comparisons = {abs(k): self._comparisons[abs(k)] for k in clause if abs(k) > self._minors}
        if factors and is_absurd_product(factors, clause, self._relations.listed, comparisons):
            return Lemma(sorted(clause), "product", numbers=";".join(" ".join(map(str, each)) for each in factors))
        return None

    def _comparison(self, pairs: list[tuple[Side, float]], ranges: dict[Side, Range], fit: Fit) -> int:
        """The variable of a new comparison: of these pairs, the one that strains both branches most. 0 if none."""
        variable, best, most = self._minors + len(self._comparisons) + 1, None, 0.0
        for side, log_ratio in pairs:
            known, score = ranges.get(side, Range()), 1.0
            if (ratio := _cut(known, log_ratio)) is None:
                continue
            for literal in (variable, -variable):
                narrower = ranges | {side: _narrowed(known, literal, ratio)}
                after = Inequalities(self._relations, self._signs, narrower, self._budget).fit(fit.logs)
                score *= 0.05 if after.clashes else min(0.05, max(0, after.strain - fit.strain) + 1e-5)
            if score > most:
                relation, bits = side
                best, most = (
                    (relation, (bits & -bits).bit_length() - 1, bits.bit_length() - 1, *ratio.as_integer_ratio()),
                    score,
                )
            if score >= 0.05**2:
                break
        if best is None:
            return 0
        self._comparisons[variable] = best
        return variable


def _narrowed(known: Range, literal: int, ratio: Fraction) -> Range:
    if literal > 0:
        return known._replace(low=ratio, low_literal=literal)
    return known._replace(inverse_high=1 / ratio, high_literal=literal)


def _cut(known: Range, log_ratio: float) -> Fraction | None:
    """A simple ratio well inside the range, and near this one. None if the range is too narrow for one."""
    low = math.log(known.low) if known.low else None
    high = -math.log(known.inverse_high) if known.inverse_high else None
    if low is None:
        least, most = (-1.0, 1.0) if high is None else (high - 2, high - 0.5)
    else:
        least, most = (low + 0.5, low + 2) if high is None else ((3 * low + high) / 4, (low + 3 * high) / 4)
    wanted = min(max(log_ratio, least), most)
    size = Fraction(round(_RATIO_GRID * min(math.exp(abs(wanted)), _MOST_RATIO)), _RATIO_GRID)
    ratio = size if wanted > 0 else 1 / size
    return ratio if known.low < ratio and known.inverse_high < 1 / ratio else None
