"""The rules for the combinatorial parameters.

A rule takes the class, the bound that a step claims, and perhaps evidence. The claim is true if it is no closer than
what the rule returns. A rule that takes no evidence works its bound out again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, islice
from math import comb
from typing import Any, TypeVar

from verifier.checker.audit import AboutClass, Audit
from verifier.checker.clauses import Clauses, sum_at_least
from verifier.checker.errors import needed, require
from verifier.checker.evidence.profile import Lesson, NoSolution, Numbers
from verifier.checker.evidence.shared import Table
from verifier.checker.limits import CHECKED_POINTS, ticking
from verifier.checker.refutation import check_refutation
from verifier.checker.rows import Rows, literals_of, transposed
from verifier.checker.typed_json import Value

State = TypeVar("State", bound=Hashable)


class Profiled:
    """A class whose parameters are being checked. `parameter` and `task` are those of the step at hand."""

    def __init__(self, question: AboutClass, audit: Audit) -> None:
        CHECKED_POINTS.check(question.domain.width, "checking a profile")
        self.domain, self.rows, self.audit = question.domain, question.concepts.rows, audit
        self.points, self.parameter, self.task = range(1, self.rows.width + 1), "", ""

    @cached_property
    def splitting(self) -> dict[int, int]:
        """The first point for each way to split the concepts in two, with those that are 1 there."""
        ways = {min(self.rows.having(x), self.rows.having(-x)): x for x in ticking(reversed(self.points))}
        return {x: self.rows.having(x) for x in sorted(x for side, x in ways.items() if side)}

    def concept(self, written: Table) -> int:
        require((table := self.domain.table(written)) in self.rows, f"{written:.40} is no concept")
        return table

    def sample(self, literals: Numbers) -> Numbers:
        require(len({abs(self.domain.literal(each)) for each in literals}) == len(literals), "a point comes twice")
        return literals

    def labels(self, table: int, points: Iterable[int]) -> list[int]:
        """The literals of a function at these points."""
        return [x if table >> x - 1 & 1 else -x for x in map(abs, map(self.domain.literal, points))]

    def work(self, on_sets: int = 0, plain: int = 0) -> None:
        """Count so many operations on sets of concepts, and so many others."""
        self.audit.work_out(self.task, 20 + plain + on_sets * (3 + len(self.rows) // 512))

    def reachable(self, start: State, successors: Callable[[State], Iterable[State]], cost: int) -> Iterator[State]:
        """Each state that `start` leads to, once, the nearest first. Finding a state's successors has this `cost`."""
        states, seen = [start], {start}
        for state in states:
            yield state
            self.work(cost)
            for successor in successors(state):
                if successor not in seen:
                    self.audit.steps += len(self.rows) // 32  # to keep it, so that the steps bound memory too
                    seen.add(successor)
                    states.append(successor)

    def refute(self, formula: Clauses, evidence: NoSolution) -> None:
        name = f"{self.parameter}-{len(self.audit.refutations) + 1}"
        check_refutation(name, formula.clauses, evidence.clauses, needed(evidence.proof, "proof"), self.audit)


# Shattering


def _shattered(c: Profiled, bound: int, evidence: Numbers) -> int:
    require(len(set(c.rows.at(c.sample(evidence)).tables)) == 1 << len(evidence), "the points are not shattered")
    return len(evidence)


def _dual_shattered(c: Profiled, bound: int, evidence: tuple[Table, ...]) -> int:
    patterns = set(transposed(list(map(c.concept, evidence)), c.rows.width))
    require(len(patterns) == 1 << len(evidence), "the concepts are not shattered")
    return len(evidence)


def _shattered_sizes(c: Profiled, rows: Rows, aim: int = 0) -> Iterator[int]:
    """The size of each shattered set, but for those with too few rows in some cell to grow to `aim` points."""

    def larger(state: tuple[Numbers, Numbers]) -> Iterator[tuple[Numbers, Numbers]]:
        points, cells = state
        least = 1 << max(0, aim - len(points) - 1)
        for x, ones in islice(enumerate(rows.columns), points[-1] + 1 if points else 0, None):
            c.work(len(cells))
            if all(least <= (cell & ones).bit_count() <= cell.bit_count() - least for cell in cells):
                yield (*points, x), tuple(part for cell in cells for part in (cell & ones, cell & ~ones))

    start: tuple[Numbers, Numbers] = (), (rows.everything,)
    return (len(points) for points, _ in c.reachable(start, larger, 0) if len(rows))


def _no_more_shattered(c: Profiled, bound: int) -> int:
    rows = Rows(set(c.rows.columns), len(c.rows)) if c.parameter == "dual_vc" else c.rows.at(list(c.splitting))
    return max([bound, *_shattered_sizes(c, rows, bound + 1)])


def _condition(c: Profiled, bound: int) -> int:
    size, tables = len(c.rows), set(c.rows.tables)
    if c.parameter == "intersection_closed":
        c.work(plain=size * size)
        return int(all(tables.issuperset(one & other for other in tables) for one in ticking(tables)))
    # A class shatters at least as many sets as it has concepts. So one more than that tells all.
    sizes = list(islice(_shattered_sizes(c, c.rows), size + 1))
    allowed = sum(comb(c.rows.width, i) for i in range(max(sizes, default=-1) + 1))
    return int(len(sizes) == size and (c.parameter == "extremal" or allowed == size))


# Trees. Each of these is 0 for one concept, and else the best, over the points that split, of the two sides joined.

_RECURSIONS: dict[str, tuple[Callable[..., Any], Callable[[Any, Any], Any]]] = {
    "littlestone": (max, lambda a, b: 1 + min(a, b)),
    "eluder": (max, lambda a, b: 1 + max(a, b)),
    "randomized_littlestone": (max, lambda a, b: Fraction(1 + a + b, 2)),
    "mq": (min, lambda a, b: 1 + max(a, b)),
    "self_directed": (min, lambda a, b: min(max(a, 1 + b), max(1 + a, b))),
}


def _tree(c: Profiled, bound: Value, evidence: Numbers) -> Value:
    """The evidence is the point of each node, level by level and the side of 0 first. A leaf has 0."""
    best, join = _RECURSIONS[c.parameter]
    nodes, children = [c.rows.everything], {}
    for place, x in enumerate(ticking(evidence)):
        require(place < len(nodes), "the tree has too many nodes")
        if x:
            children[place] = len(nodes)
            nodes += [nodes[place] & c.rows.having(c.domain.literal(literal)) for literal in (-x, x)]
        else:
            require(nodes[place] if best is max else nodes[place].bit_count() <= 1, f"leaf {place} has the wrong size")
    require(len(evidence) == len(nodes), "the tree has too few nodes")
    values: list[Value] = [0] * len(nodes)
    for place, child in reversed(children.items()):
        values[place] = join(values[child], values[child + 1])
    return values[0]


def _best_tree(c: Profiled, bound: Value) -> Value:
    (best, join), rows = _RECURSIONS[c.parameter], c.rows.at(list(c.splitting))

    def sides(alive: int) -> set[int]:
        return {side for one in rows.splits(alive) for side in (one, alive ^ one)}

    values: dict[int, Value] = {}
    for alive in ticking(sorted(c.reachable(rows.everything, sides, 4 * rows.width), key=int.bit_count)):
        values[alive] = best((join(values[one], values[alive ^ one]) for one in rows.splits(alive)), default=0)
    return values[c.rows.everything]


def _no_deeper_tree(c: Profiled, bound: int) -> int:
    @cache
    def has_tree(alive: int, depth: int) -> bool:
        if depth <= 0 or alive.bit_count() < 1 << depth:
            return depth <= 0 and alive > 0
        c.work(4 * len(c.splitting))
        halves = (sorted((alive & ones, alive & ~ones), key=int.bit_count) for ones in c.splitting.values())
        return any(has_tree(smaller, depth - 1) and has_tree(larger, depth - 1) for smaller, larger in halves)

    return bound + has_tree(c.rows.everything, bound + 1)


# Teaching


def _takes(c: Profiled, labels: int, table: int, alive: int, spare: int) -> bool:
    """Whether it takes so many labels of the function to leave at most `spare` of the concepts `alive`."""
    sides, lefts = list(map(c.rows.having, literals_of(table, c.rows.width))), {alive}
    for _ in range(labels - 1):
        c.work(len(sides) * len(lefts))
        if any(left.bit_count() <= spare for left in lefts):
            return False
        # Of the first two concepts that are left, some label must rule one out.
        firsts = {left: _first_two(left) for left in lefts}
        lefts = {left & side for left, two in firsts.items() for side in sides if two & side != two}
    return labels <= 0 or all(left.bit_count() > spare for left in lefts)


def _first_two(rows: int) -> int:
    rest = rows & (rows - 1)
    return rows ^ (rest & (rest - 1))


def _hard_function(c: Profiled, bound: int, evidence: Table) -> int:
    table = c.concept(evidence) if c.parameter == "teaching" else c.domain.table(evidence)
    require(c.parameter != "consistency" or table not in c.rows, "the function is a concept")
    require(_takes(c, bound, table, c.rows.everything, c.parameter != "consistency"), "fewer labels are enough")
    return bound


def _hard_subclass(c: Profiled, bound: int, evidence: tuple[Table, ...]) -> int:
    tables = set(map(c.concept, evidence))
    alive = sum(1 << row for row, table in enumerate(c.rows.tables) if table in tables)
    require(tables and all(_takes(c, bound, table, alive, 1) for table in tables), "fewer labels teach some concept")
    return bound


def _all_hard(c: Profiled, bound: int) -> int:
    are_hard = (_takes(c, bound, table, c.rows.everything, 1) for table in c.rows.tables)
    require(len(c.rows) and all(are_hard), "fewer labels teach some concept")
    return bound


def _lessons(c: Profiled, bound: int, evidence: tuple[Lesson, ...]) -> int:
    """No sample may fit another concept. For `rtd` only later ones count, and for `nctd` only if theirs fits too."""
    places, fitting, taught = {table: row for row, table in enumerate(c.rows.tables)}, {}, 0
    for written, points in ticking(evidence):
        row = places[table := c.concept(written)]
        fitting[row] = others = c.rows.fitting(c.labels(table, points)) ^ 1 << row
        if c.parameter == "nctd":
            others = any(others >> other & fits >> row & 1 for other, fits in fitting.items())
        require(not others & ~(taught if c.parameter == "rtd" else 0), f"the sample of {written:.40} is ambiguous")
        taught |= 1 << row
    is_whole = taught > 0 if c.parameter == "min_teaching" else taught == c.rows.everything
    require(is_whole and len(evidence) == len(fitting), "a concept has no sample, or has two")
    return max((len(points) for _, points in evidence), default=0)


def no_clash_formula(c: Profiled, formula: Clauses, size: int) -> None:
    """Add that each concept shows at most `size` points, and that of any two, one shows a point where they differ."""
    c.work(plain=len(c.rows) * len(c.splitting) * (4 * len(c.rows) + 100 * size))
    shown = {table: {x: formula.variable() for x in c.splitting} for table in sorted(c.rows.tables)}
    for chosen in shown.values():
        formula.add(sum_at_least(formula, [(-1, each) for each in chosen.values()], len(chosen) - 2 * size))
    for pair in combinations(shown, 2):
        formula.add(*(shown[table][x] for table in pair for x in c.splitting if (pair[0] ^ pair[1]) >> x - 1 & 1))


def _must_clash(c: Profiled, bound: int, evidence: NoSolution) -> int:
    """With no proof, by counting: no two concepts share a sample, and one end of each edge shows its point."""
    if evidence.proof is None:
        size = max(0, min(bound - 1, c.rows.width))
        is_short = comb(c.rows.width, size) << size < len(c.rows) or size * len(c.rows) < len(edges_of(c, c.rows))
        return size + 1 if is_short else 0
    no_clash_formula(c, formula := Clauses(), bound - 1)
    c.refute(formula, evidence)
    return bound


def uncovered_formula(c: Profiled, formula: Clauses, samples: Sequence[Numbers]) -> None:
    """Add that some function fits none of the samples, and for `consistency` is no concept."""
    labels = [0, *formula.group(c.rows.width)]
    concepts = sorted(c.rows.tables) if c.parameter == "consistency" else []
    for sample in ticking([*samples, *(literals_of(table, c.rows.width) for table in concepts)]):
        formula.add(*(-labels[literal] if literal > 0 else labels[-literal] for literal in sample))


def _covering_samples(c: Profiled, bound: int, evidence: NoSolution) -> int:
    samples = list(map(c.sample, needed(evidence.samples, "samples")))
    spare = c.parameter != "consistency"
    require(all(c.rows.fitting(each).bit_count() <= spare for each in ticking(samples)), "a sample fits too many")
    uncovered_formula(c, formula := Clauses(), samples)
    c.refute(formula, evidence)
    return max(map(len, samples), default=0)


# Stars, staircases and cliques


def _is_star(c: Profiled, bound: int, evidence: Numbers) -> int:
    require(bool(c.rows.fitting(c.sample(evidence))) == (c.parameter == "star"), "its centre is wrong")
    for flipped in ticking(evidence):
        require(c.rows.fitting(-each if each == flipped else each for each in evidence), "a neighbour fits no concept")
    return len(evidence)


def stars(c: Profiled, bound: int, *, hollow: bool) -> Iterator[Numbers]:
    """The literals of each star, or of each hollow star, on more than `bound` points, up to copies of points.

    Any part of one is a star. A state is such a part, the concepts that fit it, those that fit each of its neighbours,
    and the literals that may still join it, with the concepts that have each.
    """
    points = c.points if hollow and bound < 2 else c.splitting  # only these can have a constant point, or two copies
    every = [(literal, c.rows.having(literal)) for x in points for literal in (x, -x)]
    pending: list[tuple[Numbers, int, Numbers, Iterable[tuple[int, int]]]] = [((), c.rows.everything, (), every)]
    while pending:
        literals, centres, neighbours, offered = pending.pop()
        if len(literals) > bound and bool(centres) != hollow:
            yield literals
        free = [(literal, side) for literal, side in offered if centres & ~side and -literal not in literals]
        c.work(len(free) * (2 + len(neighbours) // 2))
        free = [(literal, side) for literal, side in free if all(each & side for each in neighbours)]
        first = centres & -centres if hollow else 0  # some literal must rule this concept out, so one such is next
        free.sort(key=lambda each: not each[1] & first)
        reach = set()
        for place, (literal, side) in enumerate(free):
            reach.add(abs(literal))
            if not side & first and len(literals) + min(len(reach), centres.bit_count()) > bound:
                narrowed = *(each & side for each in neighbours), centres & ~side
                pending.append(((*literals, literal), centres & side, narrowed, islice(free, place)))


def _no_larger_star(c: Profiled, bound: int) -> int:
    return max(0, bound + any(stars(c, bound, hollow=c.parameter != "star")))


def _staircase(c: Profiled, bound: int, evidence: Numbers) -> int:
    require(all(x > 0 for x in c.sample(evidence)), "a point is negative")
    for ones in ticking(range(1, len(evidence) + 1)):
        require(c.rows.fitting([*evidence[:ones], *(-x for x in evidence[ones:])]), f"no concept is step {ones}")
    return len(evidence)


def _longest_staircase(c: Profiled, bound: int) -> int:
    """A state is the length, the concepts that are 1 at its points, and the points that are 0 in its concepts."""

    def longer(state: tuple[int, int, int]) -> Iterator[tuple[int, int, int]]:
        length, alive, zeros = state
        if length + min(alive.bit_count(), zeros.bit_count()) > bound:
            rows = [(row, table) for row, table in enumerate(c.rows.tables) if alive >> row & 1]
            c.work(len(c.rows) + len(c.points) + len(rows) * zeros.bit_count())
            for side in {alive & ones for x, ones in enumerate(c.rows.columns) if zeros >> x & 1}:
                yield from ((length + 1, side, zeros & ~table) for row, table in rows if side >> row & 1)

    start = 0, c.rows.everything, (1 << c.rows.width) - 1
    return max(bound, *(length for length, _, _ in c.reachable(start, longer, 0)))


def _are_uncorrelated(c: Profiled, one: int, other: int, size: int) -> bool:
    return size * abs(c.rows.width - 2 * (one ^ other).bit_count()) <= c.rows.width


def _uncorrelated(c: Profiled, bound: int, evidence: tuple[Table, ...]) -> int:
    pairs = ticking(combinations(map(c.concept, evidence), 2))
    require(c.points and all(_are_uncorrelated(c, *pair, len(evidence)) for pair in pairs), "two are correlated")
    return len(evidence)


def _no_more_uncorrelated(c: Profiled, bound: int) -> int:
    """A state is how many are chosen, and the later concepts that could join them. A part of a solution is one too."""

    def larger(state: tuple[int, Numbers]) -> Iterator[tuple[int, Numbers]]:
        size, left = state
        for place, one in enumerate(left[: max(0, len(left) + size - bound)] if size <= bound else (), 1):
            c.work(plain=10 * len(left))
            yield size + 1, tuple(other for other in left[place:] if _are_uncorrelated(c, one, other, bound + 1))

    return max(bound, *(size for size, _ in c.reachable((0, tuple(c.rows.up_to_sign().tables)), larger, 0)))


# The one-inclusion graph


def edges_of(c: Profiled, rows: Rows) -> list[tuple[int, int]]:
    """The pairs of rows that differ at just one point. The first is 1 there."""
    c.work(plain=len(rows) * rows.width * (2 + rows.width // 2048))
    tables, points = ticking(set(rows.tables)), range(rows.width)
    return [(table, table ^ 1 << x) for table in tables for x in points if table >> x & 1 and table ^ 1 << x in rows]


def _degree(c: Profiled, bound: int) -> int:
    return max(Counter(end for edge in edges_of(c, c.rows) for end in edge).values(), default=0)


def _dense_part(c: Profiled, bound: Value, evidence: tuple[Table, ...]) -> Value:
    part = Rows(set(map(c.concept, evidence)), c.rows.width)
    return Fraction(len(edges_of(c, part)), max(1, len(part)))


def _shared_edges(c: Profiled, bound: Value, evidence: tuple[tuple[Table, Table, Fraction], ...]) -> Value:
    """Each edge is shared between its ends, evenly unless the evidence has the share of the first."""
    shares = {(c.concept(one), c.concept(other)): share for one, other, share in evidence}
    require(all(0 <= share <= 1 for share in shares.values()), "a share is not between 0 and 1")
    loads = dict.fromkeys(c.rows.tables, Fraction(0))
    for one, other in ticking(edges_of(c, c.rows)):
        loads[one] += (share := shares.get((one, other), Fraction(1, 2)))
        loads[other] += 1 - share
    return max(loads.values(), default=0)


DIMENSION_RULES: dict[str, tuple[Callable[..., Value], Callable[..., Value]]] = {
    "vc": (_shattered, _no_more_shattered),
    "dual_vc": (_dual_shattered, _no_more_shattered),
    **dict.fromkeys(["maximum", "extremal", "intersection_closed"], (_condition, _condition)),
    "littlestone": (_tree, _no_deeper_tree),
    **dict.fromkeys(["eluder", "randomized_littlestone"], (_tree, _best_tree)),
    **dict.fromkeys(["mq", "self_directed"], (_best_tree, _tree)),
    "teaching": (_hard_function, _lessons),
    "min_teaching": (_all_hard, _lessons),
    "rtd": (_hard_subclass, _lessons),
    "nctd": (_must_clash, _lessons),
    **dict.fromkeys(["extended_teaching", "consistency"], (_hard_function, _covering_samples)),
    **dict.fromkeys(["star", "hollow_star", "strong_consistency"], (_is_star, _no_larger_star)),
    "threshold_dim": (_staircase, _longest_staircase),
    "sq_dim": (_uncorrelated, _no_more_uncorrelated),
    "graph_degree": (_degree, _degree),
    "graph_density": (_dense_part, _shared_edges),
}
"""For each parameter, the rule for a lower bound and the rule for an upper one."""
